//! Who is told of touching whom, and when.

use crate::support::*;
use retake::Dice;
use retake::prelude::*;

#[test]
fn contacts_are_exactly_the_pairs_that_brute_force_finds() {
    // A few sensors among solids are paired in another way than many are.
    for (seed, sensors) in (0..30).zip([150, 150, 12, 8, 7, 4].into_iter().cycle()) {
        let (mut game, dice) = (empty(), Dice::new(seed));
        for number in 0..150 {
            let size = *dice.pick(&[2, 8, 8, 30, 400]) as f32;
            let at = *dice.pick(&[Vec2::ZERO, vec2(9000.0, -7000.0)])
                + vec2(dice.random(0..150) as f32, dice.random(0..150) as f32);
            let shape =
                if dice.chance(0.5) { Body::circle(size / 2.0) } else { Body::rect(size, 8.0) };
            let body = shape.at(at).groups(dice.random(1..4)).mask(dice.random(1..4));
            let body = if number * sensors % 150 < sensors { body } else { body.solid() };
            game.add(Thing, if dice.chance(0.1) { body.ghost() } else { body });
        }
        game.run(1);
        for a in game.bodies::<Thing>() {
            let wanted =
                game.bodies::<Thing>().filter(|b| a.id() != b.id() && touch(a, b)).map(Body::id);
            assert!(game.contacts(a.id()).map(|contact| contact.other).eq(wanted), "seed {seed}");
        }
        assert!(game.contact_count() > sensors, "seed {seed}");
    }
}

#[test]
fn bodies_far_away_change_nothing() {
    let play = |seed, strangers| {
        let (mut game, dice) = (empty(), Dice::new(seed));
        game.act(|world| world.set_gravity(vec2(0.0, 400.0)));
        let cell = || 10.0 * dice.random(0..12) as f32;
        for _ in 0..40 {
            let size = *dice.pick(&[10.0, 20.0]);
            game.add(Thing, square(size, cell(), 80.0 + cell()).solid());
        }
        let balls = Vec::from_iter((0..5).map(|_| {
            let ball = Body::circle(5.0).at(vec2(cell() + 5.0, cell() - 70.0));
            game.add(Spy::default(), ball.dynamic().bounce(0.8).named("ball"))
        }));
        for place in 0..strangers {
            game.add(Thing, square(4.0, 9000.0 + 20.0 * place as f32, 0.0).dynamic());
        }
        game.run(90);
        (Vec::from_iter(balls.iter().map(|&ball| game.at(ball))), game.take_log())
    };
    (0..20).for_each(|seed| assert_eq!(play(seed, 0), play(seed, 12), "seed {seed}"));
}

fn touch(a: &Body, b: &Body) -> bool {
    let core = |body: &Body| {
        if body.is_round() { (Vec2::ZERO, body.size().x / 2.0) } else { (body.size() / 2.0, 0.0) }
    };
    let ((half_a, radius_a), (half_b, radius_b)) = (core(a), core(b));
    let apart = ((a.position - b.position).abs() - half_a - half_b).max(Vec2::ZERO).length();
    let ghost = [a, b].iter().any(|body| body.solidity == retake::Solidity::Ghost);
    apart <= radius_a + radius_b + 0.01
        && a.groups & b.mask != 0
        && b.groups & a.mask != 0
        && !ghost
        && [a, b].iter().any(|body| body.solidity == retake::Solidity::Sensor)
}

#[test]
fn a_fast_sensor_touches_all_that_it_passes_nearest_first() {
    let mut game = empty();
    for (name, x) in [("far", 900.0), ("near", 300.0), ("middle", 600.0)] {
        game.add(Thing, square(2.0, x, 0.0).named(name));
    }
    game.add(Thing, square(2.0, 450.0, 3.5).named("missed"));
    let bullet = game.add(Spy::default(), Body::circle(1.0).moving(vec2(60_000.0, 0.0)));
    assert_eq!(game.run(2).take_log(), "+near -near +middle -middle +far -far");
    let first = game.get::<Spy>(bullet).unwrap().touches[0];
    assert_eq!((first.normal, first.point.round()), (Vec2::LEFT, vec2(299.0, 0.0)));
}

#[test]
fn a_fast_ball_touches_what_lies_on_each_leg_of_its_bounce() {
    let mut game = empty();
    game.add(Thing, Body::rect(10.0, 2000.0).at(vec2(306.0, 0.0)).solid().named("wall"));
    for (name, x, y) in [("out", 150.0, 150.0), ("back", 150.0, 450.0), ("chord", 50.0, 250.0)] {
        game.add(Thing, square(6.0, x, y).named(name));
    }
    game.add(
        Spy::default(),
        Body::circle(1.0).moving(vec2(30_000.0, 30_000.0)).dynamic().bounce(1.0),
    );
    assert_eq!(game.run(1).take_log(), "+out -out +wall -wall +back -back");
}

#[test]
fn a_teleport_touches_nothing_on_the_way() {
    let mut game = empty();
    game.add(Thing, square(10.0, 40.0, 0.0).named("between"));
    let jumper = game.add(Spy::default(), square(10.0, 0.0, 0.0));
    game.act(|world| {
        world.schedule(jumper, call(|_: &mut Spy, body, _| body.teleport(vec2(80.0, 0.0))))
    });
    assert_eq!(game.run(3).take_log(), "");
}

#[derive(Clone, Debug)]
struct Eater;

impl Actor for Eater {
    fn touch(&mut self, _: &mut Body, contact: Contact, world: &mut World) {
        world.remove(contact.other);
    }
}

#[test]
fn what_has_just_been_removed_begins_and_ends_no_other_contact() {
    let mut game = empty();
    game.add(Eater, square(10.0, -9.0, 0.0));
    game.add(Thing, square(10.0, 0.0, 0.0).named("coin"));
    game.add(Spy::default(), square(10.0, 9.0, 0.0));
    assert_eq!(game.run(3).take_log(), "");
}

#[test]
fn contacts_survive_the_removal_of_others() {
    let mut game = empty();
    let others = [0.0, 50.0, 100.0].map(|x| game.add(Thing, square(10.0, x, 0.0).named("friend")));
    let spy = game.add(Spy::default(), square(10.0, 55.0, 0.0));
    assert_eq!(game.run(1).take_log(), "+friend");
    game.act(|world| [others[0], others[2]].map(|id| world.remove(id)));
    assert_eq!(game.contacts(spy).map(|contact| contact.other).collect::<Vec<_>>(), [others[1]]);
    assert_eq!(game.run(2).take_log(), "");
    game.act(|world| world.remove(others[1]));
    assert_eq!(game.run(2).take_log(), "-friend");
}

#[test]
fn a_huge_body_and_a_crowd_on_one_point_have_just_their_contacts() {
    let mut game = empty();
    game.add(Thing, Body::rect(1e12, 1e12));
    for _ in 0..300 {
        game.add(Thing, square(4.0, 7.0, 7.0).dynamic());
    }
    assert!((300..=301 * 300 / 2).contains(&game.run(1).contact_count()));
    assert!(game.run(20).bodies::<Thing>().all(|body| body.position.length() < 1000.0));
}
