//! Walkers: slopes, steps, platforms and corners.

mod hills;
mod jumps;

use crate::support::*;
use retake::{prelude::*, testing::Playtest};

/// Sets its velocity across in each tick; and downward too, if that is given.
#[derive(Clone, Debug, Default)]
struct Hiker {
    across: f32,
    down: Option<f32>,
    walls: Vec<Vec2>,
    touches: u32,
}

impl Actor for Hiker {
    fn update(&mut self, body: &mut Body, _: &mut World) {
        body.velocity = vec2(self.across, self.down.unwrap_or(body.velocity.y));
    }

    fn touch(&mut self, _: &mut Body, _: Contact, _: &mut World) {
        self.touches += 1;
    }

    fn touch_wall(&mut self, _: &mut Body, hit: WallHit, _: &mut World) {
        self.walls.push(hit.normal);
    }
}

fn going(across: f32) -> Hiker {
    Hiker { across, ..Hiker::default() }
}

fn shapes() -> [Body; 3] {
    [Body::rect(8.0, 14.0), Body::circle(7.0), Body::capsule(8.0, 14.0)].map(Body::walker)
}

/// With its feet at a point.
fn standing(body: Body, x: f32, y: f32) -> Body {
    let half = body.size().y / 2.0;
    body.at(vec2(x, y - half))
}

fn hero(x: f32, y: f32) -> Body {
    standing(Body::rect(8.0, 14.0).dynamic().walker(), x, y)
}

fn block(x: f32, y: f32, width: f32, height: f32) -> Body {
    Body::rect(width, height).at(vec2(x + width / 2.0, y + height / 2.0)).solid()
}

/// From (0, 0) up to the right.
fn ramp(degrees: f32, width: f32) -> Body {
    let top = -width * math::tan(degrees.to_radians());
    Body::polygon(&[Vec2::ZERO, vec2(width, top), vec2(width, 0.0)]).solid()
}

/// With gravity, a floor at 0, and these.
fn yard(solids: impl IntoIterator<Item = Body>) -> Playtest {
    let mut game = empty();
    game.act(|world| world.set_gravity(vec2(0.0, 900.0)));
    game.add(Thing, block(-1000.0, 0.0, 2000.0, 20.0));
    solids.into_iter().for_each(|solid| _ = game.add(Thing, solid));
    game
}

fn feet(game: &Playtest, id: ActorId) -> Vec2 {
    vec2(game.at(id).x, game.body(id).unwrap().bounds().bottom())
}

fn change(game: &mut Playtest, id: ActorId, change: impl FnOnce(&mut Body)) {
    game.act(|world| change(world.body_mut(id).unwrap()));
}

#[test]
fn a_walker_rests_on_a_slope_and_knows_its_normal() {
    for (degrees, body) in
        [10.0f32, 30.0, 45.0, 50.0].into_iter().flat_map(|it| shapes().map(|body| (it, body)))
    {
        let mut game = yard([ramp(degrees, 100.0)]);
        let id = game.add(Thing, body.at(vec2(50.0, -100.0)));
        assert_eq!(game.body(id).unwrap().air_time(), f32::INFINITY);
        let landed = game.run(60).at(id);
        assert_near(landed.x, 50.0, 0.01);
        assert_eq!(game.run(600).at(id), landed, "{degrees}");
        let body = game.body(id).unwrap();
        let wanted = Vec2::UP.turned(-degrees.to_radians());
        assert_near(body.ground_normal().unwrap().distance_to(wanted), 0.0, 1e-4);
        assert_eq!((body.air_time(), body.velocity, body.on_wall()), (0.0, Vec2::ZERO, false));
    }
}

#[test]
fn a_slope_past_the_steepest_is_a_wall_that_it_slides_down() {
    for (steepest, degrees) in [(50.0f32, 55.0), (50.0, 80.0), (20.0, 30.0)] {
        for body in shapes().map(|body| body.steepest(steepest.to_radians())) {
            let mut game = yard([ramp(degrees, 60.0)]);
            let walking = game.add(going(120.0), standing(body.clone(), -40.0, 0.0));
            game.run(30);
            (0..20).for_each(|_| assert_near(feet(game.run(1), walking).y, 0.0, 0.02));
            assert!(game.body(walking).is_some_and(|it| it.on_ground() && it.wall_side() == 1.0));
            game.act(|world| world.remove(walking));

            let pressing = game.add(going(120.0), body.at(vec2(20.0, -150.0)));
            game.act(|world| world.get_mut::<Hiker>(pressing).unwrap().across = 10.0);
            game.run_until(|game| game.body(pressing).unwrap().on_ground());
            assert_near(feet(&game, pressing).y, 0.0, 0.02);
        }
    }
    let mut game = yard([ramp(70.0, 60.0)]);
    let goat = game.add(going(30.0), hero(-10.0, 0.0).steepest(1.3));
    assert!(game.run(60).at(goat).y < -60.0);
    assert_panics(|| hero(0.0, 0.0).steepest(45.0), &["radians", "to_radians"]);
}

#[test]
fn it_takes_steps_up_to_its_height_both_ways_at_any_speed() {
    for speed in [3.0, 60.0, 900.0] {
        for (height, climbs) in [(0.3, true), (4.0, true), (4.5, false)] {
            for body in shapes() {
                let case = format!("{speed} {height} {:?}", body.size());
                let mut game = yard([block(0.0, -height, 12.0, height)]);
                let id = game.add(going(speed), standing(body, -10.0, 0.0));
                for _ in 0..(36.0 * 60.0 / speed) as u32 + 1 {
                    game.run(1);
                    let body = game.body(id).unwrap();
                    assert!(body.on_ground() && game.is_free(body, body.position), "{case}");
                }
                assert_eq!(game.at(id).x > 20.0, climbs, "{case}: {:?}", game.at(id));
                assert_near(feet(&game, id).y, 0.0, 0.02);
            }
        }
    }
    let mut game = yard([block(0.0, -10.0, 100.0, 10.0)]);
    let id = game.add(going(60.0), hero(-10.0, 0.0).step_height(10.0));
    assert_eq!(feet(game.run(30), id).y, -10.0);
}

#[test]
fn a_low_bump_with_steep_sides_is_a_step() {
    let bump = [vec2(0.0, 0.0), vec2(1.5, -3.5), vec2(10.0, -3.5), vec2(11.5, 0.0)];
    for body in shapes() {
        let mut game = yard([Body::polygon(&bump).solid()]);
        let id = game.add(going(12.0), standing(body, -10.0, 0.0));
        assert!(game.run(180).at(id).x > 22.0, "{:?}", game.at(id));
    }
}

#[test]
fn it_falls_from_a_ledge_and_counts_its_time_in_the_air() {
    let mut game = yard([block(-50.0, -100.0, 50.0, 10.0)]);
    let id = game.add(going(60.0), hero(-10.0, -100.0));
    game.run(1).run_until(|game| !game.body(id).unwrap().on_ground());
    assert_near(game.at(id).x, 4.5, 0.51);
    assert_eq!((feet(&game, id).y, game.body(id).unwrap().ground_normal()), (-100.0, None));
    assert_near(game.run(11).body(id).unwrap().air_time(), 0.2, 1e-5);
    assert_eq!(game.run(30).body(id).unwrap().air_time(), 0.0);
    assert_panics(|| Body::circle(1.0).air_time(), &[".walker()"]);
}

#[test]
fn it_stands_between_two_steep_slopes_so_that_it_can_jump_out() {
    let notch = [(-30.0, -90.0), (0.0, -10.0), (30.0, -90.0), (30.0, 0.0), (-30.0, 0.0)];
    for body in shapes() {
        let mut game = yard([Body::polygon(&notch.map(|(x, y)| vec2(x, y))).solid()]);
        let id = game.add(Thing, body.at(vec2(8.0, -120.0)));
        game.run(60);
        for _ in 0..10 {
            assert!(game.run(1).body(id).unwrap().on_ground());
        }
    }
}

#[test]
fn it_rides_platforms_that_move_any_way() {
    let slanted = || Body::rect(200.0, 10.0).turned(0.3);
    for velocity in [vec2(80.0, 0.0), vec2(0.0, -200.0), vec2(-50.0, 400.0)] {
        for platform in [Body::rect(200.0, 10.0).solid(), slanted().solid(), slanted().one_way()] {
            let mut game = yard([]);
            let lift = game.add(Thing, platform.at(vec2(0.0, -1000.0)));
            let id = game.add(going(0.0), hero(0.0, -1010.0));
            game.run(20);
            change(&mut game, lift, |lift| lift.velocity = velocity);
            let offset = game.at(id) - game.at(lift);
            for _ in 0..60 {
                assert!(game.run(1).body(id).unwrap().on_ground(), "{velocity:?}");
                assert_near((game.at(id) - game.at(lift)).distance_to(offset), 0.0, 0.05);
            }
            game.act(|world| world.get_mut::<Hiker>(id).unwrap().across = 60.0);
            for _ in 0..30 {
                assert!(game.run(1).body(id).unwrap().on_ground(), "{velocity:?}");
            }
            assert_near((game.at(id) - game.at(lift) - offset).x, 30.0, 0.05);
            assert_eq!(game.get::<Hiker>(id).unwrap().touches, 1);
        }
    }
}

#[test]
fn it_goes_round_with_a_platform_that_turns() {
    let mut game = yard([]);
    let plank = game.add(Thing, Body::rect(200.0, 10.0).turned(0.0).at(vec2(0.0, -200.0)).solid());
    let ids = [-60.0, 60.0].map(|x| game.add(Thing, hero(x, -205.0)));
    change(game.run(2), plank, |plank| plank.spin = 0.6);
    for _ in 0..60 {
        game.run(1);
        assert!(ids.iter().all(|&id| game.body(id).unwrap().on_ground()));
    }
    for (id, x) in ids.into_iter().zip([-60.0, 60.0]) {
        assert_near((feet(&game, id) - game.at(plank)).turned(-0.6).x, x, 3.0);
    }
}

#[test]
fn a_moving_wall_pushes_it_and_a_press_crushes_it() {
    let mut game = yard([block(50.0, -50.0, 10.0, 50.0)]);
    game.add(Thing, block(-30.0, -50.0, 10.0, 50.0).moving(vec2(60.0, 0.0)));
    let id = game.add(going(-20.0), hero(0.0, 0.0));
    assert_near(game.run(40).at(id).x, 24.0, 0.02);
    assert!(game.run(26).body(id).unwrap().is_crushed());
    assert_near(game.at(id).x, 46.0, 0.05);
}

#[test]
fn it_jumps_up_through_one_way_platforms_and_drops_down_through_them() {
    for angle in [0.0, 0.4] {
        let mut game = yard([Body::rect(80.0, 4.0).turned(angle).at(vec2(0.0, -40.0)).one_way()]);
        let id = game.add(Thing, hero(0.0, 0.0));
        change(game.run(1), id, |body| body.velocity.y = -330.0);
        assert_near(feet(game.run(60), id).y, -43.0, 1.1);
        for _ in 0..2 {
            change(&mut game, id, Body::drop_through);
            assert_near(feet(game.run(40), id).y, 0.0, 0.01);
        }
    }
}

#[test]
fn a_head_that_clips_a_ledge_slips_round_it() {
    for body in [Body::rect(12.0, 14.0).walker(), Body::capsule(12.0, 20.0).walker()] {
        for (clip, across, passes) in [(3.5, 0.0, true), (7.0, 0.0, false), (2.0, 0.5, true)] {
            let mut game = yard([block(-100.0, -50.0, 100.0, 16.0)]);
            let id = game.add(going(across), standing(body.clone(), 6.0 - clip, 0.0));
            change(game.run(1), id, |body| body.velocity.y = -400.0);
            let top = (0..30).map(|_| feet(game.run(1), id).y).fold(0.0, f32::min);
            assert_eq!(top < -85.0, passes, "{clip}: {top}");
            assert!(!passes || (game.at(id).x - 6.0).abs() < 0.3);
        }
    }
}

#[test]
fn from_above_it_enters_a_corridor_as_wide_as_itself() {
    let rows = ["....####", "....####", "....####", "........", "....####", "....####", "....####"];
    let enters = |body: Body, y: f32, velocity: Vec2| {
        let mut game = empty();
        let map = Map::from_rows(&rows, 16, &[('#', Tile::colored(Color::GRAY).solid())]);
        game.act(|world| world.set_map(map));
        let hiker = Hiker { down: Some(velocity.y), ..going(velocity.x) };
        let id = game.add(hiker, body.at(vec2(54.3, y)));
        for _ in 0..(50.0 * 60.0 / velocity.x) as u32 {
            let before = game.at(id);
            game.run(1);
            let body = game.body(id).unwrap();
            assert!(game.is_free(body, body.position));
            assert!(body.position.distance_to(before) <= velocity.length() / 60.0 + 0.02);
        }
        game.at(id).x > 72.0
    };
    for body in [Body::rect(16.0, 16.0), Body::circle(8.0)] {
        for speed in [20.0, 90.0, 400.0] {
            for off in [-3.9, -0.3, 0.0, 1.7, 4.0] {
                assert!(
                    enters(body.clone().walker(), 56.0 + off, vec2(speed, 0.0)),
                    "{speed} {off}"
                );
            }
            assert!(enters(body.clone().walker(), 37.7, vec2(speed, speed)), "{speed}");
            assert!(enters(body.clone().walker(), 71.1, vec2(speed, -speed)), "{speed}");
        }
        assert!(!enters(body.walker(), 65.0, vec2(90.0, 0.0)));
    }
    assert!(!enters(Body::rect(16.0, 16.0).dynamic(), 57.0, vec2(90.0, 0.0)));
    assert!(!enters(Body::rect(16.0, 16.0).corner_slip(0.0), 57.0, vec2(90.0, 0.0)));
    assert!(!enters(Body::rect(16.0, 16.5).walker(), 57.0, vec2(90.0, 0.0)));
}

#[test]
fn it_pushes_crates_and_stands_on_them() {
    let mut game = yard([ramp(20.0, 300.0)]);
    let pusher = game.add(going(60.0), hero(-30.0, 0.0));
    let pushed = game.add(Thing, standing(Body::rect(12.0, 12.0).dynamic(), -15.0, 0.0));
    let heavy = standing(Body::rect(30.0, 30.0).dynamic(), -200.0, 0.0);
    game.add(Thing, heavy);
    let rider = game.add(Thing, hero(-200.0, -40.0));
    game.run(30);
    for _ in 0..150 {
        assert!(game.run(1).body(pusher).unwrap().on_ground());
        assert!(game.at(pushed).x - game.at(pusher).x > 9.0);
    }
    assert!(game.at(pusher).x > 30.0, "{:?}", game.at(pusher));
    assert_near(feet(&game, rider).y, -30.0, 0.05);
    assert_eq!(game.body(rider).unwrap().ground_normal(), Some(Vec2::UP));
}

#[test]
fn it_bounces_where_a_dynamic_body_would() {
    let mut game =
        yard([block(-20.0, -10.0, 40.0, 10.0).bounce(1.0), block(200.0, -50.0, 9.0, 50.0)]);
    let jumper = game.add(Thing, hero(0.0, -110.0));
    let guard = game.add(Thing, hero(150.0, 0.0).moving(vec2(60.0, 0.0)).bounce(1.0));
    game.run(40);
    assert_near((0..30).map(|_| feet(game.run(1), jumper).y).fold(0.0, f32::min), -110.0, 5.0);
    assert_eq!(game.body(guard).unwrap().velocity, vec2(-60.0, 0.0));
}
