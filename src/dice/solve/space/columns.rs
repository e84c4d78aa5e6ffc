//! The links once more, column by column. A solve takes the cards of a strip in order, and finds
//! the successors of neighbours side by side here.

use super::{Node, Space};
use crate::dice::solve::kernel::lanes::Doubles;

pub struct Columns {
    /// By column, then by class.
    classes: Vec<u32>,
    bonuses: Vec<i32>,
}

impl Columns {
    /// None if rolls are saved, since neighbours' states are then far apart.
    pub fn new(space: &Space) -> Option<Self> {
        let (links, width) = (&space.classes.links, space.classes.width);
        let by_column = || (0..width).flat_map(|column| links[column..].iter().step_by(width));
        space.ragged.is_none().then(|| {
            let (mut classes, mut bonuses) =
                (Vec::with_capacity(links.len()), Vec::with_capacity(links.len()));
            by_column().for_each(|link| {
                classes.push(link.class);
                bonuses.push(link.bonus);
            });
            Self { classes, bonuses }
        })
    }

    /// Whether `nodes`, in rising order, are neighbours in one strip.
    #[inline(always)]
    pub fn are_neighbours<const N: usize>(nodes: &[Node; N]) -> bool {
        nodes[0].block == nodes[N - 1].block && nodes[0].class + N as u32 == nodes[N - 1].class + 1
    }

    /// For neighbours, and each column of their open boxes: the next state's value and any bonus.
    #[inline(always)]
    pub fn look_up<V: Doubles, const N: usize>(
        &self,
        space: &Space,
        nodes: &[Node; N],
        values: &[f64],
        zero: V,
        futures: &mut [V],
    ) {
        let (first, count) = (&nodes[0], space.classes.all.len());
        let in_block = &values[(first.index - first.class) as usize..][..count];
        for id in space.open_in_any(nodes).iter() {
            let columns = space.outcomes.columns_of(id);
            if !space.is_linked(id) {
                let index = space.index(first.block | space.bits[id.index()], first.class) as usize;
                futures[columns.start] = zero.with(&values[index..][..N]);
                continue;
            }
            let mut place = columns.start * count + first.class as usize;
            for future in &mut futures[columns] {
                let (classes, bonuses) = (&self.classes[place..][..N], &self.bonuses[place..][..N]);
                let (mut later, mut more) = ([0.0; N], [0.0; N]);
                for lane in 0..N {
                    (later[lane], more[lane]) =
                        (in_block[classes[lane] as usize], bonuses[lane].into());
                }
                (*future, place) = (zero.with(&later) + zero.with(&more), place + count);
            }
        }
    }
}
