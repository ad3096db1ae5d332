//! The renderers for a GPU: through wgpu on a desktop, and through WebGL2 in a browser, where wgpu
//! would make too large a download. They share all but the shader and the calls to the driver.

mod atlas;
mod calls;
mod error;

pub use error::GpuError;

cfg_select! {
    target_family = "wasm" => {
        mod webgl;
        pub use webgl::WebGlRenderer;
    }
    _ => {
        mod native;
        pub use native::GpuRenderer;
    }
}

/// The masks are one long row of bytes, folded into a texture this wide.
const MASK_ROW: u32 = 2048;

/// Which graphics adapters will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adapters {
    /// Only a real GPU. The CPU renderer is faster than one that is imitated in software.
    Hardware,
    /// A software one too, if there is nothing better.
    Any,
}

/// A packed colour as red, green, blue and alpha, each from 0 to 1.
fn channels(color: u32) -> [f32; 4] {
    color.rotate_left(8).to_be_bytes().map(|part| f32::from(part) / 255.0)
}
