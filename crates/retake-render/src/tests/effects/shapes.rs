//! Gradients, curves and triangles.

use super::*;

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
