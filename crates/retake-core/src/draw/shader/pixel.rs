//! What a shader can ask about the pixel that it colours.

use super::graph::{compile, op_of};
use super::program::{MOST_INPUTS, MOST_VALUES, Op, Program};
use super::{Number, Parameter, Point, Rgba};
use crate::draw::{Filter, Image};
use std::cell::RefCell;
use std::sync::Arc;

/// Where each thing is among the values that a game's shader is given.
pub(super) mod slots {
    /// Transforms from the layer to the canvas, and from the canvas to the surface.
    pub const TO_CANVAS: usize = 0;
    pub const TO_SURFACE: usize = 6;
    /// The corner and size of what was drawn, on the canvas.
    pub const BOUNDS: usize = 12;
    pub const TIME: usize = 16;
    /// For each input, its pixels to one of the layer's.
    pub const INPUT_SCALES: usize = 17;
    pub const PARAMETERS: usize = INPUT_SCALES + super::MOST_INPUTS;
}

/// The most numbers in a shader's parameters.
pub(super) const MOST_PARAMETERS: usize = MOST_VALUES - slots::PARAMETERS;

/// A number that is known before any pixel is coloured.
#[derive(Clone, Copy)]
pub(super) enum Distance {
    Fixed(f32),
    /// Its place among the parameters' numbers.
    Parameter(usize),
}

/// A picture that a shader reads, beside what was drawn.
pub(super) enum Input {
    Image(Image),
    /// What a program gives, blurred by a radius.
    Blurred(Arc<Program>, Distance),
}

/// All that a shader asked for while it was written.
#[derive(Default)]
pub(super) struct Needs {
    /// Each name, with the place and the count of its numbers.
    pub parameters: Vec<(String, usize, usize)>,
    pub defaults: Vec<f32>,
    /// Inputs 1 and up.
    pub inputs: Vec<Input>,
    pub reaches: Vec<Distance>,
}

/// The pixel that a [`Shader`](super::Shader) colours. Positions are those of the canvas: the
/// screen's for the screen, and an actor's own for an actor.
pub struct Pixel(pub(super) RefCell<Needs>);

impl Pixel {
    /// The colour that was drawn here.
    pub fn color(&self) -> Rgba {
        own_pixel_of(0)
    }

    /// The colour that was drawn somewhere else. The edges of the screen carry on outward.
    #[doc(alias("sample"))]
    pub fn color_at(&self, position: impl Into<Point>) -> Rgba {
        Rgba::sample(0, position.into().transformed(slots::TO_SURFACE))
    }

    /// Where it is.
    pub fn position(&self) -> Point {
        Point::here().transformed(slots::TO_CANVAS)
    }

    /// The size of the screen, or of the box round what was drawn.
    pub fn size(&self) -> Point {
        Point::value(slots::BOUNDS + 2)
    }

    /// Where it is in that box: (0, 0) at the top left, and (1, 1) at the bottom right.
    pub fn uv(&self) -> Point {
        (self.position() - Point::value(slots::BOUNDS)) * (1.0 / self.size())
    }

    /// The scene's time in seconds.
    pub fn time(&self) -> Number {
        Number::value(slots::TIME)
    }

    /// An `f32`, a `Vec2` or a `Color` that the game can [`set`](super::Shader::set) or tween.
    ///
    /// # Panics
    /// If the name is taken, or the shader's parameters come to more than 31 numbers.
    #[track_caller]
    pub fn parameter<P: Parameter>(&self, name: &str, to_begin_with: P) -> P::InShader {
        let needs = &mut *self.0.borrow_mut();
        let first = needs.defaults.len();
        assert!(
            needs.parameters.iter().all(|(taken, ..)| taken != name),
            "this shader has two parameters named `{name}`; ask for it once, and keep the result"
        );
        assert!(
            first + P::NUMBERS <= MOST_PARAMETERS,
            "there is no room for `{name}`: a shader's parameters can have {MOST_PARAMETERS} numbers in all"
        );
        needs.parameters.push((name.into(), first, P::NUMBERS));
        needs.defaults.extend(&to_begin_with.to_numbers()[..P::NUMBERS]);
        P::in_shader(slots::PARAMETERS + first)
    }

    /// The colour of an image at a point from (0, 0), its top left, to (1, 1).
    ///
    /// # Panics
    /// If the shader has more than three images and blurs.
    #[track_caller]
    pub fn image(&self, image: &Image, uv: impl Into<Point>) -> Rgba {
        let is_same = |input: &Input| {
            matches!(input, Input::Image(known)
                if Arc::ptr_eq(&known.texture, &image.texture) && known.region == image.region)
        };
        let known = self.0.borrow().inputs.iter().position(is_same);
        let input = match known {
            Some(place) => place + 1,
            None => self.add_input(Input::Image(image.clone())),
        };
        let [left, top, ..] = image.region.map(f32::from);
        let at = uv.into() * image.size() + Point::new(left, top);
        Rgba::sample(
            input,
            if image.filter == Some(Filter::Nearest) { at.floor() + 0.5 } else { at },
        )
    }

    /// What `color` is here and round about, blurred. It costs much the same at any radius.
    ///
    /// # Panics
    /// If the radius is neither a plain number nor a parameter, or the shader has more than three
    /// images and blurs.
    #[track_caller]
    pub fn blurred(&self, color: Rgba, radius: impl Into<Number>) -> Rgba {
        own_pixel_of(self.add_input(Input::Blurred(compile(color), Distance::of(radius.into()))))
    }

    /// Lets the shader colour pixels this far outside what was drawn, as an outline must.
    ///
    /// # Panics
    /// If the distance is neither a plain number nor a parameter.
    #[track_caller]
    pub fn reach(&self, distance: impl Into<Number>) {
        self.0.borrow_mut().reaches.push(Distance::of(distance.into()));
    }

    #[track_caller]
    fn add_input(&self, input: Input) -> usize {
        let (inputs, most) = (&mut self.0.borrow_mut().inputs, MOST_INPUTS - 1);
        assert!(inputs.len() < most, "a shader can have {most} images and blurs in all");
        inputs.push(input);
        inputs.len()
    }
}

fn own_pixel_of(input: usize) -> Rgba {
    Rgba::sample(input, Point::here() * Number::value(slots::INPUT_SCALES + input))
}

impl Distance {
    #[track_caller]
    fn of(number: Number) -> Self {
        match op_of(number) {
            Op::Constant(bits) => Self::Fixed(f32::from_bits(bits)),
            Op::Value(slot) if usize::from(slot) >= slots::PARAMETERS => {
                Self::Parameter(usize::from(slot) - slots::PARAMETERS)
            }
            _ => panic!("a blur's radius or a reach must be a plain number or a parameter"),
        }
    }
}
