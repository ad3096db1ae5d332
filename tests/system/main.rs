//! The example games in real windows, with real keys. The README lists what these tests need.

#[path = "../suite/bad_link.rs"]
mod bad_link;
mod desktop;
mod endings;
mod maps;
mod network;
mod opengl;

use desktop::{DESKTOP, Desktop, Process, example, example_names, wait_for};
use std::{fs, thread::sleep, time::Duration};

#[test]
fn breakout_played_with_real_keys_replays_with_no_window() {
    let desktop = Desktop::new();
    let game = desktop.open("breakout", "--seed 5 --record played.take");
    desktop.xdotool("sleep 0.3 key space sleep 1.5 key space keydown Left sleep 0.5 keyup Left");
    desktop.xdotool("keydown Right sleep 0.7 keyup Right mousemove 600 500 click 1 sleep 1");
    let played = desktop.close(game);

    let headless = |flags: &str| {
        Process::start(&mut example(
            "breakout",
            &format!("--headless --stats {flags}"),
            desktop.folder.path(),
        ))
        .stats()
    };
    let (replayed, idle) = (
        headless("--replay played.take"),
        headless(&format!("--seed 5 --ticks {}", played["ticks"])),
    );
    assert_eq!(
        (&replayed["ticks"], &replayed["checksum"]),
        (&played["ticks"], &played["checksum"])
    );
    assert_ne!(idle["checksum"], played["checksum"], "the keys made a difference");
}

#[test]
fn every_timer_and_frame_rate_gives_one_checksum_and_never_runs_fast() {
    let desktop = Desktop::new();
    fs::write(desktop.folder.path().join("keys.txt"), "10 press Left\n50 release Left").unwrap();
    let flags = "--seed 1 --ticks 180 --input keys.txt";
    let wanted =
        Process::start(&mut desktop.example("bounce", &format!("{flags} --headless"))).stats();
    for pacing in [
        "--timer display",
        "--timer sleep",
        "--timer interval",
        "--timer idle",
        "--fps 30",
        "--fps 144",
    ] {
        // With its sound on, whether or not there is a device.
        let stats =
            Process::start(&mut desktop.example("bounce", &format!("{flags} {pacing}"))).stats();
        assert_eq!(stats["checksum"], wanted["checksum"], "{pacing}");
        assert!(stats["seconds"].as_f64().unwrap() > 2.95, "{pacing}: {stats}");
    }
}

/// Whether bounce's paddle, at (320, 430) of 640 x 480, is drawn where a window of this size has it.
fn shows_paddle(desktop: &Desktop, [width, height]: [u32; 2]) -> bool {
    let (picture, scale) = (desktop.picture(), (width as f32 / 640.0).min(height as f32 / 480.0));
    let at = |x: f32| {
        picture[(
            (width as f32 / 2.0 + x * scale) as u32,
            (height as f32 / 2.0 + 190.0 * scale) as u32,
        )]
            .0
    };
    picture.dimensions() == (width, height)
        && at(47.0) == [255, 255, 0]
        && at(53.0) != [255, 255, 0]
}

#[test]
fn full_screen_and_resizing_work_on_the_cpu_and_through_glx_and_egl() {
    let ways =
        [("cpu", Desktop::new as fn() -> _), ("gpu", Desktop::new), ("gpu", Desktop::without_glx)];
    for (renderer, desktop) in ways {
        let desktop = desktop();
        let game = desktop.open("bounce", &format!("--renderer {renderer}"));
        let becomes = |size| {
            wait_for(&format!("{size:?}"), || {
                (desktop.window_size() == Some(size) && shows_paddle(&desktop, size)).then_some(())
            })
        };
        becomes([640, 480]);
        for keys in ["F11", "alt+Return"].repeat(5).chunks(2) {
            desktop.xdotool(&format!("key {}", keys[0]));
            becomes(DESKTOP);
            desktop.xdotool(&format!("key {}", keys[1]));
            becomes([640, 480]);
        }
        desktop.xdotool("getactivewindow windowsize 1 1 sleep 0.2 windowsize 900 300");
        becomes([900, 300]);
        assert_eq!(desktop.close(game)["renderer"], renderer);
    }
    let desktop = Desktop::new();
    let _game = desktop.open("bounce", "--fullscreen");
    wait_for("full screen", || shows_paddle(&desktop, DESKTOP).then_some(()));
    desktop.xdotool("key F11");
    wait_for("a window again", || shows_paddle(&desktop, [640, 480]).then_some(()));
}

#[test]
fn every_example_starts_from_any_folder_sleeps_and_closes_when_asked() {
    let desktop = Desktop::new();
    for name in example_names() {
        // Frames with shaders may rightly take a slow machine all of its time.
        let game = desktop.open(&name, if name == "bounce" { "" } else { "--fps 10" });
        desktop.xdotool("sleep 0.3 key space");
        sleep(Duration::from_secs(5));
        // One that never slept would take a whole core or more, even on a fast machine.
        assert!(game.cpu_seconds() < 4.0, "{name} took {} s of CPU", game.cpu_seconds());
        assert!(desktop.close(game)["frames"].as_u64().unwrap() > 10, "{name}");
    }
}

#[test]
fn no_example_is_warned_of_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    let ways = ["Right", "Up", "Right", "Left", "Down"].into_iter().cycle();
    let keys = (30..1200).step_by(40).zip(ways).map(|(tick, way)| {
        format!("{tick} tap Space\n{tick} press {way}\n{} release {way}\n", tick + 35)
    });
    fs::write(folder.path().join("keys.txt"), String::from_iter(keys)).unwrap();
    for name in example_names() {
        let flags = "--headless --dev --seed 1 --input keys.txt";
        let output = example(&name, flags, folder.path()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && said.is_empty(), "{name}: {said}");
    }
}

#[test]
fn a_minimised_game_runs_on_undrawn() {
    let desktop = Desktop::new();
    let game = desktop.open("bounce", "--timer idle --ticks 300");
    desktop.xdotool("getactivewindow windowminimize sleep 1");
    let before = game.cpu_seconds();
    sleep(Duration::from_secs(2));
    assert!(game.cpu_seconds() - before < 0.5);
    assert_eq!(game.stats()["ticks"], 300);
}

#[test]
fn a_wrong_call_exits_with_2_and_no_display_with_1() {
    for (flags, status, advice) in
        [("--hedless", 2, "`--headless`"), ("", 1, "`--headless`"), ("--replay none", 1, "`none`")]
    {
        let output = example("bounce", flags, &std::env::temp_dir()).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(advice));
    }
}

#[test]
fn real_keys_rewind_a_game_and_its_take_follows() {
    let desktop = Desktop::new();
    let game = desktop.open("rocks", "--record played.take");
    desktop.xdotool("sleep 0.3 key space keydown Up sleep 1.5 keyup Up keydown F6 sleep 0.7 keyup F6 keydown Left sleep 0.5");
    let played = desktop.close(game);
    let ticks = played["ticks"].as_f64().unwrap();
    assert!(
        ticks / 60.0 < played["seconds"].as_f64().unwrap() - 1.0,
        "no time was taken back: {played}"
    );

    let flags = "--headless --stats --verify --replay played.take";
    let replayed = Process::start(&mut example("rocks", flags, desktop.folder.path())).stats();
    assert_eq!(replayed["checksum"], played["checksum"]);
}
