//! Sound through ALSA to a real server with a null sink, which is recorded. `.ci/sound` runs this.
#![cfg(target_os = "linux")]

use retake_audio::{Library, Speaker};
use retake_core::sound::{Audio, Cues, Sound};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, path::PathBuf, thread::sleep};

/// Longer than the first buffer, and shorter than the longest.
const STALL: Duration = Duration::from_millis(80);
const RATE: usize = 48_000;
/// No buffer holds a whole number of its waves, so one that is played twice makes a break.
const PITCH: f32 = 997.0;

const PIPEWIRE_SINK: &str = r#"{ factory.name = support.null-audio-sink, node.name = sink,
    media.class = Audio/Sink, object.linger = true, audio.position = [ FL FR ] }"#;

/// A folder that stands for a user's home, and the programs that run in it.
struct Home {
    folder: PathBuf,
    programs: Vec<Child>,
}

impl Home {
    fn new(name: &str, alsa_settings: &str) -> Self {
        let folder = env::temp_dir().join(format!("retake-{name}-{}", std::process::id()));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("alsa.conf"), alsa_settings).unwrap();
        Self { folder, programs: Vec::new() }
    }

    fn command(&self, line: &[&str]) -> Command {
        let (mut command, folder) = (Command::new(line[0]), &self.folder);
        command.args(&line[1..]).env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("HOME", folder).env("XDG_RUNTIME_DIR", folder).current_dir(folder);
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/bus", folder.display()));
        command.env("DBUS_SYSTEM_BUS_ADDRESS", format!("unix:path={}/bus", folder.display()));
        command.env("ALSA_CONFIG_PATH", folder.join("alsa.conf")).stderr(Stdio::null());
        command
    }

    /// Starts a program whose output goes to a file, and gives its id.
    fn start(&mut self, line: &[&str], output: &str) -> String {
        let output = fs::File::create(self.folder.join(output)).unwrap();
        let program = self.command(line).stdout(output).spawn();
        let program = program.unwrap_or_else(|error| panic!("cannot run {}: {error}", line[0]));
        self.programs.push_mut(program).id().to_string()
    }

    fn run_until_it_works(&self, line: &[&str]) {
        wait_for(line[0], || self.command(line).output().unwrap().status.success());
    }

    /// What has been recorded, as mono samples.
    fn heard(&self) -> Vec<i16> {
        let bytes = fs::read(self.folder.join("heard")).unwrap();
        bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample)).collect()
    }

    /// Plays a tone, and keeps the thread that mixes it from running now and then, as a busy machine does.
    fn assert_the_buffer_grows(&mut self) {
        let this = env::current_exe().unwrap();
        let player = self.start(&[this.to_str().unwrap(), "--ignored", "play_a_tone"], "log");
        wait_for("the tone", || self.heard().iter().any(|&sample| sample > 5000));
        let mut threads = fs::read_dir(format!("/proc/{player}/task")).unwrap().flatten();
        let is_sound = |it: &fs::DirEntry| fs::read(it.path().join("comm")).unwrap() == b"sound\n";
        let sound = threads.find(is_sound).unwrap().file_name();
        let stall = |times: usize| {
            let start = self.heard().len();
            for _ in 0..times {
                assert!(Command::new("kill").arg("-ALRM").arg(&sound).status().unwrap().success());
                sleep(Duration::from_millis(500));
            }
            self.heard().split_off(start)
        };
        let [first, _, last] = [3, 10, 10].map(stall);
        // The tone never moves so far in a sample, and never rests.
        let breaks = |heard: &[i16]| {
            let is_break = |&[a, b, c]: &[i16; 3]| a.abs_diff(b) > 2000 || [a, b, c] == [0; 3];
            heard.chunks(4800).filter(|part| part.array_windows().any(is_break)).count()
        };
        println!(
            "{} breaks in the first 3 stalls, {} in the last 10",
            breaks(&first),
            breaks(&last)
        );
        assert!(breaks(&first) > 0, "the stalls should be felt at first");
        assert!(last.len() > 4 * RATE, "the recording has stopped");
        assert_eq!(breaks(&last), 0);
        let rises = last.array_windows().filter(|&&[a, b]| a < 0 && b >= 0).count();
        assert!((rises as f32 * RATE as f32 / last.len() as f32 - PITCH).abs() < 1.0);
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        for program in self.programs.iter_mut().rev() {
            _ = (program.kill(), program.wait());
        }
        _ = fs::remove_dir_all(&self.folder);
    }
}

#[track_caller]
fn wait_for(what: &str, mut is_ready: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_ready() {
        assert!(start.elapsed() < Duration::from_secs(30), "{what} never came");
        sleep(Duration::from_millis(50));
    }
}

/// Stopping the whole program would stop PipeWire's own thread too, which no buffer makes up for.
#[expect(unsafe_code, reason = "only a signal can hold up one thread from outside")]
fn stall_at_each_alarm() {
    const SIGALRM: i32 = 14;
    unsafe extern "C" {
        fn signal(number: i32, handler: extern "C" fn(i32)) -> usize;
    }
    extern "C" fn stall(_: i32) {
        sleep(STALL);
    }
    // SAFETY: the handler only sleeps, which a handler may.
    unsafe { signal(SIGALRM, stall) };
}

#[test]
#[ignore = "the other tests run this as a program of its own"]
fn play_a_tone() {
    stall_at_each_alarm();
    let (mut speaker, mut audio) = (Speaker::open(Library::new()), Audio::default());
    audio.play_music(Sound::tone(PITCH, 1.0).looped());
    let start = Instant::now();
    for tick in 1..=6000 {
        audio.end_tick(0.01).unwrap();
        speaker.follow(&audio, &[]);
        audio.begin_tick();
        sleep((tick * Duration::from_millis(10)).saturating_sub(start.elapsed()));
    }
}

#[test]
fn through_pulseaudio_the_buffer_grows_until_stalls_are_not_heard() {
    let mut home = Home::new("pulse", "pcm.default { type pulse }");
    let modules = ["-L", "module-native-protocol-unix", "-L", "module-null-sink rate=48000"];
    home.start(&[&["pulseaudio", "-n", "--exit-idle-time=-1"][..], &modules].concat(), "log");
    home.run_until_it_works(&["pactl", "info"]);
    let format = ["--rate=48000", "--channels=1", "--format=s16le", "--latency-msec=10"];
    home.start(&[&["parec", "-d", "null.monitor"][..], &format].concat(), "heard");
    home.assert_the_buffer_grows();
}

#[test]
fn through_pipewire_the_buffer_grows_until_stalls_are_not_heard() {
    let plugin = env::var("PIPEWIRE_PLUGIN").expect("`.ci/sound` says where ALSA's plug-in is");
    let settings = format!("pcm_type.pipewire.lib \"{plugin}\"\npcm.default {{ type pipewire }}");
    let mut home = Home::new("pipewire", &settings);
    let address = format!("--address=unix:path={}/bus", home.folder.display());
    home.start(&["dbus-daemon", "--session", &address], "log");
    wait_for("the bus", || home.folder.join("bus").exists());
    home.start(&["pipewire"], "log");
    home.run_until_it_works(&["pw-cli", "create-node", "adapter", PIPEWIRE_SINK]);
    home.start(&["wireplumber"], "log");
    let format = ["--rate=48000", "--channels=1", "--format=s16", "-"];
    home.start(
        &[&["pw-record", "-P", "{ stream.capture.sink = true }"][..], &format].concat(),
        "heard",
    );
    home.assert_the_buffer_grows();
}
