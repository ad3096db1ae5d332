//! Red balls bounce, and the arrow keys move a yellow paddle. Copy this to start a game.

use retake::prelude::*;

#[derive(Clone, Debug)]
struct Ball;

impl Actor for Ball {
    fn touch(&mut self, _: &mut Body, contact: Contact, world: &mut World) {
        if world.is::<Paddle>(contact.other) {
            world.shared_mut::<Hits>().0 += 1;
            world.play(Sound::BLIP);
        }
    }
}

#[derive(Clone, Debug)]
struct Paddle;

impl Actor for Paddle {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.velocity = 300.0 * world.input().direction(Directions::ARROWS);
    }
}

#[derive(Clone, Debug)]
struct Hits(u32);

#[derive(Clone, Debug)]
struct Court;

impl Scene for Court {
    fn create(&mut self, world: &mut World) {
        let paddle = Body::rect(100.0, 16.0).at(vec2(320.0, 430.0)).color(Color::YELLOW);
        world.spawn(Paddle, paddle.solid().edge(Edge::Stop));

        for _ in 0..8 {
            let position = vec2(world.random(20.0..620.0), world.random(20.0..300.0));
            let velocity = Vec2::from_angle(world.random(0.0..math::TAU)) * 200.0;
            let ball = Body::circle(10.0).at(position).moving(velocity).color(Color::RED);
            world.spawn(Ball, ball.dynamic().bounce(1.0).top_speed(400.0).edge(Edge::Bounce));
        }
    }

    fn input(&mut self, world: &mut World) {
        if world.input().pressed(Key::Escape) {
            world.quit();
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let Hits(hits) = world.shared();
        canvas.text(format!("Hits: {hits}"), vec2(12.0, 8.0), &TextStyle::new(20.0));
    }
}

fn main() -> retake::Result {
    Game::new("Bounce").size(640, 480).share(Hits(0)).run(Court)
}
