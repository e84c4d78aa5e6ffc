//! Rules in plain words, worked out from their data so that house rules explain themselves too.

use std::cmp::Reverse;
use std::fmt;

use super::{Bonus, BoxId, BoxSet, FirstRoll, Joker, Order, Pattern, Reward, Rules, Scoring};
use crate::base::names::NUMBER_WORDS;
use crate::dice::roll::Combo;

fn number(count: usize) -> &'static str {
    NUMBER_WORDS.get(count.wrapping_sub(1)).unwrap_or(&"many")
}

/// "a, b and c"
fn listed(items: impl Iterator<Item = impl ToString>, last_word: &str) -> String {
    match &items.map(|item| item.to_string()).collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {last_word} {last}", most.join(", ")),
        only => only.concat(),
    }
}

fn groups(sizes: &[u8]) -> String {
    let group = |&size: &u8| match size {
        2 => "a pair".into(),
        _ => format!("{} alike", number(size.into())),
    };
    match sizes {
        [2, _, ..] if sizes.ends_with(&[2]) => format!("{} different pairs", number(sizes.len())),
        _ => listed(sizes.iter().map(group), "and"),
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any dice"),
            Self::Groups(sizes) => f.write_str(&groups(sizes)),
            Self::GroupsOrAlike(sizes) => write!(f, "{}, or all alike", groups(sizes)),
            Self::Run(length) => write!(f, "{} faces in a row", number((*length).into())),
            Self::Straight(low, high) => write!(f, "every face from {low} to {high}"),
            Self::Rolls(rolls) => f.write_str(&listed(rolls.iter(), "or")),
            Self::AllAlike => f.write_str("all dice alike"),
            Self::Sum(low, high) if low == high => write!(f, "a total of {low}"),
            Self::Sum(low, high) => write!(f, "a total of {low} to {high}"),
            Self::Each(parts) => f.write_str(&listed(parts.iter(), "with")),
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
                Reward::AllDicePlus(more) => write!(f, "{pattern}: sum of all + {more}"),
                Reward::MatchedDice => write!(f, "{pattern}: their sum"),
            },
        }
    }
}

impl Rules {
    /// A typical roll for a box: likely, worth a good deal, and of little use elsewhere.
    pub fn example(&self, id: BoxId) -> Combo {
        let elsewhere = |roll| self.boxes_where(|other| self.points(roll, other) > 0).len();
        let appeal = |&roll: &Combo| {
            let points = u64::from(self.points(roll, id));
            (points * points * u64::from(roll.orderings()), Reverse(elsewhere(roll)))
        };
        Combo::of_size(self.dice()).max_by_key(appeal).unwrap_or(Combo::EMPTY)
    }

    /// How a turn goes, and each option that can come into play.
    pub fn notes(&self) -> Vec<String> {
        let filled = match self.spec.order {
            Order::Free => "one open box",
            Order::Fixed => "the next box in card order",
        };
        let mut notes = vec![self.rolling_note()];
        notes.push(format!(
            "Then fill {filled}, with 0 if the dice don't fit. The highest total wins."
        ));
        notes.extend(self.bonuses().map(|bonus| self.bonus_note(bonus)));
        notes.extend(self.joker_note());
        notes.extend(self.first_roll_notes());
        notes.extend(self.requirements.iter().map(|&(id, key)| {
            format!(
                "Until {} holds points, every roll scores 0 in {}.",
                self.name_of(key),
                self.name_of(id)
            )
        }));
        let unfit = self.boxes_where(|id| !self.can_fit(id));
        if !unfit.is_empty() {
            notes.push(format!(
                "No roll of {} fits {}.",
                self.dice_in_words(),
                self.listed(unfit, "or")
            ));
        }
        notes
    }

    pub(super) fn dice_in_words(&self) -> String {
        if self.dice() == 1 { "1 die".into() } else { format!("{} dice", self.dice()) }
    }

    fn boxes_where(&self, test: impl Fn(BoxId) -> bool) -> BoxSet {
        self.boxes().iter().filter(|&id| test(id)).collect()
    }

    fn listed(&self, boxes: BoxSet, last_word: &str) -> String {
        listed(boxes.iter().map(|id| self.name_of(id)), last_word)
    }

    fn rolling_note(&self) -> String {
        let dice = self.dice_in_words();
        let saving = if self.saves_rolls() {
            " Rolls that you don't use are saved for later turns."
        } else {
            ""
        };
        match self.rolls() {
            1 => format!("Each turn, roll {dice} once."),
            rolls => format!(
                "Each turn, roll {dice} up to {rolls} times, keeping any between rolls.{saving}"
            ),
        }
    }

    fn bonus_note(&self, bonus: Bonus) -> String {
        if bonus == Bonus::Extra {
            let (points, name) = (self.spec.extra_bonus, self.listed(self.alike_box, ""));
            return format!("Extra bonus: {points} for all dice alike once {name} holds points.");
        }
        let faces = self.boxes_where(|id| matches!(self.category(id).scoring, Scoring::Upper(_)));
        let mut boxes = String::from("the upper boxes");
        if faces != self.upper_boxes {
            boxes += &format!(" ({})", self.listed(self.upper_boxes, "and"));
        }
        let tiers = self.spec.upper_bonus.iter().enumerate().map(|(place, tier)| match place {
            0 => format!("{} if {boxes} total {} or more", tier.points, tier.threshold),
            _ => format!("{} instead from {}", tier.points, tier.threshold),
        });
        format!("Upper bonus: {}.", tiers.collect::<Vec<_>>().join("; "))
    }

    fn joker_note(&self) -> Option<String> {
        let name = self.name_of(self.alike_box.iter().next()?);
        Some(match (self.spec.joker, self.spec.order) {
            (Joker::None, _) => return None,
            (Joker::Highest, order) => format!(
                "Highest joker: once {name} holds points, all dice alike fill {} with that box's \
                 highest number.",
                if order == Order::Fixed { "the next box" } else { "any open box" }
            ),
            (_, Order::Fixed) => format!(
                "Joker: once {name} and their own upper box are filled, all dice alike fit any \
                 lower box."
            ),
            (Joker::Forced, _) => format!(
                "Forced joker: once {name} is filled, all dice alike must go in their upper box. \
                 If that is filled, they fit any lower box; if those are, any box, for 0."
            ),
            (Joker::Free, _) => format!(
                "Free joker: once {name} and their own upper box are filled, all dice alike fit \
                 any lower box. Any open box may be used."
            ),
        })
    }

    /// One for each different reward.
    fn first_roll_notes(&self) -> impl Iterator<Item = String> {
        self.first_roll_boxes.iter().filter_map(|id| {
            let reward = self.category(id).first_roll;
            let boxes = self.boxes_where(|other| self.category(other).first_roll == reward);
            let made = format!("Made by a turn's first roll, {}", self.listed(boxes, "or"));
            (boxes.iter().next() == Some(id)).then(|| match reward {
                FirstRoll::Points(more) => format!("{made} scores {more} more."),
                FirstRoll::Win => format!("{made} wins a game of several players at once."),
            })
        })
    }
}

/// The whole rules, with an example for each category.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let meanings: Vec<_> = self.spec.categories.iter().map(|c| c.scoring.to_string()).collect();
        let name_width = self.spec.names().map(|name| name.chars().count()).max().unwrap_or(0);
        let meaning_width = meanings.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        writeln!(f, "{}\n{}", self.spec.name, self.notes().join("\n"))?;
        self.boxes().iter().zip(meanings).try_for_each(|(id, meaning)| {
            write!(f, "\n{:name_width$}  {meaning:meaning_width$}  ", self.name_of(id))?;
            let example = self.example(id);
            match self.points(example, id) {
                0 => f.write_str("no roll fits"),
                points => write!(f, "{} = {points}", example.sorted()),
            }
        })
    }
}
