//! Keys, mouse, fingers and gamepads, and the sound that they let begin.

use crate::{Browser, Host, PROBE};
use retake::input::Key;
use serde_json::json;

/// Passes all that the page plays through an analyser too.
pub const EAVESDROP: &str = "{
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (output) {
        connect.call(this, globalThis.ear ??= this.context.createAnalyser());
        return connect.call(this, output);
    };
    globalThis.pitch = () => {
        const levels = new Float32Array(ear.frequencyBinCount);
        ear.getFloatFrequencyData(levels);
        const loudest = Math.max(...levels);
        return loudest > -50 ? levels.indexOf(loudest) * ear.context.sampleRate / ear.fftSize : 0;
    };
}";
pub const HEARS_THE_MUSIC: &str = "ear.context.state == 'running' && Math.abs(pitch() - 1000) < 30";

#[test]
fn keys_are_known_by_their_places() {
    let page = &mut Browser::chromium_without_webgl();
    page.set_screen(1000, 600, false);
    page.open_probe("");
    let codes = "KeyW Digit1 ArrowLeft ShiftRight BracketLeft ControlLeft MetaLeft NumpadAdd Tab";
    codes.split(' ').for_each(|code| page.key("keyDown", code));
    use Key::*;
    let keys = [W, Digit1, Left, RightShift, LeftBracket, LeftControl, LeftSuper, NumpadAdd, Tab];
    page.expect(&format!("held == '{}'", keys.map(|key| format!("{key:?}")).join(",")));
    page.key("keyUp", "KeyW");
    page.expect("held.length == 8 && typed == 'w'");
    page.eval("dispatchEvent(new Event('blur'))");
    page.expect("held.length == 0");

    page.assert_no_errors();
}

#[test]
fn the_mouse_and_held_keys_reach_the_game() {
    for mut page in Browser::each() {
        page.set_screen(1000, 600, false);
        page.open_probe("");
        page.key("keyDown", "ArrowLeft");
        page.expect("held == 'Left'");
        page.key("keyUp", "ArrowLeft");
        // The picture is 1.25 times its size, between bars of 100.
        page.mouse("mousePressed", "left", [300.0, 500.0]);
        page.expect("held == 'MouseLeft' && pointer == '160,400'");
        page.mouse("mouseReleased", "left", [300.0, 500.0]);
        page.wheel([300.0, 500.0], 200);
        page.expect("held.length == 0 && wheel > 1 && wheel < 3");
        assert_eq!(page.thumbs(), "", "touch buttons show with no touch screen");
        page.assert_no_errors();
    }
}

#[test]
fn input_methods_pasting_cursors_and_folders_work_in_a_page() {
    const PASTE: &str = "{
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', 'one\\r\\ntwo\\n');
        document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData}));
    }";
    let page = &mut Browser::chromium_without_webgl();
    page.set_screen(1280, 960, false);
    page.open_probe("");
    page.expect("files.includes('bomb.png')");
    page.eval(PASTE);
    page.key("keyDown", "KeyT");
    page.expect("typed == 't' && document.activeElement.id == 'typing'");
    page.call(
        "Input.imeSetComposition",
        json!({"text": "ねこ", "selectionStart": 2, "selectionEnd": 2}),
    );
    page.expect("composing == 'ねこ' && typed == 't'");
    page.call("Input.insertText", json!({"text": "猫"}));
    page.expect("composing == '' && typed == 't猫'");
    page.call("Input.insertText", json!({"text": "é"}));
    page.key("keyDown", "KeyA");
    page.eval(PASTE);
    page.expect("typed == 't猫éaone two' && stage.style.cursor == 'crosshair'");

    page.mouse("mousePressed", "right", [300.0, 500.0]);
    page.expect("/^url.*png.* 7 9, default$/.test(stage.style.cursor)");
    page.expect("document.activeElement.id == 'typing'");
    page.assert_no_errors();
}

#[test]
fn sound_starts_at_the_first_click_key_or_tap_and_stops_at_a_panic() {
    // A context that is started unasked shows that the browser's rule is in force.
    let host = Host::of(&PROBE.folder);
    host.rules().prelude = format!(
        "{EAVESDROP} globalThis.unasked = new AudioContext(); unasked.resume();
        addEventListener('pointerdown', () => globalThis.before ??= unasked.state, true);
        addEventListener('keydown', () => globalThis.before ??= unasked.state, true);"
    );
    let click: fn(&mut Browser) = |page| page.click_at([300.0, 100.0]);
    let key: fn(&mut Browser) = |page| page.tap_key("KeyA");
    let pages = Browser::each().map(|page| (page, click));
    let pages = pages.chain(Browser::each().map(|page| (page, key)));
    let tap = |page: &mut Browser| {
        page.set_screen(640, 480, true);
        page.tap([300.0, 100.0]);
    };
    for (mut page, begin) in pages.chain(Browser::each_with_touch().map(|page| (page, tap as _))) {
        page.open(&host.address);
        page.expect("tick > 10");
        assert_eq!(page.eval("'ear' in globalThis"), false);
        begin(&mut page);
        page.until(HEARS_THE_MUSIC);
        assert_ne!(page.eval("before"), "running");
        page.assert_no_errors();
        page.tap_key("KeyP");
        page.until("pitch() == 0");
    }
}

#[test]
fn sound_stops_while_the_page_is_hidden() {
    let page = &mut Browser::chromium_without_webgl();
    page.preload(EAVESDROP);
    page.open_probe("");
    page.tap_key("KeyA");
    page.until(HEARS_THE_MUSIC);
    assert_eq!(page.logged("warning"), [""; 0]);
    page.call("Target.createTarget", json!({"url": "about:blank"}));
    page.until("document.hidden && pitch() == 0");
    page.call("Page.bringToFront", json!({}));
    page.until(HEARS_THE_MUSIC);
}

/// Chromium cannot be given a gamepad from outside, so the page is given an imitation.
#[test]
fn a_gamepad_comes_is_pressed_and_goes() {
    let page = &mut Browser::chromium_without_webgl();
    page.open_probe("");
    page.eval(
        "navigator.getGamepads = () => [null, {
            buttons: Array.from({length: 17}, (_, index) => ({value: +(index == 14)})),
            axes: [0, 0, 0, -1],
        }]",
    );
    page.expect("pad && held == 'PadLeft,PadRightStickUp'");
    page.eval("navigator.getGamepads = () => [null, null]");
    page.expect("!pad && held.length == 0");
    page.assert_no_errors();
}
