//! A whole game with no actors: the scene holds everything, and draws it.

use retake::prelude::*;
use std::collections::VecDeque;

const CELL: f32 = 32.0;
const TURNS: [(Key, Vec2); 4] = [
    (Key::Left, Vec2::LEFT),
    (Key::Right, Vec2::RIGHT),
    (Key::Up, Vec2::UP),
    (Key::Down, Vec2::DOWN),
];

#[derive(Clone, Debug, Default)]
struct Snake {
    /// Centres of cells, head first.
    parts: VecDeque<Vec2>,
    /// The way it is going, and then the turns that it has yet to make.
    ways: VecDeque<Vec2>,
    apple: Option<Vec2>,
    crashed: bool,
}

impl Snake {
    fn step(&mut self, world: &mut World) {
        if self.ways.len() > 1 {
            self.ways.pop_front();
        }
        let head = self.parts[0] + self.ways[0] * CELL;
        if self.parts.contains(&head) || !world.screen().contains(head) {
            self.crashed = true;
            return world.play(Sound::LOSE);
        }
        self.parts.push_front(head);
        if self.apple == Some(head) {
            self.place_apple(world);
            world.play(Sound::COIN);
        } else {
            self.parts.pop_back();
        }
    }

    fn place_apple(&mut self, world: &World) {
        let cells = (0..300).map(|n| vec2((n % 20) as f32 + 0.5, (n / 20) as f32 + 0.5) * CELL);
        let mut free: Vec<Vec2> = cells.filter(|cell| !self.parts.contains(cell)).collect();
        world.dice().shuffle(&mut free);
        self.apple = free.pop();
    }
}

impl Scene for Snake {
    fn create(&mut self, world: &mut World) {
        self.parts.extend([3.5, 2.5, 1.5].map(|x| vec2(x, 7.5) * CELL));
        self.ways.push_back(Vec2::RIGHT);
        self.place_apple(world);
    }

    fn update(&mut self, world: &mut World) {
        for (key, way) in TURNS {
            if !self.crashed
                && world.input().pressed(key)
                && self.ways[self.ways.len() - 1].dot(way) == 0.0
            {
                self.ways.push_back(way);
            }
        }
        if self.crashed && world.input().pressed("again") {
            world.go(Snake::default());
        } else if !self.crashed && world.tick().is_multiple_of(8) {
            self.step(world);
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        if let Some(apple) = self.apple {
            canvas.circle(apple, 12.0, Color::hex(0xf0505a));
        }
        canvas.polyline(&Vec::from(self.parts.clone()), 24.0, Color::hex(0x6fd06a));
        for side in [-6.0, 6.0] {
            canvas.circle(self.parts[0] + self.ways[0].perpendicular() * side, 3.0, Color::BLACK);
        }
        let advice = if self.crashed { "   Press {again}" } else { "" };
        let text = format!("Length {}{}", self.parts.len(), world.input().hint(advice));
        canvas.text(text, vec2(12.0, 8.0), &canvas.readable(&TextStyle::new(20.0)));
    }
}

fn main() -> retake::Result {
    let game = Game::new("Snake").background(Color::hex(0x16281f));
    game.controls(PlayerId::One, Controls::new().bind("again", Key::Space)).run(Snake::default())
}
