//! A WebSocket outside a browser, with or without TLS.

use super::{Socket, SocketEvent};
use std::io::{ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, http::Uri};

const PATIENCE: Duration = Duration::from_secs(6);
/// For last words to be taken.
const FAREWELL: Duration = Duration::from_millis(300);
const LARGEST_MESSAGE: usize = 4096;
const MOST_UNSENT: usize = 64 << 10;

trait Stream: Read + Write + Send {}
impl<T: Read + Write + Send> Stream for T {}

type Open = tungstenite::WebSocket<Box<dyn Stream>>;
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A [`Socket`] that connects on a thread of its own, since finding a name can only block.
#[derive(Default)]
pub struct WebSocket {
    opening: Option<JoinHandle<Result<Open, Failure>>>,
    open: Option<Open>,
}

impl Socket for WebSocket {
    fn open(&mut self, url: &str) {
        let url = url.to_owned();
        (self.open, self.opening) = (None, Some(thread::spawn(move || connect(&url))));
    }

    fn close(&mut self) {
        self.opening = None;
        let Some(mut socket) = self.open.take() else { return };
        // Closing with unread data would destroy what has just been sent.
        let began = Instant::now();
        _ = socket.close(None);
        while began.elapsed() < FAREWELL {
            match socket.read() {
                Err(why) if must_wait(&why) => thread::sleep(Duration::from_millis(2)),
                Ok(Message::Close(_)) | Err(_) => break,
                Ok(_) => {}
            }
        }
    }

    fn send(&mut self, message: &[u8]) {
        self.open.iter_mut().for_each(|socket| _ = socket.send(Message::binary(message.to_vec())));
    }

    fn next(&mut self) -> Option<SocketEvent> {
        if let Some(opening) = self.opening.take_if(|opening| opening.is_finished()) {
            // Graviola panics on a processor that lacks what it needs.
            match opening.join().unwrap_or_else(|_| Err(NO_TLS.into())) {
                Ok(socket) => self.open = Some(socket),
                Err(why) => return Some(SocketEvent::Closed(0, why.to_string())),
            }
        }
        let (code, reason) = match self.open.as_mut()?.read() {
            Ok(Message::Binary(message)) => return Some(SocketEvent::Message(message.into())),
            Ok(Message::Close(Some(frame))) => (frame.code.into(), frame.reason.to_string()),
            Ok(Message::Ping(_) | Message::Pong(_)) => {
                return Some(SocketEvent::Message(Vec::new()));
            }
            Err(why) if must_wait(&why) => return None,
            _ => (0, String::new()),
        };
        self.open = None;
        Some(SocketEvent::Closed(code, reason))
    }
}

fn must_wait(error: &Error) -> bool {
    matches!(error, Error::Io(why) if why.kind() == ErrorKind::WouldBlock)
}

fn connect(url: &str) -> Result<Open, Failure> {
    let uri: Uri = url.parse()?;
    let is_secure = uri.scheme_str() == Some("wss");
    let name = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let port = uri.port_u16().unwrap_or(if is_secure { 443 } else { 80 });
    let mut found =
        Vec::from_iter((name, port).to_socket_addrs().map_err(|_| "no machine has that name")?);
    found.sort_by_key(|address| address.is_ipv6());
    let mut tcp = Err(ErrorKind::NotFound.into());
    for address in found {
        tcp = tcp.or_else(|_| TcpStream::connect_timeout(&address, PATIENCE / 2));
    }
    let tcp = tcp.map_err(|why| why.kind().to_string())?;
    tcp.set_nodelay(true)?;
    tcp.set_read_timeout(Some(PATIENCE))?;

    let stream: Box<dyn Stream> = match is_secure {
        true => secure(name, tcp.try_clone()?)?,
        false => Box::new(tcp.try_clone()?),
    };
    let config = WebSocketConfig::default()
        .read_buffer_size(2 * LARGEST_MESSAGE)
        .write_buffer_size(0)
        .max_write_buffer_size(MOST_UNSENT)
        .max_message_size(Some(LARGEST_MESSAGE))
        .max_frame_size(Some(LARGEST_MESSAGE));
    let (socket, _) = tungstenite::client::client_with_config(url, stream, Some(config)).map_err(
        |why| match why.to_string() {
            why if why.contains("certificate") => "its certificate is not to be trusted".into(),
            why => why,
        },
    )?;
    tcp.set_nonblocking(true)?;
    Ok(socket)
}

const NO_TLS: &str =
    "`wss://` needs a newer x86-64 or ARM64 processor than this; use `ws://`, or a browser";

/// It trusts the system's certificates, or else those that `SSL_CERT_FILE` names.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn secure(name: &str, tcp: TcpStream) -> Result<Box<dyn Stream>, Failure> {
    use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let config = ClientConfig::builder_with_provider(rustls_graviola::default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let connection = ClientConnection::new(config.into(), name.to_owned().try_into()?)?;
    Ok(Box::new(StreamOwned::new(connection, tcp)))
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn secure(_: &str, _: TcpStream) -> Result<Box<dyn Stream>, Failure> {
    Err(NO_TLS.into())
}
