//! Finding levels, and what a game is told when a project is wrong.

use super::*;
use retake::Dice;

fn castle() -> Value {
    let below = with(level("Crypt", [0, 0, 64, 64], &[]), json!({"worldDepth": -1}));
    let places = [("Hall", [0, 0, 64, 64]), ("Cave", [64, 32, 32, 64]), ("Tower", [200, 0, 8, 8])];
    project(&[&places.map(|(name, place)| level(name, place, &[]))[..], &[below]].concat())
}

#[test]
fn a_level_is_found_by_its_name_or_iid_and_knows_its_neighbours() {
    let folder = Folder::new();
    for (asked, name) in [("", "Hall"), ("#", "Hall"), ("#cAVE", "Cave"), ("#iid-Tower", "Tower")] {
        let map = folder.try_level(&castle(), asked).unwrap();
        assert_eq!(
            (map.level().name(), map.level().path()),
            (name, &*format!("world.ldtk#{name}"))
        );
    }
    let cave = folder.try_level(&castle(), "#Cave").unwrap();
    assert_eq!(cave.level().bounds(), Rect::new(64.0, 32.0, 32.0, 64.0));
    assert!(cave.levels().iter().map(|level| level.depth()).eq([0, 0, 0, -1]));
    assert!(cave.neighbor_levels().map(|level| level.name()).eq(["Hall"]));
    let at = |x, y| cave.level_at(vec2(x, y)).map(|level| level.name());
    assert_eq!([at(0.0, 0.0), at(-1.0, 0.0), at(-1.0, 40.0)], [Some("Cave"), Some("Hall"), None]);
}

#[test]
fn each_world_has_its_own_levels_and_layout() {
    let world = |name, layout| {
        let levels = ["One", "Two"].map(|name| level(name, [-1, -1, 32, 16], &[]));
        json!({"identifier": name, "worldLayout": layout, "levels": levels})
    };
    let worlds =
        json!({"worlds": [world("Over", "LinearHorizontal"), world("Under", "LinearVertical")]});
    let (folder, project) = (Folder::new(), with(project(&[]), worlds));
    for (asked, path, corner) in [
        ("#Two", "world.ldtk#Over/Two", vec2(32.0, 0.0)),
        ("#under/two", "world.ldtk#Under/Two", vec2(0.0, 16.0)),
        ("#Under/", "world.ldtk#Under/One", Vec2::ZERO),
    ] {
        let map = folder.try_level(&project, asked).unwrap();
        assert_eq!((map.level().path(), map.level().bounds().top_left()), (path, corner));
        assert_eq!(map.levels().len(), 2);
    }
}

#[test]
fn opening_a_level_reads_nothing_of_the_others() {
    let apart = |name: &str| {
        let file =
            json!({"layerInstances": null, "externalRelPath": format!("world/{name}.ldtkl")});
        with(level(name, [0, 0, 2, 2], &[]), file)
    };
    let folder = Folder::new();
    let unused = with(tiles("empty", &[]), json!({"__tilesetDefUid": LARGE}));
    let own = level("A", [0, 0, 2, 2], &[unused, tiles("a", &[[0, 0, 1, 0]])]);
    folder.write("world/A.ldtkl", own.to_string());
    folder.write("large.png", "not a picture");
    let project = project(&[apart("A"), apart("B")]);
    assert_eq!(letters(&mut folder.open(&project)), "GG GG");
    let error = folder.try_level(&project, "#B").unwrap_err();
    assert_says(error, &["`world.ldtk#B`", "level file `world/B.ldtkl`", "no such file"]);
    folder.write("world/B.ldtkl", &own.to_string()[..99]);
    assert_says(folder.try_level(&project, "#B").unwrap_err(), &["`world/B.ldtkl`", "cut off"]);
    let error = folder.start(game()).try_load_map("world/A.ldtkl").unwrap_err();
    assert_says(error, &["part of an LDtk project"]);
}

#[test]
fn a_project_loads_however_it_was_saved() {
    let layers = [tiles("a", &[[0, 0, 2, 1]]), ground(2, &[0, 1])];
    let text = format!("{:#}\n", project(&[level("A", [0, 0, 4, 2], &layers)]));
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, asked, bytes) in [
        ("a.ldtk", "a.ldtk#A", format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes()),
        ("#1.LDTK", "#1.LDTK#A", utf16),
        ("a.json", "a.json", text.clone().into_bytes()),
        ("a.json", "a.json#A", text.clone().into_bytes()),
    ] {
        let folder = Folder::new();
        folder.write(name, bytes);
        let map = folder.start(game()).load_map(asked);
        assert!(map.is_wall(Cell::new(1, 0)));
        assert_eq!(letters(&mut folder.show(game().size(4, 2), map)), "GR__ WB__");
    }
}

#[test]
fn an_unknown_level_lists_the_nearest_names() {
    let error = Folder::new().try_level(&castle(), "#Cvae").unwrap_err();
    assert_says(error, &["`world.ldtk#Cvae`", "no level named `Cvae`", "nearest are `Cave`, `"]);
    assert_says(Folder::new().try_level(&project(&[]), "").unwrap_err(), &["it has no levels"]);
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let one =
        |size, layers: &[Value]| project(&[level("A", [0, 0, size, size], layers)]).to_string();
    let good = one(2, &[tiles("a", &[[0, 0, 0, 0]])]);
    let folder = Folder::new();
    for (text, parts) in [
        (good[..good.len() / 2].into(), &["line 1", "cut off"][..]),
        (good.replace("\"defs\":", "\"defs\""), &["line 1", "damaged"]),
        (String::new(), &["it is empty"]),
        ("<map/>".into(), &["not an LDtk project"]),
        ("{}".into(), &["not an LDtk project"]),
        (good.replace("1.5.3", "1.10.0"), &["version 1.10.0", "newer", "1.5"]),
        (good.replace("1.5.3", "0.6.2"), &["version 0.6.2", "older", "0.9"]),
        (good.replace("small.png", "smal.png"), &["tileset `small`", "`smal.png`", "no such file"]),
        (good.replace("\"px\":[0,0]", "\"px\":[0]"), &["layer `a`", "`px`"]),
        (good.replace("\"px\":[0,0]", "\"px\":[0,900000]"), &["layer `a`", "limit of 65536"]),
        (good.replace("\"tileGridSize\":2", "\"tileGridSize\":9000"), &["tileset `small`", "8192"]),
        (one(4, &[ground(2, &[0, 1, 1])]), &["layer `Ground`", "cell (1, 1)", "2 x 2"]),
        (one(2, &[ground(2, &[0, 1])]), &["layer `Ground`", "more values"]),
        (one(0, &[]), &["level `A`", "`pxWid`"]),
        (one(200_000, &[tiles("a", &[])]), &["100000 x 100000", "limit of 65536"]),
        (one(20_000, &[tiles("a", &[])]), &["layer `a`", "limit of 67108864"]),
        (one(2, &vec![tiles("a", &[]); 4097]), &["layers", "limit of 4096"]),
    ] {
        folder.write("world.ldtk", text);
        let error = folder.start(game()).try_load_map("world.ldtk").unwrap_err();
        assert_says(error, &[&["`world.ldtk`"], parts].concat());
    }
}

#[test]
fn no_change_to_a_projects_numbers_makes_a_game_panic() {
    const NUMBERS: [&str; 11] =
        ["0", "1", "2", "3", "-1", "0.001", "7.5", "999", "null", "1e9", "3758096387"];
    let sign = json!({"__identifier": "Sign", "defUid": 20, "px": [1, 1], "width": 3, "height": 3,
        "__pivot": [0, 1], "__tile": {"tilesetUid": SMALL, "x": 0, "y": 0, "w": 4, "h": 2}});
    let walls = with(tiles("Walls", &[[0, 0, 1, 1], [3, 1, 2, 0]]), json!({"__gridSize": 3}));
    let place = json!({"topLeftPx": [0, 0], "scale": [1, 2], "cropRect": [1, 0, 4, 2]});
    let level = level("A", [0, 0, 4, 4], &[entity_layer(&[sign]), ground(2, &[1, 4, 0, 3]), walls]);
    let mut project = project(&[with(level, json!({"bgRelPath": "small.png", "__bgPos": place}))]);
    project["defs"]["layers"][0]["parallaxFactorX"] = json!(0);

    let (folder, dice, mut played) = (Folder::new(), Dice::new(1), 0);
    for _ in 0..400 {
        let fit = dice.pick(&["NineSlice", "Cover", "FitInside", "FullSizeUncropped"]);
        project["defs"]["entities"] =
            json!([{"uid": 20, "tileRenderMode": fit, "nineSliceBorders": [1, 1, 1, 1]}]);
        let (text, is_digit) = (project.to_string(), |byte: &u8| byte.is_ascii_digit());
        let runs = text.as_bytes().chunk_by(|a, b| is_digit(a) == is_digit(b));
        let changed = runs.map(|run| match is_digit(&run[0]) && dice.chance(0.04) {
            true => dice.pick(&NUMBERS).as_bytes(),
            false => run,
        });
        folder.write("world.ldtk", Vec::from_iter(changed).concat());
        let mut game = folder.start(game().size(16, 16));
        let Ok(map) = game.try_load_map("world.ldtk") else { continue };
        game.act(|world| world.set_map(map));
        game.add(Thing, square(1.0, 5.0, 1.0).dynamic().moving(vec2(-60.0, 30.0)));
        game.run(3).picture();
        played += 1;
    }
    assert!(played > 50, "only {played} of the projects could be played");
}
