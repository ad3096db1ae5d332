//! A player that wins with the keys that a phone has buttons for, and writes down its keys as an input script.

use crate::alien::Alien;
use crate::backpack;
use crate::game;
use crate::hero::{Hero, Job};
use crate::item::Item;
use crate::machine::Repairable;
use crate::reactor::Reactor;
use crate::switch::Switch;
use crate::title::Title;
use retake::prelude::*;
use retake::testing::Playtest;
use retake::ui::Card;

/// Five minutes.
const MOST_TICKS: u64 = 18_000;
/// It fires at an alien that is this many pixels away.
const FIRING_RANGE: f32 = 34.0;

pub struct Bot {
    pub game: Playtest,
    pub script: String,
    held: Vec<Key>,
}

impl Bot {
    pub fn win(seed: u64) -> Self {
        let game = game().seed(seed).test(Title);
        let mut bot = Self { game, script: String::new(), held: Vec::new() };
        bot.hold(&[], 60);
        bot.hold(&[Key::Space], 1);
        bot.hold(&[], 30);
        bot.game.by_touch();

        bot.fetch(Item::BlueKeycard);
        bot.go_to("store door", |game, door| !game.map().is_wall(game.map().cell_at(door)));
        bot.fetch(Item::Wrench);
        bot.pull("gate switch");
        bot.repair("hatch");
        bot.go_to("hatch", |game, _| game.count::<Reactor>() == 1);

        for side in ["west", "east"] {
            bot.repair(&format!("{side} cooler"));
            bot.pull(&format!("{side} switch"));
        }
        bot.fetch(Item::RedKeycard);
        bot.go_to("core door", |game, door| !game.map().is_wall(game.map().cell_at(door)));
        bot.repair("core cooler");
        bot.pull("core switch");
        bot.repair("reactor");

        bot.hold(&[], 240);
        assert!(bot.game.is_in::<Card>());
        bot
    }

    fn fetch(&mut self, item: Item) {
        if !backpack::holds(&self.game, item) {
            self.go_to(item.name(), |game, _| backpack::holds(game, item));
        }
    }

    fn pull(&mut self, name: &str) {
        let switch = self.game.named(name).unwrap().id();
        self.go_to(name, |game, _| game.get::<Switch>(switch).unwrap().is_on);
    }

    fn repair(&mut self, name: &str) {
        let machine = self.game.named(name).unwrap().id();
        self.go_to(name, |game, _| {
            game.get::<dyn Repairable>(machine).is_none_or(|it| !it.can_be_repaired())
        });
    }

    /// Walks to an actor and uses it, stunning aliens on the way, until `is_done` at its position.
    fn go_to(&mut self, name: &str, is_done: impl Fn(&View, Vec2) -> bool) {
        let Some(target) = self.game.named(name).cloned() else { return };
        while !is_done(&self.game, target.position) {
            let game = &self.game;
            let hero = game.actors::<Hero>().next().filter(|_| game.tick() < MOST_TICKS);
            let (hero, body) = hero.unwrap_or_else(|| panic!("it never reached the {name}"));
            let keys = match (threat(game, body.position), hero.job) {
                (Some(alien), _) => [arrows(alien - body.position), vec![Key::Space]].concat(),
                (_, Some(Job::Pull(id))) if id == target.id() && self.held == [Key::E] => vec![],
                (_, Some(Job::Pull(id) | Job::Repair(id))) if id == target.id() => vec![Key::E],
                _ => arrows(next_step(game.map(), body.position, &target) - body.position),
            };
            self.hold(&keys, 3);
            assert!(!self.game.is_in::<Card>(), "at the {name}: {:?}", self.game.texts());
        }
    }

    /// Runs some ticks with just these keys down.
    fn hold(&mut self, keys: &[Key], ticks: u64) {
        let tick = self.game.tick();
        for &key in self.held.iter().filter(|key| !keys.contains(key)) {
            self.game.release(key);
            self.script += &format!("{tick} release {key:?}\n");
        }
        for &key in keys.iter().filter(|key| !self.held.contains(key)) {
            self.game.press(key);
            self.script += &format!("{tick} press {key:?}\n");
        }
        self.held = keys.into();
        self.game.run(ticks);
    }
}

fn threat(game: &View, from: Vec2) -> Option<Vec2> {
    let awake = game.actors::<Alien>().filter(|(alien, _)| !alien.is_stunned());
    let near = awake
        .map(|(_, body)| body.position)
        .filter(|&alien| from.distance_to(alien) < FIRING_RANGE && game.map().can_see(from, alien));
    near.min_by_key(|&alien| from.distance_to(alien) as u32)
}

/// Machines are walls, so it makes for the nearest cell beside one, and from there goes straight.
fn next_step(map: &Map, from: Vec2, target: &Body) -> Vec2 {
    let beside = map.cells_in(target.bounds().grown(4.0));
    let path = map.path(from, target.position).or_else(|| {
        beside.filter_map(|cell| map.path(from, map.center_of(cell))).min_by_key(Vec::len)
    });
    *path.expect("there should be a way").first().unwrap_or(&target.position)
}

/// The arrow keys for the nearest of eight directions.
fn arrows(toward: Vec2) -> Vec<Key> {
    let all = [
        (Key::Left, Vec2::LEFT),
        (Key::Right, Vec2::RIGHT),
        (Key::Up, Vec2::UP),
        (Key::Down, Vec2::DOWN),
    ];
    let leans = |way: Vec2| toward.normalized().dot(way) > math::sin(math::PI / 8.0);
    all.into_iter().filter(|&(_, way)| leans(way)).map(|(key, _)| key).collect()
}
