//! Sound, checked by its samples. Nothing here needs a device.

mod devices;
mod effects;
mod files;
mod formats;
mod listen;
mod midi;
mod music;
