//! A bad network on loopback.

use retake::Dice;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

pub fn free_address() -> SocketAddr {
    UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
}

/// Passes packets between a host and whoever comes, until it is dropped. Each way it adds 100 ms,
/// up to 40 ms of jitter, which reorders them, and loses one in ten. It also sends rubbish.
pub struct BadLink {
    pub address: SocketAddr,
    _alive: Arc<()>,
}

impl BadLink {
    pub fn to(host: SocketAddr) -> Self {
        let (socket, alive) = (UdpSocket::bind("127.0.0.1:0").unwrap(), Arc::new(()));
        let (address, wanted) = (socket.local_addr().unwrap(), Arc::downgrade(&alive));
        socket.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
        thread::spawn(move || {
            let (dice, mut buffer) = (Dice::new(1), [0; 2048]);
            let (mut guest, mut held) = (host, Vec::new());
            while wanted.upgrade().is_some() {
                if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    let to = if from == host { guest } else { host };
                    guest = if from == host { guest } else { from };
                    let mut packet = buffer[..length].to_vec();
                    if dice.chance(0.1) {
                        match dice.random(0..3) {
                            0 => packet.truncate(dice.random(0..length)),
                            1 => packet.resize(9000, 7),
                            _ => packet[dice.random(0..length)] ^= 0x55,
                        }
                    }
                    let delay = Duration::from_millis(100 + dice.random(0..40));
                    held.push((Instant::now() + delay, packet, to));
                }
                for (_, packet, to) in held.extract_if(.., |(due, ..)| *due <= Instant::now()) {
                    _ = socket.send_to(&packet, to);
                }
            }
        });
        Self { address, _alive: alive }
    }
}
