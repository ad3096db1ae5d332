use super::*;

#[test]
fn absurd_settings_are_made_safe() {
    for absurd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1e30, 1e30] {
        let sound = Sound::tone(absurd, absurd).volume(absurd).pitch(absurd).pan(absurd);
        let SoundData { origin, volume, pitch, pan } = SoundData::of(&sound);
        assert!(
            (0.0..=4.0).contains(&volume) && (0.125..=8.0).contains(&pitch) && pan.abs() <= 1.0
        );
        assert!(matches!(origin, Origin::Tone { hertz: 20.0..=20_000.0, seconds: 0.0..=60.0 }));
    }
}

#[test]
fn files_are_told_apart_by_their_contents() {
    assert_eq!(Sound::from_bytes("a.wav", b"one"), Sound::from_bytes("b.wav", b"one"));
    assert_ne!(Sound::from_bytes("a.wav", b"one"), Sound::from_bytes("a.wav", b"two"));
}

#[test]
fn a_sound_prints_as_it_would_be_written() {
    const HIGH: Sound = Sound::POWER_UP.pitch(2.0);
    assert_eq!(format!("{HIGH:?}"), "Sound::POWER_UP.pitch(2.0)");
    assert_eq!(format!("{:?}", Sound::from_bytes("a.wav", &[0; 99])), "Sound(\"a.wav\")");
}

#[test]
fn a_flood_of_one_effect_leaves_room_for_another() {
    let mut audio = Audio::default();
    (0..1000).for_each(|_| audio.play(Sound::HIT));
    audio.play(Sound::WIN);
    assert_eq!(audio.cues().last().map(Sound::name), Some("win"));
    (0..1000).for_each(|step| audio.play(Sound::tone(100.0 + step as f32, 0.1)));
    assert_eq!(audio.cues().len(), 128);
    audio.begin_tick();
    assert!(audio.cues().is_empty());
}

#[test]
fn the_current_music_restarts_only_when_asked() {
    let mut audio = Audio::default();
    let starts = |audio: &Audio| MusicData::of(audio).starts;
    audio.play_music(Sound::WIN);
    audio.play_music(Sound::WIN.volume(0.5));
    assert_eq!(starts(&audio), 1);
    audio.play_music(Sound::WIN).restart();
    assert_eq!(starts(&audio), 2);
    audio.stop_music(0.0);
    audio.play_music(Sound::WIN);
    assert_eq!(starts(&audio), 3);
}
