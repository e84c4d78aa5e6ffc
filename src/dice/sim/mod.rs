//! Play without people: bots, many games at once, and episodes for reinforcement learning.
//!
//! Game `k` of a seed has the dice of [`Game::new`](crate::dice::game::Game::new) with that number,
//! whichever path here plays it. So no result depends on threads, batches or machines.

mod bot;
mod decoding;
mod encoding;
mod episode;
mod lockstep;
mod losses;
mod run;
mod table;
mod view;

pub use bot::{Bot, Skill, SkillError};
pub use decoding::ObservationError;
pub use encoding::{Action, ActionError, Encoding, MAX_ACTIONS, MAX_FEATURES};
pub use episode::{Deal, Episode};
pub use losses::{Losses, Mistake};
pub use run::{Results, Run};
pub use table::Table;
pub use view::View;
