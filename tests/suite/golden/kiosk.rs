//! Layouts, every widget, and the ready-made screens, under keys, a gamepad and the pointer.

use crate::support::Thing;
use retake::draw::RichText;
use retake::ui::{Card, Dialogue, FILL, HighScores, Inventory, Options, Pause, PushButton, Theme};
use retake::{Checksum, prelude::*};

/// With the actor whose items the inventory shows.
type Widgets = ([Menu<f32>; 2], Dialogue<f32>, Inventory, PushButton, ActorId);

#[derive(Clone, Debug, Default)]
pub struct Kiosk {
    widgets: Option<Widgets>,
    numbers: Vec<f32>,
    cells: Vec<Vec2>,
    words: String,
}

impl Scene for Kiosk {
    fn create(&mut self, world: &mut World) {
        world.set_theme(Theme::new(TextStyle::new(12.0)));
        world.audio_mut().set_effects_volume(0.1);
        let page = world.layout().padding(3.0).gap(5.0);
        let [_, bottom] = page.column([FILL, 90.0]);
        let corner = page.anchor(Align::BottomRight, vec2(170.0, 130.0));
        let list = Menu::within(page).slider("Level", 2.0, -3.0..=9.0, |level| level).steps(7);
        let list = list
            .toggle("Lit", false, f32::from)
            .choice("Size", 1, &["S", "M", "L"], |at| at as f32);
        let grid = Menu::within(corner).columns(3);
        let mut menus =
            [list, grid].map(|menu| (10..34u8).fold(menu, |menu, at| menu.item("Row", at.into())));
        menus[0].set_enabled(&11.0, false);
        menus[1].select(&30.0);
        let lines = ["One [b]line[/b] of speech", "And another"].map(RichText::new);
        let speech = lines.into_iter().fold(Dialogue::new(bottom).speed(9.0), Dialogue::line);
        let holder = world.spawn(Thing, Body::circle(1.0));
        for _ in 0..23 {
            let item = world.spawn(Thing, Body::circle(1.0).ghost());
            world.stow(item, holder);
        }
        let button = PushButton::new("Go", page.row([FILL, 400.0, 50.0])[1]).shortcut(Pad::South);
        self.cells = corner.grid(3, 2).map(|cell| cell.rect.center()).collect();
        self.widgets = Some((
            menus,
            speech.item("Yes", 1.0).item("No", 2.0),
            Inventory::new(page, 4),
            button,
            holder,
        ));
    }

    fn update(&mut self, world: &mut World) {
        let Some((menus, speech, bag, button, holder)) = &mut self.widgets else { return };
        self.numbers.clear();
        for menu in menus {
            self.numbers.extend(menu.update(world).into_iter().chain(menu.selected().copied()));
        }
        self.numbers.extend(speech.update(world));
        let (chosen, selected) = (bag.update(world, *holder), bag.selected(world, *holder));
        self.numbers
            .extend(world.stowed(*holder).position(|it| Some(it) == selected).map(|at| at as f32));
        self.numbers.extend([chosen.is_some(), button.update(world)].map(f32::from));
        self.numbers.push(world.save_best("most", world.input().pointer().x).into());

        let audio = world.audio();
        self.numbers.extend([audio.volume(), audio.music_volume(), audio.effects_volume()]);
        let table = world.saved::<Vec<(String, u32)>>("table");
        self.words = format!("{table:?} {}", world.input().hint("{jump} {move.up}"));

        // As listeners, they hear the script alongside the widgets.
        let card = Card::new("Card").text("A line").item("Roll", |world| _ = world.random(0..9));
        let card = card.item("Show", |world| _ = world.show(Overlay::Scene, |_, _| {})).delay(0.3);
        match world.tick() {
            0 => _ = world.add_listener(card),
            150 => _ = world.add_listener(HighScores::new("table").with_score(15).card(card)),
            381 => _ = world.add_listener(Options::new()),
            650 => _ = world.push(Pause::new()),
            _ => {}
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.numbers).add(&self.cells).add(&self.words);
    }
}
