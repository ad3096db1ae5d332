//! A headless Chromium of a test's own, driven by its DevTools protocol over a pipe.

use crate::browser::{Driver, PATIENCE};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::{env, thread};

const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --disable-quic --disable-sync \
    --disable-background-networking --disable-component-update --disable-dev-shm-usage \
    --autoplay-policy=document-user-activation-required";
const SOFTWARE_WEBGL: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader";

pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    calls: u64,
    session: Value,
    /// What pages have logged, by level.
    log: Vec<(String, String)>,
}

impl Chromium {
    pub fn start(folder: &Path, has_webgl: bool) -> Self {
        let flags = if has_webgl { SOFTWARE_WEBGL } else { "--disable-gpu --disable-3d-apis" };
        let is_root = folder.metadata().unwrap().uid() == 0;
        // The protocol is spoken on descriptors 3 and 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#])
            .arg(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
            .args(FLAGS.split(' ').chain(flags.split(' ')).chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", folder.join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, (sender, messages)) = (process.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut texts = BufReader::new(output).split(0).map_while(Result::ok);
            texts.try_for_each(|text| sender.send(serde_json::from_slice(&text).unwrap()))
        });

        let downloads = json!({"behavior": "allow", "downloadPath": folder});
        let mut browser =
            Self { process, messages, calls: 0, session: Value::Null, log: Vec::new() };
        browser.call("Browser.setDownloadBehavior", downloads);
        let mut tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        tab["flatten"] = true.into();
        browser.session = browser.call("Target.attachToTarget", tab)["sessionId"].take();
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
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

impl Driver for Chromium {
    fn call(&mut self, method: &str, params: Value) -> Value {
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
                // A page may go while it is being asked something.
                let may_fail = method == "Runtime.evaluate";
                assert!(may_fail || message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.note(&message);
        }
    }

    fn set_screen(&mut self, width: u32, height: u32, is_phone: bool) {
        let density = if is_phone { 2 } else { 1 };
        let screen = json!({
            "width": width, "height": height, "deviceScaleFactor": density, "mobile": is_phone,
        });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        let touch = json!({"enabled": is_phone, "maxTouchPoints": 5});
        self.call("Emulation.setTouchEmulationEnabled", touch);
    }

    fn navigate(&mut self, address: &str) {
        self.call("Page.navigate", json!({"url": address}));
    }

    fn eval(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    fn key(&mut self, kind: &str, code: &str) {
        let key = code.strip_prefix("Key").map_or(code.into(), str::to_lowercase);
        let mut event = json!({"type": kind, "code": code, "key": key});
        // These would work a button or scroll, if the page let them.
        if let Some((_, number)) =
            [("Space", 32), ("PageDown", 34), ("ArrowDown", 40)].iter().find(|it| it.0 == code)
        {
            event["windowsVirtualKeyCode"] = json!(number);
        }
        if code == "Space" {
            (event["key"], event["text"]) =
                (json!(" "), json!(if kind == "keyDown" { " " } else { "" }));
        }
        self.call("Input.dispatchKeyEvent", event);
    }

    fn touch(&mut self, kind: &str, fingers: &[[f64; 2]]) {
        let points = (0..).zip(fingers).map(|(id, [x, y])| json!({"id": id, "x": x, "y": y}));
        let params = json!({"type": kind, "touchPoints": Vec::from_iter(points)});
        self.call("Input.dispatchTouchEvent", params);
    }

    fn mouse(&mut self, kind: &str, button: &str, [x, y]: [f64; 2]) {
        let params = json!({"type": kind, "button": button, "x": x, "y": y, "clickCount": 1});
        self.call("Input.dispatchMouseEvent", params);
    }

    fn wheel(&mut self, [x, y]: [f64; 2], down: i32) {
        let wheel = json!({"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": down});
        self.call("Input.dispatchMouseEvent", wheel);
    }

    fn pick(&mut self, file: &Path) {
        let picker = self.call("Runtime.evaluate", json!({"expression": "picker"}));
        let params = json!({"objectId": picker["result"]["objectId"], "files": [file]});
        self.call("DOM.setFileInputFiles", params);
    }

    fn log(&mut self) -> Vec<(String, String)> {
        self.eval("0");
        std::mem::take(&mut self.log)
    }

    fn png(&mut self) -> Value {
        self.call("Page.captureScreenshot", json!({}))["data"].take()
    }
}

impl Drop for Chromium {
    /// It ends, with all its processes, when its pipe closes.
    fn drop(&mut self) {
        self.process.stdin = None;
        _ = self.process.wait();
    }
}
