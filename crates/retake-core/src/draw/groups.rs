//! Drawing things apart, on a layer, and then as one: groups and stencils.

use super::canvas::State;
use super::shader::{Point, Program, Rgba, program};
use super::{Area, Blend, Canvas, Mixing, Source, Target};
use crate::error::abandon;
use crate::{Color, Error};
use std::sync::{Arc, LazyLock};

/// Of groups, stencils, shaders, gradients and lights together.
const DEEPEST: u8 = 16;

/// Gives its input as it is.
pub static COPY: LazyLock<Arc<Program>> = LazyLock::new(|| program(|| here(0)));
/// Gives its second input, as far as its first is solid.
static MASKED: LazyLock<Arc<Program>> = LazyLock::new(|| program(|| here(1) * here(0).a));

fn here(input: usize) -> Rgba {
    Rgba::sample(input, Point::here())
}

/// A layer that is being drawn on.
pub(crate) struct OpenLayer {
    pub(super) outside: State,
    layer: u8,
    /// The place of the run that begins it.
    start: usize,
}

impl Canvas<'_> {
    /// Draws things apart, and then blends them as one picture. A [tint](Self::tinted) round it
    /// fades that picture, so its parts do not show through each other.
    pub fn group(&mut self, blend: Blend, draw: impl FnOnce(&mut Self)) {
        let group = self.open_layer();
        draw(self);
        self.close_group(blend, group);
    }

    /// Lets `draw` show only where `shape` has drawn, as far as that is solid. The shape can be
    /// anything, text and images too, and does not show itself.
    #[doc(alias("mask"))]
    pub fn stencil(&mut self, shape: impl FnOnce(&mut Self), draw: impl FnOnce(&mut Self)) {
        self.with_stencil(false, shape, draw);
    }

    /// Lets `draw` show only where `shape` has not drawn.
    pub fn inverted_stencil(
        &mut self,
        shape: impl FnOnce(&mut Self),
        draw: impl FnOnce(&mut Self),
    ) {
        self.with_stencil(true, shape, draw);
    }

    /// What is below is copied, one of the two is drawn on, and the copy goes back through the
    /// shape. So `draw` blends with what is below just as it would with no stencil.
    fn with_stencil(
        &mut self,
        inverted: bool,
        shape: impl FnOnce(&mut Self),
        draw: impl FnOnce(&mut Self),
    ) {
        let group = self.open_layer();
        shape(self);
        let (_, mask) = self.close_layer(&group, 0.0);
        let (area, copy) = (mask.area, self.copy_of_below(mask.area));
        self.state.depth += 1;
        if !inverted {
            (self.state.layer, self.state.clip) = (copy, area);
        }
        self.resume();
        draw(self);

        let (layer, inputs) = (group.outside.layer, [mask, Source::layer(copy, area)]);
        for (mixing, program) in [(Mixing::Erase, &COPY), (Mixing::Plus, &MASKED)] {
            self.aim(Target { layer, mixing });
            self.pass(program, &inputs, u32::MAX, area, &[]);
        }
        self.end_group(group);
    }

    /// As [`group`](Self::group), but a program joins its two inputs: the group, and what is below.
    pub(crate) fn group_by(&mut self, program: &Arc<Program>, draw: impl FnOnce(&mut Self)) {
        let group = self.open_layer();
        // The program is given what is drawn as it would show, so that a tint counts as its colour.
        self.state.tint = group.outside.tint;
        draw(self);
        let (area, source) = self.close_layer(&group, 0.0);
        let below = Source::layer(self.copy_of_below(area), area);
        self.resume();
        self.pass(program, &[source, below], u32::MAX, area, &[]);
        self.end_group(group);
    }

    fn close_group(&mut self, blend: Blend, group: OpenLayer) {
        let (area, source) = self.close_layer(&group, 0.0);
        self.blended(blend, |canvas| {
            canvas.resume();
            canvas.pass(&COPY, &[source], canvas.ink(Color::WHITE), area, &[]);
        });
        self.end_group(group);
    }

    fn copy_of_below(&mut self, area: Area) -> u8 {
        let copy = self.take_layer();
        self.overwrite(copy);
        self.pass(&COPY, &[Source::layer(self.state.layer, area)], u32::MAX, area, &[]);
        copy
    }

    /// Goes on drawing on a clear layer, with no tint.
    pub(crate) fn open_layer(&mut self) -> OpenLayer {
        let outside = self.state;
        if outside.depth >= DEEPEST {
            abandon(Error::new(format!(
                "groups, stencils and shaders are drawn inside each other more than {DEEPEST} deep"
            )));
        }
        let (layer, depth) = (self.take_layer(), outside.depth + 1);
        self.state = State { layer, depth, tint: Color::WHITE, blend: Blend::Alpha, ..outside };
        OpenLayer { outside, layer, start: self.aim(Target { layer, mixing: Mixing::Over }) }
    }

    /// Gives the area that was drawn on, and the layer to read, which is clear for a margin round that.
    pub(crate) fn close_layer(&mut self, open: &OpenLayer, margin: f32) -> (Area, Source) {
        self.state = open.outside;
        let drawn = self.list.area_drawn(open.layer, open.start);
        let grown = self.state.clip.within(drawn.bounds().grown(margin.ceil()));
        let area = if drawn.is_empty() { drawn } else { grown };
        self.list.runs[open.start].clip = area;
        (drawn, Source::layer(open.layer, area))
    }

    /// Goes back to drawing as before the layer was opened.
    pub(crate) fn end_group(&mut self, open: OpenLayer) {
        self.state = open.outside;
        self.free_layers_from(open.layer);
        self.resume();
    }

    pub(crate) fn free_layer(&self) -> u8 {
        self.layers_in_use + 1
    }

    pub(crate) fn take_layer(&mut self) -> u8 {
        self.layers_in_use += 1;
        self.layers_in_use
    }

    pub(crate) fn free_layers_from(&mut self, first: u8) {
        self.layers_in_use = first - 1;
    }
}
