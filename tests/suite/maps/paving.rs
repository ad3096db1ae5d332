//! Maps whose tiles leave no gap, so that any seam between them shows.

use retake::prelude::*;

/// A map's settings, and a cell's width and height.
pub type Orientation = (&'static str, [u32; 2]);

pub const ORIENTATIONS: [Orientation; 6] = [
    ("orientation='orthogonal'", [16, 16]),
    ("orientation='isometric'", [16, 8]),
    ("orientation='staggered' staggeraxis='y' staggerindex='odd'", [16, 8]),
    ("orientation='staggered' staggeraxis='x' staggerindex='even'", [16, 8]),
    ("orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='8'", [16, 16]),
    ("orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='8'", [16, 16]),
];

#[derive(Clone, Debug)]
struct Loading;

impl Scene for Loading {}

/// A map of 24 x 24 cells, each with a green tile of just the cell's shape.
pub fn paving((settings, [width, height]): Orientation) -> Map {
    let folder = tempfile::tempdir().unwrap();
    let load = |contents: &str| {
        let size = format!("width='24' height='24' tilewidth='{width}' tileheight='{height}'");
        let tmx = format!("<map {size} {settings}>{contents}</map>");
        std::fs::write(folder.path().join("paving.tmx"), tmx).unwrap();
        let game = Game::new("Paving").args(&["--assets", folder.path().to_str().unwrap()]);
        game.test(Loading).try_load_map("paving.tmx").unwrap()
    };
    let (bare, cell) = (load(""), Cell::new(2, 2));
    let corner = bare.center_of(cell) - bare.cell_size() / 2.0;
    let tile = image::RgbaImage::from_fn(width, height, |x, y| {
        let inside = bare.cell_at(corner + vec2(x as f32 + 0.51, y as f32 + 0.5)) == cell;
        image::Rgba(if inside { [0, 255, 0, 255] } else { [0; 4] })
    });
    tile.save(folder.path().join("paving.png")).unwrap();
    let layer = format!("<layer><data encoding='csv'>{}</data></layer>", "1,".repeat(24 * 24));
    load(&(layer + "<tileset><tile id='0'><image source='paving.png'/></tile></tileset>"))
}
