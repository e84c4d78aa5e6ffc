//! Playing: scorecards, positions, whole games, and the format they are saved in.

mod card;
mod engine;
mod position;
mod save;

pub use card::{Card, CardError};
pub use engine::{Action, Game, GameError, Kept, MAX_PLAYERS, MAX_TAGS, SetupError, Step};
pub use position::{MAX_MOVES, Move, MoveError, Position, PositionError, moves_with};
pub use save::LoadError;
