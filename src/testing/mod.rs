//! Playing a game in a plain `#[test]`, with no window.
//!
//! ```
//! use retake::prelude::*;
//!
//! #[derive(Clone, Debug)]
//! struct Paddle;
//!
//! impl Actor for Paddle {
//!     fn update(&mut self, body: &mut Body, world: &mut World) {
//!         body.velocity.x = 300.0 * world.input().axis(Key::Left, Key::Right);
//!     }
//! }
//!
//! #[derive(Clone, Debug)]
//! struct Court;
//!
//! impl Scene for Court {}
//!
//! let mut game = Game::new("Paddle").test(Court);
//! let paddle = game.act(|world| world.spawn(Paddle, Body::rect(80.0, 12.0)));
//! game.press(Key::Right).run(60);
//! assert_eq!(game.body(paddle).unwrap().position.x.round(), 300.0);
//! ```

mod evidence;
mod monkey;
mod pictures;
mod search;
mod senses;
mod touch;
mod transcript;
mod widgets;

pub use monkey::{Failure, Monkey};
pub use retake_core::sound::Playing;
pub use search::{Route, Search};

use crate::input::{Button, Control, Event, Mouse, PlayerId, Rumble};
use crate::options::{Invocation, Options};
use crate::painter::Painter;
use crate::shell::{Replay, Session, Warnings};
use crate::tools::{History, Verifier};
use crate::{Game, Result, Scene, Vec2, View, World};
use retake_core::{FirstScene, Simulation, input::Script, sound::Cues};
use std::ops::Deref;

/// How long [`Playtest::run_until`] waits, in seconds of the game's time.
const PATIENCE: f32 = 600.0;

/// A game that a test plays. It can do all that a [`View`] of its running scene can, and a clone
/// is a snapshot. Its seed is 0 unless the game sets one.
///
/// Each method panics if the game fails or panics.
#[derive(Clone)]
pub struct Playtest {
    simulation: Simulation,
    painter: Painter,
    events: Vec<Event>,
    /// In a match, whose machine the input is at.
    machine: PlayerId,
    /// If it is played by touch.
    phone: Option<touch::Phone>,
    /// With the tick that it counts from.
    script: (Script, u64),
    /// The take that gives the input, for as long as it lasts.
    replay: Option<Replay>,
    history_budget: usize,
    history: Option<History>,
    verifier: Option<Verifier>,
    sounds: Vec<String>,
    rumbles: Vec<Rumble>,
    warnings: Warnings,
    evidence: Option<evidence::Evidence>,
}

impl Deref for Playtest {
    type Target = View;

    fn deref(&self) -> &View {
        self.simulation.view()
    }
}

#[track_caller]
fn expect<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

impl Playtest {
    #[track_caller]
    pub(crate) fn start(game: Game, scene: FirstScene) -> Self {
        let Invocation::Run(given) =
            expect(Options::parse(game.args.clone().unwrap_or_default(), &game.flags))
        else {
            panic!("a test cannot show `--help`");
        };
        let (seed, threads) = (given.seed.or(game.seed).or(Some(0)), given.threads.or(Some(1)));
        let options = Options {
            headless: true,
            seed,
            threads,
            assets: given.assets,
            own: given.own,
            replay: given.replay,
            ..Options::default()
        };
        let Session { simulation, workers, replay, .. } =
            expect(Session::start(&game, &options, scene));
        let (events, script, sounds, warnings, history, verifier) = Default::default();
        let mut playtest = Self {
            simulation,
            painter: Painter::new(&game, workers),
            events,
            machine: PlayerId::One,
            phone: None,
            script,
            replay,
            sounds,
            rumbles: Vec::new(),
            warnings,
            history_budget: game.history_budget,
            history,
            verifier,
            evidence: evidence::Evidence::if_wanted(),
        };
        playtest.dispose_if_over();
        playtest
    }

    /// In a [match](Game::test_match), gives the input that follows at this player's machine.
    ///
    /// # Panics
    /// If they have no seat.
    #[track_caller]
    pub fn at_seat(&mut self, player: PlayerId) -> &mut Self {
        assert!(self.seats().contains(&player), "{player:?} has no seat; see `Game::test_match`");
        self.machine = player;
        self
    }

    /// Makes something happen in the next tick.
    pub fn send(&mut self, event: Event) -> &mut Self {
        let last = self.events.iter().rfind(|event| matches!(event, Event::From(_)));
        if last.unwrap_or(&Event::From(PlayerId::One)) != &Event::From(self.machine) {
            self.events.push(Event::From(self.machine));
        }
        self.events.push(event);
        self
    }

    /// Holds down a key, a button, or the first player's named control, from the next tick on.
    #[track_caller]
    pub fn press(&mut self, control: impl Control) -> &mut Self {
        self.gesture(Event::Press(self.button_for(control)))
    }

    /// Lets it go in the next tick.
    #[track_caller]
    pub fn release(&mut self, control: impl Control) -> &mut Self {
        self.gesture(Event::Release(self.button_for(control)))
    }

    /// Runs one tick with it down, and lets it go in the next.
    #[track_caller]
    pub fn tap(&mut self, control: impl Control) -> &mut Self {
        let button = self.button_for(control);
        self.press(button).run(1).release(button)
    }

    /// Moves the pointer to a point of the screen in the next tick.
    #[doc(alias("hover", "move_mouse"))]
    pub fn move_pointer(&mut self, to: Vec2) -> &mut Self {
        self.gesture(Event::Pointer(to))
    }

    /// Clicks on a point of the screen, which takes two ticks.
    #[track_caller]
    pub fn click(&mut self, at: Vec2) -> &mut Self {
        self.move_pointer(at).tap(Mouse::Left).run(1)
    }

    /// Presses the left mouse button at one point of the screen, moves to another, and lets go there,
    /// which takes three ticks.
    #[track_caller]
    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.move_pointer(from).press(Mouse::Left).run(1);
        self.move_pointer(to).run(1).release(Mouse::Left).run(1)
    }

    /// Types text in the next tick.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().map(Event::Text).fold(self, Self::send)
    }

    /// Plays the text of an input script to its end. Its ticks count from now.
    #[track_caller]
    pub fn play_script(&mut self, text: &str) -> &mut Self {
        self.queue_script(text);
        while !self.script.0.is_finished() && !self.is_over() {
            self.run(1);
        }
        self
    }

    /// Runs so many ticks, or fewer if the game ends.
    #[track_caller]
    pub fn run(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            if self.is_over() {
                break;
            }
            let tick = self.tick();
            self.script.0.play(
                tick.saturating_sub(self.script.1),
                &self.simulation.view().input(),
                &mut self.events,
            );
            if let Some(replay) = self.replay.as_ref().filter(|replay| tick < replay.ticks()) {
                replay.events(tick).clone_into(&mut self.events);
            }
            self.evidence.iter_mut().for_each(|it| it.note_tick(tick, &self.events));
            let ran = match &mut self.verifier {
                Some(verifier) => verifier.tick(&mut self.simulation, &self.events),
                None => self.simulation.tick(&self.events),
            };
            if let Err(error) = ran {
                panic!("in tick {tick}: {error}");
            }
            if let Some(replay) = &mut self.replay {
                replay.check(tick, self.simulation.checksum(), &[]);
                expect(replay.verdict(&self.simulation, None));
            }
            if let Some(history) = &mut self.history {
                history.note(&self.events, self.simulation.checksum(), &self.simulation);
            }
            self.events.clear();
            self.sounds.extend(self.simulation.audio().started().map(|sound| sound.name().into()));
            self.rumbles.extend(self.simulation.rumbles());
            self.warnings.show_new(&self.simulation);
            self.note_touch_buttons();
            self.dispose_if_over();
        }
        self
    }

    /// Runs until something is true. If ten minutes of the game's time pass first, or the game
    /// ends, it panics with the tick and the text on the screen.
    #[track_caller]
    pub fn run_until(&mut self, mut condition: impl FnMut(&Self) -> bool) -> &mut Self {
        let last = self.tick() + (PATIENCE / self.dt()) as u64;
        while !condition(self) {
            if self.tick() >= last || self.is_over() {
                let (tick, texts) = (self.tick(), self.texts());
                let why = if self.is_over() { "the game has ended" } else { "the wait is over" };
                panic!(
                    "the condition is still false in tick {tick}, and {why}. The screen says {texts:?}"
                );
            }
            self.run(1);
        }
        self
    }

    /// Changes the world between ticks, to set a situation up.
    #[track_caller]
    pub fn act<R>(&mut self, change: impl FnOnce(&mut World) -> R) -> R {
        self.change(|game| game.act(change))
    }

    /// As [`act`](Self::act), with the running scene, or its first listener that is an `S`.
    #[track_caller]
    #[doc(alias("scene_mut"))]
    pub fn act_scene<S: Scene, R>(&mut self, change: impl FnOnce(&mut S, &mut World) -> R) -> R {
        self.change(|game| game.act_scene(change))
    }

    /// Remembers each tick from now on, as time travel does, for [`seek`](Self::seek).
    pub fn keep_history(&mut self) -> &mut Self {
        self.history = Some(History::new(&self.simulation, self.history_budget));
        self
    }

    /// Goes back or forward to a tick that has been run. Running on from there forgets what came after.
    ///
    /// # Panics
    /// If that tick is not in the [history](Self::keep_history).
    #[track_caller]
    pub fn seek(&mut self, tick: u64) -> &mut Self {
        let history =
            self.history.as_mut().expect("call `keep_history` before the ticks to go back to");
        assert!(
            history.span().contains(&tick),
            "the history has ticks {:?}, not {tick}",
            history.span()
        );
        expect(history.seek(&mut self.simulation, tick));
        self.events.clear();
        self
    }

    /// Whether the running scene is an `S`.
    pub fn is_in<S: Scene>(&self) -> bool {
        self.simulation.is_in::<S>()
    }

    /// The topmost scene or listener that is an `S`, covered or not.
    pub fn scene<S: Scene>(&self) -> Option<&S> {
        self.simulation.scene()
    }

    /// Whether the game has quit. Its scenes have then been disposed of, and what they saved can be read.
    pub fn is_over(&self) -> bool {
        self.simulation.is_over()
    }

    /// A summary of the game's state, as `--stats` prints it.
    pub fn checksum(&self) -> u64 {
        self.simulation.checksum()
    }

    #[track_caller]
    fn change<R>(&mut self, change: impl FnOnce(&mut Simulation) -> Result<R>) -> R {
        let (was_over, tick) = (self.is_over(), self.tick());
        self.evidence.iter_mut().for_each(|evidence| evidence.note_change(tick));
        let result = expect(change(&mut self.simulation));
        if !was_over {
            self.dispose_if_over();
        }
        self.history.iter_mut().for_each(|history| history.pin(&self.simulation));
        result
    }

    #[track_caller]
    fn dispose_if_over(&mut self) {
        if self.is_over() {
            expect(self.simulation.dispose_of_copy());
        }
    }

    #[track_caller]
    fn button_for(&self, control: impl Control) -> Button {
        control.buttons(self.input().controls(), PlayerId::One)[0]
    }

    #[track_caller]
    fn queue_script(&mut self, text: &str) {
        self.script = (expect(Script::parse(text, "the script", &self.input())), self.tick());
    }

    #[track_caller]
    fn verify_against(&mut self, twin: Self) -> &mut Self {
        let (twin, painter) = (twin.simulation.clone(), self.painter.clone());
        self.verifier = Some(expect(Verifier::new(&self.simulation, twin, painter)));
        self
    }
}
