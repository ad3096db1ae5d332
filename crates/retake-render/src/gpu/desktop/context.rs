//! An OpenGL context that is new enough, and the surface that it draws on.

use crate::gpu::{Drivers, GpuError};
use glow::HasContext;
use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, NotCurrentContext, PossiblyCurrentContext, Robustness,
    Version,
};
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use std::num::NonZeroU32;
use winit::raw_window_handle::RawWindowHandle;

/// In the order that they are tried. The last two will not do, but let the error name a version.
const VERSIONS: [ContextApi; 4] = [
    ContextApi::OpenGl(Some(Version::new(3, 3))),
    ContextApi::Gles(Some(Version::new(3, 0))),
    ContextApi::OpenGl(Some(Version::new(1, 1))),
    ContextApi::Gles(Some(Version::new(2, 0))),
];

/// Parts of the names of drivers that run on the CPU, in lower case.
const SOFTWARE: [&str; 6] =
    ["llvmpipe", "softpipe", "swrast", "swiftshader", "software", "microsoft basic render"];

pub struct Context {
    pub gl: glow::Context,
    pub driver_name: String,
    context: PossiblyCurrentContext,
    /// With its size.
    surface: Option<(Surface<WindowSurface>, [u32; 2])>,
    /// The first thing that went wrong. OpenGL reports each error only once.
    failure: Option<GpuError>,
}

impl Context {
    /// A current context that draws on a window of this size.
    ///
    /// # Safety
    /// The window must belong to the display, and both must outlive the context.
    pub unsafe fn for_window(
        display: &Display,
        window: RawWindowHandle,
        size: [u32; 2],
        drivers: Drivers,
    ) -> Result<Self, GpuError> {
        let [width, height] = size.map(at_least_one);
        let attributes = SurfaceAttributesBuilder::<WindowSurface>::new();
        let template = ConfigTemplateBuilder::new().compatible_with_native_window(window);
        // SAFETY: the caller vouches for the window.
        unsafe {
            let fits = |config: &Config| super::system::fits_window(config, window);
            let config = plainest_config(display, template, fits)?;
            let surface = display
                .create_window_surface(&config, &attributes.build(window, width, height))
                .map_err(GpuError::no_driver)?;
            let context = create(&config, Some(window))?;
            let context = context.make_current(&surface).map_err(GpuError::no_driver)?;
            Self::load(context, Some((surface, size)), drivers)
        }
    }

    /// A current context that draws only into textures.
    #[cfg(not(windows))]
    pub fn without_window(display: &Display, drivers: Drivers) -> Result<Self, GpuError> {
        let surfaces = glutin::config::ConfigSurfaceTypes::empty();
        let template = ConfigTemplateBuilder::new().with_surface_type(surfaces);
        // SAFETY: no window is named.
        let context = unsafe { create(&plainest_config(display, template, |_| true)?, None)? };
        let context = context.treat_as_possibly_current();
        super::system::make_current_without_surface(&context).map_err(GpuError::no_driver)?;
        Self::load(context, None, drivers)
    }

    /// Finds the functions of a context that is current, and refuses one that will not do.
    fn load(
        context: PossiblyCurrentContext,
        surface: Option<(Surface<WindowSurface>, [u32; 2])>,
        drivers: Drivers,
    ) -> Result<Self, GpuError> {
        let display = context.display();
        // SAFETY: the context is current, and the functions are its own display's.
        let (gl, name) = unsafe {
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let name = gl.get_parameter_string(glow::RENDERER);
            (gl, name)
        };
        let &glow::Version { major, minor, is_embedded, .. } = gl.version();
        let loaded = Self { gl, driver_name: name.clone(), context, surface, failure: None };
        let (kind, needed) = if is_embedded { ("OpenGL ES", (3, 0)) } else { ("OpenGL", (3, 3)) };
        let is_software = SOFTWARE.iter().any(|part| name.to_lowercase().contains(part));
        if (major, minor) < needed {
            Err(GpuError::TooOld(format!("{kind} {major}.{minor} ({name})")))
        } else if drivers == Drivers::Hardware && is_software {
            Err(GpuError::OnlySoftware(name))
        } else {
            Ok(loaded)
        }
    }

    /// Takes the thread back from any other context, unless this one has failed.
    pub fn make_current(&mut self) -> Result<(), GpuError> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let made = match &self.surface {
            _ if self.context.is_current() => Ok(()),
            Some((surface, _)) => self.context.make_current(surface),
            None => super::system::make_current_without_surface(&self.context),
        };
        made.map_err(|why| GpuError::Lost(why.to_string()))
    }

    /// Whether [`swap`](Self::swap) waits for the display.
    pub fn set_swap_waits(&self, waits: bool) {
        let interval =
            if waits { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        if let Some((surface, _)) = &self.surface {
            // A driver may not let this be chosen. The loop's own limit paces the frames then.
            _ = surface.set_swap_interval(&self.context, interval);
        }
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        if let Some((surface, old)) = &mut self.surface
            && std::mem::replace(old, size) != size
        {
            surface.resize(&self.context, at_least_one(size[0]), at_least_one(size[1]));
        }
    }

    /// Shows what has been drawn.
    pub fn swap(&self) -> Result<(), GpuError> {
        let Some((surface, _)) = &self.surface else { return Ok(()) };
        surface.swap_buffers(&self.context).map_err(|why| GpuError::Lost(why.to_string()))
    }

    /// An error if the driver has reported one.
    pub fn check(&mut self) -> Result<(), GpuError> {
        // SAFETY: the context is current.
        let failure = match unsafe { self.gl.get_error() } {
            glow::NO_ERROR => return Ok(()),
            glow::CONTEXT_LOST => GpuError::Lost("its driver was reset".into()),
            glow::OUT_OF_MEMORY => GpuError::Failed("it ran out of memory".into()),
            code => GpuError::Failed(format!("OpenGL error {code:#06x}")),
        };
        Err(self.failure.insert(failure).clone())
    }
}

impl Drop for Context {
    /// A context that is current outlives its deletion, and keeps hold of its window.
    fn drop(&mut self) {
        if self.context.is_current() {
            _ = self.context.make_not_current_in_place();
        }
    }
}

/// Tries each way in turn. If all fail, a driver that was found and refused is the best cause.
pub fn first_that_opens<T>(
    ways: impl IntoIterator<Item = T>,
    open: impl Fn(T) -> Result<Context, GpuError>,
) -> Result<Context, GpuError> {
    let mut cause = GpuError::no_driver("no graphics device is listed");
    for way in ways {
        match open(way) {
            Ok(context) => return Ok(context),
            Err(error) if matches!(cause, GpuError::NoDriver(_)) => cause = error,
            Err(_) => {}
        }
    }
    Err(cause)
}

/// The pixel format with eight bits a colour and the least else. With no alpha, a window is solid.
///
/// # Safety
/// The template's window, if it names one, must exist.
unsafe fn plainest_config(
    display: &Display,
    template: ConfigTemplateBuilder,
    fits: impl Fn(&Config) -> bool,
) -> Result<Config, GpuError> {
    let template = template.with_alpha_size(0).with_depth_size(0).with_stencil_size(0).build();
    let eight_bits = Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
    let extras = |config: &Config| {
        let is_odd = (!config.hardware_accelerated(), config.color_buffer_type() != eight_bits);
        let buffers = [config.alpha_size(), config.depth_size(), config.stencil_size()];
        (is_odd, config.num_samples(), buffers)
    };
    // SAFETY: the caller vouches for the window.
    let configs = unsafe { display.find_configs(template) }.map_err(GpuError::no_driver)?;
    configs.filter(fits).min_by_key(extras).ok_or(GpuError::no_driver("no pixel format fits"))
}

/// # Safety
/// The window, if there is one, must outlive the context.
unsafe fn create(
    config: &Config,
    window: Option<RawWindowHandle>,
) -> Result<NotCurrentContext, GpuError> {
    let mut cause = String::new();
    for version in VERSIONS {
        // Only a robust context is told when its driver is reset.
        for robustness in [Robustness::RobustLoseContextOnReset, Robustness::NotRobust] {
            let attributes = ContextAttributesBuilder::new().with_context_api(version);
            let attributes = attributes.with_robustness(robustness).build(window);
            // SAFETY: the caller vouches for the window.
            match unsafe { config.display().create_context(config, &attributes) } {
                Ok(context) => return Ok(context),
                Err(why) => cause = why.to_string(),
            }
        }
    }
    Err(GpuError::NoDriver(cause))
}

fn at_least_one(side: u32) -> NonZeroU32 {
    NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN)
}
