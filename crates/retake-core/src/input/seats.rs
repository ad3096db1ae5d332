//! In a match, each player has a keyboard, a pointer and a gamepad of their own.
//!
//! Each machine's events go to three places: the player's own state, the state that widgets read,
//! and the shared one, in which the machines stand for one with the host at its mouse.

use super::state::State;
use super::{Button, Controls, Event, Input, Mouse, Pad, PlayerId};
use std::sync::Arc;

const CLICK: Button = Button::Mouse(Mouse::Left);
/// The place of the widgets' state, after the players'.
const ANYONE: u8 = 4;
/// The place of none of them.
pub(super) const SHARED: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct Seats {
    pub players: usize,
    pub states: [State; 5],
    /// Whose pointer the widgets follow.
    pointing: PlayerId,
    /// The game's controls when the players' own were last made from them.
    bound: Arc<[Controls; 4]>,
    /// Called through this, so that only a game that can have a match links it.
    pub advance: fn(&mut State, &[Event]),
}

impl Input {
    /// Gives so many players devices of their own.
    pub(crate) fn seat(&mut self, players: usize) {
        let shared = Arc::make_mut(&mut self.state);
        let states = std::array::from_fn(|_| shared.clone());
        let mut seats =
            Seats { players, states, pointing: PlayerId::One, bound: Arc::default(), advance };
        seats.bind(&shared.controls);
        shared.seats = Some(Box::new(seats));
    }

    pub(crate) fn seats(&self) -> Option<usize> {
        self.state.seats.as_ref().map(|seats| seats.players)
    }

    /// For a widget: everyone's keys, and the pointer of whoever last used theirs.
    pub(crate) fn of_anyone(self) -> Self {
        Self { place: ANYONE, ..self }
    }

    /// The devices that this answers for.
    #[inline]
    pub(super) fn devices(&self) -> &State {
        let own =
            self.state.seats.as_ref().and_then(|seats| seats.states.get(usize::from(self.place)));
        own.unwrap_or(&self.state)
    }
}

fn advance(shared: &mut State, events: &[Event]) {
    let Some(mut seats) = shared.seats.take() else { return };
    if !Arc::ptr_eq(&seats.bound, &shared.controls) {
        seats.bind(&shared.controls);
    }
    if !std::mem::take(&mut shared.carried) {
        seats.states.iter_mut().chain([&mut *shared]).for_each(State::begin_tick);
    }
    let mut from = PlayerId::One;
    for event in events.iter().map(|event| event.quantized()) {
        match event {
            Event::From(player) => from = player,
            Event::DropOut(player) | Event::Leave(player) => {
                for event in letting_go(&seats.states[player as usize], player) {
                    seats.hear(player, event, shared);
                }
                seats.states[player as usize].apply(event);
                shared.apply(event);
            }
            _ => seats.hear(from, on_pad_of(from, event), shared),
        }
    }
    // One player's finger must not change the hints on the others' screens.
    shared.is_touched = false;
    shared.seats = Some(seats);
}

impl Seats {
    /// Each player has the first player's controls, and whatever of their own does not clash.
    fn bind(&mut self, controls: &Arc<[Controls; 4]>) {
        let first = &controls[0];
        let own = Arc::new(controls.each_ref().map(|own| {
            let bindings =
                own.names().flat_map(|name| own.buttons(name).iter().map(move |&it| (name, it)));
            let is_free = |&(name, button): &(&str, Button)| {
                first.find(name).is_none() || !binds(first, button)
            };
            bindings
                .filter(is_free)
                .fold(first.clone(), |all, (name, button)| all.bind(name, button))
        }));
        self.states.iter_mut().for_each(|state| state.controls = own.clone());
        self.bound = controls.clone();
    }

    fn hear(&mut self, player: PlayerId, event: Event, shared: &mut State) {
        let own = &mut self.states[player as usize];
        let (held, was_clicking) = (own.down.len(), own.down.contains(&CLICK));
        own.apply(event);
        let has_changed = own.down.len() != held;

        let is_pointers = matches!(
            event,
            Event::Pointer(_)
                | Event::Motion(_)
                | Event::Wheel(_)
                | Event::Touch(..)
                | Event::Lift(_)
                | Event::Press(Button::Mouse(_))
                | Event::Release(Button::Mouse(_))
        );
        let widgets = &mut self.states[usize::from(ANYONE)];
        if let (Event::Press(key @ Button::Key(_)), true) = (event, has_changed) {
            // It counts even while somebody else holds that key.
            widgets.forget(key);
        }
        if is_pointers {
            self.point(player, event, was_clicking)
        } else {
            widgets.apply(event)
        }

        match event {
            Event::Press(button) | Event::Release(button) if !button.is_on_pad() => {}
            _ if is_pointers && player != PlayerId::One => {}
            Event::Unfocus => {}
            _ => shared.apply(event),
        }
        if has_changed {
            self.share_keys(shared);
        }
    }

    /// Nobody's pointer disturbs another's click or drag, but a new click takes over.
    fn point(&mut self, player: PlayerId, event: Event, was_clicking: bool) {
        let [players @ .., widgets] = &mut self.states;
        let own = &players[player as usize];
        let is_clicking = own.down.contains(&CLICK);
        let is_free = !widgets.down.contains(&CLICK) || is_clicking && !was_clicking;
        if player != self.pointing && is_free && !widgets.released.contains(&CLICK) {
            self.pointing = player;
            widgets.forget(CLICK);
        }
        if player == self.pointing {
            own.pointer.into_iter().for_each(|at| widgets.apply(Event::Pointer(at)));
            match event {
                Event::Wheel(_) => widgets.apply(event),
                _ if is_clicking == was_clicking => {}
                _ => widgets.apply(if is_clicking {
                    Event::Press(CLICK)
                } else {
                    Event::Release(CLICK)
                }),
            }
        }
    }

    fn share_keys(&self, shared: &mut State) {
        let mut down = Vec::new();
        for (state, &player) in self.states.iter().zip(PlayerId::ALL) {
            for &button in state.down.iter().filter(|button| !button.is_on_pad()) {
                down.extend(worked_by(button, player, &shared.controls));
            }
        }
        let let_go = shared.down.iter().filter(|it| !it.is_on_pad() && !down.contains(it));
        let let_go = Vec::from_iter(let_go.copied().map(Event::Release));
        let pressed = down.into_iter().filter(|button| !button.is_on_pad()).map(Event::Press);
        let_go.into_iter().chain(pressed).for_each(|event| shared.apply(event));
    }
}

fn binds(controls: &Controls, button: Button) -> bool {
    controls.names().any(|name| controls.buttons(name).contains(&button))
}

/// The shared buttons that a key or mouse button on a player's machine works. None works another's controls.
fn worked_by(button: Button, player: PlayerId, controls: &[Controls; 4]) -> Vec<Button> {
    let (first, own) = (&controls[0], &controls[player as usize]);
    if player != PlayerId::One && binds(first, button) {
        let names = first.names().filter(|name| first.buttons(name).contains(&button));
        return names.filter_map(|name| own.find(name)?.first().copied()).collect();
    }
    let is_free = !controls.iter().any(|controls| binds(controls, button))
        && (player == PlayerId::One || matches!(button, Button::Key(_)));
    Vec::from_iter((is_free || binds(own, button)).then_some(button))
}

/// Every gamepad at a machine is its player's.
fn on_pad_of(player: PlayerId, event: Event) -> Event {
    match event {
        Event::Press(button) => Event::Press(button.of(player)),
        Event::Release(button) => Event::Release(button.of(player)),
        Event::Tilt(_, pad, strength) => Event::Tilt(player, pad, strength),
        Event::Connect(_) => Event::Connect(player),
        Event::Identify(_, kind) => Event::Identify(player, kind),
        Event::Disconnect(_) => Event::Disconnect(player),
        other => other,
    }
}

fn letting_go(state: &State, player: PlayerId) -> Vec<Event> {
    let lifted = state.touches.iter().map(|touch| Event::Lift(touch.finger));
    let tilted = Pad::ALL
        .iter()
        .map(|&pad| Button::Pad(player, pad))
        .filter(|&it| state.strength_of(it) > 0.0);
    let released = state.down.iter().copied().chain(tilted).map(Event::Release);
    lifted.chain(released).chain([Event::Compose(None)]).collect()
}

impl State {
    /// Takes a button for up, with no release.
    fn forget(&mut self, button: Button) {
        if let Some(place) = self.down.iter().position(|&down| down == button) {
            self.down.remove(place);
            self.held_ticks.remove(place);
        }
    }
}
