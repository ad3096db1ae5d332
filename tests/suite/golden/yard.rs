//! Every kind of body and edge, with contacts and searches.

use retake::{AnyKind, Checksum, prelude::*};

/// Keeps what it is told, so that the order and the details of contacts count.
#[derive(Clone, Debug, Default)]
struct Witness(Vec<(ActorId, Vec2, f32)>);

impl Actor for Witness {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.0.clear();
        if body.name() == "hero" {
            body.velocity.x = 90.0 * world.input().direction("move").x;
            if world.input().pressed("jump") && body.on_ground() {
                body.velocity.y = -260.0;
            } else if world.input().pressed(Key::Down) {
                body.drop_through();
            }
        }
    }

    fn touch(&mut self, _: &mut Body, contact: Contact, _: &mut World) {
        self.0.push((contact.other, contact.point + contact.normal, contact.speed));
    }

    fn touch_ended(&mut self, body: &mut Body, other: ActorId, _: &mut World) {
        self.0.push((other, body.position, body.wall_side()));
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.0.iter().for_each(|(other, at, speed)| _ = sum.add(other).add(at).add(speed));
    }
}

#[derive(Clone, Debug, Default)]
pub struct Yard {
    found: Vec<ActorId>,
}

fn add(world: &mut World, body: Body) -> ActorId {
    world.spawn(Witness::default(), body)
}

impl Scene for Yard {
    fn create(&mut self, world: &mut World) {
        world.set_gravity(vec2(0.0, 600.0));
        add(world, Body::rect(220.0, 20.0).at(vec2(110.0, 230.0)).solid());
        add(world, Body::rect(100.0, 20.0).at(vec2(270.0, 230.0)).solid().grip(0.0));
        add(world, Body::circle(18.0).at(vec2(200.0, 120.0)).solid().bounce(0.5));
        add(world, Body::rect(70.0, 4.0).at(vec2(70.0, 185.0)).one_way());
        let lift = add(world, Body::rect(50.0, 8.0).at(vec2(280.0, 170.0)).solid());
        let trip = |way: f32| move_by(vec2(-30.0, -50.0) * way, 1.5);
        world.schedule(lift, trip(1.0).then(trip(-1.0)).forever());
        add(
            world,
            Body::rect(10.0, 16.0).at(vec2(30.0, 200.0)).dynamic().named("hero").edge(Edge::Stop),
        );
        for level in 0..8u8 {
            let at = vec2(if level < 6 { 140.0 } else { 280.0 }, 150.0 - 13.0 * f32::from(level));
            let mass = f32::from(1 + level % 3);
            add(
                world,
                Body::rect(12.0, 12.0).at(at).dynamic().friction(0.6).mass(mass).edge(Edge::Stop),
            );
        }
        for edge in [Edge::Wrap, Edge::Bounce, Edge::Stop, Edge::Remove] {
            let drifter = Body::rect(6.0, 9.0).at(vec2(50.0, 50.0)).edge(edge).spin(1.0).drag(0.3);
            add(
                world,
                drifter
                    .acceleration(Vec2::from_angle(world.random(0.0..6.0)) * 70.0)
                    .top_speed(150.0),
            );
        }
    }

    fn update(&mut self, world: &mut World) {
        let at = vec2(world.random(10.0..310.0), world.random(5.0..60.0));
        let way = Vec2::from_angle(world.random(0.0..math::TAU));
        match world.tick() % 20 {
            0 => {
                let ball =
                    Body::circle(world.random(3.0..8.0)).at(at).moving(way * 200.0).dynamic();
                let ball =
                    ball.bounce(world.random(0.0..1.0)).gravity_scale(world.random(0.5..1.0));
                add(world, ball.edge(Edge::Bounce).lifetime(6.0).groups(2).friction(0.2));
            }
            7 => {
                let bullet = Body::circle(1.0).at(at).moving(way * 3000.0).edge(Edge::Remove);
                add(world, bullet.mask(world.random(1..=3)));
            }
            _ => {}
        }
        self.found.clear();
        self.found.extend(world.near::<AnyKind>(at, 60.0).map(Body::id));
        self.found
            .extend(world.within::<Witness>(Rect::new(100.0, 150.0, 80.0, 60.0)).map(Body::id));
        self.found.extend(world.nearest::<Witness>(at).map(Body::id));
        self.found.extend(world.ray::<AnyKind>(at, at + way * 300.0).map(|hit| hit.id));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.found);
    }
}
