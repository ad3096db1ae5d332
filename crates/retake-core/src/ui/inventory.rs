//! A panel of the things that an actor carries.

use super::cells::{Cells, Selector};
use super::command::Command;
use super::{Layout, Theme};
use crate::draw::{Align, Reach};
use crate::{ActorId, Canvas, View};

/// A grid of pockets that shows what is [stowed](crate::World::stow) in an actor: each item's picture, or
/// else its body's name. It scrolls if there are many. One that is only drawn shows no selection.
#[derive(Clone, Debug)]
pub struct Inventory {
    area: Layout,
    columns: usize,
    selector: Selector,
    /// The tick in which it last followed the input.
    updated: Option<u64>,
}

impl Inventory {
    /// It fills an area with square pockets, so many across.
    pub fn new(area: impl Into<Layout>, columns: usize) -> Self {
        let (selector, updated) = Default::default();
        Self { area: area.into(), columns: columns.max(1), selector, updated }
    }

    /// The item in the selected pocket, if there is one.
    pub fn selected(&self, world: &View, holder: ActorId) -> Option<ActorId> {
        world.stowed(holder).nth(self.selector.selected)
    }

    /// Follows the input, and gives an item in the tick that it is chosen.
    pub fn update(&mut self, world: &View, holder: ActorId) -> Option<ActorId> {
        let (input, (cells, pockets)) = (world.input().of_anyone(), self.cells(world, holder));
        self.updated = Some(world.tick());
        self.selector.selected = self.selector.selected.min(pockets - 1);
        for command in Command::all(&input) {
            self.selector.step(&cells, command);
            if command == Command::Choose {
                return self.selected(world, holder);
            }
        }
        self.selector.follow_pointer(&cells, &input).then(|| self.selected(world, holder))?
    }

    /// Draws it on the screen.
    pub fn draw(&self, canvas: &mut Canvas, world: &View, holder: ActorId) {
        let (theme, (cells, _)) = (Theme::of(canvas), self.cells(world, holder));
        let is_in_use = self.updated.is_some_and(|tick| tick + 1 >= world.tick());
        let bodies = || world.stowed(holder).filter_map(|item| world.body(item));
        canvas.on_screen(|canvas| {
            self.selector.draw(&cells, canvas, &theme, &mut |canvas, index, rect| {
                let (radius, edge) = (theme.rounding * rect.height / 7.0, rect.height / 18.0);
                canvas.rounded_rect(rect, radius, theme.button_colors(false).0);
                if is_in_use && index == self.selector.selected {
                    canvas.rounded_rect(rect, radius, theme.accent.faded(0.2));
                    canvas.rounded_rect(rect, radius, theme.accent.outline(edge));
                }
                let Some(body) = bodies().nth(index) else { return };
                let inside = rect.grown(-edge);
                match body.image() {
                    Some(image) => canvas.tinted(body.color, |canvas| canvas.icon(image, inside)),
                    None => {
                        canvas.label(body.name(), inside, &theme.note.clone().align(Align::Center))
                    }
                }
            });
        });
        if is_in_use && canvas.wants_targets() {
            for (index, body) in bodies().enumerate() {
                let reach = self.selector.reach(&cells, index, |rect| Reach::Click(rect.center()));
                canvas.target(body.name(), reach);
            }
        }
    }

    /// With how many pockets there are: whole rows, enough for the area and for the items.
    fn cells(&self, world: &View, holder: ActorId) -> (Cells, usize) {
        let (size, gap) = (self.area.rect.size(), 0.3 * world.theme().em());
        let side = ((size.x + gap) / self.columns as f32 - gap).min(size.y).max(1.0);
        let fitting = ((size.y + gap + 0.5) / (side + gap)) as usize;
        let rows = world.stowed(holder).count().div_ceil(self.columns).max(fitting).max(1);
        let pockets = rows * self.columns;
        (Cells::within(self.area, self.columns, pockets, side, gap), pockets)
    }
}
