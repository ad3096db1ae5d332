//! The order in which a frame is drawn.

mod actors;
mod lighting;
mod transition;

pub(super) use actors::DrawOrder;
pub(super) use transition::RunningTransition;

use super::Simulation;
use crate::draw::{Camera, Canvas};
use crate::error::guarded;
use crate::input::Audience;
use crate::physics::draw_xray;
use crate::world::{Stage, walls_of};
use crate::{Color, Overlay, Result};
use std::mem::swap;

impl Simulation {
    /// Draws the game as it was `fraction` of the way through the last tick. The game is unchanged.
    pub fn draw(&mut self, canvas: &mut Canvas, fraction: f32) -> Result {
        canvas.widgets().theme = self.world.own_theme().map(|theme| theme.clone() as _);
        let widgets = canvas.widgets();
        widgets.by_touch = widgets.touch_screen.is_some() || self.world.globals.input.is_touched();
        widgets.focus = None;
        let _round = self.world.globals.activity.begin(self.world.tick().saturating_sub(1));
        let drawn = guarded(|| {
            let time = (self.world.tick() as f32 - 1.0 + fraction).max(0.0) * self.world.dt();
            canvas.as_scene(&self.world.camera().at_frame(fraction), time, fraction, |canvas| {
                let mut transition = self.transition.take();
                match &mut transition {
                    Some(transition) => transition.draw(self, canvas, fraction),
                    None => self.draw_screen(canvas, fraction),
                }
                self.transition = transition;
                self.world.globals.overlays.draw(Overlay::Game, canvas, &self.world);
                canvas.fill_holes();
            });
            canvas.take_warnings().for_each(|warning| self.world.globals.assets.warn(warning));
        });
        self.world.view.globals.input.audience = Audience::Tick;
        drawn
    }

    /// The colour that the whole screen starts as.
    pub fn background(&self) -> Color {
        self.stage_at(self.lowest_shown()).scenery.background.unwrap_or(self.background)
    }

    /// The depth in the stack of the lowest scene that shows.
    fn lowest_shown(&self) -> usize {
        let entry = |depth: usize| self.beneath.get(depth).map_or(&self.top, |(entry, _)| entry);
        (1..=self.beneath.len()).rfind(|&depth| !entry(depth).scene.shows_beneath()).unwrap_or(0)
    }

    fn stage_at(&self, depth: usize) -> &Stage {
        self.beneath.get(depth).map_or(&self.world.stage, |(_, stage)| stage)
    }

    /// Draws the scenes that show, through the shader of the highest that has one.
    fn draw_screen(&mut self, canvas: &mut Canvas, fraction: f32) {
        self.world.view.globals.input.audience =
            if canvas.by_touch() { Audience::FrameByTouch } else { Audience::Frame };
        let shown = (self.lowest_shown()..=self.beneath.len()).map(|depth| self.stage_at(depth));
        let shaded = shown.rev().find_map(|stage| Some((stage, stage.scenery.shader.clone()?)));
        let Some((stage, shader)) = shaded else { return self.draw_stack(canvas, fraction) };
        let (camera, time, _) = self.moment_of(stage, fraction);
        canvas.as_scene(&camera, time, fraction, |canvas| {
            canvas.fill(Color::BLACK);
            canvas.shaded(&shader, |canvas| {
                canvas.fill(Color::BLACK);
                canvas.fill(self.background());
                self.draw_stack(canvas, fraction);
            });
        });
    }

    /// A scene's camera and time in this frame, and how far it is through its last tick.
    fn moment_of(&self, stage: &Stage, fraction: f32) -> (Camera, f32, f32) {
        let fraction = if stage.clock.advanced { fraction } else { 1.0 };
        let time = (stage.clock.ticks as f64 / f64::from(self.world.globals.tick_rate)) as f32;
        let time = (time - (1.0 - fraction) * self.world.dt()).max(0.0);
        (stage.scenery.camera.at_frame(fraction), time, fraction)
    }

    fn draw_stack(&mut self, canvas: &mut Canvas, fraction: f32) {
        let lowest = self.lowest_shown();
        canvas.widgets().is_covered = true;
        for depth in lowest..self.beneath.len() {
            self.swap_top(depth);
            self.draw_top(canvas, fraction, depth > lowest);
            self.swap_top(depth);
        }
        canvas.widgets().is_covered = false;
        self.draw_top(canvas, fraction, self.beneath.len() > lowest);
    }

    fn swap_top(&mut self, depth: usize) {
        let (entry, stage) = &mut self.beneath[depth];
        swap(entry, &mut self.top);
        swap(stage, &mut self.world.view.stage);
    }

    fn draw_top(&mut self, canvas: &mut Canvas, fraction: f32, over_another: bool) {
        actors::arrange(&self.world, &mut self.buffers.order);
        let (view, scenery) = (&*self.world, &self.world.stage.scenery);
        let (camera, time, fraction) = self.moment_of(&view.stage, fraction);
        canvas.as_scene(&camera, time, fraction, |canvas| {
            scenery
                .background
                .filter(|_| over_another)
                .into_iter()
                .for_each(|color| canvas.fill(color));
            canvas.through(&camera, 0, |canvas| self.draw_world(canvas, &camera));
            for (number, camera) in (1..).zip(&scenery.other_cameras) {
                let camera = camera.at_frame(fraction);
                canvas.through(&camera, number, |canvas| {
                    canvas.fill(scenery.background.unwrap_or(self.background));
                    self.draw_world(canvas, &camera);
                });
            }
            scenery.overlays.draw(Overlay::Scene, canvas, view);
            self.top.all().for_each(|scene| scene.draw(canvas, view));
        });
    }

    /// Draws what one camera sees.
    fn draw_world(&self, canvas: &mut Canvas, camera: &Camera) {
        let (view, stage) = (&*self.world, &self.world.stage);
        let lag = (1.0 - canvas.fraction) * view.dt();
        self.top.all().for_each(|scene| scene.draw_behind(canvas, view));
        stage.scenery.backdrops.iter().for_each(|backdrop| backdrop.draw(canvas, camera, lag));
        canvas.in_world(|canvas| {
            stage.map.iter().for_each(|map| map.draw(canvas, camera.position, false));
            stage.scenery.overlays.draw(Overlay::Map, canvas, view);
            actors::draw(&self.buffers.order, canvas, view, lag);
            stage.map.iter().for_each(|map| map.draw(canvas, camera.position, true));
            lighting::draw(stage, canvas);
            if stage.scenery.show_physics {
                draw_xray(&stage.space, walls_of(&stage.map), canvas);
            }
        });
    }
}
