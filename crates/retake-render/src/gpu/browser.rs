//! The GPU renderer on a page's canvas.

use super::frame::FrameRenderer;
use super::{Drivers, GpuError};
use retake_core::draw::DrawList;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::{Function, Reflect};
use web_sys::{
    HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes, WebGlPowerPreference,
};

/// Of the extension `WEBGL_provoking_vertex`.
const FIRST_VERTEX_CONVENTION: u32 = 0x8e4d;

/// Draws frames on a canvas with WebGL2.
pub struct GpuRenderer {
    context: WebGl2RenderingContext,
    gl: glow::Context,
    frames: FrameRenderer,
}

impl GpuRenderer {
    /// Even if this fails, the canvas may be of no use for drawing in another way.
    pub fn for_canvas(canvas: &HtmlCanvasElement, drivers: Drivers) -> Result<Self, GpuError> {
        let options = WebGlContextAttributes::new();
        options.set_alpha(false);
        options.set_antialias(false);
        options.set_depth(false);
        options.set_power_preference(WebGlPowerPreference::HighPerformance);
        options.set_fail_if_major_performance_caveat(drivers == Drivers::Hardware);
        let context = canvas.get_context_with_context_options("webgl2", &options).ok().flatten();
        let missing = || GpuError::NoDriver("the browser offers no WebGL2".into());
        let context: WebGl2RenderingContext = context.ok_or_else(missing)?.unchecked_into();
        // glow panics on a context that is lost already.
        check(&context)?;
        take_flat_values_from_first_vertex(&context);
        let gl = glow::Context::from_webgl2_context(context.clone());
        Ok(Self { frames: FrameRenderer::new(&gl)?, context, gl })
    }

    /// Shows a frame on the canvas, whose size must be `list.size`.
    pub fn present(&mut self, list: &DrawList) -> Result<(), GpuError> {
        check(&self.context)?;
        self.frames.draw(&self.gl, list, None)
    }
}

/// Unlike asking for OpenGL's errors, this does not wait for the browser's GPU process.
fn check(context: &WebGl2RenderingContext) -> Result<(), GpuError> {
    match context.is_context_lost() {
        true => Err(GpuError::Lost("the browser took it away".into())),
        false => Ok(()),
    }
}

/// Metal and Direct3D can only imitate OpenGL's way, and slowly. A quad's vertices all agree.
fn take_flat_values_from_first_vertex(context: &WebGl2RenderingContext) -> Option<JsValue> {
    let extension = context.get_extension("WEBGL_provoking_vertex").ok()??;
    let choose = Reflect::get(&extension, &"provokingVertexWEBGL".into()).ok()?;
    choose.dyn_ref::<Function>()?.call1(&extension, &FIRST_VERTEX_CONVENTION.into()).ok()
}
