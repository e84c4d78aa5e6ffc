//! All that the players may see of a game, as JSON. Nothing in it foretells a roll.

use serde::{Serialize, Serializer};

use super::{Card, Game, Move};
use crate::dice::roll::Dice;
use crate::dice::rules::{Bonus, Bonuses, Entry, Points, Rules};

/// An object whose keys stay in this order.
struct Named<'a, T>(Vec<(&'a str, T)>);

impl<T: Serialize> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

fn by_name(rules: &Rules, bonuses: Bonuses) -> Named<'static, Points> {
    Named(rules.bonuses().map(|bonus| (bonus.name(), bonuses[bonus])).collect())
}

/// What filling a box gives.
#[derive(Serialize)]
pub struct Gain {
    points: Points,
    bonuses: Named<'static, Points>,
    wins: bool,
}

impl Gain {
    pub fn new(rules: &Rules, Entry { points, bonuses, wins, .. }: Entry) -> Self {
        Self { points, bonuses: by_name(rules, bonuses), wins }
    }
}

#[derive(Serialize)]
struct RulesView<'a> {
    name: &'a str,
    dice: usize,
    rolls: u8,
    categories: Vec<&'a str>,
    upper: Vec<&'a str>,
    bonuses: Vec<&'static str>,
}

#[derive(Serialize)]
struct PlayerView<'a> {
    name: &'a str,
    card: Named<'a, Option<Points>>,
    upper_total: u16,
    bonuses: Named<'static, Points>,
    saved_rolls: u8,
    total: Points,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum MoveView<'a> {
    Score(&'a str),
    Keep(Dice),
}

#[derive(Serialize)]
struct GameView<'a> {
    rules: RulesView<'a>,
    round: usize,
    rounds: usize,
    player: usize,
    is_over: bool,
    winners: Vec<usize>,
    won_outright: bool,
    players: Vec<PlayerView<'a>>,
    dice: Option<&'a Dice>,
    kept: Vec<usize>,
    rolls_left: u8,
    legal_moves: Vec<MoveView<'a>>,
    scores: Named<'a, Gain>,
}

impl Game {
    pub fn view(&self) -> impl Serialize {
        let (rules, position) = (&**self.rules(), self.position());
        let name = |id| rules.name_of(id);
        let player = |seat: usize, card: &Card| PlayerView {
            name: &self.players()[seat],
            card: Named(rules.boxes().iter().map(|id| (name(id), card.get(id))).collect()),
            upper_total: card.state().upper_total,
            bonuses: by_name(rules, card.bonuses()),
            saved_rolls: card.state().saved_rolls,
            total: card.total(),
        };
        let legal_moves = self.to_move().into_iter().flat_map(|mover| mover.legal_moves(rules));
        let legal_moves = legal_moves.map(|legal| match legal {
            Move::Score(id) => MoveView::Score(name(id)),
            Move::Keep(keep) => MoveView::Keep(keep.sorted()),
        });
        // A player who is alone has nobody to beat.
        let has_rivals = self.players().len() > 1;
        let gain =
            |entry: Entry| Gain::new(rules, Entry { wins: entry.wins && has_rivals, ..entry });
        GameView {
            rules: RulesView {
                name: &rules.spec().name,
                dice: rules.dice(),
                rolls: rules.rolls(),
                categories: rules.boxes().iter().map(name).collect(),
                upper: rules.upper_boxes().iter().map(name).collect(),
                bonuses: rules.bonuses().map(Bonus::name).collect(),
            },
            round: self.round(),
            rounds: rules.boxes().len(),
            player: self.player(),
            is_over: self.is_over(),
            winners: self.winners(),
            won_outright: self.won_outright(),
            players: self.cards().enumerate().map(|(seat, card)| player(seat, card)).collect(),
            dice: position.dice(),
            kept: self.kept().iter().collect(),
            rolls_left: self.to_move().map_or(0, |mover| mover.rolls_left()),
            legal_moves: legal_moves.collect(),
            scores: Named(position.entries(rules).map(|(id, e)| (name(id), gain(e))).collect()),
        }
    }
}
