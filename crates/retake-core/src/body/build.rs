//! Making a body, a step at a time.

use super::{Baggage, Body, Edge, Look, Solidity};
use crate::collide::{Crush, Sides};
use crate::{Color, Vec2, vec2};

macro_rules! setters {
    ($($name:ident: $type:ty,)+) => {$(
        #[doc = concat!("Sets [`", stringify!($name), "`](field@Self::", stringify!($name), ").")]
        pub fn $name(self, $name: $type) -> Self {
            Self { $name, ..self }
        }
    )+};
}

impl Body {
    /// A white box, at rest at (0, 0).
    pub fn rect(width: f32, height: f32) -> Self {
        Self {
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            acceleration: Vec2::ZERO,
            angle: 0.0,
            spin: 0.0,
            drag: 0.0,
            top_speed: f32::INFINITY,
            lifetime: f32::INFINITY,
            solidity: Solidity::Sensor,
            edge: Edge::Pass,
            gravity_scale: 1.0,
            bounce: 0.0,
            friction: 0.0,
            grip: 1.0,
            mass: 1.0,
            groups: 1,
            mask: u32::MAX,
            scale: Vec2::ONE,
            color: Color::WHITE,
            opacity: 1.0,
            layer: 0,
            visible: true,
            id: None,
            size: vec2(width, height).abs(),
            round: false,
            was_at: Vec2::ZERO,
            was_turned: 0.0,
            sides: Sides::default(),
            crush: Crush::default(),
            carrier: None,
            blinked: false,
            teleported: true,
            baggage: Baggage::of_size(vec2(width, height)),
            look: None,
            name: None,
            extras: None,
        }
    }

    /// A white circle, at rest at (0, 0).
    pub fn circle(radius: f32) -> Self {
        Self { round: true, ..Self::rect(2.0 * radius, 2.0 * radius) }
    }

    /// A box that shows an [`Image`](crate::draw::Image) or plays a [`Sheet`](crate::draw::Sheet),
    /// and is just that size.
    pub fn sprite(look: impl Into<Look>) -> Self {
        let look = look.into();
        let size = look.image().size();
        Self::rect(size.x, size.y).look(look)
    }

    /// Shows an image or plays a sheet in place of the plain shape, which stays as it is.
    pub fn look(mut self, look: impl Into<Look>) -> Self {
        self.set_look(look);
        self
    }

    /// Sets the position.
    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Sets the velocity.
    pub fn moving(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Gives it a name, for [`View::named`](crate::View::named) and for error messages.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(std::sync::Arc::new(name.into())), baggage: Baggage::More, ..self }
    }

    /// Makes it a [`Solidity::Ghost`].
    pub fn ghost(self) -> Self {
        Self { solidity: Solidity::Ghost, ..self }
    }

    /// Makes it [`Solidity::Solid`].
    pub fn solid(self) -> Self {
        Self { solidity: Solidity::Solid, ..self }
    }

    /// Makes it a [`Solidity::OneWay`] platform.
    pub fn one_way(self) -> Self {
        Self { solidity: Solidity::OneWay, ..self }
    }

    /// Makes it [`Solidity::Dynamic`].
    pub fn dynamic(self) -> Self {
        Self { solidity: Solidity::Dynamic, ..self }
    }

    /// Sets the scale, the same both ways.
    pub fn scaled(self, factor: f32) -> Self {
        Self { scale: vec2(factor, factor), ..self }
    }

    setters! {
        acceleration: Vec2, angle: f32, spin: f32, drag: f32, top_speed: f32, lifetime: f32,
        edge: Edge, gravity_scale: f32, bounce: f32, friction: f32, grip: f32, mass: f32, groups: u32,
        mask: u32, color: Color, opacity: f32, layer: i32, visible: bool,
    }
}
