//! The rows that one thread paints, and the strips in which it paints them.

use super::lanes::{counting, load, mix, over};
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::{Area, Mixing};

/// Some whole rows of the surface.
pub struct Band<'a, S> {
    pub simd: S,
    pixels: &'a mut [u32],
    width: usize,
    top: i32,
}

impl<'a, S: Simd> Band<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, pixels: &'a mut [u32], width: usize, top: usize) -> Self {
        Self { simd, pixels, width, top: top as i32 }
    }

    /// The part of `area` that is in this band.
    #[inline(always)]
    pub fn clip(&self, area: Area) -> Area {
        let bottom = self.top + (self.pixels.len() / self.width) as i32;
        Area { top: area.top.max(self.top), bottom: area.bottom.min(bottom), ..area }
    }

    /// Paints so many pixels of a row, from a place on. `colors` has a vector more than that.
    #[inline(always)]
    pub fn paint_row(&mut self, [x, y]: [i32; 2], count: usize, colors: &[u32]) {
        let (at, mut done) = ((y - self.top) as usize * self.width + x as usize, 0);
        while done < count {
            let inside = counting(self.simd).simd_lt((count - done) as i32).to_vector().bitcast();
            let mut strip = Strip::<S> {
                pixels: self.pixels,
                at: at + done,
                stride: 0,
                inside,
                replaces: false,
            };
            strip.paint(S::u32s::from_slice(self.simd, &colors[done..done + S::u32s::LEN]));
            done += S::u32s::LEN;
        }
    }

    /// Joins a vector of colours to the pixels from a place on, but none from column `right` on.
    #[inline(always)]
    pub fn mix(&mut self, [x, y]: [i32; 2], right: i32, colors: S::u32s, mixing: Mixing) {
        let (at, count) = ((y - self.top) as usize * self.width + x as usize, (right - x) as usize);
        let mixed = mix::<S>(colors, load(self.simd, self.pixels, at), mixing);
        if count >= S::u32s::LEN {
            mixed.store_slice(&mut self.pixels[at..at + S::u32s::LEN]);
        } else {
            self.pixels[at..at + count].copy_from_slice(&mixed.as_slice()[..count]);
        }
    }

    /// Gives each pixel of an area what `join` makes of a texel and of it. The area is a whole number
    /// of vectors wide, and the rows of `texels` are `stride` apart.
    #[inline(always)]
    pub fn combine(
        &mut self,
        area: Area,
        texels: &[u32],
        stride: usize,
        join: impl Fn(S::u32s, S::u32s) -> S::u32s,
    ) {
        let (simd, lanes, width) = (self.simd, S::u32s::LEN, area.width());
        let (mut from, mut to) =
            (0, (area.top - self.top) as usize * self.width + area.left as usize);
        for _ in area.top..area.bottom {
            // Not by `zip`, whose setting up is not always inlined, and then divides for each row.
            let (mut row, mut texels) =
                (&mut self.pixels[to..to + width], &texels[from..from + width]);
            while let (Some(pixels), Some(new)) =
                (row.split_off_mut(..lanes), texels.split_off(..lanes))
            {
                let (new, old) =
                    (S::u32s::from_slice(simd, new), S::u32s::from_slice(simd, pixels));
                join(new, old).store_slice(pixels);
            }
            (from, to) = (from + stride, to + self.width);
        }
    }

    /// All the pixels from a place on, and how far apart their rows are.
    #[inline(always)]
    pub fn pixels_from(&mut self, [x, y]: [i32; 2]) -> (&mut [u32], usize) {
        (&mut self.pixels[(y - self.top) as usize * self.width + x as usize..], self.width)
    }

    /// Paints all of an area in one colour.
    #[inline(always)]
    pub fn fill(&mut self, area: Area, color: u32) {
        let pixels = S::u32s::splat(self.simd, color);
        for left in strips::<S>(area) {
            self.strip(Area { left, ..area }, color >> 24 == 255)
                .repeat(pixels, area.height() as u32);
        }
    }

    /// Starts a strip at the top left of an area. `opaque` promises that its pixels all will be.
    #[inline(always)]
    pub fn strip(&mut self, area: Area, opaque: bool) -> Strip<'_, S> {
        let inside = counting(self.simd).simd_lt(area.right - area.left).to_vector().bitcast();
        Strip {
            at: (area.top - self.top) as usize * self.width + area.left as usize,
            pixels: self.pixels,
            stride: self.width,
            inside,
            replaces: opaque && area.width() >= S::u32s::LEN,
        }
    }
}

/// The left edges of the strips that cover an area.
#[inline(always)]
pub fn strips<S: Simd>(area: Area) -> impl Iterator<Item = i32> {
    let lanes = S::u32s::LEN;
    (0..area.width().div_ceil(lanes)).map(move |strip| area.left + (strip * lanes) as i32)
}

/// Columns as wide as a vector, painted from the top down. What depends on x alone is thus worked
/// out once. Lanes beyond the area's right edge are written back as they were.
pub struct Strip<'a, S: Simd> {
    pixels: &'a mut [u32],
    at: usize,
    stride: usize,
    /// All ones in the lanes to paint.
    inside: S::u32s,
    /// Whether what is below need not be read.
    replaces: bool,
}

impl<S: Simd> Strip<'_, S> {
    /// Paints so many more rows alike. Each case has a loop of its own, with no test in it.
    #[inline(always)]
    pub fn repeat(&mut self, source: S::u32s, times: u32) {
        if self.replaces {
            for _ in 0..times {
                source.store_slice(&mut self.pixels[self.at..self.at + S::u32s::LEN]);
                self.at += self.stride;
            }
        } else {
            for _ in 0..times {
                self.paint(source);
            }
        }
    }

    /// Paints the next row.
    #[inline(always)]
    pub fn paint(&mut self, source: S::u32s) {
        let (simd, at) = (source.token(), self.at);
        self.at += self.stride;
        match self.pixels.get_mut(at..at + S::u32s::LEN) {
            Some(pixels) if self.replaces => source.store_slice(pixels),
            Some(pixels) => {
                let below = S::u32s::from_slice(simd, pixels);
                over::<S>(source & self.inside, below).store_slice(pixels);
            }
            None => {
                std::hint::cold_path();
                let blended = over::<S>(source & self.inside, load(simd, self.pixels, at));
                let last = &mut self.pixels[at..];
                last.copy_from_slice(&blended.as_slice()[..last.len()]);
            }
        }
    }
}
