use super::wire::Reader;
use super::{CORRECTIONS, FORMAT_VERSION, Header, MAGIC, RULES_VERSION, kind};
use crate::error::{Error, Result};
use crate::input::Event;

/// How a take ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The run ended and the take was closed.
    Whole,
    /// The last tick panicked or failed, so it has input and no checksum.
    Fatal,
    /// The file stops short. What it holds before the cut is good.
    CutOff,
}

/// One tick of a take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordedTick<'a> {
    /// The tick's input.
    pub events: &'a [Event],
    checksum: u64,
    /// The bits of `checksum` that were stored.
    known: u64,
}

impl<'a> RecordedTick<'a> {
    /// A tick whose whole checksum is known.
    pub fn new(events: &'a [Event], checksum: u64) -> Self {
        Self { events, checksum, known: u64::MAX }
    }

    /// Whether a replay that reached `checksum` agrees with the recording.
    pub fn agrees_with(&self, checksum: u64) -> bool {
        checksum & self.known == self.checksum
    }
}

#[derive(Clone, Copy, Debug)]
struct Tick {
    events_end: usize,
    checksum: u64,
    known: u64,
}

/// A recorded run, read and checked whole. Its memory is in proportion to the file's size.
#[derive(Clone, Debug)]
pub struct Take {
    /// What the run started from.
    pub header: Header,
    /// The name and fingerprint of each file that the game loaded.
    pub assets: Vec<(String, u32)>,
    /// Each key of the saved data that the run read, with its JSON, which is empty if it had no value.
    /// `None` for the first format, whose header has all of the saved data.
    pub saved: Option<Vec<(String, String)>>,
    /// The version of the rules that it was recorded under.
    pub rules: u64,
    /// How it ends.
    pub ending: Ending,
    events: Vec<Event>,
    ticks: Vec<Tick>,
}

enum Chunk<'a> {
    Whole(&'a [u8]),
    CutOff,
    Damaged,
}

impl Take {
    /// Reads a take. The error completes a sentence that starts with the file's name.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut file = Reader(bytes);
        let (format, rules, header) = read_start(&mut file)?;
        let saved = (format > 1).then(Vec::new);
        let (assets, events, ticks) = (Vec::new(), Vec::new(), Vec::new());
        let mut take = Self { header, assets, saved, rules, ending: Ending::CutOff, events, ticks };
        loop {
            let (offset, good_ticks) = (bytes.len() - file.0.len(), take.ticks());
            let understood = match next_chunk(&mut file) {
                Chunk::CutOff => return Ok(take),
                Chunk::Whole([kind::END]) if file.0.is_empty() => {
                    if take.ending == Ending::CutOff {
                        take.ending = Ending::Whole;
                    }
                    return Ok(take);
                }
                Chunk::Whole(content) => take.add_chunk(Reader(content)),
                Chunk::Damaged => None,
            };
            understood.ok_or_else(|| {
                Error::new(format!("is damaged at byte {offset}, after {good_ticks} good ticks"))
            })?;
        }
    }

    /// What has been corrected in the rules since it was recorded.
    pub fn corrections_since(&self) -> &'static [&'static str] {
        &CORRECTIONS[self.rules as usize - 1..]
    }

    /// The number of ticks.
    pub fn ticks(&self) -> u64 {
        self.ticks.len() as u64
    }

    /// A tick, counted from 0.
    pub fn tick(&self, tick: u64) -> Option<RecordedTick<'_>> {
        let index = usize::try_from(tick).ok()?;
        let Tick { events_end, checksum, known } = *self.ticks.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ticks[before].events_end);
        Some(RecordedTick { events: &self.events[start..events_end], checksum, known })
    }

    fn add_chunk(&mut self, mut chunk: Reader) -> Option<()> {
        match (chunk.byte()?, self.ending) {
            (kind::TICKS, Ending::CutOff) => {
                (u64::from_le_bytes(chunk.array()?) == self.ticks()).then_some(())?;
                let last_checksum = u64::from_le_bytes(chunk.array()?);
                while !chunk.0.is_empty() {
                    chunk.events(&mut self.events)?;
                    let low_bits = u16::from_le_bytes(chunk.array()?).into();
                    match chunk.0 {
                        [] => self.end_tick(last_checksum, u64::MAX),
                        _ => self.end_tick(low_bits, u16::MAX.into()),
                    }
                }
            }
            (kind::UNSUMMED_TICKS, Ending::CutOff) => {
                (u64::from_le_bytes(chunk.array()?) == self.ticks()).then_some(())?;
                while !chunk.0.is_empty() {
                    chunk.events(&mut self.events)?;
                    self.end_tick(0, 0);
                }
            }
            (kind::FATAL_TICK, Ending::CutOff) => {
                chunk.events(&mut self.events)?;
                self.end_tick(0, 0);
                self.ending = Ending::Fatal;
            }
            (kind::ASSET, _) => {
                let fingerprint = u32::from_le_bytes(chunk.array()?);
                self.assets.push((str::from_utf8(chunk.0).ok()?.into(), fingerprint));
            }
            (kind::SAVED, _) => {
                let (key, json) = (chunk.text()?, str::from_utf8(chunk.0).ok()?);
                self.saved.as_mut()?.push((key, json.into()));
            }
            _ => return None,
        }
        Some(())
    }

    fn end_tick(&mut self, checksum: u64, known: u64) {
        self.ticks.push(Tick { events_end: self.events.len(), checksum, known });
    }
}

/// The versions of the format and of the rules, and the header.
fn read_start(file: &mut Reader) -> Result<(u16, u64, Header)> {
    let cut_off = || Error::new("is cut off before its first tick");
    let damaged = || Error::new("is damaged in its header");
    let newer = |what: &str, found: u64, known: u64| {
        Error::new(format!(
            "is from a newer version of Retake ({what} {found}; this game knows {known}): \
             rebuild the game with a newer Retake"
        ))
    };
    if file.0.is_empty() {
        return Err(Error::new("is empty"));
    }
    if !MAGIC.starts_with(&file.0[..file.0.len().min(MAGIC.len())]) {
        return Err(Error::new(if file.0.starts_with(b"RETAKE") {
            "is damaged: its line ends were changed, as if it were text"
        } else {
            "is not a take; takes are made by --record, and input scripts are played by --input"
        }));
    }
    let [.., low, high] = file.array::<10>().ok_or_else(cut_off)?;
    let format = match u16::from_le_bytes([low, high]) {
        0 => return Err(damaged()),
        format @ ..=FORMAT_VERSION => format,
        format => return Err(newer("format", format.into(), FORMAT_VERSION.into())),
    };
    let mut chunk = match next_chunk(file) {
        Chunk::Whole([kind::HEADER, content @ ..]) => Reader(content),
        Chunk::CutOff => return Err(cut_off()),
        _ => return Err(damaged()),
    };
    match chunk.number().ok_or_else(damaged)? {
        0 => Err(damaged()),
        rules @ ..=RULES_VERSION => Ok((format, rules, read_header(chunk).ok_or_else(damaged)?)),
        rules => Err(newer("rules", rules, RULES_VERSION)),
    }
}

fn read_header(mut chunk: Reader) -> Option<Header> {
    let (game, tick_rate, seed) =
        (chunk.text()?, chunk.number()?.try_into().ok()?, chunk.number()?);
    let mut start_data = Vec::new();
    while !chunk.0.is_empty() {
        start_data.push((chunk.text()?, chunk.bytes()?.to_vec()));
    }
    Some(Header { game, tick_rate, seed, start_data })
}

fn next_chunk<'a>(file: &mut Reader<'a>) -> Chunk<'a> {
    let mut word = || file.array().map(u32::from_le_bytes);
    let (Some(length), Some(inverted), Some(crc)) = (word(), word(), word()) else {
        return Chunk::CutOff;
    };
    if length != !inverted {
        return Chunk::Damaged;
    }
    match file.0.split_off(..length as usize) {
        Some(content) if crc32fast::hash(content) == crc => Chunk::Whole(content),
        Some(_) => Chunk::Damaged,
        None => Chunk::CutOff,
    }
}
