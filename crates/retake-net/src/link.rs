//! What carries packets.

use retake_core::{Error, Result};
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

/// Carries packets, which may be lost, repeated or out of order. It never blocks.
pub trait Link {
    /// Sends a packet, or loses it.
    fn send(&mut self, packet: &[u8], to: SocketAddr);

    /// Reads the next packet that has come, and gives its length and sender.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;

    /// From now on it is used with this peer alone, so a flood from others must not crowd that out.
    fn keep_to(&mut self, peer: SocketAddr);
}

/// A link over UDP.
pub struct Udp(UdpSocket);

impl Udp {
    /// Listens at an address of this machine.
    pub fn listen(address: SocketAddr) -> Result<Self> {
        let socket = UdpSocket::bind(address);
        socket.and_then(|socket| socket.set_nonblocking(true).map(|()| Self(socket))).map_err(
            |why| {
                Error::new(match why.kind() {
                    ErrorKind::AddrInUse => {
                        format!("port {} is in use; choose another", address.port())
                    }
                    _ => format!("cannot listen on {address}: {why}"),
                })
            },
        )
    }

    /// A link from any free port, and the address that `host`, as in `name:port`, stands for.
    pub fn toward(host: &str) -> Result<(Self, SocketAddr)> {
        let unknown = || Error::new(format!("no machine is known as `{host}`; check the address"));
        // `--host PORT` listens on IPv4, so that is preferred.
        let found = host.to_socket_addrs().map_err(|_| unknown())?;
        let host = found.min_by_key(SocketAddr::is_ipv6).ok_or_else(unknown)?;
        let own = match host.ip() {
            ip if ip.is_loopback() => ip,
            ip if ip.is_ipv4() => Ipv4Addr::UNSPECIFIED.into(),
            _ => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok((Self::listen((own, 0).into())?, host))
    }
}

impl Link for Udp {
    fn send(&mut self, packet: &[u8], to: SocketAddr) {
        // macOS refuses an address once the socket has one.
        _ = if self.0.peer_addr().is_ok() {
            self.0.send(packet)
        } else {
            self.0.send_to(packet, to)
        };
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        match self.0.recv_from(buffer) {
            Ok(packet) => Some(packet),
            Err(why) if why.kind() == ErrorKind::WouldBlock => None,
            // An oversized packet, or an earlier one that bounced, may be reported as an error.
            Err(_) => Some((0, (Ipv4Addr::UNSPECIFIED, 0).into())),
        }
    }

    fn keep_to(&mut self, peer: SocketAddr) {
        _ = self.0.connect(peer);
    }
}
