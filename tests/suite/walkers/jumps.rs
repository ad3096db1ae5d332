//! The ready jump.

use super::*;
use retake::Jump;

#[derive(Clone, Debug)]
struct Jumper {
    jump: Jump,
    jumps: u32,
}

impl Actor for Jumper {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.jumps += u32::from(self.jump.update(body, world, Key::Space));
    }
}

fn jumper() -> Jumper {
    Jumper { jump: Jump::new(64.0, 0.4), jumps: 0 }
}

/// How high it gets, and after how many ticks.
fn peak(game: &mut Playtest, id: ActorId, ticks: u64) -> (f32, u64) {
    let heights = (1..=ticks).map(|tick| (-feet(game.run(1), id).y, tick));
    heights.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

#[test]
fn a_jump_has_its_height_and_time_at_any_tick_rate_and_gravity() {
    for (rate, gravity) in [(30, 900.0), (60, 0.0), (60, 3000.0), (240, 100.0)] {
        for body in [hero(0.0, 0.0), standing(Body::rect(8.0, 14.0).dynamic(), 0.0, 0.0)] {
            let mut game = Game::new("Jump").tick_rate(rate).test(Empty);
            game.act(|world| world.set_gravity(vec2(0.0, gravity)));
            game.add(Thing, block(-50.0, 0.0, 100.0, 10.0));
            let id = game.add(jumper(), body);
            let (height, ticks) = peak(game.run(2).press(Key::Space), id, 2 * u64::from(rate));
            assert_near(height, 64.0, 0.01);
            assert_eq!(
                (ticks, game.get::<Jumper>(id).unwrap().jumps),
                (u64::from(rate) * 2 / 5, 1)
            );
        }
    }
    assert_panics(|| Jump::new(10.0, 0.0), &["above zero"]);
}

#[test]
fn a_tap_is_a_short_hop() {
    for (share, wanted) in [(0.25, 19.9), (1.0, 64.0)] {
        let mut game = yard([]);
        let id =
            game.add(Jumper { jump: jumper().jump.short_hop(share), jumps: 0 }, hero(0.0, 0.0));
        game.run(2).press(Key::Space).run(1).release(Key::Space);
        assert_near(peak(&mut game, id, 60).0, wanted, 0.1);
    }
}

#[test]
fn a_press_counts_just_after_an_edge_and_just_before_landing_and_only_once() {
    for (late, jumps) in [(0, 1), (5, 1), (6, 0)] {
        let mut game = yard([block(-50.0, -500.0, 50.0, 10.0)]);
        let id = game.add(jumper(), hero(0.0, -500.0).moving(vec2(60.0, 0.0)));
        game.run(1).run_until(|game| !game.body(id).unwrap().on_ground());
        game.run(late).tap(Key::Space).run(1).tap(Key::Space).run(5);
        assert_eq!(game.get::<Jumper>(id).unwrap().jumps, jumps, "{late}");
    }
    // It lands in tick 24, and knows so in the next.
    for (early, jumps) in [(7, 1), (8, 0)] {
        let mut game = yard([]);
        let id = game.add(jumper(), hero(0.0, -64.0));
        game.run(24 - early).press(Key::Space).run(120);
        assert_eq!(game.get::<Jumper>(id).unwrap().jumps, jumps, "{early}");
    }
}

#[test]
fn a_jump_leaves_a_slope_and_a_rising_lift() {
    let mut game = yard([ramp(45.0, 400.0)]);
    let id = game.add(jumper(), hero(-10.0, 0.0).moving(vec2(100.0, 0.0)));
    game.run(30).press(Key::Space);
    assert!((0..20).all(|_| !game.run(1).body(id).unwrap().on_ground()));

    let mut game = yard([]);
    let lift = game.add(Thing, block(-50.0, -100.0, 100.0, 10.0).moving(vec2(0.0, -400.0)));
    let id = game.add(jumper(), hero(0.0, -100.0));
    game.run(10).press(Key::Space).run(24);
    assert_near(game.at(lift).y - 5.0 - feet(&game, id).y, 64.0, 0.1);
}
