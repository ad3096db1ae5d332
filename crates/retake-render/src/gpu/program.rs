//! Compiling shaders, which are written in what GLSL 3.30 and GLSL ES 3.00 have in common.

use super::GpuError;
use glow::{Context, HasContext, Program};

/// Links two shaders. `shared` is put before each of them, after the version.
pub fn compile(
    gl: &Context,
    shared: &str,
    vertex: &str,
    fragment: &str,
) -> Result<Program, GpuError> {
    let version = match gl.version().is_embedded {
        true => "#version 300 es\nprecision highp float;\nprecision highp int;",
        false => "#version 330 core",
    };
    // SAFETY: the context is current.
    unsafe {
        let (program, mut log) = (gl.create_program().map_err(GpuError::Failed)?, String::new());
        for (stage, body) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(stage).map_err(GpuError::Failed)?;
            gl.shader_source(shader, &format!("{version}\n{shared}\n{body}"));
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
            log += &gl.get_shader_info_log(shader);
            // It stays for as long as the program does.
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        match gl.get_program_link_status(program) {
            true => Ok(program),
            false => Err(GpuError::Failed(log + &gl.get_program_info_log(program))),
        }
    }
}
