//! Games that never end a tick, or that fill the memory.

use crate::support::*;
use retake::draw::Painting;
use retake::prelude::*;
use retake::testing::Playtest;

/// Does something twice as often in each tick as in the last.
#[derive(Clone, Debug)]
struct Breeder(fn(&Body, &mut World));

impl Actor for Breeder {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        (0..1u64 << (2 * world.tick())).for_each(|_| self.0(body, world));
    }
}

#[derive(Clone, Debug)]
struct Splitter;

impl Actor for Splitter {
    fn touch(&mut self, body: &mut Body, _: Contact, world: &mut World) {
        world.spawn(Splitter, body.clone());
    }
}

#[derive(Clone, Debug)]
struct Slime;

impl Actor for Slime {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        world.spawn(Slime, body.clone());
    }
}

#[track_caller]
fn assert_stopped(actor: impl Actor, body: Body, parts: &[&str]) {
    let mut game = game().dev_tools(false).test(Empty);
    game.add(Thing, square(1.0, 0.0, 0.0));
    _ = [game.add(actor.clone(), body.clone()), game.add(actor, body)];
    assert_panics(|| _ = game.run(100), parts);
}

#[test]
fn actors_that_double_are_stopped_and_named() {
    let spot = Body::circle(4.0).at(vec2(300.0, 300.0));
    assert_stopped(Slime, spot.clone().ghost(), &["limit of 2000000", "actors are `Slime`"]);
    assert_stopped(Splitter, spot.clone(), &["piled up", "limit of", "actors are `Splitter`"]);
    #[cfg(feature = "rigid")]
    {
        let burst = Breeder(|_, world| {
            (0..1000).for_each(|_| _ = world.spawn(Slime, Body::circle(4.0).rigid()));
        });
        assert_stopped(burst, spot, &["piled up", "limit of 500000", "`Slime`"]);
    }
}

#[test]
fn so_are_actions_messages_particles_and_overlays() {
    let breeders = [
        (Breeder(|body, world| _ = world.schedule(body.id(), wait(99.0))), "actions"),
        (Breeder(|_, world| world.publish(Slime)), "the message `Slime`"),
        (Breeder(|_, world| world.emit(&Particles::new(99), Vec2::ZERO)), "particles"),
        (Breeder(|_, world| world.emit(&Particles::new(0), Vec2::ZERO)), "bursts"),
        (Breeder(|_, world| _ = world.show(Overlay::Map, |_, _| {})), "overlays"),
    ];
    for (breeder, what) in breeders {
        assert_stopped(
            breeder,
            square(1.0, 9.0, 9.0),
            &[what, "without end", "limit of", "`Breeder` #"],
        );
    }
    let listeners = Breeder(|_, world| _ = world.add_listener(Empty));
    assert_stopped(listeners, square(1.0, 9.0, 9.0), &["listeners", "limit of", "`Empty`"]);
}

/// Holds what it has made in the last tick.
#[derive(Clone, Debug)]
struct Maker<T>(T, fn(&mut T, &mut World));

impl<T: Clone + std::fmt::Debug + Send + Sync + 'static> Scene for Maker<T> {
    fn update(&mut self, world: &mut World) {
        self.1(&mut self.0, world);
    }
}

/// Plays with a history of 2 MiB, and gives the MiB that are then in use beyond those at the start.
fn history_of(scene: impl Scene, mut play: impl FnMut(&mut Playtest)) -> (f64, Playtest) {
    let mut game = game().history_budget(2).test(scene);
    game.act(|world| world.set_map(Map::new(256, 256, 16)));
    let used = allocation_counter::measure(|| play(game.keep_history()));
    (used.bytes_current as f64 / f64::from(1 << 20), game)
}

fn dig(world: &mut World) {
    let cell = Cell::new(world.random(0..256), world.random(0..256));
    let tile = world.map().tiles().first().cloned().unwrap_or(Tile::colored(Color::GRAY));
    world.map_mut().set_tile("tiles", cell, tile);
}

#[test]
fn history_counts_the_tiles_pictures_and_saves_that_its_snapshots_keep_alive() {
    let run = |game: &mut Playtest| _ = game.run(3000);
    let paint = |painting: &mut Painting, world: &mut World| {
        let at = vec2(world.random(0.0..256.0), world.random(0.0..256.0));
        painting.paint(|canvas| canvas.circle(at, 2.0, Color::RED));
    };
    let redraw = |image: &mut Option<Image>, world: &mut World| {
        if world.tick().is_multiple_of(30) {
            *image = Some(Image::from_fn(200, 200, |_, _| Color::RED));
        }
    };
    let save =
        |(): &mut (), world: &mut World| world.save("diary", format!("{:60000}", world.tick()));
    for (used, mut game) in [
        history_of(Maker((), |(), world| dig(world)), run),
        history_of(Maker(Painting::new(256, 256), paint), run),
        history_of(Maker(None, redraw), run),
        history_of(Maker((), save), run),
    ] {
        assert!((1.5..2.7).contains(&used), "{used} MiB");
        let last = game.checksum();
        assert_eq!(game.seek(0).seek(3000).checksum(), last);
    }
}

#[test]
fn a_tests_own_changes_shorten_the_history_and_keep_it_in_its_budget() {
    let mut checksums = Vec::with_capacity(3000);
    let (used, mut game) = history_of(Empty, |game| {
        for _ in 0..3000 {
            game.act(dig);
            checksums.push(game.checksum());
            game.tap(Key::Left);
        }
    });
    assert!((1.5..2.7).contains(&used), "{used} MiB");
    assert_eq!(game.seek(2900).checksum(), checksums[2900]);
    assert_panics(|| _ = game.seek(5), &["the history has ticks", "not 5"]);
}
