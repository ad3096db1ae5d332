//! A static host on loopback, which can be made to fail as real ones do.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::{fs, thread, time::Duration};

/// Keeps what a page logs, for drivers that cannot see its console.
const KEEP_LOG: &str = "globalThis.logged = [];
    for (const [method, level] of [['log', 'log'], ['warn', 'warning'], ['error', 'error']]) {
        const own = console[method];
        console[method] = words => (logged.push([level, String(words)]), own(words));
    }
    addEventListener('error', event => logged.push(['error', event.message]));
    addEventListener('unhandledrejection', event => logged.push(['error', String(event.reason)]));";

#[derive(Clone)]
pub struct Host {
    pub address: String,
    pub folder: PathBuf,
    rules: Arc<Mutex<Rules>>,
}

#[derive(Default)]
pub struct Rules {
    /// A script that each page starts with.
    pub prelude: String,
    /// Served as well as the folder's files, or in their place.
    pub files: BTreeMap<String, Vec<u8>>,
    pub is_down: bool,
    /// The start of the names of files that stop half way for good, and of those that wait there.
    pub cut: Option<&'static str>,
    pub held: Option<&'static str>,
}

impl Host {
    pub fn of(folder: &Path) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/", listener.local_addr().unwrap());
        let host = Self { address, folder: folder.into(), rules: Arc::default() };
        let its_own = host.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let host = its_own.clone();
                thread::spawn(move || host.answer(stream));
            }
        });
        host
    }

    pub fn rules(&self) -> MutexGuard<'_, Rules> {
        self.rules.lock().unwrap()
    }

    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        let path = head.first().and_then(|line| line.split([' ', '?']).nth(1));
        let Some(path) = path.filter(|_| !self.rules().is_down) else { return Ok(()) };
        let name = format!("{}{}", &path[1..], if path.ends_with('/') { "index.html" } else { "" });
        let given = self.rules().files.get(&name).cloned();
        let found = given.or_else(|| fs::read(self.folder.join(&name)).ok());
        let (status, mut body) = found.map_or((404, b"Not found".into()), |body| (200, body));
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html",
            Some("js") => "text/javascript",
            Some("png") => "image/png",
            _ => "application/octet-stream",
        };
        if kind == "text/html" {
            let script = format!("</title><script>{KEEP_LOG}{}</script>", self.rules().prelude);
            body = String::from_utf8(body).unwrap().replacen("</title>", &script, 1).into();
        }
        write!(
            stream,
            "HTTP/1.1 {status} \r\nContent-Type: {kind}\r\nContent-Length: {}\r\nCache-Control: no-store\r\n\
             Access-Control-Allow-Origin: *\r\nConnection: close\r\n\r\n",
            body.len()
        )?;
        let (first, second) = body.split_at(body.len() / 2);
        stream.write_all(first)?;
        let names = |start: Option<&str>| start.is_some_and(|start| name.starts_with(start));
        while names(self.rules().held) {
            thread::sleep(Duration::from_millis(20));
        }
        let is_cut = names(self.rules().cut);
        stream.write_all(if is_cut { &[] } else { second })
    }
}
