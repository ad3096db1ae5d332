//! Walls, changes, objects and paths.

use super::*;

/// A ring of walls around two open cells, in the layout of three layers that courses use.
const COURSE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.0" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="large.png"/></tileset>
 <layer name="background" width="4" height="3">
  <data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgJAEDACo904owAAAA</data>
 </layer>
 <layer name="walls" width="4" height="3">
  <data encoding="base64" compression="gzip">H4sIAAAAAAACA2NiYGBgQsMwwIQFAwDemG/YMAAAAA==</data>
 </layer>
 <objectgroup name="actors" width="4" height="3">
  <object name="ripley" type="player" x="20" y="20" width="8" height="8"/>
  <object name="alien" type="running" x="32" y="16" width="4" height="4"/>
  <object name="alien" type="waiting" x="36" y="16" width="4" height="4"/>
  <object name="exit" x="32" y="16" width="16" height="16"/>
 </objectgroup>
</map>"#;

fn large(size: [u32; 2], tiles: &str, layers: &str) -> Playtest {
    Folder::new().play(game(), &tmx(size, 16, "", &(tileset(16, tiles) + layers)))
}

fn from_rows(rows: &[&str]) -> Map {
    let tile = Tile::colored(Color::WHITE);
    Map::from_rows(rows, 16, &[('#', tile.clone().solid()), ('-', tile.one_way())])
}

fn on(map: Map) -> Playtest {
    let mut game = empty();
    game.act(|world| world.set_map(map));
    game
}

/// Each cell's wall: `#` solid, `-` one-way, `.` open.
fn walls(map: &Map) -> String {
    let symbol = |cell| match map.wall(cell) {
        Wall::Solid => '#',
        Wall::OneWay => '-',
        _ => '.',
    };
    map.cells().map(symbol).collect()
}

/// Where a square of 4 pixels is after a second at some velocity.
fn slide(game: &mut Playtest, from: Vec2, velocity: Vec2) -> Vec2 {
    let id = game.add(Thing, square(4.0, from.x, from.y).dynamic().moving(velocity));
    let end = game.run(60).at(id).round();
    game.act(|world| world.remove(id));
    end
}

#[test]
fn the_course_layout_needs_no_setting_up() {
    let mut game = Folder::new().play(game(), COURSE);
    let factory = Factory::new()
        .make("player", |object, _| {
            (Spy::default(), object.body().dynamic().moving(vec2(99.0, 0.0)))
        })
        .make_if(|object| object.is("alien") && object.is("running"), |it, _| (Thing, it.body()));
    game.act(|world| world.populate(&factory));
    assert_eq!((game.count::<Spy>(), game.count::<Thing>()), (1, 1));
    assert_eq!(walls(game.map()), "#####..#####");
    assert_eq!(game.map().marker("Exit"), vec2(40.0, 24.0));
    assert_eq!(game.run(60).named("ripley").unwrap().position.round(), vec2(44.0, 24.0));
}

#[test]
fn a_layer_named_walls_counts_in_any_case_hidden_or_not() {
    for (settings, expected) in
        [("name='walls'", "#."), ("name='WALLS' visible='0'", "#."), ("name='wallpaper'", "..")]
    {
        assert_eq!(walls(large([2, 1], "", &layer(settings, "1,0")).map()), expected, "{settings}");
    }
}

#[test]
fn properties_make_walls_of_tiles_layers_and_objects() {
    let tiles = [(1, flag("solid", true)), (2, flag("one_way", true)), (3, flag("solid", false))];
    let tiles = tiles.map(|(id, flag)| format!("<tile id='{id}'>{flag}</tile>")).concat();
    let row = layer("", "1,2,3,4");
    assert_eq!(walls(large([4, 1], &tiles, &row).map()), ".#-.");
    let group = format!("<group>{}{row}</group>", flag("Solid", true));
    assert_eq!(walls(large([4, 1], &tiles, &group).map()), "##-.");
    let fence = format!(
        "<objectgroup><object x='16' width='32' height='16'>{}</object></objectgroup>",
        flag("solid", true)
    );
    assert_eq!(walls(large([4, 1], "", &fence).map()), ".##.");
}

#[test]
fn collision_shapes_stop_bodies_and_flip_with_their_tile() {
    let half =
        "<tile id='0'><objectgroup><object y='8' width='16' height='8'/></objectgroup></tile>";
    let mut game = large([2, 2], half, &layer("", &format!("0,0,1,{}", 1 | 1 << 30)));
    let landings = [8.0, 24.0].map(|x| slide(&mut game, vec2(x, 4.0), vec2(0.0, 60.0)).y);
    assert_eq!(landings, [22.0, 14.0]);
}

#[test]
fn a_one_way_tile_stops_only_what_comes_down() {
    let mut game = on(from_rows(&[".", "-", "."]));
    assert_eq!(slide(&mut game, vec2(8.0, 4.0), vec2(0.0, 40.0)).y, 14.0);
    assert_eq!(slide(&mut game, vec2(8.0, 44.0), vec2(0.0, -40.0)).y, 4.0);
}

#[test]
fn nothing_tunnels_through_a_wall_or_snags_on_a_floor() {
    let mut game = on(from_rows(&["........#.", "##########"]));
    game.act(|world| world.set_gravity(vec2(0.0, 900.0)));
    for speed in [200.0, 50_000.0] {
        assert_eq!(slide(&mut game, vec2(4.0, 14.0), vec2(speed, 0.0)), vec2(126.0, 14.0));
    }
}

#[test]
fn an_actor_is_told_which_wall_it_hit() {
    #[derive(Clone, Debug)]
    struct Bullet;

    impl Actor for Bullet {
        fn touch_wall(&mut self, _: &mut Body, hit: WallHit, world: &mut World) {
            log(world, format!("{} {}", hit.cell.x, hit.normal.x));
        }
    }

    let mut game = on(from_rows(&["...#...."]));
    game.add(Bullet, square(2.0, 4.0, 8.0).moving(vec2(6000.0, 0.0)));
    assert_eq!(game.run(3).take_log(), "3 -1");
}

#[test]
fn a_game_can_name_its_own_rule() {
    let mut game = large([3, 1], "<tile id='1' type='water'/>", &layer("name='walls'", "1,2,0"));
    let rule =
        |_: &str, tile: &Tile| if tile.class() == "water" { Wall::Solid } else { Wall::Open };
    game.act(|world| world.map_mut().set_wall_rule(rule));
    assert_eq!(walls(game.map()), ".#.");
    assert_eq!(slide(&mut game, vec2(4.0, 8.0), vec2(60.0, 0.0)).x, 14.0);
}

#[test]
fn changes_to_tiles_and_walls_are_inside_snapshots() {
    let mut game = on(from_rows(&[".#.#."]));
    let before = game.keep_history().run(2).clone();
    game.run(1).act(|world| {
        world.map_mut().set_tile("tiles", Cell::new(1, 0), None);
        world.map_mut().set_wall(Cell::new(3, 0), Wall::Open);
    });
    assert_eq!([walls(before.map()), walls(game.map())], [".#.#.", "....."]);
    assert_ne!(game.checksum(), before.clone().run(1).checksum());
    assert!(game.map().tile("tiles", Cell::new(3, 0)).is_some());
    assert_eq!(slide(&mut game, vec2(4.0, 8.0), vec2(70.0, 0.0)).x, 74.0);
    assert_eq!(walls(game.seek(1).map()), ".#.#.");
}

#[test]
fn a_snapshot_after_one_edit_copies_one_chunk() {
    let mut game =
        large([256, 256], "", &layer("name='ground'", &"1,".repeat(256 * 256)).repeat(2));
    let before = game.clone();
    let edit = |world: &mut World| world.map_mut().set_tile("ground", Cell::new(100, 200), None);
    let copied = allocation_counter::measure(|| game.act(edit)).bytes_total;
    let chunk = 32 * 32 * 4;
    assert!((chunk..2 * chunk).contains(&copied), "{copied} bytes");
    assert!(before.map().tile("ground", Cell::new(100, 200)).is_some());
}

#[test]
fn a_factory_takes_each_object_once_by_its_first_fitting_rule() {
    let objects = format!(
        "<objectgroup name='walls'><object name='boss' type='orc' gid='1' y='16'/>\
         <object class='orc' gid='1' x='16' y='16'/><object x='32' width='16' height='16'>{}</object>\
         <object gid='1' x='48' y='16'/></objectgroup>",
        flag("alive", true)
    );
    let mut game = large([4, 1], "", &objects);
    let factory = Factory::new()
        .make("Boss", |object, _| (Spy::default(), object.body()))
        .make("orc", |object, _| (Thing, object.body()))
        .make_if(|it| it.properties().boolean("alive") == Some(true), |it, _| (Thing, it.body()));
    assert_eq!(walls(game.map()), "####");
    game.act(|world| (0..2).for_each(|_| world.populate(&factory)));
    assert_eq!(game.first::<Spy>().unwrap().position, vec2(8.0, 8.0));
    assert_eq!(Vec::from_iter(game.bodies::<Thing>().map(|body| body.position.x)), [24.0, 40.0]);
    assert_eq!(walls(game.map()), "...#");
}

#[test]
fn a_path_goes_round_walls_and_cuts_no_corner() {
    let mut map = from_rows(&["a#A", ".#.", "..."]);
    let (from, to) = (map.marker("a"), map.marker("A"));
    let cells = map.path(from, to).unwrap().into_iter().map(|point| map.cell_at(point));
    let expected = [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)];
    assert_eq!(Vec::from_iter(cells.map(|cell| (cell.x, cell.y))), expected);
    map.set_wall(Cell::new(1, 2), Wall::Solid);
    assert_eq!(map.path(from, to), None);

    let open = from_rows(&["a..", "...", "..b"]);
    assert_eq!(open.path(open.marker("a"), open.marker("b")).unwrap().len(), 2);
}

#[test]
fn sight_is_stopped_by_solid_walls_alone() {
    let map = from_rows(&["a-b.#.c"]);
    let [a, b, c] = ["a", "b", "c"].map(|name| map.marker(name));
    assert!(map.can_see(a, b) && !map.can_see(c, a));
    let hit = map.ray(a, c).unwrap();
    assert_eq!(
        (hit.cell, hit.point.round(), hit.normal),
        (Cell::new(4, 0), vec2(64.0, 8.0), Vec2::LEFT)
    );
}

#[test]
fn paths_and_sight_work_on_hexagons() {
    let contents = tileset(16, "") + &layer("name='walls'", "0,0,0, 0,1,0, 0,0,0");
    let settings = "orientation='hexagonal' hexsidelength='8'";
    let map = Folder::new().try_load(tmx([3, 3], 16, settings, &contents)).unwrap();
    let [left, right] = [0, 2].map(|x| map.center_of(Cell::new(x, 1)));
    assert_eq!(map.neighbors(Cell::new(1, 1)).count(), 6);
    assert_eq!((map.path(left, right).unwrap().len(), map.can_see(left, right)), (3, false));
}

#[test]
fn a_map_can_be_made_in_code() {
    let mut map = Map::new(3, 1, 16);
    map.add_layer("walls");
    map.set_tile("walls", Cell::new(2, 0), Tile::colored(Color::RED).with_class("brick"));
    assert_eq!(map.tile("walls", Cell::new(2, 0)), Some(map.tile_of_class("brick")));
    assert_eq!((walls(&map), map.bounds()), ("..#".into(), Rect::new(0.0, 0.0, 48.0, 16.0)));
    assert_eq!(Vec::from_iter(map.cells_in(Rect::new(9.0, -9.0, 99.0, 99.0))).len(), 2);
}
