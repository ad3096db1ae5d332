//! Packets straight between machines.

use super::{Link, Peer};
use retake_core::{Error, Result};
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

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
    fn send(&mut self, packet: &[u8], to: Peer) {
        if let Peer::At(address) = to {
            _ = self.0.send_to(packet, address);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, Peer)> {
        match self.0.recv_from(buffer) {
            Ok((length, from)) => Some((length, Peer::At(from))),
            Err(why) if why.kind() == ErrorKind::WouldBlock => None,
            // An oversized packet, or an earlier one that bounced, may be reported as an error.
            Err(_) => Some((0, Peer::At((Ipv4Addr::UNSPECIFIED, 0).into()))),
        }
    }
}
