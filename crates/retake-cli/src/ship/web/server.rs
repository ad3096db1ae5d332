//! Serving one folder to this machine alone.

use retake::{Error, Result};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::{fs, thread, time::Duration};

const MOST_REQUEST_BYTES: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

pub fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|why| {
        Error::new(format!("cannot serve on port {port}: {why}; choose another with `--port N`"))
    })
}

/// Never returns. A browser opens connections that it does not use, so each gets a thread.
pub fn serve(listener: &TcpListener, folder: &Path) {
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            _ = thread::Builder::new().spawn_scoped(scope, move || answer(&stream, folder));
        }
    });
}

fn answer(mut stream: &TcpStream, folder: &Path) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let lines = BufReader::new(stream.take(MOST_REQUEST_BYTES)).lines().map_while(io::Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let mut words = head.first().into_iter().flat_map(|line| line.split(' '));
    let (Some(method), Some(address)) = (words.next(), words.next()) else { return Ok(()) };

    let found = file_at(folder, address).and_then(|file| Some((fs::read(&file).ok()?, file)));
    let (status, kind, body) = match (method, found) {
        ("GET" | "HEAD", Some((body, file))) => ("200 OK", kind_of(&file), body),
        ("GET" | "HEAD", None) => ("404 Not Found", "text/plain", b"Not found\n".into()),
        _ => ("501 Not Implemented", "text/plain", Vec::new()),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(if method == "HEAD" { &[] } else { &body })
}

/// An address is only compared with the names of the folder's own files, and never made into a path.
fn file_at(folder: &Path, address: &str) -> Option<PathBuf> {
    let name = address.split('?').next()?.strip_prefix('/')?.replace("%20", " ");
    let name = if name.is_empty() { "index.html" } else { &name };
    let files = walkdir::WalkDir::new(folder).into_iter().flatten();
    let mut files =
        files.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    files.find(|file| crate::ship::assets::name_in(folder, file).is_ok_and(|own| own == name))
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
    let outer = tempfile::tempdir().unwrap();
    let (folder, secret) = (outer.path().join("site"), outer.path().join("secret"));
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("index.html"), "the page").unwrap();
    fs::write(&secret, "the secret").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, folder.join("link")).unwrap();
    let listener = listen(0).unwrap();
    let address = listener.local_addr().unwrap();
    assert!(address.ip().is_loopback());
    thread::spawn(move || serve(&listener, &folder));

    let _idle = TcpStream::connect(address).unwrap();
    let get = |path: &str| {
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        io::read_to_string(stream).unwrap()
    };
    assert!(get("/?seed=1").ends_with("\r\n\r\nthe page"));
    let whole = format!("/{}", secret.display());
    for path in ["/../secret", "/%2e%2e/secret", "/..\\secret", "/link", "/.", "", &whole] {
        assert!(get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}
