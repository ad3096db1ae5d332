//! Rigid bodies: by themselves, and with everything else that has a shape.

mod joints;

use crate::support::*;
use retake::{Joint, Solidity, prelude::*, testing::Playtest};

/// With gravity, and a floor at 0.
fn yard() -> Playtest {
    let mut game = airless();
    game.add(Thing, Body::rect(4000.0, 20.0).at(vec2(0.0, 10.0)).solid().named("floor"));
    game
}

/// With only gravity.
fn airless() -> Playtest {
    let mut game = empty();
    game.act(|world| world.set_gravity(vec2(0.0, 900.0)));
    game
}

fn crate_at(x: f32, y: f32) -> Body {
    square(20.0, x, y).rigid()
}

fn body(game: &Playtest, id: ActorId) -> &Body {
    game.body(id).unwrap()
}

fn change(game: &mut Playtest, id: ActorId, change: impl FnOnce(&mut Body)) {
    game.act(|world| change(world.body_mut(id).unwrap()));
}

/// Rows of 16 x 16 tiles: `#` is solid, `-` is one-way, and `\` slopes down to the right.
fn tiled(rows: &[&str]) -> Playtest {
    let (mut game, tile) = (airless(), || Tile::colored(Color::GRAY));
    let legend = [('#', tile().solid()), ('-', tile().one_way()), ('\\', tile().slope(1.0, 0.0))];
    game.act(|world| world.set_map(Map::from_rows(rows, 16, &legend)));
    game
}

#[derive(Clone, Debug, Default)]
struct Bumper(Vec<WallHit>);

impl Actor for Bumper {
    fn touch_wall(&mut self, _: &mut Body, hit: WallHit, _: &mut World) {
        self.0.push(hit);
    }
}

#[derive(Clone, Debug)]
struct Hiker(f32);

impl Actor for Hiker {
    fn update(&mut self, body: &mut Body, _: &mut World) {
        body.velocity.x = self.0;
    }
}

#[test]
fn a_leaning_plank_falls_flat_sleeps_and_wakes_when_pushed() {
    let mut game = yard();
    let id =
        game.add(Spy::default(), Body::rect(10.0, 80.0).angle(0.4).rigid().at(vec2(0.0, -60.0)));
    game.run(180);
    assert_near(body(&game, id).angle, math::PI / 2.0, 0.01);
    assert_near(game.at(id).y, -5.0, 0.1);
    assert!(body(&game, id).is_asleep() && body(&game, id).on_ground());
    let first = game.get::<Spy>(id).unwrap().touches[0];
    assert!(
        first.normal == Vec2::UP && first.point.y.abs() < 4.0 && first.speed > 170.0,
        "{first:?}"
    );
    assert!(game.take_log().ends_with("+floor"));

    change(&mut game, id, |body| body.push(vec2(0.0, -300.0)));
    assert!(!body(game.run(1), id).is_asleep() && !body(&game, id).on_ground());
    assert_eq!(game.run(2).take_log(), "-floor");
}

#[test]
fn impulses_and_torque_go_by_mass_and_shape() {
    let mut game = empty();
    let id = game.add(Thing, Body::rect(30.0, 40.0).rigid().mass(2.0));
    change(&mut game, id, |body| body.push_at(vec2(0.0, 100.0), vec2(10.0, 0.0)));
    assert_eq!(body(game.run(60), id).velocity, vec2(0.0, 50.0));
    assert_near(body(&game, id).spin, 2.4, 1e-4);
    assert_near(body(game.run(180), id).angle, 9.6, 0.01);

    // A polygon turns about its centre of mass, which is not its position.
    let wedge = Body::polygon(&[vec2(900.0, 0.0), vec2(930.0, 0.0), vec2(900.0, 30.0)]);
    let id = game.add(Thing, wedge.rigid());
    change(&mut game, id, |body| body.twist(100.0 * math::PI));
    assert_near(game.run(60).at(id).distance_to(vec2(905.0, 5.0)), 0.0, 0.05);
}

#[test]
fn a_body_s_fields_mean_what_they_do_for_others() {
    let mut game = yard();
    let ice = Body::rect(900.0, 10.0).at(vec2(0.0, -495.0)).solid().grip(0.0);
    game.add(Thing, ice);
    let [rough, icy] =
        [-10.0, -510.0].map(|y| game.add(Thing, crate_at(0.0, y).moving(vec2(200.0, 0.0))));
    let ball = game.add(Thing, Body::circle(5.0).at(vec2(-600.0, -105.0)).rigid().bounce(0.8));
    let adrift = |x| crate_at(x, -2000.0).gravity_scale(0.0);
    let pulled = game.add(Thing, adrift(100.0).mass(7.0).acceleration(vec2(0.0, -60.0)));
    let dragged = game.add(Thing, adrift(200.0).moving(vec2(0.0, -100.0)).drag(1.0));
    let capped = game.add(Thing, crate_at(300.0, -2000.0).top_speed(50.0));
    let brief = game.add(Thing, adrift(400.0).lifetime(0.5));
    let aloof = game.add(Thing, crate_at(-900.0, -10.0).mask(2));
    game.run(35);
    assert_near((0..25).map(|_| game.run(1).at(ball).y).fold(0.0, f32::min), -69.0, 6.0);
    assert_near(game.at(rough).x, 37.0, 2.0);
    assert_near(game.at(icy).x, 200.0, 0.5);
    let speeds = [pulled, dragged, capped].map(|id| body(&game, id).velocity.y.round());
    assert_eq!(speeds, [-60.0, -37.0, 50.0]);
    assert!(!game.exists(brief) && game.at(aloof).y > 300.0);
}

#[test]
fn edges_stop_bounce_wrap_and_remove_it() {
    let mut game = empty();
    let edges =
        [(Edge::Stop, 50.0), (Edge::Bounce, 150.0), (Edge::Wrap, 250.0), (Edge::Remove, 350.0)];
    let ids = edges.map(|(edge, y)| {
        game.add(
            Thing,
            Body::circle(10.0).at(vec2(600.0, y)).rigid().moving(vec2(120.0, 0.0)).edge(edge),
        )
    });
    game.run(60);
    for (id, x) in ids.into_iter().zip([630.0, 540.0, 60.0]) {
        assert_near(game.at(id).x, x, 4.0);
    }
    assert!(!game.exists(ids[3]));
}

#[test]
fn a_tower_stands_until_its_base_is_taken_away() {
    let mut game = yard();
    let ids: Vec<_> =
        (0..8).map(|level| game.add(Thing, crate_at(0.0, -10.0 - 20.0 * level as f32))).collect();
    game.run(120);
    assert!(ids.iter().all(|&id| body(&game, id).is_asleep()));
    assert_near(game.at(ids[7]).distance_to(vec2(0.0, -150.0)), 0.0, 1.5);
    assert_eq!((game.contact_count(), game.contacts(ids[3]).count()), (8, 2));
    game.act(|world| world.remove(ids[0]));
    assert_near(game.run(60).at(ids[7]).y, -130.0, 1.5);
}

#[test]
fn it_slides_over_tiles_without_tripping_and_is_told_of_walls_once() {
    let floor = "#".repeat(200);
    let wall = ".".repeat(199) + "#";
    for shape in [Body::rect(12.0, 12.0), Body::circle(6.0), Body::rect(40.0, 12.0)] {
        let mut game = airless();
        (0..40).for_each(|x| _ = game.add(Thing, square(16.0, 16.0 * x as f32, 24.0).solid()));
        let id = game.add(
            Thing,
            shape.clone().at(vec2(30.0, 10.0)).rigid().friction(0.0).moving(vec2(400.0, 0.0)),
        );
        assert_near(game.run(60).at(id).distance_to(vec2(430.0, 10.0)), 0.0, 0.5);

        let mut game = tiled(&[&wall, &floor, &floor]);
        let id = game.add(
            Bumper::default(),
            shape.at(vec2(30.0, 10.0)).rigid().friction(0.0).moving(vec2(400.0, 0.0)),
        );
        for _ in 0..450 {
            assert_near(body(game.run(1), id).velocity.distance_to(vec2(400.0, 0.0)), 0.0, 3.0);
        }
        assert_near(game.at(id).x, 3030.0, 5.0);
        assert_near(body(game.run(40), id).bounds().right(), 199.0 * 16.0, 1.0);
        let hits = &game.get::<Bumper>(id).unwrap().0;
        let told: Vec<_> =
            hits.iter().take(2).map(|hit| (hit.normal.round(), hit.cell.y)).collect();
        assert_eq!(told, [(Vec2::UP, 1), (Vec2::LEFT, 0)], "{hits:?}");
    }
}

#[test]
fn it_rolls_down_sloping_tiles_and_falls_when_its_tile_is_taken() {
    let mut game =
        tiled(&["\\......#", "#\\.....#", "##\\....#", "########", "........", "########"]);
    let id = game.add(Thing, Body::circle(5.0).at(vec2(8.0, -2.0)).rigid().drag(1.0));
    assert!(body(game.run(25), id).spin > 10.0);
    game.run_until(|game| body(game, id).is_asleep());
    assert_near(game.at(id).y, 43.0, 0.1);
    game.act(|world| (3..7).for_each(|x| world.map_mut().set_tile("tiles", Cell::new(x, 3), None)));
    assert_near(game.run(60).at(id).y, 75.0, 0.2);
}

#[test]
fn on_random_hills_it_neither_sinks_nor_loses_its_energy_at_a_seam() {
    for seed in 0..std::env::var("HILLS").map_or(12, |count| count.parse().unwrap()) {
        let (dice, mut game) = (retake::Dice::new(seed), airless());
        let (depth, length) = (dice.random(10.0..50.0), dice.random(100.0..200.0));
        let height = |x: f32| depth * math::sin(x / length) + x / 8.0;
        let step = dice.random(5.0..9.0);
        let mut outline: Vec<_> =
            (0..200).map(|at| at as f32 * step).map(|x| vec2(x, height(x))).collect();
        outline.extend([vec2(199.0 * step, 900.0), vec2(0.0, 900.0)]);
        let ground = game.add(Thing, Body::polygon(&outline).solid());
        let shape = [Body::circle(8.0), Body::rect(30.0, 10.0), Body::capsule(30.0, 10.0)]
            [seed as usize % 3]
            .clone();
        let slope = vec2(2.0, height(51.0) - height(49.0)).normalized();
        let start = vec2(50.0, height(50.0)) - slope.perpendicular() * (shape.size().y / 2.0 + 1.0);
        let id = game.add(
            Thing,
            shape.at(start).angle(slope.angle()).rigid().friction(0.0).moving(slope * 200.0),
        );
        let energy = |body: &Body| body.velocity.dot(body.velocity) / 2.0 - 900.0 * body.position.y;
        let first = energy(body(&game, id));
        for _ in 0..90 {
            game.run(1);
            let inside = game.near::<Thing>(game.at(id), 3.0).any(|it| it.id() == ground);
            let lost = first - energy(body(&game, id));
            assert!(!inside && lost < 12_000.0, "seed {seed}: {lost}");
        }
    }
}

#[test]
fn one_way_platforms_let_it_up_and_hold_it() {
    let mut tiles = tiled(&["", "", "", "----"]);
    let mut solid = airless();
    solid.add(Thing, Body::rect(64.0, 16.0).at(vec2(32.0, 56.0)).one_way());
    for game in [&mut tiles, &mut solid] {
        let id = game.add(Thing, square(8.0, 32.0, 150.0).rigid().moving(vec2(0.0, -500.0)));
        assert_near(game.run(33).at(id).y, 12.1, 0.2);
        assert_near(game.run(90).at(id).y, 44.0, 0.2);
    }
}

#[test]
fn a_fast_one_passes_through_neither_a_wall_nor_another() {
    let mut game = empty();
    game.add(Thing, Body::rect(1.0, 100.0).at(vec2(500.0, 0.0)).solid());
    let plank = game.add(Thing, Body::rect(4.0, 100.0).at(vec2(500.0, 900.0)).rigid());
    let [stopped, _] = [0.0, 900.0].map(|y| {
        game.add(Thing, Body::circle(2.0).at(vec2(0.0, y)).rigid().moving(vec2(9000.0, 0.0)))
    });
    assert!(game.run(10).at(stopped).x < 500.0);
    assert_near(body(&game, plank).velocity.x, 4500.0, 100.0);
}

#[test]
fn moving_solids_carry_it_and_sensors_see_its_true_shape() {
    let mut game = airless();
    let lift = game.add(Thing, Body::rect(200.0, 10.0).at(vec2(0.0, 5.0)).solid());
    let id = game.add(Spy::default(), Body::rect(60.0, 6.0).at(vec2(0.0, -3.0)).rigid());
    game.run(60).take_log();
    game.add(Thing, square(2.0, 45.0, -63.0).named("coin"));
    game.add(Thing, square(2.0, -28.0, -63.0).named("missed"));
    change(&mut game, lift, |lift| lift.velocity = vec2(30.0, -60.0));
    assert_eq!(game.run(90).take_log(), "+coin -coin");
    assert_near((game.at(id) - game.at(lift)).distance_to(vec2(0.0, -8.0)), 0.0, 1.0);
}

#[test]
fn a_walker_shoves_a_light_crate_but_not_a_heavy_one_nor_into_a_wall() {
    for (mass, reached) in [(1.0, 76.0), (200.0, -14.0)] {
        let mut game = yard();
        game.add(Thing, Body::rect(10.0, 90.0).at(vec2(105.0, -45.0)).solid());
        let id = game.add(Spy::default(), crate_at(0.0, -10.0).mass(mass));
        let hiker = game
            .add(Hiker(80.0), Body::rect(8.0, 14.0).at(vec2(-30.0, -7.0)).walker().named("hiker"));
        for _ in 0..180 {
            assert!(body(game.run(1), hiker).on_ground());
        }
        assert_near(game.at(hiker).x, reached, 1.0);
        assert_near(game.at(id).x, reached + 14.0, 1.0);
        assert_eq!(game.take_log().matches("+hiker").count(), 1);
    }
}

#[test]
fn dynamic_bodies_and_walkers_weigh_on_a_seesaw_and_ride_a_sledge() {
    for rider in [Body::rect(8.0, 14.0).walker(), Body::rect(8.0, 14.0).dynamic()] {
        let mut game = yard();
        let plank = game.add(Thing, Body::rect(120.0, 4.0).at(vec2(0.0, -20.0)).rigid());
        game.act(|world| world.join(plank, None, Joint::hinge(vec2(0.0, -20.0))));
        let heavy = game.add(Thing, rider.clone().at(vec2(45.0, -30.0)).mass(3.0));
        game.add(Thing, square(8.0, -45.0, -26.0).rigid());
        let sledge = Body::rect(90.0, 10.0).at(vec2(500.0, -5.0)).rigid().mass(20.0);
        let sledge = game.add(Thing, sledge);
        let carried = game.add(Thing, rider.at(vec2(500.0, -17.0)));
        game.run(10);
        change(&mut game, sledge, |sledge| sledge.acceleration.x = 700.0);
        game.run(80);
        assert_near(body(&game, plank).angle, 0.3, 0.02);
        assert!(body(&game, heavy).on_ground() && body(&game, carried).on_ground());
        assert!(game.at(sledge).x > 600.0);
        assert_near((game.at(carried) - game.at(sledge)).distance_to(vec2(0.0, -12.0)), 0.0, 5.0);
    }
}

#[test]
fn a_crate_rests_on_a_walker_s_head_and_all_can_sleep() {
    let mut game = yard();
    let hiker = game.add(Thing, Body::rect(16.0, 14.0).at(vec2(0.0, -7.0)).walker());
    let id = game.add(Thing, crate_at(0.0, -90.0).mass(5.0));
    game.run(180);
    assert_near(game.at(hiker).distance_to(vec2(0.0, -7.0)), 0.0, 0.05);
    assert_near(game.at(id).y, -24.0, 1.0);
    assert!(body(&game, id).is_asleep() && !body(&game, hiker).is_crushed());
    change(&mut game, hiker, |hiker| hiker.velocity.x = 200.0);
    assert_near(game.run(60).at(id).y, -10.0, 0.2);
}

#[test]
fn it_can_be_put_reshaped_stowed_and_made_something_else() {
    let mut game = yard();
    let (id, bag) =
        (game.add(Thing, crate_at(0.0, -10.0)), game.add(Thing, square(1.0, 0.0, -200.0)));
    change(game.run(60), id, |body| body.teleport(vec2(300.0, -100.0)));
    assert_near(game.run(60).at(id).distance_to(vec2(300.0, -10.0)), 0.0, 0.2);
    change(&mut game, id, |body| body.reshape(Body::circle(4.0)));
    assert_near(game.run(60).at(id).y, -4.0, 0.1);
    change(&mut game, id, |body| (body.solidity, body.position.y) = (Solidity::Solid, -50.0));
    assert_eq!(game.run(30).at(id).y, -50.0);
    change(&mut game, id, |body| body.solidity = Solidity::Rigid);
    game.act(|world| world.stow(id, bag));
    assert_eq!(game.run(30).at(id).y, -50.0);
}

#[test]
fn a_shot_leaves_the_rigid_body_that_fired_it() {
    let mut game = empty();
    let gun = game.add(Thing, crate_at(0.0, 0.0));
    let shot = Body::circle(2.0).rigid().moving(vec2(60.0, 0.0));
    let shot = game
        .act(|world| world.with(gun, |_: &mut Thing, _, world| world.spawn(Thing, shot)))
        .unwrap();
    assert_near(game.run(30).at(shot).x, 30.0, 0.01);
    assert_eq!(game.at(gun), Vec2::ZERO);
    change(&mut game, shot, |shot| shot.velocity.x = -60.0);
    assert!(game.run(60).at(gun).x < -5.0);
}

/// Stones are thrown at a tower on a map, by a walker with a chain, and are removed again.
#[derive(Clone, Debug)]
struct Siege;

impl Scene for Siege {
    fn create(&mut self, world: &mut World) {
        let rock = Tile::colored(Color::GRAY).solid();
        world.set_map(Map::from_rows(
            &["", "", "", "", "", "", "", "", &"#".repeat(20)],
            16,
            &[('#', rock)],
        ));
        world.set_gravity(vec2(0.0, 900.0));
        (0..5)
            .for_each(|level| _ = world.spawn(Thing, crate_at(200.0, 118.0 - 20.0 * level as f32)));
        let mut last = world.spawn(Hiker(60.0), square(10.0, 60.0, 123.0).walker());
        for x in [50.0, 40.0, 30.0] {
            let link =
                world.spawn(Thing, Body::capsule(10.0, 4.0).at(vec2(x, 123.0)).rigid().mass(0.1));
            world.join(
                link,
                std::mem::replace(&mut last, link),
                Joint::hinge(vec2(x + 5.0, 123.0)),
            );
        }
    }

    fn update(&mut self, world: &mut World) {
        if world.tick() % 50 == 45 {
            let aim = vec2(world.random(400.0..900.0), -100.0);
            world.spawn(
                Thing,
                Body::circle(6.0).at(vec2(0.0, 60.0)).rigid().moving(aim).lifetime(1.0),
            );
            let cell = Cell::new(world.random(12..20), 8);
            world.map_mut().set_tile("tiles", cell, None);
        }
    }
}

#[test]
fn a_collapse_rewinds_and_plays_the_same_again() {
    let mut game = game().test(Siege);
    game.keep_history();
    let checksums: Vec<_> = (0..240).map(|_| game.run(1).checksum()).collect();
    assert!(game.bodies::<Thing>().take(5).any(|it| it.angle.abs() > 1.0));
    for tick in [170, 61, 44, 1] {
        game.seek(tick);
        let again: Vec<_> = (tick..240).map(|_| game.run(1).checksum()).collect();
        assert_eq!(again, checksums[tick as usize..], "from {tick}");
    }
}

#[test]
fn a_spin_that_is_no_number_ends_the_game_by_name() {
    let mut game = yard();
    let id = game.add(Thing, crate_at(0.0, -50.0));
    game.add(Thing, Body::rect(0.0, 0.0).at(vec2(90.0, -9.0)).rigid().mass(0.0));
    change(game.run(30), id, |body| body.twist(f32::NAN));
    assert_panics(|| _ = game.run(1), &["angle or spin", "Thing"]);
}

#[test]
fn an_impact_is_felt_on_landing_and_on_falling_flat_but_not_in_flight_or_at_rest() {
    let mut game = yard();
    let dropped = game.add(Thing, crate_at(-500.0, -210.0));
    let plank = game.add(Thing, Body::rect(10.0, 200.0).angle(0.2).at(vec2(0.0, -99.0)).rigid());
    let felt = Vec::from_iter((0..300).map(|_| {
        game.run(1);
        [dropped, plank].map(|id| game.impact(id))
    }));
    assert!(
        felt[..38].iter().all(|it| it[0] == 0.0) && felt[200..].iter().all(|it| *it == [0.0; 2])
    );
    assert_near(felt.iter().map(|it| it[0]).sum(), 600.0, 40.0);
    assert!(felt[30..].iter().any(|it| it[1] > 200.0));
}
