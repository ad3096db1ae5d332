//! Groups of sounds that are mixed together.

use super::{hertz_of, volume_of, within};
use crate::math::approach;

/// Seconds for a bus to duck all the way, and to come back.
const DUCKING: f32 = 0.1;
const RECOVERY: f32 = 0.5;

/// Names a group of sounds that share a volume, a pause and effects:
/// `const SPEECH: Bus = Bus::named("speech");`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bus(pub(super) &'static str);

impl Bus {
    /// Where music plays, unless it is given another bus.
    pub const MUSIC: Self = Self::named("music");
    /// Where all else plays, unless it is given another bus.
    pub const EFFECTS: Self = Self::named("effects");

    /// A bus of your own. Two with one name are the same.
    pub const fn named(name: &'static str) -> Self {
        Self(name)
    }
}

/// How a bus is mixed: `world.bus(Bus::MUSIC).volume(0.5).low_pass(600.0);`
/// Each setting lasts from scene to scene, and changes without a click.
#[derive(Clone, Debug)]
pub struct Mix {
    pub(super) bus: Bus,
    pub(crate) paused: bool,
    pub(super) effects: BusEffects,
    volume: f32,
    /// The bus that it ducks under, and to what share of its volume.
    pub(super) ducks: Option<(Bus, f32)>,
    /// That share as it is now.
    ducked: f32,
}

/// What the mixer does to the sum of a bus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "each is set by the method of `Mix` with its name")]
pub struct BusEffects {
    pub low_pass: Option<f32>,
    pub echo_seconds: f32,
    pub echo_share: f32,
    pub reverb: f32,
}

impl BusEffects {
    /// The most buses whose mix a game can set.
    pub const MOST_BUSES: usize = 16;
    /// In seconds.
    pub const LONGEST_ECHO: f32 = 2.0;
}

impl Mix {
    pub(super) fn new(bus: Bus) -> Self {
        let effects = BusEffects::default();
        Self { bus, paused: false, effects, volume: 1.0, ducks: None, ducked: 1.0 }
    }

    /// How loud it is, from 0 to 4. The player's volumes, which [`Audio`](super::Audio) has, apply too.
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.volume = volume_of(volume);
        self
    }

    /// Holds its sounds where they are.
    pub fn pause(&mut self) -> &mut Self {
        self.paused = true;
        self
    }

    /// Lets its sounds carry on.
    pub fn resume(&mut self) -> &mut Self {
        self.paused = false;
        self
    }

    /// Muffles all that is above 20 to 20,000 hertz, or with `None` nothing.
    pub fn low_pass(&mut self, hertz: impl Into<Option<f32>>) -> &mut Self {
        self.effects.low_pass = hertz.into().filter(|hertz| !hertz.is_nan()).map(hertz_of);
        self
    }

    /// Repeats it every 0.01 to 2 seconds, each time at a share of up to 0.9 of the last. A share
    /// of 0 turns that off.
    pub fn echo(&mut self, seconds: f32, share: f32) -> &mut Self {
        self.effects.echo_seconds = within(seconds, 0.01, BusEffects::LONGEST_ECHO, 0.01);
        self.effects.echo_share = within(share, 0.0, 0.9, 0.0);
        self
    }

    /// Puts it in a hall, by an amount from 0 to 1.
    pub fn reverb(&mut self, amount: f32) -> &mut Self {
        self.effects.reverb = within(amount, 0.0, 1.0, 0.0);
        self
    }

    /// While anything plays on `other`, this dips to a share of its volume. A share of 1 ends that.
    pub fn duck_under(&mut self, other: Bus, share: f32) -> &mut Self {
        self.ducks = Some((other, within(share, 0.0, 1.0, 1.0)));
        self
    }

    /// What [`low_pass`](Self::low_pass) has set.
    pub(crate) fn cutoff(&self) -> Option<f32> {
        self.effects.low_pass
    }

    pub(super) fn gain(&self) -> f32 {
        self.volume * self.ducked
    }

    /// Moves toward a share of its volume, for so many seconds.
    pub(super) fn duck(&mut self, share: f32, seconds: f32) {
        let whole_way = if share < self.ducked { DUCKING } else { RECOVERY };
        self.ducked = approach(self.ducked, share, seconds / whole_way);
    }
}
