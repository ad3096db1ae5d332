//! Comparing the screen with a saved picture.

use crate::{Error, Result, files};
use retake_core::draw::Texture;
use std::path::Path;

const ACCEPT: &str = "RETAKE_ACCEPT";

pub(super) fn compare(actual: &Texture, path: &Path) -> Result {
    let [actual_path, difference_path] =
        ["actual.png", "difference.png"].map(|ending| path.with_extension(ending));
    let (saved, rgba) = (image::open(path).map(image::DynamicImage::into_rgba8), actual.to_rgba());
    let problem = match saved {
        Ok(saved) if saved.dimensions() != (actual.width, actual.height) => Some(format!(
            "is {} x {}, and the screen {} x {}",
            saved.width(),
            saved.height(),
            actual.width,
            actual.height
        )),
        Ok(saved) if *saved == *rgba => None,
        Ok(saved) => {
            let differs =
                || saved.pixels().zip(rgba.as_chunks().0).map(|(saved, now)| saved.0 != *now);
            // Magenta where they differ, over a dim copy of the screen.
            let marked = differs().zip(&actual.pixels).map(|(differs, pixel)| {
                if differs { 0xffff_00ff } else { pixel >> 2 & 0x003f_3f3f | 0xff00_0000 }
            });
            files::write_png(
                &difference_path,
                &Texture::new(actual.width, actual.height, marked.collect()),
            )?;
            Some(format!(
                "differs from the screen in {} pixels, marked in `{}`",
                differs().filter(|&differs| differs).count(),
                difference_path.display()
            ))
        }
        Err(why) => Some(format!("cannot be read ({why})")),
    };
    match problem {
        Some(_)
            if std::env::var_os(ACCEPT).is_some_and(|value| !value.is_empty() && value != "0") =>
        {
            files::write_png(path, actual)?
        }
        Some(problem) => {
            files::write_png(&actual_path, actual)?;
            let (path, actual) = (path.display(), actual_path.display());
            return Err(Error::new(format!(
                "`{path}` {problem}. The screen is in `{actual}`; if it is right, run the test with {ACCEPT}=1"
            )));
        }
        None => {}
    }
    // They are there only if an earlier run failed.
    _ = [actual_path, difference_path].map(std::fs::remove_file);
    Ok(())
}
