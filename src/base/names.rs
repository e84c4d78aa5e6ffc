//! Finding what a person means by a name, however they typed it.

use std::fmt;

use thiserror::Error;
use unicode_normalization::UnicodeNormalization;

/// The most characters in the name of a player, a category or a set of rules.
pub const MAX_NAME_LENGTH: usize = 100;

const MOST_LISTED: usize = 20;

/// Besides spaces. Printed cards say "Sm. Straight", and people write "1's".
const IGNORED: [char; 5] = ['-', '_', '.', '\'', '’'];

pub const NUMBER_WORDS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];

#[derive(Debug, Error, PartialEq, Eq)]
pub enum NameError {
    #[error("unknown {kind} {name:?}; did you mean {nearest:?}?")]
    Misspelt { kind: &'static str, name: String, nearest: String },
    #[error(
        "unknown {kind} {name:?}{}{}",
        if known.is_empty() { "" } else { "; choose from: " }, known.join(", ")
    )]
    Unknown { kind: &'static str, name: String, known: Vec<String> },
    #[error("a {kind} needs a name that is not blank")]
    Blank { kind: &'static str },
    #[error("the name of a {kind} can have at most {MAX_NAME_LENGTH} characters")]
    TooLong { kind: &'static str },
    #[error("the name of a {kind} cannot contain control characters, as {name:?} does")]
    Control { kind: &'static str, name: String },
}

/// The form in which names are compared: `"3-of-a-Kind"` and `"three of a kind"` fold alike.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(32);
    fold_into(name, &mut folded).expect("a string takes any text");
    folded
}

/// The same, written to `folded`, which may run out of room.
#[inline]
pub fn fold_into(name: &str, folded: &mut impl fmt::Write) -> fmt::Result {
    let counts =
        |&c: &char| c.is_ascii_alphabetic() || !(c.is_whitespace() || IGNORED.contains(&c));
    // Anything longer matches no name, so the rest need not be read.
    for letter in name.chars().filter(counts).take(8 * MAX_NAME_LENGTH) {
        match letter {
            '1'..='6' => folded.write_str(NUMBER_WORDS[letter as usize - '1' as usize]),
            _ if letter.is_ascii() => folded.write_char(letter.to_ascii_lowercase()),
            _ => letter.to_lowercase().try_for_each(|lower| folded.write_char(lower)),
        }?;
    }
    Ok(())
}

/// The two ways to type a folded name on any keyboard: `"funfer"` and `"fuenfer"` for `"fünfer"`.
/// They are only for looking names up, since two things may have names that differ so little.
pub fn unaccented(folded: &str) -> [String; 2] {
    ["", "e"].map(|umlaut| {
        let mut plain = String::with_capacity(folded.len());
        for letter in folded.nfkd() {
            match letter {
                '\u{308}' => plain.push_str(umlaut),
                '\u{300}'..='\u{36f}' => {}
                'ß' => plain.push_str("ss"),
                'æ' => plain.extend(["a", umlaut]),
                'ø' | 'œ' => plain.extend(["o", umlaut]),
                _ => plain.push(letter),
            }
        }
        plain
    })
}

/// Checks a name that a user gives to something, and trims it.
pub fn checked(kind: &'static str, name: &str) -> Result<String, NameError> {
    let name = name.trim();
    if name.is_empty() {
        Err(NameError::Blank { kind })
    } else if name.chars().nth(MAX_NAME_LENGTH).is_some() {
        Err(NameError::TooLong { kind })
    } else if name.contains(char::is_control) {
        Err(NameError::Control { kind, name: name.into() })
    } else {
        Ok(name.into())
    }
}

/// The place of `name` among `known`. Each row of `synonyms` lists names for one thing; of those
/// that are known, the earliest in the row is meant.
pub fn find<'a>(
    kind: &'static str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
    synonyms: &[&[&str]],
) -> Result<usize, NameError> {
    if let Some(place) = known.clone().position(|candidate| candidate == name) {
        return Ok(place);
    }
    let wanted = fold(name);
    let folded: Vec<String> = known.clone().map(fold).collect();
    let place_of = |key: &str| folded.iter().position(|candidate| candidate == key);
    let by_synonym = || {
        let rows = synonyms.iter().filter(|row| row.iter().any(|word| fold(word) == wanted));
        rows.flat_map(|row| row.iter()).find_map(|word| place_of(&fold(word)))
    };
    let without_accents = || {
        let typed = unaccented(&wanted);
        folded.iter().position(|name| unaccented(name).iter().any(|way| typed.contains(way)))
    };
    let place = place_of(&wanted).or_else(without_accents).or_else(by_synonym);
    place.ok_or_else(|| unknown(kind, name, known))
}

/// The error for a name that is none of `known`, which suggests the nearest.
pub fn unknown<'a>(
    kind: &'static str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> NameError {
    let [wanted, _] = unaccented(&fold(name));
    let name = name.trim().chars().take(MAX_NAME_LENGTH / 2).collect();
    let likeness = |known| (strsim::jaro_winkler(&wanted, &unaccented(&fold(known))[0]), known);
    match known.clone().map(likeness).min_by(|a, b| b.0.total_cmp(&a.0)) {
        Some((likeness, nearest)) if likeness > 0.75 => {
            NameError::Misspelt { kind, name, nearest: nearest.into() }
        }
        _ => {
            let more = known.clone().nth(MOST_LISTED).map(|_| "...");
            let known = known.take(MOST_LISTED).chain(more).map(String::from).collect();
            NameError::Unknown { kind, name, known }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_up(name: &str) -> Result<usize, NameError> {
        let known = ["three of a kind", "choice"].into_iter();
        find("category", name, known, &[&["chance", "choice"]])
    }

    #[test]
    fn case_separators_digits_and_synonyms_do_not_matter() {
        assert_eq!(look_up(" 3-of_a KIND\r\n"), Ok(0));
        assert_eq!(look_up("Chance"), Ok(1));
    }

    #[test]
    fn accents_matter_only_between_names_that_differ_by_them() {
        let known = ["Große Straße", "Fünfer", "Funfer", "Søren"];
        let look_up = |name| find("name", name, known.into_iter(), &[]).unwrap();
        let typed = ["GROSSE STRASSE", "fünfer", "funfer", "Fu\u{308}nfer", "Soeren"];
        assert_eq!(typed.map(look_up), [0, 1, 2, 1, 3]);
        assert!(find("name", "Joe", ["Jo"].into_iter(), &[]).is_err());
    }

    #[test]
    fn a_miss_names_the_nearest_or_lists_all() {
        assert!(look_up("choise").unwrap_err().to_string().ends_with("did you mean \"choice\"?"));
        assert!(look_up("zzz").unwrap_err().to_string().ends_with("three of a kind, choice"));
    }
}
