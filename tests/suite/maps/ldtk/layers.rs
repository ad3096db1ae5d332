//! Tiles, IntGrid values, walls and backgrounds.

use super::*;

fn drawn([width, height]: [i32; 2], layers: &[Value]) -> String {
    letters(&mut Folder::new().open(&project(&[level("A", [0, 0, width, height], layers)])))
}

#[test]
fn tiles_are_flipped_stacked_and_shifted_in_the_files_order() {
    let flipped = tiles("a", &[[0, 0, 2, 0], [2, 0, 2, 1], [4, 0, 2, 2], [6, 0, 2, 3]]);
    assert_eq!(drawn([8, 2], &[flipped]), "RGGRBWWB BWWBRGGR");
    let shifted = tiles("a", &[[2, 0, 0, 0], [1, 0, 1, 0], [4, 0, 1, 0], [4, 0, 0, 0]]);
    assert_eq!(drawn([6, 2], &[shifted]), "_GGRRR _GGRRR");
}

#[test]
fn layers_keep_their_order_offsets_and_visibility() {
    let offset = json!({"__pxTotalOffsetX": 1, "__pxTotalOffsetY": -1});
    let hidden = with(tiles("hidden", &[[2, 0, 2, 0]]), json!({"visible": false}));
    let layers =
        [hidden, with(tiles("top", &[[0, 0, 1, 0]]), offset), tiles("low", &[[0, 0, 0, 0]])];
    assert_eq!(drawn([4, 2], &layers), "RGG_ RR__");
}

#[test]
fn a_layers_opacity_and_a_tiles_are_multiplied() {
    let mut layer = with(tiles("a", &[[0, 0, 0, 0], [2, 0, 0, 0]]), json!({"__opacity": 0.5}));
    layer["gridTiles"][1]["a"] = json!(0.5);
    let picture = Folder::new().open(&project(&[level("A", [0, 0, 4, 2], &[layer])])).picture();
    assert_near(picture.pixel(0, 0).r.into(), 128.0, 1.0);
    assert_near(picture.pixel(2, 0).r.into(), 64.0, 1.0);
}

#[test]
fn a_tileset_is_cut_by_its_padding_and_spacing_even_if_it_has_grown() {
    let folder = Folder::new();
    let rows = ["MMMMMMMMMM", "MRRMGGMMMM", "MRRMGGMMMM", "MMMMMMMMMM", "MBBMWWMMMM", "MBBMWWMMMM"];
    folder.save("small.png", &Image::from_rows(&rows, &COLORS));
    let layer = tiles("a", &[[0, 0, 3, 0], [2, 0, 2, 0], [4, 0, 1, 0]]);
    let mut project = project(&[level("A", [0, 0, 6, 2], &[layer])]);
    let cut = json!({"padding": 1, "spacing": 1, "__cWid": 2, "__cHei": 2});
    project["defs"]["tilesets"][0] = with(project["defs"]["tilesets"][0].take(), cut);
    assert_eq!(letters(&mut folder.open(&project)), "WWBBGG WWBBGG");
}

#[test]
fn a_layer_above_the_entities_covers_actors() {
    let layers =
        [tiles("roof", &[[0, 0, 0, 0]]), entity_layer(&[]), tiles("floor", &[[2, 0, 1, 0]])];
    let mut game = Folder::new().open(&project(&[level("A", [0, 0, 4, 2], &layers)]));
    game.add(Thing, Body::rect(4.0, 2.0).at(vec2(2.0, 1.0)));
    assert_eq!(letters(&mut game), "RRWW RRWW");
}

#[test]
fn a_parallax_layer_lags_behind_and_may_shrink() {
    for (shrinks, still, moved) in [(false, "RRRR____", "RRR_____"), (true, "__RR____", "_RR_____")]
    {
        let layer = tiles("far", &[[0, 0, 0, 0], [2, 0, 0, 0], [0, 2, 0, 0], [2, 2, 0, 0]]);
        let mut project =
            project(&[level("A", [0, 0, 8, 2], &[with(layer, json!({"layerDefUid": 5}))])]);
        project["defs"]["layers"] =
            json!([{"uid": 5, "parallaxFactorX": 0.5, "parallaxScaling": shrinks}]);
        let mut game = Folder::new().open(&project);
        assert_eq!(letters(&mut game), [still; 2].join(" "));
        assert_eq!(letters(look_at(&mut game, vec2(6.0, 1.0), 1.0)), [moved; 2].join(" "));
    }
}

#[test]
fn a_background_is_cropped_and_scaled_or_repeats() {
    for (mode, crop, scale, wanted) in [
        ("Cover", [4, 0, 2, 1], 2, "RRGG RRGG"),
        ("Cover", [1, 0, 4, 2], 1, "RGGR RGGB"),
        ("Repeat", [0, 0, 8, 2], 1, "RRGG RRGG"),
    ] {
        let place = json!({"topLeftPx": [0, 0], "scale": [scale, scale], "cropRect": crop});
        let background = json!({"bgRelPath": "small.png", "bgPos": mode, "__bgPos": place});
        let project = project(&[with(level("A", [0, 0, 4, 2], &[]), background)]);
        assert_eq!(letters(&mut Folder::new().open(&project)), wanted);
    }
}

#[test]
fn values_are_read_and_are_walls_by_their_names() {
    let project = project(&[level("A", [0, 0, 90, 16], &[ground(16, &[0, 1, 2, 3, 7, 4])])]);
    let mut game = Folder::new().open(&project);
    let map = game.map().clone();
    assert_eq!((map.columns(), map.bounds().width), (6, 90.0));
    let walls = Vec::from_iter(map.cells().map(|cell| map.wall(cell)));
    use Wall::*;
    assert_eq!(walls, [Open, Solid, Open, OneWay, Solid, Solid]);
    let water = map.tile_at("ground", vec2(40.0, 3.0)).unwrap();
    assert_eq!((water.id(), water.class()), (2, "water"));
    let top_at = |x| map.ray(vec2(x, -9.0), vec2(x, 30.0)).unwrap().point.y;
    assert_near(top_at(84.0), 12.0, 0.01);
    assert_near(top_at(92.0), 4.0, 0.01);

    assert_eq!(game.picture().pixel(40, 3), COLORS[5].1);
    game.act(|world| world.map_mut().set_layer_visible("Ground", true));
    assert_eq!(game.picture().pixel(40, 3), COLORS[2].1);
}

#[test]
fn changing_a_value_takes_its_auto_tiles_away_until_it_is_put_back() {
    let auto =
        json!({"__tilesetDefUid": SMALL, "autoLayerTiles": stamps(&[[0, 0, 0, 0], [2, 0, 1, 0]])});
    let project = project(&[level("A", [0, 0, 4, 2], &[with(ground(2, &[1, 0]), auto)])]);
    let mut game = Folder::new().open(&project);
    let (first, wall) = (Cell::new(0, 0), game.map().tile_of_class("wall"));
    let water = game.map().tile_of_class("water");
    for (cell, tile, wanted, is_wall) in [
        (first, None, "__GG", false),
        (first, Some(water), "BBGG", false),
        (first, Some(wall), "RRGG", true),
        (Cell::new(1, 0), None, "RR__", true),
    ] {
        game.act(|world| world.map_mut().set_tile("Ground", cell, tile));
        assert_eq!(letters(&mut game), [wanted; 2].join(" "));
        assert_eq!(game.map().is_wall(first), is_wall);
    }
}

#[test]
fn a_tilesets_tags_and_data_reach_its_tiles_and_a_wall_is_not_lost_under_a_stack() {
    let layer = tiles("a", &[[0, 0, 1, 0], [0, 0, 0, 0], [2, 0, 0, 0], [2, 0, 2, 0]]);
    let mut project = project(&[level("A", [0, 0, 4, 2], &[layer])]);
    let small = &mut project["defs"]["tilesets"][0];
    small["enumTags"] =
        json!([{"enumValueId": "Moss", "tileIds": [1]}, {"enumValueId": "Solid", "tileIds": [1]}]);
    small["customData"] = json!([{"tileId": 2, "data": r#"{"cost": 3, "drops": ["gem"]}"#}]);
    let map = Folder::new().try_level(&project, "").unwrap();
    let [moss, top] = [0, 1].map(|x| map.tile("a", Cell::new(x, 0)).unwrap());
    assert_eq!((moss.class(), moss.wall(), top.id()), ("Moss", Wall::Solid, 2));
    assert_eq!(top.properties().integer("cost"), Some(3));
    assert_eq!(top.properties().text("drops.0"), Some("gem"));
    assert!(top.properties().text("data").unwrap().starts_with("{\"cost"));
}

#[test]
fn a_layer_with_another_grid_is_drawn_and_met_in_its_own_cells() {
    let large =
        with(tiles("Walls", &[[16, 0, 0, 0]]), json!({"__gridSize": 16, "__tilesetDefUid": LARGE}));
    let project = project(&[level("A", [0, 0, 32, 16], &[ground(8, &[0; 8]), large])]);
    let mut game = Folder::new().open(&project);
    assert_eq!(
        (game.picture().pixel(15, 9), game.picture().pixel(16, 9)),
        (COLORS[5].1, COLORS[3].1)
    );
    let map = game.map().clone();
    assert_eq!(
        (map.cell_size().x, map.layer_cell_at("Walls", vec2(20.0, 9.0))),
        (8.0, Cell::new(1, 0))
    );
    assert_eq!(map.cells().filter(|&cell| map.is_wall(cell)).count(), 4);
    let ball = game.add(Thing, square(2.0, 4.0, 12.0).dynamic().moving(vec2(60.0, 0.0)));
    assert_near(game.run(30).at(ball).x, 15.0, 0.1);
    game.act(|world| {
        world.map_mut().set_wall(Cell::new(2, 1), Wall::Open);
        world.body_mut(ball).unwrap().velocity.x = 60.0;
    });
    assert_near(game.run(30).at(ball).x, 23.0, 0.1);
}

#[test]
fn lost_tiles_and_values_leave_gaps_with_one_warning() {
    let layers = [ground(2, &[9, 0]), tiles("a", &[[0, 0, 0, 0], [2, 0, 44, 0]])];
    let folder = Folder::new();
    folder.write("world.ldtk", project(&[level("A", [0, 0, 4, 2], &layers)]).to_string());
    let mut game = folder.start(game().size(4, 2));
    game.act(|world| world.set_map(world.load_map("world.ldtk")));
    assert_eq!(letters(&mut game), "RR__ RR__");
    let [warning] = &game.warnings()[..] else { panic!("{:?}", game.warnings()) };
    assert_says(warning, &["`world.ldtk#A`", "layer `a`", "cell (1, 0)", "no tile 44", "1 more"]);
}
