//! Makes a crowd of cues sound like a busy moment and not a blast.

use super::same_origin;
use retake_core::sound::{Sound, SoundData};

/// The most effects that start in one tick, in all and of one sound.
const MOST: usize = 16;
const MOST_COPIES: usize = 4;
/// More effects than this in one tick share the power of this many.
const AT_FULL_VOLUME: f32 = 4.0;

/// The effects to start for one tick's cues.
pub fn thin(cues: &[Sound]) -> Vec<Sound> {
    let mut kept: Vec<Sound> = Vec::new();
    for cue in cues.iter().filter(|cue| SoundData::of(cue).volume > 0.0) {
        let copies = kept.iter().filter(|other| same_origin(other, cue)).count();
        if let Some(twin) = kept.iter_mut().find(|other| in_unison(other, cue)) {
            *twin = merge(twin, cue);
        } else if copies < MOST_COPIES && kept.len() < MOST {
            kept.push(cue.clone());
        }
    }
    let share = (AT_FULL_VOLUME / kept.len() as f32).sqrt().min(1.0);
    kept.iter().map(|cue| cue.clone().volume(SoundData::of(cue).volume * share)).collect()
}

/// Whether the two, started together, would only add up to one louder sound.
fn in_unison(one: &Sound, other: &Sound) -> bool {
    let ratio = SoundData::of(one).pitch / SoundData::of(other).pitch;
    same_origin(one, other) && (ratio - 1.0).abs() < 0.01
}

/// As loud as the louder, from between the two.
fn merge(one: &Sound, other: &Sound) -> Sound {
    let [a, b] = [one, other].map(SoundData::of);
    let pan = (a.pan * a.volume + b.pan * b.volume) / (a.volume + b.volume);
    one.clone().volume(a.volume.max(b.volume)).pan(pan)
}
