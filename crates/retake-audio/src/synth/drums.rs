//! The General MIDI drum kit.

use super::layer::{Layer, hiss, rush, sine, square, triangle};
use super::{LayerPlayer, hertz};

/// A drum that has been hit.
pub struct Drum {
    layers: [Option<LayerPlayer>; 4],
}

impl Drum {
    /// The drum on a key. With different seeds, no two hits are quite alike.
    pub fn new(key: u8, seed: u32) -> Self {
        let kit = |layers: &[Layer]| Self {
            layers: std::array::from_fn(|at| {
                Some(LayerPlayer::new(
                    *layers.get(at)?,
                    seed.wrapping_mul(4).wrapping_add(at as u32),
                ))
            }),
        };
        let skin = |pitch: f32, seconds| {
            let head = sine(1.5 * pitch, seconds, 1.3).glide(pitch, seconds / 4.0).decay(2.5);
            kit(&[head, rush(6.0 * pitch, 0.04, 0.4)])
        };
        let metal = |pitch: f32, seconds, ring: f32, wash| {
            let partial = |ratio: f32| square(ratio * pitch, seconds, ring).decay(4.0);
            kit(&[hiss(1.8 * pitch, seconds, wash).decay(3.5), partial(1.0), partial(1.47)])
        };
        let wood = |pitch: f32| kit(&[sine(pitch, 0.07, 0.9).decay(3.0), rush(pitch, 0.02, 0.5)]);
        let above = |lowest: u8| f32::from(key - lowest);
        match key {
            35 | 36 => kit(&[
                sine(170.0, 0.3, 1.9).glide(46.0 + 6.0 * above(35), 0.05).decay(2.2),
                rush(2200.0, 0.015, 0.5),
            ]),
            38 | 40 => kit(&[
                triangle(260.0, 0.13, 1.0).glide(175.0 + 10.0 * above(38), 0.03),
                rush(2600.0, 0.22, 1.1).decay(3.0),
                hiss(5000.0, 0.2, 0.5).decay(3.0),
            ]),
            39 => kit(&[
                rush(1300.0, 0.015, 1.1),
                rush(1400.0, 0.015, 1.1).after(0.012),
                rush(1300.0, 0.2, 1.3).after(0.024).decay(3.5),
            ]),
            // Toms.
            41 | 43 | 45 | 47 | 48 | 50 => skin(hertz(39.0 + 1.8 * above(41)), 0.4),
            // Hi-hats: closed, pedal and open.
            42 => metal(4000.0, 0.08, 0.04, 0.7),
            44 => metal(3600.0, 0.1, 0.03, 0.5),
            46 => metal(3900.0, 0.55, 0.04, 0.6),
            // Cymbals: crashes, Chinese, splash, rides and the ride's bell.
            49 | 57 => metal(2100.0 + 30.0 * above(49), 2.0, 0.03, 0.8),
            52 => metal(1400.0, 1.3, 0.06, 0.7),
            55 => metal(2900.0, 0.8, 0.03, 0.7),
            51 | 59 => metal(3300.0 + 30.0 * above(51), 1.2, 0.07, 0.28),
            53 => metal(2400.0, 1.1, 0.2, 0.12),
            // Tambourine.
            54 => metal(4700.0, 0.25, 0.12, 0.55),
            // Cowbell and agogos.
            56 => kit(&[square(560.0, 0.3, 0.35).decay(4.0), square(835.0, 0.3, 0.3).decay(4.0)]),
            67 | 68 => kit(&[triangle(900.0 - 230.0 * above(67), 0.3, 0.6).decay(3.0)]),
            // Bongos, congas and timbales.
            60..=64 => skin(hertz(66.0 - 3.5 * above(60)), 0.17),
            65 | 66 => skin(hertz(62.0 - 5.0 * above(65)), 0.28),
            // Shakers.
            69 | 70 | 82 => kit(&[hiss(6000.0, 0.09, 0.6).attack(0.015)]),
            // Whistles, scrapers and cuicas.
            71 | 72 => {
                kit(&[sine(2300.0 - 400.0 * above(71), 0.12 + 0.25 * above(71), 0.3).decay(0.3)])
            }
            58 | 73 | 74 => {
                kit(&[rush(2600.0, if key == 73 { 0.1 } else { 0.4 }, 0.6).attack(0.03)])
            }
            78 | 79 => kit(&[triangle(650.0 - 300.0 * above(78), 0.2, 0.6).glide(480.0, 0.15)]),
            // Triangles and bells.
            80 => metal(5200.0, 0.15, 0.22, 0.03),
            81 | 83 | 84 => metal(5200.0, 1.3, 0.2, 0.03),
            // Surdos.
            86 | 87 => skin(75.0, 0.2 + 0.4 * above(86)),
            // Claves, wood blocks, and the side stick for whatever is left.
            75 => wood(2400.0),
            76 | 77 => wood(1050.0 - 280.0 * above(76)),
            _ => wood(1600.0),
        }
    }

    /// Whether hitting `key` silences a drum on `ringing`, as closing a hi-hat does.
    pub fn chokes(key: u8, ringing: u8) -> bool {
        matches!((key, ringing), (42 | 44 | 46, 46) | (80, 81) | (86, 87))
    }

    /// Where a drum stands in the kit, from -1 on the left to 1.
    pub fn pan(key: u8) -> f32 {
        match key {
            42 | 44 | 46 | 57 => 0.3,
            49 | 51 | 53 | 54 | 59 => -0.3,
            41..=50 => (f32::from(key) - 46.0) / 10.0,
            _ => 0.0,
        }
    }

    pub fn add(&mut self, block: &mut [f32]) {
        for layer in &mut self.layers {
            layer.take_if(|ringing| {
                ringing.add(block);
                ringing.is_over()
            });
        }
    }

    pub fn is_over(&self) -> bool {
        self.layers.iter().all(Option::is_none)
    }
}
