//! Players who press, point and type at random, and the network between them.

use crate::{Code, Ending, Link, Match, Peer, Role, Settings, Status};
use retake_core::assets::{AssetSource, Assets};
use retake_core::input::{Event, Key};
use retake_core::{Checksum, Dice, Error, Result, Scene, Setup, Simulation, Workers, World, vec2};
use std::{cell::RefCell, rc::Rc, sync::Arc, time::Duration};

const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Each way, in milliseconds.
#[derive(Clone, Copy)]
pub struct Weather {
    pub lag: u64,
    pub jitter: u64,
    pub loss: f32,
}

struct Air {
    now: Duration,
    weather: Weather,
    dice: Dice,
    /// For each side, whether it is cut off, and its packets with their times and senders.
    cut_off: [bool; 8],
    packets: [Vec<(Duration, u8, Vec<u8>)>; 8],
}

struct Aerial(u8, Rc<RefCell<Air>>);

impl Link for Aerial {
    fn send(&mut self, packet: &[u8], to: Peer) {
        let (Peer::Member(to), air) = (to, &mut *self.1.borrow_mut()) else { return };
        assert!(packet.len() <= 1200, "{} bytes may not fit in a datagram", packet.len());
        let due = air.now
            + Duration::from_millis(air.weather.lag + air.dice.random(0..=air.weather.jitter));
        let queue = &mut air.packets[usize::from(to) % 8];
        let is_cut = air.cut_off[usize::from(to) % 8] || air.cut_off[usize::from(self.0)];
        if !air.dice.chance(air.weather.loss) && !is_cut && queue.len() < 200 {
            queue.push((due, self.0, packet.into()));
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, Peer)> {
        let Air { now, packets, .. } = &mut *self.1.borrow_mut();
        let queue = &mut packets[usize::from(self.0)];
        let (_, from, packet) = queue.remove(queue.iter().position(|it| it.0 <= *now)?);
        buffer[..packet.len()].copy_from_slice(&packet);
        Some((packet.len(), Peer::Member(from)))
    }
}

/// Sums all that each player does.
#[derive(Clone, Debug, Default)]
struct Tally {
    sum: u64,
    strays_at: Option<u64>,
}

impl Scene for Tally {
    fn update(&mut self, world: &mut World) {
        for input in world.seats().iter().map(|&player| world.input().player(player)) {
            let more = input.pointer().x as u64 + input.typed().len() as u64;
            self.sum = self.sum.wrapping_mul(31).wrapping_add(more);
        }
        self.sum ^= u64::from(self.strays_at == Some(world.tick()));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.sum);
    }
}

struct NoAssets;

impl AssetSource for NoAssets {
    fn read(&self, _: &str) -> Result<Vec<u8>> {
        Err(Error::new("there are none"))
    }
    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
    fn names_in(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
    fn stand_in(&self, _: &str) -> Option<&[u8]> {
        None
    }
    fn decode_jpeg(&self, _: &[u8]) -> Result<retake_core::draw::Image> {
        Err(Error::new("there are none"))
    }
    fn prepare(&self, _: &retake_core::sound::Sound) -> Result {
        Ok(())
    }
    fn warn(&self, _: &str) {}
}

fn launch(players: usize, strays_at: Option<u64>) -> Simulation {
    let (mut setup, assets) = (Setup::default(), Arc::new(Assets::new(NoAssets)));
    setup.seat(players);
    Simulation::new(setup, Tally { sum: 0, strays_at }.into(), 1, assets, Workers::new(1)).unwrap()
}

pub struct Side {
    pub play: Option<Match>,
    pub game: Simulation,
    pub status: Status,
    pub seat: Option<usize>,
    pub take: Vec<Vec<Event>>,
    pub strays_at: Option<u64>,
    pub is_asleep: bool,
    typed: String,
    dice: Dice,
    /// Ticks that are due.
    owed: f64,
}

impl Side {
    pub fn play(&self) -> &Match {
        self.play.as_ref().unwrap()
    }

    pub fn failure(&self) -> &str {
        let Status::Ended(Ending::Failed(why)) = &self.status else { panic!("{:?}", self.status) };
        why
    }

    pub fn kill(&mut self) {
        self.play = None;
    }

    pub fn leave(&mut self) {
        self.take.extend(self.play.take().unwrap().leave().into_iter().map(|tick| tick.events));
    }

    fn advance(&mut self, now: Duration) {
        let Some(play) = &mut self.play else { return };
        let (dice, typed) = (&self.dice, &mut self.typed);
        let status = play.advance(now, &mut self.game, |_, _, events| {
            let point = vec2(dice.random(0.0..640.0), dice.random(0.0..480.0));
            events.extend(dice.chance(0.1).then_some(Event::Pointer(point)));
            events.extend(
                dice.chance(0.05)
                    .then(|| dice.pick(&[Event::Press, Event::Release])(Key::A.into())),
            );
            // Now and then a paste, which is too long for one packet.
            let length = if dice.chance(0.001) { 600 } else { usize::from(dice.chance(0.02)) };
            let text = String::from_iter((0..length).map(|_| *dice.pick(&['a', 'é', '犬'])));
            events.extend(text.chars().map(Event::Text));
            *typed += &text;
        });
        self.status = status.unwrap();
        self.seat = play.local_player().map(|player| player as usize);
        self.take.extend(play.take_certain().into_iter().map(|tick| tick.events));
        match self.status {
            Status::Offered(_) => play.accept(),
            Status::Gathered(players) | Status::Begun(players, _) => {
                (self.game, self.take) = (launch(players, self.strays_at), Vec::new());
                if play.is_host() {
                    play.begin(&[7; 5000]).unwrap();
                }
            }
            Status::Ended(_) => self.leave(),
            _ => {}
        }
    }
}

pub struct Table {
    pub sides: Vec<Side>,
    air: Rc<RefCell<Air>>,
    settings: Settings,
}

impl Table {
    pub fn new(players: u8, ticks: u64, weather: Weather) -> Self {
        Self::with_seats(players, players, ticks, weather)
    }

    /// Each side has the seat of its own number.
    pub fn with_seats(seats: u8, players: u8, ticks: u64, weather: Weather) -> Self {
        let (now, cut_off, packets) = Default::default();
        let air = Rc::new(RefCell::new(Air { now, weather, dice: Dice::new(1), cut_off, packets }));
        let settings = Settings {
            code: Code::new("open sesame").unwrap(),
            name: String::new(),
            offer: Some((seats, vec![1; 3000])),
            tick_rate: 60,
            delay: None,
            ticks: Some(ticks),
            patience: Duration::from_millis(700),
        };
        let mut table = Self { sides: Vec::new(), air, settings };
        for _ in 0..players {
            let side = table.join();
            table.settings.offer = None;
            while table.sides[side].seat.is_none() {
                assert!(table.sides[side].play.is_some(), "{:?}", table.sides[side].status);
                table.run(STEP);
            }
        }
        table
    }

    pub fn link(&self, number: usize) -> Box<dyn Link> {
        Box::new(Aerial(number as u8, self.air.clone()))
    }

    pub fn join(&mut self) -> usize {
        self.join_at(0)
    }

    pub fn join_at(&mut self, host: u8) -> usize {
        let number = self.sides.len();
        let role = if number == 0 { Role::Host } else { Role::Guest(Peer::Member(host)) };
        let (seat, take, strays_at, is_asleep, typed, owed) = Default::default();
        let play = Some(Match::new(self.link(number), role, self.settings.clone()).unwrap());
        let (game, status, dice) = (launch(2, None), Status::Waiting, Dice::new(number as u64));
        self.sides.push(Side {
            play,
            game,
            status,
            seat,
            take,
            strays_at,
            is_asleep,
            typed,
            dice,
            owed,
        });
        number
    }

    pub fn set_weather(&self, weather: Weather) {
        self.air.borrow_mut().weather = weather;
    }

    pub fn cut_off(&self, side: usize, is_cut: bool) {
        self.air.borrow_mut().cut_off[side] = is_cut;
    }

    pub fn tick(&self, side: usize) -> u64 {
        self.sides[side].game.view().tick()
    }

    pub fn run(&mut self, length: Duration) {
        for _ in 0..length.div_duration_f64(STEP).round() as u64 {
            self.air.borrow_mut().now += STEP;
            let now = self.air.borrow().now;
            for side in self.sides.iter_mut().filter(|side| !side.is_asleep) {
                side.owed += side.play.as_ref().map_or(0.0, Match::speed);
                while side.owed >= 1.0 {
                    side.owed -= 1.0;
                    side.advance(now);
                }
            }
        }
    }

    /// Within a time, these sides must end with one take, which replays to the checksum of each.
    pub fn finish(&mut self, sides: &[usize], time: Duration) {
        self.run(time);
        let first = &self.sides[sides[0]];
        let mut replay = launch(first.game.view().seats().len(), None);
        first.take.iter().for_each(|events| replay.tick(events).unwrap());
        for side in sides.iter().map(|&side| &self.sides[side]) {
            let is_well =
                matches!(side.status, Status::Ended(Ending::Finished | Ending::Alone { .. }));
            assert!(is_well, "{:?} in tick {}", side.status, side.game.view().tick());
            assert!(side.take == first.take && side.game.checksum() == replay.checksum());
        }
    }

    /// The tick and the seat of each who left.
    pub fn leavings(&self, side: usize) -> Vec<(u64, usize)> {
        let events = self.sides[side]
            .take
            .iter()
            .zip(0..)
            .flat_map(|(all, tick)| all.iter().map(move |it| (tick, it)));
        events
            .filter_map(|(tick, event)| {
                if let &Event::Leave(who) = event { Some((tick, who as usize)) } else { None }
            })
            .collect()
    }

    /// All that each has typed is in the take, once and in order, but for what was still on its way.
    pub fn assert_nothing_was_lost(&self) {
        let (mut typed, mut from) = (vec![String::new(); self.sides.len()], 0);
        for event in self.sides[0].take.iter().flatten() {
            match *event {
                Event::From(player) => from = player as usize,
                Event::Text(letter) => typed[from].push(letter),
                _ => {}
            }
        }
        for (side, arrived) in self.sides.iter().zip(typed) {
            assert!(
                side.typed.starts_with(&arrived)
                    && side.typed.len() < arrived.len() + 1800
                    && !arrived.is_empty()
            );
        }
    }
}
