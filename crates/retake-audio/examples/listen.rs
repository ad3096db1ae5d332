//! Plays a sound file or the built-in effects, or renders them to a WAV file and times that.
//!
//! ```text
//! cargo run --release -p retake-audio --example listen -- FILE|effects [OUT.wav]
//! ```

use retake_audio::{Library, Recorder, Speaker};
use retake_core::sound::{Audio, Cues, Effect, Sound};
use retake_core::{Error, Result, assets::decode_sound};
use std::time::{Duration, Instant};
use std::{fs, io::BufWriter, thread};

const TICK_RATE: u32 = 60;

fn main() -> Result {
    let mut arguments = std::env::args().skip(1);
    let what = arguments.next().ok_or(Error::new("usage: listen FILE|effects [OUT.wav]"))?;
    let sounds = match what.as_str() {
        "effects" => Effect::SOUNDS.to_vec(),
        path => vec![decode_sound(path, fs::read(path)?)?],
    };
    let library = Library::new();
    if let Some(path) = arguments.next() {
        let file = BufWriter::new(fs::File::create(path)?);
        let mut recorder = Recorder::new(library.clone(), TICK_RATE, file)?;
        play(&sounds, &library, |audio| recorder.follow(audio, &[]))?;
        return recorder.finish();
    }
    let (mut speaker, mut next_tick) = (Speaker::open(library.clone()), Instant::now());
    play(&sounds, &library, |audio| {
        speaker.follow(audio, &[]);
        next_tick += Duration::from_secs(1) / TICK_RATE;
        thread::sleep(next_tick.saturating_duration_since(Instant::now()));
        Ok(())
    })
}

fn play(sounds: &[Sound], library: &Library, mut tick: impl FnMut(&Audio) -> Result) -> Result {
    let mut audio = Audio::default();
    for sound in sounds {
        let start = Instant::now();
        library.prepare(sound)?;
        let seconds = f64::from(sound.seconds());
        let (loading, start) = (start.elapsed(), Instant::now());
        audio.play_music(sound.clone()).once();
        let ticks = ((seconds + 0.5) * f64::from(TICK_RATE)) as u32;
        for _ in 0..ticks {
            audio.end_tick(1.0 / f64::from(TICK_RATE))?;
            tick(&audio)?;
            audio.begin_tick();
        }
        let speed = f64::from(ticks) / f64::from(TICK_RATE) / start.elapsed().as_secs_f64();
        println!("{}: {seconds:.3} s, ready in {loading:.1?}, {speed:.0}x real time", sound.name());
    }
    Ok(())
}
