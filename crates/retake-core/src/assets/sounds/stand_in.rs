//! What a page's pack holds in place of long music: all that a tick or a take can learn of the file.

use super::little;
use crate::assets::fingerprint;
use crate::sound::{Contents, Encoding, Origin, Sound, SoundData, SoundFile};

const MAGIC: &[u8; 12] = b"RETAKE-LATE1";
/// In seconds. Anything shorter may be an effect, which cannot be joined late.
const SHORTEST: u64 = 10;

/// The stand-in for a sound that was read from these bytes, if it is a recording and is long.
pub fn stand_in(sound: &Sound, bytes: &[u8]) -> Option<Vec<u8>> {
    let Origin::File(file) = &SoundData::of(sound).origin else { return None };
    let is_compressed = match file.contents {
        Contents::Song(..) => return None,
        Contents::Samples(..) => 0,
        Contents::Packets => 1,
    };
    let (lap, rate) = (file.lap.clone().unwrap_or_default(), u64::from(file.sample_rate));
    let (print, channels) = (fingerprint(bytes).into(), file.channels as u64);
    let fields = [file.id, print, is_compressed, channels, rate, file.frames, lap.start, lap.end];
    let bytes = MAGIC.iter().copied().chain(fields.into_iter().flat_map(u64::to_le_bytes));
    (file.frames >= SHORTEST * rate).then(|| bytes.collect())
}

/// The [id](SoundFile::id) of the file that these bytes stand in for, if they do.
pub fn stood_in_for(bytes: &[u8]) -> Option<u64> {
    little(bytes.strip_prefix(MAGIC)?, 0, 8)
}

/// A sound that lacks only its samples, and the fingerprint of its whole file.
pub(in crate::assets) fn read(name: &str, bytes: &[u8]) -> Option<(Sound, u32)> {
    let fields = bytes.strip_prefix(MAGIC)?;
    let [id, print, is_compressed, channels, rate, frames, start, end] =
        std::array::from_fn(|index| little(fields, 8 * index, 8));
    let contents = match is_compressed? {
        0 => Contents::Samples(Encoding::Integer(2), 0..0),
        _ => Contents::Packets,
    };
    let file = SoundFile::new(contents, channels? as usize, rate? as u32, frames?).ok()?;
    let mut file = file.fill(name, Vec::new());
    (file.id, file.lap) = (id?, Some(start?..end?).filter(|lap| !lap.is_empty()));
    Some((Sound::from_file(file), print? as u32))
}
