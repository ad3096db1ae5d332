//! The page's callbacks, as one queue to wait on. Whoever waits wakes as soon as the callback has
//! returned, so a frame is still drawn in time, and a key still counts as the player's gesture.

use super::{page, takes};
use crate::Game;
use std::task::{Poll, Waker};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};

pub(super) enum Signal {
    /// The display wants a frame.
    Frame,
    /// The game has gone out of sight or behind the page's menu, or has come back.
    Covered(bool),
    Input(web_sys::Event),
    /// What an input method is putting together.
    Composed(String),
    Typed(String),
    Pasted(String),
    /// A key of a phone's keyboard, by its name.
    Tapped(String),
    /// A part of a touch button, and how far it is pushed.
    Button(usize, f32),
    /// The player has picked a file of this name to play.
    Take(String),
    Pause(bool),
    Seek(u64),
    TakeOver,
    #[cfg(feature = "net")]
    Room(super::room::Request),
}

impl Signal {
    fn of(kind: &str, value: JsValue, number: f64) -> Option<Self> {
        Some(match kind {
            "frame" => Self::Frame,
            "covered" => Self::Covered(value.is_truthy()),
            "input" => Self::Input(value.unchecked_into()),
            "composed" => Self::Composed(value.as_string()?),
            "typed" => Self::Typed(value.as_string()?),
            "pasted" => Self::Pasted(value.as_string()?),
            "tapped" => Self::Tapped(value.as_string()?),
            "button" => Self::Button(value.as_f64()? as usize, number as f32),
            "take" => Self::Take(value.as_string()?),
            "pause" => Self::Pause(value.is_truthy()),
            "seek" => Self::Seek(number as u64),
            "takeOver" => Self::TakeOver,
            #[cfg(feature = "net")]
            _ => Self::Room(super::room::Request::of(kind, &value)?),
            #[cfg(not(feature = "net"))]
            _ => return None,
        })
    }
}

#[derive(Default)]
struct Queue {
    signals: VecDeque<Signal>,
    waker: Option<Waker>,
}

pub(super) struct Signals {
    queue: Rc<RefCell<Queue>>,
    has_asked_for_frame: bool,
}

impl Signals {
    /// Opens the page, unless that refuses.
    pub fn open(game: &Game) -> Option<Self> {
        let queue = Rc::<RefCell<Queue>>::default();
        let signals = Self { queue: queue.clone(), has_asked_for_frame: false };
        let hear =
            Closure::<dyn Fn(String, JsValue, f64)>::new(move |kind: String, value, number| {
                // A panic does not unwind here, and so never ends.
                if std::thread::panicking() {
                } else if kind == "save" {
                    takes::offer();
                } else {
                    let mut queue = queue.borrow_mut();
                    queue.signals.extend(Signal::of(&kind, value, number));
                    queue.waker.take().into_iter().for_each(Waker::wake);
                }
            });
        let (version, size) = (env!("CARGO_PKG_VERSION"), game.setup.screen);
        page::open(version, &game.name, size.x, size.y, hear.into_js_value()).then_some(signals)
    }

    pub async fn next(&mut self, wants_frames: bool) -> Signal {
        if wants_frames && !std::mem::replace(&mut self.has_asked_for_frame, true) {
            page::ask_for_frame();
        }
        let signal = std::future::poll_fn(|context| {
            let mut queue = self.queue.borrow_mut();
            queue.waker = Some(context.waker().clone());
            queue.signals.pop_front().map_or(Poll::Pending, Poll::Ready)
        });
        let signal = signal.await;
        self.has_asked_for_frame &= !matches!(signal, Signal::Frame);
        signal
    }
}
