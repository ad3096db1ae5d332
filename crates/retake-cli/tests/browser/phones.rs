//! Touch buttons, and a phone's keyboard.

use crate::Browser;
use serde_json::json;

impl Browser {
    /// The labels of the touch buttons that show.
    pub fn thumbs(&mut self) -> String {
        let shown = "[...document.querySelectorAll('.touch .thumb:not(.idle)')]";
        self.eval(&format!("{shown}.map(it => it.ariaLabel).sort().join()"))
            .as_str()
            .unwrap()
            .into()
    }

    #[track_caller]
    pub fn expect_thumbs(&mut self, labels: &str) {
        self.wait_for(&format!("the buttons `{labels}`"), |page| {
            (page.thumbs() == labels).then_some(())
        });
    }

    #[track_caller]
    pub fn thumb(&mut self, label: &str) -> [f64; 2] {
        self.centre_of(&format!(".thumb[aria-label='{label}']"))
    }

    /// Where on the page a point of the game's screen is.
    pub fn on_page(&mut self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [left, top, ..] = self.bounds_of("#stage");
        let [across, down, scale] = ["left", "top", "scale"].map(|name| {
            self.eval(&format!("parseFloat(stage.style.getPropertyValue('--{name}'))"))
                .as_f64()
                .unwrap()
        });
        [left + across + x * scale, top + down + y * scale]
    }

    /// Each button is large enough, is within these margins, and is off the picture and the others.
    #[track_caller]
    pub fn check_thumbs(&mut self, margin: u32) {
        let faults = self.eval(&format!(
            "{{ const all = [...document.querySelectorAll('#stage, #opener, :not(#stage) > .thumb:not(.idle)')];
            const boxes = all.map(it => it.getBoundingClientRect());
            const meet = (a, b) => a != b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            const isOut = it => Math.min(it.left, it.top, innerWidth - it.right, innerHeight - it.bottom) < {margin};
            const isBad = it => Math.min(it.width, it.height) < 44 || isOut(it) || boxes.some(other => meet(it, other));
            all.filter((_, at) => isBad(boxes[at])).map(it => it.ariaLabel) }}"
        ));
        assert_eq!(faults, json!([]));
    }

    /// Firefox's window is at least 500 wide, and is known for a touch screen only once it is touched.
    fn open_probe_by_touch(&mut self, width: u32, height: u32, query: &str) {
        let least = if self.name == "chromium" { 0 } else { 500 };
        self.set_screen(width.max(least), height, true);
        self.open_probe(query);
        if self.name != "chromium" {
            self.tap([200.0, 200.0]);
        }
        self.until("!!document.querySelector('.touch .thumb')");
    }
}

#[test]
fn buttons_show_for_what_the_game_asks_about_and_work_under_several_fingers() {
    for mut page in Browser::each_with_touch() {
        for (name, width, height) in [("upright", 360, 640), ("sideways", 640, 360)] {
            page.open_probe_by_touch(width, height, "");
            page.expect_thumbs("Jump,Move");
            page.check_thumbs(0);
            assert_eq!(page.eval("document.documentElement.scrollHeight"), height);

            let ([x, y], jump) = (page.thumb("Move"), page.thumb("Jump"));
            page.touch("touchStart", &[[x - 45.0, y]]);
            page.expect("held == 'Left' && fingers == 0");
            page.touch("touchStart", &[[x - 45.0, y], jump]);
            page.touch("touchMove", &[[x + 35.0, y - 35.0], jump]);
            page.expect("held == 'Space,Right,Up'");
            page.touch("touchEnd", &[]);
            page.expect("held.length == 0");

            page.expect_thumbs("<u>duck,Jump,Move");
            let (duck, wanted) = (page.thumb("<u>duck"), page.on_page([560.0, 120.0]));
            assert!((duck[0] - wanted[0]).hypot(duck[1] - wanted[1]) < 2.0, "{duck:?}");
            page.touch("touchStart", &[duck]);
            page.expect("ducks && fingers == 0");
            page.touch("touchEnd", &[]);

            let middle = page.on_page([320.0, 240.0]);
            page.touch("touchStart", &[middle]);
            page.expect("fingers == 1 && held == 'MouseLeft' && Math.hypot(pointer[0] - 320, pointer[1] - 240) < 6");
            page.touch("touchEnd", &[]);
            for jumps in 2..=3 {
                page.tap(jump);
                page.expect(&format!("jumps == {jumps}"));
            }
            page.expect_thumbs("<u>duck,Jump,Lean,Move");
            let [x, y] = page.thumb("Lean");
            page.touch("touchStart", &[[x + 24.0, y]]);
            page.expect("lean[0] > 0.4 && lean[0] < 0.8 && Math.abs(lean[1]) < 0.1");
            page.screenshot(&format!("probe-{name}"));
            page.touch("touchEnd", &[]);
            page.expect("lean == '0,0' && held.length == 0");
            page.tap_key("KeyQ");
            page.notice();
            page.eval("localStorage.clear()");
        }
        page.assert_no_errors();
    }
}

#[test]
fn a_game_that_captures_the_cursor_locks_a_mouse_and_never_a_finger() {
    for mut page in Browser::each_with_touch() {
        page.open_probe_by_touch(390, 844, "captured");
        page.tap([200.0, 300.0]);
        let [x, y] = page.thumb("Move");
        for (across, key) in [(-45.0, "Left"), (45.0, "Right")] {
            page.touch("touchStart", &[[x + across, y]]);
            page.expect(&format!("held == '{key}' && !document.pointerLockElement"));
            page.touch("touchEnd", &[]);
        }
    }
    // WebKit's small browser never grants the lock to a driven page.
    for mut page in Browser::each().filter(|page| page.name != "webkit") {
        page.open_probe("captured");
        page.click_at([200.0, 300.0]);
        page.until("document.pointerLockElement == stage");
    }
}

#[test]
fn the_menu_and_a_notice_are_whole_on_a_phone_either_way_up() {
    let cut_off = "[...document.querySelectorAll('a, button')].filter(it => {
        const box = it.getBoundingClientRect();
        return it.scrollWidth > it.clientWidth || box.left < 0 || box.right > innerWidth || box.bottom > innerHeight;
    }).map(it => it.textContent)";
    for mut page in Browser::each_with_touch() {
        for (name, width, height) in [("upright", 360, 640), ("sideways", 640, 360)] {
            page.open_probe_by_touch(width, height, "");
            let opener = page.centre_of("#opener");
            page.tap(opener);
            page.until("menu.open");
            page.screenshot(&format!("menu-{name}"));
            assert_eq!(page.eval(cut_off), json!([]));
            page.tap(opener);
            page.until("!menu.open");
            page.tap_key("KeyM");
            assert!(page.notice().starts_with("Error: cannot load `bomm.png`"));
            page.screenshot(&format!("notice-{name}"));
            assert_eq!(page.eval(cut_off), json!([]));
        }
    }
}

#[test]
fn nothing_is_under_a_notch() {
    let page = &mut Browser::chromium_without_webgl();
    let insets = json!({"top": 40, "left": 40, "right": 40, "bottom": 40});
    page.call("Emulation.setSafeAreaInsetsOverride", json!({"insets": insets}));
    for (width, height) in [(390, 844), (844, 390)] {
        page.open_probe_by_touch(width, height, "");
        page.check_thumbs(40);
    }
}

/// There is no real keyboard to see, so this checks what a phone needs to open one, and plays its part.
#[test]
fn a_tap_on_a_text_field_gives_a_real_one_the_focus() {
    let page = &mut Browser::chromium_without_webgl();
    page.open_probe_by_touch(360, 640, "");
    page.tap_key("KeyT");
    page.expect("typed == 't' && document.activeElement == typing");
    page.eval("typing.onfocus = () => globalThis.within = window.event && touchEnds");
    page.eval("globalThis.touchEnds = 0; addEventListener('touchend', () => touchEnds++, true)");
    let field = page.on_page([200.0, 120.0]);
    page.tap(field);
    page.until("within == 1 && document.activeElement == typing");
    page.call("Input.insertText", json!({"text": "ea"}));
    page.expect("typed == 'tea'");
    page.assert_no_errors();
}
