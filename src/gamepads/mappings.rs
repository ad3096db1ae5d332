//! The player's own layouts, in the variables that SDL reads and that Steam sets.

use crate::console;
use retake_pads::Mapping;

const LINES: &str = "SDL_GAMECONTROLLERCONFIG";

/// Those in `SDL_GAMECONTROLLERCONFIG`, for a `platform` as SDL names it.
pub(super) fn given(platform: &str) -> Vec<Mapping> {
    let text = std::env::var_os(LINES).unwrap_or_default();
    read(&text.to_string_lossy(), LINES, platform)
}

/// Those in the file that `SDL_GAMECONTROLLERCONFIG_FILE` names.
#[cfg(target_os = "linux")]
pub(super) fn in_file() -> Vec<Mapping> {
    const MOST_BYTES: u64 = 16 << 20;
    let path = std::env::var_os("SDL_GAMECONTROLLERCONFIG_FILE").filter(|path| !path.is_empty());
    let Some(path) = path.map(std::path::PathBuf::from) else { return Vec::new() };
    match crate::files::read_text(&path, MOST_BYTES) {
        Ok(text) => read(&text, &format!("`{}`", path.display()), "Linux"),
        Err(why) => {
            console::warn(
                &crate::files::cannot("read the gamepad mappings in", &path)(why).to_string(),
            );
            Vec::new()
        }
    }
}

fn read(text: &str, origin: &str, platform: &str) -> Vec<Mapping> {
    let (mappings, complaint) = retake_pads::read_mappings(text, platform);
    if let Some(complaint) = complaint {
        console::warn(&format!("of the gamepad mappings in {origin}, {complaint}"));
    }
    mappings
}
