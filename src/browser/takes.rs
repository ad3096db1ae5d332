//! Takes in and out of a page: downloaded, fetched, and played behind a bar.

use super::{failure, page};
use crate::shell::{Driver, TakeSoFar};
use crate::{Result, files};
use std::{cell::RefCell, path::Path, time::Duration};
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::Uint8Array;
use web_time::Instant;

/// A far seek is spread over frames, so that the page still answers.
const SEEKING_IN_A_FRAME: Duration = Duration::from_millis(40);
const TICKS_IN_A_STRIDE: u64 = 30;

thread_local! {
    /// Here so that a panic's hook can reach it.
    static RUNNING: RefCell<Option<TakeSoFar>> = const { RefCell::new(None) };
}

/// Makes this the take that the menu saves.
pub(super) fn follow(take: TakeSoFar) {
    RUNNING.set(Some(take));
}

/// Leaves the take in the links for good, so that saving it needs nothing more of this program.
pub(super) fn offer_last() {
    offer();
    RUNNING.set(None);
}

pub(super) fn offer() {
    RUNNING.with_borrow(|take| take.as_ref()?.bytes()).iter().for_each(|it| page::offer_take(it));
}

/// Makes a take on the page's own site ready to replay.
pub(super) async fn fetch(path: &Path) -> Result {
    let contents = JsFuture::from(page::fetch_take(&path.to_string_lossy())).await;
    let contents = contents.map_err(failure).map_err(files::cannot("read", path))?;
    files::give(path, Uint8Array::new(&contents).to_vec());
    Ok(())
}

/// What the player has asked of a replay, by its bar.
#[derive(Default)]
pub(super) struct Playback {
    is_paused: bool,
    pub goal: Option<u64>,
}

impl Playback {
    /// From its end, it plays again.
    pub fn pause(&mut self, is_paused: bool, driver: &Driver) {
        self.is_paused = is_paused;
        if !is_paused && driver.session.is_over() {
            self.goal.get_or_insert(0);
        }
    }

    /// Gets the driver ready for a frame.
    pub fn steer(&mut self, driver: &mut Driver) -> Result {
        let (session, began) = (&mut *driver.session, Instant::now());
        while let Some(goal) = self.goal.filter(|_| began.elapsed() < SEEKING_IN_A_FRAME) {
            let stride = goal.min(session.simulation.view().tick() + TICKS_IN_A_STRIDE);
            session.seek(stride)?;
            self.goal.take_if(|_| stride == goal || session.is_over());
        }
        self.is_paused |= session.is_over();
        driver.is_paused = self.is_paused || self.goal.is_some();
        let tick = self.goal.unwrap_or(session.simulation.view().tick());
        page::show_replay(
            tick as f64,
            session.latest_tick() as f64,
            session.tick_rate,
            self.is_paused,
        );
        Ok(())
    }
}
