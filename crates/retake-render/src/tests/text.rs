//! Text is laid out well, and drawn sharply.

use super::scenes::{frame, frame_in};
use super::{Picture, ink, render};
use retake_core::draw::{Align, TextStyle};
use retake_core::geometry::Bounds;
use retake_core::{Color, Transform, Vec2, vec2};

const MIDDLE: Vec2 = vec2(100.0, 100.0);

fn written(text: &str, place: impl Into<Transform>, style: &TextStyle) -> Picture {
    render(&frame([200, 200], |canvas| canvas.text(text, place, style)))
}

/// The box round the pixels that are not black.
fn inked(picture: &Picture) -> Bounds {
    let lit = picture.pixels.iter().enumerate().filter(|(_, pixel)| *pixel & 255 != 0);
    let center =
        |at: usize| vec2((at % picture.width) as f32 + 0.5, (at / picture.width) as f32 + 0.5);
    Bounds::of(lit.map(|(at, _)| center(at))).grown(0.5)
}

#[test]
fn pairs_of_letters_are_kerned() {
    let style = TextStyle::new(60.0);
    let width = |text| inked(&written(text, vec2(9.0, 9.0), &style)).max.x;
    assert!(width("P.") < style.measure("P").x + width(".") - 2.0);
}

#[test]
fn a_backtick_takes_room_and_an_accent_or_a_joiner_takes_none() {
    let width = |text| TextStyle::new(2048.0).measure(text).x;
    assert_eq!(width("1`1") - width("11"), 1188.0);
    assert_eq!(["q\u{301}1", "\u{feff}q1", "q\u{200d}1"].map(width), [width("q1"); 3]);
}

#[test]
fn wrapping_breaks_between_words_and_within_those_too_long() {
    let (plain, at) = (TextStyle::new(20.0), vec2(5.0, 5.0));
    let wrapped = plain.clone().wrap(90.0);
    assert!(
        written("one two three four", at, &wrapped) == written("one two\nthree\nfour", at, &plain)
    );
    assert!(written("mmmmmmmmmm", at, &wrapped) == written("mmmm\nmmmm\nmm", at, &plain));
}

#[test]
fn text_lies_within_its_measured_box_at_each_alignment() {
    let anchors = [
        (Align::TopLeft, 0.0, 0.0),
        (Align::Top, 0.5, 0.0),
        (Align::Center, 0.5, 0.5),
        (Align::Left, 0.0, 0.5),
        (Align::BottomRight, 1.0, 1.0),
    ];
    for (align, x, y) in anchors {
        let style = TextStyle::new(20.0).align(align);
        let size = style.measure("Hello\nmy");
        let (min, found) =
            (MIDDLE - size * vec2(x, y), inked(&written("Hello\nmy", MIDDLE, &style)));
        let margins = [found.min - min, min + size - found.max];
        let snug =
            |margin: &Vec2| (-1.0..3.0).contains(&margin.x) && (-1.0..8.0).contains(&margin.y);
        assert!(margins.iter().all(snug), "{align:?}: {margins:?}");
    }
}

#[test]
fn each_line_is_aligned_by_itself() {
    for (align, x) in [(Align::TopLeft, 106.0), (Align::Top, 100.0), (Align::TopRight, 94.0)] {
        let mut picture = written("wider\no", MIDDLE, &TextStyle::new(20.0).align(align));
        picture.pixels[..200 * 127].fill(0);
        let second_line = inked(&picture);
        assert!(((second_line.min.x + second_line.max.x) / 2.0 - x).abs() <= 1.0, "{align:?}");
    }
}

#[test]
fn a_glyph_looks_the_same_cached_and_filled_as_a_path() {
    let [cached, filled] = [160.0, 160.01].map(|size| {
        let style = TextStyle::new(size).align(Align::Center);
        written("Q", Transform::at(MIDDLE).turned(0.3), &style)
    });
    assert!(cached.differences(&filled).all(|difference| difference < 64) && ink(&cached) > 1000.0);
}

#[test]
fn a_missing_character_is_a_hollow_box() {
    let picture = written("猫", MIDDLE, &TextStyle::new(50.0));
    let Bounds { min, max } = inked(&picture);
    let level = |at: Vec2| picture.at(at.x as usize, at.y as usize) & 255;
    assert_eq!(max - min, vec2(22.0, 35.0));
    assert_eq!([min, max - Vec2::ONE, (min + max) / 2.0].map(level), [255, 255, 0]);
}

#[test]
fn text_in_a_large_window_is_as_sharp_as_large_text() {
    let enlarged = render(&frame_in(vec2(50.0, 50.0), [200, 200], Color::BLACK, |canvas| {
        canvas.text("Sharp", vec2(2.0, 9.0), &TextStyle::new(15.0));
    }));
    assert!(enlarged == written("Sharp", vec2(8.0, 36.0), &TextStyle::new(60.0)));
}

#[test]
fn text_moves_by_fractions_of_a_pixel() {
    let center_of_ink = |x: f32| {
        let picture = written("o", vec2(x, 0.0), &TextStyle::new(14.0));
        let moment = |(at, pixel): (usize, &u32)| (at % 200) as f32 * (pixel & 255) as f32 / 255.0;
        picture.pixels.iter().enumerate().map(moment).sum::<f32>() / ink(&picture)
    };
    for shift in [0.25, 0.5, 0.75] {
        assert!((center_of_ink(10.0 + shift) - center_of_ink(10.0) - shift).abs() < 0.05);
    }
}

#[test]
fn turned_mirrored_and_enlarged_text_keeps_its_weight() {
    let (style, place) = (TextStyle::new(30.0).align(Align::Center), Transform::at(MIDDLE));
    let plain = ink(&written("e", place, &style));
    for (place, area) in
        [(place.turned(1.0), 1.0), (place.flipped_x(), 1.0), (place.scaled(6.0), 36.0)]
    {
        let ratio = ink(&written("e", place, &style)) / (plain * area);
        assert!((ratio - 1.0).abs() < 0.02, "{place:?}: {ratio}");
    }
    let upright = inked(&written("mmmm", place.turned(std::f32::consts::FRAC_PI_2), &style)).size();
    assert!(upright.y > 4.0 * upright.x);
}

#[test]
fn a_long_line_looks_the_same_joined_as_glyph_by_glyph_and_wherever_it_has_been() {
    // Without kerning, so that each digit is where it would be alone.
    let (line, style) = ("0123456789".repeat(11), TextStyle::new(8.0).outline(Color::WHITE, 1.0));
    let mut renderer = crate::CpuRenderer::new(retake_core::Workers::new(1));
    for at in [vec2(3.0, 2.0), vec2(9.0, 7.0), vec2(9.25, 7.0), vec2(-2.0, 7.0), vec2(3.0, 2.0)] {
        let joined = frame([520, 20], |canvas| canvas.text(&line, at, &style));
        let apart = frame([520, 20], |canvas| {
            for (place, digit) in line.char_indices() {
                canvas.text(digit, at + vec2(style.measure(&line[..place]).x, 0.0), &style);
            }
        });
        let picture = super::render_with(&mut renderer, &joined);
        assert!(picture == render(&joined) && ink(&picture) > 500.0);
        assert!(picture.differences(&render(&apart)).all(|difference| difference <= 2), "{at:?}");
    }
}
