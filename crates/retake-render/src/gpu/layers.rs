//! Textures to draw on.

use super::GpuError;
use super::texture::{Format, GpuTexture};
use glow::{Context, FRAMEBUFFER, Framebuffer, HasContext};

/// Like a window, it holds its bottom row first.
pub struct Layer {
    pub texture: GpuTexture,
    pub framebuffer: Framebuffer,
}

impl Layer {
    /// It is left bound, to be drawn on.
    pub fn new(gl: &Context, size: [u32; 2]) -> Result<Self, GpuError> {
        let texture = GpuTexture::new(gl, Format::Color, size, "a surface")?;
        // SAFETY: the context is current.
        unsafe {
            let framebuffer = gl.create_framebuffer().map_err(GpuError::Failed)?;
            gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
            let (color, flat) = (glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D);
            gl.framebuffer_texture_2d(FRAMEBUFFER, color, flat, Some(texture.handle), 0);
            // Making it bound it, and a shader must not be able to read what it draws on.
            gl.bind_texture(flat, None);
            Ok(Self { texture, framebuffer })
        }
    }

    /// If it was bound, the window is again.
    pub fn delete(self, gl: &Context) {
        // SAFETY: the context is current.
        unsafe { gl.delete_framebuffer(self.framebuffer) };
        self.texture.delete(gl);
    }
}

/// A frame's layers. Each is made when it is first drawn on, and kept until the size changes.
#[derive(Default)]
pub struct Layers {
    size: [u32; 2],
    layers: Vec<Option<Layer>>,
}

impl Layers {
    pub fn resize(&mut self, gl: &Context, size: [u32; 2]) {
        if std::mem::replace(&mut self.size, size) != size {
            self.layers.drain(..).flatten().for_each(|layer| layer.delete(gl));
        }
    }

    pub fn make(&mut self, gl: &Context, number: u8) -> Result<Framebuffer, GpuError> {
        self.layers.resize_with(self.layers.len().max(usize::from(number) + 1), || None);
        match &mut self.layers[usize::from(number)] {
            Some(layer) => Ok(layer.framebuffer),
            place => Ok(place.insert(Layer::new(gl, self.size)?).framebuffer),
        }
    }

    pub fn texture(&self, number: u8) -> &GpuTexture {
        &self.layers[usize::from(number)]
            .as_ref()
            .expect("it is drawn on before it is read")
            .texture
    }
}
