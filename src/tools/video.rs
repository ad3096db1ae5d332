//! Saving a run as an animated GIF.

use crate::painter::Painter;
use crate::{Error, Result, console, files};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use retake_core::{Simulation, draw::Texture};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

/// GIF counts in hundredths of a second, and viewers honour this rate.
const FRAMES_A_SECOND: u64 = 25;
/// How many frames may wait for the encoder before the game waits too.
const QUEUE: usize = 16;
/// Of the quantiser, from 1, the best, to 30.
const SPEED: i32 = 15;

pub(crate) struct Video {
    path: PathBuf,
    painter: Painter,
    queue: SyncSender<Texture>,
    encoder: JoinHandle<std::result::Result<(), gif::EncodingError>>,
    tick_rate: u64,
    ticks: u64,
    frames: u64,
}

impl Video {
    pub fn new(path: &Path, painter: Painter, tick_rate: u32) -> Result<Self> {
        let (file, (queue, frames)) = (files::create(path)?, sync_channel(QUEUE));
        let encoder =
            thread::Builder::new().name("video".into()).spawn(move || encode(frames, file))?;
        Ok(Self {
            path: path.into(),
            painter,
            queue,
            encoder,
            tick_rate: tick_rate.into(),
            ticks: 0,
            frames: 0,
        })
    }

    /// Adds the frames that fall within the tick that has just run.
    pub fn follow(&mut self, game: &mut Simulation) -> Result {
        self.ticks += 1;
        while let Some(early) =
            (self.ticks * FRAMES_A_SECOND).checked_sub(self.frames * self.tick_rate)
        {
            // If the encoder has stopped, `finish` says why.
            _ = self
                .queue
                .send(self.painter.picture_at(game, 1.0 - early as f32 / FRAMES_A_SECOND as f32)?);
            self.frames += 1;
        }
        Ok(())
    }

    pub fn finish(self) -> Result {
        let Self { queue, encoder, path, frames, .. } = self;
        drop(queue);
        let encoded = encoder.join().map_err(|_| Error::new("the GIF encoder panicked"))?;
        encoded.map_err(files::cannot("write", &path))?;
        if frames == 0 {
            return Err(files::cannot("write", &path)("the run had no ticks"));
        }
        console::inform(&format!("Wrote {frames} frames to {}", path.display()));
        Ok(())
    }
}

fn encode(
    frames: Receiver<Texture>,
    mut file: impl Write,
) -> std::result::Result<(), gif::EncodingError> {
    let Ok(first) = frames.recv() else { return Ok(()) };
    let mut encoder = Encoder::new(&mut file, first.width as u16, first.height as u16, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut before = Vec::new();
    for picture in std::iter::once(first).chain(frames) {
        encoder.write_frame(&changes(&picture, &before))?;
        before = picture.pixels;
    }
    Ok(encoder.into_inner()?.flush()?)
}

/// A frame that holds only the pixels that differ from those `before`.
fn changes(picture: &Texture, before: &[u32]) -> Frame<'static> {
    let width = picture.width as usize;
    let changed = |at: &usize| before.get(*at) != Some(&picture.pixels[*at]);
    let corners = (0..picture.pixels.len())
        .filter(changed)
        .map(|at| [at % width, at / width, at % width, at / width]);
    let around =
        corners.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    let [left, top, right, bottom] = around.unwrap_or_default();
    let places = || (top..=bottom).flat_map(|y| (left..=right).map(move |x| y * width + x));

    // The palette is chosen from the changed pixels alone, with one entry left for the others.
    let rgba = |at: usize| (picture.pixels[at] << 8 | 0xff).to_be_bytes();
    let sample: Vec<u8> = places().filter(changed).flat_map(rgba).collect();
    let mut exact: Vec<[u8; 4]> = sample.as_chunks().0.to_vec();
    exact.sort_unstable();
    exact.dedup();
    let net = (exact.len() > 255).then(|| {
        color_quant::NeuQuant::new((sample.len() as i32 / 40_000).clamp(1, SPEED), 255, &sample)
    });
    let index = |color: [u8; 4]| {
        net.as_ref().map_or_else(
            || exact.partition_point(|known| *known < color),
            |net| net.index_of(&color),
        )
    };
    let mut palette = net.as_ref().map_or_else(
        || exact.iter().flat_map(|color| &color[..3]).copied().collect(),
        |net| net.color_map_rgb(),
    );
    let clear = (palette.len() / 3) as u8;
    palette.extend([0; 3]);

    let indices: Vec<u8> =
        places().map(|at| if changed(&at) { index(rgba(at)) as u8 } else { clear }).collect();
    let frame = Frame::from_palette_pixels(
        (right - left + 1) as u16,
        (bottom - top + 1) as u16,
        indices,
        palette,
        Some(clear),
    );
    Frame {
        left: left as u16,
        top: top as u16,
        delay: (100 / FRAMES_A_SECOND) as u16,
        dispose: DisposalMethod::Keep,
        ..frame
    }
}
