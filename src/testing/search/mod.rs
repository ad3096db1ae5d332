//! Searching a game's input for a way to a goal.
//!
//! It keeps a snapshot from each place that it has not seen before, and plays at random from those
//! that it has tried least, as the algorithm Go-Explore does. Tries run in rounds of a fixed size,
//! so the result does not depend on the number of threads.

mod archive;
mod places;

use super::{Playtest, transcript};
use crate::Dice;
use crate::input::{Button, Control, Event, Key};
use crate::progress::Progress;
use archive::{Archive, Rank, Stop};
use retake_core::Workers;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{collections::BTreeSet, fmt, thread};

const USUAL_KEYS: [Key; 5] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space];
const MOST_CONTROLS: usize = 32;
const TRIES_IN_A_ROUND: usize = 64;
/// Buttons change no more often than a quick player's.
const STEPS_A_SECOND: f32 = 15.0;
/// The steps in a try: mostly few, and now and then enough to wait for a lift.
const LENGTHS: [usize; 6] = [12, 12, 24, 24, 48, 120];

/// Looks for input that takes a game to a goal, on all cores. It finds the same on every machine.
///
/// To find a way proves that there is one. To find none is only a strong hint.
#[must_use]
pub struct Search<'a> {
    start: Playtest,
    goal: Box<dyn Fn(&mut Playtest) -> bool + Sync + 'a>,
    score: Box<dyn Fn(&Playtest) -> f32 + Sync + 'a>,
    buttons: Vec<Button>,
    budget: u64,
}

/// The best that a [`Search`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Route {
    /// Whether it reaches the goal. If not, it is the closest try.
    pub reaches_goal: bool,
    /// An input script, whose ticks count from where the search began.
    pub script: String,
    /// How many ticks it takes.
    pub ticks: u64,
    /// The score at its end.
    pub score: f32,
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { reaches_goal, script, ticks, score } = self;
        match reaches_goal {
            true => write!(f, "The goal is reached in {ticks} ticks:\n{script}"),
            false => write!(
                f,
                "No way to the goal was found. The closest try has a score of {score} after {ticks} \
                 ticks:\n{script}"
            ),
        }
    }
}

/// One stretch of random play.
struct Try {
    game: Playtest,
    /// For each step since the search began, a bit for each button that was down.
    steps: Vec<u32>,
    seed: u64,
    ticks_run: u64,
    stops: Vec<Stop>,
    ending: Option<Ending>,
}

enum Ending {
    Goal,
    Panic,
}

impl<'a> Search<'a> {
    /// From a game as it stands, until `goal` is true after some tick.
    pub fn new(start: &Playtest, goal: impl Fn(&mut Playtest) -> bool + Sync + 'a) -> Self {
        let mut start = start.clone();
        (start.history, start.verifier, start.evidence) = (None, None, None);
        // The rest of a take would stand in for the input that is tried.
        start.replay = None;
        let (goal, score) = (Box::new(goal), Box::new(|_: &Playtest| 0.0));
        Self { start, goal, score, buttons: Vec::new(), budget: 3_000_000 }
    }

    /// Pressing this key, button or named control. With none, it presses the arrows and Space.
    ///
    /// # Panics
    /// If there are more than 32.
    #[track_caller]
    pub fn control(mut self, control: impl Control) -> Self {
        self.buttons.push(self.start.button_for(control));
        assert!(
            self.buttons.len() <= MOST_CONTROLS,
            "a search has at most {MOST_CONTROLS} controls"
        );
        self
    }

    /// Going on most often from where this is highest, as the number of keys that the hero has.
    pub fn score(self, score: impl Fn(&Playtest) -> f32 + Sync + 'a) -> Self {
        Self { score: Box::new(score), ..self }
    }

    /// Giving up after so many ticks in all tries, and not 3,000,000.
    pub fn budget(self, ticks: u64) -> Self {
        Self { budget: ticks, ..self }
    }

    /// Searches, and gives a script that reaches the goal. If it finds none, it panics with the closest.
    #[track_caller]
    pub fn run(self) -> String {
        let route = self.find();
        assert!(route.reaches_goal, "{route}");
        route.script
    }

    /// Searches, and gives a way to the goal or else the closest try.
    ///
    /// # Panics
    /// If the game does, with a script that makes it.
    #[track_caller]
    pub fn find(mut self) -> Route {
        if self.buttons.is_empty() {
            self.buttons.extend(USUAL_KEYS.map(Button::from));
        }
        let (game, first_actors) = (self.start.clone(), self.start.simulation.actors_spawned());
        let rank = Rank::of(&game, (self.score)(&game), first_actors);
        let mut archive = Archive::new(Stop { game, steps: Vec::new(), places: Vec::new(), rank });
        if (self.goal)(&mut self.start.clone()) {
            return self.route(&self.start, &[], true);
        }
        let workers = Workers::new(thread::available_parallelism().map_or(1, usize::from));
        let (mut seeds, mut spent, mut progress) = (0.., 0, Progress::new());
        while spent < self.budget {
            let starts = archive.pick(TRIES_IN_A_ROUND).zip(&mut seeds);
            let mut tries = Vec::from_iter(starts.map(|((game, steps), seed)| Try {
                game,
                steps,
                seed,
                ticks_run: 0,
                stops: Vec::new(),
                ending: None,
            }));
            // Only the closures and the places are shared, as a game cannot be.
            let player = Player {
                goal: &self.goal,
                score: &self.score,
                buttons: &self.buttons,
                known: archive.places(),
                ticks_in_step: self.ticks_in_step(),
                first_actors,
            };
            workers.for_each(tries.iter_mut(), |one| {
                if catch_unwind(AssertUnwindSafe(|| player.play(one))).is_err() {
                    one.ending = Some(Ending::Panic);
                }
            });
            for Try { game, steps, ticks_run, stops, ending, .. } in tries {
                match ending {
                    Some(Ending::Goal) => return self.route(&game, &steps, true),
                    Some(Ending::Panic) => {
                        let ticks = game.tick() + 1 - self.start.tick();
                        panic!("the game panicked on this script:\n{}", self.script(&steps, ticks));
                    }
                    None => stops.into_iter().for_each(|stop| archive.add(stop)),
                }
                // A try from a game that is over runs no tick, and must still use the budget up.
                spent += ticks_run.max(1);
            }
            let (places, score) = (archive.places().len(), archive.best().rank.score);
            let words = format_args!("Searching: {places} places, best score {score}");
            progress.show(spent, Some(self.budget), words);
        }
        self.route(&archive.best().game, &archive.best().steps, false)
    }

    fn ticks_in_step(&self) -> u64 {
        ((1.0 / (self.start.dt() * STEPS_A_SECOND)).round() as u64).max(1)
    }

    fn route(&self, game: &Playtest, steps: &[u32], reaches_goal: bool) -> Route {
        let ticks = game.tick() - self.start.tick();
        Route { reaches_goal, script: self.script(steps, ticks), ticks, score: (self.score)(game) }
    }

    fn script(&self, steps: &[u32], ticks: u64) -> String {
        let (mut script, mut held) = (String::new(), 0);
        for (&wanted, step) in steps.iter().zip(0..) {
            let tick = step * self.ticks_in_step();
            let events = changes(&self.buttons, std::mem::replace(&mut held, wanted), wanted);
            script.extend(events.map(|event| transcript::line(tick, event)));
        }
        // It does nothing, but makes the script last as long as the route.
        let last = ticks.checked_sub(1).map(|tick| format!("{tick} motion 0 0 # the end\n"));
        script + &last.unwrap_or_default()
    }
}

fn changes(buttons: &[Button], held: u32, wanted: u32) -> impl Iterator<Item = Event> {
    let changed = buttons.iter().zip(0..).filter(move |(_, bit)| (held ^ wanted) >> bit & 1 == 1);
    changed.map(move |(&button, bit)| match wanted >> bit & 1 {
        1 => Event::Press(button),
        _ => Event::Release(button),
    })
}

/// What each thread needs to make a try.
struct Player<'a> {
    goal: &'a (dyn Fn(&mut Playtest) -> bool + Sync),
    score: &'a (dyn Fn(&Playtest) -> f32 + Sync),
    buttons: &'a [Button],
    known: &'a archive::Places,
    ticks_in_step: u64,
    first_actors: u64,
}

impl Player<'_> {
    fn play(&self, Try { game, steps, seed, ticks_run, stops, ending }: &mut Try) {
        let (dice, mut seen) = (Dice::new(*seed), BTreeSet::new());
        // Some tries dither, and others hold a course.
        let (restlessness, count) = (*dice.pick(&[0.08, 0.2, 0.5]), self.buttons.len());
        game.simulation.stop_being_watched();
        for step in 0..*dice.pick(&LENGTHS) {
            let held = steps.last().copied().unwrap_or(0);
            let mut wanted = held;
            if dice.chance(if step == 0 { 0.5 } else { restlessness }) {
                wanted = match dice.random(0..8) {
                    0 => 0,
                    1 | 2 => 1 << dice.random(0..count) | 1 << dice.random(0..count),
                    _ => held ^ 1 << dice.random(0..count),
                };
            }
            steps.push(wanted);
            game.events.extend(changes(self.buttons, held, wanted));
            for _ in 0..self.ticks_in_step {
                *ticks_run += 1;
                if (self.goal)(game.run(1)) {
                    *ending = Some(Ending::Goal);
                    return;
                }
            }
            if game.is_over() {
                return;
            }
            game.sounds.clear();
            let rank = Rank::of(game, (self.score)(game), self.first_actors);
            let is_new = |place: &u64| {
                self.known.get(place).is_none_or(|&(score, _)| rank.score > score)
                    && seen.insert((*place, rank.score.to_bits()))
            };
            let places = Vec::from_iter(places::of(game, self.first_actors).filter(is_new));
            if !places.is_empty() {
                stops.push(Stop { game: game.clone(), steps: steps.clone(), places, rank });
            }
        }
    }
}
