use super::wire::{put_bytes, put_events, put_number};
use super::{FORMAT_VERSION, Header, MAGIC, RULES_VERSION, kind};
use crate::input::Event;
use std::io::{self, Write};

/// Records a run. It only appends, a chunk for each second, so a killed game loses at most that.
#[derive(Debug)]
pub struct TakeWriter<W: Write> {
    out: W,
    ticks_per_chunk: u32,
    /// Finished ticks that are not yet written, and how many.
    ticks: Vec<u8>,
    count: u32,
    first_tick: u64,
    /// `None` if those ticks have no checksums.
    last_checksum: Option<u64>,
    /// The input of a tick that has begun and not ended.
    running: Vec<u8>,
    /// How many reads of saved data have been written.
    reads: usize,
}

impl<W: Write> TakeWriter<W> {
    /// Writes the start of a take.
    pub fn new(mut out: W, header: &Header) -> io::Result<Self> {
        out.write_all(MAGIC)?;
        out.write_all(&FORMAT_VERSION.to_le_bytes())?;
        let mut content = vec![kind::HEADER];
        put_number(&mut content, RULES_VERSION);
        put_bytes(&mut content, header.game.as_bytes());
        put_number(&mut content, header.tick_rate.into());
        put_number(&mut content, header.seed);
        for (name, data) in &header.start_data {
            put_bytes(&mut content, name.as_bytes());
            put_bytes(&mut content, data);
        }
        write_chunk(&mut out, &[&content])?;
        let (ticks, running, ticks_per_chunk) = (Vec::new(), Vec::new(), header.tick_rate);
        let (count, first_tick, last_checksum, reads) = Default::default();
        Ok(Self { out, ticks_per_chunk, ticks, count, first_tick, last_checksum, running, reads })
    }

    /// Notes a tick's input. Call it before the tick runs, in case the tick never ends.
    pub fn begin_tick(&mut self, events: &[Event]) {
        put_events(&mut self.running, events);
    }

    /// Notes that the tick has ended, and the state that it led to if that was summed.
    pub fn end_tick(&mut self, checksum: impl Into<Option<u64>>) -> io::Result<()> {
        let checksum = checksum.into();
        if checksum.is_some() != self.last_checksum.is_some() {
            self.write_ticks()?;
        }
        self.ticks.append(&mut self.running);
        self.ticks.extend(checksum.into_iter().flat_map(|sum| (sum as u16).to_le_bytes()));
        self.last_checksum = checksum;
        self.count += 1;
        if self.count >= self.ticks_per_chunk { self.write_ticks() } else { Ok(()) }
    }

    /// Notes a file that the game loaded, so that a replay can warn if it has changed.
    pub fn asset(&mut self, name: &str, fingerprint: u32) -> io::Result<()> {
        write_chunk(&mut self.out, &[&[kind::ASSET], &fingerprint.to_le_bytes(), name.as_bytes()])
    }

    /// Notes what is new among all the keys of the saved data that the run has read, and their JSON.
    pub fn saved(&mut self, reads: &[(String, String)]) -> io::Result<()> {
        for (key, json) in &reads[self.reads..] {
            let mut content = vec![kind::SAVED];
            put_bytes(&mut content, key.as_bytes());
            write_chunk(&mut self.out, &[&content, json.as_bytes()])?;
            self.reads += 1;
        }
        Ok(())
    }

    /// Writes what is left, with the input of a tick that never ended, and marks the take whole.
    pub fn finish(mut self) -> io::Result<W> {
        self.write_ticks()?;
        if !self.running.is_empty() {
            write_chunk(&mut self.out, &[&[kind::FATAL_TICK], &self.running])?;
        }
        write_chunk(&mut self.out, &[&[kind::END]])?;
        Ok(self.out)
    }

    /// What has been written to, and the bytes that would [finish](Self::finish) it now.
    pub fn so_far(&self) -> (&W, Vec<u8>) {
        let (ticks, running) = (self.ticks.clone(), self.running.clone());
        let Self { ticks_per_chunk, count, first_tick, last_checksum, reads, .. } = *self;
        let out = Vec::new();
        let copy = TakeWriter {
            out,
            ticks_per_chunk,
            ticks,
            count,
            first_tick,
            last_checksum,
            running,
            reads,
        };
        (&self.out, copy.finish().unwrap_or_default())
    }

    fn write_ticks(&mut self) -> io::Result<()> {
        if self.count > 0 {
            let (out, first, ticks) = (&mut self.out, self.first_tick.to_le_bytes(), &self.ticks);
            match self.last_checksum.map(u64::to_le_bytes) {
                Some(last) => write_chunk(out, &[&[kind::TICKS], &first, &last, ticks])?,
                None => write_chunk(out, &[&[kind::UNSUMMED_TICKS], &first, ticks])?,
            }
            self.first_tick += u64::from(std::mem::take(&mut self.count));
            self.ticks.clear();
        }
        Ok(())
    }
}

fn write_chunk(out: &mut impl Write, parts: &[&[u8]]) -> io::Result<()> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    let length = u32::try_from(length).map_err(io::Error::other)?;
    let mut crc = crc32fast::Hasher::new();
    parts.iter().for_each(|part| crc.update(part));
    // The length stands twice, so that a damaged one is not taken for a cut-off file.
    for word in [length, !length, crc.finalize()] {
        out.write_all(&word.to_le_bytes())?;
    }
    parts.iter().try_for_each(|part| out.write_all(part))?;
    out.flush()
}
