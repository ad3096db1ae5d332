//! The desktop shell: the command line, a window, and the ways in which a run can end.

mod app;
mod events;
mod game_window;
mod keys;
mod screen;
mod size;
mod typing;

cfg_select! {
    windows => {
        mod windows;
        use windows as system;
    }
    target_os = "macos" => {
        mod macos;
        use macos as system;
    }
    _ => {
        mod linux;
        use linux as system;
    }
}

use crate::options::{Invocation, Options, TimerChoice};
use crate::painter::Painter;
use crate::shell::{self, Driver, Session};
use crate::{Error, Game, Result, console, interrupt};
use app::App;
use retake_core::FirstScene;
use retake_loop::{DisplayTimer, IdleTimer, IntervalTimer, SleepTimer, Timer};
use winit::event_loop::EventLoop;

/// Runs a game to its end, as its command line says.
pub(crate) fn run(game: Game, scene: FirstScene) -> Result {
    system::prepare();
    let args = game.args.clone().unwrap_or_else(|| std::env::args_os().skip(1).collect());
    let mut options = match Options::parse(args, &game.flags) {
        Ok(Invocation::Run(options)) => options,
        Ok(Invocation::Help) => return console::print(&Options::help(&game.name, &game.flags)),
        Err(error) if game.args.is_some() => return Err(error),
        Err(error) => {
            eprintln!("Error: {error}");
            system::show_failure(&game.name, &error);
            std::process::exit(2)
        }
    };
    options.frame_period = options.frame_period.or(game.frame_period());
    if options.headless {
        return run_headless(&game, &options, scene);
    }
    let title = game.name.clone();
    run_in_window(game, &options, scene).inspect_err(|error| system::show_failure(&title, error))
}

fn run_headless(game: &Game, options: &Options, scene: FirstScene) -> Result {
    let mut session = Session::start(game, options, scene)?;
    // With flags of its own it is a part of some larger program, such as a test.
    let listener = game.args.is_none().then(interrupt::Listener::new);
    let (began, painter) = (web_time::Instant::now(), Painter::new(game, session.workers.clone()));
    let played = shell::run_headless(&mut session);
    let outcome = shell::conclude(session, options, painter, began, played);
    if listener.is_some() && interrupt::is_asked() {
        outcome.as_ref().err().iter().for_each(|error| eprintln!("Error: {error}"));
        interrupt::pass_on();
    }
    outcome
}

fn run_in_window(mut game: Game, options: &Options, scene: FirstScene) -> Result {
    // Before the session starts its watchdog: with a second thread, X11 reads its tables 5 ms slower.
    let event_loop = EventLoop::new();
    let mut session = Session::start(&game, options, scene)?;
    let _listener = interrupt::Listener::new();
    let timer: Box<dyn Timer> = match (options.timer, game.timer.take()) {
        (None, Some(own)) => own,
        (None | Some(TimerChoice::Display), _) => Box::new(DisplayTimer::new()),
        (Some(TimerChoice::Sleep), _) => Box::new(SleepTimer::new()),
        (Some(TimerChoice::Interval), _) => Box::new(IntervalTimer::new()),
        (Some(TimerChoice::Idle), _) => Box::new(IdleTimer::new()),
    };
    let ready = event_loop
        .map_err(no_window)
        .and_then(|event_loop| Ok((event_loop, Driver::new(&game, &mut session, timer)?)));
    match ready {
        Ok((event_loop, driver)) => App::new(&game, options, driver).run(event_loop),
        Err(error) => session.finish(Err(error)),
    }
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
