//! The arrow keys fly a ship, and Space fires at the drones that come down.

use retake::draw::Backdrop;
use retake::prelude::*;

const SPARKS: Particles = Particles::new(40).speed(40.0..220.0).color(Color::ORANGE);

/// The settings that the game and its tests share.
pub fn game() -> Game {
    let controls = Controls::new()
        .bind_directions("move", Directions::ARROWS)
        .bind_directions("move", Directions::LEFT_STICK)
        .bind("fire", Key::Space)
        .bind("fire", Pad::South);
    Game::new("My Game").size(480, 640).pixel_art().controls(PlayerId::One, controls)
}

/// The first scene.
#[derive(Clone, Debug)]
pub struct Play;

impl Scene for Play {
    fn create(&mut self, world: &mut World) {
        world.share(Score(0));
        world.set_background(Color::hex(0x120f26));
        world.add_backdrop(Backdrop::new(world.image("stars.png")).moving(vec2(0.0, 80.0)));

        let look = Sheet::grid(&world.image("ship.png"), 48, 56).clip("fly", 0..2, 10.0);
        world.spawn(Ship, Body::circle(16.0).look(look).at(vec2(240.0, 560.0)).edge(Edge::Stop));
        world.schedule(None, every(0.6, run(|world| send_drone(world.random(60.0..420.0), world))));
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let (Score(score), best) = (world.shared(), world.saved::<u32>("best").unwrap_or(0));
        canvas.text(format!("Score {score}   Best {best}"), vec2(12.0, 8.0), &TextStyle::new(20.0));
    }

    fn dispose(&mut self, world: &mut World) {
        let best = world.shared::<Score>().0.max(world.saved("best").unwrap_or(0));
        world.save("best", best);
    }
}

#[derive(Clone, Debug)]
struct Score(u32);

#[derive(Clone, Debug)]
struct Ship;

impl Actor for Ship {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.velocity = 300.0 * world.input().direction("move");
        if world.input().pressed("fire") {
            let photon = Body::sprite(world.image("photon.png")).at(body.position);
            world.spawn(Photon, photon.moving(Vec2::UP * 700.0).edge(Edge::Remove));
            world.play(Sound::LASER.volume(0.5));
        }
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.is::<Drone>(contact.other) {
            explode(body, world);
            world.camera_mut().shake(8.0, 0.5);
            world.schedule(None, wait(1.5).then(run(|world| world.go(Play).fade(0.5))));
        }
    }
}

#[derive(Clone, Debug)]
struct Photon;

impl Actor for Photon {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.with(contact.other, Drone::shot).is_some() {
            world.remove(body.id());
        }
    }
}

#[derive(Clone, Debug)]
struct Drone;

impl Drone {
    fn shot(&mut self, body: &mut Body, world: &mut World) {
        world.shared_mut::<Score>().0 += 10;
        explode(body, world);
    }
}

impl Actor for Drone {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let sway = |pixels| move_by(vec2(pixels, 0.0), 0.8).ease(Ease::InOutSine);
        world.schedule(body.id(), sway(40.0).then(sway(-40.0)).forever());
    }
}

fn send_drone(x: f32, world: &mut World) {
    let look = Sheet::grid(&world.image("drone.png"), 48, 48).clip("fly", 0..2, 5.0);
    let speed = 120.0 + 3.0 * world.time();
    let drone = Body::circle(22.0).look(look).at(vec2(x, -24.0)).moving(Vec2::DOWN * speed);
    world.spawn(Drone, drone.lifetime(700.0 / speed));
}

fn explode(body: &Body, world: &mut World) {
    world.emit(&SPARKS, body.position);
    world.play(Sound::EXPLOSION);
    world.remove(body.id());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shooting_a_drone_scores() {
        let mut game = game().test(Play);
        game.act(|world| send_drone(230.0, world));
        game.run(60).tap(Key::Space).run(60);
        assert!(game.shows("Score 10"));
    }
}
