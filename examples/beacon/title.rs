//! The first screen.

use crate::progress::Progress;
use crate::{sounds, style};
use retake::draw::Backdrop;
use retake::ui::{Card, Options};
use retake::{prelude::*, sound::Bus};

const MENU: Rect = Rect::new(0.0, 105.0, 480.0, 140.0);

#[derive(Clone, Debug)]
pub struct Title;

fn new_game(world: &mut World) {
    Progress::new(world).play(world);
}

impl Scene for Title {
    fn create(&mut self, world: &mut World) {
        let clouds = Backdrop::new(world.image("beacon/shore-far.png")).repeating(true, false);
        world.add_backdrop(Backdrop::new(world.image("beacon/shore-sky.png")));
        world.add_backdrop(clouds.moving(vec2(-4.0, 0.0)));
        world.play_music(world.sound("beacon/home.mid")).fade(1.0);
        world.bus(Bus::MUSIC).volume(1.8);
        world.bus(Bus::EFFECTS).volume(1.8).reverb(0.0);
        world.bus(sounds::OUTDOORS).volume(1.6).low_pass(None);
        sounds::start_surf(world);

        let card = match Progress::saved(world) {
            Some(progress) => {
                let sure = Card::new("Start again?").text("Your lamps and fireflies will be lost.");
                let sure = sure.within(MENU).back("No").item("Yes", new_game);
                let resume = move |world: &mut World| progress.clone().play(world);
                Card::new("").item("Continue", resume).push("New game", sure)
            }
            None => Card::new("").item("New game", new_game),
        };
        let card = card.push("Options", Options::new()).item("Quit", World::quit);
        world.add_listener(card.within(MENU).footer(style::CONTROLS));
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let bob = 2.0 * math::sin(1.5 * canvas.time());
        // A phone zooms in on the menu, which leaves less room.
        let place = Transform::at(vec2(240.0, 62.0 + bob));
        let place = place.scaled(if canvas.by_touch() { 0.75 } else { 1.0 });
        canvas.image(&world.image("beacon/title.png"), place);
    }
}
