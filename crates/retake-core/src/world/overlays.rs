//! Drawings that stay up without anyone drawing them each frame.

use super::{Addition, Handle, View, World};
use crate::activity::Work;
use crate::draw::Canvas;
use std::sync::Arc;

/// One of three sheets of glass to draw on, from back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// Under the actors, in the world's coordinates. It ends with the scene.
    Map,
    /// Over the actors, in the screen's coordinates. It ends with the scene.
    Scene,
    /// Over everything, in the screen's coordinates. It stays from scene to scene.
    Game,
}

type Draw = dyn Fn(&mut Canvas, &View) + Send + Sync;

#[derive(Clone)]
struct Drawing {
    handle: Handle,
    overlay: Overlay,
    ticks_left: u64,
    draw: Arc<Draw>,
}

#[derive(Clone, Default)]
pub(crate) struct Drawings(Vec<Drawing>);

impl Drawings {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn remove(&mut self, handle: Handle) -> bool {
        self.0.extract_if(.., |drawing| drawing.handle == handle).count() > 0
    }

    pub fn begin_tick(&mut self) {
        self.0.retain_mut(|drawing| {
            drawing.ticks_left = drawing.ticks_left.saturating_sub(1);
            drawing.ticks_left > 0
        });
    }

    pub fn draw(&self, overlay: Overlay, canvas: &mut Canvas, view: &View) {
        for drawing in self.0.iter().filter(|drawing| drawing.overlay == overlay) {
            let outer = view.enter(&Work { what: "a drawing on an overlay", owner: None });
            (drawing.draw)(canvas, view);
            view.leave(outer);
        }
    }
}

impl World {
    /// Puts a drawing on an overlay until it is [cancelled](Self::cancel).
    pub fn show(
        &mut self,
        overlay: Overlay,
        draw: impl Fn(&mut Canvas, &View) + Send + Sync + 'static,
    ) -> Handle {
        self.show_for(overlay, f32::INFINITY, draw)
    }

    /// Puts a drawing on an overlay for some seconds. A scene's overlays wait while it is paused.
    pub fn show_for(
        &mut self,
        overlay: Overlay,
        seconds: f32,
        draw: impl Fn(&mut Canvas, &View) + Send + Sync + 'static,
    ) -> Handle {
        let count = self.drawings(overlay).len() + 1;
        self.admit_lasting(Addition::Drawing, count);
        let (handle, ticks_left) = (self.new_handle(), self.ticks_in(seconds));
        self.drawings(overlay).0.push(Drawing {
            handle,
            overlay,
            ticks_left,
            draw: Arc::new(draw),
        });
        handle
    }

    /// Removes every drawing from an overlay.
    pub fn clear_overlay(&mut self, overlay: Overlay) {
        self.drawings(overlay).0.retain(|drawing| drawing.overlay != overlay);
    }

    fn drawings(&mut self, overlay: Overlay) -> &mut Drawings {
        match overlay {
            Overlay::Game => &mut self.view.globals.overlays,
            Overlay::Map | Overlay::Scene => &mut self.view.stage.scenery.overlays,
        }
    }
}
