//! Playing: the card, the turn, the order of play, whole games, and the format they are saved in.

mod card;
mod claim;
mod engine;
mod error;
mod ledger;
mod order;
mod position;
mod save;
mod step;
mod turn;
mod view;

pub use card::{Card, Standing};
pub use claim::{Claim, Stop};
pub use engine::{Game, Kept, MAX_CORRECTIONS, MAX_PLAYERS, MAX_TAGS};
pub use error::{CardError, GameError, MoveError, PositionError, SetupError};
pub use order::{first_seat, next_seat, seats_from, winners};
pub use position::Position;
pub use save::LoadError;
pub use step::{Correction, Event, Step};
pub use turn::{Finish, Luck, MAX_MOVES, Move, Turn};
pub use view::Gain;
