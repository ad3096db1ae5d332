//! The ground: two concave polygons, with a gorge between them.

use crate::style::{EARTH, GRASS};
use retake::prelude::*;

pub const LAND: Rect = Rect::new(0.0, -500.0, 3000.0, 1140.0);
/// The edges of the gorge.
pub const BANKS: [Vec2; 2] = [vec2(1000.0, 400.0), vec2(1320.0, 400.0)];
/// The middle of the level ground at the far end.
pub const KEEP: Vec2 = vec2(2600.0, 380.0);

/// The tops and bottoms of the hills on each side.
const WEST: &[Vec2] = &[
    vec2(0.0, 430.0),
    vec2(260.0, 430.0),
    vec2(480.0, 365.0),
    vec2(700.0, 445.0),
    vec2(920.0, 400.0),
    BANKS[0],
];
const EAST: &[Vec2] = &[
    BANKS[1],
    vec2(1400.0, 400.0),
    vec2(1580.0, 450.0),
    vec2(1860.0, 360.0),
    vec2(2040.0, 360.0),
    vec2(2230.0, 470.0),
    vec2(2400.0, KEEP.y),
    vec2(3000.0, KEEP.y),
];

#[derive(Clone, Debug)]
pub struct Hills {
    /// From the body's centre.
    turf: Vec<Vec2>,
}

pub fn spawn(world: &mut World) {
    for heights in [WEST, EAST] {
        let turf = smooth(heights);
        let feet = [turf[turf.len() - 1], turf[0]].map(|end| vec2(end.x, LAND.bottom()));
        let body = Body::polygon(&[&turf[..], &feet].concat()).solid().color(EARTH).layer(1);
        let turf = turf.iter().map(|&point| point - body.position).collect();
        world.spawn(Hills { turf }, body);
    }
}

/// A curve that is level at each of the points.
fn smooth(points: &[Vec2]) -> Vec<Vec2> {
    let mut curve = vec![points[0]];
    for &[from, to] in points.array_windows() {
        let steps = if from.y == to.y { 1 } else { 12 };
        curve.extend((1..=steps).map(|step| {
            let share = step as f32 / steps as f32;
            let eased = (1.0 - math::cos(share * math::PI)) / 2.0;
            vec2(math::lerp(from.x, to.x, share), math::lerp(from.y, to.y, eased))
        }));
    }
    curve
}

impl Actor for Hills {
    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        canvas.body(body);
        canvas.transformed(vec2(0.0, 5.0), |canvas| canvas.polyline(&self.turf, 12.0, GRASS));
    }
}
