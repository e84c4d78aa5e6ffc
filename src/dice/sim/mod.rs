//! Play without people: bots, series of games, matches, and episodes for reinforcement learning.
//!
//! Game `k` of a seed has the dice of [`Game::new`](crate::dice::game::Game::new) with that number,
//! whichever path here plays it. So no result depends on threads, batches or machines.

mod bot;
mod choosers;
mod cup;
mod decoding;
mod encoding;
mod episode;
mod groups;
mod lockstep;
mod losses;
mod matches;
mod movers;
mod series;
mod sheet;
mod solitaire;
mod yardstick;

pub use bot::{Bot, Skill, SkillError, Style};
pub use decoding::ObservationError;
pub use encoding::{Action, ActionError, Encoding};
pub use episode::{Episode, Format, Seat, StartError};
pub use losses::{Losses, Mistake};
pub use matches::{Match, MatchResults};
pub use series::{Series, pieces};
pub use sheet::Sheet;
