//! Hooks that remove actors while contacts are being told, with all the decoration that a hit brings.

use retake::{Checksum, prelude::*};

#[derive(Clone, Debug)]
struct Bullet;

impl Actor for Bullet {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.is::<Duck>(contact.other) {
            world.emit(&Particles::new(5), contact.point);
            world.show_for(Overlay::Scene, 0.2, |_, _| {});
            world.play(Sound::HIT);
            world.remove(contact.other);
            world.remove(body.id());
        }
    }

    fn touch_wall(&mut self, body: &mut Body, _: WallHit, world: &mut World) {
        world.remove(body.id());
    }
}

#[derive(Clone, Debug, Default)]
struct Duck {
    way: f32,
    met: Vec<ActorId>,
}

impl Actor for Duck {
    fn think(&mut self, _: &Body, world: &Mind) {
        self.way = *world.dice().pick(&[-60.0, 0.0, 60.0]);
    }

    fn update(&mut self, body: &mut Body, _: &mut World) {
        body.velocity.y = self.way;
    }

    fn touch(&mut self, _: &mut Body, contact: Contact, _: &mut World) {
        self.met.push(contact.other);
    }

    fn touch_ended(&mut self, _: &mut Body, other: ActorId, _: &mut World) {
        self.met.retain(|&id| id != other);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.met);
    }
}

#[derive(Clone, Debug)]
pub struct Range;

impl Scene for Range {
    fn create(&mut self, world: &mut World) {
        let rows = ["..........", "......#...", "..........", "......#...", ".........."];
        world.set_map(Map::from_rows(&rows, 32, &[('#', Tile::colored(Color::GRAY).solid())]));
        let banner = world.show(Overlay::Game, |_, _| {});
        world.schedule(None, wait(2.0).then(run(move |world| world.cancel(banner))));
    }

    fn update(&mut self, world: &mut World) {
        let (x, y) = (*world.dice().pick(&[150.0, 170.0, 260.0]), world.random(0.0..160.0));
        let duck = Body::sprite(world.sheet("spark.gif")).at(vec2(x, y)).edge(Edge::Remove);
        world.spawn(Duck::default(), if world.dice().chance(0.3) { duck.dynamic() } else { duck });
        let (speed, y) = (*world.dice().pick(&[200.0, 9000.0]), world.random(0.0..160.0));
        let bullet = Body::circle(7.0).at(vec2(0.0, y)).moving(vec2(speed, 0.0));
        world.spawn(Bullet, bullet.edge(Edge::Remove));
        match world.tick() {
            400 => world.clear_overlay(Overlay::Scene),
            899 => world.quit(),
            _ => {}
        }
    }
}
