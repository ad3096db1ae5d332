//! Building games for the browser, putting their site in place, and doing so again at each change.

use super::site::{self, Assets};
use super::{Request, TARGET, decoders, pages, server::Server};
use crate::cargo::{Program, Workspace};
use crate::ship::{assets, build_all, card::Card, drafts_in, megabytes};
use crate::{Result, cannot, watch};
use std::time::{Duration, SystemTime};
use std::{ffi::OsString, fs, io::Write, net::TcpListener, path::PathBuf, thread};
use walkdir::WalkDir;

/// Small code, but for the loops over pixels. Optimising across crates would make every rebuild slow.
const SETTINGS: [&str; 9] = [
    "profile.web.inherits='release'",
    "profile.web.opt-level='s'",
    "profile.web.lto=false",
    "profile.web.codegen-units=1",
    // Stripping more would take away what the glue is made from.
    "profile.web.strip='debuginfo'",
    "profile.web.panic='abort'",
    "profile.web.package.retake-core.opt-level='s'",
    "profile.web.package.retake-render.opt-level=3",
    "target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']",
];

/// In bytes. Long music of this size or more is fetched after the game has started.
const LARGE: usize = 100_000;
const POLL: Duration = Duration::from_millis(300);

/// Then serves it, if a port has been reserved.
pub fn run(workspace: &Workspace, request: &Request, reserved: Option<TcpListener>) -> Result {
    let mut built_from = inputs(workspace);
    let folder = make(workspace, request)?;
    let Some(reserved) = reserved else { return Ok(()) };
    let server = Server::start(reserved, folder)?;
    writeln!(std::io::stdout(), "Play it at {} until you press Ctrl+C", server.addresses())?;
    loop {
        thread::sleep(POLL);
        let now = inputs(workspace);
        if now != built_from {
            built_from = now;
            let made = make(workspace, request);
            server.announce(made.is_ok());
            made.err()
                .iter()
                .for_each(|why| eprintln!("Error: {why}. The last build is still served"));
        }
    }
}

/// Each source file and asset, and when it was last written.
fn inputs(workspace: &Workspace) -> Vec<(PathBuf, Option<SystemTime>)> {
    let folders = workspace.games.keys().map(|home| WalkDir::new(home.join("assets")));
    let entries = folders.flat_map(|it| {
        it.follow_links(true).sort_by_file_name().into_iter().filter_entry(assets::is_shown)
    });
    let stamps = entries.flatten().filter(|entry| entry.file_type().is_file()).map(|entry| {
        (entry.path().into(), entry.metadata().ok().and_then(|facts| facts.modified().ok()))
    });
    stamps.chain(watch::sources(&workspace.root)).collect()
}

/// Makes the folder and the zip of one game, or of a gallery if several are built, and gives the folder.
fn make(workspace: &Workspace, request: &Request) -> Result<PathBuf> {
    let lean = decoders::settings(workspace, &request.for_cargo)?;
    let settings = SETTINGS
        .into_iter()
        .chain(lean.iter().map(String::as_str))
        .map(|setting| format!("--config={setting}"));
    let ours = settings.chain([format!("--target={TARGET}")]).map(OsString::from);
    let mut programs =
        build_all(workspace, "web", ours.chain(request.for_cargo.clone()).collect())?;
    programs.sort_by(|one, other| one.name.cmp(&other.name));
    let (dist, drafts) = drafts_in(workspace)?;
    let [draft, draft_zip, old] = ["new", "new.zip", "old"].map(|name| drafts.path().join(name));

    let name = if let [program] = &programs[..] {
        let (card, assets) = gather(workspace, program, request)?;
        site::write(program, &card, &assets, &request.url, &request.relay, &draft)?;
        format!("{}-web", program.name)
    } else {
        let mut games = Vec::new();
        for program in &programs {
            let (name, (card, assets)) = (&program.name, gather(workspace, program, request)?);
            let url = if request.url.is_empty() {
                String::new()
            } else {
                format!("{}{name}/", request.url)
            };
            site::write(program, &card, &assets, &url, &request.relay, &draft.join(name))?;
            games.push((name.clone(), card));
        }
        programs.first().ok_or("that builds no game")?;
        fs::write(draft.join("index.html"), pages::gallery("Games", &games))?;
        "gallery".into()
    };

    let [folder, zip] = ["", ".zip"].map(|ending| dist.join(format!("{name}{ending}")));
    site::zip(&draft, &draft_zip).map_err(cannot("write", &zip))?;
    if folder.exists() {
        fs::rename(&folder, old).map_err(cannot("replace", &folder))?;
    }
    fs::rename(draft, &folder).map_err(cannot("write", &folder))?;
    fs::rename(draft_zip, &zip).map_err(cannot("write", &zip))?;
    let size = megabytes(&zip)?;
    writeln!(std::io::stdout(), "Made {}\nMade {} ({size})", folder.display(), zip.display())?;
    Ok(folder)
}

fn gather(workspace: &Workspace, program: &Program, request: &Request) -> Result<(Card, Assets)> {
    let mut files = assets::files(program, &workspace.games[&program.home][&program.name])?;
    let large = Vec::from_iter(files.iter_mut().filter(|(_, bytes)| bytes.len() >= LARGE));
    let names = Vec::from_iter(large.iter().map(|(name, _)| name.as_str()));
    let (card, stand_ins) = Card::with_stand_ins(workspace, program, &request.for_cargo, &names);
    let late = large.into_iter().zip(stand_ins);
    let late = late
        .filter_map(|((_, bytes), stand_in)| Some(std::mem::replace(bytes, stand_in?)))
        .collect();
    Ok((card, Assets { files, late }))
}
