//! The keys and values of a TOML table, each knowing where it was written.

use serde::Deserialize;
use toml::Spanned;
use toml::Value;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::{Located, Problem};
use crate::base::names::{self, NameError};
use crate::dice::rules::{Fault, MAX_POINTS, Points, Setting, Shape};

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub key: &'a str,
    at: usize,
    value: &'a Spanned<DeValue<'a>>,
}

pub fn parse(text: &str) -> Result<DeTable<'_>, Located> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let start = text.get(..at).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
        let line =
            text[start..].lines().next().unwrap_or_default().trim().chars().take(60).collect();
        Located(at, Problem::Syntax { cause: error.message().into(), line }.into())
    })
}

impl<'a> Field<'a> {
    pub fn all(table: &'a DeTable<'a>) -> Vec<Self> {
        let fields = table.iter();
        fields
            .map(|(key, value)| Self { key: key.get_ref(), at: key.span().start, value })
            .collect()
    }

    pub fn error(&self, problem: impl Into<Problem>) -> Located {
        Located(self.at, Box::new(problem.into()))
    }

    /// What `read` makes of the value.
    pub fn read<T>(&self, read: impl FnOnce(&Value) -> Result<T, Problem>) -> Result<T, Located> {
        let value = Value::deserialize(ValueDeserializer::from(self.value.clone()));
        let value = value.map_err(|_| Problem::HugeNumber);
        value.and_then(|value| read(&value)).map_err(|problem| self.error(problem))
    }

    fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    /// The fields of the table that this must be, as `example` is.
    pub fn table(&self, example: &str) -> Result<Vec<Self>, Located> {
        match self.value.get_ref() {
            DeValue::Table(table) => Ok(Self::all(table)),
            _ => self.read(|value| {
                Err(value.mismatch(&format!("{:.100}", format!("{:?}", self.key)), example))
            }),
        }
    }
}

/// Fields whose keys are known ones, however they were spelt, and each given once.
#[derive(Clone, Default)]
pub struct Fields<'a>(Vec<(&'static str, Field<'a>)>);

impl<'a> Fields<'a> {
    pub fn new(written: &[Field<'a>], keys: &[&[&'static str]]) -> Result<Self, Located> {
        let (keys, mut fields) = (keys.concat(), Self::default());
        for field in written {
            let place = names::find("key", field.key, keys.iter().copied(), &[]);
            let key = keys[place.map_err(|error| match error {
                NameError::Unknown { name, .. } if field.is_table() => {
                    field.error(Problem::Heading(name))
                }
                error => field.error(Fault::from(error)),
            })?];
            if fields.get(key).is_some() {
                return Err(field.error(Problem::Twice(key.into())));
            }
            fields.0.push((key, *field));
        }
        Ok(fields)
    }

    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.0.iter().find(|(known, _)| *known == key).map(|&(_, field)| field)
    }

    /// Those that are present of `keys`, in that order.
    pub fn of(&self, keys: &[&'static str]) -> Vec<(&'static str, Field<'a>)> {
        keys.iter().filter_map(|&key| Some((key, self.get(key)?))).collect()
    }
}

impl Setting for Value {
    type Error = Problem;

    fn shape(&self) -> Shape {
        match self {
            Self::Boolean(false) => Shape::Nothing,
            Self::Array(items) if items.is_empty() => Shape::Nothing,
            Self::Array(_) => Shape::List,
            Self::String(_) => Shape::Text,
            _ => Shape::Other,
        }
    }

    fn text(&self, what: &str) -> Result<&str, Problem> {
        self.as_str().ok_or_else(|| self.mismatch(what, "text in quotes"))
    }

    fn whole(&self, what: &str) -> Result<Points, Problem> {
        let expected = match self.as_integer().map(Points::try_from) {
            Some(Ok(number)) => return Ok(number),
            Some(Err(_)) => &format!("from 0 to {MAX_POINTS}"),
            None => "a whole number",
        };
        Err(self.mismatch(what, expected))
    }

    fn flag(&self, what: &str) -> Result<bool, Problem> {
        self.as_bool().ok_or_else(|| self.mismatch(what, "true or false"))
    }

    fn items(&self, what: &str, most: usize) -> Result<Vec<Self>, Problem> {
        let items = self.as_array().filter(|items| items.len() <= most);
        items
            .cloned()
            .ok_or_else(|| self.mismatch(what, &format!("a list of at most {most} items")))
    }

    fn mismatch(&self, what: &str, expected: &str) -> Problem {
        let found = if self.is_table() { "a table".into() } else { self.to_string() };
        let found = found.replace(char::is_control, " ");
        Problem::Mismatch { what: what.into(), expected: expected.into(), found }
    }
}
