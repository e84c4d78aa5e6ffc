//! The core of rollwise: dice games and Blackjack, scored, played and exactly solved.
//!
//! Score a roll:
//!
//! ```
//! use rollwise::dice::roll::{Combo, Face};
//! use rollwise::dice::rules::Rules;
//!
//! let yacht = Rules::preset("yacht")?;
//! let roll = Combo::repeat(Face::new(3)?, 3).plus([Face::new(5)?; 2]);
//! assert_eq!(yacht.points(roll, yacht.find("full house")?), 19);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```
//!
//! Solve a game, and let the solver play it:
//!
//! ```
//! use rollwise::base::Seed;
//! use rollwise::dice::game::Game;
//! use rollwise::base::job::{MemoryLimit, Progress};
//! use rollwise::dice::rules::Rules;
//! use rollwise::dice::solve::Solver;
//!
//! let yacht = Rules::preset("yacht")?;
//! let solver = Solver::new(yacht.clone(), MemoryLimit::DEFAULT, &Progress::default())?;
//! assert!((solver.expected_score() - 166.9550677046).abs() < 1e-9);
//!
//! let mut game = Game::new(yacht, &["Ann"], Seed(7), 0)?;
//! while let Some(best) = solver.best(game.position()) {
//!     game.play(best.chosen)?;
//! }
//! assert_eq!(game.winners(), [0]);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```
//!
//! Each module below uses only those above it.

pub mod base;

pub mod dice;

pub mod blackjack;

#[cfg(feature = "python")]
mod python;
