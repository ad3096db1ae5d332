//! A Gaussian blur: the picture is halved until the blur is a few of its pixels wide, and then
//! blurred across and down.

use super::{Number, Point, Program, Rgba, program};
use crate::draw::{Area, Canvas, Source};
use crate::{Vec2, math};
use std::sync::{Arc, LazyLock};

/// The widest blur that one pass makes, as a standard deviation in pixels.
const WIDEST: f32 = 2.2;
/// A pass reads this many pairs of pixels on each side, with one filtered sample for each pair.
const PAIRS: usize = 3;
const MOST_HALVINGS: u32 = 10;

static HALVE: LazyLock<Arc<Program>> =
    LazyLock::new(|| program(|| Rgba::sample(0, Point::here() * 2.0)));

/// Its values are the middle pixel's weight, and then each pair's weight and offset.
static ALONG_A_LINE: LazyLock<Arc<Program>> = LazyLock::new(|| {
    program(|| {
        let mut sum = Rgba::sample(0, Point::here()) * Number::value(0);
        for first in (0..PAIRS).map(|pair| 1 + 3 * pair) {
            let (weight, offset) = (Number::value(first), Point::value(first + 1));
            sum += Rgba::sample(0, Point::here() + offset) * weight;
            sum += Rgba::sample(0, Point::here() - offset) * weight;
        }
        sum
    })
});

#[derive(Clone, Copy)]
pub(super) struct Blur {
    pub halvings: u32,
    /// In the halved picture's pixels.
    deviation: f32,
}

impl Blur {
    /// The radius is in pixels of the surface, and is two standard deviations.
    pub fn new(radius: f32) -> Self {
        let mut blur = Self { halvings: 0, deviation: radius.max(0.0) / 2.0 };
        while blur.deviation > WIDEST && blur.halvings < MOST_HALVINGS {
            blur = Self { halvings: blur.halvings + 1, deviation: blur.deviation / 2.0 };
        }
        Self { deviation: blur.deviation.min(WIDEST), ..blur }
    }

    /// How many pixels of the surface it can spread a colour by.
    pub fn reach(self) -> f32 {
        (3.0 * self.deviation + 2.0) * (1 << self.halvings) as f32
    }

    /// Blurs what `first` colours. That is told the area to fill, and how often it has been halved.
    pub fn run(
        self,
        canvas: &mut Canvas,
        area: Area,
        first: impl FnOnce(&mut Canvas, Area, u32),
    ) -> Source {
        let (kept, spare) = (canvas.take_layer(), canvas.take_layer());
        let halvings_left = self.halvings.saturating_sub(1);
        // The passes go to and fro between the two layers, and must end on the first.
        let mut layers =
            if halvings_left.is_multiple_of(2) { [kept, spare] } else { [spare, kept] };
        let mut area = if self.halvings > 0 { area.halved() } else { area };
        canvas.overwrite(layers[0]);
        first(canvas, area, self.halvings.min(1));

        let mut pass = |program: &Arc<Program>, halves: bool, values: &[f32]| {
            let source = Source::layer(layers[0], area);
            (layers, area) = ([layers[1], layers[0]], if halves { area.halved() } else { area });
            canvas.overwrite(layers[0]);
            canvas.pass(program, &[source], u32::MAX, area, values);
        };
        (0..halvings_left).for_each(|_| pass(&HALVE, true, &[]));
        for way in [Vec2::RIGHT, Vec2::DOWN] {
            pass(&ALONG_A_LINE, false, &self.values(way));
        }
        canvas.free_layers_from(spare);
        Source::layer(kept, area)
    }

    fn values(self, way: Vec2) -> [f32; 1 + 3 * PAIRS] {
        let spread = 2.0 * self.deviation * self.deviation;
        let weight = |pixels: usize| math::exp(-((pixels * pixels) as f32) / spread);
        let total = 1.0 + 2.0 * (1..=2 * PAIRS).map(weight).sum::<f32>();
        let mut values = [1.0 / total; _];
        for (pair, values) in values[1..].as_chunks_mut().0.iter_mut().enumerate() {
            let (near, far) = (weight(2 * pair + 1), weight(2 * pair + 2));
            let offset = way * ((2 * pair + 1) as f32 + far / (near + far).max(f32::MIN_POSITIVE));
            *values = [(near + far) / total, offset.x, offset.y];
        }
        values
    }
}
