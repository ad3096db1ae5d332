//! Sound with no device: one tick at a time, into a WAV file.

use crate::mixer::{Mixer, Outlet, Renderer};
use crate::{Library, SAMPLE_RATE};
use hound::{SampleFormat, WavSpec, WavWriter};
use retake_core::sound::{Audio, Sound};
use retake_core::{Error, Result};
use std::io::{Seek, Write};

/// Six hours, which is nearly all that a WAV file's 32-bit length can count.
const MOST_FRAMES: u64 = 6 * 3600 * SAMPLE_RATE as u64;

/// Writes a run's sound as 16-bit stereo at [`SAMPLE_RATE`]. The same run gives the same file.
pub struct Recorder<W: Write + Seek> {
    mixer: Mixer,
    renderer: Renderer,
    wav: WavWriter<W>,
    tick_rate: u32,
    ticks: u64,
    samples: Vec<f32>,
}

impl<W: Write + Seek> Recorder<W> {
    /// Starts a WAV file in `output`, for a game of so many ticks a second.
    pub fn new(library: Library, tick_rate: u32, output: W) -> Result<Self> {
        if tick_rate == 0 {
            return Err(Error::new("sound cannot be recorded at 0 ticks a second"));
        }
        let format = WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let wav = WavWriter::new(output, format).map_err(Error::new)?;
        let (mixer, renderer) = Mixer::new(library);
        Ok(Self { mixer, renderer, wav, tick_rate, ticks: 0, samples: Vec::new() })
    }

    /// Writes the sound of the tick that has just run, in which these effects start. No rounding
    /// builds up from tick to tick.
    pub fn follow(&mut self, audio: &Audio, cues: &[Sound]) -> Result<()> {
        let [start, end] = [self.ticks, self.ticks + 1]
            .map(|ticks| ticks * u64::from(SAMPLE_RATE) / u64::from(self.tick_rate));
        if end > MOST_FRAMES {
            return Err(Error::new("a WAV file holds at most six hours"));
        }
        self.ticks += 1;
        self.mixer.follow(audio, cues, Outlet::File);
        self.samples.resize(2 * (end - start) as usize, 0.0);
        self.renderer.fill(&mut self.samples, 2);
        let mut writer = self.wav.get_i16_writer(self.samples.len() as u32);
        self.samples.iter().for_each(|sample| writer.write_sample((sample * 32768.0) as i16));
        writer.flush().map_err(Error::new)
    }

    /// Writes the file's length into its header. Dropping does so too, but cannot report a failure.
    pub fn finish(self) -> Result<()> {
        self.wav.finalize().map_err(Error::new)
    }
}
