use super::{named, names};
use crate::support::*;

#[test]
fn the_musics_position_and_beat_are_counted_in_ticks() {
    let mut game = empty();
    assert_eq!(game.audio().music_position(), None);
    game.act(|world| _ = world.play_music(named("song", 4.0).tempo(90.0, 3).pitch(2.0)));
    assert_eq!(game.audio().music_position(), Some(0.0));
    for tick in 0..400 {
        let beat = game.run(1).audio().beat().unwrap();
        assert_eq!(beat as u32, tick % 120 / 20, "in tick {tick}");
    }
    game.act(|world| world.audio_mut().pause_music());
    assert_near(game.run(50).audio().music_position().unwrap(), 4.0 / 3.0, 1e-5);

    game.act(|world| _ = world.play_music(named("jingle", 0.5)).once());
    assert!(game.run(30).audio().music_position().is_some() && game.audio().beat().is_none());
    assert_eq!(game.run(1).audio().music_position(), None);
}

#[test]
fn a_playlist_goes_round_and_outlasts_its_scene() {
    let mut game = empty();
    game.act(|world| _ = world.play_music(named("a", 1.0)).then(named("b", 0.5)));
    let pieces = [60, 1, 29, 1].map(|ticks| {
        game.run(ticks).act(|world| _ = world.go(Empty));
        assert_eq!(names(&game), [game.audio().music().unwrap().name()]);
        names(&game).remove(0)
    });
    assert_eq!(pieces, ["a", "b", "b", "a"]);
}

#[test]
fn a_change_waits_for_the_next_bar_if_the_tempo_is_known() {
    let mut game = empty();
    game.act(|world| _ = world.play_music(named("calm", 8.0).tempo(120.0, 4)));
    game.run(130).act(|world| _ = world.play_music(named("fight", 7.0).on_next_bar()));
    assert_eq!(names(game.run(110)), ["calm"]);
    assert_near(game.audio().beat().unwrap(), 7.967, 0.001);
    assert_eq!(names(game.run(2)), ["fight"]);
    assert_near(game.audio().music_position().unwrap(), 1.0 / 60.0, 1e-5);

    game.act(|world| _ = world.play_music(named("end", 6.0).on_next_bar()));
    assert_eq!(names(game.run(1)), ["end"]);
}

#[test]
fn music_starts_anywhere_in_a_piece_or_after_a_count_in() {
    let (mut game, song) = (empty(), named("song", 4.0).tempo(120.0, 4));
    game.act(|world| _ = world.play_music(song.clone()).once().restart_at(-1.0));
    assert_eq!(game.audio().music_position(), Some(-1.0));
    assert_near(game.run(31).audio().beat().unwrap(), -1.0, 1e-4);
    assert!(names(&game).is_empty());
    assert_near(game.run(60).audio().music_position().unwrap(), 0.5, 1e-5);
    assert_eq!(names(&game), ["song"]);

    game.act(|world| _ = world.play_music(song.clone()).once().restart_at(3.5));
    assert_near(game.run(16).audio().music_position().unwrap(), 3.75, 1e-5);
    assert_eq!(game.run(20).audio().music_position(), None);
    for (seconds, position) in [(9.0, 1.0), (f32::NAN, 0.0)] {
        game.act(|world| _ = world.play_music(song.clone()).restart_at(seconds));
        assert_near(game.run(1).audio().music_position().unwrap(), position, 1e-5);
    }
}

#[test]
fn a_frame_has_the_musics_place_at_the_end_of_its_tick_and_a_pause_can_hold_that() {
    let mut game = empty();
    game.act(|world| {
        world.play_music(named("song", 4.0).tempo(120.0, 4));
        world.show(retake::Overlay::Game, |canvas, world| {
            let [seconds, beat] = [canvas.music_position(world), canvas.beat(world)];
            canvas.figure("at", format!("{:.3} {:.3}", seconds.unwrap(), beat.unwrap()));
        });
    });
    assert_eq!(game.run(30).figure("at").unwrap(), "0.500 1.000");
    game.act(|world| _ = world.push(retake::ui::Pause::new().pause_music()));
    assert_eq!(game.run(100).figure("at").unwrap(), "0.500 1.000");
    assert!(!game.choose("Resume").audio().is_music_paused());
}

#[test]
fn a_pause_that_holds_the_music_holds_its_layers_too() {
    let mut game = empty();
    game.act(|world| {
        world.play_music(named("song", 4.0));
        world.schedule(None, named("drums", 4.0).bus(retake::sound::Bus::MUSIC).across_scenes());
    });
    game.run(30).act(|world| _ = world.push(retake::ui::Pause::new().pause_music()));
    let playing = game.run(60).choose("Resume").run(30).playing();
    let [song, drums] = [0, 1].map(|at| playing[at].position);
    assert!((0.9..1.1).contains(&song) && (song - drums).abs() < 0.02, "{playing:?}");
}

#[test]
fn what_a_test_plays_between_ticks_is_heard_once_in_the_next() {
    let mut game = empty();
    for _ in 0..3 {
        game.act(|world| world.play(named("one", 1.0)));
        game.act(|world| world.rumble(retake::input::PlayerId::One, 1.0, 1.0));
        assert_eq!((game.run(1).sounds(), game.rumbles().len()), (vec!["one".into()], 1));
    }
}
