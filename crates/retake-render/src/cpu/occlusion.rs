//! Leaving out what a crowd of sprites hides.
//!
//! A band has as many rows as a word has bits, so one word tells which pixels of a column are hidden.

use super::bins::Entry;
use super::lanes::{WIDEST, counting};
use super::quads::{GROUP, pixels_of};
use super::{BAND_HEIGHT, band::Band};
use crate::batch::Part;
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::{Area, Quad};

const _: () = assert!(BAND_HEIGHT == u32::BITS as usize);

#[derive(Default)]
pub struct Occlusion {
    hidden: Vec<u32>,
    entries: Vec<Entry>,
    areas: Vec<Area>,
}

/// Whether its solid texels hide all that is below them.
#[inline(always)]
pub fn can_hide(quad: &Quad) -> bool {
    quad.is_unscaled() & (quad.color >> 24 == 255)
}

impl Occlusion {
    /// The entries that show, and for each an area that has all that shows of it.
    #[inline(always)]
    pub fn find_shown<S: Simd>(
        &mut self,
        band: &Band<S>,
        entries: &[Entry],
        part: &Part,
    ) -> (&[Entry], &[Area]) {
        let (simd, lanes, whole) = (band.simd, S::u32s::LEN, band.clip(part.list.surface()));
        self.hidden.clear();
        self.hidden.resize(whole.width() + WIDEST, 0);
        self.entries.clear();
        self.areas.clear();
        let mut areas = [Area::NONE; GROUP];
        for same_batch in entries.chunk_by(|a, b| a.batch() == b.batch()).rev() {
            let batch = part.batch(same_batch[0].batch());
            let clip = band.clip(batch.clip);
            for group in same_batch.rchunks(GROUP) {
                for (area, entry) in areas.iter_mut().zip(group) {
                    *area = pixels_of(&batch.quads[entry.place as usize], clip);
                }
                for (&entry, &area) in group.iter().zip(&areas).rev() {
                    let quad = &batch.quads[entry.place as usize];
                    let rows = (((1u64 << area.height()) - 1) << (area.top - whole.top)) as u32;
                    let solid = batch.texture.filter(|_| can_hide(quad)).map(|texture| {
                        let ([x, y, ..], [left, top]) =
                            (quad.region(), quad.origin.map(|at| at as i32));
                        let (row, stride) = (
                            (i32::from(y) + whole.top - top + 32) as usize,
                            texture.width as usize,
                        );
                        let first = row / 32 * stride + (i32::from(x) + area.left - left) as usize;
                        (&texture.solid_bits()[first..], stride, row as u32 % 32)
                    });

                    let (mut shown_rows, mut first, mut end) =
                        (S::u32s::splat(simd, 0), usize::MAX, 0);
                    for at in (0..area.width()).step_by(lanes) {
                        let inside = counting(simd).simd_lt((area.width() - at) as i32);
                        let own = inside.to_vector().bitcast::<S::u32s>() & rows;
                        let hidden = &mut self.hidden[area.left as usize + at..][..lanes];
                        let before = S::u32s::from_slice(simd, hidden);
                        let shows = !(own & !before).simd_eq(0).all_true();
                        shown_rows |= own & !before;
                        (first, end) = (
                            first.min(if shows { at } else { usize::MAX }),
                            if shows { at + lanes } else { end },
                        );
                        if let Some((words, stride, shift)) = solid {
                            let upper = S::u32s::from_slice(simd, &words[at..][..lanes]);
                            let lower = S::u32s::from_slice(simd, &words[at + stride..][..lanes]);
                            (before | own & (upper >> shift | lower << 1 << (31 - shift)))
                                .store_slice(hidden);
                        }
                    }
                    if end > 0 {
                        let rows = shown_rows.as_slice().iter().fold(0, |all, rows| all | rows);
                        let shown = Area {
                            left: area.left + first as i32,
                            top: whole.top + rows.trailing_zeros() as i32,
                            right: area.right.min(area.left + end as i32),
                            bottom: whole.top + (u32::BITS - rows.leading_zeros()) as i32,
                        };
                        self.entries.push(entry);
                        self.areas.push(shown);
                    }
                }
            }
        }
        self.entries.reverse();
        self.areas.reverse();
        (&self.entries, &self.areas)
    }
}
