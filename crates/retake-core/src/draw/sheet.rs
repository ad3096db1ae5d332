//! Sprite sheets: frames, and named clips of them.

use super::{Image, SliceKey};
use crate::error::did_you_mean;
use crate::weight::{self, Part};
use std::{fmt, sync::Arc};

/// What a clip does at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playback {
    /// It stays on its last frame.
    Once,
    /// It starts again.
    #[default]
    Loop,
    /// It goes back to its start, and then forward again.
    PingPong,
}

#[derive(Clone)]
pub(super) struct Clip {
    pub name: String,
    /// Each frame's number and its seconds.
    pub steps: Vec<(usize, f32)>,
    pub playback: Playback,
}

#[derive(Clone)]
pub(super) struct SheetData {
    pub frames: Vec<Image>,
    pub clips: Vec<Clip>,
    pub slices: Vec<(String, Vec<SliceKey>)>,
}

/// Frames of animation, with named clips. Clones share everything.
///
/// Cut one from an image here, or load an Aseprite or GIF file with
/// [`View::sheet`](crate::View::sheet).
pub struct Sheet(pub(super) Arc<SheetData>);

impl Clone for Sheet {
    #[inline]
    fn clone(&self) -> Self {
        Self(weight::cloned(&self.0))
    }
}

impl Part for SheetData {
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.frames) + size_of_val(&*self.clips)
    }

    fn parts(&self, visit: &mut dyn FnMut(&dyn Part)) {
        self.frames.iter().for_each(|frame| visit(&*frame.texture));
    }
}

impl Sheet {
    /// From separate frames.
    ///
    /// # Panics
    /// If there are none.
    #[track_caller]
    pub fn new(frames: impl IntoIterator<Item = Image>) -> Self {
        let frames: Vec<_> = frames.into_iter().collect();
        assert!(!frames.is_empty(), "a sheet needs at least one frame");
        Self(Arc::new(SheetData { frames, clips: Vec::new(), slices: Vec::new() }))
    }

    /// Cuts an image into frames of one size, numbered from 0 along each row in turn.
    ///
    /// # Panics
    /// If not even one frame fits.
    #[track_caller]
    pub fn grid(image: &Image, frame_width: u32, frame_height: u32) -> Self {
        image.crop(0, 0, frame_width, frame_height);
        let (columns, rows) = (image.width() / frame_width, image.height() / frame_height);
        Self::new((0..columns * rows).map(|frame| {
            let (column, row) = (frame % columns, frame / columns);
            image.crop(column * frame_width, row * frame_height, frame_width, frame_height)
        }))
    }

    /// Adds a clip that loops over some frames, at so many a second.
    ///
    /// # Panics
    /// As [`timed_clip`](Self::timed_clip).
    #[track_caller]
    pub fn clip(
        self,
        name: &str,
        frames: impl IntoIterator<Item = usize>,
        per_second: f32,
    ) -> Self {
        self.timed_clip(name, frames.into_iter().map(|frame| (frame, 1.0 / per_second)))
    }

    /// Adds a looping clip whose frames each last their own number of seconds.
    ///
    /// # Panics
    /// If the clip is empty, a frame is not in the sheet, or a time is not above zero.
    #[track_caller]
    pub fn timed_clip(mut self, name: &str, steps: impl IntoIterator<Item = (usize, f32)>) -> Self {
        let (last, mut checked) = (self.0.frames.len() - 1, Vec::new());
        for (frame, seconds) in steps {
            assert!(
                frame <= last,
                "clip `{name}` has frame {frame}, but the sheet has 0 to {last}"
            );
            assert!(
                seconds > 0.0 && seconds.is_finite(),
                "clip `{name}` has a frame of {seconds} s"
            );
            checked.push((frame, seconds));
        }
        assert!(!checked.is_empty(), "clip `{name}` has no frames");
        let clips = &mut Arc::make_mut(&mut self.0).clips;
        clips.retain(|clip| clip.name != name);
        clips.push(Clip { name: name.into(), steps: checked, playback: Playback::Loop });
        self
    }

    /// Changes what a clip does at its end.
    ///
    /// # Panics
    /// If there is no such clip.
    #[track_caller]
    pub fn playback(mut self, clip: &str, playback: Playback) -> Self {
        let index = self.index_of(clip);
        Arc::make_mut(&mut self.0).clips[index].playback = playback;
        self
    }

    /// All the frames.
    pub fn frames(&self) -> &[Image] {
        &self.0.frames
    }

    /// The names of the clips.
    pub fn clips(&self) -> impl Iterator<Item = &str> {
        self.0.clips.iter().map(|clip| clip.name.as_str())
    }

    #[track_caller]
    pub(super) fn index_of(&self, clip: &str) -> usize {
        let Some(index) = self.clips().position(|name| name == clip) else {
            panic!("the sheet has no clip named `{clip}`{}", did_you_mean(clip, self.clips()));
        };
        index
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sheet({} frames, {:?})", self.0.frames.len(), self.clips().collect::<Vec<_>>())
    }
}
