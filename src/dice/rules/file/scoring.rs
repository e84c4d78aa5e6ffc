//! How a file says what a box scores: a face, patterns, or a table of rolls.

use std::cmp::Reverse;

use toml::Value;

use super::fields::{Field, Fields};
use super::{Located, Problem};
use crate::dice::roll::{Combo, Dice, DiceError, Face, MAX_DICE};
use crate::dice::rules::check::within;
use crate::dice::rules::pattern::MAX_LISTED_ROLLS;
use crate::dice::rules::{MAX_POINTS, Pattern, Points, Reward, Scoring, Setting};

/// The keys that stand alone, where patterns can be combined.
pub const KEYS: [&str; 2] = ["face", "table"];

/// The scoring that a box's fields give, if they give one. A pattern pays `reward`.
pub fn read(fields: &Fields<'_>, reward: Reward, dice: usize) -> Result<Option<Scoring>, Located> {
    let given = [fields.of(&KEYS), fields.of(&Pattern::KEYS)].concat();
    Ok(Some(match given[..] {
        [] => return Ok(None),
        [("face", field)] => Scoring::Upper(field.read(face)?),
        [("table", field)] => table(field, dice)?,
        [(alone @ ("face" | "table"), _), (other, field), ..] => {
            return Err(field.error(Problem::Clash(other, alone)));
        }
        _ => {
            let parts = given.iter().map(|(key, field)| field.read(|value| pattern(key, value)));
            let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
            let pattern = if parts.len() == 1 { parts.remove(0) } else { Pattern::Each(parts) };
            Scoring::Lower { pattern, reward }
        }
    }))
}

fn face(value: &Value) -> Result<Face, Problem> {
    Ok(Face::new(value.whole("a face")?)?)
}

fn pattern(key: &str, value: &Value) -> Result<Pattern, Problem> {
    let sizes = || {
        let mut sizes: Vec<u8> = value.clone().try_into().ok()?;
        sizes.sort_by_key(|&size| Reverse(size));
        Some(sizes)
    };
    let range =
        || value.clone().try_into::<Vec<Points>>().ok().and_then(|ends| ends.try_into().ok());
    let switched_on = |pattern| (value.as_bool() == Some(true)).then_some(pattern);
    let (pattern, expected) = match key {
        "groups" => (sizes().map(Pattern::Groups), "sizes from 1 to 6, like [3, 2]"),
        "groups_or_alike" => {
            (sizes().map(Pattern::GroupsOrAlike), "sizes from 1 to 6, like [3, 2]")
        }
        "run" => (value.clone().try_into().ok().map(Pattern::Run), "a length from 1 to 6"),
        "straight" => (
            range().and_then(|[low, high]: [Points; 2]| {
                Some(Pattern::Straight(Face::new(low).ok()?, Face::new(high).ok()?))
            }),
            "its lowest and its highest face, like [1, 5]",
        ),
        "rolls" if value.is_integer() => return Err(Problem::Misplaced("rolls")),
        "rolls" => {
            value.items(key, MAX_LISTED_ROLLS)?;
            let rolls = value.clone().try_into().ok().map(Pattern::Rolls);
            (rolls, "lists of faces from 1 to 6, like [[1, 3, 5], [2, 4, 6]]")
        }
        "sum" => (
            (value.whole(key).ok().map(|sum| [sum, sum]).or_else(range))
                .map(|[low, high]| Pattern::Sum(low, high)),
            "a total, or the lowest and the highest, like [22, 30]",
        ),
        "all_alike" => (switched_on(Pattern::AllAlike), "true, or be left out"),
        _ => (switched_on(Pattern::Any), "true, or be left out"),
    };
    pattern.filter(Pattern::is_sound).ok_or_else(|| value.mismatch(key, expected))
}

fn table(table: Field<'_>, dice: usize) -> Result<Scoring, Located> {
    let mut points = vec![None; Combo::of_size(dice).len()];
    for row in table.table("rolls with their points, like { 1-2-3-4-5 = 15 }")? {
        row.read(|value| {
            let roll = roll(row.key, dice)?;
            let (what, price) = ("the points of a roll", value.whole("the points of a roll")?);
            within(what, price as usize, 0, MAX_POINTS as usize)?;
            let earlier = points[roll.index() - Combo::indices(dice).start].replace(price);
            earlier.map_or(Ok(()), |_| Err(Problem::Twice(format!("the roll {}", roll.sorted()))))
        })?;
    }
    let points = points.into_iter().map(Option::unwrap_or_default).collect();
    Ok(Scoring::Table { dice, points, description: String::new() })
}

fn roll(text: &str, dice: usize) -> Result<Combo, Problem> {
    let digits = text.chars().filter(|letter| !" ,-".contains(*letter)).map(|d| d.to_digit(10));
    let digits: Option<Vec<_>> = digits.take(MAX_DICE + 1).collect();
    let digits = digits.ok_or_else(|| Value::from(text).mismatch("a roll", "like 1-2-3-4-5"))?;
    if digits.len() != dice {
        return Err(DiceError::Count { expected: dice, found: digits.len() }.into());
    }
    Ok(digits.into_iter().map(Face::new).collect::<Result<Dice, _>>()?.combo())
}

/// The fields that [`read`] makes `scoring` of.
pub fn write(scoring: &Scoring) -> Vec<(&'static str, Value)> {
    match scoring {
        Scoring::Upper(face) => vec![("face", face.pips().into())],
        Scoring::Lower { pattern, .. } => write_pattern(pattern),
        Scoring::Table { dice, points, .. } => {
            let rows = Combo::of_size(*dice).zip(points).filter(|(_, points)| **points > 0);
            let rows = rows.map(|(roll, &points)| (roll.sorted().to_string(), points.into()));
            vec![("table", Value::Table(rows.collect()))]
        }
    }
}

fn write_pattern(pattern: &Pattern) -> Vec<(&'static str, Value)> {
    let pips = |dice: &[Face]| Value::from(dice.iter().map(|face| face.pips()).collect::<Vec<_>>());
    let value = match pattern {
        Pattern::Each(parts) => return parts.iter().flat_map(write_pattern).collect(),
        Pattern::Any | Pattern::AllAlike => true.into(),
        Pattern::Groups(sizes) | Pattern::GroupsOrAlike(sizes) => sizes.clone().into(),
        &Pattern::Run(length) => length.into(),
        &Pattern::Straight(low, high) => pips(&[low, high]),
        Pattern::Rolls(rolls) => Value::Array(rolls.iter().map(|roll| pips(roll)).collect()),
        &Pattern::Sum(low, high) if low == high => low.into(),
        &Pattern::Sum(low, high) => vec![low, high].into(),
    };
    pattern.rank().map(|rank| (Pattern::KEYS[rank], value)).into_iter().collect()
}
