//! A relay in a process of its own, under rooms of four that each send sixty packets a second.

use crate::process::{status_kib, this_program};
use mio::{Events, Interest, Poll, Token, net::TcpStream};
use retake::{Error, Result};
use retake_relay::{Limits, Relay};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use tungstenite::{Message, WebSocket, protocol::WebSocketConfig};

const SEATS: usize = 4;
const PERIOD: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// About what a match sends.
const PACKET_BYTES: usize = 120;
const SECONDS: u64 = 6;
/// How many times all the rooms are left and opened anew.
const ROUNDS: usize = 20;

/// The relay's own process, which ends when its input does.
pub fn serve() -> Result {
    let limits = Limits {
        rooms: usize::MAX,
        per_address: usize::MAX,
        guesses: u32::MAX,
        ..Limits::default()
    };
    let relay = Relay::bind(([127, 0, 0, 1], 0).into(), limits)?.spawn()?;
    println!("{}", relay.address);
    Ok(std::io::stdin().read_line(&mut String::new()).map(drop)?)
}

/// A packet's time is from just before it is sent until it has been read, so it includes both trips
/// over loopback and this program's own delays. It needs `ulimit -n` to be above four times `rooms`.
pub fn run(rooms: usize) -> Result<Value> {
    let mut relay =
        this_program()?.arg("relay-server").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut line = String::new();
    BufReader::new(relay.stdout.take().ok_or(Error::new("no output"))?).read_line(&mut line)?;
    let address: SocketAddr = line.trim().parse().map_err(Error::new)?;

    let mut members = enter(address, rooms, 0)?;
    let busy = cpu_seconds(&relay)?;
    let (sent, mut times) = load(&mut members, Duration::from_secs(SECONDS))?;
    let busy = (cpu_seconds(&relay)? - busy) / SECONDS as f64;
    let mut resident = Vec::new();
    for round in 1..=ROUNDS {
        resident.push(status_kib(relay.id(), "VmRSS")? as f64 / 1024.0);
        members.clear();
        members = enter(address, rooms, round)?;
        load(&mut members, 6 * PERIOD)?;
    }
    let peak = status_kib(relay.id(), "VmHWM")? as f64 / 1024.0;
    relay.wait()?;

    times.sort();
    let at = |share: f64| {
        times
            .get((share * (times.len().max(1) - 1) as f64) as usize)
            .map(|it| it.as_secs_f64() * 1e3)
    };
    Ok(json!({
        "packets_a_second": sent as u64 / SECONDS,
        "lost": sent - times.len(),
        "median_ms": at(0.5),
        "p99_ms": at(0.99),
        "worst_ms": at(1.0),
        "cores": busy,
        "peak_mib": peak,
        "first_middle_last_mib": [resident[0], resident[ROUNDS / 2], resident[ROUNDS - 1]],
    }))
}

fn enter(relay: SocketAddr, rooms: usize, round: usize) -> Result<Vec<WebSocket<TcpStream>>> {
    let member = |index: usize| {
        let (stream, url) = (
            std::net::TcpStream::connect(relay)?,
            format!("ws://{relay}/rooms/{round}-{}?open", index / SEATS),
        );
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let client = tungstenite::client::client_with_config(url, stream, Some(config));
        let mut client = client.map_err(Error::new)?.0;
        client.read().map_err(Error::new)?;
        client.get_ref().set_nonblocking(true)?;
        let stream = TcpStream::from_std(client.into_inner());
        Ok(WebSocket::from_raw_socket(stream, tungstenite::protocol::Role::Client, Some(config)))
    };
    (0..rooms * SEATS).map(member).collect()
}

/// Each member sends to the next in its room, and their turns are spread evenly. Gives how many
/// packets were sent, and the time of each that came.
fn load(members: &mut [WebSocket<TcpStream>], length: Duration) -> Result<(usize, Vec<Duration>)> {
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(256));
    for (index, member) in members.iter_mut().enumerate() {
        poll.registry().register(member.get_mut(), Token(index), Interest::READABLE)?;
    }
    let (began, gap) = (Instant::now(), PERIOD / members.len() as u32);
    let (mut sent, mut times) = (0, Vec::new());
    while began.elapsed() < length || times.len() < sent && began.elapsed() < length + 30 * PERIOD {
        let due = Some(began.elapsed()).filter(|&it| it < length).unwrap_or_default();
        let due = due.div_duration_f64(gap) as usize;
        let turns = sent..due.min(sent + 16);
        sent += turns.len();
        for turn in turns {
            let (index, mut packet) = (turn % members.len(), vec![0; PACKET_BYTES]);
            packet[0] = ((index + 1) % SEATS) as u8;
            packet[1..9].copy_from_slice(&(began.elapsed().as_nanos() as u64).to_le_bytes());
            members[index].send(Message::binary(packet)).map_err(Error::new)?;
        }
        poll.poll(&mut events, Some(Duration::ZERO))?;
        for event in &events {
            while let Ok(message) = members[event.token().0].read() {
                let stamp = message.into_data().get(1..9).and_then(|bytes| bytes.try_into().ok());
                times.extend(
                    stamp.map(|it| began.elapsed() - Duration::from_nanos(u64::from_le_bytes(it))),
                );
            }
        }
    }
    Ok((sent, times))
}

fn cpu_seconds(process: &Child) -> Result<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", process.id()))?;
    let after_name = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(after_name.skip(11).take(2).flat_map(str::parse::<f64>).sum::<f64>() / 100.0)
}
