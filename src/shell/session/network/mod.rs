//! A session that is one side of a match between machines.

mod links;
mod notices;
mod terms;

use super::Session;
use crate::files::AssetFiles;
use crate::input::{Event, Key, Pad, PlayerId};
use crate::options::Options;
use crate::shell::without_panic;
use crate::{Error, Game, Result, console};
use links::Opened;
use notices::NEWS_TIME;
use retake_core::{FirstScene, Setup, saves};
use retake_net::{Code, Ending, Match, Room, Status, Tick};
use terms::Terms;
use web_time::Instant;

pub(crate) struct Network {
    /// `None` once it has ended.
    pub play: Option<Match>,
    terms: Terms,
    code: Code,
    place: String,
    began: Instant,
    status: Status,
    local: PlayerId,
    /// How many ticks the take has.
    kept: u64,
    /// Who was there when the player was last told.
    room: Room,
    /// Since when something has been wrong, and whether the terminal has been told.
    trouble: Option<(Instant, bool)>,
    /// Words over the game, and for how many more ticks.
    news: (String, u32),
    /// For how many more ticks the reason for the end is shown.
    lingering: u32,
    headless: bool,
}

/// Whether this side can only be a guest, and so has no use for its own saves.
pub(super) fn only_joins(options: &Options) -> bool {
    options.side.is_some() && links::seats(options).is_none()
}

impl Network {
    /// The game that `setup` starts only stands behind the waiting room.
    pub(super) fn open(
        game: &Game,
        options: &Options,
        setup: &mut Setup,
        scene: &FirstScene,
        files: &AssetFiles,
        seed: u64,
    ) -> Result<Option<Self>> {
        let Some(side) = &options.side else { return Ok(None) };
        let seats = links::seats(options);
        if let Some((seats, most)) = seats.zip(game.seats).filter(|(seats, most)| seats > most) {
            return Err(Error::new(format!("`--seats`: this game has {most}, not {seats}")));
        }
        setup.seat(seats.unwrap_or(2).into());
        let terms = Terms::new(game, options, setup, scene, files, seed);
        let offer = seats.map(|seats| terms.offer().map(|terms| (seats, terms))).transpose()?;
        let Opened { play, code, place } = links::open(side, options, setup.tick_rate, offer)?;
        Ok(Some(Self {
            play: Some(play),
            terms,
            code,
            place,
            began: Instant::now(),
            status: Status::Waiting,
            local: PlayerId::One,
            kept: 0,
            room: Room::default(),
            trouble: None,
            news: (String::new(), 0),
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
        self.play.as_ref().map_or(1.0, Match::speed)
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.play.iter_mut().for_each(|play| play.set_hidden(is_hidden));
    }

    /// With no window to set the pace, a side with nothing to do must not spin.
    fn rest(&self) {
        if self.headless && cfg!(not(target_family = "wasm")) {
            std::thread::sleep(std::time::Duration::from_millis(2));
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
        let was_waiting = network.status == Status::Waiting;
        if was_waiting {
            wait(play, events);
        }
        let status = without_panic(|| {
            play.advance(network.began.elapsed(), &mut self.simulation, |tick, input, sampled| {
                sampled.append(events);
                self.script.play(tick, input, sampled);
            })
        });
        let failed =
            |error| Error::new(format!("in tick {}: {error}", self.simulation.view().tick()));
        network.status = status.map_err(failed)?;
        network.local = play.local_player().unwrap_or(network.local);
        let certain = play.take_certain();
        network.tell_news(self.tick_rate);
        self.keep(certain)?;
        self.follow_match(was_waiting)
    }

    /// Does what the match's status calls for.
    fn follow_match(&mut self, was_waiting: bool) -> Result {
        let Some(network) = &mut self.network else { return Ok(()) };
        let Some(play) = &mut network.play else { return Ok(()) };
        match network.status.clone() {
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
            Status::CatchingUp(_) => {}
            Status::Waiting | Status::Stalled => network.rest(),
            Status::Offered(terms) => {
                match network.terms.agree(&terms) {
                    Ok(()) => play.accept(),
                    Err(problem) => play.refuse(
                        &format!("the host's game {problem}").replace(char::is_control, " "),
                    ),
                }
                network.status = Status::Waiting;
            }
            Status::Gathered(players) => {
                let (values, named) =
                    (network.terms.own_saves(), network.terms.match_saves.clone());
                self.start_afresh(players, values)?;
                let shared = saves::to_text(&self.saves.share(&named));
                let play = self.network.as_mut().and_then(|network| network.play.as_mut());
                play.map_or(Ok(()), |play| play.begin(shared.as_bytes()))?;
            }
            Status::Begun(players, data) => {
                network.kept = 0;
                // The host's saves must not replace this machine's.
                self.store_saves();
                self.save_file = None;
                self.start_afresh(players, terms::shared_saves(&data)?)?;
            }
            Status::Ended(Ending::Failed(why)) if was_waiting => return Err(Error::new(why)),
            Status::Ended(ending) => {
                let shows = !network.headless && ending != Ending::Finished;
                network.lingering = if shows { NEWS_TIME * self.tick_rate } else { 0 };
                self.leave_match()?;
            }
        }
        Ok(())
    }

    /// Ends the match if it is still on. Its last guesses stand, so the take leads to what was seen.
    pub(super) fn leave_match(&mut self) -> Result {
        let play = self.network.as_mut().and_then(|network| network.play.take());
        self.keep(play.map_or(Vec::new(), Match::leave))
    }

    /// Fails if the match went wrong.
    pub(super) fn judge_match(&self) -> Result {
        self.network.iter().try_for_each(|network| network.judge(self.simulation.view().tick()))
    }

    /// Writes ticks to the take and the save file.
    fn keep(&mut self, ticks: Vec<Tick>) -> Result {
        for Tick { events, outcome } in ticks {
            self.recording.begin_tick(&events)?;
            if let Some((checksum, saves)) = outcome {
                self.recording.end_tick(Some(checksum), &self.assets.newly_read())?;
                self.note_saves(&saves);
            }
            for event in events {
                if let (Event::Leave(player), Some(network)) = (event, &mut self.network) {
                    let words = format!("{} has left", network.room.title(player as usize));
                    console::inform(&format!("In tick {}, {words}", network.kept));
                    network.news = (words, NEWS_TIME * self.tick_rate);
                }
            }
            self.network.iter_mut().for_each(|network| network.kept += 1);
        }
        Ok(())
    }
}

/// Gives a waiting room its input. Only where the pointer is, and news of gamepads, are kept for the game.
fn wait(play: &mut Match, events: &mut Vec<Event>) {
    let starts = [Key::Enter.into(), Key::NumpadEnter.into(), Pad::Start.into()].map(Event::Press);
    if events.iter().any(|event| starts.contains(event)) {
        play.start_early();
    }
    let pointer = events.iter().rfind(|event| matches!(event, Event::Pointer(_))).copied();
    events.retain(|event| {
        matches!(event, Event::Connect(_) | Event::Identify(..) | Event::Disconnect(_))
    });
    events.extend(pointer);
}
