//! Actors that reach each other: lending, roles, searches, listeners, ties and every change of scene.

use retake::actions::{Progress, Step, publish};
use retake::{AnyKind, Checksum, Handle, prelude::*};

/// All that has happened, in order.
#[derive(Clone, Debug, Default)]
struct Diary(u64);

fn note(world: &mut World, number: impl Into<u64>) {
    let diary = world.shared_mut::<Diary>();
    diary.0 = diary.0.wrapping_mul(31).wrapping_add(number.into());
}

trait Wound {
    fn wind(&mut self, turns: u32);
    fn turns(&self) -> u32;
}

#[derive(Clone, Debug, Default)]
struct Toy(u32);

impl Wound for Toy {
    fn wind(&mut self, turns: u32) {
        self.0 = (self.0 + turns) % 1000;
    }

    fn turns(&self) -> u32 {
        self.0
    }
}

impl Actor for Toy {
    roles!(Wound);

    fn update(&mut self, body: &mut Body, world: &mut World) {
        let others: u32 = world.actors::<dyn Wound>().map(|(toy, _)| toy.turns()).sum();
        let touching = world.contacts(body.id()).filter(|it| world.is::<Toy>(it.other)).count();
        self.wind(others % 3 + touching as u32);
        if let Some(other) = world.nearest_to::<Toy>(body) {
            let (id, way) = (other.id(), body.position.direction_to(other.position));
            body.acceleration = way * 40.0;
            world.later(id, |toy: &mut Toy, _, world| note(world, toy.0));
        }
    }

    fn touch_ended(&mut self, _: &mut Body, other: ActorId, world: &mut World) {
        note(world, world.exists(other));
    }

    fn hear(&mut self, _: &mut Body, message: &Message, _: &mut World) {
        self.wind(message.is::<Bell>().into());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.0);
    }
}

#[derive(Clone)]
struct Bell;

#[derive(Clone)]
struct Sink(f32);

impl Action for Sink {
    fn tick(&mut self, step: Step, world: &mut World) -> Progress {
        note(world, step.owner().is_some());
        let body = step.body(world);
        body.position.y += 30.0 * step.dt();
        Progress::done_if(body.position.y >= self.0)
    }
}

#[derive(Clone, Debug, Default)]
struct Clerk(u32);

impl Scene for Clerk {
    fn create(&mut self, world: &mut World) {
        note(world, 1u8);
    }

    fn update(&mut self, world: &mut World) {
        note(world, self.0);
    }

    fn hear(&mut self, _: &Message, _: &mut World) {
        self.0 += 1;
    }

    fn dispose(&mut self, world: &mut World) {
        note(world, 2u8);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Workshop {
    toys: Vec<ActorId>,
    handles: Vec<Handle>,
    found: Vec<ActorId>,
    diary: u64,
}

impl Workshop {
    fn rummage(&mut self, world: &mut World) {
        let (toy, at) = (*world.dice().pick(&self.toys), vec2(160.0, world.random(0.0..240.0)));
        let turns = world.with::<dyn Wound, _>(toy, |toy, _, _| toy.turns());
        note(world, turns.unwrap_or(7));
        world.each::<dyn Wound>(|toy, _, world| toy.wind(world.random(0..4)));
        world.each_near::<Toy>(at, 70.0, |toy, body, _| body.velocity.x += toy.0 as f32 / 99.0);
        world.get_mut::<Toy>(toy).into_iter().for_each(|toy| toy.wind(5));
        world.body_mut(toy).into_iter().for_each(|body| body.velocity *= 0.5);
        note(world, world.get::<Toy>(toy).map_or(0, |toy| toy.0));
    }
}

impl Scene for Workshop {
    fn create(&mut self, world: &mut World) {
        if world.tick() == 0 {
            world.share(Diary::default());
        }
        world.set_bounds(Rect::new(20.0, 20.0, 280.0, 200.0));
        for number in 0..12 {
            let at = world.bounds().clamp(vec2(world.random(0.0..320.0), world.random(0.0..240.0)));
            let body = Body::circle(12.0).at(at).named(&format!("toy {}", number % 5));
            self.toys.push(world.spawn(Toy(number), body.edge(Edge::Bounce).top_speed(60.0)));
        }
        // Enough for searches to go through a partition.
        for _ in 0..300 {
            let at = vec2(world.random(0.0..320.0), world.random(0.0..240.0));
            world.spawn(crate::support::Thing, Body::rect(2.0, 2.0).at(at).ghost().lifetime(1.5));
        }
        let toys = &self.toys;
        world.attach(toys[1], toys[0], vec2(8.0, 0.0));
        world.attach(toys[2], toys[1], vec2(0.0, 8.0));
        world.stow(toys[3], toys[0]);
        let chores = [Sink(200.0).boxed(), every(0.5, publish(Bell)).boxed()];
        self.handles.extend(chores.map(|chore| world.schedule(toys[4], chore)));
        self.handles.push(world.schedule(None, every(0.1, call_scene(Self::rummage))));
        self.handles.extend([Clerk(3), Clerk(4)].map(|clerk| world.add_listener(clerk)));
    }

    fn update(&mut self, world: &mut World) {
        let (toys, at) = (&self.toys, vec2(world.random(0.0..320.0), world.random(0.0..240.0)));
        match (world.time() * 60.0).round() as u32 {
            40 => world.later_scene(|clerk: &mut Clerk, _| clerk.0 += 100),
            60 => world.cancel(self.handles[3]),
            90 => world.detach(toys[1]),
            110 => world.detach(toys[3]),
            130 => world.cancel(self.handles[1]),
            150 => {
                world.stow(toys[6], toys[5]);
                world.carry(toys[5]);
                world.push(Shed(2)).slide(Vec2::LEFT, 0.2);
            }
            200 => world.remove(toys[1]),
            220 => world.cancel_actions(None),
            260 => _ = world.push(Shed(3)),
            _ => {}
        }
        self.found.clear();
        self.found
            .extend(world.named("toy 2").into_iter().chain(world.first::<Toy>()).map(Body::id));
        self.found.extend(world.attached(toys[0]).chain(world.stowed(toys[0])));
        self.found.extend(world.parent(toys[2]));
        for reach in 0..12u8 {
            self.found.extend(world.near::<AnyKind>(at, reach.into()).map(Body::id));
        }
        self.found.extend(world.nearest::<AnyKind>(at).map(Body::id));
        note(world, world.count::<dyn Wound>() as u64);
        self.handles.iter().for_each(|&handle| note(world, world.is_running(handle)));
        self.diary = world.shared::<Diary>().0;
    }

    fn uncovered(&mut self, world: &mut World) {
        note(world, world.count::<Toy>() as u64);
    }

    fn dispose(&mut self, world: &mut World) {
        note(world, world.is_paused());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.found).add(self.diary);
    }
}

/// Goes back with what it was given, or else starts over.
#[derive(Clone, Debug)]
struct Shed(u32);

impl Scene for Shed {
    fn update(&mut self, world: &mut World) {
        if world.time() > 0.3 {
            world.first::<Toy>().map(Body::id).into_iter().for_each(|toy| world.carry(toy));
            _ = if self.0 == 2 { world.pop() } else { world.start_over(Workshop::default()) };
        }
    }
}
