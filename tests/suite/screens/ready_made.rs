use crate::support::{Empty, Helpers, assert_panics, game, log};
use retake::input::{Button, Event};
use retake::testing::{Monkey, Playtest};
use retake::ui::{Card, HighScores, Options, Pause};
use retake::{Cursor, prelude::*, sound::Bus};
use std::collections::BTreeMap;

type Table = Vec<(String, u32)>;

fn with_controls(game: Game) -> Game {
    let first =
        Controls::new().bind("jump", Key::Space).bind("jump", Pad::South).bind("fire", Key::X);
    let first = first.bind("pause", Key::P).fixed(&["pause"]);
    game.controls(PlayerId::One, first)
        .controls(PlayerId::Two, Controls::new().bind("high_jump", Key::W))
}

fn showing(game: Game, screen: impl Scene) -> Playtest {
    let mut game = with_controls(game).test(Empty);
    game.act(|world| _ = world.push(screen));
    game
}

fn buttons(game: &View, player: PlayerId, name: &str) -> String {
    let input = game.input().player(player);
    Vec::from_iter(input.controls().buttons(name).iter().map(Button::to_string)).join(" ")
}

#[test]
fn a_card_waits_out_its_delay_and_hides_while_it_is_covered() {
    let card =
        Card::new("Over").note("Two\nlines").item("Log", |world| log(world, "done")).delay(0.5);
    let mut game = showing(game(), card.push("More", Card::new("Above").back("Back")));
    assert_eq!(game.texts(), ["Over", "Two", "lines", "Log", "More"]);
    assert_eq!(game.tap(Key::Space).take_log(), "");
    assert_eq!(game.choose("Log").take_log(), "done");
    assert_eq!(game.choose("More").texts(), ["Above", "Back"]);
    assert_panics(|| _ = game.choose("Log"), &["no widget is labelled"]);
    assert!(game.tap(Pad::East).shows("Over"));
}

#[test]
fn a_card_scrolls_only_if_it_has_too_many_items() {
    let mut short = showing(game(), Pause::new());
    let before = short.move_pointer(vec2(320.0, 250.0)).run(1).picture();
    let after = short.send(Event::Wheel(vec2(0.0, 3.0))).run(1).picture();
    assert!((0..480).all(|y| before.pixel(320, y) == after.pixel(320, y)));

    let card = (0..30).fold(Card::new("Levels"), |card, at| {
        card.item(&at.to_string(), move |world| log(world, at))
    });
    assert_eq!(showing(game(), card).choose("29").choose("0").take_log(), "29 0");
}

#[test]
fn a_pause_frees_the_cursor_until_any_of_its_ways_out() {
    let ways: [Button; 5] = [
        Key::Escape.into(),
        Key::P.into(),
        Key::Enter.into(),
        Pad::East.into(),
        Button::Pad(PlayerId::Two, Pad::Start),
    ];
    for way_out in ways {
        let mut game = with_controls(game()).test(Empty);
        game.act(|world| {
            world.set_cursor(Cursor::Captured);
            world.push(Pause::new());
        });
        assert_eq!(game.cursor().0, Cursor::Visible);
        assert!(game.tap(way_out).is_in::<Empty>() && !game.is_over());
        assert_eq!(game.cursor().0, Cursor::Captured);
    }
}

#[test]
fn a_pause_muffles_the_music_and_gives_back_the_games_own_muffling() {
    let mut game = game().test(Empty);
    game.act(|world| {
        world.play_music(Sound::tone(220.0, 1.0));
        world.bus(Bus::MUSIC).low_pass(3000.0);
        world.push(Pause::new());
    });
    let music = |game: &mut Playtest| game.run(60).playing()[0].low_pass;
    assert_eq!(music(&mut game), Some(500.0));
    assert_eq!(music(game.choose("Resume")), Some(3000.0));
}

#[test]
fn options_are_in_force_at_once_in_later_runs_and_in_their_replays() {
    /// Sets the options by keys, or else checks them.
    #[derive(Clone, Debug)]
    struct Player(bool);

    impl Scene for Player {
        fn create(&mut self, world: &mut World) {
            if self.0 {
                world.push(Options::new());
            } else {
                assert_eq!((world.audio().volume(), world.audio().music_volume()), (1.0, 0.9));
                assert_eq!(
                    (world.language(), buttons(world, PlayerId::One, "jump").as_str()),
                    ("he", "J PadSouth")
                );
            }
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let [saves, keys, take] =
        ["saves", "keys", "take"].map(|it| folder.path().join(it).display().to_string());
    let taps = "Down Left Left Down Down Down Enter Down Enter Down Enter J".split(' ').zip(1..);
    std::fs::write(
        &keys,
        String::from_iter(taps.map(|(key, at)| format!("{} tap {key}\n", 9 * at))),
    )
    .unwrap();
    let run = |args: &[&str], scene| {
        let (game, assets) = super::bilingual();
        let args = [&["--headless", "--assets", assets.path().to_str().unwrap()], args].concat();
        with_controls(game).args(&args).run(scene).unwrap();
    };
    run(&["--saves", &saves, "--input", &keys, "--ticks", "130"], Player(true));
    run(&["--saves", &saves, "--record", &take, "--ticks", "5"], Player(false));
    run(&["--replay", &take], Player(false));
}

#[test]
fn options_follow_the_language_and_set_each_volume() {
    let (game, _folder) = super::bilingual();
    let mut game = showing(game, Options::new());
    game.slide("Volume", 0.5).slide("Music", 0.25).slide("Effects", 0.0);
    let audio = game.audio();
    assert_eq!([audio.volume(), audio.music_volume(), audio.effects_volume()], [0.5, 0.25, 0.0]);
    assert!(game.shows("Settings") && game.choose("Language").shows("אפשרויות"));
    assert!(game.choose("חזרה").is_in::<Empty>());
}

#[test]
fn saved_options_that_no_longer_fit_the_game_cost_none_of_the_others() {
    let volumes = BTreeMap::from([(String::from("all"), 7.0), ("music".into(), 0.5)]);
    let options =
        BTreeMap::from(["volumes", "controls"].map(|it| (String::from(it), volumes.clone())));
    let game = with_controls(game().with_saved("retake options", options)).test(Empty);
    assert_eq!((game.audio().volume(), game.audio().music_volume()), (1.0, 0.5));
    assert_eq!(buttons(&game, PlayerId::One, "jump"), "Space PadSouth");
}

#[test]
fn rebinding_swaps_a_button_that_is_taken_and_can_be_cancelled_and_reset() {
    let mut game = showing(game(), Options::new());
    let all = |game: &Playtest| {
        [(PlayerId::One, "jump"), (PlayerId::One, "fire"), (PlayerId::Two, "high_jump")]
            .map(|(player, name)| buttons(game, player, name))
    };
    assert!(game.choose("Controls").shows("Space, Pad South") && !game.shows("Pause"));
    game.choose("Jump").tap(Key::X).run(1);
    assert_eq!(all(&game), ["X PadSouth", "Space", "W"]);
    game.choose("Jump").tap(Button::Pad(PlayerId::Two, Pad::North)).run(1);
    game.choose("Player").choose("High jump").tap(Key::Space).run(1);
    assert_eq!(all(&game), ["PadNorth X", "W", "Space"]);
    assert_eq!(game.input().hint("{jump}, {fire} and {other} {").to_string(), "X, W and {other} {");

    game.choose("High jump").tap(Key::Escape).run(1);
    game.choose("High jump")
        .send(Event::Touch(0, Vec2::ONE))
        .send(Event::Lift(0))
        .run(1)
        .choose("Cancel");
    assert_eq!(all(&game), ["PadNorth X", "W", "Space"]);
    assert!(game.choose("High jump").click(Vec2::ONE).shows("Mouse Left"));
    assert_eq!(all(game.choose("Reset")), ["Space PadSouth", "X", "W"]);
}

#[test]
fn a_fixed_control_keeps_its_key_to_itself() {
    let controls = Controls::new().bind("jump", Key::Space).bind("pause", Key::P).fixed(&["pause"]);
    let mut game = game().controls(PlayerId::One, controls).test(Options::new());
    assert!(game.choose("Controls").choose("Jump").tap(Key::P).run(1).shows("P: Pause"));
    assert_eq!(buttons(&game, PlayerId::One, "jump"), "Space");
    assert_eq!(buttons(game.tap(Key::J).run(1), PlayerId::One, "jump"), "J");
}

#[test]
fn a_high_score_is_saved_at_once_and_then_named() {
    let old: Table = vec![("Ann".into(), 90), ("Bo".into(), 50), ("Cy".into(), 10)];
    let with = |score| {
        showing(
            game().with_saved("top", old.clone()),
            HighScores::new("top").places(3).with_score(score),
        )
    };
    let names = |game: &Playtest| {
        Vec::from_iter(game.saved::<Table>("top").unwrap().into_iter().map(|it| it.0)).join(" ")
    };

    let mut game = with(50);
    assert_eq!(names(&game), "Ann Bo Player");
    assert!(
        game.tap(Key::Enter).shows("your name"),
        "a button that is still being hammered does nothing"
    );
    game.choose("Z").type_text("[b]ö").run(1).tap(Key::Enter).run(1);
    assert_eq!(names(&game), "Ann Bo Z[b]ö");
    assert!(game.shows("Z[b]ö") && game.choose("Back").is_in::<Empty>());

    for too_low in [0, 10] {
        let mut game = with(too_low);
        assert!(!game.shows("your name") && game.shows("Cy"));
        assert_eq!(game.saved("top"), Some(old.clone()));
    }
}

#[test]
fn only_a_better_score_replaces_the_best() {
    let mut game = game().test(Empty);
    let results = game.act(|world| [0, 5, 5, 3, 8].map(|score| world.save_best("best", score)));
    assert_eq!((results, game.saved("best")), ([false, true, false, false, true], Some(8)));
}

#[test]
fn random_play_on_every_screen_and_any_size_never_panics_and_is_deterministic() {
    let start = |seed: u64| {
        let (width, height) = [(640, 480), (160, 90), (1, 1)][seed as usize % 3];
        let card = Card::new("Title").push("Options", Options::new()).push("Pause", Pause::new());
        showing(
            game().size(width, height),
            card.push("Scores", HighScores::new("top").with_score(9)),
        )
    };
    Monkey::new(start).seeds(0..6).ticks(900).verify().run();
}
