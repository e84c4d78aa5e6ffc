//! Which vector instructions to use.

use fearless_simd::Level;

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
pub fn level() -> Level {
    let wanted = std::env::var("ROLLWISE_SIMD").unwrap_or_default();
    let named = levels().into_iter().find(|(name, _)| *name == wanted);
    named.map_or_else(Level::new, |(_, level)| level)
}
