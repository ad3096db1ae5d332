//! Smooth edges put the right amount of colour in the right place.

use super::scenes::{frame, frame_in};
use super::{ink, picture::solid, render};
use retake_core::draw::{Canvas, Image};
use retake_core::{Color, Rect, Transform, Vec2, vec2};
use std::f32::consts::PI;

const WHITE: Color = Color::WHITE;
const MIDDLE: Vec2 = vec2(100.3, 99.6);

#[track_caller]
fn assert_area(expected: f32, draw: impl FnOnce(&mut Canvas)) {
    let found = ink(&render(&frame([200, 200], draw)));
    assert!((found / expected - 1.0).abs() < 0.015, "{found} pixels, not {expected}");
}

#[test]
fn shapes_cover_as_many_pixels_as_their_area() {
    let rect = Rect::centered(Vec2::ZERO, vec2(120.0, 50.0));
    let (turned, image) = (Transform::at(MIDDLE).turned(0.7), Image::from_fn(12, 5, |_, _| WHITE));
    assert_area(PI * 80.0 * 80.0, |canvas| canvas.circle(MIDDLE, 80.0, WHITE));
    assert_area(PI * 16.0, |canvas| canvas.circle(MIDDLE, 4.0, WHITE));
    assert_area(PI * (8100.0 - 3600.0), |canvas| canvas.circle(MIDDLE, 90.0, WHITE.outline(30.0)));
    assert_area(6000.0, |canvas| canvas.transformed(turned, |canvas| canvas.rect(rect, WHITE)));
    assert_area(6000.0, |canvas| canvas.image(&image, turned.scaled(10.0)));
    assert_area(1800.0, |canvas| {
        canvas.polygon(&[MIDDLE, vec2(10.3, 99.6), vec2(7.0, 59.6)], WHITE)
    });
    assert_area(PI * 90.0 * 30.0, |canvas| {
        let stretched = turned.stretched(vec2(3.0, 1.0));
        canvas.transformed(stretched, |canvas| canvas.circle(Vec2::ZERO, 30.0, WHITE));
    });
}

#[test]
fn a_line_thinner_than_a_pixel_is_fainter_to_match() {
    assert_area(150.0 * 0.4, |canvas| {
        canvas.line(vec2(10.0, 10.0), vec2(130.0, 100.0), 0.4, WHITE)
    });
}

#[test]
fn a_polyline_of_many_short_pieces_looks_like_one_line() {
    let (from, to) = (vec2(20.0, 20.0), vec2(180.0, 140.0));
    let points: Vec<_> = (0..=300).map(|step| from.lerp(to, step as f32 / 300.0)).collect();
    let pieces = render(&frame([200, 200], |canvas| canvas.polyline(&points, 5.0, WHITE)));
    let whole = render(&frame([200, 200], |canvas| canvas.line(from, to, 5.0, WHITE)));
    assert!(pieces.differences(&whole).all(|difference| difference < 40));
}

#[test]
fn a_polygon_outline_is_hollow_with_round_corners() {
    let mut square =
        [(40.0, 40.0), (160.0, 40.0), (160.0, 160.0), (40.0, 160.0)].map(|(x, y)| vec2(x, y));
    for _each_way_round in 0..2 {
        let area = 480.0 * 40.0 - (4.0 - PI) * 400.0;
        assert_area(area, |canvas| canvas.polygon(&square, WHITE.outline(40.0)));
        square.reverse();
    }
}

#[test]
fn a_see_through_path_is_not_doubled_where_it_crosses_itself() {
    let star =
        [0, 1, 2, 3, 4].map(|point| MIDDLE + Vec2::from_angle(point as f32 * 0.8 * PI) * 90.0);
    let half = Color::rgba(255, 255, 255, 128);
    let filled = render(&frame([200, 200], |canvas| canvas.polygon(&star, half)));
    let outlined = render(&frame([200, 200], |canvas| canvas.polygon(&star, half.outline(9.0))));
    assert_eq!(filled.at(100, 100), 0xff80_8080);
    assert_eq!(filled.pixels.iter().chain(&outlined.pixels).max(), Some(&0xff80_8080));
}

#[test]
fn the_bars_round_a_letterboxed_screen_keep_the_clear_colour() {
    let list = frame_in(vec2(10.0, 10.0), [100, 40], Color::BLUE, |canvas| {
        canvas.circle(vec2(5.0, 5.0), 99.0, WHITE);
    });
    let (picture, bar, screen) = (render(&list), solid(Color::BLUE), solid(WHITE));
    assert_eq!([29, 30, 69, 70].map(|x| picture.at(x, 35)), [bar, screen, screen, bar]);
}
