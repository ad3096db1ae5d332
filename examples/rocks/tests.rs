use crate::crew::{self, Crew, STARTING_SHIPS};
use crate::prize::Prize;
use crate::rock::{Rock, Size};
use crate::saucer::Saucer;
use crate::ship::{HUM, SHIELD_SECONDS, SHOT_SPEED, Ship};
use crate::shot::Shot;
use crate::space::Space;
use crate::{Launch, game};
use retake::input::{Button, Event};
use retake::prelude::*;
use retake::testing::{Monkey, Playtest};
use retake::ui::{Card, Pause};

fn started(game: Game) -> Playtest {
    let mut game = game.test(Launch);
    game.tap(Key::Space).run(1);
    game
}

fn ship(game: &Playtest, player: PlayerId) -> Option<Body> {
    game.actors::<Ship>().find(|(ship, _)| ship.player == player).map(|(_, body)| body.clone())
}

fn place_rock(game: &mut Playtest, size: Size, offset_from_ship: Vec2) -> ActorId {
    let position = ship(game, PlayerId::One).unwrap().position + offset_from_ship;
    game.act(|world| Rock { size, pace: 0.0 }.spawn(world, position))
}

fn ships_left(game: &Playtest) -> u32 {
    game.shared::<Crew>().pilots[0].ships
}

fn hold(game: &mut Playtest, key: Key, is_down: bool) {
    match is_down {
        true => game.press(key),
        false => game.release(key),
    };
}

/// Plays one tick from where the ship is: it turns to lead the nearest rock, and keeps firing.
fn play_well(game: &mut Playtest) {
    if let Some(ship) = ship(game, PlayerId::One)
        && let Some(rock) = game.nearest_to::<Rock>(&ship)
    {
        let seconds = ship.position.distance_to(rock.position) / SHOT_SPEED;
        let aim = rock.position + rock.velocity * seconds - ship.position;
        let turn = math::turn_between(ship.angle + ship.spin * 0.05, aim.angle());
        hold(game, Key::Left, turn < -0.03);
        hold(game, Key::Right, turn > 0.03);
    }
    game.press(Key::Space).run(1);
}

#[test]
fn the_menu_or_the_flag_chooses_how_many_play() {
    assert_eq!(started(game()).count::<Ship>(), 1);
    assert_eq!(game().test(Launch).tap(Key::Down).tap(Key::Space).count::<Ship>(), 2);
    assert_eq!(game().args(&["--players", "2"]).test(Launch).count::<Ship>(), 2);
}

#[test]
#[should_panic(expected = "`--players`: it takes 1|2, not `3`")]
fn the_flag_refuses_other_numbers() {
    game().args(&["--players", "3"]).test(Launch);
}

#[test]
fn each_player_flies_only_their_own_ship() {
    for thrust in [Key::W.into(), Button::Pad(PlayerId::Two, Pad::RightTrigger)] {
        let mut game = game().args(&["--players", "2"]).test(Launch);
        game.press(thrust).run(20);
        assert_eq!(ship(&game, PlayerId::One).unwrap().velocity, Vec2::ZERO);
        assert!(ship(&game, PlayerId::Two).unwrap().velocity.y < 0.0);
    }
}

#[test]
fn in_a_match_four_ships_all_fly_by_the_first_players_keys() {
    for &pilot in PlayerId::ALL {
        let mut game = game().test_match(4, Launch);
        game.at_seat(pilot).press(Key::Up).run(20);
        for &player in PlayerId::ALL {
            assert_eq!(ship(&game, player).unwrap().velocity.y < 0.0, player == pilot);
        }
    }
}

#[test]
fn a_player_who_leaves_a_match_has_no_ship_in_that_game_or_the_next() {
    let mut game = game().test_match(3, Launch);
    game.send(Event::Leave(PlayerId::Two)).run(200);
    assert!(ship(&game, PlayerId::Two).is_none() && game.shared::<Crew>().pilots[1].ships == 0);
    game.at_seat(PlayerId::Three).tap(Key::Escape).choose("New game").run(40);
    assert_eq!(game.count::<Ship>(), 2);
}

#[test]
fn the_ship_wraps_round_the_screen() {
    let mut game = started(game());
    game.press(Key::Up).run(110);
    assert!(ship(&game, PlayerId::One).unwrap().position.y > game.screen().center().y);
}

#[test]
fn a_shot_rock_splits_and_scores() {
    let mut game = started(game());
    let rock = place_rock(&mut game, Size::Large, Vec2::UP * 150.0);
    game.tap(Key::Space).run(20);
    assert!(!game.exists(rock));
    assert_eq!(game.actors::<Rock>().filter(|(rock, _)| rock.size == Size::Medium).count(), 2);
    assert_eq!(game.shared::<Crew>().points(), 20);
}

#[test]
fn the_shield_protects_a_new_ship_for_a_while() {
    let mut game = started(game());
    place_rock(&mut game, Size::Small, Vec2::ZERO);
    game.run_until(|game| game.count::<Ship>() == 0);
    assert!((game.time() - SHIELD_SECONDS).abs() < 0.1);
    assert_eq!(ships_left(&game), STARTING_SHIPS - 1);
    game.run_until(|game| game.count::<Ship>() == 1);
}

#[test]
fn a_saucer_shoots_back() {
    let mut game = started(game());
    game.act(|world| Saucer::fly_in(world, 1));
    game.run_until(|game| game.actors::<Shot>().any(|(shot, _)| shot.by.is_none()));
}

#[test]
fn a_prize_triples_the_shot() {
    let mut game = started(game());
    game.act(|world| Prize::spawn(world, world.screen().center()));
    assert_eq!(game.run(2).tap(Key::Space).count::<Shot>(), 3);
}

#[test]
fn pausing_stops_the_rocks() {
    let mut game = started(game());
    let before = game.run(60).first::<Rock>().unwrap().position;
    assert!(game.tap(Key::Escape).run(120).is_in::<Pause>());
    assert!(game.tap(Key::Escape).first::<Rock>().unwrap().position.distance_to(before) < 2.0);
}

#[test]
fn a_run_that_is_left_from_the_pause_menu_keeps_its_score() {
    let mut game = started(game().with_saved("best-1", 500));
    game.act(|world| world.shared_mut::<Crew>().pilots[0].points = 800);
    assert!(game.tap(Key::Escape).choose("Back to title").run(40).shows("Best 800"));
}

#[test]
fn losing_every_ship_ends_the_game_and_saves_only_a_better_score() {
    for old_best in [10, 90_000] {
        let mut game = started(game().with_saved("best-1", old_best));
        while ships_left(&game) > 0 {
            game.run_until(|game| game.count::<Ship>() == 1);
            place_rock(&mut game, Size::Small, Vec2::ZERO);
            game.run_until(|game| game.count::<Ship>() == 0);
        }
        game.run_until(|game| game.scene::<Card>().is_some()).run(60);
        let points = game.shared::<Crew>().points();
        assert_eq!(game.shows("New best"), points > old_best);
        assert_eq!(crew::best(&game, 1), points.max(old_best));
        assert_eq!(ships_left(game.tap(Key::Space)), STARTING_SHIPS);
    }
}

#[test]
fn a_good_shot_clears_the_first_wave_within_a_minute() {
    let mut game = started(game());
    while game.scene::<Space>().unwrap().wave == 1 {
        assert!(game.time() < 60.0 && ships_left(&game) > 0, "{:?}", game.texts());
        play_well(&mut game);
    }
}

#[test]
fn the_seed_varies_the_rocks() {
    let rock = |seed| started(game().seed(seed)).first::<Rock>().unwrap().position;
    assert_eq!(rock(1), rock(1));
    assert_ne!(rock(1), rock(2));
}

#[test]
fn random_play_never_panics_and_is_deterministic() {
    let monkey = || Monkey::new(|seed| game().seed(seed).test(crate::Launch)).forbid_warnings();
    monkey().run();
    monkey().seeds(10..13).ticks(900).verify().run();
}

#[test]
fn the_hum_follows_the_thrust_pauses_with_the_game_and_ends_with_the_ship() {
    let mut game = started(game());
    let hum = |game: &Playtest| game.playing().into_iter().find(|sound| sound.name == HUM.name());
    let idle = hum(game.run(30)).unwrap();
    let thrusting = hum(game.press(Key::Up).run(30)).unwrap();
    assert!(thrusting.volume > 5.0 * idle.volume && thrusting.pitch == 2.0 * idle.pitch);
    assert_eq!(game.release(Key::Up).run(30).loudness(HUM), idle.volume);

    assert_eq!(game.tap(Key::Escape).run(2).loudness(HUM), 0.0);
    assert_eq!(game.tap(Key::Escape).run(2).loudness(HUM), idle.volume);
    game.act(|world| world.each::<Ship>(|_, body, world| world.remove(body.id())));
    assert_eq!(hum(game.run(15)), None);
}
