//! A bar on the terminal, for work that turns out to be long.

use std::io::{IsTerminal, Write, stderr};
use std::time::Duration;
use web_time::Instant;

/// Quick work shows nothing.
const FIRST_DELAY: Duration = Duration::from_millis(500);
const PERIOD: Duration = Duration::from_millis(100);
const BAR_WIDTH: usize = 30;

/// It is wiped when it is dropped.
pub(crate) struct Progress {
    /// When to write next; `None` if standard error is no terminal.
    due: Option<Instant>,
    widest: usize,
}

impl Progress {
    pub fn new() -> Self {
        Self { due: stderr().is_terminal().then(|| Instant::now() + FIRST_DELAY), widest: 0 }
    }

    /// Shows that so much is `done` of `all`, if that is known.
    pub fn show(&mut self, done: u64, all: Option<u64>, words: std::fmt::Arguments) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            self.due = Some(Instant::now() + PERIOD);
            self.write(&format!("{}{words}", all.map(|all| bar(done, all)).unwrap_or_default()));
        }
    }

    /// Not by `eprint!`, which a test would capture. Whatever is printed next writes over it.
    fn write(&mut self, line: &str) {
        self.widest = self.widest.max(line.len());
        _ = write!(stderr(), "\r{line:0$}\r", self.widest);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.widest > 0 {
            self.write("");
        }
    }
}

fn bar(done: u64, all: u64) -> String {
    let percent = (done.saturating_mul(100) / all.max(1)).min(100) as usize;
    format!("[{:.<BAR_WIDTH$}] {percent:3}% ", "#".repeat(percent * BAR_WIDTH / 100))
}

#[test]
fn a_bar_fills_and_goes_no_further() {
    assert_eq!(bar(1, 5), format!("[######{}]  20% ", ".".repeat(24)));
    assert_eq!(bar(7, 0), format!("[{}] 100% ", "#".repeat(30)));
}
