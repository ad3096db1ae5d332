//! Small turned pictures have a path of their own. It is held to the formulas here.

use super::consistency::assert_at_every_level;
use super::scenes::frame;
use super::{Picture, render};
use retake_core::draw::{Blend, Canvas, DrawList, Image, Item, Quad};
use retake_core::{Color, Dice, Rect, Transform, Vec2, math::PI, vec2};

const SIZE: [u32; 2] = [150, 110];

/// Noise in which neighbours differ as much as they can, cut from a sheet of more. Some is clear.
fn picture(dice: &Dice) -> Image {
    let sides = [1, 2, 7, 32, 61, 224, 225];
    let (width, height, shape) = (*dice.pick(&sides), *dice.pick(&sides), dice.random(0..4));
    let lone = (dice.random(0..width), dice.random(0..height));
    let sheet = Image::from_fn(width + 2, height + 2, |x, y| {
        let is_border = x == 0 || y == 0 || x > width || y > height;
        let shows = is_border || [true, x > y, x + y < width, (x - 1, y - 1) == lone][shape];
        let channel = || *dice.pick(&[0, 90, 255]);
        Color::rgba(channel(), channel(), channel(), if shows { *dice.pick(&[70, 255]) } else { 0 })
    });
    sheet.crop(1, 1, width, height)
}

/// One picture, which may be mirrored, squeezed, sheared, nearly upright or partly out of sight.
fn placed(seed: u64) -> impl Fn(&mut Canvas) {
    let dice = Dice::new(seed);
    let image = picture(&dice);
    let angle = *dice.pick(&[1e-6, PI / 2.0, PI / 4.0, dice.random(-4.0..4.0), 2.0, 0.3]);
    let at = vec2(dice.random(-10.0..160.0), dice.random(-10.0..120.0));
    let scale = *dice.pick(&[0.6, 1.0, 1.0, -1.0, 2.7, 9.0]);
    let mut outer = Transform::at(at);
    outer.scale.x = *dice.pick(&[1.0, 1.0, 0.2, 0.1]);
    let tint = *dice.pick(&[Color::WHITE, Color::rgba(255, 130, 20, 200)]);
    let blend = *dice.pick(&[Blend::Alpha, Blend::Alpha, Blend::Add]);
    move |canvas| {
        canvas.fill(Color::rgb(40, 200, 120));
        canvas.transformed(outer, |canvas| {
            canvas.tinted(tint, |canvas| {
                let place = Transform::at(Vec2::ZERO).turned(angle).scaled(scale);
                canvas.blended(blend, |canvas| canvas.image(&image, place));
            });
        });
    }
}

/// The list's last quad over the background, by plain arithmetic.
fn exactly(list: &DrawList) -> Option<Picture> {
    let Item::Quads(_, Some(texture)) = &list.runs.last()?.item else { return None };
    let quad: &Quad = list.quads.last()?;
    let ([left, top, width, height], frame) = (quad.region().map(usize::from), quad.frame());
    let center = frame.origin + (frame.x_axis + frame.y_axis) / 2.0;
    let channel = |color: u32, index: usize| f32::from(color.to_le_bytes()[index]);
    // The coverage, and each of the two texels with its weight.
    let along = |offset: Vec2, axis: Vec2, other: Vec2, texels: usize| {
        let normal = other.perpendicular() / other.length();
        let (size, share) = (normal.dot(axis).abs(), normal.dot(offset) / normal.dot(axis));
        let coverage = (size / 2.0 + 0.5 - share.abs() * size).clamp(0.0, size.min(1.0));
        let at = ((share + 0.5) * texels as f32 - 0.5).clamp(0.0, texels as f32 - 1.0);
        (coverage, [(at as usize, 1.0 - at.fract()), (at.ceil() as usize, at.fract())])
    };
    let bounds = list.surface().within(quad.bounds());
    Some(Picture::new(list.size, |pixels| {
        for (at, pixel) in (0..).zip(pixels) {
            let (x, y) = (at % SIZE[0] as i32, at / SIZE[0] as i32);
            let offset = vec2(x as f32 + 0.5, y as f32 + 0.5) - center;
            let (across, columns) = along(offset, frame.x_axis, frame.y_axis, width);
            let (down, rows) = along(offset, frame.y_axis, frame.x_axis, height);
            let is_inside = (bounds.left..bounds.right).contains(&x)
                && (bounds.top..bounds.bottom).contains(&y);
            let source = |index: usize| {
                let mut sum = 0.0;
                for ((x, x_weight), (y, y_weight)) in
                    rows.iter().flat_map(|&row| columns.map(|it| (it, row)))
                {
                    let texel = texture.pixels[(top + y) * texture.width as usize + left + x];
                    sum += channel(texel, index) * x_weight * y_weight;
                }
                sum * across * down * f32::from(is_inside) * channel(quad.color, index) / 255.0
            };
            *pixel = u32::from_le_bytes(std::array::from_fn(|index| {
                let below = channel(0xff28_c878, index);
                (source(index) + below * (1.0 - source(3) / 255.0)).round() as u8
            }));
        }
    }))
}

#[test]
fn a_turned_picture_is_close_to_its_formula_and_the_same_on_every_processor() {
    let mut checked = 0;
    for seed in 0..300 {
        let list = frame(SIZE, placed(seed));
        let Some(expected) = exactly(&list) else { continue };
        let picture = render(&list);
        let most = picture.differences(&expected).max().unwrap();
        assert!(most <= 3, "seed {seed}: off by {most}");
        assert_at_every_level(&list, &picture);
        checked += 1;
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn a_clip_changes_no_pixel_of_a_turned_picture_inside_it() {
    for seed in 0..100 {
        let (draw, clip) = (placed(seed), Rect::new(43.0, 21.0, 70.0, 60.0));
        let whole = render(&frame(SIZE, &draw));
        let cut = render(&frame(SIZE, |canvas| canvas.clipped(clip, &draw)));
        for (at, (&whole, &cut)) in (0..).zip(whole.pixels.iter().zip(&cut.pixels)) {
            let place = vec2((at % SIZE[0]) as f32 + 0.5, (at / SIZE[0]) as f32 + 0.5);
            assert_eq!(cut, if clip.contains(place) { whole } else { 0xff00_0000 }, "seed {seed}");
        }
    }
}

#[test]
fn more_pictures_than_are_copied_for_a_frame_are_all_drawn() {
    let sheet = Image::from_fn(300, 224, |_, _| Color::WHITE);
    let list = frame([600, 20], |canvas| {
        for number in 0..30 {
            let cell = Rect::new(number as f32 * 20.0, 0.0, 20.0, 20.0);
            let place = Transform::at(cell.center()).turned(0.1);
            canvas.clipped(cell, |canvas| canvas.image(&sheet.crop(number, 0, 224, 224), place));
        }
    });
    assert!(render(&list).is_all(Color::WHITE));
}
