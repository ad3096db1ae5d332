//! Matches in a page: inviting, the waiting room, and a relay's socket, as its script `room.js` offers them.

use super::takes;
use crate::options::{Options, Side};
use crate::shell::Driver;
use crate::{Error, Game, Result};
use retake_net::{Socket, SocketEvent};
use wasm_bindgen::prelude::*;

// The tool knows a game that can have a match by this name in its glue.
#[wasm_bindgen(js_namespace = retakeRoom)]
extern "C" {
    /// The address of the relay that the game was published with. It is empty if there is none.
    fn relay() -> String;

    /// Offers "Invite", and gives the code in the page's own address, if that is an invitation.
    pub fn offer() -> Option<String>;

    #[wasm_bindgen(js_name = playerName)]
    fn player_name() -> String;

    /// Says whether a match is running, which must go on while the page is hidden.
    #[wasm_bindgen(js_name = setMatch)]
    pub fn set_match(is_running: bool);

    /// Shows the waiting room that some JSON describes, or with none hides it.
    fn show(room: &str);

    fn connect(url: &str);

    fn disconnect();

    fn send(message: &[u8]);

    fn receive() -> Option<Vec<u8>>;

    /// Once the socket has closed: its code, a space and its reason. It is given once.
    #[wasm_bindgen(js_name = takeClosing)]
    fn take_closing() -> Option<String>;
}

/// What the page's room asks of the game.
pub(super) enum Request {
    /// To host a match or, with its code, to join one.
    Open(Option<String>),
    /// To leave a match, and play alone.
    Leave,
    Start,
    Rename,
    /// A hidden page gets no frames, so it sends this in their place.
    Pulse,
}

impl Request {
    pub fn of(kind: &str, value: &JsValue) -> Option<Self> {
        Some(match kind {
            "match" => Self::Open(value.as_string()),
            "leave" => Self::Leave,
            "start" => Self::Start,
            "rename" => Self::Rename,
            "pulse" => Self::Pulse,
            _ => return None,
        })
    }

    /// Serves it, unless it is for a new session.
    pub fn serve(self, driver: &mut Driver) -> Result {
        let Some(play) = driver.session.network.as_mut().and_then(|it| it.play.as_mut()) else {
            return Ok(());
        };
        match self {
            Self::Open(_) | Self::Leave => {}
            Self::Start => play.start_early(),
            Self::Rename => play.rename(&player_name()),
            Self::Pulse => driver.advance(None)?,
        }
        Ok(())
    }
}

/// A match's options, from the page's. The address cannot choose the relay or a host's code, or a
/// link could have a stranger sent the host's saved data.
pub(super) fn options(game: &Game, page: &Options, code: Option<String>) -> Result<Options> {
    if relay().is_empty() {
        return Err(Error::new(
            "this game was published with no relay, so it cannot be played together",
        ));
    }
    Ok(Options {
        side: Some(Side::Relay(relay())),
        seats: code.is_none().then_some(game.seats.unwrap_or(2)),
        code,
        name: player_name(),
        headless: false,
        verify: false,
        replay: None,
        ..page.clone()
    })
}

/// What the page is showing of a waiting room.
#[derive(Default)]
pub(super) struct Shown(String);

impl Shown {
    pub fn follow(&mut self, driver: &Driver) {
        let room = driver.session.network.as_ref().and_then(|network| network.waiting_room());
        let room = room.map_or(String::new(), |room| {
            let (heading, code, rows) = (room.heading, room.code, room.rows);
            let (trouble, can_start) = (room.trouble, room.can_start);
            serde_json::json!([heading, code, rows, trouble, can_start]).to_string()
        });
        if room != self.0 {
            show(&room);
            self.0 = room;
        }
        // A match's take is begun anew when the players have gathered.
        if driver.session.network.is_some() {
            takes::follow(driver.session.take_so_far());
        }
    }
}

/// The page's one WebSocket.
pub(crate) struct PageSocket;

impl Socket for PageSocket {
    fn open(&mut self, url: &str) {
        connect(url);
    }

    fn close(&mut self) {
        disconnect();
    }

    fn send(&mut self, message: &[u8]) {
        send(message);
    }

    fn next(&mut self) -> Option<SocketEvent> {
        receive().map(SocketEvent::Message).or_else(|| {
            let closing = take_closing()?;
            let (code, reason) = closing.split_once(' ')?;
            Some(SocketEvent::Closed(code.parse().unwrap_or(0), reason.into()))
        })
    }
}
