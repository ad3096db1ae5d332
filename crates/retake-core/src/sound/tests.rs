use super::*;

#[test]
fn absurd_settings_are_made_safe() {
    for absurd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1e30, 1e30] {
        let sound = Sound::tone(absurd, absurd).volume(absurd).pitch(absurd).pan(absurd);
        let SoundData { ref origin, volume, pitch, pan, .. } = sound.data;
        assert!(
            (0.0..=4.0).contains(&volume) && (0.125..=8.0).contains(&pitch) && pan.abs() <= 1.0
        );
        assert!(matches!(
            origin,
            Origin::Synth(_, SynthData { hertz: 20.0..=20_000.0, seconds: 0.0..=60.0, .. })
        ));
    }
}

#[test]
fn files_are_told_apart_by_their_contents() {
    let made = |name, rate, sample| Sound::from_samples(name, rate, [sample]);
    assert_eq!(made("a", 8000, 0.5), made("b", 8000, 0.5));
    assert_ne!(made("a", 8000, 0.5), made("a", 8000, 0.6));
    assert_ne!(made("a", 8000, 0.5), made("a", 9000, 0.5));
}

#[test]
fn a_sound_prints_as_it_would_be_written() {
    const HIGH: Sound = Sound::POWER_UP.pitch(2.0);
    assert_eq!(format!("{HIGH:?}"), "Sound::POWER_UP.pitch(2.0)");
    let hum = Sound::from_samples("hum", 8000, [0.0]).looped();
    assert_eq!(format!("{hum:?}"), "Sound(\"hum\").looped()");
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
    let mut position_after = |change: fn(&mut Audio)| {
        audio.begin_tick();
        change(&mut audio);
        audio.end_tick(0.25).unwrap();
        audio.music_position()
    };
    assert_eq!(position_after(|audio| _ = audio.play_music(Sound::WIN)), Some(0.0));
    assert_eq!(position_after(|audio| _ = audio.play_music(Sound::WIN.volume(0.5))), Some(0.25));
    assert_eq!(position_after(|audio| _ = audio.play_music(Sound::WIN).restart()), Some(0.0));
    assert_eq!(position_after(|audio| audio.stop_music(1.0)), None);
    assert_eq!(position_after(|audio| _ = audio.play_music(Sound::WIN)), Some(0.0));
}
