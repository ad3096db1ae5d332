//! The panel that F3 shows: rates, times, a graph of recent frames, and the game's own lines.

use crate::draw::{Align, Canvas, TextStyle};
use crate::{Color, Rect, Transform, vec2};
use std::time::Duration;

const PANEL: Rect = Rect::new(6.0, 6.0, 196.0, 138.0);
const GRAPH: Rect = Rect::new(14.0, 96.0, 180.0, 40.0);
const ROW_HEIGHT: f32 = 16.0;
/// More of a game's own lines would go off the screen.
const MOST_OWN: usize = 20;
const LABEL: TextStyle = TextStyle::new(11.0).color(Color::hex(0xa8b0c0));
const VALUE: TextStyle = TextStyle::new(11.0).align(Align::TopRight);

pub(super) fn draw(canvas: &mut Canvas) {
    let (stats, milliseconds) = (canvas.stats().clone(), |time: Duration| time.as_secs_f32() * 1e3);
    let rows = [
        ("frames / ticks a second", format!("{:.1} / {:.1}", stats.fps, stats.ups)),
        ("a tick takes", format!("{:.2} ms", milliseconds(stats.update_time))),
        ("a frame takes", format!("{:.2} ms", milliseconds(stats.draw_time))),
        ("game time", format!("{:.1} s", stats.game_time.as_secs_f32())),
        ("dropped time", format!("{:.2} s", stats.dropped_time.as_secs_f32())),
    ];
    let mut own = canvas.take_figures();
    if own.len() > MOST_OWN {
        let more = own.drain(MOST_OWN - 1..).count();
        own.push(("lines that do not fit".into(), more.to_string()));
    }
    let widths = own.iter().map(|(label, value)| LABEL.measure(label).x + VALUE.measure(value).x);
    let wider = widths.map(|width| width + ROW_HEIGHT - GRAPH.width).fold(0.0, f32::max);
    let panel = Rect {
        width: PANEL.width + wider,
        height: PANEL.height + ROW_HEIGHT * own.len() as f32,
        ..PANEL
    };
    let row = |canvas: &mut Canvas, label: &str, value: &str, top: f32, row: usize| {
        let y = top + ROW_HEIGHT * row as f32;
        canvas.text(label, vec2(GRAPH.x, y), &LABEL);
        canvas.text(value, vec2(GRAPH.right() + wider, y), &VALUE);
    };
    // The same share of the window, however many pixels the game has.
    let size = canvas.screen().size();
    canvas.transformed(
        Transform::at(vec2(0.0, 0.0)).scaled((size.x / 640.0).min(size.y / 480.0)),
        |canvas| {
            canvas.rounded_rect(panel, 5.0, Color::hex(0x0c0e16).faded(0.85));
            for (number, (label, value)) in rows.iter().enumerate() {
                row(canvas, label, value, 12.0, number);
            }
            for (number, (label, value)) in own.iter().enumerate() {
                row(canvas, label, value, GRAPH.bottom() + 4.0, number);
            }
            canvas.rect(GRAPH, Color::WHITE.faded(0.08));
            for (column, time) in stats.frame_times().enumerate() {
                // The usual frame is half as tall as the graph.
                let share = (time.as_secs_f32() * stats.fps / 2.0).min(1.0);
                let color = Color::hex(if share > 0.75 { 0xff6050 } else { 0x50d080 });
                let height = GRAPH.height * share;
                canvas.rect(
                    Rect::new(GRAPH.x + 1.5 * column as f32, GRAPH.bottom() - height, 1.5, height),
                    color,
                );
            }
        },
    );
}
