//! A headless Chromium of a test's own, driven by its DevTools protocol over a pipe.

use base64::{Engine, prelude::BASE64_STANDARD};
use image::RgbImage;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, fs, thread};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);
const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --disable-quic --disable-sync \
    --disable-background-networking --disable-component-update --disable-dev-shm-usage \
    --autoplay-policy=document-user-activation-required";
const SOFTWARE_WEBGL: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader";

pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    calls: u64,
    session: Value,
    /// Holds the profile, and what is downloaded.
    pub folder: TempDir,
    /// What pages have logged, by level.
    log: Vec<(String, String)>,
}

impl Chromium {
    pub fn with_webgl() -> Self {
        Self::start(SOFTWARE_WEBGL)
    }

    pub fn without_webgl() -> Self {
        Self::start("--disable-gpu --disable-3d-apis")
    }

    fn start(flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        // The protocol is spoken on descriptors 3 and 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#])
            .arg(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
            .args(FLAGS.split(' ').chain(flags.split(' ')).chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, (sender, messages)) = (process.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut texts = BufReader::new(output).split(0).map_while(Result::ok);
            texts.try_for_each(|text| sender.send(serde_json::from_slice(&text).unwrap()))
        });

        let downloads = json!({"behavior": "allow", "downloadPath": folder.path()});
        let mut browser =
            Self { process, messages, calls: 0, session: Value::Null, folder, log: Vec::new() };
        browser.call("Browser.setDownloadBehavior", downloads);
        let mut tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        tab["flatten"] = true.into();
        browser.session = browser.call("Target.attachToTarget", tab)["sessionId"].take();
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.set_screen(640, 480, false);
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if !self.session.is_null() {
            call["sessionId"] = self.session.clone();
        }
        _ = self.process.stdin.as_ref().unwrap().write_all(format!("{call}\0").as_bytes());
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).unwrap_or_else(|why| {
                panic!("no answer to {method} ({why}); is `chromium`, or $CHROMIUM, installed?")
            });
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.note(&message);
        }
    }

    pub fn set_screen(&mut self, width: u32, height: u32, is_phone: bool) {
        let density = if is_phone { 2 } else { 1 };
        let screen = json!({
            "width": width, "height": height, "deviceScaleFactor": density, "mobile": is_phone,
        });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        let touch = json!({"enabled": is_phone, "maxTouchPoints": 5});
        self.call("Emulation.setTouchEmulationEnabled", touch);
    }

    /// Begins to load a page. Nothing of the last one is left by the time that this returns.
    pub fn open(&mut self, address: &str) {
        self.eval("globalThis.isOld = true");
        self.call("Page.navigate", json!({"url": address}));
        self.until("!globalThis.isOld");
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for<T>(&mut self, what: &str, mut find: impl FnMut(&mut Self) -> Option<T>) -> T {
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            match find(self) {
                Some(found) => return found,
                None => thread::sleep(Duration::from_millis(30)),
            }
        }
        let shown = self.eval("[document.title, document.body.innerText]");
        panic!("gave up waiting for {what}; the page shows {shown}, and the log {:#?}", self.log)
    }

    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        self.wait_for(condition, |page| (page.eval(condition) == true).then_some(()));
    }

    /// Takes from the log the lines of a level: "log", "warning" or "error".
    pub fn logged(&mut self, level: &str) -> Vec<String> {
        self.eval("0");
        self.log.extract_if(.., |line| line.0 == level).map(|line| line.1).collect()
    }

    #[track_caller]
    pub fn assert_no_errors(&mut self) {
        assert_eq!(self.logged("error"), [""; 0]);
        let warnings = self.logged("warning");
        assert!(warnings.iter().all(|line| !line.contains("GL_INVALID")), "{warnings:?}");
    }

    /// `kind` is "keyDown" or "keyUp", and `code` the web's name for the key's place.
    pub fn key(&mut self, kind: &str, code: &str) {
        let key = code.strip_prefix("Key").map_or(code.into(), str::to_lowercase);
        self.call("Input.dispatchKeyEvent", json!({"type": kind, "code": code, "key": key}));
    }

    pub fn tap_key(&mut self, code: &str) {
        ["keyDown", "keyUp"].into_iter().for_each(|kind| self.key(kind, code));
    }

    /// `kind` is "touchStart" or "touchMove" with all the fingers that are down, or "touchEnd".
    pub fn touch(&mut self, kind: &str, fingers: &[[f64; 2]]) {
        let points = (0..).zip(fingers).map(|(id, [x, y])| json!({"id": id, "x": x, "y": y}));
        let params = json!({"type": kind, "touchPoints": Vec::from_iter(points)});
        self.call("Input.dispatchTouchEvent", params);
    }

    pub fn mouse(&mut self, kind: &str, button: &str, [x, y]: [f64; 2]) {
        let params = json!({"type": kind, "button": button, "x": x, "y": y, "clickCount": 1});
        self.call("Input.dispatchMouseEvent", params);
    }

    pub fn click(&mut self, selector: &str) {
        let at = self.centre_of(selector);
        ["mousePressed", "mouseReleased"].into_iter().for_each(|kind| self.mouse(kind, "left", at));
    }

    pub fn centre_of(&mut self, selector: &str) -> [f64; 2] {
        let [x, y, width, height] = self.bounds_of(selector);
        assert!(width * height > 0.0, "{selector} does not show");
        [x + width / 2.0, y + height / 2.0]
    }

    pub fn bounds_of(&mut self, selector: &str) -> [f64; 4] {
        let find = format!("document.querySelector({selector:?}).getBoundingClientRect().toJSON()");
        let bounds = self.eval(&find);
        ["x", "y", "width", "height"].map(|part| bounds[part].as_f64().expect(selector))
    }

    /// Clicks a link, and gives the take that it downloads.
    pub fn download_take(&mut self, link: &str) -> PathBuf {
        self.click(link);
        self.wait_for("a download", |page| {
            let mut files = fs::read_dir(&page.folder).unwrap().map(|file| file.unwrap().path());
            let take = files.find(|file| file.extension().is_some_and(|ending| ending == "take"));
            take.filter(|take| take.metadata().is_ok_and(|facts| facts.len() > 0))
        })
    }

    /// Answers the page's file picker.
    pub fn pick(&mut self, file: &Path) {
        let picker = self.call("Runtime.evaluate", json!({"expression": "picker"}));
        let params = json!({"objectId": picker["result"]["objectId"], "files": [file]});
        self.call("DOM.setFileInputFiles", params);
    }

    /// It is also kept in `target/tmp/browser`, to be looked at.
    pub fn screenshot(&mut self, name: &str) -> RgbImage {
        let shot = self.call("Page.captureScreenshot", json!({}));
        let png = BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(format!("{name}.png")), &png).unwrap();
        image::load_from_memory(&png).unwrap().into_rgb8()
    }

    fn note(&mut self, message: &Value) {
        let about = &message["params"];
        let (level, words) = match message["method"].as_str() {
            Some("Runtime.consoleAPICalled") => (&about["type"], &about["args"][0]["value"]),
            Some("Log.entryAdded") => (&about["entry"]["level"], &about["entry"]["text"]),
            Some("Runtime.exceptionThrown") => (&json!("error"), about),
            _ => return,
        };
        let [level, words] = [level, words].map(|v| v.as_str().map_or(v.to_string(), String::from));
        self.log.push((level, words));
    }
}

impl Drop for Chromium {
    /// It ends, with all its processes, when its pipe closes.
    fn drop(&mut self) {
        self.process.stdin = None;
        _ = self.process.wait();
    }
}
