//! Building a game for the browser, and putting its site in place.

use super::{TARGET, server, site};
use crate::ship::{Build, build, card::Card, megabytes};
use crate::{Result, cannot, cargo::Workspace};
use std::{ffi::OsString, fs, io::Write, net::TcpListener};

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

/// Then serves it, if a port has been reserved.
pub fn run(
    workspace: &Workspace,
    for_cargo: Vec<OsString>,
    reserved: Option<TcpListener>,
) -> Result {
    let settings = SETTINGS.iter().map(|setting| format!("--config={setting}"));
    let ours = settings.chain([format!("--target={TARGET}")]).map(OsString::from);
    let Build { program, pack, dist, drafts } =
        build(workspace, "web", ours.chain(for_cargo.clone()).collect())?;
    let card = Card::of(workspace, &program, &for_cargo);

    let [draft, draft_zip, old] = ["new", "new.zip", "old"].map(|name| drafts.path().join(name));
    let [folder, zip] =
        ["", ".zip"].map(|ending| dist.join(format!("{}-web{ending}", program.name)));
    site::write(&program, &card, &pack, &draft)?;
    site::zip(&draft, &draft_zip).map_err(cannot("write", &zip))?;
    if folder.exists() {
        fs::rename(&folder, old).map_err(cannot("replace", &folder))?;
    }
    fs::rename(draft, &folder).map_err(cannot("write", &folder))?;
    fs::rename(draft_zip, &zip).map_err(cannot("write", &zip))?;
    drop(drafts);

    let mut out = std::io::stdout();
    writeln!(out, "Made {}\nMade {} ({})", folder.display(), zip.display(), megabytes(&zip)?)?;
    let Some(reserved) = reserved else { return Ok(()) };
    let address = reserved.local_addr()?;
    let server = server::start(reserved, folder)?;
    writeln!(out, "Play it at http://{address}/ until you press Ctrl+C")?;
    Ok(server.join()?)
}
