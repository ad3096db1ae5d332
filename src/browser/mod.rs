//! The browser shell: a page, its events, and the frame callback that drives the game.

mod address;
mod events;
mod page;
mod screen;
mod signals;
mod takes;
mod touch;
mod typing;

use crate::options::Options;
use crate::painter::Painter;
use crate::shell::{self, Driver, Outcome, Session, Shortcut};
use crate::{Error, Game, Result};
use page::Page;
use retake_core::FirstScene;
use retake_loop::DisplayTimer;
use screen::CanvasScreen;
use signals::{Signal, Signals};
use touch::TouchControls;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{File, js_sys};
use web_time::Instant;

/// Sets the game going and returns, since a browser owns its loop. What goes wrong later shows on
/// the page.
pub(crate) fn run(game: Game, scene: FirstScene) -> Result {
    let game = game.pause_when_hidden();
    let page = Page::open(&game.name).map_err(failure)?;
    std::panic::set_hook(Box::new(|panic| {
        takes::offer_last();
        page::show_failure(&format!("The game {panic}"));
    }));
    takes::listen(&game.name);
    let mut host = Host { signals: Signals::listen(&page), game, page, picked: None };
    wasm_bindgen_futures::spawn_local(async move {
        let first = address::options(&host.game).await;
        let plain = first.as_ref().map(address::for_another_take).unwrap_or_default();
        let mut next = first;
        loop {
            let started = next.and_then(|options| {
                Ok((Session::start(&host.game, &options, scene.clone())?, options))
            });
            let outcome = match started {
                Ok((session, options)) => host.run(session, &options).await,
                Err(error) => Err(error),
            };
            let take = takes::open(host.wait_for_take(outcome).await).await;
            next = take.map(|take| Options { replay: Some(take), ..plain.clone() });
        }
    });
    Ok(())
}

/// What JavaScript has thrown.
pub(crate) fn failure(thrown: JsValue) -> Error {
    match thrown.dyn_ref::<js_sys::Error>() {
        Some(error) => Error::new(String::from(error.message())),
        None => Error::new(format!("{thrown:?}")),
    }
}

/// Runs one session after another on a page: the game, and then each take that the player picks.
struct Host {
    game: Game,
    page: Page,
    signals: Signals,
    /// A take that has cut the last session short.
    picked: Option<File>,
}

impl Host {
    async fn run(&mut self, mut session: Session, options: &Options) -> Result {
        let began = Instant::now();
        page::hide_notice();
        takes::follow(session.take_so_far());
        let painter = Painter::new(&self.game, session.workers.clone());
        let played = match options.headless {
            true => shell::run_headless(&mut session),
            false => self.play(&mut session, options).await,
        };
        takes::offer_last();
        shell::conclude(session, options, painter, began, played)
    }

    async fn play(&mut self, session: &mut Session, options: &Options) -> Outcome {
        let Self { game, page, signals, picked } = self;
        page.dress(game, &session.assets, session.has_tools())?;
        let mut screen = CanvasScreen::new(page, options.renderer, session.workers.clone())?;
        let mut touch = TouchControls::new(page, &session.simulation.view().input());
        #[cfg(feature = "gamepad")]
        let mut gamepads = crate::gamepads::Gamepads::new(game.dead_zone);
        let timer = game.timer.take().unwrap_or_else(|| Box::new(DisplayTimer::new()));
        let mut driver = Driver::new(game, session, timer)?;
        driver.set_frame_period(options.frame_period.or(game.frame_period()).unwrap_or_default());
        let mut field = typing::Field::default();

        while !driver.is_over() && picked.is_none() {
            match signals.next(true).await {
                Signal::Frame => {
                    let surface = screen.fit();
                    driver.resize(surface);
                    #[cfg(feature = "gamepad")]
                    gamepads.poll(&mut driver.inbox.events);
                    driver.advance(Some(&mut screen))?;
                    page.grant(driver.session.simulation.window(), driver.scale());
                    field.follow(driver.caret(), surface);
                }
                // The page may never be seen again.
                Signal::Hidden(hidden) => {
                    driver.session.store_saves();
                    driver.set_covered(hidden);
                }
                Signal::Take(take) => *picked = Some(take),
                Signal::Typing(typing) => typing.enter(&mut driver.inbox),
                Signal::Input(event) => {
                    if event.type_() == "pointerdown" {
                        page.take_focus();
                    }
                    match events::translate(&event, &mut driver, &screen, &mut touch) {
                        Some(Shortcut::Figures) => driver.shows_figures ^= true,
                        Some(Shortcut::Fullscreen) => page::toggle_fullscreen(),
                        None => {}
                    }
                }
            }
        }
        Ok((driver.stats().clone(), screen.renderer_name()))
    }

    /// Says how the last session ended, until the player picks a take.
    async fn wait_for_take(&mut self, outcome: Result) -> File {
        self.page.forget_requests();
        match outcome {
            Ok(()) if self.picked.is_some() => {}
            Ok(()) => page::show_notice("The game has ended."),
            Err(error) => page::show_failure(&format!("Error: {error}")),
        }
        loop {
            if let Some(take) = self.picked.take() {
                return take;
            }
            if let Signal::Take(take) = self.signals.next(false).await {
                self.picked = Some(take);
            }
        }
    }
}
