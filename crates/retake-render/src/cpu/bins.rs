//! Listing each quad and patch for the bands that it touches.

use super::BAND_HEIGHT;
use super::occlusion::can_hide;
use super::quads::{is_opaque, pixels_of};
use super::small::Pictures;
use crate::batch::Part;
use retake_core::draw::{Area, Mixing, Quad};

/// A band is crowded once this many sprites lie on each column, of those with so many pixels or more.
const CROWD_DEPTH: usize = 12;
const LARGE: u64 = 400;

/// A quad or a patch, by the place of its batch and its own place in that.
#[derive(Clone, Copy)]
pub struct Entry {
    batch: u32,
    pub place: u32,
}

impl Entry {
    const PATCH: u32 = 1 << 31;

    #[inline(always)]
    pub fn batch(self) -> usize {
        (self.batch & !Self::PATCH) as usize
    }

    #[inline(always)]
    pub fn is_patch(self) -> bool {
        self.batch & Self::PATCH != 0
    }
}

/// What one band has to paint.
#[derive(Default)]
pub struct Bin {
    pub clears: bool,
    /// Back to front.
    pub entries: Vec<Entry>,
    /// The widths of the large sprites among them that can hide others, summed.
    crowd: usize,
}

impl Bin {
    /// Whether it is worth finding what is hidden.
    pub fn is_crowded(&self, width: usize) -> bool {
        self.crowd > CROWD_DEPTH * width
    }
}

/// Fills the bins and the pictures, and gives a measure of the work in them: about the pixels of as many sprites.
pub fn sort(part: &Part, width: usize, bins: &mut [Bin], pictures: &mut Pictures) -> u64 {
    pictures.clear();
    let cleared = part.clear.map_or(Area::NONE, |(area, _)| area);
    let (cleared_bands, mut work) = (bands_of(cleared), pixels_in(cleared) / 4);
    for (band, bin) in bins.iter_mut().enumerate() {
        (bin.clears, bin.crowd) = (cleared_bands.contains(&band), 0);
        bin.entries.clear();
    }
    for (batch_place, batch) in (0..).zip(part.batches()) {
        let quads = if batch.clip.is_empty() { &[][..] } else { batch.quads };
        for (place, quad) in (0..).zip(quads) {
            let entry = Entry { batch: batch_place, place };
            if quad.style & Quad::DOT != 0 && part.target.mixing == Mixing::Over {
                // These come in great numbers, hide nothing, and need only their rows.
                let band_at = |y: f32| {
                    (y as i32).max(batch.clip.top).min(batch.clip.bottom - 1) as usize / BAND_HEIGHT
                };
                let (first, last) =
                    (band_at(quad.origin[1]), band_at(quad.origin[1] + quad.y_axis[1]));
                bins[first].entries.push(entry);
                if last != first {
                    bins[last].entries.push(entry);
                }
                work += 100;
                continue;
            }
            let area = pixels_of(quad, batch.clip);
            if area.is_empty() {
                continue;
            }
            if area.width() == width
                && part.target.mixing == Mixing::Over
                && is_opaque(quad, &batch)
            {
                let hidden = bins.iter_mut().take(area.bottom as usize / BAND_HEIGHT);
                for bin in hidden.skip((area.top as usize).div_ceil(BAND_HEIGHT)) {
                    (bin.clears, bin.crowd) = (false, 0);
                    bin.entries.clear();
                }
            }
            if let Some(texture) = batch.texture.filter(|_| !quad.is_snapped()) {
                pictures.add(quad, texture);
            }
            work += pixels_in(area) + 100;
            let crowd = if pixels_in(area) >= LARGE && can_hide(quad) { area.width() } else { 0 };
            for bin in &mut bins[bands_of(area)] {
                bin.entries.push(entry);
                bin.crowd += crowd;
            }
        }
        let Some(pass) = batch.pass else { continue };
        for (place, patch) in (0..).zip(part.patches_of(pass).chunks(pass.patch_length())) {
            let area = Area::of_patch(patch);
            work += pixels_in(area) * (1 + pass.program.steps.len() as u64 / 4);
            for bin in &mut bins[bands_of(area)] {
                bin.entries.push(Entry { batch: batch_place | Entry::PATCH, place });
            }
        }
    }
    work
}

#[inline(always)]
fn bands_of(area: Area) -> std::ops::Range<usize> {
    area.top as usize / BAND_HEIGHT..(area.bottom as usize).div_ceil(BAND_HEIGHT)
}

#[inline(always)]
fn pixels_in(area: Area) -> u64 {
    area.width() as u64 * area.height() as u64
}
