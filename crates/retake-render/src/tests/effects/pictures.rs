//! Pictures that lean, shrink or meet.

use super::*;

#[test]
fn a_sheared_image_leans() {
    let image = Image::from_rows(&["rb"], &[('r', Color::RED), ('b', Color::BLUE)]);
    let picture = drawn(|canvas| canvas.sheared(vec2(0.5, 0.0), |it| it.image_in(&image, LEFT)));
    for (place, wanted) in [
        ([8, 2], [255, 0, 0]),
        ([14, 2], [0, 0, 255]),
        ([8, 30], [0; 3]),
        ([22, 30], [255, 0, 0]),
        ([28, 30], [0, 0, 255]),
    ] {
        assert_at(&picture, place, wanted);
    }
}

#[test]
fn a_shrunken_picture_shows_its_mean_and_none_of_its_neighbours() {
    let inside = |at: u32| (3..131).contains(&at);
    let sheet = Image::from_fn(140, 140, |x, y| match inside(x) && inside(y) {
        true => [Color::BLACK, Color::GREEN][(x / 2 + y / 2) as usize % 2],
        false => Color::MAGENTA,
    });
    for (filter, scale, angle) in
        [(Filter::Linear, 0.23, 0.0), (Filter::Nearest, 0.11, 0.0), (Filter::Linear, 0.17, 0.5)]
    {
        let image = sheet.crop(3, 3, 128, 128).filter(filter);
        let picture = drawn(|it| {
            it.image(&image, Transform::at(vec2(20.3, 19.6)).scaled(scale).turned(angle))
        });
        (16..24).for_each(|at| assert_at(&picture, [at, 39 - at], [0, 128, 0]));
        assert!(picture.pixels.iter().all(|pixel| pixel & 0xff00ff == 0));
    }
}

#[test]
fn no_seam_shows_between_turned_tiles() {
    let tile = Image::from_fn(8, 8, |_, _| NEW);
    for step in 0..60 {
        let place = Transform::at(vec2(20.0, 20.0))
            .turned(step as f32 * 0.11)
            .scaled(0.3 + step as f32 / 20.0);
        let all = Rect::centered(Vec2::ZERO, Vec2::ONE * 1000.0);
        assert!(
            drawn(|it| it.transformed(place, |it| it.tiled(&tile, all, Vec2::ZERO))).is_all(NEW),
            "{step}"
        );
    }
}
