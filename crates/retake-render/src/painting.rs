//! Pictures that a game paints on in its ticks.
//!
//! What a painting holds is in copy-on-write tiles, so a snapshot shares all that has not changed
//! since. It is painted on and drawn as a flat texture, which its clones take turns at.

use crate::CpuRenderer;
use retake_core::draw::{Area, Canvas, DrawList, Filter, Image, MAX_IMAGE_SIDE, Texture, Viewport};
use retake_core::{Color, Transform, Vec2, Workers, vec2, weight};
use retake_loop::Stats;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{cell::RefCell, fmt};

/// The side of a tile in pixels.
const SIDE: usize = 64;

/// `None` if it is clear. Beyond the painting's edge it always is.
type Tile = Option<Arc<[[u32; SIDE]; SIDE]>>;

thread_local! {
    /// Only buffers and caches. There are more than one if a painting is painted in another's closure.
    static BRUSHES: RefCell<Vec<(DrawList, CpuRenderer)>> = const { RefCell::new(Vec::new()) };
}

/// A picture that keeps what is painted on it: for trails, scorch marks or a drawing game.
///
/// Keep it in a scene or an actor, and it rewinds and replays with them. No tick can read it.
#[doc(alias("render_target", "surface", "offscreen"))]
pub struct Painting {
    size: [usize; 2],
    filter: Option<Filter>,
    /// Row by row.
    tiles: Arc<Vec<Tile>>,
    /// One, or two once it has been painted on while a frame still showed the first.
    flats: Arc<Mutex<Vec<Flat>>>,
}

impl Clone for Painting {
    fn clone(&self) -> Self {
        Self { tiles: weight::cloned(&self.tiles), flats: self.flats.clone(), ..*self }
    }
}

#[derive(Clone)]
struct Flat {
    texture: Arc<Texture>,
    /// What it shows now.
    tiles: Vec<Tile>,
}

impl Painting {
    /// A clear one.
    ///
    /// # Panics
    /// Unless each side is from 1 to 8192 pixels.
    #[track_caller]
    pub fn new(width: u32, height: u32) -> Self {
        assert!(
            [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)),
            "a painting's sides must be from 1 to {MAX_IMAGE_SIDE} pixels, not {width} x {height}"
        );
        let size = [width as usize, height as usize];
        let tiles = vec![None; size[0].div_ceil(SIDE) * size[1].div_ceil(SIDE)];
        let texture = Arc::new(Texture::new(width, height, vec![0; size[0] * size[1]]));
        Self {
            size,
            filter: None,
            tiles: Arc::new(tiles.clone()),
            flats: Arc::new(Mutex::new(vec![Flat { texture, tiles }])),
        }
    }

    /// The same, with a filter of its own in place of the game's. Images are painted on it with that too.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// The width and height.
    pub fn size(&self) -> Vec2 {
        vec2(self.size[0] as f32, self.size[1] as f32)
    }

    /// Paints on it, with (0, 0) at its top left.
    pub fn paint(&mut self, paint: impl FnOnce(&mut Canvas)) {
        let spare = BRUSHES.with_borrow_mut(Vec::pop);
        let (mut list, renderer) =
            spare.unwrap_or_else(|| (DrawList::default(), CpuRenderer::new(Workers::new(1))));
        let viewport = Viewport::fit(self.size(), self.size.map(|side| side as u32), false);
        paint(&mut list.begin(
            viewport,
            Color::TRANSPARENT,
            self.filter.unwrap_or_default(),
            &Stats::default(),
        ));
        self.apply(list, renderer);
    }

    /// Makes all of it a share fainter, from 0 to 1. However small the share, all is gone in the end.
    pub fn fade(&mut self, share: f32) {
        if share > 0.0 {
            let kept = (((1.0 - share) * 65536.0) as u32).min(65535);
            for tile in Arc::make_mut(&mut self.tiles) {
                let Some(rows) = tile.as_mut().map(Arc::make_mut) else { continue };
                let parts: &mut [u8] = bytemuck::cast_slice_mut(rows.as_flattened_mut());
                parts.iter_mut().for_each(|part| *part = ((u32::from(*part) * kept) >> 16) as u8);
                if parts.iter().fold(0, |all, part| all | part) == 0 {
                    *tile = None;
                }
            }
        }
    }

    /// Makes all of it clear.
    pub fn clear(&mut self) {
        Arc::make_mut(&mut self.tiles).fill(None);
    }

    /// Draws it with its top left corner at a point, or placed by a [`Transform`].
    pub fn draw(&self, canvas: &mut Canvas, place: impl Into<Transform>) {
        let texture = self.flat_among(&mut lock(&self.flats), false).texture.clone();
        let image = Image::of_texture(texture, self.filter);
        canvas.transformed(place, |canvas| canvas.image(&image, self.size() / 2.0));
    }

    fn apply(&mut self, mut list: DrawList, mut renderer: CpuRenderer) {
        let (drawn, shared) = (list.area_drawn(0, 0), self.flats.clone());
        if !drawn.is_empty() {
            let mut flats = lock(&shared);
            let Flat { texture, tiles: shown } = self.flat_among(&mut flats, true);
            let pixels = Arc::make_mut(texture).pixels_mut();
            renderer.render_over(&list, pixels);
            for (place, shown) in shown.iter_mut().enumerate() {
                let area = self.area_of(place);
                if !area.within(drawn.bounds()).is_empty() {
                    // Dropped first, so that a tile which no snapshot shares is changed in place.
                    *shown = None;
                    self.keep(place, area, pixels);
                    shown.clone_from(&self.tiles[place]);
                }
            }
        }
        list.reset([0, 0], 0);
        BRUSHES.with_borrow_mut(|brushes| brushes.push((list, renderer)));
    }

    /// Takes a tile from the flat pixels, if it has changed.
    fn keep(&mut self, place: usize, area: Area, pixels: &[u32]) {
        let rows = || {
            (area.top..area.bottom)
                .map(|y| &pixels[y as usize * self.size[0] + area.left as usize..][..area.width()])
        };
        if !rows().zip(rows_of(&self.tiles[place])).all(|(new, old)| *new == old[..new.len()]) {
            let tile = Arc::make_mut(&mut self.tiles)[place]
                .get_or_insert_with(|| Arc::new([[0; SIDE]; SIDE]));
            rows()
                .zip(Arc::make_mut(tile))
                .for_each(|(new, old)| old[..new.len()].copy_from_slice(new));
        }
    }

    /// Gives the first flat texture, once it shows this painting's tiles.
    fn flat_among<'a>(&self, flats: &'a mut Vec<Flat>, to_paint_on: bool) -> &'a mut Flat {
        let is_current = flats[0].tiles.iter().zip(&*self.tiles).all(|(a, b)| is_same(a, b));
        if (to_paint_on || !is_current) && Arc::strong_count(&flats[0].texture) > 1 {
            if flats.len() == 1 {
                flats.push(flats[0].clone());
            }
            flats.swap(0, 1);
        }
        let Flat { texture, tiles: shown } = &mut flats[0];
        for (place, (shown, own)) in shown.iter_mut().zip(&*self.tiles).enumerate() {
            if !is_same(shown, own) {
                // This also gives the texture a new address, by which a GPU knows to copy it again.
                let (area, pixels) = (self.area_of(place), Arc::make_mut(texture).pixels_mut());
                for (y, row) in (area.top..area.bottom).zip(rows_of(own)) {
                    pixels[y as usize * self.size[0] + area.left as usize..][..area.width()]
                        .copy_from_slice(&row[..area.width()]);
                }
                shown.clone_from(own);
            }
        }
        &mut flats[0]
    }

    fn area_of(&self, place: usize) -> Area {
        let across = self.size[0].div_ceil(SIDE);
        let (left, top) = (place % across * SIDE, place / across * SIDE);
        let [left, top, right, bottom] =
            [left, top, self.size[0].min(left + SIDE), self.size[1].min(top + SIDE)]
                .map(|edge| edge as i32);
        Area { left, top, right, bottom }
    }
}

fn lock(flats: &Mutex<Vec<Flat>>) -> MutexGuard<'_, Vec<Flat>> {
    flats.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_same(a: &Tile, b: &Tile) -> bool {
    a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
}

fn rows_of(tile: &Tile) -> &[[u32; SIDE]; SIDE] {
    static CLEAR: [[u32; SIDE]; SIDE] = [[0; SIDE]; SIDE];
    tile.as_deref().unwrap_or(&CLEAR)
}

impl fmt::Debug for Painting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Painting({}x{})", self.size[0], self.size[1])
    }
}
