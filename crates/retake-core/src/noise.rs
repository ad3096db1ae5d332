//! Gradient noise. Its algorithm is part of the simulation's rules.

use crate::Vec2;
use crate::random::mix;

/// Finer layers than this would be lost in rounding.
const MOST_OCTAVES: u32 = 16;
/// By the number of dimensions: what spreads the values over most of -1 to 1.
const GAINS: [f32; 4] = [0.0, 2.0, 1.7, 1.6];

/// Random values from -1 to 1 that change smoothly from place to place, as for hills, clouds or a
/// flickering flame. They depend on the seed alone, and are the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("perlin", "simplex"))]
pub struct Noise {
    seed: u64,
    scale: f32,
    octaves: u32,
}

impl Noise {
    /// The noise for a seed, with a bump or a dip about every 1 unit.
    pub const fn new(seed: u64) -> Self {
        Self { seed, scale: 1.0, octaves: 1 }
    }

    /// With a bump or a dip about every so many units.
    ///
    /// # Panics
    /// Unless that is above zero.
    #[track_caller]
    pub const fn scale(self, scale: f32) -> Self {
        assert!(scale > 0.0, "the scale of noise must be above zero");
        Self { scale, ..self }
    }

    /// Rougher: with so many layers, each twice as fine and half as strong as the last.
    ///
    /// # Panics
    /// Unless there are from 1 to 16.
    #[track_caller]
    pub const fn octaves(self, octaves: u32) -> Self {
        assert!(1 <= octaves && octaves <= MOST_OCTAVES, "noise has from 1 to 16 octaves");
        Self { octaves, ..self }
    }

    /// The value at a place on a line, or at a time.
    pub fn along(&self, x: f32) -> f32 {
        self.layered([x])
    }

    /// The value at a point.
    pub fn at(&self, point: Vec2) -> f32 {
        self.layered([point.x, point.y])
    }

    /// The value at a point and a depth. With the time for a depth, the pattern churns.
    pub fn at_depth(&self, point: Vec2, depth: f32) -> f32 {
        self.layered([point.x, point.y, depth])
    }

    fn layered<const N: usize>(&self, point: [f32; N]) -> f32 {
        let (mut sum, mut power, mut seed) = (0.0, 0.0f32, self.seed);
        for octave in 0..self.octaves {
            let (fineness, strength) = (f64::from(1 << octave), 1.0 / (1 << octave) as f32);
            seed = mix(seed.wrapping_add(1));
            let point = point.map(|part| f64::from(part) * fineness / f64::from(self.scale));
            sum += strength * layer(seed, point);
            power += strength * strength;
        }
        // Layers often cancel, so dividing by the sum of their strengths would leave the result flat.
        let value = GAINS[N] * sum / power.sqrt();
        if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }
    }
}

/// Each corner of a grid has a slope of its own, and a point blends those of the corners round it.
fn layer<const N: usize>(seed: u64, point: [f64; N]) -> f32 {
    let sixteen_bits = |bits: u64, axis: usize| f32::from((bits >> (16 * axis)) as u16) / 65536.0;
    // Noise is zero at every corner, so the grid is moved off the whole numbers that games ask for.
    let point: [f64; N] =
        std::array::from_fn(|axis| point[axis] + f64::from(0.25 + sixteen_bits(seed, axis) / 2.0));
    let cell = point.map(f64::floor);
    let of_corner = |corner: usize| {
        let (mut hash, mut weight, mut offsets) = (seed, 1.0, [0.0; N]);
        for axis in 0..N {
            let (far, within) = (corner >> axis & 1, (point[axis] - cell[axis]) as f32);
            let eased = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
            hash = mix(hash.wrapping_add(cell[axis] as i64 as u64).wrapping_add(far as u64));
            weight *= if far == 1 { eased } else { 1.0 - eased };
            offsets[axis] = within - far as f32;
        }
        weight
            * (0..N).map(|axis| offsets[axis] * (2.0 * sixteen_bits(hash, axis) - 1.0)).sum::<f32>()
    };
    (0..1 << N).map(of_corner).sum()
}
