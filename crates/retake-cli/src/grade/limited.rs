//! Running a program that may never end, or never stop printing.

use crate::{Result, cannot};
use std::collections::VecDeque;
use std::io::{self, PipeReader, Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// So many bytes are kept from each end of what it prints.
const KEPT: usize = 8 << 10;
const POLL: Duration = Duration::from_millis(5);
/// A program that it has started may hold its output open for ever.
const LAST_WORDS: Duration = Duration::from_secs(2);

pub struct Finished {
    /// `None` if its time ran out.
    pub status: Option<ExitStatus>,
    pub output: String,
}

#[derive(Default)]
struct Ends {
    first: Vec<u8>,
    last: VecDeque<u8>,
    has_gap: bool,
}

impl Ends {
    fn add(&mut self, bytes: &[u8]) {
        let (first, last) = bytes.split_at(bytes.len().min(KEPT - self.first.len()));
        self.first.extend(first);
        self.last.extend(last);
        self.has_gap |= self.last.len() > KEPT;
        self.last.drain(..self.last.len().saturating_sub(KEPT));
    }

    fn text(&mut self) -> String {
        let gap: &[u8] = if self.has_gap { b"\n[...]\n" } else { b"" };
        String::from_utf8_lossy(&[&self.first, gap, self.last.make_contiguous()].concat()).into()
    }
}

/// Its output is both streams together.
pub fn run(mut command: Command, time: Duration) -> Result<Finished> {
    let (reader, writer) = io::pipe()?;
    command.stdout(writer.try_clone()?).stderr(writer);
    finish(command, reader, time)
}

/// Its output is standard error. All of standard output is given apart.
pub fn run_apart(mut command: Command, time: Duration) -> Result<(Finished, Vec<u8>)> {
    let ((reader, writer), mut file, mut printed) =
        (io::pipe()?, tempfile::tempfile()?, Vec::new());
    command.stdout(file.try_clone()?).stderr(writer);
    let finished = finish(command, reader, time)?;
    file.rewind().and_then(|()| file.read_to_end(&mut printed))?;
    Ok((finished, printed))
}

fn finish(mut command: Command, mut reader: PipeReader, time: Duration) -> Result<Finished> {
    let child = command.stdin(Stdio::null()).spawn();
    let mut child = child.map_err(cannot("run", command.get_program().as_ref()))?;
    // It holds the pipe open.
    drop(command);
    let (ends, began) = (Arc::new(Mutex::new(Ends::default())), Instant::now());
    let (shared, mut buffer) = (ends.clone(), [0; KEPT]);
    let listener = thread::spawn(move || {
        while let Ok(count @ 1..) = reader.read(&mut buffer) {
            shared.lock().unwrap_or_else(PoisonError::into_inner).add(&buffer[..count]);
        }
    });
    while child.try_wait()?.is_none() && began.elapsed() < time {
        thread::sleep(POLL);
    }
    let status = child.try_wait()?;
    if status.is_none() {
        child.kill().and_then(|()| child.wait())?;
    }
    let ended = Instant::now();
    while !listener.is_finished() && ended.elapsed() < LAST_WORDS {
        thread::sleep(POLL);
    }
    let output = ends.lock().unwrap_or_else(PoisonError::into_inner).text();
    Ok(Finished { status, output })
}
