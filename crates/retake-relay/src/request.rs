//! The HTTP with which each connection begins.

use std::net::IpAddr;
use tungstenite::handshake::derive_accept_key;

/// In bytes. A browser sends its cookies for the site too.
pub const LARGEST: usize = 8 << 10;
const LONGEST_NAME: usize = 64;

pub enum Request {
    Unfinished,
    Malformed,
    Unknown,
    Health,
    Figures,
    Room(Entry),
}

pub struct Entry {
    pub room: String,
    pub may_open: bool,
    pub forwarded_for: Option<IpAddr>,
    /// What turns the connection into a WebSocket.
    pub answer: String,
    /// The bytes that the request took.
    pub length: usize,
}

impl Request {
    /// Only the end of a path counts, so a proxy may put the relay under any other.
    pub fn parse(bytes: &[u8]) -> Self {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        let length = match request.parse(bytes) {
            Ok(httparse::Status::Complete(length)) if request.method == Some("GET") => length,
            Ok(httparse::Status::Partial) if bytes.len() < LARGEST => return Self::Unfinished,
            _ => return Self::Malformed,
        };
        let header = |name: &str| {
            let found = request.headers.iter().rfind(|it| it.name.eq_ignore_ascii_case(name));
            str::from_utf8(found?.value).ok()
        };
        let target = request.path.unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        match (path.rsplit_once("/rooms/"), header("Sec-WebSocket-Key")) {
            (Some((_, room)), Some(key)) if (1..=LONGEST_NAME).contains(&room.len()) => {
                // A proxy adds to the end. What comes before that is the client's own word.
                let forwarded = header("X-Forwarded-For").and_then(|all| all.rsplit(',').next());
                Self::Room(Entry {
                    room: room.into(),
                    may_open: query == "open",
                    forwarded_for: forwarded.and_then(|last| last.trim().parse().ok()),
                    answer: format!(
                        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\
                         Connection: Upgrade\r\nSec-WebSocket-Accept: {}\r\n\r\n",
                        derive_accept_key(key.as_bytes())
                    ),
                    length,
                })
            }
            (Some(_), _) => Self::Malformed,
            _ if path.ends_with("/health") => Self::Health,
            _ if path.ends_with("/figures") => Self::Figures,
            _ => Self::Unknown,
        }
    }
}

pub fn response(status: &str, kind: &str, body: &str) -> String {
    format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n{body}\n",
        body.len() + 1
    )
}
