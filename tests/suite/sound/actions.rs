use super::{HUM, named, names, only};
use crate::support::*;
use retake::actions::{pan_to, pitch_to, volume_to, while_true};
use retake::prelude::*;

#[test]
fn a_sound_lasts_as_long_as_it_plays_at_its_pitch() {
    let mut game = empty();
    assert_eq!(HUM.pitch(2.0).seconds(), 0.5);
    game.act(|world| world.schedule(None, HUM.pitch(2.0).then(mark())));
    game.act(|world| world.schedule(None, wait(0.5).then(mark())));
    assert_eq!(game.run(30).take_log(), "29 29");
    assert!(game.heard(HUM) && game.loudness(HUM) == 1.0);
    assert_eq!(game.run(1).loudness(HUM), 0.0);
}

#[test]
fn a_loop_plays_until_it_is_cancelled_and_a_stale_handle_does_nothing() {
    let mut game = empty();
    let hum = game.act(|world| world.schedule(None, HUM.looped_between(0.25, 0.75)));
    assert_near(only(game.run(61)).position, 0.5, 1e-4);
    assert!(game.is_running(hum));
    game.act(|world| world.cancel(hum));
    assert!(!game.is_running(hum) && game.run(1).playing().is_empty());

    game.act(|world| world.schedule(None, HUM.looped()));
    let mut untouched = game.clone();
    game.act(|world| {
        world.steer(hum).volume(0.1).pitch(2.0).pause();
        world.fade_out(hum, 1.0);
        world.cancel(hum);
    });
    assert_eq!(game.run(9).playing(), untouched.run(9).playing());
    assert_eq!(game.checksum(), untouched.checksum());
}

#[test]
fn a_sound_fades_in_and_out_and_what_was_to_follow_it_does_not() {
    let mut game = empty();
    let hum = game.act(|world| world.schedule(None, HUM.looped().fade_in(1.0).then(mark())));
    assert_near(game.run(31).loudness(HUM), 0.707, 0.001);
    game.run(60).act(|world| world.fade_out(hum, 2.0));
    assert!(!game.is_running(hum));
    assert_near(game.run(60).loudness(HUM), 0.707, 0.001);
    assert!(game.run(61).playing().is_empty() && game.take_log().is_empty());
}

#[test]
fn steering_and_tweens_change_every_sound_of_a_handle() {
    let mut game = empty();
    let list = named("a", 0.5).volume(0.2).then(named("b", 9.0));
    let list = game.act(|world| world.schedule(None, list));
    let tweens = volume_to(list, 1.0, 0.2).and(pan_to(list, -1.0, 0.2));
    game.act(|world| world.schedule(None, tweens.then(pitch_to(list, 3.0, 1.0))));
    assert_near(only(game.run(6)).volume, 0.6, 1e-6);
    let last = only(game.run(66));
    assert_eq!((&*last.name, last.volume, last.pan, last.pitch), ("b", 1.0, -1.0, 3.0));
}

#[test]
fn a_paused_sound_keeps_its_place_and_holds_up_what_follows() {
    let mut game = empty();
    let line = game.act(|world| world.schedule(None, HUM.then(mark())));
    game.run(30).act(|world| _ = world.steer(line).pause());
    assert!(game.run(100).playing().is_empty() && game.is_running(line));
    game.act(|world| _ = world.steer(line).resume());
    assert_near(only(game.run(1)).position, 0.5, 1e-4);
    assert_eq!(game.run(40).take_log(), "159");
}

#[test]
fn a_sound_that_its_action_leaves_behind_stops() {
    let mut game = empty();
    game.act(|world| {
        world.schedule(None, while_true(|world| world.tick() > 99, named("never", 2.0)))
    });
    game.act(|world| world.schedule(None, HUM.looped().or(wait(0.5)).then(wait(9.0))));
    assert_eq!(names(game.run(30)), ["tone"]);
    assert!(game.run(1).playing().is_empty());
    assert_eq!(game.sounds(), ["tone"]);
}

#[test]
fn a_sound_waits_while_its_owner_is_stowed_goes_along_with_it_and_ends_with_it() {
    let mut game = empty();
    let [radio, bag] = [(); 2].map(|()| game.add(Thing, square(1.0, 0.0, 0.0)));
    game.act(|world| world.schedule(radio, HUM.looped().fade_out(0.1)));
    game.run(6).act(|world| world.stow(radio, bag));
    assert!(game.run(20).playing().is_empty());
    game.act(|world| {
        world.detach(radio);
        world.carry(radio);
        world.go(Empty);
    });
    assert_near(only(game.run(7)).position, 0.2, 1e-4);
    game.act(|world| world.remove(radio));
    assert_near(game.run(4).loudness(HUM), 0.707, 0.001);
    assert!(game.run(4).playing().is_empty());
}

#[test]
fn a_sound_pauses_and_ends_with_its_scene_unless_it_plays_across_scenes() {
    let mut game = empty();
    let rain = game.act(|world| world.schedule(None, named("rain", 2.0).looped().across_scenes()));
    game.act(|world| world.schedule(None, HUM.looped()));
    type Change = fn(&mut World);
    let changes: [(Change, &[&str]); 5] = [
        (World::pause, &["rain"]),
        (World::resume, &["rain", "tone"]),
        (|world| _ = world.push(Empty), &["rain"]),
        (|world| _ = world.pop(), &["rain", "tone"]),
        (|world| _ = world.go(Empty), &["rain"]),
    ];
    for (change, expected) in changes {
        game.act(change);
        assert_eq!(names(game.run(5)), expected);
    }
    game.act(|world| _ = world.steer(rain).volume(0.5));
    assert!(game.is_running(rain) && only(game.run(1)).volume == 0.5);
    game.act(|world| world.cancel(rain));
    assert!(!game.is_running(rain) && game.run(1).playing().is_empty());
}

#[test]
fn a_covered_scenes_sound_can_be_cancelled() {
    let mut game = empty();
    let hum = game.act(|world| world.schedule(None, HUM.forever()));
    game.run(5).act(|world| _ = world.push(Empty));
    game.run(5).act(|world| world.cancel(hum));
    game.run(5).act(|world| _ = world.pop());
    assert!(game.run(5).playing().is_empty() && !game.is_running(hum));
}

#[test]
fn a_placed_sound_is_panned_and_faded_by_the_camera() {
    let mut game = empty();
    let (middle, width) = (game.screen().center(), game.screen().width);
    let fly = game.add(Thing, square(1.0, 0.0, 0.0));
    game.act(|world| world.schedule(fly, HUM.looped().at_owner()));
    for (share, volume, pan) in [(0.0, 1.0, 0.0), (-0.25, 1.0, -0.4), (0.625, 0.25, 0.8)] {
        game.act(|world| {
            world.body_mut(fly).unwrap().teleport(middle + Vec2::RIGHT * share * width)
        });
        let heard = only(game.run(1));
        assert_eq!((heard.volume, heard.pan), (volume, pan));
    }
    game.act(|world| world.camera_mut().zoom = 2.0);
    assert!(game.run(1).playing().is_empty());

    let knock = Sound::THUD.at(middle + vec2(0.0, 62.5)).range(100.0);
    game.act(|world| world.schedule(None, run(move |world| world.play(knock.clone()))));
    assert_eq!(game.run(1).loudness(Sound::THUD), 0.25);
    assert_panics(
        || game.act(|world| world.schedule(None, HUM.at_owner())),
        &["`tone`", "at_owner"],
    );
}

#[test]
fn going_back_brings_back_what_played_then() {
    let mut game = empty();
    game.keep_history().act(|world| {
        let hum = world.schedule(None, HUM.looped());
        world.schedule(None, pitch_to(hum, 2.0, 2.0).then(run(move |world| world.cancel(hum))));
        world.play_music(named("song", 9.0));
    });
    let (then, checksum) = (game.run(77).playing(), game.checksum());
    assert_eq!(names(game.run(200)), ["song"]);
    assert_eq!((game.seek(77).playing(), game.checksum()), (then, checksum));
}

#[test]
fn sound_keeps_its_own_pace_in_slow_motion() {
    let mut game = empty();
    game.act(|world| {
        world.set_speed(0.5);
        world.schedule(None, HUM.then(mark()));
    });
    assert_eq!(game.run(60).take_log(), "29");
}

#[test]
fn loop_points_outside_a_sound_are_an_error_that_names_it() {
    for [start, end] in [[0.5, 1.1], [-0.1, 0.5], [0.6, 0.5], [f32::NAN, 0.5], [0.0, f32::NAN]] {
        let sound = named("hum.wav", 1.0).looped_between(start, end);
        let says = ["`hum.wav` cannot loop", "lasts 1 seconds"];
        assert_panics(|| empty().act(|world| world.schedule(None, sound.clone())), &says);
        let mut game = empty();
        game.act(|world| _ = world.play_music(sound));
        assert_panics(|| _ = game.run(1), &says);
    }
    assert_panics(|| Sound::from_samples("own", 8000, []), &["`own`", "no sound"]);
}

#[test]
fn a_loop_that_is_started_in_every_tick_hits_a_limit_with_one_warning() {
    let mut game = empty();
    game.act(|world| world.schedule(None, run(|world| world.play(HUM.looped())).forever()));
    assert_eq!(game.run(400).playing().len(), 128);
    game.act(|world| world.schedule(None, named("other", 1.0)));
    assert_eq!(game.run(1).playing().len(), 129);

    // Warnings go to standard error, so they are read from another run of this test.
    if std::env::var_os("RETAKE_TEST_AGAIN").is_none() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again.args(["started_in_every_tick", "--nocapture"]).env("RETAKE_TEST_AGAIN", "1");
        let said = String::from_utf8(again.output().unwrap().stderr).unwrap();
        assert_eq!(said.matches("Warning").count(), 1, "{said}");
        assert_says(said, &["`tone`", "128", "start it once"]);
    }
}
