//! Saving a picture of a map.

use super::region::{LONGEST_SIDE, Region};
use image::{ColorType, ImageFormat};
use retake::{Color, Error, Result, map::Map, vec2};
use retake_core::Workers;
use retake_core::draw::{DrawList, Filter, Texture, Viewport};
use retake_loop::Stats;
use retake_render::CpuRenderer;
use std::path::Path;

impl Region {
    fn around(map: &Map) -> Result<Self> {
        let bounds = map.bounds();
        let size @ [width, height] = [bounds.width, bounds.height].map(|side| side.ceil() as u32);
        let region = Self { corner: [bounds.x, bounds.y].map(|at| at.floor() as i32), size };
        Some(region).filter(|region| region.fits()).ok_or_else(|| {
            Error::new(format!(
                "the map is {width} x {height} pixels, and a picture is from 1 to {LONGEST_SIDE} \
                 each way; choose a part with `--region`"
            ))
        })
    }
}

pub fn save(map: &Map, region: Option<Region>, path: &Path) -> Result {
    let Region { corner: [x, y], size: size @ [width, height] } =
        region.map_or_else(|| Region::around(map), Ok)?;
    let (mut list, stats) = (DrawList::default(), Stats::default());
    let viewport = Viewport::fit(vec2(width as f32, height as f32), size, false);
    list.begin(viewport, Color::TRANSPARENT, Filter::Nearest, &stats)
        .transformed(-vec2(x as f32, y as f32), |canvas| {
            retake_core::map::draw_scenery(map, canvas)
        });

    let mut pixels = vec![0; width as usize * height as usize];
    CpuRenderer::new(Workers::new(1)).render(&list, &mut pixels);
    let rgba = Texture::new(width, height, pixels).to_rgba();
    let cannot = |cause: String| Error::new(format!("cannot write `{}`: {cause}", path.display()));
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|why| cannot(why.to_string()))?;
    image::save_buffer_with_format(path, &rgba, width, height, ColorType::Rgba8, ImageFormat::Png)
        .map_err(|why| cannot(why.to_string()))
}
