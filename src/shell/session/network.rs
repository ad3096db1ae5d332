//! A session that is one side of a match between two machines.

use super::Session;
use crate::files::AssetFiles;
use crate::input::{Event, PlayerId};
use crate::options::{Options, Side};
use crate::shell::replay::{Replay, SAVES};
use crate::shell::without_panic;
use crate::{Error, Game, Result, console};
use retake_core::take::{Header, RULES_VERSION, Take, TakeWriter};
use retake_core::{Saves, Setup, saves};
use retake_net::{Code, Invitation, Match, Settings, Status, Tick, Udp};
use std::time::Duration;

/// The speed of a side that is ahead of the other.
const EASED_SPEED: f64 = 0.9;
/// How long a window shows why its match has ended.
const NOTICE_SECONDS: u32 = 3;

/// A host's offer that this side has agreed with. An offer is a take with no ticks, which lists
/// every asset.
pub(super) struct Agreement {
    invitation: Invitation,
    pub seed: u64,
}

/// The code that this side was given. A game's own flag may hide `--code`, so there is a variable too.
fn given_code(options: &Options) -> Result<Option<Code>> {
    let text = options.code.clone().or_else(|| std::env::var("RETAKE_CODE").ok());
    text.map(|text| Code::new(&text)).transpose()
}

/// If this side is to join, fetches the host's offer and gives `setup` the host's starting data.
pub(super) fn agree(
    game: &Game,
    options: &Options,
    files: &AssetFiles,
    setup: &mut Setup,
) -> Result<Option<Agreement>> {
    let Some(Side::Join(host)) = &options.side else { return Ok(None) };
    let code = given_code(options)?.ok_or_else(|| {
        Error::new(format!(
            "cannot join {host} without the match's code: ask the host for it, and add `--code CODE`"
        ))
    })?;
    let (link, address) = Udp::toward(host)?;
    let (own_assets, own_flags) = (files.fingerprints(), setup.flags.clone());
    let invitation = Invitation::fetch(Box::new(link), address, &code)?;

    let agreed = Take::read(&invitation.offer).and_then(|offer| {
        let Header { game: theirs, seed, .. } = &offer.header;
        let differs = |(name, own): &&(String, u32)| {
            offer.assets.iter().any(|(theirs, print)| theirs == name && print != own)
        };
        if *theirs != game.name {
            return Err(Error::new(format!("is {theirs:?}, not {:?}", game.name)));
        }
        Replay::apply(&offer.header, setup)?;
        let mut flags = own_flags.iter().zip(&setup.flags);
        Err(Error::new(if offer.rules != RULES_VERSION {
            "has another version of Retake".into()
        } else if let Some((name, _)) = own_assets.iter().find(differs) {
            format!("has another `{name}`")
        } else if let Some(own) = options.seed.filter(|own| own != seed) {
            format!("has the seed {seed}, not {own}")
        } else if let Some(((name, _), _)) =
            flags.find(|(own, theirs)| own.1.is_some() && own != theirs)
        {
            format!("was not started with the same `--{name}`")
        } else {
            return Ok(*seed);
        }))
    });
    match agreed {
        Ok(seed) => Ok(Some(Agreement { invitation, seed })),
        Err(problem) => {
            let reason = format!("the host's game {problem}").replace(char::is_control, " ");
            invitation.refuse(&reason);
            Err(Error::new(format!("cannot join {host}: {reason}")))
        }
    }
}

pub(super) struct Network {
    /// `None` once it has ended.
    play: Option<Match>,
    status: Status,
    local: PlayerId,
    waiting_text: String,
    /// For how many more ticks the reason for the end is shown.
    lingering: u32,
    headless: bool,
}

impl Network {
    /// `saves` are those of a game that has just created its first scene.
    pub fn open(
        game: &Game,
        options: &Options,
        agreement: Option<Agreement>,
        header: &Header,
        files: &AssetFiles,
        saves: &Saves,
    ) -> Result<Option<Self>> {
        // A thirtieth of a second hides a near neighbour's lag, and is hard to feel.
        let delay = options.delay.unwrap_or(header.tick_rate.div_ceil(30).min(30));
        let settings = Settings { tick_rate: header.tick_rate, delay, ticks: options.ticks };
        let (play, waiting_text) = match (&options.side, agreement) {
            (_, Some(Agreement { invitation, .. })) => {
                (Match::join(invitation, settings)?, "Joining…".into())
            }
            (Some(Side::Host(address)), _) => {
                let (mut header, shared) = (header.clone(), saves.share(&game.match_saves));
                header.start_data.push((SAVES.into(), saves::to_text(&shared).into_bytes()));
                let mut offer = TakeWriter::new(Vec::new(), &header)?;
                files
                    .fingerprints()
                    .iter()
                    .try_for_each(|(name, print)| offer.asset(name, *print))?;
                let code = given_code(options)?.map_or_else(Code::make_up, Ok)?;
                let (port, link) = (address.port(), Box::new(Udp::listen(*address)?));
                let text =
                    format!("Waiting for a player\nto join on port {port}\nwith the code {code}");
                let play = Match::host(link, code, offer.finish()?, settings)?;
                console::inform(&text.replace('\n', " "));
                (play, text)
            }
            _ => return Ok(None),
        };
        Ok(Some(Self {
            local: play.local_player(),
            play: Some(play),
            status: Status::Waiting,
            waiting_text,
            lingering: 0,
            headless: options.headless,
        }))
    }

    pub fn is_over(&self) -> bool {
        self.play.is_none() && self.lingering == 0
    }

    pub fn local_player(&self) -> PlayerId {
        self.local
    }

    pub fn is_moving(&self) -> bool {
        self.status == Status::Ran
    }

    pub fn speed(&self) -> f64 {
        if self.play.as_ref().is_some_and(Match::is_ahead) { EASED_SPEED } else { 1.0 }
    }

    /// What to show over the game.
    pub fn notice(&self) -> Option<&str> {
        match self.status {
            Status::Waiting => Some(&self.waiting_text),
            Status::Left => Some("The other player has left"),
            Status::Lost => Some("The other player has stopped answering"),
            Status::Parted(_) => Some("The two games no longer agree"),
            _ => None,
        }
    }
}

impl Session {
    /// Takes the place of a tick. Until `events` have been used, they are left as they are.
    pub(super) fn tick_match(&mut self, events: &mut Vec<Event>) -> Result {
        let Some(network) = &mut self.network else { return Ok(()) };
        let Some(play) = &mut network.play else {
            network.lingering = network.lingering.saturating_sub(1);
            return Ok(());
        };
        let status = without_panic(|| {
            play.advance(&mut self.simulation, |tick, input, waiting| {
                waiting.append(events);
                self.script.play(tick, input, waiting);
            })
        });
        let failed =
            |error| Error::new(format!("in tick {}: {error}", self.simulation.view().tick()));
        network.status = status.map_err(failed)?;
        if let Some(reason) = play.take_refusal() {
            console::warn(&format!("a player could not join: {reason}"));
        }
        let (status, certain) = (network.status, play.take_certain());
        match status {
            Status::Ran => {
                let unheard = play.take_sounds();
                for mut rumble in
                    play.take_rumbles().into_iter().filter(|it| it.player == network.local)
                {
                    // Whichever player this side is, theirs is the first gamepad here.
                    rumble.player = PlayerId::One;
                    self.rumbles.extend([rumble]);
                }
                self.sound(Some(&unheard))?;
                self.film()?;
            }
            Status::Waiting | Status::Stalled => {
                if status == Status::Waiting {
                    events.clear();
                }
                if network.headless {
                    std::thread::sleep(Duration::from_millis(1));
                }
            }
            _ => {
                let shows = !network.headless && status != Status::Finished;
                network.lingering = if shows { NOTICE_SECONDS * self.tick_rate } else { 0 };
                let other =
                    if network.local == PlayerId::One { PlayerId::Two } else { PlayerId::One };
                self.keep(certain)?;
                self.leave_match()?;
                let is_gone = matches!(status, Status::Left | Status::Lost);
                if is_gone && !self.simulation.is_over() {
                    self.tick_alone(&mut vec![Event::Leave(other)])?;
                }
                return Ok(());
            }
        }
        self.keep(certain)
    }

    /// Ends the match if it is still on. Its last guesses stand, so the take leads to what was seen.
    pub(super) fn leave_match(&mut self) -> Result {
        let play = self.network.as_mut().and_then(|network| network.play.take());
        self.keep(play.map_or(Vec::new(), Match::leave))
    }

    /// Fails if the match went wrong.
    pub(super) fn judge_match(&self) -> Result {
        let tick = self.simulation.view().tick();
        match self.network.as_ref().map(|network| network.status) {
            Some(Status::Lost) => {
                Err(Error::new(format!("the other player stopped answering, in tick {tick}")))
            }
            Some(Status::Parted(tick)) => Err(Error::new(format!(
                "the two games parted in tick {tick}: the programs differ, or the game depends on \
                 something other than its input and its seed, which `--verify` can find"
            ))),
            Some(Status::Left) => {
                console::warn(&format!("the other player left, in tick {tick}"));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Writes ticks to the take and the save file.
    fn keep(&mut self, ticks: Vec<Tick>) -> Result {
        for Tick { events, outcome } in ticks {
            self.recording.begin_tick(&events)?;
            if let Some((checksum, saves)) = outcome {
                self.recording.end_tick(Some(checksum), &self.assets.newly_read())?;
                self.note_saves(&saves);
            }
        }
        Ok(())
    }
}
