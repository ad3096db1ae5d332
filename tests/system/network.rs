//! Matches between processes of Rocks.

use crate::bad_link::{BadLink, free_address};
use crate::desktop::{Desktop, Process, example};
use retake_relay::{Limits, Relay};
use std::io::{BufRead, BufReader};
use std::{fs, process::Stdio};

#[test]
fn four_processes_end_on_one_checksum_directly_over_bad_links_and_relayed() {
    let folder = tempfile::tempdir().unwrap();
    let rocks =
        |flags: &str| example("rocks", &format!("--headless --stats {flags}"), folder.path());
    for (seat, (turn, period)) in
        [("Left", 23), ("Right", 31), ("Left", 37), ("Right", 41)].iter().enumerate()
    {
        let lines = (10..600).step_by(*period).map(|tick| {
            format!(
                "{tick} tap Space\n{tick} press {turn}\n{} release {turn}\n{tick} tap Up\n",
                tick + 9
            )
        });
        fs::write(folder.path().join(seat.to_string()), lines.collect::<String>()).unwrap();
    }

    let relay =
        Relay::bind(([127, 0, 0, 1], 0).into(), Limits::default()).unwrap().spawn().unwrap();
    let mut endings = Vec::new();
    for way in ["direct", "bad", "relayed"] {
        let at = free_address();
        let links = [(); 4].map(|()| BadLink::to(at));
        let start = |seat: usize| {
            let place = match (way, seat) {
                ("relayed", 0) => format!("--relay {} --seats 4", relay.address),
                ("relayed", _) => format!("--relay {}", relay.address),
                (_, 0) => format!("--host {at} --seats 4"),
                _ => format!("--join {}", if way == "bad" { links[seat].address } else { at }),
            };
            let flags = "--code rock-on-all-night --seed 3 --ticks 600";
            let mut game = rocks(&format!("{place} {flags} --input {seat} --record {seat}.take"));
            Process::start(game.stderr(if seat == 0 { Stdio::piped() } else { Stdio::null() }))
        };
        // Each waits for the last to be seated, so that the same script has the same ship each time.
        let mut games = vec![start(0)];
        let mut words = BufReader::new(games[0].0.stderr.take().unwrap()).lines();
        for seat in 1..4 {
            games.push(start(seat));
            assert!(words.any(|line| line.unwrap() == format!("Player {} is here", seat + 1)));
        }
        endings.extend(games.into_iter().map(Process::stats));
        endings.push(Process::start(&mut rocks("--replay 2.take")).stats());
    }
    for ending in &endings {
        assert_eq!((&ending["ticks"], &ending["checksum"]), (&600.into(), &endings[0]["checksum"]));
    }
}

#[test]
fn a_window_waits_for_a_player_who_can_be_killed_and_come_back() {
    let (desktop, at) = (Desktop::new(), free_address());
    let mut host = desktop.example("rocks", &format!("--mute --fps 5 --host {at}"));
    let mut host = Process::start(host.stderr(Stdio::piped()));
    let mut words = BufReader::new(host.0.stderr.take().unwrap());
    let shown = (&mut words).lines().map(Result::unwrap).find(|line| line.contains("the code"));
    let code = shown.unwrap().rsplit(' ').next().unwrap().to_lowercase().replace('-', " ");
    let join = || desktop.open("rocks", &format!("--fps 5 --join {at} --code {code}"));
    let mut expect = |news: &str| {
        assert!((&mut words).lines().any(|line| line.unwrap().contains(news)), "{news}")
    };
    let guest = join();
    expect("Player 2 is here");
    desktop.xdotool("sleep 1 keydown Up sleep 1 keyup Up");
    drop(guest);
    expect("Player 2 has dropped out");

    let guest = join();
    expect("Player 2 is back");
    desktop.xdotool("sleep 2");
    desktop.close(guest);
    expect("the other player left");
    assert!(host.0.wait().unwrap().success());
}
