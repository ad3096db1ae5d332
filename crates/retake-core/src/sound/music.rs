//! The music. A tick says what it should be, and as the tick ends its voices are brought into line.

use super::{Audio, Sound, Voice, VoiceId, fade_of, within};
use super::{value::Place, voice::Role};
use crate::Result;
use std::sync::atomic::Ordering::Relaxed;

/// The most pieces that can be fading out at once.
const MOST_FADING: usize = 3;
/// Seconds ahead that a playlist's next piece is lined up, so that a late tick leaves no gap.
const NOTICE: f64 = 0.25;
/// In seconds: no piece is longer.
const LONGEST: f32 = 3600.0;

/// How music is played: `world.play_music(theme).fade(2.0).once();`
#[derive(Clone, Debug)]
pub struct Music {
    /// Empty when there is no music.
    pieces: Vec<Sound>,
    /// The voice that was lined up last, and which piece it plays. `None` asks for a start.
    latest: Option<(VoiceId, usize)>,
    looping: bool,
    fade_in: f32,
    fade_out: f32,
    paused: bool,
    /// Where in the first piece the start that is asked for is, in seconds.
    start: f32,
}

impl Music {
    pub(super) fn new() -> Self {
        let (pieces, latest, fade_in, fade_out, paused, start) = Default::default();
        Self { pieces, latest, looping: true, fade_in, fade_out, paused, start }
    }

    /// Fades it in over so many seconds, while the music before it fades out.
    pub fn fade(&mut self, seconds: f32) -> &mut Self {
        self.fade_in = fade_of(seconds);
        self.fade_out = self.fade_out.max(self.fade_in);
        self
    }

    /// Plays it to its end, in place of looping.
    pub fn once(&mut self) -> &mut Self {
        self.looping = false;
        self
    }

    /// Starts it from the beginning, even if it is the current music.
    pub fn restart(&mut self) -> &mut Self {
        self.restart_at(0.0)
    }

    /// The same from so many seconds into it. Below zero it begins with that much silence, in which
    /// its position and beat count up, as for a count-in.
    #[doc(alias("seek", "start_at", "delay"))]
    pub fn restart_at(&mut self, seconds: f32) -> &mut Self {
        (self.latest, self.start) = (None, within(seconds, -LONGEST, LONGEST, 0.0));
        self
    }

    /// Adds a piece that follows without a gap. The whole playlist loops, unless it is played
    /// [`once`](Self::once) or comes to a piece that is [`looped`](Sound::looped).
    pub fn then(&mut self, next: Sound) -> &mut Self {
        self.pieces.push(next);
        self
    }

    pub(super) fn play(&mut self, sound: Sound) -> &mut Self {
        let is_piece = |at: usize| self.pieces.get(at).is_some_and(|it| it.shares_origin(&sound));
        self.latest = match self.latest {
            same_playlist if is_piece(0) => same_playlist,
            Some((voice, piece)) if is_piece(piece) => Some((voice, 0)),
            _ => None,
        };
        // Music that was stopped keeps the fade that it was stopped with.
        let fade_out = if self.pieces.is_empty() { self.fade_out } else { 0.0 };
        (self.fade_in, self.fade_out) = (sound.data.fade_in, fade_out);
        (self.looping, self.paused, self.start) = (true, false, 0.0);
        self.pieces.clear();
        self.then(sound)
    }

    /// Whether it is arranged by its position.
    pub(super) fn is_timed(&self) -> bool {
        let is_timed = |piece: &Sound| piece.data.on_next_bar || piece.data.tempo.is_some();
        self.start != 0.0 || self.pieces.len() > 1 || self.pieces.iter().any(is_timed)
    }

    fn lap_of(&self, piece: usize) -> Result<Option<std::ops::Range<u64>>> {
        self.pieces[piece].lap(self.looping && self.pieces.len() == 1)
    }

    fn piece_after(&self, piece: usize) -> Option<usize> {
        (self.looping || piece + 1 < self.pieces.len()).then(|| (piece + 1) % self.pieces.len())
    }
}

impl Audio {
    /// Fades the music out over so many seconds, or stops it at once for 0.
    pub fn stop_music(&mut self, fade_seconds: f32) {
        let music = &mut self.music;
        music.pieces.clear();
        (music.latest, music.fade_out, music.paused) = (None, fade_of(fade_seconds), false);
    }

    /// Holds the music where it is.
    pub fn pause_music(&mut self) {
        self.music.paused = true;
    }

    /// Lets paused music carry on.
    pub fn resume_music(&mut self) {
        self.music.paused = false;
    }

    /// Whether the music is held by [`pause_music`](Self::pause_music).
    pub fn is_music_paused(&self) -> bool {
        self.music.paused
    }

    /// The music last played, until it is stopped. Of a playlist, it is the piece that is heard.
    pub fn music(&self) -> Option<&Sound> {
        let Music { pieces, latest, .. } = &self.music;
        let heard = self.music_voice().filter(|_| pieces.len() > 1).map(|voice| &voice.sound);
        heard.or(pieces.get(latest.map_or(0, |(_, piece)| piece))).or(pieces.first())
    }

    /// How many seconds into its file the music is, or `None` if it has ended or been stopped. It
    /// is counted in ticks, so it is the same on every machine.
    pub fn music_position(&self) -> Option<f32> {
        self.music_after(0.0).map(|(_, position)| position as f32)
    }

    /// That position in beats, from 0: at 4.5 the music is halfway through its fifth beat. It is
    /// `None` too unless the music is MIDI, where a beat is a quarter note, or has a
    /// [`tempo`](Sound::tempo).
    pub fn beat(&self) -> Option<f32> {
        self.beat_after(0.0)
    }

    pub(crate) fn beat_after(&self, ticks: f32) -> Option<f32> {
        self.music_after(ticks).and_then(|(piece, position)| Some(piece.beat_at(position)? as f32))
    }

    /// The piece, and where it will be once this share of a tick has passed.
    pub(crate) fn music_after(&self, ticks: f32) -> Option<(&Sound, f64)> {
        self.keeps_time.store(true, Relaxed);
        let Music { pieces, latest, start, .. } = &self.music;
        let newest = latest.and_then(|(id, _)| Some(&self.voices[self.index_of(id)?]));
        let counting_in = newest.filter(|voice| voice.follows.is_none() && voice.played < 0.0);
        let Some(voice) = counting_in.or(self.music_voice()) else {
            return pieces.first().filter(|_| latest.is_none()).zip(Some(f64::from(*start)));
        };
        let mut later = voice.clone();
        later.advance(f64::from(ticks) * self.tick_seconds);
        let is_early = counting_in.is_some() && later.played < 0.0;
        Some((&voice.sound, if is_early { later.played } else { later.position() }))
    }

    /// The voice that beats are counted by: the last piece to have started, unless it is being replaced.
    fn music_voice(&self) -> Option<&Voice> {
        let first = self.music.pieces.first()?;
        self.last_heard().filter(|_| self.music.latest.is_some() || first.data.on_next_bar)
    }

    fn last_heard(&self) -> Option<&Voice> {
        self.voices.iter().rfind(|voice| {
            let is_fading = voice.stop.is_some_and(|stop| voice.played >= stop.after);
            voice.role == Role::Music && voice.is_under_way() && !is_fading
        })
    }

    /// Makes a new voice wait for the music's next bar, if it asks to. Gives the seconds of the wait.
    pub(super) fn wait_for_bar(&mut self, voice: &mut Voice) -> f64 {
        if !voice.sound.data.on_next_bar {
            return 0.0;
        }
        self.keeps_time.store(true, Relaxed);
        let Some(music) = self.last_heard() else { return 0.0 };
        match music.next_bar() {
            Some(bar) => voice.follow(music, bar),
            None => {
                let music = music.sound.clone();
                let (name, waiting) = (music.name(), voice.sound.name());
                self.warn(&music, format_args!(
                    "`{waiting}` cannot wait for the next bar of `{name}`, whose tempo is not known; \
                     play that music with `.tempo(beats_a_minute, beats_in_bar)`"
                ));
            }
        }
        -voice.played / f64::from(voice.sound.data.pitch)
    }

    pub(super) fn settle_music(&mut self) -> Result {
        self.carry_music_on()?;
        if self.music.latest.is_none() {
            self.change_music()?;
        }
        let is_music = |voice: &&mut Voice| voice.role == Role::Music;
        self.voices.iter_mut().filter(is_music).for_each(|it| it.is_held = self.music.paused);
        Ok(())
    }

    /// Gives the pieces that play their new settings, and lines up the next of a playlist.
    fn carry_music_on(&mut self) -> Result {
        let Some((id, piece)) = self.music.latest else { return Ok(()) };
        let (index, pieces) = (self.index_of(id), &self.music.pieces);
        let is_in_playlist = piece < pieces.len()
            && index.is_none_or(|index| self.voices[index].sound.shares_origin(&pieces[piece]));
        if !is_in_playlist {
            (self.music.latest, self.music.start) = (None, 0.0);
            return Ok(());
        }
        let lap = self.music.lap_of(piece)?;
        let mut next = self.music.piece_after(piece);
        if let Some(index) = index {
            let voice = &mut self.voices[index];
            if voice.lap != lap {
                (voice.played, voice.lap) = (voice.played.min(voice.position()), lap);
            }
            let fade_in = voice.sound.data.fade_in;
            voice.sound = pieces[piece].clone().fade_in(fade_in);
            let seconds_left = voice.left() / f64::from(voice.sound.data.pitch);
            next.take_if(|_| voice.played < 0.0 || seconds_left > NOTICE + self.tick_seconds);
        }
        if let Some(next) = next {
            let mut voice = self.voice_for(next)?;
            if let Some(before) = index.map(|index| &self.voices[index]) {
                voice.follow(before, before.played + before.left());
            }
            self.voices.push(voice);
        }
        Ok(())
    }

    /// Fades out what plays, and starts the first piece if there is one.
    fn change_music(&mut self) -> Result {
        let (mut new, mut wait) = (None, 0.0);
        if !self.music.pieces.is_empty() {
            let mut voice = self.voice_for(0)?;
            voice.sound.data.fade_in = self.music.fade_in;
            voice.presence = if self.music.fade_in > 0.0 { 0.0 } else { 1.0 };
            voice.played = self.music.start.into();
            if self.music.start == 0.0 {
                wait = self.wait_for_bar(&mut voice);
            }
            new = Some(voice);
        }
        let old = self.voices.iter_mut().rev().filter(|voice| voice.role == Role::Music);
        for (newer, voice) in old.enumerate() {
            if voice.played < 0.0 || newer >= MOST_FADING {
                voice.fade_out(0.0);
            } else {
                let after = voice.played + wait * f64::from(voice.sound.data.pitch);
                voice.fade_out_after(after, self.music.fade_out.max(voice.sound.data.fade_out));
            }
        }
        self.voices.extend(new);
        Ok(())
    }

    fn voice_for(&mut self, piece: usize) -> Result<Voice> {
        let (sound, lap) = (self.music.pieces[piece].clone(), self.music.lap_of(piece)?);
        if sound.data.place != Place::Everywhere {
            let name = sound.name();
            self.warn(
                &sound,
                format_args!("`{name}` is music, which has no place; schedule it instead"),
            );
        }
        let voice = self.new_voice(sound, lap, Role::Music);
        self.music.latest = Some((voice.id, piece));
        Ok(voice)
    }
}
