//! The arrow keys walk. Collect the cards and keep away from the aliens.
//! The level is `assets/level.tmx`, which opens in the Tiled editor.

use retake::prelude::*;

/// The settings that the game and its tests share.
pub fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("move", Directions::ARROWS)
        .bind_directions("move", Directions::LEFT_STICK)
        .on_screen("move", OnScreen::Stick);
    Game::new("My Game").size(320, 240).pixel_art().controls(PlayerId::One, controls)
}

/// The first scene.
#[derive(Clone, Debug)]
pub struct Play;

impl Scene for Play {
    fn create(&mut self, world: &mut World) {
        world.set_map(world.load_map("level.tmx"));
        world.set_sort_by_y(true);

        // The map's objects become actors by their names.
        let small = |object: &Object| Body::circle(6.0).at(object.position());
        world.populate(
            &Factory::new()
                .make("hero", move |object, _| (Hero, small(object).walker()))
                .make("alien", move |object, _| {
                    (Alien { next_stop: None }, small(object).dynamic())
                })
                .make("card", move |object, _| (Card, small(object))),
        );
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let text = match world.count::<Card>() {
            0 => "You found them all!".to_owned(),
            left => format!("Cards left: {left}"),
        };
        canvas.rect(Rect::new(0.0, 0.0, 320.0, 16.0), Color::BLACK.faded(0.7));
        canvas.text(text, vec2(6.0, 1.0), &TextStyle::new(10.0));
    }
}

#[derive(Clone, Debug)]
struct Hero;

impl Actor for Hero {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let sheet = Sheet::grid(&world.image("hero.png"), 16, 24);
        body.set_look(sheet.clip("stand", [0], 1.0).clip("walk", [1, 0, 2, 0], 10.0));
        world.camera_mut().follow(body.id());
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.velocity = 90.0 * world.input().direction("move");
        body.play(if body.velocity == Vec2::ZERO { "stand" } else { "walk" });
    }

    fn touch(&mut self, _: &mut Body, contact: Contact, world: &mut World) {
        if world.is::<Alien>(contact.other) {
            world.play(Sound::LOSE);
            world.go(Play).fade(0.6);
        }
    }
}

#[derive(Clone, Debug)]
struct Alien {
    next_stop: Option<Vec2>,
}

impl Actor for Alien {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        body.set_look(Sheet::grid(&world.image("alien.png"), 16, 24).clip("walk", 0..3, 6.0));
    }

    fn think(&mut self, body: &Body, world: &Mind) {
        let hero = world.near::<Hero>(body.position, 120.0).next();
        let path = hero.and_then(|hero| world.map().path(body.position, hero.position));
        self.next_stop = path.and_then(|path| path.first().copied());
    }

    fn update(&mut self, body: &mut Body, _: &mut World) {
        let way = self.next_stop.map_or(Vec2::ZERO, |stop| body.position.direction_to(stop));
        body.velocity = 40.0 * way;
    }
}

#[derive(Clone, Debug)]
struct Card;

impl Actor for Card {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        body.set_look(world.image("card.png"));
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.is::<Hero>(contact.other) {
            world.remove(body.id());
            world.play(if world.count::<Card>() == 0 { Sound::WIN } else { Sound::COIN });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walls_stop_the_hero() {
        let mut game = game().test(Play);
        game.press(Key::Left).run(60);
        assert_eq!(game.first::<Hero>().unwrap().bounds().x.round(), 16.0);
    }
}
