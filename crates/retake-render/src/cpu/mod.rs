//! The renderer that needs no GPU.
//!
//! The surface is cut into bands of rows, small enough to stay in a processor's cache. Each quad
//! is listed for the bands that it touches, and the bands are painted on any number of threads.
//!
//! Functions that take a `Simd` are `#[inline(always)]`: that is how they come to be compiled for
//! each instruction set.

mod band;
mod lanes;
mod plane;
mod shapes;
mod turned;
mod upright;

use crate::batch::{Batch, Batcher, Part};
use band::Band;
use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};
use retake_core::Workers;
use retake_core::draw::{Area, DrawList, Quad};
use retake_core::geometry::Bounds;

/// The same for any number of threads, so that the pixels are too.
const BAND_HEIGHT: usize = 32;

/// What one band has to paint.
#[derive(Default)]
struct Bin {
    clear: Option<u32>,
    /// The numbers of a batch and of a quad in it, back to front.
    quads: Vec<[u32; 2]>,
}

/// Draws frames into memory. The pixels are the same on every processor and thread count.
pub struct CpuRenderer {
    workers: Workers,
    pub(crate) level: Level,
    batcher: Batcher,
    bins: Vec<Bin>,
}

impl CpuRenderer {
    /// A renderer that shares its work among these threads.
    pub fn new(workers: Workers) -> Self {
        Self { workers, level: Level::new(), batcher: Batcher::default(), bins: Vec::new() }
    }

    /// Draws a whole frame into `pixels`: row by row, `0xAARRGGBB`, premultiplied. A surface with
    /// no width or height is left alone.
    ///
    /// # Panics
    /// If there are fewer pixels than `list.size` needs.
    pub fn render(&mut self, list: &DrawList, pixels: &mut [u32]) {
        let [width, height] = list.size.map(|side| side as usize);
        if width == 0 || height == 0 {
            return;
        }
        let (pixels, level) = (&mut pixels[..width * height], self.level);
        self.bins.resize_with(height.div_ceil(BAND_HEIGHT), Bin::default);
        self.batcher.for_each_part(list, |part| {
            sort_into_bins(&part, width, &mut self.bins);
            let bands = pixels.chunks_mut(width * BAND_HEIGHT).zip(&self.bins).enumerate();
            self.workers.for_each(bands, |(index, (pixels, bin))| {
                paint_at(level, pixels, width, index * BAND_HEIGHT, bin, &part);
            });
        });
    }
}

fn sort_into_bins(part: &Part, width: usize, bins: &mut [Bin]) {
    for bin in bins.iter_mut() {
        bin.clear = part.clear;
        bin.quads.clear();
    }
    for (batch_index, batch) in (0..).zip(part.batches()) {
        for (quad_index, quad) in (0..).zip(batch.quads) {
            let area = pixels_of(quad, batch.clip);
            if area.is_empty() {
                continue;
            }
            let (top, bottom) = (area.top as usize, area.bottom as usize);
            if area.width() == width && is_opaque(quad, &batch) {
                let hidden = bins.iter_mut().take(bottom / BAND_HEIGHT);
                for bin in hidden.skip(top.div_ceil(BAND_HEIGHT)) {
                    bin.clear = None;
                    bin.quads.clear();
                }
            }
            for bin in &mut bins[top / BAND_HEIGHT..bottom.div_ceil(BAND_HEIGHT)] {
                bin.quads.push([batch_index, quad_index]);
            }
        }
    }
}

/// Not inlined, so that there is one copy of the painting code for each instruction set.
#[inline(never)]
fn paint_at(level: Level, pixels: &mut [u32], width: usize, top: usize, bin: &Bin, part: &Part) {
    dispatch!(level, simd => paint(Band::new(simd, pixels, width, top), bin, part));
}

#[inline(always)]
fn paint<S: Simd>(mut band: Band<S>, bin: &Bin, part: &Part) {
    if let Some(color) = bin.clear {
        band.clear(color);
    }
    // A band's quads lie far apart in memory. Fetching many at once lets the waits overlap.
    let mut fetched = [Quad::zeroed(); 32];
    for same_batch in bin.quads.chunk_by(|a, b| a[0] == b[0]) {
        let batch = part.batch(same_batch[0][0] as usize);
        let clip = band.clip(batch.clip);
        for group in same_batch.chunks(fetched.len()) {
            for (quad, &[_, index]) in fetched.iter_mut().zip(group) {
                *quad = batch.quads[index as usize];
            }
            for quad in &fetched[..group.len()] {
                draw(&mut band, pixels_of(quad, clip), quad, &batch, part.masks);
            }
        }
    }
}

#[inline(always)]
fn draw<S: Simd>(band: &mut Band<S>, area: Area, quad: &Quad, batch: &Batch, masks: &[u8]) {
    match (quad.kind(), quad.is_snapped(), batch.texture) {
        (Quad::SHAPE, true, _) => band.fill(area, quad.color),
        (Quad::SHAPE, false, _) => shapes::draw(band, area, quad),
        (Quad::MASK, ..) => shapes::draw_mask(band, area, quad, masks),
        (_, true, Some(texture)) => upright::draw(band, area, quad, texture),
        (_, false, Some(texture)) => turned::draw(band, area, quad, texture),
        (_, _, None) => {}
    }
}

/// The pixels of `clip` that a quad can colour.
#[inline(always)]
fn pixels_of(quad: &Quad, clip: Area) -> Area {
    if !quad.is_snapped() {
        return clip.within(quad.bounds());
    }
    let frame = quad.frame();
    let opposite = frame.origin + frame.x_axis + frame.y_axis;
    clip.within(Bounds { min: frame.origin.min(opposite), max: frame.origin.max(opposite) })
}

/// Whether nothing shows through any of its pixels.
fn is_opaque(quad: &Quad, batch: &Batch) -> bool {
    let solid = match quad.kind() {
        Quad::SHAPE => true,
        Quad::MASK => false,
        _ => batch.texture.is_some_and(|texture| texture.opaque),
    };
    solid && quad.is_snapped() && quad.color >> 24 == 255
}
