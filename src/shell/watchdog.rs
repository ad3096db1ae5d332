//! Noticing a hook that never returns. One thread watches every game in the process.
//!
//! It only speaks: the hook may just be slow. It counts its own looks and not the time, so a
//! debugger, which stops this thread too, sets nothing off.

use super::recording::{self, TakeSoFar};
use retake_core::Activity;
use std::io::{Write, stderr};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::{fs, path::PathBuf, thread, time::Duration};

const LOOKS_A_SECOND: u32 = 4;
const PATIENCE_SECONDS: u32 = 3;

static WATCHED: Mutex<Vec<Watched>> = Mutex::new(Vec::new());

struct Watched {
    activity: Weak<Activity>,
    take: Option<TakeSoFar>,
    /// The round that was last seen running, and in how many looks.
    round: u64,
    looks: u32,
    /// Once it has spoken: where it has left the take.
    alarm: Option<Option<PathBuf>>,
}

fn watched() -> MutexGuard<'static, Vec<Watched>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Watches a game for as long as it lives. A page has no second thread, and is not watched.
pub(super) fn watch(activity: &Arc<Activity>) {
    static THREAD: Once = Once::new();
    if cfg!(target_family = "wasm") {
        return;
    }
    THREAD.call_once(|| _ = thread::Builder::new().name("watchdog".into()).spawn(patrol));
    let activity = Arc::downgrade(activity);
    watched().push(Watched { activity, take: None, round: 0, looks: 0, alarm: None });
}

/// Says which take to leave if a watched game hangs.
pub(super) fn give_take(activity: &Arc<Activity>, take: TakeSoFar) {
    let is_own = |game: &&mut Watched| game.activity.as_ptr() == Arc::as_ptr(activity);
    if let Some(game) = watched().iter_mut().rfind(is_own) {
        game.take = Some(take);
    }
}

fn patrol() {
    loop {
        thread::sleep(Duration::from_secs(1) / LOOKS_A_SECOND);
        watched().retain_mut(Watched::look);
    }
}

impl Watched {
    /// False once the game is gone.
    fn look(&mut self) -> bool {
        let activity = self.activity.upgrade();
        let round = activity.as_ref().map_or(u64::MAX, |activity| activity.rounds());
        if std::mem::replace(&mut self.round, round) != round {
            self.looks = 0;
            if let Some(take) = self.alarm.take() {
                take.into_iter().for_each(|take| _ = fs::remove_file(take));
                say("It was only slow: the game has gone on.");
            }
        } else if let Some((tick, work)) = activity.as_ref().and_then(|it| it.running()) {
            self.looks += 1;
            if self.looks == PATIENCE_SECONDS * LOOKS_A_SECOND {
                self.raise_alarm(tick, &work);
            }
        }
        activity.is_some()
    }

    fn raise_alarm(&mut self, tick: u64, work: &str) {
        let bytes = self.take.as_ref().and_then(TakeSoFar::bytes);
        let take = bytes.and_then(|bytes| recording::keep(&bytes).ok());
        let again = take.as_ref().map(|take| format!("\n{}", recording::how_to_replay(take)));
        say(&format!(
            "Warning: tick {tick} has not ended after {PATIENCE_SECONDS} seconds, and is in {work}. \
             Unless that is only slow, look there for a loop that never ends: a hook cannot wait for a \
             key or for time to pass. Ctrl+C ends the game.{}",
            again.unwrap_or_default()
        ));
        self.alarm = Some(take);
    }
}

/// Not by `eprintln!`, which a test would capture until it ends.
fn say(words: &str) {
    _ = writeln!(stderr(), "{words}");
}
