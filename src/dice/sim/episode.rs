//! One player's game as a learner meets it: sorted dice, numbered actions, points as rewards.

use super::{Action, Encoding, View};
use crate::base::{Seed, Stream};
use crate::dice::game::{Card, Move, Position};
use crate::dice::roll::{Combo, Throw};
use crate::dice::rules::{BoxId, Points, Rules};
use crate::dice::solve::{LANES, Solver};

/// Which dice an episode gets: those of one seat in one game of a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    pub seed: Seed,
    pub number: u64,
    pub seat: u16,
    pub players: u16,
}

impl Deal {
    /// The same seat in the seed's next game.
    pub fn next(self) -> Self {
        Self { number: self.number.wrapping_add(1), ..self }
    }
}

/// Each turn's first roll is made for the player, so dice show until the episode is over.
#[derive(Clone, Copy, Debug)]
pub struct Episode {
    deal: Deal,
    stream: Stream,
    card: Card,
    roll: Combo,
    rolls_left: u8,
    /// Counted through all seats, as a game counts it.
    turn: u16,
    forfeited: bool,
}

impl Episode {
    #[inline]
    pub fn new(rules: &Rules, deal: Deal) -> Self {
        let mut episode = Self::resume(deal, &Position::start(rules), false);
        episode.throw(rules, Combo::EMPTY);
        episode
    }

    /// The episode that has this deal, position and forfeit.
    #[inline]
    pub fn resume(deal: Deal, position: &Position, forfeited: bool) -> Self {
        let View { state, roll, rolls_left } = position.into();
        Self {
            deal,
            stream: deal.seed.stream(deal.number),
            card: *position.card(),
            roll,
            rolls_left: if forfeited { 0 } else { rolls_left },
            turn: state.filled.len() as u16 * deal.players + deal.seat,
            forfeited,
        }
    }

    pub fn deal(&self) -> Deal {
        self.deal
    }

    #[inline]
    pub fn card(&self) -> &Card {
        &self.card
    }

    pub(super) fn turn(&self) -> u16 {
        self.turn
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.roll == Combo::EMPTY
    }

    /// Whether an illegal action ended the episode.
    #[inline]
    pub fn forfeited(&self) -> bool {
        self.forfeited
    }

    #[inline]
    pub fn view(&self) -> View {
        View { state: self.card.state(), roll: self.roll, rolls_left: self.rolls_left }
    }

    pub fn position(&self, rules: &Rules) -> Position {
        let (dice, rolls_left) = (self.roll.sorted(), self.rolls_left.into());
        // Only an episode that is over has no dice to make a position with.
        Position::new(rules, self.card, Some(dice), Some(rolls_left))
            .unwrap_or_else(|_| Position::between_turns(rules, self.card))
    }

    #[inline]
    fn throw(&mut self, rules: &Rules, keep: Combo) {
        let throw = Throw::new(self.stream, self.turn.into(), rules.rolls() - self.rolls_left);
        self.roll = throw.complete(keep, rules.dice());
        self.rolls_left -= 1;
    }

    /// Takes an action in an episode that is not over, and returns the points that it earns.
    ///
    /// An illegal action earns nothing and ends the episode. No legal action can do worse, since
    /// points are never negative.
    #[inline]
    pub fn step(&mut self, encoding: &Encoding, action: Action) -> Points {
        let rules = &**encoding.rules();
        let earned = match encoding.decode(self.roll, action) {
            Move::Keep(keep) => (self.rolls_left > 0).then(|| self.throw(rules, keep)).map(|()| 0),
            Move::Score(id) => self.score(rules, id),
        };
        earned.unwrap_or_else(|| {
            (self.roll, self.rolls_left, self.forfeited) = (Combo::EMPTY, 0, true);
            0
        })
    }

    /// A step, unless the episode is over: then the action is ignored and the next game starts.
    #[inline]
    pub fn step_or_restart(&mut self, encoding: &Encoding, action: Action) -> Points {
        if self.is_over() {
            *self = Self::new(encoding.rules(), self.deal.next());
            return 0;
        }
        self.step(encoding, action)
    }

    #[inline]
    fn score(&mut self, rules: &Rules, id: BoxId) -> Option<Points> {
        let entry = rules.score(self.card.state(), self.roll, self.rolls_left, id).ok()?;
        self.card.record(id, &entry);
        self.turn += self.deal.players;
        if self.card.is_full(rules) {
            (self.roll, self.rolls_left) = (Combo::EMPTY, 0);
        } else {
            self.rolls_left = rules.rolls();
            self.throw(rules, Combo::EMPTY);
        }
        Some(entry.gain())
    }

    /// A legal action, each as likely as the next; action 0 once the episode is over.
    /// Each `draw` gives a fresh choice, and none touches the dice.
    #[inline]
    pub fn sample(&self, encoding: &Encoding, draw: u64) -> Action {
        // Dice come from the start of the stream, and these words from its end.
        encoding.pick(self.view(), |count| self.stream.below(!draw, count)).unwrap_or_default()
    }

    /// The expected points that an action gives away. An illegal one gives away all still to come.
    pub fn loss(&self, encoding: &Encoding, solver: &Solver, action: Action) -> f64 {
        if self.is_over() {
            return 0.0;
        }
        let advice = solver.advise(&self.position(encoding.rules()));
        let played = encoding.decode(self.roll, action);
        let forfeit = advice[0].expected_score - f64::from(self.card.total());
        advice.iter().find(|choice| choice.chosen == played).map_or(forfeit, |choice| choice.loss)
    }

    /// The action of [`Solver::best`]; action 0 once the episode is over.
    pub fn best(&self, encoding: &Encoding, solver: &Solver) -> Action {
        let best = solver.best(&self.position(encoding.rules()));
        best.and_then(|best| encoding.encode(self.roll, best.chosen)).unwrap_or_default()
    }

    /// [`Episode::best`] in bulk.
    pub fn best_of_each(episodes: &[Self], encoding: &Encoding, solver: &Solver) -> Vec<Action> {
        let live: Vec<_> = episodes.iter().enumerate().filter(|(_, e)| !e.is_over()).collect();
        let states: Vec<_> = live.iter().map(|(_, episode)| episode.card.state()).collect();
        let mut actions = vec![Action::default(); episodes.len()];
        solver.plan_turns(&states, &mut |first, plans| {
            for (lane, &(place, episode)) in live[first..].iter().take(LANES).enumerate() {
                let best = plans.best(lane, episode.roll, episode.rolls_left);
                actions[place] =
                    encoding.encode(episode.roll, best).expect("plans hold legal moves");
            }
        });
        actions
    }
}
