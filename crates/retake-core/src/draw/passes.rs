//! The steps of a frame that run a program on each pixel, and the layers that they read.

use super::shader::{MOST_INPUTS, Program};
use super::{Area, Canvas, Image, Item, Run, Texture};
use crate::geometry::Affine;
use std::{ops::Range, sync::Arc};

/// How a renderer joins a new colour to the one below. Both are premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mixing {
    /// `new + below * (1 - new.alpha)`.
    #[default]
    Over,
    /// `below * (new + 1 - new.alpha)`, with the alpha below.
    Multiply,
    /// `new + below * (1 - new)`.
    Screen,
    /// `below - new`, with the alpha below.
    Subtract,
    /// `below * (1 - new.alpha)`.
    Erase,
    /// `new + below`.
    Plus,
    /// `new`. It is only for passes.
    Replace,
}

/// What runs are drawn on, and how. Layer 0 is the surface, and the others are as large.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "said above")]
pub struct Target {
    pub layer: u8,
    pub mixing: Mixing,
}

/// A picture that a pass can read.
#[derive(Clone, Debug)]
pub enum Picture {
    /// Never the one that the pass draws on.
    Layer(u8),
    /// That of an image.
    Texture(Arc<Texture>),
    /// [`DrawList::table`](super::DrawList::table).
    Table,
}

/// One of a pass's inputs.
#[derive(Clone, Debug)]
pub struct Source {
    /// `None` if the program does not read it.
    pub picture: Option<Picture>,
    /// The part that may be read. It is not empty.
    pub area: Area,
}

impl Source {
    /// For an input that is not read.
    pub const NONE: Self = Self { picture: None, area: Area::NONE };

    /// A part of a layer.
    pub fn layer(layer: u8, area: Area) -> Self {
        Self { picture: Some(Picture::Layer(layer)), area }
    }

    pub(crate) fn image(image: &Image) -> Self {
        let [left, top, width, height] = image.region.map(i32::from);
        let area = Area { left, top, right: left + width, bottom: top + height };
        Self { picture: Some(Picture::Texture(image.texture.clone())), area }
    }

    pub(crate) fn layer_number(&self) -> Option<u8> {
        if let Some(Picture::Layer(layer)) = self.picture { Some(layer) } else { None }
    }
}

/// A program, run on one or more patches of a layer in turn.
#[derive(Clone, Debug)]
pub struct Pass {
    /// What colours each pixel.
    pub program: Arc<Program>,
    /// What it reads.
    pub inputs: [Source; MOST_INPUTS],
    /// What its result is multiplied by, as in a [`Quad`](super::Quad).
    pub tint: u32,
    /// Its place in [`DrawList::patches`](super::DrawList::patches). Each patch is the four edges of its area,
    /// and then the program's values.
    pub patches: Range<usize>,
}

impl Pass {
    /// How many numbers make a patch.
    pub fn patch_length(&self) -> usize {
        4 + self.program.values
    }
}

impl Area {
    /// That of a patch.
    #[inline]
    pub fn of_patch(patch: &[f32]) -> Self {
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|edge| patch[edge] as i32);
        Self { left, top, right, bottom }
    }
}

impl Affine {
    /// As [`Point::transformed`](super::shader::Point::transformed) reads it.
    pub(crate) fn shader_values(&self) -> [f32; 6] {
        let Self { origin, x_axis, y_axis } = self;
        [origin.x, origin.y, x_axis.x, x_axis.y, y_axis.x, y_axis.y]
    }
}

impl Canvas<'_> {
    /// Runs a program on an area of the present target.
    pub(crate) fn pass(
        &mut self,
        program: &Arc<Program>,
        inputs: &[Source],
        tint: u32,
        area: Area,
        values: &[f32],
    ) {
        self.begin_pass(program, inputs, tint);
        self.add_patch(area, values);
    }

    pub(crate) fn begin_pass(&mut self, program: &Arc<Program>, inputs: &[Source], tint: u32) {
        let list = &mut *self.list;
        list.reads_surface |= inputs.iter().any(|input| input.layer_number() == Some(0));
        let inputs =
            std::array::from_fn(|place| inputs.get(place).cloned().unwrap_or(Source::NONE));
        list.runs.push(Run { item: Item::Pass(list.passes.len()), clip: Area::NONE });
        let patches = list.patches.len()..list.patches.len();
        list.passes.push(Pass { program: program.clone(), inputs, tint, patches });
    }

    /// Adds to the pass that has just begun. A value that is not finite counts as 0.
    pub(crate) fn add_patch(&mut self, area: Area, values: &[f32]) {
        let list = &mut *self.list;
        let (Some(pass), Some(run)) = (list.passes.last_mut(), list.runs.last_mut()) else {
            return;
        };
        if !area.is_empty() {
            list.patches
                .extend([area.left, area.top, area.right, area.bottom].map(|edge| edge as f32));
            let given = |slot| values.get(slot).copied().filter(|value: &f32| value.is_finite());
            list.patches.extend((0..pass.program.values).map(|slot| given(slot).unwrap_or(0.0)));
            (pass.patches.end, run.clip) = (list.patches.len(), run.clip.union(area));
        }
    }

    /// Sends what follows to a target, and gives the place of the run that says so.
    pub(crate) fn aim(&mut self, target: Target) -> usize {
        let list = &mut *self.list;
        list.layers = list.layers.max(usize::from(target.layer));
        list.runs.push(Run { item: Item::Target(target), clip: Area::NONE });
        list.runs.len() - 1
    }

    /// Sends what follows to the canvas's own layer again.
    pub(crate) fn resume(&mut self) {
        self.aim(Target { layer: self.state.layer, mixing: self.state.blend.mixing() });
    }

    /// Lets the passes that follow replace what is on a layer.
    pub(crate) fn overwrite(&mut self, layer: u8) {
        self.aim(Target { layer, mixing: Mixing::Replace });
    }
}
