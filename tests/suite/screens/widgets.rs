use crate::support::{Helpers, Thing, assert_panics, game, log};
use retake::draw::RichText;
use retake::input::{Button, Event};
use retake::prelude::*;
use retake::testing::Playtest;
use retake::ui::{Dialogue, Inventory, Layout, PushButton, TextField, Theme};

/// With the plain theme, a row is 37.4 tall and the next is 44 lower. Four and a half fit.
const AREA: Rect = Rect::new(100.0, 100.0, 400.0, 200.0);

#[derive(Clone, Debug, PartialEq)]
enum Pick {
    Level(f32),
    Lit(bool),
    Size(usize),
    Row(u8),
}

#[derive(Clone, Debug)]
enum Screen {
    Menu(Menu<Pick>),
    Speech(Dialogue<u8>),
    Bag(Inventory, ActorId),
    Button(PushButton),
    Field(TextField),
}

impl Scene for Screen {
    fn update(&mut self, world: &mut World) {
        let news = match self {
            Self::Menu(menu) => menu.update(world).map(|pick| format!("{pick:?}")),
            Self::Speech(speech) => speech.update(world).map(|answer| answer.to_string()),
            Self::Bag(bag, holder) => {
                bag.update(world, *holder).map(|it| world.body(it).unwrap().name().into())
            }
            Self::Button(button) => button.update(world).then(|| "pushed".into()),
            Self::Field(field) => field.update(world).map(String::from),
        };
        news.into_iter().for_each(|news| log(world, news));
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        match self {
            Self::Menu(menu) => menu.draw(canvas),
            Self::Speech(speech) => speech.draw(canvas),
            Self::Bag(bag, holder) => bag.draw(canvas, world, *holder),
            Self::Button(button) => button.draw(canvas),
            Self::Field(field) => field.draw(canvas),
        }
    }
}

fn controls(area: impl Into<Layout>) -> Menu<Pick> {
    let menu = Menu::within(area).slider("Level", 0.5, 0.0..=1.0, Pick::Level).steps(10);
    menu.toggle("Lit", false, Pick::Lit).choice("Size", 0, &["S", "M", "L"], Pick::Size)
}

fn rows(count: u8) -> Menu<Pick> {
    (0..count)
        .fold(Menu::within(AREA), |menu, row| menu.item(&format!("Row {row}"), Pick::Row(row)))
}

fn tap_all(game: &mut Playtest, buttons: &[impl Into<Button> + Copy]) -> String {
    buttons.iter().for_each(|&button| _ = game.tap(button.into()).run(1));
    game.take_log()
}

/// Puts a finger down at the first point, moves it through the rest, and lifts it.
fn stroke(game: &mut Playtest, points: &[(f32, f32)]) -> String {
    points.iter().for_each(|&(x, y)| _ = game.send(Event::Touch(0, vec2(x, y))).run(1));
    game.send(Event::Lift(0)).run(1).take_log()
}

#[test]
fn sliders_toggles_and_choices_work_by_keys_and_by_any_gamepad() {
    let keys = [Key::Left, Key::Right, Key::Down, Key::Enter].map(Button::from);
    let pad = [Pad::LeftStickLeft, Pad::Right, Pad::Down, Pad::South]
        .map(|it| Button::Pad(PlayerId::Three, it));
    for [left, right, down, choose] in [keys, pad] {
        let mut game = game().test(Screen::Menu(controls(AREA)));
        assert_eq!(
            tap_all(&mut game, &[right, choose, left, left]),
            "Level(0.6) Level(0.5) Level(0.4)"
        );
        assert_eq!(tap_all(&mut game, &[down, choose, right, left]), "Lit(true) Lit(false)");
        assert_eq!(tap_all(&mut game, &[down, left, choose, right]), "Size(2) Size(0) Size(1)");
        assert_eq!(game.texts(), ["Level", "40%", "Lit", "Size", "M"]);
    }
}

#[test]
fn each_press_in_a_slow_tick_moves_a_slider() {
    let mut game = game().test(Screen::Menu(controls(AREA)));
    game.press(Key::Right).release(Key::Right).tap(Key::Right);
    assert_eq!(game.take_log(), "Level(0.7)");
}

#[test]
fn a_slider_repeats_stops_at_its_ends_and_follows_a_finger_off_its_row() {
    let mut game = game().test(Screen::Menu(controls(AREA)));
    game.press(Key::Right).run(120).release(Key::Right);
    assert_eq!(game.take_log(), "Level(0.6) Level(0.7) Level(0.8) Level(0.9) Level(1.0)");
    assert_eq!(stroke(&mut game, &[(357.0, 118.0), (20.0, 160.0)]), "Level(0.5) Level(0.0)");
    assert_eq!(stroke(&mut game, &[(130.0, 118.0)]), "", "a tap on its label only selects it");
    assert_eq!(stroke(&mut game, &[(130.0, 160.0)]), "Lit(true)");
    assert_eq!(stroke(&mut game, &[(290.0, 205.0)]), "Size(2)");
}

#[test]
fn a_mirrored_menu_is_worked_the_other_way() {
    let (game, _folder) = super::bilingual();
    let mut game = game.test(crate::support::Empty);
    game.act(|world| {
        world.set_language("he");
        world.go(Screen::Menu(controls(world.layout())));
    });
    assert_eq!(tap_all(&mut game, &[Key::Left]), "Level(0.6)");
    assert_eq!(game.slide("Level", 0.9).choose("Size").take_log(), "Level(0.9) Size(1)");
}

#[test]
fn a_long_list_scrolls_by_keys_wheel_finger_and_bar() {
    let start = game().test(Screen::Menu(rows(40)));
    let first_row = |game: &mut Playtest| game.texts()[0].clone();

    let mut game = start.clone();
    assert_eq!(game.texts().len(), 5);
    assert_eq!(game.click(vec2(200.0, 330.0)).take_log(), "", "what is hidden cannot be hit");
    assert_eq!(tap_all(&mut game, &[Key::Up, Key::Enter]), "Row(39)");
    assert!(game.shows("Row 39") && !game.shows("Row 0"));

    let mut game = start.clone();
    game.move_pointer(vec2(200.0, 110.0)).send(Event::Wheel(vec2(0.0, 7.0))).run(1);
    assert_eq!(
        (first_row(&mut game), tap_all(&mut game, &[Key::Enter])),
        ("Row 7".into(), "Row(7)".into())
    );

    let mut game = start.clone();
    assert_eq!(stroke(&mut game, &[(200.0, 250.0), (200.0, 200.0), (200.0, 118.0)]), "");
    assert_eq!(stroke(&mut game, &[(200.0, 110.0), (202.0, 114.0)]), "Row(3)");

    let mut game = start.clone();
    assert_eq!(stroke(&mut game, &[(492.0, 110.0), (400.0, 900.0)]), "");
    assert!(game.shows("Row 39"));
}

#[test]
fn a_grid_is_crossed_both_ways_and_wraps() {
    let mut game = game().test(Screen::Menu(rows(5).columns(3)));
    let keys = [
        Key::Right,
        Key::Down,
        Key::Enter,
        Key::Right,
        Key::Enter,
        Key::Up,
        Key::Left,
        Key::Down,
        Key::Enter,
    ];
    assert_eq!(tap_all(&mut game, &keys), "Row(4) Row(3) Row(4)");
    assert_eq!(game.click(vec2(450.0, 110.0)).take_log(), "Row(2)");
}

#[test]
fn escape_chooses_its_row_and_a_disabled_row_cannot_be_chosen() {
    let mut menu = rows(3).on_escape();
    menu.set_enabled(&Pick::Row(1), false);
    menu.select(&Pick::Row(1));
    let mut game = game().test(Screen::Menu(menu));
    assert_eq!(tap_all(game.click(vec2(200.0, 160.0)), &[Key::Enter, Key::Escape]), "Row(2)");
    assert_eq!(tap_all(&mut game, &[Pad::East]), "Row(2)");
    assert_panics(|| _ = game.choose("Row 1"), &["`Row 1` is disabled"]);
}

#[test]
fn a_test_presses_each_widget_by_its_label() {
    let mut list = game().test(Screen::Menu(rows(40)));
    assert_eq!(
        list.choose("Row 39").choose("Row 2").choose("Row 20").take_log(),
        "Row(39) Row(2) Row(20)"
    );
    assert_panics(|| _ = list.choose("Rwo 2"), &["no widget is labelled `Rwo 2`", "\"Row 39\""]);

    let mut menu = game().test(Screen::Menu(controls(AREA)));
    assert_eq!(
        menu.slide("Level", 0.2).choose("Lit").choose("Size").take_log(),
        "Level(0.2) Lit(true) Size(1)"
    );
    assert_panics(|| _ = menu.choose("Level"), &["`slide` it"]);
    assert_panics(|| _ = menu.slide("Level", 2.0), &["from 0 to 1, not to 2"]);

    let mut field = game().test(Screen::Field(TextField::new(vec2(320.0, 99.0), 5)));
    assert_eq!(field.choose("H").choose("I").choose("OK").take_log(), "HI");

    let mut button = game().test(Screen::Button(PushButton::new("Go", AREA).shortcut(Pad::North)));
    button.choose("Go").tap(Button::Pad(PlayerId::Two, Pad::North));
    assert_eq!(button.take_log(), "pushed pushed");
}

#[test]
fn a_dialogue_types_its_lines_and_then_asks() {
    let lines =
        Dialogue::new(Rect::new(20.0, 360.0, 600.0, 100.0)).speed(60.0).speaker("Mira", None);
    let lines = lines.line(RichText::new("Good [b]evening[/b]")).line(RichText::new("Tea?"));
    let mut asking = game().test(Screen::Speech(lines.clone().item("Yes", 1).item("No", 2)));
    assert_eq!(asking.clone().choose("No").take_log(), "2");
    assert_eq!(asking.run(4).texts(), ["Mira", "Good"]);
    assert_eq!(asking.tap(Pad::South).run(99).texts(), ["Mira", "Good evening"]);
    assert_eq!(stroke(&mut asking, &[(99.0, 400.0)]), "");
    assert_eq!(asking.run(9).texts(), ["Mira", "Tea?", "Yes", "No"]);
    assert_eq!(tap_all(&mut asking, &[Key::Down, Key::Space]), "2");

    let mut telling = game().test(Screen::Speech(lines.then(7)));
    assert_eq!(tap_all(&mut telling, &[Key::Enter; 3]), "");
    assert_eq!(tap_all(&mut telling, &[Key::Enter]), "7");
}

#[test]
fn an_inventory_offers_what_is_stowed() {
    let mut game = game().test(Screen::Menu(rows(0)));
    let holder = game.add(Thing, Body::circle(1.0));
    game.act(|world| {
        for number in 0..22 {
            let item = world.spawn(Thing, Body::circle(1.0).named(&format!("gem{number}")));
            world.stow(item, holder);
        }
    });
    game.act_scene(|screen: &mut Screen, _| *screen = Screen::Bag(Inventory::new(AREA, 4), holder));
    assert_eq!(tap_all(&mut game, &[Pad::Right, Pad::Down, Pad::South]), "gem5");
    assert_eq!(stroke(&mut game, &[(120.0, 120.0)]), "gem0");
    assert_eq!(game.choose("gem21").take_log(), "gem21");
    assert_eq!(tap_all(&mut game, &[Key::Right, Key::Enter]), "", "that pocket is empty");

    game.act(|world| {
        Vec::from_iter(world.stowed(holder).skip(1)).into_iter().for_each(|it| world.remove(it))
    });
    assert_eq!(game.run(1).texts(), ["gem0"]);
}

#[test]
fn one_theme_colours_and_sizes_every_widget_unless_it_has_a_style_of_its_own() {
    let reds = |screen: Screen| {
        let theme = Theme::new(TextStyle::new(11.0)).accent(Color::RED);
        let picture = game().theme(theme).test(screen).move_pointer(AREA.center()).run(1).picture();
        (0..640 * 480).filter(|at| picture.pixel(at % 640, at / 640) == Color::RED).count()
    };
    assert!((6000..400 * 19).contains(&reds(Screen::Menu(rows(1)))));
    assert_eq!(reds(Screen::Menu(rows(1).accent(Color::BLUE))), 0);
    assert!(reds(Screen::Button(PushButton::new("Go", AREA))) > 50_000);
    assert!(reds(Screen::Speech(Dialogue::new(AREA).item("Yes", 1))) > 1500);
}

#[test]
fn a_long_label_shrinks_to_its_button() {
    let picture = game()
        .test(Screen::Button(PushButton::new(
            "A label that is far too long",
            Rect::new(200.0, 0.0, 150.0, 40.0),
        )))
        .picture();
    let is_inked = |x| (0..40).any(|y| picture.pixel(x, y) != Color::BLACK);
    assert!((0..640).all(|x| is_inked(x) == (200..350).contains(&x)));
}

#[test]
fn a_menu_that_makes_no_sense_says_why() {
    assert_panics(|| rows(0).slider("A", 0.0, 1.0..=1.0, Pick::Level), &["unlike 1..=1"]);
    assert_panics(|| rows(0).choice("Size", 2, &["S", "M"], Pick::Size), &["`Size` has 2 options"]);
    assert_panics(|| rows(0).detail(5), &["`detail` must follow the item"]);
    assert_panics(|| rows(1).steps(5), &["must follow `slider`"]);
}
