//! A [`Round`] plays the rules with cards that its caller draws. A [`Table`] adds the shoe, the
//! game's end and its history. A player sees either only as a [`Position`].

mod history;
mod position;
mod round;
mod save;
mod shoe;
mod stakes;
mod table;

pub use history::Action;
pub use position::{Position, Tracked};
pub use round::{Round, Wager};
pub use save::LoadError;
pub use shoe::{Penetration, Shoe, Stack};
pub use stakes::{Stakes, Status};
pub use table::{Phase, Setup, Table};
