//! Shapes that turn with a body: polygons, capsules and turned boxes.

use super::{Body, Solidity};
use crate::collide::{Convex, Gap, Hull, Piece, cross, edges, split};
use crate::geometry::Bounds;
use crate::{Checksum, Vec2};
use std::{fmt, sync::Arc};

/// What a body's size and roundness do not tell.
#[derive(Clone, Debug, Default)]
pub(crate) enum Form {
    #[default]
    Upright,
    Turning,
    Polygon(Arc<Polygon>),
}

/// Measured from the middle of the box around it.
pub(crate) struct Polygon {
    pub points: Vec<Vec2>,
    pub pieces: Vec<Convex>,
    balance: Balance,
    /// A summary of the points.
    pub digest: u64,
}

/// How a shape's weight lies.
#[derive(Clone, Copy)]
pub(crate) struct Balance {
    /// The centre of mass, from the body's position and before it is turned.
    pub center: Vec2,
    /// The moment of inertia about that, for a mass of 1.
    pub inertia: f32,
}

impl Polygon {
    fn new(points: Vec<Vec2>, pieces: Vec<Convex>) -> Self {
        let (mut area, mut moment, mut inertia) = (0.0, Vec2::ZERO, 0.0);
        for (a, b) in edges(&points) {
            let part = cross(a, b) / 2.0;
            area += part;
            moment += (a + b) * (part / 3.0);
            inertia += (a.dot(a) + a.dot(b) + b.dot(b)) * (part / 6.0);
        }
        let center = moment / area;
        let balance = Balance { center, inertia: inertia / area - center.dot(center) };
        Self { digest: Checksum::new().add(&points).finish(), points, pieces, balance }
    }
}

impl fmt::Debug for Polygon {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} points", self.points.len())
    }
}

impl Form {
    pub(super) fn add_to(&self, sum: &mut Checksum) {
        match self {
            Self::Upright => {}
            Self::Turning => _ = sum.add(true),
            Self::Polygon(polygon) => _ = sum.add(polygon.digest),
        }
    }
}

impl Body {
    /// A white polygon, which may be concave. It starts where its points are, and its position is
    /// the middle of the box around them.
    ///
    /// # Panics
    /// If it crosses itself, has no area, or has more than 4,096 points.
    #[track_caller]
    pub fn polygon(points: &[Vec2]) -> Self {
        let mut pieces = match split(points) {
            Ok(pieces) => pieces,
            Err(flaw) => panic!("this polygon {flaw}"),
        };
        let bounds = Bounds::of(points.iter().copied());
        let (center, size) = ((bounds.min + bounds.max) / 2.0, bounds.size());
        pieces.iter_mut().for_each(|piece| piece.center -= center);
        let polygon = Polygon::new(points.iter().map(|&point| point - center).collect(), pieces);
        Self::rect(size.x, size.y).at(center).with_form(Form::Polygon(Arc::new(polygon)))
    }

    /// A white box whose shorter sides are half circles, at rest at (0, 0).
    pub fn capsule(width: f32, height: f32) -> Self {
        Self { round: true, ..Self::rect(width, height) }.with_form(Form::Turning)
    }

    /// Sets the angle, and makes a box's shape turn with its look from now on.
    pub fn turned(self, angle: f32) -> Self {
        let is_upright = matches!(self.form(), Form::Upright);
        if is_upright { self.with_form(Form::Turning) } else { self }.angle(angle)
    }

    fn with_form(mut self, form: Form) -> Self {
        self.set_form(form);
        self
    }

    pub(super) fn set_form(&mut self, form: Form) {
        if !matches!((&form, self.form()), (Form::Upright, Form::Upright)) {
            self.extras_mut().form = form;
        }
    }

    #[inline]
    pub(super) fn form(&self) -> &Form {
        self.extras.as_ref().map_or(&Form::Upright, |extras| &extras.form)
    }

    pub(crate) fn outline(&self) -> Option<&Polygon> {
        if let Form::Polygon(polygon) = self.form() { Some(polygon) } else { None }
    }

    /// Whether its shape turns with its angle. If not, the shape is its [hull](Self::hull).
    #[inline]
    pub(crate) fn is_turning(&self) -> bool {
        self.solidity == Solidity::Rigid
            || !self.is_plain()
                && !matches!(self.form(), Form::Upright)
                && self.solidity != Solidity::Dynamic
    }

    /// The angle of its shape.
    pub(crate) fn tilt(&self) -> f32 {
        if self.is_turning() { self.angle } else { 0.0 }
    }

    /// An upright shape that holds it.
    #[inline]
    pub(crate) fn outer(&self) -> Hull {
        if self.is_turning() { self.turned_outer() } else { self.hull() }
    }

    fn turned_outer(&self) -> Hull {
        let (hull, turn) = (self.hull(), Vec2::from_angle(self.angle).abs());
        let half = turn * hull.half.x + turn.perpendicular().abs() * hull.half.y;
        Hull { half: half + Vec2::ONE * hull.radius, radius: 0.0, ..hull }
    }

    /// The convex pieces of its shape.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces_at(self.position)
    }

    /// The same if it were at `center`.
    pub(crate) fn pieces_at(&self, center: Vec2) -> impl Iterator<Item = Piece> {
        self.pieces_near(center, Bounds::around(Vec2::ZERO, Vec2::ONE * f32::INFINITY))
    }

    /// The same, less some of those that are not in `area`.
    pub(crate) fn pieces_near(&self, center: Vec2, area: Bounds) -> impl Iterator<Item = Piece> {
        let (hull, tilt) = (self.hull(), self.tilt());
        let turn = if tilt == 0.0 { Vec2::RIGHT } else { Vec2::from_angle(tilt) };
        let place = move |at: Vec2| center + (turn * at.x + turn.perpendicular() * at.y);
        let polygon = self.outline().filter(|_| self.is_turning());
        let whole = polygon.is_none().then(|| match tilt == 0.0 || hull.half == Vec2::ZERO {
            true => hull.at(center).piece(),
            false => hull.at(Vec2::ZERO).piece().mapped(place, hull.radius),
        });
        let parts = polygon.map_or(&[][..], |polygon| &polygon.pieces).iter();
        let parts = parts.filter(move |part| {
            let half = part.outer().half;
            let reach = if tilt == 0.0 { half } else { Vec2::ONE * (half.x + half.y) };
            Bounds::around(place(part.center), reach).meets(area)
        });
        parts
            .map(move |&part| match tilt == 0.0 {
                true => Piece::Convex(part).moved(center),
                false => Piece::Convex(part).mapped(place, 0.0),
            })
            .chain(whole)
    }

    /// How its nearest piece lies to another shape, and that piece.
    pub(crate) fn nearest_piece(&self, center: Vec2, other: &Piece) -> (Gap, Piece) {
        let nearest = |area: Bounds| {
            let gaps = self.pieces_near(center, area).map(|own| (own.gap_to(other), own));
            gaps.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance))
        };
        let everywhere = other.bounds().grown(f32::INFINITY);
        let found = nearest(other.bounds().grown(1.0)).or_else(|| nearest(everywhere));
        // There is none only if a position is not a number.
        let hull = self.hull().piece();
        found.unwrap_or_else(|| (hull.gap_to(other), hull))
    }

    /// How far it is from another shape; below zero if they overlap.
    #[inline]
    pub(crate) fn distance_to(&self, other: Hull) -> f32 {
        match self.is_turning() {
            true => self.nearest_piece(self.position, &other.piece()).0.distance,
            false => self.hull().gap_to(other).distance,
        }
    }

    /// How it would lie to another body if they had these centres, and the nearest piece of each.
    pub(crate) fn gap_at(&self, other: &Body, centers: [Vec2; 2]) -> (Gap, [Piece; 2]) {
        let area = self.outer().at(centers[0]).bounds().grown(1.0);
        let gaps = other.pieces_near(centers[1], area).map(|theirs| {
            let (gap, own) = self.nearest_piece(centers[0], &theirs);
            (gap, [own, theirs])
        });
        gaps.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance)).unwrap_or_else(|| {
            let own = self.outer().at(centers[0]).piece();
            let (_, theirs) = other.nearest_piece(centers[1], &own);
            let (gap, own) = self.nearest_piece(centers[0], &theirs);
            (gap, [own, theirs])
        })
    }

    /// As [`Hull::ray`].
    pub(crate) fn ray(&self, from: Vec2, delta: Vec2) -> Option<(f32, Vec2)> {
        if !self.is_turning() {
            return self.hull().ray(from, delta);
        } else if self.distance_to(Hull::point(from)) < 0.0 {
            return None;
        }
        let pieces = self.pieces_near(self.position, Bounds::of([from, from + delta]));
        pieces.filter_map(|piece| piece.ray(from, delta)).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    pub(crate) fn balance(&self) -> Balance {
        if let Some(polygon) = self.outline() {
            return polygon.balance;
        }
        // A capsule is taken for a circle that is spread along its middle.
        let Hull { half, radius, .. } = self.hull();
        let spread = half + half.normalized() * (radius * 0.8);
        let inertia = (spread.dot(spread) / 3.0 + radius * radius / 2.0).max(1e-3);
        Balance { center: Vec2::ZERO, inertia }
    }
}
