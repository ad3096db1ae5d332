//! A small notation for music in 4/4, and its translation to MIDI.
//!
//! A bar is a list of `WHAT:SIXTEENTHS`, and bars are parted by `|`. `-` is a rest. In a melody,
//! WHAT is a note such as `Bb4`. In a figure that follows the chords, it is `*` for the whole
//! chord, or one of its tones: 0 is the root, 1 the third, 2 the fifth, 3 the octave, and so on.

use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};
use std::collections::BTreeMap;

const SIXTEENTH: u32 = 24;
const BAR: u32 = 16 * SIXTEENTH;

/// A MIDI channel and how it is set up.
#[derive(Clone, Copy)]
pub struct Part {
    pub channel: u8,
    pub program: u8,
    pub volume: u8,
    pub pan: u8,
    pub reverb: u8,
}

pub struct Score {
    beats_a_minute: u32,
    /// For each channel, messages with their ticks.
    tracks: BTreeMap<u8, Vec<(u32, MidiMessage)>>,
    /// The tick that the current section starts at.
    start: u32,
    /// For each of its bars: the root in semitones above C, and the third above that.
    chords: Vec<(u8, u8)>,
}

impl Score {
    pub fn new(beats_a_minute: u32) -> Self {
        Self { beats_a_minute, tracks: BTreeMap::new(), start: 0, chords: Vec::new() }
    }

    /// Starts a section with one chord a bar, such as `Dm Bb C`.
    pub fn section(&mut self, chords: &str) -> &mut Self {
        self.start = self.end();
        let chord = |name: &str| (semitone(name), if name.ends_with('m') { 3 } else { 4 });
        self.chords = chords.split_whitespace().map(chord).collect();
        self
    }

    /// A tune as long as the section, moved by so many octaves.
    pub fn melody(&mut self, part: Part, octaves: i8, bars: &str) -> &mut Self {
        assert_eq!(bars.split('|').count(), self.chords.len(), "bars in `{bars}`");
        for (bar, notes) in bars.split('|').enumerate() {
            self.bar(part, bar, notes, |name| {
                let octave: i8 = name[name.len() - 1..].parse().expect("an octave");
                vec![semitone(name) + 12 * (octave + octaves + 1) as u8]
            });
        }
        self
    }

    /// The same figure in every bar, on roots from the key `lowest` up.
    pub fn figure(&mut self, part: Part, lowest: u8, figure: &str) -> &mut Self {
        for (bar, (root, third)) in self.chords.clone().into_iter().enumerate() {
            let near = |semitone: u8| lowest + (semitone + 120 - lowest) % 12;
            let triad = [0, third, 7];
            self.bar(part, bar, figure, |what| match what.parse::<u8>() {
                Ok(tone) => vec![near(root) + triad[usize::from(tone % 3)] + 12 * (tone / 3)],
                // Kept within one octave, so that the voices move little from chord to chord.
                Err(_) => triad.map(|step| near(root + step)).to_vec(),
            });
        }
        self
    }

    /// A drum's sixteen steps, `X` hard and `x` soft, in some bars of the section.
    pub fn drum(
        &mut self,
        kit: Part,
        key: u8,
        bars: impl IntoIterator<Item = u32>,
        steps: &str,
    ) -> &mut Self {
        assert_eq!(steps.len(), 16, "steps in `{steps}`");
        for bar in bars {
            for (step, mark) in (0..).zip(steps.chars()).filter(|(_, mark)| *mark != '.') {
                let tick = self.start + bar * BAR + step * SIXTEENTH;
                self.note(kit, key, tick, SIXTEENTH / 2, if mark == 'X' { 112 } else { 80 });
            }
        }
        self
    }

    pub fn to_midi(&self) -> Smf<'static> {
        let timing = Timing::Metrical((4 * SIXTEENTH as u16).into());
        let mut file = Smf::new(Header::new(Format::Parallel, timing));
        let tempo = MetaMessage::Tempo((60_000_000 / self.beats_a_minute).into());
        let about = [MetaMessage::Copyright(b"CC0 1.0"), tempo];
        file.tracks.push(self.track(about.map(|meta| (0, TrackEventKind::Meta(meta))).to_vec()));
        for (&channel, messages) in &self.tracks {
            let channel = channel.into();
            let event = |&(tick, message)| (tick, TrackEventKind::Midi { channel, message });
            file.tracks.push(self.track(messages.iter().map(event).collect()));
        }
        file
    }

    fn end(&self) -> u32 {
        self.start + BAR * self.chords.len() as u32
    }

    fn bar(&mut self, part: Part, bar: usize, notes: &str, keys: impl Fn(&str) -> Vec<u8>) {
        let mut tick = 0;
        for note in notes.split_whitespace() {
            let (what, sixteenths) = note.split_once(':').expect("WHAT:SIXTEENTHS");
            let length = SIXTEENTH * sixteenths.parse::<u32>().expect("a length");
            let velocity = if tick % (4 * SIXTEENTH) == 0 { 106 } else { 96 };
            for key in if what == "-" { Vec::new() } else { keys(what) } {
                self.note(part, key, self.start + bar as u32 * BAR + tick, length - 5, velocity);
            }
            tick += length;
        }
        assert_eq!(tick, BAR, "the length of `{notes}`");
    }

    fn note(&mut self, part: Part, key: u8, tick: u32, length: u32, velocity: u8) {
        let track = self.tracks.entry(part.channel).or_insert_with(|| {
            let control = |controller: u8, value: u8| MidiMessage::Controller {
                controller: controller.into(),
                value: value.into(),
            };
            let program = MidiMessage::ProgramChange { program: part.program.into() };
            [program, control(7, part.volume), control(10, part.pan), control(91, part.reverb)]
                .map(|message| (0, message))
                .to_vec()
        });
        let press = |velocity: u8| MidiMessage::NoteOn { key: key.into(), vel: velocity.into() };
        track.extend([(tick, press(velocity)), (tick + length, press(0))]);
    }

    /// A track that ends on the last bar line, so that the music loops in time.
    fn track(&self, mut events: Vec<(u32, TrackEventKind<'static>)>) -> Vec<TrackEvent<'static>> {
        events.sort_by_key(|(tick, _)| *tick);
        events.push((self.end(), TrackEventKind::Meta(MetaMessage::EndOfTrack)));
        let mut last = 0;
        let mut delta = |tick: u32| (tick - std::mem::replace(&mut last, tick)).into();
        events.into_iter().map(|(tick, kind)| TrackEvent { delta: delta(tick), kind }).collect()
    }
}

/// How far above C a note or chord such as `F#5` or `Bbm` is.
fn semitone(name: &str) -> u8 {
    let natural = "C D EF G A B".find(&name[..1]).expect("a letter from A to G") as u8;
    natural + u8::from(name.contains('#')) - u8::from(name.contains('b'))
}
