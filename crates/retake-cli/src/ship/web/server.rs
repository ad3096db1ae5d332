//! Serving one folder to this machine alone.

use oxhttp::model::{Body, Method, Request, Response};
use oxhttp::{ListeningServer, Server};
use percent_encoding::percent_decode_str;
use retake_pack::name_in;
use std::path::{Path, PathBuf};
use std::{fs, io, net::TcpListener};
use walkdir::WalkDir;

/// Takes over the listener's address. Each connection gets a thread, as a browser leaves some idle.
pub fn start(reserved: TcpListener, folder: PathBuf) -> io::Result<ListeningServer> {
    let address = reserved.local_addr()?;
    drop(reserved);
    Server::new(move |request| answer(request, &folder)).bind(address).spawn()
}

fn answer(request: &Request<Body>, folder: &Path) -> Response<Body> {
    let file = file_at(folder, request.uri().path());
    let found = file.and_then(|file| Some((kind_of(&file), fs::read(file).ok()?)));
    let (status, (kind, body)) = match (request.method(), found) {
        (&Method::GET | &Method::HEAD, Some(found)) => (200, found),
        (&Method::GET | &Method::HEAD, None) => (404, ("text/plain", b"Not found\n".into())),
        _ => (501, ("text/plain", Vec::new())),
    };
    let response = Response::builder().status(status).header("Content-Type", kind);
    let body = if request.method() == Method::HEAD { Body::empty() } else { body.into() };
    response.header("Cache-Control", "no-store").body(body).expect("the headers are fixed")
}

/// An address is only compared with the names of the folder's own files, and never made into a path.
fn file_at(folder: &Path, address: &str) -> Option<PathBuf> {
    let name = percent_decode_str(address.strip_prefix('/')?).decode_utf8().ok()?;
    let name = if name.is_empty() { "index.html" } else { &name };
    let files = WalkDir::new(folder).into_iter().flatten();
    let mut files =
        files.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    files.find(|file| name_in(folder, file).is_some_and(|own| own == name))
}

fn kind_of(file: &Path) -> &'static str {
    match file.extension().and_then(|ending| ending.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[test]
fn only_the_folder_is_served_and_only_on_loopback() {
    use std::{io::Write, net::TcpStream};

    let outer = tempfile::tempdir().unwrap();
    let (folder, secret) = (outer.path().join("site"), outer.path().join("secret"));
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("index.html"), "the page").unwrap();
    fs::write(folder.join("é #1.take"), "the take").unwrap();
    fs::write(&secret, "the secret").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, folder.join("link")).unwrap();
    let listener = super::reserve(0).unwrap();
    let address = listener.local_addr().unwrap();
    assert!(address.ip().is_loopback());
    start(listener, folder).unwrap();

    let _idle = TcpStream::connect(address).unwrap();
    let get = |path: &str| {
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
            .unwrap();
        io::read_to_string(stream).unwrap()
    };
    assert!(get("/?seed=1").ends_with("\r\n\r\nthe page"));
    assert!(get("/%C3%A9%20%231.take").ends_with("\r\n\r\nthe take"));
    let whole = format!("/{}", secret.display());
    for path in
        ["/../secret", "/%2e%2e/secret", "/..\\secret", "/link", "/..%2fsecret", "/.", &whole]
    {
        assert!(get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}
