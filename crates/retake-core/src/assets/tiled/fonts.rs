//! Finding the font that a text object asks for among a game's files.

use crate::assets::{Assets, maps::ends_in};
use crate::draw::{Font, FontFile};
use crate::map::Level;
use crate::seldom;
use read_fonts::{TableProvider, tables::head::MacStyle, types::NameId};
use retake_tiled::Text;
use std::sync::Arc;

/// One of the game's fonts.
struct Candidate {
    font: Font,
    /// Its families and its file's name, each as a [`key`].
    names: Vec<String>,
    is_bold: bool,
    is_italic: bool,
}

/// The font of a text's family that is nearest to its style, and whether that is bold already.
pub(super) fn find(text: &Text, assets: &Assets) -> Option<(Font, bool)> {
    let all = assets.kept("", || Ok(candidates(assets))).ok()?;
    let family = key(&text.family);
    let fitting = all.iter().filter(|known| known.names.contains(&family));
    let best = fitting.min_by_key(|it| (it.is_italic != text.italic, it.is_bold != text.bold))?;
    Some((best.font.clone(), best.is_bold))
}

fn candidates(assets: &Assets) -> Arc<[Candidate]> {
    let mut paths = assets.source.list("");
    paths.retain(|path| [".ttf", ".otf", ".fnt"].iter().any(|ending| ends_in(path, ending)));
    seldom::sort_by(&mut paths, String::cmp);
    let describe = |path: &String| {
        let (font, mut style) = (assets.font(path).ok()?, MacStyle::empty());
        let mut names = vec![key(Level::name_of_file(path))];
        if let Some(file) = font.file() {
            style = file.font.tables().head().map_or(style, |head| head.mac_style());
            names.extend(families(file));
        }
        let [is_bold, is_italic] = [MacStyle::BOLD, MacStyle::ITALIC].map(|it| style.contains(it));
        Some(Candidate { font, names, is_bold, is_italic })
    };
    paths.iter().filter_map(describe).collect()
}

fn families(file: &FontFile) -> Vec<String> {
    let Ok(table) = file.font.tables().name() else { return Vec::new() };
    let wanted = [NameId::FAMILY_NAME, NameId::TYPOGRAPHIC_FAMILY_NAME];
    let records = table.name_record().iter().filter(|record| wanted.contains(&record.name_id()));
    let names = records.filter_map(|record| record.string(table.string_data()).ok());
    names.map(|name| key(&String::from_iter(name.chars()))).collect()
}

/// The same for `Press Start 2P` and `press-start-2p`.
fn key(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
