//! Blackjack: a table with chips, an exact solver and a simulator.

mod card;
mod chips;
mod counts;
mod error;
mod hand;
mod moves;
mod position;
mod round;
mod rules;
mod save;
mod shoe;
mod sim;
mod solver;
mod table;

pub use card::{Card, CardName, Rank, Suit, Value};
pub use chips::{Bet, Chips, Payout};
pub use counts::Counts;
pub use error::{Illegal, Invalid};
pub use hand::{Hand, Outcome, Showing, Total};
pub use moves::{Move, MoveSet};
pub use position::Position;
pub use round::{Round, Wager};
pub use rules::{Decks, DoubleOn, HandLimit, Rules};
pub use save::{Inconsistent, SavedTable};
pub use shoe::{Penetration, Shoe, Stack};
pub use sim::{Automaton, Dealing, Experiment, GameTally, Games, RoundTally, Rounds};
pub use solver::{Cell, Chart, Choice, Row, SolvableShoe, Solver, Strategy, Unanswerable, advise};
pub use table::{Phase, Setup, Stakes, Status, Table};
