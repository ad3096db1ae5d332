//! Where the surface's pixels are in a quad that may be turned.

use retake_core::draw::{Area, Quad};
use retake_core::{Vec2, vec2};

/// A pair of a quad's opposite sides.
#[derive(Clone, Copy)]
pub struct Sides {
    /// At right angles to them, one pixel long, pointing away from the quad's origin.
    pub normal: Vec2,
    /// Half the distance between them.
    pub half: f32,
}

/// A quad as its centre and its two pairs of sides: left and right, then top and bottom.
#[derive(Clone, Copy)]
pub struct Plane {
    pub center: Vec2,
    pub sides: [Sides; 2],
}

impl Plane {
    /// `None` if the quad is flat, or too large to measure.
    #[inline(always)]
    pub fn of(quad: &Quad) -> Option<Self> {
        let frame = quad.frame();
        let sides = |along: Vec2, across: Vec2| {
            let normal = along.perpendicular() / along.length();
            let distance = normal.dot(across);
            Sides { normal: normal * distance.signum(), half: distance.abs() / 2.0 }
        };
        let sides = [sides(frame.y_axis, frame.x_axis), sides(frame.x_axis, frame.y_axis)];
        let center = frame.origin + (frame.x_axis + frame.y_axis) / 2.0;
        (sides[0].half > 0.0 && sides[1].half > 0.0).then_some(Self { center, sides })
    }

    /// Leaves out the columns of an area that neither the quad nor its smoothed edge reaches.
    #[inline(always)]
    pub fn narrow(&self, area: Area) -> Area {
        let mut bounds = area.bounds();
        let rows = vec2(bounds.min.y + 0.5, bounds.max.y - 0.5) - Vec2::ONE * self.center.y;
        for Sides { normal, half } in self.sides {
            // Sides that are nearly level rule out next to nothing.
            if normal.x.abs() > 1e-3 {
                let per_x = 1.0 / normal.x;
                let (middle, reach) = (rows * (-normal.y * per_x), (half + 0.5) * per_x.abs());
                bounds.min.x = bounds.min.x.max(self.center.x + middle.x.min(middle.y) - reach);
                bounds.max.x = bounds.max.x.min(self.center.x + middle.x.max(middle.y) + reach);
            }
        }
        area.within(bounds)
    }
}
