//! The level: snow, old walls, and where things start.

use retake::Dice;
use retake::prelude::*;

const CELL: u32 = 32;
/// `K` is the keeper, `B` a brazier, and `W` a place that wraiths come from.
const ROWS: &[&str] = &[
    "####################################",
    "#W.......#...........#............W#",
    "#........#..#.....#..#...###.###...#",
    "#...B....#.....B.........#.....#...#",
    "#........#..#.....#......#..B..#...#",
    "#..##.####...........#...#.....#...#",
    "#............##.##...#...###.###...#",
    "#....................#.............#",
    "#..#..#..#...........####..#####...#",
    "#..............#...#...............#",
    "#..#..#..#.......K.........#..#....#",
    "#..............#...#.B.............#",
    "####..####.................#..#....#",
    "#........#...###..###..............#",
    "#..#..#..#...#......#...####..######",
    "#....B.......#......#...#..........#",
    "#..#..#..#...#..W...........#.B.#..#",
    "#........#...#......#...#..........#",
    "#W.......#...####.###...#.........W#",
    "####################################",
];

pub fn map() -> Map {
    let dice = Dice::new(7);
    let stone = Image::from_fn(CELL, CELL, |x, y| {
        let (course, grain) = (y / 8, dice.random(-0.04..0.04));
        let is_joint = y % 8 == 7 || (x + course * 8) % 16 == 15;
        let shade = 0.62 + 0.05 * (((x + course * 8) / 16 % 2 + course) % 3) as f32;
        Color::hsv(235.0, 0.22, if is_joint { 0.34 } else { shade + grain })
    });
    Map::from_rows(ROWS, CELL, &[('#', Tile::new(stone).solid())])
}

/// It repeats with no seam.
pub fn snow() -> Image {
    let dice = Dice::new(3);
    Image::from_fn(128, 128, |x, y| {
        let turns = vec2(x as f32, y as f32) * (math::TAU / 128.0);
        let drift = math::sin(turns.y * 2.0 + math::sin(turns.x) * 1.5) * 0.025;
        Color::hsv(215.0, 0.09, 0.93 + drift + dice.random(-0.025..0.025))
    })
}
