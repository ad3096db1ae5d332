//! Telling the `retake` tool what a game is called and how it looks, for a page or a bundle.

use crate::draw::{Align, Canvas, Filter, TextStyle};
use crate::files::{self, AssetFiles, Sounds};
use crate::{Color, Game, Result, Transform, painter::Painter, vec2};
use retake_core::assets::{AssetSource, Assets, decode_sound, stand_in};
use retake_core::draw::{DrawList, Texture, Viewport};
use retake_core::{FirstScene, Simulation, Workers};
use retake_loop::Stats;
use retake_render::CpuRenderer;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const ICON_SIDE: u32 = 256;
/// The preview is enlarged by whole steps until its longer side is at least this.
const PREVIEW_SIDE: f32 = 640.0;

/// The folder after `--retake-card`. It is no flag of the game's, so `Game::args` does not hide it.
pub(crate) fn asked_for() -> Option<PathBuf> {
    let mut args = std::env::args_os().skip(1);
    args.next().filter(|flag| flag == "--retake-card").and(args.next()).map(PathBuf::from)
}

/// Writes `icon.png`, `card.json`, `preview.png` and stand-ins for music. With no session, there are no saves and no take.
pub(crate) fn write(game: &Game, scene: FirstScene, folder: &Path) -> Result {
    game.check()?;
    let source = AssetFiles::new(None, Sounds::default())?;
    let assets = Arc::new(Assets::new(source.clone()));
    files::write_png(&folder.join("icon.png"), &icon(game, &assets)?)?;
    let mut setup = game.setup.clone();
    let (screen, tick_rate, path) = (setup.screen, setup.tick_rate, folder.join("card.json"));
    let facts = serde_json::json!({"title": game.name, "size": [screen.x as u32, screen.y as u32]});
    std::fs::write(&path, facts.to_string()).map_err(files::cannot("write", &path))?;
    write_stand_ins(&source, folder)?;

    setup.flags = game.flags.iter().map(|flag| (flag.name.clone(), None)).collect();
    let (seed, workers) = (game.seed.unwrap_or(1), Workers::new(1));
    let mut simulation = Simulation::new(setup, scene, seed, assets, workers.clone())?;
    // Long enough for a title to fade in.
    while simulation.view().tick() < u64::from(tick_rate) * 3 / 2 && !simulation.is_over() {
        simulation.tick(&[])?;
    }
    let size = screen * (PREVIEW_SIDE / screen.x.max(screen.y)).ceil();
    let mut painter = Painter::new(game, workers);
    painter.paint(&mut simulation, [size.x as u32, size.y as u32], 1.0, &Stats::default())?;
    files::write_png(&folder.join("preview.png"), &render(&painter.list))
}

/// For each asset in the tool's list that can be fetched late, a file that is named for its place there.
fn write_stand_ins(source: &AssetFiles, folder: &Path) -> Result {
    let list = std::fs::read(folder.join("large.json")).unwrap_or_default();
    let list: serde_json::Value = serde_json::from_slice(&list).unwrap_or_default();
    for (index, name) in list.as_array().into_iter().flatten().enumerate() {
        let made = name.as_str().and_then(|name| {
            let bytes = source.read(name).ok()?;
            let sound = decode_sound(name, bytes.clone()).ok()?;
            // A damaged one stays in the pack, to be refused as it is everywhere.
            source.prepare(&sound).ok().and_then(|()| stand_in(&sound, &bytes))
        });
        let path = folder.join(format!("{index}.stand-in"));
        made.map_or(Ok(()), |made| std::fs::write(&path, made))
            .map_err(files::cannot("write", &path))?;
    }
    Ok(())
}

fn icon(game: &Game, assets: &Assets) -> Result<Texture> {
    let (mut list, stats, side) = (DrawList::default(), Stats::default(), ICON_SIDE as f32);
    let viewport = Viewport::fit(vec2(side, side), [ICON_SIDE; 2], false);
    let mut canvas = list.begin(viewport, Color::TRANSPARENT, Filter::Linear, &stats);
    match game.icon.as_ref().map(|path| assets.image(path)).transpose()? {
        Some(image) => {
            let (fit, middle) =
                (side / image.width().max(image.height()) as f32, canvas.screen().center());
            // A small picture keeps square pixels, all of one size.
            let (scale, filter) =
                if fit >= 2.0 { (fit.floor(), Filter::Nearest) } else { (fit, Filter::Linear) };
            canvas.image(&image.filter(filter), Transform::at(middle).scaled(scale));
        }
        None => initial(&mut canvas, &game.name),
    }
    Ok(render(&list))
}

/// The name's first letter, on a disc whose colour comes from the whole name.
fn initial(canvas: &mut Canvas, name: &str) {
    let hue = name.bytes().fold(0, |sum, byte| (sum * 31 + u32::from(byte)) % 360);
    let middle = canvas.screen().center();
    canvas.circle(middle, middle.x - 4.0, Color::hsv(hue as f32, 0.7, 0.62));
    let letter = name.chars().find(char::is_ascii_alphanumeric);
    match letter.map(|letter| letter.to_ascii_uppercase().to_string()) {
        Some(letter) => canvas.text(&letter, middle, &TextStyle::new(170.0).align(Align::Center)),
        // The built-in font may lack the name's script.
        None => {
            let corners = [vec2(-40.0, -62.0), vec2(68.0, 0.0), vec2(-40.0, 62.0)];
            canvas.polygon(&corners.map(|corner| middle + corner), Color::WHITE);
        }
    }
}

fn render(list: &DrawList) -> Texture {
    let [width, height] = list.size;
    let mut pixels = vec![0; width as usize * height as usize];
    CpuRenderer::new(Workers::new(1)).render(list, &mut pixels);
    Texture::new(width, height, pixels)
}
