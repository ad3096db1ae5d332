//! An arm on a hinge. A stone is welded to it, and let go as the motor swings it up.

use crate::cart::{PIVOT, part};
use crate::style::{DARK_WOOD, GOLD, IRON, STONE};
use retake::{Handle, Joint, prelude::*};

const LENGTH: f32 = 70.0;
/// Where a stone lies, from the middle of the arm.
const CUP: Vec2 = vec2(-28.0, -11.0);
/// How far the arm has swung when it lets go, and when it is stopped.
const RELEASE: f32 = 0.55;
const STOP: f32 = 1.3;
/// In radians a second, for the weakest throw and the strongest.
const SWING: [f32; 2] = [7.0, 14.0];
const STRENGTH: f32 = 2e6;
const SECONDS_TO_WIND: f32 = 1.2;

#[derive(Clone, Debug)]
pub struct Catapult {
    cart: ActorId,
    hinge: Option<Handle>,
    /// The stone, and the weld that holds it.
    load: Option<(ActorId, Handle)>,
    /// From 0 to 1.
    wound: f32,
    is_swinging: bool,
    pub thrown: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Stone {
    pub thrown_at: Option<f32>,
}

pub fn spawn(world: &mut World, cart: ActorId, cart_position: Vec2) {
    let middle = cart_position + PIVOT - vec2(LENGTH / 2.0, 0.0);
    let catapult =
        Catapult { cart, hinge: None, load: None, wound: 0.0, is_swinging: false, thrown: 0 };
    world.spawn(catapult, part(Body::rect(LENGTH, 6.0), middle, 2.0));
}

impl Actor for Catapult {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let pivot = body.position + vec2(LENGTH / 2.0, 0.0);
        self.hinge = Some(world.join(body.id(), self.cart, Joint::hinge(pivot).limits(0.0..=STOP)));
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        let (Some(hinge), Some(cart)) = (self.hinge, world.body(self.cart)) else { return };
        let swung = body.angle - cart.angle;
        match self.load {
            None if swung < 0.02 => self.reload(body, world),
            None => world.set_motor(hinge, -1.5, STRENGTH / 10.0),
            Some((stone, weld)) if self.is_swinging && swung > RELEASE => {
                world.cancel(weld);
                world.with(stone, Stone::fly);
                (self.load, self.is_swinging, self.wound) = (None, false, 0.0);
                self.thrown += 1;
            }
            Some(_) if self.is_swinging => {}
            Some(_) if world.input().held("throw") => {
                self.wound = (self.wound + world.dt() / SECONDS_TO_WIND).min(1.0);
            }
            Some(_) if self.wound > 0.0 => {
                self.is_swinging = true;
                world.set_motor(hinge, math::lerp(SWING[0], SWING[1], self.wound), STRENGTH);
                world.play(Sound::JUMP.pitch(0.5));
            }
            Some(_) => {}
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        let arm = Rect::centered(Vec2::ZERO, body.size());
        canvas.rounded_rect(arm, 3.0, DARK_WOOD);
        let cup =
            [(-11.0, 2.0), (-7.0, 10.0), (7.0, 10.0), (11.0, 2.0)].map(|(x, y)| CUP + vec2(x, y));
        canvas.polyline(&cup, 3.0, IRON);
        canvas.circle(vec2(LENGTH / 2.0, 0.0), 5.0, IRON);
        if self.wound > 0.0 {
            let gauge = Rect::new(-20.0, -50.0, 80.0, 10.0);
            canvas.rounded_rect(gauge.grown(2.0), 6.0, IRON);
            canvas.rounded_rect(Rect { width: gauge.width * self.wound, ..gauge }, 5.0, GOLD);
        }
    }
}

impl Catapult {
    fn reload(&mut self, arm: &Body, world: &mut World) {
        let stone = part(Body::circle(9.0), arm.position + CUP.turned(arm.angle), 2.0);
        let stone = world.spawn(Stone::default(), stone.moving(arm.velocity).color(IRON));
        self.load = Some((stone, world.join(stone, arm.id(), Joint::weld())));
    }
}

impl Stone {
    fn fly(&mut self, body: &mut Body, world: &mut World) {
        (self.thrown_at, body.lifetime) = (Some(world.time()), 12.0);
    }
}

impl Actor for Stone {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if contact.speed > 150.0 {
            world.emit(&Particles::new(14).color(STONE), contact.point);
            world.camera_mut().shake(contact.speed / 150.0, 0.25);
            world.play(Sound::HIT.pitch(0.6));
        }
        // Or it would roll for ever.
        body.drag = 0.6;
    }
}
