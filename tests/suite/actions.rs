//! Each kind of action, and how they join.

use crate::support::*;
use retake::actions::*;
use retake::prelude::*;

/// The log after running an action on a fresh actor.
fn logged(action: impl Action, ticks: u64) -> String {
    let mut game = empty();
    let owner = game.add(Thing, square(1.0, 0.0, 0.0));
    game.act(|world| world.schedule(owner, action));
    game.run(ticks).take_log()
}

fn after(action: impl Action, ticks: u64) -> Body {
    let mut game = empty();
    let owner = game.add(Thing, square(1.0, 10.0, 0.0));
    game.act(|world| world.schedule(owner, action));
    game.run(ticks).body(owner).unwrap().clone()
}

#[test]
fn joined_actions_run_on_the_expected_ticks() {
    assert_eq!(logged(mark().then(wait(0.1)).then(mark()).then(mark()), 20), "0 5 5");
    assert_eq!(logged(wait(0.1).and(wait(0.2)).then(mark()), 20), "11");
    assert_eq!(logged(wait(0.1).or(wait(0.2)).then(mark()), 20), "5");
    assert_eq!(logged(every(0.1, mark()), 20), "5 11 17");
    assert_eq!(logged(mark().then(wait(0.1)).forever(), 20), "0 6 12 18");
    assert_eq!(logged(when(|world| world.tick() >= 7, mark()), 20), "7");
    assert_eq!(
        logged(while_true(|world| world.tick() < 13, every(0.05, mark())).then(mark()), 20),
        "2 5 8 11 13"
    );
    assert_eq!(logged(mark().repeat(3).then(mark().repeat(0)), 5), "0 0 0");
    assert_eq!(logged(wait(0.0).then(wait(f32::NAN)).then(wait(-1.0)).then(mark()), 5), "0");
}

#[test]
fn a_forever_of_instant_actions_runs_once_a_tick() {
    assert_eq!(logged(mark().forever(), 4), "0 1 2 3");
    assert_eq!(logged(mark().forever().forever(), 3), "0 1 2");
}

#[test]
fn a_repeat_runs_its_count_wherever_it_is_scheduled_from() {
    let twice = || wait(0.05).then(mark()).repeat(2);
    assert_eq!(logged(twice(), 60), "2 5");
    assert_eq!(logged(run(move |world| _ = world.schedule(None, twice())), 60), "3 6");
    assert_eq!(
        logged(
            call(move |_: &mut Thing, body, world| _ = world.schedule(body.id(), twice()))
                .repeat(2),
            60
        ),
        "3 3 6 6"
    );
}

#[test]
fn lap_100_is_just_like_lap_1() {
    let mut game = empty();
    let owner = game.add(Thing, square(1.0, 10.0, 0.0));
    let out = move_by(vec2(33.0, 7.0), 0.2).ease(Ease::InOutSine).and(turn_by(1.25, 0.1));
    let back = move_by(vec2(-33.0, -7.0), 0.3).and(turn_to(0.0, 0.2));
    game.act(|world| world.schedule(owner, out.then(back).forever()));
    let mut lap = || {
        (0..30)
            .map(|_| game.run(1).body(owner).map(|body| (body.position, body.angle)))
            .collect::<Vec<_>>()
    };
    let first = lap();
    assert_eq!((1..100).map(|_| lap()).last().unwrap(), first);
}

#[test]
fn tweens_pass_the_middle_and_end_exactly() {
    assert_eq!(
        [15, 30, 99].map(|ticks| after(move_to(vec2(30.0, 8.0), 0.5), ticks).position),
        [vec2(20.0, 4.0), vec2(30.0, 8.0), vec2(30.0, 8.0)]
    );
    assert_eq!(
        after(move_by(vec2(5.0, 0.0), 0.2).and(move_by(vec2(0.0, 8.0), 0.4)), 30).position.round(),
        vec2(15.0, 8.0)
    );
    assert_eq!(after(scale_to(3.0, 0.1).then(scale_by(0.5, 0.1)), 12).scale, vec2(1.5, 1.5));
    assert_eq!(after(fade_to(0.5, 0.1).then(fade_by(-0.25, 0.1)), 12).opacity, 0.25);
    assert_eq!(
        after(tint_to(Color::RED, 0.1).then(tint_by(Color::rgb(51, 51, 51), 0.1)), 12).color,
        Color::rgb(51, 0, 0)
    );
    assert_near(
        after(turn_to(math::TAU - 1.0, 0.2), 6).angle.rem_euclid(math::TAU),
        math::TAU - 0.5,
        1e-5,
    );
    assert_eq!(logged(tween_with(0.0, 3.0, 0.05, |value, world| log(world, value)), 9), "1 2 3");
}

#[test]
fn every_easing_goes_from_0_to_1_without_a_jump() {
    use Ease::*;
    let families = [
        [InSine, OutSine, InOutSine],
        [InQuad, OutQuad, InOutQuad],
        [InCubic, OutCubic, InOutCubic],
        [InExpo, OutExpo, InOutExpo],
        [InBack, OutBack, InOutBack],
        [InElastic, OutElastic, InOutElastic],
        [InBounce, OutBounce, InOutBounce],
    ];
    for ease in families.into_iter().flatten().chain([Linear]) {
        let curve: Vec<_> = (0..=1000).map(|step| ease.at(step as f32 / 1000.0)).collect();
        assert_eq!((curve[0], curve[1000]), (0.0, 1.0));
        assert!(curve.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{ease:?}");
    }
    assert_eq!(
        [InQuad, OutQuad, InOutQuad, InCubic].map(|ease| ease.at(0.25)),
        [0.0625, 0.4375, 0.125, 0.015625]
    );
    assert!(OutBack.at(0.7) > 1.0 && InBack.at(0.3) < 0.0);
}

#[derive(Clone, Debug)]
struct Lamp {
    glow: f32,
}

impl Actor for Lamp {}

#[test]
fn an_actor_can_follow_blink_and_tween_a_field() {
    let mut game = empty();
    let prey = game.add(Thing, square(1.0, 100.0, 20.0).visible(false));
    let lamp = game.add(Lamp { glow: 1.0 }, square(10.0, 20.0, 20.0));
    game.act(|world| {
        world.schedule(lamp, blink(2, 0.2).then(tween(|lamp: &mut Lamp| &mut lamp.glow, 3.0, 0.1)))
    });
    let seen: String = (0..14)
        .map(|_| if game.run(1).picture().pixel(20, 20) == Color::WHITE { '#' } else { '.' })
        .collect();
    assert_eq!(seen, "..###...######");
    assert_eq!(game.run(4).get::<Lamp>(lamp).unwrap().glow, 3.0);

    game.act(|world| world.schedule(lamp, follow(prey, 60.0).then(remove())));
    assert_eq!([30, 300].map(|ticks| game.run(ticks).at(lamp).x.round()), [50.0, 100.0]);
    game.act(|world| world.remove(prey));
    assert!(!game.run(1).exists(lamp));
}

#[test]
fn actions_stop_at_once_when_cancelled_or_their_owner_is_removed() {
    assert_eq!(logged(remove().then(mark()), 5), "");
    assert_eq!(logged(remove().and(mark()), 5), "");
    assert_eq!(logged(mark().then(remove()).repeat(3), 5), "0");
    let give_up = call(|_: &mut Thing, body, world| world.cancel_actions(body.id()));
    assert_eq!(logged(give_up.then(mark()), 5), "");
}

#[test]
fn an_action_that_needs_an_owner_says_so() {
    let mut game = empty();
    game.act(|world| world.schedule(None, move_by(Vec2::ONE, 1.0)));
    assert_panics(|| game.run(1), &["`None` as its owner"]);
}

#[derive(Clone)]
struct Countdown(f32);

impl Action for Countdown {
    fn tick(&mut self, step: Step, world: &mut World) -> Progress {
        self.0 -= step.dt();
        step.body(world).position.x += 1.0;
        Progress::done_if(self.0 <= 0.0)
    }
}

#[test]
fn a_games_own_action_runs_once_a_tick_with_the_time_step() {
    assert_eq!(after(Countdown(0.09).repeat(2), 60).position.x, 22.0);
    assert_eq!(logged(Countdown(0.09).then(mark()), 60), "5");
}
