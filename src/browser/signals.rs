//! The browser's callbacks, as one queue to wait on. Whoever waits wakes as soon as the callback
//! has returned, so a frame is still drawn in time, and a key still counts as the player's gesture.

use super::page::{self, Page};
use super::typing::{self, Typing};
use super::{events, takes};
use std::task::{Poll, Waker};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{AddEventListenerOptions, Event, EventTarget, File};

const POINTER_EVENTS: [&str; 6] =
    ["pointerdown", "pointermove", "pointerup", "pointercancel", "wheel", "contextmenu"];

pub(super) enum Signal {
    /// The display wants a frame.
    Frame,
    /// The page has gone out of sight, or come back.
    Hidden(bool),
    Input(Event),
    Typing(Typing),
    /// The player has picked a take to play.
    Take(File),
}

#[derive(Default)]
struct Queue {
    signals: VecDeque<Signal>,
    waker: Option<Waker>,
}

pub(super) struct Signals {
    queue: Rc<RefCell<Queue>>,
    on_frame: Closure<dyn FnMut()>,
    has_asked_for_frame: bool,
}

impl Signals {
    pub fn listen(page: &Page) -> Self {
        let queue = Rc::<RefCell<Queue>>::default();
        let forward = |target: &EventTarget, name: &str, make: fn(Event) -> Option<Signal>| {
            let queue = queue.clone();
            listen(target, name, move |event| {
                make(event).into_iter().for_each(|s| send(&queue, s))
            });
        };
        let input = |event| events::claim(&event).then_some(Signal::Input(event));
        for name in ["keydown", "keyup", "blur"] {
            forward(&page::window(), name, input);
        }
        for name in POINTER_EVENTS {
            forward(&page.stage, name, input);
            forward(&page.controls, name, input);
        }
        for name in typing::EVENTS {
            forward(&page::part("typing"), name, |event| Typing::of(&event).map(Signal::Typing));
        }
        let hidden = |_| Some(Signal::Hidden(page::document().hidden()));
        forward(&page::document(), "visibilitychange", hidden);
        forward(&page::part("picker"), "change", |_| takes::picked().map(Signal::Take));

        let its_queue = queue.clone();
        let on_frame = Closure::new(move || send(&its_queue, Signal::Frame));
        Self { queue, on_frame, has_asked_for_frame: false }
    }

    pub async fn next(&mut self, wants_frames: bool) -> Signal {
        if wants_frames && !std::mem::replace(&mut self.has_asked_for_frame, true) {
            _ = page::window().request_animation_frame(self.on_frame.as_ref().unchecked_ref());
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

/// Hears an event for as long as the page lasts, or until a panic, which here never unwinds.
pub(super) fn listen(target: &EventTarget, name: &str, hear: impl Fn(Event) + 'static) {
    let listener = Closure::<dyn Fn(Event)>::new(move |event| {
        if !std::thread::panicking() {
            hear(event);
        }
    });
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    _ = target.add_event_listener_with_callback_and_add_event_listener_options(
        name,
        listener.into_js_value().unchecked_ref(),
        &options,
    );
}

fn send(queue: &RefCell<Queue>, signal: Signal) {
    let mut queue = queue.borrow_mut();
    queue.signals.push_back(signal);
    queue.waker.take().into_iter().for_each(Waker::wake);
}
