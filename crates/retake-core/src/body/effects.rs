//! A body's shader and light.

use super::Body;
use crate::draw::{Light, Shader};

/// Decoration, which is no part of the checksum.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub shader: Option<Shader>,
    pub light: Option<Light>,
}

impl Body {
    /// Draws the actor through a shader, in its own coordinates.
    pub fn shader(mut self, shader: Shader) -> Self {
        self.set_shader(shader);
        self
    }

    /// Gives it another shader, or with `None` takes it away.
    pub fn set_shader(&mut self, shader: impl Into<Option<Shader>>) {
        self.extras_mut().effects.shader = shader.into();
    }

    /// Its shader, to set a parameter.
    pub fn shader_mut(&mut self) -> Option<&mut Shader> {
        self.extras.as_mut()?.effects.shader.as_mut()
    }

    /// Gives it a light, which moves, turns, mirrors, fades and hides with it.
    pub fn light(mut self, light: Light) -> Self {
        self.set_light(light);
        self
    }

    /// Gives it another light, or with `None` takes it away.
    pub fn set_light(&mut self, light: impl Into<Option<Light>>) {
        self.extras_mut().effects.light = light.into();
    }

    /// Its light, to change.
    pub fn light_mut(&mut self) -> Option<&mut Light> {
        self.extras.as_mut()?.effects.light.as_mut()
    }

    #[inline]
    pub(crate) fn effects(&self) -> Option<&Effects> {
        self.extras.as_ref().map(|extras| &extras.effects)
    }
}
