//! Times a scene in a real window, one tick to a frame, as fast as it will go.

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

#[derive(Debug)]
struct Measures<S> {
    /// The wall clock and the thread's CPU time as this frame's tick began.
    began: Option<(Instant, Duration)>,
    frame: Samples,
    main_cpu: Samples,
    record_cpu: Samples,
    warmed_up: S,
}

#[derive(Clone, Debug)]
struct Timed<S> {
    scene: S,
    measures: Arc<Mutex<Measures<S>>>,
}

impl<S> Timed<S> {
    fn measures(&self) -> MutexGuard<'_, Measures<S>> {
        self.measures.lock().expect("nothing panics while measuring")
    }
}

impl<S: Scene> Scene for Timed<S> {
    fn create(&mut self, world: &mut World) {
        self.scene.create(world);
    }

    fn input(&mut self, world: &mut World) {
        let mut measures = self.measures();
        if let Some((wall, cpu)) = measures.began {
            measures.frame.add(wall.elapsed());
            measures.main_cpu.add(ThreadTime::now().as_duration() - cpu);
        }
        if world.tick() == WARM_UP {
            measures.warmed_up = self.scene.clone();
        }
        if measures.frame.count() == FRAMES
            || (measures.frame.count() >= 20 && measures.frame.total() > 10_000.0)
        {
            world.quit();
        }
        measures.began =
            (world.tick() >= WARM_UP).then(|| (Instant::now(), ThreadTime::now().as_duration()));
    }

    fn update(&mut self, world: &mut World) {
        self.scene.update(world);
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        self.scene.draw(canvas, world);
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

/// A silent 1280 x 720 game with no frame limit, on the CPU renderer unless `flags` say otherwise.
pub fn game(flags: &[&str]) -> Game {
    let args = [&["--fps", "max", "--mute", "--renderer", "cpu"], flags].concat();
    Game::new("Bench").size(1280, 720).tick_rate(64).seed(1).args(&args)
}

/// Gives the figures, and the scene as it was after the warm-up.
pub fn time<S: Scene>(game: Game, scene: S) -> retake::Result<(Value, S)> {
    let (began, frame, main_cpu, record_cpu) = Default::default();
    let measures = Measures { began, frame, main_cpu, record_cpu, warmed_up: scene.clone() };
    let timed = Timed { scene, measures: Arc::new(Mutex::new(measures)) };
    game.timer(Lockstep(ManualTimer::new())).run(timed.clone())?;

    let Measures { frame, main_cpu, record_cpu, warmed_up, .. } = &*timed.measures();
    if record_cpu.count() < frame.count() {
        return Err(retake::Error::new("some ticks were not drawn; was the window hidden?"));
    }
    let figures = json!({
        "frame_ms": frame.percentile(50),
        "p10": frame.percentile(10),
        "p90": frame.percentile(90),
        "main_cpu_ms": main_cpu.percentile(50),
        "record_cpu_ms": record_cpu.percentile(50),
        "frames": frame.count(),
    });
    Ok((figures, warmed_up.clone()))
}
