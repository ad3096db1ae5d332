use crate::listen::*;
use retake_core::Dice;
use retake_core::sound::{Audio, Cues, Sound};

/// Ticks since the last event, and the event's bytes.
type Event<'a> = (u32, &'a [u8]);

/// At the usual tempo, this makes a tick a hundredth of a second.
const TICKS_A_BEAT: u16 = 50;
const ORGAN: Event = (0, &[0xc0, 16]);
/// A steady wave with no chorus to beat against.
const SQUARE: Event = (0, &[0xc0, 80]);
const NO_REVERB: Event = (0, &[0xb0, 91, 0]);
const A_ON: Event = (0, &[0x90, 69, 127]);
const A_OFF: &[u8] = &[0x80, 69, 0];
/// An empty text, to let time pass.
const NOTHING: &[u8] = &[0xff, 1, 0];

fn file(format: u16, division: u16, tracks: &[&[Event]]) -> Vec<u8> {
    let mut file = b"MThd\0\0\0\x06".to_vec();
    file.extend([format, tracks.len() as u16, division].map(u16::to_be_bytes).as_flattened());
    for events in tracks {
        let mut track = Vec::new();
        for (delta, bytes) in events.iter().chain(&[(0, &[0xff, 0x2f, 0][..])]) {
            track.extend([21, 14, 7].map(|shift| (delta >> shift) as u8 | 0x80));
            track.push(*delta as u8 & 0x7f);
            track.extend(*bytes);
        }
        file.extend([&b"MTrk"[..], &(track.len() as u32).to_be_bytes(), &track].concat());
    }
    file
}

fn song(events: &[Event]) -> Sound {
    load("song.mid", &file(0, TICKS_A_BEAT, &[events]))
}

/// A fifth of a second of one note, after some controller messages.
fn note_after(setup: &[&[u8]], key: u8, velocity: u8) -> Heard {
    let setup: Vec<Event> = setup.iter().map(|bytes| (0, *bytes)).collect();
    let note: [Event; 2] = [(0, &[0x90, key, velocity]), (30, NOTHING)];
    effect(&song(&[&[SQUARE, NO_REVERB], &setup[..], &note].concat()), 0.2)
}

fn hertz(key: u8) -> f32 {
    440.0 * ((f32::from(key) - 69.0) / 12.0).exp2()
}

fn seconds(bytes: &[u8]) -> f32 {
    load("song.mid", bytes).seconds()
}

#[test]
fn a_scale_in_running_status_is_in_tune_and_in_time() {
    let keys = [60, 62, 64, 65, 67, 69, 71, 72];
    let presses = keys.map(|key| [[key, 100], [key, 0]]);
    let mut events = vec![NO_REVERB, (0, &[0x90, 0, 0])];
    events.extend(presses.iter().flat_map(|[on, off]| [(0, &on[..]), (50, &off[..])]));
    let heard = effect(&song(&events), 4.0).left;
    for (index, key) in keys.into_iter().enumerate() {
        let start = index as f32 / 2.0;
        assert_pitch(during(&heard, start..start + 0.5), hertz(key));
    }
}

#[test]
fn every_program_is_heard_and_fades_without_a_click() {
    for program in 0..128 {
        let heard =
            effect(&song(&[(0, &[0xc0, program]), NO_REVERB, A_ON, (30, A_OFF)]), 0.35).left;
        let held = during(&heard, 0.0..0.3);
        assert!((0.03..0.4).contains(&peak(held)), "{program} peaks at {}", peak(held));
        assert!(
            peak(during(&heard, 0.0..0.0001)) < 0.1 * peak(held),
            "{program} starts with a click"
        );
        assert!(steepest(during(&heard, 0.299..0.35)) < 1.5 * steepest(held), "{program}");
        // The last family is noises.
        if program < 120 {
            assert!(amplitude(held, 440.0) > 5.0 * amplitude(held, 466.0), "{program}");
        }
    }
}

#[test]
fn the_sixteen_families_differ() {
    let notes: Vec<_> = (0..16).map(|family| note_after(&[&[0xc0, 8 * family]], 60, 127)).collect();
    for (family, note) in notes.iter().enumerate() {
        for other in &notes[..family] {
            assert!(largest_difference(&note.left, &other.left) > 0.03, "family {family}");
        }
    }
}

#[test]
fn a_high_note_does_not_alias() {
    let heard = note_after(&[&[0xc0, 38]], 105, 127).left;
    let steady = during(&heard, 0.05..0.2);
    for harmonic in 7..13 {
        let alias = 48_000.0 - harmonic as f32 * hertz(105);
        assert!(amplitude(steady, alias) < 0.0005 * amplitude(steady, hertz(105)), "{alias} Hz");
    }
}

#[test]
fn every_drum_is_heard_and_outlasts_its_key() {
    let hit = |key| effect(&song(&[(0, &[0x99, key, 127]), (0, &[0x89, key, 0])]), 0.1).left;
    (0..128).for_each(|key| assert!((0.015..0.4).contains(&peak(&hit(key))), "drum {key}"));
    let sharpness =
        |key| steepest(during(&hit(key), 0.03..0.05)) / peak(during(&hit(key), 0.03..0.05));
    let (kick, hi_hat) = (36, 42);
    assert!(sharpness(kick) < 0.1 && sharpness(hi_hat) > 1.0);
}

#[test]
fn tempo_changes_in_one_track_move_the_notes_of_another() {
    let twice_as_fast: &[Event] = &[(50, &[0xff, 0x51, 3, 0x03, 0xd0, 0x90])];
    let bytes = file(1, TICKS_A_BEAT, &[twice_as_fast, &[(100, A_ON.1), (100, A_OFF)]]);
    assert_eq!(seconds(&bytes), 1.25);
    let heard = effect(&load("song.mid", &bytes), 0.8).left;
    assert_eq!(peak(during(&heard, 0.0..0.75)), 0.0);
    assert!(peak(during(&heard, 0.75..0.755)) > 0.05);
}

#[test]
fn smpte_timing_ignores_tempo() {
    let events: &[Event] = &[(0, &[0xff, 0x51, 3, 0x03, 0xd0, 0x90]), A_ON, (3000, A_OFF)];
    let division = |frames: i8, ticks| u16::from_be_bytes([-frames as u8, ticks]);
    assert_eq!(seconds(&file(0, division(25, 40), &[events])), 3.0);
    assert_eq!(seconds(&file(0, division(29, 100), &[events])), 1.001);
}

#[test]
fn velocity_volume_expression_and_pan_set_the_level() {
    let level = |setup, velocity| amplitude(&note_after(setup, 69, velocity).left, 440.0);
    let full = level(&[], 127);
    assert_near(level(&[], 64) / full, 0.254, 0.01);
    assert_near(level(&[&[0xb0, 7, 50]], 127) / full, 0.25, 0.01);
    assert_near(level(&[&[0xb0, 11, 64]], 127) / full, 0.254, 0.01);
    assert_eq!(level(&[&[0xb0, 11, 64], &[0xb0, 121, 0]], 127), full);
    assert_eq!(level(&[&[0xb1, 7, 0]], 127), full);
    assert_eq!(level(&[&[0xb0, 10, 127]], 127), 0.0);
    assert_eq!(peak(&note_after(&[&[0xb0, 10, 0]], 69, 127).right), 0.0);
}

#[test]
fn pitch_bend_follows_its_range() {
    let (down, half_up): (&[u8], &[u8]) = (&[0xe0, 0, 0], &[0xe0, 0, 96]);
    assert_pitch(&note_after(&[down], 69, 100).left, hertz(67));
    let octave: [&[u8]; 4] = [&[0xb0, 101, 0], &[0xb0, 100, 0], &[0xb0, 6, 12], half_up];
    assert_pitch(&note_after(&octave, 69, 100).left, hertz(75));
    let bent_while_held = song(&[ORGAN, NO_REVERB, A_ON, (20, half_up), (20, A_OFF)]);
    assert_pitch(during(&effect(&bent_while_held, 0.4).left, 0.2..0.4), hertz(70));
}

#[test]
fn the_pedal_keeps_a_note_until_it_is_lifted() {
    let (down, up) = ((0, &[0xb0, 64, 127][..]), (50, &[0xb0, 64, 0][..]));
    let heard = effect(&song(&[ORGAN, NO_REVERB, down, A_ON, (10, A_OFF), up, (50, NOTHING)]), 1.0);
    assert!(peak(during(&heard.left, 0.55..0.6)) > 0.05);
    assert_eq!(peak(during(&heard.left, 0.85..1.0)), 0.0);
}

#[test]
fn a_note_that_is_never_let_go_ends_with_the_song() {
    let heard = effect(&song(&[ORGAN, A_ON, (20, NOTHING)]), 2.5).left;
    assert_eq!(peak(during(&heard, 2.0..2.5)), 0.0);
}

#[test]
fn three_loops_equal_the_song_written_out_three_times() {
    let bar = [A_ON, (10, A_OFF), (7, &[0x90, 76, 90]), (16, &[0x80, 76, 0])];
    let (looped, written) = (looped(&song(&bar), 0.99), effect(&song(&bar.repeat(4)), 0.99));
    assert!(largest_difference(&looped.left, &written.left) < 0.0001);
}

#[test]
fn every_key_of_every_channel_at_once_does_not_clip() {
    let notes: Vec<[u8; 3]> =
        (0..2048).map(|at| [0x90 + (at % 16) as u8, (at / 16) as u8, 127]).collect();
    let events: Vec<Event> = notes.iter().map(|bytes| (0, &bytes[..])).collect();
    assert!((0.1..0.92).contains(&peak(&looped(&song(&events), 0.3).left)));
}

#[test]
fn random_messages_play_within_bounds() {
    let dice = Dice::new(2);
    let message = |_| {
        let status = *dice.pick(&[0x80, 0x90, 0x90, 0xb0, 0xb0, 0xc0, 0xe0]);
        let bytes = [status + dice.pick(&[0, 1, 9]), dice.random(0..128), dice.random(0..128)];
        bytes[..if status == 0xc0 { 2 } else { 3 }].to_vec()
    };
    let messages: Vec<_> = (0..6000).map(message).collect();
    let events: Vec<Event> =
        messages.iter().map(|bytes| (dice.chance(0.03).into(), &bytes[..])).collect();
    let heard = looped(&song(&events), 2.0).left;
    // A NaN would stay in the reverb, and silence all that follows.
    assert!(peak(&heard) < 0.92 && peak(during(&heard, 1.5..2.0)) > 0.0);
}

#[test]
fn an_unplayable_song_is_refused_with_the_cause() {
    assert_refused(&file(2, 50, &[&[A_ON]]), "format 2");
    assert_refused(&file(0, 0, &[&[A_ON]]), "no ticks");
    assert_refused(&file(0, 0x8001, &[&[A_ON]]), "smpte");
    assert_refused(&file(0, 50, &[&[ORGAN]]), "no notes");
    assert_refused(&file(0, 50, &[&[A_ON, (0x0fff_ffff, A_OFF)]]), "longer than an hour");
    assert_refused(&file(0, 50, &[&vec![A_ON; 20_001]]), "events in one second");
    assert_refused(&[file(0, 50, &[&[A_ON]]), vec![0; 4 << 20]].concat(), "4 MiB");
}

#[test]
fn a_slip_in_a_length_or_an_end_mark_changes_nothing() {
    let (low, high): (&[Event], &[Event]) = (&[A_ON, (20, A_OFF)], &[(9, &[0x91, 76, 90])]);
    let whole = file(1, TICKS_A_BEAT, &[low, high]);
    let (second, end) = (whole.len() - 22, whole.len());
    // Each takes some bytes out, puts others in their place, and changes the first track's length.
    let slips: [(_, &[u8], i8); 11] = [
        (0..0, b"", 3),
        (0..0, b"", -7),
        (0..0, b"", -21),
        (second - 7..second, b"", -7),
        (second - 7..second, b"", 0),
        (second..second, b"\0\0\0", 0),
        (second..second, b"XFIH\0\0\0\x02hi", 0),
        (end - 1..end, b"", 0),
        (end..end, b"\x1a\x1a", 0),
        (11..12, b"\x03", 0),
        (7..8, b"\x08", 0),
    ];
    let heard = |bytes: &[u8]| effect(&load("song.mid", bytes), 0.3);
    for (range, new, change) in slips {
        let mut bytes = whole.clone();
        bytes[21] = bytes[21].wrapping_add_signed(change);
        bytes.splice(range.clone(), new.iter().copied());
        assert!(heard(&bytes) == heard(&whole), "{range:?} {new:?} {change}");
    }
}

#[test]
fn a_last_track_needs_no_end_mark_and_running_status_outlasts_other_events() {
    let mut unended = file(0, TICKS_A_BEAT, &[&[A_ON, (20, A_OFF)]]);
    unended.truncate(unended.len() - 7);
    unended[21] -= 7;
    assert_eq!(seconds(&unended), 0.2);
    let running = song(&[A_ON, (0, NOTHING), (0, &[0xf0, 1, 0xf7]), (20, &[69, 0])]);
    assert!(effect(&running, 0.3) == effect(&load("song.mid", &unended), 0.3));
}

#[test]
fn a_song_that_is_joined_part_way_has_its_instruments_and_its_held_notes() {
    let sound = song(&[SQUARE, NO_REVERB, (0, &[0xb0, 10, 0]), A_ON, (100, A_OFF)]);
    let mut later = Audio::default();
    later.play_music(sound.clone());
    for _ in 0..2 {
        later.end_tick(0.25).unwrap();
        later.begin_tick();
    }
    let heard = record_start(0.3, |audio| *audio = later.clone());
    let level = |heard: &Heard| amplitude(during(&heard.left, 0.1..0.3), 440.0);
    assert_near(level(&heard) / level(&looped(&sound, 0.3)), 1.0, 0.01);
    assert_eq!(peak(&heard.right), 0.0);
}

#[test]
fn beats_and_bars_follow_the_tempo_and_the_time_signature() {
    let (waltz, twice_as_fast) = ([0xff, 0x58, 4, 3, 2, 24, 8], [0xff, 0x51, 3, 3, 0xd0, 0x90]);
    let sound = song(&[(0, &waltz), A_ON, (0, A_OFF), (200, &twice_as_fast), (400, NOTHING)]);
    let heard = record(2.6, |tick, audio| match tick {
        0 => _ = audio.play_music(sound.clone().volume(0.0)),
        160 => _ = audio.play_music(Sound::tone(1000.0, 1.0).on_next_bar()),
        125 => assert_near(audio.beat().unwrap(), 2.5, 1e-4),
        225 => assert_near(audio.beat().unwrap(), 5.0, 1e-4),
        _ => {}
    });
    // The third bar starts after four beats of half a second, and two of a quarter.
    assert_eq!(peak(during(&heard.left, 0.0..2.5)), 0.0);
    assert!(peak(during(&heard.left, 2.5..2.501)) > 0.01);
}

#[test]
fn the_bundled_music_plays_with_no_outside_file() {
    let pieces: [(&[u8], f32); 3] = [
        (include_bytes!("../../../../assets/music/galactic.mid"), 80.0),
        (include_bytes!("../../../../assets/music/galactic-menu.mid"), 30.0),
        (include_bytes!("../../../../assets/music/galactic-boss.mid"), 30.0),
    ];
    for (bytes, length) in pieces {
        assert_near(seconds(bytes), length, 0.001);
        assert!((0.1..0.8).contains(&peak(&looped(&load("", bytes), 2.0).left)));
    }
}
