//! The window itself: its size, title, icon, cursor and full screen.

use super::{no_window, size::Sizing, system};
use crate::shell::CursorPixels;
use crate::{Cursor, Error, Game, Rect, Result};
use retake_core::WindowRequests;
use retake_core::assets::Assets;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Fullscreen, Icon, Window};

/// Wayland never says that a window is hidden. One is taken to be if it has had no frame for this long.
const LONGEST_SILENCE: Duration = Duration::from_millis(200);

pub(super) struct GameWindow {
    pub handle: Arc<Window>,
    pub focused: bool,
    /// Unlike `focused`, this is false until the system has said anything.
    pub is_known_focused: bool,
    pub occluded: bool,
    /// X11 reports each movement of the mouse twice while the cursor is confined.
    pub doubles_motion: bool,
    is_wayland: bool,
    /// On Wayland, when a frame was asked for, until one is wanted.
    unanswered: Option<Instant>,
    sizing: Sizing,
    /// The size that was last asked for, and the density and size of the display that it was for.
    fitted: (LogicalSize<f64>, f64, Option<PhysicalSize<u32>>),
    applied: WindowRequests,
    /// How many times the cursor's picture has been enlarged, if it has one.
    cursor_factor: Option<u32>,
    caret: Option<Rect>,
}

impl GameWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        game: &Game,
        assets: &Assets,
        fullscreen: bool,
    ) -> Result<Self> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let density = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
        let (sizing, desktop) = (Sizing::of(game), monitor.map(|monitor| monitor.size()));
        let size = sizing.on(desktop, density);
        let attributes = system::named(Window::default_attributes(), game)
            .with_title(&game.name)
            .with_inner_size(size)
            .with_window_icon(game.icon.as_ref().map(|path| icon(assets, path)).transpose()?)
            .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        let handle = Arc::new(event_loop.create_window(attributes).map_err(no_window)?);
        system::adopt(&handle);
        Ok(Self {
            handle,
            focused: true,
            is_known_focused: false,
            occluded: false,
            doubles_motion: false,
            is_wayland: system::is_wayland(event_loop),
            unanswered: None,
            sizing,
            fitted: (size, density, desktop),
            applied: WindowRequests::default(),
            cursor_factor: None,
            caret: None,
        })
    }

    /// Wayland tells a window its display and its true scale only once it is shown. Unless the
    /// player has sized the window, this fits it to those as they change, and gives its new size.
    pub fn fit_display(&mut self) -> Option<[u32; 2]> {
        let desktop = self.handle.current_monitor().filter(|_| self.is_wayland)?.size();
        let (density, (asked, old_density, old_desktop)) =
            (self.handle.scale_factor(), self.fitted);
        let is_untouched = self.handle.inner_size() == asked.to_physical(density);
        if (density, Some(desktop)) == (old_density, old_desktop) || !is_untouched {
            return None;
        }
        self.fitted = (self.sizing.on(Some(desktop), density), density, Some(desktop));
        self.handle.request_inner_size(self.fitted.0).map(Into::into)
    }

    /// Whether nothing of it can be seen. On Wayland, each call asks what the next one answers.
    pub fn look_if_hidden(&mut self) -> bool {
        if self.is_wayland {
            self.handle.request_redraw();
            self.unanswered.get_or_insert_with(Instant::now);
        }
        self.occluded || self.is_ignored() || self.handle.is_minimized() == Some(true)
    }

    /// The display wants a frame. True if the window was taken to be hidden for want of that.
    pub fn note_frame_wanted(&mut self) -> bool {
        let was_ignored = self.is_ignored();
        self.unanswered = None;
        was_ignored
    }

    fn is_ignored(&self) -> bool {
        self.unanswered.is_some_and(|asked| asked.elapsed() > LONGEST_SILENCE)
    }

    /// The time between the display's frames; a sixtieth of a second if it does not say.
    pub fn display_period(&self) -> Duration {
        let millihertz =
            self.handle.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        Duration::from_secs(1000)
            / millihertz.filter(|rate| (20_000..=1_000_000).contains(rate)).unwrap_or(60_000)
    }

    pub fn toggle_fullscreen(&self) {
        self.handle.set_fullscreen(
            self.handle.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
        );
    }

    pub fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
        self.apply_cursor();
    }

    /// Does what the game has newly asked for. It is shown at `scale`.
    pub fn apply(&mut self, requests: &WindowRequests, scale: f32, event_loop: &ActiveEventLoop) {
        // These systems themselves enlarge a cursor on a dense display.
        let scales_cursors = self.is_wayland || cfg!(target_os = "macos");
        let factor = requests.cursor_image.as_ref().map(|image| {
            let density = if scales_cursors { self.handle.scale_factor() } else { 1.0 };
            CursorPixels::factor(image, scale / density as f32)
        });
        let is_resized = std::mem::replace(&mut self.cursor_factor, factor) != factor;
        if *requests == self.applied && !is_resized {
            return;
        }
        let before = std::mem::replace(&mut self.applied, requests.clone());
        if let Some(title) = requests.title.as_ref().filter(|_| requests.title != before.title) {
            self.handle.set_title(title);
        }
        if requests.fullscreen_toggles % 2 != before.fullscreen_toggles % 2 {
            self.toggle_fullscreen();
        }
        if requests.wants_other_screen(&before, self.handle.fullscreen().is_some()) {
            self.toggle_fullscreen();
        }
        if requests.cursor != before.cursor {
            self.apply_cursor();
        }
        if is_resized
            || (requests.cursor, &requests.cursor_image) != (before.cursor, &before.cursor_image)
        {
            let pixels = requests
                .cursor_image
                .as_ref()
                .zip(factor)
                .map(|(it, by)| CursorPixels::new(it, by));
            let pictured = pixels.and_then(|CursorPixels { rgba, size, tip }| {
                let [width, height, x, y] = [size[0], size[1], tip[0], tip[1]].map(|it| it as u16);
                CustomCursor::from_rgba(rgba, width, height, x, y).ok()
            });
            match pictured {
                Some(source) => self.handle.set_cursor(event_loop.create_custom_cursor(source)),
                None => self.handle.set_cursor(
                    requests.cursor.css_name().parse::<CursorIcon>().unwrap_or_default(),
                ),
            }
        }
    }

    /// An input method is on only while there is a caret, as it would swallow the keys of play.
    pub fn set_caret(&mut self, caret: Option<Rect>) {
        let before = std::mem::replace(&mut self.caret, caret);
        if caret.is_some() != before.is_some() {
            self.handle.set_ime_allowed(caret.is_some());
        }
        if let Some(Rect { x, y, width, height }) = caret.filter(|_| caret != before) {
            let size = PhysicalSize::new(width, height);
            self.handle.set_ime_cursor_area(PhysicalPosition::new(x, y), size);
        }
    }

    /// A window without the focus always gives the cursor back.
    fn apply_cursor(&mut self) {
        let cursor = if self.focused { self.applied.cursor } else { Cursor::Visible };
        let modes: &[_] = match cursor {
            // Each platform offers one of these. Where neither works, motion is still reported.
            Cursor::Captured => &[CursorGrabMode::Locked, CursorGrabMode::Confined],
            _ => &[CursorGrabMode::None],
        };
        let grab = modes.iter().find(|&&mode| self.handle.set_cursor_grab(mode).is_ok());
        // Wayland locks the cursor, so on Linux only X11 confines it.
        self.doubles_motion = cfg!(target_os = "linux") && grab == Some(&CursorGrabMode::Confined);
        self.handle.set_cursor_visible(!matches!(cursor, Cursor::Hidden | Cursor::Captured));
    }
}

fn icon(assets: &Assets, path: &str) -> Result<Icon> {
    let (rgba, [width, height]) = crate::shell::icon(assets, path)?;
    Icon::from_rgba(rgba, width, height).map_err(Error::new)
}
