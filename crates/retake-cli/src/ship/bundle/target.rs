//! Finding out, before minutes of compiling, whether this machine can build for another system.

use crate::{Result, cargo, new::write_files, shared};
use std::{ffi::OsString, process::Stdio};

/// Fails unless an empty program builds for each `--target` among cargo's options. Trying is the
/// only way to allow for every setting by which a linker can be chosen.
pub fn check(options: &[OsString]) -> Result {
    for target in values("--target", options) {
        if !cargo::has_target(&target)? {
            return Err(format!(
                "Rust cannot build for `{target}` here; run `rustup target add {target}`"
            )
            .into());
        }
        let project = tempfile::tempdir()?;
        let manifest = "[package]\nname = 'empty'\nedition = '2024'\n[workspace]";
        write_files(project.path(), [("Cargo.toml", manifest), ("src/main.rs", "fn main() {}")])?;
        let mut build = cargo::build_command();
        build.args(["--target", &target, "--manifest-path"]).arg(project.path().join("Cargo.toml"));
        build.args(values("--config", options).map(|setting| format!("--config={setting}")));
        build.arg("--target-dir").arg(project.path().join("target"));
        build.env(cargo::BUILD_FOLDER_VARIABLE, shared::OWN_BUILD_FOLDER);
        let output = build.env("CARGO_TERM_COLOR", "never").stdin(Stdio::null()).output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        // Any other failure will come again in the real build, where cargo explains it.
        if let Some(why) = said.lines().find_map(|line| line.strip_prefix("error: link")) {
            return Err(format!(
                "cannot link a program for `{target}` (link{why}); {}",
                cure(&target)
            )
            .into());
        }
    }
    Ok(())
}

/// What each `NAME VALUE` or `NAME=VALUE` gives.
fn values(name: &str, options: &[OsString]) -> impl Iterator<Item = String> {
    options.iter().enumerate().filter_map(move |(at, option)| {
        Some(match option.to_str()?.strip_prefix(name)? {
            "" => options.get(at + 1)?.to_str()?.into(),
            rest => rest.strip_prefix('=')?.into(),
        })
    })
}

fn cure(target: &str) -> String {
    if target.ends_with("windows-gnu") {
        "install MinGW, as by `apt install gcc-mingw-w64` or `brew install mingw-w64`".into()
    } else if target.ends_with("windows-msvc") {
        "it needs Visual Studio; on another system, use `--target x86_64-pc-windows-gnu`".into()
    } else if target.contains("apple") {
        "it needs a Mac, with `xcode-select --install`".into()
    } else {
        let name = target.to_uppercase().replace(['-', '.'], "_");
        format!(
            "install a C compiler for it, and name that in the variable CARGO_TARGET_{name}_LINKER"
        )
    }
}
