//! Playing a sheet's clips.

use super::sheet::Clip;
use super::{Image, Playback, Sheet};
use crate::Checksum;

/// In seconds: enough that six sixtieths make a tenth in spite of rounding.
const HAIR: f64 = 1e-5;

/// A sheet, and how far one of its clips has played. It starts on the sheet's first clip.
///
/// A body's animation moves on by itself in each tick; call [`advance`](Self::advance) for any other.
#[derive(Clone, Debug)]
pub struct Animation {
    /// 1 is the clip's own speed, and 2 twice that. Below zero it goes backward from where it is, or
    /// from its end if it has not begun.
    pub speed: f32,
    /// While true, it stays on its frame.
    pub paused: bool,
    pub(super) sheet: Sheet,
    clip: u32,
    reversed: bool,
    /// In seconds, less those played backward. It is 0 until the clip begins.
    elapsed: f64,
}

impl From<Sheet> for Animation {
    fn from(sheet: Sheet) -> Self {
        Self { speed: 1.0, paused: false, sheet, clip: 0, reversed: false, elapsed: 0.0 }
    }
}

impl Animation {
    /// Plays a clip from its start, unless it is playing already.
    ///
    /// # Panics
    /// If the sheet has no such clip.
    #[track_caller]
    pub fn play(&mut self, clip: &str) {
        self.select(clip, false);
    }

    /// As [`play`](Self::play), from the last frame to the first.
    #[track_caller]
    pub fn play_reversed(&mut self, clip: &str) {
        self.select(clip, true);
    }

    /// Goes back to the start of the clip.
    pub fn restart(&mut self) {
        self.elapsed = 0.0;
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) {
        let step = f64::from((seconds * self.speed).clamp(f32::MIN, f32::MAX));
        if self.paused || step.is_nan() {
            return;
        }
        self.elapsed = match self.plays_once() && step < 0.0 {
            // Just short of 0, so that it is not taken for a clip that has not begun.
            true => (self.position().min(self.lap_seconds()) + step).max(f64::MIN_POSITIVE),
            false => self.elapsed + step,
        };
    }

    /// The name of the clip; empty if the sheet has none.
    pub fn clip(&self) -> &str {
        self.current().map_or("", |clip| &clip.name)
    }

    /// Whether the clip has played right through, at least once. One that plays once, and is going
    /// backward, is finished at its start.
    pub fn is_finished(&self) -> bool {
        match self.plays_once() && self.speed < 0.0 {
            true => self.position() <= HAIR,
            false => self.elapsed.abs() + HAIR >= self.lap_seconds(),
        }
    }

    /// The number in the sheet of the frame that shows.
    pub fn frame(&self) -> usize {
        let Some(clip) = self.current() else { return 0 };
        let mut left = self.position() + if self.speed < 0.0 { -HAIR } else { HAIR };
        if clip.playback != Playback::Once {
            left = left.rem_euclid(self.lap_seconds());
        }
        let mut shown = 0;
        for (frame, seconds) in self.lap() {
            (shown, left) = (frame, left - f64::from(seconds));
            if left < 0.0 {
                break;
            }
        }
        shown
    }

    /// The frame that shows.
    pub fn image(&self) -> &Image {
        &self.sheet.frames()[self.frame()]
    }

    /// As [`Image::copy_over`].
    #[inline(always)]
    pub(crate) fn copy_over(&self, spare: Option<Sheet>) -> Self {
        let same = spare.filter(|spare| std::sync::Arc::ptr_eq(&spare.0, &self.sheet.0));
        Self { sheet: same.unwrap_or_else(|| self.sheet.clone()), ..*self }
    }

    #[inline(always)]
    pub(crate) fn into_sheet(self) -> Sheet {
        self.sheet
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.clip).add(self.reversed).add(self.elapsed);
    }

    #[track_caller]
    fn select(&mut self, clip: &str, reversed: bool) {
        let clip = self.sheet.index_of(clip) as u32;
        if (clip, reversed) != (self.clip, self.reversed) {
            (self.clip, self.reversed, self.elapsed) = (clip, reversed, 0.0);
        }
    }

    /// The seconds into the clip.
    fn position(&self) -> f64 {
        if self.elapsed == 0.0 && self.speed < 0.0 { self.lap_seconds() } else { self.elapsed }
    }

    fn plays_once(&self) -> bool {
        self.current().is_some_and(|clip| clip.playback == Playback::Once)
    }

    fn current(&self) -> Option<&Clip> {
        self.sheet.0.clips.get(self.clip as usize)
    }

    /// The frames of one time through, with their seconds. Ping-pong shows neither end twice.
    fn lap(&self) -> impl Iterator<Item = (usize, f32)> {
        let steps = self.current().map_or(&[][..], |clip| &clip.steps);
        let returns = self.current().is_some_and(|clip| clip.playback == Playback::PingPong);
        let way_back = 1..if returns { steps.len() - 1 } else { 0 };
        let order = (0..steps.len()).chain(way_back.rev());
        order.map(move |step| steps[if self.reversed { steps.len() - 1 - step } else { step }])
    }

    fn lap_seconds(&self) -> f64 {
        self.lap().map(|(_, seconds)| f64::from(seconds)).sum()
    }
}
