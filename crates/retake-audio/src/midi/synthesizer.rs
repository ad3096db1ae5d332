//! Sixteen channels and the notes that sound on them.

use super::channel::{Channel, Shape, share};
use crate::frame::Frame;
use crate::synth::{BLOCK, Drum, FRAME, Instrument, Note};
use retake_core::sound::MidiMessage;

pub const DRUMS: u8 = 9;
/// The most notes at once. Past this, one that has been let go or else the oldest gives way.
const MOST_NOTES: usize = 64;
/// Room for notes that are giving way.
const SPARE: usize = 16;
/// The level of one note at full force, which leaves room for a band.
const LEVEL: f32 = 0.15;
/// Seconds for a change of volume or pan to settle by a factor of e, so that it does not click.
const SETTLING: f32 = 0.003;

const ALL_SOUND_OFF: u8 = 120;
const ALL_NOTES_OFF: u8 = 123;

pub struct Synthesizer {
    channels: [Channel; 16],
    /// Oldest first.
    notes: Vec<ActiveNote>,
    notes_played: u32,
}

struct ActiveNote {
    sound: Sound,
    /// None for a note that rings on from before a loop's join.
    channel: Option<u8>,
    key: u8,
    force: f32,
    state: State,
    shape: Shape,
    /// For left and right, where the last block left off.
    gain: Frame,
}

#[expect(clippy::large_enum_variant, reason = "a box would allocate on the device's thread")]
enum Sound {
    Note(Note),
    Drum(Drum),
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum State {
    Held,
    /// Let go, but kept by the pedal.
    Sustained,
    Released,
    /// Fading as fast as it can.
    Cut,
}

impl Synthesizer {
    pub fn new() -> Self {
        let notes = Vec::with_capacity(MOST_NOTES + SPARE);
        Self { channels: [Channel::NEW; 16], notes, notes_played: 0 }
    }

    pub fn handle(&mut self, channel: u8, message: MidiMessage) {
        let controls = &mut self.channels[usize::from(channel)];
        match message {
            MidiMessage::NoteOn { key, velocity } => self.strike(channel, key, velocity),
            MidiMessage::NoteOff { key } => {
                // Only the oldest, as a repeated note may start before the last one's end.
                let is_held =
                    |active: &&mut ActiveNote| active.key == key && active.state == State::Held;
                if let Some(active) = self.on(channel).find(is_held) {
                    active.reach(State::Sustained);
                }
            }
            MidiMessage::Controller { controller, value } => match controller {
                ALL_SOUND_OFF => self.on(channel).for_each(|active| active.reach(State::Cut)),
                ALL_NOTES_OFF.. => {
                    self.on(channel).for_each(|active| active.reach(State::Sustained))
                }
                controller => controls.control(controller, value),
            },
            MidiMessage::Program(program) => controls.program = program,
            MidiMessage::Bend(bend) => controls.bend = bend,
        }
        let controls = self.channels[usize::from(channel)];
        let shape = controls.shape();
        for active in self.on(channel) {
            active.shape = shape;
            if active.state == State::Sustained && !controls.is_sustained {
                active.reach(State::Released);
            }
        }
    }

    /// Lets every note go, to ring on as it is, and resets the channels for another pass.
    pub fn start_over(&mut self) {
        for active in &mut self.notes {
            active.reach(State::Released);
            active.channel = None;
        }
        (self.channels, self.notes_played) = ([Channel::NEW; 16], 0);
    }

    /// Adds up to a block of sound to `dry`, and the reverb's share of it to `wet`.
    pub fn add(&mut self, dry: &mut [Frame], wet: &mut [Frame]) {
        let settled = 1.0 - (-FRAME * dry.len() as f32 / SETTLING).exp();
        self.notes.retain_mut(|active| active.add(dry, wet, settled));
    }

    pub fn is_silent(&self) -> bool {
        self.notes.is_empty()
    }

    fn on(&mut self, channel: u8) -> impl Iterator<Item = &mut ActiveNote> {
        self.notes.iter_mut().filter(move |active| active.channel == Some(channel))
    }

    fn strike(&mut self, channel: u8, key: u8, velocity: u8) {
        for active in self.on(channel) {
            if channel == DRUMS && Drum::chokes(key, active.key) {
                active.reach(State::Cut);
            } else if active.key == key && active.state == State::Sustained {
                active.reach(State::Released);
            }
        }
        self.make_room();
        self.notes_played += 1;
        let (controls, force) = (&self.channels[usize::from(channel)], share(velocity));
        let seed = self.notes_played;
        let sound = match channel {
            DRUMS => Sound::Drum(Drum::new(key, seed)),
            _ => Sound::Note(Note::new(Instrument::of(controls.program), key, force, seed)),
        };
        let (channel, shape) = (Some(channel), controls.shape());
        let mut active =
            ActiveNote { sound, channel, key, force, state: State::Held, shape, gain: Frame::ZERO };
        active.gain = active.wanted_gain();
        self.notes.push(active);
    }

    fn make_room(&mut self) {
        let oldest = |state| self.notes.iter().position(|active| active.state == state);
        if self.notes.iter().filter(|active| active.state != State::Cut).count() >= MOST_NOTES
            && let Some(at) =
                [State::Released, State::Sustained, State::Held].into_iter().find_map(oldest)
        {
            self.notes[at].reach(State::Cut);
        }
        if self.notes.len() == MOST_NOTES + SPARE {
            self.notes.extract_if(.., |active| active.state == State::Cut).next();
        }
    }
}

impl ActiveNote {
    /// Moves on to a state, but never back.
    fn reach(&mut self, state: State) {
        if state > self.state {
            self.state = state;
        }
        if let (Sound::Note(note), State::Released) = (&mut self.sound, state) {
            note.release();
        }
    }

    fn wanted_gain(&self) -> Frame {
        let place = if let Sound::Drum(_) = self.sound { Drum::pan(self.key) } else { 0.0 };
        let gain = match self.state {
            State::Cut => 0.0,
            _ => LEVEL * self.force * self.force * self.shape.gain,
        };
        Frame::panned(gain, self.shape.pan + place)
    }

    /// Moves its gain by the share `settled` of the way to what is wanted. False once it is over.
    fn add(&mut self, dry: &mut [Frame], wet: &mut [Frame], settled: f32) -> bool {
        let samples = &mut [0.0; BLOCK][..dry.len()];
        let is_over = match &mut self.sound {
            Sound::Note(note) => {
                note.add(samples, self.shape.bend, self.shape.vibrato);
                note.is_over()
            }
            Sound::Drum(drum) => {
                drum.add(samples);
                drum.is_over()
            }
        };
        let (from, reverb) = (self.gain, self.shape.reverb);
        let change = (self.wanted_gain() - from) * settled;
        // Tiny numbers are slow to work with, and a settling gain would reach them.
        let is_moving = change.left.abs() + change.right.abs() > 1e-9;
        let change = if is_moving { change } else { Frame::ZERO };
        let step = change / dry.len() as f32;
        for (at, ((dry, wet), sample)) in dry.iter_mut().zip(wet).zip(samples).enumerate() {
            let frame = (from + step * at as f32) * *sample;
            *dry += frame;
            *wet += frame * reverb;
        }
        self.gain += change;
        !is_over && (self.state != State::Cut || self.gain.left + self.gain.right > 1e-4)
    }
}
