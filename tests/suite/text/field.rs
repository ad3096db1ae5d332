//! Editing in a text field.

use super::*;
use retake::ui::TextField;

#[derive(Clone, Debug)]
struct Form(TextField);

impl Scene for Form {
    fn update(&mut self, world: &mut World) {
        self.0.update(world);
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        self.0.draw(canvas);
    }
}

fn form(most_characters: usize) -> Playtest {
    let field = TextField::new(vec2(320.0, 40.0), most_characters).accent(Color::RED);
    game().test(Form(field.style(TextStyle::new(24.0).font(dejavu()))))
}

fn text(game: &Playtest) -> &str {
    game.scene::<Form>().unwrap().0.text()
}

fn caret(game: &mut Playtest) -> f32 {
    let inside = game.picture().crop(150, 30, 340, 20);
    box_of(&inside, Color::RED).x
}

#[test]
fn the_caret_moves_and_deletes_by_what_a_reader_sees_as_a_character() {
    let mut game = form(4);
    game.type_text("e\u{301}👩\u{200d}🚀🇳🇴कि!").run(1);
    assert_eq!(text(&game), "e\u{301}👩\u{200d}🚀🇳🇴कि");
    game.tap(Key::Left).tap(Key::Backspace).run(1);
    assert_eq!(text(&game), "e\u{301}👩\u{200d}🚀कि");
    game.tap(Key::Home).tap(Key::Right).tap(Key::Delete).type_text("-").run(1);
    assert_eq!(text(&game), "e\u{301}-कि");
    game.type_text(&"\u{301}".repeat(500)).run(1);
    assert!(text(&game).len() <= 160);
}

#[test]
fn in_hebrew_the_caret_starts_at_the_right_and_the_arrows_go_the_way_they_point() {
    let mut game = form(9);
    let mut places = vec![caret(game.type_text("א").run(1)), caret(game.type_text("בג").run(1))];
    places.push(caret(game.tap(Key::Right)));
    assert!(places[0] > 300.0 && places[1] < places[2] && places[2] < places[0], "{places:?}");
    assert_eq!(text(game.tap(Key::Backspace)), "אג");
}

#[test]
fn what_an_input_method_composes_shows_at_the_caret_until_it_is_typed() {
    let mut game = form(9);
    game.keep_history().play_script("0 type ab\n1 tap Left\n3 compose \"ne\"\n4 compose \"neko\"");
    assert!(game.shows("anekob") && text(&game) == "ab");
    game.play_script("0 compose \"\"\n0 type 猫");
    assert!(game.shows("a猫b") && text(&game) == "a猫b");
    assert!(game.seek(4).shows("aneb"));
}
