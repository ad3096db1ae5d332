//! Matches between games in this process, over loopback. `retake-net` tests what takes minutes.

use crate::bad_link::{BadLink, free_address};
use crate::support::assert_says;
use retake::{Error, prelude::*};
use retake_relay::{Limits, Relay, Running};
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};
use std::{fs, thread};
use tempfile::TempDir;

#[derive(Clone, Debug, Default, PartialEq)]
struct Report {
    ticks: u64,
    seed: u64,
    /// The ticks in which each player jumped.
    jumps: [Vec<u64>; 2],
    free_key_presses: u32,
    began_with: Option<u32>,
    /// What was found under a key that the game names for a match, and under one that it does not.
    later_found: [Option<u32>; 2],
    deserter: Option<PlayerId>,
}

#[derive(Debug, Default)]
struct Seen {
    report: Report,
    ticks_run: u64,
    local: Option<PlayerId>,
}

#[derive(Clone, Debug, Default)]
struct Duel {
    report: Report,
    /// From this tick on, this side's game goes its own way.
    strays_at: Option<u64>,
    /// In this one, it ends on this side alone.
    fails_at: Option<u64>,
    seen: Arc<Mutex<Seen>>,
}

impl Scene for Duel {
    fn create(&mut self, world: &mut World) {
        assert!(world.is_networked());
        (self.report.seed, self.report.began_with) = (world.seed(), world.saved("jumps"));
    }

    fn update(&mut self, world: &mut World) {
        self.seen.lock().unwrap().ticks_run += 1;
        for player in [PlayerId::One, PlayerId::Two] {
            if world.input().player(player).pressed("jump") {
                self.report.jumps[player as usize].push(world.tick());
                world.save("jumps", self.report.jumps.concat().len() as u32);
                world.play(Sound::tone(440.0, 0.02));
            }
            if world.input().player(player).has_left() {
                self.report.deserter = Some(player);
            }
        }
        if world.tick() == 10 {
            self.report.later_found = ["named", "unnamed"].map(|key| world.saved(key));
            ["named", "unnamed"].into_iter().for_each(|key| world.save(key, 1));
        }
        self.report.free_key_presses += u32::from(world.input().pressed(Key::G));
        if world.input().pressed(Key::Q) {
            world.quit();
        }
        assert_ne!(self.fails_at, Some(world.tick()));
        if self.strays_at == Some(world.tick()) {
            world.random(0..2);
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        self.seen.lock().unwrap().local = canvas.local_player();
    }

    fn dispose(&mut self, world: &mut World) {
        self.seen.lock().unwrap().report = Report { ticks: world.tick(), ..self.report.clone() };
    }
}

fn game(name: &str) -> Game {
    Game::new(name)
        .size(8, 8)
        .controls(PlayerId::One, Controls::new().bind("jump", Key::Space).bind("jump", Pad::South))
        .controls(PlayerId::Two, Controls::new().bind("jump", Key::F).bind("jump", Pad::South))
        .match_saves(&["named"])
        .flag("level N", "")
}

/// One machine, with a folder for its files.
struct Side {
    folder: TempDir,
    duel: Duel,
}

impl Side {
    fn new(script: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("assets")).unwrap();
        fs::write(folder.path().join("keys.txt"), script).unwrap();
        Self { folder, duel: Duel::default() }
    }

    /// In `flags`, `@` stands for the folder.
    fn run(&self, name: &str, flags: &str) -> Result<Report, String> {
        let flags = format!("--headless --assets @/assets {flags}");
        let folder = self.folder.path().to_str().unwrap();
        let flags: Vec<_> =
            flags.split_whitespace().map(|flag| flag.replace('@', folder)).collect();
        let flags: Vec<_> = flags.iter().map(String::as_str).collect();
        game(name).args(&flags).run(self.duel.clone()).map_err(|error| error.to_string())?;
        Ok(self.duel.seen.lock().unwrap().report.clone())
    }

    fn play(&self, flags: &str) -> Result<Report, String> {
        self.run(
            "Duel",
            &format!("--code Open-Sesame --input @/keys.txt --record @/match.take {flags}"),
        )
    }

    fn read(&self, file: &str) -> Option<String> {
        fs::read_to_string(self.folder.path().join(file)).ok()
    }
}

fn both(
    [host, guest]: [&Side; 2],
    [at, via]: [SocketAddr; 2],
    flags: &str,
) -> [Result<Report, String>; 2] {
    thread::scope(|scope| {
        let hosted = scope.spawn(|| host.play(&format!("--host {at} {flags}")));
        let joined = guest.play(&format!("--join {via} {flags}"));
        [hosted.join().unwrap(), joined]
    })
}

fn taps(key: &str, ticks: &[u64]) -> String {
    ticks.iter().map(|tick| format!("{tick} tap {key}\n")).collect()
}

/// How many separate sounds a WAV file of 16-bit samples holds, and how loud the loudest is.
fn beeps(wav: &[u8]) -> (usize, u16) {
    let samples = wav[100..].chunks_exact(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]]));
    let samples: Vec<_> = samples.map(i16::unsigned_abs).collect();
    let peaks: Vec<_> = samples.chunks(400).map(|part| *part.iter().max().unwrap()).collect();
    (
        peaks.windows(2).filter(|pair| pair[0] < 50 && pair[1] >= 50).count(),
        *peaks.iter().max().unwrap(),
    )
}

#[test]
fn over_a_bad_network_both_sides_play_one_game_and_hear_each_sound_once() {
    let jumps = [vec![20, 100, 180], vec![60, 140, 220]];
    let [host, guest] = jumps.each_ref().map(|ticks| Side::new(&taps("Space", ticks)));
    fs::write(host.folder.path().join("saves.json"), r#"{"version":1,"values":{"jumps":40}}"#)
        .unwrap();
    let at = free_address();
    let link = BadLink::to(at);
    let flags = "--ticks 260 --saves @ --sound @/heard.wav --screenshot @/end.png";
    let [hosted, joined] = both([&host, &guest], [at, link.address], flags).map(Result::unwrap);

    assert_eq!(hosted, joined);
    assert_eq!((hosted.ticks, &hosted.jumps, hosted.began_with), (260, &jumps, Some(40)));
    assert!(host.read("saves.json").unwrap().contains('6'));
    assert_eq!(guest.read("saves.json"), None);
    for (side, player) in [(&host, PlayerId::One), (&guest, PlayerId::Two)] {
        let Seen { ticks_run, local, .. } = *side.duel.seen.lock().unwrap();
        assert!(ticks_run > 260, "nothing was rolled back");
        assert_eq!(local, Some(player));
        assert_eq!(beeps(&fs::read(side.folder.path().join("heard.wav")).unwrap()).0, 6);
        assert_eq!(side.run("Duel", "--replay @/match.take").unwrap(), hosted);
    }
}

#[test]
fn neither_side_works_the_others_controls_and_other_keys_are_shared() {
    let host = Side::new("10 tap F\n20 tap PadSouth\n30 tap G\n31 tap G\n40 tap Space");
    let guest = Side::new("12 tap F\n22 tap PadSouth\n50 tap G\n52 tap jump\n70 tap Q");
    let at = free_address();
    let [hosted, joined] = both([&host, &guest], [at, at], "--delay 4").map(Result::unwrap);
    assert_eq!(hosted, joined);
    assert_eq!(hosted.jumps, [vec![20, 40], vec![12, 22, 52]]);
    assert_eq!((hosted.free_key_presses, hosted.ticks), (3, 71));
}

#[test]
fn a_difference_is_reported_with_its_tick_and_player_and_each_side_keeps_its_take() {
    let (host, mut guest, at) = (Side::new(""), Side::new(""), free_address());
    guest.duel.strays_at = Some(37);
    let link = BadLink::to(at);
    for outcome in both([&host, &guest], [at, link.address], "--ticks 600 --name Ada") {
        let words =
            ["player 2 (Ada) and of the host, player 1 (Ada), parted in tick 37", "match.take"];
        assert_says(Error::new(outcome.unwrap_err()), &words);
    }
    for side in [&host, &guest] {
        assert!(side.run("Duel", "--replay @/match.take").unwrap().ticks > 37);
    }
}

#[test]
fn a_host_outwaits_those_who_cannot_play_and_each_is_told_why() {
    let (host, guest, at) = (Side::new(""), Side::new(""), free_address());
    let write_map = |side: &Side, text| fs::write(side.folder.path().join("assets/a.tmx"), text);
    write_map(&host, "one\ntwo\n").unwrap();
    thread::scope(|scope| {
        let hosted =
            scope.spawn(|| host.play(&format!("--host {at} --seed 5 --level 2 --ticks 90")));
        let refusal = |name, flags| {
            guest.run(name, &format!("--join {at} --code open sesame {flags}")).unwrap_err()
        };
        let missing = guest.run("Duel", &format!("--join {at}")).unwrap_err();
        assert!(missing.contains("add `--code CODE`"), "{missing}");
        assert!(refusal("Duel", "--code open-barley").contains("the code is wrong"));
        assert!(refusal("Pong", "").contains("is \"Duel\", not \"Pong\""));
        let args = ["--headless", "--join", &at.to_string(), "--code", "open sesame"];
        let wider = game("Duel").size(9, 8).args(&args).run(Duel::default());
        assert_says(wider.unwrap_err(), &["is another build"]);
        assert!(refusal("Duel", "--seed 6").contains("seed 5, not 6"));
        assert!(refusal("Duel", "--level 3").contains("`--level`"));
        write_map(&guest, "one\nthree\n").unwrap();
        assert!(refusal("Duel", "").contains("another `a.tmx`"));

        write_map(&guest, "one\r\ntwo\r\n").unwrap();
        let joined = guest.play(&format!("--join {at} --ticks 30")).unwrap();
        assert_eq!((joined.seed, joined.ticks), (5, 30));
        assert_eq!(hosted.join().unwrap().unwrap(), joined);
    });
}

fn start_relay() -> Running {
    Relay::bind(([127, 0, 0, 1], 0).into(), Limits::default()).unwrap().spawn().unwrap()
}

impl Side {
    fn wait_for_ticks(&self, count: u64) {
        let began = std::time::Instant::now();
        while self.duel.seen.lock().unwrap().ticks_run < count {
            assert!(began.elapsed().as_secs() < 60, "the match is not running");
            thread::sleep(std::time::Duration::from_millis(10));
        }
    }
}

#[test]
fn a_guest_carries_a_relayed_match_on_when_its_host_leaves() {
    let (relay, sides) = (start_relay(), [(); 3].map(|()| Side::new("500 tap Space")));
    let [mut host, second, third] = sides;
    host.duel.fails_at = Some(100);
    let at = format!("--relay {} --ticks 600", relay.address);
    thread::scope(|scope| {
        let hosted = scope.spawn(|| host.play(&format!("{at} --seats 3")));
        let joined = [&second, &third].map(|side| scope.spawn(|| side.play(&at)));
        assert!(hosted.join().unwrap().unwrap_err().contains("in tick 100"));
        let [one, other] = joined.map(|it| it.join().unwrap().unwrap());
        assert_eq!((&one, one.deserter, &one.jumps[1]), (&other, Some(PlayerId::One), &vec![500]));
        assert_eq!(third.run("Duel", "--replay @/match.take").unwrap(), one);
    });
}

#[test]
fn at_a_relay_a_wrong_code_another_game_a_full_match_and_its_death_are_each_told() {
    let (relay, [host, guest, third]) = (start_relay(), [(); 3].map(|()| Side::new("")));
    let at = format!("--relay {}", relay.address);
    thread::scope(|scope| {
        let hosted = scope.spawn(|| host.play(&format!("{at} --seats 2")));
        let other = third.run("Pong", &format!("{at} --code open sesame")).unwrap_err();
        assert!(other.contains("is \"Duel\", not \"Pong\""), "{other}");
        let wrong = third.run("Duel", &format!("{at} --code open barley")).unwrap_err();
        assert!(wrong.contains("the code is wrong"), "{wrong}");
        let joined = scope.spawn(|| guest.play(&at));
        guest.wait_for_ticks(30);
        assert_eq!(third.play(&at).unwrap_err(), "cannot join the match: the match is full");

        drop(relay);
        assert!(third.play(&at).unwrap_err().starts_with("no relay answers at 127.0.0.1:"));
        for (side, outcome) in [(&host, hosted), (&guest, joined)] {
            assert_says(
                Error::new(outcome.join().unwrap().unwrap_err()),
                &["has been lost", "match.take"],
            );
            let report = side.duel.seen.lock().unwrap().report.clone();
            assert_eq!(side.run("Duel", "--replay @/match.take").unwrap(), report);
        }
    });
}

#[test]
fn a_match_outlives_a_restart_of_its_relay() {
    let (relay, [host, guest]) = (start_relay(), [(); 2].map(|()| Side::new("1900 tap Space")));
    let (address, at) = (relay.address, format!("--relay {} --ticks 2000", relay.address));
    thread::scope(|scope| {
        let sides = [
            scope.spawn(|| host.play(&format!("{at} --seats 2"))),
            scope.spawn(|| guest.play(&at)),
        ];
        guest.wait_for_ticks(30);
        drop(relay);
        let _relay = Relay::bind(address, Limits::default()).unwrap().spawn().unwrap();
        let [hosted, joined] = sides.map(|side| side.join().unwrap().unwrap());
        assert_eq!((&hosted, hosted.ticks, hosted.deserter), (&joined, 2000, None));
    });
}

#[test]
fn a_guest_is_sent_only_the_saved_data_that_the_match_reads_and_the_host_keeps_the_rest() {
    let (host, guest, at) = (Side::new(""), Side::new(""), free_address());
    // More than a match could send.
    let diary = "secret".repeat(200_000);
    let values = serde_json::json!({ "jumps": 4, "named": 5, "unnamed": 900, "diary": diary });
    let file = serde_json::json!({ "version": 1, "values": values });
    fs::write(host.folder.path().join("saves.json"), file.to_string()).unwrap();
    let outcomes = both([&host, &guest], [at, at], "--ticks 30 --saves @").map(Result::unwrap);
    for (side, report) in [&host, &guest].into_iter().zip(outcomes) {
        assert_eq!((report.began_with, report.later_found), (Some(4), [Some(5), None]));
        assert_eq!(side.run("Duel", "--replay @/match.take").unwrap(), report);
    }
    let kept = host.read("saves.json").unwrap();
    assert!(kept.contains("\"named\": 1") && kept.contains("\"unnamed\": 900"));
    assert!(host.read("saves.kept-1.json").unwrap().contains("\"unnamed\": 1"));
}

#[test]
fn a_listener_reads_nothing_and_cannot_get_in_or_spoil_a_match_with_what_it_heard() {
    let (host, guest, at) = (Side::new("50 tap Space"), Side::new("90 tap Space"), free_address());
    let [tap, stranger] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    tap.set_read_timeout(Some(std::time::Duration::from_millis(20))).unwrap();
    let via = tap.local_addr().unwrap();
    thread::scope(|scope| {
        let outcomes = scope.spawn(|| both([&host, &guest], [at, via], "--ticks 200"));
        let (mut buffer, mut guest_at, mut heard) = ([0; 2048], at, Vec::new());
        while !outcomes.is_finished() {
            let Ok((length, from)) = tap.recv_from(&mut buffer) else { continue };
            guest_at = if from == at { guest_at } else { from };
            heard.push(buffer[..length].to_vec());
            assert!(!buffer[..length].windows(4).any(|part| part == b"Duel" || part == b"Open"));
            // It passes each packet on, and then sends it and an older one again, every way.
            _ = tap.send_to(&buffer[..length], if from == at { guest_at } else { at });
            for packet in [&heard[heard.len() - 1], &heard[heard.len() / 2]] {
                for (socket, to) in [(&tap, at), (&tap, guest_at), (&stranger, at)] {
                    _ = socket.send_to(packet, to);
                }
            }
        }
        let [hosted, joined] = outcomes.join().unwrap().map(Result::unwrap);
        assert_eq!((&hosted, &hosted.jumps), (&joined, &[vec![50], vec![90]]));
    });
    stranger.set_nonblocking(true).unwrap();
    let longest = std::iter::from_fn(|| stranger.recv(&mut [0; 2048]).ok()).max();
    assert!(longest < Some(60), "the stranger was sent more than a greeting");
}

#[test]
fn a_busy_port_or_a_bad_address_gets_one_line() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    for (flags, advice) in [
        (&*format!("--host {}", taken.local_addr().unwrap()), "is in use"),
        ("--host 70000", "a port from 1 to 65535"),
        ("--host 0", "a port from 1 to 65535"),
        ("--join 127.0.0.1", "ADDRESS:PORT"),
        ("--join 127.0.0.1:1 --host 127.0.0.1:1", "only one"),
        ("--join 127.0.0.1:1 --code -", "more than spaces and dashes"),
        ("--code x", "`--host`, `--join` or `--relay`"),
        ("--seats 3", "goes with `--host` or `--relay`"),
        ("--host 127.0.0.1:1 --seats 5", "from 2 to 4"),
        ("--relay 127.0.0.1", "ADDRESS:PORT or wss://NAME"),
        ("--relay ftp://127.0.0.1:1", "ADDRESS:PORT or wss://NAME"),
        ("--join 127.0.0.1:1 --delay 99", "at most 30"),
    ] {
        let error = Side::new("").run("Duel", flags).unwrap_err();
        assert!(error.contains(advice) && !error.contains('\n'), "{error}");
    }
}
