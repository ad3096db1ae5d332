//! Pixel fonts and bitmap fonts.

use super::*;
use retake::draw::RichText;
use std::fs;

const RECORDS: [&str; 7] = [
    r#"info face="Two Letters" size=-4 bold=0 padding=0,0,0,0"#,
    "common lineHeight=5 base=4 scaleW=6 scaleH=3 pages=1 packed=0",
    r#"page id=0 file="two letters.png""#,
    "chars count=2",
    "char id=76 x=0 y=0 width=3 height=3 xoffset=0 yoffset=1 xadvance=4 page=0 chnl=15",
    "char id=84 x=3 y=0 width=3 height=3 xoffset=0 yoffset=1 xadvance=5 page=0 chnl=15",
    "kerning first=76 second=84 amount=-1",
];

fn dots() -> Font {
    Font::from_bytes(include_bytes!("../assets/files/dots5.ttf")).unwrap()
}

/// An L and a T.
fn letters() -> Image {
    Image::from_rows(&["#..###", "#...#.", "###.#."], &[('#', Color::WHITE)])
}

/// What is lit from `AT` on, as rows of `#` for white and `+` for any other colour.
fn rows(picture: &Image, width: u32, height: u32) -> Vec<String> {
    let sign = |x: u32, y: u32| match picture.pixel(AT.x as u32 + x, AT.y as u32 + y) {
        Color::BLACK => '.',
        Color::WHITE => '#',
        _ => '+',
    };
    (0..height).map(|y| (0..width).map(|x| sign(x, y)).collect()).collect()
}

fn load(file: &[u8]) -> retake::Result<Font> {
    let folder = tempfile::tempdir().unwrap();
    let fonts = folder.path().join("fonts");
    fs::create_dir(&fonts).unwrap();
    fs::write(fonts.join("two.fnt"), file).unwrap();
    let page = image::GrayImage::from_fn(6, 3, |x, y| image::Luma([letters().pixel(x, y).a]));
    page.save(fonts.join("two letters.png")).unwrap();
    game()
        .args(&["--assets", folder.path().to_str().unwrap()])
        .test(Empty)
        .try_font("fonts/two.fnt")
}

fn binary() -> Vec<u8> {
    let glyph =
        |id, x, advance| [id, 0, 0, 0, x, 0, 0, 0, 3, 0, 3, 0, 0, 0, 1, 0, advance, 0, 0, 15];
    let blocks: [&[u8]; 5] = [
        &[252, 255, 0, 0],
        &[5, 0, 4, 0, 6, 0, 3, 0, 1, 0, 0, 0, 4, 4, 4],
        b"two letters.png\0",
        &[glyph(76, 0, 4), glyph(84, 3, 5)].concat(),
        &[76, 0, 0, 0, 84, 0, 0, 0, 255, 255],
    ];
    let block = |(kind, block): (u8, &[u8])| [&[kind, block.len() as u8, 0, 0, 0], block].concat();
    b"BMF\x03".iter().copied().chain((1..).zip(blocks).flat_map(block)).collect()
}

#[test]
fn a_pixel_font_has_no_grey_wherever_it_is_placed_or_aligned() {
    for align in [Align::TopLeft, Align::Center, Align::BottomRight] {
        for (size, shift) in
            [(8.0, 0.0), (8.0, 0.3), (8.0, 0.5), (16.0, 0.75), (24.0, 0.25), (11.0, 0.5)]
        {
            let style = TextStyle::new(size).font(dots()).align(align);
            let at = vec2(100.0 + shift, 50.0 + shift);
            let pixels = lit(&showing(move |canvas| canvas.text("HIT", at, &style)).picture());
            assert!(pixels.iter().all(|pixel| pixel.2 == Color::WHITE), "{align:?} {size} {shift}");
            assert!(size == 11.0 || pixels.len() as f32 == 27.0 * (size / 8.0).powi(2));
        }
    }
}

#[test]
fn a_pixel_font_stays_sharp_in_bold_and_with_an_outline() {
    let style = TextStyle::new(8.0).font(dots());
    let plain = box_of(&written("I", &style), Color::WHITE);
    let outlined = written("I", &style.clone().outline(Color::RED, 1.0));
    assert!(lit(&outlined).iter().all(|pixel| [Color::RED, Color::WHITE].contains(&pixel.2)));
    assert_eq!(
        (box_of(&outlined, Color::WHITE), box_of(&outlined, Color::RED)),
        (plain, plain.grown(1.0))
    );

    let bold = showing(move |canvas| canvas.text(&RichText::new("[b]I[/b]"), AT, &style)).picture();
    assert!(lit(&bold).iter().all(|pixel| pixel.2 == Color::WHITE));
    assert_eq!(box_of(&bold, Color::WHITE).size(), plain.size() + vec2(1.0, 0.0));
}

#[test]
fn a_grid_font_is_drawn_pixel_for_pixel_in_either_case() {
    let style = TextStyle::new(3.0).font(Font::grid(&letters(), 3, 3, "LT"));
    assert_eq!(style.measure("T l\nL"), vec2(9.0, 6.0));
    assert_eq!(rows(&written("T l", &style), 9, 3), ["###...#..", ".#....#..", ".#....###"]);
    let outlined = written("L", &style.clone().outline(Color::RED, 1.0));
    assert_eq!(rows(&outlined, 5, 4), ["#+...", "#+++.", "###+.", "++++."]);
    let mut game = showing(move |canvas| canvas.text("TL", AT, &style));
    assert_eq!((game.texts(), game.warnings().len()), (vec!["TL".into()], 0));
    assert_panics(|| Font::grid(&letters(), 3, 3, "L\nT"), &["2 x 1 cells", "`T`"]);
}

#[test]
fn each_form_of_bmfont_gives_the_same_kerned_text() {
    let quoted = |word: &str| match word.split_once('=') {
        Some((name, value)) if !value.contains('"') => format!("{name}=\"{value}\""),
        _ => word.into(),
    };
    let tag =
        |record: &str| format!("<{}/>", Vec::from_iter(record.split(' ').map(quoted)).join(" "));
    let xml = format!("<?xml version=\"1.0\"?><font>{}</font>", RECORDS.map(tag).concat());
    let saved = format!("\u{feff}{}\r\n\r\n", RECORDS.join("\r\n\r\n"));
    for file in [RECORDS.join("\n").into_bytes(), saved.into_bytes(), xml.into_bytes(), binary()] {
        let style = TextStyle::new(4.0).font(load(&file).unwrap());
        assert_eq!(style.measure("LTL"), vec2(12.0, 5.0));
        let wanted = ["...........", "#..###..#..", "#...#...#..", "###.#...###"];
        assert_eq!(rows(&written("LTL", &style), 11, 4), wanted);
    }
}

#[test]
fn a_damaged_bmfont_names_the_cause() {
    let with = |old, new| load(RECORDS.join("\n").replace(old, new).as_bytes()).unwrap_err();
    assert_says(with("x=3", "x=three"), &["two.fnt", "line 6", "`x` is `three`"]);
    assert_says(with("x=3", "x=4"), &["character 84", "not within"]);
    assert_says(with("two letters", "two leters"), &["fonts/two leters.png", "did you mean"]);
    assert_says(with("packed=0", "packed=1"), &["colour channels"]);
    assert_says(load(b"{}").unwrap_err(), &["not a BMFont"]);
    for length in 0..binary().len() - 15 {
        assert!(load(&binary()[..length]).is_err(), "{length}");
    }
}
