//! What the timeline and the inspector look like.

use super::Session;
use super::controls::{TimeFlow, Tools};
use crate::draw::{Align, Canvas, TextStyle};
use crate::{ActorId, Color, Rect, Transform, Vec2, vec2};
use retake_core::Simulation;

const GLASS: Color = Color::hex(0x0c0e16).faded(0.88);
const ACCENT: Color = Color::hex(0xffd24a);
const TEXT: TextStyle = TextStyle::new(11.0);
const LINE_HEIGHT: f32 = 15.0;
const TIMELINE_HEIGHT: f32 = 44.0;
const INSPECTOR_WIDTH: f32 = 210.0;
const MARGIN: f32 = 12.0;
const KEYS: &str = "F5 freeze   F6 rewind   F7 F8 step   F9 slow   F2 inspect";

/// Panels take the same share of the window, however many pixels the game has.
fn unit(screen: Vec2) -> f32 {
    (screen.x / 640.0).min(screen.y / 480.0).max(screen.x.min(screen.y) / 640.0)
}

/// Draws in the panels' own units, given the size of the screen in them.
fn in_units(canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas, Vec2)) {
    let screen = canvas.screen().size();
    canvas.transformed(Transform::at(Vec2::ZERO).scaled(unit(screen)), |canvas| {
        draw(canvas, screen / unit(screen))
    });
}

pub(super) fn is_on_timeline(point: Vec2, screen: Vec2) -> bool {
    point.y >= screen.y - TIMELINE_HEIGHT * unit(screen)
}

pub(super) fn share_of_timeline(point: Vec2, screen: Vec2) -> f32 {
    let margin = MARGIN * unit(screen);
    ((point.x - margin) / (screen.x - 2.0 * margin)).clamp(0.0, 1.0)
}

pub(super) fn timeline(canvas: &mut Canvas, tools: &Tools, session: &Session) {
    let (now, latest) = (session.simulation.view().tick(), session.latest_tick());
    let state = match tools.flow {
        TimeFlow::Forward => format!("1/{} speed", 1 << tools.halvings),
        TimeFlow::Frozen => "frozen".into(),
        TimeFlow::Backward => "rewinding".into(),
    };
    in_units(canvas, |canvas, screen| {
        let top = screen.y - TIMELINE_HEIGHT;
        canvas.rect(Rect::new(0.0, top, screen.x, TIMELINE_HEIGHT), GLASS);
        canvas.text(
            format!("tick {now} of {latest}, {state}"),
            vec2(MARGIN, top + 5.0),
            &TEXT.bold().color(ACCENT),
        );
        canvas.text(
            KEYS,
            vec2(screen.x - MARGIN, top + 5.0),
            &TEXT.align(Align::TopRight).color(Color::hex(0xa8b0c0)),
        );

        let (start, end) = (vec2(MARGIN, top + 31.0), vec2(screen.x - MARGIN, top + 31.0));
        let knob = start.lerp(end, now as f32 / latest.max(1) as f32);
        canvas.line(start, end, 4.0, Color::WHITE.faded(0.25));
        canvas.line(start, knob, 4.0, ACCENT);
        canvas.circle(knob, 6.0, ACCENT);
    });
}

pub(super) fn inspector(canvas: &mut Canvas, game: &Simulation, selected: Option<ActorId>) {
    let (view, body_style) = (game.view(), TEXT.wrap(INSPECTOR_WIDTH - 16.0));
    let place =
        selected.and_then(|id| view.body(id)).map(|body| view.camera().to_screen(body.position));
    let is_on_right = place.is_some_and(|place| place.x > view.screen().width / 2.0);
    in_units(canvas, |canvas, screen| {
        let (left, bottom) = (
            if is_on_right { 6.0 } else { screen.x - INSPECTOR_WIDTH - 6.0 },
            screen.y - TIMELINE_HEIGHT - 6.0,
        );
        let (mut rows, mut y) = (Vec::new(), 12.0);
        for (heading, text) in
            game.describe(selected).into_iter().filter(|section| !section.1.is_empty())
        {
            let lines = text.lines().take(((bottom - y) / LINE_HEIGHT) as usize);
            let text = lines
                .map(|line| line.chars().take(400).collect::<String>())
                .collect::<Vec<_>>()
                .join("\n");
            let height = LINE_HEIGHT + body_style.measure(&text).y + 6.0;
            rows.push((heading.replace('`', ""), text.replace('`', ""), y));
            y += height;
        }
        let panel = Rect::between(vec2(left, 6.0), vec2(left + INSPECTOR_WIDTH, y.min(bottom)));
        canvas.rounded_rect(panel, 5.0, GLASS);
        canvas.clipped(panel.grown(-4.0), |canvas| {
            for (heading, text, y) in rows {
                canvas.text(heading, vec2(left + 8.0, y), &TEXT.bold().color(ACCENT));
                canvas.text(text, vec2(left + 8.0, y + LINE_HEIGHT), &body_style);
            }
        });
    });
}
