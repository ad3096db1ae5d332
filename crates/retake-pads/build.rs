//! Takes the Linux lines of SDL's controller database, and keeps each in a few bytes.

#[cfg(feature = "linux")]
#[allow(dead_code)]
#[path = "src/mapping.rs"]
mod mapping;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "linux")]
    {
        use std::{env, fs, path::Path};
        let header = Path::new(sdl3_src::SOURCE_DIR).join("src/joystick/SDL_gamepad_db.h");
        let header = fs::read_to_string(header).unwrap();
        let linux = header.lines().skip_while(|line| !line.contains("SDL_JOYSTICK_LINUX"));
        let lines = linux.take_while(|line| !line.starts_with("#endif"));
        let lines = lines.filter_map(|line| line.split('"').nth(1));
        // A line with a mistyped GUID is of no use to SDL either.
        let mappings = lines.filter_map(|line| mapping::Mapping::parse(line, "Linux").ok()?);
        let bytes = Vec::from_iter(mappings.flat_map(|mapping| mapping.0));
        assert!(!bytes.is_empty(), "SDL's database has changed its form");
        fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("database"), bytes).unwrap();
    }
}
