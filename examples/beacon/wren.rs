//! The heroine: running, jumping, gliding, and tumbling.

use crate::platforms::Draught;
use crate::progress::Progress;
use crate::puzzles::Weight;
use crate::style::{DUST, FLAME, SPARKS};
use crate::{sounds, weather};
use retake::actions::shade_to;
use retake::draw::{Light, Shader};
use retake::{Handle, Jump, prelude::*};

const SIZE: Vec2 = vec2(10.0, 22.0);
/// In pixels a second.
const RUN_SPEED: f32 = 115.0;
const FALL_SPEED: f32 = 340.0;
const GLIDE_SPEED: f32 = 40.0;
const SOAR_SPEED: f32 = 130.0;
/// In pixels a second each second.
const ACCELERATION: f32 = 1200.0;
const AIR_ACCELERATION: f32 = 900.0;
const UMBRELLA_PULL: f32 = 1700.0;
/// Her lantern's reach in pixels, and what each firefly adds.
const LANTERN: f32 = 135.0;
const FIREFLY_LIGHT: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Free,
    Gliding,
    /// She pays no heed to the controls.
    Listening,
    Tumbling,
}

#[derive(Clone, Debug)]
pub struct Wren {
    pub state: State,
    /// Where she comes back to after a tumble.
    pub haven: Vec2,
    jump: Jump,
    /// -1 is left, and 1 right.
    facing: f32,
    /// Above 0 she is drawn tall and thin, and below 0 short and wide.
    stretch: f32,
    /// How fast she was falling in the last tick.
    fall_speed: f32,
    /// The sound of the umbrella, while it is open.
    flutter: Option<Handle>,
}

/// Where her centre is when she stands at the foot of something.
pub fn standing_at(object: &Object) -> Vec2 {
    vec2(object.position().x, object.bounds().bottom() - SIZE.y / 2.0)
}

fn jump() -> Jump {
    Jump::new(56.0, 0.36)
}

impl Wren {
    pub fn spawn(world: &mut World, haven: Vec2) -> ActorId {
        let (state, jump, flutter) = (State::Free, jump(), None);
        let wren = Self { state, haven, jump, facing: 1.0, stretch: 0.0, fall_speed: 0.0, flutter };
        let body = Body::rect(SIZE.x, SIZE.y).look(world.sheet("beacon/wren.aseprite")).at(haven);
        let body = body.dynamic().walker().step_height(6.0).mass(2.0).layer(2);
        world.spawn(wren, body.light(Light::point(LANTERN, FLAME)))
    }

    /// Throws her upward, at a speed that letting go of the button does not cut short.
    pub fn launch(&mut self, body: &mut Body, speed: f32) {
        body.velocity.y = -speed;
        (self.jump, self.stretch) = (jump(), 0.3);
    }

    pub fn tumble(&mut self, body: &mut Body, world: &mut World) {
        if self.state == State::Tumbling {
            return;
        }
        self.state = State::Tumbling;
        (body.velocity, body.gravity_scale) = (Vec2::ZERO, 0.0);
        body.set_shader(Shader::dissolve(0.0).with("size", 4.0).with("color", FLAME));
        world.schedule(body.id(), shade_to("amount", 1.0, 0.45).then(call(Self::come_back)));
        world.emit(&SPARKS, body.position);
        world.camera_mut().shake(3.0, 0.25);
        world.play(sounds::TUMBLE);
        world.shared_mut::<Progress>().tumbles += 1;
    }

    fn come_back(&mut self, body: &mut Body, world: &mut World) {
        (self.state, self.jump) = (State::Free, jump());
        body.velocity = Vec2::ZERO;
        body.teleport(self.haven);
        body.set_shader(None);
        world.emit(&SPARKS, self.haven);
    }

    /// For the edges that have no room beyond them.
    pub fn keep_in_room(&mut self, body: &mut Body, world: &mut World) {
        let room = world.bounds();
        body.position.x = body.position.x.clamp(room.x, room.right());
        if body.position.y > room.bottom() {
            self.tumble(body, world);
        }
    }

    fn run(&mut self, way: f32, body: &mut Body, world: &View) {
        if way != 0.0 {
            self.facing = way.signum();
        }
        let wind = if self.state == State::Gliding { weather::headwind(world) } else { 0.0 };
        let step = world.dt() * if body.on_ground() { ACCELERATION } else { AIR_ACCELERATION };
        body.velocity.x = math::approach(body.velocity.x, way * RUN_SPEED - wind, step);
    }

    fn leap(&mut self, body: &mut Body, world: &mut World) {
        if self.jump.update(body, world, "jump") {
            self.stretch = 0.25;
            world.play(sounds::JUMP.pitch(world.random(0.95..1.05)));
        }
        if world.input().pressed("move.down") {
            body.drop_through();
        }
    }

    fn glide(&mut self, body: &mut Body, world: &View) {
        let in_draught = world.contacts(body.id()).any(|it| world.is::<Draught>(it.other));
        let can_open = self.state == State::Gliding || body.velocity.y > 0.0;
        let wants_to = world.input().held("jump") && !body.on_ground();
        let glides = wants_to && can_open && world.shared::<Progress>().has_umbrella;
        self.state = if glides { State::Gliding } else { State::Free };

        // On the way up from a draught or a bounce, she is left to gravity.
        if glides && (in_draught || body.velocity.y > GLIDE_SPEED) {
            let speed = if in_draught { -SOAR_SPEED } else { GLIDE_SPEED };
            body.velocity.y = math::approach(body.velocity.y, speed, UMBRELLA_PULL * world.dt());
            body.gravity_scale = 0.0;
        }
    }

    /// The umbrella sings higher as she rises.
    fn flutter(&mut self, body: &Body, world: &mut World) {
        if self.state == State::Gliding {
            let open = || world.schedule(body.id(), sounds::FLUTTER);
            let sound = *self.flutter.get_or_insert_with(open);
            world.steer(sound).pitch(1.0 - body.velocity.y / 300.0);
        } else if let Some(sound) = self.flutter.take() {
            world.cancel(sound);
        }
    }

    fn land(&mut self, body: &Body, world: &mut World) {
        if body.on_ground() && self.fall_speed > 180.0 {
            self.stretch = -0.25;
            world.emit(&DUST, body.position + vec2(0.0, SIZE.y / 2.0));
            world.play(sounds::LAND);
        }
        self.fall_speed = if body.on_ground() { 0.0 } else { body.velocity.y };
    }

    /// The camera leads her, and dips to show where she will land.
    fn look_ahead(&self, body: &Body, world: &mut World) {
        let is_sinking = self.state == State::Gliding && body.velocity.y > 0.0;
        let looks_down = is_sinking
            || body.velocity.y > 300.0
            || self.state != State::Listening && world.input().held("move.down");
        let goal = vec2(40.0 * self.facing, if looks_down { 72.0 } else { 18.0 });
        let offset = world.camera().offset;
        world.camera_mut().offset = offset.lerp(goal, 2.0 * world.dt());
    }

    fn animate(&mut self, way: f32, body: &mut Body, world: &View) {
        body.play(match body.on_ground() {
            _ if self.state == State::Gliding => "glide",
            true if way != 0.0 && body.on_wall() => "push",
            true if way != 0.0 => "run",
            true => "stand",
            false if body.velocity.y < 0.0 => "rise",
            false => "fall",
        });
        self.stretch = math::approach(self.stretch, 0.0, 1.6 * world.dt());
        body.scale = vec2(self.facing * (1.0 - self.stretch), 1.0 + self.stretch);

        let reach = LANTERN + FIREFLY_LIGHT * world.shared::<Progress>().fireflies.len() as f32;
        body.set_light(Light::point(reach + 3.0 * math::sin(9.0 * world.time()), FLAME));
    }
}

fn is_in_thorns(body: &Body, world: &View) -> bool {
    // Her head and her feet may brush them.
    let tile_at = |y| world.map().tile_at("Ground", body.position + vec2(0.0, y));
    [-5.0, 5.0].into_iter().filter_map(tile_at).any(|tile| tile.class() == "thorns")
}

impl Actor for Wren {
    roles!(Weight);

    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.flutter(body, world);
        let way = match self.state {
            State::Tumbling => return,
            State::Listening => {
                body.gravity_scale = 1.0;
                0.0
            }
            State::Free | State::Gliding => {
                self.leap(body, world);
                self.glide(body, world);
                world.input().axis("move.left", "move.right")
            }
        };
        self.run(way, body, world);
        body.velocity.y = body.velocity.y.min(FALL_SPEED);
        self.land(body, world);
        self.animate(way, body, world);
        self.look_ahead(body, world);
        if is_in_thorns(body, world) {
            self.tumble(body, world);
        }
    }

    fn crushed(&mut self, body: &mut Body, world: &mut World) {
        self.tumble(body, world);
    }
}
