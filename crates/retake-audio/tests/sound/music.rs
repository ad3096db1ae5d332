use crate::listen::*;
use retake_core::Dice;
use retake_core::sound::{Audio, Cues, Sound};

/// The largest step in a 400 Hz sine at half of full scale, with a little to spare.
const SMOOTH: f32 = 0.03;

/// Climbs from 0 by 0.5 a second, so that a sample tells the position.
fn ramp() -> Sound {
    let samples: Vec<_> = (0..8000).map(|at| at as f32 / 16000.0).collect();
    load("ramp.wav", &wav(8000, 1, &samples))
}

fn position(heard: &Heard, seconds: f32) -> f32 {
    2.0 * during(&heard.left, seconds..seconds + 0.001)[0]
}

#[test]
fn three_loops_equal_the_clip_written_out_three_times() {
    // The last is too long to be decoded ahead.
    for (rate, frames) in
        [(48_000, 4801), (44_100, 4411), (8000, 777), (96_000, 3), (384_000, 530_001)]
    {
        let dice = Dice::new(frames);
        let clip: Vec<f32> = (0..2 * frames).map(|_| dice.random(-0.4..0.4)).collect();
        let seconds = 3.0 * frames as f32 / rate as f32;
        let file = |samples: &[f32]| load("noise.wav", &wav(rate, 2, samples));
        let (looped, written) =
            (looped(&file(&clip), seconds), effect(&file(&clip.repeat(4)), seconds));
        for (looped, written) in [(looped.left, written.left), (looped.right, written.right)] {
            assert!(peak(&written) > 0.0);
            assert!(
                during(&looped, 0.0..seconds) == during(&written, 0.0..seconds),
                "at {rate} Hz"
            );
        }
    }
}

#[test]
fn music_is_at_its_volume_from_the_first_sample() {
    let steady = load("steady.wav", &wav(48_000, 1, &[0.8; 4800]));
    let heard = record_start(0.1, |audio| {
        audio.play_music(steady.clone().volume(0.5));
        audio.set_music_volume(0.5);
        audio.set_volume(0.5);
    });
    heard.left.iter().for_each(|sample| assert_near(*sample, 0.1, 0.0002));
}

#[test]
fn no_volume_is_silence() {
    let heard = record_start(0.1, |audio| {
        audio.set_volume(0.0);
        audio.play(Sound::EXPLOSION);
        audio.play_music(Sound::WIN);
    });
    assert_eq!(peak(&heard.left), 0.0);
}

#[test]
fn a_cross_fade_keeps_its_power_and_ends_on_time() {
    let heard = record(1.4, |tick, audio| match tick {
        0 => _ = audio.play_music(sine_file(200.0, 0.1)),
        20 => _ = audio.play_music(sine_file(400.0, 0.1)).fade(1.0),
        _ => {}
    });
    for (at, old, new) in [(0.1, 0.5, 0.0), (0.7, 0.354, 0.354), (1.3, 0.0, 0.5)] {
        let moment = during(&heard.left, at - 0.05..at + 0.05);
        assert_near(amplitude(moment, 200.0), old, 0.005);
        assert_near(amplitude(moment, 400.0), new, 0.005);
    }
}

#[test]
fn stopping_fades_out_and_a_quicker_stop_overtakes_it() {
    let heard = record(1.0, |tick, audio| match tick {
        0 => _ = audio.play_music(sine_file(400.0, 0.1)),
        10 => audio.stop_music(1.0),
        70 => audio.stop_music(0.0),
        _ => {}
    });
    assert_near(amplitude(during(&heard.left, 0.55..0.65), 400.0), 0.354, 0.005);
    assert_eq!(peak(during(&heard.left, 0.72..1.0)), 0.0);
    assert!(steepest(&heard.left) < SMOOTH);
}

#[test]
fn stopped_music_keeps_its_fade_under_the_next() {
    let heard = record(0.7, |tick, audio| match tick {
        0 => _ = audio.play_music(sine_file(400.0, 0.1)),
        10 => {
            audio.stop_music(1.0);
            audio.play_music(sine_file(200.0, 0.1));
        }
        _ => {}
    });
    assert_near(amplitude(during(&heard.left, 0.55..0.65), 400.0), 0.354, 0.005);
}

#[test]
fn paused_music_carries_on_from_where_it_was_without_a_click() {
    let heard = record(0.8, |tick, audio| match tick {
        0 => _ = audio.play_music(ramp()),
        30 => audio.pause_music(),
        60 => audio.resume_music(),
        _ => {}
    });
    assert_eq!(peak(during(&heard.left, 0.32..0.6)), 0.0);
    assert_near(position(&heard, 0.7), 0.4, 0.012);
    assert!(steepest(&heard.left) < 0.001);
}

#[test]
fn playing_the_current_music_carries_on_unless_it_is_restarted() {
    let ramp = ramp();
    let heard = record(0.8, |tick, audio| {
        let music = audio.play_music(ramp.clone());
        if tick == 50 {
            music.restart();
        }
    });
    assert_near(position(&heard, 0.4), 0.4, 0.001);
    assert_near(position(&heard, 0.7), 0.2, 0.001);
}

#[test]
fn music_played_once_ends_and_can_be_looped_later() {
    let heard = record(0.8, |tick, audio| match tick {
        0..50 => _ = audio.play_music(sine_file(400.0, 0.1)).once(),
        _ => _ = audio.play_music(sine_file(400.0, 0.1)),
    });
    assert_eq!(peak(during(&heard.left, 0.101..0.5)), 0.0);
    assert_near(peak(during(&heard.left, 0.7..0.8)), 0.5, 0.001);
}

#[test]
fn going_back_to_a_snapshot_brings_back_its_music() {
    let mut snapshot = Audio::default();
    let heard = record(0.5, |tick, audio| match tick {
        0 => _ = audio.play_music(sine_file(200.0, 0.1)),
        10 => snapshot = audio.clone(),
        20 => _ = audio.play_music(sine_file(400.0, 0.1)),
        30 => *audio = snapshot.clone(),
        _ => {}
    });
    assert_pitch(during(&heard.left, 0.35..0.5), 200.0);
}

#[test]
fn going_back_to_a_snapshot_goes_on_from_its_place() {
    let mut snapshot = Audio::default();
    let heard = record(0.8, |tick, audio| match tick {
        0 => _ = audio.play_music(ramp()),
        20 => snapshot = audio.clone(),
        60 => *audio = snapshot.clone(),
        _ => {}
    });
    assert_near(position(&heard, 0.7), 0.3, 0.001);
    assert!(steepest(&heard.left) < 0.002);
}

#[test]
fn a_playlist_equals_its_pieces_written_out_and_can_be_asked_for_in_every_tick() {
    let dice = Dice::new(3);
    let pieces = [3001, 777, 20_011]
        .map(|frames| Vec::from_iter((0..frames).map(|_| dice.random(-0.4..0.4))));
    let [a, b, c] = pieces.clone().map(|samples| Sound::from_samples("piece", 44_100, samples));
    let written = |order: &[usize]| {
        let samples = order.iter().flat_map(|&piece| pieces[piece].clone());
        effect(&Sound::from_samples("all", 44_100, samples), 1.0).left
    };
    let whole =
        record(1.0, |_, audio| _ = audio.play_music(a.clone()).then(b.clone()).then(c.clone()));
    assert!(largest_difference(&whole.left, &written(&[0, 1, 2, 0, 1, 2])) < 0.002);
    let once = record_start(1.0, |audio| _ = audio.play_music(c.clone()).then(a.clone()).once());
    assert!(largest_difference(&once.left, &written(&[2, 0])) < 0.002);
    let intro = record_start(1.0, |audio| _ = audio.play_music(a.clone()).then(c.clone().looped()));
    assert!(largest_difference(&intro.left, &written(&[0, 2, 2, 2])) < 0.002);
}

#[test]
fn changing_music_every_tick_ends_with_the_last() {
    let heard = record(1.5, |tick, audio| match tick {
        0..100 => _ = audio.play_music(Sound::tone(500.0 + tick as f32, 1.0)).fade(60.0),
        _ => _ = audio.play_music(sine_file(200.0, 0.1)),
    });
    assert_near(amplitude(during(&heard.left, 1.3..1.5), 200.0), 0.5, 0.001);
}
