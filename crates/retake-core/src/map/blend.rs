//! Tiled's ways of blending a layer. They are those of CSS and SVG.

use crate::draw::shader::{Number, Point, Program, Rgba, program};
use crate::draw::{Blend, Canvas};
use retake_tiled::BlendMode;
use std::sync::{Arc, OnceLock};

pub(super) fn blended(canvas: &mut Canvas, mode: BlendMode, draw: impl FnOnce(&mut Canvas)) {
    let formula: fn(Number, Number) -> Number = match mode {
        BlendMode::Normal => return draw(canvas),
        BlendMode::Add => return canvas.blended(Blend::Add, draw),
        BlendMode::Screen => return canvas.blended(Blend::Screen, draw),
        BlendMode::Multiply => return canvas.blended(Blend::Multiply, draw),
        BlendMode::Overlay => |new, below| hard_light(below, new),
        BlendMode::Darken => Number::min,
        BlendMode::Lighten => Number::max,
        BlendMode::ColorDodge => dodge,
        BlendMode::ColorBurn => |new, below| 1.0 - dodge(1.0 - new, 1.0 - below),
        BlendMode::HardLight => hard_light,
        BlendMode::SoftLight => soft_light,
        BlendMode::Difference => |new, below| (new - below).abs(),
        BlendMode::Exclusion => |new, below| new + below - 2.0 * new * below,
    };
    static PROGRAMS: [OnceLock<Arc<Program>>; BlendMode::NAMES.len()] =
        [const { OnceLock::new() }; _];
    canvas.group_by(PROGRAMS[mode as usize].get_or_init(|| program(|| joined(formula))), draw);
}

/// What to draw over the colour below, so that the two are joined by a formula for solid colours.
fn joined(formula: fn(Number, Number) -> Number) -> Rgba {
    let [new, below] = [0, 1].map(|input| Rgba::sample(input, Point::here()));
    let part = |own: Number, under: Number| {
        own.lerp(formula(own / new.a, under / below.a) * new.a, below.a)
    };
    Rgba::new(part(new.r, below.r), part(new.g, below.g), part(new.b, below.b), new.a)
}

fn dodge(new: Number, below: Number) -> Number {
    (below / (1.0 - new).max(1e-4)).min(1.0)
}

fn hard_light(new: Number, below: Number) -> Number {
    new.below(0.5).select(2.0 * new * below, 1.0 - 2.0 * (1.0 - new) * (1.0 - below))
}

fn soft_light(new: Number, below: Number) -> Number {
    let lighter =
        below.below(0.25).select(((16.0 * below - 12.0) * below + 4.0) * below, below.sqrt());
    below + (2.0 * new - 1.0) * new.below(0.5).select(below * (1.0 - below), lighter - below)
}
