//! Showing frames on a canvas, by WebGL2 or the CPU.

use super::{failure, page};
use crate::options::RendererChoice;
use crate::painter::gpu_refused;
use crate::shell::Screen;
use crate::{Result, Vec2, vec2};
use retake_core::{Workers, draw::DrawList};
use retake_render::CpuRenderer;
#[cfg(feature = "gpu")]
use retake_render::{Drivers, GpuRenderer};
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData, MouseEvent};

/// The most pixels that each renderer draws. The browser stretches them over a finer display.
const MOST_FOR_GPU: f64 = 3840.0 * 2160.0;
const MOST_FOR_CPU: f64 = 1280.0 * 960.0;

pub(super) struct CanvasScreen {
    picture: Element,
    canvas: HtmlCanvasElement,
    #[cfg(feature = "gpu")]
    gpu: Option<(GpuRenderer, RendererChoice)>,
    cpu: CpuRenderer,
    pixels: Vec<u32>,
}

impl CanvasScreen {
    pub fn new(choice: RendererChoice, workers: Workers) -> Result<Self> {
        let mut screen = Self {
            picture: page::picture(),
            canvas: page::new_canvas(),
            #[cfg(feature = "gpu")]
            gpu: None,
            cpu: CpuRenderer::new(workers),
            pixels: Vec::new(),
        };
        screen.choose(choice).map(|()| screen)
    }

    pub fn renderer_name(&self) -> &'static str {
        #[cfg(feature = "gpu")]
        if self.gpu.is_some() {
            return "gpu";
        }
        "cpu"
    }

    /// The size to draw at, for the room that the page now has, and its pixels to one of the page's.
    pub fn fit(&self) -> ([u32; 2], f32) {
        let room = self.picture.get_bounding_client_rect();
        let most = if self.renderer_name() == "gpu" { MOST_FOR_GPU } else { MOST_FOR_CPU };
        let finest = (most / (room.width() * room.height())).sqrt();
        let density = web_sys::window().map_or(1.0, |it| it.device_pixel_ratio()).min(finest);
        ([room.width(), room.height()].map(|side| (side * density).round() as u32), density as f32)
    }

    /// Where a pointer is, in the pixels that are drawn.
    pub fn point(&self, event: &MouseEvent) -> Vec2 {
        let (room, (_, density)) = (self.picture.get_bounding_client_rect(), self.fit());
        let [x, y] = [event.client_x(), event.client_y()].map(f64::from);
        vec2((x - room.left()) as f32, (y - room.top()) as f32) * density
    }

    #[cfg(feature = "gpu")]
    fn choose(&mut self, choice: RendererChoice) -> Result {
        let start = |drivers| GpuRenderer::for_canvas(&self.canvas, drivers);
        let gpu = match choice {
            RendererChoice::Auto => start(Drivers::Hardware).ok(),
            RendererChoice::Gpu => Some(start(Drivers::Any).map_err(gpu_refused)?),
            RendererChoice::Cpu => None,
        };
        self.gpu = gpu.map(|gpu| (gpu, choice));
        if self.gpu.is_none() {
            self.canvas = page::new_canvas();
        }
        Ok(())
    }

    #[cfg(not(feature = "gpu"))]
    fn choose(&mut self, choice: RendererChoice) -> Result {
        match choice {
            RendererChoice::Gpu => {
                Err(gpu_refused("this game was built without Retake's feature `gpu`"))
            }
            _ => Ok(()),
        }
    }

    fn present_by_cpu(&mut self, list: &DrawList) -> std::result::Result<(), JsValue> {
        let [width, height] = list.size;
        self.pixels.resize(width as usize * height as usize, 0);
        self.cpu.render(list, &mut self.pixels);
        // To red, green, blue and an opaque alpha, in that order in memory.
        self.pixels.iter_mut().for_each(|pixel| *pixel = pixel.swap_bytes() >> 8 | 0xff << 24);
        let bytes = Clamped(bytemuck::cast_slice(&self.pixels));
        let image = ImageData::new_with_u8_clamped_array(bytes, width)?;
        resize(&self.canvas, list.size);
        context_2d(&self.canvas)?.put_image_data(&image, 0.0, 0.0)
    }
}

impl Screen for CanvasScreen {
    fn present(&mut self, list: &DrawList) -> Result {
        #[cfg(feature = "gpu")]
        if let Some((gpu, choice)) = &mut self.gpu {
            resize(&self.canvas, list.size);
            match gpu.present(list) {
                Ok(()) => return Ok(()),
                Err(why) if *choice == RendererChoice::Gpu => return Err(gpu_refused(why)),
                Err(why) => crate::console::warn(&format!("{why}; the CPU will draw from here on")),
            }
            self.choose(RendererChoice::Cpu)?;
        }
        self.present_by_cpu(list).map_err(failure)
    }
}

/// Setting a canvas's size clears it and costs time, even if the size is the same.
fn resize(canvas: &HtmlCanvasElement, [width, height]: [u32; 2]) {
    if [canvas.width(), canvas.height()] != [width, height] {
        canvas.set_width(width);
        canvas.set_height(height);
    }
}

fn context_2d(
    canvas: &HtmlCanvasElement,
) -> std::result::Result<CanvasRenderingContext2d, JsValue> {
    Ok(canvas.get_context("2d")?.ok_or("the canvas cannot be drawn on")?.unchecked_into())
}
