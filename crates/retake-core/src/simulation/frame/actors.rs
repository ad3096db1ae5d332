//! Drawing a scene's actors and particles.

use crate::draw::Canvas;
use crate::world::ActorRef;
use crate::{Body, Color, Transform, View, math};

/// An actor or a burst of particles, with what it is sorted by.
#[derive(Clone, Copy)]
pub(in crate::simulation) struct DrawOrder {
    layer: i32,
    burst: bool,
    nearness: f32,
    index: u32,
}

/// Draws them as they were `lag` seconds ago.
pub(super) fn draw(order: &[DrawOrder], canvas: &mut Canvas, view: &View, lag: f32) {
    for place in order {
        match place.burst {
            true => view.stage.scenery.bursts[place.index as usize].draw(canvas, lag),
            false => draw_actor(view.stage.entry(place.index as usize), canvas, view),
        }
    }
}

pub(super) fn shows(actor: &ActorRef) -> bool {
    actor.state.is_active() && actor.body.visible && !actor.body.blinked
}

/// Lists what shows, from back to front.
pub(super) fn arrange(view: &View, order: &mut Vec<DrawOrder>) {
    let stage = &view.stage;
    let shown = stage.entries().zip(0..).filter(|(slot, _)| shows(slot));
    order.clear();
    order.extend(shown.map(|(ActorRef { body, .. }, index)| DrawOrder {
        layer: body.layer,
        burst: false,
        nearness: stage.scenery.nearness(body),
        index,
    }));
    let bursts = stage.scenery.bursts.iter().zip(0..);
    order.extend(bursts.map(|(burst, index)| DrawOrder {
        layer: burst.layer(),
        burst: true,
        nearness: 0.0,
        index,
    }));
    order.sort_unstable_by(|a, b| {
        (a.layer, a.burst)
            .cmp(&(b.layer, b.burst))
            .then(a.nearness.total_cmp(&b.nearness))
            .then(a.index.cmp(&b.index))
    });
}

/// Where a body is in this frame, which is between its last two ticks.
#[inline]
pub(super) fn place_of(body: &Body, canvas: &Canvas) -> Transform {
    let still = body.teleported || body.angle == body.was_turned;
    let behind = if still {
        0.0
    } else {
        math::turn_between(body.was_turned, body.angle) * (1.0 - canvas.fraction)
    };
    Transform::at(canvas.position_of(body)).turned(body.angle - behind).stretched(body.scale)
}

#[inline]
fn draw_actor(ActorRef { slot, body, .. }: ActorRef, canvas: &mut Canvas, view: &View) {
    let Some(actor) = &slot.actor else { return };
    let draw = |canvas: &mut Canvas| match body.effects().and_then(|it| it.shader.as_ref()) {
        Some(shader) => canvas.shaded(shader, |canvas| actor.draw(body, canvas, view)),
        None => actor.draw(body, canvas, view),
    };
    canvas.transformed(place_of(body, canvas), |canvas| match body.opacity >= 1.0 {
        true => draw(canvas),
        false => canvas.tinted(Color::WHITE.faded(body.opacity), draw),
    });
}
