//! Friends, what they say, and signs. The friends' words are in `talks.json`.

use crate::progress::Progress;
use crate::sounds;
use crate::wren::{State, Wren};
use retake::draw::{Light, RichText};
use retake::{Saveable, prelude::*, ui::Dialogue};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Saveable)]
struct Speech {
    /// Who speaks, and what they say.
    lines: Vec<(String, String)>,
    /// What Wren can answer, and the speech that each leads to.
    #[saved(default)]
    answers: Vec<(String, String)>,
    #[saved(default)]
    gives_umbrella: bool,
}

/// A message that starts the speech of this name.
struct Say(String);

/// A listener that runs conversations.
#[derive(Clone, Debug, Default)]
pub struct Talk {
    /// The speech that this conversation began with.
    opening: String,
    /// It ends with the name of the next speech, if there is one.
    dialogue: Option<Dialogue<Option<String>>>,
}

/// A box that types out a speech.
pub fn dialogue(name: &str, world: &mut World) -> Dialogue<Option<String>> {
    let speeches = world.load_data::<BTreeMap<String, Speech>>("beacon/talks.json");
    let speech = &speeches[name];
    let area = world.layout().padding(8.0).anchor(Align::Top, vec2(380.0, 58.0));
    let mut dialogue = Dialogue::new(area);
    for (who, words) in &speech.lines {
        let face = world.image(&format!("beacon/{}-face.png", who.to_lowercase()));
        dialogue = dialogue.speaker(who, face).line(RichText::new(words));
    }
    for (answer, next) in &speech.answers {
        dialogue = dialogue.item(answer, Some(next.clone()));
    }
    if speech.gives_umbrella {
        Progress::note(world, |it| it.has_umbrella = true);
        sounds::chime(&[0, 4, 7, 12], world);
    }
    dialogue.then(None)
}

impl Talk {
    fn say(&mut self, name: Option<&str>, world: &mut World) {
        self.dialogue = name.map(|name| dialogue(name, world));
        let state = if name.is_some() { State::Listening } else { State::Free };
        world.each::<Wren>(|wren, _, _| wren.state = state);
    }
}

impl Scene for Talk {
    fn hear(&mut self, message: &Message, world: &mut World) {
        if let Some(Say(name)) = message.get() {
            world.play(sounds::HELLO);
            self.opening.clone_from(name);
            self.say(Some(name), world);
        }
    }

    fn update(&mut self, world: &mut World) {
        if let Some(next) = self.dialogue.as_mut().and_then(|it| it.update(world)) {
            self.say(next.as_deref(), world);
            // Only now, so that a player who leaves halfway is not left with no umbrella.
            if next.is_none() && !world.shared::<Progress>().heard.contains(&self.opening) {
                Progress::note(world, |it| it.heard.push(self.opening.clone()));
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        if let Some(dialogue) = &self.dialogue {
            dialogue.draw(canvas);
        }
    }
}

/// Gran or Burr. They stop Wren as she first passes, and after that speak when asked.
#[derive(Clone, Debug)]
pub struct Friend(String);

impl Friend {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let name = entity.properties().text("talk").unwrap_or("gran");
        // Far too tall to jump over.
        let body = Body::rect(56.0, 200.0).look(world.sheet(&format!("beacon/{name}.aseprite")));
        let glow = Light::point(60.0, Color::WHITE).shadows(false);
        (Self(name.into()), body.at(entity.position()).light(glow))
    }
}

impl Actor for Friend {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        let Some((wren, hers)) = world.actors::<Wren>().next() else { return };
        body.scale.x = (hers.position.x - body.position.x).signum();
        if wren.state == State::Listening || !body.bounds().contains(hers.position) {
            return;
        }
        if !world.shared::<Progress>().heard.contains(&self.0) {
            world.publish(Say(self.0.clone()));
        } else if world.input().pressed("move.up") {
            world.publish(Say(format!("{} again", self.0)));
        }
    }
}

/// Its words show while Wren is near.
#[derive(Clone, Debug)]
pub struct Sign(pub String);

impl Sign {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let words = entity.properties().text("words").unwrap_or_default();
        let body = Body::sprite(world.image("beacon/sign.png")).at(entity.position());
        (Self(words.into()), body.ghost())
    }
}

impl Actor for Sign {}
