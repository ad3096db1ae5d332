//! Live figures about a loop.

use std::time::Duration;

const HISTORY: usize = 120;

/// How a loop is doing. Rates and means are renewed each second; the rest with each frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// Frames a second, as measured.
    pub fps: f32,
    /// Updates a second, as measured.
    pub ups: f32,
    /// The mean time that one update took.
    pub update_time: Duration,
    /// The mean time that drawing one frame took.
    pub draw_time: Duration,
    /// All the time that updates have been told of.
    pub game_time: Duration,
    /// All the time that was thrown away after stalls.
    pub dropped_time: Duration,
    /// The number of frames so far.
    pub frames: u64,
    /// The number of updates so far.
    pub updates: u64,
    history: [Duration; HISTORY],
}

impl Default for Stats {
    fn default() -> Self {
        Self {
            fps: 0.0,
            ups: 0.0,
            update_time: Duration::ZERO,
            draw_time: Duration::ZERO,
            game_time: Duration::ZERO,
            dropped_time: Duration::ZERO,
            frames: 0,
            updates: 0,
            history: [Duration::ZERO; HISTORY],
        }
    }
}

impl Stats {
    /// The measured length of up to 120 recent frames, oldest first.
    #[doc(hidden)]
    pub fn frame_times(&self) -> impl Iterator<Item = Duration> {
        let first = self.frames.saturating_sub(HISTORY as u64);
        (first..self.frames).map(|frame| self.history[(frame % HISTORY as u64) as usize])
    }
}

/// Sums over the second in progress.
#[derive(Clone, Debug, Default)]
struct Totals {
    length: Duration,
    frames: u32,
    updates: u32,
    updating: Duration,
    drawing: Duration,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    pub stats: Stats,
    second: Totals,
    had_whole_second: bool,
}

impl Meter {
    pub fn count_frame(&mut self, length: Duration, updates: u32, updating: Duration) {
        let (stats, second) = (&mut self.stats, &mut self.second);
        stats.history[(stats.frames % HISTORY as u64) as usize] = length;
        stats.frames += 1;
        stats.updates += u64::from(updates);
        second.length = second.length.saturating_add(length);
        second.frames += 1;
        second.updates += updates;
        second.updating = second.updating.saturating_add(updating);

        let whole = second.length >= Duration::from_secs(1);
        // Until the first second ends, a short run still gets figures.
        if whole || (!self.had_whole_second && !second.length.is_zero()) {
            stats.fps = second.frames as f32 / second.length.as_secs_f32();
            stats.ups = second.updates as f32 / second.length.as_secs_f32();
            stats.update_time = second.updating / second.updates.max(1);
            stats.draw_time = second.drawing / second.frames;
        }
        if whole {
            (self.second, self.had_whole_second) = (Totals::default(), true);
        }
    }

    pub fn count_drawing(&mut self, time: Duration) {
        self.second.drawing = self.second.drawing.saturating_add(time);
    }
}
