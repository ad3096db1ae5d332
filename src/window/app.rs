//! A window's events, and the loop that they drive.

use super::{events, game_window::GameWindow, screen::WindowScreen, system};
use crate::options::{Options, RendererChoice, TimerChoice};
use crate::painter::Painter;
use crate::shell::{self, Driver, Shortcut};
use crate::{Error, Game, Result, interrupt};
use retake_loop::Wake;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::WindowId;

/// Some systems stop asking a hidden window for frames without saying that it is hidden. After this
/// long with no answer, the game runs on undrawn.
const DISPLAY_PATIENCE: Duration = Duration::from_millis(50);
/// How often to look at what the system sends no news of.
const CHECK_PERIOD: Duration = Duration::from_millis(250);

pub(super) struct App<'a> {
    game: &'a Game,
    options: &'a Options,
    driver: Driver<'a>,
    #[cfg(feature = "gamepad")]
    gamepads: crate::gamepads::Gamepads,
    open: Option<(GameWindow, WindowScreen)>,
    wake: Wake,
    /// When the display was asked for a frame, until it answers.
    asked_display: Option<Instant>,
    began: Instant,
    last_check: Instant,
    /// Under `retake watch`, a thread that ends when the game should.
    watcher: Option<JoinHandle<()>>,
    outcome: Result,
    is_finished: bool,
}

impl<'a> App<'a> {
    pub fn new(game: &'a Game, options: &'a Options, driver: Driver<'a>) -> Self {
        let wait_for_input_to_close =
            || _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
        Self {
            game,
            options,
            driver,
            #[cfg(feature = "gamepad")]
            gamepads: crate::gamepads::Gamepads::new(game.dead_zone),
            open: None,
            wake: Wake::Now,
            asked_display: None,
            began: Instant::now(),
            last_check: Instant::now(),
            watcher: std::env::var_os("RETAKE_WATCH")
                .map(|_| thread::spawn(wait_for_input_to_close)),
            outcome: Ok(()),
            is_finished: false,
        }
    }

    /// Plays until the game ends, and finishes its session.
    pub fn run(mut self, mut event_loop: EventLoop<()>) -> Result {
        system::watch_display(&event_loop);
        let ran = shell::without_panic(|| {
            let ran = event_loop.run_app_on_demand(&mut self);
            ran.map_err(|why| Error::new(format!("the window failed: {why}")))
        });
        if system::has_lost_display() {
            std::mem::forget(event_loop);
        } else if !self.is_finished {
            self.outcome = self.outcome.clone().and(ran);
        }
        self.finish();
        self.outcome
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let assets = &self.driver.session.assets;
        let window = GameWindow::open(event_loop, self.game, assets, self.options.fullscreen)?;
        let by_display = matches!(self.options.timer, None | Some(TimerChoice::Display));
        let (vsync, workers) = (
            by_display && self.options.frame_period.is_none(),
            self.driver.session.workers.clone(),
        );
        let screen =
            WindowScreen::new(window.handle.clone(), self.options.renderer, vsync, workers)?;
        self.driver
            .set_frame_period(self.options.frame_period.unwrap_or_else(|| window.display_period()));
        self.driver.resize(window.handle.inner_size().into());
        self.open = Some((window, screen));
        Ok(())
    }

    fn advance(&mut self, event_loop: &ActiveEventLoop, may_draw: bool) {
        if self.should_end() {
            return self.end(event_loop);
        }
        let Some((window, screen)) = &mut self.open else { return };
        #[cfg(feature = "gamepad")]
        self.gamepads.poll(&mut self.driver.inbox.events);
        self.outcome = self.driver.advance(if may_draw { Some(screen) } else { None });
        if self.outcome.is_err() || self.driver.is_over() {
            return self.end(event_loop);
        }
        #[cfg(feature = "gamepad")]
        self.gamepads.rumble(self.driver.session.take_rumbles());
        window.apply(self.driver.session.simulation.window(), self.driver.scale(), event_loop);
        window.set_caret(self.driver.caret());
    }

    /// Notices a window that was hidden, or moved to a display of another rate or scale.
    fn check_window(&mut self) {
        let Some((window, _)) = &mut self.open else { return };
        self.last_check = Instant::now();
        window.fit_display().into_iter().for_each(|size| self.driver.resize(size));
        self.driver.set_covered(window.look_if_hidden());
        self.driver
            .set_frame_period(self.options.frame_period.unwrap_or_else(|| window.display_period()));
    }

    fn should_end(&self) -> bool {
        self.outcome.is_err()
            || interrupt::is_asked()
            || system::has_lost_display()
            || self.watcher.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// It finishes at once, as Windows may end the process right after it has closed the window.
    fn end(&mut self, event_loop: &ActiveEventLoop) {
        self.finish();
        event_loop.exit();
    }

    /// Closes the window, disposes of the scenes and writes every file, once.
    fn finish(&mut self) {
        if std::mem::replace(&mut self.is_finished, true) {
            return;
        }
        let (session, is_lost) = (&mut *self.driver.session, system::has_lost_display());
        let mut painter =
            Painter::new(self.game, session.workers.clone()).for_player(session.local_player());
        let mut played = std::mem::replace(&mut self.outcome, Ok(()));
        let renderer = self.open.as_ref().map_or("none", |(_, screen)| screen.renderer_name());
        if is_lost {
            // Letting go of a window talks to its display. A failure to draw was not the game's.
            played = played.or_else(|error| match self.open.as_ref() {
                Some((_, screen)) if screen.has_failed() => Ok(()),
                _ => Err(error),
            });
            std::mem::forget(self.open.take());
        } else if let Some((_window, mut screen)) = self.open.take() {
            let Options { screenshot, renderer, .. } = self.options;
            // The window's own context draws it, as the machine may give none without a window.
            if played.is_ok() && screenshot.is_some() && *renderer == RendererChoice::Gpu {
                played = shell::without_panic(|| {
                    let game = &mut session.simulation;
                    painter.keep_picture(game, |list, pixels| screen.render(list, pixels))
                });
            }
        }
        let played = played.map(|()| (self.driver.stats().clone(), renderer));
        let session = &mut *self.driver.session;
        self.outcome = shell::conclude(session, self.options, painter, self.began, played);
        if is_lost && self.outcome.is_ok() {
            let lost = "the display has gone away, so the game has ended as if it had been closed";
            self.outcome = Err(Error::new(lost));
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() && !self.is_finished {
            self.outcome = self.open(event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((window, _)) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested => self.end(event_loop),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.driver.resize(size.into()),
            WindowEvent::Occluded(occluded) => {
                window.occluded = occluded;
                self.check_window();
            }
            WindowEvent::Focused(focused) => {
                // Some systems say that a new window lacks the focus, before it has ever had that.
                if std::mem::replace(&mut window.is_known_focused, focused) && !focused {
                    self.driver.inbox.lose_focus();
                } else if !focused {
                    self.driver.inbox.let_go();
                }
                window.set_focused(focused);
                self.check_window();
            }
            WindowEvent::RedrawRequested => {
                self.asked_display = None;
                if window.note_frame_wanted() {
                    self.check_window();
                }
                self.advance(event_loop, true);
            }
            input => match events::translate(input, &mut self.driver) {
                Some(Shortcut::Figures) => self.driver.shows_figures ^= true,
                Some(Shortcut::Fullscreen) => window.toggle_fullscreen(),
                None => {}
            },
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (x, y) }, Some((window, _))) = (event, &self.open)
            && window.focused
        {
            let by =
                crate::vec2(x as f32, y as f32) * if window.doubles_motion { 0.5 } else { 1.0 };
            self.driver.inbox.push(crate::input::Event::Motion(by));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_finished || event_loop.exiting() {
            return;
        }
        if self.last_check.elapsed() >= CHECK_PERIOD && !self.should_end() {
            self.check_window();
            self.outcome = self.driver.session.reload();
        }
        if self.should_end() {
            return self.end(event_loop);
        }
        match self.asked_display {
            Some(asked) if asked.elapsed() >= DISPLAY_PATIENCE => self.advance(event_loop, false),
            None if self.wake != Wake::Display => self.advance(event_loop, true),
            _ => {}
        }
        let Some((window, _)) = &self.open else { return };
        self.wake = self.driver.wait();
        event_loop.set_control_flow(match self.wake {
            Wake::Now => ControlFlow::Poll,
            Wake::After(time) => ControlFlow::wait_duration(time.min(CHECK_PERIOD)),
            Wake::Display => {
                self.asked_display.get_or_insert_with(Instant::now);
                window.handle.request_redraw();
                ControlFlow::wait_duration(DISPLAY_PATIENCE)
            }
            _ => ControlFlow::wait_duration(CHECK_PERIOD),
        });
    }

    /// After Cmd+Q, or as a Mac shuts down, the process ends once this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if cfg!(target_os = "macos") && !self.is_finished {
            self.finish();
            if let Err(error) = &self.outcome {
                eprintln!("Error: {error}");
            }
        }
    }
}
