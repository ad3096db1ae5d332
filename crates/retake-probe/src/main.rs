//! A game for the browser tests. Its title is its state, as JSON, and its picture never changes.
//!
//! Space counts and saves. P panics, O overflows the stack, M loads what is missing, and Q quits.
//! Holding the right mouse button makes the cursor a picture. It accepts text after T is typed.
//! L prints, B reads the long tune's bytes, and more controls come into use as the count grows.

mod faults;
mod sampler;

use retake::draw::{Blend, Filter};
use retake::prelude::*;

#[derive(Clone, Debug)]
struct Probe {
    typed: String,
    wheel: f32,
    /// Too wide to share a page of the atlas.
    banner: Image,
    faults: faults::Faults,
}

impl Scene for Probe {
    fn create(&mut self, world: &mut World) {
        if world.flag("sampler").is_some() {
            world.go(sampler::Sampler);
        }
        if world.flag("fault").is_some() {
            world.go(self.faults.clone());
        }
        match world.flag("tune").map(|path| world.sound(path)) {
            Some(tune) => _ = world.play_music(tune),
            None => _ = world.play_music(Sound::tone(1000.0, 5.0)),
        }
    }

    fn update(&mut self, world: &mut World) {
        let input = world.input().clone();
        let jumps = world.saved("jumps").unwrap_or(0u32) + u32::from(input.pressed("jump"));
        world.save("jumps", jumps);
        // Not by `pressed`, which would give each a button on a touch screen.
        let pressed = |key: Key| input.presses().contains(&key.into());
        assert!(!pressed(Key::P), "P was <i>pressed</i>");
        if pressed(Key::L) {
            print!("printed in ");
            println!("tick {}", world.tick());
            eprintln!("complained");
        } else if pressed(Key::B) {
            self.typed = world
                .load_bytes(world.flag("tune").unwrap_or_default())
                .iter()
                .map(|&byte| u64::from(byte))
                .sum::<u64>()
                .to_string();
        } else if pressed(Key::O) {
            recurse(0);
        } else if pressed(Key::M) {
            world.image("bomm.png");
        } else if pressed(Key::Q) {
            world.quit();
        }
        match input.all_held().contains(&Mouse::Right.into()) {
            true => world.set_cursor_image(self.banner.crop(0, 0, 16, 16), vec2(3.0, 4.0)),
            false if world.flag("captured").is_some() => world.set_cursor(retake::Cursor::Captured),
            false => world.set_cursor(retake::Cursor::Crosshair),
        }
        self.typed += input.typed();
        self.wheel += input.wheel().y;
        let state = serde_json::json!({
            "tick": world.tick(),
            "seed": world.seed(),
            "jumps": jumps,
            "held": Vec::from_iter(input.all_held().iter().map(ToString::to_string)),
            "pointer": <[f32; 2]>::from(input.pointer()).map(|part| part.round() as i32),
            "fingers": input.touches().len(),
            "pad": input.player(PlayerId::One).has_pad(),
            "typed": self.typed,
            "composing": input.composing(),
            "files": *world.list_files(""),
            "wheel": self.wheel,
            "way": <[f32; 2]>::from(input.direction("move")),
            "lean": <[f32; 2]>::from(if jumps >= 3 { input.direction("lean") } else { Vec2::ZERO }),
            "ducks": jumps > 0 && input.held("<u>duck"),
        });
        world.set_title(&state.to_string());
    }

    /// Every kind of quad.
    fn draw(&self, canvas: &mut Canvas, world: &View) {
        if self.typed.starts_with('t') {
            canvas.accept_text(Rect::new(20.0, 100.0, 2.0, 40.0));
        }
        canvas.rect(Rect::new(20.0, 20.0, 80.0, 60.0), Color::RED);
        canvas.circle(vec2(170.0, 50.0), 33.3, Color::YELLOW);
        canvas.line(vec2(230.0, 20.0), vec2(330.0, 85.0), 5.0, Color::GREEN);
        canvas.polygon(&[vec2(350.0, 90.0), vec2(420.0, 10.0), vec2(470.0, 70.0)], Color::BLUE);
        canvas.text("Probe: AVfi Ωж", vec2(20.0, 100.0), &TextStyle::new(40.0));
        canvas.image(&self.banner, vec2(320.0, 440.0));
        for (filter, y) in [(Filter::Linear, 220.0), (Filter::Nearest, 340.0)] {
            let bomb = world.image("bomb.png").filter(filter);
            canvas.image(&bomb, vec2(70.0, y));
            canvas.image(&bomb, Transform::at(vec2(220.0, y)).turned(0.4).scaled(1.5));
            canvas.clipped(Rect::new(330.0, y - 10.0, 250.0, 40.0), |canvas| {
                canvas.blended(Blend::Add, |canvas| {
                    canvas.image(&bomb, Transform::at(vec2(450.0, y)).scaled(3.0));
                });
            });
        }
    }
}

fn recurse(depth: u64) -> u64 {
    if depth == u64::MAX { 0 } else { std::hint::black_box(recurse(depth + 1)) + 1 }
}

fn main() -> retake::Result {
    let controls = Controls::new()
        .bind_directions("move", Directions::ARROWS)
        .bind("jump", Mouse::Middle)
        .bind("jump", Key::Space)
        .bind("<u>duck", Key::Z)
        .on_screen("<u>duck", OnScreen::At(vec2(560.0, 120.0)))
        .bind_directions("lean", Directions::LEFT_STICK)
        .on_screen("lean", OnScreen::Stick);
    let banner = Image::from_fn(600, 40, |x, y| Color::hex((x % 256) << 16 | (y * 6)));
    Game::new("<b>Probe</b> & co")
        .background(Color::hex(0x203040))
        .icon("bomb.png")
        .flag("fault NAME", "go wrong in one way")
        .flag("tune FILE", "play that as the music")
        .flag("captured", "capture the cursor")
        .flag("sampler", "show ways of drawing")
        .controls(PlayerId::One, controls)
        .run(Probe { typed: String::new(), faults: faults::Faults::new(), wheel: 0.0, banner })
}
