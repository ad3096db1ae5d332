//! Frames like those of real games: tiles, enlarged pixel art, text and particles.

use crate::{frames, sprites};
use retake::{Dice, Result, draw::Blend, prelude::*};
use serde_json::Value;

const WORDS: &str = "the quick ship waits beyond seven frozen moons while Jackdaws vex my quartz";
const PARAGRAPH: usize = 600;

/// A map under a moving camera, with actors on it.
#[derive(Clone, Debug)]
struct Landscape {
    layers: usize,
    actors: usize,
    zoom: f32,
}

#[derive(Clone, Debug)]
struct Walker;

impl Actor for Walker {}

impl Scene for Landscape {
    fn create(&mut self, world: &mut World) {
        let ground = Image::from_fn(128, 16, |x, y| Color::rgb(x as u8, 90 + 4 * y as u8, 60));
        let ground = Vec::from_iter((0..8).map(|at| Tile::new(ground.crop(16 * at, 0, 16, 16))));
        let bush = Tile::new(sprites::sprite().crop(0, 0, 16, 16));
        let mut map = Map::new(256, 256, 16);
        for layer in 0..self.layers {
            let name = layer.to_string();
            map.add_layer(&name);
            // A full layer, and then one with a tile in three cells of ten, by turns.
            for cell in map.cells() {
                let tile = match layer % 2 {
                    0 => Some(world.dice().pick(&ground).clone()),
                    _ => world.dice().chance(0.3).then(|| bush.clone()),
                };
                map.set_tile(&name, cell, tile);
            }
        }
        world.set_map(map);
        let (middle, look) = (world.bounds().center(), sprites::sprite().crop(8, 0, 16, 16));
        world.camera_mut().zoom = self.zoom;
        world.camera_mut().teleport(middle);
        for _ in 0..self.actors {
            let at = middle + vec2(world.random(-150.0..150.0), world.random(-80.0..80.0));
            world.spawn(Walker, Body::sprite(look.clone()).at(at).moving(DRIFT).ghost());
        }
    }

    fn update(&mut self, world: &mut World) {
        let step = DRIFT * world.dt();
        world.camera_mut().position += step;
    }
}

const DRIFT: Vec2 = vec2(90.0, 40.0);

/// So many layers of 16 x 16 tiles that fill the window.
pub fn scroll(layers: usize, flags: &[&str]) -> Result<Value> {
    let scene = Landscape { layers, actors: 0, zoom: 1.0 };
    Ok(frames::time(frames::game(flags).pixel_art(), scene)?.0)
}

/// 320 x 180 pixels of a map and its actors, in a window of 1920 x 1080. A game cannot choose its
/// window's size, so the camera does the enlarging; the draw list is the same.
pub fn upscale(actors: usize, flags: &[&str]) -> Result<Value> {
    let scene = Landscape { layers: 2, actors, zoom: 6.0 };
    Ok(frames::time(frames::game(flags).size(1920, 1080).pixel_art(), scene)?.0)
}

#[derive(Clone, Debug)]
struct Page(Vec<String>);

impl Scene for Page {
    fn draw(&self, canvas: &mut Canvas, _: &View) {
        for (number, paragraph) in self.0.iter().enumerate() {
            let at = vec2(20.0, 10.0 + 70.0 * (number % 10) as f32);
            canvas.text(paragraph, at, &TextStyle::new(13.0).wrap(1240.0));
        }
    }
}

/// Wrapped paragraphs, all different. 6000 characters fill the page, and more go over them.
pub fn text(characters: usize, flags: &[&str]) -> Result<Value> {
    let (words, dice) = (Vec::from_iter(WORDS.split(' ')), Dice::new(1));
    let endless = std::iter::repeat_with(|| dice.pick(&words).chars().chain([' ']));
    let all = Vec::from_iter(endless.flatten().take(characters));
    let page = Page(all.chunks(PARAGRAPH).map(String::from_iter).collect());
    Ok(frames::time(frames::game(flags), page)?.0)
}

#[derive(Clone, Debug)]
struct Fireworks(usize);

impl Scene for Fireworks {
    fn create(&mut self, world: &mut World) {
        for done in (0..self.0).step_by(1000) {
            let sparks = Particles::new(1000.min(self.0 - done) as u32).area(vec2(200.0, 200.0));
            let sparks = sparks.speed(5.0..40.0).lifetime(3.0..5.0).color(Color::ORANGE);
            let at = vec2(world.random(180.0..1100.0), world.random(180.0..540.0));
            world.emit(&sparks.blend(Blend::Add), at);
        }
    }
}

/// Glowing dots in bursts of a thousand, all of them alive and in view.
pub fn particles(count: usize, flags: &[&str]) -> Result<Value> {
    Ok(frames::time(frames::game(flags), Fireworks(count))?.0)
}
