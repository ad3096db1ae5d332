//! From a game to a draw list, and from there to a picture in memory.

use crate::draw::{Canvas, Filter};
use crate::input::PlayerId;
use crate::options::RendererChoice;
use crate::{Color, Game, Result, Vec2};
use retake_core::draw::{DrawList, Texture, Viewport};
use retake_core::{Simulation, Workers};
use retake_loop::Stats;
use retake_render::CpuRenderer;

pub(crate) struct Painter {
    pub list: DrawList,
    screen: Vec2,
    filter: Filter,
    whole_scale: bool,
    pub player: Option<PlayerId>,
    workers: Workers,
    renderer: Option<CpuRenderer>,
    /// The last frame, if a window's GPU drew it before it closed.
    last_picture: Option<Texture>,
}

impl Clone for Painter {
    fn clone(&self) -> Self {
        let (list, workers) = (DrawList::default(), self.workers.clone());
        Self { list, workers, renderer: None, last_picture: None, ..*self }
    }
}

impl Painter {
    pub fn new(game: &Game, workers: Workers) -> Self {
        let (screen, filter, whole_scale) = (game.setup.screen, game.filter(), game.pixel_perfect);
        let list = DrawList::default();
        Self {
            list,
            screen,
            filter,
            whole_scale,
            player: None,
            workers,
            renderer: None,
            last_picture: None,
        }
    }

    /// The same, for the player at this side of a match.
    pub fn for_player(self, player: Option<PlayerId>) -> Self {
        Self { player, ..self }
    }

    pub fn viewport(&self, surface: [u32; 2]) -> Viewport {
        Viewport::fit(self.screen, surface, self.whole_scale)
    }

    /// Fills the list with a frame, between black bars if the surface is of another shape.
    pub fn paint<'a>(
        &'a mut self,
        game: &mut Simulation,
        surface: [u32; 2],
        fraction: f32,
        stats: &'a Stats,
    ) -> Result<Canvas<'a>> {
        let (viewport, background) = (self.viewport(surface), game.background());
        let area = viewport.area();
        let has_bars = [area.width() as u32, area.height() as u32] != surface;
        self.list.local_player = self.player;
        let mut canvas = self.list.begin(
            viewport,
            if has_bars { Color::BLACK } else { background },
            self.filter,
            stats,
        );
        if has_bars {
            canvas.fill(background);
        }
        game.draw(&mut canvas, fraction).map(|()| canvas)
    }

    /// Fills the list with a frame at the game's own size.
    pub fn paint_plain(&mut self, game: &mut Simulation, fraction: f32) -> Result {
        self.paint(game, [self.screen.x as u32, self.screen.y as u32], fraction, &Stats::default())
            .map(drop)
    }

    /// The same as pixels, which are the same on any machine.
    pub fn picture_at(&mut self, game: &mut Simulation, fraction: f32) -> Result<Texture> {
        self.paint_plain(game, fraction)?;
        let ([width, height], mut pixels) = (self.list.size, self.blank());
        self.renderer
            .get_or_insert_with(|| CpuRenderer::new(self.workers.clone()))
            .render(&self.list, &mut pixels);
        Ok(Texture::new(width, height, pixels))
    }

    /// The game as its last tick left it. Only `Gpu` takes the GPU.
    pub fn picture(&mut self, game: &mut Simulation, renderer: RendererChoice) -> Result<Texture> {
        match (self.last_picture.take(), renderer) {
            (Some(picture), _) => Ok(picture),
            (None, RendererChoice::Gpu) => self.picture_by(game, render_on_gpu),
            (None, _) => self.picture_at(game, 1.0),
        }
    }

    /// Has `render` draw now what [`picture`](Self::picture) will give.
    #[cfg(not(target_family = "wasm"))]
    pub fn keep_picture(
        &mut self,
        game: &mut Simulation,
        render: impl FnOnce(&DrawList, &mut [u32]) -> Result,
    ) -> Result {
        self.picture_by(game, render).map(|picture| self.last_picture = Some(picture))
    }

    fn picture_by(
        &mut self,
        game: &mut Simulation,
        render: impl FnOnce(&DrawList, &mut [u32]) -> Result,
    ) -> Result<Texture> {
        self.paint_plain(game, 1.0)?;
        let ([width, height], mut pixels) = (self.list.size, self.blank());
        render(&self.list, &mut pixels).map(|()| Texture::new(width, height, pixels))
    }

    fn blank(&self) -> Vec<u32> {
        vec![0; self.list.size[0] as usize * self.list.size[1] as usize]
    }
}

#[cfg(all(feature = "gpu", not(target_family = "wasm")))]
fn render_on_gpu(list: &DrawList, pixels: &mut [u32]) -> Result {
    use retake_render::{Drivers, GpuRenderer};
    GpuRenderer::offscreen(Drivers::Any)
        .and_then(|mut gpu| gpu.render(list, pixels))
        .map_err(gpu_refused)
}

#[cfg(any(not(feature = "gpu"), target_family = "wasm"))]
fn render_on_gpu(_: &DrawList, _: &mut [u32]) -> Result {
    Err(gpu_refused("this game was built without Retake's feature `gpu`"))
}

pub(crate) fn gpu_refused(why: impl std::fmt::Display) -> crate::Error {
    crate::Error::new(format!(
        "`--renderer gpu` cannot be used: {why}. `--renderer cpu` works everywhere"
    ))
}
