//! Balls bounce, and the arrow keys move a paddle.

use retake::prelude::*;

/// The settings that the game and its tests share.
pub fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("move", Directions::ARROWS)
        .bind_directions("move", Directions::LEFT_STICK);
    Game::new("My Game").size(640, 480).controls(PlayerId::One, controls)
}

/// The first scene.
#[derive(Clone, Debug)]
pub struct Play;

impl Scene for Play {
    fn create(&mut self, world: &mut World) {
        world.share(Hits(0));

        let paddle = Body::rect(100.0, 16.0).at(vec2(320.0, 430.0)).color(Color::YELLOW);
        world.spawn(Paddle, paddle.solid().edge(Edge::Stop));

        for _ in 0..8 {
            let position = vec2(world.random(20.0..620.0), world.random(20.0..300.0));
            let velocity = Vec2::from_angle(world.random(0.0..math::TAU)) * 200.0;
            let ball = Body::circle(10.0).look(world.image("ball.png")).color(Color::RED);
            let ball = ball.at(position).moving(velocity).top_speed(400.0);
            world.spawn(Ball, ball.dynamic().bounce(1.0).edge(Edge::Bounce));
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let Hits(hits) = world.shared();
        canvas.text(format!("Hits: {hits}"), vec2(12.0, 8.0), &TextStyle::new(20.0));
    }
}

#[derive(Clone, Debug)]
struct Hits(u32);

#[derive(Clone, Debug)]
struct Paddle;

impl Actor for Paddle {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.velocity = 300.0 * world.input().direction("move");
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_paddle_stops_at_the_edge() {
        let mut game = game().test(Play);
        game.press(Key::Right).run(120);
        assert_eq!(game.first::<Paddle>().unwrap().bounds().right(), 640.0);
    }
}
