//! Which vector instructions to use.

use fearless_simd::Level;

use crate::base::job::JobError;

/// Every level that this CPU can run, best first, each with its name.
pub fn levels() -> Vec<(&'static str, Level)> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let avx2 = Level::new().as_avx2().map(Level::Avx2);
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let avx2 = None;
    let levels =
        [("native", Some(Level::new())), ("avx2", avx2), ("baseline", Some(Level::baseline()))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// The best level, unless `ROLLWISE_SIMD` names a lower one to measure.
pub fn level() -> Result<Level, JobError> {
    let wanted = std::env::var("ROLLWISE_SIMD").ok().filter(|name| !name.is_empty());
    let Some(wanted) = wanted else { return Ok(Level::new()) };
    let (known, levels): (Vec<_>, Vec<_>) = levels().into_iter().unzip();
    let place = known.iter().position(|name| *name == wanted);
    place.map(|place| levels[place]).ok_or(JobError::Level { wanted, known })
}
