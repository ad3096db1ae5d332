//! A match: running the game as ggrs says.

use crate::buttons::{Buttons, events_toward};
use crate::connection::Connection;
use crate::invitation::MOST_OFFERED;
use crate::lobby::Lobby;
use crate::packet::Message::Play;
use crate::timeline::{Tick, Timeline};
use crate::{Code, Invitation, Link};
use ggrs::{GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use retake_core::input::{Event, PlayerId, Rumble};
use retake_core::sound::Sound;
use retake_core::{Error, Input, Result, Simulation};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

/// The most ticks that are run on a guess. Past that, the game waits.
const MOST_GUESSED: usize = 12;

/// What each side chooses for itself.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Ticks a second.
    pub tick_rate: u32,
    /// How many ticks late this side's input takes effect.
    pub delay: u32,
    /// The most ticks to run. The smaller of the two sides' counts.
    pub ticks: Option<u64>,
}

/// How a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The two sides have yet to meet.
    Waiting,
    /// The game has moved on by a tick.
    Ran,
    /// The game is waiting for the other side to catch up.
    Stalled,
    /// Both sides have reached the same end.
    Finished,
    /// The other side has said that it is going.
    Left,
    /// The other side has stopped answering.
    Lost,
    /// This tick turned out differently on the two sides.
    Parted(u64),
}

struct Types;

impl ggrs::Config for Types {
    type Input = Buttons;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Simulation;
    type Address = ();
}

/// ggrs owns its socket, so this stands in for the connection, which others need too.
struct Pipe(Sender<Message>, Receiver<Message>);

impl ggrs::NonBlockingSocket<()> for Pipe {
    fn send_to(&mut self, message: &Message, _: &()) {
        _ = self.0.send(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        self.1.try_iter().map(|message| ((), message)).collect()
    }
}

/// One side of a game between two machines. The host is the first player.
pub struct Match {
    connection: Connection,
    session: P2PSession<Types>,
    pipe: Pipe,
    delay: u32,
    timeline: Timeline,
    certain: Vec<Tick>,
    buttons: Buttons,
    /// This side's events that are not yet in `buttons`, and how many ticks have had their turn.
    waiting: Vec<Event>,
    sampled: i32,
}

impl Match {
    /// Waits for a player who knows the code and accepts `offer`.
    pub fn host(
        link: Box<dyn Link>,
        code: Code,
        offer: Vec<u8>,
        settings: Settings,
    ) -> Result<Self> {
        if offer.len() > MOST_OFFERED {
            return Err(Error::new(
                "the saved data that a match shares is larger than the limit of 1 MiB",
            ));
        }
        Self::new(
            Connection::host(link, Lobby::new(code, offer), settings.ticks.unwrap_or(u64::MAX)),
            settings,
        )
    }

    /// Accepts a host's offer.
    pub fn join(invitation: Invitation, settings: Settings) -> Result<Self> {
        Self::new(Connection::join(invitation, settings.ticks.unwrap_or(u64::MAX)), settings)
    }

    fn new(connection: Connection, Settings { tick_rate, delay, .. }: Settings) -> Result<Self> {
        let ((inward, incoming), (outward, outgoing)) = (mpsc::channel(), mpsc::channel());
        let own = usize::from(!connection.is_host());
        let session = SessionBuilder::new()
            .with_max_prediction_window(MOST_GUESSED)
            .with_input_delay(delay as usize)
            // The connection notices silence. ggrs would rewrite the game's past when it did.
            .with_disconnect_timeout(Duration::from_secs(u32::MAX.into()))
            .with_fps(tick_rate as usize)
            .and_then(|builder| builder.add_player(PlayerType::Local, own))
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - own))
            .and_then(|builder| builder.start_p2p_session(Pipe(outward, incoming)));
        Ok(Self {
            connection,
            session: session.map_err(Error::new)?,
            pipe: Pipe(inward, outgoing),
            delay,
            timeline: Timeline::default(),
            certain: Vec::new(),
            buttons: Buttons::default(),
            waiting: Vec::new(),
            sampled: 0,
        })
    }

    /// The player at this machine.
    pub fn local_player(&self) -> PlayerId {
        if self.connection.is_host() { PlayerId::One } else { PlayerId::Two }
    }

    /// Whether this side is ahead of the other, and should go a little slower.
    pub fn is_ahead(&self) -> bool {
        self.session.frames_ahead() > 1
    }

    /// Why someone who came would not play, once.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.connection.take_refusal()
    }

    /// Mends wrong guesses, and runs one more tick if it can. It never blocks.
    ///
    /// `sample` adds this side's events, and is told the tick in which they will take effect.
    pub fn advance(
        &mut self,
        game: &mut Simulation,
        sample: impl FnOnce(u64, &Input, &mut Vec<Event>),
    ) -> Result<Status> {
        self.connection.listen().into_iter().for_each(|message| _ = self.pipe.0.send(message));
        let (tick, mut running) = (game.view().tick(), false);
        if self.connection.started {
            self.session.poll_remote_clients();
            self.session.events().for_each(drop);
            running = self.session.current_state() == SessionState::Running;
            if running && !self.connection.finished {
                self.step(game, sample)?;
            }
            self.pipe.1.try_iter().for_each(|message| self.connection.say(Play(message)));
        }
        self.connection.speak();

        let Connection { parted_at, finished, peer_finished, peer_left, .. } = self.connection;
        Ok(match parted_at {
            Some(tick) => Status::Parted(tick),
            None if game.view().tick() > tick => Status::Ran,
            None if finished && (peer_finished || peer_left || self.connection.is_silent()) => {
                Status::Finished
            }
            None if peer_left => Status::Left,
            None if self.connection.is_silent() => Status::Lost,
            None if running => Status::Stalled,
            None => Status::Waiting,
        })
    }

    fn step(
        &mut self,
        game: &mut Simulation,
        sample: impl FnOnce(u64, &Input, &mut Vec<Event>),
    ) -> Result {
        // While the game is stalled, ggrs has this tick's input already.
        if self.sampled == self.session.current_frame() {
            let tick = self.sampled as u64 + u64::from(self.delay);
            sample(tick, &game.view().input(), &mut self.waiting);
            self.buttons.follow(&mut self.waiting);
            self.sampled += 1;
        }
        let own = self.local_player() as usize;
        self.session.add_local_input(own, self.buttons).map_err(Error::new)?;

        // Past its end the game stands still, and ggrs goes on until that end is certain.
        let last = self.connection.ticks;
        let has_ended = |game: &Simulation| game.is_over() || game.view().tick() >= last;
        for request in self.session.advance_frame().map_err(Error::new)? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(game.clone()), None);
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    *game = cell.load().expect("ggrs loads only what it has saved");
                    self.timeline.take_back(game.view().tick());
                }
                GgrsRequest::AdvanceFrame { .. } if has_ended(game) => {}
                GgrsRequest::AdvanceFrame { inputs } => {
                    let events = events_toward([inputs[0].0, inputs[1].0], &game.view().input());
                    self.timeline.run(game, events)?;
                }
            }
        }

        let certain = (self.session.confirmed_frame() + 1) as u64;
        while let Some(tick) = self.timeline.close_before(certain) {
            tick.outcome.iter().for_each(|&(checksum, _)| self.connection.confirm(checksum));
            self.certain.push(tick);
        }
        self.connection.finished = has_ended(game) && self.timeline.open.is_empty();
        Ok(())
    }

    /// The ticks that have become certain since this was last called.
    pub fn take_certain(&mut self) -> Vec<Tick> {
        std::mem::take(&mut self.certain)
    }

    /// The effects that have not been heard. Each is given once, however often its tick runs.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.timeline.sounds.due)
    }

    /// The same for the shakes of gamepads, of both players.
    pub fn take_rumbles(&mut self) -> Vec<Rumble> {
        std::mem::take(&mut self.timeline.rumbles.due)
    }

    /// Ends the match and tells the other side. Gives the remaining ticks, guesses and all.
    pub fn leave(self) -> Vec<Tick> {
        self.certain.into_iter().chain(self.timeline.open).collect()
    }
}
