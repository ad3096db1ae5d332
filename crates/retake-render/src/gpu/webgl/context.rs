//! A canvas's WebGL2 context, with its one program and its textures.

use crate::batch::NEAREST_NUDGE;
use crate::gpu::atlas::Pages;
use crate::gpu::{Adapters, GpuError, MASK_ROW};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::{Function, Reflect};
use web_sys::{
    HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlContextAttributes, WebGlPowerPreference,
    WebGlProgram, WebGlTexture, WebGlUniformLocation,
};

/// Of the extension `WEBGL_provoking_vertex`.
const FIRST_VERTEX_CONVENTION: u32 = 0x8e4d;

/// What a texture holds. Each kind has the texture unit of its number.
#[derive(Clone, Copy)]
pub enum Kind {
    Page = 0,
    Masks = 1,
}

pub struct Texture {
    gl: Gl,
    handle: Option<WebGlTexture>,
    kind: Kind,
    pub size: [u32; 2],
}

impl Texture {
    pub fn bind(&self) {
        self.gl.active_texture(Gl::TEXTURE0 + self.kind as u32);
        self.gl.bind_texture(Gl::TEXTURE_2D, self.handle.as_ref());
    }

    /// Copies rows with no gaps between them into a part of it.
    pub fn upload(&self, corner: [u32; 2], size: [u32; 2], bytes: &[u8]) {
        let [[x, y], [width, height]] = [corner, size].map(|pair| pair.map(u32::cast_signed));
        let format = match self.kind {
            Kind::Page => Gl::RGBA,
            Kind::Masks => Gl::RED,
        };
        self.bind();
        let (target, texel) = (Gl::TEXTURE_2D, Gl::UNSIGNED_BYTE);
        self.gl
            .tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_u8_array(
                target,
                0,
                x,
                y,
                width,
                height,
                format,
                texel,
                Some(bytes),
            )
            .expect("only a picture from another origin is refused");
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.gl.delete_texture(self.handle.as_ref());
    }
}

pub struct Context {
    pub gl: Gl,
    pub surface_size: Option<WebGlUniformLocation>,
    /// The most pixels on a side of a texture.
    pub largest_side: u32,
}

impl Context {
    pub fn open(canvas: &HtmlCanvasElement, adapters: Adapters) -> Result<Self, GpuError> {
        let wishes = WebGlContextAttributes::new();
        wishes.set_alpha(false);
        wishes.set_antialias(false);
        wishes.set_depth(false);
        wishes.set_power_preference(WebGlPowerPreference::HighPerformance);
        wishes.set_fail_if_major_performance_caveat(adapters == Adapters::Hardware);
        let gl = canvas.get_context_with_context_options("webgl2", &wishes).ok().flatten();
        let gl: Gl = gl.ok_or(GpuError::NoAdapter)?.unchecked_into();

        let program = compile(&gl)?;
        gl.use_program(Some(&program));
        for (name, kind) in [("page", Kind::Page), ("masks", Kind::Masks)] {
            gl.uniform1i(gl.get_uniform_location(&program, name).as_ref(), kind as i32);
        }
        gl.bind_buffer(Gl::ARRAY_BUFFER, gl.create_buffer().as_ref());
        gl.pixel_storei(Gl::UNPACK_ALIGNMENT, 1);
        gl.enable(Gl::BLEND);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        gl.enable(Gl::SCISSOR_TEST);
        take_flat_values_from_first_vertex(&gl);
        let largest_side = gl.get_parameter(Gl::MAX_TEXTURE_SIZE).ok().and_then(|n| n.as_f64());
        Ok(Self {
            surface_size: gl.get_uniform_location(&program, "surface_size"),
            largest_side: largest_side.map_or(2048, |side| side as u32),
            gl,
        })
    }

    pub fn texture(&self, kind: Kind, size: [u32; 2]) -> Result<Texture, GpuError> {
        let (what, format) = match kind {
            Kind::Page => ("an image", Gl::RGBA8),
            Kind::Masks => ("a sheet of text and polygons", Gl::R8),
        };
        GpuError::check_size(what, size, self.largest_side)?;
        let texture = Texture { gl: self.gl.clone(), handle: self.gl.create_texture(), kind, size };
        texture.bind();
        self.gl.tex_storage_2d(Gl::TEXTURE_2D, 1, format, size[0] as i32, size[1] as i32);
        Ok(texture)
    }
}

impl Pages for Context {
    type Page = Texture;

    fn create(&self, size: [u32; 2]) -> Result<Texture, GpuError> {
        self.texture(Kind::Page, size)
    }

    fn upload(&self, page: &Texture, corner: [u32; 2], size: [u32; 2], bytes: &[u8]) {
        page.upload(corner, size, bytes);
    }
}

fn compile(gl: &Gl) -> Result<WebGlProgram, GpuError> {
    let lost = || GpuError::Lost("it went as soon as it was opened".into());
    let (program, mut log) = (gl.create_program().ok_or_else(lost)?, String::new());
    for (stage, body) in [
        (Gl::VERTEX_SHADER, include_str!("quad.vert")),
        (Gl::FRAGMENT_SHADER, include_str!("quad.frag")),
    ] {
        let shader = gl.create_shader(stage).ok_or_else(lost)?;
        let source = format!(
            "#version 300 es\nprecision highp float;\nprecision highp int;\n\
             const float NEAREST_NUDGE = {NEAREST_NUDGE:?};\nconst uint MASK_ROW = {MASK_ROW}u;\n{body}"
        );
        gl.shader_source(&shader, &source);
        gl.compile_shader(&shader);
        gl.attach_shader(&program, &shader);
        log.extend(gl.get_shader_info_log(&shader));
    }
    gl.link_program(&program);
    match gl.get_program_parameter(&program, Gl::LINK_STATUS).is_truthy() {
        true => Ok(program),
        false => {
            Err(GpuError::failed(log + &gl.get_program_info_log(&program).unwrap_or_default()))
        }
    }
}

/// Metal and Direct3D can only imitate OpenGL's way, and slowly. A quad's vertices all agree.
fn take_flat_values_from_first_vertex(gl: &Gl) -> Option<JsValue> {
    let extension = gl.get_extension("WEBGL_provoking_vertex").ok()??;
    let choose = Reflect::get(&extension, &"provokingVertexWEBGL".into()).ok()?;
    choose.dyn_ref::<Function>()?.call1(&extension, &FIRST_VERTEX_CONVENTION.into()).ok()
}
