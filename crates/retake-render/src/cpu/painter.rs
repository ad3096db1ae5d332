//! Painting all that is listed for one band.

use super::band::Band;
use super::bins::{Bin, Entry};
use super::interpreter::{Patch, Register};
use super::quads::{self, Buffers, pixels_of};
use super::small::Pictures;
use super::texels::Texels;
use crate::batch::Part;
use fearless_simd::{Level, dispatch};
use retake_core::draw::{Area, COPY, Mixing, Picture, RAYS, Source};
use std::cell::RefCell;

thread_local! {
    static BUFFERS: RefCell<Box<Buffers>> = RefCell::default();
    static REGISTERS: RefCell<Vec<Register>> = const { RefCell::new(Vec::new()) };
    /// A band that is clear between uses.
    static SPARE_BAND: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

/// What all the bands of a part have in common.
pub struct Painter<'a> {
    pub level: Level,
    pub part: &'a Part<'a>,
    pub width: usize,
    /// For passes to read. The one that is being drawn on is empty here.
    pub surface: &'a [u32],
    pub layers: &'a [Vec<u32>],
    pub pictures: &'a Pictures,
}

impl Painter<'_> {
    /// `pixels` are whole rows, from row `top` down.
    pub fn paint(&self, pixels: &mut [u32], top: usize, bin: &Bin) {
        let rows = Area {
            left: 0,
            top: top as i32,
            right: self.width as i32,
            bottom: (top + pixels.len() / self.width) as i32,
        };
        if let Some((area, color)) = self.part.clear.filter(|_| bin.clears) {
            self.fill(pixels, rows, area, color);
        }
        for alike in bin.entries.chunk_by(|a, b| !(a.is_patch() | b.is_patch())) {
            if alike[0].is_patch() {
                self.paint_patch(pixels, rows, alike[0]);
            } else if self.part.target.mixing == Mixing::Over {
                self.paint_quads(pixels, top, alike, bin.is_crowded(self.width));
            } else {
                alike.iter().for_each(|&entry| self.mix_quad(pixels, rows, entry));
            }
        }
    }

    fn fill(&self, pixels: &mut [u32], rows: Area, area: Area, color: u32) {
        let area = rows.within(area.bounds());
        let rows = pixels.chunks_mut(self.width).skip((area.top - rows.top) as usize);
        dispatch!(self.level, _simd => for row in rows.take(area.height()) {
            row[area.left as usize..area.right as usize].fill(color);
        });
    }

    /// Not inlined, so that there is one copy of the painting code for each instruction set.
    #[inline(never)]
    fn paint_quads(&self, pixels: &mut [u32], top: usize, entries: &[Entry], is_crowded: bool) {
        BUFFERS.with_borrow_mut(|buffers| {
            dispatch!(self.level, simd => quads::paint(Band::new(simd, pixels, self.width, top), entries, self.part, self.pictures, buffers, is_crowded));
        });
    }

    /// Quads know only how to go over things, so for any other mixing each is painted apart first.
    fn mix_quad(&self, pixels: &mut [u32], rows: Area, entry: Entry) {
        let batch = self.part.batch(entry.batch());
        let area = pixels_of(&batch.quads[entry.place as usize], rows.within(batch.clip.bounds()));
        SPARE_BAND.with_borrow_mut(|spare| {
            spare.resize(spare.len().max(pixels.len()), 0);
            let spare = &mut spare[..pixels.len()];
            self.paint_quads(spare, rows.top as usize, &[entry], false);
            let inputs = &[Texels::new(spare, self.width, rows.top, area); _];
            let mixing = self.part.target.mixing;
            self.run(
                pixels,
                rows,
                &Patch { program: &COPY, inputs, values: &[], area, tint: u32::MAX, mixing },
            );
            self.fill(spare, rows, area, 0);
        });
    }

    fn paint_patch(&self, pixels: &mut [u32], rows: Area, entry: Entry) {
        let pass = self.part.batch(entry.batch()).pass.expect("a patch is in a pass");
        let patch = &self.part.patches_of(pass)[entry.place as usize * pass.patch_length()..];
        let patch = Patch {
            program: &pass.program,
            inputs: &pass.inputs.each_ref().map(|input| self.texels_of(input)),
            values: &patch[4..],
            area: rows.within(Area::of_patch(patch).bounds()),
            tint: pass.tint,
            mixing: self.part.target.mixing,
        };
        self.run(pixels, rows, &patch);
    }

    #[inline(never)]
    fn run(&self, pixels: &mut [u32], rows: Area, patch: &Patch) {
        REGISTERS.with_borrow_mut(|registers| {
            dispatch!(self.level, simd => patch.draw(Band::new(simd, pixels, self.width, rows.top as usize), registers));
        });
    }

    fn texels_of<'a>(&'a self, source: &'a Source) -> Texels<'a> {
        let (pixels, stride) = match &source.picture {
            None => return Texels::default(),
            Some(Picture::Layer(0)) => (self.surface, self.width),
            Some(Picture::Layer(layer)) => (&self.layers[usize::from(*layer)][..], self.width),
            Some(Picture::Texture(texture)) => (&texture.pixels[..], texture.width as usize),
            Some(Picture::Table) => (&self.part.list.table[..], RAYS),
        };
        Texels::new(pixels, stride, 0, source.area)
    }
}
