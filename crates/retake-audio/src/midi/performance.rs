//! One run through a song.

use super::{Song, orchestra::Orchestra};
use crate::{SAMPLE_RATE, source::Source, synth::BLOCK};
use kira::effect::{Effect, EffectBuilder, reverb::ReverbBuilder};
use kira::{Frame, Mix, info::Info};
use std::sync::Arc;

/// How loud the reverb is beside what is sent to it.
const REVERB: f32 = 0.7;
/// Frames that the reverb takes to die away.
const ECHO: u32 = SAMPLE_RATE * 3 / 2;
/// Fed to the reverb so that it never decays into tiny numbers, which are slow to work with.
const FLOOR: f32 = 1e-12;

pub struct Performance {
    song: Arc<Song>,
    orchestra: Orchestra,
    reverb: Box<dyn Effect>,
    frame: u32,
    next_event: usize,
    /// Frames of reverb still to come, once the song has ended.
    echo: Option<u32>,
}

impl Performance {
    pub fn new(song: Arc<Song>) -> Self {
        let (mut reverb, _) = ReverbBuilder::new().feedback(0.8).damping(0.4).mix(Mix::WET).build();
        reverb.init(SAMPLE_RATE, BLOCK);
        Self { song, orchestra: Orchestra::new(), reverb, frame: 0, next_event: 0, echo: None }
    }

    /// Handles the events that are due, and moves on by up to a block, stopping at the next.
    fn advance(&mut self, looping: bool) -> u32 {
        if self.echo.is_none() && self.frame == self.song.frames {
            self.handle_due_events();
            self.orchestra.start_over();
            self.echo = Some(ECHO);
        }
        if looping && self.echo.take().is_some() {
            (self.frame, self.next_event) = (0, 0);
        }
        if let Some(echo) = &mut self.echo {
            let frames = (*echo).min(BLOCK as u32);
            *echo -= if self.orchestra.is_silent() { frames } else { 0 };
            return frames;
        }
        self.handle_due_events();
        let next =
            self.song.events.get(self.next_event).map_or(self.song.frames, |event| event.frame);
        let frames = (next - self.frame).min(BLOCK as u32);
        self.frame += frames;
        frames
    }

    fn handle_due_events(&mut self) {
        while let Some(event) = self.song.events.get(self.next_event)
            && event.frame <= self.frame
        {
            self.orchestra.handle(event.channel, event.message);
            self.next_event += 1;
        }
    }
}

impl Source for Performance {
    fn read(&mut self, block: &mut Vec<Frame>, looping: bool, info: &Info) {
        let frames = self.advance(looping) as usize;
        if frames == 0 {
            return;
        }
        block.resize(frames, Frame::ZERO);
        let wet = &mut [Frame::from_mono(FLOOR); BLOCK][..frames];
        self.orchestra.add(block, wet);
        self.reverb.process(wet, 1.0 / f64::from(SAMPLE_RATE), info);
        block.iter_mut().zip(wet).for_each(|(dry, wet)| *dry += *wet * REVERB);
    }
}
