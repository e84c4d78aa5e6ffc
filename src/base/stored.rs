//! Saved games: versioned JSON, read within a size limit and written all or not at all.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use thiserror::Error;

pub const MAX_FILE_BYTES: usize = 64_000_000;

#[derive(Debug, Error)]
pub enum StoredError {
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("a saved game can have at most {} MB", MAX_FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error("a saved game must be UTF-8 text, and this is not")]
    Encoding,
    #[error("not a valid saved game: {}", cause(.0))]
    Json(#[from] serde_json::Error),
    #[error("expected the format {expected:?}, but this is {found:.100}")]
    Format { expected: &'static str, found: String },
    #[error(
        "saved in format version {found}, but this release of rollwise reads version {known}{}",
        if found > known { "; a newer release may open it" } else { "" }
    )]
    Version { found: u64, known: u64 },
}

fn cause(error: &serde_json::Error) -> String {
    const MOST_SHOWN: usize = 300;
    let (full, place) = (error.to_string(), (error.line(), error.column()));
    if error.is_eof() {
        format!("it is cut short ({full})")
    } else if full.len() > MOST_SHOWN {
        // The message quotes the file, which may hold megabytes in one string.
        format!("{full:.MOST_SHOWN$}... at line {} column {}", place.0, place.1)
    } else {
        full
    }
}

/// The fields that say what a file holds.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a JSON object with a format and a version")]
struct Header {
    format: String,
    version: u64,
}

/// A whole file: the header, with the content under `game`.
#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: String,
    version: u64,
    game: T,
}

/// A file of an earlier version, whose header has been checked.
pub struct Old<'a> {
    pub version: u64,
    text: &'a str,
}

impl Old<'_> {
    /// The content, as whichever type describes that version.
    pub fn content<T: DeserializeOwned>(&self) -> Result<T, StoredError> {
        content(self.text)
    }
}

fn content<T: DeserializeOwned>(text: &str) -> Result<T, StoredError> {
    Ok(serde_json::from_str::<Envelope<T>>(text)?.game)
}

/// The content of one kind of file.
pub trait Stored: Serialize + DeserializeOwned {
    const FORMAT: &'static str;
    /// The version that is written. All from 1 to this are read.
    const VERSION: u64;

    /// The one place where an earlier version becomes this one. The default suits a format that
    /// has only gained optional fields.
    fn migrate(old: Old<'_>) -> Result<Self, StoredError> {
        old.content()
    }

    fn to_json(&self) -> Result<String, StoredError> {
        let envelope = Envelope { format: Self::FORMAT.into(), version: Self::VERSION, game: self };
        let text = serde_json::to_string(&envelope)? + "\n";
        // What could not be read back must not be written.
        if text.len() > MAX_FILE_BYTES { Err(StoredError::TooLarge) } else { Ok(text) }
    }

    fn from_json(text: &str) -> Result<Self, StoredError> {
        if text.len() > MAX_FILE_BYTES {
            return Err(StoredError::TooLarge);
        }
        let text = text.trim_start_matches('\u{feff}');
        if let Ok(Envelope { format, version, game }) = serde_json::from_str(text)
            && (&*format, version) == (Self::FORMAT, Self::VERSION)
        {
            return Ok(game);
        }
        // The header is read alone: another version's content may not parse.
        let Header { format, version } = serde_json::from_str(text)?;
        if format != Self::FORMAT {
            Err(StoredError::Format { expected: Self::FORMAT, found: format!("{format:?}") })
        } else if version == Self::VERSION {
            content(text)
        } else if (1..Self::VERSION).contains(&version) {
            Self::migrate(Old { version, text })
        } else {
            Err(StoredError::Version { found: version, known: Self::VERSION })
        }
    }
}

pub fn read(path: &Path) -> Result<String, StoredError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|source| StoredError::Io { path: path.into(), source })?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(StoredError::TooLarge);
    }
    String::from_utf8(bytes).map_err(|_| StoredError::Encoding)
}

/// Replaces the file at `path` in one step, so that a failure or a kill leaves the old one whole.
pub fn write(path: &Path, text: &str) -> Result<(), StoredError> {
    let replace = || {
        // Renaming would replace even a device, or a file that the user may not write.
        match path.metadata() {
            Ok(old) if !old.is_file() => return Err(io::Error::other("not a regular file")),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
            }
            Ok(_) => drop(File::options().write(true).open(path)?),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let mut file = AtomicWriteFile::open(followed(path))?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    replace().map_err(|source| StoredError::Io { path: path.into(), source })
}

/// Where symbolic links that form no loop lead, even if no file is there yet.
fn followed(path: &Path) -> PathBuf {
    path.read_link().map_or(path.into(), |link| followed(&path.with_file_name(link)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Totals(Vec<u8>);

    impl Stored for Totals {
        const FORMAT: &'static str = "totals";
        const VERSION: u64 = 2;

        fn migrate(old: Old<'_>) -> Result<Self, StoredError> {
            Ok(Self(vec![old.content()?]))
        }
    }

    #[test]
    fn only_earlier_versions_are_migrated() {
        let read = |version, game| {
            Totals::from_json(&format!(
                r#"{{"format":"totals","version":{version},"game":{game}}}"#
            ))
        };
        assert_eq!(read(1, "7").unwrap(), read(2, "[7]").unwrap());
        assert!(matches!(read(2, "7"), Err(StoredError::Json(_))));
        for version in [0, 3] {
            assert!(matches!(read(version, "7"), Err(StoredError::Version { .. })));
        }
    }
}
