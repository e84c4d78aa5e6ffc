//! Why a card, a position, a game or a move is refused.

use thiserror::Error;

use super::engine::MAX_TAG_BYTES;
use super::{Card, MAX_CORRECTIONS, MAX_PLAYERS, MAX_TAGS};
use crate::base::names::NameError;
use crate::dice::roll::{Dice, DiceError};
use crate::dice::rules::{BoxId, Points, Refusal, Rules};

#[derive(Debug, Error, PartialEq, Eq)]
pub enum CardError {
    #[error("no roll scores {points} in {name}; it can hold {}", list(possible))]
    Impossible { name: String, points: Points, possible: Vec<Points> },
    #[error("give the points for {name}: it can hold {}", list(possible))]
    NoPrice { name: String, possible: Vec<Points> },
    #[error("the card gives {0} twice")]
    Repeated(String),
    #[error("{name} cannot hold {points} yet, given the rest of the card")]
    TooEarly { name: String, points: Points },
    #[error("{what} can have an extra bonus of {}, not {found}", list(possible))]
    ExtraBonus { what: String, found: Points, possible: Vec<Points> },
    #[error("at most {most} rolls can have been saved here, not {found}")]
    SavedRolls { most: u8, found: usize },
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum PositionError {
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error(transparent)]
    Card(#[from] CardError),
    #[error("with dice showing, rolls_left must be from 0 to {most}, not {found}")]
    RollsLeft { most: u8, found: usize },
    #[error(
        "before this turn {} rolls are left, not {found}; give the dice that show",
        list(possible)
    )]
    RollsWithoutDice { possible: Vec<Points>, found: usize },
    #[error("the card is full, so there can be no dice and no rolls left")]
    FullCard,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum SetupError {
    #[error("the number of players must be from 1 to {MAX_PLAYERS}, not {0}")]
    Players(usize),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("two players are called {0:?}")]
    SameName(String),
    #[error("give a card for each player: {players}, not {cards}")]
    Cards { players: usize, cards: usize },
    #[error("a game can have at most {MAX_TAGS} tags, of {MAX_TAG_BYTES} bytes in all")]
    Tags,
    #[error("paper cards come before the first move")]
    Begun,
}

/// What the rules forbid just now.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum MoveError {
    #[error("the game is over")]
    GameOver,
    #[error("the dice have not been rolled yet this turn")]
    NotRolled,
    #[error("no rolls are left this turn: choose a box")]
    NoRollsLeft,
    #[error("keeping every die is not a move: score instead")]
    KeepsAll,
    #[error("cannot keep {keep} from {dice}")]
    NotShowing { keep: Dice, dice: Dice },
    #[error("the dice {dice} do not include the kept {keep}; give all the dice that now show")]
    KeptDiceMissing { keep: Dice, dice: Dice },
    #[error("the first roll of this turn shows {0}: score those dice")]
    PastFirstRoll(Dice),
    #[error("{name} already holds {points}")]
    Filled { name: String, points: Points },
    #[error("this roll must go in {}: {rule}", allowed.join(" or "))]
    Elsewhere { allowed: Vec<String>, rule: &'static str },
    #[error("there is no move to undo")]
    NothingToUndo,
    #[error("{0} is still open, so there is nothing to correct")]
    NothingToCorrect(String),
    #[error("this would make the later {0} impossible; correct that box first")]
    BreaksLaterTurn(String),
    #[error("{what} cannot keep this turn's extra bonus of {found}; say that it had none")]
    LosesBonus { what: String, found: Points },
    #[error("this would have won the game outright; undo to that turn, and score it there")]
    WouldHaveWon,
    #[error("a game can have at most {MAX_CORRECTIONS} corrections")]
    Corrections,
}

impl MoveError {
    /// Why `card` cannot take a roll in a box, in words.
    pub(super) fn refused(rules: &Rules, card: &Card, id: BoxId, refusal: Refusal) -> Self {
        let name = |id| rules.name_of(id).to_owned();
        match refusal {
            Refusal::Filled => Self::Filled { name: name(id), points: card.get(id).unwrap_or(0) },
            Refusal::Elsewhere { allowed, rule } => {
                Self::Elsewhere { allowed: allowed.iter().map(name).collect(), rule }
            }
        }
    }
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum GameError {
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Card(#[from] CardError),
    #[error("give all the dice that now show: the kept {keep} as well as {dice}")]
    OnlyNewDice { keep: Dice, dice: Dice },
    #[error("{0} cannot be swapped with itself")]
    SwapsItself(String),
    #[error("the dice were not typed, so it is not known what they score in {0}; correct each box")]
    SwapNeedsPoints(String),
    #[error("there is no player {seat}: they are numbered from 0 to {}", players - 1)]
    NoPlayer { seat: usize, players: usize },
}

/// Rising numbers in words, like `0 or 5 to 30`.
fn list(points: &[Points]) -> String {
    let run = |run: &[Points]| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(Points::to_string).collect(),
    };
    match &points.chunk_by(|a, b| a + 1 == *b).flat_map(run).collect::<Vec<_>>()[..] {
        [rest @ .., last] if rest.len() > 12 => format!("{} ... {last}", rest[..3].join(", ")),
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        only => only.concat(),
    }
}
