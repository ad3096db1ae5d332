//! How maps look.

use super::paving::{ORIENTATIONS, Orientation, paving};
use super::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// A map of 2 x 2 pixel cells with the small tileset, on a screen of its own size.
fn small(size: [u32; 2], settings: &str, contents: &str) -> Playtest {
    let contents =
        if contents.contains("<tileset") { contents.into() } else { tileset(2, "") + contents };
    let game = game().size(2 * size[0], 2 * size[1]).pixel_art();
    Folder::new().play(game, &tmx(size, 2, settings, &contents))
}

#[track_caller]
fn assert_looks(size: [u32; 2], contents: &str, expected: &str) {
    assert_eq!(letters(&mut small(size, "", contents)), expected);
}

fn paved(game: Game, orientation: Orientation) -> Playtest {
    Folder::new().show(game, paving(orientation))
}

#[test]
fn tiles_flip_and_turn() {
    let flips = [0, FLIP_X, FLIP_Y, FLIP_DIAGONAL, FLIP_DIAGONAL | FLIP_X, 7 << 29];
    let cells = flips.map(|flips| (3 | flips).to_string()).join(",");
    assert_looks([6, 1], &layer("", &cells), "RGGRBWRBBRWG BWWBRGGWWGBR");
}

#[test]
fn the_render_order_decides_which_large_tile_is_on_top() {
    let folder = Folder::new();
    for (name, color) in &COLORS[..4] {
        folder.save(&format!("{name}.png"), &Image::from_fn(4, 4, |_, _| *color));
    }
    let tiles = ["R", "G", "B", "W"].iter().zip(0..);
    let tiles =
        tiles.map(|(name, id)| format!("<tile id='{id}'><image source='{name}.png'/></tile>"));
    let contents =
        format!("<tileset>{}</tileset>{}", String::from_iter(tiles), layer("", "1,2,3,4"));
    for (order, top) in [("right-down", 3), ("right-up", 1), ("left-down", 2), ("left-up", 0)] {
        let map = tmx([2, 2], 2, &format!("renderorder='{order}'"), &contents);
        let picture = folder.play(game().size(4, 4), &map).picture();
        assert_eq!(picture.pixel(3, 0), COLORS[top].1, "{order}");
    }
}

#[test]
fn offsets_add_up_and_a_colour_key_is_clear() {
    let moved = format!("<group offsetx='2'>{}</group>", layer("offsetx='-1' offsety='1'", "3,0"));
    assert_looks([2, 1], &moved, "____ _RG_");
    assert_looks(
        [2, 1],
        &(tileset(2, "<tileoffset x='1' y='0'/>") + &layer("", "3,0")),
        "_RG_ _BW_",
    );
    assert_looks([1, 1], &(layer("", "2") + &layer("", "4")), "GR RG");
}

#[test]
fn margins_and_spacing_are_left_out_of_tiles() {
    let tiles = "<tileset tilewidth='1' tileheight='1' margin='1' spacing='1' tilerendersize='grid'>\
                 <image source='small.png'/></tileset>";
    assert_looks([3, 1], &(layer("", "1,2,3") + tiles), "RRGGWW RRGGWW");
}

#[test]
fn layers_blend_in_each_of_tileds_modes() {
    // (204, 51, 153) over (51, 102, 204), by the formulas of CSS.
    for (mode, wanted) in [
        ("normal", [204, 51, 153]),
        ("add", [255, 153, 255]),
        ("multiply", [41, 20, 122]),
        ("Screen", [214, 133, 235]),
        ("overlay", [82, 41, 214]),
        ("darken", [51, 51, 153]),
        ("lighten", [204, 102, 204]),
        ("color-dodge", [255, 128, 255]),
        ("color-burn", [0, 0, 170]),
        ("hard-light", [173, 41, 214]),
        ("soft-light", [89, 65, 209]),
        ("difference", [153, 51, 51]),
        ("exclusion", [173, 112, 112]),
    ] {
        let new = layer(&format!("tintcolor='#cc3399' mode='{mode}'"), "3");
        let mut game = small([1, 1], "", &(layer("tintcolor='#3366cc'", "3") + &new));
        let Color { r, g, b, .. } = game.picture().pixel(1, 1);
        assert!(
            [r, g, b].iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 2),
            "{mode}: {r} {g} {b}"
        );
    }
}

#[test]
fn a_group_passes_down_its_tint_opacity_and_visibility() {
    let inner = layer("opacity='0.5'", "3");
    let mut game =
        small([1, 1], "", &format!("<group name='g' tintcolor='#ff8000'>{inner}</group>"));
    let Color { r, g, b, .. } = game.picture().pixel(1, 1);
    assert!(r.abs_diff(128) <= 1 && g.abs_diff(64) <= 1 && b == 0, "{r} {g} {b}");
    game.act(|world| world.map_mut().set_layer_visible("g", false));
    assert_eq!(letters(&mut game), "__ __");
}

#[test]
fn a_tile_can_be_part_of_a_picture_and_fit_its_cell() {
    let map = |settings: &str| {
        let tile =
            "<tile id='0' x='4' y='1' width='2' height='1'><image source='small.png'/></tile>";
        let contents = format!("<tileset {settings}>{tile}</tileset>{}", layer("", "1"));
        letters(
            &mut Folder::new().play(game().size(4, 4).pixel_art(), &tmx([1, 1], 4, "", &contents)),
        )
    };
    assert_eq!(map(""), "____ ____ ____ BW__");
    assert_eq!(map("tilerendersize='grid'"), "BBWW BBWW BBWW BBWW");
    assert_eq!(map("tilerendersize='grid' fillmode='preserve-aspect-fit'"), "____ BBWW BBWW ____");
}

#[test]
fn an_image_layer_can_repeat() {
    let picture =
        |settings| format!("<imagelayer {settings}><image source='small.png'/></imagelayer>");
    assert_looks([2, 2], &picture("offsetx='2' offsety='1'"), "____ __RR __RR ____");
    assert_looks([2, 2], &picture("offsetx='2' repeatx='1'"), "MRRR RMRR ____ ____");
}

#[test]
fn parallax_counts_from_its_origin() {
    let mut game = small([4, 1], "parallaxoriginx='4'", &layer("parallaxx='0.5'", "0,0,1,0"));
    assert_eq!(letters(&mut game), "____RR__ ____RR__");
    assert_eq!(letters(look_at(&mut game, vec2(8.0, 1.0), 1.0)), "__RR____ __RR____");
}

#[test]
fn tile_objects_are_placed_stretched_turned_and_sorted() {
    let objects =
        |order: &str, all: &str| format!("<objectgroup draworder='{order}'>{all}</objectgroup>");
    assert_looks(
        [2, 1],
        &objects("index", "<object gid='3' y='2' width='4' height='2'/>"),
        "RRGG BBWW",
    );
    assert_looks([1, 1], &objects("index", "<object gid='3' rotation='90'/>"), "BR WG");
    let pair = "<object gid='1' y='3'/><object gid='2' y='2'/><object gid='3' y='4' visible='0'/>";
    assert_looks([1, 2], &objects("topdown", pair), "GG RR RR __");
    assert_looks([1, 2], &objects("index", pair), "GG GG RR __");
    let sign = "<object width='8' height='8'><text>Keep out</text></object>";
    assert!(small([4, 4], "", &objects("index", sign)).shows("Keep out"));
}

#[test]
fn animated_tiles_follow_the_scenes_time() {
    let frames = "<tile id='2'><animation><frame tileid='0' duration='100'/>\
                  <frame tileid='1' duration='200'/></animation></tile>";
    let mut game = small([1, 1], "", &(tileset(2, frames) + &layer("", "3")));
    let seen = [5, 1, 11, 1].map(|ticks| letters(game.run(ticks)));
    assert_eq!(seen, ["RR RR", "GG GG", "GG GG", "RR RR"]);
}

#[test]
fn layers_can_be_above_the_actors() {
    let roof = format!("<group>{}{}</group>", flag("above", true), layer("", "0,0,2"));
    let layers = [layer("name='floor'", "1,1,1"), layer("name='Above'", "0,2,0"), roof];
    let mut game = small([3, 1], "", &layers.concat());
    game.add(Thing, square(20.0, 3.0, 1.0));
    assert_eq!(letters(&mut game), "WWGGGG WWGGGG");
    game.act(|world| world.map_mut().set_layer_above("floor", true));
    assert_eq!(letters(&mut game), "RRGGGG RRGGGG");
}

#[test]
fn an_infinite_map_is_drawn_where_its_chunks_are() {
    let chunk = "<layer><data encoding='csv'><chunk x='-900' y='40' width='2' height='1'>1,2</chunk></data></layer>";
    let mut game = small([2, 1], "infinite='1'", chunk);
    assert_eq!(game.bounds(), Rect::new(-1800.0, 80.0, 4.0, 2.0));
    assert_eq!(letters(look_at(&mut game, vec2(-1798.0, 81.0), 1.0)), "RRGG RRGG");
}

#[test]
fn cells_lie_where_tiled_has_them_and_convert_both_ways() {
    let centers = [(24, 40), (184, 16), (24, 12), (16, 20), (32, 32), (20, 48)];
    for (orientation, (x, y)) in ORIENTATIONS.into_iter().zip(centers) {
        let mut game = paved(game().size(8, 8).pixel_art(), orientation);
        let map = game.map().clone();
        assert_eq!(map.center_of(Cell::new(1, 2)), vec2(x as f32, y as f32), "{orientation:?}");
        for cell in map.cells() {
            for corner in map.corners_of(cell) {
                assert_eq!(
                    map.cell_at(map.center_of(cell).lerp(corner, 0.9)),
                    cell,
                    "{orientation:?}"
                );
            }
        }
        let hole = Cell::new(11, 12);
        game.act(|world| world.map_mut().set_tile("", hole, None));
        let shown = letters(look_at(&mut game, map.center_of(hole), 4.0));
        assert!(!shown.contains('G'), "{orientation:?}: {shown}");
    }
}

#[test]
fn no_seam_shows_at_any_camera_position_or_zoom() {
    for orientation in ORIENTATIONS {
        for game in [game(), game().pixel_art()] {
            let mut game = paved(game.size(20, 14), orientation);
            let middle = game.bounds().center();
            for zoom in [0.2, 0.37, 0.5, 1.0, 1.3, 2.0, 3.7] {
                for step in 0..64 {
                    let at = middle + vec2(step as f32, (step * 27 % 64) as f32) / 64.0;
                    let shown = letters(look_at(&mut game, at, zoom));
                    let is_whole = shown.chars().all(|letter| "G ".contains(letter));
                    assert!(is_whole, "{orientation:?} at {at:?}, zoom {zoom}: {shown}");
                }
            }
        }
    }
}

#[test]
fn a_frame_does_not_visit_the_cells_out_of_view() {
    // Visiting all four thousand million in each of these frames would take hours.
    let (mut map, mut game) = (Map::new(65_536, 65_536, 2), game().size(2, 2).test(Empty));
    for cell in [Cell::new(0, 0), Cell::new(65_535, 65_535)] {
        map.set_tile("tiles", cell, Tile::colored(COLORS[0].1));
    }
    game.act(|world| world.set_map(map));
    assert!((0..100).all(|_| letters(game.run(1)) == "RR RR"));
}
