//! A ball in the terminal, with `retake-loop` and nothing else. It is updated only ten times a
//! second, yet it glides, because each frame is drawn between the last two updates.
//!
//!     cargo run -p retake-loop --example terminal

use retake_loop::{Loop, Rate, SleepTimer};
use std::{error::Error, io::Write, time::Duration};

const COLUMNS: f32 = 50.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut game_loop = Loop::fixed(Rate::per_second(10.0)?, SleepTimer::new());
    game_loop.set_frame_period(Rate::per_second(60.0)?.period());
    game_loop.start();

    let (mut before, mut x, mut speed) = (0.0, 0.0, 50.0);
    while game_loop.stats().game_time < Duration::from_secs(4) {
        game_loop.wait();
        let frame = game_loop.tick(|elapsed| {
            before = x;
            x += speed * elapsed.as_secs_f32();
            if x <= 0.0 || x >= COLUMNS {
                speed = -speed;
            }
        });
        let Some(frame) = frame else { continue };

        game_loop.draw(|stats| {
            let column = (before + (x - before) * frame.fraction).clamp(0.0, COLUMNS) as usize;
            let (left, right) = (" ".repeat(column), " ".repeat(COLUMNS as usize - column));
            print!("\r|{left}o{right}| {:3.0} fps {:3.0} ups", stats.fps, stats.ups);
            std::io::stdout().flush()
        })?;
    }
    println!();
    Ok(())
}
