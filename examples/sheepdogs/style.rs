//! Colours, lettering, and where the pens are.

use retake::{prelude::*, ui::Theme};

pub const GRASS: Color = Color::hex(0x4c9447);
pub const INK: Color = Color::hex(0x23242b);
pub const WOOL: Color = Color::hex(0xfaf6ea);

pub const SCORE: TextStyle = TextStyle::new(84.0).bold().align(Align::Center);
pub const HEADING: TextStyle = TextStyle::new(44.0).bold().color(WOOL).align(Align::Center);
pub const SMALL: TextStyle = TextStyle::new(16.0).bold().color(WOOL).align(Align::Center);

const PEN: Vec2 = vec2(190.0, 160.0);

/// Each player's name, colour and corner. Two players get opposite corners.
const TEAMS: [(&str, Color, Vec2); 4] = [
    ("Red", Color::hex(0xff7a6b), vec2(105.0, 90.0)),
    ("Blue", Color::hex(0x6bb8ff), vec2(695.0, 510.0)),
    ("Yellow", Color::hex(0xffd84a), vec2(695.0, 90.0)),
    ("Pink", Color::hex(0xf0a0ff), vec2(105.0, 510.0)),
];

pub fn name_of(player: PlayerId) -> &'static str {
    TEAMS[player as usize].0
}

pub fn color_of(player: PlayerId) -> Color {
    TEAMS[player as usize].1
}

pub fn pen_of(player: PlayerId) -> Rect {
    Rect::centered(TEAMS[player as usize].2, PEN)
}

pub fn theme() -> Theme {
    let theme = Theme::new(TextStyle::new(22.0).color(WOOL)).heading(HEADING).note(SMALL);
    theme.accent(color_of(PlayerId::Three)).panel(INK, WOOL).shade(INK.faded(0.15))
}
