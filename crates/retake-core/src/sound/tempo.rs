//! Beats and bars.

use super::{Contents, Origin, Sound};

/// When a piece's beats and bars fall.
pub struct TempoMap {
    /// In order. The first is at the piece's start.
    stretches: Vec<Stretch>,
}

/// A part of a piece with one tempo and one length of bar.
#[derive(Clone, Copy)]
struct Stretch {
    /// When it starts, in seconds and in beats.
    seconds: f64,
    beat: f64,
    seconds_a_beat: f64,
    /// A beat on which one of its bars starts.
    downbeat: f64,
    beats_in_bar: f64,
}

/// In beats. Rounding must not put a bar's first moment into the bar before.
const SLACK: f64 = 1e-6;

impl Stretch {
    fn steady(seconds_a_beat: f64, beats_in_bar: f64) -> Self {
        Self { seconds: 0.0, beat: 0.0, seconds_a_beat, downbeat: 0.0, beats_in_bar }
    }

    fn beat_at(self, seconds: f64) -> f64 {
        self.beat + (seconds - self.seconds) / self.seconds_a_beat
    }
}

impl TempoMap {
    /// As MIDI starts: 120 beats a minute, and four in a bar.
    pub(crate) fn new() -> Self {
        Self { stretches: vec![Stretch::steady(0.5, 4.0)] }
    }

    /// Changes come in order of time.
    pub(crate) fn change_tempo(&mut self, seconds: f64, seconds_a_beat: f64) {
        self.stretch_from(seconds).seconds_a_beat = seconds_a_beat;
    }

    /// A bar starts here.
    pub(crate) fn change_bar(&mut self, seconds: f64, beats_in_bar: f64) {
        let stretch = self.stretch_from(seconds);
        (stretch.downbeat, stretch.beats_in_bar) = (stretch.beat, beats_in_bar);
    }

    fn stretch_from(&mut self, seconds: f64) -> &mut Stretch {
        let last = self.stretches[self.stretches.len() - 1];
        self.stretches.push_mut(Stretch { seconds, beat: last.beat_at(seconds), ..last })
    }
}

impl Sound {
    /// The beats that have passed so many seconds into it, if its tempo is known.
    pub(super) fn beat_at(&self, seconds: f64) -> Option<f64> {
        self.ask_tempo(seconds, |stretches| stretches[0].beat_at(seconds) + SLACK / 2.0)
    }

    /// The seconds of its first bar line at or after so many, if its tempo is known.
    pub(super) fn bar_from(&self, seconds: f64) -> Option<f64> {
        self.ask_tempo(seconds, |mut stretches| {
            loop {
                let now = stretches[0];
                let beats = now.beat_at(seconds.max(now.seconds)) - now.downbeat - SLACK;
                let bar = now.downbeat + (beats / now.beats_in_bar).ceil() * now.beats_in_bar;
                stretches = &stretches[1..];
                if stretches.first().is_none_or(|next| bar <= next.beat) {
                    return seconds.max(now.seconds + (bar - now.beat) * now.seconds_a_beat);
                }
            }
        })
    }

    /// Asks a question of the stretch that a moment is in, and of those after it.
    fn ask_tempo(&self, seconds: f64, ask: impl Fn(&[Stretch]) -> f64) -> Option<f64> {
        if let Some((beats_a_minute, beats_in_bar)) = self.data.tempo {
            return Some(ask(&[Stretch::steady(
                60.0 / f64::from(beats_a_minute),
                beats_in_bar.into(),
            )]));
        }
        let Origin::File(file) = &self.data.origin else { return None };
        let Contents::Song(_, TempoMap { stretches }) = &file.contents else { return None };
        let begun = stretches.partition_point(|stretch| stretch.seconds <= seconds);
        Some(ask(&stretches[begun.saturating_sub(1)..]))
    }
}
