//! The ready-made shaders. Each is written as a game would write its own.
//!
//! They are `#[inline]` so that only a game that uses one compiles it.

use super::{Point, Rgba, Shader};
use crate::math::{PI, TAU};
use crate::{Color, Vec2, vec2};
use std::sync::OnceLock;

/// Writes a shader once, however often it is asked for.
macro_rules! once {
    ($color:expr) => {{
        static SHADER: OnceLock<Shader> = OnceLock::new();
        SHADER.get_or_init(|| Shader::new($color)).clone()
    }};
}

/// Keeps pixels off the lines between cells, where rounding could go either way.
const OFF_THE_LINE: f32 = 0.0013;

/// The parameters of each are listed in order. An `amount` of 0 changes nothing, and 1 is all of it.
impl Shader {
    /// Takes out the colour. Parameter: `amount`.
    #[inline]
    pub fn grayscale() -> Self {
        once!(|pixel| {
            let (color, amount) = (pixel.color(), pixel.parameter("amount", 1.0));
            let gray = color.brightness();
            color.lerp(Rgba::new(gray, gray, gray, color.a), amount)
        })
    }

    /// Paints all that shows in one colour, as when something is hit. Parameters: `amount`, `color`.
    #[inline]
    pub fn flash(color: Color) -> Self {
        let shader = once!(|pixel| {
            let (color, amount) = (pixel.color(), pixel.parameter("amount", 1.0));
            let paint = pixel.parameter("color", Color::WHITE);
            color.lerp((paint * color.a) + color * (1.0 - paint.a), amount)
        });
        shader.with("color", color)
    }

    /// Draws a line round all that shows. Parameters: `width`, `color`.
    #[inline]
    pub fn outline(width: f32, color: Color) -> Self {
        let shader = once!(|pixel| {
            let width = pixel.parameter("width", 1.0);
            pixel.reach(width);
            let mut solid = pixel.color().a;
            for step in 0..16 {
                let way = Point::from(Vec2::from_angle(step as f32 * TAU / 16.0));
                solid = solid.max(pixel.color_at(pixel.position() + way * width).a);
            }
            let line = pixel.parameter("color", Color::WHITE) * solid;
            pixel.color().over(width.above(0.0).select(line, 0.0))
        });
        shader.with("width", width).with("color", color)
    }

    /// Turns the first colour of each pair into the second. Each part of a colour may be off by 3.
    /// Parameter: `amount`.
    ///
    /// # Panics
    /// If there are more than 100 pairs.
    #[track_caller]
    #[inline]
    pub fn palette_swap(pairs: &[(Color, Color)]) -> Self {
        assert!(pairs.len() <= 100, "a palette swap can have 100 pairs, not {}", pairs.len());
        Self::new(|pixel| {
            let color = pixel.color();
            let (solid, mut swapped) = (color / color.a, Rgba::from(0.0));
            // Smoothed edges leave colours a little off, and faint ones more so.
            let mut nearest = 3.5 / 255.0 / color.a;
            let tolerance = nearest;
            for &(from, to) in pairs {
                let apart = solid - Color { a: 255, ..from };
                let distance = apart.r.abs().max(apart.g.abs()).max(apart.b.abs());
                swapped = distance.below(nearest).select(Rgba::from(to), swapped);
                nearest = nearest.min(distance);
            }
            let swapped = nearest.below(tolerance).select(swapped * color.a, color);
            color.lerp(swapped, pixel.parameter("amount", 1.0))
        })
    }

    /// Puts it out of focus. Parameter: `radius`, up to 256.
    #[track_caller]
    #[inline]
    pub fn blur(radius: f32) -> Self {
        once!(|pixel| pixel.blurred(pixel.color(), pixel.parameter("radius", 0.0)))
            .with("radius", radius)
    }

    /// Makes bright things glow. Parameters: `amount`; `radius`, up to 256; and `threshold`, the
    /// brightness above which a colour glows, which starts at 0.5.
    #[track_caller]
    #[inline]
    pub fn bloom(radius: f32) -> Self {
        let shader = once!(|pixel| {
            let (color, amount) = (pixel.color(), pixel.parameter("amount", 1.0));
            let (radius, threshold) =
                (pixel.parameter("radius", 0.0), pixel.parameter("threshold", 0.5));
            let bright = color * color.r.max(color.g).max(color.b).smoothstep(threshold, 1.0);
            Rgba { a: color.a, ..color + pixel.blurred(bright, radius) * amount }
        });
        shader.with("radius", radius)
    }

    /// Darkens the corners. Parameters: `amount`, and `color`, which starts as black.
    #[inline]
    pub fn vignette() -> Self {
        once!(|pixel| {
            let (color, amount) = (pixel.color(), pixel.parameter("amount", 1.0));
            let shade = (pixel.uv() - 0.5).length().smoothstep(0.25, 0.8) * amount;
            color.lerp(pixel.parameter("color", Color::BLACK) * color.a, shade)
        })
    }

    /// Shows it in large squares. Parameter: `size`.
    #[inline]
    pub fn pixelate(size: f32) -> Self {
        let shader = once!(|pixel| {
            let size = pixel.parameter("size", 1.0);
            pixel.reach(size);
            let square = (pixel.position() / size + OFF_THE_LINE).floor();
            pixel.color_at(size.above(1.0).select((square + 0.5) * size, pixel.position()))
        });
        shader.with("size", size)
    }

    /// Sways it from side to side, as water or hot air does. Parameters: `amplitude`, in pixels;
    /// `length`, which starts at 64 pixels; and `speed`, at one wave a second.
    #[inline]
    pub fn wave(amplitude: f32) -> Self {
        let shader = once!(|pixel| {
            let amplitude = pixel.parameter("amplitude", 0.0);
            let (length, speed) = (pixel.parameter("length", 64.0), pixel.parameter("speed", 1.0));
            pixel.reach(amplitude);
            let waves = pixel.position().y / length - (pixel.time() * speed).fract();
            pixel.color_at(pixel.position() + Point::new((waves * TAU).sin() * amplitude, 0.0))
        });
        shader.with("amplitude", amplitude)
    }

    /// A ring that bends the picture. Tween its `radius` from 0, and it spreads. Parameters:
    /// `radius`; `center`; `width`, which starts at 40 pixels; and `push`, at 12.
    #[inline]
    pub fn shock_wave(center: Vec2) -> Self {
        let shader = once!(|pixel| {
            let radius = pixel.parameter("radius", 0.0);
            let outward = pixel.position() - pixel.parameter("center", Vec2::ZERO);
            let (width, push) = (pixel.parameter("width", 40.0), pixel.parameter("push", 12.0));
            let across = ((outward.length() - radius) / width).clamp(-1.0, 1.0);
            let bend = (across * PI).sin() * (1.0 - across * across) * (radius / width).min(1.0);
            pixel.color_at(pixel.position() - outward * (bend * push / outward.length()))
        });
        shader.with("center", center)
    }

    /// An old television. Parameters: `amount`; `spacing`, of its lines, which starts at 3 pixels;
    /// and `bulge`, at 0.06.
    #[inline]
    pub fn crt() -> Self {
        once!(|pixel| {
            let amount = pixel.parameter("amount", 1.0);
            let (spacing, bulge) =
                (pixel.parameter("spacing", 3.0), pixel.parameter("bulge", 0.06));
            let (half, flat) = (pixel.size() * 0.5, pixel.uv() * 2.0 - 1.0);
            let square = flat * flat;
            let shift = flat * Point::new(square.y, square.x) * (bulge * amount);
            let color = pixel.color_at(pixel.position() + shift * half);

            // The lines are straight, as bent ones would make patterns with the display's own.
            let line = (pixel.position().y * (TAU / spacing)).cos() * -0.24 + 0.96;
            let shade = 1.0 - (square.x * square.x + square.y * square.y) * 0.22;
            let curved = flat + shift;
            let margin = (1.0 - Point::new(curved.x.abs(), curved.y.abs())) * half;
            let glass = (margin.x.min(margin.y) * 0.5 + 0.5).clamp(0.0, 1.0);
            color.brightened((line * shade * glass - 1.0) * amount + 1.0)
        })
    }

    /// Burns it away in patches. Parameters: `amount`; `size`, of the patches, which starts at 12
    /// pixels; and `color`, of their edges, which starts as orange.
    #[inline]
    pub fn dissolve(amount: f32) -> Self {
        const EDGE: f32 = 0.08;
        let shader = once!(|pixel| {
            let amount = pixel.parameter("amount", 1.0);
            let at = pixel.position() / pixel.parameter("size", 12.0);
            let height = at.noise() * 0.7 + (at * 2.7 + vec2(17.3, 5.1)).noise() * 0.3;
            let left = height + 2.0 * EDGE - amount * (1.0 + 2.0 * EDGE);
            let (color, ember) = (pixel.color(), pixel.parameter("color", Color::ORANGE));
            let burning = ember * color.a + color * (1.0 - ember.a);
            burning.lerp(color, left.smoothstep(EDGE / 2.0, EDGE * 1.5))
                * left.smoothstep(0.0, EDGE / 4.0)
        });
        shader.with("amount", amount)
    }
}
