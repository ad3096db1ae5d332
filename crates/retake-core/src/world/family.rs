//! Ties between actors: who is attached to whom, stowed in whom, or fresh from whose hands.

use super::{Slot, Stage, Status, View, World, think::Thinker};
use crate::actions::Schedule;
use crate::scratch::spare_list;
use crate::{ActorId, Body, Vec2};

#[derive(Clone, Copy, Debug)]
enum Tie {
    Attached {
        /// In the parent's turned frame.
        offset: Vec2,
        /// Where the child was last put, and its parent's angle then.
        placed: Option<(Vec2, f32)>,
    },
    Stowed,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    parent: ActorId,
    child: ActorId,
    tie: Tie,
}

#[derive(Clone, Default)]
pub(crate) struct Family {
    /// Sorted by parent, and then in the order made.
    links: Vec<Link>,
    /// Each child and its parent, sorted.
    parents: Vec<(ActorId, ActorId)>,
    /// Each actor that has not yet been apart from its spawner, and that spawner. Sorted.
    pub newborn: Vec<(ActorId, ActorId)>,
    carried: Vec<ActorId>,
}

/// Actors on their way to another scene.
pub(crate) struct Luggage {
    actors: Vec<(Slot, Body)>,
    links: Vec<Link>,
    actions: Schedule,
}

impl Family {
    pub fn note_spawner(&mut self, child: ActorId, spawner: ActorId) {
        self.newborn.push((child, spawner));
    }

    /// Whether any two actors [are kin](Self::are_kin).
    pub fn has_kin(&self) -> bool {
        !(self.links.is_empty() && self.newborn.is_empty())
    }

    /// Whether two actors are kept from touching: they hang from one actor, or one has yet to be
    /// apart from the other, its spawner.
    #[inline]
    pub fn are_kin(&self, a: ActorId, b: ActorId) -> bool {
        self.newborn.binary_search(&(a.max(b), a.min(b))).is_ok()
            || (!self.links.is_empty() && self.root(a) == self.root(b))
    }

    /// The actor that this one hangs from in the end, which may be itself.
    fn root(&self, id: ActorId) -> ActorId {
        self.ancestry(id).last().unwrap_or(id)
    }

    /// An actor, and then all that hangs from it, parents before children.
    pub fn with_dependants(&self, id: ActorId) -> impl Iterator<Item = ActorId> + use<> {
        let (mut all, mut next) = (spare_list!(ActorId), 0);
        all.push(id);
        while let Some(&parent) = all.get(next) {
            all.extend(self.links[self.children(parent)].iter().map(|link| link.child));
            next += 1;
        }
        all.into_items()
    }

    pub fn retain(&mut self, exists: impl Fn(ActorId) -> bool) {
        self.links.retain(|link| exists(link.parent) && exists(link.child));
        self.parents.retain(|&(child, parent)| exists(child) && exists(parent));
        self.newborn.retain(|&(child, spawner)| exists(child) && exists(spawner));
        self.carried.retain(|&id| exists(id));
    }

    /// The carried actors and all that hangs from them, sorted.
    fn all_carried(&self) -> Vec<ActorId> {
        let mut ids: Vec<_> =
            self.carried.iter().flat_map(|&id| self.with_dependants(id)).collect();
        ids.sort_unstable();
        ids
    }

    fn ancestry(&self, id: ActorId) -> impl Iterator<Item = ActorId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    fn parent(&self, child: ActorId) -> Option<ActorId> {
        Some(self.parents[self.parents.binary_search_by_key(&child, |pair| pair.0).ok()?].1)
    }

    fn link(&self, child: ActorId) -> Option<&Link> {
        self.links[self.children(self.parent(child)?)].iter().find(|link| link.child == child)
    }

    fn children(&self, parent: ActorId) -> std::ops::Range<usize> {
        let start = self.links.partition_point(|link| link.parent < parent);
        start..self.links.partition_point(|link| link.parent <= parent)
    }

    fn unlink(&mut self, child: ActorId) {
        if self.parent(child).is_some() {
            self.links.retain(|link| link.child != child);
            self.parents.retain(|pair| pair.0 != child);
        }
    }

    fn insert(&mut self, link: Link) {
        self.unlink(link.child);
        self.links.insert(self.children(link.parent).end, link);
        let at = self.parents.partition_point(|pair| pair.0 < link.child);
        self.parents.insert(at, (link.child, link.parent));
    }
}

impl View {
    /// The actor that this one is attached to or stowed in.
    pub fn parent(&self, id: ActorId) -> Option<ActorId> {
        self.stage.family.parent(id)
    }

    /// The actors that are attached to this one, in the order they were attached.
    pub fn attached(&self, parent: ActorId) -> impl Iterator<Item = ActorId> {
        self.children(parent, false)
    }

    /// The actors that are stowed in this one, in the order they were put in.
    pub fn stowed(&self, holder: ActorId) -> impl Iterator<Item = ActorId> {
        self.children(holder, true)
    }

    fn children(&self, parent: ActorId, stowed: bool) -> impl Iterator<Item = ActorId> {
        let links = self.stage.family.links[self.stage.family.children(parent)].iter();
        let wanted = links.filter(move |link| matches!(link.tie, Tie::Stowed) == stowed);
        wanted.map(|link| link.child).filter(|&child| self.exists(child))
    }
}

impl World {
    /// Fixes `child` to `parent`, `offset` from its centre. It then moves, turns and is removed with
    /// its parent, and the two do not touch. The child loses its velocity in this tick; moving it
    /// afterwards changes the offset. It does nothing if either is gone.
    ///
    /// # Panics
    /// If `parent` is `child`, or hangs from it.
    #[track_caller]
    pub fn attach(&mut self, child: ActorId, parent: ActorId, offset: Vec2) {
        self.tie(Link { parent, child, tie: Tie::Attached { offset, placed: None } });
    }

    /// Puts an actor away in a holder, such as a backpack. There it is not updated, drawn, found
    /// or touched, and its actions wait; it can still be reached by id. It is removed with its
    /// holder. It does nothing if either is gone.
    ///
    /// # Panics
    /// If `holder` is `item`, or hangs from it.
    #[track_caller]
    pub fn stow(&mut self, item: ActorId, holder: ActorId) {
        self.tie(Link { parent: holder, child: item, tie: Tie::Stowed });
    }

    /// Frees an attached actor where it is, or a stowed one where it was put away.
    pub fn detach(&mut self, id: ActorId) {
        self.view.stage.family.unlink(id);
        self.view.stage.refresh_status(id);
    }

    /// Takes a stowed actor out of its holder and puts it at a position.
    ///
    /// # Panics
    /// If that actor is running. It can [`detach`](Self::detach) itself and set its own position.
    #[track_caller]
    pub fn bring_out(&mut self, item: ActorId, position: Vec2) {
        if let Some(body) = self.body_mut(item) {
            body.teleport(position);
            self.detach(item);
        }
    }

    /// Takes an actor along at the next change of scene, with its id, its actions and all that is
    /// attached to it or stowed in it. It is there when that scene's `create` runs.
    pub fn carry(&mut self, id: ActorId) {
        let carried = &mut self.view.stage.family.carried;
        if !carried.contains(&id) {
            carried.push(id);
        }
    }

    #[track_caller]
    fn tie(&mut self, link: Link) {
        let stage = &mut self.view.stage;
        if let (Some(child), Some(parent)) = (stage.living(link.child), stage.living(link.parent)) {
            let (child, parent) = (stage.entry(child), stage.entry(parent));
            assert!(
                stage.family.ancestry(link.parent).all(|id| id != link.child),
                "{child} cannot be attached to or stowed in {parent}: it would hang from itself"
            );
            stage.family.insert(link);
            stage.refresh_status(link.child);
        }
    }

    /// Ends the contacts of the actors that are about to be carried off. False if they had none.
    pub(crate) fn part_with_carried(&mut self) -> bool {
        let stage = &mut self.view.stage;
        let ids = stage.family.all_carried();
        let is_carried = |slot: &u32| ids.binary_search(&stage.bodies[*slot as usize].id()).is_ok();
        let (ended, kept): (Vec<_>, Vec<_>) =
            stage.contacts.pairs().partition(|pair| pair.iter().any(is_carried));
        stage.contacts.set(&kept);
        ended.iter().for_each(|&pair| self.end_contact(pair));
        !ended.is_empty()
    }

    /// Takes the carried actors out of the scene. No actor may be running or freshly removed.
    pub(crate) fn pack(&mut self) -> Luggage {
        let stage = &mut self.view.stage;
        let ids = stage.family.all_carried();
        let packed = |id: ActorId| ids.binary_search(&id).is_ok();
        let links = stage.family.links.iter().filter(|link| packed(link.parent)).copied().collect();
        let mut actors = Vec::new();
        stage.take_out(|entry| packed(entry.body.id()), |slot, body| actors.push((slot, body)));
        stage.thinkers.retain(|thinker| !packed(thinker.id));
        Luggage { actors, links, actions: stage.actions.extract(packed) }
    }
}

impl Stage {
    pub fn unpack(&mut self, Luggage { actors, links, actions }: Luggage) {
        let ids: Vec<_> = actors.iter().map(|(_, body)| body.id()).collect();
        self.bring_in(actors);
        links.into_iter().for_each(|link| self.family.insert(link));
        self.actions.merge(actions);
        for id in ids {
            self.thinkers.push(Thinker::new(id));
            self.refresh_status(id);
        }
    }

    /// Puts each attached actor where its parent now has it.
    pub fn place_attached(&mut self) {
        for first in 0..self.family.links.len() {
            let root = self.family.links[first].parent;
            let starts_a_tree = first == 0 || self.family.links[first - 1].parent != root;
            if starts_a_tree && self.family.parent(root).is_none() {
                for parent in self.family.with_dependants(root) {
                    self.family.children(parent).for_each(|link| self.place(link));
                }
            }
        }
    }

    fn place(&mut self, link: usize) {
        let Link { parent, child, .. } = self.family.links[link];
        let (Some(parent), Some(child)) = (self.index_of(parent), self.index_of(child)) else {
            return;
        };
        let Tie::Attached { offset, placed } = &mut self.family.links[link].tie else { return };
        let [parent, body] =
            self.bodies.get_disjoint_mut([parent, child]).expect("no actor hangs from itself");
        let (last_position, last_angle) = placed.unwrap_or((body.position, 0.0));
        if placed.is_none() {
            body.velocity = Vec2::ZERO;
        } else if body.position != last_position {
            *offset += (body.position - last_position).turned(-last_angle);
        }
        body.angle += parent.angle - last_angle;
        body.position = parent.position + offset.turned(parent.angle);
        // It glides between ticks just as its parent does, through a wrap or a teleport too.
        let (was_at, was_turned) = (parent.was_at, parent.was_turned);
        if placed.is_none()
            || was_at.distance_to(body.was_at) > offset.length() + parent.size.length()
        {
            (body.was_at, body.was_turned) =
                (was_at + offset.turned(was_turned), body.angle + was_turned - parent.angle);
            body.teleported = false;
        }
        *placed = Some((body.position, parent.angle));
        self.finder.note_moved(child);
    }

    /// Works out whether an actor, and each that hangs from it, is stowed or attached.
    fn refresh_status(&mut self, id: ActorId) {
        for id in self.family.with_dependants(id) {
            let Some(index) = self.living(id) else { continue };
            let link = self.family.link(id).copied();
            let stowed = link.is_some_and(|link| {
                let holder = self.find(link.parent);
                matches!(link.tie, Tie::Stowed)
                    || holder.is_some_and(|slot| slot.status == Status::Stowed)
            });
            let slot = &mut self.slots[index];
            slot.status = if stowed { Status::Stowed } else { Status::Active };
            slot.attached = link.is_some();
        }
    }
}
