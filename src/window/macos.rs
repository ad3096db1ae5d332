//! On macOS a window needs nothing beyond winit. Its timers run while it is dragged, and its
//! display does not go away.

use crate::{Error, Game};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes};

pub fn prepare() {}

pub fn show_failure(_title: &str, _: &Error) {}

pub fn is_wayland(_: &ActiveEventLoop) -> bool {
    false
}

pub fn named(attributes: WindowAttributes, _: &Game) -> WindowAttributes {
    attributes
}

pub fn adopt(_: &Window) {}

pub fn watch_display(_: &EventLoop<()>) {}

pub fn has_lost_display() -> bool {
    false
}
