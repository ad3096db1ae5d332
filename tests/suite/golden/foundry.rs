//! Rigid bodies of every shape, with every joint, among walls, solids, a walker and a sensor.

use retake::{Checksum, Handle, Joint, prelude::*};

#[derive(Clone, Debug, Default)]
struct Casting {
    touched: Option<(Vec2, f32)>,
    state: [bool; 2],
}

impl Actor for Casting {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.state = [body.is_asleep(), body.on_ground()];
        match body.name() {
            "worker" => body.velocity.x = 50.0 * math::sin(world.time()),
            "ingot" if world.input().pressed("jump") => {
                body.push_at(vec2(20.0, -200.0), body.position + Vec2::ONE);
                body.twist(50.0);
            }
            _ => {}
        }
    }

    fn touch(&mut self, _: &mut Body, contact: Contact, _: &mut World) {
        self.touched = Some((contact.point + contact.normal, contact.speed));
    }

    fn touch_wall(&mut self, _: &mut Body, hit: WallHit, _: &mut World) {
        self.touched = Some((hit.point + hit.normal, hit.cell.x as f32));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.state);
        self.touched.iter().for_each(|(place, speed)| _ = sum.add(place).add(speed));
    }
}

#[derive(Clone, Debug, Default)]
pub struct Foundry {
    joints: Vec<Handle>,
    ends: Vec<Option<[Vec2; 2]>>,
}

impl Scene for Foundry {
    fn create(&mut self, world: &mut World) {
        world.set_map(world.load_map("quarry.tmx"));
        world.set_gravity(vec2(0.0, 500.0));
        let mut add = |body: Body, x, y| world.spawn(Casting::default(), body.at(vec2(x, y)));
        let paddle = add(Body::rect(50.0, 4.0).rigid(), 140.0, 120.0);
        let piston = add(Body::rect(20.0, 6.0).rigid(), 280.0, 150.0);
        let [bob, weight] = [60.0, 70.0].map(|x| add(Body::circle(5.0).rigid(), x, 90.0));
        add(Body::rect(8.0, 14.0).walker().named("worker"), 130.0, 200.0);
        add(Body::rect(40.0, 4.0).one_way().grip(0.2), 190.0, 100.0);
        add(Body::circle(20.0), 170.0, 190.0);
        self.joints = vec![
            world.join(paddle, None, Joint::hinge(vec2(140.0, 120.0))),
            world.join(piston, None, Joint::slider(Vec2::UP).limits(-9.0..=30.0).springy(1.0, 0.2)),
            world.join(bob, None, Joint::rope(vec2(60.0, 90.0), vec2(90.0, 60.0)).length(50.0)),
            world.join(weight, bob, Joint::weld()),
            world.join(weight, paddle, Joint::spring(vec2(70.0, 90.0), vec2(120.0, 120.0))),
        ];
    }

    fn update(&mut self, world: &mut World) {
        let way = world.input().direction("move").x;
        world.set_motor(self.joints[0], 3.0 * way, 30_000.0);
        self.ends = self.joints.iter().map(|&joint| world.joint_ends(joint)).collect();
        match world.tick() {
            300 | 400 => world.cancel(self.joints[world.tick() as usize / 100]),
            500 => world.map_mut().set_wall(Cell::new(3, 11), Wall::Open),
            tick if tick % 70 == 0 => {
                let bent = [Vec2::ZERO, vec2(8.0, 5.0), vec2(16.0, 0.0), vec2(8.0, 12.0)];
                let shapes = [
                    Body::polygon(&bent),
                    Body::capsule(16.0, 6.0),
                    Body::rect(9.0, 12.0),
                    Body::circle(4.0).bounce(0.5),
                ];
                let shape = shapes[tick as usize / 70 % 4]
                    .clone()
                    .at(vec2(world.random(40.0..290.0), 30.0));
                world.spawn(
                    Casting::default(),
                    shape.angle(0.3).rigid().lifetime(5.0).named("ingot"),
                );
            }
            _ => {}
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.ends);
    }
}
