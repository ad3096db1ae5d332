//! The loop: a timer, a frame limit and a step clock, joined.

use crate::clock::{Clock, Frame};
use crate::rate::{RangeError, Rate, WHOLE};
use crate::smoother::Smoother;
use crate::stats::{Meter, Stats};
use crate::timer::{Timer, Wake};
use std::time::Duration;

const SIXTIETH: Duration = Duration::from_nanos(16_666_667);
/// How late a frame may be before time is dropped.
const CATCH_UP: Duration = Duration::from_millis(125);

/// Decides when to update and when to draw. It does nothing until [started](Self::start).
#[derive(Debug)]
pub struct Loop<T = Box<dyn Timer>> {
    timer: T,
    /// `None` for variable steps.
    clock: Option<Clock>,
    smoother: Smoother,
    meter: Meter,
    /// `None` while stopped.
    schedule: Option<Schedule>,
    frame_period: Duration,
    speed: f64,
}

#[derive(Clone, Copy, Debug)]
struct Schedule {
    last_frame: Duration,
    next_frame: Duration,
}

impl<T: Timer> Loop<T> {
    /// A loop whose updates all cover the same time, `rate` of them a second.
    pub fn fixed(rate: Rate, timer: T) -> Self {
        Self { clock: Some(Clock::new(rate)), ..Self::variable(timer) }
    }

    /// A loop with one update a frame, which covers the time since the last.
    pub fn variable(timer: T) -> Self {
        Self {
            timer,
            clock: None,
            smoother: Smoother::default(),
            meter: Meter::default(),
            schedule: None,
            frame_period: SIXTIETH,
            speed: 1.0,
        }
    }

    /// Sets the time between frames; 1/60 s to begin with. Zero means no limit.
    /// It has no bearing on the rate of fixed updates.
    pub fn set_frame_period(&mut self, period: Duration) {
        self.frame_period = period;
        if let Some(schedule) = &mut self.schedule {
            schedule.next_frame =
                schedule.next_frame.min(schedule.last_frame.saturating_add(period));
        }
    }

    /// Makes game time pass at `speed` times real time, from 0 to 1000.
    /// Fixed updates keep their length and come more or less often.
    pub fn set_speed(&mut self, speed: f64) -> Result<(), RangeError> {
        RangeError::check("a speed", speed, 0.0..=1000.0)?;
        self.speed = speed;
        Ok(())
    }

    /// Starts the loop, if it is stopped. Time counts from now.
    pub fn start(&mut self) {
        let now = self.timer.now();
        let next_frame = now.saturating_add(self.frame_period);
        self.schedule.get_or_insert(Schedule { last_frame: now, next_frame });
    }

    /// Stops the loop. The time until it starts again is never delivered.
    pub fn stop(&mut self) {
        self.schedule = None;
    }

    /// Whether the loop has been started and not stopped.
    pub fn is_running(&self) -> bool {
        self.schedule.is_some()
    }

    /// Waits for the next frame, or says how to. Only a sleeping timer blocks here.
    pub fn wait(&mut self) -> Wake {
        match self.schedule_at(self.timer.now()) {
            Some(schedule) => self.timer.wait(self.earliest_start(schedule)),
            None => Wake::Never,
        }
    }

    /// If a frame is due, calls `update` as often as it needs, with the time that each call covers,
    /// and returns the frame for you to draw. It never blocks, and calling it early does no harm.
    pub fn tick(&mut self, mut update: impl FnMut(Duration)) -> Option<Frame> {
        let now = self.timer.now();
        let schedule = self.schedule_at(now)?;
        if now < self.earliest_start(schedule) {
            return None;
        }
        // Deadlines are absolute, so a late frame does not delay the rest; missed ones are let go.
        let next_frame = schedule.next_frame.saturating_add(self.frame_period).max(now);
        self.schedule = Some(Schedule { last_frame: now, next_frame });

        let measured = now - schedule.last_frame;
        let elapsed = self.smoother.smooth(measured);
        let (frame, step) = self.divide(elapsed);
        for _ in 0..frame.updates {
            update(step);
        }

        self.meter.count_frame(measured, frame.updates, self.timer.now().saturating_sub(now));
        let stats = &mut self.meter.stats;
        stats.dropped_time = stats.dropped_time.saturating_add(frame.dropped);
        stats.game_time = match &self.clock {
            Some(clock) => clock.rate().time_for(stats.updates),
            None => stats.game_time + step * frame.updates,
        };
        Some(frame)
    }

    /// Calls `draw`, and counts the time that it takes in the [figures](Self::stats).
    pub fn draw<R>(&mut self, draw: impl FnOnce(&Stats) -> R) -> R {
        let start = self.timer.now();
        let result = draw(&self.meter.stats);
        self.meter.count_drawing(self.timer.now().saturating_sub(start));
        result
    }

    /// How the loop is doing.
    pub fn stats(&self) -> &Stats {
        &self.meter.stats
    }

    /// The schedule, begun afresh if the clock has jumped back.
    fn schedule_at(&mut self, now: Duration) -> Option<Schedule> {
        let schedule = self.schedule.as_mut()?;
        if now < schedule.last_frame {
            *schedule = Schedule { last_frame: now, next_frame: now };
        }
        Some(*schedule)
    }

    fn earliest_start(&self, schedule: Schedule) -> Duration {
        schedule.next_frame.saturating_sub(self.timer.leeway(self.frame_period))
    }

    /// Shares real time out among updates. Gives the frame and the length of each update.
    fn divide(&mut self, elapsed: Duration) -> (Frame, Duration) {
        let scaled = |time: Duration| {
            Duration::from_nanos((time.as_nanos() as f64 * self.speed).round() as u64)
        };
        let (elapsed, most) = (scaled(elapsed), scaled(self.frame_period.saturating_add(CATCH_UP)));
        match &mut self.clock {
            Some(clock) => {
                let max_updates = clock.rate().events_in(most) / WHOLE + 1;
                clock.set_max_updates(max_updates.try_into().unwrap_or(u32::MAX));
                (clock.advance(elapsed), clock.rate().period())
            }
            None => {
                let dropped = elapsed.saturating_sub(most);
                (Frame { updates: 1, fraction: 1.0, dropped }, elapsed - dropped)
            }
        }
    }
}
