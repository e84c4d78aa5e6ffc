//! Puts `src/python/base/exit.rs` in front of the unwinder.

use std::env;

fn main() {
    let is = |name, value| env::var(name).is_ok_and(|found| found == value);
    if is("CARGO_FEATURE_PYTHON", "1") && is("CARGO_CFG_TARGET_OS", "linux") {
        println!("cargo::rustc-link-arg=-Wl,--wrap=_Unwind_GetLanguageSpecificData");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
