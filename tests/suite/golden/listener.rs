//! All that a tick can read of its input and its start, with the generator and the mathematics.

use retake::{Checksum, prelude::*, ui::TextField};

#[derive(Clone, Debug)]
pub struct Listener {
    menu: Menu<u8>,
    field: TextField,
    numbers: Vec<f32>,
    words: String,
}

impl Listener {
    pub fn new() -> Self {
        let menu = Menu::new(vec2(160.0, 60.0)).item("One", 1).item("Two", 2).item("Three", 3);
        let field = TextField::new(vec2(160.0, 200.0), 12);
        Self { menu, field, numbers: Vec::new(), words: String::new() }
    }

    fn read_input(&mut self, world: &View) {
        let input = world.input();
        let ways =
            [PlayerId::One, PlayerId::Two].map(|player| input.player(player).direction("move"));
        let fingers = input.touches().iter().map(|touch| touch.position - touch.start);
        let points = [input.pointer(), input.motion(), input.wheel()].into_iter().chain(ways);
        self.numbers.extend(points.chain(fingers).flat_map(<[f32; 2]>::from));
        let second = input.player(PlayerId::Two);
        let facts = [
            input.repeated(Key::Right),
            input.released("jump"),
            second.pressed("jump"),
            second.has_pad(),
        ];
        self.numbers.extend(facts.map(f32::from));
        self.numbers.push(input.strength(Pad::RightTrigger));
        self.numbers.extend(self.menu.update(world).map(f32::from));
        self.words += input.typed();
        self.words += self.field.update(world).unwrap_or_default();
        self.words.extend(input.presses().iter().map(ToString::to_string));
    }

    fn throw_dice(&mut self, world: &World) {
        let (x, mut cards) = (world.random(-1.0..1.0), [1.0, 2.0, 3.0, 4.0, 5.0]);
        world.dice().shuffle(&mut cards);
        self.numbers.extend(cards);
        self.numbers.extend([*world.dice().pick(&cards), world.dice().chance(0.3).into()]);
        self.numbers.extend([world.random(-9..=9) as f32, world.random(0..u64::MAX) as f32]);
        let curves = [math::sin, math::cos, math::tan, math::asin, math::acos, math::exp];
        self.numbers.extend(curves.map(|curve| curve(x)));
        self.numbers.extend([math::atan2(x, 0.3), math::pow(2.5, x), math::ln(x + 2.0)]);
    }
}

impl Scene for Listener {
    fn create(&mut self, world: &mut World) {
        self.words += world.flag("level").unwrap_or_default();
        self.words.extend(world.saved::<i32>("debt").map(|debt| debt.to_string()));
    }

    fn update(&mut self, world: &mut World) {
        self.numbers.clear();
        self.read_input(world);
        self.throw_dice(world);
        self.numbers.push(TextStyle::new(17.0).wrap(90.0).measure(&self.words).x);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.numbers).add(&self.words);
    }
}
