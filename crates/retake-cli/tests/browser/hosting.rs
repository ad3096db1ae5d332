//! How a page comes to its player: slowly, cut off, in a frame, offline, updated, and from `--serve`.

use crate::input::{EAVESDROP, HEARS_THE_MUSIC};
use crate::site::{self, GENERATED, PROBE_OPTIONS, Tool};
use crate::{Browser, Host, PROBE};
use serde_json::{Value, json};
use std::fs;

const NAME: &str = "<b>Probe</b> & co";
const IS_KEPT: &str =
    "navigator.serviceWorker.ready.then(() => caches.match(location.href)).then(Boolean)";

#[test]
fn the_page_has_the_name_and_pictures_and_shows_the_download() {
    for mut page in Browser::each() {
        let host = Host::of(&PROBE.folder);
        host.rules().held = Some("game_bg.wasm");
        page.open(&host.address);
        page.until("progress.position > 0.3 && progress.position < 1");
        assert_eq!(
            page.eval("[document.title, document.querySelector('h1').innerText]"),
            json!([NAME, NAME])
        );
        assert_eq!(page.eval("document.querySelectorAll('b').length"), 0);
        page.screenshot("loading");
        host.rules().held = None;
        page.expect("tick > 0 && !document.getElementById('loading')");

        for (part, size) in [
            ("'link[rel=icon]').href", [256, 256]),
            ("'[property=\"og:image\"]').content", [640, 480]),
        ] {
            let picture = format!(
                "fetch(document.querySelector({part}).then(it => it.blob()).then(createImageBitmap)"
            );
            assert_eq!(
                page.eval(&format!("{picture}.then(it => [it.width, it.height])")),
                json!(size)
            );
        }
        let manifest = page
            .eval("fetch(document.querySelector('link[rel=manifest]').href).then(it => it.json())");
        assert_eq!([&manifest["name"], &manifest["display"]], [NAME, "fullscreen"]);
        page.assert_no_errors();
    }
}

#[test]
fn a_download_that_is_cut_off_is_named_and_can_be_tried_again() {
    for mut page in Browser::each() {
        for name in ["game_bg.wasm", "assets.pack", "game.js"] {
            let host = Host::of(&PROBE.folder);
            host.rules().cut = Some(name);
            page.open(&host.address);
            page.until(&format!(
                "!retry.hidden && /^The game cannot start: .*{name}/.test(amount.innerText)"
            ));
            page.screenshot("cut-off");
            host.rules().cut = None;
            page.follow("#retry");
            page.expect("tick > 0");
        }
    }
    let page = &mut Browser::chromium_without_webgl();
    page.open(&format!("file://{}/index.html", PROBE.folder.display()));
    page.until("document.body.innerText.includes('retake web --serve')");
}

/// None of today's browsers can be run without SIMD, so each is made to deny that it has it.
#[test]
fn a_browser_with_no_simd_is_told_what_would_do() {
    let host = Host::of(&PROBE.folder);
    host.rules().prelude = "WebAssembly.validate = bytes => !bytes.includes(123)".into();
    for mut page in Browser::each() {
        page.open(&host.address);
        page.until("document.readyState == 'complete' && /SIMD.*Update it/.test(amount.innerText)");
        assert_eq!(page.eval("progress.hidden && game.hidden"), true);
        page.assert_no_errors();
    }
}

#[test]
fn in_another_site_s_frame_keys_come_after_a_click_and_nothing_scrolls() {
    // The outer page cannot see in, so the game is made to tell it.
    let (inner, outer) = (Host::of(&PROBE.folder), Host::of(&PROBE.folder));
    inner.rules().prelude = "setInterval(() => parent.postMessage(
        [document.title, logged, document.getElementById('toast')?.textContent, document.hasFocus()], '*'), 50)"
        .into();
    for mut page in Browser::each() {
        for (sandbox, warnings) in [("", 0), ("sandbox=allow-scripts", 1)] {
            let html = format!(
                "<!doctype html><title>Site</title><link rel=icon href=data:,><body style='height: 3000px'>
                <script>onmessage = ({{data}}) => [document.title, globalThis.said, globalThis.toast, globalThis.isFocused] = data</script>
                <iframe {sandbox} src='{}?renderer=cpu' width=400 height=300></iframe>",
                inner.address
            );
            outer.rules().files.insert("site.html".into(), html.into());
            page.open(&format!("{}site.html", outer.address));
            page.expect("tick > 10");
            // Until a busy browser has painted a new frame, it gives that one's events to the outer page.
            page.wait_for("the frame to have the pointer", |page| {
                [50.0, 60.0].into_iter().for_each(|x| page.mouse("mouseMoved", "none", [x, 150.0]));
                (20.0..200.0).contains(&page.state()["pointer"][0].as_f64()?).then_some(())
            });
            page.click_at([550.0, 400.0]);
            // Chromium lets a click overtake the news of a lost focus, and the frame then does not ask for it.
            page.until("document.activeElement == document.body && !isFocused");
            page.click("iframe");
            page.until("document.activeElement.tagName == 'IFRAME'");
            ["Space", "ArrowDown", "PageDown", "KeyA"]
                .into_iter()
                .for_each(|key| page.tap_key(key));
            page.expect("jumps == 1 && typed.endsWith('a')");
            // WebKit's driver cannot turn the wheel over a frame.
            if page.name != "webkit" {
                page.wheel([200.0, 150.0], 200);
                page.expect("wheel > 0");
            }
            let tick = page.state()["tick"].take();
            page.expect(&format!("tick > {tick} + 70"));
            assert_eq!(page.eval("scrollY"), 0);
            let said = page.eval("said");
            assert_eq!(said.as_array().unwrap().len(), warnings, "{said}");
            assert_eq!(page.eval("toast.includes('progress will not be kept')"), warnings == 1);
        }
    }
}

#[test]
fn it_starts_offline_and_an_update_is_never_mixed_with_what_was_kept() {
    let read = |name| fs::read(PROBE.folder.join(name)).unwrap();
    let (old_page, old_script) = (String::from_utf8(read("index.html")).unwrap(), read("game.js"));
    let new_script = [&old_script[..], b"globalThis.isNew = true;"].concat();
    let listing = |script: &[u8]| {
        let mut crc = flate2::Crc::new();
        crc.update(script);
        format!("\"bytes\":{},\"crc\":{}", script.len(), crc.sum())
    };
    let new_page = old_page
        .replace(&listing(&old_script), &listing(&new_script))
        .replace("\"build-", "\"build-new");

    for mut page in Browser::each() {
        let host = Host::of(&PROBE.folder);
        let version = |page: &mut Browser, is_down| {
            host.rules().is_down = is_down;
            page.open(&host.address);
            page.until("document.title.includes('tick') || !retry.hidden");
            page.eval(
                "document.getElementById('loading') ? 'none' : globalThis.isNew ? 'new' : 'old'",
            )
        };
        assert_eq!(version(&mut page, false), "old");
        page.until(IS_KEPT);
        assert_eq!(version(&mut page, true), "old");

        // Half way through an upload.
        host.rules().files.insert("index.html".into(), new_page.clone().into());
        assert_eq!(version(&mut page, false), "none");
        assert_eq!(version(&mut page, true), "old");

        host.rules().files.insert("game.js".into(), new_script.clone());
        assert_eq!(version(&mut page, false), "new");
        page.until("caches.match(location.href).then(it => it.text()).then(it => it.includes('build-new'))");
        let scripts = "caches.keys().then(([name]) => caches.open(name)).then(it => it.keys())";
        page.until(&format!(
            "{scripts}.then(all => all.filter(it => it.url.includes('game.js')).length == 1)"
        ));
        assert_eq!(version(&mut page, true), "new");
    }
}

#[test]
fn chromium_finds_nothing_against_installing_it() {
    let page = &mut Browser::chromium_without_webgl();
    page.open_probe("");
    assert_eq!(page.call("Page.getAppManifest", json!({}))["errors"], json!([]));
    assert_eq!(
        page.call("Page.getInstallabilityErrors", json!({}))["installabilityErrors"],
        json!([])
    );
}

#[test]
fn long_music_comes_after_the_start_and_changes_no_tick() {
    assert!(PROBE.folder.join("assets.pack").metadata().unwrap().len() < 50_000);
    let sum: u64 = site::tune().into_iter().map(u64::from).sum();
    for mut page in Browser::each() {
        let host = Host::of(&PROBE.folder);
        host.rules().held = Some("music-");
        host.rules().prelude = EAVESDROP.into();
        page.open(&format!("{}?tune=generated/tune.wav&stats", host.address));
        page.expect("tick > 10");
        page.tap_key("KeyA");
        page.until("ear.context.currentTime > 0.5");
        assert_eq!(page.eval("pitch()"), 0);
        host.rules().held = None;
        page.until(HEARS_THE_MUSIC);
        page.tap_key("KeyQ");
        let played = page.stats();

        // A desktop, which has the whole file, agrees on each tick and on the file's fingerprint.
        let take = page.download_take("#save-last");
        let program =
            std::path::Path::new(env!("CARGO_BIN_EXE_retake")).with_file_name("retake-probe");
        let mut replay = std::process::Command::new(program);
        replay.args(["--headless", "--stats", "--assets", &format!("{GENERATED}/.."), "--replay"]);
        let output = replay.arg(take).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert_eq!(
            serde_json::from_slice::<Value>(&output.stdout).unwrap()["checksum"],
            played["checksum"]
        );

        // A tick that reads the file itself waits for it.
        let host = Host::of(&PROBE.folder);
        host.rules().prelude = "const own = fetch;
            fetch = (it, how) => /music-/.test(it) ? new Promise(() => {}) : own(it, how)"
            .into();
        page.open(&format!("{}?tune=generated/tune.wav", host.address));
        page.expect("tick > 10");
        page.tap_key("KeyB");
        page.expect(&format!("typed.startsWith('{sum}')"));
    }
}

#[test]
fn the_tool_serves_at_the_address_asked_for_and_reloads_the_page_at_a_change() {
    assert!(PROBE.folder.exists(), "the other tests have their own copy");
    let mut tool = Tool::start(&[&PROBE_OPTIONS[..], &["--lan=127.0.0.2", "--port=0"]].concat());
    let [_folder, _zip, play] = [(); 3].map(|()| tool.next_line());
    let address = play.split(' ').find(|word| word.starts_with("http://127.0.0.2:")).unwrap();
    let page = &mut Browser::chromium_without_webgl();
    page.open(&format!("{address}retake-probe/"));
    page.expect("!files.includes('generated/new.txt')");
    fs::write(format!("{GENERATED}/new.txt"), "").unwrap();
    assert!(tool.next_line().starts_with("Made "));
    page.expect("files.includes('generated/new.txt')");
    page.assert_no_errors();
}
