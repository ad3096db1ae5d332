//! A jump that forgives slightly wrong timing, as good platform games do.

use super::View;
use crate::input::{Control, PlayerId};
use crate::{Body, Checksum, Summable};

/// A jump of some height. Keep one in an actor, and [`update`](Self::update) it in every tick.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    height: f32,
    seconds: f32,
    coyote_time: f32,
    buffer_time: f32,
    short_hop: f32,
    player: PlayerId,
    /// The seconds since the body could last have jumped from the ground, and since the last press.
    since_ground: f32,
    since_press: f32,
    can_be_cut: bool,
}

impl Jump {
    /// It rises `height` pixels in `seconds`, while its button is held.
    ///
    /// # Panics
    /// Unless both are above zero.
    #[track_caller]
    pub fn new(height: f32, seconds: f32) -> Self {
        let is_usable = |number: f32| number > 0.0 && number.is_finite();
        assert!(
            is_usable(height) && is_usable(seconds),
            "a jump's height and seconds must be above zero, not {height} and {seconds}"
        );
        Self {
            height,
            seconds,
            coyote_time: 0.1,
            buffer_time: 0.12,
            short_hop: 0.25,
            player: PlayerId::One,
            since_ground: f32::INFINITY,
            since_press: f32::INFINITY,
            can_be_cut: false,
        }
    }

    /// How long it still works after the body has run off an edge. It starts at 0.1 seconds.
    pub fn coyote_time(self, seconds: f32) -> Self {
        Self { coyote_time: seconds, ..self }
    }

    /// How long before landing a press still counts. It starts at 0.12 seconds.
    pub fn buffer_time(self, seconds: f32) -> Self {
        Self { buffer_time: seconds, ..self }
    }

    /// The share of the rest of the rise that is left when the button is let go. It starts at
    /// 0.25, and with 1 every jump is a full one.
    pub fn short_hop(self, share: f32) -> Self {
        Self { short_hop: share.clamp(0.0, 1.0), ..self }
    }

    /// Whose controls it listens to.
    pub fn player(self, player: PlayerId) -> Self {
        Self { player, ..self }
    }

    /// Jumps if it is time to, and is true in that tick. It also sets the body's `gravity_scale`
    /// to suit the height and the time; or, in a world with no gravity, its `acceleration.y`.
    #[track_caller]
    pub fn update(&mut self, body: &mut Body, world: &View, button: impl Control) -> bool {
        let (input, dt) = (world.input().player(self.player), world.dt());
        let gravity = 2.0 * self.height / (self.seconds * self.seconds);
        match world.gravity().y {
            pull if pull > 0.0 => body.gravity_scale = gravity / pull,
            _ => body.acceleration.y = gravity,
        }
        // Gravity acts before a body moves, so half a tick of it is lost from the start.
        let (lost, speed) = (gravity * dt / 2.0, gravity * self.seconds);

        let stands = body.on_ground() && !(self.can_be_cut && body.velocity.y < 0.0);
        // A spring that throws the body up must not leave it a jump in the air.
        let is_thrown = body.velocity.y < -speed / 2.0 && !stands;
        self.since_ground = match () {
            () if stands => 0.0,
            () if is_thrown => f32::INFINITY,
            () => self.since_ground + dt,
        };
        self.since_press = if input.pressed(button) { 0.0 } else { self.since_press + dt };
        let takes_off = self.since_ground < self.coyote_time + dt / 2.0
            && self.since_press < self.buffer_time + dt / 2.0;
        if takes_off {
            body.velocity.y = -(speed + lost);
            (self.since_ground, self.since_press) = (f32::INFINITY, f32::INFINITY);
            self.can_be_cut = true;
        } else if self.can_be_cut && (body.velocity.y >= -lost || !input.held(button)) {
            let rising = (-body.velocity.y - lost).max(0.0);
            body.velocity.y += rising * (1.0 - self.short_hop.sqrt());
            self.can_be_cut = false;
        }
        takes_off
    }
}

impl Summable for Jump {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add([self.since_ground, self.since_press]).add(self.can_be_cut);
    }
}
