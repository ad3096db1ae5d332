//! Data files, lists of files, and translations.

use super::with_files;
use crate::support::*;
use retake::{Dice, Saveable, prelude::*};
use std::{collections::BTreeMap, fs};

#[derive(Clone, Debug, PartialEq, Saveable)]
struct Item {
    name: String,
    unit_price: u16,
    weight: f32,
    kind: Kind,
    #[saved(default = true)]
    sold: bool,
    glow: Option<Color>,
}

#[derive(Clone, Debug, PartialEq, Saveable)]
enum Kind {
    Tool,
    RawFood,
    Key { door: u8 },
}

const CLEAN: &str = "name,unit_price,weight,kind,sold,glow
Lamp,25,1.5,Tool,false,#ffd24a
\"Fish, \"\"fresh\"\"
or not\",3,2,RawFood,,
";

fn items() -> Vec<Item> {
    let (name, glow) = ("Lamp".into(), Some(Color::hex(0xffd24a)));
    let lamp = Item { name, unit_price: 25, weight: 1.5, kind: Kind::Tool, sold: false, glow };
    let name = "Fish, \"fresh\"\nor not".into();
    vec![
        lamp,
        Item { name, unit_price: 3, weight: 2.0, kind: Kind::RawFood, sold: true, glow: None },
    ]
}

fn load(name: &str, file: impl AsRef<[u8]>) -> retake::Result<Vec<Item>> {
    let (game, _folder) = with_files(&[(name, file.as_ref())]);
    game.try_load_data::<Vec<Item>>(name).map(|items| items.to_vec())
}

fn utf_16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let with =
        |separator| CLEAN.replace(',', separator).replace(&format!("Fish{separator}"), "Fish,");
    let files = [
        CLEAN.into(),
        CLEAN.trim_end().into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        format!("\n  \n,,,\n{}\n\n,,,,,\n \n", CLEAN.replace("\nLamp", "\n\n,,,,,\nLamp")),
        with(";"),
        format!("sep=;\r\n;;\r\n{}", with(";").replace("1.5", "1,5")),
        with("\t"),
        CLEAN.replace("glow", "glow,,_notes").replace("4a", "4a,,too dear").replace("d,,\n", "d\n"),
        CLEAN
            .replace("unit_price", " Unit Price ")
            .replace("RawFood", "raw food")
            .replace("false", " FALSE"),
    ];
    for file in files.map(String::into_bytes).into_iter().chain([utf_16(&with("\t"))]) {
        assert_eq!(load("items.CSV", &file), Ok(items()), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_wrong_cell_names_its_file_line_and_field() {
    let cases: [(&str, &str, &[&str]); 11] = [
        (",3,", ",3.5,", &["line 5", "`unit_price` is `3.5`", "whole number from 0 to 65535"]),
        (",25,", ",,", &["line 3", "`unit_price` is empty"]),
        ("1.5", "\"1,500\"", &["line 3", "`weight` is `1,500`"]),
        ("Tool", "Toy", &["line 3", "`kind` is `Toy`", "`Tool`, `RawFood`, `Key`"]),
        ("#ffd24a", "gold", &["line 3", "`glow` is `gold`"]),
        ("sold", "slod", &["line 1", "`slod` is not a field; did you mean `sold`?"]),
        ("weight", "_weight", &["line 1", "`weight` is missing"]),
        ("sold", "name", &["line 1", "two columns are named `name`"]),
        ("sold", "NAME", &["line 1", "`name` is also given as `NAME`"]),
        ("Lamp", "Lamp, oil", &["line 3", "column 7", "double quotes"]),
        ("not\"", "not", &["line 5", "never closed"]),
    ];
    for (old, new, parts) in cases {
        let file = CLEAN.replace("glow\n", "glow\n\n").replace("4a\n", "4a\n\n").replace(old, new);
        for ending in ["\n", "\r\n"] {
            assert_says(
                load("items.csv", file.replace('\n', ending)).unwrap_err(),
                &[&["items.csv"], parts].concat(),
            );
        }
    }
    assert_says(load("a.csv", b"name\nCaf\xe9").unwrap_err(), &["line 2", "not UTF-8"]);
    assert_says(load("a.csv", "\n").unwrap_err(), &["empty"]);
    assert_says(load("a.csv", ",".repeat(4_000_001)).unwrap_err(), &["limit"]);
    assert_says(load("a.xlsx", CLEAN).unwrap_err(), &["`.csv`"]);
}

const JSON: &str = r#"[
  {"name": "Lamp", "unitPrice": 25, "weight": 1.5, "kind": "Tool"},

  {
    "name": "Key", "unit_price": 1, "weight": 0, "_note": "opens the cellar",
    "kind": {"Key": {
      "door": 7
    }}
  }
]"#;

#[test]
fn json_is_read_into_the_games_own_types() {
    let clean = load("items.json", JSON).unwrap();
    assert_eq!(
        (clean[0].unit_price, &clean[1].kind, clean[1].sold),
        (25, &Kind::Key { door: 7 }, true)
    );
    for file in [format!("\u{feff}{}\r\n", JSON.replace('\n', "\r\n")).into_bytes(), utf_16(JSON)] {
        assert_eq!(load("items.json", file).unwrap(), clean);
    }
    let (game, _folder) = with_files(&[("a.json", br#"{"b": [[1, 2]], "A": []}"#)]);
    let wanted = BTreeMap::from([("A".into(), vec![]), ("b".into(), vec![vec2(1.0, 2.0)])]);
    assert_eq!(*game.load_data::<BTreeMap<String, Vec<Vec2>>>("a.json"), wanted);
}

#[test]
fn wrong_json_names_its_file_line_and_field() {
    let cases: [(&str, &str, &[&str]); 7] = [
        ("7", "700", &["line 7", "`[1].kind.Key.door` is `700`", "0 to 255"]),
        ("25", "\"25\"", &["line 2", "`[0].unitPrice` is `\"25\"`"]),
        ("\"weight\": 0,", "", &["line 4", "`[1].weight` is missing"]),
        ("\"door\"", "\"dor\"", &["line 7", "did you mean `door`?"]),
        ("\"_note\"", "\"name\"", &["line 5", "`name` is given twice"]),
        ("7", "7,", &["line 8", "trailing comma"]),
        (JSON, "\n{}", &["line 2", "it is a record, but should be a list"]),
    ];
    for (old, new, parts) in cases {
        let error = load("items.json", JSON.replace(old, new)).unwrap_err();
        assert_says(error, &[&["items.json"], parts].concat());
    }
}

#[test]
fn no_damage_to_a_data_file_causes_a_panic_or_an_error_without_a_line() {
    let dice = Dice::new(3);
    for (name, clean) in [("a.csv", CLEAN), ("a.json", JSON)].repeat(100) {
        let mut file = clean.as_bytes().to_vec();
        for _ in 0..3 {
            let at = dice.random(0..file.len());
            file[at] = *dice.pick(b",;\"\n\r[]{}0 \xff");
        }
        load(name, file).err().into_iter().for_each(|error| assert_says(error, &[name, "line "]));
    }
}

#[test]
fn text_has_one_kind_of_line_ending_and_bytes_are_as_they_are() {
    let (game, _folder) =
        with_files(&[("a.txt", "\u{feff}é\r\n\r\nb\r".as_bytes()), ("b", b"\xff\r\n")]);
    assert_eq!((&*game.load_text("a.txt"), &*game.load_bytes("b")), ("é\n\nb\n", &b"\xff\r\n"[..]));
    assert_says(game.try_load_text("b").unwrap_err(), &["`b`", "line 1", "not UTF-8"]);
}

#[test]
fn a_folder_is_listed_as_a_person_would_order_it() {
    let wanted = ["a.png", "a-b.png", "B.png", "deep/z", "level2", "Level09", "level10", "é"];
    let (game, folder) =
        with_files(&[("Artful", b""), ("Art/.DS_Store", b""), ("Art/Thumbs.db", b"")]);
    ["Art/deep", "Art/empty", "Art/.git"]
        .iter()
        .for_each(|it| fs::create_dir(folder.path().join(it)).unwrap());
    for name in wanted.iter().rev().chain(&[".git/head"]) {
        fs::write(folder.path().join("Art").join(name), name).unwrap();
    }
    for path in ["Art", "art/", ".\\Art", "Art/deep/.."] {
        assert_eq!(*game.list_files(path), wanted.map(|name| format!("Art/{name}")), "{path}");
    }
    assert_eq!(game.list_files("").len(), wanted.len() + 1);
    assert_eq!(&*game.load_text(&game.list_files("art/DEEP")[0]), "deep/z");
    for path in ["Ar", "Art/empty", "Artful", ".."] {
        assert_says(game.try_list_files(path).unwrap_err(), &[path, "no such folder"]);
    }
}

fn translated(table: &str) -> retake::testing::Playtest {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("words.csv"), table).unwrap();
    game()
        .args(&["--assets", folder.path().to_str().unwrap()])
        .translations("words.csv")
        .test(Empty)
}

#[test]
fn phrases_come_in_the_chosen_language_which_rewinds() {
    let mut game =
        translated("\u{feff}key;en;_note;pt-BR\r\nplay;Play, now;a verb;Jogar\r\n;;menus\r\n");
    assert_eq!(
        (game.languages(), game.translate("play")),
        (&["en".into(), "pt-BR".into()][..], "Play, now")
    );
    let before = game.clone();
    game.act(|world| world.set_language("pt_br"));
    assert_eq!((game.language(), game.translate("play")), ("pt-BR", "Jogar"));
    assert!(
        before.language() == "en"
            && before.checksum() != game.checksum()
            && game.warnings().is_empty()
    );
}

#[test]
fn a_missing_translation_warns_once_and_still_shows_something() {
    let mut game = translated("key,en,fr\n\nquit,Quit,\n");
    for _ in 0..3 {
        game.act(|world| ["fr", "tlh"].map(|language| world.set_language(language)));
        assert_eq!([game.translate("quit"), game.translate("Help")], ["Quit", "Help"]);
    }
    let [language, cell, row] = &game.warnings()[..] else { panic!("{:?}", game.warnings()) };
    assert_says(language, &["`tlh`", "\"fr\""]);
    assert_says(cell, &["words.csv", "line 3", "`quit`", "`fr`"]);
    assert_says(row, &["words.csv", "`Help`"]);

    let mut plain = empty();
    assert!(plain.translate("Resume") == "Resume" && plain.warnings().is_empty());
    assert_panics(
        || translated("key,en\na,A\n\na,B"),
        &["words.csv", "line 4", "`a` is on line 2"],
    );
    assert_panics(|| translated("key|en"), &["words.csv", "no language"]);
}
