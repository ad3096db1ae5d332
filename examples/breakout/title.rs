//! The first screen.

use crate::court::Court;
use crate::levels::LEVELS;
use crate::power_up::{self, Power};
use crate::{score, style};
use retake::prelude::*;
use retake::ui::{Card, Options};

/// The idle seconds before the demo begins.
const DEMO_AFTER: f32 = 7.0;
const BLOCK_SIZE: f32 = 18.0;
const LOGO_TOP: f32 = 120.0;
const LOGO: [&str; 6] = [
    "###  ###  ####  ##  #  #  ##  #  # #####",
    "#  # #  # #    #  # # #  #  # #  #   #  ",
    "###  #  # ###  #  # ##   #  # #  #   #  ",
    "#  # ###  #    #### # #  #  # #  #   #  ",
    "#  # #  # #    #  # #  # #  # #  #   #  ",
    "###  #  # #### #  # #  #  ##   ##    #  ",
];

#[derive(Clone, Debug, Default)]
pub struct Title {
    idle_seconds: f32,
}

impl Scene for Title {
    fn create(&mut self, world: &mut World) {
        style::add_backdrop(world, Vec2::DOWN * 12.0);
        let corner =
            style::centered(LOGO_TOP) - vec2(LOGO[0].len() as f32 - 1.0, 0.0) * BLOCK_SIZE / 2.0;
        for (row, (line, color)) in LOGO.iter().zip(style::RAINBOW).enumerate() {
            for (column, _) in line.match_indices('#') {
                let home = corner + vec2(column as f32, row as f32) * BLOCK_SIZE;
                let body = Body::rect(BLOCK_SIZE, BLOCK_SIZE).at(home).color(color);
                world.spawn(LogoBlock { delay: 0.015 * column as f32 }, body.ghost());
            }
        }
        let card =
            Card::new("").note(format!("Best {}", score::best(world))).footer(style::CONTROLS);
        let card = card.go("Play", Court::new_game()).push("Options", Options::new());
        let card = card.item("Quit", World::quit).on_escape();
        world.add_listener(card.bare().within(Rect::new(0.0, 235.0, 800.0, 180.0)));
    }

    fn update(&mut self, world: &mut World) {
        let input = world.input();
        let is_idle = input.presses().is_empty() && !input.pointer_moved();
        self.idle_seconds = if is_idle { self.idle_seconds + world.dt() } else { 0.0 };
        if self.idle_seconds > DEMO_AFTER {
            let demo = Court::demo(world.random(0..LEVELS.len()));
            world.go(demo).fade(style::TRANSITION);
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        for (index, power) in Power::ALL.into_iter().enumerate() {
            let position = style::centered(470.0) + vec2(120.0 * (index as f32 - 2.0), 0.0);
            let bob = vec2(0.0, 3.0 * math::sin(3.0 * canvas.time() + index as f32));
            canvas.image_in(&power.image(world), Rect::centered(position + bob, power_up::SIZE));
            let caption = Rect::centered(position + vec2(0.0, 32.0), vec2(116.0, 28.0));
            canvas.label(power.name(), caption, &style::SMALL.color(style::SNOW));
        }
    }
}

/// Drops into place, and then hops now and again. The delays make that a wave.
#[derive(Clone, Debug)]
struct LogoBlock {
    delay: f32,
}

impl Actor for LogoBlock {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let fall = move_to(body.position, 0.7).ease(Ease::OutBounce);
        let hop = move_by(Vec2::UP * 8.0, 0.15).ease(Ease::OutQuad);
        let land = move_by(Vec2::DOWN * 8.0, 0.15).ease(Ease::InQuad);
        body.position.y -= 2.0 * LOGO_TOP;
        world.schedule(body.id(), wait(self.delay).then(fall).then(every(2.0, hop.then(land))));
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        style::draw_fitted(canvas, &world.image("breakout/block.png"), body);
    }
}
