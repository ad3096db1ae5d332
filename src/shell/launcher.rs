//! Starting a game again from its beginning, with its assets read afresh.

use super::without_panic;
use crate::files::AssetFiles;
use crate::tools::History;
use crate::{Error, Result};
use retake_core::{FirstScene, Setup, Simulation, Workers, assets::Assets, take::RecordedTick};
use std::sync::Arc;

pub(super) struct Launcher {
    start: Box<dyn Fn(Arc<Assets>) -> Result<Simulation>>,
    files: AssetFiles,
    history_budget: usize,
}

/// A game that has been run forward through some earlier input.
pub(super) struct Rerun {
    pub simulation: Simulation,
    pub assets: Arc<Assets>,
    pub history: History,
    /// The first tick that did not turn out as before.
    pub parted_at: Option<u64>,
}

impl Launcher {
    pub fn new(
        setup: Setup,
        scene: FirstScene,
        seed: u64,
        files: AssetFiles,
        workers: Workers,
        history_budget: usize,
    ) -> Self {
        let start = Box::new(move |assets| {
            without_panic(|| {
                Simulation::new(setup.clone(), scene.clone(), seed, assets, workers.clone())
            })
            .map_err(|error| Error::new(format!("at the start, with seed {seed}: {error}")))
        });
        Self { start, files, history_budget }
    }

    pub fn launch(&self) -> Result<(Simulation, Arc<Assets>)> {
        let assets = Arc::new(Assets::new(self.files.clone()));
        Ok(((self.start)(assets.clone())?, assets))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn assets_changed(&self) -> bool {
        self.files.have_changed()
    }

    /// It fails unless all that is loaded in `old` still loads.
    pub fn rerun<'a>(
        &self,
        ticks: impl Iterator<Item = RecordedTick<'a>>,
        old: &Assets,
    ) -> Result<Rerun> {
        let (mut simulation, assets) = self.launch()?;
        // A page's assets never change, and this would put every loader into its download.
        if cfg!(not(target_family = "wasm")) {
            assets.load_all_of(old)?;
        }
        let (mut history, mut parted_at) = (History::new(&simulation, self.history_budget), None);
        for (recorded, tick) in ticks.zip(0..) {
            without_panic(|| simulation.tick(recorded.events))
                .map_err(|error| Error::new(format!("in tick {tick}: {error}")))?;
            let checksum = simulation.checksum();
            history.note(recorded.events, checksum, &simulation);
            parted_at = parted_at.or((!recorded.agrees_with(checksum)).then_some(tick));
            // It stops just short of quitting, so that there is something to play on from.
            if simulation.is_over() {
                history.seek(&mut simulation, tick)?;
                history.forget_after(tick);
                break;
            }
        }
        Ok(Rerun { simulation, assets, history, parted_at })
    }
}
