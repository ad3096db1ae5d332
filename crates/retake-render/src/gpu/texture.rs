//! Textures on the GPU.

use super::GpuError;
use glow::{Context, HasContext, PixelUnpackData};

/// What a texture holds. Each format is read through the texture unit of its number.
#[derive(Clone, Copy)]
pub enum Format {
    /// Four bytes a texel.
    Color = 0,
    /// One byte a texel.
    Coverage = 1,
}

/// It lasts until it is [deleted](Self::delete), or as long as its context.
pub struct GpuTexture {
    pub handle: glow::Texture,
    pub size: [u32; 2],
    format: Format,
}

impl GpuTexture {
    /// A texture whose contents are not yet defined. `what` names it if it is too large.
    pub fn new(
        gl: &Context,
        format: Format,
        size: [u32; 2],
        what: &'static str,
    ) -> Result<Self, GpuError> {
        GpuError::check_size(what, size, largest_side(gl))?;
        let ((stored, given, _), [width, height]) = (format.layout(), size.map(u32::cast_signed));
        // SAFETY: the context is current, and the driver is given no memory to read.
        unsafe {
            let texture =
                Self { handle: gl.create_texture().map_err(GpuError::Failed)?, size, format };
            texture.bind(gl);
            // With the default filter, a texture that has no mipmaps reads as black.
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::LINEAR as i32);
            for axis in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, axis, glow::CLAMP_TO_EDGE as i32);
            }
            let (byte, none) = (glow::UNSIGNED_BYTE, PixelUnpackData::Slice(None));
            gl.tex_image_2d(glow::TEXTURE_2D, 0, stored, width, height, 0, given, byte, none);
            Ok(texture)
        }
    }

    /// If it has fewer rows than this, it is replaced by an empty one that has enough.
    pub fn make_room(
        &mut self,
        gl: &Context,
        rows: u32,
        what: &'static str,
    ) -> Result<(), GpuError> {
        if rows > self.size[1] {
            let size = [self.size[0], rows.next_power_of_two()];
            std::mem::replace(self, Self::new(gl, self.format, size, what)?).delete(gl);
        }
        Ok(())
    }

    /// Makes it the texture of its format that quads read.
    pub fn bind(&self, gl: &Context) {
        self.bind_to(gl, self.format as u32);
    }

    pub fn bind_to(&self, gl: &Context, unit: u32) {
        // SAFETY: the context is current.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.handle));
        }
    }

    /// Copies rows with no gaps between them into a part of it.
    pub fn upload(&self, gl: &Context, corner: [u32; 2], size: [u32; 2], bytes: &[u8]) {
        let (_, given, bytes_per_texel) = self.format.layout();
        assert_eq!(bytes.len(), size[0] as usize * size[1] as usize * bytes_per_texel);
        let [[x, y], [width, height]] = [corner, size].map(|pair| pair.map(u32::cast_signed));
        let (byte, texels) = (glow::UNSIGNED_BYTE, PixelUnpackData::Slice(Some(bytes)));
        self.bind(gl);
        // SAFETY: the context is current, and with rows aligned to one byte the driver reads just
        // as many bytes as were counted above.
        unsafe {
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, x, y, width, height, given, byte, texels);
        }
    }

    pub fn delete(self, gl: &Context) {
        // SAFETY: the context is current.
        unsafe { gl.delete_texture(self.handle) }
    }
}

impl Format {
    /// OpenGL's names for it on the GPU and in memory, and the bytes in a texel.
    fn layout(self) -> (i32, u32, usize) {
        match self {
            Self::Color => (glow::RGBA8 as i32, glow::RGBA, 4),
            Self::Coverage => (glow::R8 as i32, glow::RED, 1),
        }
    }
}

/// The most pixels on a side of a texture.
pub fn largest_side(gl: &Context) -> u32 {
    // SAFETY: the context is current, and this parameter is one number.
    let side = unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) };
    // A lost context answers 0. Every other takes this much.
    side.max(2048) as u32
}
