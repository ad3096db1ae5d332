//! The pages and the manifest. Whatever a game or its author has named goes into them as text.

use crate::ship::card::Card;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

/// What is shared comes first, and what starts the game last.
const SCRIPTS: [&str; 9] = [
    include_str!("page/parts.js"),
    include_str!("page/buttons.js"),
    include_str!("page/downloads.js"),
    include_str!("page/input.js"),
    include_str!("page/menu.js"),
    include_str!("page/picture.js"),
    include_str!("page/takes.js"),
    include_str!("page/typing.js"),
    include_str!("page/main.js"),
];

/// `build` lists the game's files, and has a `relay` if it can have a match.
/// `site` is its address if that is known, with a last slash.
pub fn game(card: &Card, build: &Value, site: &str) -> String {
    let (room, room_script) = match build["relay"].is_string() {
        true => (include_str!("page/room.html"), include_str!("page/room.js")),
        false => ("", ""),
    };
    let (last, others) = (SCRIPTS[SCRIPTS.len() - 1], &SCRIPTS[..SCRIPTS.len() - 1]);
    fill(
        include_str!("page/index.html"),
        &[
            ("title", &escaped(&card.title)),
            ("preview", &escaped(&format!("{site}{}", picture_of(card)))),
            ("style", &trimmed(include_str!("page/page.css"))),
            ("build", &build.to_string().replace('<', "\\u003c")),
            ("check", &trimmed(include_str!("page/check.js"))),
            ("room", &trimmed(room)),
            ("script", &trimmed(&[&others.concat(), room_script, last].concat())),
        ],
    )
}

/// What lets a phone add the game to its home screen.
pub fn manifest(card: &Card) -> String {
    let manifest = json!({
        "name": card.title,
        "start_url": ".",
        "display": "fullscreen",
        "background_color": "#000000",
        "theme_color": "#000000",
        "icons": [{"src": "icon.png", "sizes": "256x256", "type": "image/png"}],
    });
    format!("{manifest:#}\n")
}

/// Links to games, each in the folder of its name.
pub fn gallery(title: &str, games: &[(String, Card)]) -> String {
    let link = |(name, card): &(String, Card)| {
        let (folder, picture) = (utf8_percent_encode(name, NON_ALPHANUMERIC), picture_of(card));
        format!(
            "<a href=\"{folder}/\"><img src=\"{folder}/{picture}\" alt=\"\" loading=\"lazy\">\
             <span><img src=\"{folder}/icon.png\" alt=\"\" width=\"32\" height=\"32\">{}</span></a>\n",
            escaped(&card.title)
        )
    };
    let games = String::from_iter(games.iter().map(link));
    fill(include_str!("page/gallery.html"), &[("title", &escaped(title)), ("games", &games)])
}

fn picture_of(card: &Card) -> &'static str {
    if card.preview.is_some() { "preview.png" } else { "icon.png" }
}

/// Replaces each `{name}` in one pass, so that a value is never searched for another.
fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut parts = template.split('{');
    let mut page = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let named = part.split_once('}');
        let known =
            named.and_then(|(name, rest)| Some([values.iter().find(|it| it.0 == name)?.1, rest]));
        page.extend(known.unwrap_or(["{", part]));
    }
    page
}

/// For between tags, or between double quotes.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// Without the lines of comment, or the imports and exports that joined modules have no need of.
fn trimmed(source: &str) -> String {
    let is_comment =
        |line: &str| line.starts_with("//") || line.starts_with("/*") && line.ends_with("*/");
    let lines = source.lines().map(str::trim);
    let lines =
        lines.filter(|line| !(line.is_empty() || is_comment(line) || line.starts_with("import ")));
    lines.flat_map(|line| [line.trim_start_matches("export "), "\n"]).collect()
}

#[test]
fn a_name_stays_text() {
    let name = "</title><b a=\"{script}\">&";
    let card = Card { title: name.into(), size: [1, 1], icon: Vec::new(), preview: None };
    let text = "&lt;/title>&lt;b a=&quot;{script}&quot;>&amp;";
    let page = game(&card, &json!({"name": name}), name);
    assert!(page.contains(&format!("<title>{text}</title>")) && !page.contains("<b "), "{page}");
    assert_eq!(serde_json::from_str::<Value>(&manifest(&card)).unwrap()["name"], name);
    let page = gallery(name, &[(name.into(), card)]);
    assert!(page.contains(&format!("{text}</span>")) && !page.contains("<b "), "{page}");
}
