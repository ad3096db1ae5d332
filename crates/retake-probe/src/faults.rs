//! Faults that show only in a whole run, of which `--fault` picks one.

use retake::prelude::*;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{hint::black_box, thread::sleep, time::Duration};

static POINTS: AtomicU32 = AtomicU32::new(0);

/// Its set is made in `main`, so only another process has another order.
#[derive(Clone, Debug)]
pub struct Faults(HashSet<u32>);

impl Faults {
    pub fn new() -> Self {
        Self((0..50).collect())
    }

    fn order(&self) -> Vec<u32> {
        self.0.iter().copied().collect()
    }
}

fn is(world: &View, fault: &str) -> bool {
    world.flag("fault") == Some(fault)
}

/// Never returns in tick 20, if that is the fault.
fn hang_if(world: &View, fault: &str) {
    while black_box(is(world, fault) && world.tick() == 20) {
        sleep(Duration::from_millis(10));
    }
}

impl Scene for Faults {
    fn create(&mut self, world: &mut World) {
        let stuck = world.spawn(Stuck, Body::circle(4.0));
        world.schedule(
            stuck,
            run(|world| hang_if(world, "action")).then(wait(world.dt())).forever(),
        );
    }

    fn update(&mut self, world: &mut World) {
        hang_if(world, "scene");
        match world.flag("fault").filter(|_| world.tick() == 10) {
            Some("saved") => world.save("prize", self.order()),
            Some("static") => _ = POINTS.fetch_add(1, Relaxed),
            Some("slow") => sleep(Duration::from_secs(5)),
            _ => {}
        }
    }

    fn dispose(&mut self, world: &mut World) {
        if is(world, "last") {
            world.save("bag", Self::new().order());
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let style = TextStyle::new(8.0);
        canvas.text(POINTS.load(Relaxed), Vec2::ZERO, &style);
        for (line, item) in (0..).zip(Self::new().order()) {
            let place = |line: u32| vec2(20.0, 9.0 * line as f32);
            match world.flag("fault") {
                Some("listed") => canvas.text(item, place(line), &style),
                Some("shapes") => canvas.circle(place(line), 3.0, Color::rgb(5 * item as u8, 0, 0)),
                _ => canvas.text(item, place(item), &style),
            }
        }
    }
}

#[derive(Clone, Debug)]
struct Stuck;

impl Actor for Stuck {
    const THINK_RATE: u32 = 60;

    fn think(&mut self, _: &Body, world: &Mind) {
        hang_if(world, "think");
    }

    fn update(&mut self, _: &mut Body, world: &mut World) {
        // Another's hook runs and returns first.
        world.spawn(Bystander, Body::circle(1.0).lifetime(0.1));
        hang_if(world, "update");
    }
}

#[derive(Clone, Debug)]
struct Bystander;

impl Actor for Bystander {}
