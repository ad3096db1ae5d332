//! Keys, mouse, fingers and gamepads, and the sound that they let begin.

use crate::Chromium;
use retake::input::Key;
use serde_json::json;

/// Passes all that the page plays through an analyser too.
const EAVESDROP: &str = "{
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
const HEARS_THE_MUSIC: &str = "ear.context.state == 'running' && Math.abs(pitch() - 1000) < 30";

#[test]
fn keys_and_the_mouse_reach_the_game() {
    let page = &mut Chromium::without_webgl();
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

    // The picture is 1.25 times its size, between bars of 100.
    page.mouse("mousePressed", "right", [300.0, 500.0]);
    page.expect("held == 'MouseRight' && pointer == '160,400'");
    page.mouse("mouseReleased", "right", [300.0, 500.0]);
    let wheel = json!({"type": "mouseWheel", "x": 300, "y": 500, "deltaX": 0, "deltaY": 200});
    page.call("Input.dispatchMouseEvent", wheel);
    page.expect("held.length == 0 && wheel == 2");
    assert_eq!(page.bounds_of("#controls")[3], 0.0, "touch controls show with no touch screen");
    page.assert_no_errors();
}

#[test]
fn input_methods_pasting_cursors_and_folders_work_in_a_page() {
    const PASTE: &str = "{
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', 'one\\r\\ntwo\\n');
        document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData}));
    }";
    let page = &mut Chromium::without_webgl();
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
fn a_phone_fits_the_game_and_has_buttons_for_its_controls() {
    let page = &mut Chromium::with_webgl();
    for (name, width, height) in [("upright", 390, 780), ("wide", 780, 390)] {
        page.set_screen(width, height, true);
        page.open_probe("");
        let [_, _, stage_width, stage_height] = page.bounds_of("#stage");
        assert_eq!(stage_width, f64::from(width));
        assert_eq!(page.eval("document.documentElement.scrollHeight"), height);
        assert_eq!(page.eval("buttons.innerText"), "jump\n<u>duck");

        let ([x, y], jump) = (page.centre_of("#pads div"), page.centre_of("#buttons div"));
        page.touch("touchStart", &[[x - 50.0, y]]);
        page.expect("held == 'Left' && fingers == 0");
        page.touch("touchStart", &[[x - 50.0, y], jump]);
        page.touch("touchMove", &[[x + 40.0, y - 40.0], jump]);
        page.expect("held == 'Space,Right,Up'");
        page.screenshot(&format!("phone-{name}"));
        page.touch("touchEnd", &[]);
        page.expect("held.length == 0");

        page.touch("touchStart", &[[stage_width / 2.0, stage_height / 2.0]]);
        page.expect("fingers == 1 && held == 'MouseLeft' && Math.abs(pointer[1] - 240) < 3");
        page.touch("touchEnd", &[]);
        page.expect("fingers == 0 && held.length == 0");
    }
    page.assert_no_errors();
}

#[test]
fn sound_starts_at_the_first_key_or_tap_and_stops_when_hidden_or_at_a_panic() {
    for is_phone in [false, true] {
        let page = &mut Chromium::without_webgl();
        page.set_screen(640, 480, is_phone);
        page.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": EAVESDROP}));
        page.open_probe("");
        assert_eq!(page.eval("'ear' in globalThis"), false);
        if is_phone {
            page.touch("touchStart", &[[300.0, 100.0]]);
            page.touch("touchEnd", &[]);
        } else {
            page.tap_key("KeyA");
        }
        page.until(HEARS_THE_MUSIC);
        assert_eq!(page.logged("warning"), [""; 0]);
        page.assert_no_errors();
        page.call("Target.createTarget", json!({"url": "about:blank"}));
        page.until("document.hidden && pitch() == 0");
        page.call("Page.bringToFront", json!({}));
        page.until(HEARS_THE_MUSIC);
        page.tap_key("KeyP");
        page.until("pitch() == 0");
    }
}

/// Chromium cannot be given a gamepad from outside, so the page is given an imitation.
#[test]
fn a_gamepad_comes_is_pressed_and_goes() {
    let page = &mut Chromium::without_webgl();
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
