//! What can go wrong with a GPU.

use std::fmt;

/// Why the GPU renderer cannot start or go on. The CPU renderer can take over after any of these.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GpuError {
    /// No context could be made, for this reason.
    NoDriver(String),
    /// The driver has only this version of OpenGL.
    TooOld(String),
    /// Hardware was asked for, and the machine has no graphics device at all.
    NoHardware,
    /// Hardware was asked for, and the driver, named here, is a program on the CPU.
    OnlySoftware(String),
    /// Something is larger than the GPU can take.
    TooLarge {
        /// What it is, such as "an image".
        what: &'static str,
        /// Its width and height.
        size: [u32; 2],
        /// The most pixels that the GPU takes on a side.
        limit: u32,
    },
    /// The context or the window's surface has gone, for this reason.
    Lost(String),
    /// The driver refused a request, in these words.
    Failed(String),
}

impl fmt::Display for GpuError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoDriver(reason) => write!(f, "no OpenGL driver was found ({reason})"),
            Self::TooOld(version) => write!(
                f,
                "the graphics driver is too old: it has {version}, \
                 and OpenGL 3.3 or OpenGL ES 3.0 is needed"
            ),
            Self::NoHardware => write!(f, "this machine has no GPU"),
            Self::OnlySoftware(name) => {
                write!(f, "only a software graphics driver was found: {name}")
            }
            Self::TooLarge { what, size: [width, height], limit } => write!(
                f,
                "{what} of {width} x {height} is too large for this GPU, \
                 which takes {limit} pixels on a side"
            ),
            Self::Lost(reason) => write!(f, "the graphics device was lost: {reason}"),
            Self::Failed(reason) => write!(f, "the graphics driver failed: {reason}"),
        }
    }
}

impl std::error::Error for GpuError {}

impl GpuError {
    /// An error if a side is longer than `limit`.
    pub(super) fn check_size(what: &'static str, size: [u32; 2], limit: u32) -> Result<(), Self> {
        if size[0].max(size[1]) > limit {
            Err(Self::TooLarge { what, size, limit })
        } else {
            Ok(())
        }
    }
}
