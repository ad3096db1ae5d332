//! Listing each quad and patch for the bands that it touches.

use super::BAND_HEIGHT;
use super::quads::{is_opaque, pixels_of};
use crate::batch::Part;
use retake_core::draw::{Area, Mixing};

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
}

/// Fills the bins, and gives a measure of the work in them: about the pixels of as many sprites.
pub fn sort(part: &Part, width: usize, bins: &mut [Bin]) -> u64 {
    let cleared = part.clear.map_or(Area::NONE, |(area, _)| area);
    let (cleared_bands, mut work) = (bands_of(cleared), pixels_in(cleared) / 4);
    for (band, bin) in bins.iter_mut().enumerate() {
        bin.clears = cleared_bands.contains(&band);
        bin.entries.clear();
    }
    for (batch_place, batch) in (0..).zip(part.batches()) {
        for (place, quad) in (0..).zip(batch.quads) {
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
                    bin.clears = false;
                    bin.entries.clear();
                }
            }
            work += pixels_in(area) + 100;
            for bin in &mut bins[bands_of(area)] {
                bin.entries.push(Entry { batch: batch_place, place });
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
