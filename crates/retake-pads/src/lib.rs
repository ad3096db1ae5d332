//! What a gamepad's buttons and axes mean, from mappings in SDL's format. It opens no device.
//!
//! A gamepad has [`PARTS`] parts, in the order of Retake's `Pad`: its buttons, and then each
//! direction of each stick.

#[cfg(feature = "linux")]
mod device;
#[cfg(feature = "linux")]
mod layout;
#[cfg_attr(not(feature = "linux"), allow(dead_code))]
mod mapping;
#[cfg(feature = "linux")]
mod usual;

#[cfg(feature = "linux")]
pub use {
    device::{Axis, Device},
    layout::Layout,
};

pub use mapping::{Mapping, PARTS};

/// The mappings among some lines that are for a `platform`, as SDL names it. If any line is
/// malformed, there is also a complaint, and the others still count.
pub fn read_mappings(text: &str, platform: &str) -> (Vec<Mapping>, Option<String>) {
    let (mut mappings, mut faults) = (Vec::new(), Vec::new());
    for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        match Mapping::parse(line, platform) {
            Ok(mapping) => mappings.extend(mapping),
            Err(why) => faults.push(format!("line {number} is left out, as {why}")),
        }
    }
    let complaint = faults.first().map(|first| match faults.len() - 1 {
        0 => first.clone(),
        more => format!("{first} ({} lines are, in all)", more + 1),
    });
    (mappings, complaint)
}
