//! The screen of options.

use super::rebinding::Rebinding;
use super::settings::{Settings, VOLUMES};
use super::{Card, card::Page, work};
use crate::ui::{Menu, menu::Place};
use crate::{Canvas, Scene, Vec2, View, World, vec2};

/// In ems.
const WIDTH: f32 = 19.0;

/// A screen of options: `world.push(Options::new())`. It has the three volumes, full screen, the language
/// if there are several, and the rebinding of named controls.
///
/// Each change is saved at once, and is in force from the start of later runs.
#[derive(Clone, Debug)]
pub struct Options {
    card: Card,
    menu: Menu<Change>,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    /// With its place in [`VOLUMES`].
    Volume(usize, f32),
    FullScreen(bool),
    Language(usize),
    Controls,
    Back,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// It shows the options as they are when it begins.
    pub fn new() -> Self {
        Self { card: Card::new("Options"), menu: Menu::new(Vec2::ZERO) }
    }

    fn page(&self, world: &View) -> Page {
        self.card.page(world, vec2(WIDTH, self.menu.list.ems()))
    }
}

impl Scene for Options {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        // Two machines run one game, so neither player has options of their own.
        if world.is_networked() {
            self.card = Card::new("Options").note(world.translate("Not during a match"));
            self.menu = Menu::new(Vec2::ZERO).item("Back", Change::Back).on_escape();
            return;
        }
        let changes: [fn(f32) -> Change; 3] =
            [|it| Change::Volume(0, it), |it| Change::Volume(1, it), |it| Change::Volume(2, it)];
        let mut menu = Menu::new(Vec2::ZERO);
        for ((_, label, get, _), change) in VOLUMES.into_iter().zip(changes) {
            menu = menu.slider(label, get(world.audio()), 0.0..=1.0, change);
        }
        let is_full = world.globals.window.fullscreen.unwrap_or(false);
        menu = menu.toggle("Full screen", is_full, Change::FullScreen);
        if let Some(language) =
            world.globals.language.as_ref().filter(|_| world.languages().len() > 1)
        {
            menu = menu.choice("Language", language.index, world.languages(), Change::Language);
        }
        if Rebinding::players(world).next().is_some() {
            menu = menu.item("Controls", Change::Controls);
        }
        self.menu = menu.item("Back", Change::Back).on_escape();
    }

    fn input(&mut self, world: &mut World) {
        let area = self.page(world).body;
        match work(&mut self.menu, area, world) {
            Some(Change::Volume(index, volume)) => {
                let (name, _, _, set) = VOLUMES[index];
                set(world.audio_mut(), volume);
                Settings::change(world, |it| _ = it.volumes.insert(name.into(), volume));
            }
            Some(Change::FullScreen(is_on)) => {
                world.view.globals.window.fullscreen = Some(is_on);
                Settings::change(world, |it| it.full_screen = Some(is_on));
            }
            Some(Change::Language(index)) => {
                let language = world.languages()[index].clone();
                world.set_language(&language);
                Settings::change(world, |it| it.language = Some(language));
            }
            Some(Change::Controls) => {
                let screen = Rebinding::new(world);
                world.push(screen);
            }
            Some(Change::Back) => _ = world.pop(),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let page = self.page(world);
        self.card.draw_page(&page, canvas, world, &|canvas| {
            self.menu.list.draw(Place::Within(page.body), canvas, Some(world));
        });
    }
}
