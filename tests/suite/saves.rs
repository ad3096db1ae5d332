//! Saved data is neither lost nor given away.

use crate::runs::Folder;
use crate::support::*;
use retake::prelude::*;
use retake::{Saveable, Saved};
use serde_json::{Value, json};
use std::{fmt, sync::Arc, thread};

/// A game that is only this code, which runs in each tick.
#[derive(Clone)]
struct Doing(Arc<dyn Fn(&mut World) + Send + Sync>);

impl fmt::Debug for Doing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Doing")
    }
}

impl Scene for Doing {
    fn update(&mut self, world: &mut World) {
        self.0(world);
    }
}

impl Folder {
    fn holding(values: Value) -> Self {
        let folder = Self::new();
        folder.write("saves.json", json!({ "version": 1, "values": values }).to_string());
        folder
    }

    fn play(&self, flags: &str, code: impl Fn(&mut World) + Send + Sync + 'static) {
        self.run_scene(game(), Doing(Arc::new(code)), &format!("--saves @ {flags}")).unwrap();
    }

    fn values(&self, file: &str) -> Value {
        serde_json::from_slice::<Value>(&self.read(file)).unwrap()["values"].take()
    }

    fn has(&self, file: &str) -> bool {
        self.0.path().join(file).exists()
    }
}

#[test]
fn saves_last_only_where_they_are_asked_to_and_keep_unknown_keys() {
    let folder = Folder::new();
    folder.write(
        "saves.json",
        "\u{feff}{\"version\": 1,\r\n\"values\": {\"runs\": 4, \"other\": {\"a\": [1]}}}",
    );
    assert_eq!(
        [(); 2].map(|()| folder.run("--start 0 --ticks 0").unwrap()),
        ["x 0 run 1 tick 0"; 2]
    );
    assert_eq!(
        [(); 2].map(|()| folder.run("--start 0 --ticks 0 --saves @").unwrap()),
        ["x 0 run 5 tick 0", "x 0 run 6 tick 0"]
    );
    assert_says(
        String::from_utf8(folder.read("saves.json")).unwrap(),
        &["\"other\"", "\"a\"", "\"runs\": 6"],
    );
}

#[test]
fn a_replay_uses_the_saves_in_its_take_and_writes_none() {
    let folder = Folder::new();
    folder.write("saves.json", r#"{"version": 1, "values": {"runs": 4}}"#);
    let ending = folder.run("--ticks 99 --saves @ --record @a.take").unwrap();
    let other = r#"{"version": 1, "values": {"runs": 900}}"#;
    folder.write("saves.json", other);
    assert_eq!(
        (folder.run("--replay @a.take --saves @").unwrap(), folder.read("saves.json")),
        (ending, other.into())
    );
}

#[test]
fn an_unreadable_save_is_set_aside_and_an_unwritable_one_does_not_stop_the_game() {
    let folder = Folder::new();
    for (number, text) in (1..).zip(["{\"version\": 1, \"val", r#"{"values": {}}"#, ""]) {
        folder.write("saves.json", text);
        assert_eq!(folder.run("--start 0 --ticks 1 --saves @").unwrap(), "x 0 run 1 tick 1");
        assert_eq!(folder.read(&format!("saves.unread-{number}.json")), text.as_bytes());
    }
    assert_eq!(
        folder.run("--start 0 --ticks 99 --saves @saves.json/under-a-file").unwrap(),
        "x 0 run 1 tick 99"
    );
}

#[test]
fn saved_values_keep_their_types() {
    let table = vec![("Zoë".to_owned(), u64::MAX, Some(vec2(0.1, -3.0))), (String::new(), 0, None)];
    let game = game().with_saved("table", table.clone()).test(Empty);
    assert_eq!(game.saved("table"), Some(table));
    assert_eq!((game.saved::<u32>("table"), game.saved::<u32>("none")), (None, None));
}

#[test]
fn values_that_json_has_no_word_for_come_back_from_the_file() {
    let times = || vec![12.5, f32::INFINITY, f32::NEG_INFINITY];
    let maybes = || vec![None, Some(None), Some(Some(None)), Some(Some(Some(f64::INFINITY)))];
    let folder = Folder::new();
    folder.play("--ticks 1", move |world| world.save("all", (times(), maybes(), f32::NAN)));
    folder.play("--ticks 1", move |world| {
        let (a, b, c): (_, _, f32) = world.saved("all").unwrap();
        assert_eq!((a, b, c.is_nan()), (times(), maybes(), true));
    });
}

#[test]
fn a_value_that_cannot_be_stored_keeps_no_other_out() {
    struct Nest(u32);

    impl Saveable for Nest {
        fn to_saved(&self) -> Saved {
            Vec::from_iter(self.0.checked_sub(1).map(Nest)).to_saved()
        }

        fn from_saved(_: Saved) -> Option<Self> {
            None
        }
    }

    let folder = Folder::holding(json!({ "picture": "old" }));
    folder.play("--ticks 2", |world| {
        if world.tick() == 1 {
            world.save("picture", "x".repeat(17 << 20));
            world.save("nest", Nest(200));
            world.save("level", 7);
        }
    });
    assert_eq!(folder.values("saves.json"), json!({ "picture": "old", "level": 7 }));
}

#[test]
fn copies_that_run_at_once_keep_each_others_keys() {
    let folder = Folder::holding(json!({ "gone": 1 }));
    thread::scope(|scope| {
        for key in ["a", "b", "c", "gone"] {
            let code = move |world: &mut World| match key {
                "gone" => world.unsave(key),
                _ => world.save(&format!("{key}{}", world.tick() / 30), world.tick() / 30),
            };
            let folder = &folder;
            scope.spawn(move || folder.play("--ticks 600", code));
        }
    });
    let values = folder.values("saves.json");
    assert_eq!((values.as_object().unwrap().len(), &values["c19"]), (60, &json!(19)));
    assert!(!folder.has("saves.kept-1.json"));
}

#[test]
fn what_another_copy_saved_under_the_same_key_is_kept_aside() {
    let folder = Arc::new(Folder::holding(json!({ "best": 1 })));
    let other = folder.clone();
    folder.play("--ticks 1", move |world| {
        other.play("--ticks 1", |world| world.save("best", 900));
        world.save("best", 2);
    });
    assert_eq!(folder.values("saves.json"), json!({ "best": 2 }));
    assert_eq!(folder.values("saves.kept-1.json"), json!({ "best": 900 }));
}

#[test]
fn a_value_that_is_read_as_another_type_is_kept_aside_before_it_is_replaced() {
    let old = json!({ "scores": [[900, 1], [700, 2]], "name": 5 });
    let folder = Folder::holding(old.clone());
    let next_version = |world: &mut World| {
        let mut scores: Vec<(u32, u32, bool)> = world.saved("scores").unwrap_or_default();
        scores.push((5, 1, true));
        world.save("scores", scores);
        if world.saved::<String>("name").is_none() {
            world.unsave("name");
        }
    };
    (0..2).for_each(|_| folder.play("--ticks 40", next_version));
    assert_eq!(folder.values("saves.json")["scores"].as_array().unwrap().len(), 80);
    assert_eq!(folder.values("saves.kept-1.json"), old);
    assert!(!folder.has("saves.kept-2.json"));
}

#[test]
fn a_newer_file_stays_where_it_is_and_the_older_game_saves_beside_it() {
    let (folder, newer) = (Folder::new(), r#"{"version": 999, "things": []}"#);
    folder.write("saves.json", newer);
    let endings = [(); 2].map(|()| folder.run("--start 0 --ticks 1 --saves @").unwrap());
    assert_eq!(endings, ["x 0 run 1 tick 1", "x 0 run 2 tick 1"]);
    assert_eq!(folder.read("saves.json"), newer.as_bytes());
}

#[test]
fn a_take_holds_only_what_its_run_read() {
    let folder = Folder::holding(json!({ "late": 4, "diary": "secret", "mine": "secret" }));
    let code = |world: &mut World| {
        world.save("mine", true);
        if world.tick() == 70 {
            let all = (world.saved("late"), world.saved("mine"), world.saved::<u8>("none"));
            assert_eq!(all, (Some(4), Some(true), None));
        }
    };
    folder.play("--ticks 71 --record @a.take", code);
    assert!(!folder.read("a.take").windows(6).any(|part| part == b"secret"));
    folder.write("saves.json", "{}");
    folder.play("--replay @a.take", code);
    folder.play("--replay @a.take", |world| assert_eq!(world.saved::<String>("diary"), None));
}

#[test]
fn a_resumed_run_saves_from_the_end_of_its_take_and_finds_the_keys_that_the_take_lacks() {
    let code = |world: &mut World| {
        let (tick, laps) = (world.tick(), world.saved("laps").unwrap_or(0));
        world.save("tick", tick);
        match tick {
            5 => (world.save("level", 2), world.save("laps", laps + 1)).0,
            300 => world.save("best", world.saved("best").unwrap_or(0) + laps),
            _ => {}
        }
    };
    let folder = Folder::new();
    folder.play("--ticks 100 --record @a.take", code);
    let own = json!({ "version": 1, "values": { "best": 900, "laps": 50, "tick": 99 } });
    folder.write("saves.json", own.to_string());
    folder.play("--resume @a.take --ticks 500", code);
    let all = json!({ "best": 901, "laps": 50, "level": 2, "tick": 499 });
    assert_eq!(folder.values("saves.json"), all);
    assert!(!folder.has("saves.kept-1.json"));
}

#[derive(Clone, Debug, PartialEq, Saveable)]
struct Progress<T> {
    r#level: u8,
    some: Option<Coins>,
    moves: [Move<T>; 4],
}

#[derive(Clone, Debug, PartialEq, Saveable)]
struct Coins(u32);

#[derive(Clone, Debug, PartialEq, Saveable)]
enum Move<T> {
    Rest,
    Say(Option<T>),
    Go(Vec2, f32),
    Paint { color: Color },
}

#[test]
fn a_derived_type_comes_back_from_the_file() {
    let progress = || {
        let (go, color) = (Move::Go(Vec2::ONE, f32::INFINITY), Color::rgba(1, 2, 3, 4));
        let moves = [Move::Rest, Move::Say(None::<String>), go, Move::Paint { color }];
        Some(Progress { level: 3, some: Some(Coins(9)), moves })
    };
    let folder = Folder::new();
    folder.play("--ticks 1", move |world| world.save("progress", progress()));
    folder.play("--ticks 1", move |world| assert_eq!(world.saved("progress"), Some(progress())));
    let moves = json!(["Rest", "Say", {"Go": [[1.0, 1.0], {"float": "inf"}]}, {"Paint": {"color": "#01020304"}}]);
    let stored = json!({"some": {"level": 3, "some": 9, "moves": moves}});
    assert_eq!(folder.values("saves.json")["progress"], stored);
}

#[test]
fn a_struct_can_gain_and_lose_fields_and_nothing_is_lost() {
    #[derive(Debug, PartialEq, Saveable)]
    struct Later {
        level: u8,
        #[saved(default)]
        deaths: u32,
        pet: Option<String>,
    }

    for (old, is_kept) in [(json!({"level": 3}), false), (json!({"level": 3, "gems": 40}), true)] {
        let folder = Folder::holding(json!({ "progress": old }));
        folder.play("--ticks 1", |world| {
            let progress: Later = world.saved("progress").unwrap();
            assert_eq!(progress, Later { level: 3, deaths: 0, pet: None });
            world.save("progress", Later { level: 4, ..progress });
        });
        assert_eq!(folder.values("saves.json")["progress"]["level"], 4);
        assert_eq!(folder.has("saves.kept-1.json"), is_kept);
        assert!(!is_kept || folder.values("saves.kept-1.json")["progress"] == old);
    }
}
