//! Serving one folder, and telling its pages when it has been built anew.

use oxhttp::model::{Body, Method, Request, Response};
use percent_encoding::percent_decode_str;
use retake_pack::name_in;
use retake_relay::{Limits, Relay, Running};
use serde_json::{Value, json};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};
use walkdir::WalkDir;

#[derive(Clone)]
pub struct Server {
    address: SocketAddr,
    folder: PathBuf,
    /// What `page/reload.js` asks for.
    news: Arc<Mutex<Value>>,
    /// On another port of the same address, for games that can have a match.
    relay: Arc<Running>,
}

impl Server {
    /// Takes over the listener's address. Each connection gets a thread, as a browser leaves some idle.
    pub fn start(reserved: TcpListener, folder: PathBuf) -> io::Result<Self> {
        let address = reserved.local_addr()?;
        let relay = Relay::bind((address.ip(), 0).into(), Limits::default())?.spawn()?.into();
        let server = Self { address, folder, news: Arc::default(), relay };
        drop(reserved);
        server.announce(true);
        let its_own = server.clone();
        oxhttp::Server::new(move |request| its_own.answer(request)).bind(server.address).spawn()?;
        Ok(server)
    }

    /// Has each open page reload, or say that the build has failed.
    pub fn announce(&self, is_built: bool) {
        let mut news = self.news();
        news["has_failed"] = json!(!is_built);
        if is_built {
            let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
            news["build"] = json!(now.as_nanos().to_string());
        }
    }

    /// Where it can be reached, in words.
    pub fn addresses(&self) -> String {
        let port = self.address.port();
        if !self.address.ip().is_unspecified() {
            return format!("http://{}/", self.address);
        }
        // Nothing is sent. The system only says by which of its addresses it would leave.
        let outward = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))
            .and_then(|socket| socket.connect("192.0.2.1:9").and_then(|()| socket.local_addr()));
        let own = outward.map_or("THIS-MACHINE'S-ADDRESS".into(), |own| own.ip().to_string());
        format!("http://127.0.0.1:{port}/ or, for anyone on this network, http://{own}:{port}/")
    }

    fn news(&self) -> MutexGuard<'_, Value> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answer(&self, request: &Request<Body>) -> Response<Body> {
        let (status, (kind, body)) = match (request.method(), self.contents(request.uri().path())) {
            (&Method::GET | &Method::HEAD, Some(found)) => (200, found),
            (&Method::GET | &Method::HEAD, None) => (404, ("text/plain", b"Not found\n".into())),
            _ => (501, ("text/plain", Vec::new())),
        };
        let response = Response::builder().status(status).header("Content-Type", kind);
        let body = if request.method() == Method::HEAD { Body::empty() } else { body.into() };
        response.header("Cache-Control", "no-store").body(body).expect("the headers are fixed")
    }

    /// What is at an address, after its kind.
    fn contents(&self, address: &str) -> Option<(&'static str, Vec<u8>)> {
        let news = self.news().clone();
        if address == "/retake-news" {
            return Some(("application/json", news.to_string().into()));
        }
        let file = file_at(&self.folder, address)?;
        let (kind, mut bytes) = (kind_of(&file), fs::read(file).ok()?);
        if kind.starts_with("text/html") {
            let (build, script) = (&news["build"], include_str!("page/reload.js"));
            let relay = self.relay.address.port();
            let tag =
                format!("<script data-build={build} data-relay={relay}>\n{script}</script>\n");
            bytes.extend(tag.bytes());
        }
        Some((kind, bytes))
    }
}

/// An address is only compared with the names of the folder's own files, and never made into a path.
fn file_at(folder: &Path, address: &str) -> Option<PathBuf> {
    let name = percent_decode_str(address.strip_prefix('/')?).decode_utf8().ok()?;
    let name = if address.ends_with('/') { name + "index.html" } else { name };
    let files = WalkDir::new(folder).into_iter().flatten();
    let mut files =
        files.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    files.find(|file| name_in(folder, file).is_some_and(|own| own == name))
}

fn kind_of(file: &Path) -> &'static str {
    match file.extension().and_then(|ending| ending.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[test]
fn only_the_folder_is_served() {
    use std::{io::Write, net::TcpStream};

    let outer = tempfile::tempdir().unwrap();
    let (folder, secret) = (outer.path().join("site"), outer.path().join("secret"));
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("index.html"), "the page").unwrap();
    fs::write(folder.join("é #1.take"), "the take").unwrap();
    fs::write(&secret, "the secret").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, folder.join("link")).unwrap();
    let listener = super::reserve((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let address = listener.local_addr().unwrap();
    Server::start(listener, folder).unwrap();

    let _idle = TcpStream::connect(address).unwrap();
    let get = |path: &str| {
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
            .unwrap();
        io::read_to_string(stream).unwrap()
    };
    assert!(get("/?seed=1").contains("\r\n\r\nthe page<script"));
    assert!(get("/%C3%A9%20%231.take").ends_with("\r\n\r\nthe take"));
    let whole = format!("/{}", secret.display());
    for path in
        ["/../secret", "/%2e%2e/secret", "/..\\secret", "/link", "/..%2fsecret", "/.", &whole]
    {
        assert!(get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}
