//! The browser shell: it runs sessions on the events and frames of the page that `retake web` makes.

mod address;
mod events;
pub(crate) mod page;
mod printing;
mod requests;
#[cfg(feature = "net")]
pub(crate) mod room;
mod screen;
mod signals;
mod takes;
mod touch;

use crate::options::Options;
use crate::painter::Painter;
use crate::shell::{self, Driver, Outcome, Session};
use crate::{Error, Game, Result, Vec2, files};
use requests::Granted;
use retake_core::FirstScene;
use retake_loop::DisplayTimer;
use screen::CanvasScreen;
use signals::{Signal, Signals};
use std::path::PathBuf;
use takes::Playback;
use touch::TouchButtons;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys;
use web_time::Instant;

/// Sets the game going and returns, since a browser owns its loop. What goes wrong later shows on
/// the page.
pub(crate) fn run(game: Game, scene: FirstScene) -> Result {
    printing::keep();
    let game = game.pause_when_hidden();
    let Some(signals) = Signals::open(&game) else { return Ok(()) };
    std::panic::set_hook(Box::new(|panic| {
        takes::offer_last();
        let error = panic.payload().downcast_ref::<Error>();
        page::end(&error.map_or(format!("The game {panic}"), |it| format!("Error: {it}")), true);
    }));
    let mut host = Host {
        game,
        scene,
        signals,
        plain: Options::default(),
        #[cfg(feature = "net")]
        first: Options::default(),
        picked: None,
    };
    wasm_bindgen_futures::spawn_local(async move {
        let first = address::options(&host.game).await;
        host.plain = first.as_ref().map(address::for_another_take).unwrap_or_default();
        #[cfg(feature = "net")]
        let first = host.offer_matches(first);
        let mut next = first.and_then(|options| host.start(options));
        loop {
            let outcome = match next {
                Ok(run) => host.run(run).await,
                Err(error) => Err(error),
            };
            next = Ok(host.wait_for_take(outcome).await);
        }
    });
    Ok(())
}

/// What JavaScript has thrown.
pub(crate) fn failure(thrown: JsValue) -> Error {
    let error = thrown.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    Error::new(error.or(thrown.as_string()).unwrap_or_default())
}

type Run = (Session, Options);

/// Runs one session after another on a page: the game, and then each take that the player picks.
struct Host {
    game: Game,
    scene: FirstScene,
    signals: Signals,
    /// The options for a picked take.
    plain: Options,
    /// Those in the page's address, which a match keeps.
    #[cfg(feature = "net")]
    first: Options,
    /// The replay or match that is to follow the running session, and cuts that short.
    picked: Option<Run>,
}

impl Host {
    fn start(&self, options: Options) -> Result<Run> {
        Ok((Session::start(&self.game, &options, self.scene.clone())?, options))
    }

    /// A file that cannot be played leaves the running game as it is.
    fn pick(&mut self, name: String) {
        let path = PathBuf::from(name);
        files::give(&path, page::picked_take());
        match self.start(Options { replay: Some(path), ..self.plain.clone() }) {
            Ok(run) => self.picked = Some(run),
            Err(error) => page::refuse(&error.to_string()),
        }
    }

    /// If the page's address is an invitation, it gives the options to join with.
    #[cfg(feature = "net")]
    fn offer_matches(&mut self, first: Result<Options>) -> Result<Options> {
        let code = room::offer();
        self.first = first?;
        code.map_or(Ok(self.first.clone()), |code| {
            room::options(&self.game, &self.first, Some(code))
        })
    }

    #[cfg(feature = "net")]
    fn serve(&mut self, request: room::Request, driver: Option<&mut Driver>) -> Result {
        let options = match request {
            room::Request::Open(code) => room::options(&self.game, &self.first, code),
            room::Request::Leave => Ok(self.plain.clone()),
            request => return driver.map_or(Ok(()), |driver| request.serve(driver)),
        };
        driver.into_iter().for_each(|driver| driver.session.store_saves());
        match options.and_then(|options| self.start(options)) {
            Ok(run) => self.picked = Some(run),
            Err(error) => page::refuse(&error.to_string()),
        }
        Ok(())
    }

    async fn run(&mut self, (mut session, options): Run) -> Result {
        let began = Instant::now();
        page::begin(session.has_tools());
        #[cfg(feature = "net")]
        room::set_match(session.network.is_some());
        takes::follow(session.take_so_far());
        let painter = Painter::new(&self.game, session.workers.clone());
        let played = match options.headless {
            true => shell::run_headless(&mut session),
            false => self.play(&mut session, &options).await,
        };
        #[cfg(feature = "net")]
        room::set_match(false);
        takes::offer_last();
        shell::conclude(session, &options, painter, began, played)
    }

    async fn play(&mut self, session: &mut Session, options: &Options) -> Outcome {
        let mut screen = CanvasScreen::new(options.renderer, session.workers.clone())?;
        #[cfg(feature = "gamepad")]
        let mut gamepads = crate::gamepads::Gamepads::new(self.game.dead_zone);
        let timer = self.game.timer.take().unwrap_or_else(|| Box::new(DisplayTimer::new()));
        let (has_tools, mut driver) =
            (session.has_tools(), Driver::new(&self.game, session, timer)?);
        driver.set_frame_period(
            options.frame_period.or(self.game.frame_period()).unwrap_or_default(),
        );
        let mut playback = (options.replay.is_some() && !options.verify).then(Playback::default);
        playback.iter().for_each(|_| driver.session.keep_history(self.game.history_budget));
        let (mut granted, mut buttons) = (Granted::default(), TouchButtons::default());
        #[cfg(feature = "net")]
        let mut waiting_room = room::Shown::default();
        // A replay stays at its end to be scrubbed, unless it has figures or a fault to tell of.
        let stays = |session: &Session| {
            session.replay.is_some()
                && !(options.stats || options.verify)
                && options.ticks.is_none()
                && session.judge_replay(None).is_ok()
        };

        while self.picked.is_none() && (!driver.is_over() || stays(driver.session)) {
            match self.signals.next(true).await {
                Signal::Frame => {
                    #[cfg(feature = "gamepad")]
                    gamepads.poll(&mut driver.inbox.events);
                    playback.iter_mut().try_for_each(|playback| playback.steer(&mut driver))?;
                    let scale = draw(&mut driver, &mut screen)?;
                    #[cfg(feature = "gamepad")]
                    gamepads.rumble(driver.session.take_rumbles());
                    let by_touch = driver.widgets().touch_screen.is_some();
                    let game = &driver.session.simulation;
                    granted.follow(game.window(), &self.game.name, scale, playback.is_some());
                    if by_touch && playback.is_none() {
                        buttons.follow(&game.view().input());
                    }
                }
                // The page may never be seen again.
                Signal::Covered(covered) => {
                    driver.session.store_saves();
                    driver.set_covered(covered);
                }
                Signal::Input(event) => _ = events::translate(&event, &mut driver, &screen),
                Signal::Composed(text) => driver.inbox.compose(&text),
                Signal::Typed(text) => {
                    driver.inbox.compose("");
                    driver.inbox.type_text(&text);
                }
                Signal::Pasted(text) => driver.inbox.paste(&text),
                Signal::Tapped(name) => events::tap(&name, &mut driver.inbox),
                Signal::Button(number, strength) => {
                    buttons.push(number, strength, &mut driver.inbox)
                }
                Signal::Take(name) => self.pick(name),
                Signal::Pause(is_paused) => {
                    playback.iter_mut().for_each(|it| it.pause(is_paused, &driver))
                }
                Signal::Seek(tick) => playback.iter_mut().for_each(|it| it.goal = Some(tick)),
                Signal::TakeOver => {
                    (playback, driver.is_paused) = (None, false);
                    driver.session.take_over(has_tools)?;
                }
                #[cfg(feature = "net")]
                Signal::Room(request) => self.serve(request, Some(&mut driver))?,
            }
            #[cfg(feature = "net")]
            waiting_room.follow(&driver);
        }
        Ok((driver.stats().clone(), screen.renderer_name()))
    }

    /// Says how the last session ended, until the player picks a take.
    async fn wait_for_take(&mut self, outcome: Result) -> Run {
        match outcome {
            _ if self.picked.is_some() => {}
            Ok(()) => page::end("The game has ended.", false),
            Err(error) => page::end(&format!("Error: {error}"), true),
        }
        loop {
            if let Some(run) = self.picked.take() {
                return run;
            }
            match self.signals.next(false).await {
                Signal::Take(name) => self.pick(name),
                #[cfg(feature = "net")]
                Signal::Room(request) => _ = self.serve(request, None),
                _ => {}
            }
        }
    }
}

/// Runs what is due, and fits the page to the frame. It gives the page's pixels to one of the game's.
fn draw(driver: &mut Driver, screen: &mut CanvasScreen) -> Result<f32> {
    let (surface, density) = screen.fit();
    driver.resize(surface);
    driver.widgets().touch_screen = page::least_text();
    driver.advance(Some(screen))?;
    let focus = driver.widgets().focus.map(|(it, em)| [it.x, it.y, it.width, it.height, em]);
    page::magnify(focus.as_ref().map_or(&[], |focus| focus));
    let size = Vec2::from(surface.map(|side| side as f32));
    let caret = driver.caret().map(|it| [it.x / size.x, it.y / size.y, it.height / size.y]);
    page::place_caret(caret.as_ref().map_or(&[], |caret| caret));
    Ok(driver.scale() / density)
}
