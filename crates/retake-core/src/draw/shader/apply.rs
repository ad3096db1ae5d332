//! Drawing through a shader.

use super::blur::Blur;
use super::pixel::{Input, slots};
use super::{MOST_INPUTS, MOST_VALUES, Shader};
use crate::draw::{Area, Canvas, OpenLayer, Source};
use crate::geometry::Bounds;
use crate::{Color, Transform, Vec2};

impl Canvas<'_> {
    /// Draws things apart, and then shows them as one through a shader. It colours the box round
    /// them, and as far beyond as it has asked to [reach](super::Pixel::reach).
    pub fn shaded(&mut self, shader: &Shader, draw: impl FnOnce(&mut Self)) {
        let group = self.open_layer();
        draw(self);
        self.close_through(shader, group);
    }

    fn close_through(&mut self, shader: &Shader, group: OpenLayer) {
        let scale = group.outside.transform.magnification();
        let reach: f32 = shader.chain().map(|link| link.reach(scale)).sum();
        // A rim of clear pixels, since what is read beyond the layer repeats its edge.
        let (drawn, mut source) = self.close_layer(&group, reach + 1.0);
        let (area, back) = (source.area, self.state.transform.inverse());
        if !area.is_empty() && back.origin.is_finite() {
            let bounds = Bounds::of(drawn.bounds().corners().map(|corner| back.point(corner)));
            let mut spare = None;
            for link in shader.chain() {
                let layer = link.next.as_ref().map(|_| spare.unwrap_or_else(|| self.take_layer()));
                self.shade(link, &source, bounds, layer);
                if let Some(layer) = layer {
                    spare =
                        std::mem::replace(&mut source, Source::layer(layer, area)).layer_number();
                }
            }
        }
        self.end_group(group);
    }

    /// Runs one link of a chain, onto a layer or else onto what the canvas is drawing on.
    fn shade(&mut self, shader: &Shader, source: &Source, bounds: Bounds, onto: Option<u8>) {
        let (transform, area, first_free) = (self.state.transform, source.area, self.free_layer());
        let mut values = [0.0; MOST_VALUES];
        values[slots::TO_SURFACE..][..6].copy_from_slice(&transform.shader_values());
        let (corner, size) = (bounds.min, bounds.size());
        values[slots::BOUNDS..][..4].copy_from_slice(&[corner.x, corner.y, size.x, size.y]);
        values[slots::TIME] = self.time();
        values[slots::PARAMETERS..].copy_from_slice(&shader.parameters);

        let mut inputs = [const { Source::NONE }; MOST_INPUTS];
        let mut input_scales = [1.0; MOST_INPUTS];
        inputs[0] = source.clone();
        let values_after = |halvings: u32, input_scales: [f32; MOST_INPUTS]| {
            let (mut values, step) = (values, (1 << halvings) as f32);
            let to_canvas =
                transform.inverse().after(Transform::at(Vec2::ZERO).scaled(step).into());
            values[slots::TO_CANVAS..][..6].copy_from_slice(&to_canvas.shader_values());
            values[slots::INPUT_SCALES..][..MOST_INPUTS]
                .copy_from_slice(&input_scales.map(|it| it * step));
            values
        };
        for (place, input) in (1..).zip(&shader.recipe.needs.inputs) {
            inputs[place] = match input {
                Input::Image(image) => Source::image(image),
                Input::Blurred(program, radius) => {
                    let blur = Blur::new(shader.distance(*radius) * transform.magnification());
                    input_scales[place] = 1.0 / (1 << blur.halvings) as f32;
                    blur.run(self, area, |canvas, area: Area, halvings| {
                        let values = values_after(halvings, input_scales);
                        canvas.pass(program, &inputs, u32::MAX, area, &values);
                    })
                }
            };
        }
        match onto {
            Some(layer) => self.overwrite(layer),
            None => self.resume(),
        }
        let tint = if onto.is_some() { u32::MAX } else { self.ink(Color::WHITE) };
        self.pass(&shader.recipe.program, &inputs, tint, area, &values_after(0, input_scales));
        self.free_layers_from(first_free);
    }
}

impl Shader {
    /// How far outside what was drawn this link can colour, in pixels of the surface.
    fn reach(&self, scale: f32) -> f32 {
        let asked = self.recipe.needs.reaches.iter().map(|&it| self.distance(it).abs() * scale);
        asked.chain(self.blur_radii().map(|radius| Blur::new(radius * scale).reach())).sum()
    }
}
