//! Writing a run's take. Every run has one: without `--record` it is kept in memory, in case the
//! game fails.

use crate::tools::History;
use crate::{Error, Result, files};
use retake_core::Saves;
use retake_core::input::Event;
use retake_core::take::{Header, TakeWriter};
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::{fs::File, path::Path, path::PathBuf};

/// A take in memory is given up at this size, which is some days of play.
const MOST_IN_MEMORY: usize = 64 << 20;

enum Sink {
    File(BufWriter<File>),
    /// `None` once it has grown too large.
    Memory(Option<Vec<u8>>),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.write(bytes),
            Self::Memory(kept) => {
                kept.take_if(|kept| kept.len() > MOST_IN_MEMORY);
                kept.as_mut().map_or(Ok(bytes.len()), |kept| kept.write(bytes))
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::File(file) = self { file.flush() } else { Ok(()) }
    }
}

type Writer = Mutex<Option<TakeWriter<Sink>>>;

/// A way to the take of a run that is still going on, is stuck, or has panicked and cannot unwind.
pub(crate) struct TakeSoFar {
    writer: Weak<Writer>,
    saves: Saves,
    path: Option<PathBuf>,
}

impl TakeSoFar {
    /// A whole take, unless there has been no tick yet or it has grown too large.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        let writer = self.writer.upgrade()?;
        let mut writer = writer.try_lock().ok()?;
        let writer = writer.as_mut()?;
        self.saves.with_reads(|reads| writer.saved(reads)).ok()?;
        match writer.so_far() {
            (Sink::Memory(written), ending) => Some([&written.as_ref()?[..], &ending].concat()),
            (Sink::File(file), ending) => {
                let written = std::fs::read(self.path.as_ref()?).ok()?;
                Some([&written, file.buffer(), &ending].concat())
            }
        }
    }
}

pub(super) struct Recording {
    path: Option<PathBuf>,
    header: Header,
    /// The take holds what the run reads of these, and no more.
    saves: Saves,
    /// Made at the first tick, so that a run that never starts does not wipe an earlier take.
    writer: Arc<Writer>,
    closed: Option<Sink>,
    /// Each asset's name and fingerprint.
    assets: Vec<(String, u32)>,
}

impl Recording {
    pub fn new(path: Option<&Path>, header: Header, saves: Saves) -> Self {
        Self {
            path: path.map(PathBuf::from),
            header,
            saves,
            writer: Arc::default(),
            closed: None,
            assets: Vec::new(),
        }
    }

    pub fn so_far(&self) -> TakeSoFar {
        let (saves, path) = (self.saves.clone(), self.path.clone());
        TakeSoFar { writer: Arc::downgrade(&self.writer), saves, path }
    }

    pub fn begin_tick(&mut self, events: &[Event]) -> Result {
        self.write(|writer| {
            writer.begin_tick(events);
            Ok(())
        })
    }

    /// Whether it was asked for, and is not only kept in case.
    pub fn is_wanted(&self) -> bool {
        self.path.is_some()
    }

    pub fn end_tick(&mut self, checksum: Option<u64>, read: &[(String, u32)]) -> Result {
        self.note_assets(read)?;
        let saves = self.saves.clone();
        self.write(|writer| {
            saves.with_reads(|reads| writer.saved(reads))?;
            writer.end_tick(checksum)
        })
    }

    /// Starts the take over as `history`, in which some assets have been `read` afresh.
    pub fn rewrite(&mut self, history: &History, read: &[(String, u32)]) -> Result {
        let mut kept = std::mem::take(&mut self.assets);
        kept.retain(|(name, _)| read.iter().all(|fresh| fresh.0 != *name));
        self.writer().take();
        self.note_assets(&[&kept, read].concat())?;
        history.ticks().try_for_each(|(events, checksum)| {
            self.begin_tick(events).and_then(|()| self.end_tick(Some(checksum), &[]))
        })
    }

    pub fn finish(&mut self) -> Result {
        if self.closed.is_none() {
            self.write(|_| Ok(()))?;
        }
        self.close()
    }

    /// Closes the take, and gives it unless it grew too large to keep.
    pub fn contents(&mut self) -> Result<Option<Vec<u8>>> {
        self.finish()?;
        match &self.closed {
            Some(Sink::Memory(bytes)) => Ok(bytes.clone()),
            _ => Ok(self.path.as_ref().map(std::fs::read).transpose()?),
        }
    }

    /// Closes the take of a run that failed. If the run `is_new`, the error gains the command that
    /// replays it.
    pub fn finish_after(&mut self, error: Error, is_new: bool, verifying: bool) -> Error {
        // A page has a link to the take instead.
        let is_new = is_new && cfg!(not(target_family = "wasm"));
        let kept = self.close().and_then(|()| match self.closed.as_ref().filter(|_| is_new) {
            Some(Sink::File(_)) => Ok(self.path.clone()),
            Some(Sink::Memory(Some(bytes))) => Ok(Some(keep(bytes)?)),
            _ => Ok(None),
        });
        let also = if verifying { " --verify" } else { "" };
        match kept {
            Ok(Some(take)) => Error::new(format!("{error}\n{}{also}", how_to_replay(&take))),
            Ok(None) => error,
            Err(why) => Error::new(format!("{error}\nIts take could not be kept: {why}")),
        }
    }

    fn note_assets(&mut self, read: &[(String, u32)]) -> Result {
        self.assets.extend_from_slice(read);
        self.write(|writer| {
            read.iter().try_for_each(|(name, fingerprint)| writer.asset(name, *fingerprint))
        })
    }

    fn close(&mut self) -> Result {
        let writer = self.writer().take();
        if let Some(mut writer) = writer {
            let noted = self.saves.with_reads(|reads| writer.saved(reads));
            self.closed = Some(noted.and(writer.finish()).map_err(|why| self.failed(why))?);
        }
        Ok(())
    }

    fn write(&mut self, work: impl FnOnce(&mut TakeWriter<Sink>) -> io::Result<()>) -> Result {
        let mut writer = self.writer();
        if writer.is_none() {
            let sink = self
                .path
                .as_deref()
                .map(files::create)
                .transpose()?
                .map_or(Sink::Memory(Some(Vec::new())), Sink::File);
            *writer = Some(TakeWriter::new(sink, &self.header).map_err(|why| self.failed(why))?);
        }
        writer.as_mut().map_or(Ok(()), work).map_err(|why| self.failed(why))
    }

    fn writer(&self) -> MutexGuard<'_, Option<TakeWriter<Sink>>> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn failed(&self, why: io::Error) -> Error {
        files::cannot("write", self.path.as_deref().unwrap_or("the take".as_ref()))(why)
    }
}

pub(super) fn how_to_replay(take: &Path) -> String {
    let program = std::env::current_exe().unwrap_or_default();
    format!("To see it again: {} --replay {}", quoted(&program), quoted(take))
}

pub(super) fn keep(take: &[u8]) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("failed-").suffix(".take").tempfile()?;
    file.write_all(take)?;
    Ok(file.keep()?.1)
}

/// As one word for this platform's shell.
fn quoted(path: &Path) -> String {
    shell_escape::escape(path.to_string_lossy()).into()
}
