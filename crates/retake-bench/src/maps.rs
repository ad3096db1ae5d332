//! How the costs of a map grow with its size: a frame, loading, and a snapshot after an edit.

use crate::process::resident_kib;
use crate::samples::Samples;
use crate::ticks::Empty;
use retake::prelude::*;
use retake::{Dice, Error, Result, testing::Playtest};
use serde_json::{Value, json};
use std::{fs, hint::black_box, path::Path, time::Instant};

/// The side of the small map, in cells. It still fills the screen.
const SMALL: usize = 64;
/// Two layers of this side are within the limit on cells.
const LARGEST: usize = 4096;
const TILES: u32 = 8;
const SNAPSHOTS: usize = 20_000;

/// `side` is the large map's, in cells.
pub fn run(side: usize) -> Result<Value> {
    if !(4 * SMALL..=LARGEST).contains(&side) {
        return Err(Error::new(format!("a map's side is from {} to {LARGEST}", 4 * SMALL)));
    }
    let (folder, sides) = (tempfile::tempdir()?, [SMALL, side / 4, side / 2, side]);
    let folder = folder.path();
    let tileset = Game::new("Tiles").size(16 * TILES, 16).background(Color::GREEN);
    tileset.test(Empty).screenshot(folder.join("tiles.png"));
    for side in sides {
        fs::write(folder.join(format!("{side}.tmx")), tmx(side))?;
    }

    let mut games = [SMALL, side].map(|side| playing(folder, side));
    let snapshots = snapshots(&mut games[1])?;
    // A tick and its pixels; and a tick and its draw list, which is the part that reads the map.
    let [small_frame, frame] = side_by_side(&mut games, |game| drop(game.run(1).picture()));
    let [small_list, list] = side_by_side(&mut games, |game| drop(game.run(1).texts()));
    Ok(json!({
        "frame_ms": frame,
        "small_frame_ms": small_frame,
        "frame_ratio": frame / small_frame,
        "record_ms": list,
        "small_record_ms": small_list,
        "record_ratio": list / small_list,
        "loads": Vec::from_iter(sides[1..].iter().map(|&side| load(folder, side))),
        "snapshots": snapshots,
    }))
}

/// A full layer of ground, and a wall in one cell of ten.
fn tmx(side: usize) -> String {
    let dice = Dice::new(1);
    let layers = [("ground", 1.0), ("walls", 0.1)].map(|(name, share)| {
        let cell = |_| if dice.chance(share) { dice.random(1..=TILES) } else { 0 };
        let cells = (0..side * side).map(cell).flat_map(|tile| [(b'0' + tile as u8) as char, ',']);
        let csv = String::from_iter(cells);
        format!("<layer name='{name}'><data encoding='csv'>{csv}</data></layer>")
    });
    format!(
        "<map width='{side}' height='{side}' tilewidth='16' tileheight='16'>\
         <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>\
         {}</map>",
        layers.concat()
    )
}

fn with_assets(folder: &Path) -> Playtest {
    let game = Game::new("Bench").size(960, 540).pixel_art();
    game.args(&["--assets", &folder.to_string_lossy()]).test(Empty)
}

fn playing(folder: &Path, side: usize) -> Playtest {
    let mut game = with_assets(folder);
    game.act(|world| {
        world.set_map(world.load_map(&format!("{side}.tmx")));
        let middle = world.bounds().center();
        world.camera_mut().teleport(middle);
    });
    game
}

/// The median milliseconds for each game. They take turns, so that the machine's moods cancel out.
fn side_by_side(games: &mut [Playtest; 2], work: impl Fn(&mut Playtest)) -> [f64; 2] {
    let mut times = [Samples::default(), Samples::default()];
    for turn in 0..800 {
        let start = Instant::now();
        work(&mut games[turn % 2]);
        times[turn % 2].add(start.elapsed());
    }
    times.map(|times| times.percentile(50))
}

fn load(folder: &Path, side: usize) -> Value {
    let mut times = Samples::default();
    for _ in 0..5 {
        let (game, start) = (with_assets(folder), Instant::now());
        black_box(game.load_map(&format!("{side}.tmx")));
        times.add(start.elapsed());
    }
    let (milliseconds, cells) = (times.percentile(50), 2 * side * side);
    json!({ "side": side, "load_ms": milliseconds, "ns_per_cell": milliseconds * 1e6 / cells as f64 })
}

/// Keeps many snapshots of the whole game, as time travel does: each after one edit, and then
/// with none between them.
fn snapshots(game: &mut Playtest) -> Result<Value> {
    let (dice, mut kept) = (Dice::new(2), Vec::with_capacity(2 * SNAPSHOTS));
    let mut measure = |edits: bool| -> Result<Value> {
        let (before, start) = (resident_kib()?, Instant::now());
        for _ in 0..SNAPSHOTS {
            if edits {
                game.act(|world| {
                    let map = world.map_mut();
                    let cell = Cell::new(dice.random(0..map.columns()), dice.random(0..map.rows()));
                    let tile = map.tile("ground", cell).map(Tile::flipped_x);
                    map.set_tile("ground", cell, tile);
                });
            }
            kept.push(game.clone());
        }
        let microseconds = start.elapsed().as_secs_f64() * 1e6 / SNAPSHOTS as f64;
        let bytes = resident_kib()?.saturating_sub(before) * 1024 / SNAPSHOTS as u64;
        Ok(json!({ "us": microseconds, "bytes": bytes }))
    };
    Ok(json!({ "after_one_edit": measure(true)?, "after_no_edit": measure(false)? }))
}
