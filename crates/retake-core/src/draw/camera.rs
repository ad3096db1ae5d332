//! Which part of the world shows.

use crate::{ActorId, Checksum, Dice, Rect, Transform, Vec2, math, vec2};

/// A scene's view of its world. To begin with, the world and the screen coincide.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world at the centre of its area.
    pub position: Vec2,
    /// 2 shows everything twice as large. It must be above zero.
    pub zoom: f32,
    /// How far it is turned, in radians clockwise. The world then seems to turn the other way.
    pub angle: f32,
    /// The part of the screen that it draws on: all of it, to begin with.
    pub area: Rect,
    /// The size of a box in the middle of the view, in which a followed actor moves freely.
    pub dead_zone: Vec2,
    /// About how many seconds it lags behind a followed actor; 0 keeps up exactly.
    pub smoothing: f32,
    /// The view stays inside this. If it is too small for the view, it is centred.
    pub bounds: Option<Rect>,
    /// How many times a second a [shake](Self::shake) changes direction; 30 to begin with.
    pub shake_frequency: f32,
    /// How a shake dies away: evenly at 1, as to begin with; sooner above that; not at all at 0.
    pub shake_decay: f32,
    screen: Rect,
    target: Option<ActorId>,
    /// Whether the next move is a cut, with no smoothing or gliding.
    cut: bool,
    /// The position, zoom and angle as this tick began.
    previous: (Vec2, f32, f32),
    shake: Shake,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shake {
    pixels: f32,
    seconds: f32,
    seconds_left: f32,
}

impl Shake {
    fn strength(self, decay: f32) -> f32 {
        let left = self.seconds_left / self.seconds;
        if self.seconds_left > 0.0 { self.pixels * math::pow(left, decay.max(0.0)) } else { 0.0 }
    }
}

impl Camera {
    pub(crate) fn new(screen: Vec2) -> Self {
        let screen = Rect::between(Vec2::ZERO, screen);
        Self {
            position: screen.center(),
            zoom: 1.0,
            angle: 0.0,
            area: screen,
            dead_zone: Vec2::ZERO,
            smoothing: 0.0,
            bounds: None,
            shake_frequency: 30.0,
            shake_decay: 1.0,
            screen,
            target: None,
            cut: true,
            previous: (screen.center(), 1.0, 0.0),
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
        if pixels >= self.shake.strength(self.shake_decay) && (pixels * seconds).is_finite() {
            self.shake = Shake { pixels, seconds, seconds_left: seconds };
        }
    }

    /// The point of the world that is under a point of the screen, such as the pointer.
    pub fn to_world(&self, on_screen: Vec2) -> Vec2 {
        self.position + turned(on_screen - self.area.center(), self.angle) / self.zoom
    }

    /// Where a point of the world is on the screen.
    pub fn to_screen(&self, in_world: Vec2) -> Vec2 {
        turned(in_world - self.position, -self.angle) * self.zoom + self.area.center()
    }

    /// The part of the world that shows; if it is turned, the upright box round that.
    pub fn visible_area(&self) -> Rect {
        let (across, down) = (vec2(self.area.width, 0.0), vec2(0.0, self.area.height));
        let size = turned(across, self.angle).abs() + turned(down, self.angle).abs();
        Rect::centered(self.position, size / self.zoom)
    }

    pub(crate) fn target(&self) -> Option<ActorId> {
        self.target
    }

    /// Makes its next move a cut.
    pub(crate) fn cut(&mut self) {
        self.cut = true;
    }

    pub(crate) fn begin_tick(&mut self, dt: f32) {
        self.previous = (self.position, self.zoom, self.angle);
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
        if std::mem::take(&mut self.cut) || jump > self.area.width.min(self.area.height) / 2.0 {
            self.previous = (self.position, self.zoom, self.angle);
        }
    }

    /// The camera as a frame sees it: between two ticks, and shaken.
    pub(crate) fn at_frame(&self, fraction: f32) -> Self {
        let zoom = math::lerp(self.previous.1, self.zoom, fraction);
        let angle = self.angle - math::turn_between(self.previous.2, self.angle) * (1.0 - fraction);
        let jolt = Dice::new((self.shake.seconds_left * self.shake_frequency) as u64);
        let jolt = vec2(jolt.random(-1.0..1.0), jolt.random(-1.0..1.0));
        let jolt = jolt * self.shake.strength(self.shake_decay);
        let position = self.previous.0.lerp(self.position, fraction) + jolt / zoom;
        Self { position, zoom, angle, ..self.clone() }
    }

    /// From the world to the screen.
    pub(crate) fn transform(&self) -> Transform {
        Transform::at(self.to_screen(Vec2::ZERO)).scaled(self.zoom).turned(-self.angle)
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.position).add(self.zoom);
        if self.angle != 0.0 || self.area != self.screen {
            sum.add(self.angle).add(self.area);
        }
    }
}

/// Exactly the same for no angle, even if it is not finite.
fn turned(offset: Vec2, angle: f32) -> Vec2 {
    if angle == 0.0 { offset } else { offset.turned(angle) }
}
