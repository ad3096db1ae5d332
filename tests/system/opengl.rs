//! Each way to reach OpenGL, and machines that have none. These set Mesa's variables.

use crate::desktop::{Desktop, Process, example, example_names};
use image::RgbImage;
use std::{fs, path::Path, process::Command};

const NO_EGL: (&str, &str) = ("__EGL_VENDOR_LIBRARY_FILENAMES", "none");
const OLD_GL: (&str, &str) = ("MESA_GL_VERSION_OVERRIDE", "2.1");
const OLD_ES: (&str, &str) = ("MESA_GLES_VERSION_OVERRIDE", "2.0");

/// In a window, `--renderer gpu` takes the screenshot with the window's own context.
fn screenshot(command: &mut Command, folder: &Path) -> RgbImage {
    Process::start(command.args(["--mute", "--screenshot", "shot.png"])).stats();
    let path = folder.join("shot.png");
    let picture = image::open(&path).unwrap().into_rgb8();
    fs::remove_file(path).unwrap();
    picture
}

#[test]
fn both_renderers_draw_every_example_alike() {
    let (glx, egl) = (Desktop::new(), Desktop::without_glx());
    let folder = glx.folder.path();
    // Nothing is held at the end, since a window would let go of it in the tick that follows.
    let keys =
        "30 tap Space\n120 press Space\n130 press Right\n198 release Space\n198 release Right";
    fs::write(folder.join("keys.txt"), keys).unwrap();
    for (name, ticks) in example_names().iter().flat_map(|name| [(name, 25), (name, 200)]) {
        let headless = |flags: &str| example(name, &format!("--headless --stats {flags}"), folder);
        let play = format!("--seed 1 --input keys.txt --ticks {ticks} --record run.take");
        Process::start(&mut headless(&play)).stats();
        let cpu =
            screenshot(&mut headless(&format!("--resume run.take --ticks {}", ticks + 1)), folder);
        assert!(cpu.pixels().any(|pixel| *pixel != cpu[(0, 0)]), "{name} draws nothing");

        let flags = format!("--resume run.take --ticks {} --renderer gpu", ticks + 1);
        for (way, mut command, variables) in [
            (
                "OpenGL 3.3 through GLX",
                glx.example(name, &flags),
                &[NO_EGL, ("MESA_GL_VERSION_OVERRIDE", "3.3")][..],
            ),
            (
                "OpenGL ES 3.0 through EGL",
                egl.example(name, &flags),
                &[OLD_GL, ("MESA_GLES_VERSION_OVERRIDE", "3.0")],
            ),
            ("EGL with no display", headless(&flags), &[]),
        ] {
            let gpu = screenshot(command.envs(variables.to_vec()).current_dir(folder), folder);
            assert_eq!(gpu.dimensions(), cpu.dimensions());
            let pairs = cpu.pixels().zip(gpu.pixels());
            let apart =
                pairs.filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > 4)).count();
            assert!(
                apart * 5000 <= cpu.pixels().len(),
                "{name} after tick {ticks}, on {way}: {apart} pixels differ by more than 4"
            );
        }
    }
}

#[test]
fn with_no_opengl_or_one_too_old_the_cpu_draws_unless_the_gpu_is_demanded() {
    let (glx, egl) = (Desktop::new(), Desktop::without_glx());
    let too_old = "too old: it has OpenGL 2.1";
    for (desktop, variables, cause) in [
        (&egl, &[NO_EGL][..], "no OpenGL driver was found"),
        (&glx, &[OLD_GL, OLD_ES], too_old),
        (&egl, &[OLD_GL, OLD_ES], too_old),
    ] {
        let game = |flags| {
            let mut command = desktop.example("bounce", flags);
            command.envs(variables.to_vec()).env("LIBGL_ALWAYS_SOFTWARE", "1");
            command
        };
        let stats = Process::start(&mut game("--ticks 5")).stats();
        assert!(stats["renderer"] == "cpu" && stats["frames"] != 0, "{stats}");
        for flags in
            ["--renderer gpu --ticks 5", "--renderer gpu --ticks 5 --headless --screenshot a.png"]
        {
            let refusal = game(flags).output().unwrap();
            let said = String::from_utf8_lossy(&refusal.stderr);
            assert_eq!(refusal.status.code(), Some(1), "{said}");
            assert!(
                said.contains("`--renderer gpu` cannot be used") && said.contains(cause),
                "{said}"
            );
        }
    }
}
