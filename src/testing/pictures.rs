//! Comparing the screen with a saved picture.

use crate::{Error, Result, files};
use retake_core::assets::decode_image;
use retake_core::draw::{Image, Texture};
use std::path::Path;

const ACCEPT: &str = "RETAKE_ACCEPT";

pub(super) fn compare(actual: &Texture, path: &Path) -> Result {
    let [actual_path, difference_path] =
        ["actual.png", "difference.png"].map(|ending| path.with_extension(ending));
    let (width, height) = (actual.width, actual.height);
    let saved = std::fs::read(path).map_err(Error::new).and_then(|bytes| decode_image(&bytes));
    // As it would be once saved and read again.
    let screen = Image::from_rgba(width, height, &actual.to_rgba());
    let problem = match saved {
        Ok(saved) if saved.size() != screen.size() => Some(format!(
            "is {} x {}, and the screen {width} x {height}",
            saved.width(),
            saved.height()
        )),
        Ok(saved) if differences(&saved, &screen).all(|differs| !differs) => None,
        Ok(saved) => {
            let differs = || differences(&saved, &screen);
            // Magenta where they differ, over a dim copy of the screen.
            let marked = differs().zip(&actual.pixels).map(|(differs, pixel)| {
                if differs { 0xffff_00ff } else { pixel >> 2 & 0x003f_3f3f | 0xff00_0000 }
            });
            files::write_png(&difference_path, &Texture::new(width, height, marked.collect()))?;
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

/// Row by row, whether each pixel differs between two images of one size.
fn differences(one: &Image, other: &Image) -> impl Iterator<Item = bool> {
    let places = (0..one.height()).flat_map(|y| (0..one.width()).map(move |x| (x, y)));
    places.map(|(x, y)| one.pixel(x, y) != other.pixel(x, y))
}
