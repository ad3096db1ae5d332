//! The first screen.

use crate::rock::{Rock, Size};
use crate::space::Space;
use crate::{crew, style};
use retake::prelude::*;
use retake::ui::{Card, Options};

const LOGO: TextStyle = TextStyle::new(124.0).bold().align(Align::Center);
const LOGO_Y: f32 = 150.0;

#[derive(Clone, Debug)]
pub struct Title;

impl Scene for Title {
    fn create(&mut self, world: &mut World) {
        style::add_sky(world);
        for size in [Size::Large, Size::Medium, Size::Medium, Size::Small, Size::Small].repeat(2) {
            let position = vec2(world.random(0.0..800.0), world.random(0.0..600.0));
            Rock { size, pace: 0.3 }.spawn(world, position);
        }
        // Dim, so that the words stand out.
        world.each::<Rock>(|_, body, _| body.color = style::DUSK);

        let best =
            format!("Best {}    ·    With two {}", crew::best(world, 1), crew::best(world, 2));
        let card = Card::new("").note(best);
        let card = match world.is_networked() {
            true => card.go("Play", Space::new(world.seats().len())),
            false => card.go("One player", Space::new(1)).go("Two players", Space::new(2)),
        };
        let card = card.push("Options", Options::new()).item("Quit", World::quit).on_escape();
        world.add_listener(card.bare().within(Rect::new(0.0, 240.0, 800.0, 260.0)));
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        draw_logo(canvas, world);
        style::draw_controls(canvas, 2, world);
    }
}

/// The name, with a rock for its O.
fn draw_logo(canvas: &mut Canvas, world: &View) {
    let time = canvas.time();
    let y = math::lerp(-LOGO_Y, LOGO_Y, Ease::OutBack.at(time / 0.8));
    let middle_of_o = vec2(320.0, y);
    for (offset, color) in [(6.0, style::TEAL), (0.0, style::STARLIGHT)] {
        let at = middle_of_o + vec2(0.0, offset);
        canvas.text("R", at - vec2(52.0, 0.0), &LOGO.color(color).align(Align::Right));
        canvas.text("CKS", at + vec2(52.0, 0.0), &LOGO.color(color).align(Align::Left));
    }
    let sheet = world.image("rocks/rocks-large.png");
    let rock = sheet.crop(0, 0, sheet.height(), sheet.height());
    let place = Transform::at(middle_of_o + vec2(0.0, 6.0)).turned(0.4 * time).scaled(0.56);
    canvas.image(&rock, place);
}
