//! Rule files: TOML that a player can write.

mod fields;
mod read;
mod scoring;
mod write;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::{Fault, Rules};
use crate::base::names::NameError;
use crate::base::stored::{self, StoredError};
use crate::dice::roll::DiceError;

const FORMAT: &str = "rollwise-rule-file";
const VERSION: u32 = 1;
/// Five times the largest that [`Rules::save`] can write.
const MAX_BYTES: usize = 1_000_000;

#[derive(Debug, Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] StoredError),
    #[error("a rule file can have at most {} MB", MAX_BYTES / 1_000_000)]
    TooLarge,
    #[error(
        "{}line {line}: {problem}",
        path.as_ref().map(|path| format!("{}, ", path.display())).unwrap_or_default()
    )]
    Invalid { path: Option<PathBuf>, line: usize, problem: Box<Problem> },
}

#[derive(Debug, Error)]
pub enum Problem {
    #[error("this is not UTF-8 text; save the file as UTF-8")]
    Encoding,
    #[error(
        "not valid TOML: {cause:.300}, in {line:?}{}",
        if line.starts_with('[') && !cause.contains("duplicate") {
            "; a name with spaces or accents needs quotes, as in [categories.\"full house\"]"
        } else {
            ""
        }
    )]
    Syntax { cause: String, line: String },
    #[error("this number is far too large")]
    HugeNumber,
    #[error("unknown heading {0:?}; that of a box is [categories.{0:?}]")]
    Heading(String),
    #[error("the format must be {FORMAT:?}, or be left out")]
    Format,
    #[error(
        "written in version {found} of the format, but this release of rollwise reads version {VERSION}{}",
        if *found > VERSION { "; a newer release may open it" } else { "" }
    )]
    Version { found: u32 },
    #[error(transparent)]
    Rules(#[from] Fault),
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error("{what} must be {expected}, not {found:.60}")]
    Mismatch { what: String, expected: String, found: String },
    #[error("{0:.100} is given twice; keep one")]
    Twice(String),
    #[error("{0} is an option of the whole game; move it above the first [categories] line")]
    Misplaced(&'static str),
    #[error(
        "there are no boxes; start from a game with base = \"yahtzee\", or add [categories.NAME]"
    )]
    NoBoxes,
    #[error("{0}; a new box needs a pattern, such as groups = [3, 2]")]
    UnknownBox(NameError),
    #[error("the box {0:.100} needs a pattern, such as groups = [3, 2] or face = 6")]
    NoPattern(String),
    #[error("the box {0:.100} needs points: a number, \"sum\" or \"matched\"")]
    NoPoints(String),
    #[error("{0} cannot go with {1}; keep one")]
    Clash(&'static str, &'static str),
    #[error("the box {0:?} is not on the card; list it there, or delete these lines")]
    OffCard(String),
}

/// A problem, and the byte at which it starts.
struct Located(usize, Box<Problem>);

impl Located {
    fn in_text(self, text: &[u8], path: Option<&Path>) -> FileError {
        let line = text.iter().take(self.0).filter(|&&byte| byte == b'\n').count() + 1;
        FileError::Invalid { path: path.map(PathBuf::from), line, problem: self.1 }
    }
}

impl Rules {
    pub fn from_toml(text: &str) -> Result<Self, FileError> {
        Self::parse(text.as_bytes(), None)
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|source| StoredError::Io { path: path.into(), source })?;
        Self::parse(&bytes, Some(path))
    }

    pub fn save(&self, path: &Path) -> Result<(), StoredError> {
        stored::write(path, &self.to_toml())
    }

    fn parse(bytes: &[u8], path: Option<&Path>) -> Result<Self, FileError> {
        if bytes.len() > MAX_BYTES {
            return Err(FileError::TooLarge);
        }
        str::from_utf8(bytes)
            .map_err(|error| Located(error.valid_up_to(), Problem::Encoding.into()))
            .and_then(read::rules)
            .map_err(|located| located.in_text(bytes, path))
    }
}
