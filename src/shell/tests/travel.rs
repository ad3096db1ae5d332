//! Time travel, the inspector and reloading, worked by their keys.

use super::{BLUE, Probe, RED, Rig};
use crate::input::Event;
use crate::options::Options;
use crate::prelude::*;
use retake_core::draw::Texture;
use std::path::Path;

const DRIFTER: Probe =
    Probe { presses: Vec::new(), releases: 0, typed: String::new(), speed: 6.0, followed: false };

fn with_tools(folder: &Path, scene: impl Scene, options: Options) -> Rig {
    let options = Options {
        dev: true,
        mute: true,
        saves: Some(folder.into()),
        assets: Some(folder.into()),
        ..options
    };
    Rig::with_options(Game::new(""), scene, options, 60, |time| Box::new(time))
}

impl Rig {
    fn frames(&mut self, count: u32) -> u64 {
        (0..count).for_each(|_| self.wake());
        self.view().tick()
    }

    /// Gives the tick after holding a key for some frames.
    fn hold(&mut self, key: Key, frames: u32) -> u64 {
        self.key(key, "");
        let tick = self.frames(frames);
        self.driver.inbox.key_up(key);
        tick
    }

    fn drag(&mut self, x: f32, y: f32) -> u64 {
        self.driver.inbox.push(Event::Pointer(vec2(x, y)));
        self.driver.inbox.press(Mouse::Left.into());
        self.frames(1)
    }

    fn checksum(&self) -> u64 {
        self.driver.session.simulation.checksum()
    }
}

#[test]
fn time_can_be_rewound_frozen_stepped_slowed_and_dragged() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = with_tools(folder.path(), DRIFTER, Options::default());
    let checksums: Vec<_> = (0..200).map(|_| (rig.checksum(), rig.frames(1)).0).collect();
    assert_eq!(rig.hold(Key::F6, 50), 150);
    assert_eq!(rig.hold(Key::F5, 10), 150);
    assert_eq!([Key::F7, Key::F7, Key::F8].map(|key| rig.hold(key, 3)), [149, 148, 149]);
    assert_eq!(
        [rig.drag(80.0, 58.0), rig.drag(-9.0, 0.0), rig.drag(999.0, 0.0), rig.drag(80.0, 0.0)],
        [100, 0, 200, 100]
    );
    assert_eq!(rig.checksum(), checksums[100]);

    rig.driver.inbox.release(Mouse::Left.into());
    assert_eq!(rig.hold(Key::F5, 20), 120);
    assert_eq!((rig.checksum(), rig.driver.session.latest_tick()), (checksums[120], 120));
    assert!(rig.hold(Key::F9, 60).abs_diff(150) <= 1);
    assert!(rig.probe().presses.is_empty(), "the game heard none of it");
}

#[test]
fn the_take_follows_the_new_branch_and_its_replay_can_be_scrubbed() {
    let folder = tempfile::tempdir().unwrap();
    let take = Some(folder.path().join("a.take"));
    let mut rig =
        with_tools(folder.path(), DRIFTER, Options { record: take.clone(), ..Options::default() });
    rig.hold(Key::A, 100);
    rig.hold(Key::T, 100);
    rig.key(Key::B, "");
    assert_eq!(rig.hold(Key::F6, 150), 50);
    assert_eq!(rig.frames(250), 300);
    assert!(
        rig.view().input().all_held() == [Key::B.into()]
            && !rig.probe().presses.contains(&Key::T.into())
    );
    let ending = rig.checksum();
    rig.driver.session.finish(Ok(())).unwrap();

    let mut rig =
        with_tools(folder.path(), DRIFTER, Options { replay: take, ..Options::default() });
    rig.hold(Key::F5, 1);
    assert_eq!((rig.drag(160.0, 58.0), rig.checksum(), rig.driver.is_over()), (300, ending, false));
    assert_eq!(rig.drag(0.0, 58.0), 0);
    rig.driver.inbox.release(Mouse::Left.into());
    assert_eq!((rig.hold(Key::F5, 400), rig.checksum(), rig.driver.is_over()), (300, ending, true));
}

#[test]
fn the_inspector_shows_a_clicked_actor_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [mut plain, mut inspected] =
        [(); 2].map(|()| with_tools(folder.path(), DRIFTER, Options::default()));
    inspected.hold(Key::F2, 1);
    for rig in [&mut plain, &mut inspected] {
        rig.driver.inbox.push(Event::Pointer(vec2(20.0, 30.0)));
    }
    inspected.drag(20.0, 30.0);
    assert_eq!((inspected.frames(8), inspected.checksum()), (plain.frames(10), plain.checksum()));
    let texts = inspected.glass.texts.join("\n");
    assert!(texts.contains("Square #1") && texts.contains("velocity 6.0, 0.0"), "{texts}");
}

#[test]
fn without_the_tools_their_keys_are_the_games() {
    let mut rig = Rig::new(60, 60, DRIFTER);
    assert_eq!((rig.hold(Key::F6, 9), &rig.probe().presses[..]), (9, &[Key::F6.into()][..]));
}

#[derive(Clone, Debug)]
struct Gallery;

impl Scene for Gallery {
    fn create(&mut self, world: &mut World) {
        world.spawn(
            super::Square,
            Body::sprite(world.image("hero.png")).at(vec2(9.0, 9.0)).moving(vec2(60.0, 0.0)),
        );
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        canvas.image(&world.image("badge.png"), vec2(9.0, 50.0));
    }
}

#[test]
fn a_changed_image_is_reloaded_in_place_once_it_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let paint = |name: &str, side: u32, color: u32| {
        let picture = Texture::new(side, side, vec![color; (side * side) as usize]);
        crate::files::write_png(&folder.path().join(name), &picture).unwrap();
    };
    paint("hero.png", 2, RED);
    paint("badge.png", 2, u32::MAX);
    let mut rig = with_tools(folder.path(), Gallery, Options::default());
    let mut look = || {
        (0..2).for_each(|_| rig.driver.session.reload().unwrap());
        (rig.frames(10), rig.find(RED).is_some(), rig.find(BLUE).is_some_and(|(x, _)| x > 40))
    };
    assert_eq!(look(), (10, true, false));
    for (name, tick) in [("hero.png", 20), ("badge.png", 30)] {
        paint("hero.png", 2, RED);
        std::fs::write(folder.path().join(name), b"\x89PNG\r\n").unwrap();
        assert_eq!(look(), (tick, true, false));
    }
    paint("hero.png", 4, BLUE);
    paint("badge.png", 2, u32::MAX);
    assert_eq!(look(), (40, false, true));
}

#[test]
fn a_changed_level_is_reloaded_once_it_is_whole() {
    #[derive(Clone, Debug)]
    struct Surveyor;

    impl Scene for Surveyor {
        fn update(&mut self, world: &mut World) {
            world.set_title(&world.load_map("a.ldtk#A").bounds().width.to_string());
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let write = |width: &str| {
        let level =
            format!(r#"{{"identifier":"A","layerInstances":[],"pxHei":8,"pxWid":{width}}}"#);
        let project = format!(r#"{{"jsonVersion":"1.5.3","defs":{{}},"levels":[{level}]}}"#);
        std::fs::write(folder.path().join("a.ldtk"), project).unwrap();
    };
    write("8");
    let mut rig = with_tools(folder.path(), Surveyor, Options::default());
    rig.frames(3);
    for (width, shown) in [("16", "16"), ("", "16"), ("320", "320")] {
        write(width);
        (0..2).for_each(|_| rig.driver.session.reload().unwrap());
        rig.frames(3);
        assert_eq!(rig.driver.session.simulation.window().title.as_deref(), Some(shown));
    }
}

#[derive(Clone, Debug)]
struct Ledger;

impl Scene for Ledger {
    fn update(&mut self, world: &mut World) {
        let files = world.list_files("sums");
        let sum: u32 = files.iter().map(|file| *world.load_data::<u32>(file)).sum();
        world.set_title(&sum.to_string());
    }
}

#[test]
fn data_files_and_their_folder_are_reloaded_and_are_in_the_take() {
    let folder = tempfile::tempdir().unwrap();
    let (sums, take) = (folder.path().join("sums"), folder.path().join("a.take"));
    std::fs::create_dir(&sums).unwrap();
    std::fs::write(sums.join("a.json"), "1").unwrap();
    // Some disks keep times too coarsely to tell the folder's next change from this one.
    #[cfg(unix)]
    std::fs::File::open(&sums).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let options = Options { record: Some(take.clone()), ..Options::default() };
    let mut rig = with_tools(folder.path(), Ledger, options);
    rig.frames(3);
    for (name, text, sum) in [
        ("a.json", "20", "20"),
        ("a.json", "lots", "20"),
        ("a.json", "300", "300"),
        ("b.json", "4", "304"),
    ] {
        std::fs::write(sums.join(name), text).unwrap();
        (0..2).for_each(|_| rig.driver.session.reload().unwrap());
        rig.frames(3);
        assert_eq!(rig.driver.session.simulation.window().title.as_deref(), Some(sum));
    }
    rig.driver.session.finish(Ok(())).unwrap();
    let take = retake_core::take::Take::read(&std::fs::read(take).unwrap()).unwrap();
    let mut names = Vec::from_iter(take.assets.iter().map(|it| &*it.0));
    names.sort_unstable();
    assert_eq!(names, ["sums/", "sums/a.json", "sums/b.json"]);
}

#[test]
fn a_rumble_is_given_once_and_not_by_going_through_time() {
    #[derive(Clone, Debug)]
    struct Quake;

    impl Scene for Quake {
        fn update(&mut self, world: &mut World) {
            if world.tick() == 10 {
                world.rumble(PlayerId::Two, 0.5, 0.2);
            }
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let mut rig = with_tools(folder.path(), Quake, Options::default());
    let felt = |rig: &mut Rig| rig.driver.session.take_rumbles().into_iter().count();
    rig.frames(30);
    assert_eq!([felt(&mut rig), felt(&mut rig)], [1, 0]);
    assert_eq!((rig.hold(Key::F6, 25), felt(&mut rig)), (5, 0));
    for tick in [11, 30] {
        rig.driver.session.seek(tick).unwrap();
        assert_eq!(felt(&mut rig), 0);
    }
}
