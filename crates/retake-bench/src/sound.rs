//! How fast music is rendered, and how soon an effect starts, through `--sound`.

use cpu_time::ProcessTime;
use retake::prelude::*;
use serde_json::{Value, json};

const MUSIC_SECONDS: u32 = 60;
const EFFECT_TICK: u64 = 30;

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

/// The samples of a run, as bytes, and the CPU seconds that it took.
fn record(music: Option<String>, seconds: u32) -> retake::Result<(Vec<u8>, f64)> {
    let (file, ticks, cpu) =
        (tempfile::NamedTempFile::new()?, (60 * seconds).to_string(), ProcessTime::now());
    let args = ["--headless", "--ticks", &ticks, "--sound", &file.path().to_string_lossy()];
    Game::new("Bench").args(&args).run(Jukebox(music))?;
    let (spent, mut wav) = (cpu.elapsed().as_secs_f64(), std::fs::read(file.path())?);
    let data = wav
        .windows(4)
        .position(|tag| tag == b"data")
        .ok_or(retake::Error::new("no samples were written"))?;
    Ok((wav.split_off(data + 8), spent))
}

pub fn run(music: &str) -> retake::Result<Value> {
    let path = std::fs::canonicalize(music).map_or(music.into(), |path| path.display().to_string());
    let ((_, spent), (second, _)) = (record(Some(path), MUSIC_SECONDS)?, record(None, 1)?);
    let first_sound = second
        .iter()
        .position(|&byte| byte != 0)
        .ok_or(retake::Error::new("the effect was silent"))?;
    let delay = first_sound as f64 / second.len() as f64 - EFFECT_TICK as f64 / 60.0;
    Ok(
        json!({ "file": music, "times_real_time": f64::from(MUSIC_SECONDS) / spent, "effect_delay_ms": delay * 1e3 }),
    )
}
