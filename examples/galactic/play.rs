//! The battle, and its rules: scoring, losing a life, and how it ends.

use crate::ending::Ending;
use crate::hud::Hud;
use crate::ship::Ship;
use crate::title::Title;
use crate::{style, waves};
use retake::Cursor;
use retake::prelude::*;
use retake::ui::{HighScores, Pause};

pub const SCORES: &str = "high scores";
pub const LIVES: u32 = 3;
const POINTS_FOR_A_SPARE_LIFE: u32 = 2000;
const SECONDS_TO_RESPAWN: f32 = 1.2;
const SECONDS_TO_ENDING: f32 = 2.5;

/// How the player is doing, shared with every actor.
#[derive(Clone, Debug)]
pub struct Tally {
    pub score: u32,
    pub lives: u32,
    /// Whether the run has reached its ending, which records the score under a name.
    pub has_ended: bool,
}

/// What actors publish, for the rules and the display to hear.
#[derive(Clone, Copy, Debug)]
pub enum News {
    Scored { points: u32, at: Vec2 },
    WaveBegan(usize),
    ShipLost,
    BossComing,
    BossBeaten,
}

#[derive(Clone, Debug)]
pub struct Play;

impl Scene for Play {
    fn create(&mut self, world: &mut World) {
        style::add_sky(world, 220.0);
        world.share(Tally { score: 0, lives: LIVES, has_ended: false });
        world.add_listener(Hud::default());
        world.set_cursor(Cursor::Captured);
        world.play_music(world.sound("music/galactic.mid")).fade(1.0);
        Ship::launch(world);
        world.schedule(None, waves::campaign());
    }

    fn input(&mut self, world: &mut World) {
        if world.input().pressed("pause") {
            world.push(Pause::new().go("New game", Play).go("Back to title", Title));
        }
    }

    fn hear(&mut self, message: &Message, world: &mut World) {
        match message.get() {
            Some(News::Scored { points, .. }) => world.shared_mut::<Tally>().score += points,
            Some(News::ShipLost) => lose_a_life(world),
            Some(News::BossComing) => {
                world.play(Sound::ALARM);
                world.play_music(world.sound("music/galactic-boss.mid")).fade(2.0);
            }
            Some(News::BossBeaten) => {
                let tally = world.shared_mut::<Tally>();
                tally.score += tally.lives * POINTS_FOR_A_SPARE_LIFE;
                end_soon(world, true);
            }
            _ => {}
        }
    }

    fn dispose(&mut self, world: &mut World) {
        world.set_cursor(Cursor::Visible);
        if let Tally { score, has_ended: false, .. } = *world.shared() {
            HighScores::new(SCORES).record(world, score);
        }
    }
}

fn lose_a_life(world: &mut World) {
    let tally = world.shared_mut::<Tally>();
    tally.lives -= 1;
    if tally.lives == 0 {
        end_soon(world, false);
    } else {
        world.schedule(None, wait(SECONDS_TO_RESPAWN).then(run(Ship::launch)));
    }
}

fn end_soon(world: &mut World, won: bool) {
    let end = run(move |world| {
        world.shared_mut::<Tally>().has_ended = true;
        world.go(Ending { won }).fade(0.8);
    });
    world.audio_mut().stop_music(SECONDS_TO_ENDING);
    world.schedule(None, wait(SECONDS_TO_ENDING).then(end));
}
