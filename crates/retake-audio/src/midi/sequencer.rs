//! One run through a song.

use super::{Song, synthesizer::Synthesizer};
use crate::{SAMPLE_RATE, frame::Frame, reverb::Reverb, source::Source, synth::BLOCK};
use std::sync::Arc;

/// How loud the reverb is beside what is sent to it.
const REVERB: f32 = 0.7;
/// Frames that the reverb takes to die away.
const ECHO: u32 = SAMPLE_RATE * 3 / 2;
/// Fed to the reverb so that it never decays into tiny numbers, which are slow to work with.
const FLOOR: f32 = 1e-12;

pub struct Sequencer {
    song: Arc<Song>,
    synthesizer: Synthesizer,
    reverb: Reverb,
    frame: u32,
    next_event: usize,
    /// Frames of reverb still to come, once the song has ended.
    echo: Option<u32>,
}

impl Sequencer {
    pub fn new(song: Arc<Song>) -> Self {
        Self {
            song,
            synthesizer: Synthesizer::new(),
            reverb: Reverb::new(),
            frame: 0,
            next_event: 0,
            echo: None,
        }
    }

    /// Handles the events that are due, and moves on by up to a block, stopping at the next.
    fn advance(&mut self, looping: bool) -> u32 {
        if self.echo.is_none() && self.frame == self.song.frames {
            self.handle_due_events();
            self.synthesizer.start_over();
            self.echo = Some(ECHO);
        }
        if looping && self.echo.take().is_some() {
            (self.frame, self.next_event) = (0, 0);
        }
        if let Some(echo) = &mut self.echo {
            let frames = (*echo).min(BLOCK as u32);
            *echo -= if self.synthesizer.is_silent() { frames } else { 0 };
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
            self.synthesizer.handle(event.channel, event.message);
            self.next_event += 1;
        }
    }
}

impl Source for Sequencer {
    fn read(&mut self, block: &mut Vec<Frame>, looping: bool) {
        let frames = self.advance(looping) as usize;
        if frames == 0 {
            return;
        }
        block.resize(frames, Frame::ZERO);
        let wet = &mut [Frame::mono(FLOOR); BLOCK][..frames];
        self.synthesizer.add(block, wet);
        self.reverb.process(wet);
        block.iter_mut().zip(wet).for_each(|(dry, wet)| *dry += *wet * REVERB);
    }
}
