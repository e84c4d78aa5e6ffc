//! Long calls from Python: without the GIL, with a progress bar, and stopped by Ctrl-C.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::display;
use crate::base::job::{self, Progress, Threads};

const BAR_DELAY: Duration = Duration::from_secs(1);

/// Checks for Ctrl-C, and shows a progress bar once the work has taken a while.
pub struct Watcher {
    label: &'static str,
    started: Instant,
    watched: Instant,
    bar: Option<Py<PyAny>>,
}

impl Watcher {
    pub fn new(label: &'static str) -> Self {
        Self { label, started: Instant::now(), watched: Instant::now(), bar: None }
    }

    /// For work that holds the GIL, to call at every step.
    #[inline]
    pub fn tick(&mut self, py: Python<'_>, fraction: f64) -> PyResult<()> {
        if self.watched.elapsed() < job::WATCH_INTERVAL {
            return Ok(());
        }
        // A policy that runs no bytecode would otherwise starve Python's other threads.
        self.watched = py.detach(Instant::now);
        self.update(py, fraction)
    }

    fn update(&mut self, py: Python<'_>, fraction: f64) -> PyResult<()> {
        py.check_signals()?;
        if self.bar.is_none() && self.started.elapsed() > BAR_DELAY {
            self.bar = Some(display::bar(py, self.label)?.unbind());
        }
        if let Some(bar) = &self.bar {
            bar.call_method1(py, "update", (fraction,))?;
        }
        Ok(())
    }

    /// Removes the bar. Call it however the work ended.
    pub fn close(self, py: Python<'_>) -> PyResult<()> {
        self.bar.map_or(Ok(()), |bar| bar.call_method0(py, "close").map(drop))
    }
}

/// Runs `work` on its own threads, while this one watches.
pub fn run<T: Send, E: Send + Into<PyErr>>(
    py: Python<'_>,
    label: &'static str,
    threads: Threads,
    work: impl FnOnce(&Progress) -> Result<T, E> + Send,
) -> PyResult<T> {
    let mut watcher = Watcher::new(label);
    let mut watched = Ok(());
    let outcome = py.detach(|| {
        let watch = |fraction| {
            // A background thread cannot attach once the interpreter is shutting down.
            match Python::try_attach(|py| watched = watcher.update(py, fraction)) {
                Some(()) if watched.is_ok() => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        job::run(threads, watch, work)
    });
    watcher.close(py)?;
    watched?;
    outcome?.map_err(Into::into)
}
