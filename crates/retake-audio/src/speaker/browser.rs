//! Sound in a browser: short buffers, mixed on the page's thread and queued end to end.
//!
//! An audio worklet would need shared memory to reach the mixer, which few static hosts allow.

use super::Feed;
use std::sync::atomic::Ordering::SeqCst;
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{AudioContext, AudioContextState, Window};

/// The events in which a browser lets sound begin. A page that handles pointers gets no `mousedown`.
const GESTURES: [&str; 4] = ["keydown", "pointerdown", "pointerup", "touchend"];
const FRAMES_IN_BUFFER: usize = 512;
const MILLISECONDS_BETWEEN_TOP_UPS: i32 = 10;
/// How far ahead sound is mixed, in seconds. It grows each time that the queue runs dry, and
/// shrinks slowly while it does not.
const LEAST_LEAD: f64 = 0.05;
const MOST_LEAD: f64 = 0.2;
/// A buffer that is due sooner than this, in seconds, might be started late.
const NOTICE: f64 = 0.01;
/// How many top-ups a device may take to start before the cues that wait for it are given up.
const PATIENCE: u32 = 50;

/// Plays a feed, from the player's first key or tap until it is dropped.
pub(super) struct Output {
    window: Window,
    queue: Rc<RefCell<Queue>>,
    on_gesture: Closure<dyn FnMut()>,
    _on_timer: Closure<dyn FnMut()>,
    timer: Option<i32>,
}

struct Queue {
    feed: Feed,
    context: Option<AudioContext>,
    /// Where the last buffer ends, in frames of the context's clock. Buffers that start on whole
    /// frames join without a click.
    end: f64,
    lead: f64,
    top_ups_waited: u32,
}

impl Output {
    pub fn open(feed: &Feed) -> Self {
        feed.0.is_lost.store(true, SeqCst);
        let window = web_sys::window().expect("a game runs in a page");
        let queue = Rc::new(RefCell::new(Queue {
            feed: feed.clone(),
            context: None,
            end: 0.0,
            lead: LEAST_LEAD,
            top_ups_waited: 0,
        }));
        let [on_gesture, on_timer] = [Queue::start, Queue::top_up].map(|work| {
            let queue = queue.clone();
            Closure::<dyn FnMut()>::new(move || {
                // A panic does not unwind here, and so never ends: the game's music must not go on.
                if !std::thread::panicking() {
                    _ = work(&mut queue.borrow_mut());
                }
            })
        });
        for name in GESTURES {
            _ = window.add_event_listener_with_callback(name, on_gesture.as_ref().unchecked_ref());
        }
        let timer = window.set_interval_with_callback_and_timeout_and_arguments_0(
            on_timer.as_ref().unchecked_ref(),
            MILLISECONDS_BETWEEN_TOP_UPS,
        );
        if has_had_gesture(&window) == Some(true) {
            _ = queue.borrow_mut().start();
        }
        Self { window, queue, on_gesture, _on_timer: on_timer, timer: timer.ok() }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let listener = self.on_gesture.as_ref().unchecked_ref();
        for name in GESTURES {
            _ = self.window.remove_event_listener_with_callback(name, listener);
        }
        self.timer.iter().for_each(|&timer| self.window.clear_interval_with_handle(timer));
        self.queue.borrow().context.iter().for_each(|context| _ = context.close());
    }
}

impl Queue {
    fn start(&mut self) -> Result<(), JsValue> {
        if self.context.as_ref().is_some_and(|open| open.state() == AudioContextState::Running) {
            return Ok(());
        }
        // A finger counts only as it lifts, and some keys never do.
        if web_sys::window().and_then(|window| has_had_gesture(&window)) == Some(false) {
            return Ok(());
        }
        let context = self.context.take().map_or_else(AudioContext::new, Ok)?;
        let context = self.context.insert(context);
        // At once, so that the sound of this very key is heard.
        self.feed.connect(context.sample_rate() as u32);
        self.top_ups_waited = 0;
        context.resume().map(drop)
    }

    fn top_up(&mut self) -> Result<(), JsValue> {
        let Some(context) = &self.context else { return Ok(()) };
        let is_running = context.state() == AudioContextState::Running;
        self.top_ups_waited = if is_running { 0 } else { self.top_ups_waited.saturating_add(1) };
        self.feed.0.is_lost.store(self.top_ups_waited > PATIENCE, SeqCst);
        let is_hidden = web_sys::window().and_then(|w| w.document()).is_some_and(|d| d.hidden());
        if !is_running || is_hidden {
            self.end = 0.0;
            return Ok(());
        }

        let (rate, now) = (f64::from(context.sample_rate()), context.current_time());
        let ran_dry = self.end > 0.0 && self.end < now * rate;
        self.lead = (self.lead * if ran_dry { 1.5 } else { 0.9995 }).clamp(LEAST_LEAD, MOST_LEAD);
        if self.end <= now * rate {
            self.end = ((now + NOTICE) * rate).ceil();
        }
        while self.end < (now + self.lead) * rate {
            self.enqueue(context, self.end / rate)?;
            self.end += FRAMES_IN_BUFFER as f64;
        }
        Ok(())
    }

    fn enqueue(&self, context: &AudioContext, at: f64) -> Result<(), JsValue> {
        let mut frames = [[0.0; 2]; FRAMES_IN_BUFFER];
        self.feed.fill(frames.as_flattened_mut(), 2);
        let buffer = context.create_buffer(2, FRAMES_IN_BUFFER as u32, context.sample_rate())?;
        for channel in 0..2 {
            buffer.copy_to_channel(&frames.map(|frame| frame[channel]), channel as i32)?;
        }
        let source = context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&context.destination())?;
        source.start_with_when(at)
    }
}

/// Whether the player has used the page already, as when a game is started again. An old browser
/// does not say.
fn has_had_gesture(window: &Window) -> Option<bool> {
    let path = ["navigator", "userActivation", "hasBeenActive"];
    let found = path.into_iter().try_fold(JsValue::from(window), |object, name| {
        web_sys::js_sys::Reflect::get(&object, &name.into())
    });
    found.ok()?.as_bool()
}
