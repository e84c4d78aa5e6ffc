//! Blackjack: a table with chips, an exact solver and a simulator.
//!
//! [`Hand`] says which moves the rules allow and who wins, and a [`Round`] plays them with cards
//! that its caller draws. A [`Table`] adds the shoe and the game's end. The solver and the
//! simulator take their rules from the same code, and see a game only as a [`Position`].
//!
//! ```
//! use rollwise::blackjack::{Bet, Chips, Move, Penetration, Rules, Setup, Stack, Stakes, Table};
//! use rollwise::base::Seed;
//!
//! let (rules, stakes) = (Rules::default(), Stakes::USUAL);
//! let setup = Setup { rules, stakes, penetration: Penetration::USUAL, seed: Seed(1) };
//! let cards: Result<Vec<_>, _> = ["6", "9", "5", "K", "Q"].map(str::parse).into_iter().collect();
//! let mut table = Table::new(setup, Stack::try_from(cards?)?)?;
//! table.bet(Bet::TEN)?;
//! table.play(Move::Double)?;
//! assert_eq!(table.chips(), Chips::whole(120));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod card;
mod chips;
mod counts;
mod describe;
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
pub use save::LoadError;
pub use shoe::{Penetration, Shoe, Stack};
pub use sim::{Automaton, Dealing, Experiment, GameTally, Games, RoundTally, Rounds};
pub use solver::{Cell, Chart, Choice, Row, SolvableShoe, Solver, Strategy, Unanswerable, advise};
pub use table::{Phase, Setup, Stakes, Status, Table};
