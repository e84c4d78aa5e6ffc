//! Blackjack: a table with chips, an exact solver and a simulator.
//!
//! Each module uses only those above it.
//!
//! ```
//! use rollwise::base::Seed;
//! use rollwise::blackjack::game::{Penetration, Setup, Stack, Stakes, Table};
//! use rollwise::blackjack::rules::{Bet, Chips, Move, Rules};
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

pub mod rules;

pub mod game;

pub mod solve;

pub mod sim;
