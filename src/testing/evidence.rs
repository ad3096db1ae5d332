//! What a failed test leaves for `retake grade`: the last picture, and the input that led to it.

use super::{Playtest, transcript};
use crate::files;
use crate::input::Event;
use crate::shell::without_panic;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::{env, fs, path::PathBuf, thread};

/// Names the files, but for their endings.
const VARIABLE: &str = "RETAKE_EVIDENCE";
/// So many games are drawn in case the test fails later. More would use up its time.
const MOST_IN_CASE: u32 = 20;

#[derive(Clone)]
pub(super) struct Evidence {
    path: PathBuf,
    /// Each line of the script, after its tick.
    lines: Vec<(u64, String)>,
}

impl Evidence {
    pub fn if_wanted() -> Option<Self> {
        Some(Self { path: env::var_os(VARIABLE)?.into(), lines: Vec::new() })
    }

    /// Notes a tick's input, in place of any from a future that has been left.
    pub fn note_tick(&mut self, tick: u64, events: &[Event]) {
        self.lines.truncate(self.lines.partition_point(|line| line.0 <= tick));
        self.lines.extend(events.iter().map(|&event| (tick + 1, transcript::line(tick, event))));
    }

    pub fn note_change(&mut self, tick: u64) {
        self.lines.push((tick, format!("# {tick}: here the test changes the world itself\n")));
    }
}

impl Drop for Playtest {
    fn drop(&mut self) {
        static DROPPED: AtomicU32 = AtomicU32::new(0);
        static HAS_FAILED: AtomicBool = AtomicBool::new(false);

        let Some(Evidence { path, lines }) = self.evidence.take() else { return };
        // A game that is made inside an `assert!` is gone before that fails, so the last one counts too.
        if thread::panicking() {
            HAS_FAILED.store(true, Relaxed);
        } else if HAS_FAILED.load(Relaxed) {
            return;
        } else if DROPPED.fetch_add(1, Relaxed) >= MOST_IN_CASE {
            _ = ["txt", "png"].map(|ending| fs::remove_file(path.with_extension(ending)));
            return;
        }
        let ticks = lines.last().map_or(0, |line| line.0).max(self.tick() + 1);
        let mut script = format!("# --seed {} --ticks {ticks}\n", self.seed());
        script.extend(lines.into_iter().map(|line| line.1));
        _ = fs::write(path.with_extension("txt"), script);
        // A game that has panicked may do so again as it is drawn.
        _ = without_panic(|| {
            let picture = self.painter.picture_at(&mut self.simulation, 1.0)?;
            files::write_png(&path.with_extension("png"), &picture)
        });
    }
}
