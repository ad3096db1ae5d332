//! A game's settings.

use crate::draw::Filter;
use crate::input::{Controls, PlayerId};
use crate::options::Flag;
use crate::{Color, Error, Result, Saveable, vec2};
use retake_core::Setup;
use retake_core::draw::MAX_IMAGE_SIDE;
use retake_loop::Timer;
use std::{ffi::OsString, fmt::Debug, time::Duration};

/// A game's settings. Chain the ones that you need, and then [`run`](Self::run) it.
#[must_use]
pub struct Game {
    pub(crate) name: String,
    /// What its saved data is kept under.
    pub(crate) id: String,
    pub(crate) setup: Setup,
    pub(crate) flags: Vec<Flag>,
    pub(crate) match_saves: Vec<String>,
    #[cfg_attr(not(feature = "net"), allow(dead_code))]
    pub(crate) seats: Option<u8>,
    pub(crate) seed: Option<u64>,
    fps: Option<u32>,
    pub(crate) pixel_art: bool,
    pub(crate) pixel_perfect: bool,
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the tool puts it in the page"))]
    pub(crate) icon: Option<String>,
    pub(crate) pause_when_hidden: bool,
    pub(crate) dead_zone: f32,
    pub(crate) dev_tools: bool,
    /// In bytes.
    pub(crate) history_budget: usize,
    pub(crate) timer: Option<Box<dyn Timer>>,
    pub(crate) args: Option<Vec<OsString>>,
}

impl Game {
    /// A 640 x 480 game at 60 ticks a second. Its name titles its window and marks its takes.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            id: name.into(),
            setup: Setup::default(),
            flags: Vec::new(),
            match_saves: Vec::new(),
            seats: None,
            seed: None,
            fps: None,
            pixel_art: false,
            pixel_perfect: false,
            icon: None,
            pause_when_hidden: false,
            dead_zone: 0.2,
            dev_tools: cfg!(debug_assertions),
            history_budget: 64 << 20,
            timer: None,
            args: None,
        }
    }

    /// Sets what its saved data is kept under, in place of its name, so that another game of the
    /// same name cannot share that data. Choose it once: a new id starts with nothing saved.
    pub fn id(self, id: &str) -> Self {
        Self { id: id.into(), ..self }
    }

    /// Sets the size of the virtual screen, from 1 to 8192 each way. The window can be any size:
    /// the picture is scaled to fit it.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.setup.screen = vec2(width as f32, height as f32);
        self
    }

    /// Sets how many ticks there are in a second, from 1 to 1000. It does not change the rate of
    /// frames.
    pub fn tick_rate(mut self, per_second: u32) -> Self {
        self.setup.tick_rate = per_second;
        self
    }

    /// Limits the frames in a second, from 1 to 1000, unless `--fps` is given. Otherwise they come at
    /// the display's rate. Ticks are the same either way.
    pub fn fps(self, per_second: u32) -> Self {
        Self { fps: Some(per_second), ..self }
    }

    /// Names the CSV file among the assets that [`View::translate`](crate::View::translate) reads. Its
    /// first column has keys, and each of the others a language.
    pub fn translations(mut self, path: &str) -> Self {
        self.setup.translate_by(path);
        self
    }

    /// Sets the look of every widget and ready-made screen.
    pub fn theme(self, theme: crate::ui::Theme) -> Self {
        self.share(std::sync::Arc::new(theme))
    }

    /// Sets the colour behind every scene that has none of its own.
    pub fn background(mut self, color: Color) -> Self {
        self.setup.background = color;
        self
    }

    /// Draws images with sharp square pixels.
    pub fn pixel_art(self) -> Self {
        Self { pixel_art: true, ..self }
    }

    /// As [`pixel_art`](Self::pixel_art), and scales the picture only by whole numbers.
    pub fn pixel_perfect(self) -> Self {
        Self { pixel_perfect: true, ..self.pixel_art() }
    }

    /// Sets the window's icon to a picture among the assets.
    pub fn icon(self, path: &str) -> Self {
        Self { icon: Some(path.into()), ..self }
    }

    /// Stops the game while its window is minimised or covered. Otherwise it runs on, undrawn.
    /// In a browser, a hidden game always stops.
    pub fn pause_when_hidden(self) -> Self {
        Self { pause_when_hidden: true, ..self }
    }

    /// Sets the most players that a match can have, which is how many a page's "Invite" has room
    /// for. Without it that is two, and `--seats` can ask for up to four.
    ///
    /// # Panics
    /// Unless it is 2, 3 or 4.
    #[track_caller]
    pub fn seats(self, most: usize) -> Self {
        assert!((2..=4).contains(&most), "a match has from 2 to 4 seats, not {most}");
        Self { seats: Some(most as u8), ..self }
    }

    /// Sets a player's named controls.
    pub fn controls(mut self, player: PlayerId, controls: Controls) -> Self {
        self.setup.controls[player as usize] = controls;
        self
    }

    /// Sets how far a gamepad's stick must lean before it counts, from 0 to 0.9. It starts at 0.2.
    pub fn dead_zone(self, dead_zone: f32) -> Self {
        Self { dead_zone, ..self }
    }

    /// As [`World::share`](crate::World::share), before the first scene begins.
    pub fn share<T: Clone + Debug + Send + Sync + 'static>(mut self, value: T) -> Self {
        self.setup.share(value);
        self
    }

    /// Sets what is [saved](crate::View::saved) under a key when there is no save file, as in a test.
    pub fn with_saved(mut self, key: &str, value: impl Saveable) -> Self {
        self.setup.saves.set(key, &value);
        self
    }

    /// Names saved data that a match over a network can read, and so that the host sends to its
    /// guest. It can read no other, except what its first scene reads as it is created.
    pub fn match_saves(mut self, keys: &[&str]) -> Self {
        self.match_saves.extend(keys.iter().map(|&key| key.into()));
        self
    }

    /// Fixes the generator's seed. Otherwise each run has a new one, unless `--seed` is given.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Adds a flag to the command line, written as `--help` should show it: `"level N"` takes a
    /// value, `"players 1|2"` only one of those, and `"easy"` none. Read it with
    /// [`View::flag`](crate::View::flag).
    pub fn flag(mut self, usage: &str, help: &str) -> Self {
        self.flags.push(Flag::new(usage, help));
        self
    }

    /// Takes these flags in place of the command line's. With none, the command line is turned off.
    pub fn args(self, args: &[&str]) -> Self {
        Self { args: Some(args.iter().map(OsString::from).collect()), ..self }
    }

    /// Turns time travel, the inspector and the reloading of assets on or off. They are on in debug
    /// builds, and in any run with `--dev`.
    pub fn dev_tools(self, dev_tools: bool) -> Self {
        Self { dev_tools, ..self }
    }

    /// Sets about how much memory time travel may use; 64 MiB to begin with. With less, all of the
    /// past can still be reached, but more slowly.
    pub fn history_budget(self, mebibytes: usize) -> Self {
        Self { history_budget: mebibytes.saturating_mul(1 << 20), ..self }
    }

    /// Drives the window's loop with this timer, unless `--timer` is given. A browser only reads its clock.
    pub fn timer(self, timer: impl Timer + 'static) -> Self {
        Self { timer: Some(Box::new(timer)), ..self }
    }

    pub(crate) fn frame_period(&self) -> Option<Duration> {
        Duration::from_secs(1).checked_div(self.fps?)
    }

    pub(crate) fn filter(&self) -> Filter {
        if self.pixel_art { Filter::Nearest } else { Filter::Linear }
    }

    pub(crate) fn check(&self) -> Result {
        let Setup { screen, tick_rate, .. } = self.setup;
        let sides = 1.0..=MAX_IMAGE_SIDE as f32;
        Err(Error::new(if !(sides.contains(&screen.x) && sides.contains(&screen.y)) {
            format!(
                "a game's size is from 1 to {MAX_IMAGE_SIDE} each way, not {} x {}",
                screen.x, screen.y
            )
        } else if !(1..=1000).contains(&tick_rate) {
            format!("a game's tick rate is from 1 to 1000 a second, not {tick_rate}")
        } else if let Some(fps @ (0 | 1001..)) = self.fps {
            format!("a game's limit on frames is from 1 to 1000 a second, not {fps}")
        } else if !(0.0..=0.9).contains(&self.dead_zone) {
            format!("a dead zone is from 0 to 0.9, not {}", self.dead_zone)
        } else {
            return Ok(());
        }))
    }
}
