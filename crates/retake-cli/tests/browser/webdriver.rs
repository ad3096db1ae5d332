//! A Firefox or a WebKit of a test's own, with a display and a sound server of its own, driven by WebDriver.

use crate::browser::{Driver, PATIENCE};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, path::Path, thread};

/// What WebDriver calls the keys that are no letter.
const KEYS: [(&str, &str); 8] = [
    ("Space", " "),
    ("Backspace", "\u{e003}"),
    ("Escape", "\u{e00c}"),
    ("PageDown", "\u{e00f}"),
    ("ArrowLeft", "\u{e012}"),
    ("ArrowRight", "\u{e014}"),
    ("ArrowDown", "\u{e015}"),
    ("F11", "\u{e03b}"),
];

pub struct WebDriver {
    /// The driver, the display and the sound server.
    processes: [Child; 3],
    port: u16,
    session: String,
    fingers: usize,
}

impl WebDriver {
    pub fn firefox(folder: &Path) -> Self {
        let prefs = json!({
            "media.autoplay.default": 1,
            "media.autoplay.block-webaudio": true,
            "webgl.force-enabled": true,
            "dom.w3c_touch_events.enabled": 1,
            "browser.download.folderList": 2,
            "browser.download.dir": folder,
            "browser.download.alwaysOpenPanel": false,
        });
        let mut driver = Command::new(env::var_os("GECKODRIVER").unwrap_or("geckodriver".into()));
        Self::start(
            driver.arg("--websocket-port=0"),
            json!({"moz:firefoxOptions": {"prefs": prefs}}),
            folder,
        )
    }

    pub fn webkit(folder: &Path) -> Self {
        let options = json!({"args": ["--automation", "--autoplay-policy=deny"]});
        let mut driver = Command::new("WebKitWebDriver");
        Self::start(&mut driver, json!({"webkitgtk:browserOptions": options}), folder)
    }

    fn start(driver: &mut Command, mut wanted: Value, folder: &Path) -> Self {
        let mut display = Command::new("Xvfb");
        display.args("-displayfd 1 -screen 0 1400x1200x24 -nolisten tcp".split(' '));
        let mut display = display
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let number =
            BufReader::new(display.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        // With no sound device, a browser never lets sound run.
        let (socket, mut sound) =
            (folder.join("sound").display().to_string(), Command::new("pulseaudio"));
        sound.args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "-L",
            "module-null-sink norewinds=1",
            "-L",
        ]);
        sound.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={socket}"));
        sound.envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder))).stderr(Stdio::null());
        let sound = sound.spawn().expect("PulseAudio is installed");
        driver.env("PULSE_SERVER", format!("unix:{socket}"));
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        driver
            .arg(format!("--port={port}"))
            .env("DISPLAY", format!(":{number}"))
            .env("HOME", folder);
        let driver = driver.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let processes = [driver.expect("the driver is installed, as by .ci/web"), display, sound];
        let (mut browser, began) =
            (Self { processes, port, session: String::new(), fingers: 0 }, Instant::now());
        while TcpStream::connect(("127.0.0.1", port)).is_err() && began.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(50));
        }
        wanted["pageLoadStrategy"] = "none".into();
        let session = browser.call("POST ", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    /// `request` is a method, a space, and a path within the session.
    fn send(&self, request: &str, params: &Value) -> std::io::Result<Value> {
        let (method, path) = request.split_once(' ').unwrap();
        let body = if params.is_null() { String::new() } else { params.to_string() };
        let mut stream = TcpStream::connect(("127.0.0.1", self.port))?;
        stream.set_read_timeout(Some(2 * PATIENCE))?;
        let Self { session, port, .. } = self;
        let head = format!("{method} /session{session}{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}");
        stream.write_all(
            format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes(),
        )?;
        let (mut reader, mut length) = (BufReader::new(stream), 0);
        for line in
            reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty())
        {
            if let Some(number) = line.to_lowercase().strip_prefix("content-length:") {
                length = number.trim().parse().unwrap();
            }
        }
        Ok(serde_json::from_reader::<_, Value>(reader.take(length))?["value"].take())
    }

    fn act(&mut self, sources: Value) {
        self.call("POST /actions", json!({"actions": sources}));
    }
}

fn pointer(id: &str, kind: &str, actions: Value) -> Value {
    json!({"type": "pointer", "id": id, "parameters": {"pointerType": kind}, "actions": actions})
}

fn move_to([x, y]: [f64; 2]) -> Value {
    json!({"type": "pointerMove", "duration": 0, "x": x as i32, "y": y as i32})
}

impl Driver for WebDriver {
    fn call(&mut self, request: &str, params: Value) -> Value {
        let answer = self.send(request, &params).unwrap_or_else(|why| panic!("{request}: {why}"));
        assert!(answer["error"].is_null(), "{request} {params}: {answer}");
        answer
    }

    fn navigate(&mut self, address: &str) {
        self.call("POST /url", json!({"url": address}));
    }

    fn eval(&mut self, script: &str) -> Value {
        let params = json!({"script": "return window.eval(arguments[0])", "args": [script]});
        let answer = self.send("POST /execute/sync", &params).unwrap();
        if answer["error"].is_null() { answer } else { Value::Null }
    }

    fn set_screen(&mut self, width: u32, height: u32, _: bool) {
        let (wanted, mut outer) =
            ([width, height].map(i64::from), [width + 100, height + 200].map(i64::from));
        // The window's own bars are of no known size.
        for _ in 0..10 {
            self.call("POST /window/rect", json!({"width": outer[0], "height": outer[1]}));
            thread::sleep(Duration::from_millis(200));
            let inner = self.eval("[innerWidth, innerHeight]");
            let short =
                [0, 1].map(|side| wanted[side] - inner[side].as_i64().unwrap_or(wanted[side] + 1));
            if short == [0, 0] {
                return;
            }
            outer = [0, 1].map(|side| outer[side] + short[side]);
        }
        panic!("the page cannot be made {width} x {height}");
    }

    fn key(&mut self, kind: &str, code: &str) {
        let named = KEYS.iter().find(|key| key.0 == code).map(|key| key.1.into());
        let value = named.or(code.strip_prefix("Key").map(str::to_lowercase)).expect(code);
        self.act(
            json!([{"type": "key", "id": "keys", "actions": [{"type": kind, "value": value}]}]),
        );
    }

    fn mouse(&mut self, kind: &str, button: &str, at: [f64; 2]) {
        let button = ["left", "middle", "right"].iter().position(|&name| name == button);
        let actions = match kind {
            "mousePressed" => json!([move_to(at), {"type": "pointerDown", "button": button}]),
            "mouseReleased" => json!([move_to(at), {"type": "pointerUp", "button": button}]),
            _ => json!([move_to(at)]),
        };
        self.act(json!([pointer("mouse", "mouse", actions)]));
    }

    fn wheel(&mut self, [x, y]: [f64; 2], down: i32) {
        let scroll =
            json!({"type": "scroll", "x": x as i32, "y": y as i32, "deltaX": 0, "deltaY": down});
        self.act(json!([{"type": "wheel", "id": "wheel", "actions": [scroll]}]));
    }

    fn touch(&mut self, _: &str, fingers: &[[f64; 2]]) {
        let before = std::mem::replace(&mut self.fingers, fingers.len());
        for finger in 0..before.max(fingers.len()) {
            let actions = match fingers.get(finger) {
                Some(&at) if finger < before => json!([move_to(at)]),
                Some(&at) => json!([move_to(at), {"type": "pointerDown", "button": 0}]),
                None => json!([{"type": "pointerUp", "button": 0}]),
            };
            self.act(json!([pointer(&format!("finger {finger}"), "touch", actions)]));
        }
    }

    fn pick(&mut self, file: &Path) {
        let picker =
            self.call("POST /element", json!({"using": "css selector", "value": "#picker"}));
        let id = picker.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.call(&format!("POST /element/{id}/value"), json!({"text": file}));
    }

    /// From the script that the tests' host puts into each page.
    fn log(&mut self) -> Vec<(String, String)> {
        serde_json::from_value(self.eval("logged.splice(0)")).unwrap_or_default()
    }

    fn png(&mut self) -> Value {
        self.call("GET /screenshot", Value::Null)
    }
}

impl Drop for WebDriver {
    fn drop(&mut self) {
        _ = self.send("DELETE ", &Value::Null);
        for process in &mut self.processes {
            // Asked, so that the display removes its lock.
            _ = Command::new("sh").args(["-c", &format!("kill {}", process.id())]).status();
            _ = process.wait();
        }
    }
}
