//! Polygons, capsules and turned boxes, and trying a shape somewhere.

use crate::support::*;
use retake::{AnyKind, Dice, prelude::*};

fn points<const N: usize>(pairs: [(f32, f32); N]) -> [Vec2; N] {
    pairs.map(|(x, y)| vec2(x, y))
}

/// 60 wide and tall from (0, 0), with a hollow of 40 x 50 that is open at the top.
fn cup() -> Body {
    let inside = [(10.0, 0.0), (10.0, 50.0), (50.0, 50.0), (50.0, 0.0)];
    let outside = [(60.0, 0.0), (60.0, 60.0), (0.0, 60.0), (0.0, 0.0)];
    Body::polygon(&[points(inside), points(outside)].concat())
}

/// The distance to an outline, and below zero inside it.
fn signed_distance(outline: &[Vec2], point: Vec2) -> f32 {
    let (mut least, mut inside) = (f32::INFINITY, false);
    for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let share = ((point - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0);
        least = least.min(point.distance_to(a.lerp(b, share)));
        let crosses = (a.y > point.y) != (b.y > point.y);
        inside ^= crosses && point.x < a.lerp(b, (point.y - a.y) / (b.y - a.y)).x;
    }
    if inside { -least } else { least }
}

/// Concave, mostly. Every other one has whole coordinates, and so edges that are upright or in line.
fn star(dice: &Dice) -> Vec<Vec2> {
    let count = dice.random(4..24);
    let ray = |at| Vec2::from_angle((at as f32 + dice.random(0.0..0.5)) * math::TAU / count as f32);
    let mut star: Vec<_> = (0..count).map(|at| ray(at) * dice.random(20.0..60.0)).collect();
    if dice.chance(0.5) {
        star.iter_mut().for_each(|point| *point = point.round());
        star.reverse();
    }
    star
}

#[test]
fn a_concave_polygon_is_just_the_shape_that_was_given_at_any_angle() {
    for seed in 0..150 {
        let (dice, mut game) = (Dice::new(seed), empty());
        let (given, angle) = (star(&dice), if seed % 2 == 0 { 0.0 } else { dice.random(0.0..7.0) });
        let body = Body::polygon(&given).angle(angle).solid();
        let outline: Vec<_> =
            given.iter().map(|&at| body.position + (at - body.position).turned(angle)).collect();
        game.add(Thing, body.clone());
        for _ in 0..40 {
            let at = vec2(dice.random(-80.0..80.0), dice.random(-80.0..80.0));
            let (distance, radius) = (signed_distance(&outline, at), dice.random(1.0..20.0));
            if distance.abs() > 0.02 && (distance - radius).abs() > 0.02 {
                assert_eq!(body.contains(at), distance < 0.0, "seed {seed}");
                assert_eq!(
                    game.is_free(&Body::circle(radius), at),
                    distance > radius,
                    "seed {seed}"
                );
                assert_eq!(
                    game.near::<Thing>(at, radius).count() == 1,
                    distance < radius,
                    "seed {seed}"
                );
            }
            let from = Vec2::from_angle(dice.random(0.0..7.0)) * 200.0;
            let hit = game.sweep(&Body::circle(radius).at(from), outline[0]).unwrap();
            assert_near(signed_distance(&outline, hit.position), radius, 0.02);
            assert_near(signed_distance(&outline, hit.point), 0.0, 0.11);
            if let Some(hit) = game.ray::<Thing>(from, at) {
                assert_near(signed_distance(&outline, hit.point), 0.0, 0.01);
            } else {
                assert!(distance > -0.01, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_polygon_that_is_none_is_named() {
    let refuses = |given: &[Vec2], words| assert_panics(|| Body::polygon(given), words);
    refuses(
        &points([(0.0, 0.0), (10.0, 10.0), (10.0, 0.0), (0.0, 10.0)]),
        &["crosses itself", "(5, 5)"],
    );
    refuses(&points([(0.0, 0.0), (10.0, 0.0), (0.0, 10.0), (10.0, 10.0)]), &["crosses itself"]);
    let stepped = [(0.0, 0.0), (5.0, 0.0), (5.0, 10.0), (10.0, 10.0), (10.0, 5.0), (0.0, 5.0)];
    refuses(&points(stepped), &["crosses itself"]);
    let pentagram: Vec<_> =
        (0..5).map(|at| Vec2::from_angle(at as f32 * math::TAU * 0.4) * 9.0).collect();
    refuses(&pentagram, &["crosses itself"]);
    refuses(&points([(0.0, 0.0), (1.0, 1.0), (3.0, 3.0)]), &["no area"]);
    refuses(&[], &["no area"]);
    refuses(&points([(0.0, 0.0), (1.0, f32::NAN), (3.0, 3.0)]), &["finite"]);
    refuses(&vec![Vec2::ZERO; 5000], &["5000", "4096"]);

    let repeats = [(0.0, 0.0), (0.0, 0.0), (5.0, 0.0), (10.0, 0.0), (0.0, 10.0), (0.0, 0.0)];
    assert_eq!(Body::polygon(&points(repeats)).bounds(), Rect::new(0.0, 0.0, 10.0, 10.0));
}

#[test]
fn only_the_new_shapes_turn_with_their_angle() {
    let (tip, side) = (vec2(0.0, 19.0), vec2(19.0, 0.0));
    let upright = Body::rect(40.0, 4.0).angle(math::PI / 2.0);
    assert!(upright.contains(side) && !upright.contains(tip));
    for body in [upright.turned(math::PI / 2.0), Body::capsule(40.0, 4.0).angle(math::PI / 2.0)] {
        assert!(body.contains(tip) && !body.contains(side) && !body.is_round());
        assert_near(body.bounds().size().distance_to(vec2(4.0, 40.0)), 0.0, 1e-4);
    }
    assert!(!Body::capsule(40.0, 4.0).contains(vec2(19.9, 1.9)));

    let mut body = cup();
    assert!(!body.contains(vec2(30.0, 30.0)));
    body.reshape(Body::rect(60.0, 60.0));
    assert!(body.contains(vec2(30.0, 30.0)));
}

#[test]
fn a_sensor_touches_by_its_true_shape_however_fast_the_other_goes() {
    let mut game = empty();
    let zone = game.add(Spy::default(), cup().named("cup"));
    let ball = game
        .add(Thing, Body::circle(5.0).at(vec2(30.0, -20.0)).moving(vec2(0.0, 60.0)).named("ball"));
    assert_eq!(game.run(64).take_log(), "");
    assert_eq!(game.run(2).take_log(), "+ball");
    let contact = game.get::<Spy>(zone).unwrap().touches[0];
    assert_eq!((contact.normal, contact.point.round()), (Vec2::DOWN, vec2(30.0, 50.0)));
    assert_eq!(game.run(25).take_log(), "-ball");
    game.act(|world| world.remove(ball));

    game.add(
        Thing,
        Body::capsule(9.0, 1.0)
            .angle(1.0)
            .at(vec2(-99.0, 30.0))
            .moving(vec2(6e4, 0.0))
            .named("shot"),
    );
    assert_eq!(game.run(2).take_log(), "+shot -shot");
}

#[test]
fn a_blade_that_spins_touches_what_it_reaches() {
    let mut game = empty();
    game.add(Spy::default(), Body::rect(100.0, 2.0).turned(0.0).spin(math::PI / 2.0));
    game.add(Thing, square(4.0, 0.0, 45.0).named("post"));
    assert_eq!(game.run(50).take_log(), "");
    assert_eq!(game.run(10).take_log(), "+post");
    assert_eq!(game.near::<AnyKind>(vec2(0.0, -45.0), 0.0).count(), 1);
    assert_eq!(game.run(10).take_log(), "-post");
}

#[test]
fn dynamic_bodies_slide_bounce_and_rest_on_them() {
    let mut game = empty();
    game.act(|world| world.set_gravity(vec2(0.0, 900.0)));
    game.add(Thing, cup().solid());
    let caught = game.add(Spy::default(), Body::circle(4.0).at(vec2(30.0, -50.0)).dynamic());
    game.add(Thing, Body::rect(900.0, 4.0).turned(0.5).at(vec2(1000.0, 0.0)).solid());
    let [slides, sticks] = [(1000.0, 0.0), (900.0, 1.0)].map(|(x, friction)| {
        game.add(
            Thing,
            square(8.0, x, (x - 1000.0) * math::tan(0.5) - 9.0).dynamic().friction(friction),
        )
    });
    game.add(Thing, Body::capsule(200.0, 1.0).angle(math::PI / 4.0).at(vec2(-1000.0, 0.0)).solid());
    let shot = Body::circle(1.0).at(vec2(-1500.0, 0.0)).moving(vec2(1e5, 0.0));
    let shot = game.add(Thing, shot.dynamic().bounce(1.0).gravity_scale(0.0));

    game.run(60);
    assert_near(game.at(caught).y, 46.0, 0.01);
    assert!(game.body(caught).unwrap().on_ground());
    assert_eq!(game.get::<Spy>(caught).unwrap().touches.len(), 1);
    assert_near(game.body(slides).unwrap().velocity.length(), 900.0 * math::sin(0.5), 1.0);
    assert_near(game.at(sticks).x, 900.0, 0.5);
    assert_near(game.body(shot).unwrap().velocity.distance_to(vec2(0.0, 1e5)), 0.0, 1.0);
}

#[test]
fn a_sweep_stops_at_the_first_thing_that_would_stop_a_body() {
    let mut game = empty();
    let map = Map::from_rows(&["....#"], 20, &[('#', Tile::colored(Color::GRAY).solid())]);
    game.act(|world| world.set_map(map));
    let own = game.add(Thing, square(10.0, 5.0, 10.0).dynamic().mask(1));
    game.add(Thing, square(10.0, 20.0, 10.0));
    game.add(Thing, square(10.0, 30.0, 10.0).solid().groups(2));
    let ledge = game.add(Thing, square(10.0, 45.0, 10.0).one_way());
    let body = game.body(own).unwrap().clone();

    let hit = game.sweep(&body, vec2(500.0, 10.0)).unwrap();
    assert_eq!((hit.position.round(), hit.point.round()), (vec2(75.0, 10.0), vec2(80.0, 10.0)));
    assert_eq!((hit.normal, hit.other), (Vec2::LEFT, None));
    assert_eq!(game.sweep(&body, vec2(75.0, 10.0)), None);
    let falling = body.clone().at(vec2(45.0, -50.0));
    assert_eq!(game.sweep(&falling, vec2(45.0, 50.0)).unwrap().other, Some(ledge));

    let frees = [5.0, 20.0, 30.0, 45.0, 75.0, 76.0].map(|x| game.is_free(&body, vec2(x, 10.0)));
    assert_eq!(frees, [true, true, true, true, true, false]);
    assert!(!game.is_free(&Body::circle(2.0), body.position));
}

#[test]
fn they_are_drawn_as_they_are_and_count_in_the_checksum() {
    let checksum = |body: Body| {
        let mut game = empty();
        game.add(Thing, body.at(vec2(30.0, 30.0)));
        let picture = game.run(1).picture();
        let shown = [(30, 30), (1, 1), (58, 1)].map(|(x, y)| picture.pixel(x, y) == Color::WHITE);
        (game.checksum(), shown)
    };
    let wedge = Body::polygon(&points([(0.0, 0.0), (60.0, 55.0), (0.0, 60.0)]));
    let all =
        [Body::rect(60.0, 60.0), Body::rect(60.0, 60.0).turned(0.0), cup(), wedge].map(checksum);
    assert_eq!([all[2].1, all[3].1], [[false, true, true], [true, all[3].1[1], false]]);
    assert_eq!(std::collections::BTreeSet::from(all.map(|it| it.0)).len(), 4);
}
