//! Shaking gamepads. Like a sound effect, it is a cue that no tick can read.

use super::PlayerId;

/// A shake of one player's gamepad, as [`World::rumble`](crate::World::rumble) asks for it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// Whose gamepad it is.
    pub player: PlayerId,
    /// Above 0, and at most 1.
    pub strength: f32,
    /// Above 0, and at most 5.
    pub seconds: f32,
}

impl Rumble {
    /// Browsers allow no more.
    const MOST_SECONDS: f32 = 5.0;

    /// `None` if it could not be felt.
    pub(crate) fn new(player: PlayerId, strength: f32, seconds: f32) -> Option<Self> {
        let (is_felt, most) = (strength > 0.0 && seconds > 0.0, Self::MOST_SECONDS);
        is_felt.then(|| Self { player, strength: strength.min(1.0), seconds: seconds.min(most) })
    }
}

/// Shakes that start together: for each player, the strongest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rumbles([Option<Rumble>; 4]);

impl Extend<Rumble> for Rumbles {
    fn extend<T: IntoIterator<Item = Rumble>>(&mut self, rumbles: T) {
        for new in rumbles {
            let old = self.0[new.player as usize].get_or_insert(new);
            if (new.strength, new.seconds) > (old.strength, old.seconds) {
                *old = new;
            }
        }
    }
}

impl IntoIterator for Rumbles {
    type Item = Rumble;
    type IntoIter = std::iter::Flatten<std::array::IntoIter<Option<Rumble>, 4>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().flatten()
    }
}
