//! Sound, checked by its samples. Nothing here needs a device.

mod devices;
mod effects;
mod files;
mod listen;
mod midi;
mod music;
