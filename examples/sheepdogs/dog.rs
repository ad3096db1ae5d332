//! A player's dog.

use crate::sheep::Sheep;
use crate::style;
use retake::{prelude::*, sound::Synth};

/// In pixels a second.
const TOP_SPEED: f32 = 420.0;
/// How far a bark is heard, in pixels.
pub const BARK_REACH: f32 = 170.0;
const BARK_SECONDS: f32 = 1.5;
const SPEECH_SECONDS: f32 = 3.0;
const LONGEST_SPEECH: usize = 28;
const BARK: Sound = Sound::synth("bark", Synth::saw(260.0, 0.12).low_pass(1400.0, 300.0));

/// Each `_left` is in seconds, and counts down.
#[derive(Clone, Debug)]
pub struct Dog {
    pub player: PlayerId,
    pub speech: String,
    speech_left: f32,
    bark_left: f32,
    goal: Vec2,
}

impl Dog {
    pub fn spawn(world: &mut World, player: PlayerId) {
        let home = style::pen_of(player).center();
        let dog =
            Dog { player, speech: String::new(), speech_left: 0.0, bark_left: 0.0, goal: home };
        let facing = home.direction_to(world.screen().center()).angle();
        world.spawn(dog, Body::circle(12.0).at(home).angle(facing).ghost().layer(1));
    }

    fn bark(&mut self, at: Vec2, world: &mut World) {
        self.bark_left = BARK_SECONDS;
        world.each::<Sheep>(|_, sheep, _| {
            let nearness = 1.0 - sheep.position.distance_to(at) / BARK_REACH;
            sheep.velocity += at.direction_to(sheep.position) * 520.0 * nearness.max(0.0);
        });
        world.play(BARK.pitch(1.0 + 0.15 * self.player as usize as f32));
    }

    /// Whatever its player types, the dog says.
    fn speak(&mut self, typed: &str, rubs_out: bool) {
        if self.speech_left <= 0.0 {
            self.speech.clear();
        }
        if rubs_out {
            self.speech.pop();
        }
        for letter in typed.chars() {
            if self.speech.chars().count() == LONGEST_SPEECH {
                self.speech.remove(0);
            }
            self.speech.push(letter);
            self.speech_left = SPEECH_SECONDS;
        }
    }
}

impl Actor for Dog {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        // In a match, this pointer, these fingers and this text are the player's own.
        let input = world.input().player(self.player);
        if input.is_gone() {
            return world.remove(body.id());
        }
        if input.pointer_moved() || input.held(Mouse::Left) {
            self.goal = world.screen().clamp(input.pointer());
        }
        body.velocity = ((self.goal - body.position) * 9.0).limited(TOP_SPEED);
        if body.velocity.length() > 20.0 {
            body.angle += 0.3 * math::turn_between(body.angle, body.velocity.angle());
        }

        // One finger only leads the dog, so it takes a second to bark.
        let fingers = input.touches().len();
        let barks = fingers > 1 || (fingers == 0 && input.pressed(Mouse::Left));
        if barks && self.bark_left <= 0.0 {
            self.bark(body.position, world);
        }
        self.speak(input.typed(), input.repeated("erase"));
        self.bark_left -= world.dt();
        self.speech_left -= world.dt();
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        let color = style::color_of(self.player);
        let echo = (BARK_SECONDS - self.bark_left) / 0.35;
        if echo < 1.0 {
            let radius = BARK_REACH * Ease::OutCubic.at(echo);
            canvas.circle(Vec2::ZERO, radius, color.faded(1.0 - echo).outline(6.0));
        }
        let wag = 6.0 * math::sin(16.0 * canvas.time());
        canvas.line(vec2(-14.0, 0.0), vec2(-28.0, wag), 5.0, style::INK);
        canvas.ellipse(Vec2::ZERO, vec2(19.0, 11.0), style::INK);
        canvas.ellipse(vec2(-1.0, 0.0), vec2(12.0, 11.5), color);
        canvas.circle(vec2(18.0, 0.0), 9.0, style::INK);
        canvas.ellipse(vec2(26.0, 0.0), vec2(7.0, 4.0), style::WOOL);
        for side in [-8.0, 8.0] {
            canvas.ellipse(vec2(14.0, side), vec2(6.0, 3.5), style::INK);
        }
        canvas.on_screen(|canvas| self.draw_words(body.position, canvas));
    }
}

impl Dog {
    fn draw_words(&self, at: Vec2, canvas: &mut Canvas) {
        if self.speech_left > 0.0 {
            let style = style::SMALL.color(style::INK);
            let size = style.measure(&self.speech) + vec2(20.0, 10.0);
            let room = Rect::centered(canvas.screen().center(), canvas.screen().size() - size);
            let middle = room.clamp(at + Vec2::UP * 38.0);
            canvas.rounded_rect(Rect::centered(middle, size), 10.0, style::color_of(self.player));
            canvas.text(&self.speech, middle, &style);
        } else if canvas.local_player() == Some(self.player) {
            canvas.text("You", at + Vec2::UP * 32.0, &style::SMALL);
        }
    }
}
