//! The game that tutorial.md makes, as its `src/lib.rs` ends up.

use retake::prelude::*;

pub fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("move", Directions::ARROWS)
        .bind_directions("move", Directions::LEFT_STICK)
        .bind("again", Key::Space)
        .bind("again", Pad::South);
    Game::new("Catch").background(Color::hex(0x1b1638)).controls(PlayerId::One, controls)
}

#[derive(Clone, Debug)]
struct Basket;

impl Actor for Basket {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.velocity.x = 450.0 * world.input().direction("move").x;
    }
}

#[derive(Clone, Debug)]
pub struct Play;

impl Scene for Play {
    fn create(&mut self, world: &mut World) {
        let basket = Body::rect(90.0, 16.0).at(vec2(320.0, 440.0)).color(Color::ORANGE);
        world.spawn(Basket, basket.edge(Edge::Stop));
        world.share(Tally { caught: 0, missed: 0 });
        world.schedule(None, every(0.9, run(drop_star)));
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let Tally { caught, missed } = world.shared();
        let text = format!("Caught {caught}   Missed {missed}");
        canvas.text(text, vec2(12.0, 8.0), &TextStyle::new(20.0));
    }

    fn update(&mut self, world: &mut World) {
        if world.shared::<Tally>().missed >= 3 {
            world.push(GameOver);
        }
    }
}

#[derive(Clone, Debug)]
struct Tally {
    caught: u32,
    missed: u32,
}

#[derive(Clone, Debug)]
struct Star;

impl Actor for Star {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        if body.position.y > 490.0 {
            world.shared_mut::<Tally>().missed += 1;
            world.play(Sound::THUD);
            world.remove(body.id());
        }
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.is::<Basket>(contact.other) {
            world.shared_mut::<Tally>().caught += 1;
            world.play(Sound::COIN);
            world.emit(&Particles::new(20).color(Color::YELLOW), body.position);
            world.remove(body.id());
        }
    }
}

fn drop_star(world: &mut World) {
    let star = Body::sprite(world.image("ball.png")).color(Color::YELLOW);
    let speed = 150.0 + 5.0 * world.time();
    world.spawn(Star, star.at(vec2(world.random(20.0..620.0), -10.0)).moving(Vec2::DOWN * speed));
}

#[derive(Clone, Debug)]
struct GameOver;

impl Scene for GameOver {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        let best = world.shared::<Tally>().caught.max(world.saved("best").unwrap_or(0));
        world.save("best", best);
        world.play(Sound::LOSE);
    }

    fn update(&mut self, world: &mut World) {
        if world.input().pressed("again") {
            world.start_over(Play).fade(0.4);
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let best: u32 = world.saved("best").unwrap_or(0);
        let text = format!("Game over\nBest: {best}\nSpace plays again");
        canvas.fill(Color::BLACK.faded(0.6));
        canvas.text(text, vec2(320.0, 240.0), &TextStyle::new(32.0).align(Align::Center));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_that_lands_in_the_basket_counts() {
        let mut game = game().test(Play);
        let star = Body::circle(10.0).at(vec2(320.0, 400.0)).moving(Vec2::DOWN * 150.0);
        game.act(|world| world.spawn(Star, star));
        assert!(game.run(30).shows("Caught 1"));
    }

    #[test]
    fn three_misses_end_the_game_and_space_starts_another() {
        let mut game = game().test(Play);
        game.run_until(|game| game.is_in::<GameOver>());
        assert!(game.shows("Missed 3"));
        assert!(game.tap(Key::Space).run(30).shows("Missed 0"));
    }
}
