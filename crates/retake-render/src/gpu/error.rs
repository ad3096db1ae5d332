//! What can go wrong with a GPU.

use std::fmt;

/// Why the GPU renderer cannot start or go on. The CPU renderer can take over after any of these.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GpuError {
    /// No driver offers an adapter that can draw here.
    NoAdapter,
    /// Hardware was asked for, and the machine has no graphics device at all.
    NoHardware,
    /// Hardware was asked for, and the best adapter, named here, is a program on the CPU.
    OnlySoftware(String),
    /// Something is larger than the adapter can take.
    TooLarge {
        /// What it is, such as "an image".
        what: &'static str,
        /// Its width and height.
        size: [u32; 2],
        /// The most pixels that the adapter takes on a side.
        limit: u32,
    },
    /// The device or the window's surface has gone, for this reason.
    Lost(String),
    /// The driver refused a request, in these words.
    Failed(String),
}

impl fmt::Display for GpuError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoAdapter => write!(f, "no graphics adapter was found"),
            Self::NoHardware => write!(f, "no graphics adapter was found: there is no GPU device"),
            Self::OnlySoftware(name) => {
                write!(f, "only a software graphics adapter was found: {name}")
            }
            Self::TooLarge { what, size: [width, height], limit } => write!(
                f,
                "{what} of {width} x {height} is too large for this graphics adapter, \
                 which takes {limit} pixels on a side"
            ),
            Self::Lost(reason) => write!(f, "the graphics device was lost: {reason}"),
            Self::Failed(reason) => write!(f, "the graphics driver failed: {reason}"),
        }
    }
}

impl std::error::Error for GpuError {}

impl GpuError {
    pub(super) fn failed(reason: impl fmt::Display) -> Self {
        Self::Failed(reason.to_string())
    }

    /// An error if a side is longer than `limit`.
    pub(super) fn check_size(what: &'static str, size: [u32; 2], limit: u32) -> Result<(), Self> {
        if size[0].max(size[1]) > limit {
            Err(Self::TooLarge { what, size, limit })
        } else {
            Ok(())
        }
    }
}
