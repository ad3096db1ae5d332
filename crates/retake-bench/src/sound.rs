//! How fast music and a crowd of voices are mixed, and how soon an effect starts, through `--sound`.

use cpu_time::ProcessTime;
use retake::{Handle, prelude::*, sound::Bus};
use serde_json::{Value, json};

const MUSIC_SECONDS: u32 = 60;
const EFFECT_TICK: u64 = 30;
const VOICES: u8 = 64;

#[derive(Clone, Debug)]
struct Jukebox(Option<String>);

impl Scene for Jukebox {
    fn update(&mut self, world: &mut World) {
        match &self.0 {
            Some(music) => _ = world.play_music(world.sound(music)),
            None if world.tick() == EFFECT_TICK => world.play(Sound::CLICK),
            None => {}
        }
    }
}

/// Circles the camera with a loop of its own, whose volume and pitch change in every tick.
#[derive(Clone, Debug)]
struct Bee {
    phase: f32,
    hum: Option<Handle>,
}

impl Actor for Bee {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let samples = (0..44_100).map(|_| world.random(-0.1..0.1));
        let hum = Sound::from_samples("hum", 44_100, samples).looped().at_owner();
        self.hum = Some(world.schedule(body.id(), hum));
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.phase += world.dt();
        let way = Vec2::from_angle(self.phase);
        body.position = world.screen().center() + way * 200.0;
        if let Some(hum) = self.hum {
            world.steer(hum).volume(0.6 + 0.3 * way.x).pitch(1.0 + 0.3 * way.y);
        }
    }
}

#[derive(Clone, Debug)]
struct Hive;

impl Scene for Hive {
    fn create(&mut self, world: &mut World) {
        for phase in (0..VOICES).map(f32::from) {
            world.spawn(Bee { phase, hum: None }, Body::circle(0.1));
        }
    }

    fn update(&mut self, world: &mut World) {
        let hertz = 2000.0 + 1000.0 * math::sin(world.time());
        world.bus(Bus::EFFECTS).low_pass(hertz);
    }
}

/// The samples of a run, as bytes, and the CPU seconds that it took.
fn record(scene: impl Scene, seconds: u32) -> retake::Result<(Vec<u8>, f64)> {
    let (file, ticks, cpu) =
        (tempfile::NamedTempFile::new()?, (60 * seconds).to_string(), ProcessTime::now());
    let args = ["--headless", "--ticks", &ticks, "--sound", &file.path().to_string_lossy()];
    Game::new("Bench").args(&args).run(scene)?;
    let (spent, mut wav) = (cpu.elapsed().as_secs_f64(), std::fs::read(file.path())?);
    let data = wav
        .windows(4)
        .position(|tag| tag == b"data")
        .ok_or(retake::Error::new("no samples were written"))?;
    Ok((wav.split_off(data + 8), spent))
}

/// The time counts the ticks, the mixing and the writing of the file, but not making the sounds.
fn voices() -> retake::Result<Value> {
    let playing = Game::new("Bench").test(Hive).run(1).playing().len();
    let spent = record(Hive, 1 + MUSIC_SECONDS)?.1 - record(Hive, 1)?.1;
    Ok(json!({ "voices": playing, "times_real_time": f64::from(MUSIC_SECONDS) / spent }))
}

pub fn run(music: &str) -> retake::Result<Value> {
    if music == "voices" {
        return voices();
    }
    let path = std::fs::canonicalize(music).map_or(music.into(), |path| path.display().to_string());
    let ((_, spent), (second, _)) =
        (record(Jukebox(Some(path)), MUSIC_SECONDS)?, record(Jukebox(None), 1)?);
    let first_sound = second
        .iter()
        .position(|&byte| byte != 0)
        .ok_or(retake::Error::new("the effect was silent"))?;
    let delay = first_sound as f64 / second.len() as f64 - EFFECT_TICK as f64 / 60.0;
    Ok(
        json!({ "file": music, "times_real_time": f64::from(MUSIC_SECONDS) / spent, "effect_delay_ms": delay * 1e3 }),
    )
}
