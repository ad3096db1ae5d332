//! Tests that need neither a display nor a graphics driver.

mod consistency;
mod effects;
mod memory;
mod picture;
mod promises;
mod scenes;
mod shapes;
mod text;
mod turned;

use crate::CpuRenderer;
use picture::Picture;
use retake_core::Workers;
use retake_core::draw::DrawList;

fn render(list: &DrawList) -> Picture {
    render_with(&mut CpuRenderer::new(Workers::new(1)), list)
}

fn render_with(renderer: &mut CpuRenderer, list: &DrawList) -> Picture {
    Picture::new(list.size, |pixels| renderer.render(list, pixels))
}

/// How many pixels' worth of white there is on a black picture.
fn ink(picture: &Picture) -> f32 {
    picture.pixels.iter().map(|pixel| pixel & 255).sum::<u32>() as f32 / 255.0
}
