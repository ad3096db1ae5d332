use crate::listen::*;
use retake_audio::{Library, Recorder, SAMPLE_RATE};
use retake_core::Dice;
use retake_core::sound::{Audio, Cues, Effect, Sound, Synth};
use std::io::Cursor;

#[test]
fn built_in_effects_are_heard_differ_and_end_on_time() {
    let mut earlier = Vec::new();
    for sound in Effect::SOUNDS {
        let seconds = sound.seconds();
        let heard = effect(sound, 2.0).left;
        assert!((0.1..0.8).contains(&peak(&heard)), "{sound:?} peaks at {}", peak(&heard));
        assert!(peak(during(&heard, seconds - 0.0002..2.0)) < 0.01, "{sound:?} ends in a click");
        assert!(peak(during(&heard, 0.9 * seconds..seconds)) > 0.0, "{sound:?} ends early");
        assert!(!earlier.contains(&heard), "{sound:?} repeats another");
        earlier.push(heard);
    }
}

#[test]
fn a_recipe_sets_the_wave_its_pitch_and_its_envelope() {
    let made = |synth| effect(&Sound::synth("own", synth), 0.6).left;
    let harmonics = |synth| {
        let heard = made(synth);
        [600.0, 900.0].map(|hertz| amplitude(&heard, hertz) / amplitude(&heard, 300.0))
    };
    for (synth, expected) in [
        (Synth::sine(300.0, 0.6), [0.0, 0.0]),
        (Synth::triangle(300.0, 0.6), [0.0, 0.111]),
        (Synth::square(300.0, 0.6), [0.0, 0.333]),
        (Synth::square(300.0, 0.6).duty(1.0 / 3.0), [0.5, 0.0]),
        (Synth::saw(300.0, 0.6), [0.5, 0.333]),
        (Synth::saw(300.0, 0.6).low_pass(300.0, 300.0), [0.171, 0.052]),
    ] {
        harmonics(synth).into_iter().zip(expected).for_each(|(it, is)| assert_near(it, is, 0.01));
    }
    let note = Synth::sine(1000.0, 0.6);
    assert_pitch(during(&made(note.jump(1.5, 0.2)), 0.21..0.6), 1500.0);
    assert!(amplitude(during(&made(note.slide(4000.0)), 0.295..0.305), 2000.0) > 0.28);
    assert!(amplitude(during(&made(note.vibrato(12.0, 1.0)), 0.24..0.26), 2000.0) > 0.28);
    let swell = made(note.attack(0.2).decay(0.4));
    for (at, level) in [(0.1, 0.15), (0.2, 0.3), (0.5, 0.075)] {
        assert_near(peak(during(&swell, at - 0.001..at + 0.001)), level, 0.003);
    }
    let rumble = made(Synth::noise(200.0, 0.6));
    assert!(peak(&rumble) > 0.1 && steepest(&rumble) < 0.1 * peak(&rumble));
}

#[test]
fn a_looped_recipe_of_any_length_is_one_unbroken_wave() {
    let heard = looped(&Sound::tone(333.0, 0.0507).looped(), 0.5).left;
    assert_near(amplitude(during(&heard, 0.1..0.5), 333.0), 0.3, 0.001);
    assert!(steepest(&heard) < 0.0135);
}

#[test]
fn pitch_changes_speed() {
    let heard = effect(&Sound::tone(440.0, 0.6).pitch(1.5), 0.5).left;
    assert_pitch(during(&heard, 0.0..0.4), 660.0);
    assert!(peak(during(&heard, 0.38..0.39)) > 0.2);
    assert_eq!(peak(during(&heard, 0.401..0.5)), 0.0);
}

#[test]
fn pan_moves_a_sound_and_keeps_its_power() {
    let powers = |pan| {
        let heard = effect(&sine_file(500.0, 0.1).pan(pan), 0.1);
        [heard.left, heard.right].map(|side| power(during(&side, 0.0..0.1)))
    };
    assert_eq!((powers(-1.0)[1], powers(1.0)[0]), (0.0, 0.0));
    assert!(powers(0.5)[1] > 2.0 * powers(0.5)[0]);
    for pan in [-1.0, -0.3, 0.0, 1.0] {
        assert_near(powers(pan).iter().sum(), 0.25, 0.002);
    }
}

#[test]
fn effects_overlap_and_each_volume_scales_its_own() {
    let heard = record(0.4, |tick, audio| match tick {
        0 => {
            audio.set_volume(0.5);
            audio.set_music_volume(0.4);
            audio.play_music(sine_file(300.0, 1.0));
            audio.play(sine_file(500.0, 1.0).volume(0.6));
        }
        10 => audio.play(sine_file(700.0, 1.0)),
        15 => audio.set_effects_volume(0.5),
        _ => {}
    });
    for (hertz, expected) in [(300.0, 0.1), (500.0, 0.075), (700.0, 0.125)] {
        assert_near(amplitude(during(&heard.left, 0.2..0.4), hertz), expected, 0.001);
    }
}

#[test]
fn an_effect_starts_within_four_milliseconds_of_its_tick() {
    let file = record_file(20, 3, |tick, audio| {
        if tick == 1 {
            audio.play(Sound::LASER);
        }
    });
    let first = samples(&file).iter().position(|sample| sample.abs() > 0.01).unwrap() / 2;
    assert!((0.05..0.054).contains(&(first as f32 / SAMPLE_RATE as f32)), "frame {first}");
}

#[test]
fn a_thousand_of_one_effect_sound_like_one() {
    let crowd = record_start(0.3, |audio| (0..1000).for_each(|_| audio.play(Sound::EXPLOSION)));
    assert!(crowd == effect(&Sound::EXPLOSION, 0.3));
}

#[test]
fn a_thousand_effects_every_tick_neither_clip_nor_keep_music_out() {
    let (dice, music) = (Dice::new(1), sine_file(300.0, 1.0));
    let heard = record(3.0, |tick, audio| {
        for _ in 0..if tick < 50 { 1000 } else { 0 } {
            let sound = dice.pick(Effect::SOUNDS).clone().pitch(dice.random(1.0..2.0));
            audio.play(sound.volume(4.0).pan(dice.random(-1.0..1.0)));
        }
        if tick == 25 {
            audio.play_music(music.clone());
        }
    });
    assert!(peak(&heard.left).max(peak(&heard.right)) < 0.92);
    assert!(power(during(&heard.left, 0.0..0.5)) < 0.1);
    assert_near(amplitude(during(&heard.left, 2.8..3.0), 300.0), 0.5, 0.001);
}

#[test]
fn a_sound_that_is_too_loud_is_turned_down_and_not_distorted() {
    let heard = effect(&sine_file(200.0, 0.5).volume(4.0), 0.5).left;
    assert!(peak(&heard) < 0.92);
    let steady = during(&heard, 0.1..0.4);
    assert!(amplitude(steady, 200.0) > 0.85 && amplitude(steady, 600.0) < 0.005);
}

#[test]
fn a_recording_is_as_long_as_its_ticks_at_any_rate() {
    for tick_rate in [1, 7, 60, 144, 1000] {
        let file = record_file(tick_rate, tick_rate, |_, _| {});
        assert_eq!(samples(&file), vec![0.0; 2 * SAMPLE_RATE as usize]);
    }
    assert!(Recorder::new(Library::new(), 0, Cursor::new(Vec::new())).is_err());
}

#[test]
fn a_full_disk_is_reported() {
    let mut disk = [0; 1000];
    let mut recorder = Recorder::new(Library::new(), 60, Cursor::new(&mut disk[..])).unwrap();
    assert!(recorder.follow(&Audio::default(), &[]).is_err());
}
