use crate::support::*;
use retake::actions::{pan_to, pitch_to, volume_to};
use retake::{Dice, prelude::*, sound::Bus};
use std::{f32::consts::TAU, ops::Range, sync::Arc};

const RATE: usize = 48_000;
/// Frames by which the limiter delays everything.
const DELAY: usize = 128;

/// Does something in the first tick, after that tick's actions.
#[derive(Clone)]
struct Script(Arc<dyn Fn(&mut World) + Send + Sync>);

impl std::fmt::Debug for Script {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Script")
    }
}

impl Scene for Script {
    fn update(&mut self, world: &mut World) {
        if world.tick() == 0 {
            self.0(world);
        }
    }
}

fn record_with(args: &[&str], start: impl Fn(&mut World) + Send + Sync + 'static) -> Vec<f32> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let args = [&["--headless", "--sound", file.path().to_str().unwrap()], args].concat();
    game().seed(1).args(&args).run(Script(Arc::new(start))).unwrap();
    left_of(file.path())
}

fn left_of(file: &std::path::Path) -> Vec<f32> {
    let bytes = std::fs::read(file).unwrap();
    let left = bytes[44..].as_chunks::<4>().0.iter().map(|it| i16::from_le_bytes([it[0], it[1]]));
    left.skip(DELAY).map(|sample| f32::from(sample) / 32768.0).collect()
}

/// The left side of what `--sound` writes in two seconds.
fn record(start: impl Fn(&mut World) + Send + Sync + 'static) -> Vec<f32> {
    record_with(&["--ticks", "121"], start)
}

fn after(
    world: &mut World,
    seconds: f32,
    work: impl Fn(&mut World) + Clone + Send + Sync + 'static,
) {
    world.schedule(None, wait(seconds).then(run(work)));
}

fn noise(seed: u64, frames: usize) -> Vec<f32> {
    let dice = Dice::new(seed);
    (0..frames).map(|_| dice.random(-0.4..0.4)).collect()
}

/// At a rate that has to be converted.
fn sound(samples: &[f32]) -> Sound {
    Sound::from_samples("noise", 44_100, samples.iter().copied())
}

/// A second of a sine at half of full scale.
fn sine(hertz: usize) -> Sound {
    let sample = |at| 0.5 * math::sin(TAU * (at * hertz % RATE) as f32 / RATE as f32);
    Sound::from_samples("sine", RATE as u32, (0..RATE).map(sample))
}

fn peak(samples: &[f32], seconds: Range<f32>) -> f32 {
    let [start, end] = [seconds.start, seconds.end].map(|at| (at * RATE as f32) as usize);
    samples[start..end].iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The sharpest corner in a wave. A click is a sharp one.
fn sharpest(samples: &[f32]) -> f32 {
    samples.array_windows().fold(0.0, |most, [a, b, c]| most.max((a - 2.0 * b + c).abs()))
}

#[track_caller]
fn assert_same(heard: Vec<f32>, written_out: Vec<f32>) {
    let wanted = record(move |world| world.play(sound(&written_out)));
    let apart = heard.iter().zip(&wanted).position(|(a, b)| (a - b).abs() > 0.002);
    assert_eq!(apart, None, "they part at this frame");
}

#[test]
fn a_loop_with_an_intro_equals_its_parts_written_out() {
    let whole = noise(1, 30_000);
    let written_out = [&whole[..4410], &whole[4410..22_050].repeat(6)].concat();
    let looped = sound(&whole).looped_between(0.1, 0.5);
    assert_same(record(move |world| _ = world.schedule(None, looped.clone())), written_out);
}

#[test]
fn sounds_in_a_row_join_to_the_sample() {
    let [a, b, c] = [(1, 7001), (2, 14_700), (3, 1999)].map(|(seed, frames)| noise(seed, frames));
    let row = sound(&a).then(sound(&b).then(sound(&c).repeat(2)).forever());
    let written_out = [a, [b, c.repeat(2)].concat().repeat(6)].concat();
    assert_same(record(move |world| _ = world.schedule(None, row.clone())), written_out);
}

#[test]
fn sounds_that_start_in_one_tick_stay_together_to_the_sample() {
    let stem = noise(1, 10_007);
    let part = move |share: f32| sound(&Vec::from_iter(stem.iter().map(|sample| sample * share)));
    let cancelling = record(move |world| {
        world.play_music(part(1.0));
        world.schedule(None, part(-0.25).looped().bus(Bus::MUSIC).and(wait(1.0)));
        world.schedule(None, part(-0.75).looped().bus(Bus::MUSIC));
        after(world, 0.5, |world| _ = world.bus(Bus::MUSIC).pause());
        after(world, 0.7, |world| _ = world.bus(Bus::MUSIC).resume());
    });
    assert!(peak(&cancelling, 0.0..2.0) < 0.0002);
}

#[test]
fn a_pause_loses_no_time() {
    let samples = noise(1, 88_200);
    let [paused, plain] = [true, false].map(|pauses| {
        let sound = sound(&samples);
        record(move |world| {
            let line = world.schedule(None, sound.clone());
            if pauses {
                after(world, 0.5, move |world| _ = world.steer(line).pause());
                after(world, 1.0, move |world| _ = world.steer(line).resume());
            }
        })
    });
    assert_eq!(peak(&paused, 0.52..1.0), 0.0);
    assert_eq!(paused[RATE * 3 / 2..RATE * 2], plain[RATE..RATE * 3 / 2]);
}

#[test]
fn a_change_and_a_stinger_land_on_the_bar_to_the_sample() {
    let step = Sound::from_samples("step", RATE as u32, vec![0.25; RATE]).on_next_bar();
    for as_music in [true, false] {
        let step = step.clone();
        let heard = record(move |world| {
            world.play_music(Sound::tone(100.0, 9.0).volume(0.0).tempo(175.0, 4));
            let step = step.clone();
            after(world, 0.3, move |world| match as_music {
                true => _ = world.play_music(step.clone()),
                false => world.play(step.clone()),
            });
        });
        // A bar is 65,828.57 frames.
        assert_eq!(heard.iter().position(|&sample| sample > 0.125), Some(65_829));
    }
}

#[test]
fn no_change_clicks() {
    let changes: [fn(&mut World, retake::Handle); 14] = [
        |world, hum| world.cancel(hum),
        |world, hum| world.fade_out(hum, 0.1),
        |world, hum| _ = world.steer(hum).volume(0.1),
        |world, hum| _ = world.steer(hum).pitch(1.5),
        |world, hum| _ = world.steer(hum).pan(1.0),
        |world, hum| _ = world.steer(hum).at(vec2(9000.0, 0.0)),
        |world, hum| _ = world.steer(hum).pause(),
        |world, hum| _ = world.schedule(None, volume_to(hum, 0.0, 0.1).and(pan_to(hum, -1.0, 0.1))),
        |world, hum| _ = world.schedule(None, pitch_to(hum, 0.5, 0.1)),
        |world, _| _ = world.push(Empty),
        |world, _| _ = world.bus(Bus::EFFECTS).volume(0.0),
        |world, _| _ = world.bus(Bus::EFFECTS).low_pass(60.0),
        |world, _| _ = world.bus(Bus::EFFECTS).echo(0.113, 0.3),
        |world, _| _ = world.bus(Bus::EFFECTS).reverb(0.2),
    ];
    let hum = sine(101).looped();
    let run = |change: fn(&mut World, retake::Handle)| {
        let hum = hum.clone();
        record(move |world| {
            let hum = world.schedule(None, hum.clone());
            // The wave is at its peak then.
            after(world, 0.25, move |world| change(world, hum));
            after(world, 1.25, move |world| {
                let middle = world.screen().center();
                world.steer(hum).resume().at(middle);
                world.bus(Bus::EFFECTS).low_pass(None).echo(0.1, 0.0).reverb(0.0);
            });
        })
    };
    let plain = run(|_, _| {});
    for (number, change) in changes.into_iter().enumerate() {
        let heard = run(change);
        assert!(heard != plain, "change {number} is not heard");
        // A cut would make a corner of 0.5.
        assert!(sharpest(&heard) < 0.002, "change {number}: {}", sharpest(&heard));
    }
}

#[test]
fn a_bus_is_muffled_echoes_and_reverberates() {
    for (hertz, expected) in [(100, 0.5), (500, 0.354), (4000, 0.008)] {
        let heard = record(move |world| {
            world.play_music(sine(hertz));
            after(world, 0.5, |world| _ = world.bus(Bus::MUSIC).low_pass(500.0));
            after(world, 1.2, |world| _ = world.bus(Bus::MUSIC).low_pass(None));
        });
        assert_near(peak(&heard, 1.0..1.2), expected, 0.002);
        assert_eq!(heard[RATE * 7 / 4..RATE * 2], heard[..RATE / 4]);
    }
    let echoing = record(|world| {
        world.bus(Bus::EFFECTS).echo(0.5, 0.5);
        world.play(Sound::tone(500.0, 0.1));
    });
    assert_eq!(peak(&echoing, 0.11..0.5), 0.0);
    assert_near(peak(&echoing, 0.5..0.6), 0.15, 0.001);
    assert_near(peak(&echoing, 1.0..1.1), 0.075, 0.001);
    let hall = record(|world| {
        world.bus(Bus::EFFECTS).reverb(0.5);
        world.play(Sound::HIT);
    });
    assert!(peak(&hall, 0.3..0.4) > 0.005 && peak(&hall, 1.8..2.0) < 0.0005);
}

#[test]
fn a_resumed_game_sounds_as_if_it_had_played_on() {
    let (take, samples) = (tempfile::NamedTempFile::new().unwrap(), noise(1, 30_011));
    let start = move |world: &mut World| {
        world.play_music(sound(&samples).volume(0.5));
        world.schedule(None, sound(&samples).looped_from(0.3).pitch(1.25).volume(0.5));
    };
    let take = take.path().to_str().unwrap();
    record_with(&["--ticks", "60", "--record", take], start.clone());
    let resumed = record_with(&["--ticks", "120", "--resume", take], start.clone());
    let whole = record(start);
    // It takes 8 ms to come in.
    let apart =
        resumed.iter().zip(&whole[RATE..]).skip(512).position(|(a, b)| (a - b).abs() > 0.002);
    assert_eq!(apart, None);
}

/// Both sides of a match over a slow network, in which a loop starts if both press a key in a tick.
#[cfg(feature = "net")]
fn duet(tick: usize) -> [Vec<f32>; 2] {
    use crate::bad_link::{BadLink, free_address};

    // It climbs, so that a sample tells the position.
    let ramp = Sound::from_samples("ramp", 8000, (0..16_000).map(|at| at as f32 / 32_000.0));
    let scene = Script(Arc::new(move |world| {
        let is_pressed = |world: &View| {
            [PlayerId::One, PlayerId::Two].iter().all(|&it| world.input().player(it).pressed("go"))
        };
        world.schedule(None, retake::actions::when(is_pressed, ramp.clone().looped()));
    }));
    let (folder, at) = (tempfile::tempdir().unwrap(), free_address());
    let path = |name: &str| folder.path().join(name).display().to_string();
    std::fs::write(path("keys.txt"), format!("{tick} tap Space")).unwrap();
    let play = |side: &str, address: std::net::SocketAddr| {
        let (address, sound, keys) = (address.to_string(), path(side), path("keys.txt"));
        let go = |key: Key| Controls::new().bind("go", key);
        let game =
            game().controls(PlayerId::One, go(Key::Space)).controls(PlayerId::Two, go(Key::Enter));
        let run = [
            "--headless",
            "--ticks",
            "150",
            "--code",
            "duet",
            "--delay",
            "0",
            "--assets",
            &path("none"),
        ];
        let own = [side, &address, "--input", &keys, "--sound", &sound];
        game.args(&[&run[..], &own].concat()).run(scene.clone()).unwrap();
        left_of(sound.as_ref())
    };
    let link = BadLink::to(at);
    std::thread::scope(|scope| {
        let host = scope.spawn(|| play("--host", at));
        let guest = play("--join", link.address);
        [host.join().unwrap(), guest]
    })
}

#[cfg(feature = "net")]
#[test]
fn a_loop_that_a_rollback_starts_late_is_heard_from_the_right_place() {
    let starts_late = |tick: usize| {
        let (start, sides) = (tick * RATE / 60, duet(tick));
        sides.iter().for_each(|heard| assert_near(heard[start + RATE], 0.25, 0.0002));
        sides.iter().any(|heard| heard[start + RATE / 100] == 0.0)
    };
    // Now and then a tick is run with no guess.
    assert!((60..64).any(starts_late), "nothing was rolled back");
}

#[test]
fn music_that_starts_late_or_partway_is_heard_from_that_sample() {
    let samples = noise(3, 3 * RATE);
    let song = Sound::from_samples("song", RATE as u32, samples);
    let [plain, late, partway] = [0.0, -0.25, 0.5].map(|seconds| {
        let song = song.clone();
        record(move |world| _ = world.play_music(song.clone()).restart_at(seconds))
    });
    let is_alike = |a: &[f32], b: &[f32]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(late[..RATE / 4 - 64].iter().all(|&sample| sample == 0.0));
    assert!(is_alike(&late[RATE / 2..RATE], &plain[RATE / 4..]));
    assert!(is_alike(&partway[RATE / 4..RATE], &plain[3 * RATE / 4..]));
}
