//! Finding actors. `T` is an actor's type, `dyn` one of its roles, or `AnyKind`.

use super::{ActorRef, View};
use crate::collide::Hull;
use crate::geometry::Bounds;
use crate::{ActorId, Body, Contact, Rect, Vec2};
use std::any::Any;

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
        self.bodies::<T>().count()
    }

    /// The body of every `T`.
    pub fn bodies<T: ?Sized + 'static>(&self) -> impl Iterator<Item = &Body> {
        self.stage.active().filter(|entry| entry.kind.is::<T>()).map(|entry| entry.body)
    }

    /// Every `T` with its body, except the actor that calls this.
    ///
    /// # Panics
    /// On reaching some other actor that is running.
    pub fn actors<T: ?Sized + 'static>(&self) -> impl Iterator<Item = (&T, &Body)> {
        let others = self.stage.active().filter(|entry| !self.is_caller(*entry));
        others.filter_map(|entry| Some((read(entry)?, entry.body)))
    }

    /// The body of the oldest `T`, such as the one player.
    pub fn first<T: ?Sized + 'static>(&self) -> Option<&Body> {
        self.bodies::<T>().next()
    }

    /// The body of the oldest actor with this [name](Body::named).
    pub fn named(&self, name: &str) -> Option<&Body> {
        self.bodies::<dyn Any>().find(|body| !name.is_empty() && body.name() == name)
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

    /// The `T` whose centre is nearest to a point.
    pub fn nearest<T: ?Sized + 'static>(&self, point: Vec2) -> Option<&Body> {
        self.nearest_except::<T>(point, None)
    }

    /// The `T` whose centre is nearest to that of `body`, other than `body` itself.
    pub fn nearest_to<T: ?Sized + 'static>(&self, body: &Body) -> Option<&Body> {
        self.nearest_except::<T>(body.position, body.id)
    }

    /// The first `T` on the line from one point to another. Shapes that the line starts in, such
    /// as the caller's own, are passed over.
    pub fn ray<T: ?Sized + 'static>(&self, from: Vec2, to: Vec2) -> Option<RayHit> {
        let candidates = self.candidates::<T>(Bounds::of([from, to]));
        let hits = candidates.filter_map(|body| Some((body.ray(from, to - from)?, body.id())));
        let ((time, normal), id) = hits.min_by(|(a, _), (b, _)| a.0.total_cmp(&b.0))?;
        Some(RayHit { id, point: from.lerp(to, time), normal })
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
        let found = self.stage.space.area_index.search(&self.stage.space.bodies, area).into_items();
        let entries = found.map(|index| self.stage.entry(index as usize));
        entries
            .filter(|entry| entry.state.is_active() && entry.kind.is::<T>())
            .map(|entry| entry.body)
    }

    fn nearest_except<T: ?Sized + 'static>(
        &self,
        point: Vec2,
        except: Option<ActorId>,
    ) -> Option<&Body> {
        let distance = |body: &Body| body.position.distance_to(point);
        let closer = |a: &&Body, b: &&Body| distance(a).total_cmp(&distance(b));
        // In a crowd, the answer is usually close by.
        let reaches: &[f32] =
            if self.stage.actors.slots.len() > 256 { &[32.0, 128.0] } else { &[] };
        let close_by = reaches.iter().find_map(|&reach| {
            let around = self.candidates::<T>(Bounds::around(point, Vec2::ONE * (reach + 1.0)));
            around.filter(|body| body.id != except && distance(body) <= reach).min_by(closer)
        });
        close_by.or_else(|| self.bodies::<T>().filter(|body| body.id != except).min_by(closer))
    }
}

#[track_caller]
fn read<T: ?Sized + 'static>(entry: ActorRef<'_>) -> Option<&T> {
    let cast = entry.kind.cast::<T>()?;
    let Some(actor) = entry.slot.actor.as_deref() else { entry.already_running() };
    (cast.by_ref)(actor as &dyn Any)
}
