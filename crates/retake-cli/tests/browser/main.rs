//! Web builds in real browsers. `.ci/web` installs what these tests need, and runs them.
//!
//! `RETAKE_BROWSERS` lists the browsers, as in `chromium,firefox,webkit`; it is Chromium alone if
//! not set. `RETAKE_WEB_OPTIONS` is added to each `retake web`, as in `--profile dev`.

#![cfg(unix)]

mod browser;
mod chromium;
mod examples;
mod host;
mod hosting;
mod input;
mod page;
mod phones;
mod site;
mod takes;
mod together;
mod webdriver;

use browser::Browser;
use host::Host;
use serde_json::Value;
use std::sync::LazyLock;

static PROBE: LazyLock<Host> = LazyLock::new(|| Host::of(&site::PROBE_FOLDER));

/// For playing the probe, whose title is its state.
impl Browser {
    /// Opens it, and waits until it has drawn.
    fn open_probe(&mut self, query: &str) {
        self.open(&format!("{}?{query}", PROBE.address));
        self.expect("tick > 10");
    }

    /// Waits for a condition, in which the parts of the state are variables.
    #[track_caller]
    fn expect(&mut self, condition: &str) {
        self.until(&format!("with (JSON.parse(document.title)) {{ {condition} }}"));
    }

    fn state(&mut self) -> Value {
        self.eval("JSON.parse(document.title)")
    }

    /// Waits for the notice that covers a game, and gives its words.
    #[track_caller]
    fn notice(&mut self) -> String {
        self.until("!notice.hidden");
        self.eval("words.textContent").as_str().unwrap().into()
    }

    /// The game's picture, once the notice and the menu over it have been painted away.
    fn bare_picture(&mut self, name: &str) -> image::RgbImage {
        self.eval("notice.hidden = menu.hidden = true");
        self.eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
        self.screenshot(name)
    }

    /// Waits for a game that was given `stats` to end well, and gives them.
    #[track_caller]
    fn stats(&mut self) -> Value {
        assert_eq!(self.notice(), "The game has ended.");
        serde_json::from_str(self.logged("log").last().unwrap()).unwrap()
    }
}
