//! Shaping, direction, wrapping and falling back.

use super::*;
use retake::{Dice, draw::RichText};

fn style() -> TextStyle {
    TextStyle::new(32.0).font(dejavu())
}

#[test]
fn hebrew_goes_from_right_to_left() {
    assert!(written("שלום עולם", &style()) == in_a_row("שלום עולם".chars().rev(), &style()));
}

#[test]
fn arabic_after_latin_is_joined_and_goes_from_right_to_left() {
    // Unicode has a character for each joined form.
    let forms = ["Score: ", "\u{fe8e}", "\u{fe92}", "\u{fea3}", "\u{feae}", "\u{fee3}"];
    let [found, wanted] =
        [written("Score: مرحبا", &style()), in_a_row(forms, &style())].map(|it| lit(&it));
    // Where letters overlap, the order of blending changes the rounding.
    let alike = |(a, b): (&(u32, u32, Color), &(u32, u32, Color))| {
        (a.0, a.1) == (b.0, b.1) && a.2.r.abs_diff(b.2.r) < 3
    };
    assert!(found.len() == wanted.len() && found.iter().zip(&wanted).all(alike));
}

#[test]
fn numbers_and_brackets_keep_their_sense_in_hebrew() {
    let seen = ["!", "(", "ב", ")", " ", "120", " ", "א"];
    assert!(written("א 120 (ב)!", &style()) == in_a_row(seen, &style()));
}

#[test]
fn wrapped_hebrew_starts_on_its_first_line() {
    for align in [Align::TopLeft, Align::Top] {
        let style = style().align(align);
        let wrapped = written("אחת שתיים שלוש", &style.clone().wrap(180.0));
        assert!(wrapped == written("אחת שתיים\nשלוש", &style));
    }
}

#[test]
fn text_in_a_rectangle_starts_from_the_side_that_it_is_read_from() {
    let rect = Rect::new(10.0, 10.0, 180.0, 100.0);
    for (text, align, x) in
        [("one two three", Align::TopLeft, 10.0), ("אחת שתיים שלוש", Align::TopRight, 190.0)]
    {
        let placed = style().align(align).wrap(180.0);
        let wanted = showing(move |canvas| canvas.text(text, vec2(x, 10.0), &placed)).picture();
        assert!(showing(move |canvas| canvas.text_in(text, rect, &style())).picture() == wanted);
    }
}

#[test]
fn devanagari_is_shaped_by_its_own_rules_after_another_script() {
    let style = TextStyle::new(20.0).font(tiny_font::with("A स्तरपूणकि"));
    assert_eq!(style.measure("स्तर पूर्ण").x, 10.0 * 20.0, "a letter is lost or doubled");
    // The vowel is typed after its consonant, and is written before it.
    assert!(written("Aकि", &style) == in_a_row(["A", "ि", "क"], &style));
}

#[test]
fn japanese_wraps_between_characters_but_never_before_a_full_stop() {
    let style = TextStyle::new(20.0).font(tiny_font::with("猫が好き。「はい」"));
    let wrapped = written("猫が好き。「はい」", &style.clone().wrap(85.0));
    assert!(wrapped == written("猫が好\nき。「は\nい」", &style));
}

#[test]
fn each_character_comes_from_the_first_font_that_has_it() {
    let (first, second) = (tiny_font::with("猫"), tiny_font::with("犬猫"));
    let width = |text, font| TextStyle::new(32.0).font(font).measure(text).x;
    let all = first.clone().or(second).or(dejavu());
    let parts = 64.0 + width("مرحبا", dejavu()) + width("\u{20b9}", dejavu());
    assert_near(width("猫犬مرحبا\u{20b9}", all.clone()), parts, 0.01);
    let [listed, alone] =
        [all, first.clone()].map(|font| written("猫", &TextStyle::new(32.0).font(font)));
    assert!(listed == alone);
    assert_eq!(width("Hello", first), width("Hello", Font::REGULAR));
}

#[test]
fn a_fallback_leaves_the_measures_of_latin_text_alone() {
    let (plain, text) = (TextStyle::new(17.0).wrap(90.0), "Wavy AVATAR fits e\u{301} and `this`");
    for style in [plain.clone(), plain.bold()] {
        assert_eq!(
            style.clone().font(Font::REGULAR.or(dejavu())).measure(text),
            style.measure(text)
        );
    }
}

#[test]
fn a_character_that_no_font_has_is_a_box_with_one_warning() {
    let mut game = showing(|canvas| {
        canvas.text(format_args!("猫 {}", canvas.time()), AT, &style());
        canvas.text("猫", AT, &TextStyle::new(9.0));
    });
    (0..3).for_each(|_| assert!(game.run(1).shows("猫")));
    let [warning] = &game.warnings()[..] else { panic!("{:?}", game.warnings()) };
    assert_says(warning, &["`猫` (U+732B)", "Font::or"]);
    assert!(!lit(&written("猫", &style())).is_empty());
}

#[test]
fn any_mixture_of_scripts_and_markup_can_be_drawn() {
    let pieces = "a|fi|é|\u{301}|ש|مر|ً|कि|्|猫|。|1|(|)| |\t|\n|\r|\u{202e}|\u{2067}|\u{2069}|\u{200d}|\u{ad}|\
                  👩|[b]|[/]|[red]|{x}|{i}|[|{";
    let (pieces, dice) = (Vec::from_iter(pieces.split('|')), Dice::new(5));
    let grid = Font::grid(&Image::from_fn(8, 4, |_, _| Color::WHITE), 4, 4, "a1");
    let fonts = [dejavu(), Font::REGULAR, grid.or(tiny_font::with("कि्猫")).or(dejavu())];
    let mut game = game().size(64, 64).test(Empty);
    for _ in 0..150 {
        let some = || String::from_iter((0..dice.random(0..12)).map(|_| *dice.pick(&pieces)));
        let icon = Image::from_fn(2, 1, |_, _| Color::RED);
        let text = RichText::new(&some()).with("x", some()).icon("i", icon);
        let style =
            TextStyle::new(9.0).font(dice.pick(&fonts).clone()).wrap(dice.random(0.0..60.0));
        let style = style.outline(Color::BLUE, 1.0).reveal(dice.random(0..20));
        assert!(style.measure(&text).is_finite(), "{text:?}");
        let shown =
            game.act(|world| world.show(Overlay::Game, move |it, _| it.text(&text, AT, &style)));
        game.picture();
        game.act(|world| world.cancel(shown));
    }
}
