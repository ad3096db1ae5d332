use crate::dog::Dog;
use crate::field::{Field, ROUND_SECONDS};
use crate::sheep::Sheep;
use crate::{game, style};
use retake::input::Event;
use retake::prelude::*;
use retake::testing::{Monkey, Playtest};

fn started(players: usize) -> Playtest {
    let mut game = game().test_match(players, Field::before_a_round());
    game.at_seat(PlayerId::ALL[players - 1]).choose("Start").run(30);
    game
}

fn dog(game: &Playtest, player: PlayerId) -> (&Dog, &Body) {
    game.actors::<Dog>().find(|(dog, _)| dog.player == player).unwrap()
}

#[test]
fn each_dog_follows_its_own_players_pointer_or_finger_and_says_what_they_type() {
    let mut game = started(3);
    game.at_seat(PlayerId::Two).send(Event::Touch(0, vec2(400.0, 550.0))).type_text("Baa");
    game.at_seat(PlayerId::Three).move_pointer(vec2(400.0, 50.0)).type_text("Woof").run(90);
    let places = [style::pen_of(PlayerId::One).center(), vec2(400.0, 550.0), vec2(400.0, 50.0)];
    for ((&player, place), speech) in game.seats().iter().zip(places).zip(["", "Baa", "Woof"]) {
        let (dog, body) = dog(&game, player);
        assert!(body.position.distance_to(place) < 2.0 && dog.speech == speech, "{dog:?}");
    }
}

#[test]
fn a_finger_that_keeps_behind_the_sheep_wins_the_round() {
    let mut game = started(2);
    game.by_touch().press(Mouse::Left);
    let pen = style::pen_of(PlayerId::Two);
    while game.time() < ROUND_SECONDS + 2.0 {
        let strays = game.bodies::<Sheep>().map(|it| it.position).filter(|&at| !pen.contains(at));
        if let Some(sheep) = strays.min_by_key(|at| at.distance_to(pen.center()) as u32) {
            game.move_pointer(sheep + pen.center().direction_to(sheep) * 60.0);
        }
        game.run(1);
    }
    assert!(game.shows("Blue wins!"), "{:?}", game.texts());
    assert!(game.scene::<Field>().unwrap().scores[1] >= 5);
    assert!(!game.release(Mouse::Left).run(1).choose("Play again").run(30).shows("Blue wins!"));
}

#[test]
fn the_dog_of_a_player_who_has_left_goes_too() {
    assert_eq!(started(4).send(Event::Leave(PlayerId::Two)).run(1).count::<Dog>(), 3);
}

#[test]
fn random_play_never_panics_and_is_deterministic() {
    let start = |seed| game().seed(seed).test_match(4, Field::before_a_round());
    Monkey::new(start).forbid_warnings().seeds(0..2).ticks(600).verify().run();
}
