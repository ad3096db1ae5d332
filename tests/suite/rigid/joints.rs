//! Each kind of joint, and how long one lasts.

use super::*;
use retake::Handle;

/// A rod from (0, 0) to (100, 0), joined to the world.
fn rod(mut game: Playtest, joint: Joint) -> (Playtest, ActorId, Handle) {
    let id = game.add(Thing, Body::rect(100.0, 4.0).at(vec2(50.0, 0.0)).rigid());
    let handle = game.act(|world| world.join(id, None, joint));
    (game, id, handle)
}

fn length(game: &Playtest, joint: Handle) -> f32 {
    let [from, to] = game.joint_ends(joint).unwrap();
    from.distance_to(to)
}

#[test]
fn a_hinge_swings_as_a_pendulum_does_within_its_limits() {
    let (mut game, id, hinge) = rod(airless(), Joint::hinge(Vec2::ZERO));
    game.run_until(|game| body(game, id).angle > math::PI / 2.0);
    assert_near(body(&game, id).spin, (3.0f32 * 900.0 / 100.0).sqrt(), 0.1);
    assert_near(length(&game, hinge), 0.0, 0.1);

    let (mut game, id, _) = rod(airless(), Joint::hinge(Vec2::ZERO).limits(-1.0..=0.5));
    assert_near(body(game.run(90), id).angle, 0.5, 0.01);
}

#[test]
fn a_motor_keeps_its_speed_if_it_is_strong_enough() {
    let (mut game, id, hinge) = rod(airless(), Joint::hinge(Vec2::ZERO).motor(0.0, 60_000.0));
    assert_near(body(game.run(90), id).angle, 0.0, 0.01);
    game.act(|world| world.set_motor(hinge, -2.0, 1e6));
    assert_near(body(game.run(240), id).angle, -8.0, 0.05);

    game.act(|world| world.set_motor(hinge, 0.02, 1e6));
    assert!(!body(game.run(120), id).is_asleep());

    let (mut game, id, _) = rod(airless(), Joint::hinge(Vec2::ZERO).motor(0.0, 40_000.0));
    assert!(body(game.run(90), id).angle > 0.4);
}

#[test]
fn a_rope_is_slack_until_it_is_taut_and_a_spring_has_its_frequency() {
    let (mut game, id, rope) =
        rod(airless(), Joint::rope(vec2(50.0, 0.0), vec2(50.0, -20.0)).length(80.0));
    assert_near(game.run(12).at(id).y, 18.0, 0.5);
    assert_near(length(game.run(60), rope), 80.0, 0.2);

    for mass in [1.0, 50.0] {
        let spring = Joint::spring(vec2(50.0, 0.0), vec2(50.0, -100.0)).springy(1.0, 0.0);
        let (mut game, id, _) = rod(airless(), spring);
        change(&mut game, id, |body| body.mass = mass);
        assert_near(game.run(30).at(id).y, 2.0 * 900.0 / (math::TAU * math::TAU), 1.5);
        assert_near(game.run(30).at(id).y, 0.0, 3.0);
    }
}

#[test]
fn a_slider_keeps_to_its_axis_and_a_weld_to_its_place() {
    let (mut game, id, slider) =
        rod(airless(), Joint::slider(vec2(3.0, 4.0)).limits(-100.0..=50.0));
    assert_near(game.run(90).at(id).distance_to(vec2(80.0, 40.0)), 0.0, 0.2);
    game.act(|world| world.set_motor(slider, -50.0, 1e4));
    assert_near(game.run(60).at(id).distance_to(vec2(50.0, 0.0)), 0.0, 1.0);
    assert_near(body(&game, id).angle, 0.0, 1e-3);

    let mut game = yard();
    let [a, b] = [(0.0, 0.3), (15.0, 1.0)]
        .map(|(x, angle)| game.add(Thing, crate_at(x, -90.0 - x).angle(angle)));
    game.act(|world| world.join(a, b, Joint::weld()));
    game.run(180);
    assert_near(body(&game, b).angle - body(&game, a).angle, 0.7, 0.01);
    assert_near(game.at(a).distance_to(game.at(b)), 21.2, 0.1);
    assert!((body(&game, a).angle - 0.3).abs() > 0.1);
}

#[test]
fn a_joint_goes_when_it_is_cancelled_or_either_actor_is_removed() {
    let mut game = airless();
    let hook = game.add(Thing, Body::circle(1.0).ghost().moving(vec2(10.0, 0.0)));
    let [upper, middle, lower] = [30.0, 60.0, 90.0].map(|y| game.add(Thing, crate_at(0.0, y)));
    let ropes = [(upper, hook), (middle, upper), (lower, middle)].map(|(a, b)| {
        let rope = Joint::rope(game.at(a), game.at(b));
        game.act(|world| world.join(a, b, rope))
    });
    assert_near(game.run(120).at(lower).distance_to(vec2(20.0, 90.0)), 0.0, 4.0);
    game.act(|world| world.remove(middle));
    assert_eq!(ropes.map(|rope| game.joint_ends(rope).is_some()), [true, false, false]);
    assert!(game.run(30).at(lower).y > 190.0 && game.at(upper).y < 31.0);

    let dead = game.act(|world| world.join(lower, middle, Joint::weld()));
    game.act(|world| world.set_motor(dead, 1.0, 1.0));
    game.act(|world| world.cancel(ropes[0]));
    assert!(game.run(30).at(upper).y > 130.0 && game.joint_ends(dead).is_none());
}

#[test]
fn joined_actors_that_are_carried_to_another_scene_stay_joined() {
    let mut game = empty();
    let [a, b] = [0.0, 50.0].map(|x| game.add(Thing, crate_at(x, 0.0)));
    let weld = game.act(|world| world.join(a, b, Joint::weld()));
    game.run(1).act(|world| {
        [a, b].into_iter().for_each(|id| world.carry(id));
        world.go(Empty);
    });
    change(&mut game, a, |body| body.push(vec2(-120.0, 0.0)));
    assert_near(game.run(60).at(b).x, -10.0, 0.5);
    assert!(game.joint_ends(weld).is_some());
}

#[test]
fn a_joint_that_can_do_nothing_says_why() {
    let joining = |first: Body, to_itself: bool, joint: Joint| {
        let mut game = empty();
        let id = game.add(Thing, first);
        game.act(|world| world.join(id, to_itself.then_some(id), joint));
    };
    assert_panics(
        || joining(Body::circle(1.0).dynamic(), false, Joint::weld()),
        &["Thing", ".rigid()"],
    );
    assert_panics(|| joining(crate_at(0.0, 0.0), true, Joint::weld()), &["Thing", "itself"]);
    assert_panics(
        || joining(crate_at(0.0, 0.0), false, Joint::hinge(Vec2::ONE / 0.0)),
        &["finite"],
    );
    assert_panics(|| Joint::weld().motor(1.0, 1.0), &["hinge or a slider"]);
    assert_panics(|| Joint::hinge(Vec2::ZERO).limits(1.0..=-1.0), &["low to high"]);
}

#[test]
fn a_joint_counts_in_the_checksum_and_shows_in_the_physics_view() {
    let seen = |joint: Joint| {
        let (mut game, ..) = rod(empty(), joint);
        game.act(|world| world.set_show_physics(true));
        (game.checksum(), game.picture().pixel(50, 50))
    };
    let [short, long] = [20.0, 90.0].map(|y| seen(Joint::rope(vec2(50.5, 0.0), vec2(50.5, y))));
    assert!(short.0 != long.0 && short.1 != long.1);
}

#[test]
fn a_grabbed_body_follows_comes_to_rest_and_stays_above_the_floor() {
    for mass in [0.1, 1.0, 500.0] {
        let mut game = yard();
        let held = game.add(Thing, crate_at(0.0, -10.0).mass(mass));
        let hand = game.run(200).act(|world| world.join(held, None, Joint::grab(vec2(0.0, -10.0))));
        for target in [vec2(200.0, -300.0), vec2(-100.0, -100.0)] {
            game.act(|world| world.move_anchor(hand, target));
            game.run(8);
        }
        let rested = body(game.run(60), held);
        assert!(rested.position.distance_to(vec2(-100.0, -100.0)) < 2.0, "{:?}", rested.position);
        assert!(rested.velocity.length() < 2.0);
        game.act(|world| world.move_anchor(hand, vec2(-100.0, 400.0)));
        assert_near(body(game.run(120), held).position.y, -10.0, 2.0);
    }
}

#[test]
fn a_spring_with_no_length_damps_an_orbit() {
    let mut game = airless();
    let bob = game.add(Thing, crate_at(0.0, 0.0).moving(vec2(900.0, 0.0)));
    game.act(|world| {
        world.join(bob, None, Joint::spring(Vec2::ZERO, Vec2::ZERO).springy(2.0, 1.0))
    });
    assert!(body(game.run(90), bob).velocity.length() < 1.0);
}
