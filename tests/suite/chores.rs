//! Noise, hit-stop, playing backward, cursors and figures.

use crate::support::*;
use retake::draw::{Animation, Playback};
use retake::{Cursor, Dice, Noise, prelude::*};

#[test]
fn noise_is_smooth_varied_and_set_by_its_seed() {
    let samplers: [fn(&Noise, Vec2) -> f32; 3] =
        [|it, at| it.along(at.x), Noise::at, |it, at| it.at_depth(at, at.x - at.y)];
    for (sample, octaves) in samplers.into_iter().flat_map(|sample| [(sample, 1), (sample, 4)]) {
        let ([noise, other], dice) =
            ([7, 8].map(|seed| Noise::new(seed).octaves(octaves)), Dice::new(1));
        // Whole numbers, as cells are: plain gradient noise is zero at all of them.
        let whole = || dice.random(-3000..3000) as f32;
        let points = Vec::from_iter((0..3000).map(|_| vec2(whole(), whole())));
        let mean = |of: &dyn Fn(Vec2) -> f32| points.iter().map(|&at| of(at)).sum::<f32>() / 3000.0;
        assert_near(mean(&|at| sample(&noise, at)), 0.0, 0.05);
        assert_near(mean(&|at| sample(&noise, at).powi(2)).sqrt(), 0.35, 0.1);
        assert_near(mean(&|at| sample(&noise, at) * sample(&other, at)), 0.0, 0.02);
        assert!(mean(&|at| f32::from(sample(&noise, at).abs() >= 1.0)) < 0.02);

        let wide = noise.scale(64.0);
        assert!(points.iter().all(|&at| sample(&wide, at * 64.0) == sample(&noise, at)));
        let along = Vec::from_iter((-2000..2000).map(|x| sample(&wide, vec2(x as f32 / 4.0, 5.0))));
        assert!(along.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.04));
    }
    for far in [f32::NAN, f32::INFINITY, f32::MIN] {
        assert!(Noise::new(0).octaves(16).at(vec2(far, 1.0)).abs() <= 1.0);
    }
}

#[derive(Clone, Debug)]
struct Fighter;

impl Actor for Fighter {
    fn update(&mut self, _: &mut Body, world: &mut World) {
        if world.input().pressed(Key::X) {
            world.hit_stop(0.1);
            world.hit_stop(0.05);
        }
        if world.input().pressed(Key::Space) {
            log(world, format!("jump@{}", world.tick()));
        }
    }
}

#[test]
fn a_hit_stop_holds_the_scene_and_loses_no_press() {
    let mut game = empty();
    let fighter = game.add(Fighter, square(8.0, 100.0, 100.0).moving(vec2(60.0, 0.0)));
    game.keep_history().tap(Key::X);
    let (at, time, picture) = (game.at(fighter), game.time(), game.picture());
    game.run(2).tap(Key::Space).run(3);
    assert!((game.at(fighter), game.time()) == (at, time) && game.picture() == picture);
    let checksum = game.run(3).checksum();
    assert_near(game.at(fighter).x, at.x + 3.0, 0.01);
    assert_eq!(game.seek(4).seek(10).checksum(), checksum);
    assert_eq!(game.take_log(), "jump@7");
}

fn frames(animation: &mut Animation, count: usize) -> String {
    (0..count).map(|_| (animation.frame().to_string(), animation.advance(0.1)).0).collect()
}

fn four_frames(playback: Playback) -> Animation {
    let sheet = Sheet::grid(&Image::from_fn(4, 1, |_, _| Color::WHITE), 1, 1);
    sheet.clip("all", 0..4, 10.0).playback("all", playback).into()
}

#[test]
fn a_negative_speed_plays_backward_from_the_end() {
    let cases = [
        (Playback::Loop, "32103210"),
        (Playback::Once, "32100000"),
        (Playback::PingPong, "12321012"),
    ];
    for (playback, wanted) in cases {
        let mut animation = four_frames(playback);
        animation.speed = -1.0;
        assert!(!animation.is_finished());
        assert_eq!((&*frames(&mut animation, 8), animation.is_finished()), (wanted, true));
    }
}

#[test]
fn a_clip_turns_back_from_where_it_is_however_long_it_has_rested() {
    let mut door = four_frames(Playback::Once);
    let legs = [(1.0, 3), (-1.0, 9), (1.0, 9), (-2.0, 3)].map(|(speed, count)| {
        door.speed = speed;
        frames(&mut door, count)
    });
    assert_eq!(legs, ["012", "210000000", "012333333", "310"]);
}

#[test]
fn the_last_cursor_that_is_set_counts() {
    let (mut game, sword) = (empty(), Image::from_fn(8, 8, |_, _| Color::RED));
    game.act(|world| {
        (world.set_cursor(Cursor::Hidden), world.set_cursor_image(sword.clone(), Vec2::ONE))
    });
    assert_eq!(game.cursor(), (Cursor::Visible, Some(sword)));
    game.act(|world| world.set_cursor(Cursor::Hand));
    assert_eq!(game.cursor(), (Cursor::Hand, None));
    let large = Image::from_fn(129, 8, |_, _| Color::RED);
    assert_panics(
        || game.act(|world| world.set_cursor_image(large, Vec2::ZERO)),
        &["128", "129x8"],
    );
}

#[test]
fn a_games_own_figure_can_be_read_and_is_not_on_the_screen() {
    let mut game = empty();
    game.act(|world| {
        world.show(Overlay::Game, |canvas, world| canvas.figure("tick", world.tick()))
    });
    assert_eq!((game.run(3).figure("tick"), game.figure("other")), (Some("3".into()), None));
    assert!(game.texts().is_empty());
}

#[test]
fn a_limit_of_no_frames_is_refused() {
    assert_panics(|| game().fps(0).test(Empty), &["from 1 to 1000", "not 0"]);
}

#[test]
fn a_cursors_shape_belongs_to_its_scene() {
    let mut game = empty();
    game.act(|world| world.set_cursor(Cursor::Grabbing));
    game.act(|world| _ = world.push(retake::ui::Pause::new()));
    assert_eq!(game.cursor().0, Cursor::Visible);
    assert_eq!(game.choose("Resume").cursor().0, Cursor::Grabbing);
    game.act(|world| _ = world.go(Empty));
    assert_eq!(game.cursor().0, Cursor::Visible);
    game.act(|world| (world.set_cursor(Cursor::Hidden), _ = world.go(Empty)));
    assert_eq!(game.cursor().0, Cursor::Hidden);
}
