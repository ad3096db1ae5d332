//! From a game to a draw list, and from there to a picture in memory.

use crate::draw::{Canvas, Filter};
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
    workers: Workers,
}

impl Clone for Painter {
    fn clone(&self) -> Self {
        Self { list: DrawList::default(), workers: self.workers.clone(), ..*self }
    }
}

impl Painter {
    pub fn new(game: &Game, workers: Workers) -> Self {
        let (screen, filter, whole_scale) = (game.setup.screen, game.filter(), game.pixel_perfect);
        Self { list: DrawList::default(), screen, filter, whole_scale, workers }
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

    /// Fills the list with the game as its last tick left it, at its own size.
    pub fn paint_still(&mut self, game: &mut Simulation) -> Result {
        self.paint(game, [self.screen.x as u32, self.screen.y as u32], 1.0, &Stats::default())
            .map(drop)
    }

    /// The same as pixels. Only `Gpu` takes the GPU, so that a picture is the same on any machine.
    pub fn picture(&mut self, game: &mut Simulation, renderer: RendererChoice) -> Result<Texture> {
        self.paint_still(game)?;
        let [width, height] = self.list.size;
        let mut pixels = vec![0; width as usize * height as usize];
        match renderer {
            RendererChoice::Gpu => render_on_gpu(&self.list, &mut pixels)?,
            _ => CpuRenderer::new(self.workers.clone()).render(&self.list, &mut pixels),
        }
        Ok(Texture::new(width, height, pixels))
    }
}

#[cfg(feature = "gpu")]
fn render_on_gpu(list: &DrawList, pixels: &mut [u32]) -> Result {
    use retake_render::{Adapters, GpuRenderer};
    GpuRenderer::offscreen(Adapters::Any)
        .and_then(|mut gpu| gpu.render(list, pixels))
        .map_err(gpu_refused)
}

#[cfg(not(feature = "gpu"))]
fn render_on_gpu(_: &DrawList, _: &mut [u32]) -> Result {
    Err(gpu_refused("this game was built without Retake's feature `gpu`"))
}

pub(crate) fn gpu_refused(why: impl std::fmt::Display) -> crate::Error {
    crate::Error::new(format!(
        "`--renderer gpu` cannot be used: {why}. `--renderer cpu` works everywhere"
    ))
}
