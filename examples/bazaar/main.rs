//! Night Bazaar: trade for what you need to cross the desert, in English, Russian or Arabic.
//!
//! Nothing here works out a position. Each screen is divided by a `Layout`, which is mirrored for
//! Arabic. The words and the goods are CSV files in `assets/bazaar`. Start reading at `stall.rs`.

mod goods;
mod stall;
#[cfg(test)]
mod tests;

use retake::draw::Font;
use retake::prelude::*;
use retake::ui::{Card, FILL, HighScores, Options, Theme};

const SCORES: &str = "high scores";
const SAND: Color = Color::hex(0xfdf0d5);
const GOLD: Color = Color::hex(0xffc15e);
const PLUM: Color = Color::hex(0x24142f);

fn game() -> Game {
    let font = |bytes| Font::from_bytes(bytes).expect("DejaVu is a font");
    let every_script = font(dejavu::sans::regular()).with_bold(font(dejavu::sans::bold()));
    let text = TextStyle::new(18.0).color(SAND).font(Font::REGULAR.or(every_script));
    let theme = Theme::new(text).accent(GOLD).panel(PLUM.faded(0.94), GOLD.faded(0.45));
    let controls = Controls::new().bind("pause", Key::Escape).bind("pause", Pad::Start);
    Game::new("Night Bazaar")
        .controls(PlayerId::One, controls.fixed(&["pause"]))
        .size(800, 500)
        .translations("bazaar/words.csv")
        .theme(theme.shade(PLUM.faded(0.25)))
}

fn draw_street(canvas: &mut Canvas, world: &View) {
    canvas.image_in(&world.image("bazaar/street.png"), canvas.screen());
}

#[derive(Clone, Debug)]
struct Title;

impl Scene for Title {
    fn create(&mut self, world: &mut World) {
        let card = Card::new("Night Bazaar")
            .note(world.languages().join("  ·  "))
            .go("Play", stall::Stall::default())
            .push("High scores", HighScores::new(SCORES))
            .push("Options", Options::new());
        let [side, _] = world.layout().padding(14.0).row([250.0, FILL]);
        world.add_listener(card.within(side.anchor(Align::Bottom, vec2(FILL, 240.0))));
    }

    fn draw_behind(&self, canvas: &mut Canvas, world: &View) {
        draw_street(canvas, world);
    }
}

fn main() -> retake::Result {
    game().run(Title)
}
