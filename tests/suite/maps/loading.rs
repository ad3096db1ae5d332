//! Files, and what a game is told when one is wrong.

use super::*;
use retake::Dice;

#[test]
fn a_map_loads_however_its_files_were_named_and_saved() {
    let folder = Folder::new();
    let tiles = tileset(2, "").replace("small.png", r"..\dlaždice č. 1.png");
    folder.save("dlaždice č. 1.png", &Image::from_rows(&SMALL_TILES, &COLORS));
    folder.write("Mes cartes/forêt d'été.tsx", format!("\u{feff}{tiles}\r\n"));
    // The tileset comes after the layer that uses it.
    let contents =
        layer("", "\n1,\n3\n") + r#"<tileset firstgid="1" source="Mes cartes\forêt d'été.tsx"/>"#;
    let map = format!("\u{feff}{}", tmx([2, 1], 2, "", &contents).replace('\n', "\r\n"));
    assert_eq!(letters(&mut folder.play(game().size(4, 2), &map)), "RRRG RRBW");
}

#[test]
fn classes_and_properties_reach_the_game() {
    let json = r##"{"class": "cave", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
        "properties": [{"name": "Lamp", "type": "class", "value": {"watts": 60, "tint": "#ffff0000"}}],
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "small.png", "tiles":
            [{"id": 1, "type": "moss", "properties": [{"name": "soft", "type": "bool", "value": true}]}]}],
        "layers": [{"type": "objectgroup", "name": "things", "class": "decor", "objects": [{"gid": 2}]}]}"##;
    let map = Folder::new().try_load(json).unwrap();
    assert_eq!((map.class(), map.layer_class("things")), ("cave", "decor"));
    assert_eq!(map.properties().integer("lamp.watts"), Some(60));
    assert_eq!(map.properties().color("lamp.tint"), Some(COLORS[0].1));
    let moss = &map.objects()[0];
    assert_eq!((moss.class(), moss.properties().boolean("soft")), ("moss", Some(true)));
}

#[test]
fn an_error_names_the_map_and_the_place_in_it() {
    let folder = Folder::new();
    folder.write("broken.png", "not a picture");
    let ground = |cells| layer("name='ground'", cells);
    for (contents, parts) in [
        (ground("0,0,0,1"), &["layer `ground`", "cell (1, 1)", "no tileset"][..]),
        (tileset(2, "") + &ground("1,1"), &["layer `ground`", "line 2", "cell (0, 1)"]),
        ("<tileset source='gone.tsx'/>".into(), &["line 2", "`gone.tsx`", "no such file"]),
        (
            tileset(2, "").replace("small.png", "smal.png"),
            &["tileset `small`", "`smal.png`", "small.png"],
        ),
        (
            "<imagelayer name='sky'><image source='broken.png'/></imagelayer>".into(),
            &["layer `sky`", "`broken.png`"],
        ),
        (
            "<objectgroup name='things'><object id='4' gid='9'/></objectgroup>".into(),
            &["layer `things`", "object `4`", "no tileset"],
        ),
    ] {
        let error = folder.try_load(tmx([2, 2], 2, "", &contents)).unwrap_err();
        assert_says(error, &[&["`level.tmx`"], parts].concat());
    }
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let things = "<objectgroup><object name='start'/></objectgroup>";
    let map = Folder::new()
        .try_load(tmx([1, 1], 2, "", &(layer("name='ground'", "0") + things)))
        .unwrap();
    assert_panics(|| map.marker("strat"), &["`strat`", "`start`"]);
    assert_panics(|| map.tile("grond", Cell::new(0, 0)), &["`grond`", "`ground`"]);
}

#[test]
fn no_change_to_a_maps_numbers_makes_a_game_panic() {
    const NUMBERS: [&str; 12] =
        ["0", "1", "2", "3", "-1", "0.001", "7.5", "999", "8192", "-65536", "1e9", "3758096387"];
    let shape = "<tileoffset x='1' y='1'/><tile id='1'><objectgroup><object x='0' y='0' width='2' \
                 height='1' rotation='0'/></objectgroup><animation><frame tileid='0' duration='9'/>\
                 </animation></tile><tile id='9' x='0' y='0' width='2' height='2'><image \
                 source='small.png'/></tile>";
    let rest = "<imagelayer repeatx='1' offsetx='1' parallaxy='1'><image source='small.png'/></imagelayer>\
                <objectgroup name='walls' offsety='0'><object gid='2' x='1' y='4' width='2' height='2' \
                rotation='0'/><object x='1' y='1'><polygon points='0,0 3,1 1,2'/></object>\
                <object width='4' height='4'><text pixelsize='3' wrap='1'>a b</text></object></objectgroup>";
    let contents =
        tileset(2, shape) + &layer("name='walls' offsetx='0' opacity='1'", "1,2,0,3,0,10") + rest;

    let (folder, dice, mut played) = (Folder::new(), Dice::new(1), 0);
    for _ in 0..600 {
        let orientation = dice.pick(&["orthogonal", "isometric", "staggered", "hexagonal"]);
        let text =
            tmx([3, 2], 2, &format!("orientation='{orientation}' hexsidelength='1'"), &contents);
        let is_digit = |byte: &u8| byte.is_ascii_digit();
        let runs = text.as_bytes().chunk_by(|a, b| is_digit(a) == is_digit(b));
        let changed = runs.map(|run| match is_digit(&run[0]) && dice.chance(0.05) {
            true => dice.pick(&NUMBERS).as_bytes(),
            false => run,
        });
        let Ok(map) = folder.try_load(Vec::from_iter(changed).concat()) else { continue };
        let mut game = folder.start(game().size(16, 16));
        let (from, to) = (map.bounds().top_left(), map.bounds().center());
        _ = (map.path(from, to), map.ray(from, to));
        game.act(|world| world.set_map(map));
        game.add(Thing, square(1.0, 5.0, 1.0).dynamic().moving(vec2(-60.0, 30.0)));
        game.run(3).picture();
        played += 1;
    }
    assert!(played > 100, "only {played} of the maps could be played");
}
