//! `retake new`, and how its projects share a build folder.

use crate::{ROOT, assert_refused, cargo, entries, retake, succeeds};
use std::path::{Path, PathBuf};
use std::{collections::BTreeSet, env, fs, process::Command};
use tempfile::{TempDir, tempdir};

pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

pub fn write(path: PathBuf, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[test]
fn a_project_is_named_after_its_folder_and_never_written_over() {
    let home = tempdir().unwrap();
    let read = |file: &str| read(home.path().join("Space-Cats").join(file));
    let [_, said] = succeeds(&mut retake(&home, "new Space-Cats --template Shooter --git a\"b\\c"));
    assert!(said.contains("the first build will finish Cargo.lock"), "{said}");
    assert!(read("Cargo.toml").contains("name = \"space-cats\""));
    assert!(read("Cargo.toml").contains(r#"retake = { git = "a\"b\\c" }"#));
    assert!(read("src/main.rs").contains("space_cats::game()"));
    assert!(read("src/lib.rs").contains("Game::new(\"Space Cats\")"));

    assert_refused(&mut retake(&home, "new Space-Cats"), 1, "exists already");
    assert!(read("src/lib.rs").contains("Drone"));
}

#[test]
fn a_wrong_call_gets_one_line_and_writes_nothing() {
    let home = tempdir().unwrap();
    for (call, name, advice) in [
        ("new", "2048", "start with a letter"),
        ("new", "my game", "start with a letter"),
        ("new", "a\nb", "start with a letter"),
        ("new", "loop", "`my-loop`"),
        ("new", "retake-core", "reserved"),
        ("new --template platform", "fine", "`platformer`"),
        ("new --path src", "fine", "no checkout of Retake"),
    ] {
        assert_refused(retake(&home, call).arg(name), 2, advice);
    }
    assert_eq!(entries(&home), 0);
}

#[test]
fn two_projects_of_one_name_have_different_ids() {
    let machine = Machine::new();
    let [one, other] = ["a", "b"].map(|place| {
        let main = read(machine.new_game(place).0.join("src/main.rs"));
        let (_, rest) = main.split_once(".id(\"pong-").unwrap();
        u32::from_str_radix(rest.split_once('"').unwrap().0, 16).unwrap()
    });
    assert_ne!(one, other);
}

#[test]
fn a_project_is_locked_to_the_versions_that_retake_is_tested_with() {
    let home = tempdir().unwrap();
    succeeds(retake(&home, "new pong --path").arg(ROOT));
    let game = home.path().join("pong");
    let [tree, _] = succeeds(&mut cargo(&game, "tree --locked --prefix none"));

    let (lock, tested) = (read(game.join("Cargo.lock")), read(format!("{ROOT}/Cargo.lock")));
    let checksums = |lock: &str| -> BTreeSet<String> {
        lock.lines().filter(|line| line.starts_with("checksum")).map(String::from).collect()
    };
    assert!(checksums(&lock).len() > 50 && checksums(&lock).is_subset(&checksums(&tested)));
    let mut sources = lock.lines().filter(|line| line.starts_with("source"));
    assert!(sources.all(|line| line.ends_with("//github.com/rust-lang/crates.io-index\"")));

    // Cargo warns at each build of a profile that names a crate which is no longer used.
    let manifest = read(game.join("Cargo.toml"));
    let (_, profile) = manifest.split_once("[profile.dev.package]\n").unwrap();
    let settings = profile.lines().take_while(|line| !line.starts_with('['));
    for line in settings.filter(|line| line.starts_with(char::is_alphabetic)) {
        let name = line.split(['.', ' ']).next().unwrap();
        assert!(tree.contains(&format!("\n{name} v")), "{name}");
    }
}

/// A cargo home of its own, and an empty crate in Retake's place, so that games build at once.
pub struct Machine(TempDir);

impl Machine {
    pub fn new() -> Self {
        let machine = Self(tempdir().unwrap());
        write(machine.at("engine/Cargo.toml"), "[package]\nname = 'retake'\nedition = '2024'");
        write(machine.at("engine/src/lib.rs"), "");
        fs::create_dir_all(machine.at("engine/crates/retake-core")).unwrap();
        machine
    }

    pub fn at(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    #[track_caller]
    pub fn run(&self, mut command: Command) -> [String; 2] {
        command.env_remove("CARGO_TARGET_DIR").env_remove("CARGO_BUILD_BUILD_DIR");
        succeeds(command.env("CARGO_HOME", self.at("cargo")))
    }

    /// The folder of a game named `pong`, and what the tool said.
    pub fn new_game(&self, place: &str) -> (PathBuf, String) {
        fs::create_dir(self.at(place)).unwrap();
        let [_, said] = self.run(retake(self.at(place), "new pong --path ../engine"));
        (self.at(place).join("pong"), said)
    }

    /// A game that prints its place, and whose test does too.
    fn game_that_prints(&self, place: &str) -> PathBuf {
        let (game, _) = self.new_game(place);
        write(game.join("src/main.rs"), "fn main() { pong::play() }");
        let library =
            format!("pub fn play() {{ print!(\"{place}\") }} #[test] fn in_{place}() {{}}");
        write(game.join("src/lib.rs"), &library);
        game
    }
}

fn printed_by(game: &Path, folder: &str) -> String {
    let [printed, _] = succeeds(&mut Command::new(game.join("target").join(folder).join("pong")));
    printed
}

#[test]
fn games_of_one_name_share_their_libraries_and_never_their_own_code() {
    let machine = Machine::new();
    // All are written before any is built, so that no file's date gives a difference away.
    let [first, other, copy] = ["first", "other", "copy"].map(|at| machine.game_that_prints(at));
    for file in ["Cargo.toml", "Cargo.lock"] {
        fs::copy(first.join(file), copy.join(file)).unwrap();
    }
    let games = [(&first, "first"), (&other, "other"), (&copy, "copy"), (&first, "first")];
    for (turn, (game, place)) in games.into_iter().enumerate() {
        let [printed, said] = machine.run(cargo(game, "run --locked"));
        assert_eq!((&*printed, said.contains("Compiling retake")), (place, turn == 0), "{said}");
        let [tested, _] = machine.run(cargo(game, "test --lib"));
        assert!(tested.contains(&format!("in_{place}")), "{tested}");
    }
    assert_eq!(printed_by(&copy, "debug"), "copy");

    machine.run(retake(&other, "bundle"));
    assert_eq!(printed_by(&other, "dist"), "other");
    assert!(machine.at("cargo/retake/build/release").exists());
    let (config, home) = (read(other.join(".cargo/config.toml")), env::temp_dir());
    assert!(!config.contains(home.to_str().unwrap()), "{config}");
}

#[test]
fn a_shared_folder_that_cannot_be_written_gets_a_message_and_a_build_in_the_projects_own() {
    let machine = Machine::new();
    let before = machine.game_that_prints("before");
    write(machine.at("cargo/retake"), "a file, in which not even root can make a folder");

    let [_, said] = machine.run(retake(&before, "bundle"));
    assert!(said.contains("cannot write in the shared build folder"), "{said}");
    assert_eq!(printed_by(&before, "dist"), "before");

    assert!(machine.new_game("told").1.contains("cannot write in the shared build folder"));
    assert_eq!(machine.run(cargo(machine.game_that_prints("after"), "run"))[0], "after");
}
