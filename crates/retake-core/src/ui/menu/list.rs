//! A menu without its values, so that this is compiled once and not for each type of them.

use super::row::Row;
use crate::draw::{Align, Reach};
use crate::input::Mouse;
use crate::ui::cells::{Cells, Selector};
use crate::ui::command::Command;
use crate::ui::{FILL, Layout, OwnStyle};
use crate::{Canvas, Input, Rect, Vec2, View, vec2};

/// In ems: a row's height, and the distance from one to the next.
const HEIGHT: f32 = 1.7;
const STEP: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(in crate::ui) enum Place {
    /// The centre of the first row.
    Below(Vec2),
    Within(Layout),
}

impl Place {
    /// A row's rectangle, in this place's direction.
    fn layout(self, rect: Rect) -> Layout {
        let mut layout = Layout::from(rect);
        layout.mirrored = matches!(self, Self::Within(area) if area.mirrored);
        layout
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::ui) struct List {
    pub(super) rows: Vec<Row>,
    pub(super) width: Option<f32>,
    pub(super) columns: usize,
    pub style: OwnStyle,
    pub selector: Selector,
    /// The row whose slider the pointer holds.
    sliding: Option<usize>,
}

impl List {
    /// The height of all its rows, in ems.
    pub fn ems(&self) -> f32 {
        (STEP * self.rows.len() as f32 - (STEP - HEIGHT)).max(0.0)
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row.label.as_str())
    }

    /// Whether the selected row is a toggle, a slider or a choice.
    pub fn is_on_control(&self) -> bool {
        self.rows.get(self.selector.selected).is_some_and(Row::can_be_adjusted)
    }

    #[track_caller]
    pub(super) fn last_row(&mut self, method: &str) -> &mut Row {
        let Some(row) = self.rows.last_mut() else {
            panic!("`{method}` must follow the item that it is for");
        };
        row
    }

    /// Gives the row that is chosen or changed.
    pub(super) fn update(&mut self, place: Place, world: &View) -> Option<usize> {
        let (input, em) = (&world.input().of_anyone(), self.style.em(world.theme()));
        let cells = self.cells(place, em);
        let mirrored = place.layout(Rect::default()).mirrored;
        let mut adjusted = None;
        for command in Command::all(input) {
            if adjusted.is_some() && !matches!(command, Command::Left | Command::Right) {
                break;
            }
            let selected = self.selector.selected;
            let row = self.rows.get_mut(selected)?;
            match command {
                Command::Choose => {
                    self.selector.step(&cells, command);
                    return row.choose().then_some(selected);
                }
                Command::Escape => {
                    if let Some(index) =
                        self.rows.iter().position(|it| it.takes_escape && it.enabled)
                    {
                        return Some(index);
                    }
                }
                Command::Left | Command::Right if row.can_be_adjusted() => {
                    if row.adjust((command == Command::Right) != mirrored) {
                        adjusted = Some(selected);
                    }
                }
                _ => self.selector.step(&cells, command),
            }
        }
        adjusted.or_else(|| self.follow_pointer(place, &cells, em, input))
    }

    fn follow_pointer(
        &mut self,
        place: Place,
        cells: &Cells,
        em: f32,
        input: &Input,
    ) -> Option<usize> {
        let pointer = input.pointer();
        let area = |selector: &Selector, index| place.layout(selector.rect(cells, index));
        if input.pressed(Mouse::Left) {
            let under = self.selector.cell_at(cells, pointer);
            let grips =
                |&index: &usize| self.rows[index].grips(area(&self.selector, index), em, pointer);
            self.sliding = under.filter(grips);
        }
        if let Some(index) = self.sliding {
            self.sliding.take_if(|_| !input.held(Mouse::Left));
            self.selector.selected = index;
            return self.rows[index]
                .slide(area(&self.selector, index), em, pointer)
                .then_some(index);
        }
        let clicked = self.selector.follow_pointer(cells, input);
        let index = self.selector.selected;
        (clicked && self.rows[index].click(area(&self.selector, index), em, pointer))
            .then_some(index)
    }

    /// With a `translator`, the labels are keys of the game's translations.
    pub fn draw(&self, place: Place, canvas: &mut Canvas, translator: Option<&View>) {
        let theme = self.style.theme(canvas);
        let cells = self.cells(place, theme.em());
        let label_of = |index: usize| {
            let label = self.rows[index].label.as_str();
            translator.map_or(label, |world| world.translate(label))
        };
        canvas.on_screen(|canvas| {
            self.selector.draw(&cells, canvas, &theme, &mut |canvas, index, rect| {
                let selected = index == self.selector.selected;
                self.rows[index].draw(
                    canvas,
                    place.layout(rect),
                    label_of(index),
                    &theme,
                    selected,
                );
            });
        });
        if canvas.wants_targets() {
            for (index, row) in self.rows.iter().enumerate() {
                let reach = |rect| row.reach(place.layout(rect), theme.em());
                let reach = self.selector.reach(&cells, index, reach);
                canvas.target(label_of(index), if row.enabled { reach } else { Reach::Disabled });
            }
        }
    }

    fn cells(&self, place: Place, em: f32) -> Cells {
        let count = self.rows.len();
        match place {
            Place::Below(top) => {
                let size = vec2(self.width.unwrap_or(10.0 * em), HEIGHT * em);
                Cells::below(top, size, STEP * em, count)
            }
            Place::Within(area) => {
                let (columns, gap) = (self.columns.max(1), (STEP - HEIGHT) * em);
                let width = self.width.map_or(FILL, |width| (width + gap) * columns as f32 - gap);
                Cells::within(
                    area.anchor(Align::Top, vec2(width, FILL)),
                    columns,
                    count,
                    HEIGHT * em,
                    gap,
                )
            }
        }
    }
}
