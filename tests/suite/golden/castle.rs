//! LDtk levels, a Tiled world and project, kept scenes, comings and goings, and slices.

use retake::map::Properties;
use retake::{Checksum, prelude::*};

const WORLDS: [&str; 2] = ["castle/castle.ldtk#Hall", "castle/grounds.world#lawn"];

#[derive(Clone, Debug)]
struct Hero;

impl Actor for Hero {}

#[derive(Clone, Debug)]
struct Bat;

impl Actor for Bat {}

#[derive(Clone, Debug)]
pub struct Room {
    path: String,
    numbers: Vec<f32>,
    words: String,
}

impl Room {
    pub fn first() -> Self {
        Self::new(WORLDS[0])
    }

    fn new(path: &str) -> Self {
        Self { path: path.into(), numbers: Vec::new(), words: String::new() }
    }

    fn note(&mut self, area: Rect) {
        self.numbers.extend([area.x, area.y, area.width, area.height]);
    }

    fn read(&mut self, map: &Map, all: &Properties) {
        for name in all.names() {
            self.words.extend([name, all.text(name).unwrap_or("")]);
            self.numbers.extend(all.number(name));
        }
        self.words.extend(all.items("loot"));
        let points = all.points("route").into_iter().chain(all.point("post"));
        self.numbers.extend(points.flat_map(|at| [at.x, at.y]));
        self.words.extend(map.linked(all, "to").map(Object::name));
    }
}

impl Scene for Room {
    fn create(&mut self, world: &mut World) {
        let map = world.load_map(&self.path);
        for level in map.levels().iter().chain(map.neighbor_levels()).chain([map.level()]) {
            self.words.extend([level.name(), level.path()]);
            self.numbers.push(level.depth() as f32);
            self.note(level.bounds());
        }
        self.read(&map, map.properties());
        for object in map.objects() {
            self.words.extend([object.name(), object.iid()]);
            self.note(object.bounds());
            self.read(&map, object.properties());
        }
        world.set_map(map);
        world.keep_as(&self.path);
        world.populate(&Factory::new().make("Bat", |it, _| (Bat, it.body())));
        let hero = world.first::<Hero>().map(Body::id).unwrap_or_else(|| {
            let sheet = world.sheet("castle/hero.json").centered_on("feet");
            world.spawn(Hero, Body::rect(6.0, 6.0).look(sheet).at(vec2(24.0, 24.0)).dynamic())
        });
        world.camera_mut().follow(hero);
    }

    fn update(&mut self, world: &mut World) {
        let (hero, tick) = (world.first::<Hero>().unwrap().clone(), world.tick());
        let (map, at) = (world.map().clone(), hero.position);
        self.numbers.clear();
        for slice in hero.slice("hit").into_iter().chain(hero.slice("feet")) {
            self.note(slice.bounds().moved(slice.pivot()));
        }
        let cell = map.layer_cell_at("Ground", at);
        let below = map.tile_at("Ground", at + vec2(0.0, 8.0)).map_or(0, |tile| tile.id());
        self.numbers.extend([cell.x as f32, cell.y as f32, below as f32]);
        self.words = map.level_at(at + vec2(20.0, 0.0)).map_or("", |level| level.name()).into();
        self.numbers.extend(WORLDS.map(|name| f32::from(world.is_kept(name))));

        let way = if tick % 300 < 150 { 1.0 } else { -1.0 };
        let velocity = vec2(50.0 * way, 30.0 * world.input().direction("move").y + 10.0);
        world.body_mut(hero.id()).unwrap().velocity = velocity;
        if let Some(bat) = world.first::<Bat>().map(Body::id).filter(|_| world.time() > 1.0) {
            world.remove(bat);
        }
        if tick % 300 == 299 {
            let next = WORLDS[(tick / 300 + 1) as usize % 2];
            world.discard("castle/castle.ldtk#Cave");
            world.body_mut(hero.id()).unwrap().teleport(vec2(24.0, 24.0));
            world.carry(hero.id());
            world.visit(next, Room::new(next));
        } else if let Some(exit) = world.exit_taken(hero.id()) {
            world.carry_through(hero.id(), &exit);
            world.visit(&exit.path, Room::new(&exit.path)).slide(-exit.direction, 0.2);
        }
    }

    fn actor_added(&mut self, id: ActorId, world: &mut World) {
        self.numbers.extend([f32::from(world.is::<Bat>(id)), world.random(0.0..1.0)]);
    }

    fn actor_removed(&mut self, id: ActorId, world: &mut World) {
        self.numbers.extend([f32::from(world.exists(id)), world.random(1.0..2.0)]);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.numbers).add(&self.words);
    }
}
