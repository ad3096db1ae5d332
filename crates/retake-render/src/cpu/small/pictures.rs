//! Copies of a frame's small turned pictures, laid out so that one load fetches a square of texels.
//!
//! They are made anew for each frame, which costs a fraction of drawing each once. So nothing is
//! kept for a picture that has changed or gone.

use foldhash::HashMap;
use retake_core::draw::{Quad, Texture};

/// With a margin, a place in 256ths of a texel then fits in 16 bits.
const MOST_TEXELS_ACROSS: u16 = 224;
/// Of a quad's box on the surface, either way.
pub const MOST_PIXELS_ACROSS: usize = 256;
/// In all the copies. Any further pictures are drawn as large ones are.
const MOST_TEXELS: usize = 1 << 20;
/// Any 16-bit place and the one after it are within so many, so reading needs no check.
const REACH: usize = (1 << 16) + 1;

/// The channels of a texel, each followed by that of the texel below.
pub type Pair = [u8; 8];
pub type Pairs = [Pair; REACH];

/// A texture's address, and a quad's region of it.
type Key = (usize, u32, u32);

#[derive(Default)]
pub struct Pictures {
    all: HashMap<Key, Picture>,
    latest: Option<Key>,
    pairs: Vec<Pair>,
    used: usize,
}

#[derive(Clone, Copy)]
pub struct Picture {
    first: usize,
    /// The least and the most of x, y, x + y and x - y, over the texels that are not clear.
    pub extent: [[f32; 4]; 2],
}

impl Pictures {
    pub fn clear(&mut self) {
        self.all.clear();
        (self.latest, self.used) = (None, 0);
    }

    /// Copies a quad's picture, if it is small and has not been copied yet.
    #[inline]
    pub fn add(&mut self, quad: &Quad, texture: &Texture) {
        let key = key_of(quad, texture);
        if self.latest != Some(key) && is_small(quad) {
            self.latest = Some(key);
            if !self.all.contains_key(&key) && self.used < MOST_TEXELS {
                let picture = self.copy(texture, quad.region().map(usize::from));
                self.all.insert(key, picture);
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, quad: &Quad, texture: &Texture) -> Option<(&Picture, &Pairs)> {
        let picture = is_small(quad).then(|| self.all.get(&key_of(quad, texture)))??;
        Some((picture, self.pairs[picture.first..].first_chunk()?))
    }

    fn copy(&mut self, texture: &Texture, [left, top, width, height]: [usize; 4]) -> Picture {
        let first = self.used;
        self.used += width * height;
        self.pairs.resize(self.pairs.len().max(first + REACH), [0; 8]);
        let row = |y: usize| &texture.pixels[(top + y) * texture.width as usize + left..][..width];
        let [mut least, mut most] = [[f32::MAX; 4], [f32::MIN; 4]];
        for (y, pairs) in self.pairs[first..self.used].chunks_exact_mut(width).enumerate() {
            let [upper, lower] = [y, (y + 1).min(height - 1)].map(|y| bytemuck::cast_slice(row(y)));
            let bytes = pairs.as_flattened_mut().as_chunks_mut().0;
            for (pair, (&upper, &lower)) in bytes.iter_mut().zip(upper.iter().zip(lower)) {
                *pair = [upper, lower];
            }
            let shows = |texel: &u32| *texel != 0;
            let ends = [row(y).iter().position(shows), row(y).iter().rposition(shows)];
            for (x, y) in ends.into_iter().flatten().map(|x| (x as f32, y as f32)) {
                for (at, value) in [x, y, x + y, x - y].into_iter().enumerate() {
                    (least[at], most[at]) = (least[at].min(value), most[at].max(value));
                }
            }
        }
        Picture { first, extent: [least, most] }
    }
}

#[inline(always)]
fn key_of(quad: &Quad, texture: &Texture) -> Key {
    (std::ptr::from_ref(texture).addr(), quad.detail[0], quad.detail[1])
}

/// Tiles must meet exactly, and pixel art needs exact borders between its texels.
#[inline(always)]
fn is_small(quad: &Quad) -> bool {
    let [.., width, height] = quad.region();
    let size = [0, 1].map(|axis| quad.x_axis[axis].abs() + quad.y_axis[axis].abs());
    (quad.kind() == Quad::LINEAR)
        & (quad.style & Quad::TILE == 0)
        & (width.max(height) <= MOST_TEXELS_ACROSS)
        & (size[0].max(size[1]) <= MOST_PIXELS_ACROSS as f32)
}
