//! The one scene: a field in which the dogs run about, before, during and after a round.

use crate::dog::Dog;
use crate::sheep::Sheep;
use crate::style;
use retake::{prelude::*, ui::Card};

pub const ROUND_SECONDS: f32 = 40.0;
const SHEEP: usize = 21;
const HELP: &str = "Point to run  ·  Click, or add a finger, to bark  ·  Type to talk";

#[derive(Clone, Debug)]
pub struct Field {
    /// While a round is on.
    seconds_left: Option<f32>,
    /// How many sheep are in each player's pen.
    pub scores: [usize; 4],
}

impl Field {
    pub fn before_a_round() -> Self {
        Self { seconds_left: None, scores: [0; 4] }
    }

    fn round() -> Self {
        Self { seconds_left: Some(ROUND_SECONDS), scores: [0; 4] }
    }

    fn count_sheep(&mut self, world: &mut World) {
        for &player in world.seats() {
            let is_penned = |sheep: &&Body| style::pen_of(player).contains(sheep.position);
            let score = world.bodies::<Sheep>().filter(is_penned).count();
            if score > std::mem::replace(&mut self.scores[player as usize], score) {
                world.play(Sound::POP.volume(0.5).pitch(1.0 + 0.04 * score as f32));
            }
        }
    }

    fn end_round(&mut self, world: &mut World) {
        let best = self.scores.into_iter().max().unwrap_or(0);
        let winners = world.seats().iter().filter(|&&player| self.scores[player as usize] == best);
        let heading = match Vec::from_iter(winners)[..] {
            [_] if !world.is_networked() => "Time!".into(),
            [&winner] => format!("{} wins!", style::name_of(winner)),
            _ => "A draw!".into(),
        };
        let card = Card::new(&heading).text(format!("{best} sheep in the pen")).delay(1.0);
        // Anyone's pointer or keys can work it.
        world.add_listener(card.go("Play again", Self::round()));
        world.play(Sound::WIN);
        self.seconds_left = None;
    }
}

impl Scene for Field {
    fn create(&mut self, world: &mut World) {
        for &player in world.seats() {
            Dog::spawn(world, player);
        }
        for _ in 0..SHEEP {
            let offset = vec2(world.random(-150.0..150.0), world.random(-110.0..110.0));
            Sheep::spawn(world, world.screen().center() + offset);
        }
        if self.seconds_left.is_none() {
            let card = Card::new("Sheepdogs").text("Drive the sheep into your own pen");
            world.add_listener(card.go("Start", Self::round()).footer(HELP));
        }
    }

    fn update(&mut self, world: &mut World) {
        let Some(before) = self.seconds_left else { return };
        let left = before - world.dt();
        self.seconds_left = Some(left);
        self.count_sheep(world);
        if left <= 0.0 {
            self.end_round(world);
        } else if left < 5.0 && left.ceil() != before.ceil() {
            world.play(Sound::BLIP);
        }
    }

    fn checksum(&self, sum: &mut retake::Checksum) {
        sum.add(self.scores.map(|score| score as u64));
    }

    fn draw_behind(&self, canvas: &mut Canvas, world: &View) {
        for stripe in 0..5 {
            canvas.rect(
                Rect::new(160.0 * stripe as f32, 0.0, 80.0, 600.0),
                Color::WHITE.faded(0.035),
            );
        }
        for &player in world.seats() {
            let (pen, color) = (style::pen_of(player), style::color_of(player));
            canvas.rounded_rect(pen, 16.0, style::INK.lerp(color, 0.45).faded(0.8));
            canvas.rounded_rect(pen, 16.0, color.outline(4.0));
            canvas.text(self.scores[player as usize], pen.center(), &style::SCORE.color(color));
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        if let Some(left) = self.seconds_left {
            canvas.text(left.ceil(), vec2(400.0, 36.0), &style::HEADING);
        }
    }
}
