//! The arrow keys run, and Space jumps. Collect every gem.

use retake::{Jump, draw::Backdrop, prelude::*};

/// `=` is grass, `<` and `>` are its slopes, and `#` is rock. `F` is the fox, and `*` a gem.
const LEVEL: &[&str] = &[
    "........................................",
    "........................................",
    "........................................",
    "...........................*............",
    "..........................===...........",
    "..............*.........................",
    ".............===......==................",
    "........................................",
    ".........==........==................*..",
    "....................................====",
    ".....==.........................==..####",
    "..F.....<==>.*..............*...##..####",
    "========####====...====..=======##..####",
    "################...####..#########..####",
    "################...####..#########..####",
];

/// The settings that the game and its tests share.
pub fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("move", Directions::ARROWS)
        .bind_directions("move", Directions::LEFT_STICK)
        .bind("jump", Key::Space)
        .bind("jump", Pad::South);
    Game::new("My Game").size(640, 480).pixel_art().controls(PlayerId::One, controls)
}

/// The first scene.
#[derive(Clone, Debug)]
pub struct Play;

impl Scene for Play {
    fn create(&mut self, world: &mut World) {
        let tile = |file| Tile::new(world.image(file)).solid();
        let legend = [
            ('=', tile("grass.png")),
            ('<', tile("grass.png").slope(0.0, 1.0)),
            ('>', tile("grass.png").slope(1.0, 0.0)),
            ('#', tile("rock.png")),
        ];
        world.set_map(Map::from_rows(LEVEL, 32, &legend));
        world.add_backdrop(Backdrop::new(world.image("sky.png")).parallax(0.1));
        world.set_gravity(vec2(0.0, 1500.0));

        world.populate(&Factory::new().make("F", fox).make("*", gem));
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let text = match world.count::<Gem>() {
            0 => "You found them all!".to_owned(),
            left => format!("Gems left: {left}"),
        };
        canvas.text(text, vec2(12.0, 8.0), &TextStyle::new(20.0));
    }
}

#[derive(Clone, Debug)]
struct Fox {
    jump: Jump,
}

fn fox(place: &Object, world: &World) -> (Fox, Body) {
    let sheet = Sheet::grid(&world.image("fox.png"), 32, 32)
        .clip("idle", 0..2, 2.5)
        .clip("run", 2..6, 12.0)
        .clip("jump", [6], 1.0);
    // It jumps 112 pixels high, in 0.4 seconds.
    let fox = Fox { jump: Jump::new(112.0, 0.4) };
    (fox, Body::capsule(20.0, 32.0).look(sheet).at(place.position()).walker())
}

impl Actor for Fox {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        world.camera_mut().follow(body.id());
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        let way = world.input().axis("move.left", "move.right");
        body.velocity.x = 200.0 * way;
        body.position.x = body.position.x.clamp(10.0, world.bounds().right() - 10.0);
        if way != 0.0 {
            body.scale.x = way.signum();
        }

        if self.jump.update(body, world, "jump") {
            world.play(Sound::JUMP);
        }

        body.play(match body.on_ground() {
            true if way == 0.0 => "idle",
            true => "run",
            false => "jump",
        });
        if body.bounds().y > world.bounds().bottom() {
            world.play(Sound::LOSE);
            world.go(Play).fade(0.6);
        }
    }
}

#[derive(Clone, Debug)]
struct Gem;

fn gem(place: &Object, world: &World) -> (Gem, Body) {
    let sheet = Sheet::grid(&world.image("gem.png"), 28, 28).clip("glint", 0..5, 8.0);
    (Gem, Body::sprite(sheet).at(place.position()))
}

impl Actor for Gem {
    fn touch(&mut self, body: &mut Body, _: Contact, world: &mut World) {
        world.emit(&Particles::new(16).color(Color::YELLOW), body.position);
        world.remove(body.id());
        world.play(if world.count::<Gem>() == 0 { Sound::WIN } else { Sound::COIN });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use retake::testing::Search;

    #[test]
    fn running_right_collects_a_gem() {
        let mut game = game().test(Play);
        let gems = game.count::<Gem>();
        game.press(Key::Right).run(110);
        assert_eq!(game.count::<Gem>(), gems - 1);
    }

    /// If you make a jump too long, this fails.
    #[test]
    fn every_gem_can_be_reached() {
        Search::new(&game().test(Play), |game| game.count::<Gem>() == 0)
            .control(Key::Left)
            .control(Key::Right)
            .control("jump")
            .run();
    }
}
