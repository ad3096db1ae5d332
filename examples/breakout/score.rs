//! What lasts from level to level, and the best score, which lasts from run to run.

use retake::prelude::*;

pub const BEST: &str = "best";
pub const STARTING_LIVES: u32 = 3;
const MOST_LIVES: u32 = 6;
const POINTS_A_BRICK: u32 = 10;
const LONGEST_STREAK: u32 = 8;

/// Shared by every scene and actor.
#[derive(Clone, Debug)]
pub struct Score {
    pub points: u32,
    pub lives: u32,
    /// The bricks broken since a ball last met the paddle. It multiplies their points.
    pub streak: u32,
    /// The best score as this game began.
    pub to_beat: u32,
}

impl Score {
    pub fn new(to_beat: u32) -> Self {
        Self { points: 0, lives: STARTING_LIVES, streak: 0, to_beat }
    }

    /// Counts a broken brick, and gives what it was worth.
    pub fn add_brick(&mut self) -> u32 {
        self.streak = (self.streak + 1).min(LONGEST_STREAK);
        let worth = POINTS_A_BRICK * self.streak;
        self.points += worth;
        worth
    }

    pub fn add_life(&mut self) {
        self.lives = (self.lives + 1).min(MOST_LIVES);
    }
}

pub fn best(world: &View) -> u32 {
    world.saved(BEST).unwrap_or(0)
}
