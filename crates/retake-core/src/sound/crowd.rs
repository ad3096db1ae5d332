//! Makes a crowd of effects sound like a busy moment and not a blast.

use super::Sound;

/// The most effects that start in one tick, in all and of one sound.
const MOST_STARTING: usize = 16;
const MOST_COPIES_STARTING: usize = 4;
/// More effects than this in one tick share the power of this many.
const AT_FULL_VOLUME: f32 = 4.0;
/// The most effects at once, in all and of one sound.
const MOST: usize = 32;
const MOST_COPIES: usize = 8;

/// The effects to start for one tick's cues.
pub fn thin(cues: &[Sound]) -> impl Iterator<Item = Sound> + use<> {
    let mut kept = smallvec::SmallVec::<[Sound; MOST_STARTING]>::new();
    for cue in cues.iter().filter(|cue| cue.data.volume > 0.0) {
        let copies = kept.iter().filter(|other| other.shares_origin(cue)).count();
        if let Some(twin) = kept.iter_mut().find(|other| in_unison(other, cue)) {
            merge(twin, cue);
        } else if copies < MOST_COPIES_STARTING && kept.len() < MOST_STARTING {
            kept.push(cue.clone());
        }
    }
    let share = (AT_FULL_VOLUME / kept.len() as f32).sqrt().min(1.0);
    kept.iter_mut().for_each(|cue| cue.data.volume *= share);
    kept.into_iter()
}

/// Which of the effects that are playing, oldest first and each with its index, a new one replaces.
pub fn displaced<'a>(
    playing: impl Iterator<Item = (usize, &'a Sound)> + Clone,
    cue: &Sound,
) -> Option<usize> {
    let mut copies = playing.clone().filter(|(_, sound)| sound.shares_origin(cue));
    let oldest = if copies.clone().count() >= MOST_COPIES {
        copies.next()
    } else {
        playing.clone().next().filter(|_| playing.count() >= MOST)
    };
    oldest.map(|(index, _)| index)
}

/// Whether the two, started together, would only add up to one louder sound.
fn in_unison(one: &Sound, other: &Sound) -> bool {
    let ratio = one.data.pitch / other.data.pitch;
    one.shares_origin(other) && one.data.bus == other.data.bus && (ratio - 1.0).abs() < 0.01
}

/// Makes `one` as loud as the louder, from between the two.
fn merge(one: &mut Sound, other: &Sound) {
    let (a, b) = (&mut one.data, &other.data);
    a.pan = (a.pan * a.volume + b.pan * b.volume) / (a.volume + b.volume);
    a.volume = a.volume.max(b.volume);
}
