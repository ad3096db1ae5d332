//! The last step of `--verify`: replaying the run in a new process.
//!
//! A second copy in this process is cloned from the same first scene, so a `HashMap` that `main`
//! made has the same order in both. Only a new process has another.

use super::Session;
use crate::tools::{Report, compare_with_report};
use crate::{Error, Result, files};
use retake_core::take::Take;
use std::process::{Command, Stdio};
use std::{env, fs, path::Path};

/// Names the file in which a replay that goes astray is to describe itself.
const REPORT: &str = "RETAKE_VERIFY_REPORT";

impl Session {
    pub(super) fn verify_in_new_process(&self, take: &[u8], assets: Option<&Path>) -> Result {
        let folder = tempfile::tempdir()?;
        let [take_path, report_path] =
            ["run.take", "report.json"].map(|name| folder.path().join(name));
        fs::write(&take_path, take)?;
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
        let rerun =
            self.launcher.rerun((0..=tick).map_while(|tick| take.tick(tick)), &self.assets)?;
        let difference = compare_with_report(&rerun.simulation, &report).err();
        Err(difference.map_or_else(failed, |error| Error::new(format!("in tick {tick}: {error}"))))
    }

    /// Describes the game after a tick that went astray and ends it, if another process has asked.
    pub(super) fn report(&self, tick: u64) -> Result {
        let Some(path) = env::var_os(REPORT) else { return Ok(()) };
        let report: Report =
            (tick, self.simulation.own_values(), self.simulation.framework_values());
        serde_json::to_writer(files::create(path.as_ref())?, &report).map_err(Error::new)?;
        Err(Error::new("the difference was reported to `--verify`"))
    }
}
