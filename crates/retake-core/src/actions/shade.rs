//! Changing a shader's parameter gradually.

use super::{Change, Tween};
use crate::draw::shader::Parameter;
use crate::math;

/// Changes a parameter of the owner's shader, or with no owner of the screen's:
/// `shade_to("amount", 0.0, 0.2)`. It does nothing while there is no shader.
///
/// # Panics
/// When it runs, as [`Shader::set`](crate::draw::Shader::set) does.
pub fn shade_to<P: Parameter>(parameter: &'static str, to: P, seconds: f32) -> Tween<impl Change> {
    let (mut start, end) = (None, to.to_numbers());
    Tween::new("shade_to", seconds, move |amount, step, world| {
        let shader = match step.owner() {
            Some(_) => step.body(world).shader_mut(),
            None => world.shader_mut(),
        };
        let Some(shader) = shader else { return };
        let now = shader.numbers(parameter, P::NUMBERS);
        let start: [f32; 4] = *start.get_or_insert(std::array::from_fn(|at| now[at % now.len()]));
        let between: [f32; 4] = std::array::from_fn(|at| math::lerp(start[at], end[at], amount));
        shader.set_numbers(parameter, &between[..P::NUMBERS]);
    })
}
