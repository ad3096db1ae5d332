//! Colours.

use crate::math;

/// A colour as a paint program shows it: red, green, blue and alpha, each from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is invisible and 255 solid.
    pub a: u8,
}

macro_rules! named {
    ($($name:ident $hex:literal,)+) => {$(
        #[doc = concat!("`", stringify!($hex), "`.")]
        pub const $name: Self = Self::hex($hex);
    )+
        const NAMED: &[(&str, Self)] = &[$((stringify!($name), Self::$name)),+];
    };
}

impl Color {
    named! {
        BLACK 0x000000, WHITE 0xffffff, GRAY 0x808080, RED 0xff0000, ORANGE 0xff8000,
        YELLOW 0xffff00, GREEN 0x00ff00, CYAN 0x00ffff, BLUE 0x0000ff, PURPLE 0x8000ff,
        MAGENTA 0xff00ff, PINK 0xff80c0, BROWN 0x804000,
    }

    /// Invisible.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// A solid colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with alpha.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// A solid colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// A solid colour from a hue in degrees (0 red, 120 green, 240 blue), and a saturation and a
    /// brightness from 0 to 1.
    pub fn hsv(hue: f32, saturation: f32, brightness: f32) -> Self {
        let part = |offset: f32| {
            let sector = (offset + hue / 60.0).rem_euclid(6.0);
            let drop = sector.min(4.0 - sector).clamp(0.0, 1.0);
            (255.0 * brightness * (1.0 - saturation * drop) + 0.5) as u8
        };
        Self::rgb(part(5.0), part(3.0), part(1.0))
    }

    /// The same colour, `opacity` times as solid.
    #[inline]
    #[doc(alias("with_alpha"))]
    pub const fn faded(self, opacity: f32) -> Self {
        Self { a: (self.a as f32 * opacity + 0.5) as u8, ..self }
    }

    /// This colour at 0, `to` at 1, and a mixture between.
    #[inline]
    pub fn lerp(self, to: Self, amount: f32) -> Self {
        let mix = |from: u8, to: u8| (math::lerp(from.into(), to.into(), amount) + 0.5) as u8;
        Self::rgba(mix(self.r, to.r), mix(self.g, to.g), mix(self.b, to.b), mix(self.a, to.a))
    }

    /// From a constant's name in any letter case, `#rrggbb` or `#rrggbbaa`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let Some(digits) = text.strip_prefix('#') else {
            return Some(Self::NAMED.iter().find(|named| named.0.eq_ignore_ascii_case(text))?.1);
        };
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        let [r, g, b, a] = number.to_be_bytes();
        match digits.len() {
            6 => Some(Self::hex(number)),
            8 => Some(Self::rgba(r, g, b, a)),
            _ => None,
        }
    }

    /// As seen through a tint. White changes nothing.
    #[inline]
    pub(crate) fn times(self, tint: Self) -> Self {
        let Self { r, g, b, a } = self;
        Self::rgba(scale(r, tint.r), scale(g, tint.g), scale(b, tint.b), scale(a, tint.a))
    }

    /// As the renderers hold it: `0xAARRGGBB`, with the colour multiplied by alpha.
    #[inline]
    pub(crate) fn premultiplied(self) -> u32 {
        let Self { r, g, b, a } = self;
        u32::from_be_bytes([a, scale(r, a), scale(g, a), scale(b, a)])
    }

    pub(crate) fn from_premultiplied(pixel: u32) -> Self {
        let [a, r, g, b] = pixel.to_be_bytes();
        let alpha = u32::from(a);
        let part = |part: u8| ((u32::from(part) * 255 + alpha / 2) / alpha.max(1)).min(255) as u8;
        Self::rgba(part(r), part(g), part(b), a)
    }
}

#[inline]
fn scale(part: u8, by: u8) -> u8 {
    ((u16::from(part) * u16::from(by) + 127) / 255) as u8
}
