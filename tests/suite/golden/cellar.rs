//! A press that crushes, picking, music from any moment, small options of widgets, and the events
//! that only its own script has.

use crate::support::Thing;
use retake::draw::{Font, RichText};
use retake::ui::{Card, Dialogue, HighScores, Pause};
use retake::{Checksum, prelude::*};

#[derive(Clone, Debug, Default)]
struct Grape {
    crushes: u32,
    is_crushed: bool,
}

impl Actor for Grape {
    fn update(&mut self, body: &mut Body, _: &mut World) {
        self.is_crushed = body.is_crushed();
    }

    fn crushed(&mut self, _: &mut Body, _: &mut World) {
        self.crushes += 1;
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.crushes).add(self.is_crushed);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cellar {
    widgets: Option<(Menu<f32>, Dialogue<f32>)>,
    numbers: Vec<f32>,
    words: String,
}

impl Scene for Cellar {
    fn create(&mut self, world: &mut World) {
        world.set_gravity(vec2(0.0, 600.0));
        world.spawn(Thing, Body::rect(320.0, 20.0).at(vec2(160.0, 230.0)).solid());
        let press = world.spawn(Thing, Body::rect(60.0, 20.0).at(vec2(60.0, 150.0)).solid());
        let stroke = |down: f32| move_by(vec2(0.0, down), 1.0);
        world.schedule(press, stroke(56.0).then(stroke(-56.0)).forever());
        world.spawn(Grape::default(), Body::rect(12.0, 12.0).at(vec2(60.0, 200.0)).dynamic());
        for layer in [2, 1, 2] {
            let card = Body::rect(30.0, 90.0).at(vec2(160.0, 100.0)).layer(layer).ghost();
            let card = world.spawn(Thing, card.angle(world.random(0.0..3.0)));
            world.schedule(
                card,
                turn_by(1.0, 1.0).and(scale_to(0.5, 0.5).then(scale_to(1.5, 0.5))).forever(),
            );
        }
        world.camera_mut().follow(press);
        world.camera_mut().offset = vec2(100.0, -50.0);

        let (tiles, page) = (world.image("tiles.png"), world.layout());
        let menu = Menu::within(page).slider("Age", 0.0, 0.0..=20.0, |age| age);
        let menu = menu.item("Cork", -1.0).detail(3).icon(tiles.clone()).on_escape();
        let line = RichText::new("A {cask} of [b]red[/b]").icon("cask", tiles.clone());
        let style = TextStyle::new(14.0).font(Font::REGULAR.with_bold(Font::REGULAR));
        let size = style.measure(&line);
        let speech = Dialogue::new(page).speaker("Ida", tiles).line(line).then(size.x + size.y);
        self.widgets = Some((menu, speech));
    }

    fn input(&mut self, world: &mut World) {
        let (input, audio) = (world.input(), world.audio());
        self.numbers.clear();
        self.numbers.extend(audio.music_position().into_iter().chain(audio.beat()));
        if let Some((menu, speech)) = &mut self.widgets {
            self.numbers.extend(menu.update(world).into_iter().chain(speech.update(world)));
        }
        let top = [vec2(170.0, 70.0), world.pointer_in_world()]
            .map(|at| world.top_at::<Thing>(at).map(|it| it.angle));
        self.numbers.extend(top.map(|angle| angle.unwrap_or(-1.0)));
        self.numbers.push(world.load_bytes("tiles.png").len() as f32);
        let table = world.saved::<Vec<(String, u32)>>("vintages");
        self.words = format!("{} {:?} {table:?}", input.composing(), input.pad_kind());

        let waltz = world.sound("waltz.mid");
        match world.tick() {
            5 => _ = world.play_music(waltz).restart_at(-1.25),
            200 => _ = world.play_music(waltz).once().restart_at(0.75),
            300..304 => {
                _ = HighScores::new("vintages").places(2).record(world, world.tick() as u32)
            }
            400 => _ = world.push(Card::new("Rest").highlight("Here").bare().back("Go on")),
            _ if input.lost_focus() => _ = world.push(Pause::new().pause_music()),
            _ => {}
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.numbers).add(&self.words);
    }
}
