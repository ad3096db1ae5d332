//! Attaching actors to each other, stowing them, and carrying them to another scene.

use super::stage::LooseActor;
use super::{Schedule, Stage, View, World, think::Thinker};
use crate::physics::{Joined, Link, LinkKind};
use crate::{ActorId, Vec2};

/// Actors on their way to another scene.
pub(crate) struct CarriedActors {
    actors: Vec<LooseActor>,
    links: Vec<Link>,
    joints: Vec<Joined>,
    actions: Schedule,
}

impl CarriedActors {
    pub fn ids(&self) -> impl Iterator<Item = ActorId> {
        self.actors.iter().map(|(_, (_, body))| body.id())
    }
}

impl View {
    /// The actor that this one is attached to or stowed in.
    pub fn parent(&self, id: ActorId) -> Option<ActorId> {
        self.stage.space.hierarchy.parent(id)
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
        let links = self.stage.space.hierarchy.links_from(parent).iter();
        let wanted = links.filter(move |link| matches!(link.kind, LinkKind::Stowed) == stowed);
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
        self.link(Link { parent, child, kind: LinkKind::Attached { offset, placed: None } });
    }

    /// Puts an actor away in a holder, such as a backpack. There it is not updated, drawn, found
    /// or touched, and its actions wait; it can still be reached by id. It is removed with its
    /// holder. It does nothing if either is gone.
    ///
    /// # Panics
    /// If `holder` is `item`, or hangs from it.
    #[track_caller]
    pub fn stow(&mut self, item: ActorId, holder: ActorId) {
        self.link(Link { parent: holder, child: item, kind: LinkKind::Stowed });
    }

    /// Frees an attached actor where it is, or a stowed one where it was put away.
    pub fn detach(&mut self, id: ActorId) {
        self.view.stage.space.hierarchy.unlink(id);
        self.view.stage.space.refresh_status(id);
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
        let carried = &mut self.view.stage.actors.carried;
        if !carried.contains(&id) {
            carried.push(id);
        }
    }

    #[track_caller]
    fn link(&mut self, link: Link) {
        let stage = &mut self.view.stage;
        if let (Some(child), Some(parent)) =
            (stage.space.living(link.child), stage.space.living(link.parent))
        {
            let (child, parent) = (stage.entry(child), stage.entry(parent));
            assert!(
                stage.space.hierarchy.ancestry(link.parent).all(|id| id != link.child),
                "{child} cannot be attached to or stowed in {parent}: it would hang from itself"
            );
            stage.space.hierarchy.insert(link);
            stage.space.refresh_status(link.child);
        }
    }

    /// Ends the contacts of the actors that are about to be carried off. False if they had none.
    pub(crate) fn part_with_carried(&mut self) -> bool {
        let stage = &mut self.view.stage;
        let ids = stage.all_carried();
        let is_carried =
            |slot: &u32| ids.binary_search(&stage.space.bodies[*slot as usize].id()).is_ok();
        let ended: Vec<_> =
            stage.space.contacts.pairs().filter(|it| it.iter().any(is_carried)).collect();
        stage.space.contacts.retain(|pair| ended.binary_search(&pair).is_err());
        ended.iter().for_each(|&pair| self.end_contact(pair));
        !ended.is_empty()
    }

    /// Takes the carried actors out of the scene. No actor may be running or freshly removed.
    pub(crate) fn pack(&mut self) -> CarriedActors {
        let stage = &mut self.view.stage;
        let ids = stage.all_carried();
        let packed = |id: ActorId| ids.binary_search(&id).is_ok();
        let links =
            ids.iter().flat_map(|&id| stage.space.hierarchy.links_from(id)).copied().collect();
        let goes = |joined: &&Joined| packed(joined.first) && joined.second.is_some_and(packed);
        let joints = stage.space.joints.iter().filter(goes).copied().collect();
        let mut shifts = std::mem::take(&mut stage.actors.shifts);
        // What hangs from a carried actor follows it.
        shifts.retain(|&(id, _)| !stage.space.hierarchy.parent(id).is_some_and(packed));
        let mut actors: Vec<LooseActor> = Vec::new();
        stage.take_out(|entry| packed(entry.body.id()), |actor| actors.push(actor));
        for (_, (_, body)) in &mut actors {
            if let Some(&(_, shift)) = shifts.iter().find(|(id, _)| *id == body.id()) {
                body.teleport(body.position + shift);
                body.was_at += shift;
            }
        }
        stage.actors.thinkers.retain(|thinker| !packed(thinker.id));
        CarriedActors { actors, links, joints, actions: stage.actions.extract(packed) }
    }

    pub(crate) fn unpack(&mut self, carried: CarriedActors) {
        self.added.extend(carried.ids());
        self.view.stage.unpack(carried);
    }
}

impl Stage {
    fn unpack(&mut self, CarriedActors { actors, links, joints, actions }: CarriedActors) {
        let ids: Vec<_> = actors.iter().map(|(_, (_, body))| body.id()).collect();
        self.bring_in(actors);
        links.into_iter().for_each(|link| self.space.hierarchy.insert(link));
        joints.into_iter().for_each(|joined| self.space.joints.insert(joined));
        self.actions.merge(actions);
        for id in ids {
            self.actors.thinkers.push(Thinker::new(id));
            self.space.refresh_status(id);
        }
    }

    /// The carried actors and all that hangs from them, sorted.
    pub fn all_carried(&self) -> Vec<ActorId> {
        let with_dependants = |&id: &ActorId| self.space.hierarchy.with_dependants(id);
        let mut ids: Vec<_> = self.actors.carried.iter().flat_map(with_dependants).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}
