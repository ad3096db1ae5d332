//! Actions: the same move along eight curves, there and back for ever.

use retake::prelude::*;

const CURVES: [Ease; 8] = [
    Ease::Linear,
    Ease::InQuad,
    Ease::OutQuad,
    Ease::InOutCubic,
    Ease::OutExpo,
    Ease::InOutBack,
    Ease::OutElastic,
    Ease::OutBounce,
];

#[derive(Clone, Debug)]
struct Dot(Ease);

impl Actor for Dot {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let slide = |x| move_by(vec2(x, 0.0), 1.5).ease(self.0).then(wait(0.5));
        world.schedule(body.id(), slide(260.0).then(slide(-260.0)).forever());
    }
}

#[derive(Clone, Debug)]
struct Race;

impl Scene for Race {
    fn create(&mut self, world: &mut World) {
        for (lane, curve) in CURVES.into_iter().enumerate() {
            let (y, hue) = (51.0 + 54.0 * lane as f32, 40.0 * lane as f32);
            let dot = Body::circle(16.0).at(vec2(260.0, y)).color(Color::hsv(hue, 0.6, 1.0));
            world.spawn(Dot(curve), dot);
        }
    }

    fn draw_behind(&self, canvas: &mut Canvas, world: &View) {
        for (Dot(curve), body) in world.actors::<Dot>() {
            let y = body.position.y;
            canvas.line(vec2(260.0, y), vec2(520.0, y), 4.0, Color::WHITE.faded(0.2));
            canvas.text(
                format!("{curve:?}"),
                vec2(24.0, y),
                &TextStyle::new(20.0).align(Align::Left),
            );
        }
    }
}

fn main() -> retake::Result {
    Game::new("Easing").background(Color::hex(0x1b1638)).run(Race)
}
