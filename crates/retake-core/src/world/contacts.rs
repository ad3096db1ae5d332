//! Running the physics, and telling actors what it has found.

use super::{Hook, World, walls_of};
use crate::Contact;
use crate::error::guarded;
use crate::physics::{Events, Physics, Space, Status, WallContact, is_overcrowding};
use crate::scratch::spare_list;

impl World {
    /// Moves every body by one tick.
    pub(crate) fn run_physics(&mut self, physics: &mut Physics) {
        let (dt, stage) = (self.dt(), &mut self.view.stage);
        if let Err(broken) = physics.advance(&mut stage.space, dt) {
            return self.check_body(broken);
        }
        if let Some(map) = stage.map.as_mut().filter(|_| physics.needs_slopes()) {
            map.smooth_slopes();
        }
        let (space, walls) = (&mut stage.space, walls_of(&stage.map));
        let events = guarded(move || physics.resolve(space, walls, dt)).unwrap_or_else(|error| {
            match is_overcrowding(&error) {
                true => self.fail(format!("{error}: {}", self.commonest_type())),
                false => self.fail(error),
            }
        });
        events.first_walls.iter().for_each(|contact| self.touch_wall(contact));
        self.tell_contacts(events);
        events.later_walls.iter().for_each(|contact| self.touch_wall(contact));
        for &slot in &events.crushed {
            self.tell(slot as usize, Hook::Crushed, |actor, body, world| {
                actor.crushed(body, world)
            });
        }
        // Last, so that a bullet still hits what it reaches in its final tick.
        for index in events.doubtful.iter().map(|&slot| slot as usize) {
            self.check_body(index);
            if self.stage.space.bodies[index].lifetime <= dt / 2.0 {
                self.remove(self.stage.space.bodies[index].id());
            }
        }
    }

    /// Tells each of a pair of slots that they have parted, unless it has been removed.
    #[inline]
    pub(crate) fn end_contact(&mut self, [a, b]: [u32; 2]) {
        for (own, other) in [(a as usize, b as usize), (b as usize, a as usize)] {
            if self.stage.actors.slots[own].may_have(Hook::TouchEnded)
                && self.stage.space.states[own].status != Status::Removed
            {
                let other = self.stage.space.ids[other];
                self.lend_for(own, Hook::TouchEnded, |actor, body, world| {
                    actor.touch_ended(body, other, world)
                });
            }
        }
    }

    fn tell_contacts(&mut self, events: &mut Events) {
        std::mem::swap(&mut self.view.stage.space.contacts, &mut events.contacts);
        events.ended.iter().for_each(|&pair| self.end_contact(pair));

        // The pairs of which one has just been removed or stowed.
        let mut untold = spare_list!([u32; 2]);
        for hit in &events.hits {
            let (pair, point, speed) = (hit.pair(), hit.point, hit.speed);
            let normal = if hit.slot < hit.other { hit.normal } else { -hit.normal };
            let other = self.stage.space.bodies[pair[1] as usize].id();
            if !self.begin_contact(pair, |_| Contact { other, normal, point, speed }) {
                untold.push(pair);
            } else if !self.stage.space.contacts.has(pair) {
                self.end_contact(pair);
            }
        }
        for &pair in &events.begun {
            let [a, b] = pair.map(|slot| slot as usize);
            if !self.begin_contact(pair, |it| Contact::between(&it.bodies[a], &it.bodies[b])) {
                untold.push(pair);
            }
        }

        // What never began must not be told to end.
        if !untold.is_empty() {
            untold.sort_unstable();
            self.view.stage.space.contacts.retain(|pair| untold.binary_search(&pair).is_err());
        }
    }

    /// Tells both of a pair, the older first. `contact` is as that one sees it, and is worked out
    /// only now, since an earlier hook may have moved either. False if it is too late.
    #[inline]
    fn begin_contact(&mut self, pair: [u32; 2], contact: impl FnOnce(&Space) -> Contact) -> bool {
        let [older, younger] = pair.map(|slot| slot as usize);
        let (space, slots) = (&self.stage.space, &self.stage.actors.slots);
        let both_there = space.states[older].is_active() && space.states[younger].is_active();
        if both_there
            && (slots[older].may_have(Hook::Touch) || slots[younger].may_have(Hook::Touch))
        {
            let contact = contact(space);
            let mirrored = Contact { other: space.ids[older], normal: -contact.normal, ..contact };
            for (index, contact) in [(older, contact), (younger, mirrored)] {
                self.lend_for(index, Hook::Touch, |actor, body, world| {
                    actor.touch(body, contact, world)
                });
            }
        }
        both_there
    }

    fn touch_wall(&mut self, &WallContact { slot, hit, .. }: &WallContact) {
        let index = slot as usize;
        self.tell(index, Hook::TouchWall, |actor, body, world| actor.touch_wall(body, hit, world));
        let stage = &mut self.view.stage;
        stage.space.states[index].reports_walls =
            stage.actors.slots[index].may_have(Hook::TouchWall);
    }
}
