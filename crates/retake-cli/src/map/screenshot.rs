//! Saving a picture of a map.

use super::region::{LONGEST_SIDE, Region};
use crate::{Result, cannot};
use retake::{Color, map::Map, vec2};
use retake_core::Workers;
use retake_core::draw::{DrawList, Filter, Texture, Viewport};
use retake_loop::Stats;
use retake_render::CpuRenderer;
use std::{fs, path::Path};

impl Region {
    fn around(map: &Map) -> Result<Self> {
        let bounds = map.bounds();
        let size @ [width, height] = [bounds.width, bounds.height].map(|side| side.ceil() as u32);
        let region = Self { corner: [bounds.x, bounds.y].map(|at| at.floor() as i32), size };
        Some(region).filter(|region| region.fits()).ok_or_else(|| {
            format!(
                "the map is {width} x {height} pixels, and a picture is from 1 to {LONGEST_SIDE} \
                 each way; choose a part with `--region`"
            )
            .into()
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
    write_png(path, &Texture::new(width, height, pixels)).map_err(cannot("write", path))
}

fn write_png(path: &Path, picture: &Texture) -> Result {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut encoder = png::Encoder::new(fs::File::create(path)?, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.to_rgba())?;
    Ok(writer.finish()?)
}
