//! What Tiled keeps outside a map: projects, worlds and fonts.

use super::*;
use serde_json::json;

fn with_project() -> Folder {
    let member = |name, kind, custom, value| json!({"name": name, "type": kind, "propertyType": custom, "value": value});
    let types = json!([
        {"type": "enum", "name": "Way", "storageType": "int", "values": ["North", "East", "South"]},
        {"type": "enum", "name": "Powers", "valuesAsFlags": true, "values": ["Fly", "Dig", "Swim"]},
        {"type": "class", "name": "Stats", "members": [
            member("health", "int", "", json!(10)), member("mana", "int", "", json!(4)),
            member("way", "int", "Way", json!(0))]},
        {"type": "class", "name": "Bat", "members": [
            member("speed", "float", "", json!(2.5)), member("cry", "file", "", json!("cry.ogg")),
            member("stats", "class", "Stats", json!({"health": 3})),
            member("loot", "list", "", json!([{"type": "int", "value": 1}, {"type": "int", "value": 2}]))]},
        {"type": "class", "name": "Rock", "members": [member("solid", "bool", "", json!(true))]},
        {"type": "class", "name": "Loop", "members": [member("again", "class", "Loop", json!({}))]}
    ]);
    let folder = Folder::new();
    let text = format!("\u{feff}{:#}", json!({"propertyTypes": types}));
    folder.write("game.tiled-project", text.replace('\n', "\r\n"));
    folder
}

#[test]
fn a_classes_defaults_and_an_enums_names_arrive_from_the_project_above() {
    let xml = "<objectgroup><object type='Bat'/><object type='Bat'><properties>\
        <property name='speed' type='float' value='9'/>\
        <property name='stats' type='class' propertytype='Stats'><properties>\
        <property name='way' type='int' propertytype='Way' value='2'/></properties></property>\
        <property name='loot' type='list'><item type='int' value='7'/></property>\
        <property name='can' type='int' propertytype='Powers' value='5'/>\
        </properties></object></objectgroup>";
    let json = json!({"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [
        {"type": "objectgroup", "objects": [{"type": "Bat"}, {"type": "Bat", "properties": [
            {"name": "speed", "type": "float", "value": 9},
            {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"way": 2}},
            {"name": "loot", "type": "list", "value": [{"type": "int", "value": 7}]},
            {"name": "can", "type": "string", "propertytype": "Powers", "value": "Fly,Swim"}]}]}]});
    for text in [tmx([1, 1], 2, "", xml), json.to_string()] {
        let folder = with_project();
        folder.write("maps/deep/level", text);
        let map = folder.start(game()).load_map("maps/deep/level");
        let [plain, own] = [0, 1].map(|at| map.objects()[at].properties());
        assert_eq!((plain.number("speed"), own.number("speed")), (Some(2.5), Some(9.0)));
        assert_eq!(
            (plain.text("stats.way"), own.text("stats.way")),
            (Some("North"), Some("South"))
        );
        let stats = ["stats.health", "stats.mana", "stats.way"].map(|name| own.integer(name));
        assert_eq!(stats, [3, 4, 2].map(Some));
        assert_eq!((own.text("cry"), own.text("can")), (Some("cry.ogg"), Some("Fly,Swim")));
        assert_eq!((own.boolean("can.swim"), own.boolean("can.dig")), (Some(true), Some(false)));
        assert_eq!((plain.items("loot").count(), own.items("loot").count()), (2, 1));
        assert_eq!(plain.names().count(), 7);
    }
}

#[test]
fn a_tiles_class_can_make_it_a_wall_and_what_is_set_on_a_tile_beats_a_class() {
    let tiles = format!("<tile id='0' type='Rock'/><tile id='1'>{}</tile>", flag("solid", false));
    let object = "<objectgroup><object gid='2' type='Rock' x='2' y='2'/></objectgroup>";
    let contents = tileset(2, &tiles) + &layer("", "1,0") + object;
    let map = with_project().try_load(tmx([2, 1], 2, "", &contents)).unwrap();
    assert!(map.is_wall(Cell::new(0, 0)) && !map.is_wall(Cell::new(1, 0)));
}

#[test]
fn a_wrong_project_is_named_with_the_cause() {
    let folder = with_project();
    let error = folder.try_load(tmx([1, 1], 2, "class='Loop'", "")).unwrap_err();
    assert_says(error, &["class `Loop`", "member of itself"]);
    folder.write("game.tiled-project", "{\"propertyTypes\": [");
    let error = folder.try_load(tmx([1, 1], 2, "", "")).unwrap_err();
    assert_says(error, &["`level.tmx`", "project `game.tiled-project`", "cut off"]);
}

#[test]
fn a_worlds_maps_are_listed_or_found_by_a_pattern() {
    let folder = Folder::new();
    for name in ["hall.tmx", "up/attic.tmx", "cellar.tmx", "field-1-0.tmx", "field--1-0.tmx"] {
        folder.write(&format!("maps/{name}"), tmx([4, 2], 2, "", ""));
    }
    let world = json!({"type": "world", "maps": [
            {"fileName": "hall.tmx", "x": 0, "y": 0, "width": 8, "height": 4},
            {"fileName": "up/attic.tmx", "x": 2, "y": -4},
            {"fileName": "gone.tmx", "x": 90, "y": 0, "width": 8, "height": 4}],
        "patterns": [{"regexp": r"field-(-?\d+)-(\d+)\.tmx", "multiplierX": 8, "multiplierY": 4}]});
    folder.write("maps/castle.world", format!("\u{feff}{world:#}").replace('\n', "\r\n"));
    let game = folder.start(game());
    let hall = game.load_map("maps/castle.world");
    assert_eq!(hall.level().path(), "maps/castle.world#hall");
    assert!(hall.neighbor_levels().map(|it| it.name()).eq(["attic", "field--1-0", "field-1-0"]));
    for asked in ["ATTIC", "up/attic.tmx"] {
        let attic = game.load_map(&format!("maps/castle.world#{asked}"));
        assert_eq!(attic.level().bounds(), Rect::new(2.0, -4.0, 8.0, 4.0));
        assert_eq!(attic.level_at(vec2(7.0, 5.0)).unwrap().name(), "field-1-0");
    }
    let alone = game.load_map("maps/hall.tmx");
    assert_eq!((alone.levels().len(), alone.level().name()), (1, "hall"));

    let error = |path: &str| game.try_load_map(path).unwrap_err();
    assert_says(error("maps/castle.world#hal"), &["no level named `hal`", "nearest are `hall`"]);
    assert_says(error("maps/castle.world#gone"), &["map `maps/gone.tmx`", "no such file"]);
    folder.write("cut.world", "{\"maps\": [");
    assert_says(error("cut.world"), &["`cut.world`", "cut off"]);
    folder.write("odd.world", r#"{"patterns": [{"regexp": "(a)"}]}"#);
    assert_says(error("odd.world"), &["pattern `(a)`", "two groups"]);
}

#[test]
fn an_object_property_leads_to_its_object() {
    let things = "<objectgroup><object id='1'><properties><property name='opens' type='object' \
                  value='5'/></properties></object><object id='5' name='gate'/></objectgroup>";
    let map = Folder::new().try_load(tmx([1, 1], 2, "", things)).unwrap();
    assert_eq!(map.linked(map.objects()[0].properties(), "opens").unwrap().name(), "gate");
}

#[test]
fn text_is_in_its_own_font_if_the_game_has_it() {
    let folder = Folder::new();
    folder.write("fonts/a.ttf", dejavu::sans_mono::bold());
    folder.write("fonts/b.ttf", dejavu::sans_mono::regular());
    let shown = |settings: &str| {
        let text = format!("<text color='#ffffff' {settings}>Mill</text>");
        let things =
            format!("<objectgroup><object width='64' height='24'>{text}</object></objectgroup>");
        folder.write("level.tmx", tmx([32, 12], 2, "", &things));
        let mut game = folder.start(game().size(64, 24));
        game.act(|world| world.set_map(world.load_map("level.tmx")));
        (game.picture(), game.warnings())
    };
    let (built_in, regular) = (shown(""), shown("fontfamily='DejaVu Sans Mono'"));
    assert!(regular != built_in && regular == shown("fontfamily='b'") && regular.1.is_empty());
    assert!(shown("fontfamily='DejaVu Sans Mono' bold='1'") == shown("fontfamily='a'"));
    let (picture, warnings) = shown("fontfamily='Papyrus'");
    assert!(picture == built_in.0);
    assert_says(&warnings[0], &["`level.tmx`", "`Papyrus`"]);
}

#[test]
fn a_tile_that_its_tileset_has_lost_leaves_a_gap_with_one_warning() {
    let object = "<objectgroup name='walls'><object name='chest' gid='9' x='0' y='4' width='2' \
                  height='2'/></objectgroup>";
    let folder = Folder::new();
    let contents = tileset(2, "") + &layer("name='ground'", "1,5,5,2") + object;
    folder.write("level.tmx", tmx([2, 2], 2, "", &contents));
    let mut game = folder.start(game().size(4, 4));
    game.act(|world| world.set_map(world.load_map("level.tmx")));
    assert_eq!(letters(&mut game), "RR__ RR__ __GG __GG");
    assert!(game.map().marker("chest") == vec2(1.0, 3.0) && !game.map().is_wall(Cell::new(0, 1)));
    let [warning] = &game.warnings()[..] else { panic!("{:?}", game.warnings()) };
    assert_says(warning, &["`level.tmx`", "layer `ground`", "cell (1, 0)", "4 tiles", "2 more"]);
}
