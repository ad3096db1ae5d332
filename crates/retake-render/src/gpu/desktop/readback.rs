//! Drawing into a texture, and reading its pixels.

use crate::gpu::GpuError;
use crate::gpu::texture::{Format, GpuTexture};
use glow::{Context, FRAMEBUFFER, HasContext, PixelPackData};

/// Runs `draw` on a framebuffer of this size, and copies the picture out as `0xAARRGGBB`.
pub fn capture(
    gl: &Context,
    size: [u32; 2],
    pixels: &mut [u32],
    draw: impl FnOnce() -> Result<(), GpuError>,
) -> Result<(), GpuError> {
    let pixels = &mut pixels[..size[0] as usize * size[1] as usize];
    let target = GpuTexture::new(gl, Format::Color, size, "a surface")?;
    let [width, height] = size.map(u32::cast_signed);
    // SAFETY: the context is current, and `pixels` has four bytes for each one that is read.
    let drawn = unsafe {
        let framebuffer = gl.create_framebuffer().map_err(GpuError::Failed)?;
        gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
        let (color, flat) = (glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D);
        gl.framebuffer_texture_2d(FRAMEBUFFER, color, flat, Some(target.handle), 0);
        // Making it bound it, and a shader must not be able to read what it draws on.
        gl.bind_texture(flat, None);
        let drawn = draw();
        let bytes = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(pixels)));
        gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, bytes);
        // This binds the window again.
        gl.delete_framebuffer(framebuffer);
        drawn
    };
    target.delete(gl);

    // OpenGL gives the bottom row first.
    pixels.reverse();
    pixels.chunks_mut(size[0] as usize).for_each(<[u32]>::reverse);
    for pixel in pixels {
        let [red, green, blue, alpha] = pixel.to_ne_bytes();
        *pixel = u32::from_be_bytes([alpha, red, green, blue]);
    }
    drawn
}
