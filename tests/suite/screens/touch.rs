//! The buttons of a touch screen, and hints that name the device in use.

use crate::support::{assert_panics, game};
use retake::input::Event;
use retake::prelude::*;
use retake::testing::Playtest;
use retake::ui::{Card, Pause};

/// Asks about some input in each tick, and keeps and draws a hint.
#[derive(Clone, Debug)]
struct Asks(fn(&mut World), String);

const HINT: &str = "{jump} {move.left} {aim}";

impl Scene for Asks {
    fn update(&mut self, world: &mut World) {
        self.0(world);
        self.1 = world.input().hint(HINT).to_string();
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        canvas.text(world.input().hint(HINT), Vec2::ZERO, &canvas.readable(&TextStyle::new(9.0)));
    }
}

fn controls() -> Controls {
    Controls::new()
        .bind_directions("move", Directions::ARROWS)
        .bind("jump", Key::Space)
        .bind("jump", Pad::South)
        .bind("aim", Mouse::Left)
        .bind("pause", Key::Escape)
}

fn asking(controls: Controls, ask: fn(&mut World)) -> Playtest {
    let mut game = game().controls(PlayerId::One, controls).test(Asks(ask, String::new()));
    game.run(1);
    game
}

fn everything(world: &mut World) {
    world.input().direction("move");
    if ["jump", "aim", "pause"].map(|name| world.input().pressed(name))[2] {
        world.push(Pause::new());
    }
}

#[test]
fn a_control_has_a_button_only_while_the_game_asks_about_it() {
    assert_eq!(asking(controls(), |_| {}).touch_buttons(), [""; 0]);
    let mut game = asking(controls(), everything);
    assert_eq!(game.touch_buttons(), ["Move", "Jump", "Pause"]);
    assert_eq!(game.tap("pause").run(60).touch_buttons(), ["Pause"]);
    assert_eq!(game.tap("pause").run(2).touch_buttons(), ["Move", "Jump", "Pause"]);
}

#[test]
fn a_game_can_hide_a_button_or_ask_for_one() {
    let chosen = controls().on_screen("move", OnScreen::Hidden).on_screen("aim", OnScreen::Left);
    assert_eq!(asking(chosen, everything).touch_buttons(), ["Jump", "Aim", "Pause"]);
    assert_panics(|| controls().on_screen("jum", OnScreen::Top), &["did you mean `jump`"]);
}

#[test]
fn keys_that_no_control_names_get_buttons_too() {
    let game = asking(Controls::new(), |world| {
        let input = world.input();
        _ = (input.direction(Directions::ARROWS), input.axis(Key::A, Key::D));
        _ = (input.held(Key::LeftShift), input.pressed(Mouse::Left), input.pressed(Pad::South));
    });
    assert_eq!(game.touch_buttons(), ["Move", "Left Shift"]);
}

#[test]
fn a_drawn_hint_names_the_device_in_use_and_a_tick_s_never_does() {
    let mut game = asking(controls(), |_| {});
    for (event, hint) in [
        (Event::Press(Pad::South.into()), "Pad South Left Mouse Left"),
        (Event::Press(Key::Left.into()), "Space Left Mouse Left"),
        (Event::Touch(0, Vec2::ONE), "Jump Left Tap"),
    ] {
        assert_eq!(game.send(event).run(1).texts(), [hint]);
        assert_eq!(game.run(1).scene::<Asks>().unwrap().1, "Space Left Mouse Left");
    }
}

#[test]
fn a_footer_of_keys_is_left_out_on_a_touch_screen() {
    let mut game =
        game().controls(PlayerId::One, controls()).test(Card::new("").footer("{jump}: up"));
    assert!(game.shows("Space: up"));
    assert!(!game.send(Event::Touch(0, Vec2::ONE)).run(1).shows(": up"));
}

#[test]
fn by_touch_only_what_has_a_button_can_be_pressed() {
    let mut game = asking(controls().on_screen("pause", OnScreen::Hidden), everything);
    game.by_touch().press(Pad::South).press(Key::Left).press(Key::Escape).press(Key::Q).run(1);
    assert_eq!(game.input().presses(), [Pad::South.into(), Key::Left.into()]);
    game.clone().run(200);
    assert!(game.tap(Key::Right).input().pressed(Key::Right), "a copy's future changes nothing");
    assert!(!asking(controls(), |_| {}).by_touch().tap("jump").input().pressed("jump"));
}

#[test]
fn by_touch_the_mouse_is_a_finger_and_does_not_hover() {
    let mut game = asking(controls(), everything);
    let (before, at) = (game.input().pointer(), vec2(30.0, 40.0));
    assert_eq!(game.by_touch().move_pointer(at).run(1).input().pointer(), before);
    assert_eq!(game.press(Mouse::Left).run(1).input().touches()[0].position, at);
    assert!(game.input().pressed("aim"));
    assert_eq!(game.move_pointer(at * 2.0).run(1).input().pointer(), at * 2.0);
    assert!(game.release(Mouse::Left).run(1).input().touches().is_empty());
}
