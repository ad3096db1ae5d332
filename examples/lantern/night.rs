//! The game's one scene.

use crate::brazier::Brazier;
use crate::keeper::Keeper;
use crate::wraith::Wraith;
use crate::{frost, ruin};
use retake::actions::tween_with;
use retake::draw::{Gradient, Painting, Shader};
use retake::prelude::*;

const DARK: Color = Color::hex(0x252d55);
const DAWN: Color = Color::hex(0xffe6d8);
const ICE: Color = Color::hex(0xc4e4ff);
const TRODDEN: Color = Color::hex(0x5868a0);
const WORDS: TextStyle = TextStyle::new(18.0).bold().color(Color::hex(0xffe9c4));
const MINIMAP: Rect = Rect::new(644.0, 12.0, 144.0, 80.0);

#[derive(Clone)]
pub struct Footprint(pub Transform);

#[derive(Clone)]
pub struct Kindled(pub Vec2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Dawn,
    Frozen,
}

#[derive(Clone, Debug)]
pub struct Night {
    /// As large as the map. It keeps footprints, and where fires have thawed it.
    snow: Painting,
    frost: Shader,
    pub fires: usize,
    pub ending: Option<Ending>,
}

impl Night {
    pub fn new() -> Self {
        let size = ruin::map().bounds().size();
        let snow = Painting::new(size.x as u32, size.y as u32);
        Self { snow, frost: frost::shader(), fires: 0, ending: None }
    }

    fn kindle(&mut self, position: Vec2, world: &mut World) {
        let earth = Color::hex(0x6b5548);
        let thaw = Gradient::radial(position, 52.0, &[earth, earth.faded(0.8), earth.faded(0.0)]);
        self.snow.paint(|canvas| canvas.circle(position, 52.0, thaw));
        self.fires += 1;
        world.play(Sound::COIN.pitch(0.7 + 0.1 * self.fires as f32));
        if self.fires == world.count::<Brazier>() {
            self.ending = Some(Ending::Dawn);
            world.each::<Wraith>(|_, body, world| world.remove(body.id()));
            world.schedule(
                None,
                tween_with(DARK, DAWN, 3.0, |color, world| world.set_ambient(color)),
            );
            self.frost.set("cold", 0.0);
        }
    }
}

fn places_of(name: &str, world: &View) -> Vec<Vec2> {
    let markers = world.map().objects().iter().filter(|object| object.name() == name);
    markers.map(Object::position).collect()
}

impl Scene for Night {
    fn create(&mut self, world: &mut World) {
        world.set_map(ruin::map());
        self.snow.paint(|canvas| canvas.tiled(&ruin::snow(), canvas.screen(), Vec2::ZERO));
        world.set_ambient(DARK);
        for position in places_of("B", world) {
            world.spawn(Brazier::default(), Body::circle(13.0).at(position).solid());
        }

        let (keeper, bounds) =
            (Keeper::spawn(world, world.map().marker("K")), world.map().bounds());
        let camera = world.camera_mut();
        (camera.zoom, camera.smoothing, camera.bounds) = (1.4, 0.2, Some(bounds));
        camera.follow(keeper);
        let minimap = world.add_camera(MINIMAP);
        (minimap.position, minimap.zoom) = (bounds.center(), MINIMAP.width / bounds.width);
    }

    fn update(&mut self, world: &mut World) {
        if self.ending.is_some() {
            if world.input().pressed("again") {
                world.go(Self::new()).reveal(Shader::dissolve(1.0).with("size", 70.0), 1.0);
            }
            return;
        }
        let cold = world.actors::<Keeper>().map(|(keeper, _)| keeper.cold).sum::<f32>();
        self.frost.set("cold", cold);
        self.ending = (cold >= 1.0).then_some(Ending::Frozen);

        // Each fire draws more wraiths.
        if world.count::<Wraith>() < self.fires && world.dice().chance(world.dt()) {
            let position = *world.dice().pick(&places_of("W", world));
            Wraith::spawn(world, position);
        }
    }

    fn hear(&mut self, message: &Message, world: &mut World) {
        if let Some(&Footprint(place)) = message.get() {
            let print = |canvas: &mut Canvas| {
                canvas.ellipse(Vec2::ZERO, vec2(4.0, 2.2), TRODDEN.faded(0.5))
            };
            self.snow.paint(|canvas| canvas.transformed(place, print));
        } else if let Some(&Kindled(position)) = message.get() {
            self.kindle(position, world);
        }
    }

    fn draw_behind(&self, canvas: &mut Canvas, _: &View) {
        canvas.in_world(|canvas| self.snow.draw(canvas, Vec2::ZERO));
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        canvas.shaded(&self.frost, |canvas| canvas.fill(ICE));
        let style = canvas.readable(&WORDS);
        canvas.rect(MINIMAP.grown(2.0), Color::hex(0x8a94c8).outline(2.0));
        canvas.text(
            format_args!("Fires {} of {}", self.fires, world.count::<Brazier>()),
            vec2(14.0, 10.0),
            &style,
        );
        let words = match self.ending {
            Some(Ending::Dawn) => "Dawn at last. {again}: another night",
            Some(Ending::Frozen) => "The cold has you. {again}: try again",
            None if self.fires == 0 && canvas.by_touch() => "Light every brazier, and keep warm",
            None if self.fires == 0 => "Arrows: walk. Light every brazier, and keep warm",
            None if self.fires == 1 => "Wraiths come for the fire. Face them with your lantern",
            None => return,
        };
        let (input, style) = (world.input(), style.align(Align::Center).wrap(740.0));
        let size = style.measure(input.hint(words)) + vec2(36.0, 12.0);
        let board = Rect::centered(vec2(400.0, 483.0 - size.y / 2.0), size);
        canvas.rounded_rect(board, 18.0, DARK.faded(0.8));
        canvas.text(input.hint(words), board.center(), &style);
    }
}
