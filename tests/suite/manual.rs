//! The manual is true. Its `rust` samples are doctests; the tutorial's `rs` ones are parts of one file.

use std::{fs, path::Path, path::PathBuf};

#[path = "../../docs/tutorial.rs"]
mod tutorial;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let files = [root(), &root().join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap().replace('\r', "")))
}

#[test]
fn the_tutorial_shows_the_game_that_is_tested() {
    let (page, game) =
        (include_str!("../../docs/tutorial.md"), include_str!("../../docs/tutorial.rs"));
    let samples: Vec<_> = page.split("```").filter_map(|part| part.strip_prefix("rs")).collect();
    assert!(samples.len() >= 5);
    for sample in samples {
        assert!(game.contains(sample.trim().trim_end_matches('}')), "{sample}");
    }
}

#[test]
fn every_page_with_samples_is_compiled() {
    for (path, _) in pages().filter(|(_, text)| text.contains("```rust")) {
        let name = format!("{}\"", path.file_name().unwrap().display());
        assert!(include_str!("../../src/manual.rs").contains(&name), "{name}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for (path, text) in pages() {
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            if !anchor.is_empty() {
                let page = fs::read_to_string(target).unwrap().to_lowercase().replace('\'', "");
                let heading = format!("# {}", anchor.replace('-', " "));
                assert!(
                    page.lines().any(|line| line.ends_with(&heading)),
                    "{}: {link}",
                    path.display()
                );
            }
        }
    }
}
