//! The layout of the arena. Edit the map to make your own.

use crate::crates::Crate;
use crate::cube::Cube;
use crate::fox::Fox;
use crate::goal::{Door, Gem};
use crate::style::{HINT, INK};
use crate::terrain;
use retake::prelude::*;

pub const TILE: f32 = 32.0;
pub const BOUNDS: Rect = Rect::new(0.0, 0.0, MAP[0].len() as f32 * TILE, MAP.len() as f32 * TILE);
/// The seed decides which of the `c` places they start in.
const CUBES: usize = 7;

/// The fox can jump up two tiles, and one more for each crate that it stands on.
///
/// `=` grass, `#` rock, `~` ice, `^` spikes, `-` plank, `>` ferry, `|` lift, `*` gem, `D` door,
/// `F` fox, `c` cube, and crates of `W` wood, `M` metal, `I` ice and `R` rubber.
const MAP: [&str; 21] = [
    "#..................................................#",
    "#..................................................#",
    "#........................*.........................#",
    "#..................................................#",
    "#..........*....................*..................#",
    "#...............M.c.W..............................#",
    "#.D..W.c.......=======.............................#",
    "#=======..---..#######.............................#",
    "########.....................c.W..c................#",
    "#........---............|||..=======..---..........#",
    "#..........c.................#######........c......#",
    "#.........---.......*......................---...*.#",
    "#.................................................c#",
    "#......---................*.............*.......===#",
    "#...............................................####",
    "#..---..*.........M.............I..................#",
    "#................====>>>.......===.................#",
    "#......---....W..####^^^^^^^^^^###=................#",
    "#..F........W.W..##################.cI..I.c..M.R..c#",
    "#================##################~~~~~~~~~~======#",
    "####################################################",
];

/// Each with its place, in tiles.
const SIGNS: [(&str, Vec2); 5] = [
    ("Hold {jump} to\njump higher", vec2(4.5, 16.3)),
    (
        "Push a crate, or lift it with {lift}.\n{move.down} and {lift} sets it down gently.",
        vec2(13.7, 14.2),
    ),
    ("Land on a cube,\nor throw a crate at it", vec2(34.0, 13.5)),
    ("Stack crates to climb", vec2(40.5, 16.5)),
    ("Rubber is springy", vec2(47.5, 16.5)),
];

pub fn build(world: &mut World) {
    let mut dens = Vec::new();
    for (row, line) in MAP.iter().enumerate() {
        let mut x = 0.0;
        // Like tiles in a row become one body, so that there are fewer to collide with.
        for run in line.as_bytes().chunk_by(|a, b| a == b && b"=#~^->|".contains(a)) {
            let area = Rect::new(x, row as f32 * TILE, run.len() as f32 * TILE, TILE);
            match run[0] {
                b'c' => dens.push(area.center()),
                symbol => place(world, symbol, area),
            }
            x = area.right();
        }
    }
    world.dice().shuffle(&mut dens);
    for &den in dens.iter().take(CUBES) {
        Cube::place(world, den);
    }
    world.show(Overlay::Map, |canvas, world| {
        let Some(fox) = world.first::<Fox>() else { return };
        let distance = |tile: Vec2| (tile.x * TILE - fox.position.x).abs();
        let nearest = SIGNS.iter().map(|sign| distance(sign.1)).fold(f32::MAX, f32::min);
        // A phone enlarges the words, and then has room for only one sign.
        for (text, tile) in SIGNS {
            if !canvas.by_touch() || distance(tile) == nearest {
                let style = canvas.readable(&HINT).outline(INK, 1.0);
                canvas.text(world.input().hint(text), tile * TILE, &style);
            }
        }
    });
}

fn place(world: &mut World, symbol: u8, area: Rect) {
    let at = area.center();
    match symbol {
        b'=' => terrain::ground(world, area, "grass", 1.0),
        b'#' => terrain::ground(world, area, "rock", 1.0),
        b'~' => terrain::ground(world, area, "ice", 0.12),
        b'^' => terrain::spikes(world, area),
        b'-' => terrain::plank(world, area),
        b'>' => terrain::shuttle(world, area, vec2(7.0 * TILE, 0.0)),
        b'|' => terrain::shuttle(world, area, vec2(0.0, -4.0 * TILE)),
        b'*' => Gem::place(world, at),
        b'D' => Door::place(world, at),
        b'F' => Fox::place(world, at),
        b'W' => Crate::Wood.place(world, at),
        b'M' => Crate::Metal.place(world, at),
        b'I' => Crate::Ice.place(world, at),
        b'R' => Crate::Rubber.place(world, at),
        _ => {}
    }
}
