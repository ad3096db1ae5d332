//! How drones behave. To add a behaviour, implement [`Tactic`] and give it to a model of drone.

use crate::shots::{Photon, aim, fan};
use retake::prelude::*;
use retake::{Boxable, cloneable_box};

/// What a drone means to do until it next thinks.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub velocity: Vec2,
    /// The directions to fire in.
    pub shots: Vec<Vec2>,
}

pub trait Tactic: Boxable {
    /// Runs five times a second, so a chance of 0.1 comes up about every two seconds.
    fn plan(&mut self, body: &Body, world: &Mind) -> Plan;
}

cloneable_box!(Tactic);

/// Snakes down the screen, and now and then fires straight ahead.
#[derive(Clone, Debug)]
pub struct Weave;

impl Tactic for Weave {
    fn plan(&mut self, body: &Body, world: &Mind) -> Plan {
        let velocity = vec2(110.0 * math::cos(body.position.y / 55.0), 95.0);
        let shots = if world.dice().chance(0.06) { vec![Vec2::DOWN] } else { vec![] };
        Plan { velocity, shots }
    }
}

/// Drifts in, takes aim once, and rams.
#[derive(Clone, Debug, Default)]
pub struct Dive {
    heading: Option<Vec2>,
}

impl Tactic for Dive {
    fn plan(&mut self, body: &Body, world: &Mind) -> Plan {
        if self.heading.is_none() && body.position.y > 90.0 {
            self.heading = Some(aim(body.position, world));
        }
        let velocity = self.heading.map_or(Vec2::DOWN * 80.0, |heading| heading * 340.0);
        Plan { velocity, shots: vec![] }
    }
}

/// Hovers near the top, sidesteps photons, and fires at the player until it runs out of shots.
#[derive(Clone, Debug)]
pub struct Snipe {
    pub shots_left: u32,
}

impl Tactic for Snipe {
    fn plan(&mut self, body: &Body, world: &Mind) -> Plan {
        if self.shots_left == 0 {
            return Plan { velocity: Vec2::UP * 160.0, shots: vec![] };
        }
        let (x, y) = (body.position.x, body.position.y);
        let threat = world.near::<Photon>(body.position, 140.0).next();
        let sideways = match threat {
            Some(photon) if (60.0..420.0).contains(&x) => 110.0_f32.copysign(x - photon.position.x),
            _ => (240.0 - x) * 0.2 + world.random(-70.0..70.0),
        };
        let mut plan = Plan { velocity: vec2(sideways, 130.0 - y), shots: vec![] };
        if y > 40.0 && world.dice().chance(0.14) {
            self.shots_left -= 1;
            plan.shots.push(aim(body.position, world));
        }
        plan
    }
}

/// Ploughs slowly on, and fires fans to a steady beat.
#[derive(Clone, Debug, Default)]
pub struct Bombard {
    thoughts: u32,
}

impl Tactic for Bombard {
    fn plan(&mut self, _: &Body, _: &Mind) -> Plan {
        self.thoughts += 1;
        let count = if self.thoughts.is_multiple_of(9) { 5 } else { 0 };
        Plan { velocity: Vec2::DOWN * 48.0, shots: fan(Vec2::DOWN, count, 0.35).collect() }
    }
}
