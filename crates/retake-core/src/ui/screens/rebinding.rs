//! The screen on which players choose their own buttons.

use super::settings::Settings;
use super::{Card, card::Page, work};
use crate::input::{Button, Event, Key, Mouse, Pad, PlayerId};
use crate::ui::{FILL, Menu, PushButton, menu::Place};
use crate::{Canvas, Scene, Vec2, View, World, draw::Align, vec2};

/// In ems.
const WIDTH: f32 = 21.0;

#[derive(Clone, Debug)]
pub(super) struct Rebinding {
    card: Card,
    menu: Menu<Row>,
    player: PlayerId,
}

#[derive(Clone, Debug)]
enum Row {
    /// With the place among those who have controls.
    Player(usize),
    Control(String),
    Reset,
    Back,
}

impl Rebinding {
    pub fn new(world: &View) -> Self {
        let player = Self::players(world).next().unwrap_or(PlayerId::One);
        Self { card: Card::new("Controls"), menu: Menu::new(Vec2::ZERO), player }
    }

    /// Those who have controls to rebind.
    pub fn players(world: &View) -> impl Iterator<Item = PlayerId> {
        let has_any =
            |&player: &PlayerId| world.input().player(player).controls().rebindable().count() > 0;
        PlayerId::ALL.iter().copied().filter(has_any)
    }

    /// Lists the controls as they are now, with the same row selected.
    fn list(&mut self, world: &View) {
        let (mut menu, players) = (Menu::new(Vec2::ZERO), Vec::from_iter(Self::players(world)));
        if players.len() > 1 {
            let numbers = Vec::from_iter(players.iter().map(|&it| (it as u8 + 1).to_string()));
            let index = players.iter().position(|&it| it == self.player).unwrap_or(0);
            menu = menu.choice(world.translate("Player"), index, &numbers, Row::Player);
        }
        let input = world.input().player(self.player);
        for name in input.controls().rebindable() {
            let of_sort = |on_pad| {
                input.controls().buttons(name).iter().filter(move |it| it.is_on_pad() == on_pad)
            };
            let shown = of_sort(false).take(2).chain(of_sort(true).take(1));
            let buttons = Vec::from_iter(shown.map(|&button| input.name_of(button).to_string()));
            menu = menu
                .item(&label_of(name, world), Row::Control(name.into()))
                .detail(buttons.join(", "));
        }
        menu = menu.item(world.translate("Reset"), Row::Reset);
        menu = menu.item(world.translate("Back"), Row::Back).on_escape();
        menu.list.selector = self.menu.list.selector;
        self.menu = menu;
    }

    fn page(&self, world: &View) -> Page {
        self.card.page(world, vec2(WIDTH, self.menu.list.ems()))
    }
}

impl Scene for Rebinding {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        self.list(world);
    }

    fn uncovered(&mut self, world: &mut World) {
        self.list(world);
    }

    fn input(&mut self, world: &mut World) {
        let area = self.page(world).body;
        let Some(row) = work(&mut self.menu, area, world) else { return };
        match row {
            Row::Player(index) => {
                self.player = Self::players(world).nth(index).unwrap_or(self.player)
            }
            Row::Control(name) => {
                let screen = Capture::new(self.player, name, None, world);
                world.push(screen);
            }
            Row::Reset => reset(world),
            Row::Back => _ = world.pop(),
        }
        self.list(world);
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let page = self.page(world);
        self.card.draw_page(&page, canvas, world, &|canvas| {
            self.menu.list.draw(Place::Within(page.body), canvas, None);
        });
    }
}

/// Waits for the button that is to work a control.
#[derive(Clone, Debug)]
struct Capture {
    card: Card,
    cancel: PushButton,
    player: PlayerId,
    name: String,
}

impl Capture {
    /// The room for its button, in ems.
    const BODY: Vec2 = vec2(0.0, 1.8);

    fn new(player: PlayerId, name: String, refusal: Option<String>, world: &View) -> Self {
        let card = Card::new("").highlight(label_of(&name, world));
        let card = card.text(world.translate("Press a key or a button"));
        let card = refusal.into_iter().fold(card, Card::note);
        let area = card.page(world, Self::BODY).body;
        let area = area.anchor(Align::Center, vec2(8.0 * world.theme().em(), FILL));
        let cancel = PushButton::new(world.translate("Cancel"), area);
        Self { card, cancel: cancel.shortcut(Key::Escape).shortcut(Pad::Start), player, name }
    }
}

impl Scene for Capture {
    const SHOWS_BENEATH: bool = true;

    fn input(&mut self, world: &mut World) {
        let input = world.input();
        let is_mouse = input.touches().is_empty()
            && !input.events().iter().any(|event| matches!(event, Event::Touch(..)));
        let can_click = is_mouse && !self.cancel.bounds.contains(input.pointer());
        let pressed =
            input.presses().iter().find(|&&button| can_click || button != Mouse::Left.into());
        if self.cancel.update(world) {
            world.pop();
        } else if let Some(button) = pressed.map(|button| button.of(PlayerId::One)) {
            if let Some(owner) = fixed_owner(world, self.player, &self.name, button) {
                let taken = format!("{}: {}", input.name_of(button), label_of(&owner, world));
                *self = Self::new(self.player, self.name.clone(), Some(taken), world);
                return;
            }
            rebind(world, self.player, &self.name, button);
            world.play(world.theme().sounds[1].clone());
            world.pop();
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let page = self.card.page(world, Self::BODY);
        self.card.draw_page(&page, canvas, world, &|canvas| self.cancel.draw(canvas));
    }
}

/// The translation of a control's name, or else that name in words: `move.left` is `Move left`.
fn label_of(name: &str, world: &View) -> String {
    let translated = world.translate(name);
    if translated != name {
        return translated.into();
    }
    let mut letters =
        name.chars().map(|letter| if matches!(letter, '.' | '_') { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The fixed control that keeps a button from this one, unless the game gave it to both.
fn fixed_owner(world: &View, player: PlayerId, name: &str, button: Button) -> Option<String> {
    let input = world.input();
    if input.first_controls(player).find(name).is_some_and(|own| own.contains(&button)) {
        return None;
    }
    rivals(player, button).find_map(|other| {
        let controls = input.first_controls(other);
        controls.fixed_names().find(|it| controls.buttons(it).contains(&button)).map(String::from)
    })
}

/// Those who may have a button already. The keyboard and mouse are everyone's.
fn rivals(player: PlayerId, button: Button) -> impl Iterator<Item = PlayerId> {
    PlayerId::ALL.iter().copied().filter(move |&other| other == player || !button.is_on_pad())
}

/// Makes a button work a control. Another control that had it gets this one's old button in its
/// place, unless the game gave it to both.
fn rebind(world: &mut World, player: PlayerId, name: &str, button: Button) {
    let before = world.input();
    let had_it = |player, name: &str| {
        before.first_controls(player).find(name).is_some_and(|buttons| buttons.contains(&button))
    };
    let own = before.player(player);
    let buttons = own.controls().buttons(name);
    let old = buttons.iter().find(|old| old.is_on_pad() == button.is_on_pad());
    for other in rivals(player, button) {
        let input = before.player(other);
        for rival in input.controls().rebindable() {
            let theirs = input.controls().buttons(rival);
            let is_shared = had_it(player, name) && had_it(other, rival);
            if theirs.contains(&button) && !buttons.contains(&button) && !is_shared {
                let swap = |it: &Button| if *it == button { old.copied() } else { Some(*it) };
                let swapped = Vec::from_iter(theirs.iter().filter_map(swap));
                if !swapped.is_empty() {
                    world.controls_mut(other).replace(rival, swapped);
                    save(world, other, rival);
                }
            }
        }
    }
    world.controls_mut(player).rebind(name, button);
    save(world, player, name);
}

fn save(world: &mut World, player: PlayerId, name: &str) {
    let buttons = world.input().player(player).controls().buttons(name).to_vec();
    Settings::change(world, |it| _ = it.controls[player as usize].insert(name.into(), buttons));
}

/// Gives every player the game's own buttons again.
fn reset(world: &mut World) {
    let input = world.input();
    for &player in PlayerId::ALL {
        let first = input.first_controls(player);
        for name in first.names() {
            world.controls_mut(player).replace(name, first.buttons(name).to_vec());
        }
    }
    Settings::change(world, |it| it.controls = Default::default());
}
