//! GIF files, in which each frame is a patch on the ones before.

use super::{MOST_PIXELS, check_size, damaged};
use crate::draw::{Image, Sheet};
use crate::{Error, Result};
use gif::{ColorOutput, DecodeOptions, DisposalMethod};

pub fn first_frame(bytes: &[u8]) -> Result<Image> {
    Ok(frames(bytes, 1)?.0.remove(0))
}

pub fn sheet(bytes: &[u8]) -> Result<Sheet> {
    let (images, times) = frames(bytes, usize::MAX)?;
    Ok(Sheet::new(images).timed_clip("all", times.into_iter().enumerate()))
}

/// At least one frame and at `most` so many, and the seconds that each shows for.
fn frames(bytes: &[u8], most: usize) -> Result<(Vec<Image>, Vec<f32>)> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let size @ [width, height] = [decoder.width(), decoder.height()].map(u32::from);
    check_size(size, 1)?;

    let (mut images, mut times) = (Vec::new(), Vec::new());
    // What the next frame is drawn over.
    let mut kept = vec![[0; 4]; (width * height) as usize];
    while images.len() < most
        && let Some(frame) = decoder.next_frame_info().map_err(damaged)?.cloned()
    {
        check_size(size, images.len() as u64 + 1)?;
        let [left, top, across, down] =
            [frame.left, frame.top, frame.width, frame.height].map(u32::from);
        if u64::from(across * down) > MOST_PIXELS {
            return Err(damaged(format!("a frame is {across} x {down} pixels")));
        }
        let mut patch = vec![[0; 4]; (across * down) as usize];
        decoder.read_into_buffer(patch.as_flattened_mut()).map_err(damaged)?;

        let mut shown = kept.clone();
        for y in top..height.min(top + down) {
            for x in left..width.min(left + across) {
                let (at, new) = ((y * width + x) as usize, (y - top) * across + x - left);
                if patch[new as usize][3] != 0 {
                    shown[at] = patch[new as usize];
                }
                match frame.dispose {
                    DisposalMethod::Any | DisposalMethod::Keep => kept[at] = shown[at],
                    DisposalMethod::Background => kept[at] = [0; 4],
                    DisposalMethod::Previous => {}
                }
            }
        }
        images.push(Image::from_rgba(width, height, shown.as_flattened()));
        // Browsers take no delay to mean a tenth of a second, and files rely on it.
        let hundredths = if frame.delay == 0 { 10 } else { frame.delay };
        times.push(std::time::Duration::from_millis(10 * u64::from(hundredths)).as_secs_f32());
    }
    if images.is_empty() { Err(Error::new("it has no frames")) } else { Ok((images, times)) }
}
