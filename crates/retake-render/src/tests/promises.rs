//! What both renderers must do. Each test binary includes this, and supplies `render`.

use super::picture::solid;
use super::render;
use super::scenes::{NIGHT, ball, frame, frame_in};
use retake_core::draw::{Blend, Canvas, Filter, Image, TextStyle};
use retake_core::{Color, Rect, Transform, Vec2, vec2};

const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Linear];
const CLAY: Color = Color::hex(0xc87f35);

/// Scaled, mirrored and turned, round the middle of a surface of 64 x 64.
fn placements() -> impl Iterator<Item = Transform> {
    [1.0, 0.37, 2.0, 4.3].into_iter().flat_map(|scale| {
        let place = Transform::at(vec2(31.7, 32.2)).scaled(scale);
        [
            place,
            place.flipped_x(),
            place.flipped_y(),
            place.turned(0.6),
            place.flipped_x().turned(4.0),
        ]
    })
}

#[test]
fn no_seam_shows_between_tiles_wherever_the_camera_is() {
    let sheet = Image::from_fn(24, 24, |x, y| if x / 8 == 1 && y / 8 == 1 { CLAY } else { NIGHT });
    for filter in FILTERS {
        let tile = sheet.crop(8, 8, 8, 8).filter(filter);
        for (zoom, step) in
            [0.75, 1.0, 1.37, 3.0].into_iter().flat_map(|z| (0..64).map(move |s| (z, s)))
        {
            let camera = Transform::at(vec2(-1.0, -0.7) * (step as f32 / 64.0)).scaled(zoom);
            let picture = render(&frame([40, 36], |canvas| {
                canvas.transformed(camera, |canvas| {
                    for index in 0..64 {
                        let cell = vec2((index % 8) as f32, (index / 8) as f32);
                        canvas.image(&tile, cell * 8.0 + vec2(4.0, 4.0));
                    }
                });
            }));
            assert!(picture.is_all(CLAY), "{filter:?} at zoom {zoom}, step {step}");
        }
    }
}

#[test]
fn a_neighbour_in_the_sheet_never_shows() {
    let inside = |x, y| (5..14).contains(&x) && (3..10).contains(&y);
    let sheet =
        Image::from_fn(40, 16, |x, y| if inside(x, y) { Color::GREEN } else { Color::MAGENTA });
    for filter in FILTERS {
        let sprite = sheet.crop(5, 3, 9, 7).filter(filter);
        for place in placements() {
            let picture = render(&frame([64, 64], |canvas| canvas.image(&sprite, place)));
            assert_eq!(picture.at(31, 32), solid(Color::GREEN), "{filter:?} {place:?}");
            assert!(
                picture.pixels.iter().all(|pixel| pixel & 0xff00ff == 0),
                "{filter:?} {place:?}"
            );
        }
    }
}

#[test]
fn the_colour_of_invisible_pixels_leaves_no_fringe() {
    let drawn = |around: Color, filter, place| {
        let dot = |x: u32, y: u32| if x.abs_diff(4) + y.abs_diff(4) < 3 { CLAY } else { around };
        let image = Image::from_fn(9, 9, dot).filter(filter);
        render(&frame([64, 64], |canvas| canvas.image(&image, place)))
    };
    for (filter, place) in placements().flat_map(|place| FILTERS.map(|filter| (filter, place))) {
        let picture = drawn(Color::WHITE.faded(0.0), filter, place);
        assert!(
            picture == drawn(Color::TRANSPARENT, filter, place) && !picture.is_all(Color::BLACK)
        );
    }
}

#[test]
fn a_colour_is_the_same_as_background_shape_and_image() {
    for level in (0..=255).step_by(5) {
        let color = Color::rgb(level, 255 - level, level / 3);
        let image = Image::from_fn(4, 4, |_, _| color);
        let picture = render(&frame_in(vec2(48.0, 48.0), [48, 48], color, |canvas| {
            canvas.rect(Rect::new(1.0, 1.0, 9.0, 9.0), color);
            canvas.image(&image, vec2(20.0, 5.0));
            canvas.image(&image, Transform::at(vec2(35.0, 12.0)).scaled(3.3));
        }));
        assert!(picture.is_all(color), "{color:?}");
        let middle = vec2(24.0, 24.0);
        let covers: [&dyn Fn(&mut Canvas); 3] = [
            &|canvas| canvas.circle(middle, 60.0, color),
            &|canvas| canvas.image(&image, Transform::at(middle).scaled(30.0).turned(1.0)),
            &|canvas| canvas.polygon(&[middle * -3.0, vec2(300.0, 0.0), vec2(0.0, 300.0)], color),
        ];
        assert!(covers.iter().all(|cover| render(&frame([48, 48], cover)).is_all(color)));
    }
}

#[test]
fn mirrored_and_enlarged_pixel_art_keeps_every_texel() {
    let color = |x: u32, y: u32| Color::rgb(x as u8 * 6, y as u8 * 20, 9);
    let image = Image::from_fn(37, 11, color).filter(Filter::Nearest);
    for (zoom, flip) in [(1, [1, 1]), (1, [-1, 1]), (1, [1, -1]), (3, [1, 1]), (4, [-1, -1])] {
        let size = [37 * zoom, 11 * zoom];
        let picture = render(&frame(size, |canvas| {
            let stretch = Vec2::from(flip.map(|sign| sign as f32)) * zoom as f32;
            canvas.image(&image, Transform::at(canvas.screen().center()).stretched(stretch));
        }));
        let texel = |axis: usize, at| if flip[axis] < 0 { size[axis] - 1 - at } else { at } / zoom;
        for (at, &pixel) in (0..).zip(&picture.pixels) {
            let expected = color(texel(0, at % size[0]), texel(1, at / size[0]));
            assert_eq!(pixel, solid(expected), "zoom {zoom}, {flip:?}, pixel {at}");
        }
    }
}

#[test]
fn linear_filtering_mixes_neighbouring_texels() {
    let image = Image::from_fn(2, 2, |x, y| Color::rgb(200 * x as u8, 200 * y as u8, 0));
    let picture = render(&frame([8, 8], |canvas| canvas.image_in(&image, canvas.screen())));
    for (at, level) in [0, 0, 25, 75, 125, 175, 200, 200].into_iter().enumerate() {
        assert_eq!(picture.at(at, 0), solid(Color::rgb(level, 0, 0)));
        assert_eq!(picture.at(0, at), solid(Color::rgb(0, level, 0)));
    }
}

#[test]
fn additive_colour_adds_up_to_white_and_no_further() {
    let image = Image::from_fn(4, 4, |_, _| Color::rgb(100, 10, 0));
    let picture = render(&frame_in(vec2(8.0, 4.0), [8, 4], Color::rgb(100, 20, 7), |canvas| {
        canvas.blended(Blend::Add, |canvas| {
            canvas.fill(Color::rgb(100, 30, 0));
            canvas.image(&image, vec2(6.0, 2.0));
        });
    }));
    assert_eq!([picture.at(1, 1), picture.at(6, 1)], [0xffc8_3207, 0xffff_3c07]);
}

#[test]
fn a_clear_surface_stays_clear_and_premultiplied() {
    let picture = render(&frame_in(vec2(4.0, 1.0), [4, 1], Color::TRANSPARENT, |canvas| {
        canvas.rect(Rect::new(1.0, 0.0, 2.0, 1.0), Color::rgba(255, 0, 0, 128));
    }));
    assert_eq!(picture.pixels, [0, 0x8080_0000, 0x8080_0000, 0]);
}

#[test]
fn a_clip_cuts_everything_and_changes_nothing_inside() {
    let scene = |canvas: &mut Canvas| {
        canvas.fill(NIGHT);
        canvas.circle(vec2(30.0, 30.0), 28.0, CLAY.outline(9.0));
        canvas.polygon(&[vec2(0.0, 70.0), vec2(70.0, 3.0), vec2(70.0, 60.0)], Color::GRAY);
        canvas.image(&ball(), Transform::at(vec2(20.0, 40.0)).turned(0.5));
        canvas.image(&ball(), vec2(50.0, 20.0));
        canvas.text("Wg", vec2(0.0, 5.0), &TextStyle::new(40.0));
    };
    let mut expected = render(&frame([70, 70], scene));
    for (at, pixel) in expected.pixels.iter_mut().enumerate() {
        if !((13..54).contains(&(at % 70)) && (21..47).contains(&(at / 70))) {
            *pixel = solid(Color::BLACK);
        }
    }
    let clip = Rect::new(13.0, 21.0, 41.0, 26.0);
    let clipped = render(&frame([70, 70], |canvas| canvas.clipped(clip, scene)));
    assert!(clipped.differences(&expected).all(|difference| difference <= 1));
}

#[test]
fn nine_slice_keeps_its_corners_and_stretches_the_rest() {
    let (corner, side, middle) = (Color::RED, Color::GREEN, Color::BLUE);
    let kind = |x_is_border, y_is_border| {
        [middle, side, corner][x_is_border as usize + y_is_border as usize]
    };
    let panel = Image::from_fn(6, 6, |x, y| kind(x / 2 != 1, y / 2 != 1));
    let picture = render(&frame([50, 40], |canvas| canvas.nine_slice(&panel, canvas.screen(), 2)));
    for (x, y) in (0..50 * 40).map(|at| (at % 50, at / 50)) {
        assert_eq!(picture.at(x, y), solid(kind(!(2..48).contains(&x), !(2..38).contains(&y))));
    }
}

#[test]
fn shapes_a_million_pixels_wide_keep_their_edges() {
    let (far, image) = (1e6, Image::from_fn(2, 2, |_, _| CLAY));
    let below = Rect::new(-far, 16.0, 2.0 * far, far);
    let shapes: [&dyn Fn(&mut Canvas); 6] = [
        &|canvas| canvas.rect(below, CLAY),
        &|canvas| canvas.rounded_rect(below, 50.0, CLAY),
        &|canvas| canvas.circle(vec2(24.0, 16.0 + far), far, CLAY),
        &|canvas| canvas.line(vec2(-far, 36.0), vec2(far, 36.0), 40.0, CLAY),
        &|canvas| canvas.polygon(&[vec2(-far, 16.0), vec2(far, 16.0), vec2(0.0, far)], CLAY),
        &|canvas| canvas.image_in(&image, below),
    ];
    for (index, shape) in shapes.iter().enumerate() {
        let picture = render(&frame([48, 40], shape));
        assert!(picture.pixels[..48 * 15].iter().all(|&p| p == solid(Color::BLACK)), "{index}");
        assert!(picture.pixels[48 * 17..].iter().all(|&p| p == solid(CLAY)), "{index}");
    }
}

#[test]
fn absurd_numbers_leave_the_rest_of_the_frame_intact() {
    let ball = ball();
    for odd in [f32::NAN, f32::INFINITY, f32::MIN, 3e38, 1e30, -1e19, 1e9, 1e-30, 0.0, -5.0] {
        let picture = render(&frame([48, 40], |canvas| {
            canvas.clipped(Rect::new(0.0, 0.0, 48.0, 20.0), |canvas| {
                draw_with(canvas, &ball, odd);
                let at = Transform::at(vec2(9.0, 9.0));
                let thin = at.stretched(vec2(odd, 1.0));
                for place in
                    [at.scaled(odd), at.turned(odd), thin, thin.turned(1.0), at.turned(1.0)]
                {
                    canvas.transformed(place, |canvas| draw_with(canvas, &ball, 12.0));
                    canvas.transformed(place, |canvas| draw_with(canvas, &ball, odd));
                }
            });
            canvas.rect(Rect::new(0.0, 20.0, 48.0, 10.0), CLAY);
        }));
        assert!(picture.pixels[48 * 20..48 * 30].iter().all(|&p| p == solid(CLAY)), "{odd}");
        assert!(picture.pixels[48 * 30..].iter().all(|&p| p == solid(Color::BLACK)), "{odd}");
    }
}

/// Uses `number` in each way that a game can.
fn draw_with(canvas: &mut Canvas, image: &Image, number: f32) {
    let (near, point) = (vec2(5.0, 5.0), vec2(number, -number));
    for rect in [Rect::centered(near, point), Rect::new(number, 1.0, 9.0, 9.0)] {
        canvas.rect(rect, CLAY);
        canvas.rounded_rect(rect, number, CLAY.outline(number));
        canvas.image_in(image, rect);
        canvas.nine_slice(image, rect, 4);
        canvas.clipped(rect, |canvas| canvas.fill(NIGHT));
    }
    canvas.circle(near, number, CLAY);
    canvas.line(near, point, 2.0, CLAY);
    canvas.line(near, near * 2.0, number, CLAY);
    canvas.polygon(&[near, point, vec2(0.0, number)], CLAY);
    canvas.polygon(&[near, point, -point], CLAY.outline(2.0));
    canvas.polyline(&[near, Vec2::ZERO, vec2(9.0, 0.0)], number, CLAY);
    canvas.text("Og", near, &TextStyle::new(number).wrap(number).line_spacing(number));
    canvas.text("Og", point, &TextStyle::new(12.0));
}

#[test]
fn nothing_is_drawn_at_nan() {
    let list = frame([20, 20], |canvas| {
        canvas.transformed(vec2(f32::NAN, 3.0), |canvas| draw_with(canvas, &ball(), 12.0));
    });
    assert!(render(&list).is_all(Color::BLACK));
}

#[test]
fn a_frame_with_more_masks_than_fit_at_once_is_drawn_whole_and_in_order() {
    let zigzag = |step: u32| vec2((step * 4) as f32, (step % 2 * 256) as f32);
    let teeth: Vec<_> = (0..=64).map(zigzag).collect();
    let picture = render(&frame([256, 256], |canvas| {
        for layer in 0..80 {
            canvas.blended(Blend::Add, |canvas| canvas.polygon(&teeth, Color::rgb(0, 0, 2)));
            canvas.rect(Rect::new(0.0, 0.0, 256.0, 1.0), Color::rgb(layer, 0, 0));
        }
    }));
    assert_eq!([picture.at(4, 0), picture.at(4, 20)], [0xff4f_0000, 0xff00_00a0]);
}
