//! The first screen.

use crate::rock::{Rock, Size};
use crate::space::Space;
use crate::{crew, style};
use retake::prelude::*;

const LOGO: TextStyle = TextStyle::new(124.0).bold().align(Align::Center);
const LOGO_Y: f32 = 150.0;

#[derive(Clone, Copy, Debug)]
enum Choice {
    Play { players: usize },
    Quit,
}

#[derive(Clone, Debug)]
pub struct Title {
    menu: Menu<Choice>,
}

impl Default for Title {
    fn default() -> Self {
        let menu = style::menu(320.0)
            .item("One player", Choice::Play { players: 1 })
            .item("Two players", Choice::Play { players: 2 })
            .item("Quit", Choice::Quit);
        Self { menu }
    }
}

impl Scene for Title {
    fn create(&mut self, world: &mut World) {
        style::add_sky(world);
        for size in [Size::Large, Size::Medium, Size::Medium, Size::Small, Size::Small].repeat(2) {
            let position = vec2(world.random(0.0..800.0), world.random(0.0..600.0));
            Rock { size, pace: 0.3 }.spawn(world, position);
        }
        // Dim, so that the words stand out.
        world.each::<Rock>(|_, body, _| body.color = style::DUSK);
    }

    fn input(&mut self, world: &mut World) {
        let backed_out = world.input().pressed(Key::Escape).then_some(Choice::Quit);
        match backed_out.or(self.menu.update(world)) {
            Some(Choice::Play { players }) => {
                world.play(Sound::SELECT);
                world.go(Space::new(players)).fade(style::TRANSITION);
            }
            Some(Choice::Quit) => world.quit(),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        draw_logo(canvas, world);
        self.menu.draw(canvas);
        let players =
            if let Some(&Choice::Play { players }) = self.menu.selected() { players } else { 1 };
        let best = format!("Best {}", crew::best(world, players));
        canvas.text(best, style::centered(250.0), &style::STRONG.color(style::HAZE));
        canvas.text(
            "Up / Down: choose     ·     Space: start",
            style::centered(460.0),
            &style::SMALL,
        );
        style::draw_controls(canvas, players);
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
