//! Runs a session in real time on some screen. It knows no window library and never blocks, unless
//! its timer does.

use super::controls::{TimeFlow, Tools};
use super::{Inbox, Session, figures, without_panic};
use crate::painter::Painter;
use crate::{Error, Game, Rect, Result, Vec2};
use retake_core::draw::DrawList;
use retake_loop::{Loop, Rate, Stats, Timer};
use std::time::Duration;

/// Somewhere to show frames.
pub(crate) trait Screen {
    /// Shows a frame, which is of the size last given to [`Driver::resize`].
    fn present(&mut self, list: &DrawList) -> Result;
}

pub(crate) struct Driver<'a> {
    pub session: &'a mut Session,
    pub inbox: Inbox,
    pub shows_figures: bool,
    /// Holds the game still, as freezing it does, but with nothing drawn over it.
    pub is_paused: bool,
    tools: Tools,
    /// Whether the game has missed some of the player's input.
    out_of_touch: bool,
    game_loop: Loop,
    painter: Painter,
    surface: [u32; 2],
    covered: bool,
    pauses_when_hidden: bool,
}

impl<'a> Driver<'a> {
    /// The clock starts with the first surface that can be seen.
    pub fn new(game: &Game, session: &'a mut Session, timer: Box<dyn Timer>) -> Result<Self> {
        Ok(Self {
            game_loop: Loop::fixed(
                Rate::per_second(session.tick_rate.into()).map_err(Error::new)?,
                timer,
            ),
            painter: Painter::new(game, session.workers.clone()),
            inbox: Inbox::new(session.has_tools()),
            // The other side of a match would not wait.
            pauses_when_hidden: game.pause_when_hidden && session.local_player().is_none(),
            session,
            tools: Tools::default(),
            out_of_touch: false,
            shows_figures: false,
            is_paused: false,
            surface: [0, 0],
            covered: false,
        })
    }

    pub fn set_frame_period(&mut self, period: Duration) {
        self.game_loop.set_frame_period(period);
    }

    pub fn resize(&mut self, surface: [u32; 2]) {
        self.surface = surface;
        self.set_covered(self.covered);
    }

    pub fn set_covered(&mut self, covered: bool) {
        self.covered = covered;
        let is_hidden = self.is_hidden();
        self.session.network.iter_mut().for_each(|network| network.set_hidden(is_hidden));
        if self.is_hidden() && self.pauses_when_hidden {
            self.session.set_sound_speed(0.0);
            self.game_loop.stop()
        } else {
            self.game_loop.start()
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.covered || self.surface.contains(&0)
    }

    /// The game's coordinates for a point given in the surface's own pixels.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.painter.viewport(self.surface).to_screen(point)
    }

    /// The surface's pixels to one of the game's.
    pub fn scale(&self) -> f32 {
        self.painter.viewport(self.surface).scale
    }

    /// Where on the surface the player is typing, if the last frame accepted text.
    pub fn caret(&self) -> Option<Rect> {
        self.painter.list.caret().map(|caret| Rect::between(caret.min, caret.max))
    }

    /// What the frames are told of the screen, and what the last one said of its widgets.
    #[cfg(target_family = "wasm")]
    pub fn widgets(&mut self) -> &mut retake_core::draw::Widgets {
        &mut self.painter.list.widgets
    }

    pub fn stats(&self) -> &Stats {
        self.game_loop.stats()
    }

    /// Whether the run has ended. One that is frozen or being rewound has not.
    pub fn is_over(&self) -> bool {
        self.tools.flow == TimeFlow::Forward && self.session.is_over()
    }

    /// Runs the ticks that are due, and draws a frame if one is due and there is a screen for it.
    pub fn advance(&mut self, screen: Option<&mut dyn Screen>) -> Result {
        let (session, inbox, mut outcome) = (&mut *self.session, &mut self.inbox, Ok(()));
        self.tools.update(session, inbox)?;
        let flow = if self.is_paused { TimeFlow::Frozen } else { self.tools.flow };
        if self.is_paused {
            inbox.discard();
        }
        self.out_of_touch |= session.take_jump() || flow != TimeFlow::Forward;
        session.set_sound_speed(if flow == TimeFlow::Forward { self.tools.speed() } else { 0.0 });
        let frame = self.game_loop.tick(|_| match flow {
            _ if outcome.is_err() => {}
            TimeFlow::Backward => {
                outcome = session.seek(session.simulation.view().tick().saturating_sub(1))
            }
            TimeFlow::Forward if !session.is_over() => {
                outcome = session.tick_live(inbox, std::mem::take(&mut self.out_of_touch))
            }
            _ => {}
        });
        outcome?;
        let speed = self.session.speed() * self.tools.speed();
        self.game_loop.set_speed(speed).map_err(Error::new)?;
        let (Some(frame), Some(screen), false) = (frame, screen, self.is_hidden()) else {
            return Ok(());
        };
        let fraction = match flow {
            _ if self.session.is_held() => 1.0,
            TimeFlow::Forward => frame.fraction,
            TimeFlow::Backward => 1.0 - frame.fraction,
            TimeFlow::Frozen => 1.0,
        };
        self.painter.player = self.session.local_player();
        self.painter.list.figures = self.shows_figures.then(Vec::new);
        self.game_loop.draw(|stats| {
            without_panic(|| {
                let mut canvas = self.painter.paint(
                    &mut self.session.simulation,
                    self.surface,
                    fraction,
                    stats,
                )?;
                self.session.network.iter().for_each(|network| network.draw(&mut canvas));
                self.tools.draw(&mut canvas, self.session);
                if self.shows_figures {
                    figures::draw(&mut canvas);
                }
                Ok(())
            })?;
            screen.present(&self.painter.list)
        })
    }

    /// Waits for the next frame, or says how to.
    #[cfg(not(target_family = "wasm"))]
    pub fn wait(&mut self) -> retake_loop::Wake {
        use retake_loop::Wake;
        /// The least time between wake-ups while nothing can be seen.
        const HIDDEN_PERIOD: Duration = Duration::from_millis(16);
        match self.game_loop.wait() {
            // No display paces a hidden window, so something else must.
            Wake::After(time) if self.is_hidden() => Wake::After(time.max(HIDDEN_PERIOD)),
            Wake::Now | Wake::Display if self.is_hidden() => Wake::After(HIDDEN_PERIOD),
            wake => wake,
        }
    }
}
