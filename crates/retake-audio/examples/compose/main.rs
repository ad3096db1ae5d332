//! The music of `galactic`. The tunes are CC0; `score.rs` explains their notation.
//!
//! ```text
//! cargo run -p retake-audio --example compose -- assets/music
//! ```

mod score;

use retake_core::{Error, Result};
use score::{Part, Score};
use std::path::PathBuf;

const LEAD: Part = Part { channel: 0, program: 81, volume: 122, pan: 64, reverb: 50 };
const BRASS: Part = Part { channel: 1, program: 62, volume: 92, pan: 46, reverb: 50 };
const BASS: Part = Part { channel: 2, program: 38, volume: 104, pan: 64, reverb: 0 };
const STRINGS: Part = Part { channel: 3, program: 50, volume: 74, pan: 44, reverb: 70 };
const PULSE: Part = Part { channel: 4, program: 80, volume: 72, pan: 92, reverb: 50 };
const BELLS: Part = Part { channel: 5, program: 11, volume: 116, pan: 72, reverb: 90 };
const GUITAR: Part = Part { channel: 6, program: 30, volume: 74, pan: 30, reverb: 20 };
const PAD: Part = Part { channel: 7, program: 89, volume: 66, pan: 56, reverb: 100 };
const HARP: Part = Part { channel: 8, program: 46, volume: 84, pan: 44, reverb: 90 };
const KIT: Part = Part { channel: 9, program: 0, volume: 116, pan: 64, reverb: 20 };
const SOFT_BASS: Part = Part { channel: 10, program: 35, volume: 88, pan: 64, reverb: 10 };

const KICK: u8 = 36;
const SNARE: u8 = 38;
const HAT: u8 = 42;
const LOW_TOM: u8 = 43;
const OPEN_HAT: u8 = 46;
const HIGH_TOM: u8 = 48;
const CRASH: u8 = 49;
const RIDE: u8 = 51;

fn main() -> Result {
    let folder = std::env::args_os().nth(1).ok_or(Error::new("usage: compose FOLDER"))?;
    for (name, score) in
        [("galactic", theme()), ("galactic-menu", menu()), ("galactic-boss", boss())]
    {
        score.to_midi().save(PathBuf::from(&folder).join(name).with_extension("mid"))?;
    }
    Ok(())
}

/// D minor, 80 seconds: an opening, two verses, a chorus, a lull, and the chorus again.
fn theme() -> Score {
    const GALLOP: &str = "0:2 0:1 0:1 0:2 0:1 0:1 0:2 0:1 0:1 3:2 2:2";
    const OCTAVES: &str = "0:2 3:2 0:2 3:2 0:2 3:2 0:2 3:2";
    const RIPPLE: &str = "0:1 2:1 3:1 4:1 3:1 2:1 0:1 2:1 3:1 4:1 5:1 4:1 3:1 2:1 1:1 2:1";
    const STABS: &str = "*:2 -:1 *:2 -:1 *:2 -:2 *:2 -:2 *:2";
    const CALL: &str = "D5:3 A4:3 D5:2 E5:2 F5:4 E5:2 | D5:3 A4:3 F4:2 A4:8
        | Bb4:3 D5:3 F5:2 G5:2 F5:4 D5:2 | E5:6 C5:2 G4:4 C5:2 E5:2 | D5:3 A4:3 D5:2 E5:2 F5:4 G5:2";
    const FALLING_ANSWER: &str = "A5:6 F5:2 D5:8 | G5:3 F5:3 D5:2 Bb4:4 D5:4 | C#5:6 D5:2 E5:8";
    const RISING_ANSWER: &str =
        "A5:3 G5:3 F5:2 C6:8 | Bb5:3 A5:3 G5:2 D5:4 G5:4 | A5:8 -:2 A4:2 C#5:2 E5:2";
    const CHORUS: &str = "F5:6 D5:2 F5:4 Bb5:4 | G5:6 E5:2 C5:4 G5:4 | A5:6 G5:2 E5:4 C5:4
        | D5:3 E5:3 F5:2 A5:8 | Bb5:6 A5:2 G5:4 D5:4 | E5:3 F5:3 G5:2 C6:8
        | A5:6 G5:2 F5:4 A5:4 | E5:8 C#5:4 E5:4";
    const HARMONY: &str = "D5:6 Bb4:2 D5:4 F5:4 | E5:6 C5:2 G4:4 E5:4 | E5:6 E5:2 C5:4 A4:4
        | A4:3 C5:3 D5:2 F5:8 | G5:6 F5:2 D5:4 Bb4:4 | C5:3 D5:3 E5:2 G5:8
        | F5:6 E5:2 C5:4 F5:4 | C#5:8 A4:4 C#5:4";
    const LULL: &str = "D5:8 Bb4:4 G4:4 | A4:12 F5:4 | F5:8 D5:4 Bb4:4 | C5:12 A5:4
        | Bb5:8 G5:4 D5:4 | F5:8 A5:8 | G5:8 Bb5:4 G5:4 | A5:16";
    let chorus = |score: &mut Score| {
        score.section("Bb C Am Dm Gm C F A").melody(LEAD, 0, CHORUS);
        score.figure(BASS, 33, OCTAVES).figure(STRINGS, 57, "*:16").figure(PULSE, 55, RIPPLE);
        beat(score, 8, "X...X...X...X...", OPEN_HAT, "..X...X...X...X.");
    };
    let mut score = Score::new(144);

    score.section("Dm Dm Bb C Dm Dm Bb A").figure(BASS, 33, GALLOP).figure(PULSE, 55, RIPPLE);
    score.figure(BRASS, 53, "*:3 *:3 -:10");
    beat(&mut score, 8, "X.......X.......", HAT, "X.x.X.x.X.x.X.x.");

    score.section("Dm Dm Bb C Dm Dm Gm A").melody(LEAD, 0, &format!("{CALL} | {FALLING_ANSWER}"));
    score.figure(BASS, 33, GALLOP).figure(STRINGS, 53, "*:16");
    beat(&mut score, 8, "X.....x.X.x.....", HAT, "X.x.X.x.X.x.X.xx");

    score.section("Dm Dm Bb C Dm F Gm A").melody(LEAD, 0, &format!("{CALL} | {RISING_ANSWER}"));
    score.figure(BASS, 33, GALLOP).figure(GUITAR, 50, STABS).figure(PULSE, 55, RIPPLE);
    beat(&mut score, 8, "X.....x.X.x.....", HAT, "X.xxX.xxX.xxX.xx");

    chorus(&mut score);

    score.section("Gm Dm Bb F Gm Dm Eb A").melody(BELLS, 0, LULL).figure(PAD, 55, "*:16");
    score.figure(BASS, 33, "0:6 0:6 2:4").figure(HARP, 50, "0:2 2:2 3:2 4:2 5:2 4:2 3:2 2:2");
    score.drum(KIT, CRASH, [0], "X...............").drum(KIT, RIDE, 0..8, "X...x...X...x...");
    score.drum(KIT, KICK, 0..8, "X.....x.........").drum(KIT, SNARE, 0..6, "........x.......");
    score.drum(KIT, SNARE, [6], "x...x...x.x.x.x.").drum(KIT, SNARE, [7], "xxxxxxxxXxXxXXXX");

    chorus(&mut score);
    score.melody(BRASS, 0, HARMONY);
    score
}

/// F major, 30 seconds, with no drums.
fn menu() -> Score {
    const TUNE: &str = "A5:6 G5:2 E5:4 C5:4 | E5:6 D5:2 C5:8 | D5:4 F5:4 A5:6 G5:2 | G5:12 -:4
        | F5:6 E5:2 D5:4 A4:4 | C5:6 E5:2 A5:8 | Bb5:4 A5:4 F5:4 D5:4 | E5:8 G5:8";
    let mut score = Score::new(64);
    score.section("F Am Bb C Dm Am Bb C").melody(BELLS, 0, TUNE).figure(PAD, 55, "*:16");
    score.figure(HARP, 50, "0:2 2:2 3:2 4:2 5:2 4:2 3:2 2:2").figure(SOFT_BASS, 36, "0:12 2:4");
    score
}

/// E minor with a flattened second, 30 seconds: a riff, a threat, and a climb.
fn boss() -> Score {
    const HAMMER: &str = "0:1 0:1 0:1 3:1 0:1 0:1 3:1 0:1 0:1 0:1 0:1 3:1 0:1 0:1 2:2";
    const SIREN: &str = "3:1 2:1 1:1 2:1 3:1 2:1 1:1 2:1 4:1 3:1 2:1 3:1 4:1 3:1 2:1 1:1";
    const STABS: &str = "*:2 -:1 *:2 -:1 *:2 -:3 *:2 -:1 *:2";
    const THREAT: &str = "E5:3 E5:3 G5:2 F5:4 E5:4 | B4:6 Bb4:2 B4:8 | F5:3 F5:3 A5:2 G5:4 F5:4
        | E5:12 -:4 | E5:3 G5:3 B5:2 Bb5:4 B5:4 | C6:6 B5:2 G5:8 | A5:3 G5:3 F5:2 C5:4 F5:4
        | D#5:8 F#5:8";
    const CLIMB: &str = "A4:6 C5:2 E5:8 | Bb4:6 D5:2 F5:8 | B4:6 D#5:2 F#5:8 | C5:6 E5:2 G5:8
        | A5:3 E5:3 A5:2 C6:8 | Bb5:3 F5:3 Bb5:2 D6:8 | B5:3 A5:3 G5:2 F#5:3 E5:3 D#5:2
        | B4:2 -:1 B4:2 -:1 B4:2 D#5:4 F#5:4";
    let mut score = Score::new(160);

    score.section("Em Em F Em").figure(BASS, 34, HAMMER).figure(GUITAR, 50, STABS);
    score.figure(PULSE, 57, SIREN);
    beat(&mut score, 4, "X..X..X....X..X.", HAT, "X.x.X.x.X.x.X.x.");

    score.section("Em Em F Em Em C F B").melody(LEAD, 0, THREAT).melody(BRASS, -1, THREAT);
    score.figure(BASS, 34, HAMMER).figure(GUITAR, 50, STABS);
    beat(&mut score, 8, "X..X..X.X..X..X.", HAT, "XxxxXxxxXxxxXxxx");

    score.section("Am Bb B C Am Bb B B").melody(LEAD, 0, CLIMB).melody(BRASS, -1, CLIMB);
    score.figure(BASS, 33, HAMMER).figure(STRINGS, 52, "*:16").figure(PULSE, 57, SIREN);
    beat(&mut score, 8, "X.x.X.x.X.x.X.x.", RIDE, "X.x.X.x.X.x.X.x.");
    score
}

/// A rock beat for so many bars, from a crash to a fill.
fn beat(score: &mut Score, bars: u32, kick: &str, cymbal: u8, cymbal_steps: &str) {
    let last = bars - 1;
    score.drum(KIT, CRASH, [0], "X...............").drum(KIT, KICK, 0..bars, kick);
    score.drum(KIT, cymbal, 0..last, cymbal_steps).drum(KIT, SNARE, 0..last, "....X.......X...");
    score.drum(KIT, SNARE, [last], "....X..xXx......");
    score.drum(KIT, HIGH_TOM, [last], "..........Xxx...");
    score.drum(KIT, LOW_TOM, [last], ".............XxX");
}
