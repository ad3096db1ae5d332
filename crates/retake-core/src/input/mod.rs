//! What players do. Events are the only way into a game; everything else here follows from them.

mod button;
mod controls;
mod event;
mod hint;
mod names;
mod on_screen;
mod query;
mod rumble;
mod script;
mod seats;
mod state;

pub use button::{Button, Key, Mouse, Pad, PlayerId};
pub use controls::{Controls, Directions};
pub use event::Event;
pub(crate) use event::{POSITION_STEPS, STRENGTH_STEPS};
pub use names::PadKind;
pub use on_screen::{OnScreen, TouchButton};
pub use query::{Control, Directional};
pub use rumble::{Rumble, Rumbles};
pub use script::Script;
pub use state::{Input, Touch};

pub(crate) use hint::Audience;
