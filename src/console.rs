//! Where a run's words go: the standard streams, or a browser's console.

use crate::Result;

cfg_select! {
    target_family = "wasm" => {
        pub(crate) fn print(line: &str) -> Result {
            web_sys::console::log_1(&line.into());
            Ok(())
        }

        pub(crate) fn inform(news: &str) {
            web_sys::console::info_1(&news.into());
        }

        pub(crate) fn warn(warning: &str) {
            web_sys::console::warn_1(&warning.into());
        }
    }
    _ => {
        use std::io::Write;

        /// Unlike `println!`, it does not panic if nobody is reading.
        pub(crate) fn print(line: &str) -> Result {
            Ok(writeln!(std::io::stdout(), "{line}")?)
        }

        /// Standard output is kept for `--stats`.
        pub(crate) fn inform(news: &str) {
            eprintln!("{news}");
        }

        pub(crate) fn warn(warning: &str) {
            eprintln!("Warning: {warning}");
        }
    }
}
