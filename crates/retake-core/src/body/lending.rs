//! Copying a body out for an actor's turn, and back.

use super::{Body, Look, extras::Extras};
use crate::draw::{Filter, Sheet, Texture};
use crate::{Color, Vec2};
use std::sync::Arc;

/// The most that a body holds beside its numbers. It spares a tick from reading that far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Baggage {
    None,
    /// A still image.
    Image,
    /// Perhaps an animation, a name, extras, or a size that is not finite.
    More,
}

impl Baggage {
    pub(super) fn of_size(size: Vec2) -> Self {
        if size.is_finite() { Self::None } else { Self::More }
    }
}

/// Holds on pixels, kept from one turn to the next. Taking one over saves two atomic counts, which
/// would be most of the cost of lending a body.
#[derive(Default)]
pub(crate) struct Spares {
    texture: Option<Arc<Texture>>,
    sheet: Option<Sheet>,
}

impl Spares {
    #[inline(always)]
    fn keep(&mut self, look: Option<Look>) {
        match look {
            Some(Look::Image(image)) => self.texture = Some(image.into_texture()),
            Some(Look::Animation(animation)) => self.sheet = Some(animation.into_sheet()),
            None => {}
        }
    }
}

/// A body as it was lent. What is still the same is not copied back, and if the compiler can tell that
/// an actor leaves it alone, it is not even read.
pub(crate) struct Loan {
    baggage: Baggage,
    settings: Settings,
    image: (usize, u64, Option<Filter>),
}

/// The bits of the numbers past a body's first cache line.
struct Settings([u64; 9]);

impl Settings {
    #[inline(always)]
    fn of(body: &Body) -> Self {
        let whole = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let real = |low: f32, high: f32| whole(low.to_bits(), high.to_bits());
        let Color { r, g, b, a } = body.color;
        Self([
            real(body.gravity_scale, body.bounce),
            real(body.friction, body.grip),
            whole(body.mass.to_bits(), body.groups),
            whole(body.mask, body.scale.x.to_bits()),
            whole(body.scale.y.to_bits(), u32::from_le_bytes([r, g, b, a])),
            whole(body.opacity.to_bits(), body.layer.cast_unsigned()),
            u64::from(body.visible) | u64::from(body.round) << 8,
            real(body.size.x, body.size.y),
            body.carrier.map_or(0, |id| id.0.get()),
        ])
    }

    /// Written out, since the compiler sees through neither a loop nor `!=` soon enough.
    #[inline(always)]
    fn differ(Self(a): Self, Self(b): Self) -> bool {
        let apart = |at: usize| a[at] ^ b[at];
        apart(0)
            | apart(1)
            | apart(2)
            | apart(3)
            | apart(4)
            | apart(5)
            | apart(6)
            | apart(7)
            | apart(8)
            != 0
    }
}

impl Body {
    /// If true, it has no animation, name or extras, and its size is finite.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.baggage != Baggage::More
    }

    /// A clone of a body with no more than this `baggage`. Made here, its fields can stay in registers.
    #[inline(always)]
    pub(crate) fn lend(&self, baggage: Baggage, spares: &mut Spares) -> (Self, Loan) {
        let (mut extras, mut name, mut image) = (None, None, (0, 0, None));
        if baggage == Baggage::More {
            (extras, name) = (self.extras.as_deref().map(Extras::lend), self.name.clone());
        }
        // The look is last: if anything could unwind after it, it would be copied through memory.
        let look = match (baggage, &self.look) {
            (Baggage::None, _) | (Baggage::More, None) => None,
            (_, Some(Look::Image(own))) => {
                let copy = own.copy_over(spares.texture.take());
                image = copy.identity();
                Some(Look::Image(copy))
            }
            (Baggage::More, Some(Look::Animation(own))) => {
                Some(Look::Animation(own.copy_over(spares.sheet.take())))
            }
            (Baggage::Image, _) => unreachable!("such a body has an image"),
        };
        let copy = Self { extras, name, look, ..*self };
        let settings = Settings::of(&copy);
        (copy, Loan { baggage, settings, image })
    }

    /// Becomes a copy that was lent, but keeps its id. True if its name may have changed.
    #[inline(always)]
    pub(crate) fn take_back(&mut self, copy: Self, loan: Loan, spares: &mut Spares) -> bool {
        let is_changed = Settings::differ(Settings::of(&copy), loan.settings);
        macro_rules! assign {
            ($($motion:ident)+; $($setting:ident)+) => {{
                let Self { $($motion,)+ $($setting,)+ id: _, look, name, extras } = copy;
                $(self.$motion = $motion;)+
                if is_changed {
                    $(self.$setting = $setting;)+
                }
                (look, name, extras)
            }};
        }
        let (look, name, extras) = assign!(
            position velocity acceleration angle spin drag top_speed lifetime solidity edge sides
            crush blinked teleported baggage was_at was_turned;
            // Each of these must be in `Settings`.
            gravity_scale bounce friction grip mass groups mask scale color opacity layer visible
            round size carrier
        );
        let has_same_look = match (loan.baggage, &look) {
            (Baggage::None, None) => true,
            (Baggage::Image, Some(Look::Image(image))) => image.identity() == loan.image,
            _ => false,
        };
        if has_same_look && name.is_none() && extras.is_none() {
            spares.keep(look);
            return false;
        }
        let renamed = self.name.as_ref().map(Arc::as_ptr) != name.as_ref().map(Arc::as_ptr);
        self.name = name;
        spares.keep(std::mem::replace(&mut self.look, look));
        std::mem::replace(&mut self.extras, extras).into_iter().for_each(Extras::recycle);
        renamed
    }
}
