//! Each player's own input in a match.

use retake::input::{Button, Event};
use retake::prelude::*;
use retake::testing::Playtest;
use retake::ui::{Menu, TextField};

const THREE: [PlayerId; 3] = [PlayerId::One, PlayerId::Two, PlayerId::Three];

#[derive(Clone, Debug)]
struct Form {
    menu: Menu<u8>,
    field: TextField,
    chosen: Vec<u8>,
}

impl Scene for Form {
    fn update(&mut self, world: &mut World) {
        self.chosen.extend(self.menu.update(world));
        self.field.update(world);
    }
}

fn form() -> Form {
    let menu =
        Menu::within(Rect::new(0.0, 0.0, 200.0, 200.0)).item("A", 0).item("B", 1).item("C", 2);
    Form { menu, field: TextField::new(vec2(450.0, 300.0), 20), chosen: Vec::new() }
}

fn game() -> Game {
    let controls = |keys, jump| {
        Controls::new().bind_directions("move", keys).bind("jump", jump).bind("jump", Pad::South)
    };
    Game::new("Seats")
        .controls(PlayerId::One, controls(Directions::ARROWS, Key::Space))
        .controls(PlayerId::Two, controls(Directions::keys(Key::J, Key::L, Key::I, Key::K), Key::F))
}

fn each<T>(game: &Playtest, ask: impl Fn(&retake::input::Input) -> T) -> [T; 3] {
    THREE.map(|player| ask(&game.input().player(player)))
}

fn chosen(game: &Playtest) -> &[u8] {
    &game.scene::<Form>().unwrap().chosen
}

#[test]
fn each_player_has_a_pointer_fingers_a_wheel_text_and_a_gamepad_of_their_own() {
    let mut game = game().test_match(3, form());
    game.move_pointer(vec2(300.0, 1.0)).type_text("a");
    game.at_seat(PlayerId::Two)
        .send(Event::Touch(0, vec2(300.0, 2.0)))
        .send(Event::Wheel(Vec2::ONE));
    game.at_seat(PlayerId::Three).type_text("é").press(Pad::South).run(1);
    assert_eq!(each(&game, |input| input.pointer().y), [1.0, 2.0, 0.0]);
    assert_eq!(
        each(&game, |input| (input.touches().len(), input.wheel().y)),
        [(0, 0.0), (1, 1.0), (0, 0.0)]
    );
    assert_eq!(each(&game, |input| input.typed().to_owned()), ["a", "", "é"]);
    assert_eq!(each(&game, |input| input.pressed(Mouse::Left)), [false, true, false]);
    assert_eq!(each(&game, |input| input.pressed("jump")), [false, false, true]);

    let shared = game.input();
    assert_eq!((shared.pointer().y, shared.typed(), shared.held(Mouse::Left)), (1.0, "aé", false));
    assert_eq!(shared.presses(), [Button::Pad(PlayerId::Three, Pad::South)]);
}

#[test]
fn at_one_machine_the_pointer_and_keyboard_are_everyones() {
    let mut game = game().test(form());
    game.move_pointer(vec2(300.0, 5.0)).press(Key::Space).run(1);
    assert_eq!(each(&game, |input| (input.pointer().y, input.held(Key::Space))), [(5.0, true); 3]);
    assert_eq!(game.seats(), [PlayerId::One]);
}

#[test]
fn all_use_the_first_players_keys_and_none_works_anothers_controls() {
    for (player, key, jumps) in [
        (PlayerId::One, Key::Space, [true, false, false]),
        (PlayerId::One, Key::F, [false; 3]),
        (PlayerId::Two, Key::Space, [false, true, false]),
        (PlayerId::Two, Key::F, [false, true, false]),
        (PlayerId::Three, Key::Space, [false, false, true]),
        (PlayerId::Three, Key::F, [false; 3]),
    ] {
        let mut game = game().test_match(3, form());
        game.at_seat(player).press(key).run(1);
        assert_eq!(each(&game, |input| input.held("jump")), jumps);
        assert_eq!([Key::Space, Key::F].map(|key| game.input().held(key)), jumps[..2]);
    }
}

#[test]
fn any_player_works_a_menu_and_a_text_field() {
    let mut game = game().test_match(3, form());
    game.at_seat(PlayerId::One).press(Key::Down).run(1);
    game.at_seat(PlayerId::Two).tap(Key::Down).at_seat(PlayerId::Three).tap(Key::Space);
    assert_eq!(chosen(&game), [2]);

    // Another's pointer passes by in the middle of a click.
    game.at_seat(PlayerId::Two).move_pointer(vec2(100.0, 10.0)).press(Mouse::Left).run(1);
    game.at_seat(PlayerId::Two).release(Mouse::Left);
    game.at_seat(PlayerId::One).move_pointer(vec2(300.0, 10.0)).run(1);
    assert_eq!(chosen(&game), [2, 0]);

    // A finger that rests on the screen keeps nobody out.
    game.at_seat(PlayerId::Two).send(Event::Touch(0, vec2(300.0, 10.0))).run(1);
    game.at_seat(PlayerId::Three).click(vec2(100.0, 10.0)).type_text("Ad");
    game.at_seat(PlayerId::Two).type_text("ax").tap(Key::Backspace);
    assert_eq!(
        (chosen(&game), game.scene::<Form>().unwrap().field.text()),
        (&[2, 0, 0][..], "Ada")
    );
}

#[test]
fn a_player_who_drops_out_lets_go_of_everything_and_one_who_leaves_stays_gone() {
    let mut game = game().test_match(3, form());
    game.press(Key::G).at_seat(PlayerId::Two).press(Key::G).press(Key::Space);
    game.send(Event::Touch(3, vec2(300.0, 9.0)))
        .send(Event::Tilt(PlayerId::One, Pad::Up, 0.2))
        .run(1);
    let input = game.send(Event::DropOut(PlayerId::Two)).run(1).input().player(PlayerId::Two);
    assert!(input.released("jump") && input.touches().is_empty() && input.strength(Pad::Up) == 0.0);
    assert!(game.input().held(Key::G) && !input.held(Key::G) && !input.is_gone());

    game.send(Event::Leave(PlayerId::Two)).run(1);
    assert_eq!(each(&game, |input| input.has_left()), [false, true, false]);
    assert_eq!(each(game.run(1), |input| (input.has_left(), input.is_gone()))[1], (false, true));
}

#[test]
fn one_player_who_turns_to_another_window_does_not_pause_a_match() {
    let mut game = crate::support::game().test_match(2, crate::support::Empty);
    let input = game.at_seat(PlayerId::Two).send(retake::input::Event::Unfocus).run(1).input();
    assert!(input.player(PlayerId::Two).lost_focus());
    assert!(!input.lost_focus() && !input.player(PlayerId::One).lost_focus());
}
