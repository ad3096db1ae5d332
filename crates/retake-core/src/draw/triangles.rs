//! Triangles with a colour, and perhaps a point of an image, at each corner.

use super::shader::{Number, Point, Program, Rgba, program};
use super::{Canvas, Filter, Image, Source};
use crate::geometry::Bounds;
use crate::{Color, Vec2, vec2};
use std::sync::{Arc, LazyLock};

/// Corners go to this many places within a pixel, so that both renderers work out edges exactly.
const PLACES: f32 = 16.0;
/// Each corner's values: the edge opposite, as a point, a normal and a bias; a colour; a texel.
const CORNER: usize = 11;

/// A corner of a [triangle](Canvas::triangles).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// Its colour, or the tint of the image there.
    pub color: Color,
    /// The point of the image that is there, from (0, 0) at its top left to (1, 1).
    pub uv: Vec2,
}

impl Vertex {
    /// A white corner.
    pub const fn at(position: Vec2) -> Self {
        Self { position, color: Color::WHITE, uv: Vec2::ZERO }
    }

    /// Sets the colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the point of the image.
    pub const fn uv(self, uv: Vec2) -> Self {
        Self { uv, ..self }
    }
}

fn triangle(image: impl FnOnce(Point) -> Option<Rgba>) -> Rgba {
    let corners = [0, CORNER, 2 * CORNER];
    let depths =
        corners.map(|first| (Point::here() - Point::value(first)).dot(Point::value(first + 2)));
    let [a, b, c] = [0, 1, 2].map(|at| depths[at].above(Number::value(corners[at] + 4)));
    let weights = depths.map(|depth| depth * Number::value(3 * CORNER));
    let [first, second, third] = [0, 1, 2].map(|at| Rgba::value(corners[at] + 5) * weights[at]);
    let [u, v, w] = [0, 1, 2].map(|at| Point::value(corners[at] + 9) * weights[at]);
    let color = first + second + third;
    (a & b & c).select(image(u + v + w).map_or(color, |texel| texel * color), 0.0)
}

static COLORED: LazyLock<Arc<Program>> = LazyLock::new(|| program(|| triangle(|_| None)));
static LINEAR: LazyLock<Arc<Program>> =
    LazyLock::new(|| program(|| triangle(|at| Some(Rgba::sample(0, at)))));
static NEAREST: LazyLock<Arc<Program>> =
    LazyLock::new(|| program(|| triangle(|at| Some(Rgba::sample(0, (at + 0.0037).floor() + 0.5)))));

impl Canvas<'_> {
    /// Draws triangles whose colours run from corner to corner. Their edges are not smoothed, so
    /// those that share one meet with no seam.
    #[doc(alias("mesh"))]
    pub fn triangles(&mut self, triangles: &[[Vertex; 3]]) {
        self.begin_pass(&COLORED, &[], self.ink(Color::WHITE));
        triangles.iter().for_each(|triangle| self.add_triangle(triangle, Bounds::default()));
    }

    /// The same, with an image stretched over them by the corners' [`uv`](Vertex::uv).
    pub fn textured_triangles(&mut self, image: &Image, triangles: &[[Vertex; 3]]) {
        let area = |[a, b, c]: [Vec2; 3]| (b - a).perpendicular().dot(c - a).abs();
        let sum =
            |part: fn(Vertex) -> Vec2| triangles.iter().map(|it| area(it.map(part))).sum::<f32>();
        // The side of the whole image, were it a square shown at the triangles' average scale.
        let side =
            (sum(|it| it.position) / sum(|it| it.uv)).sqrt() * self.state.transform.magnification();
        let shown = image.size() * (side / (image.size().x * image.size().y).sqrt());
        let smaller = self.list.mipmaps.for_size(image, shown * shown).cloned();
        let image = smaller.as_ref().unwrap_or(image);

        let nearest = image.filter.unwrap_or(self.filter) == Filter::Nearest;
        let source = Source::image(image);
        let region = source.area.bounds();
        self.begin_pass(
            if nearest { &NEAREST } else { &LINEAR },
            &[source],
            self.ink(Color::WHITE),
        );
        triangles.iter().for_each(|triangle| self.add_triangle(triangle, region));
    }

    fn add_triangle(&mut self, triangle: &[Vertex; 3], region: Bounds) {
        let points =
            triangle.map(|it| (self.state.transform.point(it.position) * PLACES).round() / PLACES);
        let area = (points[1] - points[0]).perpendicular().dot(points[2] - points[0]);
        if !area.is_normal() {
            return;
        }
        let mut values = [1.0 / area.abs(); 3 * CORNER + 1];
        for (corner, values) in values.as_chunks_mut::<CORNER>().0.iter_mut().enumerate() {
            let (from, to) = (points[(corner + 1) % 3], points[(corner + 2) % 3]);
            // Neighbours measure from the same end, and a pixel on the edge goes to one of them.
            let end = if (from.y, from.x) < (to.y, to.x) { from } else { to };
            let inward = (to - from).perpendicular() * area.signum();
            let owns_edge = inward.x > 0.0 || (inward.x == 0.0 && inward.y > 0.0);
            let bias = (if owns_edge { -0.5 } else { 0.5 }) / (PLACES * PLACES);
            let Vertex { color, uv, .. } = triangle[corner];
            let ([r, g, b, a], texel) = (color.shader_values(), region.min + uv * region.size());
            *values = [end.x, end.y, inward.x, inward.y, bias, r, g, b, a, texel.x, texel.y];
        }
        let Bounds { min, max } = Bounds::of(points);
        self.add_patch(self.state.clip.within(Bounds { min: min - vec2(0.5, 0.5), max }), &values);
    }
}
