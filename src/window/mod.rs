//! The desktop shell: a window, its events, and the loop that they drive.

mod events;
mod game_window;
mod keys;
mod screen;
mod typing;

use crate::options::{Invocation, Options, RendererChoice, TimerChoice};
use crate::painter::Painter;
use crate::shell::{self, Driver, Outcome, Session, Shortcut};
use crate::{Error, Game, Result, console};
use game_window::GameWindow;
use retake_core::FirstScene;
use retake_loop::{DisplayTimer, IdleTimer, IntervalTimer, SleepTimer, Timer, Wake};
use screen::WindowScreen;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

/// Some systems stop asking a hidden window for frames without saying that it is hidden. After this
/// long with no answer, the game runs on undrawn.
const DISPLAY_PATIENCE: Duration = Duration::from_millis(50);
/// How often to look at what the system sends no news of.
const CHECK_PERIOD: Duration = Duration::from_millis(250);

/// Runs a game to its end, as its command line says.
pub(crate) fn run(game: Game, scene: FirstScene) -> Result {
    let args = game.args.clone().unwrap_or_else(|| std::env::args_os().skip(1).collect());
    let mut options = match Options::parse(args, &game.flags) {
        Ok(Invocation::Run(options)) => options,
        Ok(Invocation::Help) => return console::print(&Options::help(&game.name, &game.flags)),
        Err(error) if game.args.is_some() => return Err(error),
        Err(error) => {
            eprintln!("Error: {error}");
            std::process::exit(2)
        }
    };
    options.frame_period = options.frame_period.or(game.frame_period());
    // Before the session starts its watchdog: with a second thread, X11 reads its tables 5 ms slower.
    let event_loop = (!options.headless).then(EventLoop::new);
    let mut session = Session::start(&game, &options, scene)?;
    let began = web_time::Instant::now();
    let mut painter =
        Painter::new(&game, session.workers.clone()).for_player(session.local_player());
    let played = match event_loop {
        None => shell::run_headless(&mut session),
        Some(Ok(event_loop)) => play(event_loop, game, &options, &mut session, &mut painter),
        Some(Err(why)) => Err(no_window(why)),
    };
    shell::conclude(session, &options, painter, began, played)
}

fn play(
    event_loop: EventLoop<()>,
    mut game: Game,
    options: &Options,
    session: &mut Session,
    painter: &mut Painter,
) -> Outcome {
    let timer: Box<dyn Timer> = match (options.timer, game.timer.take()) {
        (None, Some(own)) => own,
        (None | Some(TimerChoice::Display), _) => Box::new(DisplayTimer::new()),
        (Some(TimerChoice::Sleep), _) => Box::new(SleepTimer::new()),
        (Some(TimerChoice::Interval), _) => Box::new(IntervalTimer::new()),
        (Some(TimerChoice::Idle), _) => Box::new(IdleTimer::new()),
    };
    let mut app = App {
        driver: Driver::new(&game, session, timer)?,
        #[cfg(feature = "gamepad")]
        gamepads: crate::gamepads::Gamepads::new(game.dead_zone),
        game: &game,
        options,
        painter,
        open: None,
        wake: Wake::Now,
        asked_display: None,
        last_check: Instant::now(),
        watcher: std::env::var_os("RETAKE_WATCH").map(|_| thread::spawn(wait_for_input_to_close)),
        outcome: Ok(()),
    };
    event_loop.run_app(&mut app).map_err(|why| Error::new(format!("the window failed: {why}")))?;
    let renderer = app.open.as_ref().map_or("none", |(_, screen)| screen.renderer_name());
    app.outcome.map(|()| (app.driver.stats().clone(), renderer))
}

fn wait_for_input_to_close() {
    _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
}

fn no_window(why: impl std::fmt::Display) -> Error {
    // winit starts its messages with a line of its own source.
    let why = why.to_string();
    let why = why
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*why, |(_, rest)| rest);
    Error::new(format!(
        "cannot open a window ({}). With no display, add `--headless`",
        why.trim_end_matches('.')
    ))
}

struct App<'a> {
    game: &'a Game,
    options: &'a Options,
    /// For the screenshot.
    painter: &'a mut Painter,
    driver: Driver<'a>,
    #[cfg(feature = "gamepad")]
    gamepads: crate::gamepads::Gamepads,
    open: Option<(GameWindow, WindowScreen)>,
    wake: Wake,
    /// When the display was asked for a frame, until it answers.
    asked_display: Option<Instant>,
    last_check: Instant,
    /// Under `retake watch`, a thread that ends when the game should.
    watcher: Option<JoinHandle<()>>,
    outcome: Result,
}

impl App<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let window = GameWindow::open(
            event_loop,
            self.game,
            &self.driver.session.assets,
            self.options.fullscreen,
        )?;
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
        let Some((window, screen)) = self.open.as_mut().filter(|_| !event_loop.exiting()) else {
            return;
        };
        #[cfg(feature = "gamepad")]
        self.gamepads.poll(&mut self.driver.inbox.events);
        self.outcome = self.driver.advance(if may_draw { Some(screen) } else { None });
        if self.outcome.is_err() || self.driver.is_over() {
            return event_loop.exit();
        }
        window.apply(self.driver.session.simulation.window(), self.driver.scale(), event_loop);
        window.set_caret(self.driver.caret());
    }

    /// Notices a window that was minimised, or moved to a display of another rate.
    fn check_window(&mut self) {
        let Some((window, _)) = &self.open else { return };
        self.last_check = Instant::now();
        self.driver.set_covered(window.occluded || window.handle.is_minimized() == Some(true));
        self.driver
            .set_frame_period(self.options.frame_period.unwrap_or_else(|| window.display_period()));
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            self.outcome = self.open(event_loop);
            if self.outcome.is_err() {
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((window, _)) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.driver.resize(size.into()),
            WindowEvent::Occluded(occluded) => {
                window.occluded = occluded;
                self.check_window();
            }
            WindowEvent::Focused(focused) => {
                window.set_focused(focused);
                if !focused {
                    self.driver.inbox.lose_focus();
                }
                self.check_window();
            }
            WindowEvent::RedrawRequested => {
                self.asked_display = None;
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
        if self.last_check.elapsed() >= CHECK_PERIOD {
            self.check_window();
            self.outcome = self.outcome.clone().and_then(|()| self.driver.session.reload());
        }
        if self.outcome.is_err() || self.watcher.as_ref().is_some_and(JoinHandle::is_finished) {
            return event_loop.exit();
        }
        match self.asked_display {
            Some(asked) if asked.elapsed() >= DISPLAY_PATIENCE => self.advance(event_loop, false),
            None if self.wake != Wake::Display => self.advance(event_loop, true),
            _ => {}
        }
        let Some((window, _)) = self.open.as_ref().filter(|_| !event_loop.exiting()) else {
            return;
        };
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

    fn exiting(&mut self, _: &ActiveEventLoop) {
        let Some((_, screen)) = &mut self.open else { return };
        let Options { screenshot, renderer, .. } = self.options;
        // The window's own context draws it, as the machine may give none without a window.
        if self.outcome.is_ok() && screenshot.is_some() && *renderer == RendererChoice::Gpu {
            let game = &mut self.driver.session.simulation;
            self.outcome = shell::without_panic(|| {
                self.painter.keep_picture(game, |list, pixels| screen.render(list, pixels))
            });
        }
        screen.close();
    }
}
