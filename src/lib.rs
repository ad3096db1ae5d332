//! A framework for small 2D games that can be replayed, rewound and tested with no window.
//!
//! A [`Game`] runs a [`Scene`]. The scene fills a [`World`] with [`Actor`]s, each of which has a
//! [`Body`]. Coordinates are virtual pixels with y down, and times are seconds.
//!
//! ```no_run
//! use retake::prelude::*;
//!
//! #[derive(Clone, Debug)]
//! struct Hello;
//!
//! impl Scene for Hello {
//!     fn draw(&self, canvas: &mut Canvas, _: &View) {
//!         canvas.text("Hello!", vec2(20.0, 20.0), &TextStyle::new(48.0));
//!     }
//! }
//!
//! fn main() -> retake::Result {
//!     Game::new("Hello").run(Hello)
//! }
//! ```

pub mod testing;

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod card;
mod console;
mod files;
mod game;
#[cfg(feature = "gamepad")]
mod gamepads;
mod interrupt;
#[cfg(doctest)]
mod manual;
mod options;
mod painter;
mod progress;
mod shell;
mod start;
mod tools;
#[cfg(not(target_family = "wasm"))]
mod window;

pub use game::Game;
#[doc(hidden)]
pub use retake_core::Mismatch;
pub use retake_core::{
    Actor, ActorId, AnyKind, Body, Boxable, Checksum, Color, Contact, Cursor, Dice, Edge, Error,
    Handle, Joint, Jump, Look, Message, Mind, Noise, Overlay, RandomNumber, RayHit, Rect, Result,
    Saveable, Saved, Scene, Solidity, Summable, SweepHit, Transform, Transition, Vec2, View, World,
    actions, cloneable_box, math, roles, ui, vec2,
};
pub use retake_derive::Saveable;

/// The canvas, and what can be drawn on it.
pub mod draw {
    pub use retake_core::draw::{
        Align, Animation, Backdrop, Blend, Camera, Canvas, Filter, Font, Gradient, Image, Light,
        Paint, Particles, Playback, RichText, Shader, Sheet, Slice, Text, TextStyle, Vertex,
    };
    pub use retake_render::Painting;

    /// What a [`Shader`] of your own is written in.
    pub mod shader {
        pub use retake_core::draw::shader::{
            Condition, Number, Numbers, Parameter, Pixel, Point, Rgba,
        };
    }
}

/// Keys, mouse, touch, gamepads and named controls.
pub mod input {
    pub use retake_core::input::{
        Button, Control, Controls, Directional, Directions, Event, Input, Key, Mouse, OnScreen,
        Pad, PadKind, PlayerId, Rumble, Touch,
    };
}

/// Levels made of tiles: drawn in Tiled or LDtk, or made in code.
pub mod map {
    pub use retake_core::map::{
        Cell, FlowField, Level, Map, Object, Orientation, Properties, Shape, Tile, Wall, WallHit,
    };
    pub use retake_core::{Exit, Factory};
}

/// Effects, loops and music.
pub mod sound {
    pub use retake_core::sound::{Audio, Bus, Mix, Music, Sound, Steering, Synth};
}

/// The game loop's figures, and what a [timer of your own](Game::timer) needs.
pub mod timing {
    pub use retake_loop::{
        DisplayTimer, IdleTimer, IntervalTimer, ManualTimer, SleepTimer, Stats, Timer, Wake,
    };
}

/// What nearly every game needs.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::actions::{
        Action, Ease, blink, call, call_scene, every, fade_to, move_by, move_to, remove, run,
        scale_to, tint_to, turn_by, wait,
    };
    #[doc(no_inline)]
    pub use crate::draw::{Align, Canvas, Image, Particles, Sheet, TextStyle};
    #[doc(no_inline)]
    pub use crate::input::{Controls, Directions, Key, Mouse, OnScreen, Pad, PlayerId};
    #[doc(no_inline)]
    pub use crate::map::{Cell, Factory, Map, Object, Tile, Wall, WallHit};
    #[doc(no_inline)]
    pub use crate::sound::Sound;
    #[doc(no_inline)]
    pub use crate::ui::Menu;
    #[doc(no_inline)]
    pub use crate::{
        Actor, ActorId, Body, Color, Contact, Edge, Game, Message, Mind, Overlay, Rect, Scene,
        Transform, Vec2, View, World, math, roles, vec2,
    };
}
