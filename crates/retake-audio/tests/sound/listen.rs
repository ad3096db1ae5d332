//! Records what a game would play, and measures it.

use retake_audio::{Library, Recorder, SAMPLE_RATE};
use retake_core::sound::{Audio, Cues, Sound};
use retake_core::{Result, assets::decode_sound};
use std::{f64::consts::TAU, io::Cursor, ops::Range};

/// So that a tick's number is its time in hundredths of a second.
pub const TICK_RATE: u32 = 100;
/// Frames by which the limiter delays everything.
const DELAY: usize = 128;

/// Samples from the start of the first tick's sounds.
#[derive(Clone, PartialEq)]
pub struct Heard {
    pub left: Vec<f32>,
    pub right: Vec<f32>,
}

/// A sound as a game loads it.
pub fn try_load(name: &str, bytes: &[u8]) -> Result<Sound> {
    let sound = decode_sound(name, bytes.into())?;
    Library::new().prepare(&sound).map(|()| sound)
}

#[track_caller]
pub fn load(name: &str, bytes: &[u8]) -> Sound {
    try_load(name, bytes).unwrap()
}

#[track_caller]
pub fn assert_refused(bytes: &[u8], cause: &str) {
    let error = try_load("bad", bytes).expect_err("it should be refused").to_string();
    assert!(error.contains(cause), "`{error}` does not say `{cause}`");
}

/// The WAV file of a run in which `tick` is called with each tick's number.
pub fn record_file(tick_rate: u32, ticks: u32, mut tick: impl FnMut(u32, &mut Audio)) -> Vec<u8> {
    let (mut file, mut audio) = (Cursor::new(Vec::new()), Audio::default());
    let mut recorder = Recorder::new(Library::new(), tick_rate, &mut file).unwrap();
    for number in 0..ticks {
        audio.begin_tick();
        tick(number, &mut audio);
        audio.end_tick(1.0 / f64::from(tick_rate)).unwrap();
        recorder.follow(&audio, audio.cues()).unwrap();
    }
    recorder.finish().unwrap();
    file.into_inner()
}

pub fn samples(file: &[u8]) -> Vec<f32> {
    let samples = hound::WavReader::new(file).unwrap().into_samples::<i16>();
    samples.map(|sample| f32::from(sample.unwrap()) / 32768.0).collect()
}

pub fn record(seconds: f32, tick: impl FnMut(u32, &mut Audio)) -> Heard {
    let ticks = (seconds * TICK_RATE as f32).ceil() as u32 + 1;
    let samples = samples(&record_file(TICK_RATE, ticks, tick));
    let side = |side| samples.chunks(2).skip(DELAY).map(|frame| frame[side]).collect();
    Heard { left: side(0), right: side(1) }
}

/// A run in which only the first tick does anything.
pub fn record_start(seconds: f32, start: impl Fn(&mut Audio)) -> Heard {
    record(seconds, |tick, audio| {
        if tick == 0 {
            start(audio);
        }
    })
}

pub fn effect(sound: &Sound, seconds: f32) -> Heard {
    record_start(seconds, |audio| audio.play(sound.clone()))
}

pub fn looped(sound: &Sound, seconds: f32) -> Heard {
    record_start(seconds, |audio| _ = audio.play_music(sound.clone()))
}

pub fn during(samples: &[f32], seconds: Range<f32>) -> &[f32] {
    let frame = |seconds: f32| (f64::from(seconds) * f64::from(SAMPLE_RATE)).round() as usize;
    &samples[frame(seconds.start)..frame(seconds.end)]
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub fn power(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32
}

/// The largest jump from one sample to the next. A click is a large one.
pub fn steepest(samples: &[f32]) -> f32 {
    largest_difference(samples, &samples[1..])
}

pub fn largest_difference(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).fold(0.0, |most, (one, other)| most.max((one - other).abs()))
}

/// The amplitude of one frequency.
pub fn amplitude(samples: &[f32], hertz: f32) -> f32 {
    let (mut real, mut imaginary, count) = (0.0, 0.0, samples.len() as f64);
    for (at, &sample) in samples.iter().enumerate() {
        let windowed = f64::from(sample) * (1.0 - (TAU * at as f64 / count).cos());
        let (sin, cos) = (TAU * f64::from(hertz) * at as f64 / f64::from(SAMPLE_RATE)).sin_cos();
        (real, imaginary) = (real + windowed * cos, imaginary + windowed * sin);
    }
    (2.0 * f64::hypot(real, imaginary) / count) as f32
}

/// Checks that `hertz` is a strong part of the sound, and stronger than 10 cents either side.
#[track_caller]
pub fn assert_pitch(samples: &[f32], hertz: f32) {
    let [flat, true_pitch, sharp] = [0.994, 1.0, 1.006].map(|by| amplitude(samples, hertz * by));
    assert!(true_pitch > 0.5 * power(samples).sqrt(), "there is little of {hertz} Hz");
    assert!(true_pitch > flat.max(sharp), "{hertz} Hz is out of tune");
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not near {expected}");
}

/// A 16-bit WAV file.
pub fn wav(sample_rate: u32, channels: u16, samples: &[f32]) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Int;
    let format = hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format).unwrap();
    samples.iter().for_each(|sample| writer.write_sample((sample * 32767.0) as i16).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

/// A sine at half of full scale.
pub fn sine(sample_rate: u32, hertz: f64, seconds: f64) -> Vec<f32> {
    let rate = f64::from(sample_rate);
    let sample = |at| 0.5 * (TAU * hertz * f64::from(at) / rate).sin() as f32;
    (0..(seconds * rate) as u32).map(sample).collect()
}

pub fn sine_file(hertz: f64, seconds: f64) -> Sound {
    load("sine.wav", &wav(SAMPLE_RATE, 1, &sine(SAMPLE_RATE, hertz, seconds)))
}
