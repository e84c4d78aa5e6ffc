//! Saved games: versioned JSON, read within a size limit and written all or not at all.

use std::fs::File;
use std::io::{self, Read, Write};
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

/// The content of one kind of file.
pub trait Stored: Serialize + DeserializeOwned {
    const FORMAT: &'static str;
    const VERSION: u64;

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
        // The header is read alone first: a newer version's content may not parse.
        let Header { format, version } = serde_json::from_str(text)?;
        if format != Self::FORMAT {
            Err(StoredError::Format { expected: Self::FORMAT, found: format!("{format:?}") })
        } else if version != Self::VERSION {
            Err(StoredError::Version { found: version, known: Self::VERSION })
        } else {
            Ok(serde_json::from_str::<Envelope<Self>>(text)?.game)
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

/// Replaces the file at `path` in one step, so that a failure leaves the old one whole.
pub fn write(path: &Path, text: &str) -> Result<(), StoredError> {
    let replace = || {
        // Resolved so that saving through a link updates the file, not the link.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        // Renaming would replace even a device or a write-protected file.
        match target.metadata() {
            Ok(old) if !old.is_file() => return Err(io::Error::other("not a regular file")),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(
                    io::ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            _ => {}
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    replace().map_err(|source| StoredError::Io { path: path.into(), source })
}
