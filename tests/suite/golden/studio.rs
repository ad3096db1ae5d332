//! Cameras that turn and share the screen, among decoration that must change nothing.

use crate::support::Thing;
use retake::Checksum;
use retake::actions::shade_to;
use retake::draw::{Light, Shader};
use retake::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Studio {
    seen: Vec<Vec2>,
}

impl Scene for Studio {
    fn create(&mut self, world: &mut World) {
        let ball =
            Body::circle(6.0).at(vec2(40.0, 50.0)).moving(vec2(130.0, 70.0)).edge(Edge::Bounce);
        let ball = world
            .spawn(Thing, ball.shader(Shader::blur(0.0)).light(Light::point(40.0, Color::RED)));
        world.schedule(ball, shade_to("radius", 9.0, 1.0).then(turn_by(1.0, 1.0)).forever());
        world.camera_mut().area = Rect::new(0.0, 0.0, 150.0, 240.0);
        let second = world.add_camera(Rect::new(100.0, 20.0, 200.0, 180.0));
        (second.zoom, second.smoothing, second.bounds) =
            (2.0, 0.3, Some(Rect::new(0.0, 0.0, 320.0, 240.0)));
        second.follow(ball);
    }

    fn update(&mut self, world: &mut World) {
        let turn = world.input().direction("move") * world.dt();
        world.camera_mut().angle += turn.x;
        world.other_cameras_mut()[0].angle -= turn.x + turn.y;
        let second = &world.other_cameras()[0];
        self.seen = vec![
            world.pointer_in_world(),
            second.to_screen(Vec2::ONE),
            second.visible_area().size(),
        ];
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.seen.iter().for_each(|&point| _ = sum.add(point));
    }
}
