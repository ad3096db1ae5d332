//! The scene that is played in, and its rules: scoring, winning and losing.

use crate::ending::Ending;
use crate::fox::Fox;
use crate::goal::{Door, Gem};
use crate::hud::Hud;
use crate::title::Title;
use crate::{level, style};
use retake::{prelude::*, ui::Pause};

pub const BEST_SCORE: &str = "best score";
/// In pixels a second each second.
pub const GRAVITY: Vec2 = vec2(0.0, 1800.0);
pub const HEARTS: u32 = 4;
pub const POINTS_FOR_A_GEM: u32 = 100;
pub const POINTS_FOR_A_CUBE: u32 = 50;
const POINTS_FOR_A_HEART: u32 = 100;
/// Each second to spare is worth five points.
const PAR_SECONDS: f32 = 180.0;

/// How the player is doing, shared with every actor.
#[derive(Clone, Debug)]
pub struct Tally {
    pub score: u32,
    pub hearts: u32,
    pub gems: usize,
}

/// What actors publish, for the rules to hear.
#[derive(Clone, Copy, Debug)]
pub enum News {
    GemTaken,
    CubeSquashed,
    FoxHurt,
    FoxEscaped,
}

#[derive(Clone, Debug, Default)]
pub struct Arena {
    shows_physics: bool,
}

impl Scene for Arena {
    fn create(&mut self, world: &mut World) {
        style::add_sky(world);
        world.share(Tally { score: 0, hearts: HEARTS, gems: 0 });
        world.add_listener(Hud);
        world.set_gravity(GRAVITY);
        world.set_bounds(level::BOUNDS);
        level::build(world);

        let fox = world.first::<Fox>().map(Body::id);
        let camera = world.camera_mut();
        camera.follow(fox);
        camera.bounds = Some(level::BOUNDS);
        camera.dead_zone = vec2(60.0, 80.0);
        camera.smoothing = 0.15;
    }

    fn input(&mut self, world: &mut World) {
        if world.input().pressed("physics") {
            self.shows_physics = !self.shows_physics;
            world.set_show_physics(self.shows_physics);
        }
        if world.input().pressed("pause") {
            world.push(Pause::new().go("New game", Self::default()).go("Back to title", Title));
        }
    }

    fn hear(&mut self, message: &Message, world: &mut World) {
        let spare_seconds = (PAR_SECONDS - world.time()).max(0.0) as u32;
        let tally = world.shared_mut::<Tally>();
        match message.get() {
            Some(News::GemTaken) => {
                tally.gems += 1;
                tally.score += POINTS_FOR_A_GEM;
                if world.count::<Gem>() == 0 {
                    world.each(Door::open);
                }
            }
            Some(News::CubeSquashed) => tally.score += POINTS_FOR_A_CUBE,
            Some(News::FoxHurt) => {
                tally.hearts -= 1;
                if tally.hearts == 0 {
                    world.each(Fox::faint);
                    end_soon(world, false);
                }
            }
            Some(News::FoxEscaped) => {
                tally.score += tally.hearts * POINTS_FOR_A_HEART + 5 * spare_seconds;
                end_soon(world, true);
            }
            None => {}
        }
    }

    fn dispose(&mut self, world: &mut World) {
        world.save_best(BEST_SCORE, world.shared::<Tally>().score);
    }
}

fn end_soon(world: &mut World, won: bool) {
    let end = run(move |world| {
        world.push(Ending { won });
    });
    world.play(if won { Sound::WIN } else { Sound::LOSE });
    world.camera_mut().follow(None);
    world.schedule(None, wait(1.2).then(end));
}
