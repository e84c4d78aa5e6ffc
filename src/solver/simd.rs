//! Which vector instructions to use.

use fearless_simd::Level;
use fearless_simd::prelude::*;

/// Every level that this CPU can run, best first, each with its name.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let mut levels = vec![("native", best)];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(best.as_avx2().map(|simd| ("avx2", simd.level())));
    levels.push(("baseline", Level::baseline()));
    levels
}

/// The best level, unless `ROLLWISE_SIMD` names a lower one to measure.
pub fn level() -> Level {
    let wanted = std::env::var("ROLLWISE_SIMD").unwrap_or_default();
    levels()
        .into_iter()
        .find(|(name, _)| *name == wanted)
        .map_or_else(Level::new, |(_, level)| level)
}
