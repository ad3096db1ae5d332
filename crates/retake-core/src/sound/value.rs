//! One sound: where it comes from, and how it is to be played.

use super::{Bus, Origin, SoundFile, Synth, VoiceId};
use super::{fade_of, pan_of, pitch_of, volume_of, within};
use crate::{Error, Result, Vec2};
use std::{fmt, ops::Range, sync::Arc};

/// Something to hear: a built-in effect, one of your own, or a WAV, Ogg, MP3, FLAC or MIDI file.
/// It is cheap to clone, and can be a constant: `const PING: Sound = Sound::BLIP.pitch(2.0);`
///
/// It is also an action, which lasts as long as it plays. Scheduled, it belongs to an actor or a
/// scene, and its handle steers and stops it.
#[derive(Clone, PartialEq)]
pub struct Sound {
    pub(super) data: SoundData,
    /// As an action, what it has started.
    pub(crate) voice: Option<VoiceId>,
}

/// A sound as the mixer needs it. Volume, pitch, pan and fades are within their ranges.
#[derive(Clone, PartialEq)]
#[expect(missing_docs, reason = "each is set by the method of `Sound` with its name")]
pub struct SoundData {
    pub origin: Origin,
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
    pub looping: Looping,
    pub fade_in: f32,
    pub fade_out: f32,
    pub bus: Option<Bus>,
    pub(super) place: Place,
    pub(super) range: Option<f32>,
    /// Beats a minute, and beats in a bar.
    pub(super) tempo: Option<(f32, u8)>,
    pub(super) on_next_bar: bool,
    pub(super) across_scenes: bool,
}

/// Which part of a sound repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Looping {
    /// None of it.
    No,
    /// The part that its file names, or else all of it.
    AsStored,
    /// From so many seconds in, to so many or to its end.
    Between(f32, Option<f32>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Everywhere,
    At(Vec2),
    Owner,
}

impl SoundData {
    /// Opens a sound.
    pub fn of(sound: &Sound) -> &Self {
        &sound.data
    }
}

impl Sound {
    pub(super) const fn new(origin: Origin) -> Self {
        let data = SoundData {
            origin,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            looping: Looping::No,
            fade_in: 0.0,
            fade_out: 0.0,
            bus: None,
            place: Place::Everywhere,
            range: None,
            tempo: None,
            on_next_bar: false,
            across_scenes: false,
        };
        Self { data, voice: None }
    }

    pub(crate) fn from_file(file: SoundFile) -> Self {
        Self::new(Origin::File(Arc::new(file)))
    }

    /// A pure note of 20 to 20,000 hertz that lasts up to a minute. The A above middle C is 440.
    pub const fn tone(hertz: f32, seconds: f32) -> Self {
        Self::synth("tone", Synth::sine(hertz, seconds))
    }

    /// An effect of your own, from a few numbers. The name is for tests and messages.
    pub const fn synth(name: &'static str, synth: Synth) -> Self {
        Self::new(Origin::Synth(name, synth.0))
    }

    /// A sound of your own, from mono samples between -1 and 1. Make it once, and keep it.
    ///
    /// # Panics
    /// If there are no samples or over an hour of them, or the rate is outside 1,000 to 768,000.
    #[track_caller]
    pub fn from_samples(
        name: &str,
        sample_rate: u32,
        samples: impl IntoIterator<Item = f32>,
    ) -> Self {
        match SoundFile::from_samples(name, sample_rate, &mut samples.into_iter()) {
            Ok(file) => Self::from_file(file),
            Err(cause) => panic!("the sound `{name}` cannot be made: {cause}"),
        }
    }

    /// How loud it is: 0 is silent, 1 is as it was made, and 4 is the most.
    #[must_use]
    pub const fn volume(mut self, volume: f32) -> Self {
        self.data.volume = volume_of(volume);
        self
    }

    /// How fast it plays, from 1/8 to 8. At 2 it is an octave higher and half as long.
    #[must_use]
    pub const fn pitch(mut self, pitch: f32) -> Self {
        self.data.pitch = pitch_of(pitch);
        self
    }

    /// Where it comes from: -1 is left, 0 is the middle, and 1 is right.
    #[must_use]
    pub const fn pan(mut self, pan: f32) -> Self {
        self.data.pan = pan_of(pan);
        self
    }

    /// It repeats without a gap until it is stopped, between its file's loop points if it has any.
    #[must_use]
    pub const fn looped(mut self) -> Self {
        self.data.looping = Looping::AsStored;
        self
    }

    /// It has an intro of so many seconds, and the rest repeats.
    #[must_use]
    pub const fn looped_from(mut self, seconds: f32) -> Self {
        self.data.looping = Looping::Between(seconds, None);
        self
    }

    /// It plays up to `end`, and then repeats from `start`. Playing it ends the game with an error
    /// unless both are seconds within the sound.
    #[must_use]
    pub const fn looped_between(mut self, start: f32, end: f32) -> Self {
        self.data.looping = Looping::Between(start, Some(end));
        self
    }

    /// It swells from silence for so many seconds.
    #[must_use]
    pub const fn fade_in(mut self, seconds: f32) -> Self {
        self.data.fade_in = fade_of(seconds);
        self
    }

    /// When it is cancelled, or ends with its owner or scene, it dies away over so many seconds.
    #[must_use]
    pub const fn fade_out(mut self, seconds: f32) -> Self {
        self.data.fade_out = fade_of(seconds);
        self
    }

    /// It plays through a bus, in place of [`Bus::EFFECTS`] or, for music, [`Bus::MUSIC`].
    #[must_use]
    pub const fn bus(mut self, bus: Bus) -> Self {
        self.data.bus = Some(bus);
        self
    }

    /// It comes from a point of the world, and is panned and faded by where the camera is.
    #[must_use]
    pub const fn at(mut self, position: Vec2) -> Self {
        self.data.place = Place::At(position);
        self
    }

    /// As [`at`](Self::at), from wherever the actor is that it is scheduled for.
    #[must_use]
    pub const fn at_owner(mut self) -> Self {
        self.data.place = Place::Owner;
        self
    }

    /// How far from its place it can be heard, in the world's pixels. Unless this is set, that is
    /// the width of the camera's view. Within a quarter of it, the sound is at its full volume.
    #[must_use]
    pub const fn range(mut self, pixels: f32) -> Self {
        self.data.range = Some(within(pixels, 1.0, f32::MAX, 1.0));
        self
    }

    /// Says how fast its beats come at a pitch of 1, from 1 to 1,000 a minute, and how many make a
    /// bar. The first is at its start. A MIDI file knows its own.
    #[must_use]
    pub const fn tempo(mut self, beats_a_minute: f32, beats_in_bar: u8) -> Self {
        let beats_in_bar = if beats_in_bar == 0 { 1 } else { beats_in_bar };
        self.data.tempo = Some((within(beats_a_minute, 1.0, 1000.0, 120.0), beats_in_bar));
        self
    }

    /// It waits for the music's next bar, and starts on it to the sample. With no music, it starts
    /// at once.
    #[must_use]
    pub const fn on_next_bar(mut self) -> Self {
        self.data.on_next_bar = true;
        self
    }

    /// Once scheduled, it plays on when its scene is paused, covered or ended, as music does.
    #[must_use]
    pub const fn across_scenes(mut self) -> Self {
        self.data.across_scenes = true;
        self
    }

    /// The file's name, `"tone"`, or a built-in effect's name in lower case, such as `"power_up"`.
    pub fn name(&self) -> &str {
        match &self.data.origin {
            Origin::Effect(effect) => effect.name(),
            Origin::Synth(name, _) => name,
            Origin::File(file) => &file.name,
        }
    }

    /// How long it takes from its start to its end, at its pitch. It is the same on every machine.
    #[doc(alias("length", "duration"))]
    pub fn seconds(&self) -> f32 {
        (self.data.origin.seconds() / f64::from(self.data.pitch)) as f32
    }

    /// Whether the two have the same samples.
    pub(super) fn shares_origin(&self, other: &Self) -> bool {
        self.data.origin == other.data.origin
    }

    /// Whether it cannot be fired and forgotten.
    pub(crate) fn needs_schedule(&self) -> bool {
        self.data.looping != Looping::No || self.data.on_next_bar
    }

    pub(crate) fn needs_owner(&self) -> bool {
        self.data.place == Place::Owner
    }

    /// The frames that repeat, if it loops. Music does so unasked.
    pub(super) fn lap(&self, loops_anyway: bool) -> Result<Option<Range<u64>>> {
        let origin = &self.data.origin;
        let (file, frames) = match origin {
            Origin::File(file) => (Some(file), file.frames),
            _ => (None, origin.frames()),
        };
        let Looping::Between(start, end) = self.data.looping else {
            let stored = file.and_then(|file| file.lap.clone());
            let loops = loops_anyway || self.data.looping == Looping::AsStored;
            return Ok(loops.then(|| stored.unwrap_or(0..frames)));
        };
        let length = origin.seconds() as f32;
        let end = end.unwrap_or(length);
        let lap = origin.frame_at(start)..origin.frame_at(end).min(frames);
        // A length that was read off an editor is rounded.
        let checked = if start >= 0.0 && end <= length + 0.001 && !lap.is_empty() {
            file.map_or(Ok(()), |file| file.check_lap(&lap))
        } else {
            Err(Error::new(format!("it lasts {length} seconds, and the loop must lie within it")))
        };
        checked.map(|()| Some(lap)).map_err(|cause| {
            let name = self.name();
            Error::new(format!("`{name}` cannot loop from {start} to {end} seconds: {cause}"))
        })
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let SoundData { ref origin, volume, pitch, pan, looping, .. } = self.data;
        match origin {
            Origin::Effect(effect) => write!(f, "Sound::{}", effect.name().to_uppercase())?,
            Origin::Synth("tone", tone) => {
                write!(f, "Sound::tone({:?}, {:?})", tone.hertz, tone.seconds)?
            }
            _ => write!(f, "Sound({:?})", self.name())?,
        }
        [("volume", volume, 1.0), ("pitch", pitch, 1.0), ("pan", pan, 0.0)]
            .into_iter()
            .filter(|(_, value, usual)| value != usual)
            .try_for_each(|(setting, value, _)| write!(f, ".{setting}({value:?})"))?;
        f.write_str(if looping == Looping::No { "" } else { ".looped()" })
    }
}
