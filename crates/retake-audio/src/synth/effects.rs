//! The built-in effects. The core has their lengths, which a tick can read.

use super::layer::{Layer, hiss, rumble, rush, saw, sine, square, triangle};
use super::{BLOCK, LayerPlayer, hertz};
use crate::frame::Frame;
use crate::source::Source;
use retake_core::sound::Effect;

pub fn effect(effect: Effect) -> LayeredSound {
    match effect {
        Effect::Alarm => LayeredSound::new(tune(square, &[81, 76, 81, 76], 0.15, 0.15, 0.17)),
        Effect::Blip => LayeredSound::new([square(880.0, 0.07, 0.22).decay(0.6)]),
        Effect::Bounce => LayeredSound::new([triangle(260.0, 0.13, 0.45).glide(440.0, 0.04)]),
        Effect::Click => LayeredSound::new([rush(2800.0, 0.02, 0.35), sine(1300.0, 0.025, 0.25)]),
        Effect::Coin => LayeredSound::new(tune(square, &[84, 91], 0.07, 0.3, 0.18)),
        Effect::Deny => LayeredSound::new(tune(saw, &[48, 45], 0.12, 0.2, 0.25)),
        Effect::Explosion => LayeredSound::new([
            rumble(2200.0, 1.0, 0.36).glide(90.0, 0.9),
            rush(1800.0, 0.15, 0.2),
            sine(110.0, 0.5, 0.3).glide(35.0, 0.35),
        ]),
        Effect::Hit => LayeredSound::new([
            rush(2400.0, 0.14, 0.4).glide(500.0, 0.14),
            square(300.0, 0.14, 0.24).glide(80.0, 0.12),
        ]),
        Effect::Jump => LayeredSound::new([square(230.0, 0.22, 0.22).glide(720.0, 0.2).decay(0.9)]),
        Effect::Laser => LayeredSound::new([
            saw(1900.0, 0.2, 0.18).glide(240.0, 0.2).decay(1.2),
            sine(950.0, 0.16, 0.16).glide(150.0, 0.16),
        ]),
        Effect::Lose => LayeredSound::new(
            tune(triangle, &[67, 66, 65], 0.24, 0.24, 0.32).chain([triangle(
                hertz(64.0),
                0.8,
                0.32,
            )
            .after(0.72)
            .glide(290.0, 0.8)
            .decay(1.0)]),
        ),
        Effect::Pop => LayeredSound::new([
            sine(350.0, 0.07, 0.45).glide(1300.0, 0.05),
            hiss(3000.0, 0.012, 0.15),
        ]),
        Effect::PowerUp => {
            LayeredSound::new(tune(square, &[60, 67, 72, 64, 71, 76, 79, 84], 0.05, 0.22, 0.17))
        }
        Effect::Select => LayeredSound::new(tune(triangle, &[76, 83], 0.06, 0.16, 0.3)),
        Effect::Thud => {
            LayeredSound::new([sine(150.0, 0.22, 0.5).glide(50.0, 0.12), rumble(600.0, 0.1, 0.25)])
        }
        Effect::Whoosh => {
            LayeredSound::new([rush(350.0, 0.4, 0.55).glide(2600.0, 0.35).attack(0.18).decay(1.0)])
        }
        Effect::Win => {
            LayeredSound::new(tune(square, &[72, 76, 79, 84, 79, 84], 0.11, 0.7, 0.16).chain(tune(
                triangle,
                &[60, 64, 67, 76, 71, 76],
                0.11,
                0.7,
                0.16,
            )))
        }
    }
}

/// MIDI keys played `step` seconds apart. The last rings for `last` seconds.
fn tune(
    voice: fn(f32, f32, f32) -> Layer,
    keys: &[u8],
    step: f32,
    last: f32,
    level: f32,
) -> impl Iterator<Item = Layer> {
    keys.iter().enumerate().map(move |(index, &key)| {
        let (seconds, decay) = if index + 1 == keys.len() { (last, 1.3) } else { (step, 0.25) };
        voice(hertz(key.into()), seconds, level).after(index as f32 * step).decay(decay)
    })
}

/// Layers played together, made as they are heard.
pub struct LayeredSound(Vec<LayerPlayer>);

impl LayeredSound {
    fn new(layers: impl IntoIterator<Item = Layer>) -> Self {
        Self(layers.into_iter().zip(0..).map(|(it, seed)| LayerPlayer::new(it, seed)).collect())
    }
}

impl Source for LayeredSound {
    fn read(&mut self, out: &mut [Frame]) -> usize {
        let samples = &mut [0.0; BLOCK][..BLOCK.min(out.len())];
        self.0.iter_mut().for_each(|player| player.add(samples));
        out.iter_mut().zip(&*samples).for_each(|(out, sample)| *out = Frame::mono(*sample));
        samples.len()
    }

    fn seek(&mut self, frame: u64) {
        self.0.iter_mut().zip(0..).for_each(|(player, seed)| player.restart(frame as u32, seed));
    }
}
