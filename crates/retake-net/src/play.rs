//! One side of a match, from its waiting room to its end.

use crate::code::secure_number;
use crate::guest::{Guest, Parting};
use crate::hand::gather;
use crate::host::Host;
use crate::local::Local;
use crate::log::LARGEST_RECORD;
use crate::packet::Verdict;
use crate::rollback::Rollback;
use crate::{Ending, Link, Presence, Role, Room, Settings, Tick};
use retake_core::input::{Event, PlayerId, Rumble};
use retake_core::sound::Sound;
use retake_core::{Error, Input, Result, Simulation};
use std::time::Duration;

/// A longer gap between calls was this side's own silence, and is not held against the others.
const LONGEST_STEP: Duration = Duration::from_secs(1);
/// The delay changes by one tick in this time.
const DELAY_PERIOD: Duration = Duration::from_millis(500);
/// A guest that is more ticks than this from the host changes its speed by a tenth.
const LEVEL: f32 = 1.5;

/// How a match stands, and what its caller must do next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The match has yet to begin.
    Waiting,
    /// The host offers these terms: [accept](Match::accept) or [refuse](Match::refuse) them.
    Offered(Vec<u8>),
    /// So many players are here. Start the game afresh for them, and [begin](Match::begin).
    Gathered(usize),
    /// Start the game afresh, for so many players and with what the host began with.
    Begun(usize, Vec<u8>),
    /// The game has moved on by a tick.
    Ran,
    /// The game is waiting for another side.
    Stalled,
    /// The game is being run through what it has missed, and is so many hundredths of the way.
    CatchingUp(u32),
    /// It is over.
    Ended(Ending),
}

enum Side {
    /// Waiting for a relay to say who hosts.
    Nobody,
    Host(Box<Host>),
    Guest(Box<Guest>),
}

/// One side of a game between machines. The first host is the first player.
pub struct Match {
    link: Box<dyn Link>,
    role: Role,
    side: Side,
    me: Local,
    /// Once the caller's game is the one that the log begins with.
    rollback: Option<Rollback>,
    starts_early: bool,
    /// The caller's time, and when the delay last changed.
    called: Option<Duration>,
    retimed: Duration,
    failure: Option<String>,
}

impl Match {
    /// `role` is this side's on a direct link. A relay decides for itself.
    pub fn new(link: Box<dyn Link>, role: Role, settings: Settings) -> Result<Self> {
        if settings.offer.as_ref().is_some_and(|offer| offer.1.len() > LARGEST_RECORD) {
            return Err(Error::new("the game has too many assets for a match to list"));
        }
        let me = Local::new(settings, secure_number()?);
        let (rollback, starts_early, called, retimed, failure) = Default::default();
        let mut play = Self {
            link,
            role: Role::Seeking(None),
            side: Side::Nobody,
            me,
            rollback,
            starts_early,
            called,
            retimed,
            failure,
        };
        play.take_role(role).map(|()| play)
    }

    /// The player at this machine, once that is known.
    pub fn local_player(&self) -> Option<PlayerId> {
        self.me.seat.map(|seat| PlayerId::ALL[seat])
    }

    /// Who is there.
    pub fn room(&self) -> &Room {
        &self.me.room
    }

    /// Whether this side settles the ticks.
    pub fn is_host(&self) -> bool {
        matches!(self.side, Side::Host(_))
    }

    /// How many ticks late this side's input takes effect.
    pub fn delay(&self) -> u32 {
        self.me.delay
    }

    /// How fast to run, so as to keep level with the host.
    pub fn speed(&self) -> f64 {
        match &self.side {
            Side::Guest(guest) if self.rollback.is_some() && guest.lead.abs() > LEVEL => {
                1.0 - 0.1 * f64::from(guest.lead.signum())
            }
            _ => 1.0,
        }
    }

    /// What is keeping this side from the others, while it is still trying.
    pub fn trouble(&self) -> Option<&str> {
        match (&self.role, &self.side) {
            (Role::Seeking(Some(why)), _) => Some(why),
            _ if self.rollback.is_none() => None,
            (_, Side::Guest(guest)) if guest.is_in_touch(&self.me) => None,
            (_, Side::Host(host)) if !host.is_taking_over() => None,
            _ => Some("the host is out of reach"),
        }
    }

    /// Why someone who came would not play, once.
    pub fn take_refusal(&mut self) -> Option<String> {
        let (reason, told) = self.me.refusal.as_mut()?;
        (!std::mem::replace(told, true)).then(|| reason.clone())
    }

    /// Changes what the others see this player as.
    pub fn rename(&mut self, name: &str) {
        name.clone_into(&mut self.me.settings.name);
    }

    /// Nobody waits for a guest whose game is out of sight.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.me.is_hidden = is_hidden;
    }

    /// Has a host stop waiting for more players, if it has any.
    pub fn start_early(&mut self) {
        self.starts_early = matches!(&self.side, Side::Host(host) if host.players() > 1);
    }

    /// Agrees with the terms that were [offered](Status::Offered).
    pub fn accept(&mut self) {
        self.me.has_accepted = true;
    }

    /// Tells the host why this side will not play.
    pub fn refuse(&mut self, reason: &str) {
        if let Side::Guest(guest) = &mut self.side {
            guest.refuse(&mut *self.link, reason);
            self.failure = Some(guest.cannot_join(reason));
        }
    }

    /// Begins with those who have [gathered](Status::Gathered), and gives them `data`.
    pub fn begin(&mut self, data: &[u8]) -> Result {
        if data.len() > LARGEST_RECORD {
            return Err(Error::new(
                "the saved data that a match shares is larger than the limit of 1 MiB",
            ));
        }
        if let Side::Host(host) = &mut self.side {
            host.begin(data, &mut self.me);
            (self.rollback, self.me.has_played) = (Some(Rollback::default()), true);
        }
        Ok(())
    }

    /// Talks with the others, mends wrong guesses, and runs one more tick if it can. It never blocks.
    ///
    /// `sample` adds this side's events, and is told the tick in which they will take effect.
    pub fn advance(
        &mut self,
        now: Duration,
        game: &mut Simulation,
        sample: impl FnMut(u64, &Input, &mut Vec<Event>),
    ) -> Result<Status> {
        self.me.now +=
            now.saturating_sub(self.called.replace(now).unwrap_or(now)).min(LONGEST_STEP);
        if self.failure.is_none() {
            self.listen()?;
        }
        if self.me.log.is_spoilt {
            self.failure = Some("the match's record is damaged, or has grown too long".into());
        }
        if let Some(why) = &self.failure {
            return Ok(Status::Ended(Ending::Failed(why.clone())));
        }
        self.rollback.take_if(|_| !self.me.log.has_begun());
        let status = if self.rollback.is_some() { self.run(game, sample)? } else { self.wait() };
        match &mut self.side {
            Side::Host(host) => host.speak(&mut *self.link, &mut self.me),
            Side::Guest(guest) => guest.speak(&mut *self.link, &self.me),
            Side::Nobody => {}
        }
        // The last tick's sound is still to be heard.
        Ok(self
            .ending()
            .filter(|_| status != Status::Ran || !self.me.is_finished)
            .map_or(status, Status::Ended))
    }

    fn listen(&mut self) -> Result {
        let role = self.link.role(self.me.now);
        // An old host's last words come before the news that it has gone.
        let parting = match &mut self.side {
            Side::Host(host) => {
                host.listen(&mut *self.link, &mut self.me);
                None
            }
            Side::Guest(guest) => guest.listen(&mut *self.link, &mut self.me)?,
            Side::Nobody => None,
        };
        match parting {
            Some(Parting::Failed(why)) => self.failure = Some(why),
            Some(Parting::HostGone(_)) if self.me.is_finished => {
                _ = self.me.verdict.get_or_insert(Verdict::Finished)
            }
            Some(Parting::HostGone(true)) if role.is_some() => {
                self.failure = Some("the host has stopped answering".into())
            }
            Some(Parting::HostGone(is_loss)) if self.me.verdict.is_none() => {
                self.me.departed[usize::from(self.me.room.host)] = Some(is_loss);
                if role.is_none() {
                    let role = self.follow_successor();
                    self.take_role(role)?;
                }
            }
            _ => {}
        }
        match role.filter(|role| *role != self.role && self.failure.is_none()) {
            Some(role) if self.me.verdict.is_none() || self.is_host() => self.take_role(role),
            _ => Ok(()),
        }
    }

    /// With no relay to choose, the player with the lowest seat hosts next.
    fn follow_successor(&mut self) -> Role {
        let Local { room, departed, seat, .. } = &mut self.me;
        let members = room.members.iter().enumerate().take(seat.unwrap_or(0));
        let mut heirs = members
            .filter(|(index, it)| departed[*index].is_none() && it.presence == Presence::Here);
        let Some((index, peer)) = heirs.find_map(|(index, it)| Some((index, it.peer?))) else {
            return Role::Host;
        };
        room.host = index as u8;
        Role::Guest(peer)
    }

    fn take_role(&mut self, role: Role) -> Result {
        self.side = match &role {
            Role::Host => {
                Host::new(&mut self.me).map_or(Side::Nobody, |host| Side::Host(host.into()))
            }
            Role::Guest(host) => Side::Guest(Guest::new(*host, &mut self.me)?.into()),
            Role::Seeking(_) => Side::Nobody,
            Role::CutOff(why) => {
                self.failure = Some(why.clone());
                Side::Nobody
            }
        };
        if !self.me.log.has_begun() && !self.is_host() {
            self.me.room = Room::default();
        }
        if role == Role::Host && !self.is_host() {
            self.link.step_down();
            if self.link.role(self.me.now).is_none() {
                self.failure = Some("the host has left".into());
            }
        }
        self.role = role;
        Ok(())
    }

    fn wait(&mut self) -> Status {
        let (me, is_early) = (&mut self.me, std::mem::take(&mut self.starts_early));
        match (&self.side, &me.log.terms, &me.log.beginning) {
            (_, Some(terms), _) if !me.has_accepted => Status::Offered(terms.clone()),
            (_, _, Some(data)) if me.seat.is_some() => {
                (self.rollback, me.has_played) = (Some(Rollback::default()), true);
                Status::Begun(me.log.players, data.clone())
            }
            (Side::Host(host), ..)
                if host.players() >= if is_early { 2 } else { me.room.seats.into() } =>
            {
                Status::Gathered(host.players())
            }
            _ => Status::Waiting,
        }
    }

    fn run(
        &mut self,
        game: &mut Simulation,
        mut sample: impl FnMut(u64, &Input, &mut Vec<Event>),
    ) -> Result<Status> {
        let (me, before) = (&mut self.me, game.view().tick() as u32);
        let (Some(rollback), Some(seat)) = (&mut self.rollback, me.seat) else {
            return Ok(Status::Waiting);
        };
        if before == 0 {
            me.delay = me.wanted_delay();
        } else if me.now - self.retimed >= DELAY_PERIOD {
            self.retimed = me.now;
            me.delay = me.wanted_delay().clamp(me.delay.saturating_sub(1), me.delay + 1);
        }
        me.hand.promised = me.hand.promised.max(me.log.ticks).max(me.log.stamps[seat]);
        while me.hand.promised <= me.tick + me.delay {
            let mut events = Vec::new();
            sample(me.hand.promised.into(), &game.view().input(), &mut events);
            me.hand.add(events);
        }
        if let Side::Host(host) = &mut self.side {
            host.settle(me);
        }
        let logged = me.log.stamps[seat];
        me.hand.batches.retain(|batch| batch.stamp >= logged);

        rollback.advance(game, me, |tick, me| match &self.side {
            Side::Host(host) => host.gather(tick, me).0,
            _ => {
                let mut events = Vec::new();
                gather(&mut events, seat, &me.hand.batches, tick, me.log.ticks);
                events
            }
        })?;
        let settled = if let Side::Guest(guest) = &self.side { guest.settled() } else { 0 };
        let settled = settled.max(me.log.ticks);
        Ok(if settled.saturating_sub(before) > me.settings.tick_rate + me.delay {
            rollback.timeline.forget_due();
            Status::CatchingUp((100 * u64::from(me.tick) / u64::from(settled)) as u32)
        } else if me.tick > before {
            Status::Ran
        } else {
            Status::Stalled
        })
    }

    fn ending(&self) -> Option<Ending> {
        let Local { verdict, log, tick, .. } = &self.me;
        match (verdict.as_ref()?, log.deserter) {
            _ if matches!(&self.side, Side::Host(host) if !host.is_done(&self.me)) => None,
            (&Verdict::Parted { tick, guest, host }, _) => {
                Some(Ending::Parted { tick, seats: [guest.into(), host.into()] })
            }
            (_, Some((seat, is_loss))) if *tick == log.last => {
                Some(Ending::Alone { seat, is_loss })
            }
            _ => Some(Ending::Finished),
        }
    }

    /// The ticks that have become certain since this was last called.
    pub fn take_certain(&mut self) -> Vec<Tick> {
        self.rollback.as_mut().map(|it| std::mem::take(&mut it.certain)).unwrap_or_default()
    }

    /// The effects that have not been heard. Each is given once, however often its tick runs.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        self.rollback
            .as_mut()
            .map(|it| std::mem::take(&mut it.timeline.sounds.due))
            .unwrap_or_default()
    }

    /// The same for the shakes of every player's gamepad.
    pub fn take_rumbles(&mut self) -> Vec<Rumble> {
        self.rollback
            .as_mut()
            .map(|it| std::mem::take(&mut it.timeline.rumbles.due))
            .unwrap_or_default()
    }

    /// Leaves for good, and tells the others. Gives the remaining ticks, guesses and all.
    pub fn leave(mut self) -> Vec<Tick> {
        match &mut self.side {
            Side::Host(host) => host.leave(&mut *self.link, &mut self.me),
            Side::Guest(guest) => guest.leave(&mut *self.link),
            Side::Nobody => {}
        }
        let Rollback { certain, timeline, .. } = self.rollback.unwrap_or_default();
        certain.into_iter().chain(timeline.open).collect()
    }
}
