//! Solids, crowds and platforms.

use crate::support::*;
use retake::prelude::*;
use retake::{Dice, testing::Playtest};

/// With gravity, and a floor whose top is at y = 400.
fn arena() -> Playtest {
    let mut game = empty();
    game.act(|world| world.set_gravity(vec2(0.0, 1000.0)));
    game.add(Thing, Body::rect(20_000.0, 40.0).at(vec2(0.0, 420.0)).solid().named("floor"));
    game
}

fn velocity(game: &Playtest, id: ActorId) -> Vec2 {
    game.body(id).unwrap().velocity
}

#[test]
fn a_tiny_fast_body_never_crosses_a_thin_wall_and_keeps_its_speed() {
    let dice = Dice::new(1);
    for round in 0..200 {
        let (mut game, speed) =
            (empty(), if round < 2 { 100_000.0 } else { dice.random(100.0..100_000.0) });
        for x in [0.0, 300.0] {
            game.add(Thing, Body::rect(1.0, 1e5).at(vec2(x, 0.0)).solid());
        }
        let shape = if round % 2 == 0 { Body::circle(1.0) } else { Body::rect(2.0, 2.0) };
        let heading = Vec2::from_angle(dice.random(-0.3..0.3));
        let ball = game.add(
            Thing,
            shape
                .at(vec2(dice.random(2.0..298.0), 0.0))
                .moving(heading * speed)
                .dynamic()
                .bounce(1.0),
        );
        for _ in 0..30 {
            let x = game.run(1).at(ball).x;
            assert!((1.45..=298.55).contains(&x), "at {x} with speed {speed}");
        }
        assert_near(velocity(&game, ball).length(), speed, speed * 1e-4);
    }
}

#[test]
fn a_fast_solid_pushes_what_is_in_its_way() {
    let mut game = empty();
    let ball = game.add(Thing, Body::circle(1.0).at(vec2(500.0, 0.0)).dynamic());
    let wall = game.add(Thing, Body::rect(1.0, 100.0).solid().moving(vec2(50_000.0, 0.0)));
    game.run(1);
    assert_near(game.at(ball).x, game.at(wall).x + 1.5, 0.05);
}

#[test]
fn sliding_over_joined_tiles_meets_no_seam() {
    for shape in [Body::rect(10.0, 10.0), Body::circle(5.0)] {
        let mut game = empty();
        game.act(|world| world.set_gravity(vec2(0.0, 1000.0)));
        for tile in 0..200 {
            game.add(
                Thing,
                square(16.0, 16.0 * tile as f32, 108.1).solid().named(&tile.to_string()),
            );
        }
        let runner =
            game.add(Spy::default(), shape.at(vec2(0.0, 95.1)).moving(vec2(180.0, 0.0)).dynamic());
        for _ in 0..1060 {
            let body = game.run(1).body(runner).unwrap();
            assert!(body.on_ground() && !body.on_wall());
            assert_eq!(body.velocity, vec2(180.0, 0.0));
        }
        let touches = &game.get::<Spy>(runner).unwrap().touches;
        assert_eq!(touches.len(), 200, "each tile is touched once");
        assert!(touches.iter().all(|contact| contact.normal.y < -0.99));
    }
}

#[test]
fn sliding_down_a_wall_of_blocks_finds_no_ledge() {
    let mut game = empty();
    game.act(|world| world.set_gravity(vec2(0.0, 100.0)));
    for block in 0..50 {
        game.add(Thing, square(16.0, 108.0, 16.0 * block as f32).solid());
    }
    let climber =
        game.add(Thing, square(10.0, 95.0, 3.0).acceleration(vec2(2000.0, 0.0)).dynamic());
    for _ in 0..200 {
        let body = game.run(1).body(climber).unwrap();
        assert!(body.wall_side() == 1.0 && !body.on_ground() && !body.on_ceiling());
    }
    assert_near(velocity(&game, climber).y, 100.0 * 200.0 / 60.0, 0.01);
}

#[test]
fn a_dropped_or_shoved_body_ends_on_the_side_it_came_from() {
    let dice = Dice::new(2);
    for round in 0..200 {
        let mut game = empty();
        let (thickness, gravity) = (dice.random(0.5..40.0), dice.random(500.0..50_000.0));
        game.act(|world| world.set_gravity(vec2(0.0, gravity)));
        game.add(Thing, Body::rect(500.0, thickness).at(vec2(0.0, thickness / 2.0)).solid());
        let faller = game.add(Thing, square(8.0, 0.0, -dice.random(4.0..2000.0)).dynamic());
        game.run(200);
        if round % 2 == 0 {
            let shove = move_by(vec2(0.0, thickness + 7.0), 0.0);
            game.act(|world| world.schedule(faller, shove));
            game.run(2);
        }
        assert_near(game.at(faller).y, -4.0, 0.02);
    }
}

#[test]
fn a_stack_of_ten_crates_comes_to_rest_and_stays() {
    for (bounce, heavy_top) in [(0.0, false), (0.3, false), (0.0, true)] {
        let mut game = arena();
        let crates: Vec<_> = (0..10)
            .map(|level| {
                let mass = if heavy_top && level == 9 { 100.0 } else { 1.0 };
                let body = square(20.0, (level % 3) as f32, 380.0 - 25.0 * level as f32);
                game.add(Spy::default(), body.dynamic().friction(0.5).bounce(bounce).mass(mass))
            })
            .collect();
        game.run(240).take_log();
        let rested: Vec<_> = crates.iter().map(|&id| game.at(id)).collect();
        game.run(3000);
        for (level, (&id, rested)) in crates.iter().zip(rested).enumerate() {
            assert_near(game.at(id).y, 390.0 - 20.0 * level as f32, 0.1);
            assert_near(game.at(id).distance_to(rested), 0.0, 0.01);
            assert!(game.body(id).unwrap().on_ground() && velocity(&game, id).length() < 0.1);
        }
        assert_eq!(game.take_log(), "", "no contact begins or ends");
    }
}

#[test]
fn a_heap_in_a_pit_settles_without_sinking_or_escaping() {
    let (mut game, dice) = (arena(), Dice::new(3));
    for x in [-101.0, 101.0] {
        game.add(Thing, Body::rect(2.0, 4000.0).at(vec2(x, -1000.0)).solid());
    }
    for index in 0..80 {
        let shape = if index % 2 == 0 {
            Body::circle(dice.random(6.0..12.0))
        } else {
            square(dice.random(10.0..24.0), 0.0, 0.0)
        };
        let at = vec2(dice.random(-80.0..80.0), 380.0 - 15.0 * index as f32);
        game.add(Thing, shape.at(at).dynamic().friction(0.4).mass(dice.random(0.5..4.0)));
    }
    game.run(900);
    for body in game.bodies::<Thing>().skip(3) {
        assert!(
            Rect::new(-100.05, 150.0, 200.1, 250.05).contains(body.position),
            "{:?}",
            body.position
        );
        assert!(body.velocity.length() < 30.0, "{:?}", body.velocity);
        let core = body.size().x / 2.0 - 1.5;
        assert_eq!(
            game.near::<Thing>(body.position, core).count(),
            1,
            "it overlaps another deeply"
        );
    }
}

#[test]
fn collisions_keep_momentum_and_bounce_as_told() {
    for (mass, bounce, wanted) in
        [(1.0, 1.0, [0.0, 6000.0]), (1.0, 0.0, [3000.0, 3000.0]), (3.0, 1.0, [-3000.0, 3000.0])]
    {
        let mut game = empty();
        let cue = game.add(
            Spy::default(),
            Body::circle(2.0).moving(vec2(6000.0, 0.0)).dynamic().bounce(bounce),
        );
        let target = game.add(Thing, Body::circle(2.0).at(vec2(250.0, 0.0)).dynamic().mass(mass));
        game.run(10);
        assert_near(velocity(&game, cue).x, wanted[0], 1.0);
        assert_near(velocity(&game, target).x, wanted[1], 1.0);
        let touches = &game.get::<Spy>(cue).unwrap().touches;
        assert_eq!(
            touches.iter().map(|contact| (contact.normal, contact.speed)).collect::<Vec<_>>(),
            [(Vec2::LEFT, 6000.0)]
        );
    }
}

#[test]
fn a_perfect_ball_keeps_its_height_and_a_lesser_one_stops() {
    let mut game = arena();
    let [perfect, lesser] = [(0.0, 1.0), (50.0, 0.8)].map(|(x, bounce)| {
        game.add(Thing, Body::circle(5.0).at(vec2(x, 195.0)).dynamic().bounce(bounce))
    });
    game.run(3000);
    let highest = (0..200).map(|_| game.run(1).at(perfect).y).fold(f32::MAX, f32::min);
    assert_near(highest, 195.0, 2.0);
    assert_eq!((game.at(lesser).y, velocity(&game, lesser)), (395.0, Vec2::ZERO));
}

#[test]
fn friction_drag_and_top_speed_slow_a_body() {
    let mut game = arena();
    game.add(Thing, Body::rect(2000.0, 10.0).at(vec2(0.0, 205.0)).solid().grip(0.0));
    let moving = |y: f32| square(10.0, 0.0, y).moving(vec2(200.0, 0.0));
    let rubbing = game.add(Thing, moving(395.0).dynamic().friction(0.5));
    let skating = game.add(Thing, moving(195.0).dynamic().friction(0.5));
    let dragging = game.add(Thing, moving(0.0).drag(1.0));
    let capped = game.add(Thing, moving(50.0).acceleration(vec2(1000.0, 0.0)).top_speed(250.0));
    game.run(60);
    assert_near(game.at(rubbing).x, 200.0 * 200.0 / 1000.0, 2.0);
    assert_eq!([rubbing, skating].map(|id| velocity(&game, id).x), [0.0, 200.0]);
    assert_near(velocity(&game, dragging).x, 73.6, 0.1);
    assert_near(velocity(&game, capped).x, 250.0, 0.001);
}

#[test]
fn a_row_of_crates_is_pushed_up_to_a_wall_and_no_further() {
    let mut game = arena();
    game.add(Thing, Body::rect(2.0, 200.0).at(vec2(201.0, 350.0)).solid());
    let row = [40.0, 80.0, 120.0]
        .map(|x| game.add(Thing, square(20.0, x, 390.0).dynamic().friction(0.3)));
    let pusher = game.add(Thing, square(20.0, 0.0, 390.0).dynamic());
    for _ in 0..400 {
        game.act(|world| world.body_mut(pusher).unwrap().velocity.x = 200.0);
        game.run(1);
    }
    for (id, x) in [pusher].into_iter().chain(row).zip([130.0, 150.0, 170.0, 190.0]) {
        assert_near(game.at(id).distance_to(vec2(x, 390.0)), 0.0, 0.1);
    }
}

#[test]
fn walking_over_a_row_of_crates_meets_no_seam() {
    let mut game = arena();
    for index in 0..30 {
        game.add(Thing, square(20.0, 20.0 * index as f32, 390.0).dynamic().friction(0.5).grip(0.0));
    }
    let walker =
        game.add(Thing, square(10.0, 0.0, 375.0).moving(vec2(120.0, 0.0)).dynamic().grip(0.0));
    for _ in 0..280 {
        let body = game.run(1).body(walker).unwrap();
        assert!(body.on_ground() && !body.on_wall());
        assert_near(body.velocity.x, 120.0, 0.001);
    }
}

#[test]
fn a_one_way_platform_is_jumped_up_through_stood_on_and_dropped_from() {
    let mut game = arena();
    game.add(Thing, Body::rect(100.0, 8.0).at(vec2(0.0, 344.0)).one_way().named("ledge"));
    let hero =
        game.add(Spy::default(), square(10.0, 0.0, 395.0).moving(vec2(0.0, -450.0)).dynamic());
    game.run(90);
    assert_eq!((game.at(hero).y, game.take_log()), (335.0, "+ledge".into()));
    game.act(|world| world.body_mut(hero).unwrap().drop_through());
    game.run(60);
    assert_eq!((game.at(hero).y, game.take_log()), (395.0, "-ledge +floor".into()));
    game.act(|world| world.body_mut(hero).unwrap().drop_through());
    assert_eq!(game.run(5).at(hero).y, 395.0);
}

#[test]
fn a_moving_platform_carries_a_stack_every_way() {
    for one_way in [false, true] {
        let mut game = arena();
        let shape = Body::rect(100.0, 10.0).at(vec2(0.0, 205.0));
        let platform = game.add(Thing, if one_way { shape.one_way() } else { shape.solid() });
        let riders = [(-30.0, 190.0), (20.0, 190.0), (20.0, 170.0)]
            .map(|(x, y)| game.add(Spy::default(), square(20.0, x, y).dynamic()));
        game.run(5).take_log();
        let offsets = riders.map(|id| game.at(id) - game.at(platform));
        let legs =
            [vec2(200.0, 0.0), vec2(0.0, -150.0), vec2(-200.0, 150.0)].map(|by| move_by(by, 0.5));
        let [right, up, back] = legs;
        game.act(|world| world.schedule(platform, right.then(up).then(back).forever()));
        for _ in 0..600 {
            game.run(1);
            for (id, offset) in riders.into_iter().zip(offsets) {
                assert_near((game.at(id) - game.at(platform)).distance_to(offset), 0.0, 0.1);
                assert!(game.body(id).unwrap().on_ground());
            }
        }
        assert_eq!(game.take_log(), "");
    }
}

#[test]
fn a_crushed_body_is_not_squeezed_through_the_wall() {
    let mut game = empty();
    game.add(Thing, Body::rect(1.0, 400.0).at(vec2(100.5, 0.0)).solid());
    game.add(Thing, Body::rect(30.0, 400.0).solid().moving(vec2(70.0, 0.0)));
    let victim = game.add(Thing, square(10.0, 60.0, 0.0).dynamic());
    assert!((0..200).all(|_| game.run(1).at(victim).x <= 95.02));
}

#[test]
fn each_kind_of_edge_does_as_it_says() {
    for dynamic in [false, true] {
        let mut game = empty();
        let [passes, removed, wraps, bounces, stops] =
            [Edge::Pass, Edge::Remove, Edge::Wrap, Edge::Bounce, Edge::Stop].map(|edge| {
                let body = square(20.0, 600.0, 100.0).moving(vec2(120.0, 0.0)).edge(edge).mask(0);
                game.add(Thing, if dynamic { body.dynamic() } else { body })
            });
        let arriving =
            game.add(Thing, square(20.0, -500.0, 0.0).moving(vec2(120.0, 0.0)).edge(Edge::Remove));
        game.run(60);
        assert_eq!(
            [passes, wraps, bounces, stops].map(|id| game.at(id).x.round()),
            [720.0, 60.0, 540.0, 630.0]
        );
        assert!(!game.exists(removed) && game.exists(arriving));
        assert_eq!(game.body(stops).unwrap().on_wall(), dynamic);
    }
}

#[test]
fn a_body_that_is_no_longer_a_number_ends_the_game_with_its_name_and_the_tick() {
    type Breakage = fn(&mut Body);
    let breakages: [(&str, Breakage); 3] = [
        ("position", |body| body.position.x = f32::NAN),
        ("velocity", |body| body.velocity.y = f32::INFINITY),
        ("size", |body| body.reshape(Body::circle(f32::NAN))),
    ];
    for (part, breakage) in breakages {
        for body in
            [square(5.0, 0.0, 0.0).ghost(), square(5.0, 0.0, 0.0).dynamic().edge(Edge::Stop)]
        {
            let mut game = arena();
            let id = game.add(Thing, body.named("rocket"));
            game.run(7).act(|world| breakage(world.body_mut(id).unwrap()));
            assert_panics(|| game.run(1), &["tick 7", part, "`Thing`", "rocket"]);
        }
    }
    assert_panics(|| empty().add(Thing, square(1.0, f32::NAN, 0.0)), &["position", "`Thing`"]);
}
