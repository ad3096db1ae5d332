//! Warning of a beginner's likely mistakes, in a debug build. Nothing here changes the game.
//! docs/mistakes.md lists them.

mod additions;
mod bodies;
mod masks;

use super::Simulation;
use crate::world::ActorRef;
use crate::{Solidity, Vec2, View};

/// Only so many of a scene's actors are looked at, so that a large one is not slowed.
const MOST_WATCHED: usize = 256;
/// So many actors far outside the bounds have surely been forgotten.
const MANY_STRAYS: usize = 500;

/// What has been seen of the running scene. A snapshot starts without it.
#[derive(Default)]
pub(super) struct Mistakes {
    scene_number: Option<u64>,
    has_had_dynamic: bool,
    additions: additions::Streaks,
    bodies: bodies::Tracks,
    masks: masks::Filters,
}

impl Simulation {
    /// Starts afresh in each scene, before any of its actors has been updated.
    pub(super) fn begin_checks(&mut self) {
        let scene_number = Some(self.world.stage.number);
        if self.world.globals.warns_of_mistakes && self.mistakes.scene_number != scene_number {
            *self.mistakes = Mistakes { scene_number, ..Mistakes::default() };
            self.mistakes.masks.note(&self.world);
        }
    }

    pub(super) fn check_before_physics(&mut self) {
        if self.world.globals.warns_of_mistakes {
            self.mistakes.bodies.before_physics(&self.world);
        }
    }

    pub(super) fn check_after_physics(&mut self) {
        if self.world.globals.warns_of_mistakes {
            let (world, mistakes) = (&mut self.world, &mut *self.mistakes);
            mistakes.additions.check(world, self.top.listeners.len());
            mistakes.bodies.after_physics(world);
            mistakes.masks.check(world);
            mistakes.check_gravity(world);
            if world.stage.clock.ticks.is_multiple_of(world.ticks_in(0.5)) {
                check_units(world);
                check_strays(world);
            }
        }
    }
}

impl Mistakes {
    fn check_gravity(&mut self, view: &View) {
        let (ticks, second) = (view.stage.clock.ticks, view.ticks_in(1.0));
        if ticks > 10 * second || self.has_had_dynamic {
            return;
        }
        self.has_had_dynamic = view.stage.entries().any(can_fall);
        // A scene with only solids may be waiting for the player to drop something in.
        let solidity = match ticks {
            _ if self.has_had_dynamic || view.gravity() == Vec2::ZERO => return,
            _ if ticks == second / 2 => Solidity::Sensor,
            _ if ticks == 10 * second => Solidity::Solid,
            _ => return,
        };
        if let Some(actor) = view.stage.active().find(|actor| actor.body.solidity == solidity) {
            self.has_had_dynamic = true;
            let advice = "does not fall: gravity is set, but no body in the scene is dynamic. \
                          Add `.dynamic()` to each body that should fall";
            warn(view, actor, advice);
        }
    }
}

fn check_units(view: &View) {
    if (9.7..9.9).contains(&view.gravity().y) {
        let warning = "gravity is in pixels, not metres, so 9.8 is very weak. Try 1000";
        view.globals.assets.warn(warning.into());
    }
    for actor in watched(view) {
        let body = actor.body;
        if body.spin == 0.0 && [45.0, 90.0, 180.0, 270.0].contains(&body.angle.abs()) {
            let advice = "has an angle that looks like degrees, but angles are in radians. \
                          Write `90f32.to_radians()`";
            warn(view, actor, advice);
        }
        let is_bare_box = body.image().is_none() && !body.round && !body.is_turning();
        let is_askew = crate::math::sin(2.0 * body.angle).abs() > 0.1;
        if body.solidity.is_fixed() && is_bare_box && is_askew && body.spin == 0.0 {
            let advice = "is drawn at an angle, but stops things as an upright box. For a ramp, \
                          write `.turned(angle)` in place of `.angle(angle)`";
            warn(view, actor, advice);
        }
    }
}

fn check_strays(view: &View) {
    let (known, middle) = (view.bounds(), view.camera().position);
    let far = 3.0 * view.screen().size().length();
    let mut strays = view.stage.active().filter(|ActorRef { body, .. }| {
        let away = body.position - middle;
        body.lifetime.is_infinite()
            && body.velocity.dot(away) > 0.0
            && away.length() > far
            && !known.grown(far).contains(body.position)
    });
    if let Some(actor) = strays.nth(MANY_STRAYS) {
        let advice = "flies on for ever, far out of sight, as hundreds of others do, and they will \
                      slow the game. Give its body `.edge(Edge::Remove)` or a `.lifetime(..)`";
        warn(view, actor, advice);
    }
}

fn can_fall(actor: ActorRef) -> bool {
    matches!(actor.state.solidity(actor.body), Solidity::Dynamic | Solidity::Rigid)
}

fn watched(view: &View) -> impl Iterator<Item = ActorRef<'_>> {
    // A hero is spawned first or last, more often than among a level's blocks.
    let (count, half) = (view.stage.actors.slots.len(), MOST_WATCHED / 2);
    let slots = (0..count.min(half)).chain(count.saturating_sub(half).max(half)..count);
    slots.map(|index| view.stage.entry(index)).filter(|actor| actor.state.is_active())
}

/// It names the type and not the id, so that a thousand of one type get one warning.
fn warn(view: &View, actor: ActorRef, advice: &str) {
    view.globals.assets.warn(format!("`{}` {advice}", (actor.kind.name)()));
}
