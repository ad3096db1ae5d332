//! Tests through the public API, in one binary so that it is linked once. None needs a display.

mod actions;
mod actors;
mod assets;
#[cfg(feature = "net")]
mod bad_link;
mod chaos;
mod chores;
mod contacts;
mod drawing;
mod effects;
mod golden;
mod input;
mod kept_scenes;
mod manual;
mod maps;
mod mistakes;
#[cfg(feature = "net")]
mod network;
mod physics;
mod queries;
#[cfg(feature = "rigid")]
mod rigid;
mod rules;
mod runaways;
mod runs;
mod saves;
mod scenes;
mod screens;
mod search;
mod seats;
mod shapes;
mod sound;
mod support;
mod text;
mod tools;
mod walkers;
mod walls;
