//! Sloping walls from Tiled, and bodies on maps that are not orthogonal.

use super::paving::{ORIENTATIONS, paving};
use super::*;

/// 160 x 160, with these objects as its walls.
fn hill(objects: &str) -> Playtest {
    let walls = format!("<objectgroup name='walls'>{objects}</objectgroup>");
    let folder = Folder::new();
    folder.write("level.tmx", tmx([10, 10], 16, "", &walls));
    let mut game = folder.start(game());
    game.act(|world| {
        world.set_map(world.load_map("level.tmx"));
        world.set_gravity(vec2(0.0, 900.0));
    });
    game
}

const RAMP: &str = "<object x='0' y='160'><polygon points='0,0 160,-80 160,0'/></object>";

fn normal_under(game: &Playtest, x: f32) -> Vec2 {
    game.map().ray(vec2(x, -20.0), vec2(x, 200.0)).unwrap().normal
}

#[test]
fn a_walker_takes_every_kind_of_slope_that_tiled_can_draw() {
    let concave =
        "<object x='0' y='160'><polygon points='0,0 160,-80 160,0 140,0 120,-50 100,0'/></object>";
    let line = "<object x='0' y='160.56'><polyline points='0,0 70,-35 160,-80'/></object>";
    let turned = "<object x='0' y='160' width='180' height='9' rotation='-26.565'/>";
    let shape = "<tile id='0'><objectgroup><object x='0' y='16'><polygon points='0,0 16,-8 16,0'/>\
        </object></objectgroup></tile>";
    let tile =
        "<objectgroup><object gid='1' x='0' y='160' width='160' height='160'/></objectgroup>";
    let tile = Folder::new().play(game(), &tmx([10, 10], 16, "", &(tileset(16, shape) + tile)));
    for mut game in [hill(RAMP), hill(concave), hill(line), hill(turned), tile] {
        game.act(|world| world.set_gravity(vec2(0.0, 900.0)));
        let id = game.add(Thing, square(8.0, 16.0, 145.9).walker().step_height(0.0));
        game.run(5).act(|world| world.body_mut(id).unwrap().velocity.x = 60.0);
        for _ in 0..120 {
            let body = game.run(1).body(id).unwrap();
            assert_near(body.bounds().bottom(), 160.0 - body.bounds().right() / 2.0, 0.03);
            assert_near(body.ground_normal().unwrap().angle(), vec2(-1.0, -2.0).angle(), 1e-3);
        }
        assert_near(game.at(id).x, 136.0, 0.01);
    }
}

#[test]
fn a_sloping_tile_flips_and_turns_with_its_picture() {
    let shape = "<tile id='0'><objectgroup><object><polygon points='0,16 16,8 16,16'/></object>\
        </objectgroup></tile>";
    let cells = layer("", "1,2147483649,1073741825,536870913");
    let game = Folder::new().play(game(), &tmx([4, 1], 16, "", &(tileset(16, shape) + &cells)));
    let thick = [vec2(14.0, 11.0), vec2(18.0, 11.0), vec2(46.0, 5.0), vec2(59.0, 14.0)];
    let thin = [vec2(2.0, 11.0), vec2(30.0, 11.0), vec2(34.0, 5.0), vec2(59.0, 2.0)];
    assert_eq!(thick.map(|at| game.is_free(&Body::circle(0.5), at)), [false; 4]);
    assert_eq!(thin.map(|at| game.is_free(&Body::circle(0.5), at)), [true; 4]);
}

#[test]
fn slopes_are_steps_until_the_scene_has_a_walker_or_the_map_is_told() {
    let askers: [fn(&mut World); 2] = [
        |world| world.map_mut().smooth_slopes(),
        |world| _ = world.spawn(Thing, square(2.0, -50.0, 0.0).walker()),
    ];
    for ask in askers {
        let mut game = hill(RAMP);
        let id = game.add(Thing, square(8.0, 100.0, 90.0).dynamic());
        assert_eq!((game.run(60).at(id).x, normal_under(&game, 50.0)), (100.0, Vec2::UP));
        game.act(ask);
        assert!(game.run(30).at(id).x < 70.0);
        assert_near(normal_under(&game, 50.0).angle(), vec2(-1.0, -2.0).angle(), 1e-4);
        let walls =
            [(1, 6), (8, 5), (7, 6), (5, 6)].map(|(x, y)| game.map().is_wall(Cell::new(x, y)));
        assert_eq!(walls, [false, true, true, false]);
    }
}

#[test]
fn an_opened_cell_is_a_hole_in_a_slope() {
    let mut game = hill(RAMP);
    game.act(|world| world.map_mut().set_wall(Cell::new(5, 7), Wall::Open));
    let frees = [(88.0, 124.0), (76.0, 126.0), (76.0, 118.0), (88.0, 132.0), (100.0, 120.0)];
    let frees = frees.map(|(x, y)| game.is_free(&Body::circle(1.0), vec2(x, y)));
    assert_eq!(frees, [true, false, true, false, false]);
}

#[test]
fn a_polygon_with_a_flaw_is_named_and_still_stops_bodies() {
    let mut game = hill(
        "<object name='bow' x='0' y='100'><polygon points='0,0 160,60 160,0 0,60'/></object>\
         <object id='7' x='0' y='50'><polygon points='0,0 80,0 160,0'/></object>",
    );
    let [crossed, flat] = <[String; 2]>::try_from(game.warnings()).unwrap();
    let (crossed, flat) = if crossed.contains("bow") { (crossed, flat) } else { (flat, crossed) };
    assert_says(crossed, &["level.tmx", "`bow` on layer `walls` crosses itself near (80, 130)"]);
    assert_says(flat, &["object `7`", "has no area"]);
    let id = game.add(Thing, square(8.0, 20.0, 0.0).walker());
    assert_near(game.run(60).at(id).y, 102.0, 3.0);
}

#[test]
fn a_tile_made_in_code_is_bent_into_a_slope() {
    let grass = Image::from_fn(8, 8, |_, y| if y == 0 { Color::GREEN } else { Color::RED });
    let slope = Tile::new(grass).slope(0.0, 1.0);
    let column = |x| (0..8).map(|y| slope.image().pixel(x, y)).collect::<Vec<_>>();
    assert_eq!(column(3)[3..6], [Color::TRANSPARENT, Color::GREEN, Color::RED]);
    assert_eq!(
        (column(0)[7], column(7)[0], slope.wall()),
        (Color::GREEN, Color::GREEN, Wall::Solid)
    );
    assert_panics(|| Tile::colored(Color::RED).slope(0.0, 0.0), &["no area"]);
}

#[test]
fn on_every_kind_of_map_a_wall_fills_just_its_cell_and_stops_bodies() {
    for orientation in ORIENTATIONS {
        let (mut map, room) = (paving(orientation), Cell::new(12, 12));
        let beside = map.neighbors(room).next().unwrap();
        let floor = map.tile(map.layers().next().unwrap(), room).unwrap();
        map.add_layer("walls");
        for cell in map.cells().filter(|&cell| cell != room && cell != beside) {
            match cell.x % 2 {
                0 => map.set_tile("walls", cell, floor.clone()),
                _ => map.set_wall(cell, Wall::Solid),
            }
        }
        let mut game = Folder::new().show(game(), map.clone());
        let is_open = |at: Vec2| [room, beside].contains(&map.cell_at(at));
        for step in 0..400 {
            let at = map.center_of(room) + vec2((step % 20) as f32, (step / 20) as f32) * 1.7
                - Vec2::ONE * 16.0;
            let around = [0, 1, 2, 3, 4, 5, 6, 7]
                .map(|eighth| at + Vec2::from_angle(eighth as f32 * 0.8) * 0.5);
            if around.iter().all(|&it| is_open(it) == is_open(at)) {
                assert_eq!(
                    game.is_free(&Body::circle(0.1), at),
                    is_open(at),
                    "{orientation:?} {at:?}"
                );
            }
        }
        let bodies = [
            Body::circle(1.0).dynamic(),
            Body::rect(2.0, 2.0).dynamic(),
            Body::circle(1.0).walker(),
        ];
        let ids = [0, 1, 2].map(|at| {
            let body = bodies[at].clone().groups(1 << at).mask(1 << at).bounce(1.0);
            game.add(
                Thing,
                body.at(map.center_of(room)).moving(Vec2::from_angle(at as f32 + 0.3) * 700.0),
            )
        });
        for _ in 0..120 {
            game.run(1);
            assert!(ids.iter().all(|&id| is_open(game.at(id))), "{orientation:?}");
        }
        ids.iter()
            .for_each(|&id| assert_near(game.body(id).unwrap().velocity.length(), 700.0, 1.0));
    }
}
