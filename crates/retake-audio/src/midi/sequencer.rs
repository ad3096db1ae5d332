//! One run through a song.

use super::synthesizer::{DRUMS, Synthesizer};
use crate::effects::{FLOOR, Reverb};
use crate::{SAMPLE_RATE, frame::Frame, source::Source, synth::BLOCK};
use retake_core::sound::{Contents, MidiEvent, MidiMessage, SoundFile};
use std::sync::Arc;

/// How loud the reverb is beside what is sent to it.
const REVERB: f32 = 0.7;
/// Frames that the reverb takes to die away.
const ECHO: u32 = SAMPLE_RATE * 3 / 2;

pub struct Sequencer {
    song: Arc<SoundFile>,
    synthesizer: Synthesizer,
    reverb: Reverb,
    frame: u32,
    next_event: usize,
    /// Frames of reverb still to come, once the song has ended.
    echo: Option<u32>,
}

fn events(song: &SoundFile) -> &[MidiEvent] {
    if let Contents::Song(events, _) = &song.contents { events } else { &[] }
}

impl Sequencer {
    pub fn new(song: Arc<SoundFile>) -> Self {
        Self {
            song,
            synthesizer: Synthesizer::new(),
            reverb: Reverb::new(),
            frame: 0,
            next_event: 0,
            echo: None,
        }
    }

    /// Handles the events that are due, and moves on by up to so many frames, stopping at the next.
    fn advance(&mut self, most: u32) -> u32 {
        self.end_if_due();
        if let Some(echo) = &mut self.echo {
            let frames = (*echo).min(most);
            *echo -= if self.synthesizer.is_silent() { frames } else { 0 };
            return frames;
        }
        self.handle_due_events();
        let next = events(&self.song).get(self.next_event);
        let frames = (next.map_or(self.song.frames as u32, |it| it.frame) - self.frame).min(most);
        self.frame += frames;
        frames
    }

    fn end_if_due(&mut self) {
        if self.echo.is_none() && u64::from(self.frame) == self.song.frames {
            self.handle_due_events();
            self.synthesizer.start_over();
            self.echo = Some(ECHO);
        }
    }

    fn handle_due_events(&mut self) {
        while let Some(event) = events(&self.song).get(self.next_event)
            && event.frame <= self.frame
        {
            self.synthesizer.handle(event.channel, event.message);
            self.next_event += 1;
        }
    }
}

impl Source for Sequencer {
    fn read(&mut self, out: &mut [Frame]) -> usize {
        let frames = self.advance(out.len().min(BLOCK) as u32) as usize;
        if frames > 0 {
            let (dry, wet) = (&mut out[..frames], &mut [Frame::mono(FLOOR); BLOCK][..frames]);
            dry.fill(Frame::ZERO);
            self.synthesizer.add(dry, wet);
            self.reverb.process(wet);
            dry.iter_mut().zip(wet).for_each(|(dry, wet)| *dry += *wet * REVERB);
        }
        frames
    }

    /// What sounds rings on. The channels are set as the song has them there, and the keys that it
    /// holds there are struck.
    fn seek(&mut self, frame: u64) {
        self.end_if_due();
        self.synthesizer.start_over();
        (self.frame, self.echo) = (frame.min(self.song.frames) as u32, None);
        let events = events(&self.song);
        self.next_event = events.partition_point(|event| event.frame < self.frame);

        let mut held = [[0; 128]; 16];
        for &MidiEvent { channel, message, .. } in &events[..self.next_event] {
            let keys = &mut held[usize::from(channel)];
            match message {
                MidiMessage::NoteOn { key, velocity } => keys[usize::from(key)] = velocity,
                MidiMessage::NoteOff { key } => keys[usize::from(key)] = 0,
                MidiMessage::Controller { controller: 120 | 123.., .. } => keys.fill(0),
                _ => self.synthesizer.handle(channel, message),
            }
        }
        for event in events[self.next_event..].iter().take_while(|it| it.frame == self.frame) {
            if let MidiMessage::NoteOff { key } = event.message {
                held[usize::from(event.channel)][usize::from(key)] = 0;
            }
        }
        for (channel, keys) in (0..).zip(held).filter(|(channel, _)| *channel != DRUMS) {
            for (key, velocity) in (0..).zip(keys).filter(|(_, velocity)| *velocity > 0) {
                self.synthesizer.handle(channel, MidiMessage::NoteOn { key, velocity });
            }
        }
    }
}
