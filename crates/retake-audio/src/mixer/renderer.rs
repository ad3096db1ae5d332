//! Adds the voices up into samples. This side never waits for the game, and frees no voice.

use super::{CHUNK, limiter::Limiter, voice::Voice};
use crate::{SAMPLE_RATE, frame::Frame};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// Each track has room for so many voices, so that effects can never leave music without any.
#[derive(Clone, Copy)]
pub enum Track {
    Effects,
    Music,
}

/// By track. Stopped voices keep their places while they fade, hence the spare room.
const ROOM: [usize; 2] = [2 * super::MOST_EFFECTS, 4 * super::MOST_FADING];
const MOST_VOICES: usize = ROOM[0] + ROOM[1];

/// The game's hold on a [`Renderer`].
pub struct RendererHandle {
    started: SyncSender<(Track, Voice)>,
    /// Voices come back to be freed here.
    finished: Receiver<(Track, Voice)>,
    /// By track, the voices that have not come back.
    counts: [usize; 2],
    /// The bits of an `f32`.
    volume: Arc<AtomicU32>,
}

impl RendererHandle {
    /// Starts a voice, or gives `None` if its track is full.
    pub fn play(&mut self, track: Track, voice: Voice) -> Option<()> {
        self.free_finished();
        let count = &mut self.counts[track as usize];
        (*count < ROOM[track as usize] && self.started.try_send((track, voice)).is_ok())
            .then(|| *count += 1)
    }

    pub fn free_finished(&mut self) {
        self.finished.try_iter().for_each(|(track, _)| self.counts[track as usize] -= 1);
    }

    /// The change takes one chunk, so it is done before the limiter lets out this tick's sounds.
    pub fn set_volume(&self, volume: f32) {
        self.volume.store(volume.to_bits(), Relaxed);
    }
}

pub struct Renderer {
    voices: Vec<(Track, Voice)>,
    started: Receiver<(Track, Voice)>,
    finished: SyncSender<(Track, Voice)>,
    limiter: Limiter,
    wanted_volume: Arc<AtomicU32>,
    /// Where the last chunk left off.
    volume: f32,
    seconds_per_frame: f64,
}

impl Renderer {
    pub fn new() -> (Self, RendererHandle) {
        let ((start, started), (finish, finished)) =
            (sync_channel(MOST_VOICES), sync_channel(MOST_VOICES));
        let volume = Arc::new(AtomicU32::new(1.0f32.to_bits()));
        let renderer = Self {
            voices: Vec::with_capacity(MOST_VOICES),
            started,
            finished: finish,
            limiter: Limiter::new(),
            wanted_volume: volume.clone(),
            volume: 1.0,
            seconds_per_frame: 1.0 / f64::from(SAMPLE_RATE),
        };
        (renderer, RendererHandle { started: start, finished, counts: [0; 2], volume })
    }

    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.seconds_per_frame = 1.0 / f64::from(sample_rate);
    }

    /// Mixes the next samples, interleaved for so many channels. Those past two are silent.
    pub fn fill(&mut self, samples: &mut [f32], channels: usize) {
        for voice in self.voices.extract_if(.., |(_, voice)| voice.is_finished()) {
            // There is room for every voice, so this fails only once the game has gone.
            _ = self.finished.try_send(voice);
        }
        self.voices.extend(self.started.try_iter());
        self.voices.iter_mut().for_each(|(_, voice)| voice.read_settings());
        let volume = f32::from_bits(self.wanted_volume.load(Relaxed));

        for chunk in samples.chunks_mut(CHUNK * channels) {
            let mix = &mut [Frame::ZERO; CHUNK][..chunk.len() / channels];
            self.mix(mix, volume);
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
    }

    fn mix(&mut self, mix: &mut [Frame], volume: f32) {
        self.voices.iter_mut().for_each(|(_, voice)| voice.add_to(mix, self.seconds_per_frame));
        self.limiter.process(mix, self.seconds_per_frame);
        let step = (volume - self.volume) / mix.len() as f32;
        for frame in mix {
            self.volume += step;
            *frame = *frame * self.volume;
        }
        self.volume = volume;
    }
}
