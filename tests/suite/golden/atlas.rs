//! Maps of every orientation and maps made in code: cells, paths, sight, objects and properties.

use retake::map::{Orientation, Properties, Shape};
use retake::{Checksum, prelude::*};

const FILES: [&str; 5] =
    ["isometric.tmx", "staggered.tmx", "hexagonal.tmx", "garden.tmx", "dungeon.tmx"];

#[derive(Clone, Debug, Default)]
struct Marble(Option<Cell>);

impl Actor for Marble {
    fn touch_wall(&mut self, _: &mut Body, hit: WallHit, _: &mut World) {
        self.0 = Some(hit.cell);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.0);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Atlas {
    page: usize,
    cells: Vec<Cell>,
    points: Vec<Vec2>,
    words: String,
}

fn from_rows() -> Map {
    let rock = Tile::colored(Color::GRAY).solid().with_class("rock");
    let ledge = Tile::colored(Color::RED).one_way().flipped_y();
    let rows = ["##########", "#..o...#.#", "#.--.#...#", "#....#.o.#", "##########"];
    Map::from_rows(&rows, 20, &[('#', rock), ('-', ledge)])
}

fn from_rule(world: &World) -> Map {
    let (mut map, tile) = (Map::new(24, 16, 8), Tile::new(world.image("tiles.png")));
    map.add_layer("hedges");
    for cell in map.cells().filter(|_| world.dice().chance(0.2)) {
        map.set_tile(if cell.y % 2 == 0 { "tiles" } else { "hedges" }, cell, tile.clone());
    }
    map.set_wall_rule(|layer, _| if layer == "hedges" { Wall::Solid } else { Wall::Open });
    map
}

fn describe(properties: &Properties) -> String {
    let value = |name| {
        let numbers = (properties.number(name), properties.integer(name));
        let color = properties.color(name).map(|color| [color.r, color.g, color.b, color.a]);
        format!("{name}{:?}", (numbers, properties.boolean(name), properties.text(name), color))
    };
    properties.names().map(value).collect()
}

impl Atlas {
    fn read_once(&mut self, map: &Map) {
        self.words += &describe(map.properties());
        self.words.extend(map.layers().map(|name| describe(map.layer_properties(name)) + name));
        for tile in map.tiles() {
            let solid = tile.wall() == Wall::Solid;
            self.words += &format!("{}{}{solid}", tile.id(), tile.class());
            self.words += &describe(tile.properties());
        }
        for it in map.objects() {
            let facts = (it.id(), it.name(), it.class(), it.layer(), it.is("gnome"), it.text());
            let shapes = [Shape::Ellipse, Shape::Polygon, Shape::Tile].map(|own| own == it.shape());
            self.words += &format!("{facts:?}{shapes:?}{}", describe(it.properties()));
            self.points.extend(it.points());
            self.points.extend([it.bounds().size(), Vec2::from_angle(it.angle())]);
        }
        self.points.extend([map.cell_size(), map.bounds().top_left(), map.bounds().size()]);
        self.cells.push(Cell::new(map.columns(), map.rows()));
    }
}

impl Scene for Atlas {
    fn create(&mut self, world: &mut World) {
        let map = match FILES.get(self.page) {
            Some(file) => world.try_load_map(file).unwrap(),
            None if self.page == FILES.len() => from_rows(),
            None => from_rule(world),
        };
        self.read_once(&map);
        world.set_map(map);
        let rolling = |it: &Object, world: &World| {
            let way = Vec2::from_angle(world.random(0.0..math::TAU));
            let body = Body::circle(3.0).at(it.position()).moving(way * 150.0);
            (Marble::default(), body.dynamic().bounce(1.0).edge(Edge::Bounce))
        };
        let rolls = |it: &Object| it.is("o") || it.properties().boolean("rolls") == Some(true);
        let gnome = |it: &Object, _: &World| (Marble::default(), it.body().ghost());
        world.populate(&Factory::new().make_if(rolls, rolling).make("gnome", gnome));
    }

    fn update(&mut self, world: &mut World) {
        let (map, area) = (world.map(), world.bounds().grown(8.0));
        let [a, b] = [(); 2].map(|()| {
            area.top_left() + area.size() * vec2(world.random(0.0..1.0), world.random(0.0..1.0))
        });
        let cell = map.cell_at(a);
        self.cells.extend(map.neighbors(cell).chain(map.cells_in(Rect::between(a, b)).take(5)));
        self.cells.extend([cell + Cell::new(1, 2), cell - map.cell_at(b), cell.moved(-3, 1)]);
        self.points.extend(map.path(a, b).into_iter().flatten().chain([map.center_of(cell)]));
        self.points.extend(map.ray(a, b).map(|hit| hit.point + hit.normal));
        let layer = map.layers().next().unwrap();
        let facts = (map.contains(cell), map.is_wall(cell), map.wall(cell) == Wall::OneWay);
        let flat = map.orientation() == Orientation::Orthogonal;
        self.words += &format!("{facts:?}{flat}{:?}", map.tile(layer, cell).map(|tile| tile.id()));

        match (world.time() * 60.0).round() as u32 {
            60 => world.map_mut().set_wall(Cell::new(5, 2), Wall::Open),
            61 if self.page == 3 => world.map_mut().set_wall(Cell::new(0, 3), Wall::Open),
            125 => _ = world.go(Self { page: (self.page + 1) % 7, ..Self::default() }),
            _ => {}
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.cells).add(&self.points).add(&self.words);
    }
}
