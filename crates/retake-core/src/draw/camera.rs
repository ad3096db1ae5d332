//! Which part of the world shows.

use crate::{ActorId, Checksum, Dice, Rect, Transform, Vec2, math, vec2};

/// How many times a second a shaking camera changes direction.
const SHAKE_RATE: f32 = 30.0;

/// A scene's view of its world. To begin with, the world and the screen coincide.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world at the centre of the screen.
    pub position: Vec2,
    /// 2 shows everything twice as large. It must be above zero.
    pub zoom: f32,
    /// The size of a box in the middle of the view, in which a followed actor moves freely.
    pub dead_zone: Vec2,
    /// About how many seconds it lags behind a followed actor; 0 keeps up exactly.
    pub smoothing: f32,
    /// The view stays inside this. If it is too small for the view, it is centred.
    pub bounds: Option<Rect>,
    screen: Vec2,
    target: Option<ActorId>,
    /// Whether the next move is a cut, with no smoothing or gliding.
    cut: bool,
    /// The position and zoom as this tick began.
    previous: (Vec2, f32),
    shake: Shake,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shake {
    pixels: f32,
    seconds: f32,
    seconds_left: f32,
}

impl Shake {
    fn strength(self) -> f32 {
        if self.seconds_left > 0.0 { self.pixels * self.seconds_left / self.seconds } else { 0.0 }
    }
}

impl Camera {
    pub(crate) fn new(screen: Vec2) -> Self {
        Self {
            position: screen / 2.0,
            zoom: 1.0,
            dead_zone: Vec2::ZERO,
            smoothing: 0.0,
            bounds: None,
            screen,
            target: None,
            cut: true,
            previous: (screen / 2.0, 1.0),
            shake: Shake::default(),
        }
    }

    /// Follows an actor, or with `None` stays where it is.
    pub fn follow(&mut self, target: impl Into<Option<ActorId>>) {
        self.target = target.into();
    }

    /// Jumps to a position without gliding there.
    pub fn teleport(&mut self, position: Vec2) {
        (self.position, self.previous.0) = (position, position);
    }

    /// Shakes the picture by up to so many pixels, dying away over `seconds`. It changes nothing
    /// but the picture. A stronger shake in progress goes on.
    pub fn shake(&mut self, pixels: f32, seconds: f32) {
        if pixels >= self.shake.strength() && (pixels * seconds).is_finite() {
            self.shake = Shake { pixels, seconds, seconds_left: seconds };
        }
    }

    /// The point of the world that is under a point of the screen, such as the pointer.
    pub fn to_world(&self, on_screen: Vec2) -> Vec2 {
        self.position + (on_screen - self.screen / 2.0) / self.zoom
    }

    /// Where a point of the world is on the screen.
    pub fn to_screen(&self, in_world: Vec2) -> Vec2 {
        (in_world - self.position) * self.zoom + self.screen / 2.0
    }

    /// The part of the world that shows.
    pub fn visible_area(&self) -> Rect {
        Rect::centered(self.position, self.screen / self.zoom)
    }

    pub(crate) fn target(&self) -> Option<ActorId> {
        self.target
    }

    pub(crate) fn begin_tick(&mut self, dt: f32) {
        self.previous = (self.position, self.zoom);
        self.shake.seconds_left -= dt;
    }

    /// Moves toward the target, which is at `goal`, and then within bounds.
    pub(crate) fn end_tick(&mut self, goal: Option<Vec2>, dt: f32) {
        if let Some(goal) = goal {
            let slack = if self.cut { Vec2::ZERO } else { self.dead_zone };
            let wanted = Rect::centered(goal, slack).clamp(self.position);
            let eased = self.smoothing > 0.0 && !self.cut;
            let share = if eased { 1.0 - math::exp(-dt / self.smoothing) } else { 1.0 };
            self.position = self.position.lerp(wanted, share);
        }
        if let Some(bounds) = self.bounds {
            let room = (bounds.size() - self.visible_area().size()).max(Vec2::ZERO);
            self.position = Rect::centered(bounds.center(), room).clamp(self.position);
        }
        let jump = self.position.distance_to(self.previous.0) * self.zoom;
        if std::mem::take(&mut self.cut) || jump > self.screen.x.min(self.screen.y) / 2.0 {
            self.previous = (self.position, self.zoom);
        }
    }

    /// The camera as a frame sees it: between two ticks, and shaken.
    pub(crate) fn at_frame(&self, fraction: f32) -> Self {
        let zoom = math::lerp(self.previous.1, self.zoom, fraction);
        let jolt = Dice::new((self.shake.seconds_left * SHAKE_RATE) as u64);
        let jolt = vec2(jolt.random(-1.0..1.0), jolt.random(-1.0..1.0)) * self.shake.strength();
        let position = self.previous.0.lerp(self.position, fraction) + jolt / zoom;
        Self { position, zoom, ..self.clone() }
    }

    /// From the world to the screen.
    pub(crate) fn transform(&self) -> Transform {
        Transform::at(self.to_screen(Vec2::ZERO)).scaled(self.zoom)
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.position).add(self.zoom);
    }
}
