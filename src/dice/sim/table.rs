//! The episodes of one game's players, who take turns.

use super::{Encoding, Episode, View};
use crate::dice::roll::Combo;

/// One episode for each seat, in order. A player who forfeits is passed over.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a>(pub &'a [Episode]);

impl Table<'_> {
    /// The seat to move, until the game is over.
    pub fn mover(self) -> Option<usize> {
        let playing = self.0.iter().enumerate().filter(|(_, episode)| !episode.is_over());
        playing.min_by_key(|(_, episode)| episode.turn()).map(|(seat, _)| seat)
    }

    /// Those with the highest total, of the players who have not forfeited.
    pub fn leaders(self) -> Vec<usize> {
        let total = |episode: &Episode| (!episode.forfeited()).then(|| episode.card().total());
        let highest = self.0.iter().filter_map(total).max();
        let seats = 0..self.0.len();
        seats.filter(|&seat| highest.is_some() && total(&self.0[seat]) == highest).collect()
    }

    /// A seat's view. A waiting player's next roll is hidden.
    pub fn view(self, seat: usize) -> View {
        let view = self.0[seat].view();
        if self.mover() == Some(seat) {
            view
        } else {
            View { roll: Combo::EMPTY, rolls_left: 0, ..view }
        }
    }

    pub fn features(encoding: &Encoding, players: usize) -> usize {
        encoding.dice_width() + 1 + players * (encoding.card_width() + 2)
    }

    /// The seat's dice, then the card, total and forfeit of each player from that seat on.
    pub fn observe(self, encoding: &Encoding, seat: usize) -> Vec<f32> {
        let mut features = vec![0.0; Self::features(encoding, self.0.len())];
        encoding.observe(self.view(seat), &mut features[..encoding.features()]);
        let (width, scale) = (encoding.card_width(), encoding.rules().total_bound().max(1) as f32);
        let blocks = features[encoding.dice_width() + 1..].chunks_exact_mut(width + 2);
        for (block, episode) in blocks.zip(self.0.iter().cycle().skip(seat)) {
            encoding.observe_card(episode.card().state(), &mut block[..width]);
            block[width] = episode.card().total() as f32 / scale;
            block[width + 1] = episode.forfeited().into();
        }
        features
    }
}
