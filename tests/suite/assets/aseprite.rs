//! What the Aseprite editor can save.

use super::with_files;
use crate::support::*;
use retake::draw::Animation;
use retake::prelude::*;
use std::{fs, path::Path};

macro_rules! files {
    ($($name:literal),+) => { [$(($name, include_bytes!(concat!("files/", $name, ".aseprite")))),+] };
}

/// Each is 4 x 4, and uses one of the editor's rarer features.
pub const FILES: [(&str, &[u8]); 8] = files![
    "group-opacity",
    "indexed-clear255",
    "palette-per-frame",
    "pingpong-reverse",
    "reference",
    "tile-flip-x",
    "wide-pixels",
    "zindex"
];

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let rest = parts.concat();
    [(rest.len() as u32 + 4).to_le_bytes().to_vec(), rest].concat()
}

pub fn named(name: &str) -> Vec<u8> {
    [words(&[name.len() as u16]), name.into()].concat()
}

pub fn layer(blend_mode: u16) -> Vec<u8> {
    sized(&[words(&[0x2004, 1, 0, 0, 0, 0, blend_mode, 255, 0]), named("layer")])
}

fn group(is_visible: bool, depth: u16) -> Vec<u8> {
    sized(&[words(&[0x2004, is_visible.into(), 1, depth, 0, 0, 0, 255, 0]), named("group")])
}

/// It says that it is `side` pixels square, and holds one.
pub fn cel(layer: u16, side: u16, pixel: [u8; 4]) -> Vec<u8> {
    sized(&[words(&[0x2005, layer, 0, 0, 255, 0, 0, 0, 0, side, side]), pixel.into()])
}

/// A file of one pixel, from each frame's milliseconds and chunks.
pub fn file(frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut bytes = words(&[0xa5e0, frames.len() as u16, 1, 1, 32, 1]);
    bytes.resize(124, 0);
    for (time, chunks) in frames {
        bytes.extend(sized(&[
            words(&[0xf1fa, chunks.len() as u16, *time, 0, 0, 0]),
            chunks.concat(),
        ]));
    }
    sized(&[bytes])
}

/// Frames of 100, 200 and 100 ms, with a tag that plays them backward.
pub fn three_frames() -> Vec<u8> {
    let tags = sized(&[words(&[0x2018, 1, 0, 0, 0, 0, 0, 2]), vec![1], vec![0; 12], named("back")]);
    let red = |red| cel(0, 1, [red, 0, 0, 255]);
    file(&[(100, vec![layer(0), tags, red(0)]), (200, vec![red(1)]), (100, vec![red(2)])])
}

fn sheet(name: &str) -> Sheet {
    with_files(&FILES).0.sheet(name)
}

fn only_pixel(chunks: Vec<Vec<u8>>) -> retake::Result<Color> {
    let (game, _folder) = with_files(&[("one", &file(&[(100, chunks)]))]);
    game.try_image("one").map(|image| image.pixel(0, 0))
}

#[test]
fn a_ping_pong_can_start_from_its_end() {
    let mut animation = Animation::from(sheet("pingpong-reverse"));
    animation.play("sway");
    let frames = [(); 7].map(|()| (animation.frame(), animation.advance(0.1)).0);
    assert_eq!(frames, [3, 2, 1, 0, 1, 2, 3]);
}

#[test]
fn a_frame_is_drawn_as_the_editor_draws_it() {
    for (name, frame, [x, y], color) in [
        ("reference", 0, [0, 0], RED),
        ("zindex", 0, [0, 0], RED),
        ("tile-flip-x", 0, [3, 0], RED),
        ("group-opacity", 0, [0, 0], Color::rgba(255, 0, 0, 128)),
        ("palette-per-frame", 0, [0, 0], RED),
        ("palette-per-frame", 1, [0, 0], BLUE),
        ("indexed-clear255", 0, [0, 3], Color::TRANSPARENT),
        ("wide-pixels", 0, [3, 3], RED),
    ] {
        assert_eq!(sheet(name).frames()[frame].pixel(x, y), color, "{name}");
    }
}

#[test]
fn a_hidden_group_hides_its_layers() {
    let mut inner = layer(0);
    inner[10] = 1;
    for (is_visible, color) in [(true, RED), (false, Color::TRANSPARENT)] {
        let chunks = vec![group(is_visible, 0), inner.clone(), cel(1, 1, [255, 0, 0, 255])];
        assert_eq!(only_pixel(chunks).unwrap(), color);
    }
}

#[test]
fn a_cel_may_have_no_pixels() {
    let compressed = sized(&[words(&[0x2005, 0, 0, 0]), vec![255, 2], vec![0; 12]]);
    assert_eq!(only_pixel(vec![layer(0), compressed]).unwrap(), Color::TRANSPARENT);
}

#[test]
fn layers_blend_by_their_modes() {
    let (back, front) = ([204, 102, 0, 255], [51, 153, 255, 255]);
    for (name, mode, [red, green, blue]) in [
        ("multiply", 1, [41, 61, 0]),
        ("screen", 2, [214, 194, 255]),
        ("darken", 4, [51, 102, 0]),
        ("lighten", 5, [204, 153, 255]),
        ("colour dodge", 6, [255, 255, 0]),
        ("hard light", 8, [82, 133, 255]),
        ("difference", 10, [153, 51, 255]),
        ("exclusion", 11, [173, 133, 255]),
        ("addition", 16, [255, 255, 255]),
        ("subtraction", 17, [153, 0, 0]),
        ("division", 18, [255, 170, 0]),
    ] {
        let chunks = vec![layer(0), layer(mode), cel(0, 1, back), cel(1, 1, front)];
        assert_eq!(only_pixel(chunks).unwrap(), Color::rgb(red, green, blue), "{name}");
    }
}

#[test]
fn a_file_that_promises_too_much_is_refused_with_the_cause() {
    let black = [0, 0, 0, 255];
    for (chunks, cause) in [
        (vec![layer(0), cel(0, 65_535, black)], "its layers come to more than the limit"),
        (vec![layer(0), cel(0, 9000, black)], "a layer or a tileset has more than the limit"),
        (vec![layer(0), cel(0, 2, black)], "cut off"),
        (vec![layer(0), cel(1, 1, black)], "a layer that is not there"),
        (vec![layer(99), cel(0, 1, black)], "blend mode 99"),
        ((0..40).map(|depth| group(true, depth)).collect(), "more than 32 deep"),
    ] {
        assert_says(only_pixel(chunks).unwrap_err(), &["`one`", cause]);
    }
}

#[test]
#[ignore = "needs other people's files: ASEPRITE_CORPUS names a folder with a frames.tsv"]
fn every_frame_of_the_corpus_equals_the_editors_export() {
    let folder = std::env::var("ASEPRITE_CORPUS").unwrap();
    let game = game().args(&["--assets", &folder]).test(Empty);
    let table = fs::read_to_string(Path::new(&folder).join("frames.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for line in table.lines().skip(1) {
        let [name, frame, export] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let drawn = game.sheet(name).frames()[frame.parse::<usize>().unwrap()].clone();
        assert!(super::pixels(&drawn) == super::pixels(&game.image(export)), "{line}");
    }
}
