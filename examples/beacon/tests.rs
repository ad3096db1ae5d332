use crate::bot::Bot;
use crate::ending::Ending;
use crate::lights::Firefly;
use crate::progress::{FIREFLIES, Progress, SAVE_KEY, WORLD};
use crate::puzzles::{Boulder, Crate, Gate, Plate};
use crate::room::Room;
use crate::timber::{Drawbridge, Seesaw};
use crate::title::Title;
use crate::wren::{State, Wren};
use crate::{game, sounds};
use retake::prelude::*;
use retake::testing::{Monkey, Playtest, Search};

const TAKE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/takes/beacon.take");

fn start_in(room: &str, seed: u64) -> Playtest {
    let mut game = game().seed(seed).args(&["--room", room]).test(Title);
    game.choose("New game").run(5);
    game
}

fn place_of<T: Actor>(game: &Playtest) -> Vec2 {
    game.first::<T>().unwrap().position
}

fn put<T: Actor>(game: &mut Playtest, place: Vec2) {
    game.act(|world| world.each::<T>(|_, body, _| body.teleport(place)));
}

fn room(game: &Playtest) -> String {
    game.map().level().name().into()
}

fn record_the_take() {
    let mut bot = Bot::new(game().seed(1).test(Title));
    bot.win();
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, &bot.script).unwrap();
    let (script, ticks) = (script.path().to_str().unwrap(), bot.game.tick().to_string());
    let args =
        ["--headless", "--seed", "1", "--input", script, "--ticks", &ticks, "--record", TAKE];
    game().args(&args).run(Title).unwrap();
}

/// While she is free, each control that is pressed has a button on a phone. Enter works only widgets, as a tap does.
fn assert_a_thumb_could_do_the_same(game: &Playtest) {
    let is_free = game.actors::<Wren>().any(|(wren, _)| wren.state == State::Free);
    for key in game.input().presses().iter().filter(|&&key| is_free && key != Key::Enter.into()) {
        let label = if *key == Key::Space.into() { "Jump" } else { "Move" };
        assert!(game.touch_buttons().contains(&label.into()), "{key} in tick {}", game.tick());
    }
}

#[test]
fn the_take_crosses_every_room_and_brings_the_boat_home() {
    if std::env::var("RETAKE_ACCEPT").is_ok_and(|value| value == "1") {
        record_the_take();
    }
    let mut game = game().args(&["--replay", TAKE]).test(Title);
    for level in game.load_map(WORLD).levels() {
        game.run_until(|game| {
            assert_a_thumb_could_do_the_same(game);
            game.is_in::<Room>() && room(game) == level.name()
        });
    }
    game.run_until(Playtest::is_in::<Ending>);
    assert!(game.saved::<Progress>(SAVE_KEY).is_none());
    assert!((0..30).any(|_| game.run(60).shows("Safe home")));
    assert!(game.shows(&format!("{FIREFLIES} of {FIREFLIES} fireflies")));
    assert!(game.clone().run(300).by_touch().choose("The end").run(120).is_in::<Title>());
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn each_room_has_a_lamp_and_no_firefly_is_uncounted() {
    let game = game().test(Title);
    let mut fireflies = 0;
    for level in game.load_map(WORLD).levels() {
        let map = game.load_map(level.path());
        assert!(map.object("Lamp").is_some(), "{}", level.name());
        fireflies += map.objects().iter().filter(|it| it.is("Firefly")).count();
    }
    assert_eq!(fireflies, FIREFLIES);
}

#[test]
fn the_next_run_goes_on_from_the_last_lamp_with_its_fireflies() {
    let mut first = start_in("Glowcaps", 1);
    let firefly = place_of::<Firefly>(&first);
    put::<Wren>(&mut first, firefly);
    let lamp = first.run(2).map().objects().iter().rfind(|it| it.is("Lamp")).unwrap().position();
    put::<Wren>(&mut first, lamp);
    let saved: Progress = first.run(2).saved(SAVE_KEY).unwrap();

    let mut next = game().with_saved(SAVE_KEY, saved.clone()).test(Title);
    assert!(next.choose("Continue").run(60).shows("1 / 20"));
    assert_eq!((room(&next), place_of::<Wren>(&next).x), ("Glowcaps".into(), lamp.x));
    assert_eq!(next.count::<Firefly>(), 0);

    let lost = Progress { room: format!("{WORLD}#Atlantis"), ..saved };
    assert!(!game().with_saved(SAVE_KEY, lost).test(Title).shows("Continue"));
}

#[test]
fn the_sea_sends_her_back_to_the_lamp() {
    let mut game = start_in("Old_Pier", 1);
    let lamp = place_of::<Wren>(&game);
    game.press(Key::Right).run_until(|game| game.heard(sounds::SPLASH)).release(Key::Right).run(60);
    assert!(place_of::<Wren>(&game).distance_to(lamp) < 1.0);
    assert_eq!(game.shared::<Progress>().tumbles, 1);
}

#[test]
fn a_search_finds_a_way_over_the_old_pier() {
    let mut game = start_in("Old_Pier", 1);
    let is_across = |game: &mut Playtest| game.is_in::<Room>() && room(game) == "Driftwood";
    let script = Search::new(&game, is_across).control(Key::Right).control("jump").run();
    assert!(is_across(game.play_script(&script)));
}

#[test]
fn a_gate_needs_both_its_plates() {
    let mut game = start_in("The_Gatehouse", 1);
    let shut = place_of::<Gate>(&game);
    let plates: Vec<_> = game.bodies::<Plate>().map(|it| it.position - vec2(0.0, 14.0)).collect();
    put::<Crate>(&mut game, plates[0]);
    assert_eq!(place_of::<Gate>(game.run(90)), shut);
    put::<Boulder>(&mut game, plates[1]);
    assert!(place_of::<Gate>(game.run(90)).y < shut.y - 40.0);
}

#[test]
fn the_crate_holds_the_seesaw_down_against_her() {
    let mut game = start_in("The_Scales", 1);
    let (behind, pivot) = (place_of::<Crate>(&game) - vec2(24.0, 0.0), place_of::<Seesaw>(&game));
    let tilt = |game: &Playtest| game.first::<Seesaw>().unwrap().angle;
    assert!(tilt(game.run(120)) > 0.35);
    put::<Wren>(&mut game, behind);
    game.press(Key::Right).run_until(|game| place_of::<Crate>(game).x > pivot.x - 80.0);
    game.release(Key::Right).run(120);
    put::<Wren>(&mut game, pivot + vec2(66.0, -50.0));
    assert!(tilt(game.run(120)) < -0.35);
}

#[test]
fn walking_into_a_drawbridge_lowers_it() {
    let mut game = start_in("The_Ropewalk", 1);
    game.press(Key::Right).run(100).release(Key::Right).run(150);
    assert!(game.first::<Drawbridge>().unwrap().angle > -0.1);
}

#[test]
fn burr_starts_again_if_she_leaves_before_he_has_finished() {
    let mut game = start_in("The_Diggings", 1);
    for _ in 0..2 {
        assert!(game.press(Key::Right).run(200).shows("Burr"));
        game.tap("retry");
    }
}

#[test]
fn a_room_stays_as_it_was_left_until_she_retries() {
    let mut game = start_in("Driftwood", 1);
    let first = place_of::<Crate>(&game);
    game.press(Key::Right).run(150).release(Key::Right);
    game.press(Key::Left).run_until(|game| room(game) == "Old_Pier").release(Key::Left);
    game.press(Key::Right).run_until(|game| room(game) == "Driftwood").release(Key::Right);
    assert!(place_of::<Crate>(&game).x > first.x + 30.0);
    assert!(place_of::<Crate>(game.tap("retry").run(5)).distance_to(first) < 1.0);
}

#[test]
fn a_gust_is_heard() {
    let mut game = start_in("Gull_Cliffs", 1);
    let calm = game.run(60).loudness(sounds::WIND);
    assert!(calm > 0.0 && game.run(200).loudness(sounds::WIND) > 2.0 * calm);
}

#[test]
fn the_options_open_from_the_pause_menu() {
    let mut game = start_in("Home", 1);
    game.tap("pause").choose("Options").slide("Music", 0.5);
    assert_eq!(game.audio().music_volume(), 0.5);
}

#[test]
fn random_play_never_panics_and_is_deterministic() {
    for room in ["Home", "Driftwood", "The_Scales"] {
        Monkey::new(|seed| start_in(room, seed))
            .seeds(0..1)
            .ticks(400)
            .forbid_warnings()
            .verify()
            .run();
    }
}
