//! Threads for work whose result does not depend on who does it.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The calling thread and some helpers, which start when first needed. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Workers {
    helpers: usize,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Workers {
    /// `threads` in all, counting the caller.
    pub fn new(threads: usize) -> Self {
        Self { helpers: threads.saturating_sub(1), pool: Arc::default() }
    }

    /// Does every job, in no fixed order. Where threads cannot start, the caller does them all.
    pub fn for_each<J>(&self, jobs: impl Iterator<Item = J> + Send, work: impl Fn(J) + Sync) {
        let start = || ThreadPoolBuilder::new().num_threads(self.helpers).build().ok();
        let pool = if self.helpers > 0 { self.pool.get_or_init(start).as_ref() } else { None };
        let Some(pool) = pool else { return jobs.for_each(work) };

        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || std::iter::from_fn(next).for_each(&work);
        pool.in_place_scope(|scope| {
            for _ in 0..self.helpers {
                scope.spawn(|_| drain());
            }
            drain();
        });
    }
}
