//! A large LDtk project: opening one of its levels, and walking through them all and back.

use crate::samples::Samples;
use crate::ticks::Empty;
use retake::prelude::*;
use retake::{Dice, Error, Result, testing::Playtest};
use serde_json::{Value, json};
use std::{fs, hint::black_box, path::Path, time::Instant};

/// A level fills the screen.
const COLUMNS: u32 = 40;
const ROWS: u32 = 23;
const CELL: u32 = 16;
const WIDTH: u32 = COLUMNS * CELL;
const HEIGHT: u32 = ROWS * CELL;
const BATS: u32 = 20;

#[derive(Clone, Debug)]
struct Hero;

impl Actor for Hero {}

#[derive(Clone, Debug)]
struct Bat;

impl Actor for Bat {}

#[derive(Clone, Debug)]
struct Room(String);

impl Scene for Room {
    fn create(&mut self, world: &mut World) {
        world.set_map(world.load_map(&self.0));
        world.keep_as(&self.0);
        world.populate(&Factory::new().make("Bat", |it, _| (Bat, it.body())));
        if world.first::<Hero>().is_none() {
            world.spawn(Hero, Body::rect(8.0, 8.0).at(vec2(8.0, 8.0)));
        }
    }

    fn update(&mut self, world: &mut World) {
        if let Some(hero) = world.first::<Hero>().map(Body::id)
            && let Some(exit) = world.exit_taken(hero)
        {
            world.carry_through(hero, &exit);
            world.visit(&exit.path, Room(exit.path.clone())).slide(-exit.direction, 0.3);
        }
    }
}

pub fn run(count: usize) -> Result<Value> {
    if !(2..=1000).contains(&count) {
        return Err(Error::new("a project has from 2 to 1000 levels"));
    }
    let (folder, middle) = (tempfile::tempdir()?, count / 2);
    let folder = folder.path();
    let picture = |name: &str, [width, height]: [u32; 2]| {
        let game = Game::new("Picture").size(width, height).background(Color::GREEN);
        _ = game.test(Empty).screenshot(folder.join(name));
    };
    picture("tiles.png", [16 * CELL; 2]);
    picture(&format!("{middle}.png"), [WIDTH, HEIGHT]);
    let levels = Vec::from_iter((0..count).map(level));
    fs::write(folder.join("one.ldtk"), project(&levels))?;
    let apart = levels.iter().enumerate().map(|(number, level)| {
        fs::write(folder.join(format!("{number}.ldtkl")), level)?;
        Ok(format!(r#"{{{}, "externalRelPath": "{number}.ldtkl"}}"#, heading(number)))
    });
    fs::write(folder.join("apart.ldtk"), project(&apart.collect::<Result<Vec<_>>>()?))?;

    // The other levels' pictures are not there yet, so to read one would be an error.
    let [open, open_apart] = ["one", "apart"].map(|name| {
        let mut times = Samples::default();
        for _ in 0..5 {
            let (game, start) = (with_assets(folder), Instant::now());
            black_box(game.try_load_map(&format!("{name}.ldtk#Room_{middle}"))?);
            times.add(start.elapsed());
        }
        Ok::<_, Error>(times.percentile(50))
    });
    let (open, open_apart) = (open?, open_apart?);
    let game = with_assets(folder);
    let opening =
        (0..count).filter(|it| game.try_load_map(&format!("apart.ldtk#Room_{it}")).is_ok());
    let opening = opening.count();
    for number in (0..count).filter(|&number| number != middle) {
        fs::copy(folder.join(format!("{middle}.png")), folder.join(format!("{number}.png")))?;
    }
    Ok(json!({
        "project_mb": fs::metadata(folder.join("one.ldtk"))?.len() as f64 / 1e6,
        "levels_that_open_with_one_levels_pictures": opening,
        "one_file": walk(folder, "one.ldtk", count, open)?,
        "separate_files": walk(folder, "apart.ldtk", count, open_apart)?,
    }))
}

fn with_assets(folder: &Path) -> Playtest {
    let game = Game::new("Bench").size(WIDTH, HEIGHT).pixel_art();
    game.args(&["--assets", &folder.to_string_lossy()]).test(Empty)
}

/// Times each tick in which the room changes, with its draw list: out through new rooms, each of
/// which is read and has a picture decoded, and back through kept ones.
fn walk(folder: &Path, project: &str, count: usize, open: f64) -> Result<Value> {
    let mut game = with_assets(folder);
    game.act(|world| _ = world.go(Room(format!("{project}#Room_0"))));
    let hero = game.first::<Hero>().map(Body::id).expect("the first room has a hero");
    let mut times = [Samples::default(), Samples::default()];
    let (out, back) = ((1..count).map(|room| (0, room)), (0..count - 1).map(|room| (1, room)));
    for (way, room) in out.chain(back.rev()) {
        let beyond = vec2([WIDTH as f32 + 8.0, -8.0][way], 8.0);
        game.act(|world| world.body_mut(hero).expect("it is carried").teleport(beyond));
        let start = Instant::now();
        black_box(game.run(1).texts());
        times[way].add(start.elapsed());
        if game.run(20).map().level().name() != format!("Room_{room}") {
            return Err(Error::new(format!("the hero did not reach room {room}")));
        }
    }
    let [new, kept] = times;
    Ok(json!({
        "open_ms": open,
        "new_room_ms": new.percentile(50),
        "slowest_new_room_ms": new.slowest(),
        "kept_room_ms": kept.percentile(50),
        "slowest_kept_room_ms": kept.slowest(),
        "snapshot_us": Samples::of(|| drop(black_box(game.clone()))).percentile(50) * 1e3,
    }))
}

fn project(levels: &[String]) -> String {
    let definitions = json!({
        "tilesets": [{"uid": 1, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": CELL}],
        "layers": [{"uid": 2, "intGridValues": [{"value": 1, "identifier": "wall"}]}],
    });
    format!(
        r#"{{"jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal", "defs": {definitions},
        "levels": [{}]}}"#,
        levels.join(",")
    )
}

fn heading(number: usize) -> String {
    format!(r#""identifier": "Room_{number}", "pxWid": {WIDTH}, "pxHei": {HEIGHT}"#)
}

/// A picture of its own, a full layer of tiles, auto-tiled walls in a third of its cells, and bats.
fn level(number: usize) -> String {
    let dice = Dice::new(number as u64);
    let tile = |cell: u32| {
        let (x, y, id) = (cell % COLUMNS * CELL, cell / COLUMNS * CELL, dice.random(0..256u32));
        let (left, top) = (id % 16 * CELL, id / 16 * CELL);
        format!(r#"{{"px":[{x},{y}],"src":[{left},{top}],"f":0,"t":{id},"d":[{cell}],"a":1}}"#)
    };
    let values = Vec::from_iter((0..COLUMNS * ROWS).map(|_| u8::from(dice.chance(0.33))));
    let walls = (0..COLUMNS * ROWS).filter(|&cell| values[cell as usize] == 1);
    let [walls, floor] = [Vec::from_iter(walls), Vec::from_iter(0..COLUMNS * ROWS)]
        .map(|cells| Vec::from_iter(cells.into_iter().map(tile)).join(","));
    let bats = Value::from_iter((0..BATS).map(|bat| {
        json!({"__identifier": "Bat", "px": [bat * 2 * CELL, 99], "width": 8, "height": 8,
            "fieldInstances": [{"__identifier": "speed", "__type": "Float", "__value": 1.5}]})
    }));
    let tiled = format!(r#""__gridSize": {CELL}, "__tilesetDefUid": 1"#);
    format!(
        r#"{{{}, "bgRelPath": "{number}.png", "__bgPos": {{"scale": [1, 1]}}, "layerInstances": [
        {{"__identifier": "Things", "__type": "Entities", "__gridSize": {CELL}, "entityInstances": {bats}}},
        {{"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 2, {tiled},
            "intGridCsv": {values:?}, "autoLayerTiles": [{walls}]}},
        {{"__identifier": "Floor", "__type": "Tiles", {tiled}, "gridTiles": [{floor}]}}]}}"#,
        heading(number)
    )
}
