//! Which of a game's hooks is running, for another thread to read if it never returns.
//! No tick can read any of this.

use std::ptr;
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A piece of a game's own code.
#[derive(Debug)]
pub(crate) struct Work {
    /// As "`update`", or "an action".
    pub what: &'static str,
    /// The type that it belongs to, if that is known.
    pub owner: Option<fn() -> &'static str>,
}

/// What a game and its snapshots are doing.
#[derive(Debug, Default)]
pub struct Activity {
    /// The innermost work, or null.
    work: AtomicPtr<Work>,
    /// Apart, as several threads think at once.
    thoughts: Mutex<Vec<&'static Work>>,
    rounds: AtomicU64,
    tick: AtomicU64,
}

/// The work that other work has interrupted.
pub(crate) struct Outer(*mut Work);

/// A tick or a frame. However it ends, nothing is running afterwards.
pub(crate) struct Round(Arc<Activity>);

impl Drop for Round {
    fn drop(&mut self) {
        self.0.work.store(ptr::null_mut(), Relaxed);
        self.0.thoughts().clear();
    }
}

impl Activity {
    /// How many ticks and frames have begun. While this stays the same, so does the tick.
    pub fn rounds(&self) -> u64 {
        self.rounds.load(Relaxed)
    }

    /// The tick, and what is running in it, as in "`update` of `Hero`".
    #[expect(unsafe_code, reason = "a lock for each call of a hook would slow every tick")]
    pub fn running(&self) -> Option<(u64, String)> {
        let thought = self.thoughts().first().copied();
        // SAFETY: it is null, or was made from a reference to a constant.
        let Work { what, owner } = thought.or(unsafe { self.work.load(Relaxed).as_ref() })?;
        let name = owner.map_or((*what).into(), |owner| format!("{what} of `{}`", owner()));
        Some((self.tick.load(Relaxed), name))
    }

    pub(crate) fn begin(self: &Arc<Self>, tick: u64) -> Round {
        self.tick.store(tick, Relaxed);
        self.rounds.fetch_add(1, Relaxed);
        Round(self.clone())
    }

    #[inline]
    pub(crate) fn enter(&self, work: &'static Work) -> Outer {
        let outer = Outer(self.work.load(Relaxed));
        self.work.store(ptr::from_ref(work).cast_mut(), Relaxed);
        outer
    }

    #[inline]
    pub(crate) fn leave(&self, Outer(outer): Outer) {
        self.work.store(outer, Relaxed);
    }

    /// Does work that other threads may be doing too.
    pub(crate) fn think(&self, work: &'static Work, think: impl FnOnce()) {
        self.thoughts().push(work);
        think();
        let mut thoughts = self.thoughts();
        if let Some(own) = thoughts.iter().position(|other| ptr::eq(*other, work)) {
            thoughts.swap_remove(own);
        }
    }

    fn thoughts(&self) -> MutexGuard<'_, Vec<&'static Work>> {
        self.thoughts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
