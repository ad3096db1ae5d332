//! A channel, with the timing of what goes over it.

use crate::Link;
use crate::channel::Channel;
use crate::packet::{Message, Times, Verdict};
use std::time::Duration;

/// News is sent no more often than the first, which keeps within a relay's limit. With no news,
/// the same is said again after the second.
const PERIODS: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(30)];
/// A last word is not answered, so it is said this many times.
pub const LAST_WORDS: usize = 5;
/// In milliseconds.
const LONGEST_LAG: u64 = 5000;

pub struct Connection {
    pub channel: Channel,
    pub heard: Duration,
    /// There and back, in milliseconds.
    pub lag: Option<f32>,
    /// The latest `sent` to have come, and when it came.
    latest: Option<(u64, Duration)>,
    /// When this side last spoke, and a number that changes when it has news.
    spoke: Option<(Duration, u64)>,
}

impl Connection {
    pub fn new(channel: Channel, now: Duration) -> Self {
        Self { channel, heard: now, lag: None, latest: None, spoke: None }
    }

    /// Notes a message's times. False if a later one has overtaken it.
    pub fn note(&mut self, Times { sent, echo }: Times, now: Duration) -> bool {
        if self.latest.is_some_and(|latest| sent < latest.0) {
            return false;
        }
        self.latest = Some((sent, now));
        if let Some(lag) =
            echo.map(|echo| (now.as_millis() as u64).saturating_sub(echo).min(LONGEST_LAG) as f32)
        {
            // A hitch in either game looks like lag, so it rises more slowly than it falls.
            let smooth = |old: f32| old + (lag - old) / if lag > old { 64.0 } else { 16.0 };
            self.lag = Some(self.lag.map_or(lag, smooth));
        }
        true
    }

    /// If it is time to speak, the times to send.
    pub fn turn(&mut self, news: u64, now: Duration) -> Option<Times> {
        if self.spoke.is_some_and(|(spoke, old)| now - spoke < PERIODS[usize::from(old == news)]) {
            return None;
        }
        self.spoke = Some((now, news));
        let echo =
            self.latest.map(|(sent, came)| sent.saturating_add((now - came).as_millis() as u64));
        Some(Times { sent: now.as_millis() as u64, echo })
    }

    pub fn say_goodbye(&mut self, link: &mut dyn Link, verdict: Option<Verdict>) {
        (0..LAST_WORDS).for_each(|_| self.channel.send(link, &Message::Bye(verdict)));
    }
}
