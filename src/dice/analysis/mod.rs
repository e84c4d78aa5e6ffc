//! What follows from optimal play: distributions, odds, win chances and reviews.

mod contest;
mod distribution;
mod flow;
mod forecast;
mod habits;
mod ledger;
mod odds;
mod review;
mod spreads;
mod tally;

pub use contest::WinChance;
pub use distribution::{Distribution, Shares};
pub use habits::{Habit, Tally, kind_of_mistake};
pub use odds::{Odds, odds};
pub use review::Verdict;
