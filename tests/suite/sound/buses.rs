use super::{HUM, named, names};
use crate::support::*;
use retake::{prelude::*, sound::Bus};

const SPEECH: Bus = Bus::named("speech");

#[test]
fn a_bus_has_its_own_volume_and_pause_beneath_the_players_volumes() {
    let mut game = empty();
    game.act(|world| {
        world.schedule(None, HUM.looped().bus(SPEECH));
        world.schedule(None, named("stem", 3.0).bus(Bus::MUSIC));
        world.schedule(None, run(|world| world.play(named("line", 2.0).bus(SPEECH))));
        world.bus(SPEECH).volume(0.5);
        world.audio_mut().set_effects_volume(0.5);
        world.audio_mut().set_music_volume(0.75);
    });
    let volumes: Vec<_> = game.run(1).playing().iter().map(|sound| sound.volume).collect();
    assert_eq!(volumes, [0.25, 0.75, 0.25]);
    game.act(|world| _ = world.bus(SPEECH).pause());
    assert_eq!(names(game.run(150)), ["stem"]);
    game.act(|world| _ = world.bus(SPEECH).resume());
    assert_eq!(names(game.run(60)), ["tone", "line"]);
}

#[test]
fn music_ducks_under_a_voice_and_comes_back() {
    let mut game = empty();
    game.act(|world| {
        world.bus(Bus::MUSIC).duck_under(SPEECH, 0.25);
        world.play_music(HUM);
        let speak = run(|world| world.play(named("line", 1.0).bus(SPEECH)));
        world.schedule(None, wait(0.5).then(speak));
    });
    assert_eq!([20, 20, 45, 35].map(|ticks| game.run(ticks).loudness(HUM)), [1.0, 0.25, 0.25, 1.0]);
}

#[test]
fn one_bus_too_many_is_named() {
    let mix_all = |world: &mut World| {
        "a b c d e f g h i j k l m n o p q"
            .split(' ')
            .for_each(|name| _ = world.bus(Bus::named(name)));
    };
    assert_panics(|| empty().act(mix_all), &["`q`", "16"]);
}
