//! Drawing into a texture, and reading its pixels.

use crate::gpu::GpuError;
use crate::gpu::layers::Layer;
use glow::{Context, Framebuffer, HasContext, PixelPackData};

/// Runs `draw` on a framebuffer of this size, and copies the picture out as `0xAARRGGBB`.
pub fn capture(
    gl: &Context,
    size: [u32; 2],
    pixels: &mut [u32],
    draw: impl FnOnce(Framebuffer) -> Result<(), GpuError>,
) -> Result<(), GpuError> {
    let pixels = &mut pixels[..size[0] as usize * size[1] as usize];
    let (target, [width, height]) = (Layer::new(gl, size)?, size.map(u32::cast_signed));
    let drawn = draw(target.framebuffer);
    let bytes = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(pixels)));
    // SAFETY: the context is current, and `pixels` has four bytes for each one that is read.
    unsafe { gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, bytes) };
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
