//! Blends, groups and stencils.

use super::*;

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
