//! The keys and the mouse of time travel and the inspector.

use super::panels;
use super::{Inbox, Session};
use crate::draw::Canvas;
use crate::input::{Button, Event, Key, Mouse};
use crate::{ActorId, Result, Vec2};

const INSPECT: Key = Key::F2;
const FREEZE: Key = Key::F5;
const REWIND: Key = Key::F6;
const STEP_BACK: Key = Key::F7;
const STEP_ON: Key = Key::F8;
const SLOW: Key = Key::F9;
pub(crate) const TOOL_KEYS: [Key; 6] = [INSPECT, FREEZE, REWIND, STEP_BACK, STEP_ON, SLOW];

/// Which way time is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TimeFlow {
    #[default]
    Forward,
    Frozen,
    Backward,
}

#[derive(Default)]
pub(crate) struct Tools {
    pub flow: TimeFlow,
    /// How many times the speed has been halved.
    pub(super) halvings: u8,
    pub(super) inspecting: bool,
    pub(super) selected: Option<ActorId>,
    frozen: bool,
    dragging: bool,
}

impl Tools {
    pub fn speed(&self) -> f64 {
        1.0 / f64::from(1u8 << self.halvings)
    }

    /// Acts on the keys and clicks that are meant for the tools, and keeps them from the game.
    pub fn update(&mut self, session: &mut Session, inbox: &mut Inbox) -> Result {
        for (key, repeat) in std::mem::take(&mut inbox.tool_keys) {
            let now = session.simulation.view().tick();
            match key {
                STEP_BACK | STEP_ON => {
                    self.frozen = true;
                    let goal = if key == STEP_ON { now + 1 } else { now.saturating_sub(1) };
                    if goal <= session.latest_tick() {
                        session.seek(goal)?;
                    } else if !session.is_over() {
                        session.tick_live(inbox, true)?;
                    }
                }
                _ if repeat => {}
                INSPECT => self.inspecting ^= true,
                FREEZE => self.frozen ^= true,
                SLOW => self.halvings = (self.halvings + 1) % 4,
                _ => {}
            }
        }
        self.follow_mouse(session, inbox)?;
        self.flow = match (inbox.is_withheld(REWIND), self.frozen) {
            (true, _) => TimeFlow::Backward,
            (false, true) => TimeFlow::Frozen,
            (false, false) => TimeFlow::Forward,
        };
        if self.flow != TimeFlow::Forward {
            inbox.discard();
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, session: &Session) {
        if self.inspecting {
            session.simulation.draw_xray(canvas, self.selected);
            panels::inspector(canvas, &session.simulation, self.selected);
        }
        if self.flow != TimeFlow::Forward || self.halvings > 0 {
            panels::timeline(canvas, self, session);
        }
    }

    fn follow_mouse(&mut self, session: &mut Session, inbox: &mut Inbox) -> Result {
        const CLICK: Button = Button::Mouse(Mouse::Left);
        let screen: Vec2 = session.simulation.view().screen().size();
        let taken = inbox.events.extract_if(.., |event| {
            (self.frozen || self.inspecting) && *event == Event::Press(CLICK)
        });
        let clicked = taken.count() > 0;
        let on_timeline = clicked && self.frozen && panels::is_on_timeline(inbox.pointer, screen);
        if clicked && !on_timeline && self.inspecting {
            self.selected = session.simulation.actor_at(inbox.pointer);
        }
        self.dragging = on_timeline || (self.dragging && inbox.is_held(CLICK));
        if self.dragging {
            session.seek(
                (panels::share_of_timeline(inbox.pointer, screen) * session.latest_tick() as f32)
                    .round() as u64,
            )?;
        }
        Ok(())
    }
}
