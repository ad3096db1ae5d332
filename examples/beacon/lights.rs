//! Things that shine: the lamps that save the game, fireflies, crystals, and the great lens.

use crate::ending::Ending;
use crate::progress::Progress;
use crate::sounds;
use crate::style::{FLAME, LIME, SPARKS, draw_beam, draw_glow};
use crate::wren::{self, State, Wren};
use retake::actions::shade_to;
use retake::draw::{Light, Shader};
use retake::prelude::*;

#[derive(Clone, Debug)]
pub struct Lamp {
    iid: String,
    foot: Vec2,
    is_lit: bool,
}

impl Lamp {
    /// From its centre.
    const WICK: Vec2 = vec2(0.0, -13.0);

    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let lamp =
            Self { iid: entity.iid().into(), foot: wren::standing_at(entity), is_lit: false };
        // It is taller than it looks, so that a jump does not miss it.
        let body = Body::rect(20.0, 100.0).look(world.sheet("beacon/lamp.aseprite"));
        (lamp, body.at(entity.position()))
    }
}

impl Actor for Lamp {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        let Some(wren) = world.get_mut::<Wren>(contact.other) else { return };
        wren.haven = self.foot;
        let room = world.map().level().path().to_owned();
        Progress::note(world, |it| (it.lamp, it.room) = (self.iid.clone(), room));
        if !self.is_lit {
            self.is_lit = true;
            body.play("lit");
            body.set_light(Light::point(130.0, FLAME).at(Self::WICK));
            world.emit(&SPARKS, body.position + Self::WICK);
            sounds::chime(&[0, 7], world);
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        canvas.body(body);
        if self.is_lit {
            draw_glow(canvas, world, Self::WICK, 26.0 + math::sin(7.0 * canvas.time()), FLAME);
        }
    }
}

/// Each one that is caught makes Wren's lantern brighter.
#[derive(Clone, Debug)]
pub struct Firefly(String);

impl Firefly {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let body = Body::circle(11.0).look(world.sheet("beacon/firefly.aseprite"));
        let glow = Light::point(56.0, LIME).shadows(false);
        (Self(entity.iid().into()), body.at(entity.position()).light(glow))
    }
}

impl Actor for Firefly {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        if world.shared::<Progress>().fireflies.contains(&self.0) {
            world.remove(body.id());
        }
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.is::<Wren>(contact.other) {
            Progress::note(world, |it| it.fireflies.push(self.0.clone()));
            world.emit(&SPARKS.color(LIME), body.position);
            sounds::chime(&[7, 12, 16, 19], world);
            world.remove(body.id());
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        let time = canvas.time();
        let drift = vec2(4.0 * math::sin(1.7 * time), 3.0 * math::sin(3.4 * time));
        draw_glow(canvas, world, drift, 18.0, LIME);
        canvas.transformed(Transform::at(drift), |canvas| canvas.body(body));
    }
}

#[derive(Clone, Debug)]
pub struct Crystal;

impl Crystal {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let color = entity.properties().color("color").unwrap_or(Color::WHITE);
        let body = Body::sprite(world.image("beacon/crystal.png")).at(entity.position()).ghost();
        (Self, body.color(color).light(Light::point(110.0, color).shadows(false)))
    }
}

impl Actor for Crystal {}

/// Reaching it wins the game.
#[derive(Clone, Debug, Default)]
pub struct Lens {
    pub is_reached: bool,
    /// The scene's time at which it was lit.
    lit_at: Option<f32>,
}

impl Lens {
    const HEART: Vec2 = vec2(0.0, -8.0);

    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let body = Body::rect(44.0, 96.0).look(world.sheet("beacon/lens.aseprite"));
        (Self::default(), body.at(entity.position()))
    }

    fn blaze(&mut self, body: &mut Body, world: &mut World) {
        self.lit_at = Some(world.time());
        body.play("lit");
        body.set_light(Light::point(420.0, FLAME).intensity(1.5).shadows(false));
        let heart = body.position + Self::HEART;
        world.emit(&SPARKS.speed(80.0..320.0).lifetime(0.8..1.6), heart);
        world.set_shader(Shader::shock_wave(world.camera().to_screen(heart)));
        world.schedule(None, shade_to("radius", 600.0, 1.4).then(run(|it| it.set_shader(None))));
        world.camera_mut().shake(4.0, 0.8);
        world.play(sounds::THUNDER.pitch(1.6));
        world.play_music(world.sound("beacon/home.mid"));
        world.schedule(None, wait(6.0).then(run(|it| it.start_over(Ending::default()).fade(2.0))));
    }
}

impl Actor for Lens {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        let Some(wren) = world.get_mut::<Wren>(contact.other) else { return };
        wren.state = State::Listening;
        if !self.is_reached {
            self.is_reached = true;
            world.audio_mut().stop_music(1.0);
            sounds::chime(&[-5, 0, 4, 7, 12, 16, 19, 24], world);
            world.schedule(body.id(), wait(1.3).then(call(Self::blaze)));
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        canvas.body(body);
        if let Some(lit_at) = self.lit_at {
            draw_beam(canvas, Self::HEART, 60.0, world.time() - lit_at);
            draw_glow(canvas, world, Self::HEART, 90.0, FLAME);
        }
    }
}
