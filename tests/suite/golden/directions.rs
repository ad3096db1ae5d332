//! Every action and easing, ties between actors, messages, the camera and the stack of scenes.

use retake::{Checksum, actions::*, draw::Playback, prelude::*};

const EASES: [Ease; 22] = {
    use Ease::*;
    [
        Linear,
        InSine,
        OutSine,
        InOutSine,
        InQuad,
        OutQuad,
        InOutQuad,
        InCubic,
        OutCubic,
        InOutCubic,
        InExpo,
        OutExpo,
        InOutExpo,
        InBack,
        OutBack,
        InOutBack,
        InElastic,
        OutElastic,
        InOutElastic,
        InBounce,
        OutBounce,
        InOutBounce,
    ]
};

#[derive(Clone, Debug, Default)]
struct Dancer {
    glow: f32,
    heard: u32,
}

impl Dancer {
    fn shed(&mut self, body: &mut Body, world: &mut World) {
        let spark = world.spawn(Dancer::default(), Body::circle(2.0).at(body.position));
        world.schedule(spark, follow(body.id(), 30.0).or(wait(0.4)).then(remove()));
    }
}

impl Actor for Dancer {
    fn hear(&mut self, _: &mut Body, message: &Message, _: &mut World) {
        self.heard = self.heard.wrapping_mul(3) ^ message.get::<u32>().unwrap_or(&0);
    }

    fn removed(&mut self, body: &mut Body, world: &mut World) {
        world.publish(body.position.x as u32);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.glow).add(self.heard);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rehearsal {
    cast: Vec<ActorId>,
}

impl Scene for Rehearsal {
    fn create(&mut self, world: &mut World) {
        let sheet = Sheet::grid(&world.image("tiles.png"), 16, 16);
        let sheet = sheet.clip("idle", 0..3, 7.0).playback("idle", Playback::PingPong);
        let sheet = sheet.clip("bow", [3, 1], 5.0).playback("bow", Playback::Once);
        for (ease, row) in EASES.into_iter().zip(1u8..) {
            let (row, seconds) = (f32::from(row), world.random(0.1..0.9));
            let id = world
                .spawn(Dancer::default(), Body::sprite(sheet.clone()).at(vec2(9.0, 10.0 * row)));
            let out = move_by(vec2(90.0, row), seconds).ease(ease).and(turn_by(row, 0.3));
            let show = scale_to(2.0, 0.2).then(scale_by(0.4, 0.25)).and(fade_to(0.2, seconds));
            let tint =
                tint_to(Color::hsv(16.0 * row, 1.0, 1.0), 0.3).then(tint_by(Color::GRAY, 0.1));
            let glow = tween(|dancer: &mut Dancer| &mut dancer.glow, row, 0.35).ease(ease);
            let back =
                move_to(vec2(9.0, 9.0 * row), 0.5).and(turn_to(-1.0, 0.2)).and(fade_by(0.5, 0.1));
            let bow = play_clip("bow").then(blink(2, 0.2)).then(call(Dancer::shed).repeat(2));
            world.schedule(id, out.then(show).then(tint.or(glow)).then(back).then(bow).forever());
            self.cast.push(id);
        }
        let zoom = tween_with(1.0, 1.5, 2.0, |zoom, world| world.camera_mut().zoom = zoom);
        world.schedule(None, when(|world| world.tick() > 50, zoom));
        world.schedule(None, while_true(|world| world.time() < 4.0, every(0.7, publish(5u32))));
        world.attach(self.cast[1], self.cast[0], vec2(5.0, -3.0));
        let camera = world.camera_mut();
        (camera.smoothing, camera.dead_zone) = (0.2, vec2(12.0, 8.0));
        camera.follow(self.cast[4]);
    }

    fn input(&mut self, world: &mut World) {
        match world.tick() {
            90 => world.stow(self.cast[2], self.cast[3]),
            140 => world.bring_out(self.cast[2], vec2(200.0, 30.0)),
            180 => world.cancel_actions(self.cast[5]),
            220 => world.pause(),
            240 => world.resume(),
            300 => {
                world.carry(self.cast[0]);
                world.push(Interval).fade(0.3);
            }
            500 => world.remove(self.cast[3]),
            700 => _ = world.go(Rehearsal::default()),
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
struct Interval;

impl Scene for Interval {
    fn create(&mut self, world: &mut World) {
        world.schedule(None, until(|world| world.time() >= 1.0).then(run(|world| _ = world.pop())));
    }
}
