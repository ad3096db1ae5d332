//! The renderer that needs no GPU.
//!
//! The surface is cut into bands of rows, small enough to stay in a processor's cache. Each quad
//! is listed for the bands that it touches, and the bands are painted on any number of threads.
//!
//! Functions that take a `Simd` are `#[inline(always)]`: that is how they come to be compiled for
//! each instruction set.

mod band;
mod bins;
mod dots;
mod interpreter;
mod lanes;
mod occlusion;
mod painter;
mod plane;
mod quads;
mod shapes;
mod small;
mod texels;
mod turned;
mod upright;

use crate::batch::Batcher;
use bins::Bin;
use fearless_simd::Level;
use painter::Painter;
use retake_core::Workers;
use retake_core::draw::DrawList;

/// The same for any number of threads, so that the pixels are too.
const BAND_HEIGHT: usize = 32;
/// Less work than this is done sooner than another thread wakes.
const WORTH_SHARING: u64 = 100_000;

/// Draws frames into memory. The pixels are the same on every processor and thread count.
pub struct CpuRenderer {
    workers: Workers,
    pub(crate) level: Level,
    batcher: Batcher,
    bins: Vec<Bin>,
    pictures: small::Pictures,
    /// Each is as large as the surface, once it has been drawn on. The first stays empty.
    layers: Vec<Vec<u32>>,
}

impl CpuRenderer {
    /// A renderer that shares its work among these threads.
    pub fn new(workers: Workers) -> Self {
        Self {
            workers,
            level: Level::new(),
            batcher: Batcher::default(),
            bins: Vec::new(),
            pictures: Default::default(),
            layers: Vec::new(),
        }
    }

    /// Draws a whole frame into `pixels`: row by row, `0xAARRGGBB`, premultiplied. A surface with
    /// no width or height is left alone.
    ///
    /// # Panics
    /// If there are fewer pixels than `list.size` needs.
    pub fn render(&mut self, list: &DrawList, pixels: &mut [u32]) {
        self.draw(list, Some(list.clear), pixels);
    }

    /// The same, over what the pixels hold already.
    pub(crate) fn render_over(&mut self, list: &DrawList, pixels: &mut [u32]) {
        self.draw(list, None, pixels);
    }

    fn draw(&mut self, list: &DrawList, clear: Option<u32>, pixels: &mut [u32]) {
        let [width, height] = list.size.map(|side| side as usize);
        if width == 0 || height == 0 {
            return;
        }
        let Self { workers, level, batcher, bins, pictures, layers } = self;
        let surface = &mut pixels[..width * height];
        bins.resize_with(height.div_ceil(BAND_HEIGHT), Bin::default);
        layers.resize_with(layers.len().max(list.layers + 1), Vec::new);
        batcher.for_each_part(list, clear, |part| {
            let (work, number) =
                (bins::sort(&part, width, bins, pictures), usize::from(part.target.layer));
            let mut layer = std::mem::take(&mut layers[number]);
            if number > 0 && layer.len() < surface.len() {
                layer = vec![0; surface.len()];
            }
            let (pixels, surface) = match number {
                0 => (&mut *surface, &[][..]),
                _ => (&mut layer[..surface.len()], &*surface),
            };
            let painter = Painter { level: *level, part: &part, width, surface, layers, pictures };
            let bands = pixels.chunks_mut(width * BAND_HEIGHT).zip(&*bins).enumerate();
            let bands = bands.filter(|(_, (_, bin))| bin.clears || !bin.entries.is_empty());
            let paint = |(band, (pixels, bin))| painter.paint(pixels, band * BAND_HEIGHT, bin);
            if work < WORTH_SHARING {
                bands.for_each(paint)
            } else {
                workers.for_each(bands, paint)
            }
            layers[number] = layer;
        });
    }
}
