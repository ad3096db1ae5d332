//! Entities and fields.

use super::*;

fn entity(name: &str, [x, y, width, height]: [i32; 4], fields: &[(&str, &str, Value)]) -> Value {
    let field = |(name, kind, value): &(&str, &str, Value)| json!({"__identifier": name, "__type": kind, "__value": value});
    json!({"__identifier": name, "iid": format!("iid-{name}"), "defUid": 20, "px": [x, y],
        "width": width, "height": height, "__pivot": [0, 0],
        "fieldInstances": Vec::from_iter(fields.iter().map(field))})
}

#[test]
fn an_entity_is_placed_by_its_pivot_and_is_a_wall_until_it_is_an_actor() {
    let gate = entity("Gate", [24, 32, 16, 32], &[("name", "String", json!("north"))]);
    let layer = entity_layer(&[with(gate, json!({"__pivot": [0.5, 1]}))]);
    let mut project =
        project(&[level("A", [0, 0, 64, 32], &[with(layer, json!({"__pxTotalOffsetX": 16}))])]);
    project["defs"]["entities"] = json!([{"uid": 20, "tags": ["solid"]}]);
    let mut game = Folder::new().open(&project);
    let gate = game.map().object("north").unwrap();
    assert_eq!((gate.name(), gate.class(), gate.iid()), ("Gate", "Gate", "iid-Gate"));
    assert_eq!((gate.bounds(), gate.layer()), (Rect::new(32.0, 0.0, 16.0, 32.0), "Things"));
    assert!(game.map().is_wall(Cell::new(2, 1)));
    game.act(|world| world.populate(&Factory::new().make("gate", |it, _| (Thing, it.body()))));
    assert_eq!(game.first::<Thing>().unwrap().position, vec2(40.0, 16.0));
    assert!(!game.map().is_wall(Cell::new(2, 1)));
}

#[test]
fn fields_of_every_type_are_properties() {
    let fields = [
        ("hits", "Int", json!(-3)),
        ("speed", "Float", json!(1.5)),
        ("awake", "Bool", json!(true)),
        ("hat", "Color", json!("#FF0000")),
        ("says", "Multilines", json!("Halt!\n\"Zoë\"?")),
        ("mood", "LocalEnum.Mood", json!("Cross")),
        ("voice", "FilePath", json!("../sounds/gruff.ogg")),
        ("post", "Point", json!({"cx": 1, "cy": 2})),
        ("icon", "Tile", json!({"tilesetUid": SMALL, "x": 2, "y": 0, "w": 4, "h": 2})),
        ("loot", "Array<LocalEnum.Item>", json!(["Key", null, "Gem"])),
        ("route", "Array<Point>", Value::from_iter((0..12).map(|x| json!({"cx": x, "cy": 0})))),
        ("nothing", "String", Value::Null),
    ];
    let guard = entity("Guard", [0, 0, 8, 8], &fields);
    let own = json!({"fieldInstances": guard["fieldInstances"]});
    let folder = Folder::new();
    let level = with(level("A", [0, 0, 64, 32], &[entity_layer(&[guard])]), own);
    folder.write("maps/world.ldtk", project(&[level]).to_string());
    let map = folder.start(game()).load_map("maps/world.ldtk");
    let all = map.objects()[0].properties();
    assert_eq!(all, map.properties());
    assert_eq!((all.integer("hits"), all.number("speed")), (Some(-3), Some(1.5)));
    assert_eq!((all.boolean("awake"), all.color("hat")), (Some(true), Some(COLORS[0].1)));
    let texts = ["says", "mood", "voice", "icon"].map(|name| all.text(name).unwrap());
    assert_eq!(texts, ["Halt!\n\"Zoë\"?", "Cross", "sounds/gruff.ogg", "maps/small.png"]);
    assert_eq!((all.point("post"), all.integer("icon.width")), (Some(vec2(24.0, 40.0)), Some(4)));
    assert!(all.items("Loot").map(|item| all.text(&item).unwrap()).eq(["Key", "Gem"]));
    assert!(all.points("route").into_iter().eq((0..12).map(|x| vec2(x as f32 * 16.0 + 8.0, 8.0))));
    assert!(all.names().all(|name| name != "nothing"));
}

#[test]
fn a_reference_leads_to_its_entity_in_any_level() {
    let to = json!({"entityIid": "iid-Hatch", "levelIid": "iid-B"});
    let door = entity("Door", [0, 0, 8, 8], &[("to", "EntityRef", to)]);
    let far = [entity("Rock", [0, 0, 8, 8], &[]), entity("Hatch", [16, 0, 8, 8], &[])];
    let levels = [("A", &[door][..]), ("B", &far)];
    let project =
        project(&levels.map(|(name, all)| level(name, [0, 0, 32, 32], &[entity_layer(all)])));
    let folder = Folder::new();
    let map = folder.try_level(&project, "").unwrap();
    let door = map.objects()[0].properties();
    assert!(map.linked(door, "to").is_none() && map.linked(door, "from").is_none());
    let other = folder.start(game()).load_map(door.text("to.level").unwrap());
    assert_eq!(other.linked(door, "to").unwrap().position(), vec2(20.0, 4.0));
}

#[test]
fn a_tile_is_fitted_to_its_entity_and_its_actor_looks_the_same() {
    for (fit, [x, width], size, wanted) in [
        ("Stretch", [4, 2], [4, 2], "RRGG__ BBWW__"),
        ("FitInside", [4, 2], [4, 2], "RG____ BW____"),
        ("Cover", [4, 2], [4, 2], "RRGG__ RRGG__"),
        ("Repeat", [4, 2], [5, 2], "RGRGR_ BWBWB_"),
        ("FullSizeCropped", [0, 4], [3, 1], "RRG___ ______"),
        ("FullSizeUncropped", [0, 4], [2, 2], "RRGG__ RRGG__"),
        ("NineSlice", [3, 3], [6, 2], "GRRRRG GBBBBW"),
    ] {
        let part = json!({"__tile": {"tilesetUid": SMALL, "x": x, "y": 0, "w": width, "h": 2}});
        let icon = json!({"__tile": {"tilesetUid": ICONS, "x": 0, "y": 0, "w": 16, "h": 16}});
        let sign = entity("Sign", [0, 0, size[0], size[1]], &[]);
        let all = [with(sign, part), with(entity("Icon", [0, 0, 6, 2], &[]), icon)];
        let mut project = project(&[level("A", [0, 0, 6, 2], &[entity_layer(&all)])]);
        project["defs"]["entities"] =
            json!([{"uid": 20, "tileRenderMode": fit, "nineSliceBorders": [0, 1, 0, 1]}]);
        let mut game = Folder::new().open(&project);
        assert_eq!(letters(&mut game), wanted, "{fit}");
        game.act(|world| world.populate(&Factory::new().make("Sign", |it, _| (Thing, it.body()))));
        assert_eq!(letters(&mut game), wanted, "{fit}, as an actor");
        assert_eq!(game.first::<Thing>().unwrap().size(), vec2(size[0] as f32, size[1] as f32));
    }
}
