//! Where a run's words go: the standard streams, or a browser's console.

use crate::Result;

cfg_select! {
    target_family = "wasm" => {
        pub(crate) fn print(line: &str) -> Result {
            web_sys::console::log_1(&line.into());
            Ok(())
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

        pub(crate) fn warn(warning: &str) {
            eprintln!("Warning: {warning}");
        }
    }
}
