//! Play without people: bots, many games at once, and episodes for reinforcement learning.

mod bot;
mod greedy;

pub use bot::{Bot, Skill, SkillError};
