//! Random play, and boiling a failure down to a short script.

use super::{Playtest, transcript::name_of};
use crate::input::{Button, Key, Pad, PlayerId};
use crate::progress::Progress;
use crate::{Dice, Vec2, vec2};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::{fmt, ops::Range, sync::Once};

const USUAL_KEYS: [Key; 8] =
    [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::Space, Key::Space, Key::Enter];
/// The chance of a new gesture in each tick.
const EAGERNESS: f32 = 0.12;
/// Shrinking stops after this many runs.
const MOST_ATTEMPTS: u64 = 600;

/// Plays a game at random, drawing each tick, until it panics or breaks an invariant.
///
/// It presses the arrows, Space, Enter, now and then Escape, and every player's named controls, and
/// it clicks.
#[must_use]
pub struct Monkey<'a> {
    start: Box<dyn Fn(u64) -> Playtest + 'a>,
    invariant: Box<dyn Fn(&Playtest) + 'a>,
    seeds: Range<u64>,
    ticks: u64,
    extra_buttons: Vec<Button>,
    verifies: bool,
    forbids_warnings: bool,
}

/// What a [`Monkey`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The game's seed.
    pub seed: u64,
    /// The number of ticks that it takes to happen.
    pub ticks: u64,
    /// An input script that makes it happen.
    pub script: String,
    /// What the panic said.
    pub message: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { seed, ticks, script, message } = self;
        write!(
            f,
            "{message}\nTo see it, save this script and run with `--seed {seed} --ticks {ticks} --input FILE`:\n{script}"
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    /// For so many ticks.
    Hold(Button, u64),
    Click(Vec2),
}

type Gestures = Vec<(u64, Gesture)>;

impl<'a> Monkey<'a> {
    /// `start` makes the game for a seed: `Monkey::new(|seed| game().seed(seed).test(Title))`.
    /// To begin with, it tries 10 seeds for 1800 ticks each.
    pub fn new(start: impl Fn(u64) -> Playtest + 'a) -> Self {
        Self {
            start: Box::new(start),
            invariant: Box::new(|_| {}),
            seeds: 0..10,
            ticks: 1800,
            extra_buttons: Vec::new(),
            verifies: false,
            forbids_warnings: false,
        }
    }

    /// With these seeds.
    pub fn seeds(self, seeds: Range<u64>) -> Self {
        Self { seeds, ..self }
    }

    /// With so many ticks for each seed.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// Pressing this button too.
    pub fn button(mut self, button: impl Into<Button>) -> Self {
        self.extra_buttons.push(button.into());
        self
    }

    /// Calling this after each tick, to `assert!` what must always hold.
    pub fn invariant(self, check: impl Fn(&Playtest) + 'a) -> Self {
        Self { invariant: Box::new(check), ..self }
    }

    /// Also checking that the game is deterministic: as `--verify` does, and by rewinding each run
    /// to random ticks and playing on.
    pub fn verify(self) -> Self {
        Self { verifies: true, ..self }
    }

    /// Also failing if the game gives a [warning](Playtest::warnings).
    pub fn forbid_warnings(self) -> Self {
        Self { forbids_warnings: true, ..self }
    }

    /// Plays, and panics with a short script if anything goes wrong.
    #[track_caller]
    pub fn run(self) {
        if let Some(failure) = self.find() {
            panic!("{failure}");
        }
    }

    /// Plays, and gives the first failure.
    pub fn find(self) -> Option<Failure> {
        let (mut progress, Range { start, end }) = (Progress::new(), self.seeds.clone());
        self.seeds.clone().find_map(|seed| {
            let gestures = self.gestures(seed);
            let first = self.attempt(seed, &gestures, self.ticks, &mut |tick| {
                let [done, all] = [seed, end].map(|seed| (seed - start).saturating_mul(self.ticks));
                progress.show(done + tick, Some(all), format_args!("The monkey is at seed {seed}"));
            })?;
            Some(self.shrink(gestures, first, &mut progress))
        })
    }

    /// The input script that it plays for a seed.
    pub fn script(&self, seed: u64) -> String {
        script_of(&self.gestures(seed))
    }

    fn gestures(&self, seed: u64) -> Gestures {
        let (game, dice) = ((self.start)(seed), Dice::new(!seed));
        let mut buttons: Vec<Button> = USUAL_KEYS
            .into_iter()
            .map(Button::from)
            .chain(self.extra_buttons.iter().copied())
            .collect();
        for &player in PlayerId::ALL {
            let (input, own) = (game.input().player(player), |pad: Pad| Button::Pad(player, pad));
            let bound =
                input.controls().names().flat_map(|name| input.controls().buttons(name).first());
            buttons.extend(
                bound.map(
                    |&button| if let Button::Pad(_, pad) = button { own(pad) } else { button },
                ),
            );
        }
        buttons.retain(|&button| button != Key::Escape.into());
        let gesture = || match dice.random(0..100) {
            0 => Gesture::Hold(Key::Escape.into(), 1),
            1..6 => Gesture::Click(
                (game.screen().size() * vec2(dice.random(0.0..1.0), dice.random(0.0..1.0))).round(),
            ),
            _ => Gesture::Hold(*dice.pick(&buttons), dice.random(1..=*dice.pick(&[1, 10, 60]))),
        };
        (0..self.ticks).filter(|_| dice.chance(EAGERNESS)).map(|tick| (tick, gesture())).collect()
    }

    fn attempt(
        &self,
        seed: u64,
        gestures: &Gestures,
        ticks: u64,
        at_tick: &mut dyn FnMut(u64),
    ) -> Option<(Failure, String)> {
        let (script, mut reached) = (script_of(gestures), 0);
        let (message, place) = quietly(|| {
            let mut game = (self.start)(seed);
            if self.verifies {
                game.verify_against((self.start)(seed)).keep_history();
            }
            game.queue_script(&script);
            let mut checksums = vec![(game.tick(), game.checksum())];
            while reached < ticks && !game.is_over() {
                reached += 1;
                at_tick(reached);
                let warning = game.run(1).warnings().pop().filter(|_| self.forbids_warnings);
                assert!(warning.is_none(), "the game warned: {}", warning.unwrap_or_default());
                (self.invariant)(&game);
                checksums.extend(self.verifies.then(|| (game.tick(), game.checksum())));
            }
            let dice = Dice::new(seed);
            for _ in 0..if self.verifies { 10 } else { 0 } {
                for (tick, checksum) in
                    checksums.iter().skip(dice.random(0..checksums.len())).take(40)
                {
                    assert!(
                        game.seek(*tick).checksum() == *checksum,
                        "tick {tick} is different after a rewind"
                    );
                }
            }
        })?;
        Some((Failure { seed, ticks: reached, script, message }, place))
    }

    /// Keeps each simplification after which the same line still panics.
    fn shrink(
        &self,
        mut gestures: Gestures,
        (mut failure, place): (Failure, String),
        progress: &mut Progress,
    ) -> Failure {
        let mut attempts = 0;
        let mut improve = |gestures: &mut Gestures, simpler: Gestures| {
            attempts += 1;
            let words =
                format_args!("The monkey is shortening a failure of {} ticks", failure.ticks);
            progress.show(attempts, Some(MOST_ATTEMPTS), words);
            let outcome = (attempts <= MOST_ATTEMPTS)
                .then(|| self.attempt(failure.seed, &simpler, failure.ticks, &mut |_| {}));
            let Some((found, _)) = outcome.flatten().filter(|(_, at)| *at == place) else {
                return false;
            };
            *gestures = simpler.into_iter().filter(|gesture| gesture.0 < found.ticks).collect();
            failure = Failure { script: script_of(gestures), ..found };
            true
        };
        let mut before = Vec::new();
        while before != gestures {
            before.clone_from(&gestures);
            for size in
                std::iter::successors(Some(gestures.len()), |size| (*size > 1).then_some(size / 2))
            {
                let mut at = 0;
                while at < gestures.len() {
                    let without =
                        [&gestures[..at], &gestures[(at + size).min(gestures.len())..]].concat();
                    at += if improve(&mut gestures, without) { 0 } else { size };
                }
            }
            for at in 0..before.len() {
                for simplify in [sooner, briefer] {
                    while simplify(&gestures, at)
                        .is_some_and(|simpler| improve(&mut gestures, simpler))
                    {
                    }
                }
            }
        }
        failure
    }
}

/// With half the wait before one gesture.
fn sooner(gestures: &Gestures, at: usize) -> Option<Gestures> {
    let saved = (gestures.get(at)?.0 - at.checked_sub(1).map_or(0, |before| gestures[before].0))
        .div_ceil(2);
    let shifted = gestures
        .iter()
        .enumerate()
        .map(|(index, &(tick, gesture))| (if index < at { tick } else { tick - saved }, gesture));
    (saved > 0).then(|| shifted.collect())
}

/// With one button held half as long.
fn briefer(gestures: &Gestures, at: usize) -> Option<Gestures> {
    let &(tick, Gesture::Hold(button, ticks @ 2..)) = gestures.get(at)? else { return None };
    Some(
        [&gestures[..at], &[(tick, Gesture::Hold(button, ticks / 2))], &gestures[at + 1..]]
            .concat(),
    )
}

fn script_of(gestures: &Gestures) -> String {
    let mut lines = Vec::new();
    for &(tick, gesture) in gestures {
        match gesture {
            Gesture::Click(at) => lines.push((tick, format!("click {} {}", at.x, at.y))),
            Gesture::Hold(button, 1) => lines.push((tick, format!("tap {}", name_of(button)))),
            Gesture::Hold(button, ticks) => {
                lines.extend(
                    [(tick, "press"), (tick + ticks, "release")]
                        .map(|(tick, verb)| (tick, format!("{verb} {}", name_of(button)))),
                );
            }
        }
    }
    lines.sort_by_key(|line| line.0);
    lines.iter().map(|(tick, line)| format!("{tick} {line}\n")).collect()
}

/// What a panic said and where it was, without its being printed.
fn quietly(work: impl FnOnce()) -> Option<(String, String)> {
    thread_local! {
        /// `Some` while this thread's panics are being kept quiet.
        static PLACE: Cell<Option<String>> = const { Cell::new(None) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match PLACE.take() {
            Some(_) => {
                PLACE.set(Some(info.location().map(ToString::to_string).unwrap_or_default()))
            }
            None => usual(info),
        }));
    });
    PLACE.set(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let (place, payload) = (PLACE.take().unwrap_or_default(), outcome.err()?);
    let message = payload
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(payload.downcast_ref::<&str>().copied());
    Some((format!("{} (at {place})", message.unwrap_or("the game panicked")), place))
}
