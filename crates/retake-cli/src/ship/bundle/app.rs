//! A game for macOS: a folder `TITLE.app`, with the executable untouched inside it.

use crate::ship::card::Card;
use crate::{Result, cargo::Program};
use std::{fs, path::Path, process::Command};

/// The folder's name. It is what the Finder shows, so it is the title as far as a name can be.
pub fn name(card: &Card, program: &Program) -> String {
    let title = card.title.replace(|it: char| it.is_control() || r#"/\:*?"<>|"#.contains(it), " ");
    let title = String::from_iter(title.trim_start_matches([' ', '.']).chars().take(60));
    format!("{}.app", if title.is_empty() { &program.name } else { title.trim_end() })
}

pub fn write(app: &Path, program: &Program, card: &Card, pack: &[u8]) -> Result {
    let (contents, code) = (app.join("Contents"), app.join("Contents/MacOS"));
    fs::create_dir_all(&code)?;
    fs::create_dir_all(contents.join("Resources"))?;
    fs::copy(&program.path, code.join(&program.name))?;
    fs::write(code.join(retake_pack::IN_APP), pack)?;
    fs::write(contents.join("Resources/icon.icns"), icns(&card.icon))?;
    fs::write(contents.join("Info.plist"), plist(&program.name, &card.title))?;
    if cfg!(target_os = "macos") {
        // The linker has signed only the executable, and a Mac calls a download like that damaged.
        let signed = Command::new("codesign").args(["--force", "--sign", "-"]).arg(app).output();
        if !signed.is_ok_and(|output| output.status.success()) {
            eprintln!(
                "Warning: `codesign` failed, so other Macs may not open the game until it is signed"
            );
        }
    }
    Ok(())
}

/// An icon file of one PNG of 256 x 256. Each length counts its own tag and itself.
fn icns(png: &[u8]) -> Vec<u8> {
    let tagged =
        |tag: &[u8], data: &[u8]| [tag, &(data.len() as u32 + 8).to_be_bytes(), data].concat();
    tagged(b"icns", &tagged(b"ic08", png))
}

fn plist(name: &str, title: &str) -> String {
    let id = format!("game.retake.{}", name.replace(|it: char| !it.is_ascii_alphanumeric(), "-"));
    let entries = [
        ("CFBundleExecutable", name),
        ("CFBundleIconFile", "icon"),
        ("CFBundleIdentifier", &id),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", title),
        ("CFBundlePackageType", "APPL"),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    let entries = String::from_iter(entries.map(|(key, text)| {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        format!("  <key>{key}</key><string>{}</string>\n", text.replace(char::is_control, " "))
    }));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n{entries}  \
         <key>NSHighResolutionCapable</key><true/>\n</dict></plist>\n"
    )
}

#[test]
fn an_app_has_its_parts_and_a_title_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let (path, home) = (folder.path().join("built"), folder.path().into());
    fs::write(&path, "code").unwrap();
    let program = Program { name: "tea_time".into(), path, home, is_example: false };
    let title = "../Thé & <b>".into();
    let card = Card { title, size: [1, 1], icon: b"PNG".into(), preview: None };
    assert_eq!(name(&card, &program), "Thé &  b.app");

    let app = folder.path().join("Tea.app");
    write(&app, &program, &card, b"pack").unwrap();
    let read = |part| fs::read(app.join("Contents").join(part)).unwrap();
    assert_eq!([read("MacOS/tea_time"), read("Resources/assets.pack")], [b"code", b"pack"]);
    assert_eq!(read("Resources/icon.icns"), b"icns\0\0\0\x13ic08\0\0\0\x0bPNG");
    let plist = String::from_utf8(read("Info.plist")).unwrap();
    assert!(plist.contains(">../Thé &amp; &lt;b&gt;<") && plist.contains(">game.retake.tea-time<"));
}
