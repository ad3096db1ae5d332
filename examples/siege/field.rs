//! The scene: it sets everything up, aims the camera and says how the siege is going.

use crate::bridge;
use crate::cart::{self, Cart};
use crate::catapult::{self, Catapult, Stone};
use crate::hills::{self, LAND};
use crate::style::{FAR_HILLS, INK, SKY};
use crate::tower::{self, King};
use retake::prelude::*;

const START: Vec2 = vec2(170.0, 395.0);
/// How long the camera stays with a stone.
const SECONDS_WATCHED: f32 = 3.5;

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// How many stones it took, once the king has fallen.
    pub won_with: Option<u32>,
}

impl Scene for Field {
    fn create(&mut self, world: &mut World) {
        world.set_gravity(vec2(0.0, 700.0));
        hills::spawn(world);
        bridge::spawn(world);
        tower::spawn(world);
        let cart = cart::spawn(world, START);
        catapult::spawn(world, cart, START);

        let camera = world.camera_mut();
        camera.bounds = Some(LAND);
        camera.teleport(START);
    }

    fn update(&mut self, world: &mut World) {
        let is_lost = world.first::<Cart>().is_some_and(|cart| cart.position.y > LAND.bottom());
        if world.input().pressed("again") || is_lost {
            world.go(Self::default()).fade(0.4);
        }
        if self.won_with.is_none() && world.first::<King>().is_some_and(King::has_fallen) {
            self.won_with = Some(stones_thrown(world));
            world.play(Sound::WIN);
        }
        Self::aim_camera(world);
    }

    fn draw_behind(&self, canvas: &mut Canvas, world: &View) {
        const BANDS: u8 = 54;
        canvas.on_screen(|canvas| {
            for band in (0..BANDS).map(f32::from) {
                let color = SKY[0].lerp(SKY[1], band / f32::from(BANDS));
                canvas.rect(Rect::new(0.0, band * 10.0, 960.0, 11.0), color);
            }
            for (nearness, color) in [0.15, 0.35].into_iter().zip(FAR_HILLS) {
                let eye = world.camera().position * nearness;
                let ridge: [Vec2; 51] = std::array::from_fn(|place| match place as f32 * 20.0 {
                    980.0 => vec2(960.0, 540.0),
                    1000.0 => vec2(0.0, 540.0),
                    x => {
                        let waves = [130.0, 57.0].map(|length| {
                            math::sin((x + eye.x) / length + nearness * 20.0) * length / 4.0
                        });
                        vec2(x, 260.0 + 450.0 * nearness - eye.y + waves[0] + waves[1])
                    }
                });
                canvas.polygon(&ridge, color);
            }
        });
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let small = canvas.readable(&TextStyle::new(18.0).color(INK));
        let large = TextStyle::new(40.0).color(INK);
        let help = match canvas.by_touch() {
            true => "Hold {throw}, and let go",
            false => "Arrows: drive     Hold {throw}: throw     Hold F6: rewind     {again}: again",
        };
        canvas.text(world.input().hint(help), vec2(16.0, 12.0), &small);
        let count = format_args!("Stones: {}", stones_thrown(world));
        canvas.text(count, vec2(944.0, 12.0), &small.align(Align::TopRight));
        let (place, large) = (vec2(480.0, 80.0), large.align(Align::Center));
        match self.won_with {
            Some(1) => canvas.text("The king fell to one stone!", place, &large),
            Some(stones) => {
                canvas.text(format_args!("The king fell to {stones} stones"), place, &large)
            }
            None if world.time() < 4.0 => {
                canvas.text("The king's tower is to the east", place, &large)
            }
            None => {}
        }
    }
}

impl Field {
    /// It watches the last stone for a while, and otherwise looks ahead of the cart.
    fn aim_camera(world: &mut World) {
        let Some(cart) = world.first::<Cart>() else { return };
        let ahead = cart.position + vec2(330.0, -100.0);
        let is_fresh =
            |stone: &Stone| stone.thrown_at.is_some_and(|at| world.time() < at + SECONDS_WATCHED);
        let stone = world.actors::<Stone>().filter(|(stone, _)| is_fresh(stone)).last();
        let aim = match stone {
            Some((_, stone)) if world.input().axis("drive.left", "drive.right") == 0.0 => {
                vec2(ahead.x.max(stone.position.x + 100.0), ahead.y.min(stone.position.y + 200.0))
            }
            _ => ahead,
        };
        let camera = world.camera_mut();
        camera.position = camera.position.lerp(aim, 0.07);
    }
}

fn stones_thrown(world: &View) -> u32 {
    world.actors::<Catapult>().map(|(catapult, _)| catapult.thrown).sum()
}
