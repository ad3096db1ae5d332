//! Equal cells that scroll, with one selected: what a menu and an inventory share.

use super::command::Command;
use super::{ClickTracker, FILL, Layout, Theme, stepped};
use crate::draw::Reach;
use crate::input::Mouse;
use crate::{Canvas, Input, Rect, Vec2, vec2};

/// Where the cells are, before any scrolling.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    /// The centre of the first.
    first: Vec2,
    size: Vec2,
    /// From one to the next. It is negative across if they are mirrored.
    step: Vec2,
    columns: usize,
    count: usize,
    window: Option<Window>,
}

/// What shows of cells that do not all fit.
#[derive(Clone, Copy)]
struct Window {
    rect: Rect,
    bar: Rect,
    most_scroll: f32,
}

impl Cells {
    /// A column with no bottom.
    pub fn below(first: Vec2, size: Vec2, step: f32, count: usize) -> Self {
        Self { first, size, step: vec2(0.0, step), columns: 1, count, window: None }
    }

    /// As wide as an area, with a scroll bar if they do not all fit in it.
    pub fn within(area: Layout, columns: usize, count: usize, height: f32, gap: f32) -> Self {
        let most_scroll = count.div_ceil(columns) as f32 * (height + gap) - gap - area.rect.height;
        let [beside, bar] = area.gap(0.0).row([FILL, 2.5 * gap]);
        let window = Window { rect: beside.rect, bar: bar.rect, most_scroll };
        let window = (most_scroll > 0.5).then_some(window);
        let room = if window.is_some() { beside } else { area };
        let top = room.gap(gap).grid(columns, 1).next().unwrap_or(room).rect;
        let size = vec2(top.width, height);
        let step = (size + Vec2::ONE * gap) * vec2(if area.mirrored { -1.0 } else { 1.0 }, 1.0);
        Self { first: top.top_left() + size / 2.0, size, step, columns, count, window }
    }

    fn rect(&self, index: usize, scroll: f32) -> Rect {
        let cell = vec2((index % self.columns) as f32, (index / self.columns) as f32);
        Rect::centered(self.first + self.step * cell - vec2(0.0, scroll), self.size)
    }

    /// The part of a cell that can be seen and pressed.
    fn shown(&self, index: usize, scroll: f32) -> Option<Rect> {
        let rect = self.rect(index, scroll);
        self.window.map_or(Some(rect), |window| window.rect.intersection(rect))
    }

    fn limited(&self, scroll: f32) -> f32 {
        self.window.map_or(0.0, |window| scroll.clamp(0.0, window.most_scroll))
    }
}

impl Window {
    fn thumb_height(&self) -> f32 {
        let height = self.bar.height;
        (height * height / (height + self.most_scroll)).max(self.bar.width).min(height / 1.1)
    }
}

/// What a held pointer is doing to cells that scroll.
#[derive(Clone, Copy, Debug)]
enum Grip {
    /// It came down at this height, when they were scrolled so far.
    Cells {
        y: f32,
        scroll: f32,
        is_dragging: bool,
    },
    Bar,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Selector {
    pub selected: usize,
    /// In pixels. With `None`, just far enough to show the selected cell.
    scroll: Option<f32>,
    clicks: ClickTracker,
    grip: Option<Grip>,
}

impl Selector {
    pub fn at(selected: usize) -> Self {
        Self { selected, ..Self::default() }
    }

    pub fn rect(&self, cells: &Cells, index: usize) -> Rect {
        cells.rect(index, self.scroll(cells))
    }

    /// The cell that shows at a point.
    pub fn cell_at(&self, cells: &Cells, point: Vec2) -> Option<usize> {
        let scroll = self.scroll(cells);
        (0..cells.count)
            .find(|&index| cells.shown(index, scroll).is_some_and(|it| it.contains(point)))
    }

    /// Moves the selection, which wraps round, and scrolls to it.
    pub fn step(&mut self, cells: &Cells, command: Command) {
        let (columns, count, scroll) = (cells.columns, cells.count.max(1), self.scroll(cells));
        let (row, column) = (self.selected / columns, self.selected % columns);
        let (row, column) = match command {
            Command::Up | Command::Down => {
                let up = command == Command::Up;
                (stepped(row, count.div_ceil(columns), up, !up), column)
            }
            Command::Left | Command::Right => {
                let back = (command == Command::Left) != (cells.step.x < 0.0);
                let in_row = count.saturating_sub(row * columns).clamp(1, columns);
                (row, stepped(column, in_row, back, !back))
            }
            Command::Choose | Command::Escape => (row, column),
        };
        self.selected = (row * columns + column).min(count - 1);
        self.scroll = Some(self.scroll_to_selected(cells, scroll));
    }

    /// Follows the mouse or a finger. True when a click on the selected cell ends.
    pub fn follow_pointer(&mut self, cells: &Cells, input: &Input) -> bool {
        if let Some(window) = cells.window {
            self.follow_scrolling(cells, window, input);
        }
        let scroll = self.scroll(cells);
        let rects = (0..cells.count).map(|index| cells.shown(index, scroll).unwrap_or_default());
        self.clicks.update(input, rects, &mut self.selected)
    }

    fn follow_scrolling(&mut self, cells: &Cells, window: Window, input: &Input) {
        let (pointer, mut scroll) = (input.pointer(), self.scroll(cells));
        let (on_cells, on_bar) = (window.rect.contains(pointer), window.bar.contains(pointer));
        if input.pressed(Mouse::Left) {
            let on_cells =
                on_cells.then_some(Grip::Cells { y: pointer.y, scroll, is_dragging: false });
            self.grip = on_cells.or(on_bar.then_some(Grip::Bar));
        }
        match &mut self.grip {
            Some(Grip::Cells { y, scroll: start, is_dragging }) => {
                // A finger wavers as it taps.
                *is_dragging |= (pointer.y - *y).abs() > cells.size.y / 3.0;
                if *is_dragging {
                    (scroll, self.clicks) = (*start + *y - pointer.y, ClickTracker::default());
                }
            }
            Some(Grip::Bar) => {
                let thumb = window.thumb_height();
                let share = (pointer.y - window.bar.y - thumb / 2.0) / (window.bar.height - thumb);
                scroll = share * window.most_scroll;
            }
            None => {}
        }
        self.grip.take_if(|_| !input.held(Mouse::Left));
        let notches = if on_cells || on_bar { input.wheel().y } else { 0.0 };
        self.scroll = Some(cells.limited(scroll + notches * cells.step.y));
        if notches != 0.0 {
            self.selected = self.cell_at(cells, pointer).unwrap_or(self.selected);
        }
    }

    /// Has each cell that shows drawn, and draws the scroll bar.
    pub fn draw(
        &self,
        cells: &Cells,
        canvas: &mut Canvas,
        theme: &Theme,
        draw_cell: &mut dyn FnMut(&mut Canvas, usize, Rect),
    ) {
        let scroll = self.scroll(cells);
        let mut draw_cells = |canvas: &mut Canvas| {
            for index in (0..cells.count).filter(|&index| cells.shown(index, scroll).is_some()) {
                draw_cell(canvas, index, cells.rect(index, scroll));
            }
        };
        let Some(window) = cells.window else { return draw_cells(canvas) };
        canvas.clipped(window.rect, |canvas| draw_cells(canvas));
        let track = Rect::centered(window.bar.center(), window.bar.size() * vec2(0.35, 1.0));
        let height = window.thumb_height();
        let y = track.y + (track.height - height) * scroll / window.most_scroll;
        let radius = theme.rounding.min(1.0) * track.width / 2.0;
        canvas.rounded_rect(track, radius, theme.text.color.faded(0.1));
        canvas.rounded_rect(Rect { y, height, ..track }, radius, theme.text.color.faded(0.5));
    }

    /// How a test gets at a cell: by `reach`, once its middle has been scrolled into view.
    pub fn reach(&self, cells: &Cells, index: usize, reach: impl FnOnce(Rect) -> Reach) -> Reach {
        let rect = self.rect(cells, index);
        match cells.window.filter(|window| !window.rect.contains(rect.center())) {
            Some(window) => {
                let middle = window.rect.center();
                Reach::Scroll(middle, (rect.center().y - middle.y) / cells.step.y)
            }
            None => reach(rect),
        }
    }

    fn scroll(&self, cells: &Cells) -> f32 {
        cells.limited(self.scroll.unwrap_or_else(|| self.scroll_to_selected(cells, 0.0)))
    }

    fn scroll_to_selected(&self, cells: &Cells, scroll: f32) -> f32 {
        let Some(window) = cells.window else { return 0.0 };
        let rect = cells.rect(self.selected, 0.0);
        scroll.max(rect.bottom() - window.rect.bottom()).min(rect.y - window.rect.y)
    }
}
