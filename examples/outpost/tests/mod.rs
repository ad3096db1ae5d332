mod bot;

use crate::alien::Alien;
use crate::backpack;
use crate::cooler::{Cooler, FAN};
use crate::ending::BEST_TIME;
use crate::game;
use crate::hero::{HEARTS, Hero};
use crate::item::{Heart, Item};
use crate::level::Level;
use crate::mission::{Goal, Mission, News};
use crate::reactor::{DRONE, Reactor};
use crate::title::Title;
use bot::Bot;
use retake::prelude::*;
use retake::testing::{Monkey, Playtest};
use retake::ui::{Card, Pause};
use std::collections::BTreeSet;

const TAKE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/takes/outpost.take");

fn clear_of_aliens(mut game: Playtest) -> Playtest {
    game.act(|world| world.each::<Alien>(|_, alien, world| world.remove(alien.id())));
    game
}

fn surface() -> Playtest {
    clear_of_aliens(game().test(Level::surface()))
}

/// The second level, reached with the wrench.
fn station() -> Playtest {
    let mut game = surface();
    put_hero(&mut game, "wrench", Vec2::ZERO);
    game.act(|world| world.publish(News::ClimbedDown(world.first::<Hero>().unwrap().id())));
    game.run(60);
    clear_of_aliens(game)
}

fn hero(game: &Playtest) -> (&Hero, &Body) {
    game.actors::<Hero>().next().unwrap()
}

/// Puts the hero so far from the actor with a name.
fn put_hero<'a>(game: &'a mut Playtest, name: &str, offset: Vec2) -> &'a mut Playtest {
    let at = game.named(name).unwrap().position + offset;
    game.act(|world| world.each::<Hero>(|_, body, _| body.teleport(at)));
    game.run(3)
}

/// Adds an alien so far from the hero.
fn add_alien(game: &mut Playtest, offset: Vec2) -> ActorId {
    let at = hero(game).1.position + offset;
    game.act(|world| {
        let (alien, body) = Alien::from_object(world.map().object("start").unwrap(), world);
        world.spawn(alien, body.at(at))
    })
}

fn start_cooler(game: &mut Playtest, side: &str) {
    put_hero(game, &format!("{side} cooler"), vec2(22.0, 0.0));
    game.press(Key::E).run(130).release(Key::E);
    put_hero(game, &format!("{side} switch"), vec2(0.0, 14.0)).tap(Key::E).run(1);
}

fn goal(game: &Playtest) -> Goal {
    game.scene::<Mission>().unwrap().goal
}

#[test]
fn space_starts_and_escape_pauses() {
    let mut game = game().test(Title);
    assert!(!game.shows("BACKPACK"));
    assert!(game.tap(Key::Space).run(60).is_in::<Level>() && game.shows("BACKPACK"));
    assert!(game.tap(Key::Escape).run(1).is_in::<Pause>());
    assert!(game.tap(Key::Escape).is_in::<Level>());
}

#[test]
fn the_seed_decides_where_the_keycard_is() {
    let place = |seed| {
        let game = game().seed(seed).test(Level::surface());
        game.map().cell_at(game.named("blue keycard").unwrap().position)
    };
    assert_eq!((0..24).map(place).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn a_door_is_a_wall_until_the_hero_has_its_key() {
    let mut game = surface();
    let door = game.named("store door").unwrap().position;
    let gets_in = |game: &mut Playtest| {
        put_hero(game, "store door", vec2(0.0, 30.0)).press(Key::Up).run(50).release(Key::Up);
        hero(game).1.position.y < door.y
    };
    assert!(!gets_in(&mut game) && game.shows("It opens with the blue keycard"));
    put_hero(&mut game, "blue keycard", Vec2::ZERO);
    assert_eq!(goal(&game), Goal::FetchWrench);
    assert!(gets_in(&mut game));
}

#[test]
fn a_switch_opens_a_path_through_the_gate() {
    let mut game = surface();
    let path = |game: &Playtest| {
        game.map().path(game.map().marker("start"), game.map().marker("hatch")).is_some()
    };
    assert!(!path(&game));
    assert!(path(put_hero(&mut game, "gate switch", vec2(0.0, 14.0)).tap(Key::E)));
}

#[test]
fn the_hatch_needs_the_wrench_and_the_backpack_goes_down_it() {
    let mut game = surface();
    put_hero(&mut game, "hatch", Vec2::ZERO).press(Key::E).run(200);
    assert!(game.shows("It needs a wrench"));
    put_hero(&mut game, "wrench", Vec2::ZERO);
    put_hero(&mut game, "hatch", Vec2::ZERO).run(130);
    assert_eq!((goal(&game), game.count::<Reactor>()), (Goal::StartCoolers, 1));
    assert!(backpack::holds(&game, Item::Wrench));
}

#[test]
fn an_alien_bites_and_a_heart_heals() {
    let mut game = surface();
    assert_eq!(put_hero(&mut game, "heart", Vec2::ZERO).count::<Heart>(), 1);
    put_hero(&mut game, "heart", vec2(20.0, -20.0));
    add_alien(&mut game, vec2(30.0, 0.0));
    assert_eq!(hero(game.run(60)).0.hearts, HEARTS - 1);
    assert_eq!(hero(put_hero(&mut game, "heart", Vec2::ZERO)).0.hearts, HEARTS);
}

#[test]
fn a_bolt_stuns_an_alien_for_a_while() {
    let mut game = surface();
    let alien = add_alien(&mut game, vec2(0.0, 30.0));
    game.tap(Key::Space).run(150);
    assert!(game.get::<Alien>(alien).unwrap().is_stunned() && !hero(&game).0.is_hurt());
    assert!(hero(game.run(200)).0.is_hurt());
}

#[test]
fn an_alien_finds_its_way_round_walls_to_a_noise() {
    let mut game = station();
    let alien = add_alien(&mut game, vec2(-48.0, 112.0));
    let (from, noise) = (game.body(alien).unwrap().position, hero(&game).1.position);
    assert!(!game.map().can_see(from, noise));
    game.act(|world| world.publish(News::CoolerStarted(noise)));
    assert!(hero(game.run(240)).0.is_hurt());
}

#[test]
fn the_reactor_can_be_repaired_only_when_every_cooler_runs() {
    let mut game = station();
    for (side, running) in [("west", 1), ("east", 2), ("core", 3)] {
        put_hero(&mut game, "reactor", vec2(38.0, 0.0));
        assert!(hero(&game).0.job.is_none() && game.shows("Too hot"));
        start_cooler(&mut game, side);
        assert_eq!(game.actors::<Cooler>().filter(|(it, _)| it.is_running()).count(), running);
    }
    assert_eq!(goal(&game), Goal::RepairReactor);
    put_hero(&mut game, "reactor", vec2(38.0, 0.0)).press(Key::E);
    assert!(game.run_until(Playtest::is_in::<Card>).shows("Outpost saved!"));
}

#[test]
fn waiting_ends_in_a_meltdown_or_a_meal() {
    let mut alone = station();
    assert!(alone.run_until(Playtest::is_in::<Card>).shows("Meltdown"));
    assert_eq!(alone.saved::<u32>(BEST_TIME), None);

    let mut game = surface();
    add_alien(&mut game, vec2(30.0, 0.0));
    assert!(game.run_until(Playtest::is_in::<Card>).shows("Overrun"));
    assert_eq!(hero(game.run(60).tap(Key::Space)).0.hearts, HEARTS);
}

#[test]
fn a_win_that_is_left_from_the_pause_menu_keeps_its_time() {
    let mut game = station();
    game.act(|world| world.publish(News::ReactorRepaired));
    assert_eq!(game.tap(Key::Escape).choose("Back to title").saved(BEST_TIME), Some(1));
}

#[test]
fn the_bot_wins_with_other_seeds() {
    for seed in 2..12 {
        let Bot { mut game, .. } = Bot::win(seed);
        assert!(game.shows("Outpost saved!") && game.saved::<u32>(BEST_TIME).is_some());
        assert!(game.choose("Play again").run(60).is_in::<Level>());
    }
}

#[test]
fn machines_are_heard_from_where_they_are() {
    let mut game = station();
    let mut drone_from = |offset| {
        let playing = put_hero(&mut game, "reactor", offset).run(60).playing();
        playing.into_iter().find(|sound| sound.name == DRONE.name()).unwrap()
    };
    let (near, far) = (drone_from(vec2(-50.0, 0.0)), drone_from(vec2(150.0, 0.0)));
    assert!(near.volume > 1.5 * far.volume && near.pan > 0.1 && far.pan < -0.5, "{near:?} {far:?}");

    assert_eq!(game.loudness(FAN), 0.0);
    start_cooler(&mut game, "west");
    assert_eq!(put_hero(&mut game, "west cooler", vec2(22.0, 0.0)).run(90).loudness(FAN), 0.5);
}

#[test]
fn the_pause_muffles_the_music_and_holds_the_machines() {
    let mut game = station();
    let heard = |game: &Playtest| -> Vec<_> {
        game.playing().into_iter().map(|sound| (sound.name, sound.low_pass)).collect()
    };
    let before = heard(put_hero(&mut game, "reactor", vec2(60.0, 0.0)).run(120));
    assert!(game.loudness(DRONE) > 0.0);
    assert_eq!(heard(game.tap(Key::Escape).run(60)), [("music/galactic.mid".into(), Some(500.0))]);
    assert_eq!(heard(game.tap(Key::Escape).run(60)), before);
}

/// To record it again: `RETAKE_ACCEPT=1 cargo test --example outpost take`.
#[test]
fn the_take_replays_to_a_win() {
    let folder = tempfile::tempdir().unwrap();
    let [script, last_frame] =
        ["keys.txt", "last.png"].map(|name| folder.path().join(name).display().to_string());
    let play = |args: &[&str]| game().args(&[&["--headless"], args].concat()).run(Title);

    let mut bot = Bot::win(1);
    if std::env::var("RETAKE_ACCEPT").is_ok_and(|value| value == "1") {
        std::fs::write(&script, &bot.script).unwrap();
        let ticks = bot.game.tick().to_string();
        play(&["--seed", "1", "--input", &script, "--ticks", &ticks, "--record", TAKE]).unwrap();
    }
    play(&["--replay", TAKE, "--screenshot", &last_frame]).unwrap();
    assert!(bot.game.assert_picture(last_frame).shows("Outpost saved!"));
}

#[test]
fn random_play_never_panics_and_is_deterministic() {
    let from_the_title = || Monkey::new(|seed| game().seed(seed).test(Title)).forbid_warnings();
    let below = || {
        Monkey::new(|seed| game().seed(seed).test(Level::station(Mission::default())))
            .forbid_warnings()
    };
    from_the_title().run();
    from_the_title().seeds(10..12).ticks(900).verify().run();
    below().seeds(12..14).ticks(900).verify().run();
}
