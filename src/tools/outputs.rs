//! What a game saves and draws, for `--verify` to compare. The checksum covers neither.

use super::verify::Values;
use crate::Result;
use crate::painter::Painter;
use retake_core::Simulation;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// Pixels are slow to make, so they are compared in the first ticks and then once in so many.
const PICTURE_PERIOD: u64 = 60;

pub(crate) struct Outputs {
    /// Of all the values. It is the same in another process, and for texts in another order.
    pub digest: u64,
    pub values: Values,
}

impl Outputs {
    pub fn of(game: &mut Simulation, painter: &mut Painter) -> Result<Self> {
        let tick = game.view().tick();
        let picture = match tick.is_power_of_two() || tick.is_multiple_of(PICTURE_PERIOD) {
            true => digest_of(painter.picture_at(game, 1.0)?.pixels),
            false => painter.paint_plain(game, 1.0).map(|()| 0)?,
        };
        let (mut values, mut texts) = (saved_values(game), Vec::from_iter(painter.list.texts()));
        let saved = digest_of(&values);
        values.extend(
            texts.iter().map(|text| ("the text on the screen".into(), format!("{text:?}"))),
        );
        values.push(("the picture on the screen".into(), format!("checksum: {picture:016x}")));
        // Labels that are drawn in any order, each at its own place, look the same.
        texts.sort_unstable();
        Ok(Self { digest: digest_of((saved, texts, picture)), values })
    }
}

/// Those that the run has saved.
pub(super) fn saved_values(game: &Simulation) -> Values {
    let changed = game.saves().values().iter().filter(|(key, _)| !game.saves().is_from_start(key));
    changed.map(|(key, value)| (format!("the saved value `{key}`"), format!("{value:#}"))).collect()
}

pub(crate) fn digest_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
