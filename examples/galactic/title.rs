//! The first screen.

use crate::play::{Play, SCORES};
use crate::ship;
use crate::style::{self, PINK};
use retake::prelude::*;
use retake::ui::{Card, HighScores, Options};

#[derive(Clone, Debug)]
pub struct Title;

impl Scene for Title {
    fn create(&mut self, world: &mut World) {
        style::add_sky(world, 50.0);
        world.play_music(world.sound("music/galactic-menu.mid")).fade(1.0);
        world.spawn(Mascot, Body::sprite(ship::sheet(world)).at(vec2(240.0, 660.0)).ghost());

        let card = Card::new("").go("Play", Play).push("High scores", HighScores::new(SCORES));
        let card = card.push("Options", Options::new()).item("Quit", World::quit).on_escape();
        world.add_listener(
            card.footer(style::CONTROLS).bare().within(Rect::new(0.0, 280.0, 480.0, 200.0)),
        );
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        canvas.text("GALACTIC", vec2(240.0, 110.0), &style::heading(68.0, PINK));
    }
}

/// The ship that hovers under the game's name.
#[derive(Clone, Debug)]
struct Mascot;

impl Actor for Mascot {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let bob = |pixels| move_by(vec2(0.0, pixels), 1.2).ease(Ease::InOutSine);
        let arrive = move_to(vec2(240.0, 215.0), 1.0).ease(Ease::OutCubic);
        world.schedule(body.id(), arrive.then(bob(12.0).then(bob(-12.0)).forever()));
    }
}
