//! The scene that is played in: a map, and an actor for each of its objects.

use crate::alien::Alien;
use crate::cooler::Cooler;
use crate::door::Door;
use crate::hatch::Hatch;
use crate::hero::Hero;
use crate::hud::Hud;
use crate::item::{Heart, Item};
use crate::mission::Mission;
use crate::reactor::Reactor;
use crate::style::CONTROLS;
use crate::switch::Switch;
use crate::title::Title;
use retake::{prelude::*, sound::Bus, ui::Pause};

pub const SURFACE: &str = "outpost/surface.tmx";
const STATION: &str = "outpost/station.tmx";

#[derive(Clone, Debug)]
pub struct Level {
    map: &'static str,
    music: &'static str,
    mission: Mission,
}

impl Level {
    pub fn surface() -> Self {
        Self { map: SURFACE, music: "music/galactic-menu.mid", mission: Mission::default() }
    }

    pub fn station(mission: Mission) -> Self {
        Self { map: STATION, music: "music/galactic.mid", mission }
    }
}

impl Scene for Level {
    fn create(&mut self, world: &mut World) {
        build(world, self.map);
        hide_keycard(world);

        // A hero who was carried here from the last level is in the world already.
        let hero = world.first::<Hero>().map(Body::id).unwrap_or_else(|| Hero::land(world));
        let start = world.map().marker("start");
        world.with(hero, |_: &mut Hero, body, _| body.teleport(start));
        world.camera_mut().follow(hero);

        world.add_listener(self.mission.clone());
        world.add_listener(Hud::default());
        world.play_music(world.sound(self.music)).fade(1.0);
        if self.map == STATION {
            world.bus(Bus::EFFECTS).reverb(0.3);
        }
    }

    fn dispose(&mut self, world: &mut World) {
        world.bus(Bus::EFFECTS).reverb(0.0);
    }

    fn input(&mut self, world: &mut World) {
        if world.input().pressed("pause") {
            let pause = Pause::new().go("New game", Self::surface()).footer(CONTROLS);
            world.push(pause.go("Back to title", Title));
        }
    }
}

/// Loads a map and brings it to life. Each word is an object's name or class in Tiled.
pub fn build(world: &mut World, map: &str) {
    let factory = Factory::new()
        .make("alien", Alien::from_object)
        .make("cooler", Cooler::from_object)
        .make("door", Door::from_object)
        .make("hatch", Hatch::from_object)
        .make("heart", Heart::from_object)
        .make("item", Item::from_object)
        .make("reactor", Reactor::from_object)
        .make("switch", Switch::from_object);
    world.set_map(world.load_map(map));
    world.populate(&factory);
    world.set_sort_by_y(true);

    let camera = world.camera_mut();
    camera.zoom = 3.0;
    camera.smoothing = 0.12;
}

/// Each map has several places for its keycard, and the seed picks one.
fn hide_keycard(world: &mut World) {
    let places: Vec<_> = world.map().objects().iter().filter(|it| it.is("hiding place")).collect();
    let place = *world.dice().pick(&places);
    let (keycard, body) = Item::from_object(place, world);
    world.spawn(keycard, body);
}
