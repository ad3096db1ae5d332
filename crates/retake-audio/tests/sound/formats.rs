//! The encodings of WAV, its usual slips, and the loop points that files store.

use crate::files::{FLAC, IMA, LONG_OGG, MS};
use crate::listen::*;
use retake_core::sound::Sound;

const LOOPED_OGG: &[u8] = include_bytes!("fixtures/looped.ogg");

fn chunk(tag: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [tag, &(body.len() as u32).to_le_bytes(), body].concat()
}

/// A sampler's chunk, with one loop from one frame to another, both included.
fn sampler(first: u32, last: u32) -> Vec<u8> {
    let fields = [0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0];
    chunk(b"smpl", fields.map(u32::to_le_bytes).as_flattened())
}

/// Checks that music that plays a file equals one that has the frames of its loop written out.
#[track_caller]
fn assert_loops(sound: &Sound, rate: u32, [start, end]: [u32; 2]) {
    let [start, end] = [start, end].map(|frame| frame as f32 / rate as f32);
    let (heard, once) = (looped(sound, 2.0 * end), effect(sound, end));
    // The spline reaches across the join.
    let edge = 2.0 / rate as f32;
    let second_lap = during(&heard.left, end + edge..2.0 * end - start - edge);
    assert!(peak(second_lap) > 0.1);
    assert!(largest_difference(second_lap, during(&once.left, start + edge..end)) < 0.0002);
}

#[test]
fn every_encoding_of_wav_plays_at_its_pitch_and_length() {
    let (a_law, mu_law) =
        (include_bytes!("fixtures/a-law.wav"), include_bytes!("fixtures/u-law.wav"));
    let mut files = vec![(IMA.to_vec(), 660.0), (MS.to_vec(), 660.0)];
    files.extend([a_law, mu_law].map(|bytes| (bytes.to_vec(), 440.0)));
    type Encode = fn(f32) -> Vec<u8>;
    let encodings: [(u16, Encode); 5] = [
        (1, |it| vec![(128.0 + 128.0 * it) as u8]),
        (1, |it| ((it * 2f32.powi(31)) as i32).to_le_bytes()[1..].into()),
        (1, |it| ((it * 2f32.powi(31)) as i32).to_le_bytes().into()),
        (3, |it| it.to_le_bytes().into()),
        (3, |it| f64::from(it).to_le_bytes().into()),
    ];
    for (code, encode) in encodings {
        let width = encode(0.0).len() as u16;
        let format = [code, 1, 8000, 0, 0, 0, width, 8 * width].map(u16::to_le_bytes);
        let data: Vec<u8> = sine(8000, 440.0, 0.25).into_iter().flat_map(encode).collect();
        let body = [b"WAVE".into(), chunk(b"fmt ", format.as_flattened()), chunk(b"data", &data)];
        files.push((chunk(b"RIFF", &body.concat()), 440.0));
    }
    for (number, (bytes, right)) in files.into_iter().enumerate() {
        let sound = load("a.wav", &bytes);
        assert_eq!(sound.seconds(), 0.25, "file {number}");
        let heard = looped(&sound, 0.5);
        for (side, hertz) in [(heard.left, 440.0), (heard.right, right)] {
            assert_near(amplitude(&side, hertz), 0.5, 0.01);
            assert_near(power(&side), 0.125, 0.004);
        }
    }
}

#[test]
fn a_slip_in_a_length_of_a_wav_changes_nothing() {
    let whole = wav(8000, 1, &sine(8000, 440.0, 0.1));
    let (end, length) = (whole.len(), |bytes: u32| bytes.to_le_bytes().to_vec());
    let slips = [
        (4..8, length(end as u32 - 16)),
        (4..8, length(end as u32)),
        (4..8, length(0)),
        (16..20, length(18)),
        (16..20, length(14)),
        (28..34, vec![0; 6]),
        (36..36, chunk(b"fact", &[0x20, 3, 0, 0, 0, 0, 0, 0])),
        (36..36, chunk(b"LIST", b"INFOodd")),
        (36..36, [chunk(b"LIST", b"INFOodd"), vec![0]].concat()),
        (36..36, [&b"LIST"[..], &length(9999), b"INFO"].concat()),
        (40..44, length(end as u32)),
        (40..44, length(0)),
        (40..44, length(u32::MAX)),
        (end..end, b"TAG and some junk".into()),
        (end..end, sampler(0, 0)),
    ];
    let heard = |bytes: &[u8]| looped(&load("a.wav", bytes), 0.15);
    for (range, new) in slips {
        let mut bytes = whole.clone();
        bytes.splice(range.clone(), new.clone());
        assert!(heard(&bytes) == heard(&whole), "{range:?} {new:?}");
    }
}

#[test]
fn a_flac_that_states_no_length_is_counted() {
    let piped = load("piped.flac", include_bytes!("fixtures/piped.flac"));
    assert_eq!(piped.seconds(), 0.25);
    assert!(looped(&piped, 0.3) == looped(&load("short.flac", FLAC), 0.3));
}

#[test]
fn stored_loop_points_are_used() {
    let chirp: Vec<_> = (0..2000).map(|at| 0.5 * (at as f32 / 70.0).powi(2).sin()).collect();
    for bytes in [&wav(8000, 1, &chirp), IMA, MS] {
        assert_loops(&load("a.wav", &[bytes, &sampler(611, 1499)].concat()), 8000, [611, 1500]);
    }
    let ogg = load("looped.ogg", LOOPED_OGG);
    assert!(looped(&ogg, 0.5) == looped(&ogg.clone().looped_between(0.05, 0.15), 0.5));
    assert!(looped(&ogg, 0.5) != looped(&ogg.looped_from(0.0), 0.5));
}

#[test]
fn stored_loop_points_outside_the_file_are_refused() {
    let whole = wav(8000, 1, &[0.0; 100]);
    assert!(try_load("a.wav", &[&whole[..], &sampler(0, 100)].concat()).is_ok());
    for [first, last] in [[0, 101], [100, 100], [50, 20]] {
        assert_refused(&[&whole[..], &sampler(first, last)].concat(), "loop points");
    }
}

#[test]
fn a_long_file_loops_from_the_middle_of_a_packet_to_the_sample() {
    for bytes in [LONG_OGG, include_bytes!("fixtures/long.mp3")] {
        let sound = load("long", bytes);
        assert_eq!(sound.seconds(), 12.0);
        let sound = sound.looped_between(61_001.0 / 48_000.0, 1.5);
        assert_loops(&sound, 48_000, [61_001, 72_000]);
    }
}
