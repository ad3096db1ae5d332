//! One connection, from its request to its close. Nothing here blocks.

use crate::limits::{LARGEST_MESSAGE, MESSAGES_A_SECOND, MOST_UNSENT, Refusal};
use crate::request::{self, Entry, Request};
use mio::net::TcpStream;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, Shutdown};
use std::time::{Duration, Instant};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Bytes, Error, Message};

/// How long a request may take, a member may be silent, and last words are given to arrive.
const PATIENCE: [Duration; 3] =
    [Duration::from_secs(5), Duration::from_secs(10), Duration::from_secs(1)];
const BYTES_A_SECOND: usize = MESSAGES_A_SECOND as usize * LARGEST_MESSAGE / 2;

pub struct Client {
    pub stream: Stream,
    /// The address that it is counted against, once that is known.
    pub address: Option<IpAddr>,
    /// Its room, and its number there.
    pub place: Option<(String, u8)>,
    stage: Stage,
    /// When it came to this stage or, for a member, last spoke.
    since: Instant,
    /// In this second.
    messages: u32,
}

enum Stage {
    Asking(Vec<u8>),
    Talking(Box<WebSocketContext>),
    /// Closing a socket with unread data would destroy what was last written to it.
    Leaving,
}

pub enum Heard {
    Nothing,
    Request(Request),
    Packet(Bytes),
    Fault(Refusal),
    Gone,
}

impl Client {
    pub fn new(socket: TcpStream, address: Option<IpAddr>, now: Instant) -> Self {
        let stream = Stream { socket, is_drained: false, is_ending: false, bytes: 0 };
        Self {
            stream,
            address,
            place: None,
            stage: Stage::Asking(Vec::new()),
            since: now,
            messages: 0,
        }
    }

    pub fn listen(&mut self, now: Instant) -> Heard {
        match &mut self.stage {
            Stage::Asking(asked) => loop {
                let mut buffer = [0; request::LARGEST];
                match self.stream.read(&mut buffer[asked.len()..]) {
                    Ok(length @ 1..) => asked.extend(&buffer[asked.len()..][..length]),
                    Err(why) if why.kind() == ErrorKind::WouldBlock => return Heard::Nothing,
                    _ => return Heard::Gone,
                }
                match Request::parse(asked) {
                    Request::Unfinished => {}
                    request => return Heard::Request(request),
                }
            },
            Stage::Talking(socket) => loop {
                let message = socket.read(&mut self.stream);
                self.messages += u32::from(message.is_ok());
                return match message {
                    _ if self.messages > MESSAGES_A_SECOND => Heard::Fault(Refusal::TooFast),
                    _ if self.stream.bytes > BYTES_A_SECOND => Heard::Fault(Refusal::TooFast),
                    Ok(Message::Binary(packet)) if !packet.is_empty() => {
                        self.since = now;
                        Heard::Packet(packet)
                    }
                    Ok(Message::Ping(_) | Message::Pong(_)) => continue,
                    Ok(Message::Close(_)) => {
                        _ = socket.flush(&mut self.stream);
                        Heard::Gone
                    }
                    Err(Error::Io(why)) if why.kind() == ErrorKind::WouldBlock => Heard::Nothing,
                    Err(Error::Capacity(_)) => Heard::Fault(Refusal::TooLarge),
                    Err(_) if self.stream.is_ending => Heard::Gone,
                    Ok(_) | Err(Error::Protocol(_)) => Heard::Fault(Refusal::Malformed),
                    Err(_) => Heard::Gone,
                };
            },
            Stage::Leaving if self.stream.is_ending => Heard::Gone,
            Stage::Leaving => Heard::Nothing,
        }
    }

    /// Answers a request that is not for a room. A new socket always has space for that.
    pub fn answer(&mut self, status: &str, kind: &str, body: &str, now: Instant) {
        _ = self.stream.write_all(request::response(status, kind, body).as_bytes());
        self.leave(now);
    }

    pub fn upgrade(&mut self, entry: &Entry, now: Instant) {
        let Stage::Asking(asked) = &self.stage else { return };
        let config = WebSocketConfig::default()
            .read_buffer_size(2 * LARGEST_MESSAGE)
            .write_buffer_size(MOST_UNSENT / 4)
            .max_write_buffer_size(MOST_UNSENT)
            .max_message_size(Some(LARGEST_MESSAGE))
            .max_frame_size(Some(LARGEST_MESSAGE));
        let early = asked[entry.length..].to_vec();
        let socket = WebSocketContext::from_partially_read(early, Role::Server, Some(config));
        _ = self.stream.write_all(entry.answer.as_bytes());
        (self.stage, self.since) = (Stage::Talking(Box::new(socket)), now);
    }

    /// Queues a message until the next [`flush`](Self::flush). False if it had to be dropped.
    pub fn send(&mut self, message: Vec<u8>) -> bool {
        let Stage::Talking(socket) = &mut self.stage else { return false };
        let sent = socket.write(&mut self.stream, Message::binary(message));
        !matches!(sent, Err(Error::WriteBufferFull(_)))
    }

    pub fn flush(&mut self) {
        if let Stage::Talking(socket) = &mut self.stage {
            _ = socket.flush(&mut self.stream);
        }
    }

    pub fn refuse(&mut self, why: Refusal, now: Instant) {
        if let Stage::Talking(socket) = &mut self.stage {
            let frame = CloseFrame { code: (why as u16).into(), reason: why.reason().into() };
            _ = socket.close(&mut self.stream, Some(frame));
        }
        self.leave(now);
    }

    /// Starts a new second, and says whether it has been waited for long enough.
    pub fn is_overdue(&mut self, now: Instant) -> bool {
        (self.messages, self.stream.bytes) = (0, 0);
        let patience = match self.stage {
            Stage::Asking(_) => PATIENCE[0],
            Stage::Talking(_) => PATIENCE[1],
            Stage::Leaving => PATIENCE[2],
        };
        now - self.since > patience
    }

    fn leave(&mut self, now: Instant) {
        _ = self.stream.socket.shutdown(Shutdown::Write);
        (self.stage, self.since) = (Stage::Leaving, now);
    }
}

/// A socket that counts what it reads, since one message can be sent in endless empty parts.
pub struct Stream {
    pub socket: TcpStream,
    /// After a short read there is no more until the next event, which saves a call for each packet.
    is_drained: bool,
    is_ending: bool,
    /// In this second.
    bytes: usize,
}

impl Stream {
    pub fn wake(&mut self, is_ending: bool) {
        (self.is_drained, self.is_ending) = (false, self.is_ending || is_ending);
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_drained || self.bytes > BYTES_A_SECOND {
            return Err(ErrorKind::WouldBlock.into());
        }
        let length = self.socket.read(buffer)?;
        self.bytes += length;
        // Windows sends no more events until a read has failed.
        self.is_drained = cfg!(unix) && length < buffer.len() && !self.is_ending;
        Ok(length)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
