//! Colours, and the collision groups.

use retake::prelude::*;

pub const SKY: [Color; 2] = [Color::hex(0x5b9bd8), Color::hex(0xf6e3c0)];
pub const FAR_HILLS: [Color; 2] = [Color::hex(0xa9bfd0), Color::hex(0x86aaa8)];
pub const GRASS: Color = Color::hex(0x6aa84a);
pub const EARTH: Color = Color::hex(0x5c4636);
pub const WOOD: Color = Color::hex(0xb07a42);
pub const DARK_WOOD: Color = Color::hex(0x6b4423);
pub const ROPE: Color = Color::hex(0xe8d5a3);
pub const STONE: Color = Color::hex(0xb9b4aa);
pub const IRON: Color = Color::hex(0x3d4048);
pub const ROYAL: Color = Color::hex(0xb02e48);
pub const GOLD: Color = Color::hex(0xffd040);
pub const INK: Color = Color::hex(0x1e2633);

/// The parts of one machine overlap, so they must not meet each other.
pub const CART: u32 = 2;
pub const BRIDGE: u32 = 4;
