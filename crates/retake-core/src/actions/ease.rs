//! Easing curves.

use crate::math::{self, PI, TAU};

/// How a change is spread over its time. `In` starts gently, `Out` ends gently, `InOut` does both.
/// `Back` overshoots, `Elastic` springs and `Bounce` bounces, at that same end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the usual curves by their usual names")]
pub enum Ease {
    #[default]
    Linear,
    InSine,
    OutSine,
    InOutSine,
    InQuad,
    OutQuad,
    InOutQuad,
    InCubic,
    OutCubic,
    InOutCubic,
    InExpo,
    OutExpo,
    InOutExpo,
    InBack,
    OutBack,
    InOutBack,
    InElastic,
    OutElastic,
    InOutElastic,
    InBounce,
    OutBounce,
    InOutBounce,
}

/// The `In` form of each family, in the order of [`Ease`].
const CURVES: [fn(f32) -> f32; 7] = [
    |t| 1.0 - math::cos(t * PI / 2.0),
    |t| t * t,
    |t| t * t * t,
    |t| (math::pow(1024.0, t) - 1.0) / 1023.0,
    |t| t * t * (2.7 * t - 1.7),
    |t| (math::pow(1024.0, t) - 1.0) / 1023.0 * math::cos((1.0 - t) * TAU / 0.3),
    bounce,
];

impl Ease {
    /// How far along the change is, when it is `time` of the way from 0 to 1.
    pub fn at(self, time: f32) -> f32 {
        let Some(index) = (self as usize).checked_sub(1).filter(|_| time > 0.0 && time < 1.0)
        else {
            return time.clamp(0.0, 1.0);
        };
        let curve = CURVES[index / 3];
        match index % 3 {
            0 => curve(time),
            1 => 1.0 - curve(1.0 - time),
            _ if time < 0.5 => curve(2.0 * time) / 2.0,
            _ => 1.0 - curve(2.0 - 2.0 * time) / 2.0,
        }
    }
}

/// Three hops, each twice as long as the last, and then half of a fourth.
fn bounce(time: f32) -> f32 {
    let along = time * 11.0;
    let hops = [(0.0, 1.0), (1.0, 3.0), (3.0, 7.0)];
    let (from, to) = hops.into_iter().find(|&(_, to)| along < to).unwrap_or((7.0, 15.0));
    (along - from) * (to - along) / 16.0
}
