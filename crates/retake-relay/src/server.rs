//! The rooms, and the one thread that serves them.

use crate::client::{Client, Heard};
use crate::limits::{Addresses, Limits, MOST_STRANGERS, MOST_UNSENT, ROOM_SIZE, Refusal};
use crate::request::{Entry, Request};
use mio::{Events, Interest, Poll, Token, net::TcpListener};
use socket2::SockRef;
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const LISTENER: Token = Token(0);
/// The relay's own number in a room.
const RELAY: u8 = 255;
const SECOND: Duration = Duration::from_secs(1);
/// How soon a request to stop is noticed.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);
/// Events that are served before what they have queued is sent.
const BATCH: usize = 64;
/// Past so many packets a second, the relay lets them gather for a moment. Waking for each would
/// take most of its time.
const BUSY: u64 = 5000;
const GATHERING: Duration = Duration::from_micros(300);

/// A relay that is listening, and has yet to be run.
pub struct Relay {
    poll: Poll,
    listener: TcpListener,
    limits: Limits,
    clients: HashMap<Token, Client>,
    /// Each room's members and their numbers, in the order they came.
    rooms: HashMap<String, Vec<(Token, u8)>>,
    addresses: Addresses,
    unflushed: Vec<Token>,
    figures: Figures,
    began: Instant,
    now: Instant,
}

#[derive(Default)]
struct Figures {
    accepted: usize,
    members: usize,
    packets: u64,
    bytes: u64,
    dropped: u64,
    refused: u64,
}

impl Relay {
    /// Listens at an address. With port 0, the system chooses one.
    pub fn bind(address: SocketAddr, limits: Limits) -> io::Result<Self> {
        let (poll, mut listener, now) = (Poll::new()?, TcpListener::bind(address)?, Instant::now());
        poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        let (clients, rooms, addresses, unflushed, figures) = Default::default();
        Ok(Self {
            poll,
            listener,
            limits,
            clients,
            rooms,
            addresses,
            unflushed,
            figures,
            began: now,
            now,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Runs it on a thread of its own.
    pub fn spawn(self) -> io::Result<Running> {
        let (address, stop) = (self.address()?, Arc::new(AtomicBool::new(false)));
        let asked = stop.clone();
        Ok(Running { address, stop, thread: Some(thread::spawn(move || self.run(&asked))) })
    }

    /// Serves until `stop` is set, and then tells each member so.
    pub fn run(mut self, stop: &AtomicBool) -> io::Result<()> {
        let (mut events, mut swept) = (Events::with_capacity(BATCH), self.now);
        let (mut counted, mut is_busy) = (0, false);
        while !stop.load(Relaxed) {
            if is_busy && events.iter().count() < BATCH {
                thread::sleep(GATHERING);
            }
            match self.poll.poll(&mut events, Some(LONGEST_SLEEP)) {
                Err(why) if why.kind() == ErrorKind::Interrupted => continue,
                polled => polled?,
            }
            self.now = Instant::now();
            for event in &events {
                if event.token() == LISTENER {
                    self.accept();
                } else if let Some(client) = self.clients.get_mut(&event.token()) {
                    client.stream.wake(event.is_read_closed() || event.is_error());
                    client.flush();
                    self.serve(event.token());
                }
            }
            if self.now - swept >= SECOND {
                (swept, is_busy) = (self.now, self.figures.packets - counted > BUSY);
                counted = self.figures.packets;
                self.sweep();
            }
            for token in self.unflushed.drain(..) {
                self.clients.get_mut(&token).into_iter().for_each(Client::flush);
            }
        }
        self.clients.values_mut().for_each(|client| client.refuse(Refusal::Stopping, self.now));
        Ok(())
    }

    fn accept(&mut self) {
        while let Ok((mut socket, from)) = self.listener.accept() {
            self.figures.accepted += 1;
            let (token, interest) =
                (Token(self.figures.accepted), Interest::READABLE | Interest::WRITABLE);
            let address = (!self.limits.behind_proxy).then(|| from.ip());
            let is_ready = self.clients.len() - self.figures.members < MOST_STRANGERS
                && socket.set_nodelay(true).is_ok()
                && SockRef::from(&socket).set_send_buffer_size(MOST_UNSENT).is_ok()
                && SockRef::from(&socket).set_recv_buffer_size(MOST_UNSENT).is_ok()
                && self.poll.registry().register(&mut socket, token, interest).is_ok()
                && address.is_none_or(|it| self.addresses.connect(it, &self.limits, self.now));
            match is_ready {
                true => _ = self.clients.insert(token, Client::new(socket, address, self.now)),
                false => self.figures.refused += 1,
            }
        }
    }

    fn serve(&mut self, token: Token) {
        while let Some(client) = self.clients.get_mut(&token) {
            let (now, text) = (self.now, "text/plain");
            match client.listen(now) {
                Heard::Nothing => return,
                Heard::Gone => return self.remove(token),
                Heard::Fault(why) => self.refuse(token, why),
                Heard::Packet(packet) => self.pass(token, packet.to_vec()),
                Heard::Request(Request::Room(entry)) => {
                    client.upgrade(&entry, now);
                    self.enter(token, entry).unwrap_or_else(|why| self.refuse(token, why));
                }
                Heard::Request(Request::Health) => client.answer("200 OK", text, "ok", now),
                Heard::Request(Request::Figures) => {
                    let figures = self.figures();
                    let client = self.clients.get_mut(&token).into_iter();
                    client.for_each(|it| it.answer("200 OK", "application/json", &figures, now));
                }
                Heard::Request(Request::Unknown) => client.answer(
                    "404 Not Found",
                    text,
                    "A Retake relay: see /health and /figures",
                    now,
                ),
                Heard::Request(_) => client.answer("400 Bad Request", text, "Bad request", now),
            }
        }
    }

    fn enter(&mut self, token: Token, entry: Entry) -> Result<(), Refusal> {
        let client = self.clients.get_mut(&token).ok_or(Refusal::Malformed)?;
        let own = client.stream.socket.peer_addr().map(|from| from.ip()).ok();
        let address = client.address.or(entry.forwarded_for).or(own).ok_or(Refusal::Malformed)?;
        if client.address.is_none() && self.addresses.connect(address, &self.limits, self.now) {
            client.address = Some(address);
        }
        let is_new = !self.rooms.contains_key(&entry.room);
        self.addresses.admit(
            client.address.ok_or(Refusal::Crowded)?,
            is_new,
            &self.limits,
            self.now,
        )?;
        if is_new && !entry.may_open {
            return Err(Refusal::NoRoom);
        } else if is_new && self.rooms.len() >= self.limits.rooms {
            return Err(Refusal::RelayFull);
        }
        let members = self.rooms.entry(entry.room.clone()).or_default();
        let is_free = |number: &u8| members.iter().all(|member| member.1 != *number);
        let number = (0..ROOM_SIZE as u8).find(is_free).ok_or(Refusal::RoomFull)?;
        members.push((token, number));
        client.place = Some((entry.room, number));
        self.figures.members += 1;
        self.pass(token, vec![RELAY]);
        Ok(())
    }

    fn pass(&mut self, from: Token, mut packet: Vec<u8>) {
        let Some((room, own)) = self.clients.get(&from).and_then(|it| it.place.as_ref()) else {
            return;
        };
        let members = &self.rooms[room];
        if packet[0] == RELAY {
            return self.send(from, vec![RELAY, *own, members[0].1]);
        }
        if let Some(&(to, _)) = members.iter().find(|member| member.1 == packet[0]) {
            packet[0] = *own;
            self.figures.packets += 1;
            self.figures.bytes += packet.len() as u64;
            self.send(to, packet);
        }
    }

    fn send(&mut self, to: Token, message: Vec<u8>) {
        let is_queued = self.clients.get_mut(&to).is_some_and(|client| client.send(message));
        self.figures.dropped += u64::from(!is_queued);
        if self.unflushed.last() != Some(&to) {
            self.unflushed.push(to);
        }
    }

    fn refuse(&mut self, token: Token, why: Refusal) {
        self.figures.refused += 1;
        self.leave_room(token);
        self.clients.get_mut(&token).into_iter().for_each(|client| client.refuse(why, self.now));
    }

    fn remove(&mut self, token: Token) {
        self.leave_room(token);
        if let Some(address) = self.clients.remove(&token).and_then(|client| client.address) {
            self.addresses.disconnect(address);
        }
    }

    fn leave_room(&mut self, token: Token) {
        let Some((room, _)) = self.clients.get_mut(&token).and_then(|it| it.place.take()) else {
            return;
        };
        let Some(members) = self.rooms.get_mut(&room) else { return };
        let was_eldest = members[0].0 == token;
        members.retain(|member| member.0 != token);
        self.figures.members -= 1;
        if members.is_empty() {
            self.rooms.remove(&room);
        } else if was_eldest {
            members.clone().into_iter().for_each(|(member, _)| self.pass(member, vec![RELAY]));
        }
    }

    fn sweep(&mut self) {
        let overdue = self.clients.iter_mut().filter_map(|(token, client)| {
            client.is_overdue(self.now).then_some((*token, client.place.is_some()))
        });
        for (token, is_member) in Vec::from_iter(overdue) {
            if is_member { self.refuse(token, Refusal::Silent) } else { self.remove(token) }
        }
        self.addresses.forget_idle(self.now);
        // Those that came while the process had no files to spare.
        self.accept();
    }

    fn figures(&self) -> String {
        let Figures { accepted, members, packets, bytes, dropped, refused } = self.figures;
        format!(
            "{{\"seconds\":{},\"rooms\":{},\"members\":{members},\"connections\":{},\
             \"accepted\":{accepted},\"refused\":{refused},\"packets\":{packets},\"bytes\":{bytes},\
             \"dropped\":{dropped}}}",
            (self.now - self.began).as_secs(),
            self.rooms.len(),
            self.clients.len(),
        )
    }
}

/// A relay on a thread of its own, which stops when this is dropped.
pub struct Running {
    /// Where it listens.
    pub address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        _ = self.thread.take().map(JoinHandle::join);
    }
}
