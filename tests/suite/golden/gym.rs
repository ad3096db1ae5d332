//! Dynamic bodies that actions and hooks put somewhere, where they stay on their side of each wall.

use retake::actions::follow;
use retake::{Checksum, prelude::*};

/// Does the exercise that it is named for.
#[derive(Clone, Debug, Default)]
struct Athlete {
    bumps: u32,
    sides: [bool; 3],
}

impl Actor for Athlete {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        match (body.name(), world.tick() % 240) {
            ("stepper", _) => body.position += 1.5 * world.input().direction("move"),
            ("jumper", 0 | 120) => body.velocity.y = -420.0,
            ("vaulter", 100) => body.position = vec2(190.0, 180.0),
            ("vaulter", 200) => body.teleport(vec2(120.0, 150.0)),
            ("grower", 60) => body.reshape(Body::rect(16.0, 30.0)),
            ("grower", 120) => body.reshape(Body::circle(4.0)),
            _ => {}
        }
        self.sides = [body.on_ground(), body.on_wall(), body.on_ceiling()];
    }

    fn touch(&mut self, _: &mut Body, _: Contact, _: &mut World) {
        self.bumps += 1;
    }

    fn touch_wall(&mut self, _: &mut Body, _: WallHit, _: &mut World) {
        self.bumps += 100;
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.bumps).add(self.sides);
    }
}

#[derive(Clone, Debug)]
pub struct Gym;

impl Scene for Gym {
    fn create(&mut self, world: &mut World) {
        let (mut map, rock) = (Map::new(20, 15, 16), Tile::colored(Color::GRAY).solid());
        for cell in map.cells().filter(|cell| cell.y == 5 || cell.x == 0 && cell.y < 5) {
            map.set_tile("tiles", cell, rock.clone());
        }
        world.set_map(map);
        world.set_gravity(vec2(0.0, 600.0));
        let mut add = |name: &str, body: Body, x: f32, y: f32| {
            world.spawn(Athlete::default(), body.at(vec2(x, y)).named(name))
        };
        add("floor", Body::rect(320.0, 20.0).solid(), 160.0, 230.0);
        add("wall", Body::rect(10.0, 120.0).solid(), 160.0, 160.0);
        let athlete = || Body::rect(12.0, 12.0).dynamic().edge(Edge::Stop);
        // Each has a group of its own, so that they pass through each other.
        let alone = |group: u32| athlete().groups(2 << group).mask(1);
        add("stepper", alone(0), 130.0, 214.0);
        add("jumper", alone(1), 60.0, 214.0);
        add("vaulter", alone(2), 120.0, 214.0);
        add("grower", alone(3), 250.0, 217.0);
        add("cornered", alone(4), 151.0, 216.0);
        let pacers = [add("pacer", alone(5), 100.0, 214.0), add("pacer", alone(6), 60.0, 74.0)];
        let follower = add("follower", alone(7), 220.0, 214.0);
        let lift = add("lift", Body::rect(30.0, 6.0).solid().edge(Edge::Bounce), 290.0, 190.0);
        add("rider", alone(8), 290.0, 170.0);

        for (pacer, way) in pacers.into_iter().zip([90.0, -70.0]) {
            let there = move_by(vec2(way, 0.0), 1.0).ease(Ease::InOutSine);
            world.schedule(pacer, there.then(move_by(vec2(-way / 2.0, 0.0), 0.4)).forever());
        }
        world.schedule(follower, follow(pacers[0], 50.0));
        let trip = move_to(vec2(280.0, 140.0), 1.0).then(move_to(vec2(290.0, 190.0), 0.7));
        world.schedule(lift, trip.forever());
    }
}
