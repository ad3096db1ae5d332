//! The bodies that every framework's benchmark moves. Each value is a multiple of 1/64, so that all
//! of them reach the same checksum.

use retake::{Vec2, vec2};

pub const WINDOW_LIMIT: Vec2 = vec2(1248.0, 688.0);

/// Each body's top left corner, and its step in one tick.
pub fn scatter(count: usize, limit: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> {
    let mut state: u64 = 1;
    let mut draw = move |steps: f32| {
        state = state * 48_271 % 2_147_483_647;
        (state % steps as u64) as f32 / 64.0
    };
    (0..count).map(move |_| {
        (
            vec2(draw(64.0 * limit.x), draw(64.0 * limit.y)),
            vec2(draw(513.0) - 4.0, draw(513.0) - 4.0),
        )
    })
}

/// Turns a body back on each axis where it has passed a limit.
#[inline]
pub fn turn_back(position: Vec2, velocity: &mut Vec2, limit: Vec2) {
    if position.x < 0.0 || position.x > limit.x {
        velocity.x = -velocity.x;
    }
    if position.y < 0.0 || position.y > limit.y {
        velocity.y = -velocity.y;
    }
}

pub fn checksum(positions: impl Iterator<Item = Vec2>) -> i64 {
    positions.map(|at| (64.0 * at.x) as i64 + (64.0 * at.y) as i64).sum()
}
