//! Whole matches in simulated time, over a simulated network.

mod fuzz;
mod table;

use crate::{COMEBACK, Ending, Presence, Status};
use std::time::Duration;
use table::{Table, Weather};

const SECOND: Duration = Duration::from_secs(1);
const CALM: Weather = Weather { lag: 5, jitter: 0, loss: 0.0 };
const STORM: Weather = Weather { lag: 100, jitter: 40, loss: 0.1 };

#[test]
fn four_players_end_ten_minutes_of_lag_jitter_and_loss_in_agreement() {
    let mut table = Table::new(4, 36_000, STORM);
    table.run(60 * SECOND);
    let delays = table.sides.iter().map(|side| side.play().delay());
    assert_eq!(Vec::from_iter(delays), [4, 6, 6, 6]);
    table.finish(&[0, 1, 2, 3], 550 * SECOND);
    for side in &table.sides {
        assert_eq!(
            (side.take.len(), side.status.clone()),
            (36_000, Status::Ended(Ending::Finished))
        );
    }
    assert!(table.leavings(0).is_empty());
    table.assert_nothing_was_lost();
}

#[test]
fn the_delay_and_the_lag_that_is_shown_follow_the_network() {
    let mut table = Table::new(2, u64::MAX, CALM);
    for (weather, delay, lag) in [(CALM, 2, 0..40), (STORM, 4, 200..280), (CALM, 2, 0..40)] {
        table.set_weather(weather);
        table.run(8 * SECOND);
        for play in table.sides.iter().map(|side| side.play()) {
            assert!(
                play.delay() == delay && lag.contains(&play.room().members[1].lag),
                "{:?}",
                play.room()
            );
        }
    }
    table.assert_nothing_was_lost();
}

#[test]
fn the_others_play_on_while_one_is_cut_off_or_starts_again_and_it_catches_up() {
    let mut table = Table::new(3, 3600, STORM);
    table.run(10 * SECOND);
    table.cut_off(1, true);
    let before = table.tick(0);
    table.run(10 * SECOND);
    assert!(table.tick(0) > before + 540 && table.tick(1) < before + 60);
    assert_eq!(table.sides[2].play().room().members[1].presence, Presence::Away);
    table.cut_off(1, false);
    table.run(10 * SECOND);

    table.sides[2].kill();
    let again = table.join();
    table.run(8 * SECOND);
    assert!(
        table.tick(again).abs_diff(table.tick(0)) < 8 && table.tick(1).abs_diff(table.tick(0)) < 8
    );
    let late = table.join();
    table.finish(&[0, 1, again], 40 * SECOND);
    assert!(table.sides[late].failure().contains("the match is full"));
    assert!(table.leavings(0).is_empty());
}

#[test]
fn when_a_guest_or_the_host_goes_for_good_the_others_go_on_and_agree_on_the_tick() {
    for (leaver, says_so) in [(2, true), (2, false), (0, true), (0, false)] {
        let mut table = Table::new(4, 2400, STORM);
        table.run(5 * SECOND);
        let left_at = table.tick(leaver);
        if says_so {
            table.sides[leaver].leave()
        } else {
            table.sides[leaver].kill()
        }
        let others = Vec::from_iter((0..4).filter(|&side| side != leaver));
        table.finish(&others, 50 * SECOND + COMEBACK);
        let [(tick, _)] = table.leavings(others[0])[..] else {
            panic!("{:?}", table.leavings(others[0]))
        };
        let waited = if leaver == 0 || says_so { 0 } else { 60 * COMEBACK.as_secs() };
        assert!(tick.abs_diff(left_at + waited) < 90, "{leaver} {says_so}: {tick}, {left_at}");
        assert_eq!(table.tick(others[0]), 2400);
    }
}

#[test]
fn the_last_player_ends_with_the_tick_in_which_the_other_has_gone() {
    for (leaver, says_so) in [(0, true), (0, false), (1, true), (1, false)] {
        let mut table = Table::new(2, u64::MAX, CALM);
        table.run(2 * SECOND);
        if says_so {
            table.sides[leaver].leave()
        } else {
            table.sides[leaver].kill()
        }
        let last = 1 - leaver;
        table.finish(&[last], COMEBACK + 2 * SECOND);
        assert_eq!(
            table.sides[last].status,
            Status::Ended(Ending::Alone { seat: leaver, is_loss: !says_so })
        );
        assert_eq!(table.leavings(last), [(table.tick(last) - 1, leaver)]);
    }
}

#[test]
fn one_who_comes_back_too_late_is_told_so() {
    let mut table = Table::new(3, u64::MAX, CALM);
    table.run(2 * SECOND);
    table.sides[1].is_asleep = true;
    table.run(COMEBACK + SECOND);
    table.sides[1].is_asleep = false;
    table.run(6 * SECOND);
    assert!(table.sides[1].failure().contains("gone on without this player"));
    assert_eq!(table.sides[2].status, Status::Ran);
}

#[test]
fn nobody_waits_for_a_hidden_guest_even_if_it_runs_only_once_a_second() {
    let mut table = Table::new(3, 900, CALM);
    table.run(2 * SECOND);
    table.sides[1].play.as_mut().unwrap().set_hidden(true);
    table.run(SECOND / 10);
    let before = table.tick(2);
    for _ in 0..8 {
        for (is_asleep, length) in [(true, SECOND * 59 / 60), (false, SECOND / 60)] {
            table.sides[1].is_asleep = is_asleep;
            table.run(length);
        }
    }
    assert!(table.tick(2) >= before + 8 * 60 - 2);
    table.finish(&[0, 1, 2], 10 * SECOND);
}

#[test]
fn all_are_told_the_tick_and_the_player_of_a_difference() {
    let mut table = Table::new(4, u64::MAX, STORM);
    table.sides[2].strays_at = Some(137);
    table.run(10 * SECOND);
    let seat = table.sides[2].seat.unwrap();
    for side in &table.sides {
        assert_eq!(side.status, Status::Ended(Ending::Parted { tick: 137, seats: [seat, 0] }));
    }
}

#[test]
fn a_host_can_start_with_fewer_and_names_stay_one_short_line() {
    let mut table = Table::with_seats(4, 3, 60, CALM);
    table.sides[2]
        .play
        .as_mut()
        .unwrap()
        .rename(&format!("\u{1b}[2J\u{202e}A\nda{}", "!".repeat(5000)));
    table.run(2 * SECOND);
    table.sides[1].leave();
    table.run(SECOND);
    assert_eq!(
        table.sides[2].play().room().title(1),
        format!("player 2 ([2J A da{})", "!".repeat(11))
    );
    table.sides[0].play.as_mut().unwrap().start_early();
    table.finish(&[0, 2], 3 * SECOND);
    assert_eq!(table.sides[2].game.view().seats().len(), 2);
}
