//! Markup, slots, outlines, shadows and revealing.

use super::*;
use retake::draw::RichText;

const PLAIN: TextStyle = TextStyle::new(24.0);

fn game_with(text: RichText, style: TextStyle) -> Playtest {
    showing(move |canvas| canvas.text(&text, AT, &style))
}

fn coin() -> Image {
    Image::from_fn(4, 2, |_, _| Color::YELLOW)
}

#[test]
fn colours_change_nothing_but_colour() {
    let (style, text) =
        (PLAIN.wrap(100.0), RichText::new("A[red]VA[/red]TAR [#00FF00]wraps[/] here"));
    let [rich, plain] =
        [game_with(text, style.clone()).picture(), written("AVATAR wraps here", &style)];
    let strength = |(x, y, color): (u32, u32, Color)| (x, y, color.r.max(color.g));
    let strong =
        |picture| Vec::from_iter(lit(picture).into_iter().map(strength).filter(|it| it.2 == 255));
    assert_eq!(strong(&rich), strong(&plain));
    assert!(box_of(&rich, Color::RED).bottom() < box_of(&rich, Color::GREEN).y);
}

#[test]
fn a_bold_word_is_in_the_bold_font_or_else_thickened() {
    let bold = RichText::new("[b]Hello[/b]");
    assert!(game_with(bold.clone(), PLAIN).picture() == written("Hello", &PLAIN.bold()));
    let heavy = Font::from_bytes(dejavu::sans::bold()).unwrap();
    let family = PLAIN.font(dejavu().with_bold(heavy.clone()));
    assert!(game_with(bold.clone(), family).picture() == written("Hello", &PLAIN.font(heavy)));

    let (own, ink) =
        (PLAIN.font(dejavu()), |it| lit(&it).iter().map(|it| f32::from(it.2.r)).sum::<f32>());
    let ratio = ink(game_with(bold, own.clone()).picture()) / ink(written("Hello", &own));
    assert!((1.3..1.7).contains(&ratio), "{ratio}");
    assert!(written("Hello", &own.clone().bold()) == written("Hello", &own));
}

#[test]
fn an_icon_takes_its_room_and_wraps_with_the_words() {
    let text = RichText::new("Pay {coin} now").icon("coin", coin());
    let (before, line) = (PLAIN.measure("Pay ").x, PLAIN.measure("").y);
    assert_near(PLAIN.measure(&text).x, before + 48.0 + PLAIN.measure(" now").x, 0.01);
    let at = |x: f32, y: f32| {
        Rect::new(x.round(), (y + line / 2.0 - 12.0).round(), 48.0, 24.0).moved(AT)
    };
    assert_eq!(box_of(&game_with(text.clone(), PLAIN).picture(), Color::YELLOW), at(before, 0.0));
    assert_eq!(box_of(&game_with(text, PLAIN.wrap(70.0)).picture(), Color::YELLOW), at(0.0, line));
}

#[test]
fn a_players_text_is_never_markup() {
    let name = "[red]{gold}[/b";
    let text = RichText::new("{name} has {gold} [[{{").with("name", name).with("gold", 5);
    let mut game = game_with(text, PLAIN);
    assert_eq!((game.texts(), game.warnings().len()), (vec![format!("{name} has 5 [{{")], 0));
    assert!(lit(&game.picture()).iter().all(|pixel| pixel.2.r == pixel.2.g));
    assert_eq!(showing(move |canvas| canvas.text(name, AT, &PLAIN)).texts(), [name]);
}

#[test]
fn a_players_text_does_not_turn_the_words_around_it() {
    let style = PLAIN.font(dejavu());
    for name in ["אב", "\u{2069}\u{202e}אב"] {
        let text = RichText::new("{name}: 12 up").with("name", name);
        assert!(game_with(text, style.clone()).picture() == in_a_row(["אב", ": 12 up"], &style));
    }
}

#[test]
fn broken_markup_shows_as_it_is_written_and_warns_once() {
    let cases = [
        ("a [blod]b", "a [blod]b", "`[blod]` is not"),
        ("a [#12]b", "a [#12]b", "`[#12]` is not"),
        ("a [b b", "a [b b", "has no `]`"),
        ("a {b", "a {b", "has no `}`"),
        ("a[/b]", "a[/b]", "nothing to close"),
        ("[b]a", "a", "never closed"),
        ("hi {nmae}", "hi {nmae}", "`nmae` is empty"),
    ];
    for (markup, shown, cause) in cases {
        let mut game = showing(move |canvas| {
            let text = RichText::new(&format!("{{time}} {markup}")).with("time", canvas.time());
            canvas.text(&text, AT, &PLAIN);
        });
        (0..3).for_each(|_| assert!(game.run(1).texts()[0].ends_with(shown), "{markup}"));
        let [warning] = &game.warnings()[..] else { panic!("{:?}", game.warnings()) };
        assert_says(warning, &[cause]);
    }
}

#[test]
fn revealed_characters_are_already_where_they_will_be() {
    let style = PLAIN.font(dejavu()).wrap(110.0).align(Align::Top);
    for markup in ["One [b]longer[/b] {it} line", "אחת שתיים {it} שלוש"] {
        let text = RichText::new(markup).with("it", 7);
        let game = |count| {
            let (text, style) = (text.clone(), style.clone().reveal(count));
            showing(move |canvas| canvas.text(&text, vec2(160.0, 0.0), &style))
        };
        let solid = |count| {
            Vec::from_iter(lit(&game(count).picture()).into_iter().filter(|it| it.2.r == 255))
        };
        let (whole, mut before) = (solid(usize::MAX), 0);
        for count in 0..=text.characters() {
            let part = solid(count);
            assert!(part.len() >= before && part.iter().all(|pixel| whole.contains(pixel)));
            assert_eq!(part.len() == whole.len(), count == text.characters());
            assert_eq!(game(count).texts().concat().chars().count(), count);
            before = part.len();
        }
    }
}

#[test]
fn an_outline_surrounds_the_letters_and_a_shadow_lies_beneath_both() {
    // The larger is filled as a path.
    for (size, at) in [(60.0, AT), (170.0, vec2(30.0, -40.0))] {
        let plain = TextStyle::new(size);
        let style = plain.clone().outline(Color::RED, 5.0).shadow(Color::BLUE, vec2(4.0, 3.0));
        assert_eq!(style.measure("Ho"), plain.measure("Ho"));
        let [plain, mut game] =
            [plain, style].map(|it| showing(move |canvas| canvas.text("Ho", at, &it)));
        let (picture, letters) = (game.picture(), box_of(&{ plain }.picture(), Color::WHITE));
        assert_eq!(box_of(&picture, Color::WHITE), letters);
        let (outline, shadow) = (box_of(&picture, Color::RED), box_of(&picture, Color::BLUE));
        assert!(outline.top_left().distance_to(letters.grown(5.0).top_left()) < 1.5);
        assert!(outline.bottom_right().distance_to(letters.grown(5.0).bottom_right()) < 1.5);
        assert_eq!(shadow.bottom_right(), outline.bottom_right() + vec2(4.0, 3.0));
        assert_eq!(game.texts(), ["Ho"]);
    }
}
