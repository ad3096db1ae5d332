//! Lights. They are screened together on a layer of half the surface's size, which then tints the picture.

use super::shader::{Number, Point, Program, Rgba, program};
use super::{Area, Blend, Canvas, Mixing, Picture, Source, Target};
use crate::geometry::Bounds;
use crate::math::{self, PI, TAU};
use crate::{Color, Transform, Vec2, vec2};
use std::sync::{Arc, LazyLock};

/// A light's shadows are known along this many rays, each of which is a pixel of the frame's table.
pub const RAYS: usize = 512;
/// In pixels of the world: how far before its end a ray begins to fade.
const SHADOW_FADE: f32 = 5.0;
/// The share of a cone's half-width over which its edge fades.
const CONE_FADE: f32 = 0.4;

/// A light, which shows once the scene has an [ambient colour](crate::World::set_ambient) darker
/// than white. It is decoration: no tick can tell what it falls on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it is: from its body's centre, or else in the world.
    pub position: Vec2,
    /// How far it reaches.
    pub radius: f32,
    /// Its colour. Alpha dims it.
    pub color: Color,
    /// 1 to begin with. Less dims it, and more widens its fully lit middle.
    pub intensity: f32,
    /// The way that a cone points, from the way that its body is turned.
    pub angle: f32,
    /// A cone's width in radians; a whole turn for a point.
    pub spread: f32,
    /// Whether walls and solid bodies cast shadows in it, as they do to begin with.
    pub shadows: bool,
}

impl Light {
    /// It shines all round.
    pub const fn point(radius: f32, color: Color) -> Self {
        Self::cone(radius, TAU, color)
    }

    /// It shines to the right, in a beam so many radians wide, and turns with its body.
    pub const fn cone(radius: f32, spread: f32, color: Color) -> Self {
        Self {
            position: Vec2::ZERO,
            radius,
            color,
            intensity: 1.0,
            angle: 0.0,
            spread,
            shadows: true,
        }
    }

    /// Sets the position.
    pub const fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Sets the angle.
    pub const fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Sets the intensity.
    pub const fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets whether it has shadows.
    pub const fn shadows(self, shadows: bool) -> Self {
        Self { shadows, ..self }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.position, Vec2::ONE * self.radius)
    }

    /// False if it is dark, or has a NaN in it.
    pub(crate) fn shines(&self) -> bool {
        let Self { position, radius, intensity, angle, spread, .. } = *self;
        let finite = (position.x + position.y + radius + intensity + angle).is_finite();
        finite && radius > 0.0 && intensity > 0.0 && spread > 0.0
    }
}

/// The rays are spaced evenly round a diamond, which spares each pixel an arctangent.
/// This gives the place among them, from 0 to `RAYS`, of the one through a point.
pub(crate) fn ray_toward(way: Vec2) -> f32 {
    let quarters = 1.0 - way.x / (way.x.abs() + way.y.abs());
    (if way.y < 0.0 { 4.0 - quarters } else { quarters }) * (RAYS / 4) as f32
}

pub(crate) static RAY_DIRECTIONS: LazyLock<[Vec2; RAYS]> = LazyLock::new(|| {
    std::array::from_fn(|ray| {
        let quarters = ray as f32 / (RAYS / 4) as f32;
        let x = (quarters - 2.0).abs() - 1.0;
        vec2(x, (1.0 - x.abs()).copysign(2.0 - quarters)).normalized()
    })
});

/// The values are as [`Canvas::shine`] lists them. Lengths are in radii of the light.
static SHINE: LazyLock<Arc<Program>> = LazyLock::new(|| {
    program(|| {
        let (offset, color, facing) =
            (Point::here().transformed(0), Rgba::value(6), Point::value(10));
        let [cone_edge, cone_gain, row, shadow_gain] = [12, 13, 14, 15].map(Number::value);
        let (distance, falloff) = (offset.length(), (1.0 - offset.dot(offset)).max(0.0));
        let cone = ((offset.dot(facing) / distance - cone_edge) * cone_gain).clamp(0.0, 1.0);

        let quarters = 1.0 - offset.x / (offset.x.abs() + offset.y.abs());
        let ray = offset.y.below(0.0).select(4.0 - quarters, quarters) * (RAYS as f32 / 4.0);
        let ray = ray.min(RAYS as f32 - 0.001);
        let ends = Rgba::sample(0, Point::new(ray.floor() + 0.5, row));
        let lit = |high: Number, low: Number| {
            ((low * (2.0 / 256.0) + (high * 2.0 - distance)) * shadow_gain).clamp(0.0, 1.0)
        };
        let lit = lit(ends.a, ends.r).lerp(lit(ends.g, ends.b), ray.fract());
        // Limited as a whole, since limiting each part would change the hue.
        color * ((falloff * falloff * Number::value(16)).min(1.0) * cone * lit)
    })
});

static ENLARGE: LazyLock<Arc<Program>> =
    LazyLock::new(|| program(|| Rgba::sample(0, Point::here() * 0.5)));
static PLAIN: LazyLock<Arc<Program>> = LazyLock::new(|| program(|| Rgba::value(0)));

impl Canvas<'_> {
    /// Tints what has been drawn by the ambient colour and the lights, which must all
    /// [shine](Light::shines). `cast` shortens a light's rays to where they are stopped.
    pub(crate) fn light_up(
        &mut self,
        ambient: Color,
        lights: &[Light],
        mut cast: impl FnMut(usize, &mut [f32; RAYS]),
    ) {
        let (clip, layer) = (self.state.clip, self.take_layer());
        let area = clip.halved();
        self.overwrite(layer);
        self.pass(
            &PLAIN,
            &[],
            u32::MAX,
            area,
            &Color::WHITE
                .lerp(Color { a: 255, ..ambient }, f32::from(ambient.a) / 255.0)
                .shader_values(),
        );

        let first_row = (self.list.table.len() / RAYS) as i32;
        let rows = Area {
            left: 0,
            top: first_row,
            right: RAYS as i32,
            bottom: first_row + lights.len() as i32,
        };
        self.aim(Target { layer, mixing: Mixing::Screen });
        self.begin_pass(&SHINE, &[Source { picture: Some(Picture::Table), area: rows }], u32::MAX);
        for (place, light) in lights.iter().enumerate() {
            let mut rays = [f32::INFINITY; RAYS];
            if light.shadows {
                cast(place, &mut rays);
            }
            self.shine(light, &rays, area);
        }

        self.aim(Target { layer: self.state.layer, mixing: Blend::Multiply.mixing() });
        self.pass(&ENLARGE, &[Source::layer(layer, area)], u32::MAX, clip, &[]);
        self.free_layers_from(layer);
        self.resume();
    }

    fn shine(&mut self, light: &Light, rays: &[f32; RAYS], area: Area) {
        // A pixel has the lengths of its ray and of the next, in 16 bits each, up to two radii.
        let ends = rays.map(|length| u32::from((length / light.radius * (255.0 * 128.0)) as u16));
        let row = (self.list.table.len() / RAYS) as f32 + 0.5;
        self.list.table.extend((0..RAYS).map(|ray| ends[ray] << 16 | ends[(ray + 1) % RAYS]));

        let half = crate::geometry::Affine::from(Transform::at(Vec2::ZERO).scaled(0.5));
        let to_layer = half
            .after(self.state.transform)
            .after(Transform::at(light.position).scaled(light.radius).into());
        let reach = vec2(
            vec2(to_layer.x_axis.x, to_layer.y_axis.x).length(),
            vec2(to_layer.x_axis.y, to_layer.y_axis.y).length(),
        );
        let (edge, core) = match light.spread / 2.0 {
            half if half < PI => (math::cos(half), math::cos(half * (1.0 - CONE_FADE))),
            _ => (-3.0, -2.0),
        };
        let facing = Vec2::from_angle(light.angle);
        let mut values = [0.0; 17];
        values[..6].copy_from_slice(&to_layer.inverse().shader_values());
        values[6..10].copy_from_slice(&light.color.shader_values());
        let shadow_gain = (light.radius / SHADOW_FADE).max(1.0);
        values[10..].copy_from_slice(&[
            facing.x,
            facing.y,
            edge,
            1.0 / (core - edge),
            row,
            shadow_gain,
            light.intensity,
        ]);
        self.add_patch(area.within(Bounds::around(to_layer.origin, reach)), &values);
    }
}
