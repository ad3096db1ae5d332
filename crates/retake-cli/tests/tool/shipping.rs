//! `retake bundle`, and how it and `retake web` refuse.

use crate::{ROOT, assert_refused, entries, retake, succeeds};
use std::process::Command;
use std::{env, fs, net::TcpListener, path::Path};

fn package(dependencies: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let manifest = format!("[package]\nname = 'demo'\n[dependencies]\n{dependencies}");
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("src/main.rs"), "fn main() {}").unwrap();
    folder
}

#[test]
fn a_bundle_runs_stripped_from_any_folder_and_draws_what_the_plain_game_does() {
    // With the features and the profile of these tests, so that little more is compiled.
    let made =
        retake(ROOT, "bundle --workspace --profile dev --example breakout").output().unwrap();
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let name = format!("breakout{}", env::consts::EXE_SUFFIX);

    let picture = |program: &str, more: &[&str]| {
        let folder = tempfile::tempdir().unwrap();
        let mut copy = folder.path().join(&name);
        if program == "dist" && cfg!(target_os = "macos") {
            copy = target.join("dist/Breakout.app/Contents/MacOS/breakout");
        } else if program == "dist" && cfg!(target_os = "linux") {
            succeeds(Command::new("strip").arg("-o").arg(&copy).arg(target.join("dist/breakout")));
        } else {
            let original = target.join(program).join(&name);
            fs::hard_link(&original, &copy)
                .or_else(|_| fs::copy(&original, &copy).map(drop))
                .unwrap();
        }
        let mut command = Command::new(copy);
        command.args("--headless --seed 1 --ticks 600 --screenshot shot.png".split(' ')).args(more);
        command.current_dir(&folder).env_remove("CARGO_MANIFEST_DIR").output().unwrap();
        fs::read(folder.path().join("shot.png")).ok()
    };
    let wanted = picture("debug/examples", &["--assets", &format!("{ROOT}/assets")]);
    assert!(wanted.is_some() && picture("dist", &[]) == wanted);
    assert!(picture("debug/examples", &[]).is_none(), "it had no need of its assets");
    assert!(picture("dist", &["--assets", "."]).is_none(), "`--assets` comes before the pack");
}

#[test]
fn a_folder_that_is_no_game_is_refused_and_left_alone() {
    let (empty, other) = (tempfile::tempdir().unwrap(), package(""));
    for command in ["web", "web --serve", "bundle"] {
        assert_refused(&mut retake(&empty, command), 1, "`retake new NAME`");
        assert_refused(&mut retake(&other, command), 1, "does not depend on `retake`");
    }
    assert_eq!((entries(&empty), entries(&other)), (0, 2));
}

#[test]
fn a_busy_or_wrong_port_is_refused_before_anything_is_built() {
    let (game, busy) = (package("retake = '0'"), TcpListener::bind("127.0.0.1:0").unwrap());
    let serve = format!("web --serve --port {}", busy.local_addr().unwrap().port());
    assert_refused(&mut retake(&game, &serve), 1, "choose another with `--port N`");
    assert_refused(&mut retake(&game, "web --port=99999"), 2, "99999");
    assert_eq!(entries(&game), 2);
}

#[test]
fn a_missing_linker_is_named_before_the_game_is_built() {
    let game = package("retake = '0'");
    let [host, _] = succeeds(Command::new("rustc").arg("--print=host-tuple"));
    let host = host.trim();
    let flags = format!("bundle --target {host} --config=target.{host}.linker='absent-cc'");
    assert_refused(&mut retake(&game, &flags), 1, "`absent-cc` not found");
    assert_refused(
        &mut retake(&game, "bundle --target=avr-none"),
        1,
        "`rustup target add avr-none`",
    );
    assert_eq!(entries(&game), 2);
}

#[cfg(unix)]
#[test]
fn a_missing_target_gets_the_command_that_adds_it() {
    let game = package("retake = '0'");
    // A compiler that names no folder for the target's library.
    let mut command = retake(&game, "web");
    assert_refused(command.env("RUSTC", "true"), 1, "`rustup target add wasm32-unknown-unknown`");
    assert_eq!(entries(&game), 2);
}
