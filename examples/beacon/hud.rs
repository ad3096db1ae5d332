//! What is written over a room: its name, the count of fireflies, and the words of a sign.

use crate::progress::{FIREFLIES, Progress};
use crate::style::{INK, LIME, WORDS};
use crate::{talk::Sign, wren::Wren};
use retake::prelude::*;

/// In pixels.
const READING_DISTANCE: f32 = 64.0;

#[derive(Clone, Debug)]
pub struct Hud;

fn draw_name(canvas: &mut Canvas, world: &View) {
    let opacity = (2.0 * world.time() - 0.6).min(7.0 - 2.0 * world.time()).clamp(0.0, 1.0);
    if opacity > 0.0 {
        let name = world.map().level().name().replace('_', " ");
        let style = canvas.readable(&WORDS).align(Align::BottomRight).outline(INK, 1.5);
        canvas.tinted(Color::WHITE.faded(opacity), |canvas| {
            canvas.text(&name, canvas.screen().bottom_right() - vec2(10.0, 7.0), &style);
        });
    }
}

fn draw_fireflies(canvas: &mut Canvas, world: &View) {
    let caught = world.shared::<Progress>().fireflies.len();
    if caught > 0 {
        canvas.circle(vec2(12.0, 256.0), 4.0, INK);
        canvas.circle(vec2(12.0, 256.0), 3.0, LIME);
        let style = canvas.readable(&WORDS).align(Align::Left).outline(INK, 1.5);
        canvas.text(format_args!("{caught} / {FIREFLIES}"), vec2(20.0, 256.0), &style);
    }
}

fn draw_sign(canvas: &mut Canvas, world: &View) -> Option<()> {
    let wren = world.first::<Wren>()?.position;
    let post = world.nearest::<Sign>(wren)?;
    let opacity = ((READING_DISTANCE - post.position.distance_to(wren)) / 16.0).min(1.0);
    if opacity > 0.0 {
        let words = world.input().hint(&world.get::<Sign>(post.id())?.0).to_string();
        let style = canvas.readable(&WORDS).wrap(440.0);
        let size = style.measure(&words) + vec2(16.0, 8.0);
        let above = world.camera().to_screen(post.position) - vec2(0.0, 56.0);
        let room = Rect::centered(world.screen().center(), world.screen().size() - size);
        let board = Rect::centered(room.grown(-4.0).clamp(above), size);
        canvas.tinted(Color::WHITE.faded(opacity), |canvas| {
            canvas.panel(board);
            canvas.text(&words, board.center(), &style);
        });
    }
    Some(())
}

impl Scene for Hud {
    fn draw(&self, canvas: &mut Canvas, world: &View) {
        draw_name(canvas, world);
        draw_fireflies(canvas, world);
        draw_sign(canvas, world);
    }
}
