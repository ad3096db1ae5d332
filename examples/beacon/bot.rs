//! A bot that plays the whole game, so that the take can be made anew when the game changes.
//!
//! It follows the stops of each level's `Route` entity. For each hop it tries a few ways of moving on
//! copies of the game, waits a little if none works, and keeps the first that gets there unhurt.

use crate::ending::Ending;
use crate::hazards::Crab;
use crate::lights::{Firefly, Lens};
use crate::platforms::{Draught, Lift, Mushroom};
use crate::progress::Progress;
use crate::puzzles::Crate;
use crate::wren::{State, Wren};
use retake::prelude::*;
use retake::testing::Playtest;
use std::fmt::Write;

/// In ticks.
const LONGEST_TRY: u32 = 600;
const LONGEST_WAIT: u32 = 900;
/// A try is given up after so long without getting nearer.
const PATIENCE: u32 = 70;
const WAIT: u32 = 12;
const FULL_JUMP: u32 = 22;
const READING: u32 = 170;

#[derive(Clone, Copy, Debug)]
enum Leap {
    Never,
    /// At each edge, wall and crab.
    WhenNeeded,
    /// Once the stop is no more than so many pixels to one side.
    Within(f32),
    Drop,
}

#[derive(Clone, Copy, Debug)]
enum Stop {
    Ground(Vec2),
    /// These three are passed in flight.
    Firefly(Vec2, ActorId),
    Mushroom(Vec2),
    Draught(Vec2),
}

#[derive(Clone)]
pub struct Bot {
    pub game: Playtest,
    /// All that it has pressed, as an input script.
    pub script: String,
    held: Vec<Key>,
}

impl Stop {
    fn at(point: Vec2, world: &View) -> Self {
        match world.near::<Firefly>(point, 1.0).next() {
            Some(firefly) => Self::Firefly(point, firefly.id()),
            None if world.near::<Mushroom>(point, 1.0).next().is_some() => Self::Mushroom(point),
            None if world.near::<Draught>(point, 1.0).next().is_some() => Self::Draught(point),
            None => Self::Ground(point),
        }
    }

    fn point(self) -> Vec2 {
        let (Self::Ground(it) | Self::Firefly(it, _) | Self::Mushroom(it) | Self::Draught(it)) =
            self;
        it
    }

    fn is_reached(self, wren: &Body, world: &View) -> bool {
        let apart = (self.point() - wren.position).abs();
        match self {
            Self::Ground(_) => wren.on_ground() && apart.x < 9.0 && apart.y < 20.0,
            Self::Firefly(_, id) => !world.exists(id),
            Self::Mushroom(_) => apart.length() < 36.0 && wren.velocity.y < -400.0,
            Self::Draught(_) => apart.x < 24.0 && apart.y < 8.0,
        }
    }
}

impl Bot {
    pub fn new(game: Playtest) -> Self {
        Self { game, script: String::new(), held: Vec::new() }
    }

    /// Plays from the title to the last screen.
    pub fn win(&mut self) {
        self.wait(60).hold(&[Key::Enter]).wait(40);
        while !self.game.is_in::<Ending>() {
            self.cross_room();
        }
        while !self.game.shows("Safe home") {
            self.wait(READING).hold(&[Key::Enter]);
        }
        self.wait(120);
    }

    pub fn cross_room(&mut self) {
        let (room, map) = (self.room(), self.game.map());
        let route = map.object("Route").expect("each room should have a route").properties();
        let stops: Vec<_> =
            route.points("stops").iter().map(|&it| Stop::at(it, &self.game)).collect();
        for hop in stops.split_inclusive(|stop| matches!(stop, Stop::Ground(_))) {
            self.hop(hop);
            while self.state() == Some(State::Listening) {
                let has_won = self.game.count::<Lens>() > 0;
                self.wait(READING).hold(if has_won { &[] } else { &[Key::Enter] });
            }
        }
        // The last stop is just inside the way out.
        let is_upward = stops.last().is_some_and(|stop| stop.point().y < 16.0);
        let is_gone = |bot: &Self| bot.game.is_in::<Ending>() || bot.room() != room;
        for _ in 0..LONGEST_TRY {
            if is_gone(self) {
                return;
            }
            self.hold(&[if is_upward { Key::Space } else { Key::Right }]);
        }
        panic!("the route of {room} does not lead out of it");
    }

    fn hop(&mut self, stops: &[Stop]) {
        let leaps = [999.0, 72.0, 48.0, 28.0, 8.0].map(Leap::Within);
        let leaps = [&[Leap::Never, Leap::WhenNeeded], &leaps[..], &[Leap::Drop]].concat();
        let can_glide = self.game.shared::<Progress>().has_umbrella;
        let holds = if can_glide { &[FULL_JUMP, LONGEST_TRY][..] } else { &[FULL_JUMP] };
        let from = self.wren().position;
        for _ in 0..LONGEST_WAIT / WAIT {
            // It rides a lift to a stop that is straight above, and does not climb on the cargo.
            let here = self.wren().position;
            let is_above = (stops[0].point().x - here.x).abs() < 24.0;
            let rides = is_above && self.game.near::<Lift>(here, 64.0).next().is_some();
            let leaps = if rides && self.game.count::<Crate>() > 0 { &leaps[..1] } else { &leaps };
            let mut ways = holds.iter().flat_map(|&hold| leaps.iter().map(move |&it| (it, hold)));
            if let Some(done) =
                ways.find_map(|(leap, hold)| self.clone().attempt(stops, leap, hold))
            {
                return *self = done;
            }
            if self.wait(WAIT).state() == Some(State::Tumbling) {
                break;
            }
        }
        panic!("in {}, found no way from {from:?} by {stops:?}", self.room());
    }

    /// Heads for each stop in turn, and holds each jump for so many ticks.
    fn attempt(mut self, mut stops: &[Stop], leap: Leap, hold: u32) -> Option<Self> {
        let (room, mut jumping, mut has_leapt) = (self.room(), 0, false);
        let (mut nearest, mut gained_at) = (f32::INFINITY, 0);
        for tick in 0..LONGEST_TRY {
            let wren = self.wren().clone();
            while stops.first().is_some_and(|stop| stop.is_reached(&wren, &self.game)) {
                (stops, nearest) = (&stops[1..], f32::INFINITY);
            }
            if stops.is_empty() || self.state() == Some(State::Listening) {
                return Some(self);
            }
            let ahead = stops[0].point().x - wren.position.x;
            let leaps = match leap {
                Leap::WhenNeeded => self.needs_to_jump(&wren, ahead.signum()),
                Leap::Within(pixels) => !has_leapt && wren.on_ground() && ahead.abs() < pixels,
                Leap::Never | Leap::Drop => false,
            };
            if leaps && !self.held.contains(&Key::Space) {
                (jumping, has_leapt) = (hold, true);
            } else if wren.on_ground() {
                jumping = 0;
            }
            let keys = [
                (Key::Right, ahead > 4.0),
                (Key::Left, ahead < -4.0),
                (Key::Space, jumping > 0),
                (Key::Down, tick == 0 && matches!(leap, Leap::Drop)),
            ];
            self.hold(&keys.iter().filter(|it| it.1).map(|it| it.0).collect::<Vec<_>>());
            jumping = jumping.saturating_sub(1);

            if self.room() != room {
                return (stops.len() == 1).then_some(self);
            }
            let distance = self.wren().position.distance_to(stops[0].point());
            if distance < nearest - 1.0 {
                (nearest, gained_at) = (distance, tick);
            }
            if tick > gained_at + PATIENCE || self.state() == Some(State::Tumbling) {
                break;
            }
        }
        None
    }

    fn needs_to_jump(&self, wren: &Body, way: f32) -> bool {
        let ahead = wren.position + vec2(24.0 * way, 0.0);
        match wren.on_ground() {
            true => wren.on_wall() || self.game.near::<Crab>(ahead, 10.0).next().is_some(),
            // A jump still works just after the edge.
            false => wren.air_time() < 0.04 && wren.velocity.y >= 0.0,
        }
    }

    /// Runs a tick with just these keys down.
    fn hold(&mut self, keys: &[Key]) -> &mut Self {
        let tick = self.game.tick();
        for &key in self.held.iter().filter(|key| !keys.contains(key)) {
            writeln!(self.script, "{tick} release {key:?}").unwrap();
            self.game.release(key);
        }
        for &key in keys.iter().filter(|key| !self.held.contains(key)) {
            writeln!(self.script, "{tick} press {key:?}").unwrap();
            self.game.press(key);
        }
        self.held = keys.to_vec();
        self.game.run(1).sounds();
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).fold(self, |bot, _| bot.hold(&[]))
    }

    fn room(&self) -> String {
        self.game.map().level().name().into()
    }

    fn wren(&self) -> &Body {
        self.game.first::<Wren>().unwrap()
    }

    fn state(&self) -> Option<State> {
        self.game.actors::<Wren>().next().map(|(wren, _)| wren.state)
    }
}
