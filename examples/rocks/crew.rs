//! The players' scores and ships, and the best score, which lasts from run to run.

use crate::{effects, style};
use retake::prelude::*;

pub const STARTING_SHIPS: u32 = 3;
const POINTS_FOR_A_SHIP: u32 = 10_000;

#[derive(Clone, Debug)]
pub struct Pilot {
    pub player: PlayerId,
    pub points: u32,
    /// Counting the one in flight.
    pub ships: u32,
}

/// Shared by every scene and actor. The players are on one side, and their points add up.
#[derive(Clone, Debug)]
pub struct Crew {
    pub pilots: Vec<Pilot>,
}

impl Crew {
    pub fn new(players: usize) -> Self {
        let pilot = |&player| Pilot { player, points: 0, ships: STARTING_SHIPS };
        Self { pilots: PlayerId::ALL[..players].iter().map(pilot).collect() }
    }

    pub fn pilot_mut(&mut self, player: PlayerId) -> &mut Pilot {
        &mut self.pilots[player as usize]
    }

    pub fn points(&self) -> u32 {
        self.pilots.iter().map(|pilot| pilot.points).sum()
    }

    pub fn has_ships(&self) -> bool {
        self.pilots.iter().any(|pilot| pilot.ships > 0)
    }
}

pub fn anyone_pressed(world: &View, control: &str) -> bool {
    let pilots = &world.shared::<Crew>().pilots;
    pilots.iter().any(|pilot| world.input().player(pilot.player).pressed(control))
}

pub fn award(world: &mut World, player: PlayerId, points: u32, at: Vec2) {
    let pilot = world.shared_mut::<Crew>().pilot_mut(player);
    let passes_a_mark = pilot.points % POINTS_FOR_A_SHIP + points >= POINTS_FOR_A_SHIP;
    pilot.points += points;
    if passes_a_mark && pilot.ships > 0 {
        pilot.ships += 1;
        world.play(Sound::WIN);
        effects::float_text(world, "Extra ship!", at, style::LIME);
    } else {
        effects::float_text(world, points.to_string(), at, style::color_of(player));
    }
}

/// Each number of players has a best score.
pub fn best_key(players: usize) -> String {
    format!("best-{players}")
}

pub fn best(world: &View, players: usize) -> u32 {
    world.saved(&best_key(players)).unwrap_or(0)
}

/// Saves the crew's score if it is a record, and says whether it was.
pub fn save_if_best(world: &mut World) -> bool {
    let crew = world.shared::<Crew>();
    world.save_best(&best_key(crew.pilots.len()), crew.points())
}
