//! Asking for another scene.

use super::{Addition, World};
use crate::draw::Shader;
use crate::scene::AnyScene;
use crate::{Scene, Vec2};

pub(crate) struct SceneChange {
    /// How many scenes end.
    pub leaving: usize,
    pub arriving: Option<Box<dyn AnyScene>>,
    /// The name of a scene to go back to, which `arriving` gets if there is none.
    pub visited: Option<String>,
    /// With its seconds.
    pub effect: Option<(TransitionEffect, f32)>,
}

#[derive(Clone, Debug)]
pub(crate) enum TransitionEffect {
    Fade,
    /// The way that the pictures move.
    Slide(Vec2),
    Through(Shader),
    Reveal(Shader),
}

/// A change of scene that has been asked for. It is a cut unless you choose an effect here.
/// An effect changes only the picture: the new scene runs from the next tick either way.
pub struct Transition<'a>(&'a mut SceneChange);

impl Transition<'_> {
    /// Fades out to black and in again.
    pub fn fade(self, seconds: f32) {
        self.0.effect = Some((TransitionEffect::Fade, seconds));
    }

    /// Slides the old picture out toward `direction`, such as [`Vec2::LEFT`], and the new one in.
    pub fn slide(self, direction: Vec2, seconds: f32) {
        self.0.effect = Some((TransitionEffect::Slide(direction.normalized()), seconds));
    }

    /// Takes the old picture into a shader, and brings the new one out of it. The shader's first
    /// parameter goes from 0 to the value that it has, and back: `through(Shader::pixelate(24.0), 0.8)`.
    pub fn through(self, shader: Shader, seconds: f32) {
        self.0.effect = Some((TransitionEffect::Through(shader), seconds));
    }

    /// Draws the old picture over the new one through a shader that clears it away, while its first
    /// parameter goes from 0 to the value that it has: `reveal(Shader::dissolve(1.0), 0.8)`.
    pub fn reveal(self, shader: Shader, seconds: f32) {
        self.0.effect = Some((TransitionEffect::Reveal(shader), seconds));
    }
}

/// Changes of scene happen when the tick ends, in the order they were asked for.
impl World {
    /// Ends this scene and begins another in its place.
    pub fn go(&mut self, scene: impl Scene) -> Transition<'_> {
        self.change(1, Some(Box::new(scene)))
    }

    /// Begins a scene on top of this one, which stands still until that one is popped.
    pub fn push(&mut self, scene: impl Scene) -> Transition<'_> {
        self.change(0, Some(Box::new(scene)))
    }

    /// Ends this scene and goes back to the one beneath. If there is none, the game ends.
    pub fn pop(&mut self) -> Transition<'_> {
        self.change(1, None)
    }

    /// Goes to the scene that has this name, as it was left. If there is none, `scene` begins, and
    /// has that name. The scene that is left is kept if it [has a name](Self::keep_as), and ends
    /// if not. So do all those above the one that is visited, if that is on the stack.
    pub fn visit(&mut self, name: &str, scene: impl Scene) -> Transition<'_> {
        let transition = self.go(scene);
        transition.0.visited = Some(name.into());
        transition
    }

    /// Ends this scene, all beneath it and all that are kept, and begins another.
    pub fn start_over(&mut self, scene: impl Scene) -> Transition<'_> {
        self.change(usize::MAX, Some(Box::new(scene)))
    }

    fn change(&mut self, leaving: usize, arriving: Option<Box<dyn AnyScene>>) -> Transition<'_> {
        self.admit(Addition::SceneChange, self.changes.len() + 1);
        let change = SceneChange { leaving, arriving, visited: None, effect: None };
        Transition(self.changes.push_back_mut(change))
    }
}
