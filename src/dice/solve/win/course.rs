//! All that can still happen at a table: whose turn follows whose, and the cards at each turn.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::book::{Book, Player};
use crate::dice::game::{Standing, next_seat};
use crate::dice::rules::Rules;
use crate::dice::solve::space::Node;

/// The states that one player can be in after some number of turns. A state's *place* counts
/// through the cards, and for each through its saved rolls.
#[derive(Debug)]
pub struct Layer {
    /// Each with no roll saved.
    pub cards: Vec<Node>,
    pub saved_counts: usize,
    /// The mean width of the range of points that a card can still score.
    pub width: f64,
    by_index: FxHashMap<u32, u32>,
}

impl Layer {
    fn new(book: &Book, cards: Vec<Node>, saved_counts: usize) -> Self {
        let widths = cards.iter().map(|card| book.space().remaining(card).width());
        Self {
            width: widths.sum::<usize>() as f64 / cards.len() as f64,
            by_index: cards.iter().map(|card| card.index).zip(0..).collect(),
            saved_counts: if cards[0].state.filled == book.rules().boxes() {
                1
            } else {
                saved_counts
            },
            cards,
        }
    }

    fn next(&self, book: &Book) -> Self {
        let mut cards = FxHashMap::default();
        for card in &self.cards {
            for (index, node) in book.successors(card) {
                cards.entry(index).or_insert_with(node);
            }
        }
        let mut cards: Vec<_> = cards.into_values().collect();
        cards.sort_unstable_by_key(|card| card.index);
        Self::new(book, cards, self.saved_counts + usize::from(book.rules().most_saved(1)))
    }

    pub fn len(&self) -> usize {
        self.cards.len() * self.saved_counts
    }

    pub fn node(&self, place: usize) -> Node {
        self.cards[place / self.saved_counts].with_saved((place % self.saved_counts) as u8)
    }

    /// The place of a card of this layer with so many rolls left over. A full card saves none.
    pub fn place(&self, index: u32, saved_rolls: u8) -> usize {
        let saved_rolls = usize::from(saved_rolls).min(self.saved_counts - 1);
        self.by_index[&index] as usize * self.saved_counts + saved_rolls
    }

    fn find(&self, node: Node) -> Option<usize> {
        let (index, saved_rolls) = (node.with_saved(0).index, node.state.saved_rolls);
        (usize::from(saved_rolls) < self.saved_counts && self.by_index.contains_key(&index))
            .then(|| self.place(index, saved_rolls))
    }
}

/// The table before one turn, or at the end.
#[derive(Debug)]
pub struct Ply {
    pub mover: usize,
    /// By seat.
    pub layers: Vec<Arc<Layer>>,
}

/// A table's place in a [`Course`].
#[derive(Clone, Debug)]
pub struct Spot {
    pub ply: usize,
    /// By seat: the state's place in its layer, and the total.
    pub seats: Vec<(usize, i32)>,
}

#[derive(Debug)]
pub struct Course {
    /// By seat.
    pub books: Vec<Arc<Book>>,
    /// In order. At the last, every card is full.
    pub plies: Vec<Ply>,
}

impl Course {
    /// The course from a table whose first player is to move, unless `affords` refuses a ply.
    pub fn new(players: &[Player], mut affords: impl FnMut(&Ply) -> bool) -> Option<Self> {
        let books: Vec<_> = players.iter().map(|player| player.book.clone()).collect();
        let start = |Player { book, node, .. }: &Player| {
            let saved_counts = usize::from(node.state.saved_rolls) + 1;
            Arc::new(Layer::new(book, vec![node.with_saved(0)], saved_counts))
        };
        let (mut ply, mut plies) =
            (Ply { mover: 0, layers: players.iter().map(start).collect() }, Vec::new());
        loop {
            let (mover, mut layers) = (ply.mover, ply.layers.clone());
            affords(&ply).then(|| plies.push(ply))?;
            layers[mover] = Arc::new(layers[mover].next(&books[mover]));

            let all = books[mover].rules().boxes();
            match next_seat(mover, layers.len(), |seat| layers[seat].cards[0].state.filled != all) {
                Some(mover) => ply = Ply { mover, layers },
                None => {
                    plies.push(Ply { mover, layers });
                    return Some(Self { books, plies });
                }
            }
        }
    }

    /// At least so many combinations of states can follow: those of the boxes alone.
    pub fn fewest_tables(rules: &Rules, table: &[Standing]) -> f64 {
        let open: Vec<_> = table.iter().map(|each| rules.open_boxes(each.state).len()).collect();
        let choose = |all: usize, some: usize| -> f64 {
            (0..some.min(all)).map(|chosen| (all - chosen) as f64 / (chosen + 1) as f64).product()
        };
        (0..open[0]).map(|turns| open.iter().map(|&all| choose(all, turns)).product::<f64>()).sum()
    }

    /// Where a table, which starts with its mover, stands on this course.
    pub fn find(&self, table: &[Standing]) -> Option<Spot> {
        let players = self.books.len();
        let turns = self.plies.iter().take(self.plies.len() - 1).filter(|_| table.len() == players);
        turns.enumerate().find_map(|(ply, Ply { mover, layers })| {
            let seat = |seat: usize| {
                let Standing { state, total } = table[(seat + players - mover) % players];
                (state.filled.len() == layers[seat].cards[0].state.filled.len()).then_some(())?;
                Some((layers[seat].find(self.books[seat].space().node(state).ok()?)?, total as i32))
            };
            Some(Spot { ply, seats: (0..players).map(seat).collect::<Option<_>>()? })
        })
    }
}
