//! Whole runs with no window: flags, scripts and takes, through files.

use crate::support::*;
use retake::prelude::*;
use retake::{Checksum, Result};
use std::fs;
use std::sync::{Arc, Mutex};
use tempfile::TempDir;

/// Walks by the arrow keys, counts its runs in the saves, and tells the test how it ended.
#[derive(Clone, Debug, Default)]
struct Walk {
    x: f32,
    runs: u32,
    /// Stands for a change to the game: it limps from this tick.
    limps_from: Option<u64>,
    ending: Arc<Mutex<String>>,
}

impl Scene for Walk {
    fn create(&mut self, world: &mut World) {
        self.x = world.flag("start").map_or(world.random(0.0..9.0), |start| start.parse().unwrap());
        self.runs = world.saved("runs").unwrap_or(0) + 1;
        world.save("runs", self.runs);
        world.play(Sound::COIN);
    }

    fn update(&mut self, world: &mut World) {
        self.x += world.input().axis(Key::Left, Key::Right);
        self.x += f32::from(self.limps_from.is_some_and(|tick| world.tick() >= tick));
        assert!(!world.input().pressed(Key::P), "the game's own fault");
    }

    fn dispose(&mut self, world: &mut World) {
        *self.ending.lock().unwrap() =
            format!("x {} run {} tick {}", self.x, self.runs, world.tick());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.x).add(self.runs);
    }
}

pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// `@name` in the flags is a file in the folder.
    pub fn run_scene(&self, game: Game, scene: impl Scene, flags: &str) -> Result {
        let path = |name: &str| self.0.path().join(name).display().to_string();
        let words: Vec<_> =
            flags.split(' ').map(|word| word.strip_prefix('@').map_or(word.into(), path)).collect();
        let args: Vec<_> =
            ["--headless"].into_iter().chain(words.iter().map(String::as_str)).collect();
        game.args(&args).run(scene)
    }

    fn run_as(&self, game: Game, walk: Walk, flags: &str) -> Result<String> {
        self.run_scene(game.flag("start X", "where to start"), walk.clone(), flags)?;
        Ok(walk.ending.lock().unwrap().clone())
    }

    pub fn run(&self, flags: &str) -> Result<String> {
        self.run_as(Game::new("Walk"), Walk::default(), flags)
    }
}

const SCRIPT: &str = "0 press Right\n30 release Right\n45 tap Left\n";

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    let folder = Folder::new();
    let utf16 = format!("\u{feff}{SCRIPT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        SCRIPT.into(),
        SCRIPT.replace('\n', "\r\n"),
        format!("\u{feff}{SCRIPT}"),
        SCRIPT.replace(' ', "\t"),
        SCRIPT.to_uppercase(),
        SCRIPT.replace('\n', " # note\n\n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        folder.write("walk.txt", bytes);
        assert_eq!(folder.run("--start 0 --input @walk.txt").unwrap(), "x 29 run 1 tick 47");
    }
    folder.write("walk.txt", "0 press Right\n1 tap Spaec");
    assert_says(folder.run("--input @walk.txt").unwrap_err(), &["walk.txt:2", "`Space`"]);
}

#[test]
fn a_take_plays_a_test_and_fails_it_where_it_goes_astray() {
    let folder = Folder::new();
    folder.write("walk.txt", SCRIPT);
    let ending = folder.run("--seed 7 --input @walk.txt --record @walk.take").unwrap();
    let take = folder.0.path().join("walk.take").display().to_string();
    let start = |walk| {
        Game::new("Walk").flag("start X", "where to start").args(&["--replay", &take]).test(walk)
    };
    let x = |game: &retake::testing::Playtest| game.scene::<Walk>().unwrap().x;

    let mut game = start(Walk::default());
    let end = x(game.press(Key::Left).run(47));
    assert_eq!(ending, format!("x {end} run 1 tick 47"));
    assert_eq!(x(game.press(Key::Right).run(1)), end + 1.0);

    let limping = Walk { limps_from: Some(20), ..Walk::default() };
    assert_panics(|| _ = start(limping).run(47), &["walk.take", "astray in tick 20"]);
}

#[test]
fn a_wrong_call_says_what_is_right() {
    for (flags, part) in [
        ("--tiks 3", "`--ticks`"),
        ("--strat 3", "`--start`"),
        ("--ticks -3", "a whole number"),
        ("--record --stats", "needs a value"),
        ("--timer slep", "`sleep`"),
        ("--fps 0", "from 0.01"),
        ("--fps -60", "from 0.01"),
        ("--fps NaN", "from 0.01"),
        ("--fps 1e99", "from 0.01"),
        ("--threads 0", "from 1"),
        ("--replay a --seed 1", "`--seed` cannot go"),
        ("level.txt", "--help"),
    ] {
        assert_says(Folder::new().run(flags).unwrap_err(), &[part]);
    }
    for (game, part) in [
        (game().tick_rate(0), "tick rate"),
        (game().size(0, 9), "size"),
        (game().dead_zone(f32::NAN), "dead zone"),
    ] {
        assert_says(Folder::new().run_as(game, Walk::default(), "--ticks 1").unwrap_err(), &[part]);
    }
}

#[test]
fn a_take_replays_with_its_seed_and_flags_and_names_the_tick_that_goes_astray() {
    let folder = Folder::new();
    folder.write("walk.txt", SCRIPT);
    for own in ["--threads 1", "--start 5"] {
        let ending =
            folder.run(&format!("--input @walk.txt --ticks 200 --record @a.take {own}")).unwrap();
        assert_eq!(folder.run("--replay @a.take").unwrap(), ending);
    }
    let changed = Walk { limps_from: Some(77), ..Walk::default() };
    assert_says(
        folder.run_as(Game::new("Walk"), changed.clone(), "--replay @a.take").unwrap_err(),
        &["astray in tick 77: the game has changed"],
    );
    assert_eq!(*changed.ending.lock().unwrap(), "x 157 run 1 tick 200");
    let again = |flags| folder.run_as(Game::new("Walk"), changed.clone(), flags);
    assert_says(again("--replay @a.take --record @b.take").unwrap_err(), &["been written anew"]);
    again("--replay @b.take").unwrap();
    assert_says(folder.run("--replay @a.take --record @a.take").unwrap_err(), &["written over"]);
}

#[test]
fn a_bad_take_says_what_is_wrong_and_a_cut_one_plays_what_is_whole() {
    let folder = Folder::new();
    folder.run("--start 0 --ticks 150 --record @a.take").unwrap();
    let take = folder.read("a.take");
    let with = |at: usize, byte: u8| [&take[..at], &[byte], &take[at + 1..]].concat();
    for (bytes, part) in [
        (Vec::new(), "empty"),
        (with(200, !take[200]), "damaged"),
        (with(8, 99), "newer"),
        (SCRIPT.into(), "not a take"),
    ] {
        folder.write("bad.take", bytes);
        assert_says(folder.run("--replay @bad.take").unwrap_err(), &["bad.take", part]);
    }
    assert_says(
        folder.run_as(Game::new("Run"), Walk::default(), "--replay @a.take").unwrap_err(),
        &["another game", "Walk"],
    );
    folder.write("cut.take", &take[..take.len() - 30]);
    assert_eq!(folder.run("--replay @cut.take").unwrap(), "x 0 run 1 tick 120");
}

#[test]
fn a_panic_leaves_a_take_that_reproduces_it() {
    let folder = Folder::new();
    folder.write("fatal.txt", "70 tap P");
    for flags in ["--input @fatal.txt --record @a.take", "--replay @a.take"] {
        assert_says(folder.run(flags).unwrap_err(), &["tick 70", "panicked"]);
    }
}

#[test]
fn a_screenshot_and_a_sound_file_are_written() {
    let folder = Folder::new();
    let game = Game::new("Walk").size(32, 20).background(Color::RED);
    folder
        .run_as(game, Walk::default(), "--ticks 30 --screenshot @new/shot.png --sound @run.wav")
        .unwrap();
    let shot = empty().image(folder.0.path().join("new/shot.png").to_str().unwrap());
    assert_eq!(shot, Image::from_fn(32, 20, |_, _| Color::RED));
    let sound = folder.read("run.wav");
    assert!(
        sound.starts_with(b"RIFF") && sound[100..].iter().filter(|&&byte| byte != 0).count() > 5000
    );
}

#[test]
fn a_panic_with_no_recording_still_gives_a_command_that_replays_it() {
    let folder = Folder::new();
    folder.write("fatal.txt", "70 tap P");
    let error = folder.run("--input @fatal.txt").unwrap_err().to_string();
    let take = error.split_once(" --replay ").unwrap().1.trim_matches(['\'', '"']);
    folder.write("kept.take", fs::read(take).unwrap());
    fs::remove_file(take).unwrap();
    assert_says(folder.run("--replay @kept.take").unwrap_err(), &["tick 70", "panicked"]);
}

#[test]
fn a_resumed_run_catches_up_and_plays_on_even_if_the_game_has_changed() {
    let folder = Folder::new();
    folder.write("walk.txt", SCRIPT);
    folder.run("--start 0 --input @walk.txt --ticks 20 --record @a.take").unwrap();
    assert_eq!(
        folder.run("--resume @a.take --input @walk.txt --ticks 100").unwrap(),
        "x 29 run 1 tick 100"
    );

    let changed = || Walk { limps_from: Some(10), ..Walk::default() };
    for flags in ["--resume @a.take --record @a.take --ticks 30", "--replay @a.take"] {
        assert_eq!(
            folder.run_as(Game::new("Walk"), changed(), flags).unwrap(),
            "x 50 run 1 tick 30"
        );
    }
}

/// A walk among more actors than are summed in every tick.
#[derive(Clone, Debug, Default)]
struct Throng(Walk);

impl Scene for Throng {
    fn create(&mut self, world: &mut World) {
        (0..1001).for_each(|_| _ = world.spawn(Thing, square(1.0, 0.0, 0.0).ghost()));
        world.add_listener(self.0.clone());
    }
}

#[test]
fn a_large_scene_is_summed_in_every_tick_only_for_a_take_that_was_asked_for() {
    let (folder, game) = (Folder::new(), || Game::new("Walk").flag("start X", "where to start"));
    folder.write("fatal.txt", "70 tap P");
    let run = |scene, flags| folder.run_scene(game(), scene, flags).unwrap_err().to_string();
    run(Throng::default(), "--input @fatal.txt --record @asked.take");
    let error = run(Throng::default(), "--input @fatal.txt");
    let take = error.split_once(" --replay ").unwrap().1.trim_matches(['\'', '"']);
    folder.write("kept.take", fs::read(take).unwrap());
    fs::remove_file(take).unwrap();

    let same = run(Throng::default(), "--replay @kept.take");
    assert!(same.contains("tick 70") && !same.contains("astray"), "{same}");
    let changed = || Throng(Walk { limps_from: Some(10), ..Walk::default() });
    assert!(run(changed(), "--replay @asked.take").contains("astray in tick 10"));
    assert!(run(changed(), "--replay @kept.take").contains("astray in tick 60"));
}
