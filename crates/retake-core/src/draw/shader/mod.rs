//! Shaders: expressions for the colour of a pixel, which the CPU and a GPU can both work out.

mod apply;
mod blur;
mod graph;
mod number;
mod parameter;
mod pixel;
mod point;
mod program;
mod ready_made;
mod rgba;

pub(crate) use graph::program;
pub use number::{Condition, Number, Numbers};
pub use parameter::Parameter;
pub use pixel::Pixel;
pub use point::Point;
pub use program::{MOST_INPUTS, MOST_VALUES, Op, Program, Step};
pub use rgba::Rgba;

use crate::did_you_mean;
use pixel::{Distance, Input, MOST_PARAMETERS, Needs};
use std::{fmt, sync::Arc};

/// In pixels of the canvas.
const WIDEST_BLUR: f32 = 256.0;
const LONGEST_CHAIN: usize = 16;

struct Recipe {
    program: Arc<Program>,
    needs: Needs,
}

/// A way to change what was drawn, pixel by pixel. It is decoration: no tick can see what it does.
///
/// Put one on the [screen](crate::World::set_shader), a [body](crate::Body::shader), [anything
/// that is drawn](crate::Canvas::shaded) or a [change of scene](crate::Transition::through).
/// Clones cost next to nothing, and each has parameters of its own.
#[derive(Clone)]
pub struct Shader {
    recipe: Arc<Recipe>,
    parameters: [f32; MOST_PARAMETERS],
    next: Option<Arc<Shader>>,
}

impl Shader {
    /// A shader of your own. The closure runs once, now, to write down the expression; so a `for`
    /// in it repeats steps, and a choice for each pixel is made by [`Condition::select`].
    ///
    /// # Panics
    /// If it takes more than 4000 steps, or reads more than 100 colours.
    #[track_caller]
    pub fn new(color: impl FnOnce(&Pixel) -> Rgba) -> Self {
        let (_writing, pixel) = (graph::Writing::begin(), Pixel(Default::default()));
        let program = graph::compile(color(&pixel));
        Self::from_recipe(Recipe { program, needs: pixel.0.into_inner() })
    }

    #[track_caller]
    fn from_recipe(recipe: Recipe) -> Self {
        let defaults = recipe.needs.defaults.clone();
        let parameters = [0.0; MOST_PARAMETERS];
        let mut shader = Self { recipe: Arc::new(recipe), parameters, next: None };
        shader.store(0, &defaults);
        shader
    }

    /// The same shader, with a parameter [set](Self::set).
    #[track_caller]
    pub fn with(mut self, parameter: &str, value: impl Parameter) -> Self {
        self.set(parameter, value);
        self
    }

    /// Changes a parameter; in a [chain](Self::then), the first of that name. NaN and the
    /// infinities count as 0.
    ///
    /// # Panics
    /// If there is no such parameter of this type, or it makes a blur's radius more than 256.
    #[track_caller]
    pub fn set<P: Parameter>(&mut self, parameter: &str, value: P) {
        self.set_numbers(parameter, &value.to_numbers()[..P::NUMBERS]);
    }

    /// This shader, and then another on its result.
    ///
    /// # Panics
    /// If that makes a chain of more than 16.
    #[track_caller]
    pub fn then(self, next: Self) -> Self {
        let length = self.chain().chain(next.chain()).count();
        assert!(length <= LONGEST_CHAIN, "a chain can have {LONGEST_CHAIN} shaders, not {length}");
        let next = match self.next {
            Some(rest) => Arc::unwrap_or_clone(rest).then(next),
            None => next,
        };
        Self { next: Some(Arc::new(next)), ..self }
    }

    #[track_caller]
    pub(crate) fn numbers(&self, parameter: &str, count: usize) -> &[f32] {
        let (link, first) = self.find(parameter, count);
        &self.chain().nth(link).expect("it was found there").parameters[first..first + count]
    }

    #[track_caller]
    pub(crate) fn set_numbers(&mut self, parameter: &str, numbers: &[f32]) {
        let ((link, first), mut shader) = (self.find(parameter, numbers.len()), self);
        for _ in 0..link {
            shader = Arc::make_mut(shader.next.as_mut().expect("it was found there"));
        }
        shader.store(first, numbers);
    }

    /// With the first parameter of each shader in the chain scaled, as a change of scene does it.
    pub(crate) fn partly(&self, share: f32) -> Self {
        let next = self.next.as_ref().map(|next| Arc::new(next.partly(share)));
        let mut shader = Self { next, ..self.clone() };
        let count = self.recipe.needs.parameters.first().map_or(0, |&(.., count)| count);
        shader.parameters[..count].iter_mut().for_each(|number| *number *= share);
        shader
    }

    fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |shader| shader.next.as_deref())
    }

    /// Which link of the chain has a parameter, and where.
    #[track_caller]
    fn find(&self, name: &str, count: usize) -> (usize, usize) {
        let all = || {
            let links = self.chain().map(|shader| &shader.recipe.needs.parameters).enumerate();
            links.flat_map(|(link, parameters)| parameters.iter().map(move |one| (link, one)))
        };
        let Some((link, &(_, first, own_count))) = all().find(|(_, one)| one.0 == name) else {
            let names = all().map(|(_, one)| &one.0);
            panic!("this shader has no parameter named `{name}`{}", did_you_mean(name, names));
        };
        let [own, given] =
            [own_count, count].map(|count| ["an `f32`", "a `Vec2`", "a `Color`"][count / 2]);
        assert!(own_count == count, "the shader's parameter `{name}` is {own}, not {given}");
        (link, first)
    }

    #[track_caller]
    fn store(&mut self, first: usize, numbers: &[f32]) {
        for (stored, &number) in self.parameters[first..].iter_mut().zip(numbers) {
            *stored = if number.is_finite() { number } else { 0.0 };
        }
        for radius in self.blur_radii() {
            assert!(
                radius <= WIDEST_BLUR,
                "a blur's radius can be up to {WIDEST_BLUR}, not {radius}"
            );
        }
    }

    fn blur_radii(&self) -> impl Iterator<Item = f32> {
        self.recipe.needs.inputs.iter().filter_map(|input| match input {
            Input::Blurred(_, radius) => Some(self.distance(*radius)),
            Input::Image(_) => None,
        })
    }

    fn distance(&self, distance: Distance) -> f32 {
        match distance {
            Distance::Fixed(distance) => distance,
            Distance::Parameter(place) => self.parameters[place],
        }
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Shader");
        for shader in self.chain() {
            for (name, first, count) in &shader.recipe.needs.parameters {
                fields
                    .field(name, &format_args!("{:?}", &shader.parameters[*first..first + count]));
            }
        }
        fields.finish()
    }
}
