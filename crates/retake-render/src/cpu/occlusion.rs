//! Leaving out what a crowd of sprites hides.
//!
//! A band has as many rows as a word has bits, so one word tells which pixels of a column are hidden.

use super::bins::Entry;
use super::lanes::{WIDEST, counting};
use super::quads::{GROUP, pixels_of};
use super::{BAND_HEIGHT, band::Band};
use crate::batch::Part;
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::{Area, Quad, Texture};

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
        let whole = band.clip(part.list.surface());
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
                    let texture = batch.texture.filter(|_| can_hide(quad));
                    let solid = texture.map(|it| Solid::of(quad, it, [area.left, whole.top]));
                    if let Some(shown) = self.put_under(band.simd, area, whole.top, solid) {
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

    /// Puts a quad under those that came before, in the band that starts at `top`. Gives what shows of it.
    #[inline(always)]
    fn put_under<S: Simd>(
        &mut self,
        simd: S,
        area: Area,
        top: i32,
        solid: Option<Solid>,
    ) -> Option<Area> {
        let lanes = S::u32s::LEN;
        let rows = (((1u64 << area.height()) - 1) << (area.top - top)) as u32;
        let (mut shown_rows, mut first, mut end) = (S::u32s::splat(simd, 0), usize::MAX, 0);
        for at in (0..area.width()).step_by(lanes) {
            let inside = counting(simd).simd_lt((area.width() - at) as i32);
            let own = inside.to_vector().bitcast::<S::u32s>() & rows;
            let hidden = &mut self.hidden[area.left as usize + at..][..lanes];
            let before = S::u32s::from_slice(simd, hidden);
            let shows = !(own & !before).simd_eq(0).all_true();
            shown_rows |= own & !before;
            first = first.min(if shows { at } else { usize::MAX });
            end = if shows { at + lanes } else { end };
            if let Some(solid) = &solid {
                (before | own & solid.columns(simd, at)).store_slice(hidden);
            }
        }
        if end == 0 {
            return None;
        }
        let rows = shown_rows.as_slice().iter().fold(0, |all, rows| all | rows);
        Some(Area {
            left: area.left + first as i32,
            top: top + rows.trailing_zeros() as i32,
            right: area.right.min(area.left + end as i32),
            bottom: top + (u32::BITS - rows.leading_zeros()) as i32,
        })
    }
}

/// Which of a quad's pixels in a band are solid. They lie across two rows of its texture's words.
struct Solid<'a> {
    words: &'a [u32],
    stride: usize,
    shift: u32,
}

impl<'a> Solid<'a> {
    /// From a pixel in the band's first row.
    #[inline(always)]
    fn of(quad: &Quad, texture: &'a Texture, [from_x, from_y]: [i32; 2]) -> Self {
        let ([x, y, ..], [left, top]) = (quad.region(), quad.origin.map(|at| at as i32));
        let (row, stride) = ((i32::from(y) + from_y - top + 32) as usize, texture.width as usize);
        let first = row / 32 * stride + (i32::from(x) + from_x - left) as usize;
        Self { words: &texture.solid_bits()[first..], stride, shift: row as u32 % 32 }
    }

    #[inline(always)]
    fn columns<S: Simd>(&self, simd: S, first: usize) -> S::u32s {
        let upper = S::u32s::from_slice(simd, &self.words[first..][..S::u32s::LEN]);
        let lower = S::u32s::from_slice(simd, &self.words[first + self.stride..][..S::u32s::LEN]);
        upper >> self.shift | lower << 1 << (31 - self.shift)
    }
}
