//! A game that is ended from outside loses nothing.

use crate::desktop::{Desktop, Process, example, wait_for};
use std::process::{Command, Stdio};
use std::{io::read_to_string, path::Path};

/// It says nothing, so the take is not cut off.
#[track_caller]
fn assert_whole_take(folder: &Path) {
    let output = example("bounce", "--headless --replay a.take", folder).output().unwrap();
    assert_eq!((output.status.code(), str::from_utf8(&output.stderr)), (Some(0), Ok("")));
}

#[test]
fn a_signal_closes_the_window() {
    let desktop = Desktop::new();
    for signal in ["TERM", "INT", "HUP"] {
        let mut command = Command::new("env");
        let plain = desktop.example("bounce", "--mute --record a.take");
        // A test that is run in the background inherits an order to ignore Ctrl+C.
        command.arg("--default-signal").arg(plain.get_program()).args(plain.get_args());
        command.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let game =
            Process::start(command.env_remove("WAYLAND_DISPLAY").current_dir(&desktop.folder));
        let id = game.0.id().to_string();
        wait_for("a window", || {
            (desktop.xdotool("getactivewindow getwindowpid") == id).then_some(())
        });
        let words = format!("kill -{signal} {id}");
        assert!(Command::new("sh").args(["-c", &words]).status().unwrap().success());
        game.stats();
        assert_whole_take(desktop.folder.path());
    }
}

#[test]
fn a_lost_display_gives_one_message() {
    for renderer in ["cpu", "gpu"] {
        let mut desktop = Desktop::new();
        let flags = format!("--mute --record a.take --renderer {renderer}");
        let mut game = Process::start(desktop.example("bounce", &flags).stderr(Stdio::piped()));
        wait_for("a tick", || desktop.folder.path().join("a.take").exists().then_some(()));
        desktop.xdotool("sleep 0.5");
        desktop.server.0.kill().unwrap();
        let status = wait_for("the game to end", || game.0.try_wait().unwrap());
        let said = read_to_string(game.0.stderr.take().unwrap()).unwrap();
        // Xlib may have a word of its own, if it was in the middle of a call.
        let lines = said.lines().filter(|line| !line.starts_with("Xlib: "));
        assert_eq!((status.code(), lines.count()), (Some(1), 1), "{said}");
        assert!(said.contains("the display has gone away"), "{said}");
        assert_whole_take(desktop.folder.path());
    }
}

#[test]
fn a_malformed_gamepad_mapping_gives_one_message_and_the_game_runs() {
    let desktop = Desktop::new();
    let mut game = desktop.example("bounce", "--mute --ticks 5");
    let output =
        game.env("SDL_GAMECONTROLLERCONFIG", "\nmy pad,a:b0\nand another").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), said.lines().count()), (Some(0), 1), "{said}");
    assert!(said.contains("SDL_GAMECONTROLLERCONFIG, line 2 is left out"), "{said}");
}
