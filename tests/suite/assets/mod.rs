//! Finding and decoding files.

mod aseprite;
mod data;
mod pictures;
mod slices;

use crate::support::*;
use image::{Delay, Frame, ImageFormat, RgbImage, Rgba, RgbaImage, codecs::gif::GifEncoder};
use retake::draw::Animation;
use retake::{Dice, prelude::*, testing::Playtest};
use std::{fs, io::Cursor};
use tempfile::TempDir;

fn with_files(files: &[(&str, &[u8])]) -> (Playtest, TempDir) {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("Art")).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    (game().args(&["--assets", folder.path().to_str().unwrap()]).test(Empty), folder)
}

fn encoded(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(width, height, image::Rgb([200, 100, 40]))
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

fn pixels(image: &Image) -> Vec<Vec<Color>> {
    let row = |y| (0..image.width()).map(|x| image.pixel(x, y)).collect();
    (0..image.height()).map(row).collect()
}

fn reds_each_tenth(sheet: Sheet) -> [u8; 5] {
    let mut animation = Animation::from(sheet);
    [(); 5].map(|()| (animation.image().pixel(0, 0).r, animation.advance(0.1)).0)
}

#[test]
fn each_picture_format_loads_whatever_its_name_and_only_once() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp] {
        let (game, folder) = with_files(&[("Art/tile.png", &encoded(8, 4, format))]);
        let image = game.image("Art/tile.png");
        assert!(
            image.size() == vec2(8.0, 4.0) && image.pixel(3, 3).g.abs_diff(100) < 4,
            "{format:?}"
        );
        drop(folder);
        assert_eq!(game.image("Art/tile.png"), image);
    }
}

#[test]
fn aseprite_and_gif_files_keep_their_tags_and_times() {
    let mut gif = Vec::new();
    let frame = |(red, time)| {
        Frame::from_parts(
            RgbaImage::from_pixel(1, 1, Rgba([red, 0, 0, 255])),
            0,
            0,
            Delay::from_numer_denom_ms(time, 1),
        )
    };
    GifEncoder::new(&mut gif).encode_frames([(10, 300), (20, 0)].map(frame)).unwrap();
    let (game, _folder) = with_files(&[("a.aseprite", &aseprite::three_frames()), ("b.gif", &gif)]);
    assert!(game.sheet("a.aseprite").clips().eq(["back"]));
    assert_eq!(reds_each_tenth(game.sheet("a.aseprite")), [2, 1, 1, 0, 2]);
    assert_eq!(reds_each_tenth(game.sheet("b.gif")), [10, 10, 10, 20, 10]);
}

#[test]
fn another_letter_case_or_slash_finds_the_same_file() {
    let (game, _folder) = with_files(&[("Art/Hero.PNG", &encoded(3, 3, ImageFormat::Png))]);
    for name in ["art/hero.png", "Art\\Hero.PNG", "./Art/../Art/Hero.PNG"] {
        assert_eq!(game.image(name).width(), 3);
    }
}

#[test]
fn a_folder_lists_its_accents_in_one_form() {
    let (game, _folder) = with_files(&[("Art/e\u{301}te\u{301}.txt", b"warm")]);
    assert_eq!(*game.list_files("Art"), ["Art/\u{e9}t\u{e9}.txt"]);
    assert_eq!(&*game.load_text(&game.list_files("Art")[0]), "warm");
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_differ_only_in_case_are_both_named() {
    let (game, _folder) = with_files(&[("hero.png", b""), ("HERO.png", b"")]);
    assert_says(game.try_image("Hero.png").unwrap_err(), &["`hero.png`", "`HERO.png`"]);
}

#[test]
fn a_missing_damaged_or_huge_asset_is_named_with_the_cause() {
    let (png, wide) = (encoded(64, 64, ImageFormat::Png), encoded(20_000, 16, ImageFormat::Png));
    let (mut game, folder) = with_files(&[
        ("Art/hero.png", &png[..60]),
        ("wide.png", &wide[..200]),
        ("note.txt", b"hello"),
    ]);
    fs::File::create(folder.path().join("vast.png")).unwrap().set_len(1 << 30).unwrap();
    let place = folder.path().to_str().unwrap();
    for (name, parts) in [
        ("hreo.png", ["`Art/hero.png`", place]),
        ("Art/hero.png", ["damaged", "cut off"]),
        ("wide.png", ["20000 x 16", "8192"]),
        ("vast.png", ["limit", "256 MiB"]),
        ("note.txt", ["not a PNG", "Aseprite"]),
    ] {
        assert_says(game.try_image(name).unwrap_err(), &[name, parts[0], parts[1]]);
    }
    assert_says(game.try_font("note.txt").unwrap_err(), &["note.txt", "TTF"]);
    assert_says(game.try_sound("note.txt").unwrap_err(), &["note.txt", "WAV"]);
    game.act(|world| {
        world.schedule(None, wait(0.1).then(run(|world| _ = world.image("hreo.png"))))
    });
    assert_panics(|| game.run(9), &["tick 5", "cannot load `hreo.png`"]);
}

#[test]
fn damaged_pictures_give_errors_and_never_panic() {
    let (dice, (game, folder)) = (Dice::new(9), with_files(&[]));
    let stills = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp]
        .map(|format| encoded(4, 4, format));
    let bitmaps = pictures::bitmaps().map(|(_, file)| file);
    let drawings = aseprite::FILES.map(|(_, file)| file.to_vec());
    let originals = [&stills[..], &bitmaps, &drawings, &[aseprite::three_frames()]].concat();
    let mut refused = 0;
    for (number, original) in originals.into_iter().cycle().take(2000).enumerate() {
        let (mut bytes, name) = (original, number.to_string());
        let at = dice.random(0..bytes.len());
        if dice.chance(0.3) {
            bytes.truncate(at)
        } else {
            bytes[at] = [0, 1, 2, 3, 7, 255][dice.random(0..6)]
        }
        fs::write(folder.path().join(&name), bytes).unwrap();
        refused += u32::from(game.try_image(&name).is_err());
        _ = game.try_sheet(&name);
    }
    assert!((600..1600).contains(&refused), "{refused}");
}
