//! A rendered frame, to look into.

use retake_core::Color;

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<u32>,
}

impl Picture {
    /// Lets `render` fill a surface that starts out full of rubbish.
    pub fn new([width, height]: [u32; 2], render: impl FnOnce(&mut [u32])) -> Self {
        let mut pixels = vec![0x1234_5678; (width * height) as usize];
        render(&mut pixels);
        Self { width: width as usize, pixels }
    }

    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    pub fn is_all(&self, color: Color) -> bool {
        self.pixels.iter().all(|&pixel| pixel == solid(color))
    }

    /// For each pixel, the most that a channel differs by.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = u8> {
        self.pixels.iter().zip(&other.pixels).map(|(a, b)| {
            let channels = a.to_le_bytes().into_iter().zip(b.to_le_bytes());
            channels.fold(0, |most, (a, b)| a.abs_diff(b).max(most))
        })
    }
}

/// The pixel for a solid colour.
pub fn solid(color: Color) -> u32 {
    u32::from_be_bytes([255, color.r, color.g, color.b])
}
