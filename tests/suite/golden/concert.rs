//! All that a tick can read of sound: lengths, handles, and the music's position and beat.

use retake::actions::{pan_to, pitch_to, volume_to};
use retake::sound::{Bus, Synth};
use retake::{Checksum, Handle, prelude::*};

const SPEECH: Bus = Bus::named("speech");
const ZAP: Sound = Sound::synth("zap", Synth::square(880.0, 0.31).slide(220.0));
const FILES: [&str; 6] =
    ["short.ogg", "short.mp3", "piped.flac", "ima-adpcm.wav", "looped.ogg", "waltz.mid"];

#[derive(Clone, Debug)]
struct Singer;

impl Actor for Singer {}

#[derive(Clone, Debug, Default)]
pub struct Concert {
    handles: Vec<Handle>,
    numbers: Vec<f32>,
}

fn any_sound(world: &World) -> Sound {
    let sound = match world.random(0..9) {
        6 => ZAP,
        7 => Sound::LOSE,
        8 => Sound::from_samples("own", 11_025, vec![0.0; world.random(1..9000)]),
        file => world.sound(FILES[file]),
    };
    sound.pitch(world.random(0.3..1.5))
}

impl Concert {
    fn start(&mut self, world: &mut World) {
        let singer = world.spawn(Singer, Body::circle(2.0).at(vec2(world.random(0.0..900.0), 0.0)));
        world.schedule(singer, wait(world.random(0.5..3.0)).then(remove()));
        let [a, b] = [(); 2].map(|()| any_sound(world));
        let action = match world.random(0..6) {
            0 => a.looped().fade_in(0.2).fade_out(0.3).at_owner().range(500.0).boxed(),
            1 => a.then(b.bus(SPEECH)).repeat(2).boxed(),
            2 => a.and(b.on_next_bar()).boxed(),
            3 => ZAP.looped_between(0.1, 0.2).or(a).boxed(),
            4 => ZAP.looped_from(0.1).across_scenes().boxed(),
            _ => a.forever().boxed(),
        };
        self.handles.push(world.schedule(singer, action));
    }

    fn steer(&self, world: &mut World) {
        let (sound, amount) = (*world.dice().pick(&self.handles), world.random(0.3..2.0));
        match world.random(0..10) {
            0 => _ = world.steer(sound).pause(),
            1 => {
                _ = world.steer(sound).resume().pitch(amount).volume(amount).pan(0.5).at(Vec2::ZERO)
            }
            2 => {
                _ = world.schedule(None, pitch_to(sound, amount, 0.3).and(pan_to(sound, 1.0, 0.1)))
            }
            3 => _ = world.schedule(None, volume_to(sound, amount, 0.2)),
            4 => world.fade_out(sound, amount),
            5 => world.cancel(sound),
            6 => _ = world.bus(SPEECH).pause(),
            7 => _ = world.bus(SPEECH).resume().duck_under(Bus::MUSIC, 0.5),
            _ => world.set_speed(amount),
        }
    }

    fn conduct(world: &mut World) {
        let [a, b] = [(); 2].map(|()| any_sound(world));
        match world.tick() / 100 % 4 {
            0 => _ = world.play_music(world.sound("waltz.mid")),
            1 => _ = world.play_music(a.tempo(400.0, 1).on_next_bar()).then(b.tempo(99.0, 2)),
            2 => _ = world.play_music(world.sound("looped.ogg").tempo(700.0, 1)).fade(0.4),
            _ => _ = world.play_music(a.tempo(200.0, 3).on_next_bar()).once(),
        }
    }
}

impl Scene for Concert {
    fn update(&mut self, world: &mut World) {
        match world.tick() % 20 {
            0 => self.start(world),
            3 | 9 | 15 => self.steer(world),
            _ => {}
        }
        if world.tick().is_multiple_of(100) {
            Self::conduct(world);
        }
        self.handles.drain(..self.handles.len().saturating_sub(5));
        self.numbers.clear();
        self.numbers.extend(self.handles.iter().map(|&sound| f32::from(world.is_running(sound))));
        let audio = world.audio();
        let length = audio.music().map(Sound::seconds);
        self.numbers
            .extend([audio.music_position(), audio.beat(), length].map(|it| it.unwrap_or(-1.0)));
        self.numbers.push(any_sound(world).seconds());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.numbers);
    }
}
