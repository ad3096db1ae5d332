//! The save file. Whatever goes wrong with it, the game goes on and nothing that was there is lost.

use super::system;
use crate::console;
use retake_core::Saves;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

const MOST_BYTES: u64 = 16 << 20;

pub(crate) struct SaveFile {
    path: PathBuf,
    /// What the file holds.
    written: Saves,
    /// False if there is a file that could be neither read nor set aside.
    writable: bool,
    warned: bool,
}

impl SaveFile {
    /// Where a game keeps its data on this platform.
    pub fn usual_folder(game: &str) -> Option<PathBuf> {
        let safe = |c: char| if c.is_alphanumeric() { c } else { '-' };
        Some(
            system::data_folder()?
                .join("retake")
                .join(game.to_lowercase().chars().map(safe).collect::<String>()),
        )
    }

    /// Reads the file in a folder. With no usable file, the saves are `otherwise`.
    pub fn open(folder: &Path, otherwise: Saves) -> Self {
        let mut file = Self {
            path: folder.join("saves.json"),
            written: otherwise,
            writable: true,
            warned: false,
        };
        let problem = match super::read_text(&file.path, MOST_BYTES).map(|text| Saves::parse(&text))
        {
            Ok(Ok(written)) => return Self { written, ..file },
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return file;
            }
            Err(error) => format!("cannot be read ({error})"),
            Ok(Err(problem)) => match file.set_aside() {
                Ok(aside) => {
                    console::warn(&format!(
                        "`{}` {problem}; it has been kept as `{}`",
                        file.path.display(),
                        aside.display()
                    ));
                    return file;
                }
                Err(error) => format!("{problem}, and cannot be moved ({error})"),
            },
        };
        console::warn(&format!(
            "`{}` {problem}, so nothing will be saved in this run",
            file.path.display()
        ));
        file.writable = false;
        file
    }

    pub fn saves(&self) -> &Saves {
        &self.written
    }

    /// Writes the saves if they have changed. A failure is reported once, and tried again next time.
    pub fn store(&mut self, saves: &Saves) {
        if self.writable && *saves != self.written {
            match self.replace(&saves.to_text()) {
                Ok(()) => self.written = saves.clone(),
                Err(_) if self.warned => {}
                Err(error) => {
                    console::warn(&format!("cannot save to `{}`: {error}", self.path.display()));
                    self.warned = true;
                }
            }
        }
    }

    fn replace(&self, text: &str) -> io::Result<()> {
        if text.len() as u64 > MOST_BYTES {
            return Err(io::Error::other(format!(
                "the data is larger than the limit of {} MiB",
                MOST_BYTES >> 20
            )));
        }
        system::replace(&self.path, text)
    }

    fn set_aside(&self) -> io::Result<PathBuf> {
        let mut names =
            (1..).map(|number: u32| self.path.with_extension(format!("unread-{number}.json")));
        let aside =
            names.find(|name| !system::exists(name).unwrap_or(false)).expect("some number is free");
        system::rename(&self.path, &aside).map(|()| aside)
    }
}
