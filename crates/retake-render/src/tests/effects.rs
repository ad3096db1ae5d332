//! Groups, shaders, gradients, triangles and mipmaps, against values worked out by hand. Each test
//! binary includes this, and supplies `render`.

use super::picture::Picture;
use super::render;
use super::scenes::frame;
use retake_core::draw::shader::{Number, Pixel, Point, Rgba};
use retake_core::draw::{Blend, Canvas, Filter, Gradient, Image, Shader, TextStyle, Vertex};
use retake_core::{Color, Rect, Transform, Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, PI};

const BELOW: Color = Color::rgb(200, 100, 50);
const NEW: Color = Color::rgb(51, 204, 102);
const LEFT: Rect = Rect::new(0.0, 0.0, 20.0, 40.0);
const MIDDLE: Rect = Rect::new(10.0, 10.0, 20.0, 20.0);

/// On a black surface of 40 x 40.
fn drawn(draw: impl FnOnce(&mut Canvas)) -> Picture {
    render(&frame([40, 40], draw))
}

fn over_below(draw: impl FnOnce(&mut Canvas)) -> Picture {
    drawn(|canvas| {
        canvas.fill(BELOW);
        draw(canvas);
    })
}

fn shaded(shader: &Shader, rect: Rect, color: Color) -> Picture {
    drawn(|canvas| canvas.shaded(shader, |canvas| canvas.rect(rect, color)))
}

/// A picture whose red is 6 times its x, and whose green is 6 times its y.
fn ramp_through(shader: &Shader) -> Picture {
    let ramp = Image::from_fn(40, 40, |x, y| Color::rgb(6 * x as u8, 6 * y as u8, 0));
    drawn(|canvas| canvas.shaded(shader, |canvas| canvas.image(&ramp, vec2(20.0, 20.0))))
}

#[track_caller]
fn assert_at(picture: &Picture, [x, y]: [usize; 2], wanted: [u8; 3]) {
    let [_, found @ ..] = picture.at(x, y).to_be_bytes();
    assert!(
        (0..3).all(|at| found[at].abs_diff(wanted[at]) <= 2),
        "({x}, {y}) is {found:?}, not {wanted:?}"
    );
}

#[test]
fn each_blend_follows_its_formula_for_a_group_and_for_single_things() {
    for (blend, solid, half) in [
        (Blend::Alpha, [51, 204, 102], [125, 152, 76]),
        (Blend::Add, [251, 255, 152], [226, 202, 101]),
        (Blend::Multiply, [40, 80, 20], [120, 90, 35]),
        (Blend::Screen, [211, 224, 132], [206, 162, 91]),
        (Blend::Subtract, [149, 0, 0], [174, 0, 0]),
        (Blend::Erase, [0, 0, 0], [100, 50, 25]),
    ] {
        for (opacity, wanted) in [(1.0, solid), (0.5, half)] {
            let draw =
                |canvas: &mut Canvas| canvas.circle(vec2(20.0, 30.0), 9.0, NEW.faded(opacity));
            for picture in
                [over_below(|it| it.group(blend, draw)), over_below(|it| it.blended(blend, draw))]
            {
                assert_at(&picture, [20, 30], wanted);
                assert_at(&picture, [20, 33], wanted);
                assert_at(&picture, [12, 22], [200, 100, 50]);
            }
        }
    }
}

#[test]
fn a_group_blends_and_fades_as_one_where_single_things_pile_up() {
    let two = |canvas: &mut Canvas| {
        [LEFT, MIDDLE].into_iter().for_each(|it| canvas.rect(it, Color::GRAY))
    };
    assert_at(&over_below(|it| it.group(Blend::Multiply, two)), [15, 15], [100, 50, 25]);
    assert_at(&over_below(|it| it.blended(Blend::Multiply, two)), [15, 15], [50, 25, 13]);
    let half = Color::WHITE.faded(0.5);
    assert_at(&drawn(|it| it.tinted(half, |it| it.group(Blend::Alpha, two))), [15, 15], [64; 3]);
    assert_at(&drawn(|it| it.tinted(half, two)), [15, 15], [96; 3]);
}

#[test]
fn erasing_in_a_group_shows_what_is_below_it() {
    let picture = over_below(|canvas| {
        canvas.group(Blend::Alpha, |canvas| {
            canvas.rect(LEFT, NEW);
            canvas.group(Blend::Erase, |canvas| canvas.rect(MIDDLE, Color::WHITE));
        });
    });
    assert_at(&picture, [5, 5], [51, 204, 102]);
    assert_at(&picture, [15, 15], [200, 100, 50]);
}

#[test]
fn a_stencil_lets_through_as_much_as_its_shape_is_solid() {
    let shape = |shape: &mut Canvas| {
        shape.rect(LEFT, Color::BLUE.faded(0.25));
        shape.rect(MIDDLE, Color::BLACK);
    };
    let (plain, inverted) = (
        drawn(|it| it.stencil(shape, |it| it.fill(Color::RED))),
        drawn(|it| it.inverted_stencil(shape, |it| it.fill(Color::RED))),
    );
    for (place, red) in [([5, 5], 64), ([25, 15], 255), ([25, 5], 0), ([35, 35], 0)] {
        assert_at(&plain, place, [red, 0, 0]);
        assert_at(&inverted, place, [255 - red, 0, 0]);
    }
}

#[test]
fn what_is_in_a_stencil_blends_with_what_is_below_and_stencils_nest() {
    let picture = over_below(|canvas| {
        canvas.stencil(
            |shape| shape.rect(MIDDLE, Color::WHITE),
            |canvas| {
                canvas.inverted_stencil(
                    |shape| shape.rect(LEFT, Color::WHITE),
                    |it| it.group(Blend::Multiply, |it| it.fill(NEW)),
                )
            },
        );
    });
    assert_at(&picture, [25, 15], [40, 80, 20]);
    [[15, 15], [35, 15]].into_iter().for_each(|place| assert_at(&picture, place, [200, 100, 50]));
}

#[test]
fn text_as_a_stencil_is_the_text() {
    let text = |canvas: &mut Canvas| canvas.text("Wg", vec2(0.0, 2.0), &TextStyle::new(26.0));
    let stenciled = drawn(|canvas| canvas.stencil(text, |canvas| canvas.fill(Color::WHITE)));
    assert!(
        stenciled.differences(&drawn(text)).all(|by| by <= 1) && !stenciled.is_all(Color::BLACK)
    );
}

#[test]
fn nothing_and_nonsense_draw_nothing() {
    let corner = |x, y| Vertex::at(vec2(x, y));
    let picture = over_below(|canvas| {
        canvas.group(Blend::Multiply, |_| {});
        canvas.shaded(&Shader::new(|_| Color::RED.into()).then(Shader::blur(9.0)), |_| {});
        canvas.stencil(|_| {}, |canvas| canvas.fill(Color::RED));
        canvas.inverted_stencil(|shape| shape.fill(Color::WHITE), |canvas| canvas.fill(Color::RED));
        canvas.transformed(Transform::at(Vec2::ONE).scaled(0.0), |it| {
            it.shaded(&Shader::crt(), |it| it.rect(LEFT, NEW))
        });
        canvas.triangles(&[
            [corner(0.5, 0.5), corner(9.5, 9.5), corner(30.5, 30.5)],
            [corner(5.0, 5.0); 3],
        ]);
        canvas.triangles(&[[corner(f32::NAN, 0.0), corner(40.0, 0.0), corner(0.0, 40.0)]]);
        canvas.ellipse(Vec2::ONE * 20.0, vec2(f32::NAN, 9.0), NEW);
        canvas.arc(Vec2::ONE * 20.0, 9.0, 0.0..f32::NAN, 3.0, NEW);
        canvas.pie(Vec2::ONE * 20.0, 9.0, 1.0..1.0, NEW);
        canvas.sheared(vec2(f32::NAN, 0.0), |canvas| canvas.rect(LEFT, NEW));
    });
    assert!(picture.is_all(BELOW));
}

#[test]
fn a_parameter_of_zero_or_nan_changes_nothing() {
    let wanted = ramp_through(&Shader::new(Pixel::color));
    assert_at(&wanted, [7, 30], [42, 180, 0]);
    for none in [0.0, f32::NAN, f32::INFINITY] {
        let swap = Shader::palette_swap(&[(Color::BLACK, NEW)]);
        let amounts = [
            Shader::grayscale(),
            Shader::flash(NEW),
            swap,
            Shader::bloom(9.0),
            Shader::vignette(),
            Shader::crt(),
        ];
        let others = [
            Shader::outline(none, NEW),
            Shader::blur(none),
            Shader::pixelate(none),
            Shader::wave(none),
            Shader::dissolve(none),
        ];
        let wave = Shader::shock_wave(Vec2::ONE * none).with("radius", none);
        for shader in
            amounts.map(|it| it.with("amount", none)).into_iter().chain(others).chain([wave])
        {
            assert!(ramp_through(&shader).differences(&wanted).all(|by| by <= 1), "{shader:?}");
        }
    }
}

#[test]
fn shaders_that_recolour() {
    // 0.299 x 200 + 0.587 x 100 + 0.114 x 50
    assert_at(&shaded(&Shader::grayscale(), MIDDLE, BELOW), [15, 15], [124; 3]);
    let flash = shaded(&Shader::flash(Color::WHITE).with("amount", 0.5), MIDDLE, BELOW);
    assert_at(&flash, [15, 15], [228, 178, 153]);
    assert_at(&flash, [9, 15], [0; 3]);
    let swap = Shader::palette_swap(&[(Color::RED, Color::BLUE), (BELOW, NEW), (NEW, Color::RED)]);
    assert_at(&shaded(&swap, MIDDLE, BELOW), [15, 15], [51, 204, 102]);
    assert_at(&shaded(&swap, MIDDLE, BELOW.faded(0.5)), [15, 15], [26, 102, 51]);
    assert_at(&shaded(&swap, MIDDLE, Color::rgb(200, 100, 60)), [15, 15], [200, 100, 60]);
    // The corner pixel is 0.689 from the middle: a share of 0.799, which eases to 0.895.
    let vignette = drawn(|canvas| canvas.shaded(&Shader::vignette(), |it| it.fill(Color::WHITE)));
    assert_at(&vignette, [20, 20], [255; 3]);
    assert_at(&vignette, [0, 0], [27; 3]);
    let chain = Shader::flash(BELOW)
        .then(Shader::wave(0.0))
        .then(Shader::pixelate(0.0))
        .then(Shader::grayscale());
    assert_at(&shaded(&chain, MIDDLE, NEW), [15, 15], [124; 3]);
}

#[test]
fn an_outline_is_as_wide_as_asked_in_the_canvass_own_pixels() {
    let outline = Shader::outline(2.0, Color::RED);
    let plain = shaded(&outline, MIDDLE, NEW);
    for (x, wanted) in
        [(7, [0; 3]), (8, [255, 0, 0]), (10, [51, 204, 102]), (31, [255, 0, 0]), (32, [0; 3])]
    {
        assert_at(&plain, [x, 20], wanted);
        assert_at(&plain, [20, x], wanted);
    }
    let doubled = drawn(|canvas| {
        let place = Transform::at(vec2(20.0, 20.0)).scaled(2.0).turned(FRAC_PI_2);
        canvas.transformed(place, |it| {
            it.shaded(&outline, |it| it.rect(Rect::new(-5.0, -5.0, 10.0, 10.0), NEW))
        });
    });
    assert_at(&doubled, [6, 20], [255, 0, 0]);
    assert_at(&doubled, [5, 20], [0; 3]);
}

#[test]
fn a_blur_is_gaussian_at_any_radius_and_keeps_the_screens_edges_solid() {
    for radius in [3, 7, 15, 31, 63] {
        let picture = render(&frame([256, 70], |canvas| {
            canvas.shaded(&Shader::blur(radius as f32), |it| {
                it.rect(Rect::new(0.0, 0.0, 128.0, 70.0), Color::WHITE)
            });
        }));
        // One deviation from the edge, the normal distribution has 84% and 16%.
        for (x, wanted) in [(0, 255), (127 - radius / 2, 215), (128 + radius / 2, 40), (255, 0)] {
            let found = [0, 35, 69].map(|y| picture.at(x, y) as u8);
            assert!(found.iter().all(|it| it.abs_diff(wanted) <= 6), "{radius} at {x}: {found:?}");
        }
    }
}

#[test]
fn only_bright_things_bloom() {
    // Half a pixel outside an edge, with a deviation of 2, the normal distribution has 40%.
    assert_at(&shaded(&Shader::bloom(4.0), LEFT, Color::RED), [20, 20], [102, 0, 0]);
    let dim = shaded(&Shader::bloom(4.0), LEFT, Color::rgb(120, 0, 0));
    assert_at(&dim, [19, 20], [120, 0, 0]);
    assert_at(&dim, [20, 20], [0; 3]);
}

#[test]
fn shaders_that_move_pixels() {
    let squares = ramp_through(&Shader::pixelate(5.0));
    [[10, 20], [14, 24]].into_iter().for_each(|place| assert_at(&squares, place, [72, 132, 0]));
    // Rows 4 and 13 are a quarter and three quarters of the way along.
    let wave = ramp_through(&Shader::wave(3.0).with("length", 18.0));
    assert_at(&wave, [20, 4], [138, 24, 0]);
    assert_at(&wave, [20, 13], [102, 78, 0]);
    // Half way out through the ring, the push is three quarters of 8.
    let ring = Shader::shock_wave(vec2(0.5, 20.5))
        .with("radius", 20.0)
        .with("width", 10.0)
        .with("push", 8.0);
    for (x, from) in [(5, 5), (15, 21), (25, 19), (35, 35)] {
        assert_at(&ramp_through(&ring), [x, 20], [6 * from, 120, 0]);
    }
}

#[test]
fn a_crt_has_lines_and_black_corners() {
    let crt = Shader::crt().with("bulge", 0.2);
    let picture = drawn(|canvas| canvas.shaded(&crt, |it| it.fill(Color::rgb(100, 100, 100))));
    for (place, wanted) in [([20, 18], 84), ([20, 19], 120), ([20, 20], 84), ([0, 0], 0)] {
        assert_at(&picture, place, [wanted; 3]);
    }
}

#[test]
fn dissolving_only_ever_takes_more_and_at_last_all() {
    let left = [0.0, 0.4, 0.6, 1.0].map(|amount| {
        let picture = drawn(|canvas| {
            canvas.shaded(&Shader::dissolve(amount).with("size", 4.0), |it| it.fill(NEW))
        });
        picture.pixels.iter().filter(|&&pixel| pixel != 0xff00_0000).count()
    });
    assert!(
        left[0] == 1600 && left[1] < 1600 && left[2] < left[1] && left[2] > 0 && left[3] == 0,
        "{left:?}"
    );
}

#[test]
fn each_operation_of_a_shader_gives_its_value() {
    // In pixel (8, 24), x is a quarter and y three quarters.
    type Formula = fn(Number, Number) -> Number;
    let formulas: [(Formula, f32); 19] = [
        (|x, y| x + y * y, 0.8125),
        (|x, y| x / y, 1.0 / 3.0),
        (|x, y| x / (y - y) + 0.5, 0.5),
        (|x, y| -(x - y), 0.5),
        (|x, y| (x - y).abs().min(y).max(x), 0.5),
        (|x, y| (x - y).sqrt() + x.sqrt(), 0.5),
        (|x, y| (x - y * 3.5).fract(), 0.625),
        (|x, y| y.pow(x * 10.0), 0.4871),
        (|x, y| (x - y).pow(2.0) + x, 0.25),
        (|x, _| (x * 404.0).sin(), 0.4520),
        (|_, y| (y * -1.0).cos(), 0.7317),
        (|x, y| x.lerp(y, 0.25).clamp(0.0, 0.9), 0.375),
        (|x, _| x.smoothstep(1.0, 0.0), 0.84375),
        (|x, y| (x.below(y) & !x.above(0.5)).select(y, 0.0), 0.75),
        (|x, y| (x.above(y) | y.below(y)).select(y, x), 0.25),
        (|x, y| Point::new(x, y).length(), 0.7906),
        (|x, y| Point::new(-x, y).angle() / PI, 0.6024),
        (|x, y| Point::new(y, -x).angle() + 1.0, 0.6782),
        (|x, _| x * 1e30 * 1e30 * -1.0, 0.0),
    ];
    for (formula, wanted) in formulas {
        let shader = Shader::new(|pixel| {
            let at = (pixel.position() - 0.5) / 32.0;
            Rgba::new(formula(at.x, at.y), 0.0, 0.0, 1.0)
        });
        assert_at(&shaded(&shader, LEFT, NEW), [8, 24], [(wanted * 255.0).round() as u8, 0, 0]);
    }
}

#[test]
fn a_shader_reads_only_its_images_own_region() {
    let sheet = Image::from_rows(
        &["mmmm", "mrbm", "mmmm"],
        &[('m', Color::MAGENTA), ('r', Color::RED), ('b', Color::BLUE)],
    );
    for (filter, between) in [(Filter::Nearest, [255, 0, 0]), (Filter::Linear, [185, 0, 70])] {
        let image = sheet.crop(1, 1, 2, 1).filter(filter);
        let shader = Shader::new(|pixel| pixel.image(&image, pixel.uv()));
        let picture = drawn(|canvas| canvas.shaded(&shader, |it| it.fill(NEW)));
        for (place, wanted) in [([0, 0], [255, 0, 0]), ([15, 9], between), ([39, 39], [0, 0, 255])]
        {
            assert_at(&picture, place, wanted);
        }
    }
}

#[test]
fn gradients_run_evenly_through_their_colours() {
    let colors = [Color::RED, Color::GREEN, Color::BLUE];
    let linear =
        drawn(|it| it.rect(LEFT, Gradient::linear(vec2(0.0, 10.5), vec2(0.0, 30.5), &colors)));
    for (y, wanted) in [
        (0, [255, 0, 0]),
        (12, [204, 51, 0]),
        (20, [0, 255, 0]),
        (26, [0, 102, 153]),
        (39, [0, 0, 255]),
    ] {
        assert_at(&linear, [5, y], wanted);
        assert_at(&linear, [20, y], [0; 3]);
    }
    let fading = Gradient::radial(Vec2::ZERO, 5.0, &[Color::WHITE, Color::TRANSPARENT]);
    let radial = drawn(|it| {
        it.transformed(Transform::at(vec2(20.5, 20.5)).scaled(2.0), |it| {
            it.circle(Vec2::ZERO, 9.0, fading)
        })
    });
    for (place, wanted) in [([20, 20], 255), ([23, 24], 128), ([12, 20], 51), ([20, 31], 0)] {
        assert_at(&radial, place, [wanted; 3]);
    }
    for end in [Vec2::ZERO, vec2(f32::NAN, 0.0)] {
        assert!(drawn(|it| it.fill(Gradient::linear(Vec2::ZERO, end, &colors))).is_all(Color::RED));
    }
}

#[test]
fn curves_cover_their_areas() {
    let ink = |draw: &dyn Fn(&mut Canvas)| {
        drawn(draw).pixels.iter().map(|it| (it & 255) as f32 / 255.0).sum::<f32>()
    };
    let (center, white) = (vec2(20.0, 20.0), Color::WHITE);
    for (found, wanted) in [
        (ink(&|it| it.ellipse(center, vec2(18.0, 9.0), white)), PI * 162.0),
        (ink(&|it| it.ellipse(center, vec2(18.0, 9.0), white.outline(2.0))), PI * (162.0 - 112.0)),
        (ink(&|it| it.pie(center, 16.0, 1.0..-1.0, white)), 256.0),
        (ink(&|it| it.pie(center, 16.0, 0.0..1e9, white)), PI * 256.0),
        (ink(&|it| it.arc(center, 15.0, 0.0..3.0, 4.0, white)), 180.0 + PI * 4.0),
    ] {
        assert!((found / wanted - 1.0).abs() < 0.02, "{found} is not {wanted}");
    }
    let pie = drawn(|it| it.pie(center, 16.0, 0.0..FRAC_PI_2, white));
    assert_at(&pie, [25, 25], [255; 3]);
    assert_at(&pie, [25, 15], [0; 3]);
}

#[test]
fn a_triangle_mixes_its_corners() {
    let corner = |x, y, color| Vertex::at(vec2(x, y)).color(color);
    let [a, b, c] = [
        corner(0.5, 0.5, Color::RED),
        corner(30.5, 0.5, Color::GREEN),
        corner(0.5, 30.5, Color::BLUE),
    ];
    for triangle in [[a, b, c], [c, b, a]] {
        let picture = drawn(|canvas| canvas.triangles(&[triangle]));
        assert_at(&picture, [10, 10], [85; 3]);
        assert_at(&picture, [6, 18], [51, 51, 153]);
        assert_at(&picture, [16, 16], [0; 3]);
    }
}

#[test]
fn triangles_that_share_edges_cover_each_pixel_once() {
    let corner = |x, y| Vertex::at(vec2(x, y)).color(Color::WHITE.faded(0.5));
    for hub in [corner(20.5, 20.5), corner(13.37, 22.81)] {
        let rim = [
            (-9.5, -9.5),
            (20.5, -9.0),
            (50.5, -9.5),
            (47.0, 20.5),
            (50.5, 50.5),
            (7.3, 61.0),
            (-9.5, 50.5),
        ];
        let rim = rim.map(|(x, y)| corner(x, y));
        let fan: Vec<_> = (0..7).map(|at| [hub, rim[at], rim[(at + 1) % 7]]).collect();
        assert!(drawn(|canvas| canvas.triangles(&fan)).is_all(Color::GRAY));
    }
}

#[test]
fn textured_triangles_show_their_image() {
    let sheet = Image::from_fn(12, 12, |x, y| Color::rgb(20 * x as u8, 20 * y as u8, 0));
    let corner = |u: f32, v: f32| Vertex::at(vec2(u, v) * 40.0).uv(vec2(u, v));
    let square = [
        [corner(0.0, 0.0), corner(1.0, 0.0), corner(1.0, 1.0)],
        [corner(0.0, 0.0), corner(1.0, 1.0), corner(0.0, 1.0)],
    ];
    for filter in [Filter::Nearest, Filter::Linear] {
        let image = sheet.crop(2, 3, 8, 8).filter(filter);
        let wanted = drawn(|canvas| canvas.image_in(&image, canvas.screen()));
        assert!(
            drawn(|it| it.textured_triangles(&image, &square))
                .differences(&wanted)
                .all(|by| by <= 1)
        );
    }
}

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
