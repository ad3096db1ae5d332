use crate::ball::Ball;
use crate::brick::Brick;
use crate::court::{Court, Phase};
use crate::demo::{self, Demo};
use crate::ending::Ending;
use crate::levels::LEVELS;
use crate::paddle::Paddle;
use crate::power_up::{Capsule, Power};
use crate::score::{self, STARTING_LIVES, Score};
use crate::title::Title;
use crate::wall::FIELD;
use crate::{brick, game};
use retake::input::Event;
use retake::prelude::*;
use retake::testing::{Monkey, Playtest};
use retake::ui::Pause;

/// A game in which the first ball has just been served.
fn served(game: Game) -> Playtest {
    let mut game = game.test(Title::default());
    game.tap(Key::Space).run(30).tap(Key::Space).run(1);
    game
}

fn ball(game: &Playtest) -> Body {
    game.first::<Ball>().unwrap().clone()
}

fn throw_ball(game: &mut Playtest, position: Vec2, velocity: Vec2) {
    game.act(|world| {
        world.each::<Ball>(|_, body, _| (body.position, body.velocity) = (position, velocity));
    });
}

fn lose_every_life(game: &mut Playtest) {
    for _ in 0..STARTING_LIVES {
        game.tap(Key::Space).run(1);
        throw_ball(game, vec2(60.0, 590.0), Vec2::DOWN);
        game.run(10);
    }
    game.run_until(Playtest::is_in::<Ending>).run(40);
}

/// Plays one tick with the mouse, as well as the demo would.
fn play_well(game: &mut Playtest) {
    if let Some(x) = demo::best_paddle_x(game) {
        game.send(Event::Pointer(vec2(x, 500.0)));
    }
    match game.scene::<Court>().map(|court| court.phase) {
        Some(Phase::Serving) => game.tap(Mouse::Left).run(1),
        _ => game.run(1),
    };
}

#[test]
fn the_ball_rides_the_paddle_until_it_is_served() {
    let mut game = game().test(Title::default());
    game.tap(Key::Space).press(Key::Left).run(90);
    let paddle = game.first::<Paddle>().unwrap().clone();
    assert_eq!(paddle.bounds().x, FIELD.x);
    assert_eq!(ball(&game).position.x, paddle.position.x);
    assert!(game.shows("Press Space to serve"));

    game.tap(Key::Space).run(10);
    assert!(ball(&game).position.y < paddle.position.y - 50.0);
}

#[test]
fn breaking_a_brick_scores() {
    let mut game = served(game());
    let bricks = game.count::<Brick>();
    game.run_until(|game| game.count::<Brick>() < bricks);
    assert!(game.shared::<Score>().points > 0);
}

#[test]
fn the_ends_of_the_paddle_send_the_ball_sideways() {
    for side in [-1.0, 1.0] {
        let mut game = served(game());
        throw_ball(&mut game, vec2(400.0 + 45.0 * side, 500.0), Vec2::DOWN);
        game.run_until(|game| ball(game).velocity.y < 0.0);
        assert!(ball(&game).velocity.normalized().x * side > 0.7);
    }
}

#[test]
fn a_ball_cannot_stay_level() {
    let mut game = served(game());
    throw_ball(&mut game, vec2(400.0, 400.0), Vec2::RIGHT);
    game.run(60);
    assert!((ball(&game).position.y - 400.0).abs() > 100.0);
}

#[test]
fn caught_capsules_take_effect() {
    let mut game = served(game());
    let paddle = game.first::<Paddle>().unwrap().clone();
    for power in [Power::Wide, Power::Split, Power::Life] {
        game.act(|world| Capsule::spawn(world, power, paddle.position));
    }
    game.run(10);
    assert!(game.first::<Paddle>().unwrap().size().x > paddle.size().x);
    assert_eq!(game.count::<Ball>(), 3);
    assert_eq!(game.shared::<Score>().lives, STARTING_LIVES + 1);
}

#[test]
fn pausing_stops_the_ball() {
    let mut game = served(game());
    let before = ball(&game).position;
    game.tap(Key::Escape).run(120);
    assert!(game.is_in::<Pause>() && game.shows("Level 1"));
    game.tap(Key::Escape);
    assert!(ball(&game).position.distance_to(before) < 10.0);
}

#[test]
fn only_a_better_score_is_saved() {
    for (points, best) in [(300, 500), (800, 800)] {
        let mut game = served(game().with_saved("best", 500));
        game.act(|world| world.shared_mut::<Score>().points = points);
        lose_every_life(&mut game);
        assert!(game.shows("Game over"));
        assert_eq!(game.shows("New best"), points == best);
        assert_eq!(score::best(&game), best);

        game.tap(Key::Space);
        assert_eq!(game.shared::<Score>().points, 0);
    }
}

#[test]
fn a_run_that_is_left_from_the_pause_menu_keeps_its_score() {
    let mut game = served(game().with_saved("best", 500));
    game.act(|world| world.shared_mut::<Score>().points = 800);
    game.tap(Key::Escape).choose("Back to title");
    assert!(game.run(40).shows("Best 800"));
}

#[test]
fn the_demo_plays_until_a_key_and_sets_no_record() {
    let mut game = game().test(Title::default());
    game.run_until(|game| game.scene::<Demo>().is_some());
    game.run_until(|game| game.shared::<Score>().points > 0);
    assert!(game.clone().tap(Key::Space).is_in::<Court>());
    assert!(game.tap(Key::X).is_in::<Title>());
    assert_eq!(score::best(&game), 0);
}

#[test]
fn every_level_fits_the_field() {
    for level in LEVELS {
        let fits = |row: &&str| row.len() as f32 * brick::SIZE.x <= FIELD.width;
        assert!(level.rows.iter().all(fits), "{} is too wide", level.name);
    }
}

#[test]
fn a_good_player_wins_within_ten_minutes() {
    let mut game = served(game());
    while !game.is_in::<Ending>() && game.tick() < 10 * 60 * 60 {
        play_well(&mut game);
    }
    assert!(game.run(40).shows("You win!"), "{:?}", game.texts());
}

#[test]
fn the_seed_varies_the_serve() {
    let serve = |seed| ball(&served(game().seed(seed))).velocity;
    assert_eq!(serve(1), serve(1));
    assert_ne!(serve(1), serve(2));
}

#[test]
fn random_play_never_panics_and_is_deterministic() {
    let monkey = || Monkey::new(|seed| game().seed(seed).test(Title::default())).forbid_warnings();
    monkey().run();
    monkey().seeds(10..13).ticks(900).verify().run();
}

#[test]
fn the_title_looks_as_it_should() {
    game().test(Title::default()).run(120).assert_picture("examples/breakout/title.png");
}
