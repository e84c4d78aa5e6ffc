use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PRESETS: &str = "src/dice/rules/presets";

fn main() -> io::Result<()> {
    wrap_unwinder();
    list_presets()
}

/// Puts `src/python/base/exit.rs` in front of the unwinder.
fn wrap_unwinder() {
    let is = |name, value| env::var(name).is_ok_and(|found| found == value);
    if is("CARGO_FEATURE_PYTHON", "1") && is("CARGO_CFG_TARGET_OS", "linux") {
        println!("cargo::rustc-link-arg=-Wl,--wrap=_Unwind_GetLanguageSpecificData");
    }
}

/// Gathers the presets' rule files for the crate to embed, so that adding a game is adding a file.
/// Each comes with its name, which is "yacht dice" for `04-yacht-dice.toml`.
fn list_presets() -> io::Result<()> {
    println!("cargo::rerun-if-changed={PRESETS}");
    let mut paths =
        fs::read_dir(PRESETS)?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    let entry = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.split('-').skip(1).collect::<Vec<_>>().join(" ");
        Ok((name, fs::read_to_string(path)?))
    };
    let entries = paths.iter().map(entry).collect::<io::Result<Vec<_>>>()?;
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("presets.rs"), format!("&{entries:?}"))
}
