//! Widgets, their layout and their theme, and screens that are ready made from them.
//!
//! A widget is a plain value: keep it in a scene, call its `update` in each tick, and its `draw` in
//! each frame. It is hit by its rectangles, so no tick depends on how its words are set.

mod cells;
mod command;
mod dialogue;
mod inventory;
mod layout;
mod menu;
mod parts;
mod push_button;
mod screens;
mod text_field;
mod theme;

pub use dialogue::Dialogue;
pub use inventory::Inventory;
pub use layout::{FILL, Layout};
pub use menu::Menu;
pub use push_button::PushButton;
pub(crate) use screens::restore_options;
pub use screens::{Card, HighScores, Options, Pause};
pub use text_field::TextField;
pub use theme::Theme;

use crate::input::{Mouse, Pad, PlayerId};
use crate::{Input, Rect};
use theme::{OwnStyle, style_setters};

/// Which of some buttons the pointer has pressed on and not yet let go.
#[derive(Clone, Copy, Debug, Default)]
struct ClickTracker(Option<usize>);

impl ClickTracker {
    /// Selects the button that the pointer goes to. True when it is pressed and released on one.
    fn update(
        &mut self,
        input: &Input,
        mut buttons: impl Iterator<Item = Rect>,
        selected: &mut usize,
    ) -> bool {
        let under = buttons.position(|rect| rect.contains(input.pointer()));
        if input.pressed(Mouse::Left) {
            self.0 = under;
        }
        if let Some(under) = under.filter(|_| input.pointer_moved() || input.pressed(Mouse::Left)) {
            *selected = under;
        }
        input.released(Mouse::Left) && self.0.take().is_some_and(|pressed| under == Some(pressed))
    }
}

fn pad_pressed(input: &Input, button: Pad) -> bool {
    PlayerId::ALL.iter().any(|&player| input.player(player).pressed(button))
}

fn pad_repeated(input: &Input, buttons: &[Pad]) -> bool {
    PlayerId::ALL
        .iter()
        .any(|&player| buttons.iter().any(|&button| input.player(player).repeated(button)))
}

/// One step either way round a ring of `count` places.
fn stepped(at: usize, count: usize, back: bool, forward: bool) -> usize {
    (at + count + usize::from(forward) - usize::from(back)) % count
}
