//! Dynamic bodies keep to their side of a wall, however they are moved, made or pressed.

use crate::support::*;
use retake::actions::{Progress, Step, follow, tween_with};
use retake::prelude::*;
use retake::{Dice, testing::Playtest};

#[derive(Clone, Debug, Default)]
struct Hero {
    crushes: u32,
    /// The most that `update` has seen of its position along `watched`.
    furthest: f32,
    watched: Vec2,
}

impl Actor for Hero {
    fn update(&mut self, body: &mut Body, _: &mut World) {
        self.furthest = self.furthest.max(body.position.dot(self.watched));
    }

    fn crushed(&mut self, _: &mut Body, _: &mut World) {
        self.crushes += 1;
    }
}

/// A game with a long wall, whose face goes through the origin. `way` leads into it.
struct Site {
    game: Playtest,
    dice: Dice,
    rate: u32,
    way: Vec2,
    thickness: f32,
}

impl Site {
    fn new(seed: u64) -> Self {
        let dice = Dice::new(seed);
        let (rate, tile) = (*dice.pick(&[5, 20, 60, 60, 240]), *dice.pick(&[2, 8, 16, 16, 50]));
        let way = *dice.pick(&[Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN]);
        let thickness = (tile * dice.pick(&[1, 1, 4, 40 / tile + 1])) as f32;
        let mut site =
            Self { game: game().tick_rate(rate).test(Empty), dice, rate, way, thickness };
        let wall = Rect::centered(way * thickness / 2.0, site.size(800.0, thickness));
        let (mut map, rock) = (Map::new(1, 1, tile), Tile::colored(Color::GRAY).solid());
        let inside = wall.grown(-1.0);
        let [first, last] = [inside.top_left(), inside.bottom_right()].map(|at| map.cell_at(at));
        let cells = (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| (x, y)));
        match site.dice.random(0..4) {
            0 => _ = site.game.add(Thing, block(wall).solid()),
            1 if tile > 8 => cells.for_each(|(x, y)| {
                let at = map.center_of(Cell::new(x, y));
                site.game.add(Thing, square(tile as f32, at.x, at.y).solid());
            }),
            _ => cells.for_each(|(x, y)| map.set_tile("tiles", Cell::new(x, y), rock.clone())),
        }
        site.game.act(|world| world.set_map(map));
        site
    }

    /// A size that is `along` the wall, and `across` it.
    fn size(&self, along: f32, across: f32) -> Vec2 {
        self.way.abs() * across + self.way.perpendicular().abs() * along
    }

    /// A point that is `along` the wall, and so far `before` its face.
    fn point(&self, along: f32, before: f32) -> Vec2 {
        self.way.perpendicular() * along - self.way * before
    }

    /// A box or a circle that is `across` pixels deep.
    fn shape(&self, across: f32) -> Body {
        let size = self.size(self.dice.random(4.0..40.0), across);
        if self.dice.chance(0.3) { Body::circle(across / 2.0) } else { Body::rect(size.x, size.y) }
    }

    fn hero(&mut self, shape: Body, at: Vec2) -> ActorId {
        let hero = Hero { furthest: f32::MIN, watched: self.way, ..Hero::default() };
        self.game.add(hero, shape.at(at).dynamic())
    }

    fn run(&mut self, seconds: f32) {
        self.game.run((seconds * self.rate as f32).ceil() as u64 + 2);
    }

    #[track_caller]
    fn assert_at(&self, id: ActorId, wanted: Vec2, seed: u64) {
        let found = self.game.at(id);
        assert!(found.distance_to(wanted) < 0.05, "seed {seed}: at {found:?}, not {wanted:?}");
    }
}

fn block(area: Rect) -> Body {
    Body::rect(area.width, area.height).at(area.center())
}

#[derive(Clone)]
struct Creep(Vec2);

impl Action for Creep {
    fn tick(&mut self, step: Step, world: &mut World) -> Progress {
        step.body(world).position += self.0 * step.dt();
        Progress::Running
    }
}

#[test]
fn no_action_takes_a_body_through_a_wall_even_for_a_moment() {
    for seed in 0..400 {
        let mut site = Site::new(seed);
        let (depth, along) = (site.dice.random(2.0..40.0), site.dice.random(-40.0..40.0));
        let from =
            site.point(site.dice.random(-40.0..40.0), depth / 2.0 + site.dice.random(0.0..60.0));
        let to = site.point(along, -site.thickness - site.dice.random(20.0..300.0));
        let (hero, seconds) =
            (site.hero(site.shape(depth), from), *site.dice.pick(&[0.0, 0.1, 0.5]));
        let bait = site.game.add(Thing, square(1.0, to.x, to.y).ghost());
        let put = move |at, world: &mut World| world.body_mut(hero).unwrap().position = at;
        let action = match seed % 5 {
            0 => move_to(to, seconds).ease(Ease::OutElastic).boxed(),
            1 => move_by(to - from, seconds).boxed(),
            2 => tween_with(from, to, seconds, put).boxed(),
            3 => follow(bait, 20_000.0).or(wait(0.5)).boxed(),
            _ => Creep((to - from) * 2.5).or(wait(0.4)).boxed(),
        };
        let look = call(|hero: &mut Hero, body, world| hero.update(body, world));
        site.game.act(|world| world.schedule(hero, action.then(look)));
        site.run(0.5);
        site.assert_at(hero, site.point(along, depth / 2.0), seed);
        assert!(site.game.get::<Hero>(hero).unwrap().furthest < 0.05 - depth / 2.0, "seed {seed}");
    }
}

#[test]
fn a_teleport_or_a_new_position_does_put_a_body_beyond_a_wall() {
    let placings: [fn(&mut Body); 2] =
        [|body| body.teleport(vec2(30.0, 0.0)), |body| body.position.x = 30.0];
    for place in placings {
        let mut game = empty();
        game.add(Thing, Body::rect(4.0, 100.0).solid());
        let hero = game.add(Thing, square(10.0, -30.0, 0.0).dynamic());
        let jump = call(move |_: &mut Thing, body, _| place(body));
        let steps = move_by(vec2(50.0, 0.0), 0.1).then(jump).then(move_by(vec2(-50.0, 0.0), 0.1));
        game.act(|world| world.schedule(hero, steps));
        assert_near(game.run(20).at(hero).x, 7.0, 0.01);
    }
}

#[test]
fn an_action_lands_a_body_on_a_one_way_platform_and_lifts_it_through() {
    let mut game = empty();
    game.add(Thing, Body::rect(100.0, 4.0).one_way());
    let hero = game.add(Thing, square(10.0, 0.0, 40.0).dynamic());
    let trip = move_to(vec2(0.0, -40.0), 0.2).then(move_to(vec2(0.0, 40.0), 0.2));
    game.act(|world| world.schedule(hero, trip));
    assert_near(game.run(30).at(hero).y, -7.0, 0.01);
}

#[test]
fn a_body_that_starts_or_grows_in_a_wall_comes_straight_out_on_its_own_side() {
    for seed in 0..600 {
        let mut site = Site::new(seed);
        let (depth, gravity) = (site.dice.random(6.0..48.0), *site.dice.pick(&[0.0, 900.0]));
        // Often on a seam, and often with its centre on the face.
        let along = *site.dice.pick(&[0.0, 16.0, site.dice.random(-40.0..40.0)]);
        let before = depth * *site.dice.pick(&[0.0, site.dice.random(0.05..0.49)]);
        let (shape, at, pull) = (site.shape(depth), site.point(along, before), site.way * gravity);
        site.game.act(|world| world.set_gravity(pull));
        let grows = seed % 2 == 0 && before > 0.0;
        let hero = site.hero(if grows { site.shape(2.0 * before) } else { shape.clone() }, at);
        site.run(0.0);
        site.game.act(|world| world.body_mut(hero).unwrap().reshape(shape));
        site.run(0.1);
        site.assert_at(hero, site.point(along, depth / 2.0), seed);
        assert_eq!(site.game.get::<Hero>(hero).unwrap().crushes, 0, "seed {seed}");
    }
}

/// A map of 16-pixel tiles, with gravity.
fn cave(rows: &[&str]) -> Playtest {
    let (mut game, rock) = (empty(), Tile::colored(Color::GRAY).solid());
    game.act(|world| {
        world.set_map(Map::from_rows(rows, 16, &[('#', rock)]));
        world.set_gravity(vec2(0.0, 900.0));
    });
    game
}

#[test]
fn a_body_that_grows_leaves_a_corner_both_ways_and_stays_on_a_ledge() {
    for (x, wanted) in [(22.0, 26.0), (60.0, 60.0), (68.0, 68.0)] {
        let mut game = cave(&["#....", "#....", "#....", "####."]);
        let hero = game.add(Thing, Body::rect(12.0, 16.0).at(vec2(x, 40.0)).dynamic());
        game.run(3).act(|world| world.body_mut(hero).unwrap().reshape(Body::rect(20.0, 46.0)));
        assert_eq!(game.run(30).at(hero), vec2(wanted, 25.0));
    }
}

#[test]
fn a_body_that_outgrows_a_tunnel_stays_in_it_and_is_told() {
    let mut game = cave(&["######", "......", "######"]);
    let hero = game.add(Hero::default(), square(16.0, 48.0, 24.0).dynamic());
    let reshape = |game: &mut Playtest, height| {
        game.act(|world| world.body_mut(hero).unwrap().reshape(Body::rect(16.0, height)));
        (game.run(30).at(hero), game.body(hero).unwrap().is_crushed())
    };
    assert_eq!(reshape(&mut game, 60.0), (vec2(48.0, 24.0), true));
    assert_eq!(reshape(&mut game, 10.0), (vec2(48.0, 27.0), false));
    assert_eq!(game.get::<Hero>(hero).unwrap().crushes, 1);
}

#[test]
fn a_buried_body_comes_out_at_the_nearest_surface() {
    let mut game = cave(&["........", "########", "########", "########", "########", "########"]);
    let hero = game.add(Thing, square(12.0, 64.0, 40.0).dynamic());
    assert_eq!(game.run(2).at(hero), vec2(64.0, 10.0));
}

#[test]
fn a_crushed_body_stays_where_it_is_and_is_told_once() {
    for seed in 0..400 {
        let mut site = Site::new(seed);
        let (depth, along) = (site.dice.random(4.0..30.0), site.dice.random(-40.0..40.0));
        let pull = site.way * *site.dice.pick(&[0.0, 900.0]);
        site.game.act(|world| world.set_gravity(pull));
        let shape = site.shape(depth).bounce(*site.dice.pick(&[0.0, 0.0, 0.9]));
        let (home, is_dull) = (site.point(along, depth / 2.0), shape.bounce == 0.0);
        let hero = site.hero(shape, home);

        let (thickness, seconds) = (site.dice.random(2.0..40.0), site.dice.random(0.2..1.0));
        let area =
            Rect::centered(site.point(0.0, 60.0 + thickness / 2.0), site.size(200.0, thickness));
        let press = site.game.add(Thing, block(area).solid());
        let stroke = site.way * (60.0 - depth * *site.dice.pick(&[0.0, 0.3, 0.5, 0.8]));
        let down = move_by(stroke, seconds).ease(*site.dice.pick(&[Ease::Linear, Ease::OutExpo]));
        site.game.act(|world| world.schedule(press, down));
        site.run(seconds);
        let leap = -site.way * 500.0;
        site.game.act(|world| world.body_mut(hero).unwrap().velocity = leap);
        site.game.act(|world| world.schedule(hero, move_by(leap, 0.1)));
        site.run(0.2);
        assert!(site.game.body(hero).unwrap().is_crushed(), "seed {seed}");
        site.assert_at(hero, home, seed);

        site.game.act(|world| world.schedule(press, move_by(-stroke, seconds)));
        site.run(seconds);
        assert!(!site.game.body(hero).unwrap().is_crushed(), "seed {seed}");
        if is_dull {
            site.assert_at(hero, home, seed);
        }
        assert_eq!(site.game.get::<Hero>(hero).unwrap().crushes, 1, "seed {seed}");
    }
}

#[test]
fn bodies_stay_between_two_presses_and_beneath_a_creeping_one() {
    let mut game = empty();
    let hero = game.add(Hero::default(), square(20.0, 5.0, 0.0).dynamic());
    for side in [-1.0, 1.0] {
        let press = game.add(Thing, Body::rect(6.0, 90.0).at(vec2(side * 43.0, 0.0)).solid());
        let stroke = |way: f32| move_by(vec2(way * side * 42.0, 0.0), 0.5);
        game.act(|world| world.schedule(press, stroke(-1.0).then(stroke(1.0))));
    }
    assert_near(game.run(70).at(hero).x, 0.0, 0.05);
    assert_eq!(game.get::<Hero>(hero).unwrap().crushes, 1);

    let mut game = cave(&["......", "......", "######"]);
    let pile = [30.0, 26.0].map(|y| game.add(Hero::default(), square(4.0, 48.0, y).dynamic()));
    let press = game.add(Thing, Body::rect(80.0, 2.0).at(vec2(48.0, 22.9)).solid());
    game.act(|world| world.schedule(press, move_by(vec2(0.0, 8.0), 40.0)));
    game.run(2400).act(|world| world.remove(press));
    let [lower, upper] = pile.map(|id| game.at(id).y);
    assert!(lower.min(upper) > 29.0 && lower.max(upper) < 30.05, "{lower} and {upper}");
}

#[test]
fn a_rider_stays_under_the_ceiling_and_a_walker_before_the_wall_that_it_is_pressed_to() {
    for seconds in [0.02, 0.3, 1.0, 7.0] {
        let mut game = cave(&["########", ".......#", ".......#", ".......#", "########"]);
        let lift = game.add(Thing, Body::rect(30.0, 4.0).at(vec2(20.0, 58.0)).solid());
        let ram = game.add(Thing, Body::rect(6.0, 30.0).at(vec2(60.0, 49.0)).solid());
        let [rider, walker] = [vec2(20.0, 50.0), vec2(90.0, 58.0)]
            .map(|at| game.add(Hero::default(), square(12.0, at.x, at.y).dynamic().friction(0.5)));
        game.run(5);
        for (solid, stroke) in [(lift, vec2(0.0, -40.0)), (ram, vec2(49.0, 0.0))] {
            let trip = move_by(stroke, seconds).then(wait(0.2)).then(move_by(-stroke, seconds));
            game.act(|world| world.schedule(solid, trip));
        }
        game.run((120.0 * seconds) as u64 + 60);
        for (id, wanted) in [(rider, vec2(20.0, 50.0)), (walker, vec2(106.0, 58.0))] {
            assert_near(game.at(id).distance_to(wanted), 0.0, 0.05);
            assert_eq!(game.get::<Hero>(id).unwrap().crushes, 1, "in {seconds} s");
        }
    }
}

#[test]
fn a_crushed_body_is_pushed_on_when_the_wall_behind_it_opens() {
    let mut game = empty();
    let door = game.add(Thing, Body::rect(2.0, 90.0).at(vec2(11.0, 0.0)).solid());
    game.add(Thing, Body::rect(40.0, 90.0).at(vec2(-30.0, 0.0)).solid().moving(vec2(60.0, 0.0)));
    let hero = game.add(Thing, square(20.0, 0.0, 0.0).dynamic());
    assert_near(game.run(15).at(hero).x, 0.0, 0.02);
    game.act(|world| world.remove(door));
    assert_near(game.run(15).at(hero).x, 30.0, 0.02);
}
