//! What a test sees, hears and feels of a game.

use super::{Playing, Playtest, expect, pictures};
use crate::{Cursor, draw::Image, files, input::Rumble, sound::Sound};
use retake_core::sound::Cues;
use std::path::Path;

impl Playtest {
    /// The names of the sounds, but for music, that have started since this was last called.
    pub fn sounds(&mut self) -> Vec<String> {
        std::mem::take(&mut self.sounds)
    }

    /// Whether a sound is among those that [`sounds`](Self::sounds) would give.
    pub fn heard(&self, sound: Sound) -> bool {
        self.sounds.iter().any(|name| name == sound.name())
    }

    /// The shakes of gamepads that have started since this was last called.
    pub fn rumbles(&mut self) -> Vec<Rumble> {
        std::mem::take(&mut self.rumbles)
    }

    /// All that can be heard after the last tick, oldest first: effects, loops and music. What is
    /// paused, out of range or yet to start is left out.
    pub fn playing(&self) -> Vec<Playing> {
        self.simulation.audio().playing()
    }

    /// The volume at which a sound is [playing](Self::playing), or 0. Of several, it is the loudest.
    pub fn loudness(&self, sound: Sound) -> f32 {
        let copies = self.playing().into_iter().filter(|playing| playing.name == sound.name());
        copies.fold(0.0, |loudest, playing| playing.volume.max(loudest))
    }

    /// Each piece of text on the screen, in the order drawn.
    #[track_caller]
    pub fn texts(&mut self) -> Vec<String> {
        expect(self.painter.paint_plain(&mut self.simulation, 1.0));
        self.painter.list.texts().map(String::from).collect()
    }

    /// Whether some text on the screen contains this.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    /// Draws the screen, and gives each warning so far about broken markup, a missing translation,
    /// a character that no font has or a likely mistake.
    #[track_caller]
    pub fn warnings(&mut self) -> Vec<String> {
        expect(self.painter.paint_plain(&mut self.simulation, 1.0));
        self.simulation.warnings()
    }

    /// The value of the game's own [figure](crate::draw::Canvas::figure) with this label.
    #[track_caller]
    pub fn figure(&mut self, label: &str) -> Option<String> {
        self.painter.list.figures = Some(Vec::new());
        expect(self.painter.paint_plain(&mut self.simulation, 1.0));
        let mut figures = self.painter.list.figures.take().into_iter().flatten();
        figures.find(|figure| figure.0 == label).map(|(_, value)| value)
    }

    /// The mouse's cursor, and its picture if it has one.
    pub fn cursor(&self) -> (Cursor, Option<Image>) {
        let window = self.simulation.window();
        (window.cursor, window.cursor_image.as_ref().map(|it| it.image.clone()))
    }

    /// The screen, at the game's own size. It is the same on every machine.
    #[track_caller]
    pub fn picture(&mut self) -> Image {
        let picture = expect(self.painter.picture_at(&mut self.simulation, 1.0));
        Image::from_rgba(picture.width, picture.height, &picture.to_rgba())
    }

    /// Panics unless the screen is just like a PNG file, and then writes `NAME.actual.png` and
    /// `NAME.difference.png` beside it. With `RETAKE_ACCEPT=1` in the environment, it makes the
    /// file like the screen.
    #[track_caller]
    pub fn assert_picture(&mut self, path: impl AsRef<Path>) -> &mut Self {
        let picture = expect(self.painter.picture_at(&mut self.simulation, 1.0));
        expect(pictures::compare(&picture, path.as_ref()));
        self
    }

    /// Saves the screen as a PNG file.
    #[track_caller]
    pub fn screenshot(&mut self, path: impl AsRef<Path>) -> &mut Self {
        let picture = expect(self.painter.picture_at(&mut self.simulation, 1.0));
        expect(files::write_png(path.as_ref(), &picture));
        self
    }
}
