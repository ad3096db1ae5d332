//! Pictures at any angle, with smooth edges: all those that `small` leaves.
//!
//! A turned picture's rows are short and ragged, and would leave a third of each vector idle. So
//! they are laid end to end, coloured as one long row, and only then put in their places.

use super::BAND_HEIGHT;
use super::band::Band;
use super::lanes::{Channels, WIDEST, centers, filtered, limit, truncate};
use super::plane::{Plane, Sides};
use super::texels::{fetch, fetch_squares, unpair};
use crate::batch::{NEAREST_NUDGE, TILE_OVERLAP, TILE_SLOPE};
use fearless_simd::{Simd, prelude::*};
use retake_core::Vec2;
use retake_core::draw::{Area, Quad, Texture};

/// The most pixels that are coloured at once, and room for a vector that begins at the last.
const MOST: usize = 320;
const ROOM: usize = MOST + WIDEST;

/// For each pixel of the long row.
#[repr(C, align(64))]
pub struct Buffers {
    /// Its place in the picture, across and down.
    places: [[f32; ROOM]; 2],
    /// Where its square of texels begins, and then the upper and the lower pair of those.
    wanted: [u32; MOST],
    found: [[[u32; 2]; MOST]; 2],
    /// Across in the low half, and down in the high.
    weights: [u32; MOST],
    /// Out of 255.
    coverages: [u32; MOST],
    colors: [u32; ROOM],
    /// The pieces of the row: where each goes, and its length.
    pieces: [([i32; 2], usize); BAND_HEIGHT],
}

impl Buffers {
    pub const EMPTY: Self = Self {
        places: [[0.0; _]; _],
        wanted: [0; _],
        found: [[[0; 2]; _]; _],
        weights: [0; _],
        coverages: [0; _],
        colors: [0; _],
        pieces: [([0; 2], 0); _],
    };
}

/// A [`Quad::NEAREST`] or [`Quad::LINEAR`] that is not snapped.
struct Sprite<'a> {
    axes: [Axis; 2],
    /// From the picture's top left texel to the end of its texture.
    texels: &'a [u32],
    stride: u32,
    tint: u32,
    nearest: bool,
}

#[inline(always)]
pub fn draw<S: Simd>(
    band: &mut Band<S>,
    area: Area,
    quad: &Quad,
    texture: &Texture,
    buffers: &mut Buffers,
) {
    let Some(plane) = Plane::of(quad) else { return };
    let ([x, y, width, height], stride) = (quad.region(), texture.width);
    let axes @ [across, down] =
        [Axis::new(plane.sides[0], width, quad), Axis::new(plane.sides[1], height, quad)];
    let sprite = Sprite {
        axes,
        texels: &texture.pixels[(u32::from(y) * stride + u32::from(x)) as usize..],
        stride,
        tint: quad.color,
        nearest: quad.kind() == Quad::NEAREST,
    };
    let (simd, lanes) = (band.simd, S::f32s::LEN);
    let [lefts, rights] = plane.spans(simd, area);
    let (mut row, mut left) = (0, lefts[0]);
    while row < area.height() {
        let (mut length, mut pieces) = (0, 0);
        while row < area.height() && length < MOST {
            let (y, count) =
                (area.top + row as i32, ((rights[row] - left).max(0) as usize).min(MOST - length));
            let offset_y = y as f32 + 0.5 - plane.center.y;
            let starts =
                [offset_y * across.step.y + across.start, offset_y * down.step.y + down.start];
            let (mut x, mut at) = (centers(simd, left), length);
            length += count;
            while at < length {
                let offset_x = x - plane.center.x;
                (offset_x * across.step.x + starts[0])
                    .store_slice(&mut buffers.places[0][at..at + lanes]);
                (offset_x * down.step.x + starts[1])
                    .store_slice(&mut buffers.places[1][at..at + lanes]);
                (x, at) = (x + lanes as f32, at + lanes);
            }
            (buffers.pieces[pieces], pieces, left) =
                (([left, y], count), pieces + 1, left + count as i32);
            if left >= rights[row] {
                row += 1;
                left = lefts[row % BAND_HEIGHT];
            }
        }
        sprite.color(simd, length.next_multiple_of(lanes), buffers);
        let mut at = 0;
        for &(start, count) in &buffers.pieces[..pieces] {
            band.paint_row(start, count, &buffers.colors[at..]);
            at += count;
        }
    }
}

impl Sprite<'_> {
    /// From the first so many places to their colours.
    #[inline(always)]
    fn color<S: Simd>(&self, simd: S, length: usize, buffers: &mut Buffers) {
        let ([across, down], lanes, length) = (self.axes, S::u32s::LEN, length.min(MOST));
        let Buffers { places, wanted, found, weights, coverages, colors, .. } = buffers;
        let vectors = (0..length / lanes).map(|vector| vector * lanes..(vector + 1) * lanes);

        // Texels have to be fetched one by one. So vectors first say which are wanted, then a plain
        // loop fetches them all, and then vectors mix them.
        for these in vectors.clone() {
            let x = across.place::<S>(S::f32s::from_slice(simd, &places[0][these.clone()]));
            let y = down.place::<S>(S::f32s::from_slice(simd, &places[1][these.clone()]));
            ((y >> 8) * self.stride + (x >> 8)).store_slice(&mut wanted[these.clone()]);
            ((x & 255) | (y & 255) << 16).store_slice(&mut weights[these]);
        }
        for these in vectors.clone() {
            let coverage = across
                .coverage::<S>(S::f32s::from_slice(simd, &places[0][these.clone()]))
                * down.coverage::<S>(S::f32s::from_slice(simd, &places[1][these.clone()]));
            truncate::<S>(coverage * 255.0 + 0.5).store_slice(&mut coverages[these]);
        }
        match self.nearest {
            true => fetch(self.texels, &wanted[..length], colors),
            false => fetch_squares(self.texels, self.stride as usize, &wanted[..length], found),
        }
        let tint = Channels::splat(simd, self.tint);
        for these in vectors {
            let mut color = S::u32s::from_slice(simd, &colors[these.clone()]);
            if !self.nearest {
                let weights = S::u32s::from_slice(simd, &weights[these.clone()]);
                let (upper, lower) = (
                    unpair(simd, &found[0][these.clone()]),
                    unpair(simd, &found[1][these.clone()]),
                );
                color = filtered::<S>(upper, lower, [weights & 255, weights >> 16]);
            }
            if self.tint != u32::MAX {
                color = Channels::of(color).times(tint);
            }
            let coverage = Channels::uniform(S::u32s::from_slice(simd, &coverages[these.clone()]));
            Channels::<S>::of(color).times(coverage).store_slice(&mut colors[these]);
        }
    }
}

/// The picture's own x or y. A place along it is in 256ths of a texel: from the first texel's edge
/// for nearest sampling, and from its centre for linear.
#[derive(Clone, Copy)]
struct Axis {
    /// The place at the quad's centre, and what a pixel to the right or down adds.
    start: f32,
    step: Vec2,
    last: f32,
    /// Coverage is `peak`, less `slope` for each place from `start`, and no more than `most`.
    slope: f32,
    peak: f32,
    most: f32,
}

impl Axis {
    #[inline(always)]
    fn new(Sides { normal, half }: Sides, texels: u16, quad: &Quad) -> Self {
        let all = f32::from(texels) * 256.0;
        let per_pixel = all / (2.0 * half);
        // Linear places are rounded, where nearest ones are cut off.
        let bias =
            if quad.kind() == Quad::NEAREST { NEAREST_NUDGE * per_pixel } else { 0.5 - 128.0 };
        let (slope, peak, most) = match quad.style & Quad::TILE {
            0 => (1.0, half + 0.5, (2.0 * half).min(1.0)),
            _ => (TILE_SLOPE, (half + TILE_OVERLAP) * TILE_SLOPE, 1.0),
        };
        // Linear ones stop just short of the last texel, so that the next is never past the texture's end.
        let last = if quad.kind() == Quad::NEAREST { all - 256.0 } else { (all - 257.0).max(0.0) };
        let (start, step) = (all / 2.0 + bias, normal * per_pixel);
        Self { start, step, last, slope: slope / per_pixel, peak, most }
    }

    #[inline(always)]
    fn coverage<S: Simd>(self, places: S::f32s) -> S::f32s {
        limit::<S>((places - self.start).abs() * -self.slope + self.peak, self.most)
    }

    #[inline(always)]
    fn place<S: Simd>(self, places: S::f32s) -> S::u32s {
        truncate::<S>(limit::<S>(places, self.last))
    }
}
