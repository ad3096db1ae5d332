//! Every example game, natively and in the browser.

use crate::Chromium;
use crate::site::{ROOT, Site};
use flate2::{Compression, read::DeflateDecoder, write::GzEncoder};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Write};
use std::{fmt::Write as _, fs, path::Path, process::Command};

const MOST_BYTES_OF_BREAKOUT: usize = 2_000_000;
const TICKS: u64 = 3000;
/// Makes every frame take a tenth of a second, so that two runs end on the same picture.
const STEADY_CLOCK: &str = "{
    let now = 0;
    const request = requestAnimationFrame;
    performance.now = () => now;
    requestAnimationFrame = draw => request(() => draw(now += 100));
}";

/// Each example's name, and its native executable.
fn build_examples() -> BTreeMap<String, String> {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--workspace", "--examples", "--features=net,rigid"]).current_dir(ROOT);
    build.arg("--message-format=json");
    let output = build.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let root = Path::new(ROOT).canonicalize().unwrap().join("Cargo.toml");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let ours = messages.flatten().filter(|built| built["manifest_path"].as_str() == root.to_str());
    ours.filter_map(|built| {
        Some((built["target"]["name"].as_str()?.into(), built["executable"].as_str()?.into()))
    })
    .collect()
}

fn natively(program: &str, folder: &Path, flags: &[&str]) -> Value {
    let mut command = Command::new(program);
    command.args(["--headless", "--stats"]).args(flags).current_dir(folder);
    let output = command.env("CARGO_MANIFEST_DIR", ROOT).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Gets past any title screen, and then runs about and fires.
fn script() -> String {
    let mut script = String::from("20 tap Space\n");
    let ways = ["Right", "Up", "Right", "Left", "Down", "Left", "Up"].iter().cycle();
    for (tick, way) in (90..TICKS).step_by(37).zip(ways) {
        let (middle, end) = (tick + 20, tick + 31);
        write!(script, "{tick} press {way}\n{tick} press Space\n").unwrap();
        write!(script, "{middle} release Space\n{end} release {way}\n").unwrap();
    }
    script
}

#[test]
fn every_example_draws_alike_on_both_renderers_and_its_takes_replay_both_ways_between_desktop_and_browser()
 {
    let examples = build_examples();
    assert!(examples.contains_key("siege") && examples.len() >= 5, "{examples:?}");
    for (name, program) in &examples {
        // Breakout is weighed, so it has only what it needs.
        let features: &[&str] = if name == "breakout" { &[] } else { &["--features", "rigid"] };
        let options = [&["--example", name], features].concat();
        let (site, page) = (Site::serve("", &options), &mut Chromium::with_webgl());
        if name == "breakout" {
            check_download(&site.folder);
        }
        let scratch = page.folder.path().to_owned();
        fs::write(scratch.join("keys.txt"), script()).unwrap();
        let take = site.folder.join("native.take");
        let flags = ["--seed=7", "--input=keys.txt", "--record", take.to_str().unwrap()];
        let recorded = natively(program, &scratch, &flags);
        assert!(recorded["ticks"].as_u64() > Some(TICKS / 2), "{name}: {recorded}");

        // A replay fails at the first tick whose checksum is not the take's.
        page.open(&format!("{}?replay=native.take&headless&stats", site.address));
        let replayed = page.stats();
        for figure in ["ticks", "checksum"] {
            assert_eq!(replayed[figure], recorded[figure], "{name}");
        }

        let ticks = 2.5 * recorded["ticks"].as_f64().unwrap();
        let ticks = (ticks / recorded["game_seconds"].as_f64().unwrap()).round();
        page.open(&format!("{}?renderer=gpu&stats&ticks={ticks}", site.address));
        page.until("document.activeElement.id == 'stage' && !!document.querySelector('canvas')");
        page.tap_key("Space");
        page.key("keyDown", "ArrowRight");
        let played = page.stats();
        let take = page.download_take("#save-last");
        let replayed = natively(program, &scratch, &["--replay", take.to_str().unwrap()]);
        assert_eq!(replayed["checksum"], played["checksum"], "{name}");

        page.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": STEADY_CLOCK}));
        for ticks in [15, 130] {
            check_renderers_agree(page, &site, name, ticks);
        }
        fs::remove_file(site.folder.join("native.take")).unwrap();
        page.assert_no_errors();
    }
}

fn check_renderers_agree(page: &mut Chromium, site: &Site, name: &str, ticks: u64) {
    let [cpu, gpu] = ["cpu", "gpu"].map(|renderer| {
        let flags = format!("replay=native.take&ticks={ticks}&renderer={renderer}&mute&stats");
        page.open(&format!("{}?{flags}", site.address));
        assert_eq!(page.stats()["renderer"], renderer);
        page.eval("notice.hidden = menu.hidden = true");
        page.screenshot(&format!("{name}-{ticks}-{renderer}"))
    });
    let colours: BTreeSet<_> = gpu.pixels().map(|pixel| pixel.0).collect();
    assert!(colours.len() > 10, "{name} draws nothing");
    let pairs = cpu.pixels().zip(gpu.pixels());
    let apart = pairs.filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > 4)).count();
    assert!(apart * 5000 <= cpu.pixels().len(), "{name} at tick {ticks}: {apart} pixels differ");
}

/// The zip holds just what the folder does, and that is small enough.
fn check_download(folder: &Path) {
    let zip = fs::read(folder.with_extension("zip")).unwrap();
    let archive = rawzip::ZipArchive::from_slice(&zip).unwrap();
    let (mut entries, mut names, mut gzipped) = (archive.entries(), Vec::new(), 0);
    while let Some(listed) = entries.next_entry().unwrap() {
        let name = listed.file_path().try_normalize().unwrap().as_ref().to_owned();
        let (entry, mut bytes) = (archive.get_entry(listed.wayfinder()).unwrap(), Vec::new());
        entry.verifying_reader(DeflateDecoder::new(entry.data())).read_to_end(&mut bytes).unwrap();
        assert!(bytes == fs::read(folder.join(&name)).unwrap(), "{name}");
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&bytes).unwrap();
        gzipped += gzip.finish().unwrap().len();
        names.push(name);
    }
    assert_eq!(names, ["assets.pack", "game.js", "game_bg.wasm", "index.html"]);
    assert!(gzipped < MOST_BYTES_OF_BREAKOUT, "Breakout is {gzipped} bytes gzipped");
}
