//! The game's own shader: ice that creeps in from the edges of the screen.

use retake::draw::Shader;
use retake::draw::shader::{Number, Point};
use retake::prelude::*;

/// It lets what is drawn show only as frost. Its parameter `cold` goes from 0, for none, to 1.
pub fn shader() -> Shader {
    Shader::new(|pixel| {
        let (at, cold) = (pixel.position(), pixel.parameter("cold", 0.0));
        // Noise that is stretched along a line looks like needles, and ice has three such lines.
        let mut needles = Number::from(0.0);
        for angle in [0.3, 1.35, 2.4] {
            let way = Vec2::from_angle(angle);
            let stretched = Point::new(at.dot(way) / 34.0, at.dot(way.perpendicular()) / 2.6);
            needles = needles.max(stretched.noise());
        }
        let from_middle = (pixel.uv() - 0.5).length() + (at / 60.0).noise() * 0.12;
        let thickness = (from_middle + cold * 0.65).smoothstep(0.8, 1.3);
        pixel.color()
            * (thickness * 0.45
                + (needles + thickness * 0.35).smoothstep(0.85, 1.25) * thickness.sqrt() * 0.5)
    })
}
