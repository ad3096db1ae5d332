//! A still picture of the ways to draw that no example uses, for the renderers to agree on.

use retake::draw::shader::Point;
use retake::draw::{Blend, Filter, Gradient, Shader, Vertex};
use retake::prelude::*;

#[derive(Clone, Debug)]
pub struct Sampler;

impl Scene for Sampler {
    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let bomb = world.image("bomb.png");
        canvas.fill(Gradient::linear(
            Vec2::ZERO,
            vec2(640.0, 480.0),
            &[Color::ORANGE, Color::PURPLE],
        ));
        for (x, blend) in
            (0..).zip([Blend::Add, Blend::Multiply, Blend::Screen, Blend::Subtract, Blend::Erase])
        {
            let ball = |y| {
                move |canvas: &mut Canvas| {
                    canvas.circle(vec2(70.0 + 120.0 * x as f32, y), 33.0, Color::CYAN.faded(0.8))
                }
            };
            canvas.blended(blend, ball(45.0));
            canvas.tinted(Color::WHITE.faded(0.5), |canvas| canvas.group(blend, ball(90.0)));
        }
        let corner = |x, y, u, v| Vertex::at(vec2(x, y)).uv(vec2(u, v));
        let triangle = [
            corner(20.0, 150.0, 0.0, 0.0),
            corner(171.0, 170.0, 1.0, 0.0),
            corner(60.0, 290.0, 0.5, 1.0),
        ];
        canvas.textured_triangles(&bomb, &[triangle]);
        canvas.sheared(vec2(0.4, 0.1), |canvas| {
            canvas.image(&bomb, Transform::at(vec2(160.0, 190.0)).scaled(2.0))
        });
        canvas.image(
            &bomb.clone().filter(Filter::Nearest),
            Transform::at(vec2(340.0, 200.0)).scaled(0.3).turned(1.0),
        );
        canvas.transformed(Transform::at(vec2(500.0, 220.0)).turned(0.5), |canvas| {
            canvas.tiled(&bomb, Rect::centered(Vec2::ZERO, vec2(150.0, 90.0)), Vec2::ZERO);
        });
        let swirl = Shader::new(|pixel| {
            let offset = pixel.uv() - 0.5;
            let angle = offset.angle() + offset.length().pow(1.5) * 6.0;
            pixel.image(&bomb, Point::new(angle.cos(), angle.sin()) * offset.length() + 0.5)
        });
        canvas.shaded(&swirl, |canvas| {
            canvas.rect(Rect::new(20.0, 320.0, 140.0, 140.0), Color::WHITE)
        });
        let nonsense = Shader::wave(f32::NAN).with("length", 0.0).then(Shader::blur(40.0));
        canvas.shaded(&nonsense, |canvas| canvas.circle(vec2(320.0, 390.0), 50.0, Color::WHITE));
    }
}
