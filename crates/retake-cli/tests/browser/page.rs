//! Drawing, saving, hiding, printing and the menu.

use crate::{Browser, PROBE};
use image::RgbImage;
use serde_json::json;
use std::{thread::sleep, time::Duration};

const SAVES: &str = "localStorage['retake/-b-probe--b----co/saves.json']";

fn picture(page: &mut Browser, name: &str) -> RgbImage {
    let picture = page.bare_picture(name);
    assert_eq!([picture[(60, 50)].0, picture[(5, 5)].0], [[255, 0, 0], [0x20, 0x30, 0x40]]);
    picture
}

fn renderer(page: &mut Browser) -> serde_json::Value {
    page.tap_key("KeyQ");
    page.stats()["renderer"].take()
}

#[test]
fn webgl_and_the_cpu_draw_alike() {
    for mut page in Browser::each_with_webgl() {
        let page = &mut page;
        let [cpu, gpu] = ["cpu", "gpu"].map(|name| {
            page.open_probe(&format!("stats&renderer={name}"));
            let picture = picture(page, &format!("probe-{name}"));
            assert_eq!(renderer(page), name);
            picture
        });
        assert_alike(&cpu, &gpu);
        page.assert_no_errors();
    }
}

#[test]
fn webgl_and_the_cpu_blend_and_shade_alike() {
    for mut page in Browser::each_with_webgl() {
        let [cpu, gpu] = ["cpu", "gpu"].map(|name| {
            page.open(&format!("{}?sampler&stats&ticks=9&renderer={name}", PROBE.address));
            assert_eq!(page.stats()["renderer"], name);
            page.bare_picture(&format!("sampler-{name}"))
        });
        assert_ne!(gpu[(5, 5)].0, [0x20, 0x30, 0x40], "the sampler covers the background");
        assert_alike(&cpu, &gpu);
        page.assert_no_errors();
    }
}

fn assert_alike(cpu: &RgbImage, gpu: &RgbImage) {
    let pairs = cpu.pixels().zip(gpu.pixels());
    let apart = pairs.filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > 4)).count();
    assert!(apart * 5000 <= cpu.pixels().len(), "{apart} pixels differ by more than 4");
}

#[test]
fn the_cpu_draws_when_there_is_no_webgl_or_it_is_lost() {
    let page = &mut Browser::chromium_without_webgl();
    page.open_probe("stats");
    picture(page, "no-webgl");
    assert_eq!(renderer(page), "cpu");
    page.assert_no_errors();
    page.open(&format!("{}?renderer=gpu", PROBE.address));
    assert!(page.notice().contains("`--renderer gpu` cannot be used"));

    let page = &mut Browser::chromium();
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
fn a_save_outlasts_a_reload_and_a_damaged_one_is_set_aside() {
    for mut page in Browser::each() {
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
}

#[test]
fn a_hidden_tab_pauses_and_does_not_catch_up() {
    let page = &mut Browser::chromium_without_webgl();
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
    let page = &mut Browser::chromium_without_webgl();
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
    for mut page in Browser::each() {
        page.open(&format!("{}?utm_source=mail&seed=41&ticks=5&stats&record=x", PROBE.address));
        assert_eq!(page.stats()["seed"], 41);
        assert_eq!(page.eval("document.title"), "<b>Probe</b> & co");
        assert_eq!(page.eval("document.querySelectorAll('b').length"), 0);
        page.assert_no_errors();
    }
}

#[test]
fn the_menu_pauses_the_game_and_gives_the_keys_back_when_it_closes() {
    for mut page in Browser::each() {
        page.open_probe("");
        page.click("#opener");
        let tick = page.state()["tick"].take();
        sleep(Duration::from_millis(300));
        assert_eq!([page.eval("menu.open"), page.state()["tick"].take()], [json!(true), tick]);
        page.click("#opener");
        page.tap_key("Space");
        page.expect("jumps == 1 && !menu.open");
    }
}

#[test]
fn what_a_game_prints_reaches_the_console() {
    for mut page in Browser::each() {
        page.open_probe("");
        page.tap_key("KeyL");
        page.expect("typed == 'l'");
        let printed = page.logged("log");
        assert!(printed.len() == 1 && printed[0].starts_with("printed in tick "), "{printed:?}");
        assert!(page.logged("warning").contains(&"complained".into()));
    }
}
