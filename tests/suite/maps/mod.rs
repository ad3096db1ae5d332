//! Tiled maps, LDtk levels and maps made in code, on small files that each test writes.

mod drawing;
mod ldtk;
mod loading;
mod paving;
mod playing;
mod projects;
mod rooms;
mod routes;
mod slopes;

use crate::support::*;
use retake::{Result, prelude::*, testing::Playtest};
use std::fs;
use tempfile::TempDir;

/// Pictures in these tests are rows of these letters.
const COLORS: [(char, Color); 6] = [
    ('R', Color::rgb(255, 0, 0)),
    ('G', Color::rgb(0, 255, 0)),
    ('B', Color::rgb(0, 0, 255)),
    ('W', Color::rgb(255, 255, 255)),
    ('M', Color::rgb(255, 0, 255)),
    ('_', Color::rgb(0, 0, 0)),
];

/// Four tiles of 2 x 2 pixels: red, green, one with four colours, and one that is half magenta.
const SMALL_TILES: [&str; 2] = ["RRGGRGMR", "RRGGBWRM"];

/// A folder of assets that has `small.png`, and `large.png` with eight white tiles of 16 x 16.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.save("small.png", &Image::from_rows(&SMALL_TILES, &COLORS));
        folder.save("large.png", &Image::from_fn(128, 16, |_, _| Color::WHITE));
        folder
    }

    fn save(&self, name: &str, picture: &Image) {
        let pixels = image::RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
            let Color { r, g, b, a, .. } = picture.pixel(x, y);
            image::Rgba([r, g, b, a])
        });
        pixels.save(self.0.path().join(name)).unwrap();
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn start(&self, game: Game) -> Playtest {
        let assets = self.0.path().to_str().unwrap();
        game.background(Color::rgb(0, 0, 0)).args(&["--assets", assets]).test(Empty)
    }

    fn try_load(&self, tmx: impl AsRef<[u8]>) -> Result<Map> {
        self.write("level.tmx", tmx);
        self.start(game()).try_load_map("level.tmx")
    }

    fn play(&self, game: Game, tmx: &str) -> Playtest {
        self.show(game, self.try_load(tmx).unwrap())
    }

    /// A game on a map, whose camera is free and has (0, 0) at its top left.
    fn show(&self, game: Game, map: Map) -> Playtest {
        let mut game = self.start(game);
        game.act(|world| {
            world.set_map(map);
            world.camera_mut().bounds = None;
        });
        game
    }
}

/// A map of square cells. `settings` are more attributes.
fn tmx([columns, rows]: [u32; 2], cell: u32, settings: &str, contents: &str) -> String {
    format!(
        "<map width='{columns}' height='{rows}' tilewidth='{cell}' tileheight='{cell}' {settings}>\n\
         {contents}</map>"
    )
}

/// The tileset of `small.png` if `cell` is 2, or of `large.png`.
fn tileset(cell: u32, contents: &str) -> String {
    let name = if cell == 2 { "small" } else { "large" };
    format!(
        "<tileset firstgid='1' name='{name}' tilewidth='{cell}' tileheight='{cell}'>\
         <image source='{name}.png' trans='ff00ff'/>{contents}</tileset>"
    )
}

fn layer(settings: &str, csv: &str) -> String {
    format!("<layer {settings}><data encoding='csv'>{csv}</data></layer>")
}

fn flag(name: &str, value: bool) -> String {
    format!("<properties><property name='{name}' type='bool' value='{value}'/></properties>")
}

/// The screen as letters, with a space between rows.
fn letters(game: &mut Playtest) -> String {
    let picture = game.picture();
    let letter = |color| COLORS.iter().find(|known| known.1 == color).map_or('?', |known| known.0);
    let row = |y| String::from_iter((0..picture.width()).map(|x| letter(picture.pixel(x, y))));
    Vec::from_iter((0..picture.height()).map(row)).join(" ")
}

fn look_at(game: &mut Playtest, point: Vec2, zoom: f32) -> &mut Playtest {
    game.act(|world| {
        world.camera_mut().zoom = zoom;
        world.camera_mut().teleport(point);
    });
    game.run(1)
}
