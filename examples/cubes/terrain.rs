//! Ground, platforms and spikes.

use crate::fox::Hazard;
use retake::prelude::*;

const PLATFORM_THICKNESS: f32 = 12.0;
const SPIKE_HEIGHT: f32 = 16.0;
const SECONDS_TO_SHUTTLE: f32 = 2.6;

/// `grip` is 1 for firm footing, and near 0 for ice.
pub fn ground(world: &mut World, area: Rect, picture: &str, grip: f32) {
    world.spawn(Ground, tiled_body(world, area, picture).solid().grip(grip));
}

/// A platform that can be jumped through from below.
pub fn plank(world: &mut World, area: Rect) {
    let top = Rect::new(area.x, area.y, area.width, PLATFORM_THICKNESS);
    world.spawn(Platform, tiled_body(world, top, "plank").one_way());
}

/// A platform that goes to and fro, and carries whatever stands on it.
pub fn shuttle(world: &mut World, area: Rect, journey: Vec2) {
    let top = Rect::new(area.x, area.y, area.width, PLATFORM_THICKNESS);
    let id = world.spawn(Platform, tiled_body(world, top, "girder").one_way());
    let leg = |offset| move_by(offset, SECONDS_TO_SHUTTLE).ease(Ease::InOutSine).then(wait(0.4));
    world.schedule(id, leg(journey).then(leg(-journey)).forever());
}

pub fn spikes(world: &mut World, area: Rect) {
    let bottom = Rect::new(area.x, area.bottom() - SPIKE_HEIGHT, area.width, SPIKE_HEIGHT);
    world.spawn(Spikes, tiled_body(world, bottom, "spikes"));
}

#[derive(Clone, Debug)]
pub struct Ground;

impl Actor for Ground {
    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        draw_tiled(body, canvas);
    }
}

#[derive(Clone, Debug)]
pub struct Platform;

impl Actor for Platform {
    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        draw_tiled(body, canvas);
    }
}

#[derive(Clone, Debug)]
pub struct Spikes;

impl Hazard for Spikes {}

impl Actor for Spikes {
    roles!(Hazard);

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        draw_tiled(body, canvas);
    }
}

fn tiled_body(world: &View, area: Rect, picture: &str) -> Body {
    let tile = world.image(&format!("cubes/{picture}.png"));
    Body::rect(area.width, area.height).at(area.center()).look(tile)
}

fn draw_tiled(body: &Body, canvas: &mut Canvas) {
    let area = Rect::centered(Vec2::ZERO, body.size());
    if let Some(tile) = body.image() {
        canvas.tiled(tile, area, area.top_left());
    }
}
