//! The order in which a frame is drawn.

use super::Simulation;
use crate::draw::Canvas;
use crate::error::guarded;
use crate::physics::draw_xray;
use crate::world::{ActorRef, TransitionEffect, walls_of};
use crate::{Color, Overlay, Result, Transform, View, actions::Ease, math};
use std::mem::swap;

/// An actor or a burst of particles, with what it is sorted by.
#[derive(Clone, Copy)]
pub(super) struct DrawOrder {
    layer: i32,
    burst: bool,
    feet: f32,
    index: u32,
}

/// A fade or slide in progress.
#[derive(Clone)]
pub(super) struct RunningTransition {
    /// The game as it was just before the change.
    before: Box<Simulation>,
    effect: TransitionEffect,
    ticks: u64,
    ticks_done: u64,
}

impl RunningTransition {
    pub fn before(&self) -> &Simulation {
        &self.before
    }

    pub fn new(before: Simulation, effect: TransitionEffect, ticks: u64) -> Option<Self> {
        (ticks > 0).then(|| Self { before: Box::new(before), effect, ticks, ticks_done: 0 })
    }

    /// Lets a tick pass. False once it is over.
    pub fn advance(&mut self) -> bool {
        self.ticks_done += 1;
        self.ticks_done <= self.ticks
    }
}

impl Simulation {
    /// Draws the game as it was `fraction` of the way through the last tick. The game is unchanged.
    pub fn draw(&mut self, canvas: &mut Canvas, fraction: f32) -> Result {
        guarded(|| {
            let mut transition = self.transition.take();
            match &mut transition {
                Some(transition) => self.draw_transition(transition, canvas, fraction),
                None => self.draw_stack(canvas, fraction),
            }
            self.transition = transition;
            let time = (self.world.tick() as f32 - 1.0 + fraction).max(0.0) * self.world.dt();
            canvas.as_scene(&self.world.camera().at_frame(fraction), time, fraction, |canvas| {
                self.world.globals.overlays.draw(Overlay::Game, canvas, &self.world);
            });
        })
    }

    /// The colour that the whole screen starts as.
    pub fn background(&self) -> Color {
        self.background_of(self.lowest_shown())
    }

    fn draw_transition(
        &mut self,
        transition: &mut RunningTransition,
        canvas: &mut Canvas,
        fraction: f32,
    ) {
        let through = ((transition.ticks_done as f32 - 1.0 + fraction) / transition.ticks as f32)
            .clamp(0.0, 1.0);
        let whole = |game: &mut Self, canvas: &mut Canvas| {
            canvas.rect(canvas.screen(), game.background());
            game.draw_stack(canvas, fraction);
        };
        match transition.effect {
            TransitionEffect::Fade => {
                whole(if through < 0.5 { &mut transition.before } else { self }, canvas);
                canvas.fill(Color::BLACK.faded(1.0 - (2.0 * through - 1.0).abs()));
            }
            TransitionEffect::Slide(direction) => {
                let (span, through) =
                    (direction * canvas.screen().size(), Ease::InOutCubic.at(through));
                canvas.transformed(span * through, |canvas| whole(&mut transition.before, canvas));
                canvas.transformed(span * (through - 1.0), |canvas| whole(self, canvas));
            }
        }
    }

    /// The depth in the stack of the lowest scene that shows.
    fn lowest_shown(&self) -> usize {
        let entry = |depth: usize| self.beneath.get(depth).map_or(&self.top, |(entry, _)| entry);
        (1..=self.beneath.len()).rfind(|&depth| !entry(depth).scene.shows_beneath()).unwrap_or(0)
    }

    fn background_of(&self, depth: usize) -> Color {
        self.beneath
            .get(depth)
            .map_or(&self.world.stage, |(_, stage)| stage)
            .scenery
            .background
            .unwrap_or(self.background)
    }

    fn draw_stack(&mut self, canvas: &mut Canvas, fraction: f32) {
        let lowest = self.lowest_shown();
        for depth in lowest..self.beneath.len() {
            self.swap_top(depth);
            self.draw_top(canvas, fraction, depth > lowest);
            self.swap_top(depth);
        }
        self.draw_top(canvas, fraction, self.beneath.len() > lowest);
    }

    fn swap_top(&mut self, depth: usize) {
        let (entry, stage) = &mut self.beneath[depth];
        swap(entry, &mut self.top);
        swap(stage, &mut self.world.view.stage);
    }

    fn draw_top(&mut self, canvas: &mut Canvas, fraction: f32, over_another: bool) {
        let (view, stage) = (&*self.world, &self.world.stage);
        let fraction = if stage.clock.advanced { fraction } else { 1.0 };
        let (camera, lag) = (stage.scenery.camera.at_frame(fraction), (1.0 - fraction) * view.dt());
        canvas.as_scene(&camera, (view.time() - lag).max(0.0), fraction, |canvas| {
            stage
                .scenery
                .background
                .filter(|_| over_another)
                .into_iter()
                .for_each(|color| canvas.fill(color));
            self.top.all().for_each(|scene| scene.draw_behind(canvas, view));
            stage.scenery.backdrops.iter().for_each(|backdrop| backdrop.draw(canvas, &camera, lag));
            canvas.in_world(|canvas| {
                stage.map.iter().for_each(|map| map.draw(canvas, camera.position, false));
                stage.scenery.overlays.draw(Overlay::Map, canvas, view);
                arrange(view, &mut self.buffers.order);
                for place in &self.buffers.order {
                    match place.burst {
                        true => stage.scenery.bursts[place.index as usize].draw(canvas, lag),
                        false => {
                            draw_actor(stage.entry(place.index as usize), canvas, view, fraction)
                        }
                    }
                }
                stage.map.iter().for_each(|map| map.draw(canvas, camera.position, true));
                if stage.scenery.show_physics {
                    draw_xray(&stage.space, walls_of(&stage.map), canvas);
                }
            });
            stage.scenery.overlays.draw(Overlay::Scene, canvas, view);
            self.top.all().for_each(|scene| scene.draw(canvas, view));
        });
    }
}

/// Lists what shows, from back to front.
fn arrange(view: &View, order: &mut Vec<DrawOrder>) {
    let stage = &view.stage;
    let shown = stage
        .entries()
        .zip(0..)
        .filter(|(slot, _)| slot.state.is_active() && slot.body.visible && !slot.body.blinked);
    order.clear();
    order.extend(shown.map(|(ActorRef { body, .. }, index)| {
        let feet = if stage.scenery.sort_by_y { body.bounds().bottom() } else { 0.0 };
        DrawOrder { layer: body.layer, burst: false, feet, index }
    }));
    let bursts = stage.scenery.bursts.iter().zip(0..);
    order.extend(bursts.map(|(burst, index)| DrawOrder {
        layer: burst.layer(),
        burst: true,
        feet: 0.0,
        index,
    }));
    order.sort_unstable_by(|a, b| {
        (a.layer, a.burst)
            .cmp(&(b.layer, b.burst))
            .then(a.feet.total_cmp(&b.feet))
            .then(a.index.cmp(&b.index))
    });
}

#[inline]
fn draw_actor(
    ActorRef { slot, body, .. }: ActorRef,
    canvas: &mut Canvas,
    view: &View,
    fraction: f32,
) {
    let Some(actor) = &slot.actor else { return };
    let still = body.teleported || body.angle == body.was_turned;
    let behind = if still {
        0.0
    } else {
        math::turn_between(body.was_turned, body.angle) * (1.0 - fraction)
    };
    let place =
        Transform::at(canvas.position_of(body)).turned(body.angle - behind).stretched(body.scale);
    canvas.transformed(place, |canvas| match body.opacity >= 1.0 {
        true => actor.draw(body, canvas, view),
        false => {
            canvas.tinted(Color::WHITE.faded(body.opacity), |canvas| actor.draw(body, canvas, view))
        }
    });
}
