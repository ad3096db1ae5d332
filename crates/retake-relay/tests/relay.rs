//! A relay on loopback, with clients that behave and clients that do not.

use retake_relay::{LARGEST_MESSAGE, Limits, MESSAGES_A_SECOND, ROOM_SIZE, Relay, Running};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;
use tungstenite::{Message, WebSocket, client::IntoClientRequest};

type Client = WebSocket<TcpStream>;

fn start(limits: Limits) -> Running {
    Relay::bind(([127, 0, 0, 1], 0).into(), limits).unwrap().spawn().unwrap()
}

fn connect(relay: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(relay).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    stream
}

fn get(relay: SocketAddr, path: &str) -> String {
    let mut stream = connect(relay);
    write!(stream, "GET {path} HTTP/1.1\r\nHost: relay\r\n\r\n").unwrap();
    std::io::read_to_string(stream).unwrap()
}

fn figure(relay: SocketAddr, name: &str) -> u64 {
    let figures = get(relay, "/figures");
    let rest = figures.split_once(&format!("\"{name}\":")).unwrap().1;
    rest.split([',', '}']).next().unwrap().parse().unwrap()
}

/// Gives the client and its roll, or the reason for its refusal.
fn enter_from(relay: SocketAddr, room: &str, forwarded: &str) -> Result<(Client, Vec<u8>), String> {
    let mut request = format!("ws://{relay}/under/rooms/{room}").into_client_request().unwrap();
    request.headers_mut().insert("X-Forwarded-For", forwarded.parse().unwrap());
    let mut client = tungstenite::client(request, connect(relay)).unwrap().0;
    next(&mut client).map(|roll| (client, roll))
}

fn enter(relay: &Running, room: &str) -> Result<Client, String> {
    enter_from(relay.address, room, "none").map(|(client, _)| client)
}

fn next(client: &mut Client) -> Result<Vec<u8>, String> {
    match client.read().unwrap() {
        Message::Close(frame) => Err(frame.unwrap().reason.to_string()),
        message => Ok(message.into_data().into()),
    }
}

fn send(client: &mut Client, bytes: &[u8]) {
    client.send(Message::binary(bytes.to_vec())).unwrap();
}

fn assert_works(relay: &Running, room: &str) {
    let [mut one, mut other] = [(); 2].map(|()| enter(relay, &format!("{room}?open")).unwrap());
    send(&mut one, &[1, 42]);
    assert_eq!(next(&mut other), Ok(vec![0, 42]));
}

#[test]
fn packets_stay_in_their_room_and_the_eldest_member_is_told_to_all() {
    let relay = start(Limits::default());
    let [(mut a, first), (mut b, second), (mut c, _), (mut d, _)] =
        ["x?open", "x", "y?open", "y"].map(|room| enter_from(relay.address, room, "none").unwrap());
    assert_eq!([first, second], [[255, 0, 0], [255, 1, 0]]);
    send(&mut a, &[7, 1]);
    send(&mut a, &[1, 2]);
    send(&mut c, &[1, 3]);
    assert_eq!([next(&mut b), next(&mut d)], [Ok(vec![0, 2]), Ok(vec![0, 3])]);
    assert_eq!(["rooms", "members", "packets"].map(|it| figure(relay.address, it)), [2, 4, 2]);

    drop(a);
    assert_eq!(next(&mut b), Ok(vec![255, 1, 1]));
    assert_eq!(enter_from(relay.address, "x?open", "none").unwrap().1, [255, 0, 1]);
    assert!(get(relay.address, "/health").ends_with("\r\n\r\nok\n"));
    assert!(get(relay.address, "/<b>").starts_with("HTTP/1.1 404"));
}

#[test]
fn each_limit_on_entry_gives_its_reason() {
    let relay = start(Limits { rooms: 2, per_address: 12, ..Limits::default() });
    assert_eq!(enter(&relay, "x").unwrap_err(), "it has no such room");
    let mut members = Vec::from_iter((0..ROOM_SIZE).map(|_| enter(&relay, "x?open").unwrap()));
    assert_eq!(enter(&relay, "x").unwrap_err(), "the room is full");
    members.push(enter(&relay, "y?open").unwrap());
    assert!(enter(&relay, "z?open").unwrap_err().contains("as many rooms"));
    while figure(relay.address, "connections") > 10 {}
    members.extend((0..3).map(|_| enter(&relay, "y").unwrap()));
    assert!(enter(&relay, "y").unwrap_err().contains("too many connections"));
}

#[test]
fn one_who_guesses_is_refused_and_only_a_proxy_is_believed_about_who_that_is() {
    for behind_proxy in [false, true] {
        let relay = start(Limits { guesses: 3, behind_proxy, ..Limits::default() });
        let enter = |room: &str, from: &str| enter_from(relay.address, room, from).map(|it| it.0);
        let _host = enter("x?open", "127.0.0.2").unwrap();
        (0..3).for_each(|n| _ = enter("wrong", &format!("127.0.1.{n}, 127.0.0.3")).unwrap_err());
        assert!(enter("x", "127.0.0.3").unwrap_err().contains("too many wrong codes"));
        assert_eq!(enter("x", "127.0.0.4").is_ok(), behind_proxy);
    }
}

#[test]
fn a_message_that_is_too_large_too_fast_or_text_ends_its_connection() {
    let relay = start(Limits::default());
    let refusal = |messages: Vec<Message>| {
        let mut client = enter(&relay, "x?open").unwrap();
        messages.into_iter().for_each(|message| client.write(message).unwrap());
        client.flush().unwrap();
        next(&mut client).unwrap_err()
    };
    assert!(refusal(vec![Message::binary(vec![9; LARGEST_MESSAGE + 1])]).contains("too large"));
    assert!(
        refusal(vec![Message::binary(vec![9]); 3 * MESSAGES_A_SECOND as usize])
            .contains("too fast")
    );
    assert!(refusal(vec![Message::text("hello")]).contains("not a packet"));
    assert_works(&relay, "y");
}

#[test]
fn those_who_never_read_finish_or_speak_are_bounded_and_harm_no_other_room() {
    let relay = start(Limits::default());
    let mut unfinished = connect(relay.address);
    unfinished.write_all(b"GET /rooms/x HTTP/1.1\r\nHost: ").unwrap();
    let [mut deaf, mut talker] = [(); 2].map(|()| enter(&relay, "x?open").unwrap());
    (0..900).for_each(|_| send(&mut talker, &[0; LARGEST_MESSAGE]));
    send(&mut talker, &[255]);
    assert_eq!(next(&mut talker), Ok(vec![255, 1, 0]));
    // What was not dropped is mostly in the deaf one's own buffers.
    assert!(figure(relay.address, "dropped") > 600);
    assert_works(&relay, "y");

    assert_eq!(unfinished.read(&mut [0]).unwrap(), 0);
    assert!(next(&mut talker).unwrap_or_else(|why| why.into()).len() > 2);
    let reason = std::iter::repeat_with(|| deaf.read())
        .find(|it| !it.as_ref().is_ok_and(Message::is_binary));
    assert!(reason.is_some());
    drop((deaf, talker));
    while figure(relay.address, "connections") > 1 {}
    assert_eq!(figure(relay.address, "rooms"), 0);
}

#[test]
fn no_bytes_in_a_request_or_after_it_stop_a_relay() {
    let relay = start(Limits { guesses: u32::MAX, per_address: 1000, ..Limits::default() });
    let request =
        "GET /rooms/x?open HTTP/1.1\r\nSec-WebSocket-Key: abc\r\nX-Forwarded-For: ::1\r\n\r\n";
    let frames = [
        0x82, 0x82, 0, 0, 0, 0, 0, 7, 0x02, 0x81, 0, 0, 0, 0, 255, 0x80, 0x80, 0, 0, 0, 0, 0x89,
        0x80, 0, 0, 0, 0,
    ];
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut bytes = [request.as_bytes(), &frames].concat();
        for _ in 0..dice.usize(1..5) {
            let at = dice.usize(if dice.clone().bool() { 0 } else { request.len() }..bytes.len());
            bytes[at] = dice.u8(..);
        }
        bytes.truncate(dice.usize(request.len() / 2..2 * bytes.len()));
        bytes.extend(std::iter::repeat_n(b'a', if dice.u8(..) < 4 { 20_000 } else { 0 }));
        let mut stream = connect(relay.address);
        _ = stream.write_all(&bytes).and_then(|()| stream.shutdown(std::net::Shutdown::Write));
        _ = stream.read_to_end(&mut Vec::new());
    }
    assert_works(&relay, "y");
}

#[cfg(unix)]
#[test]
fn the_program_says_where_it_is_refuses_a_busy_port_and_ends_cleanly() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    use std::time::Instant;

    let program = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_retake-relay"));
        command.args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let (mut relay, mut line) = (program(&["--listen", "0"]), String::new());
    BufReader::new(relay.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let address = line.trim().rsplit(' ').next().unwrap();
    let member = enter_from(address.parse().unwrap(), "x?open", "none");
    let refused = [["--listen", address], ["--listen", "there"], ["--rooms", "0"]]
        .map(|args| program(&args).wait().unwrap().code());

    let asked = Instant::now();
    Command::new("kill").arg(relay.id().to_string()).status().unwrap();
    assert!(relay.wait().unwrap().success() && asked.elapsed().as_secs() < 10);
    assert!(address.starts_with("127.0.0.1:"));
    assert_eq!(refused, [Some(1), Some(2), Some(2)]);
    assert_eq!(next(&mut member.unwrap().0).unwrap_err(), "it is shutting down");
}
