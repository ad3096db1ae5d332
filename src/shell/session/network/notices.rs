//! What a match tells its player: the waiting room, and words over the game or in the terminal.

use super::Network;
use crate::draw::{Align, Canvas, TextStyle};
use crate::{Color, Error, Rect, Result, Transform, console, vec2};
use retake_net::{COMEBACK, Ending, Match, Presence, Room, Status};
use web_time::Instant;

const ACCENT: Color = Color::hex(0xffd24a);
const DIM: Color = Color::hex(0xa8b0c0);
const ROW: Color = Color::hex(0x30343f);
/// Notices are laid out in a square of this side, in the middle of the screen.
const SIDE: f32 = 480.0;

/// In seconds.
pub(super) const NEWS_TIME: u32 = 3;

/// What a waiting room shows.
pub(crate) struct WaitingRoom {
    pub heading: String,
    pub code: String,
    /// For each seat, who is in it and their lag. An empty one has no lag.
    pub rows: Vec<[String; 2]>,
    pub trouble: String,
    /// Whether this side may start with those who are here.
    pub can_start: bool,
}

impl Network {
    pub fn waiting_room(&self) -> Option<WaitingRoom> {
        let play = self.play.as_ref().filter(|_| self.status == Status::Waiting)?;
        let (room, own) = (play.room(), play.local_player().map(|player| player as usize));
        let row = |seat: usize| {
            let Some(member) = room.members.get(seat) else {
                return ["Empty".into(), String::new()];
            };
            let name = if member.name.is_empty() {
                format!("Player {}", seat + 1)
            } else {
                member.name.clone()
            };
            let lag = if seat == usize::from(room.host) {
                "host".into()
            } else {
                format!("{} ms", member.lag)
            };
            [if own == Some(seat) { name + " (you)" } else { name }, lag]
        };
        Some(WaitingRoom {
            heading: match room.members.len() {
                0 => "Connecting…".into(),
                count => format!("Waiting for players: {count} of {}", room.seats),
            },
            code: self.code.to_string(),
            rows: (0..room.seats.into()).map(row).collect(),
            trouble: play.trouble().map(sentence).unwrap_or_default(),
            can_start: play.is_host() && room.members.len() > 1,
        })
    }

    /// Draws over the game. A page has a waiting room of its own, with a link to copy.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (screen, room) = (canvas.screen(), self.waiting_room());
        let cover = match &self.status {
            Status::CatchingUp(share) => Some(format!("Catching up: {share}%")),
            Status::Ended(Ending::Alone { is_loss, .. }) => Some(sentence(&desertion(*is_loss))),
            Status::Ended(Ending::Parted { .. }) => Some("The games no longer agree".into()),
            Status::Ended(Ending::Failed(why)) => Some(sentence(why)),
            _ => None,
        };
        if room.is_some() || cover.is_some() {
            canvas.fill(Color::BLACK.faded(0.85));
        }
        let scale = screen.width.min(screen.height) / SIDE;
        canvas.transformed(Transform::at(screen.center()).scaled(scale), |canvas| {
            match (room, cover) {
                (Some(_), _) if cfg!(target_family = "wasm") => {}
                (Some(room), _) => self.draw_room(canvas, &room),
                (_, Some(words)) => {
                    canvas.text(words, vec2(0.0, 0.0), &text(26.0).wrap(0.9 * SIDE))
                }
                _ => {
                    let Some(words) = self.banner() else { return };
                    let (style, at) = (text(14.0).wrap(0.9 * SIDE), vec2(0.0, -0.33 * SIDE));
                    let backing = Rect::centered(at, style.measure(&words) + vec2(24.0, 12.0));
                    canvas.rounded_rect(backing, 6.0, ROW.faded(0.9));
                    canvas.text(words, at, &style);
                }
            }
        });
    }

    fn draw_room(&self, canvas: &mut Canvas, room: &WaitingRoom) {
        let wide = |y: f32, height: f32| Rect::centered(vec2(0.0, y), vec2(0.85 * SIDE, height));
        canvas.label(&room.heading, wide(-185.0, 40.0), &text(26.0).bold());
        canvas.label(
            format!("Join {} with the code", self.place),
            wide(-138.0, 24.0),
            &text(15.0).color(DIM),
        );
        canvas.label(&room.code, wide(-104.0, 44.0), &text(30.0).bold().color(ACCENT));
        for (index, [name, lag]) in room.rows.iter().enumerate() {
            let (row, is_empty) = (wide(-42.0 + 50.0 * index as f32, 42.0), lag.is_empty());
            canvas.rounded_rect(row, 8.0, ROW.faded(if is_empty { 0.4 } else { 1.0 }));
            let style =
                text(18.0).align(Align::Left).color(if is_empty { DIM } else { Color::WHITE });
            canvas.label(
                name,
                Rect::new(row.x + 16.0, row.y, row.width - 120.0, row.height),
                &style,
            );
            canvas.text(
                lag,
                vec2(row.right() - 16.0, row.center().y),
                &text(18.0).align(Align::Right).color(DIM),
            );
        }
        let hint = if room.can_start { "Press Enter to start with these" } else { &room.trouble };
        canvas.text(hint, vec2(0.0, 175.0), &text(15.0).color(ACCENT).wrap(0.85 * SIDE));
    }

    fn banner(&self) -> Option<String> {
        let play = self.play.as_ref()?;
        let away = play.room().members.iter().position(|it| it.presence == Presence::Away);
        let news = Some(self.news.0.clone()).filter(|_| self.news.1 > 0);
        let trouble = play.trouble().filter(|_| self.trouble.is_some_and(|it| it.1));
        let trouble = trouble.map(|why| format!("{why}. Trying again…"));
        let away = away.map(|seat| format!("{} has dropped out", play.room().title(seat)));
        trouble.or(news).or(away).as_deref().map(sentence)
    }

    /// Says what has changed since the last call.
    pub(super) fn tell_news(&mut self, tick_rate: u32) {
        let Some(play) = &mut self.play else { return };
        let seconds = COMEBACK.as_secs();
        play.take_refusal()
            .iter()
            .for_each(|why| console::warn(&format!("a player could not join: {why}")));
        match play.trouble().filter(|_| self.status != Status::Waiting) {
            Some(why) => {
                let (since, is_told) = self.trouble.get_or_insert((Instant::now(), false));
                // A change of host takes a moment too.
                if since.elapsed().as_secs() > 0 && !std::mem::replace(is_told, true) {
                    console::warn(&format!("{why}; trying again for {seconds} seconds"));
                }
            }
            None => self.trouble = None,
        }
        self.news.1 = self.news.1.saturating_sub(1);
        if self.room != *play.room() {
            for words in changes(&self.room, play, &self.place, &self.code.to_string()) {
                console::inform(&sentence(&words));
                self.news =
                    (words, if self.status == Status::Waiting { 0 } else { NEWS_TIME * tick_rate });
            }
            self.room = play.room().clone();
        }
    }

    /// Fails if the match went wrong. `tick` is the game's last.
    pub(super) fn judge(&self, tick: u64) -> Result {
        let Status::Ended(ending) = &self.status else { return Ok(()) };
        Err(Error::new(match *ending {
            Ending::Finished => return Ok(()),
            Ending::Alone { is_loss: false, .. } => {
                console::warn(&format!("{}, in tick {}", desertion(false), tick - 1));
                return Ok(());
            }
            Ending::Alone { is_loss: true, .. } => {
                format!("{}, in tick {}", desertion(true), tick - 1)
            }
            Ending::Parted { tick, seats: [guest, host] } => format!(
                "the games of {} and of the host, {}, parted in tick {tick}: the programs differ, or the \
                 game depends on something other than its input and its seed, which `--verify` can find",
                self.room.title(guest),
                self.room.title(host)
            ),
            Ending::Failed(ref why) => format!("{why}, in tick {tick}"),
        }))
    }
}

fn changes(before: &Room, play: &Match, place: &str, code: &str) -> Vec<String> {
    let (room, mut all) = (play.room(), Vec::new());
    if before.members.is_empty() && play.is_host() && room.members.len() == 1 {
        let who =
            if room.seats > 2 { format!("{} players", room.seats - 1) } else { "a player".into() };
        all.push(format!("waiting for {who} to join {place} with the code {code}"));
    }
    for (seat, member) in room.members.iter().enumerate() {
        let what = match (before.members.get(seat).map(|it| it.presence), member.presence) {
            _ if play.local_player().is_none_or(|own| own as usize == seat) => continue,
            (None, Presence::Here) => "is here".into(),
            (Some(Presence::Away), Presence::Here) => "is back".into(),
            (Some(Presence::Here), Presence::Away) => {
                format!("has dropped out, and has {} seconds to come back", COMEBACK.as_secs())
            }
            _ => continue,
        };
        all.push(format!("{} {what}", room.title(seat)));
    }
    all
}

fn desertion(is_loss: bool) -> String {
    format!("the other player {}", if is_loss { "stopped answering" } else { "left" })
}

fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

fn text(size: f32) -> TextStyle {
    TextStyle::new(size).align(Align::Center)
}
