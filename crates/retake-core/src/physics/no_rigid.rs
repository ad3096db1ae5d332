//! What stands in for rigid bodies without the feature `rigid`.

use super::{Physics, Space};
use crate::collide::Walls;
use crate::{Error, body::NEEDS_RIGID, error::abandon};

#[derive(Clone, Default)]
pub(crate) struct Rigid {}

impl Rigid {
    pub fn forget_walls(&mut self) {}

    pub fn impact(&self, _: crate::ActorId) -> f32 {
        0.0
    }

    pub fn weight(&self) -> usize {
        0
    }
}

impl Physics {
    pub(super) fn move_rigid(&mut self, _: &mut Space, _: Option<&dyn Walls>, _: f32) {
        if !self.rigid.is_empty() {
            abandon(Error::new(NEEDS_RIGID));
        }
    }
}

/// `.ci/cross` runs this, as the workspace's tests have the feature.
#[test]
#[should_panic = "need Retake's feature `rigid`"]
fn a_rigid_body_names_the_feature_that_it_needs() {
    _ = crate::Body::circle(1.0).rigid();
}
