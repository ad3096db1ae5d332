use crate::bridge::Plank;
use crate::cart::Cart;
use crate::field::Field;
use crate::game;
use crate::hills::BANKS;
use crate::tower::Block;
use retake::prelude::*;
use retake::testing::Playtest;

fn cart(game: &Playtest) -> &Body {
    game.first::<Cart>().unwrap()
}

fn tower(game: &Playtest) -> Vec<Vec2> {
    game.bodies::<Block>().map(|block| block.position).collect()
}

fn has_won(game: &Playtest) -> bool {
    game.scene::<Field>().unwrap().won_with.is_some()
}

#[test]
fn the_cart_crosses_the_bridge_and_fells_the_tower_which_then_rewinds() {
    let mut game = game().test(Field::default());
    game.keep_history().press(Key::Right).run(1).by_touch();
    assert_eq!(game.touch_buttons(), ["Drive", "Again"]);
    game.run_until(|game| cart(game).position.x > BANKS[0].lerp(BANKS[1], 0.5).x);
    let sag = game.bodies::<Plank>().map(|plank| plank.position.y - BANKS[0].y).fold(0.0, f32::max);
    assert!((15.0..60.0).contains(&sag), "{sag}");
    game.run_until(|game| cart(game).position.x > 1900.0).release(Key::Right).run(40);
    assert!(cart(&game).angle.abs() < 0.1 && !has_won(&game));

    let (before, standing) = (game.tick(), tower(&game));
    game.press(Key::Space).run(50).release(Key::Space).run(200);
    assert!(has_won(&game) && game.shows("The king fell to one stone!"));
    let (after, fallen) = (game.tick(), game.checksum());

    game.seek(before);
    assert!(tower(&game) == standing && !has_won(&game));
    assert_eq!(game.seek(after).checksum(), fallen);
    assert!(!has_won(game.tap("again").run(60)));
}
