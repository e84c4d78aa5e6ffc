//! Long computations: their threads, their progress, their memory and how they are stopped.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use thiserror::Error;

/// How often long work looks for Ctrl-C and shows its progress.
pub const WATCH_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Debug, Error, PartialEq, Eq)]
pub enum JobError {
    #[error("threads must be from 1 to {max}, not {0}", max = Threads::MAX)]
    Threads(usize),
    #[error("ROLLWISE_SIMD is {wanted:?}, but this CPU has only: {}", known.join(", "))]
    Level { wanted: String, known: Vec<&'static str> },
    #[error("could not start {0} threads")]
    Spawn(usize),
    #[error(
        "this needs about {} MB of memory, but the limit is {} MB; \
         pass a larger memory_limit (in bytes) to allow it",
        needed.div_ceil(1_000_000), *limit as f64 / 1e6
    )]
    OverMemoryLimit { needed: u64, limit: u64 },
    #[error(
        "an exact answer for this table needs more memory than the limit of {} MB; \
         pass a larger memory_limit (in bytes), or leave out exact for an estimate",
        *.0 as f64 / 1e6
    )]
    NotExact(u64),
    #[error("could not allocate {} MB of memory", .0.div_ceil(1_000_000))]
    OutOfMemory(usize),
    #[error("the computation was stopped")]
    Stopped,
}

/// How many threads a computation may use. Results never depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threads(usize);

impl Threads {
    pub const MAX: usize = 1024;

    pub fn new(count: usize) -> Result<Self, JobError> {
        if (1..=Self::MAX).contains(&count) {
            Ok(Self(count))
        } else {
            Err(JobError::Threads(count))
        }
    }

    /// One thread for each core that this process may use.
    pub fn all() -> Self {
        Self(thread::available_parallelism().map_or(1, NonZeroUsize::get))
    }
}

/// The most memory that one computation may take, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryLimit(pub u64);

impl MemoryLimit {
    pub const DEFAULT: Self = Self(2_000_000_000);

    pub fn admit(self, needed: u64) -> Result<(), JobError> {
        if needed <= self.0 {
            Ok(())
        } else {
            Err(JobError::OverMemoryLimit { needed, limit: self.0 })
        }
    }
}

/// A large vector of default values, or an error where `vec!` would abort the process.
pub fn allocate<T: Default>(len: usize) -> Result<Vec<T>, JobError> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    items.resize_with(len, T::default);
    Ok(items)
}

/// Makes room for `more` items, or fails where `Vec::reserve` would abort the process.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), JobError> {
    let bytes = more.saturating_mul(size_of::<T>());
    items.try_reserve_exact(more).map_err(|_| JobError::OutOfMemory(bytes))
}

/// Shared between a computation, which counts its steps, and the thread that watches it.
#[derive(Debug, Default)]
pub struct Progress {
    planned: AtomicU64,
    done: AtomicU64,
    stopped: AtomicBool,
}

impl Progress {
    /// Announces more steps to come.
    pub fn plan(&self, steps: u64) {
        self.planned.fetch_add(steps, Relaxed);
    }

    /// Counts finished steps, and fails once the watcher has asked to stop.
    pub fn advance(&self, steps: u64) -> Result<(), JobError> {
        self.done.fetch_add(steps, Relaxed);
        if self.stopped.load(Relaxed) { Err(JobError::Stopped) } else { Ok(()) }
    }

    fn fraction(&self) -> f64 {
        (self.done.load(Relaxed) as f64 / self.planned.load(Relaxed).max(1) as f64).min(1.0)
    }
}

/// Runs `work` inside a rayon pool of its own, while this thread shows `watch` the fraction done
/// a few times a second. If `watch` breaks, the next [`Progress::advance`] fails.
///
/// The pool is not kept: a pool that outlives a call hangs in a forked child.
pub fn run<T: Send>(
    threads: Threads,
    mut watch: impl FnMut(f64) -> ControlFlow<()>,
    work: impl FnOnce(&Progress) -> T + Send,
) -> Result<T, JobError> {
    let progress = &Progress::default();
    let mut outcome = None;
    let slot = &mut outcome;
    let supervise = |pool: &rayon::ThreadPool| {
        pool.in_place_scope(|scope| {
            let (running, finished) = mpsc::channel::<()>();
            scope.spawn(move |_| {
                *slot = Some(work(progress));
                drop(running);
            });
            while finished.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if watch(progress.fraction()).is_break() {
                    progress.stopped.store(true, Relaxed);
                    break;
                }
            }
        });
    };
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.0)
        .build_scoped(rayon::ThreadBuilder::run, supervise)
        .map_err(|_| JobError::Spawn(threads.0))?;
    outcome.ok_or(JobError::Stopped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_runs_in_a_pool_of_the_given_size() {
        let threads = Threads::new(3).unwrap();
        let seen = run(threads, |_| ControlFlow::Continue(()), |_| rayon::current_num_threads());
        assert_eq!(seen, Ok(3));
    }

    #[test]
    fn the_watcher_stops_endless_work() {
        let endless = |progress: &Progress| -> Result<(), JobError> {
            loop {
                progress.advance(1)?;
            }
        };
        assert_eq!(
            run(Threads(1), |_| ControlFlow::Break(()), endless),
            Ok(Err(JobError::Stopped))
        );
    }
}
