//! The files of a new project.

use super::source::Source;
use crate::shared::BUILD_FOLDER;
use std::hash::{BuildHasher, RandomState};

/// The lock file that this tool was built and tested with.
pub const LOCK: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("LOCK_FILE")));
pub const PROFILES: &str = include_str!("../../templates/profiles.toml.txt");

pub struct Template {
    name: &'static str,
    library: &'static str,
    assets: &'static [(&'static str, &'static [u8])],
}

macro_rules! template {
    ($name:literal: $($asset:literal),+) => {
        Template {
            name: $name,
            library: include_str!(concat!("../../templates/", $name, ".rs")),
            assets: &[$((
                concat!("assets/", $asset),
                include_bytes!(concat!("../../assets/", $asset)),
            )),+],
        }
    };
}

pub static TEMPLATES: [Template; 4] = [
    template!("bounce": "ball.png"),
    template!("shooter": "ship.png", "drone.png", "photon.png", "stars.png"),
    template!("platformer": "fox.png", "gem.png", "grass.png", "rock.png", "sky.png"),
    template!("topdown": "level.tmx", "tiles.png", "hero.png", "alien.png", "card.png"),
];

impl Template {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        TEMPLATES.iter().find(|template| template.name.eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let names = TEMPLATES.each_ref().map(|template| template.name);
                format!("there is no template {name:?}; choose one of `{}`", names.join("`, `"))
            },
        )
    }

    /// Each file's path and contents, for a crate of this name.
    pub fn files(&self, name: &str, source: &Source, shares: bool) -> Vec<(&'static str, Vec<u8>)> {
        // Each `RandomState` has keys of its own, from the system's randomness.
        let number = format!("{:08x}", RandomState::new().hash_one(name) as u32);
        let manifest = include_str!("../../templates/Cargo.toml.txt").replace("my-game", name);
        let manifest = manifest.replace("NUMBER", &number).replace("SOURCE", &source.to_string());
        let main = include_str!("../../templates/main.rs.txt");
        let main = main.replace("my_game", &name.replace('-', "_"));
        let titled = |text: &str| text.replace("My Game", &title(name));
        let mut texts = vec![
            ("Cargo.toml", manifest + PROFILES),
            ("Cargo.lock", LOCK.into()),
            ("clippy.toml", include_str!("../../templates/clippy.toml.txt").into()),
            (".gitignore", "/target\n*.actual.png\n*.difference.png\n".into()),
            ("README.md", titled(include_str!("../../templates/README.md.txt"))),
            ("src/main.rs", main.replace("ID", &format!("{name}-{number}"))),
            ("src/lib.rs", titled(self.library)),
            ("assets/README.md", include_str!("../../assets/README.md").into()),
        ];
        if shares {
            let config = include_str!("../../templates/config.toml.txt");
            texts.push((".cargo/config.toml", config.replace("BUILD_FOLDER", BUILD_FOLDER)));
            texts.push(("build.rs", include_str!("../../templates/build.rs.txt").into()));
        }
        let assets = self.assets.iter().map(|(path, bytes)| (*path, bytes.to_vec()));
        texts.into_iter().map(|(path, text)| (path, text.into_bytes())).chain(assets).collect()
    }
}

/// `Space Cats` for `space-cats`.
fn title(name: &str) -> String {
    let words = name.split(['-', '_']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<_>>().join(" ")
}

/// The templates are compiled here as modules, so that their own tests run with this crate's.
#[cfg(test)]
#[path = "../../templates"]
mod tests {
    mod bounce;
    mod platformer;
    mod shooter;
    mod topdown;

    use retake::{Game, Scene, testing::Monkey};

    fn survives(game: fn() -> Game, scene: impl Scene) {
        let monkey = Monkey::new(|seed| game().seed(seed).test(scene.clone()));
        monkey.seeds(0..2).verify().forbid_warnings().run();
    }

    #[test]
    fn each_survives_the_monkey() {
        survives(bounce::game, bounce::Play);
        survives(shooter::game, shooter::Play);
        survives(platformer::game, platformer::Play);
        survives(topdown::game, topdown::Play);
    }

    #[test]
    fn each_comes_with_the_assets_that_it_names() {
        for template in &super::TEMPLATES {
            let quoted = template.library.split('"').skip(1).step_by(2);
            for file in quoted.filter(|text| text.ends_with(".png") || text.ends_with(".tmx")) {
                let path = format!("assets/{file}");
                assert!(template.assets.iter().any(|asset| asset.0 == path), "{file}");
            }
        }
    }
}
