//! A list of buttons, sliders, toggles and choices.

mod list;
mod row;

pub(super) use list::{List, Place};

use super::Layout;
use super::cells::Selector;
use crate::draw::Image;
use crate::{Canvas, Vec2, View};
use row::{Control, Row, Slider};
use std::{fmt, ops::RangeInclusive};

/// A list of buttons, sliders, toggles and choices, each of which stands for a value of your own,
/// such as an enum's. It works by keyboard, any gamepad, mouse and touch, and is sized to match its text.
#[derive(Clone, Debug)]
#[doc(alias("list", "scroll"))]
pub struct Menu<T> {
    pub(super) list: List,
    pub(super) place: Place,
    values: Vec<(T, Maker<T>)>,
}

/// What makes a row's value from the state of its control.
#[derive(Clone)]
enum Maker<T> {
    None,
    Toggle(fn(bool) -> T),
    Slider(fn(f32) -> T),
    Choice(fn(usize) -> T),
}

/// Without its address, which differs from run to run.
impl<T> fmt::Debug for Maker<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}

impl<T: Clone> Menu<T> {
    /// An empty menu, whose first button will be centred on a point of the screen.
    pub fn new(top: Vec2) -> Self {
        Self { list: List::default(), place: Place::Below(top), values: Vec::new() }
    }

    /// An empty menu that is as wide as an area, starts at its top, and scrolls if it is longer.
    pub fn within(area: impl Into<Layout>) -> Self {
        Self { place: Place::Within(area.into()), ..Self::new(Vec2::ZERO) }
    }

    /// With one more button.
    pub fn item(self, label: &str, value: T) -> Self {
        self.row(label, Control::Button, value, Maker::None)
    }

    /// With a switch. `value` makes what it gives when it is flipped, and can be an enum's variant:
    /// `toggle("Hints", true, Setting::Hints)`.
    #[doc(alias("checkbox"))]
    pub fn toggle(self, label: &str, is_on: bool, value: fn(bool) -> T) -> Self {
        self.row(label, Control::Toggle(is_on), value(is_on), Maker::Toggle(value))
    }

    /// With a slider of 20 [steps](Self::steps). A range of 0 to 1 shows as a percentage.
    ///
    /// # Panics
    /// Unless the range is finite, and ends above its start.
    #[track_caller]
    pub fn slider(
        self,
        label: &str,
        level: f32,
        range: RangeInclusive<f32>,
        value: fn(f32) -> T,
    ) -> Self {
        let slider = Slider::new(level, range);
        self.row(label, Control::Slider(slider), value(slider.level), Maker::Slider(value))
    }

    /// With a choice of one among some options, which starts at the one with this index.
    ///
    /// # Panics
    /// If there is no such option.
    #[track_caller]
    pub fn choice(
        self,
        label: &str,
        index: usize,
        options: &[impl AsRef<str>],
        value: fn(usize) -> T,
    ) -> Self {
        let count = options.len();
        assert!(
            index < count,
            "the choice `{label}` has {count} options, so none has index {index}"
        );
        let options = options.iter().map(|option| option.as_ref().into()).collect();
        self.row(label, Control::Choice(index, options), value(index), Maker::Choice(value))
    }

    /// With so many steps from one end of the last slider to the other.
    ///
    /// # Panics
    /// If the last row is not a slider.
    #[track_caller]
    pub fn steps(mut self, steps: u32) -> Self {
        let Control::Slider(slider) = &mut self.list.last_row("steps").control else {
            panic!("`steps` must follow `slider`");
        };
        slider.steps = steps.max(1);
        self
    }

    /// With more words, such as a price, at the far end of the last button.
    #[track_caller]
    pub fn detail(mut self, detail: impl fmt::Display) -> Self {
        self.list.last_row("detail").detail = detail.to_string();
        self
    }

    /// With a picture before the last row's label.
    #[track_caller]
    pub fn icon(mut self, image: Image) -> Self {
        self.list.last_row("icon").icon = Some(image);
        self
    }

    /// With the last button also chosen by Escape, or a gamepad's east button.
    #[track_caller]
    pub fn on_escape(mut self) -> Self {
        self.list.last_row("on_escape").takes_escape = true;
        self
    }

    super::style_setters!(list.style);

    /// With buttons this wide.
    pub fn width(mut self, width: f32) -> Self {
        self.list.width = Some(width);
        self
    }

    /// With its buttons in a grid, so many across. It is for a menu that is [`within`](Self::within) an area.
    pub fn columns(mut self, columns: usize) -> Self {
        self.list.columns = columns;
        self
    }

    /// The value of the selected row, unless the menu is empty.
    pub fn selected(&self) -> Option<&T> {
        self.values.get(self.list.selector.selected).map(|(value, _)| value)
    }

    /// Selects the row that has a value, and scrolls to it.
    pub fn select(&mut self, value: &T)
    where
        T: PartialEq,
    {
        if let Some(index) = self.values.iter().position(|(own, _)| own == value) {
            self.list.selector = Selector::at(index);
        }
    }

    /// Changes the text on the row that has a value.
    pub fn relabel(&mut self, value: &T, label: &str)
    where
        T: PartialEq,
    {
        self.rows_of(value).for_each(|row| label.clone_into(&mut row.label));
    }

    /// While false, the row that has a value is dim. It can be selected, but not chosen or changed.
    pub fn set_enabled(&mut self, value: &T, enabled: bool)
    where
        T: PartialEq,
    {
        self.rows_of(value).for_each(|row| row.enabled = enabled);
    }

    /// Follows the input, and gives a row's value in the tick that it is chosen or changed.
    pub fn update(&mut self, world: &View) -> Option<T> {
        let index = self.list.update(self.place, world)?;
        let (value, maker) = &mut self.values[index];
        match (maker, &self.list.rows[index].control) {
            (Maker::Toggle(make), Control::Toggle(is_on)) => *value = make(*is_on),
            (Maker::Slider(make), Control::Slider(slider)) => *value = make(slider.level),
            (Maker::Choice(make), Control::Choice(index, _)) => *value = make(*index),
            _ => {}
        }
        Some(value.clone())
    }

    /// Draws it on the screen.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.list.draw(self.place, canvas, None);
    }

    fn row(mut self, label: &str, control: Control, value: T, maker: Maker<T>) -> Self {
        self.list.rows.push(Row::new(label, control));
        self.values.push((value, maker));
        self
    }

    fn rows_of(&mut self, value: &T) -> impl Iterator<Item = &mut Row>
    where
        T: PartialEq,
    {
        let rows = self.list.rows.iter_mut().zip(&self.values);
        rows.filter(move |(_, (own, _))| own == value).map(|(row, _)| row)
    }
}
