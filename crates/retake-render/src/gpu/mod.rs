//! The renderer for a GPU. It asks for no more than WebGL2 has, so the same shaders and calls
//! serve OpenGL 3.3, OpenGL ES 3 and a browser. Only making the context differs.
//!
//! Every call into a driver is `unsafe`. Whatever takes a `&glow::Context` here relies on the
//! [`GpuRenderer`] to have made that context current.

#![expect(unsafe_code, reason = "OpenGL is a C interface")]

mod atlas;
mod calls;
mod error;
mod frame;
mod glsl;
mod layers;
mod passes;
mod program;
mod quads;
mod texture;

pub use error::GpuError;

cfg_select! {
    target_family = "wasm" => {
        mod browser;
        pub use browser::GpuRenderer;
    }
    _ => {
        mod desktop;
        pub use desktop::GpuRenderer;
    }
}

/// The masks are one long row of bytes, folded into a texture this wide.
const MASK_ROW: u32 = 2048;

/// Which graphics drivers will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drivers {
    /// Only that of a real GPU. The CPU renderer is faster than one that is imitated in software.
    Hardware,
    /// A software one too.
    Any,
}
