//! Shaders: each ready-made one, and one of our own. Click a card, or press Space, to see it large.

use retake::draw::shader::Point;
use retake::draw::{Blend, Gradient, Shader, Vertex};
use retake::prelude::*;

const CARD: Rect = Rect::centered(Vec2::ZERO, vec2(176.0, 150.0));
const COLUMNS: usize = 5;
const INK: Color = Color::hex(0x14122b);
const SUN: Color = Color::hex(0xffe9a8);
const FUR: Color = Color::hex(0xf2793c);
const CREAM: Color = Color::hex(0xfff1dc);
const LABEL: TextStyle = TextStyle::new(16.0).bold().color(CREAM).align(Align::Center);

/// The closure runs once. What it builds is then worked out for each pixel, on a GPU or the CPU.
fn lake() -> Shader {
    Shader::new(|pixel| {
        let (at, shore) = (pixel.position(), pixel.parameter("shore", 0.0));
        let depth = at.y - shore;
        let ripple = (depth * 0.7 - pixel.time() * 4.0).sin() * depth * 0.08;
        let mirrored = pixel.color_at(Point::new(at.x + ripple, shore - depth * 2.0));
        depth.above(0.0).select(mirrored.lerp(Color::hex(0x1f4f8f), 0.4), pixel.color())
    })
}

#[derive(Clone, Copy, Debug)]
enum Effect {
    /// A shader on all of the picture, whose named parameter swings from 0 to this much.
    All(&'static str, f32),
    /// The same on the fox alone.
    Fox(&'static str, f32),
    Stencil,
    Triangles,
}

#[derive(Clone, Debug)]
struct Card {
    name: &'static str,
    shader: Shader,
    effect: Effect,
}

fn cards() -> Vec<Card> {
    use Effect::*;
    let arctic = [(FUR, Color::hex(0x8fd0ff)), (CREAM, Color::WHITE)];
    let cards = [
        ("grayscale", Shader::grayscale(), All("amount", 1.0)),
        ("flash", Shader::flash(Color::WHITE), Fox("amount", 1.0)),
        ("outline", Shader::outline(0.0, Color::CYAN), Fox("width", 4.0)),
        ("palette_swap", Shader::palette_swap(&arctic), Fox("amount", 1.0)),
        ("dissolve", Shader::dissolve(0.0).with("color", Color::YELLOW), Fox("amount", 0.55)),
        ("blur", Shader::blur(0.0), All("radius", 8.0)),
        ("bloom", Shader::bloom(20.0).with("threshold", 0.75), All("amount", 0.9)),
        ("vignette", Shader::vignette(), All("amount", 1.2)),
        ("pixelate", Shader::pixelate(0.0), All("size", 8.0)),
        ("wave", Shader::wave(0.0).with("length", 40.0), All("amplitude", 4.0)),
        ("shock_wave", Shader::shock_wave(Vec2::ZERO).with("width", 24.0), All("radius", 60.0)),
        ("crt", Shader::crt().with("bulge", 0.12), All("amount", 1.0)),
        ("your own", lake(), All("shore", 45.0)),
        ("stencil", Shader::grayscale(), Stencil),
        ("triangles", Shader::grayscale(), Triangles),
    ];
    cards.map(|(name, shader, effect)| Card { name, shader, effect }).into()
}

fn draw_valley(canvas: &mut Canvas) {
    let sky = [0x2b2a6b, 0x8a4a9c, 0xf0707a, 0xffc27a].map(Color::hex);
    canvas.rect(CARD.grown(4.0), Gradient::linear(vec2(0.0, -75.0), vec2(0.0, 30.0), &sky));
    canvas.circle(vec2(42.0, -14.0), 20.0, SUN);
    for star in [vec2(-70.0, -62.0), vec2(-38.0, -50.0), vec2(8.0, -64.0), vec2(66.0, -58.0)] {
        canvas.circle(star, 1.3, Color::WHITE);
    }
    let peaks =
        [(-90.0, 60.0), (-90.0, 0.0), (-58.0, -28.0), (-5.0, 18.0), (62.0, 0.0), (120.0, 60.0)];
    canvas.polygon(&peaks.map(|(x, y)| vec2(x, y)), Color::hex(0x4b3380));
    canvas.ellipse(vec2(-10.0, 88.0), vec2(150.0, 56.0), Color::hex(0x1f6b62));
}

fn draw_fox(canvas: &mut Canvas) {
    canvas.arc(vec2(6.0, 22.0), 22.0, -0.3..1.5, 13.0, FUR);
    canvas.circle(vec2(27.0, 14.0), 6.5, CREAM);
    canvas.ellipse(vec2(-12.0, 30.0), vec2(19.0, 22.0), FUR);
    canvas.ellipse(vec2(-12.0, 32.0), vec2(9.0, 15.0), CREAM);
    canvas.ellipse(vec2(-12.0, 0.0), vec2(24.0, 17.0), FUR);
    canvas.pie(vec2(-12.0, 2.0), 15.0, 0.3..math::PI - 0.3, CREAM);
    for side in [-1.0, 1.0] {
        let at = |x: f32, y: f32| vec2(-12.0 + side * x, y);
        canvas.polygon(&[at(4.0, -14.0), at(21.0, -33.0), at(23.0, -3.0)], FUR);
        canvas.circle(at(10.0, -2.0), 2.6, INK);
    }
    canvas.circle(vec2(-12.0, 6.0), 3.2, INK);
}

fn draw_picture(canvas: &mut Canvas) {
    draw_valley(canvas);
    draw_fox(canvas);
}

/// Northern lights: a strip of triangles that fade toward the top and the bottom.
fn draw_aurora(canvas: &mut Canvas) {
    let time = canvas.time();
    let column = |step: i32| {
        let x = step as f32 * 4.0;
        let foot = vec2(x, -28.0 + 10.0 * math::sin(x / 17.0 + time) - x / 9.0);
        let color = Color::hsv(160.0 + 60.0 * math::sin(x / 40.0 - time), 0.9, 1.0);
        let faint = |offset: Vec2| Vertex::at(foot + offset).color(color.faded(0.0));
        [faint(vec2(6.0, -50.0)), Vertex::at(foot).color(color), faint(vec2(0.0, 6.0))]
    };
    for ([a, b, c], [d, e, f]) in (-24..22).map(|step| (column(step), column(step + 1))) {
        canvas.triangles(&[[a, b, d], [b, d, e], [b, c, e], [c, e, f]]);
    }
}

impl Card {
    fn draw(&self, canvas: &mut Canvas) {
        let time = canvas.time();
        let swung = |name, most: f32| {
            self.shader.clone().with(name, most * (0.75 + 0.5 * math::cos(time * 1.6)).min(1.0))
        };
        canvas.stencil(
            |shape| shape.rounded_rect(CARD, 10.0, Color::WHITE),
            |canvas| match self.effect {
                Effect::All(name, most) => canvas.shaded(&swung(name, most), draw_picture),
                Effect::Fox(name, most) => {
                    draw_valley(canvas);
                    canvas.shaded(&swung(name, most), draw_fox);
                }
                Effect::Stencil => {
                    draw_picture(canvas);
                    let spot = |shape: &mut Canvas| {
                        shape.circle(Vec2::from_angle(time) * 22.0, 44.0, Color::WHITE)
                    };
                    canvas.inverted_stencil(spot, |canvas| {
                        canvas.group(Blend::Multiply, |canvas| canvas.fill(Color::hex(0x404870)));
                    });
                }
                Effect::Triangles => {
                    draw_valley(canvas);
                    canvas.blended(Blend::Screen, draw_aurora);
                    draw_fox(canvas);
                }
            },
        );
    }
}

fn place_of(index: usize) -> Vec2 {
    vec2(104.0 + 188.0 * (index % COLUMNS) as f32, 92.0 + 194.0 * (index / COLUMNS) as f32)
}

#[derive(Clone, Debug)]
struct Gallery {
    cards: Vec<Card>,
    chosen: usize,
}

impl Scene for Gallery {
    fn input(&mut self, world: &mut World) {
        let (input, count) = (world.input(), self.cards.len());
        for (key, step) in [
            (Key::Right, 1),
            (Key::Left, count - 1),
            (Key::Down, COLUMNS),
            (Key::Up, count - COLUMNS),
        ] {
            self.chosen = (self.chosen + if input.pressed(key) { step } else { 0 }) % count;
        }
        let pointed =
            (0..count).find(|&index| CARD.moved(place_of(index)).contains(input.pointer()));
        self.chosen = pointed.filter(|_| input.pointer_moved()).unwrap_or(self.chosen);
        if input.pressed("look") || (input.pressed(Mouse::Left) && pointed.is_some()) {
            let card = self.cards[self.chosen].clone();
            world.push(CloseUp(card)).through(Shader::pixelate(32.0), 0.6);
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        for (index, card) in self.cards.iter().enumerate() {
            canvas.transformed(place_of(index), |canvas| {
                card.draw(canvas);
                canvas.label(card.name, Rect::centered(vec2(0.0, 92.0), vec2(176.0, 30.0)), &LABEL);
                if index == self.chosen {
                    canvas.rounded_rect(CARD.grown(4.0), 13.0, SUN.outline(2.0));
                }
            });
        }
    }
}

#[derive(Clone, Debug)]
struct CloseUp(Card);

impl Scene for CloseUp {
    fn input(&mut self, world: &mut World) {
        let input = world.input();
        if input.pressed("look") || input.pressed(Key::Escape) || input.pressed(Mouse::Left) {
            world.pop().reveal(Shader::dissolve(1.0).with("size", 60.0), 0.8);
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        canvas.transformed(Transform::at(vec2(480.0, 284.0)).scaled(3.5), |canvas| {
            self.0.draw(canvas)
        });
        canvas.text(self.0.name, vec2(480.0, 572.0), &canvas.readable(&LABEL));
    }
}

fn main() -> retake::Result {
    let controls = Controls::new().bind("look", Key::Space);
    let game = Game::new("Shaders").size(960, 600).background(INK);
    game.controls(PlayerId::One, controls).run(Gallery { cards: cards(), chosen: 0 })
}
