//! The game in play: waves, saucers, and new ships for lost ones.

use crate::crew::{self, Crew};
use crate::hud::Hud;
use crate::rock::{Rock, Size};
use crate::saucer::Saucer;
use crate::ship::{Ship, Wrecked};
use crate::title::Title;
use crate::{effects, style};
use retake::actions::{publish, until, when};
use retake::prelude::*;
use retake::ui::{Card, Pause};

const FIRST_WAVE_ROCKS: u32 = 3;
const MOST_ROCKS: u32 = 10;
/// What each wave adds to the rocks' pace, which starts at 1.
const PACE_A_WAVE: f32 = 0.07;
/// Times are in seconds.
const REST_BETWEEN_WAVES: f32 = 1.5;
const SAUCER_INTERVAL: f32 = 22.0;
const RESPAWN_DELAY: f32 = 1.6;
/// The pixels between two ships as they appear.
const SHIP_SPACING: f32 = 120.0;

#[derive(Clone)]
struct NextWave;

#[derive(Clone)]
struct SaucerDue;

#[derive(Clone, Debug)]
pub struct Space {
    players: usize,
    pub wave: u32,
}

impl Space {
    pub fn new(players: usize) -> Self {
        Self { players, wave: 0 }
    }

    /// The second player's keys are on the left of the keyboard, and so is that ship.
    fn launch_pad(&self, player: PlayerId, world: &View) -> Vec2 {
        let places_right = (self.players - 1) as f32 / 2.0 - player as usize as f32;
        world.screen().center() + Vec2::RIGHT * SHIP_SPACING * places_right
    }

    fn begin_wave(&mut self, world: &mut World) {
        let rocks = FIRST_WAVE_ROCKS + self.wave + self.players as u32 - 1;
        let pace = 1.0 + PACE_A_WAVE * self.wave as f32;
        for _ in 0..rocks.min(MOST_ROCKS) {
            Rock { size: Size::Large, pace }.drift_in(world);
        }
        // A rock may come in just where a ship is.
        world.each(Ship::raise_shield);

        self.wave += 1;
        effects::banner(world, format!("Wave {}", self.wave));
        world.play(Sound::WHOOSH);
        let rest = run(|world| world.play(Sound::COIN)).then(wait(REST_BETWEEN_WAVES));
        world.schedule(None, when(is_clear, rest.then(publish(NextWave))));
    }

    fn lose_ship(&self, player: PlayerId, world: &mut World) {
        let crew = world.shared_mut::<Crew>();
        let pilot = crew.pilot_mut(player);
        pilot.ships = pilot.ships.saturating_sub(1);
        if pilot.ships > 0 {
            let position = self.launch_pad(player, world);
            let respawn = run(move |world| Ship::spawn(world, player, position));
            world.schedule(None, wait(RESPAWN_DELAY).then(respawn));
        }
    }
}

fn is_clear(world: &View) -> bool {
    world.count::<Rock>() == 0
}

fn is_lost(world: &View) -> bool {
    !world.shared::<Crew>().has_ships()
}

/// The card is a listener, not a pushed scene, so the rocks drift on behind it.
fn game_over(world: &mut World) {
    let (is_record, crew) = (crew::save_if_best(world), world.shared::<Crew>());
    let mut card = Card::new("Game over").text(format!("{} points", crew.points())).delay(0.6);
    if is_record {
        card = card.highlight("New best score!");
    }
    let card = card.go("Play again", Space::new(crew.pilots.len())).go("Back to title", Title);
    world.add_listener(card.on_escape());
    world.play(if is_record { Sound::WIN } else { Sound::LOSE });
}

impl Scene for Space {
    fn create(&mut self, world: &mut World) {
        world.share(Crew::new(self.players));
        style::add_sky(world);
        for &player in &PlayerId::ALL[..self.players] {
            let position = self.launch_pad(player, world);
            Ship::spawn(world, player, position);
        }
        self.begin_wave(world);
        world.add_listener(Hud);

        let beat = |hertz| run(move |world| world.play(Sound::tone(hertz, 0.12).volume(0.3)));
        let heartbeat = every(0.8, beat(82.0).then(wait(0.8)).then(beat(73.0)));
        world.schedule(None, heartbeat.or(until(is_lost)));
        world.schedule(None, every(SAUCER_INTERVAL, publish(SaucerDue)).or(until(is_lost)));
        world.schedule(None, when(is_lost, wait(RESPAWN_DELAY).then(run(game_over))));
    }

    fn input(&mut self, world: &mut World) {
        if !is_lost(world) && crew::anyone_pressed(world, "pause") {
            let pause =
                Pause::new().go("New game", Self::new(self.players)).footer(style::CONTROLS);
            world.push(pause.go("Back to title", Title));
        }
    }

    /// The ships of a player who has left a match are given up.
    fn update(&mut self, world: &mut World) {
        for &player in world.seats() {
            if world.input().player(player).is_gone() {
                world.shared_mut::<Crew>().pilot_mut(player).ships = 0;
                let own = world.actors::<Ship>().find(|(ship, _)| ship.player == player);
                if let Some(id) = own.map(|(_, body)| body.id()) {
                    world.remove(id);
                }
            }
        }
    }

    fn hear(&mut self, message: &Message, world: &mut World) {
        if message.is::<NextWave>() {
            self.begin_wave(world);
        } else if message.is::<SaucerDue>() {
            Saucer::fly_in(world, self.wave);
        } else if let Some(&Wrecked(player)) = message.get() {
            self.lose_ship(player, world);
        }
    }

    fn dispose(&mut self, world: &mut World) {
        crew::save_if_best(world);
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let status =
            format!("Wave {}     ·     Best {}", self.wave, crew::best(world, self.players));
        canvas.text(status, style::centered(28.0), &canvas.readable(&style::SMALL));
    }
}
