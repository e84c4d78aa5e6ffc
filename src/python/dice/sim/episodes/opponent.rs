//! The opponent's turns in an environment.

use pyo3::prelude::*;

use crate::dice::sim::Episode;
use crate::python::base::args::Object;
use crate::python::dice::rules::PyRules;
use crate::python::dice::sim::policy::Policy;
use crate::python::dice::sim::scripted::Numbered;

/// The most duels that a bot answers between two looks at Ctrl-C.
const MOST_AT_ONCE: u64 = 4096;

/// Plays until no duel awaits the opponent.
pub fn answer(opponent: &Object<'_>, rules: &Py<PyRules>, duels: &mut [Episode]) -> PyResult<()> {
    loop {
        let mut waiting: Vec<_> = duels.iter_mut().filter(|duel| duel.awaits_opponent()).collect();
        if waiting.is_empty() {
            return Ok(());
        }
        let (policy, rules) = (Policy::extract(rules, opponent)?, rules.get());
        let size = policy.native().map_or(policy.batch(), |bot| bot.batch().min(MOST_AT_ONCE));
        for duels in waiting.chunks_mut(size as usize) {
            match (&policy, &*rules.core) {
                (Policy::Native(native), rules) => {
                    native.run(|bot, progress| Episode::answer(duels, rules, bot, progress))?;
                }
                _ => answer_in_games(&policy, rules, duels)?,
            }
            opponent.py().check_signals()?;
        }
    }
}

/// A policy that is written in Python plays a game of the engine, with the dice as they lie.
fn answer_in_games(
    policy: &Policy<'_>,
    rules: &PyRules,
    duels: &mut [&mut Episode],
) -> PyResult<()> {
    let start =
        |duel: &&mut Episode| Numbered { number: duel.number, game: duel.game(&rules.core) };
    let entry = |at: &Numbered| at.game.history().last()?.entry();
    let mut games: Vec<_> = duels.iter().map(start).collect();
    let mut playing: Vec<_> = games.iter_mut().collect();
    while !playing.is_empty() {
        policy.advance(&mut playing)?;
        playing.retain(|at| entry(at).is_none());
    }
    for (duel, (id, entry)) in duels.iter_mut().zip(games.iter().filter_map(entry)) {
        duel.record(&rules.core, id, &entry);
    }
    Ok(())
}
