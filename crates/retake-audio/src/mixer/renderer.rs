//! Adds the players up into samples. This side never waits for the game, and frees no player.

use super::player::{Player, Settings};
use super::{CHUNK, limiter::Limiter, resampler::Window};
use crate::frame::{Frame, Halves};
use crate::{SAMPLE_RATE, effects::Chain};
use retake_core::sound::BusEffects;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use triple_buffer::{Input, Output, triple_buffer};

/// The most players at once: room for all that a game can play, and for as many that are fading out.
pub const MOST_PLAYERS: usize = 640;

/// All that the game wants after a tick. The renderer takes it up whole, so what starts or changes
/// in one tick does so at one sample.
#[derive(Clone, Default)]
pub struct Plan {
    /// By serial. A player that is left out is cut off.
    pub players: Vec<(u64, Settings)>,
    /// Players with later serials than this belong to a later plan.
    pub last_serial: u64,
    pub buses: Vec<BusEffects>,
    /// Seconds over which players take up their new settings.
    pub glide: f32,
    /// The change takes one chunk, so it is done before the limiter lets out this tick's sounds.
    pub volume: f32,
    /// The game's seconds in each of the device's.
    pub pace: f64,
}

/// The game's hold on a [`Renderer`].
pub struct RendererHandle {
    pub plans: Input<Plan>,
    started: SyncSender<Box<Player>>,
    /// Players come back to be freed here.
    finished: Receiver<Box<Player>>,
    /// The players that have not come back.
    pub players: usize,
    /// The bits of an `f64`.
    clock: Arc<AtomicU64>,
}

impl RendererHandle {
    /// Hands over a player, which starts with the next plan. There must be fewer than the most.
    pub fn play(&mut self, player: Player) {
        self.players += usize::from(self.started.try_send(Box::new(player)).is_ok());
    }

    /// The serial of a player that has finished.
    pub fn next_finished(&mut self) -> Option<u64> {
        let player = self.finished.try_recv().ok()?;
        self.players -= 1;
        Some(player.serial)
    }

    /// How many of the game's seconds have been mixed.
    pub fn clock(&self) -> f64 {
        f64::from_bits(self.clock.load(Relaxed))
    }
}

struct Bus {
    sum: [Halves; CHUNK],
    chain: Chain,
}

pub struct Renderer {
    /// By serial.
    #[expect(clippy::vec_box, reason = "they come and go in their boxes, which the game frees")]
    players: Vec<Box<Player>>,
    plans: Output<Plan>,
    started: Receiver<Box<Player>>,
    finished: SyncSender<Box<Player>>,
    buses: Vec<Bus>,
    window: Box<Window>,
    limiter: Limiter,
    /// Where the last chunk left off.
    volume: f32,
    seconds_per_frame: f64,
    clock: Arc<AtomicU64>,
}

impl Renderer {
    pub fn new() -> (Self, RendererHandle) {
        let ((start, started), (finish, finished)) =
            (sync_channel(MOST_PLAYERS), sync_channel(MOST_PLAYERS));
        let (planner, plans) = triple_buffer(&Plan { volume: 1.0, pace: 1.0, ..Plan::default() });
        let bus = |_| Bus { sum: [Halves::ZERO; CHUNK], chain: Chain::new() };
        let clock = Arc::new(AtomicU64::new(0));
        let renderer = Self {
            players: Vec::with_capacity(MOST_PLAYERS),
            plans,
            started,
            finished: finish,
            buses: (0..BusEffects::MOST_BUSES).map(bus).collect(),
            window: Box::new(Window::new()),
            limiter: Limiter::new(),
            volume: 1.0,
            seconds_per_frame: 1.0 / f64::from(SAMPLE_RATE),
            clock: clock.clone(),
        };
        (renderer, RendererHandle { plans: planner, started: start, finished, players: 0, clock })
    }

    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.seconds_per_frame = 1.0 / f64::from(sample_rate);
    }

    /// Mixes the next samples, interleaved for so many channels. Those past two are silent.
    pub fn fill(&mut self, samples: &mut [f32], channels: usize) {
        for player in self.players.extract_if(.., |player| player.is_finished) {
            // There is room for every player, so this fails only once the game has gone.
            _ = self.finished.try_send(player);
        }
        if self.plans.update() {
            self.take_up_plan();
        }
        for chunk in samples.chunks_mut(CHUNK * channels) {
            let mix = &mut [Frame::ZERO; CHUNK][..chunk.len() / channels];
            self.mix(mix);
            for (out, frame) in chunk.chunks_mut(channels).zip(mix) {
                let [left, right] = [frame.left, frame.right].map(|side| side.clamp(-1.0, 1.0));
                if let [only] = out {
                    *only = (left + right) / 2.0;
                } else {
                    out[..2].copy_from_slice(&[left, right]);
                    out[2..].fill(0.0);
                }
            }
        }
        let seconds = (samples.len() / channels) as f64 * self.seconds_per_frame;
        let clock = f64::from_bits(self.clock.load(Relaxed));
        self.clock.store((clock + seconds * self.plans.output_buffer().pace).to_bits(), Relaxed);
    }

    fn take_up_plan(&mut self) {
        // A plan's players were all sent before it was.
        self.players.extend(self.started.try_iter());
        let plan = self.plans.output_buffer();
        for player in self.players.iter_mut().filter(|it| it.serial <= plan.last_serial) {
            match plan.players.binary_search_by_key(&player.serial, |(serial, _)| *serial) {
                Ok(at) => player.change(plan.players[at].1, plan.glide),
                Err(_) => player.cut(),
            }
        }
        for ((bus, effects), index) in self.buses.iter_mut().zip(&plan.buses).zip(0..) {
            if !self.players.iter().any(|it| it.has_begun && it.settings.bus == Some(index)) {
                bus.chain.jump_to(*effects);
            }
        }
    }

    fn mix(&mut self, mix: &mut [Frame]) {
        let (plan, count) = (self.plans.output_buffer(), mix.len());
        let planned = self.players.partition_point(|player| player.serial <= plan.last_serial);
        line_up(&mut self.players[..planned]);
        let (buses, mut plain) = (&mut self.buses[..plan.buses.len()], [Halves::ZERO; CHUNK]);
        for player in &mut self.players[..planned] {
            let bus = player.settings.bus.and_then(|bus| buses.get_mut(usize::from(bus)));
            let sum = bus.map_or(&mut plain, |bus| &mut bus.sum);
            player.add_to(&mut sum[..count], self.seconds_per_frame, &mut self.window);
        }
        mix.iter_mut().zip(&mut plain).for_each(|(frame, sum)| *frame = sum.take());
        for (Bus { sum, chain }, effects) in buses.iter_mut().zip(&plan.buses) {
            let frames = &mut [Frame::ZERO; CHUNK][..count];
            frames.iter_mut().zip(sum).for_each(|(frame, sum)| *frame = sum.take());
            chain.process(frames, *effects, self.seconds_per_frame as f32);
            mix.iter_mut().zip(frames).for_each(|(mix, frame)| *mix += *frame);
        }

        self.limiter.process(mix, self.seconds_per_frame);
        let step = (plan.volume - self.volume) / count as f32;
        for frame in mix {
            self.volume += step;
            *frame = *frame * self.volume;
        }
        self.volume = plan.volume;
    }
}

/// Times each player that waits by the one that it follows, which is always an earlier one. So a
/// join is exact however the ticks fall among the samples.
fn line_up(players: &mut [Box<Player>]) {
    for index in 0..players.len() {
        if let (earlier, [player, ..]) = players.split_at_mut(index)
            && let Some((serial, until)) = player.follows.filter(|_| !player.has_begun)
            && let Some(leader) = earlier.iter().find(|leader| leader.serial == serial)
        {
            player.line_up(leader, until);
        }
    }
}
