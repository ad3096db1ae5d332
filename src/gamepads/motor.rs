//! What a gamepad's motors should be doing, when shakes overlap.

use std::time::Duration;
use web_time::Instant;

/// A strength from 0 to 1, and when it ends.
type Shake = (f32, Instant);

#[derive(Default)]
pub(super) struct Motor {
    /// Those that are being felt, or will be once the stronger ones have ended.
    shakes: Vec<Shake>,
    running: Option<Shake>,
}

impl Motor {
    pub fn add(&mut self, strength: f32, end: Instant) {
        self.shakes.retain(|old| old.0 > strength || old.1 > end);
        if self.shakes.iter().all(|old| old.0 < strength || old.1 < end) {
            self.shakes.push((strength, end));
        }
    }

    /// The strength to go on with and for how long, if that has changed. A device stops by itself,
    /// so it is never left running by a game that has stalled.
    pub fn order(&mut self, now: Instant) -> Option<(f32, Duration)> {
        self.shakes.retain(|shake| shake.1 > now);
        let strongest = self.shakes.iter().copied().max_by(|one, other| one.0.total_cmp(&other.0));
        let is_new = std::mem::replace(&mut self.running, strongest) != strongest;
        strongest.filter(|_| is_new).map(|(strength, end)| (strength, end - now))
    }
}

#[test]
fn the_strongest_shake_is_felt_and_then_the_rest_of_a_longer_one() {
    let (mut motor, start, time) = (Motor::default(), Instant::now(), Duration::from_millis);
    motor.add(0.3, start + time(1000));
    assert_eq!(motor.order(start), Some((0.3, time(1000))));
    motor.add(0.9, start + time(300));
    assert_eq!(motor.order(start + time(100)), Some((0.9, time(200))));
    motor.add(0.5, start + time(250));
    assert_eq!(motor.order(start + time(200)), None);
    assert_eq!(motor.order(start + time(300)), Some((0.3, time(700))));
    assert_eq!(motor.order(start + time(1000)), None);
    assert!(motor.shakes.is_empty());
}
