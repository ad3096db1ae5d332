//! Finding actors. `T` is an actor's type, `dyn` one of its roles, or `AnyKind`.

use super::{ActorRef, View};
use crate::collide::Hull;
use crate::geometry::Bounds;
use crate::scratch::{SpareList, spare_list};
use crate::{ActorId, Body, Contact, Rect, Vec2};
use std::any::{Any, TypeId};

/// Where a ray met an actor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The actor.
    pub id: ActorId,
    /// The point on its shape.
    pub point: Vec2,
    /// The way its surface faces there, with length 1.
    pub normal: Vec2,
}

/// In these queries, `T` is an actor's type, `dyn` one of its [roles](crate::roles), or
/// [`AnyKind`](crate::AnyKind). They go in spawn order and include the actor that is running,
/// with its body as it was when its method began. They skip removed and stowed actors, but those
/// that take an id still answer for them until they are gone.
impl View {
    /// Whether an actor is in this scene and has not been removed.
    pub fn exists(&self, id: ActorId) -> bool {
        self.stage.space.living(id).is_some()
    }

    /// Whether an actor is a `T`.
    pub fn is<T: ?Sized + 'static>(&self, id: ActorId) -> bool {
        self.stage.find(id).is_some_and(|entry| entry.kind.is::<T>())
    }

    /// An actor's body.
    pub fn body(&self, id: ActorId) -> Option<&Body> {
        self.stage.space.body(id)
    }

    /// An actor's own fields, if it is a `T`.
    ///
    /// # Panics
    /// If that actor is running.
    #[track_caller]
    pub fn get<T: ?Sized + 'static>(&self, id: ActorId) -> Option<&T> {
        read(self.stage.find(id)?)
    }

    /// How many `T` there are.
    pub fn count<T: ?Sized + 'static>(&self) -> usize {
        self.stage.listing(TypeId::of::<T>()).count()
    }

    /// The body of every `T`.
    pub fn bodies<T: ?Sized + 'static>(&self) -> impl Iterator<Item = &Body> {
        self.stage.active_of(TypeId::of::<T>()).map(|entry| entry.body)
    }

    /// Every `T` with its body, except the actor that calls this.
    ///
    /// # Panics
    /// On reaching some other actor that is running.
    pub fn actors<T: ?Sized + 'static>(&self) -> impl Iterator<Item = (&T, &Body)> {
        let others =
            self.stage.active_of(TypeId::of::<T>()).filter(|entry| !self.is_caller(*entry));
        others.filter_map(|entry| Some((read(entry)?, entry.body)))
    }

    /// The body of the oldest `T`, such as the one player.
    pub fn first<T: ?Sized + 'static>(&self) -> Option<&Body> {
        self.bodies::<T>().next()
    }

    /// The body of the oldest actor with this [name](Body::named).
    pub fn named(&self, name: &str) -> Option<&Body> {
        self.stage.space.named(name)
    }

    /// The body of every `T` whose shape touches a rectangle.
    pub fn within<T: ?Sized + 'static>(
        &self,
        area: Rect,
    ) -> impl Iterator<Item = &Body> + use<'_, T> {
        self.meeting::<T>(Hull {
            center: area.center(),
            half: area.size().abs() / 2.0,
            radius: 0.0,
        })
    }

    /// The body of every `T` whose shape comes within `radius` of a point. With a radius of 0,
    /// those under the point.
    pub fn near<T: ?Sized + 'static>(
        &self,
        point: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = &Body> + use<'_, T> {
        self.meeting::<T>(Hull { radius, ..Hull::point(point) })
    }

    /// The visible `T` that is drawn over all others at a point, as for picking up a card. Unlike the
    /// other searches it goes by how a body is turned and scaled, and it looks at every `T`.
    #[doc(alias("pick", "under_pointer", "hit_test"))]
    pub fn top_at<T: ?Sized + 'static>(&self, point: Vec2) -> Option<&Body> {
        let nearness = |body| self.stage.scenery.nearness(body);
        let under = self.bodies::<T>().filter(|body| {
            let offset = (point - body.position).turned(-body.angle);
            let own = crate::vec2(offset.x / body.scale.x, offset.y / body.scale.y);
            body.visible
                && own.is_finite()
                && body.contains(body.position + own.turned(body.tilt()))
        });
        under.max_by(|a, b| a.layer.cmp(&b.layer).then(nearness(a).total_cmp(&nearness(b))))
    }

    /// The `T` whose centre is nearest to a point.
    pub fn nearest<T: ?Sized + 'static>(&self, point: Vec2) -> Option<&Body> {
        self.nearest_of(TypeId::of::<T>(), point, None)
    }

    /// The `T` whose centre is nearest to that of `body`, other than `body` itself.
    pub fn nearest_to<T: ?Sized + 'static>(&self, body: &Body) -> Option<&Body> {
        self.nearest_of(TypeId::of::<T>(), body.position, body.id)
    }

    /// The first `T` on the line from one point to another. Shapes that the line starts in, such
    /// as the caller's own, are passed over.
    pub fn ray<T: ?Sized + 'static>(&self, from: Vec2, to: Vec2) -> Option<RayHit> {
        self.ray_at(TypeId::of::<T>(), from, to)
    }

    /// What an actor has been touching since bodies last moved.
    pub fn contacts(&self, id: ActorId) -> impl Iterator<Item = Contact> {
        let stage = &self.stage;
        stage.space.index_of(id).into_iter().flat_map(move |index| {
            let others =
                stage.space.contacts.of(index).iter().map(|end| stage.entry(end[1] as usize));
            others
                .filter(|other| other.state.is_active())
                .map(move |other| Contact::between(&stage.space.bodies[index], other.body))
        })
    }

    /// How many pairs of actors were touching when bodies last moved.
    #[doc(hidden)]
    pub fn contact_count(&self) -> usize {
        self.stage.space.contacts.pair_count()
    }

    pub(super) fn is_caller(&self, entry: ActorRef) -> bool {
        entry.actor.is_none() && entry.body.id == self.acting
    }

    fn meeting<T: ?Sized + 'static>(&self, area: Hull) -> impl Iterator<Item = &Body> + use<'_, T> {
        self.candidates::<T>(area.bounds()).filter(move |body| body.distance_to(area) <= 0.0)
    }

    pub(super) fn candidates<T: ?Sized + 'static>(
        &self,
        area: Bounds,
    ) -> impl Iterator<Item = &Body> + use<'_, T> {
        let found = self.slots_in(TypeId::of::<T>(), area).into_items();
        found.map(|index| &self.stage.space.bodies[index])
    }

    /// The active bodies of a kind whose boxes meet an area, in order.
    fn slots_in(&self, kind: TypeId, area: Bounds) -> SpareList<usize> {
        let (space, mut found) = (&self.stage.space, spare_list!(usize));
        let cost = |bounds: Bounds| if bounds.meets(area) { 0.0 } else { f32::INFINITY };
        self.stage.listing(kind).search(space, cost, |index| {
            found.extend(space.bodies[index].outer().bounds().meets(area).then_some(index));
            0.0
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    fn nearest_of(&self, kind: TypeId, point: Vec2, except: Option<ActorId>) -> Option<&Body> {
        let cost = |it: Bounds| point.max(it.min).min(it.max).distance_to(point).min(f32::MAX);
        let distance =
            |body: &Body| (body.id != except).then(|| (body.position.distance_to(point), ()));
        self.cheapest(kind, cost, distance).map(|(body, ..)| body)
    }

    fn ray_at(&self, kind: TypeId, from: Vec2, to: Vec2) -> Option<RayHit> {
        let (delta, area) = (to - from, Bounds::of([from, to]));
        // More than a shape's own test can be out by, from rounding.
        let margin = 0.01 + 1e-3 * delta.length() + 1e-5 * from.length();
        let entry_time = |bounds: Bounds| {
            let Bounds { min, max } = bounds.grown(margin);
            let (a, b) = ((min - from) / delta, (max - from) / delta);
            let (enters, leaves) = (a.min(b), a.max(b));
            let time = enters.x.max(enters.y).max(0.0);
            if time > leaves.x.min(leaves.y).min(1.0) { f32::INFINITY } else { time }
        };
        let hit = |body: &Body| {
            body.outer().bounds().meets(area).then(|| body.ray(from, delta)).flatten()
        };
        let (body, time, normal) = self.cheapest(kind, entry_time, hit)?;
        Some(RayHit { id: body.id(), point: from.lerp(to, time), normal })
    }

    /// The body with the least cost, and of those the oldest. None in a box costs less than `least`.
    fn cheapest<R: Copy>(
        &self,
        kind: TypeId,
        least: impl Fn(Bounds) -> f32,
        cost: impl Fn(&Body) -> Option<(f32, R)>,
    ) -> Option<(&Body, f32, R)> {
        let (space, mut best) = (&self.stage.space, None::<(f32, usize, R)>);
        self.stage.listing(kind).search(space, least, |index| {
            if let Some((cost, detail)) = cost(&space.bodies[index])
                && best.is_none_or(|(old, at, _)| cost.total_cmp(&old).then(index.cmp(&at)).is_lt())
            {
                best = Some((cost, index, detail));
            }
            best.map_or(f32::MAX, |best| best.0)
        });
        best.map(|(cost, index, detail)| (&space.bodies[index], cost, detail))
    }
}

#[track_caller]
fn read<T: ?Sized + 'static>(entry: ActorRef<'_>) -> Option<&T> {
    let cast = entry.kind.cast::<T>()?;
    let Some(actor) = entry.slot.actor.as_deref() else { entry.already_running() };
    (cast.by_ref)(actor as &dyn Any)
}
