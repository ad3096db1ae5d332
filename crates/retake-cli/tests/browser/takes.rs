//! Saving takes, playing them behind a bar, and files that cannot be played.

use crate::{Browser, Host, PROBE};
use std::fs;

/// Plays the probe until it has typed `a` and then `d`, with a second around each, and saves that.
fn record(page: &mut Browser) -> std::path::PathBuf {
    page.open_probe("");
    for key in ["", "KeyA", "KeyD"] {
        key.split_terminator(' ').for_each(|key| page.tap_key(key));
        let tick = page.state()["tick"].take();
        page.expect(&format!("tick > {tick} + 60"));
    }
    page.click("#opener");
    page.download_take("#save")
}

#[test]
fn a_take_has_a_bar_to_pause_scrub_take_over_and_leave_by() {
    for mut page in Browser::each() {
        let (take, host) = (record(&mut page), Host::of(&PROBE.folder));
        assert_eq!(page.eval("bar.hidden"), true);
        page.tap_key("KeyC");
        page.expect("typed == 'adc'");
        page.pick(&take);
        page.expect("typed == 'ad' && scrub.value == scrub.max && pause.ariaLabel == 'Play' && notice.hidden");
        assert!(page.eval("clock.textContent").as_str().unwrap().starts_with("Replay 0:"));
        page.screenshot("replay");

        let [x, y, _, height] = page.bounds_of("#scrub");
        page.click_at([x + 12.0, y + height / 2.0]);
        page.expect("typed == '' && tick < 60 || scrub.value == 0");
        page.click("#pause");
        page.expect("tick > 0 && pause.ariaLabel == 'Pause'");
        page.tap_key("Space");
        page.until("pause.ariaLabel == 'Play'");
        page.click_at([x + 20.0, y + height / 2.0]);
        page.expect("typed == '' && tick + 1 == scrub.value");
        let paused = page.state();
        page.tap_key("KeyX");
        std::thread::sleep(std::time::Duration::from_millis(300));
        assert_eq!(page.state(), paused);

        page.click("#take-over");
        page.tap_key("KeyY");
        page.expect("typed == 'y' && bar.hidden");
        assert_eq!(page.logged("warning"), [""; 0]);
        page.assert_no_errors();

        // What was taken over is a take of its own, from the very start.
        fs::remove_file(&take).unwrap();
        page.click("#opener");
        let branched = fs::read(page.download_take("#save")).unwrap();
        host.rules().files.insert("new.take".into(), branched);
        page.open(&format!("{}?replay=new.take&mute", host.address));
        page.expect("typed == 'y' && scrub.value == scrub.max");
        assert_eq!(page.logged("warning"), [""; 0]);
        page.follow("#leave");
        page.expect("tick > 0 && typed == '' && bar.hidden && location.search == '?mute='");
    }
}

#[test]
fn a_file_that_cannot_be_played_is_refused_and_the_game_goes_on() {
    let files = walkdir::WalkDir::new(format!("{}/tests/golden", crate::site::ROOT));
    let mut files = files.sort_by_file_name().into_iter().map(|file| file.unwrap().into_path());
    let other = files.find(|file| file.extension().is_some_and(|it| it == "take")).unwrap();
    for mut page in Browser::each() {
        page.open_probe("");
        let mut typed = String::new();
        for (file, words) in [
            (PROBE.folder.join("index.html"), "`index.html` is not"),
            (other.canonicalize().unwrap(), "is a take of another game"),
        ] {
            page.pick(&file);
            assert!(page.notice().contains(words), "{}", page.notice());
            page.screenshot("refused");
            page.click("#go-on");
            page.tap_key("KeyA");
            typed.push('a');
            page.expect(&format!("typed == '{typed}' && notice.hidden"));
        }
    }
}

#[test]
fn starting_again_leaves_a_wrong_address_behind() {
    for mut page in Browser::each() {
        for (query, words) in [
            ("seed=abc", "a whole number"),
            ("replay=missing.take", "404"),
            ("replay=index.html", "is not"),
            ("headless", "needs `ticks`"),
        ] {
            page.open(&format!("{}?{query}&from=mail", PROBE.address));
            assert!(page.notice().contains(words));
            page.follow("#again");
            page.expect("tick > 0 && notice.hidden && location.search == '?from=mail'");
        }
    }
}

#[test]
fn a_failure_shows_on_the_page_and_its_take_fails_again() {
    for mut page in Browser::each() {
        for (key, words) in [
            ("KeyO", "has stopped"),
            ("KeyM", "did you mean `bomb.png`?"),
            ("KeyP", "<i>pressed</i>"),
        ] {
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
        page.follow("#again");
        page.expect("tick > 0");
        page.pick(&take);
        let notice = page.notice();
        assert!(notice.contains("<i>pressed</i>"), "{notice}");
    }
}
