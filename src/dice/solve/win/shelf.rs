//! Solved things that are kept for later questions. Nothing that is answered depends on them.

use std::sync::{Arc, PoisonError, RwLock};

/// Enough for each thread of a match to keep its own endgame.
const MOST: usize = 64;

/// Items with their bytes, oldest first.
#[derive(Debug)]
pub struct Shelf<T>(RwLock<Vec<(Arc<T>, u64)>>);

impl<T> Shelf<T> {
    pub fn new() -> Self {
        Self(RwLock::default())
    }

    pub fn find<U>(&self, fits: impl Fn(&Arc<T>) -> Option<U>) -> Option<U> {
        let items = self.0.read().unwrap_or_else(PoisonError::into_inner);
        items.iter().rev().find_map(|(item, _)| fits(item))
    }

    /// Makes room for `bytes` within `capacity`, and then keeps what `make` makes. No lock is held
    /// meanwhile, so that other questions are still answered.
    pub fn add<E>(
        &self,
        bytes: u64,
        capacity: u64,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let items = || self.0.write().unwrap_or_else(PoisonError::into_inner);
        let make_room = |items: &mut Vec<(Arc<T>, u64)>| {
            let used = |items: &[(Arc<T>, u64)]| items.iter().map(|item| item.1).sum::<u64>();
            while !items.is_empty() && (items.len() >= MOST || used(items) + bytes > capacity) {
                // A large solution took long, so the small ones go first.
                items.remove(items.iter().position(|item| item.1 < capacity / 4).unwrap_or(0));
            }
        };
        make_room(&mut items());
        let (item, mut items) = (Arc::new(make()?), items());
        make_room(&mut items);
        items.push((item.clone(), bytes));
        Ok(item)
    }
}
