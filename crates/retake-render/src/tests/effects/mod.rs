//! Groups, shaders, gradients, triangles and mipmaps, against values worked out by hand. Each test
//! binary includes this, and supplies `render`.

mod groups;
mod pictures;
mod shaders;
mod shapes;

use super::picture::Picture;
use super::render;
use super::scenes::frame;
use retake_core::draw::shader::{Number, Pixel, Point, Rgba};
use retake_core::draw::{Blend, Canvas, Filter, Gradient, Image, Shader, TextStyle, Vertex};
use retake_core::{Color, Rect, Transform, Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, PI};

const BELOW: Color = Color::rgb(200, 100, 50);
const NEW: Color = Color::rgb(51, 204, 102);
const LEFT: Rect = Rect::new(0.0, 0.0, 20.0, 40.0);
const MIDDLE: Rect = Rect::new(10.0, 10.0, 20.0, 20.0);

/// On a black surface of 40 x 40.
fn drawn(draw: impl FnOnce(&mut Canvas)) -> Picture {
    render(&frame([40, 40], draw))
}

fn over_below(draw: impl FnOnce(&mut Canvas)) -> Picture {
    drawn(|canvas| {
        canvas.fill(BELOW);
        draw(canvas);
    })
}

fn shaded(shader: &Shader, rect: Rect, color: Color) -> Picture {
    drawn(|canvas| canvas.shaded(shader, |canvas| canvas.rect(rect, color)))
}

/// A picture whose red is 6 times its x, and whose green is 6 times its y.
fn ramp_through(shader: &Shader) -> Picture {
    let ramp = Image::from_fn(40, 40, |x, y| Color::rgb(6 * x as u8, 6 * y as u8, 0));
    drawn(|canvas| canvas.shaded(shader, |canvas| canvas.image(&ramp, vec2(20.0, 20.0))))
}

#[track_caller]
fn assert_at(picture: &Picture, [x, y]: [usize; 2], wanted: [u8; 3]) {
    let [_, found @ ..] = picture.at(x, y).to_be_bytes();
    assert!(
        (0..3).all(|at| found[at].abs_diff(wanted[at]) <= 2),
        "({x}, {y}) is {found:?}, not {wanted:?}"
    );
}
