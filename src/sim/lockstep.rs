//! Many games advanced a turn at a time, sorted by state so that each state is planned only once.

use std::ops::Range;

use super::bot::{misjudged_best, random_move, whim};
use super::{Bot, Results, Run, View};
use crate::dice::{Combo, Seed, Stream, Throw};
use crate::game::Move;
use crate::job::{JobError, Progress};
use crate::rules::{BoxId, State};
use crate::solver::{LANES, Plans, Solver};

/// How many games play their turn between two looks at Ctrl-C.
const GAMES_PER_STEP: usize = 1 << 14;
/// How many games roll together. Their working data stay in the first-level cache.
const BLOCK: usize = 256;

/// A game between turns: small, because sorting moves it.
#[derive(Clone, Copy)]
struct Player {
    state: State,
    /// Equal for games with the same plan. Once they are sorted, the number of that plan.
    key: u32,
    row: u32,
}

/// A game within its turn.
#[derive(Clone, Copy)]
struct Hand {
    stream: Stream,
    keep: Combo,
    /// In its block of players.
    place: u16,
}

/// What a turn adds to a card.
#[derive(Clone, Copy)]
struct Written {
    id: BoxId,
    points: i16,
    upper_bonus: i16,
    gain: i16,
}

struct Lockstep<'a> {
    run: &'a Run,
    first: u64,
    turn: usize,
    hands: Vec<Hand>,
    /// By place in the block: the latest roll, and what was done with it.
    latest: [(Combo, Move); BLOCK],
    /// By row: what this turn wrote. Scattering it straight over the cards would miss the caches.
    written: Vec<Written>,
}

/// Plays the games with these numbers, with any bot but a target solver.
pub fn play(
    run: &Run,
    bot: &Bot,
    bot_seed: Seed,
    numbers: Range<u64>,
    progress: &Progress,
) -> Result<Results, JobError> {
    let (games, width) = ((numbers.end - numbers.start) as usize, Results::width(&run.rules));
    let (mut totals, mut boxes) = (vec![0; games], vec![0; games * width]);
    let blank = Written { id: BoxId::from_index(0), points: 0, upper_bonus: 0, gain: 0 };
    let mut lockstep = Lockstep {
        run,
        first: numbers.start,
        turn: 0,
        hands: Vec::new(),
        latest: [(Combo::EMPTY, Move::Keep(Combo::EMPTY)); BLOCK],
        written: vec![blank; games],
    };
    let start = |row| Player { state: State::default(), key: 0, row };
    let mut players: Vec<_> = (0..games as u32).map(start).collect();
    for turn in 0..run.rules.boxes().len() {
        lockstep.turn = turn;
        if let Bot::Optimal(solver) | Bot::Human(solver, _) = bot {
            players
                .iter_mut()
                .for_each(|player| player.key = solver.state_index(player.state) as u32);
            radsort::sort_by_key(&mut players, |player| player.key);
        }
        for players in players.chunks_mut(GAMES_PER_STEP) {
            lockstep.play_turn(bot, bot_seed, players);
            progress.advance(players.len() as u64)?;
        }
        let cards = boxes.chunks_exact_mut(width).zip(&mut totals);
        for ((card, total), written) in cards.zip(&lockstep.written) {
            card[written.id.index()] = written.points;
            card[width - 1] += written.upper_bonus;
            *total += i32::from(written.gain);
        }
    }
    Ok(Results { totals, boxes, ..Results::default() })
}

/// Numbers the plans of sorted players from 0, and shows `visit` each batch of them.
fn plan(solver: &Solver, players: &mut [Player], mut visit: impl FnMut(&mut [Player], &Plans<'_>)) {
    let (mut states, mut starts) = (Vec::new(), vec![0]);
    for (number, group) in players.chunk_by_mut(|a, b| a.key == b.key).enumerate() {
        group.iter_mut().for_each(|player| player.key = number as u32);
        states.push(group[0].state);
        starts.push(starts[number] + group.len());
    }
    solver.plan_turns(&states, &mut |first, plans| {
        visit(&mut players[starts[first]..starts[states.len().min(first + LANES)]], plans);
    });
}

impl Lockstep<'_> {
    fn play_turn(&mut self, bot: &Bot, bot_seed: Seed, players: &mut [Player]) {
        let rules = &*self.run.rules;
        let lane = |key: u32| key as usize % LANES;
        match bot {
            Bot::Human(solver, skill) if !skill.is_perfect() => {
                let blur = skill.blur(solver);
                plan(solver, players, |players, plans| {
                    self.roll_and_score(players, |key, view, dice| {
                        let value = |m| (m, plans.value(lane(key), view.roll, view.rolls_left, m));
                        let values = view.legal_moves(rules).into_iter().map(value);
                        misjudged_best(values, blur, whim(dice, bot_seed, view))
                    });
                });
            }
            Bot::Optimal(solver) | Bot::Human(solver, _) => {
                plan(solver, players, |players, plans| {
                    self.roll_and_score(players, |key, view, _| {
                        plans.best(lane(key), view.roll, view.rolls_left)
                    });
                })
            }
            Bot::Target(_) => unreachable!("its moves depend on the total too"),
            Bot::Random => self.roll_and_score(players, |_, view, dice| {
                random_move(rules, view, whim(dice, bot_seed, view))
            }),
        }
    }

    /// A whole turn, with each move chosen from the player's key, view and stream of dice.
    ///
    /// A block takes each roll together, and those who stop drop out without a branch. So no
    /// choice is mispredicted, and the table look-ups of several games overlap.
    #[inline]
    fn roll_and_score(
        &mut self,
        players: &mut [Player],
        choose: impl Fn(u32, View, Stream) -> Move,
    ) {
        let Run { rules, seed, .. } = self.run;
        let (dice, rolls) = (rules.dice(), rules.rolls());
        for players in players.chunks_mut(BLOCK) {
            self.hands.extend(players.iter().enumerate().map(|(place, player)| Hand {
                stream: seed.stream(self.first + u64::from(player.row)),
                keep: Combo::EMPTY,
                place: place as u16,
            }));
            for rolled in 0..rolls {
                let (hands, mut rolling) = (&mut self.hands[..], 0);
                for next in 0..hands.len() {
                    let Hand { stream, keep, place } = hands[next];
                    let Player { state, key, .. } = players[usize::from(place)];
                    let roll = Throw::new(stream, self.turn, rolled).complete(keep, dice);
                    let chosen =
                        choose(key, View { state, roll, rolls_left: rolls - 1 - rolled }, stream);
                    self.latest[usize::from(place) % BLOCK] = (roll, chosen);
                    let keep = if let Move::Keep(keep) = chosen { keep } else { Combo::EMPTY };
                    hands[rolling] = Hand { stream, keep, place };
                    rolling += usize::from(matches!(chosen, Move::Keep(_)));
                }
                self.hands.truncate(rolling);
            }
            self.score(players);
        }
    }

    fn score(&mut self, players: &mut [Player]) {
        let rules = &*self.run.rules;
        for (player, &(roll, chosen)) in players.iter_mut().zip(&self.latest) {
            let Move::Score(id) = chosen else { unreachable!("the last roll must be scored") };
            let entry = rules.score(player.state, roll, id).expect("bots make legal moves");
            player.state = entry.next;
            // Three times the most points for one box or bonus still fit.
            let [points, upper_bonus, gain] =
                [entry.points, entry.upper_bonus, entry.gain()].map(|p| p as i16);
            self.written[player.row as usize] = Written { id, points, upper_bonus, gain };
        }
    }
}
