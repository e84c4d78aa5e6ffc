//! The links once more, column by column. A solve takes the cards of a strip in order, and finds
//! the successors of neighbours side by side here.

use super::{Node, Space, Successor};

pub struct Columns<'a> {
    space: &'a Space,
    /// By column, then by class.
    classes: Vec<u32>,
    bonuses: Vec<i32>,
}

impl<'a> Columns<'a> {
    /// None if rolls are saved, since neighbours' states are then far apart.
    pub fn new(space: &'a Space) -> Option<Self> {
        let (links, width) = (&space.classes.links, space.classes.width);
        let by_column = || (0..width).flat_map(|column| links[column..].iter().step_by(width));
        space.ragged.is_none().then(|| {
            let (mut classes, mut bonuses) =
                (Vec::with_capacity(links.len()), Vec::with_capacity(links.len()));
            by_column().for_each(|link| {
                classes.push(link.class);
                bonuses.push(link.bonus);
            });
            Self { space, classes, bonuses }
        })
    }

    /// Whether `nodes`, in rising order, are neighbours in one strip.
    #[inline(always)]
    pub fn are_neighbours<const N: usize>(nodes: &[Node; N]) -> bool {
        nodes[0].block == nodes[N - 1].block && nodes[0].class + N as u32 == nodes[N - 1].class + 1
    }

    /// [`Space::visit_successors`] for neighbours.
    #[inline(always)]
    pub fn visit_successors<const N: usize>(
        &self,
        nodes: &[Node; N],
        mut visit: impl FnMut(usize, &[Successor; N]),
    ) {
        let (space, first) = (self.space, &nodes[0]);
        let mut next = [Successor { index: 0, bonus: 0 }; N];
        for id in space.open_in_any(nodes).iter() {
            let outcomes = space.outcomes.of(id);
            if !space.is_linked(id) {
                let index = space.successor(first, &outcomes[0]).index;
                for (next, lane) in next.iter_mut().zip(0..) {
                    *next = Successor { index: index + lane, bonus: 0 };
                }
                visit(outcomes[0].column, &next);
                continue;
            }
            for column in outcomes[0].column..outcomes[0].column + outcomes.len() {
                let place = column * space.classes.all.len() + first.class as usize;
                let links = self.classes[place..][..N].iter().zip(&self.bonuses[place..][..N]);
                for (next, (&class, &bonus)) in next.iter_mut().zip(links) {
                    *next = Successor { index: first.index - first.class + class, bonus };
                }
                visit(column, &next);
            }
        }
    }
}
