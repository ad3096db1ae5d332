use crate::goods;
use crate::stall::{FIRST_COINS, Stall};
use crate::{SCORES, Title, game};
use retake::prelude::*;
use retake::testing::{Monkey, Playtest};
use retake::ui::HighScores;

/// Presses the widgets with these keys, in whatever language the game is in.
fn choose(game: &mut Playtest, keys: &[&str]) {
    for key in keys {
        let label = game.translate(key).to_owned();
        game.choose(&label);
    }
}

fn hear_the_story_out(game: &mut Playtest) {
    assert!((0..20).any(|_| game.tap(Key::Space).is_in::<HighScores>()));
}

fn coins(game: &Playtest) -> u32 {
    game.scene::<Stall>().unwrap().coins
}

#[test]
fn it_can_be_won_in_each_language_with_no_word_or_letter_missing() {
    for language in 0..3 {
        let mut game = game().test(Title);
        choose(&mut game, &["Options"]);
        (0..language).for_each(|_| choose(&mut game, &["Language"]));
        assert_eq!(game.language(), game.languages()[language]);
        choose(&mut game, &["Back", "Play", "Sell"]);
        game.choose("ring").choose("book");
        choose(&mut game, &["Done", "Buy", "water", "dates", "compass", "Done", "Set off"]);
        assert_eq!((coins(&game), goods::readiness(&game)), (5, 1.0));

        hear_the_story_out(&mut game);
        game.run(40).type_text("Ия").tap(Key::Enter);
        assert_eq!(game.saved(SCORES), Some(vec![(String::from("Ия"), 5)]));
        choose(&mut game, &["Play again"]);
        game.tap(Key::Escape).run(40);
        assert_eq!((coins(&game), game.warnings()), (FIRST_COINS, vec![]));
    }
}

#[test]
fn it_can_be_won_by_touch() {
    let mut game = game().test(Title);
    choose(game.by_touch(), &["Play", "Sell"]);
    game.choose("ring").choose("book");
    choose(&mut game, &["Done", "Buy", "water", "dates", "compass", "Done", "Set off"]);
    let on_the_speech = game.screen().center() * vec2(1.0, 1.75);
    assert!((0..20).any(|_| game.click(on_the_speech).is_in::<HighScores>()));
    assert!(game.shows("The oasis!"));
    assert!(game.choose("A").choose("OK").choose("Play again").run(40).is_in::<Stall>());
    assert_eq!(game.saved(SCORES), Some(vec![(String::from("A"), 5)]));
}

#[test]
fn too_few_supplies_earn_no_place() {
    let mut game = game().test(Stall::default());
    choose(&mut game, &["Set off"]);
    hear_the_story_out(&mut game);
    assert!(game.shows("Lost in the dunes") && !game.shows("your name"));
}

#[test]
#[should_panic(expected = "`Map` is disabled")]
fn what_is_too_dear_cannot_be_bought() {
    choose(&mut game().test(Stall::default()), &["Buy", "map"]);
}

#[test]
fn arabic_mirrors_the_stall() {
    let mut game = game().test(Title);
    game.act(|world| world.set_language("العربية"));
    choose(&mut game, &["Play", "Buy", "water"]);
    game.tap(Key::Down).run(90).assert_picture("examples/bazaar/stall.png");
}

#[test]
fn random_play_never_panics_and_is_deterministic() {
    let monkey = || Monkey::new(|seed| game().seed(seed).test(Title)).forbid_warnings();
    monkey().run();
    monkey().seeds(10..12).ticks(900).verify().run();
}
