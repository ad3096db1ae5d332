//! Dividing the screen into rows, columns and grids.

use crate::draw::Align;
use crate::{Rect, Vec2, vec2};

/// In a [row](Layout::row) or a [column](Layout::column): an equal share of the room that is left.
pub const FILL: f32 = f32::INFINITY;

/// A part of the screen, which can be divided further. [`View::layout`](crate::View::layout) gives
/// all of it. Each part keeps its whole's gap and direction.
///
/// In a language that is read from right to left, left and right change places.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    /// Where it is.
    pub rect: Rect,
    gap: f32,
    pub(crate) mirrored: bool,
}

impl From<Rect> for Layout {
    fn from(rect: Rect) -> Self {
        Self { rect, ..Self::default() }
    }
}

impl From<Layout> for Rect {
    fn from(layout: Layout) -> Self {
        layout.rect
    }
}

impl Layout {
    /// With so many pixels between its parts.
    pub fn gap(self, gap: f32) -> Self {
        Self { gap, ..self }
    }

    /// Smaller by so many pixels on every side.
    #[doc(alias("margin", "inset"))]
    pub fn padding(self, padding: f32) -> Self {
        self.anchor(Align::Center, self.rect.size() - Vec2::ONE * (2.0 * padding))
    }

    /// A part of this size, or of as much as fits, against a side or in a corner or the middle.
    pub fn anchor(self, align: Align, size: Vec2) -> Self {
        let size = size.min(self.rect.size()).max(Vec2::ZERO);
        let corner = (self.rect.size() - size) * align.anchor();
        self.part(corner, size)
    }

    /// Parts of these widths, side by side. If they are too wide, they all shrink.
    pub fn row<const N: usize>(self, widths: [f32; N]) -> [Self; N] {
        let height = self.rect.height;
        self.spans(widths, self.rect.width)
            .map(|[x, width]| self.part(vec2(x, 0.0), vec2(width, height)))
    }

    /// Parts of these heights, from the top down. If they are too tall, they all shrink.
    pub fn column<const N: usize>(self, heights: [f32; N]) -> [Self; N] {
        let width = self.rect.width;
        self.spans(heights, self.rect.height)
            .map(|[y, height]| self.part(vec2(0.0, y), vec2(width, height)))
    }

    /// Equal cells, in the order of reading.
    pub fn grid(self, columns: usize, rows: usize) -> impl Iterator<Item = Self> {
        let counts = vec2(columns as f32, rows as f32);
        let gap = (Vec2::ONE * self.gap).min(self.rect.size() / counts);
        let step = (self.rect.size() + gap) / counts;
        (0..columns.saturating_mul(rows)).map(move |index| {
            let cell = vec2((index % columns) as f32, (index / columns) as f32);
            self.part(cell * step, step - gap)
        })
    }

    /// An alignment as it is in this layout's direction.
    pub(super) fn turn(self, align: Align) -> Align {
        if self.mirrored { align.mirrored() } else { align }
    }

    /// `corner` is counted from where reading starts.
    fn part(self, corner: Vec2, size: Vec2) -> Self {
        let x = if self.mirrored { self.rect.width - corner.x - size.x } else { corner.x };
        Self { rect: Rect::new(self.rect.x + x, self.rect.y + corner.y, size.x, size.y), ..self }
    }

    /// Where each part starts, and its length.
    fn spans<const N: usize>(self, lengths: [f32; N], room: f32) -> [[f32; 2]; N] {
        let lengths = lengths.map(|length| length.max(0.0));
        let gaps = self.gap * N.saturating_sub(1) as f32;
        let taken = gaps + lengths.iter().filter(|&&length| length != FILL).sum::<f32>();
        let fills = lengths.iter().filter(|&&length| length == FILL).count();
        let share = (room - taken).max(0.0) / fills.max(1) as f32;
        let scale = if taken > room.max(0.0) { room.max(0.0) / taken } else { 1.0 };
        let mut next = 0.0;
        lengths.map(|length| {
            let (start, length) = (next, if length == FILL { share } else { length * scale });
            next += length + self.gap * scale;
            [start, length]
        })
    }
}
