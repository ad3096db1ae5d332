//! Aseprite's slices, chosen layers and JSON export.

use super::aseprite::{cel, file, named, sized, words};
use super::*;
use retake::draw::Slice;
use serde_json::{Value, json};

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);
const BLUE: Color = Color::rgb(0, 0, 255);
const CLEAR: Color = Color::TRANSPARENT;

fn longs(longs: &[i32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

/// Three frames of 8 x 4, with a hit box from the second, and a panel that has a pivot.
fn fighter() -> Sheet {
    let slice = |name, flags, keys: &[&[i32]]| {
        let start = longs(&[keys.len() as i32, flags, 0]);
        sized(&[words(&[0x2022]), start, named(name), longs(&keys.concat())])
    };
    let chunks = vec![
        super::aseprite::layer(0),
        cel(0, 1, [255, 0, 0, 255]),
        slice("hit", 0, &[&[1, 6, 0, 4, 2], &[2, 0, 0, 0, 0]]),
        slice("panel", 3, &[&[0, 0, 0, 4, 4, 1, 1, 1, 2, 1, 4]]),
    ];
    let mut bytes = file(&[(100, chunks), (100, vec![]), (100, vec![])]);
    bytes[8..12].copy_from_slice(&words(&[8, 4]));
    with_files(&[("a.ase", &bytes)]).0.sheet("a.ase")
}

#[test]
fn a_slice_changes_with_its_frame_and_follows_its_body() {
    let sheet = fighter();
    assert!(sheet.slices().eq(["hit", "panel"]));
    let bounds = [0, 1, 2, 3].map(|frame| sheet.slice("hit", frame).map(|it| it.bounds()));
    assert_eq!(bounds, [None, Some(Rect::new(6.0, 0.0, 4.0, 2.0)), None, None]);
    assert_eq!(sheet.slice("hit", 1).unwrap().image().unwrap().size(), vec2(2.0, 2.0));
    assert_panics(|| sheet.slice("hti", 0), &["`hti`", "`hit`"]);

    let mut body = Body::sprite(sheet).at(vec2(100.0, 50.0));
    assert!(body.slice("hit").is_none());
    body.animation_mut().unwrap().advance(0.1);
    assert_eq!(body.slice("hit").unwrap().bounds(), Rect::new(102.0, 48.0, 4.0, 2.0));
    body.scale = vec2(-2.0, 1.0);
    assert_eq!(body.slice("hit").unwrap().bounds(), Rect::new(88.0, 48.0, 8.0, 2.0));
    assert_eq!(body.slice("panel").unwrap().pivot(), vec2(106.0, 52.0));
}

#[test]
fn a_sheet_can_be_centred_on_a_pivot() {
    let body = Body::sprite(fighter().centered_on("panel")).at(vec2(100.0, 50.0));
    let panel = body.slice("panel").unwrap();
    assert_eq!((body.size(), panel.pivot()), (vec2(14.0, 8.0), body.position));
    assert_eq!((body.image().unwrap().pixel(6, 0), panel.image().unwrap().pixel(0, 0)), (RED, RED));
}

#[test]
fn a_nine_slice_keeps_its_uneven_corners() {
    #[derive(Clone, Debug)]
    struct Panel(Slice);

    impl Scene for Panel {
        fn draw(&self, canvas: &mut Canvas, _: &View) {
            canvas.slice(&self.0, canvas.screen());
        }
    }

    let key = json!({"bounds": area([0, 0, 4, 1]), "center": area([1, 0, 1, 1])});
    let meta = json!({"slices": [{"name": "bar", "keys": [key]}]});
    let sheet = exported(json!({"frames": [{"frame": area([0, 0, 4, 1])}], "meta": meta})).unwrap();
    let mut game = game().size(6, 1).pixel_art().test(Panel(sheet.slice("bar", 0).unwrap()));
    assert_eq!(pixels(&game.picture()), [[RED, GREEN, GREEN, GREEN, BLUE, RED]]);
}

#[test]
fn layers_and_groups_are_chosen_or_left_out_by_name() {
    let layer = |name, flags, kind, depth| {
        sized(&[words(&[0x2004, flags, kind, depth, 0, 0, 16, 255, 0]), named(name)])
    };
    let chunks = vec![
        layer("body", 1, 0, 0),
        layer("gear", 1, 1, 0),
        layer("hat", 1, 0, 1),
        layer("cape", 0, 0, 1),
        cel(0, 1, [255, 0, 0, 255]),
        cel(2, 1, [0, 255, 0, 255]),
        cel(3, 1, [0, 0, 255, 255]),
    ];
    let png = encoded(1, 1, ImageFormat::Png);
    let (game, _folder) = with_files(&[("#a.aseprite", &file(&[(100, chunks)])), ("b.ase", &png)]);
    for (layers, [red, green, blue]) in [
        ("", [255, 255, 0]),
        ("#body", [255, 0, 0]),
        ("#Gear", [0, 255, 0]),
        ("#body, gear/cape", [255, 0, 255]),
        ("#-body", [0, 255, 0]),
        ("#gear,cape,-hat", [0, 0, 255]),
    ] {
        let path = format!("#a.aseprite{layers}");
        assert_eq!(game.image(&path).pixel(0, 0), Color::rgb(red, green, blue), "{layers}");
        assert_eq!(game.sheet(&path).frames(), [game.image(&path)]);
    }
    assert_says(
        game.try_sheet("#a.aseprite#bdy").unwrap_err(),
        &["no layer named `bdy`", "`body`"],
    );
    assert_says(game.try_image("b.ase#body").unwrap_err(), &["`b.ase#body`", "no layers"]);
}

fn area([x, y, width, height]: [i32; 4]) -> Value {
    json!({"x": x, "y": y, "w": width, "h": height})
}

/// Beside a picture of the same name, which is red, green, blue and red.
fn exported(json: impl ToString) -> retake::Result<Sheet> {
    let colors = [RED, GREEN, BLUE, RED].map(|Color { r, g, b, a, .. }| [r, g, b, a]);
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_raw(4, 1, colors.concat())
        .unwrap()
        .write_to(&mut png, ImageFormat::Png)
        .unwrap();
    let text = format!("\u{feff}{}", json.to_string().replace(',', ",\r\n"));
    let (game, _folder) =
        with_files(&[("Art/a.json", text.as_bytes()), ("Art/a.png", png.get_ref())]);
    game.try_sheet("Art/a.json")
}

#[test]
fn an_export_keeps_its_order_times_tags_and_trimmed_margins() {
    let frames = [
        json!({"frame": area([0, 0, 2, 1]), "duration": 200}),
        json!({"frame": area([2, 0, 1, 1]), "trimmed": true, "duration": 100,
            "spriteSourceSize": area([1, 0, 1, 1]), "sourceSize": {"w": 2, "h": 1}}),
    ];
    let meta = json!({"image": r"C:\Users\art\a.png", "frameTags":
        [{"name": "back", "from": 0, "to": 1, "direction": "reverse", "repeat": "1"}]});
    let by_name = format!(r#"{{"a 9.ase": {}, "a 10.ase": {}}}"#, frames[0], frames[1]);
    for frames in [by_name, json!(frames).to_string()] {
        let sheet = exported(format!(r#"{{"frames": {frames}, "meta": {meta}}}"#)).unwrap();
        assert!(sheet.frames().iter().map(pixels).eq([[[RED, GREEN]], [[CLEAR, BLUE]]]));
        assert!(sheet.clips().eq(["back"]));
        assert_eq!(reds_each_tenth(sheet), [0, 255, 255, 255, 255]);
    }
}

#[test]
fn a_wrong_export_is_named_with_the_cause() {
    let one = |frame, meta| json!({"frames": [{"frame": area(frame)}], "meta": meta}).to_string();
    for (text, parts) in [
        (one([3, 0, 2, 1], json!({})), ["frame `0`", "outside"]),
        (one([0, 0, 0, 1], json!({})), ["frame `0`", "0 x 1"]),
        (one([0, 0, 1, 1], json!({"image": "b.png"})), ["`Art/b.png`", "no such file"]),
        (one([0, 0, 1, 1], json!({"frameTags": [{"name": "run"}]})), ["tag `run`", "`from`"]),
        (r#"{"frames": ["#.into(), ["line 1", "cut off"]),
        ("{}".into(), ["Aseprite", "no `frames`"]),
    ] {
        assert_says(exported(text).unwrap_err(), &["`Art/a.json`", parts[0], parts[1]]);
    }
}
