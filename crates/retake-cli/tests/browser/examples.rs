//! Every example game, natively and in the browser.

use crate::site::{self, ROOT};
use crate::{Browser, Host};
use flate2::{Compression, read::DeflateDecoder, write::GzEncoder};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Write};
use std::{fmt::Write as _, fs, path::Path, process::Command, sync::LazyLock};

const MOST_BYTES_OF_BREAKOUT: usize = 1_500_000;
const TICKS: u64 = 3000;
/// Makes every frame take a tenth of a second, so that two runs end on the same picture.
const STEADY_CLOCK: &str = "{
    let now = 0;
    const request = requestAnimationFrame;
    performance.now = () => now;
    requestAnimationFrame = draw => request(() => draw(now += 100));
}";

/// All the examples, as one command builds them. With the whole workspace's features they share the
/// other tests' libraries, and they are named since other members' examples are not for browsers.
static GALLERY: LazyLock<Host> = LazyLock::new(|| {
    let each = BY_TOUCH.iter().flat_map(|example| ["--example", example.0]);
    let options = Vec::from_iter(["--workspace", "--features=net,rigid"].into_iter().chain(each));
    Host::of(&site::build(&options, "gallery"))
});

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
    for mut page in Browser::each_with_webgl() {
        for (name, program) in &examples {
            let (page, host) = (&mut page, Host::of(&GALLERY.folder.join(name)));
            let scratch = page.folder.path().to_owned();
            fs::write(scratch.join("keys.txt"), script()).unwrap();
            let take = scratch.join("native.recorded");
            let flags = ["--seed=7", "--input=keys.txt", "--record", take.to_str().unwrap()];
            let recorded = natively(program, &scratch, &flags);
            assert!(recorded["ticks"].as_u64() > Some(TICKS / 2), "{name}: {recorded}");
            host.rules().files.insert("native.take".into(), fs::read(take).unwrap());

            // A replay fails at the first tick whose checksum is not the take's.
            page.open(&format!("{}?replay=native.take&headless&stats", host.address));
            let replayed = page.stats();
            for figure in ["ticks", "checksum"] {
                assert_eq!(replayed[figure], recorded[figure], "{name}");
            }

            let ticks = 2.5 * recorded["ticks"].as_f64().unwrap();
            let ticks = (ticks / recorded["game_seconds"].as_f64().unwrap()).round();
            page.open(&format!("{}?renderer=gpu&stats&ticks={ticks}", host.address));
            page.until(
                "document.activeElement.id == 'stage' && !!document.querySelector('canvas')",
            );
            page.tap_key("Space");
            page.key("keyDown", "ArrowRight");
            let played = page.stats();
            let take = page.download_take("#save-last");
            let replayed = natively(program, &scratch, &["--replay", take.to_str().unwrap()]);
            assert_eq!(replayed["checksum"], played["checksum"], "{name}");

            host.rules().prelude = STEADY_CLOCK.into();
            for ticks in [15, 130] {
                check_renderers_agree(page, &host, name, ticks);
            }
            fs::remove_file(take).unwrap();
            page.assert_no_errors();
        }
    }
}

fn check_renderers_agree(page: &mut Browser, host: &Host, name: &str, ticks: u64) {
    let [cpu, gpu] = ["cpu", "gpu"].map(|renderer| {
        let flags = format!("replay=native.take&ticks={ticks}&renderer={renderer}&mute&stats");
        page.open(&format!("{}?{flags}", host.address));
        assert_eq!(page.stats()["renderer"], renderer);
        page.bare_picture(&format!("{name}-{ticks}-{renderer}"))
    });
    let colours: BTreeSet<_> = gpu.pixels().map(|pixel| pixel.0).collect();
    assert!(colours.len() > 10, "{name} draws nothing");
    let pairs = cpu.pixels().zip(gpu.pixels());
    let apart = pairs.filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > 4)).count();
    assert!(apart * 5000 <= cpu.pixels().len(), "{name} at tick {ticks}: {apart} pixels differ");
}

#[test]
fn breakout_is_small() {
    // With no other's features, it is built anew for this machine too, and there it need not be fast.
    let plain = ["", ".package.retake-core", ".package.retake-render"]
        .map(|part| format!("--config=profile.dev{part}.opt-level=0"));
    let options = ["--example=breakout"].into_iter().chain(plain.iter().map(String::as_str));
    check_download(&site::build(&Vec::from_iter(options), "breakout"));
}

#[test]
fn the_gallery_shows_every_example_and_leads_to_it() {
    let page = &mut Browser::chromium_without_webgl();
    page.set_screen(1200, 1200, false);
    page.open(&GALLERY.address);
    page.until(
        "document.links.length > 0 && [...document.images].every(it => it.naturalWidth > 0)",
    );
    assert_eq!(page.eval("document.links.length"), build_examples().len());
    page.screenshot("gallery");
    page.follow("a[href='snake/']");
    page.until("document.title == 'Snake' && !!document.querySelector('canvas')");
    page.assert_no_errors();
}

/// Each example, where to tap its title to begin, and the buttons that it then has.
const BY_TOUCH: [(&str, Option<[f64; 2]>, &str); 16] = [
    ("bazaar", Some([139.0, 372.0]), "Pause"),
    ("beacon", Some([240.0, 153.0]), "Jump,Move,Pause,Retry"),
    ("bounce", None, "Escape,Move"),
    ("breakout", Some([400.0, 300.0]), "Pause"),
    ("cubes", Some([384.0, 188.0]), "Jump,Lift,Move,Pause"),
    ("easing", None, ""),
    ("fireworks", None, ""),
    ("galactic", Some([240.0, 324.0]), "Fire,Pause,Steer"),
    ("lantern", None, "Walk"),
    ("maze", None, ""),
    ("outpost", Some([480.0, 284.0]), "Fire,Move,Pause"),
    ("rocks", Some([400.0, 323.0]), "Fire,Fly,Pause"),
    ("shaders", None, "Look,Move"),
    ("sheepdogs", Some([400.0, 358.0]), ""),
    ("siege", None, "Again,Drive,Throw"),
    // Once it has run into the wall.
    ("snake", None, "Again"),
];

#[test]
fn every_example_can_be_started_and_paused_by_touch_either_way_up() {
    assert!(build_examples().keys().eq(BY_TOUCH.iter().map(|example| example.0)));
    let page = &mut Browser::chromium_without_webgl();
    let settle = || std::thread::sleep(std::time::Duration::from_millis(700));
    for (way, width, height) in [("upright", 360, 640), ("sideways", 640, 360)] {
        page.set_screen(width, height, true);
        for (name, start, thumbs) in BY_TOUCH {
            page.open(&format!("{}{name}/?mute", GALLERY.address));
            page.until("!!document.querySelector('canvas')");
            if let Some(start) = start {
                settle();
                page.screenshot(&format!("{way}-{name}-title"));
                page.expect_thumbs("");
                let start = page.on_page(start);
                page.tap(start);
            }
            page.expect_thumbs(thumbs);
            page.check_thumbs(0);
            settle();
            page.screenshot(&format!("{way}-{name}"));
            if thumbs.contains("Pause") {
                let pause = page.thumb("Pause");
                page.tap(pause);
                page.expect_thumbs("Pause");
                settle();
                page.screenshot(&format!("{way}-{name}-paused"));
                page.tap(pause);
                page.expect_thumbs(thumbs);
            }
        }
    }
    page.assert_no_errors();
}

/// A button or a pad, and how far from its middle to press.
type Push = (&'static str, [f64; 2]);

/// The examples that are soon lost, what to press again and again for that, and the buttons at their endings.
const ENDINGS: [(&str, &[Push], &str); 5] = [
    ("breakout", &[], ""),
    ("galactic", &[], ""),
    ("lantern", &[], "Again"),
    ("rocks", &[("Fly", [0.0, -45.0])], ""),
    ("snake", &[], "Again"),
];

#[test]
fn games_can_be_played_to_an_ending_and_begun_again_by_touch() {
    let (page, host) = (&mut Browser::chromium_without_webgl(), Host::of(&GALLERY.folder));
    host.rules().prelude = STEADY_CLOCK.into();
    page.set_screen(360, 640, true);
    for (name, pushes, at_the_end) in ENDINGS {
        let (_, start, _) = BY_TOUCH.into_iter().find(|example| example.0 == name).unwrap();
        page.open(&format!("{}{name}/?mute&seed=1", host.address));
        page.until("!!document.querySelector('canvas')");
        page.wait_for("the game to begin", |page| {
            let is_begun = !page.thumbs().is_empty();
            if let Some(start) = start.filter(|_| !is_begun) {
                let start = page.on_page(start);
                page.tap(start);
            }
            is_begun.then_some(())
        });
        let mut fingers = Vec::from_iter(pushes.iter().map(|(label, [across, down])| {
            let [x, y] = page.thumb(label);
            [x + across, y + down]
        }));
        fingers.push(page.on_page([20.0, 60.0]));
        page.wait_for("an ending", |page| {
            page.touch("touchStart", &fingers);
            std::thread::sleep(std::time::Duration::from_millis(150));
            page.touch("touchEnd", &[]);
            (page.thumbs() == at_the_end).then_some(())
        });
        std::thread::sleep(std::time::Duration::from_millis(700));
        page.screenshot(&format!("upright-{name}-ending"));

        if name == "galactic" {
            let ok_under_the_name = [271.0, 438.0];
            page.tap(ok_under_the_name);
        }
        // The first button of each ending plays again.
        let [left, top, width, height] = page.bounds_of("#stage");
        let mut places = (0..height as u32)
            .step_by(12)
            .map(|down| [left + width / 2.0, top + f64::from(down)])
            .cycle();
        page.wait_for("another game", |page| {
            let at = if at_the_end.is_empty() { places.next()? } else { page.thumb(at_the_end) };
            page.tap(at);
            std::thread::sleep(std::time::Duration::from_millis(150));
            (page.thumbs() != at_the_end).then_some(())
        });
    }
    page.assert_no_errors();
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
        // Only sites that show a link fetch the preview.
        gzipped += if name == "preview.png" { 0 } else { gzip.finish().unwrap().len() };
        names.push(name);
    }
    let wanted =
        "assets.pack game.js game_bg.wasm icon.png index.html manifest.json preview.png worker.js";
    assert_eq!(names.join(" "), wanted);
    assert!(gzipped < MOST_BYTES_OF_BREAKOUT, "Breakout is {gzipped} bytes gzipped");
}
