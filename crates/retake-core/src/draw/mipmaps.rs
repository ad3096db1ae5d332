//! Smaller copies of images, for those that are shown at less than half their size.
//!
//! Each copy is of one image's own region, so a neighbour in its sheet never bleeds in.

use super::{Filter, Image, Texture};
use crate::Vec2;
use std::sync::{Arc, Weak};

/// A copy that has not been drawn for this many frames is dropped.
const FRAMES_KEPT: u32 = 300;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    texture: usize,
    region: [u16; 4],
    halvings: [u32; 2],
}

struct Entry {
    key: Key,
    /// Also keeps the address, by which it is looked up, from being used again.
    original: Weak<Texture>,
    copy: Image,
    idle_frames: u32,
}

#[derive(Default)]
pub(super) struct Mipmaps {
    entries: Vec<Entry>,
    places: foldhash::HashMap<Key, usize>,
    /// The last one drawn, which is most often the next: how large it was shown, and its place.
    last: Option<(Key, Vec2, usize)>,
}

impl Mipmaps {
    /// Whether an image needs a copy, given the squares of its width and height on the surface.
    #[inline(always)]
    pub fn is_needed(image: &Image, shown_squared: Vec2) -> bool {
        // A little short of four, so that rounding cannot decide for an image at just half its size.
        let (own, most) = (image.size() * image.size(), shown_squared * 4.01);
        (own.x > most.x) | (own.y > most.y)
    }

    /// The copy to draw in the image's place, if it needs one.
    #[inline]
    pub fn for_size(&mut self, image: &Image, shown_squared: Vec2) -> Option<&Image> {
        Self::is_needed(image, shown_squared).then(|| self.copy_of(image, shown_squared))
    }

    #[inline(always)]
    pub fn copy_of(&mut self, image: &Image, shown_squared: Vec2) -> &Image {
        let place = match self.last {
            Some((Key { texture, region, .. }, size, place))
                if texture == Arc::as_ptr(&image.texture).addr()
                    && region == image.region
                    && size == shown_squared =>
            {
                place
            }
            _ => self.look_up(image, shown_squared),
        };
        &self.entries[place].copy
    }

    #[inline(never)]
    fn look_up(&mut self, image: &Image, shown_squared: Vec2) -> usize {
        // Enough to leave at most one and a half texels to a pixel, by the number's binary exponent.
        let halvings =
            |ratio: f32| (((ratio * (4.0 / 2.25)).to_bits() >> 23).saturating_sub(127) / 2).min(13);
        let ratios = image.size() * image.size() / shown_squared;
        let halvings = [halvings(ratios.x), halvings(ratios.y)];
        let key =
            Key { texture: Arc::as_ptr(&image.texture).addr(), region: image.region, halvings };
        let place = match self.last {
            Some((last, _, place)) if last == key => place,
            _ => self.find(key, image),
        };
        self.entries[place].idle_frames = 0;
        self.last = Some((key, shown_squared, place));
        place
    }

    fn find(&mut self, key: Key, image: &Image) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            let (original, copy) = (Arc::downgrade(&image.texture), shrunk(image, key.halvings));
            self.entries.push(Entry { key, original, copy, idle_frames: 0 });
            self.entries.len() - 1
        })
    }

    pub fn begin_frame(&mut self) {
        self.last = None;
        self.entries.retain_mut(|entry| {
            entry.idle_frames += 1;
            entry.idle_frames <= FRAMES_KEPT && entry.original.strong_count() > 0
        });
        if self.entries.len() != self.places.len() {
            self.places.clear();
            self.places.extend(self.entries.iter().map(|entry| entry.key).zip(0..));
        }
    }
}

/// Each texel of the copy is the mean of the part of the image that it covers.
fn shrunk(image: &Image, halvings: [u32; 2]) -> Image {
    let [left, top, width, height] = image.region.map(usize::from);
    let [across, down] = [width.div_ceil(1 << halvings[0]), height.div_ceil(1 << halvings[1])];
    let (mut pixels, mut sums) = (Vec::with_capacity(across * down), vec![[0u32; 4]; width]);
    for y in 0..down {
        sums.fill([0; 4]);
        for (row, weight) in covered(y, down, height) {
            let texels = &image.texture.pixels[(top + row) * image.texture.width as usize + left..];
            for (sum, texel) in sums.iter_mut().zip(texels) {
                *sum =
                    std::array::from_fn(|at| sum[at] + u32::from(texel.to_le_bytes()[at]) * weight);
            }
        }
        pixels.extend((0..across).map(|x| {
            let (mut total, whole) = ([0u64; 4], (width * height) as u64);
            for (column, weight) in covered(x, across, width) {
                total = std::array::from_fn(|at| {
                    total[at] + u64::from(sums[column][at]) * u64::from(weight)
                });
            }
            u32::from_le_bytes(total.map(|part| ((part + whole / 2) / whole) as u8))
        }));
    }
    let texture = Arc::new(Texture::new(across as u32, down as u32, pixels));
    Image::of_texture(texture, Some(Filter::Linear))
}

/// The texels, of `many`, under one of `few`, with weights that add up to `many`.
fn covered(one: usize, few: usize, many: usize) -> impl Iterator<Item = (usize, u32)> {
    let (start, end) = (one * many, (one + 1) * many);
    (start / few..end.div_ceil(few))
        .map(move |at| (at, (end.min((at + 1) * few) - start.max(at * few)) as u32))
}
