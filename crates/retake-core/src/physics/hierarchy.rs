//! Who is attached to whom, stowed in whom, or fresh from whose hands.

use super::{Space, Status};
use crate::scratch::spare_list;
use crate::{ActorId, Solidity, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) enum LinkKind {
    Attached {
        /// In the parent's turned frame.
        offset: Vec2,
        /// Where the child was last put, and its parent's angle then.
        placed: Option<(Vec2, f32)>,
    },
    Stowed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub parent: ActorId,
    pub child: ActorId,
    pub kind: LinkKind,
}

#[derive(Clone, Default)]
pub(crate) struct Hierarchy {
    /// Sorted by parent, and then in the order made.
    links: Vec<Link>,
    /// Each child and its parent, sorted.
    parents: Vec<(ActorId, ActorId)>,
    /// Each actor that has not yet been apart from its spawner, and that spawner. Sorted.
    newborn: Vec<(ActorId, ActorId)>,
}

impl Hierarchy {
    pub fn note_spawner(&mut self, child: ActorId, spawner: ActorId) {
        self.newborn.push((child, spawner));
    }

    /// Whether any two actors [are related](Self::are_related).
    pub fn has_relations(&self) -> bool {
        !(self.links.is_empty() && self.newborn.is_empty())
    }

    /// Whether two actors are kept from touching: they hang from one actor, or one has yet to be
    /// apart from the other, its spawner.
    #[inline]
    pub fn are_related(&self, a: ActorId, b: ActorId) -> bool {
        self.newborn.binary_search(&(a.max(b), a.min(b))).is_ok()
            || (!self.links.is_empty() && self.root(a) == self.root(b))
    }

    /// Whether an actor may be related to another. Of a newborn and its spawner, it is the newborn.
    #[cfg(feature = "rigid")]
    pub fn has_relative(&self, id: ActorId) -> bool {
        self.newborn.binary_search_by_key(&id, |pair| pair.0).is_ok() || self.parent(id).is_some()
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
            all.extend(self.links_from(parent).iter().map(|link| link.child));
            next += 1;
        }
        all.into_items()
    }

    pub fn retain(&mut self, exists: impl Fn(ActorId) -> bool) {
        self.links.retain(|link| exists(link.parent) && exists(link.child));
        self.parents.retain(|&(child, parent)| exists(child) && exists(parent));
        self.newborn.retain(|&(child, spawner)| exists(child) && exists(spawner));
    }

    /// The links of which this actor is the parent, in the order made.
    pub fn links_from(&self, parent: ActorId) -> &[Link] {
        &self.links[self.children(parent)]
    }

    /// An actor, its parent, and so on.
    pub fn ancestry(&self, id: ActorId) -> impl Iterator<Item = ActorId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    pub fn parent(&self, child: ActorId) -> Option<ActorId> {
        Some(self.parents[self.parents.binary_search_by_key(&child, |pair| pair.0).ok()?].1)
    }

    fn link(&self, child: ActorId) -> Option<&Link> {
        self.links_from(self.parent(child)?).iter().find(|link| link.child == child)
    }

    fn children(&self, parent: ActorId) -> std::ops::Range<usize> {
        let start = self.links.partition_point(|link| link.parent < parent);
        start..self.links.partition_point(|link| link.parent <= parent)
    }

    pub fn unlink(&mut self, child: ActorId) {
        if self.parent(child).is_some() {
            self.links.retain(|link| link.child != child);
            self.parents.retain(|pair| pair.0 != child);
        }
    }

    pub fn insert(&mut self, link: Link) {
        self.unlink(link.child);
        self.links.insert(self.children(link.parent).end, link);
        let at = self.parents.partition_point(|pair| pair.0 < link.child);
        self.parents.insert(at, (link.child, link.parent));
    }
}

impl Space {
    /// Lets actors touch their spawners once the two have been apart.
    pub(super) fn release_newborn(&mut self) {
        let mut newborn = std::mem::take(&mut self.hierarchy.newborn);
        newborn.retain(|&(child, spawner)| {
            let Some((a, b)) = self.body(child).zip(self.body(spawner)) else { return false };
            // Resting on a solid spawner counts as apart, or it would fall through.
            let resting = matches!(a.solidity, Solidity::Dynamic | Solidity::Rigid)
                && b.solidity.is_obstacle();
            let apart = if resting { -a.hull().slop() } else { a.hull().slop() };
            let distance = |own: Vec2, other: Vec2| match a.is_turning() || b.is_turning() {
                true => a.gap_at(b, [own, other]).0.distance,
                false => a.hull().at(own).gap_to(b.hull().at(other)).distance,
            };
            distance(a.position, b.position).min(distance(a.was_at, b.was_at)) <= apart
        });
        self.hierarchy.newborn = newborn;
    }

    /// Puts each attached actor where its parent now has it.
    pub fn place_attached(&mut self) {
        for first in 0..self.hierarchy.links.len() {
            let root = self.hierarchy.links[first].parent;
            let starts_a_tree = first == 0 || self.hierarchy.links[first - 1].parent != root;
            if starts_a_tree && self.hierarchy.parent(root).is_none() {
                for parent in self.hierarchy.with_dependants(root) {
                    self.hierarchy.children(parent).for_each(|link| self.place(link));
                }
            }
        }
    }

    fn place(&mut self, link: usize) {
        let Link { parent, child, .. } = self.hierarchy.links[link];
        let (Some(parent), Some(child)) = (self.index_of(parent), self.index_of(child)) else {
            return;
        };
        let LinkKind::Attached { offset, placed } = &mut self.hierarchy.links[link].kind else {
            return;
        };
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
        self.note_changed(child);
    }

    /// Works out whether an actor, and each that hangs from it, is stowed or attached.
    pub fn refresh_status(&mut self, id: ActorId) {
        for id in self.hierarchy.with_dependants(id) {
            let Some(index) = self.living(id) else { continue };
            let link = self.hierarchy.link(id).copied();
            let stowed = link.is_some_and(|link| {
                let holder = self.index_of(link.parent);
                matches!(link.kind, LinkKind::Stowed)
                    || holder.is_some_and(|at| self.states[at].status == Status::Stowed)
            });
            self.set_status(index, if stowed { Status::Stowed } else { Status::Active });
            self.states[index].attached = link.is_some();
        }
    }
}
