//! Each player's own devices in a match, and a menu that all of them work.

use retake::{Checksum, prelude::*, ui::Menu};

#[derive(Clone, Debug)]
pub struct Party {
    /// This side fails in that tick, and so leaves.
    last_tick: u64,
    menu: Menu<u64>,
    seen: Vec<f32>,
}

impl Party {
    pub fn until(last_tick: u64) -> Self {
        let menu = Menu::within(Rect::new(0.0, 0.0, 320.0, 240.0));
        let menu = (1..7).fold(menu, |menu, row| menu.item("Row", row));
        Self { last_tick, menu, seen: Vec::new() }
    }
}

impl Scene for Party {
    fn update(&mut self, world: &mut World) {
        assert!(world.tick() < self.last_tick);
        let chosen = self.menu.update(world).unwrap_or(0);
        self.seen = vec![chosen as f32, *self.menu.selected().unwrap() as f32];
        let own = world.seats().iter().map(|&player| world.input().player(player));
        for input in own.chain([world.input()]) {
            let points = [input.pointer(), input.wheel(), input.motion(), input.direction("move")];
            let counts = [input.touches().len(), input.typed().len(), input.presses().len()];
            let facts = [input.held("jump"), input.has_pad(), input.has_left(), input.is_gone()];
            self.seen.extend(points.iter().flat_map(|point| [point.x, point.y]));
            self.seen
                .extend(counts.map(|count| count as f32).into_iter().chain(facts.map(f32::from)));
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.seen.iter().for_each(|&value| _ = sum.add(value));
    }
}
