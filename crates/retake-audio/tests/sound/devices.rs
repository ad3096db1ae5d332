use crate::listen::*;
use retake_audio::{Device, Feed, Library, Speaker};
use retake_core::sound::{Audio, Cues, Sound};
use retake_core::{Error, Result};
use std::sync::mpsc::{Receiver, Sender, channel};

/// A device that says when it is tried, and then waits to be told how that try ends.
struct Mock {
    tries: Sender<Feed>,
    failures: Receiver<&'static str>,
    warnings: Sender<String>,
}

impl Device for Mock {
    fn play(&mut self, feed: &Feed) -> Result {
        let _ = self.tries.send(feed.clone());
        self.failures.recv().map_or(Ok(()), |cause| Err(Error::new(cause)))
    }

    fn warn(&mut self, message: &str) {
        self.warnings.send(message.into()).unwrap();
    }
}

/// The test's ends of a mock, which is waiting in a try.
struct Rig {
    // First, so that the mock is let go before the speaker waits for it.
    failures: Sender<&'static str>,
    speaker: Speaker,
    audio: Audio,
    feed: Feed,
    tries: Receiver<Feed>,
    warnings: Receiver<String>,
}

impl Rig {
    fn new() -> Self {
        let (tries, failures, warnings) = (channel(), channel(), channel());
        let mock = Mock { tries: tries.0, failures: failures.1, warnings: warnings.0 };
        let speaker = Speaker::with_device(Library::new(), mock);
        let (audio, feed) = (Audio::default(), tries.1.recv().unwrap());
        Self { failures: failures.0, speaker, audio, feed, tries: tries.1, warnings: warnings.1 }
    }

    fn tick(&mut self, change: impl FnOnce(&mut Audio)) {
        self.audio.begin_tick();
        change(&mut self.audio);
        self.speaker.follow(&self.audio);
    }

    /// Fails this try, and waits for the next.
    fn fail(&mut self, cause: &'static str) {
        self.failures.send(cause).unwrap();
        self.feed = self.tries.recv().unwrap();
    }

    /// The next 9,600 frames, in mono.
    fn listen(&self) -> Vec<f32> {
        let mut samples = vec![0.0; 9600];
        self.feed.fill(&mut samples, 1);
        samples
    }
}

#[test]
fn with_no_device_the_game_goes_on_and_is_warned_once() {
    let mut rig = Rig::new();
    for _ in 0..2 {
        rig.fail("there is none");
        (0..1000).for_each(|_| rig.tick(|audio| audio.play(Sound::COIN)));
    }
    let warnings: Vec<_> = rig.warnings.try_iter().collect();
    assert_eq!(warnings, ["no sound until a device is found: there is none"]);
}

#[test]
fn cues_wait_for_a_device_that_is_still_opening() {
    let mut rig = Rig::new();
    rig.tick(|audio| audio.play(Sound::tone(500.0, 1.0)));
    rig.feed.connect(48_000);
    assert_pitch(&rig.listen(), 500.0);
}

#[test]
fn music_resumes_on_a_new_device_and_missed_effects_do_not() {
    let mut rig = Rig::new();
    rig.feed.connect(48_000);
    rig.tick(|audio| _ = audio.play_music(sine_file(400.0, 0.1)));
    assert_pitch(&rig.listen(), 400.0);

    rig.fail("unplugged");
    rig.tick(|audio| audio.play(Sound::tone(1000.0, 9.0)));
    // Measured as if at 48,000, a slower device's samples read as twice the pitch.
    rig.feed.connect(24_000);
    let heard = rig.listen();
    assert_pitch(&heard, 800.0);
    assert!(amplitude(&heard, 2000.0) < 0.001);

    rig.tick(|audio| audio.play(Sound::tone(1500.0, 9.0)));
    assert_near(amplitude(&rig.listen(), 3000.0), 0.3, 0.01);
}

#[test]
fn music_chosen_while_there_was_no_device_plays_when_one_comes() {
    let mut rig = Rig::new();
    rig.fail("there is none");
    for hertz in 201..=400 {
        rig.tick(|audio| _ = audio.play_music(Sound::tone(hertz as f32, 9.0)));
    }
    rig.feed.connect(48_000);
    rig.tick(|_| {});
    assert_pitch(&rig.listen(), 400.0);
}

#[test]
fn a_device_that_hangs_holds_up_neither_ticks_nor_closing() {
    let mut rig = Rig::new();
    for _ in 0..1000 {
        rig.tick(|audio| audio.play(Sound::COIN));
        rig.tick(|audio| _ = audio.play_music(Sound::WIN).restart());
    }
    drop(rig.speaker);
    assert!(!rig.feed.is_open());
}
