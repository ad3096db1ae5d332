//! What the framework knows about an actor: where it is, how it moves and how it looks.

mod build;
mod effects;
mod extras;
mod lending;
mod look;
mod rigid;
mod shape;
mod walker;

pub(crate) use lending::{Baggage, Spares};
pub use look::Look;
#[cfg(not(feature = "rigid"))]
pub(crate) use rigid::NEEDS_RIGID;
pub(crate) use walker::Walker;

use crate::collide::{Crush, Filter, Hull, Sides};
use crate::geometry::Bounds;
use crate::{ActorId, Checksum, Color, Rect, Transform, Vec2};
use std::sync::Arc;

/// How a body meets others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solidity {
    /// It touches nothing, and costs the search for contacts nothing.
    Ghost,
    /// It reports what it touches, and passes through everything. Bodies start as this.
    Sensor,
    /// It stops dynamic bodies and nothing stops it. If it moves, it pushes and carries them.
    /// Two solid bodies never touch each other.
    Solid,
    /// Solid only to what lands on it from above.
    OneWay,
    /// It falls with the world's gravity, is stopped by solids, and pushes other dynamic bodies.
    Dynamic,
    /// As a dynamic body, but it turns under force and can be [joined](crate::World::join) to others.
    /// It needs the cargo feature `rigid`.
    Rigid,
}

impl Solidity {
    /// Whether it stops dynamic bodies and is not stopped itself.
    #[inline]
    pub(crate) fn is_fixed(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay)
    }

    /// Whether it has moved before dynamic bodies do, and so can stop them.
    #[inline]
    pub(crate) fn is_obstacle(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay | Self::Rigid)
    }
}

/// What a body does at the edge of the [world's bounds](crate::View::bounds).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// It goes on. Bodies start with this.
    Pass,
    /// It is removed once it is wholly outside and moving away.
    Remove,
    /// It comes back in on the far side.
    Wrap,
    /// It bounces back at full speed.
    Bounce,
    /// It is stopped, as by a solid.
    Stop,
}

/// An actor's shape, motion and look.
///
/// Start from [`rect`](Self::rect), [`circle`](Self::circle) or [`sprite`](Self::sprite), and
/// chain the methods that are named after the fields. Change the fields freely afterwards.
/// `scale` changes only the look. So does `angle`, but for a [`polygon`](Self::polygon), a
/// [`capsule`](Self::capsule), a [`turned`](Self::turned) box and a [`rigid`](Self::rigid) body.
#[derive(Clone, Debug)]
// The fields up to `was_turned` fill one cache line, and are all that moving a plain body reads.
#[repr(C, align(64))]
pub struct Body {
    /// Its centre.
    pub position: Vec2,
    /// In pixels a second. On a moving platform, it is relative to the platform.
    pub velocity: Vec2,
    /// How much is added to the velocity each second.
    pub acceleration: Vec2,
    /// In radians, clockwise.
    pub angle: f32,
    /// How much is added to the angle each second.
    pub spin: f32,
    /// How quickly it slows by itself: at 1, to about a third in a second. It starts at 0.
    pub drag: f32,
    /// The most speed that it can have; infinite to begin with.
    pub top_speed: f32,
    /// The seconds until it is removed; infinite to begin with.
    pub lifetime: f32,
    /// How it meets others.
    pub solidity: Solidity,
    /// What it does at the world's edge.
    pub edge: Edge,
    pub(crate) sides: Sides,
    pub(crate) crush: Crush,
    /// Hidden for this tick by the `blink` action.
    pub(crate) blinked: bool,
    /// Whether `was_at` should catch up with the position when the actor's turn ends.
    pub(crate) teleported: bool,
    pub(crate) baggage: Baggage,
    /// The position and angle as this tick began.
    pub(crate) was_at: Vec2,
    pub(crate) was_turned: f32,

    /// How strongly a dynamic body feels the world's gravity. It starts at 1.
    pub gravity_scale: f32,
    /// The share of speed that it keeps in a bounce; of two bodies, the larger counts.
    /// It starts at 0.
    pub bounce: f32,
    /// How much sliding slows it: 0, as it starts, is not at all, and 1 is like rubber.
    pub friction: f32,
    /// What the friction of bodies sliding on this one is multiplied by: 1 to begin with, 0 for ice.
    pub grip: f32,
    /// A heavier dynamic body pushes a lighter one aside. It starts at 1.
    pub mass: f32,
    /// The collision groups that it is in, one bit each. It starts in the first.
    pub groups: u32,
    /// The groups that it meets; all to begin with. Two bodies meet only if each accepts the other.
    pub mask: u32,

    /// How much its look is stretched. A negative x mirrors it.
    pub scale: Vec2,
    /// The colour of its shape, or the tint of its image.
    pub color: Color,
    /// From 0, invisible, to 1.
    pub opacity: f32,
    /// Higher layers are drawn over lower ones. It starts at 0.
    pub layer: i32,
    /// Whether it is drawn. It touches things either way.
    pub visible: bool,

    pub(crate) round: bool,
    pub(crate) size: Vec2,
    pub(crate) id: Option<ActorId>,
    /// The moving solid that it rides on.
    pub(crate) carrier: Option<ActorId>,
    pub(crate) look: Option<Look>,
    /// Boxed, so that the pointer is thin.
    name: Option<Arc<Box<str>>>,
    pub(crate) extras: Option<Box<extras::Extras>>,
}

// A fourth cache line slows a large tick by a third. New fields go in `Extras`.
const _: () = assert!(size_of::<Body>() <= 192);

impl Body {
    /// The actor that this body belongs to.
    ///
    /// # Panics
    /// If the body has not been spawned. After `*body = Body::rect(..)` it has its id again as soon
    /// as that method returns; [`reshape`](Self::reshape) keeps it throughout.
    #[inline]
    #[track_caller]
    pub fn id(&self) -> ActorId {
        self.id.expect("this body has no id yet: it gets one from `world.spawn`")
    }

    /// Its name; empty if it has none.
    pub fn name(&self) -> &str {
        self.name.as_deref().map_or("", |name| name)
    }

    /// The width and height of its shape.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Whether its shape is a circle.
    pub fn is_round(&self) -> bool {
        self.round && self.size.x == self.size.y
    }

    /// The box around its shape.
    pub fn bounds(&self) -> Rect {
        if self.is_turning() {
            let around = self.pieces().map(|piece| piece.bounds()).reduce(Bounds::union);
            return around.map_or_else(Rect::default, |it| Rect::between(it.min, it.max));
        }
        Rect::centered(self.position, self.size)
    }

    /// Where and how its look is drawn.
    pub fn transform(&self) -> Transform {
        Transform::at(self.position).turned(self.angle).stretched(self.scale)
    }

    /// Takes the shape of another body, as in `body.reshape(Body::rect(120.0, 12.0))`.
    pub fn reshape(&mut self, like: Body) {
        (self.size, self.round) = (like.size, like.round);
        self.baggage = self.baggage.max(Baggage::of_size(like.size));
        self.set_form(like.form().clone());
    }

    /// Jumps to a position: it is not drawn gliding there, no wall on the way stops it, and a solid
    /// sweeps nothing along.
    pub fn teleport(&mut self, position: Vec2) {
        (self.position, self.teleported, self.carrier) = (position, true, None);
    }

    /// Whether a point is in its shape.
    pub fn contains(&self, point: Vec2) -> bool {
        self.distance_to(Hull::point(point)) <= 0.0
    }

    /// Whether a dynamic or rigid body is standing on something.
    pub fn on_ground(&self) -> bool {
        self.sides.has(Sides::BELOW)
    }

    /// Whether a dynamic body is against something above it.
    pub fn on_ceiling(&self) -> bool {
        self.sides.has(Sides::ABOVE)
    }

    /// Whether a dynamic body is against something beside it.
    pub fn on_wall(&self) -> bool {
        self.sides.has(Sides::LEFT) || self.sides.has(Sides::RIGHT)
    }

    /// -1 if a dynamic body has a wall on its left, 1 on its right, and 0 on both sides or neither.
    pub fn wall_side(&self) -> f32 {
        f32::from(self.sides.has(Sides::RIGHT)) - f32::from(self.sides.has(Sides::LEFT))
    }

    /// Whether a dynamic body is in a solid that it has no room to leave, as under a press. It stays
    /// on its own side, and can move only away from the solid or along it.
    pub fn is_crushed(&self) -> bool {
        self.solidity == Solidity::Dynamic && self.crush.sides.has(Sides::ALL)
    }

    /// Falls through the one-way platform that it stands on. Other ground pushes it back.
    pub fn drop_through(&mut self) {
        if self.on_ground() {
            self.position.y += 0.25;
            self.carrier = None;
        }
    }

    /// Its shape if that is upright. A polygon's is the box around it.
    #[inline]
    pub(crate) fn hull(&self) -> Hull {
        match self.round {
            true => {
                let radius =
                    if self.size.x < self.size.y { self.size.x } else { self.size.y } / 2.0;
                Hull { center: self.position, half: self.size / 2.0 - Vec2::ONE * radius, radius }
            }
            false => Hull { center: self.position, half: self.size / 2.0, radius: 0.0 },
        }
    }

    #[inline]
    pub(crate) fn filter(&self) -> Filter {
        Filter { groups: self.groups, mask: self.mask }
    }

    /// Forgets where it was, so that it is drawn standing still.
    #[inline]
    pub(crate) fn settle(&mut self) {
        (self.was_at, self.was_turned, self.teleported) = (self.position, self.angle, false);
    }

    /// The name of a part that is NaN or infinite.
    #[inline]
    pub(crate) fn broken_part(&self) -> Option<&'static str> {
        match [self.velocity, self.position, self.size].map(Vec2::is_finite) {
            [false, ..] => Some("velocity"),
            [_, false, _] => Some("position"),
            [.., false] => Some("size"),
            _ if !(self.angle + self.spin).is_finite() && self.is_turning() => {
                Some("angle or spin")
            }
            _ => None,
        }
    }

    #[inline]
    #[rustfmt::skip]
    pub(crate) fn add_to(&self, sum: &mut Checksum, active: bool) {
        let Self { position, velocity, acceleration, scale, size, color, .. } = self;
        let floats = [
            position.x, position.y, velocity.x, velocity.y, acceleration.x, acceleration.y,
            self.angle, self.spin, self.drag, self.top_speed, self.lifetime, self.opacity,
            scale.x, scale.y, size.x, size.y,
            self.gravity_scale, self.bounce, self.friction, self.grip, self.mass, 0.0,
        ];
        let flags = u8::from(self.round) | u8::from(self.visible) << 1 | u8::from(active) << 2;
        let integers = [
            self.groups, self.mask, u32::from_le_bytes([color.r, color.g, color.b, color.a]),
            self.layer.cast_unsigned(), self.id.map_or(0, |id| id.0.get() as u32),
            u32::from_le_bytes([self.solidity as u8, self.edge as u8, flags, 0]),
        ];
        sum.add_block(&floats, integers);
        if !self.is_plain() && let Some(animation) = self.animation() {
            animation.add_to(sum);
        }
        if !self.is_plain() && let Some(extras) = &self.extras {
            extras.add_to(sum);
        }
    }
}
