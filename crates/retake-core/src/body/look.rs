//! What a body shows.

use super::{Baggage, Body};
use crate::draw::{Animation, Canvas, Image, Sheet, Slice};
use crate::geometry::Affine;
use crate::{Rect, Transform, Vec2};

/// What a body can show in place of its plain shape.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Look {
    /// A still image.
    Image(Image),
    /// A sheet, playing.
    Animation(Animation),
}

impl Look {
    pub(super) fn image(&self) -> &Image {
        match self {
            Self::Image(image) => image,
            Self::Animation(animation) => animation.image(),
        }
    }
}

impl From<Image> for Look {
    fn from(image: Image) -> Self {
        Self::Image(image)
    }
}

impl From<Sheet> for Look {
    fn from(sheet: Sheet) -> Self {
        Self::Animation(sheet.into())
    }
}

impl From<Animation> for Look {
    fn from(animation: Animation) -> Self {
        Self::Animation(animation)
    }
}

impl Body {
    /// Shows another image, or plays another sheet. The shape stays as it is.
    pub fn set_look(&mut self, look: impl Into<Look>) {
        let look = look.into();
        let baggage = if matches!(look, Look::Image(_)) { Baggage::Image } else { Baggage::More };
        (self.look, self.baggage) = (Some(look), self.baggage.max(baggage));
    }

    /// The image or frame that it shows now, if it has a look.
    pub fn image(&self) -> Option<&Image> {
        self.look.as_ref().map(Look::image)
    }

    /// Its animation, if it plays a sheet.
    pub fn animation(&self) -> Option<&Animation> {
        if let Some(Look::Animation(animation)) = &self.look { Some(animation) } else { None }
    }

    /// Its animation, to pause, reverse or speed up.
    #[inline]
    pub fn animation_mut(&mut self) -> Option<&mut Animation> {
        if let Some(Look::Animation(animation)) = &mut self.look { Some(animation) } else { None }
    }

    /// Plays a clip of its sheet from the start, unless that clip is playing already.
    ///
    /// # Panics
    /// If it has no sheet, or the sheet has no such clip.
    #[track_caller]
    pub fn play(&mut self, clip: &str) {
        let Some(animation) = self.animation_mut() else {
            panic!("this body cannot play `{clip}`: give it a sheet with `Body::sprite` or `look`");
        };
        animation.play(clip);
    }

    /// A [slice](Sheet::slice) of the frame that it shows, such as a hit box, where that is drawn in
    /// the world. It is `None` if the slice is not in this frame.
    ///
    /// # Panics
    /// If it has no sheet, or the sheet has no such slice.
    #[track_caller]
    pub fn slice(&self, name: &str) -> Option<Slice> {
        let Some(animation) = self.animation() else {
            panic!(
                "this body has no slice `{name}`: give it a sheet with `Body::sprite` or `look`"
            );
        };
        let corner = Transform::at(-animation.image().size() / 2.0);
        Some(animation.slice(name)?.placed(Affine::from(self.transform()).after(corner.into())))
    }

    /// Whether the two overlap pixel for pixel as they are drawn. It is slower than a contact, so
    /// use it to confirm one. If either has no image, their shapes decide.
    pub fn pixels_overlap(&self, other: &Body) -> bool {
        match (self.image(), other.image()) {
            (Some(own), Some(theirs)) => own.overlaps(self.transform(), theirs, other.transform()),
            _ => self.gap_at(other, [self.position, other.position]).0.distance < 0.0,
        }
    }
}

impl Canvas<'_> {
    /// Where a body is drawn in this frame, which is between its last two ticks.
    #[inline]
    pub fn position_of(&self, body: &Body) -> Vec2 {
        if body.teleported { body.position } else { body.was_at.lerp(body.position, self.fraction) }
    }

    /// Draws a body's look, or else its shape, in its colour and centred on (0, 0).
    /// This is all that [`Actor::draw`](crate::Actor::draw) does unless you write your own.
    pub fn body(&mut self, body: &Body) {
        match body.image() {
            Some(image) => self.tinted(body.color, |canvas| canvas.image(image, Vec2::ZERO)),
            None if body.is_round() => self.circle(Vec2::ZERO, body.size.x / 2.0, body.color),
            None if body.round => {
                let area = Rect::centered(Vec2::ZERO, body.size);
                self.rounded_rect(area, body.hull().radius, body.color);
            }
            None if let Some(polygon) = body.outline() => self.polygon(&polygon.points, body.color),
            None => self.rect(Rect::centered(Vec2::ZERO, body.size), body.color),
        }
    }
}
