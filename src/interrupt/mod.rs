//! Ctrl+C, SIGTERM, a closed terminal and a system's shutdown, as a request to end in good order.

cfg_select! {
    unix => {
        mod unix;
        pub(crate) use unix::{Listener, pass_on};
    }
    windows => {
        mod windows;
        pub(crate) use windows::{Listener, pass_on};
    }
    _ => {}
}

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// A game that has not taken up the request by then is stuck in a tick, and is ended by force.
#[cfg(not(target_family = "wasm"))]
const PATIENCE_SECONDS: u32 = 2;

static ASKED: AtomicBool = AtomicBool::new(false);
static HEARD: AtomicBool = AtomicBool::new(false);

/// Whether the program has been asked to end. If so, the caller must see to it.
pub(crate) fn is_asked() -> bool {
    let is_asked = ASKED.load(SeqCst);
    if is_asked {
        HEARD.store(true, SeqCst);
    }
    is_asked
}
