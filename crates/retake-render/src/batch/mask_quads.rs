//! The quads and masks that stand for text and paths.

use retake_core::draw::{Area, Quad};

/// What has been made for one part of a frame.
#[derive(Default)]
pub struct MaskQuads {
    pub quads: Vec<Quad>,
    /// Each mask row by row, one after another.
    pub masks: Vec<u8>,
    /// Goes up with each `clear`, to tell whether an offset in `masks` still holds.
    pub generation: u64,
}

impl MaskQuads {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.masks.clear();
        self.generation += 1;
    }

    /// Covers all of an area.
    pub fn push_solid(&mut self, area: Area, color: u32) {
        self.push(area, [0, 0], color, Quad::SHAPE);
    }

    /// Covers an area as far as the mask at `offset` says.
    pub fn push_mask(&mut self, area: Area, offset: usize, color: u32) {
        self.push(area, [offset as u32, area.width() as u32], color, Quad::MASK);
    }

    fn push(&mut self, area: Area, detail: [u32; 2], color: u32, kind: u32) {
        self.quads.push(Quad {
            origin: [area.left as f32, area.top as f32],
            x_axis: [area.width() as f32, 0.0],
            y_axis: [0.0, area.height() as f32],
            detail,
            color,
            style: kind | Quad::SNAPPED,
        });
    }
}
