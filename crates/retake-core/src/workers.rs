//! Threads for work whose result does not depend on who does it.
//!
//! The pool is Retake's own because a frame must not allocate, and rayon does for each job.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

/// The calling thread and some helpers, which start when first needed. Clones share them.
#[derive(Clone, Default)]
pub struct Workers {
    helpers: usize,
    pool: Arc<OnceLock<Pool>>,
}

impl Workers {
    /// `threads` in all, counting the caller.
    pub fn new(threads: usize) -> Self {
        Self { helpers: threads.saturating_sub(1), pool: Arc::default() }
    }

    /// Does every job, in no fixed order. Where threads cannot start, the caller does them all.
    pub fn for_each<J>(&self, jobs: impl Iterator<Item = J> + Send, work: impl Fn(J) + Sync) {
        if self.helpers == 0 {
            return jobs.for_each(work);
        }
        let jobs = Mutex::new(jobs);
        let drain = || std::iter::from_fn(|| lock(&jobs).next()).for_each(&work);
        self.pool.get_or_init(|| Pool::start(self.helpers)).share(&drain);
    }
}

type Task<'a> = &'a (dyn Fn() + Sync);

#[derive(Default)]
struct PoolState {
    /// What helpers may still join in with, and how many tasks there have been.
    task: Option<Task<'static>>,
    tasks: u64,
    /// Whether a caller is between posting its task and seeing the helpers finish.
    taken: bool,
    helping: usize,
    panic: Option<Box<dyn Any + Send>>,
    closed: bool,
}

#[derive(Default)]
struct SharedPool {
    state: Mutex<PoolState>,
    posted: Condvar,
    finished: Condvar,
}

struct Pool(Arc<SharedPool>);

impl Pool {
    fn start(helpers: usize) -> Self {
        let pool = Arc::<SharedPool>::default();
        for pool in std::iter::repeat_n(pool.clone(), helpers) {
            _ = std::thread::Builder::new().spawn(move || pool.help());
        }
        Self(pool)
    }

    /// Runs `task` here, and on each helper that wakes before it has returned here.
    #[expect(unsafe_code, reason = "a scoped thread for each frame would cost an allocation")]
    fn share(&self, task: Task) {
        let mut state = lock(&self.0.state);
        if std::mem::replace(&mut state.taken, true) {
            drop(state);
            return task();
        }
        // SAFETY: helpers take the task only from the state, and count themselves under the same
        // lock. This function neither returns nor unwinds until it is out of the state and they are done.
        state.task = Some(unsafe { std::mem::transmute::<Task, Task<'static>>(task) });
        state.tasks += 1;
        drop(state);
        self.0.posted.notify_all();
        let own_panic = catch_unwind(AssertUnwindSafe(task)).err();

        let mut state = lock(&self.0.state);
        state.task = None;
        let waited = self.0.finished.wait_while(state, |state| state.helping > 0);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        let helpers_panic = state.panic.take();
        state.taken = false;
        drop(state);
        if let Some(panic) = own_panic.or(helpers_panic) {
            resume_unwind(panic);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        lock(&self.0.state).closed = true;
        self.0.posted.notify_all();
    }
}

impl SharedPool {
    fn help(&self) {
        let (mut state, mut seen) = (lock(&self.state), 0);
        while !state.closed {
            let Some(task) = state.task.filter(|_| state.tasks != seen) else {
                state = self.posted.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            (seen, state.helping) = (state.tasks, state.helping + 1);
            drop(state);
            let panic = catch_unwind(AssertUnwindSafe(task)).err();
            state = lock(&self.state);
            (state.panic, state.helping) = (state.panic.take().or(panic), state.helping - 1);
            self.finished.notify_one();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{sync::Barrier, thread};

    #[test]
    fn each_job_is_done_once_when_callers_share_the_helpers() {
        let workers = Workers::new(4);
        let count = || {
            let mut counts = [0; 40];
            (0..500).for_each(|_| workers.for_each(counts.iter_mut(), |count| *count += 1));
            assert_eq!(counts, [500; 40]);
        };
        thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(count)));
    }

    #[test]
    fn a_panic_on_either_thread_reaches_the_caller_and_the_helpers_go_on() {
        let (workers, caller) = (Workers::new(2), thread::current().id());
        for on_caller in [false, true, false] {
            // Each of the two jobs waits for the other, so they are on different threads.
            let both = Barrier::new(2);
            let job = |_| {
                both.wait();
                assert!((thread::current().id() == caller) != on_caller, "meant");
            };
            let panic = catch_unwind(AssertUnwindSafe(|| workers.for_each(0..2, job)));
            assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"meant"));
        }
    }
}
