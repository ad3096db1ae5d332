//! Verification, the monkey, saved pictures, history and video.

use crate::support::*;
use image::{AnimationDecoder, codecs::gif::GifDecoder};
use retake::prelude::*;
use retake::testing::Monkey;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Instant;

#[derive(Clone, Debug)]
struct With<A>(A);

impl<A: Actor> Scene for With<A> {
    fn create(&mut self, world: &mut World) {
        world.spawn(self.0.clone(), square(8.0, 9.0, 9.0).named("suspect"));
    }
}

/// What `--verify` says, without the command to see it again.
fn verdict(actor: impl Actor) -> String {
    let take = tempfile::NamedTempFile::new().unwrap();
    let args =
        ["--headless", "--verify", "--ticks", "60", "--record", take.path().to_str().unwrap()];
    game().args(&args).run(With(actor)).map_or_else(|error| error.to_string(), |()| "sound".into())
}

/// Keeps a map all along, and may walk by its order in tick 30.
#[derive(Clone, Debug, Default)]
struct Hasher {
    seen: HashMap<(u64, u8), HashSet<u64>>,
    uses_order: bool,
}

impl Actor for Hasher {
    fn create(&mut self, _: &mut Body, _: &mut World) {
        self.seen = HashMap::new();
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.seen.insert((world.tick(), 0), (0..5).collect());
        if self.uses_order && world.tick() == 30 {
            body.velocity.x =
                self.seen.keys().fold(0.0, |sum, key| (sum * 31.0 + key.0 as f32) % 99_991.0);
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Sharer {
    score: Arc<Mutex<u32>>,
}

impl Actor for Sharer {
    fn update(&mut self, _: &mut Body, world: &mut World) {
        *self.score.lock().unwrap() += u32::from(world.tick() == 20);
    }
}

#[derive(Clone, Debug)]
struct Clockwatcher {
    last_shot: Option<Instant>,
}

impl Actor for Clockwatcher {
    fn update(&mut self, _: &mut Body, world: &mut World) {
        self.last_shot = (world.tick() == 10).then(Instant::now);
    }
}

#[test]
fn verify_names_the_tick_the_actor_and_what_differed() {
    assert_eq!(verdict(Hasher::default()), "sound");
    let by_order = verdict(Hasher { uses_order: true, ..Hasher::default() });
    assert_says(
        by_order,
        &[
            "tick 30",
            "the body of `Hasher` #1 \"suspect\"",
            "`position`",
            "second copy",
            "`HashMap`",
            "--verify",
        ],
    );
    assert_says(
        verdict(Sharer::default()),
        &["tick 20", "`Sharer`", "`score`", "`data: 1` became `data: 2`", "snapshot", "Mutex"],
    );
    assert_says(
        verdict(Clockwatcher { last_shot: None }),
        &["tick 10", "`Clockwatcher`", "`last_shot`", "the clock"],
    );
}

/// Breaks if it is fired with no bullets while walking left.
#[derive(Clone, Debug)]
struct Gunner {
    bullets: u32,
}

impl Actor for Gunner {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.velocity.x = 60.0 * world.input().axis(Key::Left, Key::Right);
        if world.input().pressed(Key::Space) {
            assert!(self.bullets > 0 || body.velocity.x >= 0.0, "fired an empty gun");
            self.bullets = self.bullets.saturating_sub(1);
        }
    }
}

#[test]
fn the_monkey_shrinks_a_panic_to_a_short_script_that_reproduces_it() {
    let start = |seed| game().seed(seed).test(With(Gunner { bullets: 2 }));
    let failure = Monkey::new(start).find().unwrap();
    assert_says(&failure, &["fired an empty gun", "tools.rs", "--seed"]);
    assert!(failure.script.lines().count() <= 5 && failure.ticks <= 6, "{failure}");
    assert_panics(
        || start(failure.seed).play_script(&failure.script).tick(),
        &["fired an empty gun"],
    );
}

#[test]
fn the_monkey_checks_invariants_and_determinism_and_passes_a_sound_game() {
    let monkey = || {
        Monkey::new(|seed| game().seed(seed).test(With(Gunner { bullets: 9999 })))
            .seeds(0..3)
            .ticks(600)
    };
    monkey().verify().run();
    let in_bounds = monkey()
        .invariant(|game| assert!(game.first::<Gunner>().unwrap().position.x < 20.0, "walked off"));
    assert_panics(|| in_bounds.run(), &["walked off", "0 press Right\n"]);
    let sharing = Monkey::new(|_| game().test(With(Sharer::default()))).verify().find().unwrap();
    assert_eq!((sharing.ticks, sharing.script.as_str()), (21, ""));
}

#[test]
fn a_test_can_seek_through_its_history_and_its_own_changes() {
    let mut game = game().test(With(Gunner { bullets: 9 }));
    game.keep_history().press(Key::Right).run(100);
    let late = game.add(Thing, square(1.0, 0.0, 0.0));
    let ending = game.run(100).checksum();
    assert_eq!([99, 100, 3].map(|tick| game.seek(tick).exists(late)), [false, true, false]);
    assert_eq!(game.seek(200).checksum(), ending);
    assert_panics(|| game.seek(50).run(1).seek(52).tick(), &["0..=51"]);
}

#[test]
fn a_picture_that_differs_leaves_the_actual_one_and_the_difference() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), game().size(20, 20).test(With(Thing)));
    let [saved, actual, difference] = ["title.png", "title.actual.png", "title.difference.png"]
        .map(|name| folder.path().join(name));
    assert_panics(
        || game.clone().assert_picture(&saved).tick(),
        &["title.png", "cannot be read", "RETAKE_ACCEPT=1"],
    );
    game.screenshot(&saved).assert_picture(&saved);
    assert!(!actual.exists());

    game.add(Thing, square(2.0, 18.0, 18.0));
    assert_panics(|| game.assert_picture(&saved).tick(), &["in 4 pixels", "title.difference.png"]);
    let corner =
        [actual, difference].map(|path| image::open(path).unwrap().into_rgb8()[(18, 18)].0);
    assert_eq!(corner, [[255, 255, 255], [255, 0, 255]]);
}

#[derive(Clone, Debug)]
struct Drifter;

impl Actor for Drifter {
    fn create(&mut self, body: &mut Body, _: &mut World) {
        (body.velocity.x, body.color) = (25.0, Color::RED);
    }
}

#[test]
fn a_video_has_25_evenly_spaced_frames_a_second_at_any_tick_rate() {
    for rate in [20, 60] {
        let (file, ticks) = (tempfile::NamedTempFile::new().unwrap(), rate.to_string());
        let args = ["--headless", "--ticks", &ticks, "--video", file.path().to_str().unwrap()];
        game().size(48, 20).tick_rate(rate).args(&args).run(With(Drifter)).unwrap();
        let frames =
            GifDecoder::new(std::io::BufReader::new(file.reopen().unwrap())).unwrap().into_frames();
        let reds = |frame: image::Frame| {
            (0..48).filter(|&x| frame.buffer()[(x, 9)].0 == [255, 0, 0, 255]).collect::<Vec<_>>()
        };
        assert!(
            frames
                .map(|frame| reds(frame.unwrap()))
                .eq((0..=25).map(|x| Vec::from_iter(x + 5..x + 13)))
        );
    }
}

#[derive(Clone, Debug)]
struct Tidy(&'static str);

impl Scene for Tidy {
    fn dispose(&mut self, world: &mut World) {
        let order = world.saved::<String>("order").unwrap_or_default();
        world.save("order", order + self.0);
    }
}

#[test]
fn quitting_disposes_of_each_scene_once_and_leaves_them_to_be_looked_at() {
    for by_action in [true, false] {
        let mut game = game().test(Tidy("level"));
        game.act(|world| _ = world.push(Tidy("pause, ")));
        game.act(
            |world| {
                if by_action { _ = world.schedule(None, run(World::quit)) } else { world.quit() }
            },
        );
        game.run(3).act(|_| {});
        assert_eq!(game.saved("order"), Some("pause, level".to_owned()));
        assert_eq!(game.scene::<Tidy>().unwrap().0, "pause, ");
    }
}

/// It runs itself as `retake grade` would.
#[test]
fn a_failed_test_leaves_its_picture_and_its_script_for_grading() {
    if std::env::var_os("RETAKE_EVIDENCE").is_some() {
        empty().run(5);
        assert!(game().seed(3).test(Empty).run(4).tap(Key::Space).run(2).is_over());
    }
    let folder = tempfile::tempdir().unwrap();
    let mut itself = std::process::Command::new(std::env::current_exe().unwrap());
    itself.arg("its_script_for_grading").env("RETAKE_EVIDENCE", folder.path().join("it"));
    assert!(!itself.output().unwrap().status.success());
    let script = std::fs::read_to_string(folder.path().join("it.txt")).unwrap();
    assert_eq!(script, "# --seed 3 --ticks 8\n4 press Space\n5 release Space\n");
    assert_eq!(image::open(folder.path().join("it.png")).unwrap().width(), 640);
}
