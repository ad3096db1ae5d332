//! The window itself: its size, title, icon, cursor and full screen.

use super::no_window;
use crate::shell::CursorPixels;
use crate::{Cursor, Error, Game, Rect, Result, Vec2, vec2};
use retake_core::WindowRequests;
use retake_core::assets::Assets;
use std::{sync::Arc, time::Duration};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Fullscreen, Icon, Window};

/// A small game's window is enlarged by whole steps until it is about this large.
const COMFORTABLE: Vec2 = vec2(1000.0, 750.0);
/// The most of the desktop that a new window takes, each way.
const MOST_OF_DESKTOP: f32 = 0.92;

pub(super) struct GameWindow {
    pub handle: Arc<Window>,
    pub focused: bool,
    pub occluded: bool,
    /// X11 reports each movement of the mouse twice while the cursor is confined.
    pub doubles_motion: bool,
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
        let density = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor() as f32);
        let desktop = monitor
            .map(|monitor| Vec2::from(<[f32; 2]>::from(monitor.size())))
            .filter(|size| size.x * size.y > 0.0);
        let size = first_size(game.setup.screen, density, desktop, game.pixel_perfect);
        let attributes = Window::default_attributes()
            .with_title(&game.name)
            .with_inner_size(PhysicalSize::new(size.x as u32, size.y as u32))
            .with_window_icon(game.icon.as_ref().map(|path| icon(assets, path)).transpose()?)
            .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        let handle = Arc::new(event_loop.create_window(attributes).map_err(no_window)?);
        Ok(Self {
            handle,
            focused: true,
            occluded: false,
            doubles_motion: false,
            applied: WindowRequests::default(),
            cursor_factor: None,
            caret: None,
        })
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
        let factor = requests.cursor_image.as_ref().map(|image| {
            let density = if scales_cursors(event_loop) { self.handle.scale_factor() } else { 1.0 };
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

/// Whether the system itself enlarges a cursor on a dense display.
fn scales_cursors(_event_loop: &ActiveEventLoop) -> bool {
    cfg_select! {
        target_os = "linux" => winit::platform::wayland::ActiveEventLoopExtWayland::is_wayland(_event_loop),
        _ => cfg!(target_os = "macos"),
    }
}

/// In the display's own pixels, of which there are `density` to a logical one.
fn first_size(screen: Vec2, density: f32, desktop: Option<Vec2>, whole: bool) -> Vec2 {
    let fits = |room: Vec2| (room.x / screen.x).min(room.y / screen.y);
    let wanted = fits(COMFORTABLE).floor().max(1.0) * density;
    let scale = desktop.map_or(wanted, |desktop| match fits(desktop) >= wanted {
        true => wanted,
        false => fits(desktop * MOST_OF_DESKTOP),
    });
    (screen * if whole && scale >= 1.0 { scale.floor() } else { scale }).round().max(Vec2::ONE)
}

fn icon(assets: &Assets, path: &str) -> Result<Icon> {
    let (rgba, [width, height]) = crate::shell::icon(assets, path)?;
    Icon::from_rgba(rgba, width, height).map_err(Error::new)
}
