//! What a release wrote must open in every later one, to the same checksums.
//!
//! Never edit these games or the files in `tests/golden`. To pin something new, add a game and a
//! name: its take is recorded when it is first found missing.

mod almanac;
mod arcade;
mod atlas;
mod castle;
mod cellar;
mod concert;
mod directions;
#[cfg(feature = "rigid")]
mod dockyard;
mod dungeon;
#[cfg(feature = "rigid")]
mod foundry;
mod gym;
mod highlands;
mod kiosk;
mod listener;
#[cfg(feature = "net")]
mod party;
mod prompts;
mod quarry;
mod range;
mod studio;
mod trespass;
mod workshop;
mod yard;

use crate::support::assert_says;
use retake::prelude::*;
use std::{fs, path::Path};

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden");
const TICKS: u64 = 900;

pub fn game(name: &str, args: &[&str]) -> Game {
    let first =
        Controls::new().bind("jump", Key::Space).bind_directions("move", Directions::ARROWS);
    let second =
        Controls::new().bind("jump", Pad::South).bind_directions("move", Directions::LEFT_STICK);
    let game = Game::new(name).size(320, 240).flag("level N", "");
    let game = game.controls(PlayerId::One, first).controls(PlayerId::Two, second);
    let game = if name == "almanac" { game.translations("almanac/words.csv") } else { game };
    game.args(&[&["--headless", "--assets", &format!("{FOLDER}/assets")], args].concat())
}

/// A folder with a copy of the save file, which a run may write to.
fn saves() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{FOLDER}/saves.json"), folder.path().join("saves.json")).unwrap();
    folder
}

/// Replays a game's take, and plays its own script or the common one with no saved data to a known checksum.
fn check(name: &str, scene: impl Scene, last_checksum: u64) {
    let (take, own) = (format!("{FOLDER}/{name}.take"), format!("{FOLDER}/{name}.txt"));
    let script = if Path::new(&own).exists() { own } else { format!("{FOLDER}/input.txt") };
    if !Path::new(&take).exists() {
        let (saves, ticks) = (saves(), TICKS.to_string());
        let start = ["--seed", "7", "--level", "3", "--saves", saves.path().to_str().unwrap()];
        let record = ["--input", &script, "--ticks", &ticks, "--record", &take];
        game(name, &[&start[..], &record].concat()).run(scene).unwrap();
        panic!("`{take}` was missing, and has been recorded");
    }
    for threads in ["1", "3"] {
        game(name, &["--replay", &take, "--threads", threads]).run(scene.clone()).unwrap();
    }
    let mut played = game(name, &["--seed", "7", "--level", "3"]).test(scene);
    played.play_script(&fs::read_to_string(script).unwrap());
    assert_eq!(played.run(TICKS - played.tick()).checksum(), last_checksum, "{name}");
}

macro_rules! golden {
    ($($(#[$only:meta])* $test:ident: $name:literal, $scene:expr, $last_checksum:literal;)+) => {
        $(
            #[test]
            $(#[$only])*
            fn $test() {
                check($name, $scene, $last_checksum);
            }
        )+

        /// Each game's name and how to run it, for `tests/abroad`.
        #[allow(dead_code)]
        pub const GAMES: &[(&str, fn(Game) -> retake::Result)] =
            &[$($(#[$only])* ($name, |game| game.run($scene))),+];
    };
}

golden! {
    data_noise_and_other_scripts_read_as_released: "almanac", almanac::Almanac::new(), 0xd15e_b0f1_d8e7_3b77;
    widgets_and_screens_answer_as_released: "kiosk", kiosk::Kiosk::default(), 0xfc3a_b134_20d8_2e08;
    actions_and_scenes_play_as_released: "directions", directions::Rehearsal::default(), 0x87b0_3c3b_406e_7889;
    physics_plays_as_released: "yard", yard::Yard::default(), 0xebe4_4ea4_64ae_3a70;
    cameras_play_as_released: "studio", studio::Studio::default(), 0x5d7c_1afb_8999_dfaa;
    heaps_play_as_released: "quarry", quarry::Quarry, 0xbe52_c878_8e2c_daaa;
    maps_and_thinking_play_as_released: "dungeon", dungeon::Dungeon::default(), 0x3ec5_b466_03e4_84ba;
    input_and_the_generator_play_as_released: "listener", listener::Listener::new(), 0x5210_bff1_e450_46a3;
    actors_reach_each_other_as_released: "workshop", workshop::Workshop::default(), 0x4b72_4ec6_8646_b5af;
    looks_controls_and_geometry_read_as_released: "arcade", arcade::Arcade::new(), 0x362e_d1c1_8d06_3132;
    every_kind_of_map_reads_as_released: "atlas", atlas::Atlas::default(), 0xaf57_d25b_a014_a659;
    bodies_that_are_put_somewhere_play_as_released: "gym", gym::Gym, 0xee81_be8f_5ab4_5d45;
    removals_among_contacts_play_as_released: "range", range::Range, 0x7e44_e132_a23d_7f40;
    sounds_keep_time_as_released: "concert", concert::Concert::default(), 0x0c58_2fd4_6497_67c0;
    rooms_and_editors_files_play_as_released: "castle", castle::Room::first(), 0xa18e_7e2c_f64e_3a50;
    walkers_shapes_and_routes_play_as_released: "highlands", highlands::Highlands::default(), 0xd082_e878_35f4_fafc;
    gamepads_are_named_as_released: "prompts", prompts::Prompts::default(), 0x4d2c_6b30_3deb_d96d;
    crushing_picking_and_seeking_play_as_released: "cellar", cellar::Cellar::default(), 0x960b_3d6b_f7e5_64c7;
    #[cfg(feature = "rigid")]
    grabs_and_impacts_play_as_released: "dockyard", dockyard::Dockyard::default(), 0xb86e_3b90_d839_49fa;
    #[cfg(feature = "rigid")]
    rigid_bodies_play_as_released: "foundry", foundry::Foundry::default(), 0xe8e2_32d1_58ab_72d1;
}

/// In its take, three play the script, and one of them then leaves.
#[cfg(feature = "net")]
#[test]
fn each_players_own_input_reads_as_released() {
    let (take, script) = (format!("{FOLDER}/party.take"), format!("{FOLDER}/input.txt"));
    if !Path::new(&take).exists() {
        let at = crate::bad_link::free_address().to_string();
        let play = |last_tick, args: &[&str]| {
            let args = [args, &["--code", "party", "--input", &script, "--ticks", "900"]].concat();
            game("party", &args).run(party::Party::until(last_tick))
        };
        std::thread::scope(|scope| {
            scope.spawn(|| play(900, &["--join", &at]));
            scope.spawn(|| play(700, &["--join", &at]));
            play(900, &["--host", &at, "--seats", "3", "--record", &take]).unwrap();
        });
        panic!("`{take}` was missing, and has been recorded");
    }
    game("party", &["--replay", &take]).run(party::Party::until(900)).unwrap();
}

#[test]
fn a_golden_take_notices_other_rules() {
    let replay = game("yard", &["--replay", &format!("{FOLDER}/yard.take")]);
    assert_says(replay.run(dungeon::Dungeon::default()).unwrap_err(), &["astray in tick 0"]);
}

#[test]
fn a_take_that_meets_a_corrected_fault_says_so_and_plays_all_of_its_input() {
    let (folder, old) = (tempfile::tempdir().unwrap(), format!("{FOLDER}/trespass.take"));
    let (new, scene) = (folder.path().join("new.take"), trespass::Trespass::default());
    let replay = game("trespass", &["--replay", &old, "--record", new.to_str().unwrap()]);
    let error = replay.run(scene.clone()).unwrap_err();
    assert_says(error, &["astray in tick 25", "version 1 of Retake's rules", "side of a wall"]);
    assert_eq!(*scene.ending.lock().unwrap(), (TICKS, 6, 14.0));
    game("trespass", &["--replay", new.to_str().unwrap()]).run(scene).unwrap();
}

#[test]
fn a_released_save_file_opens_whole() {
    #[derive(Clone, Debug)]
    struct Reader;

    impl Scene for Reader {
        fn create(&mut self, world: &mut World) {
            assert_eq!(world.saved("best"), Some(u64::MAX));
            assert_eq!(world.saved("debt"), Some(-12));
            assert_eq!(world.saved("volume"), Some(0.7f32));
            assert_eq!(world.saved("jump"), Some(retake::input::Button::Key(Key::Space)));
            assert_eq!(world.saved("music"), Some(true));
            assert_eq!(world.saved("place"), Some(vec2(1.5, -2.0)));
            assert_eq!(world.saved("rival"), Some(None::<u8>));
            assert_eq!(world.saved("table"), Some(vec![(String::from("Zoë \"Z\""), 1200)]));
        }
    }

    let saves = saves();
    let args = ["--ticks", "1", "--saves", saves.path().to_str().unwrap()];
    game("saves", &args).run(Reader).unwrap();
}
