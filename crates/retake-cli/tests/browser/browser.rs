//! One tab of any browser. Its keys, mouse and fingers are ones that the page takes for a player's.

use crate::{chromium::Chromium, webdriver::WebDriver};
use base64::{Engine, prelude::BASE64_STANDARD};
use image::RgbImage;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, thread};
use tempfile::TempDir;

pub const PATIENCE: Duration = Duration::from_secs(60);

/// What each way of driving a browser does for itself.
pub trait Driver {
    /// A call of the driver's own protocol.
    fn call(&mut self, method: &str, params: Value) -> Value;
    fn navigate(&mut self, address: &str);
    /// Null if it throws.
    fn eval(&mut self, script: &str) -> Value;
    fn set_screen(&mut self, width: u32, height: u32, is_phone: bool);
    /// `kind` is "keyDown" or "keyUp", and `code` the web's name for the key's place.
    fn key(&mut self, kind: &str, code: &str);
    /// `kind` is "mouseMoved", "mousePressed" or "mouseReleased".
    fn mouse(&mut self, kind: &str, button: &str, at: [f64; 2]);
    fn wheel(&mut self, at: [f64; 2], down: i32);
    /// `kind` is "touchStart" or "touchMove" with all the fingers that are down, or "touchEnd".
    fn touch(&mut self, kind: &str, fingers: &[[f64; 2]]);
    /// Answers the page's file picker.
    fn pick(&mut self, file: &Path);
    /// Takes what has been logged since the last call, by level.
    fn log(&mut self) -> Vec<(String, String)>;
    /// In base 64.
    fn png(&mut self) -> Value;
}

pub struct Browser {
    pub name: String,
    driver: Box<dyn Driver>,
    log: Vec<(String, String)>,
    /// Holds the profile, and what is downloaded.
    pub folder: TempDir,
}

impl std::ops::Deref for Browser {
    type Target = dyn Driver;

    fn deref(&self) -> &Self::Target {
        &*self.driver
    }
}

impl std::ops::DerefMut for Browser {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.driver
    }
}

impl Browser {
    /// Each that is asked for, one at a time. Chromium has no WebGL here, as imitating it is slow.
    pub fn each() -> impl Iterator<Item = Self> {
        Self::names().into_iter().map(|name| Self::start(&name, false))
    }

    pub fn each_with_webgl() -> impl Iterator<Item = Self> {
        Self::names().into_iter().map(|name| Self::start(&name, true))
    }

    /// The driver of WebKitGTK has no fingers.
    pub fn each_with_touch() -> impl Iterator<Item = Self> {
        Self::names()
            .into_iter()
            .filter(|name| name != "webkit")
            .map(|name| Self::start(&name, false))
    }

    pub fn chromium() -> Self {
        Self::start("chromium", true)
    }

    pub fn chromium_without_webgl() -> Self {
        Self::start("chromium", false)
    }

    fn names() -> Vec<String> {
        env::var("RETAKE_BROWSERS")
            .unwrap_or("chromium".into())
            .split(',')
            .map(String::from)
            .collect()
    }

    fn start(name: &str, has_webgl: bool) -> Self {
        println!("In {name}:");
        let folder = tempfile::tempdir().unwrap();
        let mut driver: Box<dyn Driver> = match name {
            "chromium" => Box::new(Chromium::start(folder.path(), has_webgl)),
            "firefox" => Box::new(WebDriver::firefox(folder.path())),
            "webkit" => Box::new(WebDriver::webkit(folder.path())),
            _ => panic!("RETAKE_BROWSERS takes chromium, firefox and webkit, not `{name}`"),
        };
        driver.set_screen(640, 480, false);
        Self { name: name.into(), driver, log: Vec::new(), folder }
    }

    /// Begins to load a page. Nothing of the last one is left by the time that this returns.
    pub fn open(&mut self, address: &str) {
        self.leave(|page| page.navigate(address));
    }

    /// Clicks a link, and waits likewise.
    pub fn follow(&mut self, link: &str) {
        self.leave(|page| page.click(link));
    }

    fn leave(&mut self, go: impl FnOnce(&mut Self)) {
        let log = self.driver.log();
        self.log.extend(log);
        self.eval("globalThis.isOld = true");
        go(self);
        self.until("!globalThis.isOld");
    }

    #[track_caller]
    pub fn wait_for<T>(&mut self, what: &str, mut find: impl FnMut(&mut Self) -> Option<T>) -> T {
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            match find(self) {
                Some(found) => return found,
                None => thread::sleep(Duration::from_millis(50)),
            }
        }
        let (shown, log) =
            (self.eval("[document.title, document.body.innerText]"), self.driver.log());
        panic!(
            "{} gave up waiting for {what}; the page shows {shown}, and the log {:#?}",
            self.name,
            [&self.log, &log]
        )
    }

    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        self.wait_for(condition, |page| (page.eval(condition) == true).then_some(()));
    }

    /// Takes from the log the lines of a level: "log", "warning" or "error".
    pub fn logged(&mut self, level: &str) -> Vec<String> {
        let log = self.driver.log();
        self.log.extend(log);
        self.log.extract_if(.., |line| line.0 == level).map(|line| line.1).collect()
    }

    #[track_caller]
    pub fn assert_no_errors(&mut self) {
        assert_eq!(self.logged("error"), [""; 0]);
        let warnings = self.logged("warning");
        assert!(warnings.iter().all(|line| !line.contains("GL_INVALID")), "{warnings:?}");
    }

    pub fn tap_key(&mut self, code: &str) {
        ["keyDown", "keyUp"].into_iter().for_each(|kind| self.key(kind, code));
    }

    pub fn tap(&mut self, at: [f64; 2]) {
        self.touch("touchStart", &[at]);
        self.touch("touchEnd", &[]);
    }

    pub fn click_at(&mut self, at: [f64; 2]) {
        ["mousePressed", "mouseReleased"].into_iter().for_each(|kind| self.mouse(kind, "left", at));
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        let at = self.centre_of(selector);
        self.click_at(at);
    }

    #[track_caller]
    pub fn centre_of(&mut self, selector: &str) -> [f64; 2] {
        let [x, y, width, height] = self.bounds_of(selector);
        assert!(width * height > 0.0, "{selector} does not show");
        [x + width / 2.0, y + height / 2.0]
    }

    #[track_caller]
    pub fn bounds_of(&mut self, selector: &str) -> [f64; 4] {
        let find = format!("document.querySelector({selector:?}).getBoundingClientRect().toJSON()");
        let bounds = self.eval(&find);
        ["x", "y", "width", "height"].map(|part| bounds[part].as_f64().expect(selector))
    }

    /// Clicks a link, and gives the take that it saves.
    pub fn download_take(&mut self, link: &str) -> PathBuf {
        // WebKit's small browser would ask where to put it, and take room from the page for a bar.
        if self.name == "webkit" {
            self.eval(&format!(
                "document.querySelector({link:?}).onclick = it => it.preventDefault()"
            ));
        }
        self.click(link);
        if self.name == "webkit" {
            let read = format!(
                "fetch(document.querySelector({link:?}).href).then(it => it.arrayBuffer())"
            );
            let bytes = self.eval(&format!("{read}.then(it => [...new Uint8Array(it)])"));
            let bytes: Vec<u8> = serde_json::from_value(bytes).unwrap();
            fs::write(self.folder.path().join("saved.take"), bytes).unwrap();
        }
        self.wait_for("a download", |page| {
            let mut files = fs::read_dir(&page.folder).unwrap().map(|file| file.unwrap().path());
            let take = files.find(|file| file.extension().is_some_and(|ending| ending == "take"));
            take.filter(|take| take.metadata().is_ok_and(|facts| facts.len() > 0))
        })
    }

    /// Has Chromium run a script at the start of each page.
    pub fn preload(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
    }

    /// It is also kept in `target/tmp/browser`, to be looked at.
    pub fn screenshot(&mut self, name: &str) -> RgbImage {
        let png = BASE64_STANDARD.decode(self.png().as_str().unwrap()).unwrap();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser").join(&self.name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(format!("{name}.png")), &png).unwrap();
        image::load_from_memory(&png).unwrap().into_rgb8()
    }
}
