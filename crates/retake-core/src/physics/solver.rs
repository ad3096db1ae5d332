//! Finds velocities at which bodies that lean on each other do not sink into each other.

use crate::Vec2;
use crate::collide::Sides;

const ROUNDS: usize = 8;

/// What a body leans on.
#[derive(Clone, Copy)]
pub(super) enum Support {
    /// Another of the bodies.
    Body(usize),
    /// Something that nothing moves, and its velocity.
    Solid(Vec2),
}

/// Two things that must part at `least` this fast along `normal`, which points toward `body`.
#[derive(Clone, Copy)]
pub(super) struct Constraint {
    pub body: usize,
    pub support: Support,
    pub normal: Vec2,
    pub least: f32,
    pub friction: f32,
    /// Where they meet.
    pub point: Vec2,
    /// The impulses given so far, along the normal and across it.
    pub push: f32,
    pub drag: f32,
}

#[derive(Default)]
pub(super) struct Solver {
    pub velocities: Vec<Vec2>,
    /// One over each body's mass.
    pub lightness: Vec<f32>,
    /// The sides on which each body is backed by a solid, directly or through others.
    backed: Vec<Sides>,
    order: Vec<usize>,
}

impl Solver {
    pub fn relative(&self, constraint: &Constraint) -> Vec2 {
        self.velocities[constraint.body]
            - match constraint.support {
                Support::Body(other) => self.velocities[other],
                Support::Solid(velocity) => velocity,
            }
    }

    pub fn solve(&mut self, constraints: &mut [Constraint]) {
        for _ in 0..ROUNDS {
            constraints.iter_mut().for_each(|constraint| self.relax(constraint));
        }
        self.backed.clear();
        self.backed.resize(self.velocities.len(), Sides::default());
        // The floor has the last word.
        for outward in [Vec2::LEFT, Vec2::RIGHT, Vec2::DOWN, Vec2::UP] {
            self.brace(constraints, outward);
        }
    }

    fn relax(&mut self, constraint: &mut Constraint) {
        let other = if let Support::Body(other) = constraint.support { Some(other) } else { None };
        let lightness =
            self.lightness[constraint.body] + other.map_or(0.0, |other| self.lightness[other]);
        let (normal, along, relative) =
            (constraint.normal, constraint.normal.perpendicular(), self.relative(constraint));

        let push =
            (constraint.push + (constraint.least - relative.dot(normal)) / lightness).max(0.0);
        let grip = constraint.friction * push;
        let drag = (constraint.drag - relative.dot(along) / lightness).min(grip).max(-grip);
        let impulse = normal * (push - constraint.push) + along * (drag - constraint.drag);
        (constraint.push, constraint.drag) = (push, drag);

        self.velocities[constraint.body] += impulse * self.lightness[constraint.body];
        if let Some(other) = other {
            self.velocities[other] -= impulse * self.lightness[other];
        }
    }

    /// Relaxing never quite holds up a tall stack. So this goes outward from the solids, and takes
    /// what error is left from the outer body of each pair alone.
    fn brace(&mut self, constraints: &mut [Constraint], outward: Vec2) {
        let side = Sides::facing(outward);
        let depth = |index: &usize| constraints[*index].point.dot(outward);
        self.order.clear();
        self.order.extend(0..constraints.len());
        self.order.retain(|&index| constraints[index].normal.dot(outward).abs() > 0.7);
        self.order.sort_unstable_by(|a, b| depth(a).total_cmp(&depth(b)).then(a.cmp(b)));

        for at in 0..self.order.len() {
            let constraint = &mut constraints[self.order[at]];
            let (outer, sign) = match (constraint.normal.dot(outward) > 0.0, constraint.support) {
                (true, Support::Solid(_)) => (constraint.body, 1.0),
                (true, Support::Body(inner)) if self.backed[inner].has(side) => {
                    (constraint.body, 1.0)
                }
                (false, Support::Body(outer)) if self.backed[constraint.body].has(side) => {
                    (outer, -1.0)
                }
                _ => continue,
            };
            let lacking =
                (constraint.least - self.relative(constraint).dot(constraint.normal)).max(0.0);
            if lacking > 0.0 || constraint.push > 0.0 {
                self.velocities[outer] += constraint.normal * (lacking * sign);
                self.backed[outer].add(side);
                constraint.push += lacking / self.lightness[outer];
            }
        }
    }
}
