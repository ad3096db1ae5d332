//! A player's input on its way into the log.

use retake_core::input::{Event, PlayerId};
use retake_core::take::{events_from_bytes, events_to_bytes};
use serde::{Deserialize, Serialize};

/// Of input that is not in the log yet, so that all of it fits in one packet. The rest waits.
pub const MOST_BYTES: usize = 850;
/// What a batch takes besides its events, and what the largest event takes.
const BATCH_BYTES: usize = 6;
const EVENT_BYTES: usize = 10;
const MOST_WAITING: usize = 1 << 14;

/// A player's events for one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// The tick that they are meant for. If that has been settled, they go into the next.
    pub stamp: u32,
    pub events: Vec<u8>,
}

/// This side's input.
#[derive(Default)]
pub struct Hand {
    pub batches: Vec<Batch>,
    /// There will be no more for any tick before this.
    pub promised: u32,
    waiting: Vec<Event>,
}

impl Hand {
    /// Makes the next tick's batch.
    pub fn add(&mut self, events: Vec<Event>) {
        if self.waiting.is_empty() {
            self.waiting = events;
        } else {
            events.into_iter().for_each(|event| self.queue(event));
        }
        let used: usize = self.batches.iter().map(|it| BATCH_BYTES + it.events.len()).sum();
        let room = MOST_BYTES.saturating_sub(used + BATCH_BYTES) / EVENT_BYTES;
        let events = Vec::from_iter(self.waiting.drain(..room.min(self.waiting.len())));
        if !events.is_empty() {
            self.batches.push(Batch { stamp: self.promised, events: events_to_bytes(&events) });
        }
        self.promised += 1;
    }

    /// A move takes the place of one that is still waiting, or a finger would fall ever further behind.
    fn queue(&mut self, event: Event) {
        let is_move = |it: &&mut Event| {
            matches!(it, Event::Pointer(_) | Event::Touch(..) | Event::Tilt(..) | Event::Motion(_))
        };
        for earlier in self.waiting.iter_mut().rev().take_while(is_move) {
            match (*earlier, event) {
                (Event::Motion(sum), Event::Motion(more)) => {
                    return *earlier = Event::Motion(sum + more);
                }
                (Event::Pointer(_), Event::Pointer(_)) => return *earlier = event,
                (Event::Touch(one, _), Event::Touch(other, _)) if one == other => {
                    return *earlier = event;
                }
                (Event::Tilt(_, one, _), Event::Tilt(_, other, _)) if one == other => {
                    return *earlier = event;
                }
                _ => {}
            }
        }
        self.waiting.extend((self.waiting.len() < MOST_WAITING).then_some(event));
    }
}

/// Adds a seat's events for a tick, and gives the last of their stamps. The first tick that is not
/// `settled` also gets those that are late.
pub fn gather(
    events: &mut Vec<Event>,
    seat: usize,
    batches: &[Batch],
    tick: u32,
    settled: u32,
) -> Option<u32> {
    let mut due = batches.iter().filter(|it| it.stamp.max(settled) == tick).peekable();
    events.extend(due.peek().map(|_| Event::From(PlayerId::ALL[seat])));
    let mut last = None;
    for batch in due {
        // Nobody speaks for another.
        let is_own =
            |it: &Event| !matches!(it, Event::From(_) | Event::DropOut(_) | Event::Leave(_));
        events.extend(events_from_bytes(&batch.events).into_iter().flatten().filter(is_own));
        last = Some(batch.stamp);
    }
    last
}
