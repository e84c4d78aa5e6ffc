//! Rules in plain words, worked out from their data so that house rules explain themselves too.

use std::cmp::Reverse;
use std::fmt;

use super::{BoxId, Joker, Pattern, Points, Reward, Rules, Scoring};
use crate::dice::roll::Combo;

const NUMBERS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];

fn groups(sizes: &[u8]) -> String {
    let group = |&size: &u8| match size {
        2 => "a pair".into(),
        _ => format!("{} alike", NUMBERS[usize::from(size)]),
    };
    match sizes {
        [2, _, ..] if sizes.ends_with(&[2]) => format!("{} different pairs", NUMBERS[sizes.len()]),
        _ => sizes.iter().map(group).collect::<Vec<_>>().join(" and "),
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any dice"),
            Self::Groups(sizes) => f.write_str(&groups(sizes)),
            Self::GroupsOrAlike(sizes) => write!(f, "{}, or all alike", groups(sizes)),
            Self::Run(length) => write!(f, "{} faces in a row", NUMBERS[usize::from(*length)]),
            Self::Straight(low, high) => write!(f, "every face from {low} to {high}"),
            Self::AllAlike => f.write_str("all dice alike"),
        }
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Upper(face) => write!(f, "sum of the {face}s"),
            Self::Table { description, .. } if description.is_empty() => {
                f.write_str("a house rule")
            }
            Self::Table { description, .. } => f.write_str(description),
            Self::Lower { pattern, reward } => match reward {
                Reward::Fixed(points) => write!(f, "{pattern}: {points}"),
                Reward::AllDice => write!(f, "{pattern}: sum of all"),
                Reward::MatchedDice => write!(f, "{pattern}: their sum"),
            },
        }
    }
}

impl Rules {
    /// A typical roll for a box: likely, worth a good deal, and of little use elsewhere.
    pub fn example(&self, id: BoxId) -> Combo {
        let elsewhere =
            |roll| self.boxes().iter().filter(|&other| self.points(roll, other) > 0).count();
        let appeal = |&roll: &Combo| {
            let points = u64::from(self.points(roll, id));
            (points * points * u64::from(roll.orderings()), Reverse(elsewhere(roll)))
        };
        Combo::of_size(self.dice()).max_by_key(appeal).unwrap_or(Combo::EMPTY)
    }

    /// How a turn goes, and each bonus and joker rule that can come into play.
    pub fn notes(&self) -> Vec<String> {
        let dice = if self.dice() == 1 { "1 die".into() } else { format!("{} dice", self.dice()) };
        let rolling = match self.rolls() {
            1 => format!("Each turn, roll {dice} once."),
            rolls => {
                format!("Each turn, roll {dice} up to {rolls} times, keeping any between rolls.")
            }
        };
        let mut notes = vec![
            rolling,
            "Then fill one open box, with 0 if the dice don't fit. The highest total wins.".into(),
        ];
        for bonus in self.spec.upper_bonus.iter().filter(|_| !self.upper_boxes.is_empty()) {
            let (points, threshold) = (bonus.points, bonus.threshold);
            notes.push(format!(
                "Upper bonus: {points} if the upper boxes total {threshold} or more."
            ));
        }
        if let Some(id) = self.alike_box.iter().find(|_| self.spec.extra_bonus > 0) {
            let (points, name) = (self.spec.extra_bonus, self.name_of(id));
            notes.push(format!(
                "Extra bonus: {points} for all dice alike once {name} holds points."
            ));
        }
        notes.extend(self.alike_box.iter().filter_map(|id| self.joker_note(self.name_of(id))));
        notes
    }

    fn joker_note(&self, name: &str) -> Option<String> {
        match self.spec.joker {
            Joker::Forced => Some(format!(
                "Forced joker: once {name} is filled, all dice alike must go in their upper box. \
                 If that is filled, they fit any lower box; if those are, any box, for 0."
            )),
            Joker::Free => Some(format!(
                "Free joker: once {name} and their own upper box are filled, all dice alike fit \
                 any lower box. Any open box may be used."
            )),
            Joker::Highest => Some(format!(
                "Highest joker: once {name} holds points, all dice alike may fill any open box \
                 with that box's highest number."
            )),
            Joker::None => None,
        }
    }
}

/// The whole rules, with an example for each category.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<(&str, String, Combo, Points)> = (self.boxes().iter())
            .map(|id| {
                let example = self.example(id);
                let meaning = self.category(id).scoring.to_string();
                (self.name_of(id), meaning, example, self.points(example, id))
            })
            .collect();
        let name_width = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0);
        let meaning_width = rows.iter().map(|row| row.1.chars().count()).max().unwrap_or(0);
        writeln!(f, "{}\n{}", self.spec.name, self.notes().join("\n"))?;
        rows.iter().try_for_each(|(name, meaning, example, points)| {
            let dice = example.sorted();
            write!(f, "\n{name:name_width$}  {meaning:meaning_width$}  {dice} = {points}")
        })
    }
}
