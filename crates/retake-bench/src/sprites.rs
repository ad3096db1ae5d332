//! Many sprites in a real window, one tick to a frame, as fast as they will go.

use crate::bodies::{self, WINDOW_LIMIT};
use crate::samples::Samples;
use cpu_time::ThreadTime;
use retake::prelude::*;
use retake::timing::{ManualTimer, Timer, Wake};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

const WARM_UP: u64 = 10;
const FRAMES: usize = 120;
const TICK: Duration = Duration::from_micros(15_625);

#[derive(Debug, Default)]
struct Measures {
    /// The wall clock and the thread's CPU time as this frame's tick began.
    began: Option<(Instant, Duration)>,
    frame: Samples,
    main_cpu: Samples,
    record_cpu: Samples,
    checksum: i64,
}

#[derive(Clone, Debug)]
struct Swarm {
    bodies: Vec<(Vec2, Vec2)>,
    sprite: Image,
    side: f32,
    measures: Arc<Mutex<Measures>>,
}

impl Swarm {
    fn measures(&self) -> MutexGuard<'_, Measures> {
        self.measures.lock().expect("nothing panics while measuring")
    }
}

impl Scene for Swarm {
    fn input(&mut self, world: &mut World) {
        let mut measures = self.measures();
        if let Some((wall, cpu)) = measures.began {
            measures.frame.add(wall.elapsed());
            measures.main_cpu.add(ThreadTime::now().as_duration() - cpu);
        }
        if world.tick() == WARM_UP {
            measures.checksum = bodies::checksum(self.bodies.iter().map(|body| body.0));
        }
        if measures.frame.count() == FRAMES
            || (measures.frame.count() >= 20 && measures.frame.total() > 10_000.0)
        {
            world.quit();
        }
        measures.began =
            (world.tick() >= WARM_UP).then(|| (Instant::now(), ThreadTime::now().as_duration()));
    }

    fn update(&mut self, _: &mut World) {
        for (position, step) in &mut self.bodies {
            *position += *step;
            bodies::turn_back(*position, step, WINDOW_LIMIT);
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        for (position, _) in &self.bodies {
            canvas.image_in(&self.sprite, Rect::new(position.x, position.y, self.side, self.side));
        }
        let mut measures = self.measures();
        if let Some((_, cpu)) = measures.began {
            measures.record_cpu.add(ThreadTime::now().as_duration() - cpu);
        }
    }
}

/// Never waits, and says that exactly one tick has passed.
struct Lockstep(ManualTimer);

impl Timer for Lockstep {
    fn now(&self) -> Duration {
        self.0.now()
    }

    fn wait(&mut self, _: Duration) -> Wake {
        self.0.advance(TICK);
        Wake::Now
    }
}

pub fn run(count: usize, side: f32, flags: &[&str]) -> retake::Result<Value> {
    let sprite = Image::from_fn(32, 32, |x, y| {
        let distance = vec2(x as f32, y as f32).distance_to(vec2(15.5, 15.5));
        let alpha = (255.0 * ((16.0 - distance) / 4.0).clamp(0.0, 1.0)).round();
        Color::rgba(8 * x as u8, 8 * y as u8, 255, alpha as u8)
    });
    let swarm = Swarm {
        bodies: bodies::scatter(count, WINDOW_LIMIT).collect(),
        sprite,
        side,
        measures: Arc::default(),
    };
    let args = [&["--fps", "max", "--mute", "--renderer", "cpu"], flags].concat();
    let game = Game::new("Bench").size(1280, 720).tick_rate(64).timer(Lockstep(ManualTimer::new()));
    game.args(&args).run(swarm.clone())?;

    let Measures { frame, main_cpu, record_cpu, checksum, .. } = &*swarm.measures();
    if record_cpu.count() < frame.count() {
        return Err(retake::Error::new("some ticks were not drawn; was the window hidden?"));
    }
    Ok(json!({
        "n": count,
        "frame_ms": frame.percentile(50),
        "p10": frame.percentile(10),
        "p90": frame.percentile(90),
        "main_cpu_ms": main_cpu.percentile(50),
        "record_cpu_ms": record_cpu.percentile(50),
        "frames": frame.count(),
        "checksum": checksum,
    }))
}
