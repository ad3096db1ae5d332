//! Ready-made shaders, and each operation of one.

use super::*;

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
