//! An X server and a window manager of a test's own, and the example games running on them.

use serde_json::Value;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const DESKTOP: [u32; 2] = [1400, 1000];

/// Where the examples are, once they have been built.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--workspace", "--examples", "--features", "net,rigid"]);
    assert!(build.status().unwrap().success());
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug").join("examples")
});

pub fn example_names() -> Vec<String> {
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    entries
        .map(|entry| entry.unwrap().path().file_stem().unwrap().to_str().unwrap().into())
        .collect()
}

/// An example as a player would start it: from a folder of its own, and not through cargo.
pub fn example(name: &str, flags: &str, folder: &Path) -> Command {
    let mut command = Command::new(EXAMPLES.join(name));
    command.args(flags.split_whitespace()).current_dir(folder).env("XDG_DATA_HOME", folder);
    command.env_remove("CARGO_MANIFEST_DIR").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Ended when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let started = command.stdout(Stdio::piped()).spawn();
        Self(started.unwrap_or_else(|why| {
            panic!("cannot start {command:?}: {why}; the README lists what to install")
        }))
    }

    /// Waits for it to end well, and gives what `--stats` printed.
    pub fn stats(mut self) -> Value {
        assert!(wait_for("the game to end", || self.0.try_wait().unwrap()).success());
        let mut line = String::new();
        self.0.stdout.take().unwrap().read_to_string(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    pub fn cpu_seconds(&self) -> f64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut ready: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match ready() {
            Some(value) => return value,
            None => assert!(start.elapsed().as_secs() < 60, "gave up waiting for {what}"),
        }
        sleep(Duration::from_millis(20));
    }
}

pub struct Desktop {
    _manager: Process,
    pub server: Process,
    display: String,
    pub folder: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        Self::with_server_flags(&[])
    }

    /// A desktop on which OpenGL can be reached only through EGL.
    pub fn without_glx() -> Self {
        Self::with_server_flags(&["-extension", "GLX"])
    }

    fn with_server_flags(flags: &[&str]) -> Self {
        LazyLock::force(&EXAMPLES);
        let (screen, folder) =
            (format!("{}x{}x24", DESKTOP[0], DESKTOP[1]), TempDir::new().unwrap());
        let mut server = Process::start(Command::new("Xvfb").args(flags).args([
            "-displayfd",
            "1",
            "-noreset",
            "-screen",
            "0",
            &screen,
        ]));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let (display, ready) = (format!(":{}", number.trim()), folder.path().join("ready"));
        let mut manager = Command::new("openbox");
        manager.args(["--startup", &format!("touch {}", ready.display())]).env("DISPLAY", &display);
        let manager = Process::start(manager.stderr(Stdio::null()));
        wait_for("the window manager", || ready.exists().then_some(()));
        Self { _manager: manager, server, display, folder }
    }

    pub fn example(&self, name: &str, flags: &str) -> Command {
        let mut command = example(name, &format!("--stats {flags}"), self.folder.path());
        command.env("DISPLAY", &self.display);
        command
    }

    /// Starts a silent example, and waits until its window has the focus.
    pub fn open(&self, name: &str, flags: &str) -> Process {
        let game = Process::start(&mut self.example(name, &format!("--mute {flags}")));
        let id = game.0.id().to_string();
        wait_for("a window", || (self.xdotool("getactivewindow getwindowpid") == id).then_some(()));
        game
    }

    pub fn xdotool(&self, words: &str) -> String {
        let output =
            Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap().trim().into()
    }

    pub fn window_size(&self) -> Option<[u32; 2]> {
        let geometry = self.xdotool("getactivewindow getwindowgeometry");
        let (width, height) = geometry.split_once("Geometry: ")?.1.split_once('x')?;
        Some([width.parse().ok()?, height.parse().ok()?])
    }

    /// What the X server is showing in the active window.
    pub fn picture(&self) -> image::RgbImage {
        let mut import = Command::new("import");
        import
            .args(["-silent", "-window", &self.xdotool("getactivewindow"), "png24:-"])
            .env("DISPLAY", &self.display);
        image::load_from_memory(&import.output().expect("ImageMagick is installed").stdout)
            .unwrap()
            .into_rgb8()
    }

    /// Asks the window to close, as its button does.
    pub fn close(&self, game: Process) -> Value {
        self.xdotool("key alt+F4");
        game.stats()
    }
}
