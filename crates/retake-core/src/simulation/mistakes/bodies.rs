//! Bodies that move in ways that the physics cannot help with.

use super::{can_fall, warn, watched};
use crate::collide::{Hull, Wall};
use crate::geometry::Bounds;
use crate::world::{ActorRef, walls_of};
use crate::{ActorId, AnyKind, Edge, Solidity, Vec2, View};

/// Put somewhere in so many ticks running, a body is being moved by hand.
const LONG_STREAK: u32 = 30;
const LONG_FALL_SECONDS: f32 = 3.0;

/// A dynamic body, and how far the physics last moved it.
#[derive(Clone, Copy)]
struct Track {
    id: ActorId,
    position: Vec2,
    travel: Vec2,
    ticks_placed: u32,
    ticks_falling: u64,
}

/// In order of id.
#[derive(Default)]
pub(super) struct Tracks {
    tracks: Vec<Track>,
    spare: Vec<Track>,
}

impl Tracks {
    pub fn before_physics(&mut self, view: &View) {
        for track in &mut self.tracks {
            let Some(actor) = view.stage.find(track.id) else { continue };
            let jump = actor.body.position - track.position;
            // Keeping a body within limits only takes back some of its last move.
            let is_clamped = jump.dot(jump + track.travel) <= 0.01;
            let is_placed = actor.body.was_at != track.position || !is_clamped;
            track.position = actor.body.position;
            track.ticks_placed = if is_placed { track.ticks_placed.saturating_add(1) } else { 0 };
            if track.ticks_placed == LONG_STREAK && !has_actions(view, actor) {
                let advice = "is dynamic, but is teleported or has its position set in every tick, so \
                              walls cannot stop it. Set `body.velocity` instead, or attach it to \
                              what it follows";
                warn(view, actor, advice);
            }
        }
    }

    pub fn after_physics(&mut self, view: &View) {
        std::mem::swap(&mut self.tracks, &mut self.spare);
        self.tracks.clear();
        for actor @ ActorRef { body, .. } in watched(view) {
            if body.solidity == Solidity::Solid {
                check_solid(view, actor);
            } else if can_fall(actor) {
                let known = self.spare.binary_search_by_key(&body.id(), |track| track.id);
                let old = known.ok().map(|index| self.spare[index]);
                let position = body.position;
                let travel = position - old.map_or(body.was_at, |old| old.position);
                let is_falling = !body.on_ground() && travel.dot(view.gravity()) > 0.0;
                let fallen = old.map_or(0, |old| old.ticks_falling) + 1;
                if is_falling && fallen.is_multiple_of(view.ticks_in(LONG_FALL_SECONDS)) {
                    check_fall(view, actor);
                }
                self.tracks.push(Track {
                    id: body.id(),
                    position,
                    travel,
                    ticks_placed: old.map_or(0, |old| old.ticks_placed),
                    ticks_falling: if is_falling { fallen } else { 0 },
                });
            }
        }
    }
}

fn has_actions(view: &View, actor: ActorRef) -> bool {
    view.stage.actions.of(actor.body.id).next().is_some()
}

/// Doors and platforms go into walls too, but by actions; and scenery that scrolls by is soon removed.
fn check_solid(view: &View, actor @ ActorRef { body, state, .. }: ActorRef) {
    let is_in_wall = |point: Vec2| {
        let (mut is_in, at) = (false, Hull::point(point).piece());
        if let Some(walls) = walls_of(&view.stage.map) {
            walls.each_drawn_wall(Bounds::around(point, Vec2::ZERO), &mut |it| {
                is_in |= it.wall == Wall::Solid && at.gap_to(it.piece).distance <= 0.0;
            });
        }
        is_in
            || view.near::<AnyKind>(point, 0.0).any(|other| {
                other.solidity == Solidity::Solid
                    && other.position == other.was_at
                    && other.groups & body.mask != 0
                    && body.groups & other.mask != 0
            })
    };
    if body.position != body.was_at
        && !state.attached
        && body.edge != Edge::Remove
        && body.lifetime.is_infinite()
        && is_in_wall(body.position)
        && !is_in_wall(body.was_at)
        && !has_actions(view, actor)
    {
        let advice = "has gone into a wall, as it is `.solid()`: that stops others, but nothing stops \
                      it. For a hero, write `.dynamic()` instead";
        warn(view, actor, advice);
    }
}

fn check_fall(view: &View, actor @ ActorRef { body, .. }: ActorRef) {
    let depth = |point: Vec2| point.dot(view.gravity());
    let is_below = |area: Bounds| area.corners().iter().all(|&it| depth(it) < depth(body.position));
    let floors = view.stage.active().filter(|other| other.body.solidity.is_fixed());
    let areas = floors.map(|floor| floor.body.bounds()).chain([view.bounds()]);
    let mut areas = areas.chain(view.stage.map.as_ref().map(|map| map.bounds()));
    if body.lifetime.is_infinite() && areas.all(|area| is_below(area.into())) {
        let advice = "is falling for ever, with nothing beneath it. Put a `.solid()` floor under it, \
                      or give its body `.edge(Edge::Stop)` or `.edge(Edge::Remove)`";
        warn(view, actor, advice);
    }
}
