//! Finding where a game depends on something other than its input and its seed.

use super::outputs::{Outputs, saved_values};
use crate::input::Event;
use crate::painter::Painter;
use crate::{Error, Result};
use retake_core::Simulation;

pub(super) type Values = Vec<(String, String)>;
/// A tick, and then the game's own values, the framework's and its outputs, from another process.
pub(crate) type Report = (u64, Values, Values, Values);

const RERUN: &str = "when the tick was run again from a snapshot. Look for the clock, or for state that clones \
                     share, such as a `static` or an `Arc<Mutex<_>>`";
const AFRESH: &str = "in a second copy of the game. Look for the order of a `HashMap` or `HashSet`, the clock, or \
                      another source of random numbers";

/// A second copy of a game, started afresh and given the same input.
#[derive(Clone)]
pub(crate) struct Verifier {
    twin: Simulation,
    painter: Painter,
    /// Of the outputs after each tick.
    pub digests: Vec<u64>,
}

impl Verifier {
    /// `twin` must have just been started, as `game` was.
    pub fn new(game: &Simulation, twin: Simulation, painter: Painter) -> Result<Self> {
        compare(game, &game.own_values(), &twin, AFRESH)
            .map_err(|error| Error::new(format!("at the start: {error}")))?;
        Ok(Self { twin, painter, digests: Vec::new() })
    }

    /// Runs a tick of `game`, and then again in a snapshot and in the twin.
    pub fn tick(&mut self, game: &mut Simulation, events: &[Event]) -> Result {
        let mut snapshot = game.clone();
        game.tick(events)?;
        // Read now, as the other copies may share memory with it and change that.
        let (own, outputs) = (game.own_values(), Outputs::of(game, &mut self.painter)?);
        self.digests.push(outputs.digest);
        for (copy, case) in [(&mut snapshot, RERUN), (&mut self.twin, AFRESH)] {
            copy.tick(events)?;
            compare(game, &own, copy, case)?;
            let theirs = Outputs::of(copy, &mut self.painter)?;
            if outputs.digest != theirs.digest {
                verdict(first_difference(&outputs.values, &theirs.values), case)?;
            }
        }
        Ok(())
    }

    /// Compares what is saved as the scenes end. `game` has been disposed of.
    pub fn finish(&mut self, game: &Simulation) -> Result {
        self.twin.dispose()?;
        verdict(first_difference(&saved_values(game), &saved_values(&self.twin)), AFRESH)
            .map_err(|error| Error::new(format!("at the end: {error}")))
    }

    pub fn painter(&self) -> Painter {
        self.painter.clone()
    }
}

fn compare(game: &Simulation, own: &Values, copy: &Simulation, case: &str) -> Result {
    let in_framework = || {
        (game.checksum() != copy.checksum())
            .then(|| first_difference(&game.framework_values(), &copy.framework_values()))?
    };
    verdict(first_difference(own, &copy.own_values()).or_else(in_framework), case)
}

pub(crate) fn compare_with_report(
    game: &Simulation,
    outputs: &Outputs,
    (_, own, framework, their_outputs): &Report,
) -> Result {
    let difference = first_difference(&game.own_values(), own)
        .or_else(|| first_difference(&game.framework_values(), framework))
        .or_else(|| first_difference(&outputs.values, their_outputs));
    verdict(difference, AFRESH)
}

fn verdict(difference: Option<String>, case: &str) -> Result {
    difference.map_or(Ok(()), |difference| {
        Err(Error::new(format!("the game is not deterministic: {difference} {case}")))
    })
}

fn first_difference(ours: &Values, theirs: &Values) -> Option<String> {
    let nothing = ("nothing".to_owned(), String::new());
    (0..ours.len().max(theirs.len())).find_map(|index| {
        let [(who, text), (other, other_text)] =
            [ours, theirs].map(|values| values.get(index).unwrap_or(&nothing));
        if who != other {
            return Some(format!("where it has {who}, it had {other}"));
        }
        let [own, other] = (text != other_text)
            .then(|| [text, other_text].map(|text| Node::parse(&mut text.lines().peekable())))?;
        own.difference(&other, "").map(|difference| format!("in {who}, {difference}"))
    })
}

/// A line of `{:#?}` text, and the lines that it holds.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Node<'a> {
    line: &'a str,
    children: Vec<Self>,
}

impl<'a> Node<'a> {
    /// The entries of maps and sets are sorted: their order is no difference until it is used.
    fn parse(lines: &mut std::iter::Peekable<std::str::Lines<'a>>) -> Self {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let (first, mut children) = (lines.next().unwrap_or_default(), Vec::new());
        while lines.peek().is_some_and(|next| indent(next) > indent(first)) {
            children.push(Self::parse(lines));
        }
        if !children.is_empty() {
            // A key that takes several lines closes and opens its value on one.
            let closing = lines.next_if(|line| line.trim_end_matches(',').trim().len() == 1);
            children.extend(closing.is_none().then(|| Self::parse(lines)));
        }
        let line = first.trim().trim_end_matches(',');
        if line == "{" || line.ends_with(": {") {
            children.sort();
        }
        Self { line, children }
    }

    fn difference(&self, other: &Self, path: &str) -> Option<String> {
        if self.line != other.line {
            let [own, other] =
                [self.line, other.line].map(|line| if line.is_empty() { "nothing" } else { line });
            let within =
                if path.is_empty() { String::new() } else { format!("within `{}`, ", &path[1..]) };
            return Some(format!("{within}`{own}` became `{other}`"));
        }
        let (path, none) = (
            self.line.split_once(": ").map_or(path.into(), |(field, _)| format!("{path}.{field}")),
            Self::default(),
        );
        (0..self.children.len().max(other.children.len())).find_map(|index| {
            self.children
                .get(index)
                .unwrap_or(&none)
                .difference(other.children.get(index).unwrap_or(&none), &path)
        })
    }
}
