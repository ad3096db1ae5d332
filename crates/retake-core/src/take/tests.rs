use super::*;
use crate::input::{Button, Event, Pad, PlayerId};
use crate::{Dice, vec2};

fn header() -> Header {
    let start_data = vec![("flag:level".into(), b"3".to_vec())];
    Header { game: "Bréakout".into(), tick_rate: 10, seed: u64::MAX, start_data }
}

fn reads() -> Vec<(String, String)> {
    vec![("best".into(), "[9]".into()), ("none".into(), String::new())]
}

fn any_event(dice: &Dice) -> Event {
    let point = vec2(dice.random(-2000.0..2000.0), dice.random(-1e9..1e9));
    let player = *dice.pick(PlayerId::ALL);
    let button = dice.pick(&Button::all().collect::<Vec<_>>()).of(player);
    *dice.pick(&[
        Event::Press(button),
        Event::Release(button),
        Event::Text(*dice.pick(&['a', 'ß', '🎮'])),
        Event::Compose(*dice.pick(&[None, Some('ね')])),
        Event::Pointer(point),
        Event::Motion(point),
        Event::Wheel(vec2(f32::NAN, -0.0)),
        Event::Touch(dice.random(0..=255), point),
        Event::Lift(3),
        Event::Unfocus,
        Event::Tilt(player, *dice.pick(Pad::ALL), dice.random(-0.5..1.5)),
        Event::Connect(player),
        Event::Identify(player, crate::input::PadKind::Nintendo),
        Event::Disconnect(player),
    ])
}

fn checksum_at(tick: usize) -> u64 {
    crate::random::mix(tick as u64 + 1)
}

/// A take of 35 ticks, and their input as a game would have seen it.
fn recorded(seed: u64) -> (Vec<u8>, Vec<Vec<Event>>) {
    let dice = Dice::new(seed);
    let mut writer = TakeWriter::new(Vec::new(), &header()).unwrap();
    writer.asset("ship.png", 77).unwrap();
    (1..=2).for_each(|count| writer.saved(&reads()[..count]).unwrap());
    let mut input = Vec::new();
    for tick in 0..35 {
        let events: Vec<_> = (0..dice.random(0..4)).map(|_| any_event(&dice)).collect();
        writer.begin_tick(&events);
        writer.end_tick(checksum_at(tick)).unwrap();
        input.push(events.into_iter().map(Event::quantized).collect());
    }
    (writer.finish().unwrap(), input)
}

fn assert_starts_like(take: &Take, input: &[Vec<Event>]) {
    for (tick, events) in input.iter().enumerate().take(take.ticks() as usize) {
        let recorded = take.tick(tick as u64).unwrap();
        assert_eq!(recorded.events, events);
        assert!(
            recorded.agrees_with(checksum_at(tick)) && !recorded.agrees_with(checksum_at(tick) ^ 1)
        );
    }
}

fn message(bytes: &[u8]) -> String {
    Take::read(bytes).unwrap_err().to_string()
}

/// Changes the content of the chunk at `start`, and mends its CRC.
fn rewrite_chunk(bytes: &mut [u8], start: usize, change: impl FnOnce(&mut [u8])) -> usize {
    let length = u32::from_le_bytes(bytes[start..start + 4].try_into().unwrap()) as usize;
    change(&mut bytes[start + 12..][..length]);
    let crc = crc32fast::hash(&bytes[start + 12..][..length]);
    bytes[start + 8..start + 12].copy_from_slice(&crc.to_le_bytes());
    start + 12 + length
}

#[test]
fn what_is_written_is_read_back() {
    for seed in 0..50 {
        let (bytes, input) = recorded(seed);
        let take = Take::read(&bytes).unwrap();
        assert_eq!((&take.header, take.ending, take.ticks()), (&header(), Ending::Whole, 35));
        assert_eq!(take.assets, [("ship.png".to_string(), 77)]);
        assert_eq!(take.saved, Some(reads()));
        assert_starts_like(&take, &input);
    }
}

#[test]
fn a_take_cut_anywhere_keeps_its_whole_chunks() {
    let (bytes, input) = recorded(1);
    let mut lengths = Vec::new();
    for cut in 1..bytes.len() {
        match Take::read(&bytes[..cut]) {
            Ok(take) => {
                assert_eq!(take.ending, Ending::CutOff);
                assert_starts_like(&take, &input);
                lengths.push(take.ticks());
            }
            Err(error) => assert_eq!(error.to_string(), "is cut off before its first tick"),
        }
    }
    lengths.dedup();
    assert_eq!(lengths, [0, 10, 20, 30, 35]);
}

#[test]
fn any_flipped_bit_is_refused() {
    let (bytes, _) = recorded(2);
    for bit in 0..bytes.len() * 8 {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let message = message(&damaged);
        assert!(bit < 80 || message.starts_with("is damaged"), "bit {bit}: {message}");
    }
}

#[test]
fn nonsense_behind_a_good_crc_neither_panics_nor_takes_memory() {
    let dice = Dice::new(3);
    let mut refused = 0;
    for seed in 0..3000 {
        let (mut bytes, _) = recorded(seed % 5);
        let mut start = 10;
        while start < bytes.len() {
            start = rewrite_chunk(&mut bytes, start, |content| {
                if dice.chance(0.3) {
                    let from = dice.random(0..content.len());
                    let to = (from + dice.random(1..10)).min(content.len());
                    content[from..to].fill(*dice.pick(&[0xff, 0x7f, dice.random(0..=255)]));
                }
            });
        }
        match Take::read(&bytes) {
            Ok(take) => assert!(take.ticks() < bytes.len() as u64),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 1000);
}

#[test]
fn a_message_says_what_is_wrong_with_the_file() {
    let (bytes, _) = recorded(4);
    assert_eq!(message(b""), "is empty");
    assert!(message(b"0 tap Space\n").starts_with("is not a take"));
    assert!(message(&[b"RETAKE\n", &bytes[8..]].concat()).contains("line ends were changed"));

    let mut newer = bytes.clone();
    newer[8] = 3;
    assert!(message(&newer).starts_with("is from a newer version of Retake (format 3;"));
    let mut newer = bytes.clone();
    rewrite_chunk(&mut newer, 10, |header| header[1] = 9);
    assert!(message(&newer).starts_with("is from a newer version of Retake (rules 9;"));
}

#[test]
fn a_tick_that_never_ended_keeps_its_input() {
    let mut writer = TakeWriter::new(Vec::new(), &header()).unwrap();
    writer.begin_tick(&[]);
    writer.end_tick(5).unwrap();
    writer.begin_tick(&[Event::Text('!')]);
    let take = Take::read(&writer.finish().unwrap()).unwrap();
    assert_eq!((take.ending, take.ticks()), (Ending::Fatal, 2));
    assert_eq!(take.tick(1).unwrap().events, [Event::Text('!')]);
}

#[test]
fn ticks_that_were_not_summed_keep_their_input_and_agree_with_anything() {
    let (dice, is_summed) = (Dice::new(1), |tick: usize| tick < 3 || tick.is_multiple_of(14));
    let input = Vec::from_iter((0..40).map(|_| [any_event(&dice).quantized()]));
    let mut writer = TakeWriter::new(Vec::new(), &header()).unwrap();
    for (tick, events) in input.iter().enumerate() {
        writer.begin_tick(events);
        writer.end_tick(is_summed(tick).then(|| checksum_at(tick))).unwrap();
    }
    let take = Take::read(&writer.finish().unwrap()).unwrap();
    assert_eq!((take.ticks(), take.ending), (40, Ending::Whole));
    for (tick, events) in input.iter().enumerate() {
        let recorded = take.tick(tick as u64).unwrap();
        assert!(recorded.events == events && recorded.agrees_with(checksum_at(tick)));
        assert_eq!(recorded.agrees_with(checksum_at(tick) ^ 1), !is_summed(tick));
    }
}
