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
        self.audio.end_tick(0.01).unwrap();
        self.speaker.follow(&self.audio, self.audio.cues());
    }

    /// Runs ticks while the device takes so many frames after each, and gives those, in mono.
    fn play(&mut self, ticks: u32, mut frames: impl FnMut(u32) -> usize) -> Vec<f32> {
        let mut heard = Vec::new();
        for tick in 0..ticks {
            self.tick(|_| {});
            let start = heard.len();
            heard.resize(start + frames(tick), 0.0);
            self.feed.fill(&mut heard[start..], 1);
        }
        heard
    }

    /// Seconds by which the music that is heard is ahead of the game's, if it is a [`clock`].
    fn lead(&mut self) -> f32 {
        let heard = self.play(1, |_| 480);
        // Read from a voice, since asking the game would tell the mixer that it keeps time.
        let played = self.audio.voices().last().unwrap().played;
        heard[128] * 40.0 - played as f32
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

/// Half a minute in which a sample tells the position, as a share of 40 seconds.
fn clock() -> Sound {
    Sound::from_samples("clock", 1000, (0..30_000).map(|at| at as f32 / 40_000.0))
}

#[test]
fn a_playlist_joins_exactly_however_the_device_takes_its_samples() {
    let wave = sine(48_000, 400.0, 1.0);
    let [first, second] = [&wave[..20_011], &wave[20_011..]]
        .map(|samples| Sound::from_samples("half", 48_000, samples.iter().copied()));
    let (mut rig, dice) = (Rig::new(), retake_core::Dice::new(1));
    rig.audio.play_music(first).then(second);
    let heard = rig.play(60, |tick| if tick % 4 == 0 { dice.random(1700..2100) } else { 0 });
    assert!(steepest(&heard) < 0.0265);
    assert!(amplitude(&heard[19_000..21_000], 400.0) > 0.495);
}

#[test]
fn music_is_kept_to_a_game_that_asks_for_its_position_and_left_alone_in_one_that_does_not() {
    for (asks, drift, stall) in [(true, 0.0, 0.0), (false, 0.042, 0.3)] {
        let mut rig = Rig::new();
        rig.audio.play_music(clock());
        assert_eq!(asks && rig.audio.music_position() == Some(0.0), asks);
        // A device that is 0.2% fast, and then a tick that takes 0.3 seconds.
        rig.play(2000, |_| 481);
        assert_near(rig.lead(), drift, 0.02);
        rig.play(50, |tick| if tick == 0 { 14_880 } else { 480 });
        assert_near(rig.lead(), drift + stall, 0.02);
    }
}

#[test]
fn music_goes_on_from_the_games_place_after_the_device_or_the_game_has_stood_still() {
    let mut rig = Rig::new();
    rig.audio.play_music(clock());
    rig.play(400, |tick| if (50..350).contains(&tick) { 0 } else { 480 });
    assert_near(rig.lead(), 0.0, 0.02);

    rig.speaker.set_speed(0.0, &rig.audio);
    assert_eq!(peak(&rig.listen()[700..]), 0.0);
    rig.play(5, |_| 480);
    assert_near(rig.lead(), 0.0, 0.003);

    rig.speaker.set_speed(0.5, &rig.audio);
    rig.play(100, |_| 960);
    assert_near(rig.lead(), 0.0, 0.02);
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
