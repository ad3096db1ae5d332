//! A cursor's picture, at the size that the game has on the screen.

use retake_core::CursorImage;

/// Red, green, blue and alpha bytes, with their size and the pixel that points.
pub(crate) struct CursorPixels {
    pub rgba: Vec<u8>,
    pub size: [u32; 2],
    pub tip: [u32; 2],
}

impl CursorPixels {
    /// The whole factor nearest to the game's `scale` by which a picture can be enlarged.
    pub fn factor(CursorImage { image, .. }: &CursorImage, scale: f32) -> u32 {
        (scale.round() as u32).clamp(1, CursorImage::LARGEST / image.width().max(image.height()))
    }

    pub fn new(CursorImage { image, tip }: &CursorImage, factor: u32) -> Self {
        let [width, height] = [image.width(), image.height()].map(|side| side * factor);
        let colors =
            (0..width * height).map(|at| image.pixel(at % width / factor, at / width / factor));
        let rgba = colors.flat_map(|color| [color.r, color.g, color.b, color.a]).collect();
        Self { rgba, size: [width, height], tip: tip.map(|at| at * factor + factor / 2) }
    }
}
