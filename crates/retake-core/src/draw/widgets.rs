//! What a frame holds for the sake of widgets: their theme, and where a test can press them.

use super::{Canvas, TextStyle};
use crate::{Rect, Vec2};
use std::{any::Any, sync::Arc};

/// How a test works a widget. Its points are on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// By a click here.
    Click(Vec2),
    /// By a click between these two ends, which stand for these two levels.
    Slide([Vec2; 2], [f32; 2]),
    /// It must first be scrolled to, with the pointer here, by so many notches.
    Scroll(Vec2, f32),
    /// It comes after a click here.
    After(Vec2),
    /// It will be ready soon.
    Wait,
    /// It cannot be worked.
    Disabled,
}

/// The widgets' part of a draw list.
#[derive(Default)]
pub struct Widgets {
    /// Each label of the running scene. They are gathered only while this is `Some`.
    pub targets: Option<Vec<(String, Reach)>>,
    /// If the frame is for a touch screen, the least size of text that can be read on it.
    pub touch_screen: Option<f32>,
    /// The panel that has the player's attention, and the size of its text. A small screen zooms in on it.
    pub focus: Option<(Rect, f32)>,
    /// Whether the frame is for a touch screen, or the game was last touched.
    pub(crate) by_touch: bool,
    /// Its type is in a higher row.
    pub(crate) theme: Option<Arc<dyn Any + Send + Sync>>,
    /// Whether the scene that is being drawn is beneath another.
    pub(crate) is_covered: bool,
}

impl Canvas<'_> {
    /// Whether the player is using a touch screen, and so wants other hints. Only drawing can see this.
    #[doc(alias("is_mobile", "phone"))]
    pub fn by_touch(&self) -> bool {
        self.list.widgets.by_touch
    }

    /// The style, enlarged up to twice if it would be too small to read on the player's phone.
    pub fn readable(&self, style: &TextStyle) -> TextStyle {
        self.enlarged(style.clone(), 2.0)
    }

    pub(crate) fn enlarged(&self, mut style: TextStyle, most: f32) -> TextStyle {
        let least = self.list.widgets.touch_screen.unwrap_or(0.0);
        style.size = style.size.max(least.min(most * style.size));
        style
    }

    pub(crate) fn widgets(&mut self) -> &mut Widgets {
        &mut self.list.widgets
    }

    pub(crate) fn theme<T: Any>(&self) -> Option<&T> {
        self.list.widgets.theme.as_ref()?.downcast_ref()
    }

    pub(crate) fn wants_targets(&self) -> bool {
        self.list.widgets.targets.is_some() && !self.list.widgets.is_covered
    }

    pub(crate) fn target(&mut self, label: &str, reach: Reach) {
        if self.wants_targets() {
            self.list.widgets.targets.iter_mut().for_each(|all| all.push((label.into(), reach)));
        }
    }

    /// Draws widgets that cannot be worked yet.
    pub(crate) fn unready(&mut self, draw: impl FnOnce(&mut Self)) {
        let first = self.list.widgets.targets.as_ref().map_or(0, Vec::len);
        draw(self);
        let added = self.list.widgets.targets.iter_mut().flatten().skip(first);
        added.for_each(|(_, reach)| *reach = Reach::Wait);
    }
}
