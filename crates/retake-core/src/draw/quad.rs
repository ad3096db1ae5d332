//! The one thing that a renderer fills.

use crate::geometry::{Affine, Bounds};

/// A parallelogram to fill.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The corner where the picture's top left goes.
    pub origin: [f32; 2],
    /// From there to the top right.
    pub x_axis: [f32; 2],
    /// From there to the bottom left.
    pub y_axis: [f32; 2],
    /// What this means depends on `style`.
    pub detail: [u32; 2],
    /// `0xAARRGGBB`, premultiplied. With an alpha of zero it adds light.
    pub color: u32,
    /// One of the four kinds, and perhaps [`SNAPPED`](Self::SNAPPED), [`TILE`](Self::TILE) or [`DOT`](Self::DOT).
    pub style: u32,
}

impl Quad {
    /// Part of a texture. `detail` is `[x | y << 16, width | height << 16]`.
    pub const NEAREST: u32 = 0;
    /// The same, filtered.
    pub const LINEAR: u32 = 1;
    /// A rounded box. `detail` is the bits of its radius and of its outline's width (0 to fill).
    pub const SHAPE: u32 = 2;
    /// A coverage mask. `detail` is its offset among the frame's masks, and its width.
    pub const MASK: u32 = 3;
    /// The quad is upright and its edges are on whole pixels, so they need no smoothing.
    pub const SNAPPED: u32 = 4;
    /// The picture meets others edge to edge, so smoothing its edges would leave a seam.
    pub const TILE: u32 = 8;
    /// The shape is an upright, filled circle, from 1 to [`LARGEST_DOT`](Self::LARGEST_DOT) pixels across.
    pub const DOT: u32 = 16;
    /// In pixels.
    pub const LARGEST_DOT: f32 = 15.0;

    /// One of the four kinds.
    #[inline]
    pub fn kind(&self) -> u32 {
        self.style & 3
    }

    /// Whether it is [`SNAPPED`](Self::SNAPPED).
    #[inline]
    pub fn is_snapped(&self) -> bool {
        self.style & Self::SNAPPED != 0
    }

    /// Whether it is a picture with one texel to each pixel, the right way round.
    #[inline(always)]
    pub fn is_unscaled(&self) -> bool {
        let [.., width, height] = self.region().map(f32::from);
        (self.style & (Self::SNAPPED | Self::SHAPE) == Self::SNAPPED)
            & (self.x_axis[0] == width)
            & (self.y_axis[1] == height)
    }

    /// The x, y, width and height of its part of the texture.
    #[inline]
    pub fn region(&self) -> [u16; 4] {
        let [corner, size] = self.detail;
        [corner as u16, (corner >> 16) as u16, size as u16, (size >> 16) as u16]
    }

    /// The `detail` for a part of a texture.
    #[inline]
    pub fn detail_for([x, y, width, height]: [u16; 4]) -> [u32; 2] {
        [u32::from(x) | u32::from(y) << 16, u32::from(width) | u32::from(height) << 16]
    }

    /// A quad that is the unit square, taken through `frame`.
    #[inline]
    pub fn new(frame: Affine, detail: [u32; 2], color: u32, style: u32) -> Self {
        let Affine { origin, x_axis, y_axis } = frame;
        let (origin, x_axis, y_axis) = (origin.into(), x_axis.into(), y_axis.into());
        Self { origin, x_axis, y_axis, detail, color, style }
    }

    /// The transform from the unit square to the quad.
    #[inline]
    pub fn frame(&self) -> Affine {
        Affine {
            origin: self.origin.into(),
            x_axis: self.x_axis.into(),
            y_axis: self.y_axis.into(),
        }
    }

    /// Everything that it can colour, its smoothed edge included.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        let Affine { origin, x_axis, y_axis } = self.frame();
        let bounds =
            Bounds::around(origin + (x_axis + y_axis) / 2.0, (x_axis.abs() + y_axis.abs()) / 2.0);
        if self.is_snapped() { bounds } else { bounds.grown(0.75) }
    }
}
