//! The kinds of gamepads, and the names of their buttons. Its take has pads of each kind.

use retake::{Checksum, prelude::*};

#[derive(Clone, Debug, Default)]
pub struct Prompts(Vec<String>);

impl Scene for Prompts {
    fn update(&mut self, world: &mut World) {
        self.0.clear();
        for input in [PlayerId::One, PlayerId::Two].map(|player| world.input().player(player)) {
            self.0.push(format!("{:?}", input.pad_kind()));
            self.0.extend(Pad::ALL.iter().map(|&pad| input.name_of(pad).to_string()));
            self.0.extend(input.presses().iter().map(|&it| input.name_of(it).to_string()));
        }
        world.rumble(PlayerId::Two, 0.5, 0.1);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}
