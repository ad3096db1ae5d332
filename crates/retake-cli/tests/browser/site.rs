//! Games, built by `retake web`.

use std::io::{BufRead, BufReader, Lines};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{env, f32::consts::TAU, fs};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// The probe's assets that these tests write.
pub const GENERATED: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../retake-probe/assets/generated");
/// With an example it has the features of these tests, and so is not built again for this machine.
pub const PROBE_OPTIONS: [&str; 3] = ["--workspace", "--bin=retake-probe", "--example=bounce"];

/// Runs of the tool write to the same folder, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

pub static PROBE_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    fs::create_dir_all(GENERATED).unwrap();
    fs::write(format!("{GENERATED}/tune.wav"), tune()).unwrap();
    _ = fs::remove_file(format!("{GENERATED}/new.txt"));
    build(&PROBE_OPTIONS, "probe").join("retake-probe")
});

/// Twenty seconds at 1,000 Hz, as a WAV file.
pub fn tune() -> Vec<u8> {
    let sample = |at: u32| (12_000.0 * (TAU * (at % 8) as f32 / 8.0).sin()) as i16;
    let samples = Vec::from_iter((0..20 * 8000).flat_map(|at| sample(at).to_le_bytes()));
    let format = [16, 0x1_0001, 8000, 16_000, 0x10_0002].map(u32::to_le_bytes).concat();
    let [whole, length] = [36, 0].map(|more| (samples.len() as u32 + more).to_le_bytes());
    [b"RIFF", &whole[..], b"WAVEfmt ", &format, b"data", &length, &samples].concat()
}

/// Gives the site's folder, which with its zip is moved to where no later build disturbs it.
pub fn build(options: &[&str], name: &str) -> PathBuf {
    let (mut tool, kept) =
        (Tool::start(options), Path::new(env!("CARGO_TARGET_TMPDIR")).join("sites").join(name));
    let [folder, _zip] = [(); 2].map(|()| tool.next_line());
    let folder = Path::new(folder.strip_prefix("Made ").unwrap());
    _ = fs::remove_dir_all(&kept);
    fs::create_dir_all(&kept).and_then(|()| fs::rename(folder, &kept)).unwrap();
    fs::rename(folder.with_extension("zip"), kept.with_extension("zip")).unwrap();
    kept
}

/// A run of `retake web`.
pub struct Tool {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
    _turn: MutexGuard<'static, ()>,
}

impl Tool {
    pub fn start(options: &[&str]) -> Self {
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        // Another compiler than the one that built these tests, if that one has no wasm target.
        // Setting `RUSTC` instead would have some libraries built again, there and back.
        let toolchain = env::var_os("WASM_TOOLCHAIN").map(PathBuf::from);
        let path = env::var_os("PATH").unwrap();
        let path = env::join_paths(toolchain.iter().cloned().chain(env::split_paths(&path)));
        let more = env::var("RETAKE_WEB_OPTIONS").unwrap_or_default();
        // The shell ends the tool when its input closes, which it does however the tests end.
        let mut tool = Command::new("sh")
            .args(["-c", r#""$0" "$@" & exec >&-; read -r _; kill $! 2>/dev/null; wait"#])
            .args([env!("CARGO_BIN_EXE_retake"), "web", "--quiet"])
            .args(options.iter().copied().chain(more.split_whitespace()))
            .env("PATH", path.unwrap())
            .envs(toolchain.map(|bin| ("CARGO", bin.join("cargo"))))
            .current_dir(ROOT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(tool.stdout.take().unwrap()).lines();
        Self { process: tool, lines, _turn }
    }

    pub fn next_line(&mut self) -> String {
        self.lines.next().expect("it is built").unwrap()
    }
}

impl Drop for Tool {
    fn drop(&mut self) {
        self.process.stdin = None;
        _ = self.process.wait();
    }
}
