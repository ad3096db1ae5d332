//! Text in every script, font and style.

mod field;
mod fonts;
mod rich;
mod scripts;
mod tiny_font;

use crate::support::*;
use retake::draw::Font;
use retake::prelude::*;
use retake::testing::Playtest;
use std::sync::LazyLock;

const AT: Vec2 = vec2(10.0, 10.0);

/// It has Hebrew and Arabic letters.
fn dejavu() -> Font {
    static FONT: LazyLock<Font> =
        LazyLock::new(|| Font::from_bytes(dejavu::sans::regular()).unwrap());
    FONT.clone()
}

fn showing(draw: impl Fn(&mut Canvas) + Clone + Send + Sync + 'static) -> Playtest {
    let mut game = game().size(320, 160).test(Empty);
    game.act(|world| world.show(Overlay::Game, move |canvas, _| draw(canvas)));
    game
}

fn written(text: &str, style: &TextStyle) -> Image {
    let (text, style) = (text.to_owned(), style.clone());
    showing(move |canvas| canvas.text(&text, AT, &style)).picture()
}

/// Each piece drawn by itself, from left to right.
fn in_a_row(pieces: impl IntoIterator<Item = impl ToString>, style: &TextStyle) -> Image {
    let (pieces, style) =
        (Vec::from_iter(pieces.into_iter().map(|it| it.to_string())), style.clone());
    let row = move |canvas: &mut Canvas| {
        pieces.iter().fold(AT, |at, piece| {
            canvas.text(piece, at, &style);
            at + vec2(style.measure(piece).x, 0.0)
        });
    };
    showing(row).picture()
}

/// Each pixel that is not black, with its place.
fn lit(picture: &Image) -> Vec<(u32, u32, Color)> {
    let places = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    places.map(|(x, y)| (x, y, picture.pixel(x, y))).filter(|it| it.2 != Color::BLACK).collect()
}

/// The box round the pixels of just this colour.
fn box_of(picture: &Image, color: Color) -> Rect {
    let pixels = lit(picture).into_iter().filter(|pixel| pixel.2 == color);
    let places = Vec::from_iter(pixels.map(|(x, y, _)| vec2(x as f32, y as f32)));
    let corner = |pick| places.iter().copied().reduce(pick).expect("no pixel has that colour");
    Rect::between(corner(Vec2::min as fn(_, _) -> _), corner(Vec2::max) + Vec2::ONE)
}

#[test]
fn text_that_is_off_the_screen_does_not_show() {
    let mut game = showing(|canvas| {
        canvas.text("Energy", vec2(-900.0, 20.0), &TextStyle::new(16.0));
        canvas.text("Shields", vec2(-20.0, 20.0), &TextStyle::new(16.0));
    });
    assert_eq!(game.texts(), ["Shields"]);
}

#[test]
fn a_kept_layout_is_never_used_for_another_style() {
    let plain = TextStyle::new(20.0);
    let styles = [
        plain.clone(),
        TextStyle::new(21.0),
        plain.clone().bold(),
        plain.clone().wrap(60.0),
        plain.clone().align(Align::Top),
        plain.clone().line_spacing(2.0),
        plain.clone().font(dejavu()),
        plain.clone().font(Font::REGULAR.or(dejavu())),
    ];
    let mut game = game().size(320, 160).test(Empty);
    for style in styles.into_iter().cycle().take(16) {
        let fresh = written("one two\nשלום", &style);
        let shown = game.act(|world| {
            world.show(Overlay::Game, move |canvas, _| canvas.text("one two\nשלום", AT, &style))
        });
        assert!(game.picture() == fresh && game.picture() == fresh);
        game.act(|world| world.cancel(shown));
    }
}
