//! Matches between two processes of Rocks.

use crate::desktop::{Desktop, Process, example};
use crate::relay::{Relay, free_address};
use std::io::{BufRead, BufReader};
use std::{fs, process::Stdio, time::Instant};

#[test]
fn two_processes_end_on_one_checksum_however_bad_the_network() {
    let folder = tempfile::tempdir().unwrap();
    let rocks = |flags: &str| {
        Process::start(&mut example("rocks", &format!("--headless --stats {flags}"), folder.path()))
    };
    for (side, turn, period) in [("host", "Left", 23), ("join", "Right", 31)] {
        let lines = (10..600).step_by(period).map(|tick| {
            format!(
                "{tick} tap Space\n{tick} press {turn}\n{} release {turn}\n{tick} tap Up\n",
                tick + 9
            )
        });
        fs::write(folder.path().join(side), lines.collect::<String>()).unwrap();
    }

    let mut endings = Vec::new();
    for is_bad in [false, true] {
        let at = free_address();
        let relay = Relay::to(at);
        let sides = [("host", at), ("join", if is_bad { relay.address } else { at })];
        let games = sides.map(|(side, address)| {
            rocks(&format!(
                "--{side} {address} --code rock-on --seed 3 --ticks 600 --input {side} --record {side}.take"
            ))
        });
        endings.extend(games.map(Process::stats));
        endings.extend(sides.map(|(side, _)| rocks(&format!("--replay {side}.take")).stats()));
    }
    for ending in &endings {
        assert_eq!((&ending["ticks"], &ending["checksum"]), (&600.into(), &endings[0]["checksum"]));
    }
}

#[test]
fn a_window_waits_for_a_player_and_ends_with_a_message_when_that_one_is_killed() {
    let (desktop, at) = (Desktop::new(), free_address());
    let mut host = desktop.example("rocks", &format!("--mute --host {at}"));
    let mut host = Process::start(host.stderr(Stdio::piped()));
    let mut words = BufReader::new(host.0.stderr.take().unwrap());
    let shown = (&mut words).lines().map(Result::unwrap).find(|line| line.contains("the code"));
    let code = shown.unwrap().rsplit(' ').next().unwrap().to_lowercase().replace('-', " ");
    let guest = desktop.open("rocks", &format!("--join {at} --code {code}"));
    desktop.xdotool("sleep 2 keydown Up sleep 1");
    drop(guest);

    let killed = Instant::now();
    let message = std::io::read_to_string(words).unwrap();
    assert!(message.contains("the other player stopped answering"), "{message}");
    assert!(killed.elapsed().as_secs() < 30);
    assert_eq!(host.0.wait().unwrap().code(), Some(1));
}
