//! Random ground, made in every way that ground can be, and crossed at random speeds and tick rates.

use super::*;
use retake::Dice;

/// More can be asked for with `HILLS=100000`.
const CASES: u64 = 240;

/// The ground's corners from left to right, and what makes it.
struct Land {
    line: Vec<Vec2>,
    make: Box<dyn FnOnce(&mut World)>,
}

impl Land {
    /// The highest ground between two places.
    fn top(line: &[Vec2], left: f32, right: f32) -> f32 {
        let parts = line.array_windows().filter(|[a, b]| a.x <= right && left <= b.x);
        let at =
            |a: &Vec2, b: &Vec2, x: f32| a.lerp(*b, ((x - a.x) / (b.x - a.x)).clamp(0.0, 1.0)).y;
        parts.map(|[a, b]| at(a, b, left).min(at(a, b, right))).fold(f32::INFINITY, f32::min)
    }

    fn of_solids(dice: &Dice, steepest: f32) -> Self {
        let origin = *dice.pick(&[Vec2::ZERO, vec2(-700.3, 91.7), vec2(9000.0, -5000.0)]);
        let mut line = vec![origin, origin + vec2(60.0, 0.0)];
        for _ in 0..14 {
            let angle = match dice.random(0..5) {
                0 => 0.0,
                1 => steepest * dice.pick(&[-0.99, 0.99]),
                _ => dice.random(-steepest..steepest) * 0.99,
            };
            let length =
                if dice.chance(0.3) { dice.random(1.0..6.0) } else { dice.random(6.0..70.0) };
            line.push(line[line.len() - 1] + Vec2::from_angle(angle) * length);
        }
        line.push(line[line.len() - 1] + vec2(60.0, 0.0));
        let floor = line.iter().map(|at| at.y).fold(f32::MIN, f32::max) + 20.0;
        let under = |part: &[Vec2]| {
            let feet = [part[part.len() - 1], part[0]].map(|at| vec2(at.x, floor));
            Body::polygon(&[part, &feet].concat())
        };
        let bodies = match dice.random(0..3) {
            0 => vec![under(&line).solid()],
            1 => line.windows(2).map(|part| under(part).solid()).collect(),
            _ => vec![under(&line).one_way()],
        };
        let make =
            move |world: &mut World| bodies.into_iter().for_each(|it| _ = world.spawn(Thing, it));
        Self { line, make: Box::new(make) }
    }

    /// Slopes of a half and of one, on blocks.
    fn of_tiles(dice: &Dice) -> Self {
        let side = *dice.pick(&[8, 16, 21]);
        let (mut map, rock) = (Map::new(24, 40, side), Tile::colored(Color::GRAY).solid());
        let (mut halves, mut line) = (40, Vec::new());
        let place = |x: i32, halves: i32| vec2(x as f32, 40.0 - halves as f32 / 2.0) * side as f32;
        for x in 0..24 {
            let most = if !(6..18).contains(&x) {
                0
            } else if halves % 2 == 0 {
                2
            } else {
                1
            };
            let next = halves + dice.random(-most..=most);
            let base = (halves.max(next) - 1) / 2;
            let [left, right] = [halves, next].map(|height| (height - 2 * base) as f32 / 2.0);
            let tile = match (left, right) {
                (1.0, 1.0) => rock.clone(),
                _ if left > right => rock.clone().slope(right, left).flipped_x(),
                _ => rock.clone().slope(left, right),
            };
            map.set_tile("tiles", Cell::new(x, 39 - base), tile);
            (40 - base..40).for_each(|y| map.set_tile("tiles", Cell::new(x, y), rock.clone()));
            line.push(place(x, std::mem::replace(&mut halves, next)));
        }
        line.push(place(24, halves));
        Self { line, make: Box::new(|world| world.set_map(map)) }
    }
}

#[test]
fn a_walker_is_never_in_a_wall_nor_in_the_air_nor_stuck_on_a_seam() {
    for seed in 0..std::env::var("HILLS").map_or(CASES, |count| count.parse().unwrap()) {
        let dice = Dice::new(seed);
        let steepest = *dice.pick(&[45.0f32, 50.0, 58.0]);
        let Land { line, make } = match seed % 3 {
            0 => Land::of_tiles(&dice),
            _ => Land::of_solids(&dice, steepest.to_radians()),
        };
        let size = vec2(dice.random(3.0..22.0), dice.random(22.0..30.0));
        let shape = match dice.random(0..4) {
            0 => Body::circle(size.x / 2.0),
            1 => Body::capsule(size.x, size.y),
            _ => Body::rect(size.x, size.y),
        };
        let is_box = shape.contains(shape.size() * 0.49);
        let body = shape.steepest(steepest.to_radians()).step_height(*dice.pick(&[0.0, 4.0]));
        let rate = *dice.pick(&[10, 30, 60, 60, 144, 240]);
        let mut game = Game::new("Hills").tick_rate(rate).test(Empty);
        let (left, right) = (line[0].x + 15.0, line[line.len() - 1].x - 15.0);
        let start = dice.random(left..right);
        let id = game.act(|world| {
            world.set_gravity(vec2(0.0, dice.random(200.0..3000.0)));
            make(world);
            let above = Land::top(&line, start - 11.0, start + 11.0) - dice.random(0.0..5.0);
            world.spawn(going(0.0), standing(body, start, above))
        });
        game.run_until(|game| game.body(id).unwrap().on_ground());

        let mut speed = 0.0;
        for tick in 0..160 {
            if tick % 20 == 0 {
                speed = *dice.pick(&[0.0, 5.0, 100.0, 300.0, 2000.0]) * dice.random(-1.0..1.0);
            }
            let before = game.at(id);
            let wanted = (before.x + speed / rate as f32).clamp(left, right);
            game.act(|world| {
                world.get_mut::<Hiker>(id).unwrap().across = (wanted - before.x) * rate as f32
            });
            game.run(1);
            let body = game.body(id).unwrap();
            let (area, case) =
                (body.bounds(), format!("seed {seed}, tick {tick}, from {before:?}"));
            assert!(body.on_ground() && !body.is_crushed(), "in the air: {case}");
            assert!(game.is_free(body, body.position), "in a wall: {case}");
            assert!((body.position.x - wanted).abs() < 0.03, "stuck: {case}, short of {wanted}");
            let depth = area.bottom() - Land::top(&line, area.x, area.right());
            let sunk = area.bottom() - Land::top(&line, body.position.x, body.position.x);
            assert!(
                depth > -0.05 && sunk < 0.05 && (!is_box || depth < 0.05),
                "{depth} deep: {case}"
            );
        }
        let hiker = game.get::<Hiker>(id).unwrap();
        assert!(hiker.walls.len() <= 1, "seed {seed}: {:?}", hiker.walls);
    }
}

#[test]
fn a_walker_that_runs_and_jumps_wildly_among_any_shapes_stays_out_of_them() {
    for seed in 0..std::env::var("HILLS").map_or(CASES, |count| count.parse().unwrap()) / 4 {
        let dice = Dice::new(seed);
        let rate = *dice.pick(&[20, 60, 144]);
        let mut game = Game::new("Rubble").tick_rate(rate).size(200, 200).test(Empty);
        game.act(|world| world.set_gravity(vec2(0.0, if seed % 4 == 0 { 0.0 } else { 900.0 })));
        for _ in 0..14 {
            let [a, b, c] = [(); 3].map(|()| vec2(dice.random(1.0..60.0), dice.random(1.0..60.0)));
            let shape = match dice.random(0..4) {
                0 => Body::polygon(&[a, b, c]),
                1 => Body::capsule(a.x, b.x / 4.0).angle(c.x),
                2 => Body::rect(a.x, b.x / 4.0).turned(c.x),
                _ => Body::rect(a.x, b.x),
            };
            game.add(
                Thing,
                shape.at(vec2(dice.random(0.0..200.0), dice.random(70.0..200.0))).solid(),
            );
        }
        let body = shapes()[seed as usize % 3].clone().edge(Edge::Stop).at(vec2(100.0, 10.0));
        let id = game.add(going(0.0), body);
        for tick in 0..300 {
            if tick % 12 == 0 {
                let pace = *dice.pick(&[100.0, 400.0, 5000.0]);
                game.act(|world| {
                    world.get_mut::<Hiker>(id).unwrap().across = dice.random(-pace..pace)
                });
                change(&mut game, id, |body| body.velocity.y = dice.random(-pace..pace));
            }
            game.run(1);
            let body = game.body(id).unwrap();
            let mut core = body.clone();
            let size = body.size() - Vec2::ONE * 0.05;
            core.reshape(if seed % 3 == 0 {
                Body::rect(size.x, size.y)
            } else {
                Body::capsule(size.x, size.y)
            });
            assert!(
                game.is_free(&core, body.position) && !body.is_crushed(),
                "seed {seed}, tick {tick}"
            );
            assert!(game.bounds().contains(body.position), "seed {seed}, tick {tick}");
        }
    }
}
