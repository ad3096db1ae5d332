//! What is read, and that every way of writing it gives the same.

use super::*;

const CELLS: [u32; 6] = [1, 2, 0, 1 | FLIP_X, 0, 14];

fn sample() -> Map {
    read(&SAMPLES).unwrap()
}

fn blocks(layer: &Layer) -> &[Block] {
    let Content::Tiles(blocks) = &layer.content else { panic!("{layer:?} has no tiles") };
    blocks
}

fn objects(layer: &Layer) -> &[Object] {
    let Content::Objects(objects, _) = &layer.content else { panic!("{layer:?} has no objects") };
    objects
}

fn file(path: &str) -> Option<Picture> {
    Some(Picture { source: Source::File(path.into()), color_key: None })
}

#[test]
fn a_map_has_its_settings_and_typed_properties() {
    let map = sample();
    assert_eq!(map.orientation, Orientation::Hexagonal(Stagger { columns: true, even: true }, 4));
    assert_eq!((map.size, map.cell_size, map.draw_backward), ([3, 2], [8, 6], [true, true]));
    assert_eq!((&*map.class, map.parallax_origin), ("cave", [5.0, 7.0]));
    assert_eq!(map.background, Some([16, 32, 48, 255]));
    let expected = [
        ("dark", Value::Flag(true)),
        ("depth", Value::Number(-3.0)),
        ("light", Value::Color([255, 0, 1, 128])),
        ("next", Value::Text("more/b.tmx".into())),
        ("poem", Value::Text("drip\ndrop".into())),
        ("stats.speed", Value::Number(1.5)),
    ];
    assert_eq!(map.properties, expected.map(|(name, value)| (name.into(), value)).into());
}

#[test]
fn tilesets_are_embedded_or_external_and_cut_or_collected() {
    let [rock, props] = &sample().tilesets[..] else { panic!("there should be two") };
    assert_eq!((rock.margin, rock.spacing, rock.offset), (1, 2, [1.0, -2.0]));
    assert_eq!(rock.picture.as_ref().unwrap().color_key, Some([255, 0, 255, 255]));
    let lava = &rock.tiles[&1];
    assert_eq!((&*lava.class, &*lava.frames), ("lava", &[(1, 100), (2, 50)][..]));
    assert_eq!((lava.shapes[0].position, lava.shapes[0].size), ([1.0, 2.0], [3.0, 4.0]));

    assert_eq!((props.first_number, props.anchor), (Some(10), Some([0.5, 0.0])));
    assert!(props.fits_cell && props.keeps_shape && !rock.fits_cell && !rock.keeps_shape);
    let chest = &props.tiles[&4];
    assert_eq!((&*chest.class, chest.part), ("chest", [16, 0, 16, 12]));
    assert_eq!(chest.picture, file("sets/art/props.png"));
}

#[test]
fn a_group_holds_layers() {
    let far = &sample().layers[0];
    assert_eq!((&*far.class, far.opacity, far.tint), ("scenery", 0.5, Some([255, 128, 0, 255])));
    assert_eq!((far.offset, far.parallax), ([2.0, 3.0], [0.25, 1.0]));
    let Content::Group(inner) = &far.content else { panic!("it should be a group") };
    assert_eq!(inner[0].content, Content::Picture(file("maps/sky.png"), [true, false]));
    assert_eq!((inner[1].visible, &*blocks(&inner[1])[0].cells), (false, &CELLS[..]));
}

#[test]
fn objects_have_every_shape() {
    let map = sample();
    let all = objects(&map.layers[1]);
    let (words, color) = ("Héllo".into(), [0, 0, 255, 255]);
    let shapes = [
        Shape::Rectangle,
        Shape::Ellipse,
        Shape::Point,
        Shape::Polygon(vec![[0.0, 0.0], [4.0, 0.0], [2.0, -3.5]]),
        Shape::Polyline(vec![[0.0, 0.0], [1.0, 1.0]]),
        Shape::Text(Text {
            words,
            family: String::new(),
            size: 9.0,
            color,
            bold: true,
            italic: false,
            wraps: true,
            align: [1.0, 0.5],
        }),
        Shape::Tile { tileset: 0, id: 1, flips: FLIP_Y },
    ];
    assert_eq!(Vec::from_iter(all[..7].iter().map(|object| object.shape.clone())), shapes);
    assert_eq!((&*all[0].name, &*all[0].class, all[0].rotation), ("box", "area", 90.0));
    assert_eq!((&*all[1].class, all[1].hidden), ("pond", true));
}

#[test]
fn an_object_overrides_its_template() {
    let map = sample();
    let chest = &objects(&map.layers[1])[7];
    assert_eq!((&*chest.name, chest.position, chest.size), ("hoard", [9.0; 2], [32.0, 12.0]));
    assert_eq!(chest.shape, Shape::Tile { tileset: 1, id: 4, flips: 0 });
    assert_eq!(
        Vec::from_iter(chest.properties.values()),
        [&Value::Number(50.0), &Value::Flag(true)]
    );
}

#[test]
fn a_template_can_bring_a_tileset_that_the_map_does_not_list() {
    let map = read_tmx("<objectgroup><object template='chest.tj'/></objectgroup>").unwrap();
    assert_eq!((&*map.tilesets[0].name, map.tilesets[0].first_number), ("props", None));
}

#[test]
fn json_and_any_mixture_read_as_tmx_does() {
    for formats in 0..8 {
        let [map, tileset, template] = [0, 1, 2].map(|at| SAMPLES[2 * at + (formats >> at & 1)].1);
        let files = [("maps/all", map), ("sets/props.tsx", tileset), ("maps/chest.tx", template)];
        let files =
            files.map(|(name, text)| (name, text.replace(".tsj", ".tsx").replace(".tj", ".tx")));
        assert_eq!(read(&files).unwrap(), sample(), "mixture {formats}");
    }
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let tags =
        CELLS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid='{gid}'/>") });
    let mut maps = vec![
        tmx(&format!("<layer><data>{}</data></layer>", tags.concat())),
        tmx("<layer><data encoding='csv'>1,2,0,\n-2147483647, 0,14,</data></layer>"),
        r#"{"width": 3.0, "height": 2, "tilewidth": 8, "tileheight": 8,
            "layers": [{"data": [1.0, 2, 0.0, 2147483649.0, 0, 14]}]}"#
            .into(),
    ];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let data = packed(CELLS.map(u32::to_le_bytes).as_flattened(), compression);
        maps.push(tmx(&packed_layer(&CELLS, compression)));
        maps.push(format!(
            r#"{{"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "layers":
                [{{"encoding": "base64", "compression": "{compression}", "data": "{data}"}}]}}"#
        ));
    }
    for text in maps {
        assert_eq!(blocks(&read(&[("a", &text)]).unwrap().layers[0])[0].cells, CELLS, "{text}");
    }
}

#[test]
fn an_infinite_map_is_made_of_chunks() {
    let xml = "<map infinite='1' tilewidth='8' tileheight='8'><layer><data encoding='csv'>
        <chunk x='-16' y='32' width='2' height='1'>3,4</chunk></data></layer>
        <layer><data encoding='csv'/></layer></map>";
    let json = r#"{"infinite": true, "tilewidth": 8, "tileheight": 8, "layers": [
        {"chunks": [{"x": -16, "y": 32, "width": 2, "height": 1, "data": [3, 4]}]}, {"chunks": []}]}"#;
    for text in [xml, json] {
        let map = read(&[("a", text)]).unwrap();
        let chunk = Block { corner: [-16, 32], size: [2, 1], cells: vec![3, 4] };
        assert_eq!([blocks(&map.layers[0]), blocks(&map.layers[1])], [&[chunk][..], &[]]);
    }
}

#[test]
fn old_files_are_read() {
    let json = r#"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "properties": {"lives": 3}, "propertytypes": {"lives": "int"},
        "tilesets": [{"firstgid": 1, "tiles": {"2": {"image": "a.png"}},
                      "tileproperties": {"2": {"solid": "true"}}}]}"#;
    let map = read(&[("a.json", json)]).unwrap();
    let tile = &map.tilesets[0].tiles[&2];
    assert_eq!(map.properties["lives"], Value::Number(3.0));
    assert_eq!(tile.picture, file("a.png"));
    assert_eq!(tile.properties["solid"], Value::Text("true".into()));

    let xml = format!("<!DOCTYPE map SYSTEM 'map.dtd'>{}", tmx("<imagelayer x='4' y='5'/>"));
    assert_eq!(read(&[("a.tmx", xml)]).unwrap().layers[0].offset, [4.0, 5.0]);
}

#[test]
fn a_picture_can_be_stored_in_the_map() {
    let image = "<image format='png'><data encoding='base64'>AQID</data></image>";
    let map = read_tmx(&format!("<tileset><tile id='0'>{image}</tile></tileset>")).unwrap();
    let picture = map.tilesets[0].tiles[&0].picture.as_ref().unwrap();
    assert_eq!(picture.source, Source::Embedded(vec![1, 2, 3]));
}

#[test]
fn line_ends_marks_and_backslashes_change_nothing() {
    let changes: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\n  {text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| {
            let slash = if text.starts_with('{') { r"\\" } else { r"\" };
            let text = text.replace("../sets/", &format!("..{slash}sets{slash}"));
            text.replace("art/", &format!(".{slash}art{slash}")).into()
        },
    ];
    for (index, change) in changes.iter().enumerate() {
        let files = SAMPLES.map(|(name, text)| (name, change(text)));
        assert_eq!(read(&files), read(&SAMPLES), "change {index} to TMX");
        assert_eq!(read(&files[1..]), read(&SAMPLES[1..]), "change {index} to JSON");
    }
}

#[test]
fn tilesets_can_come_last_and_in_any_order() {
    let [low, high, things] = [
        "<tileset firstgid='1' name='low'/>",
        "<tileset firstgid='10' source='../sets/props.tsx'/>",
        "<objectgroup><object gid='14'/></objectgroup>",
    ];
    let usual = read_tmx(&[low, high, things].concat()).unwrap();
    assert_eq!(objects(&usual.layers[0])[0].shape, Shape::Tile { tileset: 1, id: 4, flips: 0 });
    assert_eq!(read_tmx(&[things, high, low].concat()).unwrap(), usual);
}
