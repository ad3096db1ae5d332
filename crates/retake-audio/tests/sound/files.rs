use crate::listen::*;
use retake_core::Dice;

pub const OGG: &[u8] = include_bytes!("fixtures/short.ogg");
const MP3: &[u8] = include_bytes!("fixtures/short.mp3");
pub const FLAC: &[u8] = include_bytes!("fixtures/short.flac");
pub const LONG_OGG: &[u8] = include_bytes!("fixtures/long.ogg");
pub const IMA: &[u8] = include_bytes!("fixtures/ima-adpcm.wav");
pub const MS: &[u8] = include_bytes!("fixtures/ms-adpcm.wav");
const MIDI: &[u8] = include_bytes!("../../../../assets/music/galactic-menu.mid");

#[test]
fn every_format_plays_at_its_pitch_and_length_and_loops_without_a_gap() {
    for (name, bytes, right) in [("ogg", OGG, 660.0), ("mp3", MP3, 660.0), ("flac", FLAC, 440.0)] {
        let sound = load(name, bytes);
        assert_eq!(sound.seconds(), 0.25, "{name}");
        let heard = looped(&sound, 0.75);
        assert_pitch(&heard.left, 440.0);
        assert_pitch(&heard.right, right);
        assert_near(amplitude(&heard.left, 440.0), 0.5, 0.04);
    }
}

#[test]
fn any_sample_rate_plays_at_its_pitch() {
    for rate in [4000, 11_025, 22_050, 44_100, 48_000, 192_000] {
        let sound = load("a.wav", &wav(rate, 1, &sine(rate, 440.0, 0.2)));
        let heard = effect(&sound, 0.2);
        assert_pitch(&heard.left, 440.0);
        assert!(heard.left == heard.right);
    }
}

#[test]
fn a_long_file_is_decoded_as_it_plays_and_loops_without_a_gap() {
    let sound = load("long.ogg", LONG_OGG);
    assert_eq!(sound.seconds(), 12.0);
    let heard = looped(&sound, 12.2).left;
    assert!(largest_difference(during(&heard, 0.0..0.2), during(&heard, 12.0..12.2)) < 0.0001);
    assert_near(amplitude(during(&heard, 11.8..12.2), 440.0), 0.5, 0.04);
}

#[test]
fn an_unsupported_file_is_refused_with_the_cause() {
    assert_refused(b"", "empty");
    assert_refused(b"<html>Not found</html>", "not a WAV, Ogg Vorbis, MP3, FLAC or MIDI file");
    assert_refused(&wav(48_000, 6, &[0.0; 600]), "6 channels");
    assert_refused(&wav(10, 1, &[0.0; 600]), "sample rate of 10");
    assert_refused(&wav(48_000, 1, &[]), "no sound");
    assert_refused(&wav(1000, 1, &vec![0.0; 3_601_000]), "longer than an hour");
    let mut compressed = wav(48_000, 1, &[0.0; 600]);
    compressed[20] = 0x31;
    assert_refused(&compressed, "not supported");
}

#[test]
fn a_cut_off_file_is_refused() {
    let wav = wav(8000, 1, &sine(8000, 440.0, 0.25));
    for bytes in [&wav, OGG, MP3, FLAC, LONG_OGG, MIDI] {
        assert_refused(&bytes[..bytes.len() * 4 / 5], "cut off");
        assert_refused(&bytes[..30], "damaged");
    }
}

#[test]
fn damage_past_what_is_decoded_ahead_is_found() {
    let mut bytes = LONG_OGG.to_vec();
    bytes[LONG_OGG.len() - 100] ^= 1;
    assert_refused(&bytes, "damaged");
}

#[test]
fn a_file_with_random_damage_is_refused_or_plays_within_bounds() {
    let (dice, wav) = (Dice::new(1), wav(8000, 2, &sine(8000, 440.0, 0.05)));
    let (mut refused, mut played) = (0, 0);
    for original in [&wav, IMA, MS, OGG, MP3, FLAC, MIDI] {
        for _ in 0..200 {
            let mut bytes = original.to_vec();
            // Headers are small and matter most, so half of the damage goes there.
            let reach = *dice.pick(&[64, bytes.len()]);
            for _ in 0..dice.random(1..4) {
                let any = dice.random(0..=255);
                bytes[dice.random(0..reach)] = *dice.pick(&[0, 0x80, 0xff, any, any]);
            }
            if let Ok(sound) = try_load("damaged", &bytes) {
                assert!(peak(&looped(&sound, 0.1).left) < 0.92);
                played += 1;
            } else {
                refused += 1;
            }
        }
    }
    assert!(refused > 100 && played > 100, "{refused} refused, {played} played");
}
