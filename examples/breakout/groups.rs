//! Collision groups, one bit each. Walls and steel stay in the first, where every body starts.

pub const BRICKS: u32 = 1 << 1;
pub const BALLS: u32 = 1 << 2;
pub const PADDLE: u32 = 1 << 3;
