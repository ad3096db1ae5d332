//! The last step of `--verify`: replaying the run in a new process.
//!
//! A second copy in this process is cloned from the same first scene, so a `HashMap` that `main`
//! made has the same order in both. Only a new process has another.

use super::Session;
use crate::painter::Painter;
use crate::tools::{Outputs, Report, Verifier, compare_with_report};
use crate::{Error, Result, files};
use retake_core::take::Take;
use std::process::{Command, Stdio};
use std::{env, fs, path::Path, path::PathBuf};

/// Names a file with the digest of each tick's outputs. A replay that goes astray describes itself there.
const REPORT: &str = "RETAKE_VERIFY_REPORT";

/// In the new process, what the first one saved and drew.
pub(super) struct Expected {
    path: PathBuf,
    digests: Vec<u64>,
    painter: Painter,
}

impl Expected {
    pub fn if_asked(painter: impl FnOnce() -> Painter) -> Result<Option<Self>> {
        let Some(path) = env::var_os(REPORT).filter(|_| cfg!(not(target_family = "wasm"))) else {
            return Ok(None);
        };
        let digests = serde_json::from_slice(&fs::read(&path)?).map_err(Error::new)?;
        Ok(Some(Self { path: path.into(), digests, painter: painter() }))
    }
}

impl Session {
    pub(super) fn verify_in_new_process(
        &self,
        verifier: &Verifier,
        take: &[u8],
        assets: Option<&Path>,
    ) -> Result {
        let folder = tempfile::tempdir()?;
        let [take_path, report_path] =
            ["run.take", "report.json"].map(|name| folder.path().join(name));
        fs::write(&take_path, take)?;
        fs::write(&report_path, serde_json::to_vec(&verifier.digests).map_err(Error::new)?)?;
        let mut command = Command::new(env::current_exe()?);
        command.args(["--headless", "--replay"]).arg(&take_path).env(REPORT, &report_path);
        assets.into_iter().for_each(|assets| _ = command.arg("--assets").arg(assets));
        let output = command.stdin(Stdio::null()).output()?;
        if output.status.success() {
            return Ok(());
        }

        let failed = || {
            Error::new(format!(
                "the run failed in a new process:\n{}",
                String::from_utf8_lossy(&output.stderr).trim_end()
            ))
        };
        let report: Report = serde_json::from_slice(&fs::read(&report_path).map_err(|_| failed())?)
            .map_err(|_| failed())?;
        let (take, tick) = (Take::read(take)?, report.0);
        let mut rerun =
            self.launcher.rerun((0..=tick).map_while(|tick| take.tick(tick)), &self.assets)?;
        let outputs = Outputs::of(&mut rerun.simulation, &mut verifier.painter())?;
        let difference = compare_with_report(&rerun.simulation, &outputs, &report).err();
        Err(difference.map_or_else(failed, |error| Error::new(format!("in tick {tick}: {error}"))))
    }

    /// If another process has asked, and the tick has gone astray, describes the game and ends it.
    pub(super) fn report_if_astray(&mut self, tick: u64, checksum_agrees: bool) -> Result {
        let Some(Expected { path, digests, painter }) = &mut self.expected else { return Ok(()) };
        let (outputs, game) = (Outputs::of(&mut self.simulation, painter)?, &self.simulation);
        if checksum_agrees && digests.get(tick as usize).is_none_or(|it| *it == outputs.digest) {
            return Ok(());
        }
        let report: Report = (tick, game.own_values(), game.framework_values(), outputs.values);
        serde_json::to_writer(files::create(path)?, &report).map_err(Error::new)?;
        Err(Error::new("the difference was reported to `--verify`"))
    }
}
