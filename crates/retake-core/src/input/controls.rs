use super::{Button, Key, OnScreen, Pad};
use crate::error::did_you_mean;

/// What follows a name to make the four controls of a direction, in the order of [`Directions`].
pub(super) const SUFFIXES: [&str; 4] = [".left", ".right", ".up", ".down"];

/// Four buttons, or a stick, that together give a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directions(pub(super) [Button; 4]);

impl Directions {
    /// The arrow keys.
    pub const ARROWS: Self = Self::keys(Key::Left, Key::Right, Key::Up, Key::Down);
    /// The keys where a US keyboard has W, A, S and D.
    pub const WASD: Self = Self::keys(Key::A, Key::D, Key::W, Key::S);
    /// A gamepad's direction pad.
    pub const DPAD: Self = Self::pad(Pad::Left, Pad::Right, Pad::Up, Pad::Down);
    /// A gamepad's left stick.
    pub const LEFT_STICK: Self =
        Self::pad(Pad::LeftStickLeft, Pad::LeftStickRight, Pad::LeftStickUp, Pad::LeftStickDown);
    /// A gamepad's right stick.
    pub const RIGHT_STICK: Self = Self::pad(
        Pad::RightStickLeft,
        Pad::RightStickRight,
        Pad::RightStickUp,
        Pad::RightStickDown,
    );

    /// Any four keys.
    pub const fn keys(left: Key, right: Key, up: Key, down: Key) -> Self {
        Self([Button::Key(left), Button::Key(right), Button::Key(up), Button::Key(down)])
    }

    const fn pad(left: Pad, right: Pad, up: Pad, down: Pad) -> Self {
        use {super::PlayerId::One, Button::Pad};
        Self([Pad(One, left), Pad(One, right), Pad(One, up), Pad(One, down)])
    }
}

/// One player's named controls, such as "jump", and the buttons that work each.
/// Gamepad buttons mean those on that player's own gamepad.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    controls: Vec<(String, Vec<Button>)>,
    /// The places of those that players cannot rebind.
    fixed: Vec<usize>,
    /// Those that the game has given a place on a touch screen.
    places: Vec<(String, OnScreen)>,
}

impl Controls {
    /// No controls yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a button to a control, and makes the control if it is new.
    pub fn bind(mut self, name: &str, button: impl Into<Button>) -> Self {
        match self.position(name, "") {
            Some(index) => self.controls[index].1.push(button.into()),
            None => self.controls.push((name.into(), vec![button.into()])),
        }
        self
    }

    /// Adds four buttons to a direction such as "move". Its parts are controls of their own:
    /// "move.left", "move.right", "move.up" and "move.down".
    pub fn bind_directions(self, name: &str, directions: Directions) -> Self {
        let parts = SUFFIXES.into_iter().zip(directions.0);
        parts.fold(self, |all, (suffix, button)| all.bind(&format!("{name}{suffix}"), button))
    }

    /// Keeps some controls off the [options](crate::ui::Options)' list of those that players can rebind.
    ///
    /// # Panics
    /// If one of them has not been bound.
    #[track_caller]
    pub fn fixed(mut self, names: &[&str]) -> Self {
        for name in names {
            self.fixed.push(self.expect(name, ""));
        }
        self
    }

    /// Chooses where a control, or a whole direction, has its button on a touch screen. Without
    /// this, a direction has a pad on the left and any other control a button on the right.
    ///
    /// # Panics
    /// If it has not been bound.
    #[track_caller]
    #[doc(alias("touch", "virtual_joystick"))]
    pub fn on_screen(mut self, name: &str, place: OnScreen) -> Self {
        if self.position(name, SUFFIXES[0]).is_none() {
            self.expect(name, "");
        }
        self.places.push((name.into(), place));
        self
    }

    /// Makes `button` work a control in place of others of its sort: a key or mouse button
    /// replaces keys and mouse buttons, and a gamepad's replaces the gamepad's.
    ///
    /// # Panics
    /// If there is no such control.
    #[track_caller]
    pub fn rebind(&mut self, name: &str, button: impl Into<Button>) {
        let (index, button) = (self.expect(name, ""), button.into());
        let buttons = &mut self.controls[index].1;
        buttons.retain(|&old| old.is_on_pad() != button.is_on_pad());
        buttons.insert(0, button);
    }

    /// The buttons that work a control.
    ///
    /// # Panics
    /// If there is no such control.
    #[track_caller]
    pub fn buttons(&self, name: &str) -> &[Button] {
        self.part(name, "")
    }

    /// The names of all the controls, in the order they were made.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.controls.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn rebindable(&self) -> impl Iterator<Item = &str> {
        let names = self.names().enumerate();
        names.filter(|(index, _)| !self.fixed.contains(index)).map(|(_, name)| name)
    }

    /// The names of those that players cannot rebind.
    pub(crate) fn fixed_names(&self) -> impl Iterator<Item = &str> {
        self.fixed.iter().map(|&index| self.controls[index].0.as_str())
    }

    pub(crate) fn find(&self, name: &str) -> Option<&[Button]> {
        Some(&self.controls[self.position(name, "")?].1)
    }

    /// Sets all of a control's buttons, if there is one of that name that players can rebind.
    pub(crate) fn replace(&mut self, name: &str, buttons: Vec<Button>) {
        if let Some(index) = self.position(name, "").filter(|index| !self.fixed.contains(index)) {
            self.controls[index].1 = buttons;
        }
    }

    #[track_caller]
    pub(super) fn part(&self, name: &str, suffix: &str) -> &[Button] {
        &self.controls[self.expect(name, suffix)].1
    }

    pub(super) fn place_of(&self, name: &str) -> Option<OnScreen> {
        self.places.iter().rfind(|(placed, _)| placed == name).map(|(_, place)| *place)
    }

    pub(super) fn position(&self, name: &str, suffix: &str) -> Option<usize> {
        self.names().position(|whole| {
            // Not by `strip_suffix`: `memcmp` on an empty string's address is very slow with AVX-512.
            whole.len() == name.len() + suffix.len()
                && whole.starts_with(name)
                && (suffix.is_empty() || whole.ends_with(suffix))
        })
    }

    #[track_caller]
    fn expect(&self, name: &str, suffix: &str) -> usize {
        let Some(index) = self.position(name, suffix) else {
            let hint = did_you_mean(name, self.names().filter_map(|n| n.strip_suffix(suffix)));
            let hint = if hint.is_empty() { "; bind it with `Game::controls`" } else { &hint };
            panic!("this player has no control named `{name}`{hint}");
        };
        index
    }
}
