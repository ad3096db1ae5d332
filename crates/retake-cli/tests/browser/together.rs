//! A match of Rocks between two browsers and a native player.

use crate::browser::Browser;
use crate::site::Tool;
use serde_json::{Value, json};
use std::path::Path;
use std::process::{Child, Command, Stdio};

const SEATS: &str =
    "[...document.querySelectorAll('#room-seats li')].map(it => it.textContent).join()";

/// Rocks as the tool has built it for this machine, with no window. It is ended when this is dropped.
struct Native(Child);

impl Native {
    fn start(args: &[&str]) -> Self {
        let rocks = Path::new(env!("CARGO_BIN_EXE_retake")).with_file_name("examples/rocks");
        let mut command = Command::new(rocks);
        command.args(["--headless", "--stats"]).args(args).current_dir(crate::site::ROOT);
        Self(command.stdout(Stdio::piped()).spawn().unwrap())
    }

    fn stats(mut self) -> Value {
        serde_json::from_reader(self.0.stdout.take().unwrap()).unwrap()
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Puts another tab in front.
fn hide(page: &mut Browser) -> Value {
    let tab = page.call("Target.createTarget", json!({"url": "about:blank"}));
    page.until("document.hidden");
    tab
}

#[test]
fn two_browsers_and_a_native_player_end_on_one_checksum_though_tabs_hide_and_reload() {
    let mut tool =
        Tool::start(&["--workspace", "--example=rocks", "--features=retake/net", "--port=0"]);
    let served = std::iter::repeat_with(|| tool.next_line()).find(|line| line.starts_with("Play"));
    let address = served.unwrap().split(' ').nth(3).unwrap().to_owned();
    let [mut host, mut guest] = [(); 2].map(|()| Browser::chromium_without_webgl());
    // Small, since all is drawn without a GPU.
    for page in [&mut host, &mut guest] {
        page.set_screen(500, 560, false);
    }

    host.open(&format!("{address}?stats&fps=2&ticks=900"));
    host.until("!invite.hidden");
    host.screenshot("together-invite");
    host.click("#invite");
    host.until(&format!("{SEATS}.startsWith('Player 1 (you)host,Empty')"));
    let link = host.eval("document.getElementById('room-link').value");
    let code = link.as_str().unwrap().strip_prefix(&format!("{address}#join=")).unwrap();

    guest.open(&format!("{address}?fps=2#join=WRONG"));
    guest.until("room.innerText.includes('the code is wrong')");
    let tab = hide(&mut host);
    guest.open(&format!("{address}?stats&fps=2"));
    guest.until("!invite.hidden");
    guest.click("#opener");
    guest.click("#join");
    guest.until("document.activeElement.id == 'room-code'");
    guest.call("Input.insertText", json!({"text": link}));
    guest.click("#room-asking .main");
    guest.until(&format!("{SEATS}.includes('Player 2 (you)')"));
    guest.click("#room-copy");
    guest.until("document.getElementById('room-copy').textContent == 'Copied'");
    guest.click("#room-leave");
    guest.until("room.hidden && !invite.hidden && !location.hash");
    host.until(&format!("{SEATS}.startsWith('Player 1 (you)host,Empty')"));
    guest.open(&format!("{address}?stats&fps=2&anew#join={code}"));
    guest.until(&format!("{SEATS}.includes('Player 2 (you)')"));
    guest.click("#room-name");
    guest.call("Input.insertText", json!({"text": "<img src=x>"}));
    let relay = host.eval("retakeRoom.relay()");
    let take = host.folder.path().join("match.take").display().to_string();
    let native = Native::start(&[
        "--relay",
        relay.as_str().unwrap(),
        "--code",
        code,
        "--name",
        "Ada",
        "--record",
        &take,
    ]);
    host.until(&format!("/<img src=x>\\d+ ms,Ada\\d+ ms,Empty/.test({SEATS})"));
    host.call("Target.closeTarget", tab);
    host.until("!document.hidden");
    host.screenshot("together-room");

    host.click("#room-start");
    for page in [&mut host, &mut guest] {
        page.until("room.hidden");
        page.key("keyDown", "Space");
        page.key("keyDown", "ArrowLeft");
    }
    guest.screenshot("together-match");
    guest.open(&format!("{address}?stats&fps=2&again#join={code}"));
    guest.until("game.classList.contains('match') && room.hidden");
    // The match must reach its end with neither in sight.
    hide(&mut host);
    hide(&mut guest);

    let ends =
        [native.stats(), host.stats(), guest.stats(), Native::start(&["--replay", &take]).stats()];
    for end in &ends {
        assert_eq!((&end["ticks"], &end["checksum"]), (&json!(900), &ends[0]["checksum"]));
    }
    host.assert_no_errors();
}
