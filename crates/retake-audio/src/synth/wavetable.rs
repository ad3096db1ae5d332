//! Band-limited oscillators: a high note reads a table with fewer harmonics, so nothing aliases.

use super::{FRAME, add_sliding};
use std::f32::consts::{PI, TAU};
use std::sync::{LazyLock, OnceLock};

const BITS: u32 = 10;
const LENGTH: usize = 1 << BITS;
/// How many harmonics each table has: about half an octave apart.
const HARMONICS: [usize; 12] = [1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 45, 64];
/// No harmonic is played above this, in hertz.
const HIGHEST: f32 = 20_000.0;

/// The strength of each harmonic.
#[derive(Clone, Copy)]
pub enum Spectrum {
    /// The n-th is n to the power of `-slope`, and even ones are then scaled by `even`.
    Falling { slope: f32, even: f32 },
    /// A string plucked this far along it, or a pulse this wide.
    Plucked { slope: f32, at: f32 },
    /// Strongest around one harmonic, as in a horn or a throat.
    Resonant { around: f32, even: f32 },
    /// From the first on.
    Listed(&'static [f32]),
}

impl Spectrum {
    fn strength(self, harmonic: usize) -> f32 {
        let n = harmonic as f32;
        let if_even = |even| if harmonic.is_multiple_of(2) { even } else { 1.0 };
        match self {
            Self::Falling { slope, even } => if_even(even) * n.powf(-slope),
            Self::Plucked { slope, at } => (PI * n * at).sin() * n.powf(-slope),
            Self::Resonant { around, even } => {
                if_even(even) * (1.0 + 2.0 / (1.0 + (n - around).powi(2))) / n.powf(1.2)
            }
            Self::Listed(strengths) => strengths.get(harmonic - 1).copied().unwrap_or(0.0),
        }
    }
}

/// One cycle, with its first sample again at its end. Each sample is `[mellow, bright]`.
type Table = [[f32; 2]; LENGTH + 1];

/// A waveform as loud as a sine. Its tables are made when first played, in tens of microseconds.
pub struct Wave {
    spectrum: Spectrum,
    tables: [OnceLock<Box<Table>>; HARMONICS.len()],
}

pub static SINE: Wave = Wave::new(Spectrum::Listed(&[1.0]));

impl Wave {
    pub const fn new(spectrum: Spectrum) -> Self {
        Self { spectrum, tables: [const { OnceLock::new() }; HARMONICS.len()] }
    }

    fn table(&self, hertz: f32) -> Option<&Table> {
        let index = HARMONICS.iter().rposition(|&count| count as f32 * hertz <= HIGHEST)?;
        Some(self.tables[index].get_or_init(|| self.make_table(HARMONICS[index])))
    }

    fn make_table(&self, harmonics: usize) -> Box<Table> {
        static SINES: LazyLock<[f32; LENGTH]> =
            LazyLock::new(|| std::array::from_fn(|at| (TAU * at as f32 / LENGTH as f32).sin()));
        let (sines, mut table) = (&*SINES, Box::new([[0.0; 2]; LENGTH + 1]));
        let power: f32 = (1..=64).map(|harmonic| self.spectrum.strength(harmonic).powi(2)).sum();
        for harmonic in 1..=harmonics {
            let strength = self.spectrum.strength(harmonic) / power.sqrt();
            let muffled = strength / (1.0 + ((harmonic - 1) as f32 / 2.0).powi(2));
            for (at, [mellow, bright]) in table.iter_mut().enumerate() {
                let sine = sines[at * harmonic % LENGTH];
                *mellow += muffled * sine;
                *bright += strength * sine;
            }
        }
        table
    }
}

/// A place in a cycle, and the level that the last block ended at.
#[derive(Clone, Copy, Default)]
pub struct Oscillator {
    phase: u32,
    level: f32,
}

impl Oscillator {
    /// One that starts a share of the way through its cycle.
    pub fn at(share: f32) -> Self {
        Self { phase: (share * (1u64 << 32) as f32) as u32, level: 0.0 }
    }

    /// Adds a wave that ends the block at `level`. `brightness` is from 0 to 1.
    pub fn add(&mut self, block: &mut [f32], wave: &Wave, hertz: f32, brightness: f32, level: f32) {
        const FRACTION: u32 = 32 - BITS;
        let from = std::mem::replace(&mut self.level, level);
        let Some(table) = wave.table(hertz).filter(|_| from.abs().max(level.abs()) > 1e-5) else {
            return;
        };
        let step = (hertz * FRAME * (1u64 << 32) as f32) as u32;
        let mut phase = self.phase;
        add_sliding(block, from, level, || {
            phase = phase.wrapping_add(step);
            let at = (phase >> FRACTION) as usize;
            let between = (phase % (1 << FRACTION)) as f32 / (1 << FRACTION) as f32;
            let ([mellow, bright], [next_mellow, next_bright]) = (table[at], table[at + 1]);
            let mellow = mellow + (next_mellow - mellow) * between;
            let bright = bright + (next_bright - bright) * between;
            mellow + (bright - mellow) * brightness
        });
        self.phase = phase;
    }
}
