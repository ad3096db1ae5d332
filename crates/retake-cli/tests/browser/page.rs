//! Loading, drawing, saving, hiding and failing.

use crate::{Chromium, PROBE};
use image::RgbImage;
use serde_json::json;
use std::{thread::sleep, time::Duration};

const SAVES: &str = "localStorage['retake/-b-probe--b----co/saves.json']";

fn picture(page: &mut Chromium, name: &str) -> RgbImage {
    page.eval("menu.hidden = true");
    let picture = page.screenshot(name);
    assert_eq!([picture[(60, 50)].0, picture[(5, 5)].0], [[255, 0, 0], [0x20, 0x30, 0x40]]);
    picture
}

fn renderer(page: &mut Chromium) -> serde_json::Value {
    page.tap_key("KeyQ");
    page.stats()["renderer"].take()
}

#[test]
fn webgl_and_the_cpu_draw_alike() {
    let page = &mut Chromium::with_webgl();
    let [cpu, gpu] = ["cpu", "gpu"].map(|name| {
        page.open_probe(&format!("stats&renderer={name}"));
        let picture = picture(page, &format!("probe-{name}"));
        assert_eq!(renderer(page), name);
        picture
    });
    assert_alike(&cpu, &gpu);
    page.assert_no_errors();
}

#[test]
fn webgl_and_the_cpu_blend_and_shade_alike() {
    let page = &mut Chromium::with_webgl();
    let [cpu, gpu] = ["cpu", "gpu"].map(|name| {
        page.open(&format!("{}?sampler&stats&ticks=9&renderer={name}", PROBE.address));
        assert_eq!(page.stats()["renderer"], name);
        page.eval("notice.hidden = menu.hidden = true");
        page.screenshot(&format!("sampler-{name}"))
    });
    assert_ne!(gpu[(5, 5)].0, [0x20, 0x30, 0x40], "the sampler covers the background");
    assert_alike(&cpu, &gpu);
    page.assert_no_errors();
}

fn assert_alike(cpu: &RgbImage, gpu: &RgbImage) {
    let pairs = cpu.pixels().zip(gpu.pixels());
    let apart = pairs.filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > 4)).count();
    assert!(apart * 5000 <= cpu.pixels().len(), "{apart} pixels differ by more than 4");
}

#[test]
fn the_cpu_draws_when_there_is_no_webgl_or_it_is_lost() {
    let page = &mut Chromium::without_webgl();
    page.open_probe("stats");
    picture(page, "no-webgl");
    assert_eq!(renderer(page), "cpu");
    page.assert_no_errors();
    page.open(&format!("{}?renderer=gpu", PROBE.address));
    assert!(page.notice().contains("`--renderer gpu` cannot be used"));

    let page = &mut Chromium::with_webgl();
    page.open_probe("stats");
    let lose = "document.querySelector('canvas').getContext('webgl2')
        .getExtension('WEBGL_lose_context').loseContext(), true";
    assert_eq!(page.eval(lose), true);
    page.until("!!document.querySelector('canvas').getContext('2d')");
    picture(page, "lost-webgl");
    assert_eq!(renderer(page), "cpu");
    page.assert_no_errors();
}

#[test]
fn a_bar_shows_the_download_and_a_missing_file_is_named() {
    let (page, address) = (&mut Chromium::without_webgl(), &PROBE.address);
    let network = |page: &mut Chromium, bytes_a_second: i32| {
        let conditions = json!({
            "offline": false, "latency": 0,
            "downloadThroughput": bytes_a_second, "uploadThroughput": -1,
        });
        page.call("Network.emulateNetworkConditions", conditions);
    };
    page.call("Network.enable", json!({}));
    network(page, 1_000_000);
    page.open(address);
    page.until("document.querySelector('progress').position > 0.3");
    page.screenshot("loading");
    page.expect("tick > 0 && !document.getElementById('loading')");
    page.assert_no_errors();

    network(page, -1);
    page.call("Network.setBlockedURLs", json!({"urls": ["*assets.pack*"]}));
    page.open(address);
    page.until("/^The game cannot start: .*assets.pack/.test(document.body.innerText)");
    page.open(&format!("file://{}/index.html", PROBE.folder.display()));
    page.until("document.body.innerText.includes('retake web --serve')");
}

#[test]
fn a_save_outlasts_a_reload_and_a_damaged_one_is_set_aside() {
    let page = &mut Chromium::without_webgl();
    page.open_probe("");
    for jumps in 1..=2 {
        page.tap_key("Space");
        page.expect(&format!("jumps == {jumps}"));
        page.open_probe("");
        assert_eq!(page.state()["jumps"], jumps);
    }
    page.tap_key("KeyQ");
    page.notice();
    page.eval(&format!("{SAVES} = 'not JSON'"));
    page.open_probe("");
    assert_eq!(page.state()["jumps"], 0);
    assert_eq!(page.eval(&SAVES.replace(".json", ".unread-1.json")), "not JSON");
    page.assert_no_errors();
}

#[test]
fn a_hidden_tab_pauses_and_does_not_catch_up() {
    let page = &mut Chromium::without_webgl();
    page.open_probe("stats");
    page.call("Target.createTarget", json!({"url": "about:blank"}));
    page.until("document.hidden");
    let tick = page.state()["tick"].take();
    sleep(Duration::from_secs(4));
    assert_eq!(page.state()["tick"], tick);
    page.call("Page.bringToFront", json!({}));
    page.expect(&format!("tick > {tick}"));
    page.tap_key("KeyQ");
    assert!(page.stats()["dropped_seconds"].as_f64() < Some(3.0));
    page.assert_no_errors();
}

#[test]
fn full_screen_comes_by_the_menu_and_goes_by_its_key() {
    let page = &mut Chromium::without_webgl();
    page.open_probe("");
    page.click("summary");
    page.screenshot("menu");
    page.click("#fullscreen");
    page.until("document.fullscreenElement?.id == 'game'");
    page.tap_key("F11");
    page.until("document.fullscreenElement == null");
    page.assert_no_errors();
}

#[test]
fn the_address_is_the_command_line_and_the_name_stays_text() {
    let page = &mut Chromium::without_webgl();
    page.open(&format!("{}?utm_source=mail&seed=41&ticks=5&stats&record=x", PROBE.address));
    assert_eq!(page.stats()["seed"], 41);
    assert_eq!(page.eval("document.title"), "<b>Probe</b> & co");
    assert_eq!(page.eval("document.querySelectorAll('b').length"), 0);
    page.until("document.querySelector('link').href.startsWith('data:image/png')");
    page.assert_no_errors();
    for (query, words) in [
        ("seed=many", "a whole number"),
        ("replay=none.take", "404"),
        ("headless", "needs `ticks`"),
    ] {
        page.open(&format!("{}?{query}", PROBE.address));
        assert!(page.notice().contains(words));
    }
}

#[test]
fn a_take_saved_in_play_can_be_picked_and_played() {
    let page = &mut Chromium::without_webgl();
    page.open_probe("stats");
    page.tap_key("KeyA");
    page.expect("typed == 'a'");
    page.click("summary");
    let take = page.download_take("#save");
    page.tap_key("KeyB");
    page.expect("typed == 'ab'");
    page.pick(&take);
    page.expect("typed == 'a'");
    assert!(page.stats()["ticks"].as_u64() > Some(10));
    assert_eq!(page.logged("warning"), [""; 0]);
    page.assert_no_errors();

    page.pick(&PROBE.folder.join("index.html"));
    page.until("words.textContent.startsWith('Error: `index.html` is not')");
}

#[test]
fn a_failure_shows_on_the_page_and_its_take_fails_again() {
    let page = &mut Chromium::without_webgl();
    for (key, words) in
        [("KeyO", "has stopped"), ("KeyM", "did you mean `bomb.png`?"), ("KeyP", "<i>pressed</i>")]
    {
        page.open_probe("");
        page.tap_key(key);
        page.notice();
        // Input that comes after a failure must not change what is said of it.
        page.tap_key("KeyA");
        let notice = page.notice();
        assert!(notice.contains(words), "{notice}");
    }
    page.screenshot("panic");
    let take = page.download_take("#save-last");
    page.open_probe("");
    page.pick(&take);
    let notice = page.notice();
    assert!(notice.contains("<i>pressed</i>"), "{notice}");
}
