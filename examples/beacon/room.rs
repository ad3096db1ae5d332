//! The scene of the game proper. Each level of the LDtk project is one room.

use crate::hazards::{Crab, Spark, Water};
use crate::hud::Hud;
use crate::lights::{Crystal, Firefly, Lamp, Lens};
use crate::platforms::{Draught, Ledge, Lift, Mushroom};
use crate::progress::Progress;
use crate::puzzles::{Boulder, Crate, Gate, Plate};
use crate::talk::{Friend, Sign, Talk};
use crate::timber::{Bridge, Drawbridge, Seesaw};
use crate::weather::Weather;
use crate::wren::{self, Wren};
use crate::{style, title::Title};
use retake::{prelude::*, ui::Pause};

const GRAVITY: Vec2 = vec2(0.0, 860.0);
/// In pixels a second. It lifts Wren clear of a hole in the floor that she has jumped up through.
const LEG_UP: f32 = 330.0;

#[derive(Clone, Debug)]
pub struct Room {
    path: String,
}

impl Room {
    pub fn new(path: &str) -> Self {
        Self { path: path.into() }
    }
}

/// Which actor each of the editor's entities becomes.
fn factory() -> Factory {
    Factory::new()
        .make("Lamp", Lamp::make)
        .make("Crystal", Crystal::make)
        .make("Lens", Lens::make)
        .make("Firefly", Firefly::make)
        .make("Friend", Friend::make)
        .make("Sign", Sign::make)
        .make("Lift", Lift::make)
        .make("Ledge", Ledge::make)
        .make("Mushroom", Mushroom::make)
        .make("Draught", Draught::make)
        .make("Crab", Crab::make)
        .make("Spark", Spark::make)
        .make("Water", Water::make)
        .make("Crate", Crate::make)
        .make("Boulder", Boulder::make)
        .make("Plate", Plate::make)
        .make("Gate", Gate::make)
        .make("Seesaw", Seesaw::make)
        .make("Drawbridge", Drawbridge::make)
        .make("Bridge", Bridge::make)
}

/// The foot of the last lamp; or in a new game the start, or else the room's first lamp.
fn starting_place(world: &View) -> Vec2 {
    let (map, lamp) = (world.map(), &world.shared::<Progress>().lamp);
    let last_lamp = map.objects().iter().find(|it| it.iid() == lamp);
    let place = last_lamp.or(map.object("Start")).or(map.object("Lamp"));
    wren::standing_at(place.expect("each room should have a lamp"))
}

fn retry(world: &mut World) {
    world.shared::<Progress>().clone().play(world);
}

/// Takes Wren into the next room, if she has crossed into one.
fn leave(wren: ActorId, world: &mut World) {
    let Some(exit) = world.exit_taken(wren) else {
        world.with(wren, Wren::keep_in_room);
        return;
    };
    if exit.direction == Vec2::UP {
        world.with::<Wren, _>(wren, |wren, body, _| wren.launch(body, LEG_UP));
    }
    world.carry_through(wren, &exit);
    world.visit(&exit.path, Room::new(&exit.path)).slide(-exit.direction, 0.35);
}

impl Scene for Room {
    fn create(&mut self, world: &mut World) {
        world.set_map(world.load_map(&self.path));
        world.keep_as(&self.path);
        world.set_gravity(GRAVITY);
        world.populate(&factory());
        world.add_listener(Weather::of(world.map()));
        world.add_listener(Hud);
        world.add_listener(Talk::default());

        // In every room but the first, she has been carried in.
        let carried = world.first::<Wren>().map(Body::id);
        let wren = carried.unwrap_or_else(|| Wren::spawn(world, starting_place(world)));
        let camera = world.camera_mut();
        (camera.smoothing, camera.dead_zone) = (0.14, vec2(16.0, 24.0));
        camera.follow(wren);
    }

    fn actor_added(&mut self, id: ActorId, world: &mut World) {
        // Until she reaches a lamp, a tumble brings her back to where she came in.
        world.with::<Wren, _>(id, |wren, body, _| wren.haven = body.position);
    }

    fn update(&mut self, world: &mut World) {
        world.shared_mut::<Progress>().seconds += world.dt();
        if world.input().pressed("pause") {
            let menu = Pause::new().item("Back to the lamp", retry).go("Leave", Title);
            world.push(menu.footer(style::CONTROLS));
        } else if world.input().pressed("retry") {
            retry(world);
        } else if let Some(wren) = world.first::<Wren>().map(Body::id) {
            leave(wren, world);
        }
    }
}
