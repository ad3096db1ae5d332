//! Named controls, input scripts, menus and text fields.

use crate::support::*;
use retake::input::{Button, Event};
use retake::prelude::*;
use retake::{testing::Playtest, ui::TextField};

fn two_players() -> Playtest {
    let controls = |jump: Key, keys| {
        Controls::new()
            .bind("jump", jump)
            .bind("jump", Pad::South)
            .bind_directions("move", keys)
            .bind_directions("move", Directions::LEFT_STICK)
    };
    let game = game().controls(PlayerId::One, controls(Key::Space, Directions::WASD));
    game.controls(PlayerId::Two, controls(Key::Enter, Directions::ARROWS)).test(Empty)
}

fn jumps(game: &Playtest) -> [bool; 2] {
    [PlayerId::One, PlayerId::Two].map(|player| game.input().player(player).pressed("jump"))
}

#[test]
fn named_controls_are_per_player_and_can_be_rebound() {
    let mut game = two_players();
    assert_eq!(jumps(game.tap(Key::Enter)), [false, true]);
    assert_eq!(jumps(game.tap(Button::Pad(PlayerId::Two, Pad::South))), [false, true]);
    assert_eq!(jumps(game.tap(Pad::South)), [true, false]);
    game.act(|world| world.controls_mut(PlayerId::One).rebind("jump", Key::J));
    assert_eq!([Key::Space, Key::J].map(|key| jumps(game.tap(key))[0]), [false, true]);
    assert_near(
        game.press(Key::W).press(Key::D).run(1).input().direction("move").length(),
        1.0,
        1e-6,
    );
    assert_panics(|| game.input().held("jmup"), &["`jmup`", "`jump`"]);
}

#[test]
fn a_script_can_work_every_device() {
    let mut game = two_players();
    game.play_script("0 move 3 4\n0 motion 5 -6\n0 wheel 0 2\n0 type \"é #1\"\n0 press B\n0 press A\n0 stick left 0.5 0 player 2");
    let input = game.input();
    assert_eq!(
        (input.pointer(), input.motion(), input.wheel()),
        (vec2(3.0, 4.0), vec2(5.0, -6.0), vec2(0.0, 2.0))
    );
    assert_eq!(
        (input.typed(), &input.presses()[..2]),
        ("é #1", &[Key::B.into(), Key::A.into()][..])
    );
    assert_eq!(input.player(PlayerId::Two).direction("move"), vec2(0.5, 0.0));

    game.play_script(
        "0 touch 2 30 40\n1 touch 2 35 40\n1 press jump player 2\n1 tilt PadRightTrigger 0.25",
    );
    let touch = game.input().touches()[0];
    assert_eq!(
        (touch.start, touch.position, jumps(&game)),
        (vec2(30.0, 40.0), vec2(35.0, 40.0), [false, true])
    );
    assert!(game.input().held(Mouse::Left) && game.input().strength(Pad::RightTrigger) == 0.25);
    game.play_script("0 lift 2\n0 disconnect player 2");
    assert!(
        game.input().touches().is_empty()
            && game.input().player(PlayerId::Two).direction("move") == Vec2::ZERO
    );
}

#[test]
fn a_wrong_script_line_is_named_with_its_remedy() {
    for (line, parts) in [
        ("3 tap Spce", ["`Spce`", "`Space`"]),
        ("3 pres Left", ["`pres`", "`press`"]),
        ("3 tap jmp", ["`jmp`", "`jump`"]),
        ("tap Space", ["`tap`", "not a tick"]),
        ("3 click 10", ["`click`", "X Y"]),
        ("3 move 1 NaN", ["`NaN`", "not a number"]),
        ("3 tap Space player 5", ["1 to 4", "`5`"]),
    ] {
        assert_panics(
            || two_players().play_script(&format!("# note\n\n{line}")).tick(),
            &[":3:", parts[0], parts[1]],
        );
    }
}

/// Plays a script, and gives what the widget answered.
fn answers<T>(script: &[&str], mut update: impl FnMut(&View) -> Option<T>) -> Vec<T> {
    let mut game = empty();
    game.keep_history();
    script.iter().for_each(|line| _ = game.play_script(&format!("0 {line}")));
    (1..=game.tick()).filter_map(|tick| update(game.seek(tick))).collect()
}

#[test]
fn a_menu_works_by_keys_pad_mouse_and_touch() {
    let chosen = |script: &[&str]| {
        let mut menu =
            Menu::new(vec2(320.0, 100.0)).item("Play", 'p').item("Options", 'o').item("Quit", 'q');
        answers(script, |world| menu.update(world)).into_iter().collect::<String>()
    };
    assert_eq!(
        chosen(&["tap Space", "tap Down", "tap Enter", "tap Up", "tap Up", "tap Enter"]),
        "poq"
    );
    assert_eq!(
        chosen(&[
            "tap PadDown player 2",
            "tap PadSouth player 2",
            "stick left 0 1",
            "tap PadSouth"
        ]),
        "oq"
    );
    assert_eq!(chosen(&["click 320 188", "click 10 10", "move 320 144", "tap Enter"]), "qo");
    assert_eq!(
        chosen(&["touch 0 320 144", "lift 0", "touch 0 320 100", "touch 0 320 188", "lift 0"]),
        "o"
    );
}

#[test]
fn a_menu_takes_the_presses_of_one_tick_in_order() {
    for (keys, wanted) in [([Key::Space, Key::Up], 'p'), ([Key::Up, Key::Space], 'q')] {
        let mut menu = Menu::new(Vec2::ZERO).item("Play", 'p').item("Quit", 'q');
        let mut game = empty();
        game.press(keys[0]).press(keys[1]).run(1);
        assert_eq!(menu.update(&game), Some(wanted));
    }
}

#[test]
fn a_text_field_works_by_keys_pad_mouse_and_touch() {
    let entered = |script: &[&str]| {
        let mut field = TextField::new(vec2(320.0, 100.0), 5);
        answers(script, |world| field.update(world).map(String::from))
    };
    let edits = [
        "type Zoë!",
        "tap Left",
        "tap Backspace",
        "type é",
        "tap Home",
        "tap Delete",
        "tap End",
        "type 1234",
        "tap Enter",
    ];
    assert_eq!(entered(&edits), ["oé!12"]);
    assert_eq!(
        entered(&[
            "tap PadSouth",
            "tap PadRight",
            "tap PadSouth",
            "tap PadEast",
            "tap PadDown",
            "tap PadSouth",
            "tap PadStart"
        ]),
        ["AL"]
    );
    assert_eq!(entered(&["click 171 144", "touch 0 204 144", "lift 0", "click 468 243"]), ["AB"]);
}

#[test]
fn a_press_and_release_within_one_tick_is_still_a_press() {
    let mut game = empty();
    game.send(Event::Press(Key::A.into())).release(Key::A).run(1);
    assert!(
        game.input().pressed(Key::A) && game.input().released(Key::A) && !game.input().held(Key::A)
    );
}

#[test]
fn input_can_be_kept_while_the_world_changes() {
    let mut game = empty();
    game.tap(Key::Space).act(|world| {
        let input = world.input();
        world.play(Sound::JUMP);
        assert!(input.pressed(Key::Space));
    });
    let kept = game.input();
    assert!(!game.run(1).input().pressed(Key::Space) && kept.pressed(Key::Space));
}

#[test]
fn a_named_control_repeats_at_its_own_rate_whatever_else_is_held() {
    let controls = Controls::new().bind("left", Key::A).bind("left", Pad::Left);
    let mut game = game().controls(PlayerId::One, controls).test(Empty);
    game.press("left");
    let repeats = (0..13).filter(|&tick| {
        game.send(Event::Press(if tick == 3 { Key::Space } else { Key::A }.into()));
        game.run(1).input().repeated_every("left", 0.1, 0.05)
    });
    assert_eq!(Vec::from_iter(repeats), [0, 6, 9, 12]);
    assert_eq!([game.input().held_for("left"), game.input().held_for(Key::Space)], [0.2, 0.15]);
    assert_eq!(game.release("left").run(1).input().held_for("left"), 0.0);
    assert_panics(|| _ = game.tap("lfet"), &["did you mean `left`"]);
}

#[test]
fn a_push_button_needs_a_whole_click_while_it_is_enabled() {
    let clicks = |enabled: bool, script: &[&str]| {
        let mut button = retake::ui::PushButton::new("Sell", Rect::new(10.0, 10.0, 80.0, 30.0));
        button.enabled = enabled;
        answers(script, |world| button.update(world).then_some(())).len()
    };
    assert_eq!(clicks(true, &["click 20 20", "click 5 5", "touch 0 30 30", "lift 0"]), 2);
    assert_eq!(clicks(true, &["press MouseLeft", "move 20 20", "release MouseLeft"]), 0);
    assert_eq!(clicks(false, &["click 20 20"]), 0);
}

#[test]
fn the_pointer_is_found_in_a_world_whose_small_map_is_centred() {
    let mut game = empty();
    game.act(|world| world.set_map(Map::new(20, 13, 32)));
    assert_eq!(game.move_pointer(vec2(100.0, 100.0)).run(1).pointer_in_world(), vec2(100.0, 68.0));
}

#[test]
fn a_rumble_is_seen_by_a_test_and_is_no_part_of_the_game() {
    #[derive(Clone, Debug)]
    struct Quake(f32);

    impl Scene for Quake {
        fn update(&mut self, world: &mut World) {
            if world.input().pressed(Key::Space) {
                world.rumble(PlayerId::One, 0.1 * self.0, 1.0);
                world.rumble(PlayerId::One, 7.0 * self.0, 60.0);
                world.rumble(PlayerId::Two, f32::NAN, 1.0);
                world.rumble(PlayerId::Three, self.0, -1.0);
            }
        }
    }

    let [mut game, mut still] = [1.0, 0.0].map(|strength| Game::new("").test(Quake(strength)));
    let felt = game.keep_history().tap(Key::Space).run(9).rumbles();
    let felt = Vec::from_iter(felt.iter().map(|it| (it.player, it.strength, it.seconds)));
    assert_eq!(felt, [(PlayerId::One, 1.0, 5.0)]);
    assert_eq!(still.tap(Key::Space).run(9).rumbles(), []);
    assert_eq!(game.checksum(), still.checksum());
    assert_eq!(game.seek(0).seek(1).run(5).rumbles(), []);
}

#[test]
fn buttons_are_named_as_on_each_players_own_pad() {
    let mut game = Game::new("").test(crate::support::Empty);
    game.play_script("0 identify PlayStation\n0 identify nintendo player 2");
    let names = |game: &retake::testing::Playtest, player| {
        [Pad::South, Pad::RightTrigger]
            .map(|pad| game.input().player(player).name_of(pad).to_string())
    };
    assert_eq!(names(&game, PlayerId::One), ["Cross", "R2"]);
    assert_eq!(names(&game, PlayerId::Two), ["B", "ZR"]);
    assert_eq!(game.input().name_of(Key::LeftShift).to_string(), "Left Shift");
    game.play_script("0 disconnect");
    assert_eq!(names(&game, PlayerId::One), ["Pad South", "Pad Right Trigger"]);
}
