//! The timing rules, on invented clocks and displays.

use retake_loop::*;
use std::time::Duration;

fn rate(hertz: f64) -> Rate {
    Rate::per_second(hertz).unwrap()
}

fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

/// A started loop with no frame limit: the test says when frames happen.
fn unlimited(updates: f64) -> (Loop<ManualTimer>, ManualTimer) {
    let time = ManualTimer::new();
    let mut game_loop = Loop::fixed(rate(updates), time.clone());
    game_loop.set_frame_period(Duration::ZERO);
    game_loop.start();
    (game_loop, time)
}

/// The frames of a display whose wake-ups come up to a millisecond early or late.
fn noisy_frames(updates: f64, display: f64, count: usize, mut seed: u64) -> Vec<Frame> {
    let (mut game_loop, time) = unlimited(updates);
    let frame = |index: usize| {
        seed = seed * 48271 % 2147483647;
        let noise = (seed % 2001) as f64 / 1e6 - 0.001;
        time.set(seconds(index as f64 / display + noise));
        game_loop.tick(|_| {}).unwrap()
    };
    (1..=count).map(frame).collect()
}

/// Runs a loop as a window's event loop would. Returns how often the program woke.
fn host(game_loop: &mut Loop, time: &ManualTimer, until: Duration) -> u32 {
    let mut wake_ups = 0;
    while time.now() < until {
        match game_loop.wait() {
            // Real event loops wake late, by up to a millisecond.
            Wake::After(wait) => time.advance(wait + Duration::from_micros(700)),
            _ => time.advance(Duration::from_micros(500)),
        }
        game_loop.tick(|_| {});
        wake_ups += 1;
    }
    wake_ups
}

fn every_timer(time: &ManualTimer) -> [Box<dyn Timer>; 5] {
    [
        Box::new(DisplayTimer::with_source(time.clone())),
        Box::new(SleepTimer::with_source(time.clone())),
        Box::new(IntervalTimer::with_source(time.clone())),
        Box::new(IdleTimer::with_source(time.clone())),
        Box::new(time.clone()),
    ]
}

#[test]
fn nothing_happens_until_started_and_stopped_time_is_never_delivered() {
    let time = ManualTimer::new();
    let mut game_loop = Loop::variable(time.clone());
    time.advance(seconds(5.0));
    assert_eq!(game_loop.tick(|_| panic!("not started")), None);
    assert_eq!(game_loop.wait(), Wake::Never);

    let mut told = Vec::new();
    for _ in 0..2 {
        game_loop.start();
        time.advance(Duration::from_millis(20));
        game_loop.start();
        game_loop.tick(|elapsed| told.push(elapsed));
        game_loop.stop();
        time.advance(seconds(60.0));
        assert_eq!(game_loop.tick(|_| panic!("stopped")), None);
    }
    assert_eq!(told, [Duration::from_millis(20); 2]);
    assert_eq!(game_loop.stats().dropped_time, Duration::ZERO);
}

#[test]
fn every_timer_gives_sixty_updates_and_frames_a_second() {
    let time = ManualTimer::new();
    for timer in every_timer(&time) {
        time.set(Duration::ZERO);
        let mut game_loop = Loop::fixed(rate(60.0), timer);
        game_loop.start();
        host(&mut game_loop, &time, seconds(600.0));
        let stats = game_loop.stats();
        assert!(stats.updates.abs_diff(36_000) <= 1, "{} updates", stats.updates);
        assert!(stats.frames.abs_diff(36_000) <= 1, "{} frames", stats.frames);
    }
}

#[test]
fn the_frame_rate_does_not_change_the_update_rate() {
    let time = ManualTimer::new();
    for period in [0.0, 1.0 / 240.0, 1.0 / 144.0, 1.0 / 30.0, 0.5] {
        time.set(Duration::ZERO);
        let timer = Box::new(IntervalTimer::with_source(time.clone()));
        let mut game_loop: Loop = Loop::fixed(rate(60.0), timer);
        game_loop.set_frame_period(seconds(period));
        game_loop.start();
        host(&mut game_loop, &time, seconds(20.0));
        assert!(game_loop.stats().updates.abs_diff(1200) <= 1, "at a period of {period}");
    }
}

#[test]
fn a_display_that_answers_at_once_does_not_make_the_loop_spin() {
    let time = ManualTimer::new();
    let mut game_loop: Loop =
        Loop::fixed(rate(60.0), Box::new(DisplayTimer::with_source(time.clone())));
    game_loop.start();
    assert!(host(&mut game_loop, &time, seconds(10.0)) <= 2 * 600);
}

#[test]
fn noisy_displays_get_even_movement_and_no_drift() {
    for updates in [20.0, 60.0] {
        for display in [59.94, 60.0, 75.0, 120.0, 144.0] {
            let frames = noisy_frames(updates, display, 10_000, 7);
            let ideal = updates / display;
            for (index, pair) in frames.windows(2).enumerate().skip(120) {
                let moved = f64::from(pair[1].updates as f32 + pair[1].fraction - pair[0].fraction);
                // Unsmoothed, the error would reach 2 ms.
                let error_ms = (moved - ideal).abs() / updates * 1e3;
                assert!(error_ms < 0.1, "{error_ms} ms at frame {index}, {updates} on {display}");
            }
            let total: u32 = frames.iter().map(|frame| frame.updates).sum();
            assert!((f64::from(total) - ideal * 10_000.0).abs() <= 1.1, "{updates} on {display}");
        }
    }
}

#[test]
fn updates_keep_an_even_rhythm_on_noisy_displays() {
    for seed in 1..20 {
        let counts = |display: f64| -> Vec<u32> {
            noisy_frames(60.0, display, 10_000, seed)[120..].iter().map(|f| f.updates).collect()
        };
        assert!(counts(60.0).iter().all(|&updates| updates == 1));
        assert!(counts(120.0).windows(2).all(|pair| pair[0] + pair[1] == 1));
        assert!(counts(75.0).windows(5).all(|five| five.iter().sum::<u32>() == 4));
        assert!(counts(144.0).windows(12).all(|twelve| twelve.iter().sum::<u32>() == 5));
        // A slightly slow display owes one extra update in a thousand frames, and never skips one.
        let slow = counts(59.94);
        assert!(slow.iter().all(|updates| (1..=2).contains(updates)));
        assert!(slow.iter().filter(|&&updates| updates == 2).count() <= 10);
    }
}

#[test]
fn a_long_stall_is_dropped_and_slow_updates_cannot_hang_the_loop() {
    let (mut game_loop, time) = unlimited(60.0);
    time.advance(seconds(8.0 * 3600.0));
    let frame = game_loop.tick(|_| {}).unwrap();
    assert_eq!(frame.updates, 8);
    assert_eq!(game_loop.stats().game_time, Duration::from_nanos(133_333_333));
    assert!((frame.dropped.as_secs_f64() - (8.0 * 3600.0 - 8.0 / 60.0)).abs() < 1e-6);

    time.advance(seconds(1.0 / 60.0));
    for _ in 0..100 {
        let frame = game_loop.tick(|step| time.advance(step * 2)).expect("drawing goes on");
        assert!((1..=8).contains(&frame.updates));
    }
}

#[test]
fn a_variable_step_is_capped_after_a_stall() {
    let time = ManualTimer::new();
    let mut game_loop = Loop::variable(time.clone());
    game_loop.set_frame_period(Duration::ZERO);
    game_loop.start();
    time.advance(seconds(10.0));
    let frame = game_loop.tick(|step| assert_eq!(step, Duration::from_millis(125))).unwrap();
    assert_eq!((frame.updates, frame.dropped), (1, Duration::from_millis(9875)));
}

#[test]
fn a_clock_that_jumps_either_way_is_survived() {
    let time = ManualTimer::new();
    for timer in every_timer(&time) {
        time.set(seconds(1000.0));
        let mut game_loop = Loop::fixed(rate(60.0), timer);
        game_loop.start();
        for jump_to in [seconds(10.0), Duration::from_secs(u64::MAX / 2), Duration::ZERO] {
            time.set(jump_to);
            let before = game_loop.stats().updates;
            host(&mut game_loop, &time, jump_to + seconds(1.0));
            let updates = game_loop.stats().updates - before;
            assert!((59..=70).contains(&updates), "{updates} updates after {jump_to:?}");
        }
    }
}

#[test]
fn speed_changes_updates_but_not_frames() {
    let time = ManualTimer::new();
    let mut game_loop: Loop = Loop::fixed(rate(60.0), Box::new(time.clone()));
    game_loop.start();
    let one_second = |game_loop: &mut Loop| {
        let before = game_loop.stats().updates;
        for _ in 0..60 {
            game_loop.wait();
            game_loop.tick(|step| assert_eq!(step, rate(60.0).period())).unwrap();
        }
        game_loop.stats().updates - before
    };
    game_loop.set_speed(0.25).unwrap();
    assert_eq!(one_second(&mut game_loop), 15);
    game_loop.set_speed(20.0).unwrap();
    assert_eq!(one_second(&mut game_loop), 1200);
    game_loop.set_speed(0.0).unwrap();
    assert_eq!(one_second(&mut game_loop), 0);
}

#[test]
fn figures_say_what_the_last_second_was_like() {
    let time = ManualTimer::new();
    let mut game_loop = Loop::fixed(rate(20.0), time.clone());
    game_loop.set_frame_period(Duration::from_millis(10));
    game_loop.start();
    for _ in 0..300 {
        game_loop.wait();
        game_loop.tick(|_| time.advance(Duration::from_millis(3)));
        game_loop.draw(|_| time.advance(Duration::from_millis(2)));
    }
    let stats = game_loop.stats();
    assert_eq!((stats.fps, stats.ups), (100.0, 20.0));
    assert_eq!(stats.update_time, Duration::from_millis(3));
    assert_eq!(stats.draw_time, Duration::from_millis(2));
    assert_eq!(stats.game_time, seconds(3.0));
    assert_eq!(stats.frame_times().collect::<Vec<_>>(), [Duration::from_millis(10); 120]);
}

#[test]
fn absurd_rates_and_speeds_are_errors() {
    for bad in [0.0, -60.0, f64::NAN, f64::INFINITY, 1e12, 1e-12] {
        let message = Rate::per_second(bad).unwrap_err().to_string();
        assert_eq!(message, format!("a rate per second must be from 0.01 to 10000, not {bad:?}"));
    }
    let mut game_loop = Loop::variable(ManualTimer::new());
    assert!([-1.0, f64::NAN, 1e9].iter().all(|&bad| game_loop.set_speed(bad).is_err()));
}
