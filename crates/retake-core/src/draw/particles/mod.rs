//! Kinds of particles.

mod burst;

pub(crate) use burst::Burst;

use super::{Blend, Image};
use crate::{Color, Vec2, math::TAU};
use std::ops::Range;

/// The most particles in one burst.
const MOST: u32 = 1_000_000;

/// A kind of burst, for [`World::emit`](crate::World::emit). Particles are only decoration.
/// It can be a constant: `const SPARKS: Particles = Particles::new(20).speed(50.0..200.0);`
#[derive(Clone, Debug)]
pub struct Particles {
    count: u32,
    speed: Range<f32>,
    lifetime: Range<f32>,
    angle: f32,
    spread: f32,
    area: Vec2,
    drift: Vec2,
    acceleration: Vec2,
    drag: f32,
    spin: f32,
    sizes: [f32; 2],
    colors: [Color; 2],
    blend: Blend,
    square: bool,
    image: Option<Image>,
    layer: i32,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)+) => {$(
        $(#[$doc])*
        pub const fn $name(mut self, $name: $type) -> Self {
            self.$name = $name;
            self
        }
    )+};
}

impl Particles {
    /// So many white dots, up to a million, that fly out every way and fade within a second.
    pub const fn new(count: u32) -> Self {
        Self {
            count: if count < MOST { count } else { MOST },
            speed: 40.0..120.0,
            lifetime: 0.4..0.8,
            angle: 0.0,
            spread: TAU,
            area: Vec2::ZERO,
            drift: Vec2::ZERO,
            acceleration: Vec2::ZERO,
            drag: 0.0,
            spin: 0.0,
            sizes: [4.0, 2.0],
            colors: [Color::WHITE, Color::WHITE.faded(0.0)],
            blend: Blend::Alpha,
            square: false,
            image: None,
            layer: 0,
        }
    }

    setters! {
        /// Each starts at some speed in this range.
        speed: Range<f32>,
        /// Each lasts some number of seconds in this range.
        lifetime: Range<f32>,
        /// Each starts somewhere in a box of this size.
        area: Vec2,
        /// A velocity added to all, such as that of the ship they come from.
        drift: Vec2,
        /// A steady pull, such as gravity.
        acceleration: Vec2,
        /// How quickly their first speed dies away: at 1, it falls to about a third in a second.
        drag: f32,
        /// Squares and images turn at up to this many radians a second, either way.
        spin: f32,
        /// How they are blended. [`Blend::Add`] makes them glow.
        blend: Blend,
        /// They are drawn over the actors of this layer, and under higher ones.
        layer: i32,
    }

    /// They fly out in a fan, `spread` radians wide, around `angle`.
    pub const fn direction(mut self, angle: f32, spread: f32) -> Self {
        (self.angle, self.spread) = (angle, spread);
        self
    }

    /// Their width in pixels at the start and at the end of their lives.
    pub const fn sizes(mut self, start: f32, end: f32) -> Self {
        self.sizes = [start, end];
        self
    }

    /// Their colour at the start and at the end of their lives.
    pub const fn colors(mut self, start: Color, end: Color) -> Self {
        self.colors = [start, end];
        self
    }

    /// One colour that fades away.
    pub const fn color(self, color: Color) -> Self {
        self.colors(color, color.faded(0.0))
    }

    /// Squares in place of dots.
    pub const fn squares(mut self) -> Self {
        self.square = true;
        self
    }

    /// An image in place of dots, tinted by the colours.
    pub fn image(self, image: Image) -> Self {
        Self { image: Some(image), ..self }
    }
}
