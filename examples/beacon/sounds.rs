//! Every sound but the music is made here, with no files.

use retake::actions::volume_to;
use retake::prelude::*;
use retake::sound::{Bus, Synth};

/// The weather, which is muffled from indoors.
pub const OUTDOORS: Bus = Bus::named("outdoors");

/// Noise with nothing above so many hertz, which dies away.
const fn burst(name: &'static str, hertz: f32, seconds: f32) -> Sound {
    Sound::synth(name, Synth::noise(6000.0, seconds).low_pass(hertz, hertz / 6.0).decay(seconds))
}

/// The same, but steady and without end.
const fn hiss(name: &'static str, hertz: f32) -> Sound {
    let noise = Synth::noise(9000.0, 3.0).low_pass(hertz, hertz);
    Sound::synth(name, noise).looped().fade_in(0.15).fade_out(0.2)
}

/// A note that slides from one frequency to another.
const fn swoop(name: &'static str, from: f32, to: f32, seconds: f32) -> Sound {
    Sound::synth(name, Synth::triangle(from, seconds).slide(to).decay(seconds))
}

pub const JUMP: Sound = swoop("jump", 290.0, 560.0, 0.13).volume(0.4);
pub const BOING: Sound = swoop("boing", 130.0, 620.0, 0.32).volume(0.7);
pub const STOMP: Sound = swoop("stomp", 520.0, 170.0, 0.12).volume(0.7);
pub const TUMBLE: Sound = swoop("tumble", 660.0, 110.0, 0.45).volume(0.6);
pub const CLUNK: Sound = swoop("clunk", 220.0, 150.0, 0.12).volume(0.7);
pub const HELLO: Sound = swoop("hello", 440.0, 590.0, 0.1).volume(0.4);
const DRIP: Sound = swoop("drip", 900.0, 1900.0, 0.06).volume(0.15);

pub const LAND: Sound = burst("land", 900.0, 0.09).volume(0.4);
pub const THUD: Sound = burst("thud", 400.0, 0.35).volume(1.4);
pub const CRUMBLE: Sound = burst("crumble", 1500.0, 0.4).volume(0.5);
pub const SPLASH: Sound = burst("splash", 4500.0, 0.6).volume(0.5);
pub const THUNDER: Sound = burst("thunder", 420.0, 3.0).volume(1.5);

pub const FLUTTER: Sound = hiss("flutter", 1100.0).volume(0.18);
pub const DRAUGHT: Sound = hiss("draught", 700.0).volume(0.25);
pub const RUMBLE: Sound = hiss("rumble", 260.0).volume(0.0);
pub const WIND: Sound = hiss("wind", 550.0).volume(0.1).bus(OUTDOORS);
pub const RAIN: Sound = hiss("rain", 5000.0).volume(0.05).bus(OUTDOORS);
const SURF: Sound = hiss("surf", 1300.0).volume(0.03).bus(OUTDOORS);
pub const BUZZ: Sound =
    Sound::synth("buzz", Synth::saw(110.0, 1.0).vibrato(1.0, 23.0)).looped().volume(0.08);

/// A D, as the music is in that key.
const BELL: Sound = Sound::synth("bell", Synth::sine(587.3, 0.7).decay(0.7)).volume(0.3);

/// Rings one note after another, each so many semitones above D.
pub fn chime(notes: &[i32], world: &mut World) {
    for (place, &note) in notes.iter().enumerate() {
        let bell = BELL.pitch(math::pow(2.0, note as f32 / 12.0));
        world.schedule(None, wait(0.08 * place as f32).then(bell));
    }
}

pub fn start_surf(world: &mut World) {
    let surf = world.schedule(None, SURF);
    let wave = volume_to(surf, 0.14, 1.8).ease(Ease::InQuad).then(volume_to(surf, 0.03, 3.5));
    world.schedule(None, wave.forever());
}

pub fn start_drips(world: &mut World) {
    let drip = run(|world| {
        if world.dice().chance(0.3) {
            world.play(DRIP.pitch(world.random(0.7..1.3)).pan(world.random(-0.9..0.9)));
        }
    });
    world.schedule(None, every(0.7, drip));
}
