//! The sky, light and sound of each region, and the storm's wind, rain and lightning.

use crate::{lights::Lens, sounds};
use retake::actions::tween_with;
use retake::draw::Backdrop;
use retake::{Handle, prelude::*, sound::Bus};

/// From the start of one gust to the next.
const GUST_SECONDS: f32 = 6.0;

/// The values of the enum of this name in the editor.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Region {
    Shore,
    Cave,
    Storm,
    Tower,
}

/// A listener in each room.
#[derive(Clone, Debug)]
pub struct Weather {
    region: Region,
    wind: Option<Handle>,
}

/// From 0 to 1. It is calm for more than half of the time.
fn gust(world: &View) -> f32 {
    (-1.5 * math::sin(world.time() * math::TAU / GUST_SECONDS) - 0.3).clamp(0.0, 1.0)
}

/// In pixels a second.
pub fn headwind(world: &View) -> f32 {
    gust(world) * world.map().properties().number("gusts").unwrap_or(0.0)
}

impl Region {
    fn ambient(self) -> Color {
        Color::hex(match self {
            Self::Shore => 0xffffff,
            Self::Cave => 0x6a72a8,
            Self::Storm => 0xa8b0d4,
            Self::Tower => 0x74709c,
        })
    }

    /// How the names of its pictures and its music begin.
    fn files(self) -> &'static str {
        match self {
            Self::Shore => "beacon/shore",
            Self::Cave => "beacon/cave",
            Self::Storm | Self::Tower => "beacon/storm",
        }
    }

    fn add_backdrops(self, world: &mut World) {
        let layer = |name| Backdrop::new(world.image(&format!("{}-{name}.png", self.files())));
        // So far does the camera come down, from the top of the room to its foot.
        let descent = world.bounds().height - world.screen().height;
        let band = |name, top: f32, parallax: f32| {
            let top = vec2(0.0, top + descent * parallax);
            layer(name).at(top).parallax(parallax).repeating(true, false)
        };
        let [far, near] = match self {
            Self::Shore => {
                [band("far", 0.0, 0.04).moving(vec2(-3.0, 0.0)), band("near", 138.0, 0.25)]
            }
            Self::Cave => [band("far", -90.0, 0.1), band("near", -125.0, 0.2)],
            _ => [band("far", -25.0, 0.04).moving(vec2(-22.0, 0.0)), band("near", 100.0, 0.25)],
        };
        let sky = layer("sky").parallax(0.0);
        world.backdrops_mut().extend([sky, far, near]);
    }
}

fn draw_rain(canvas: &mut Canvas, world: &View) {
    let fallen = vec2(-110.0, 380.0) * world.time() - world.camera().position;
    canvas.tiled(&world.image("beacon/rain.png"), canvas.screen(), fallen);

    // Streaks across it show a gust.
    let color = Color::WHITE.faded(headwind(world) / 130.0);
    for streak in 0..18 {
        let streak = streak as f32;
        let across = (0.1234 * streak * streak + 1.1 * world.time()).fract();
        let y = 270.0 * (0.618 * streak).fract() + 5.0 * math::sin(9.0 * across);
        canvas.rect(Rect::new(480.0 - 540.0 * across, y, 30.0 + 2.0 * streak, 1.0), color);
    }
}

impl Weather {
    pub fn of(map: &Map) -> Self {
        let region = match map.properties().text("region") {
            Some("Cave") => Region::Cave,
            Some("Storm") => Region::Storm,
            Some("Tower") => Region::Tower,
            _ => Region::Shore,
        };
        Self { region, wind: None }
    }

    fn lightning(&self) -> impl Action + use<> {
        let light = |color, world: &mut World| world.set_ambient(color);
        let flash = tween_with(Color::WHITE, self.region.ambient(), 0.7, light);
        let thunder = run(|world| world.play(sounds::THUNDER.pan(world.random(-0.7..0.7))));
        wait(4.0).then(flash).then(thunder).then(wait(7.0)).forever()
    }

    /// The music and the buses are the whole game's, so each room sets them as it is entered.
    fn tune(&self, world: &mut World) {
        world.play_music(world.sound(&format!("{}.mid", self.region.files()))).fade(2.0);
        let is_indoors = matches!(self.region, Region::Cave | Region::Tower);
        world.bus(Bus::EFFECTS).reverb(if is_indoors { 0.45 } else { 0.0 });
        world.bus(sounds::OUTDOORS).low_pass(is_indoors.then_some(500.0));
    }
}

impl Scene for Weather {
    fn create(&mut self, world: &mut World) {
        self.region.add_backdrops(world);
        world.set_ambient(self.region.ambient());
        self.tune(world);
        match self.region {
            Region::Shore => sounds::start_surf(world),
            Region::Cave => sounds::start_drips(world),
            Region::Storm | Region::Tower => {
                world.schedule(None, sounds::RAIN);
                world.schedule(None, self.lightning());
                self.wind = Some(world.schedule(None, sounds::WIND));
            }
        }
        if self.region == Region::Storm {
            world.show(Overlay::Scene, draw_rain);
        }
    }

    fn uncovered(&mut self, world: &mut World) {
        // Once the lens is lit, its own music plays.
        if !world.actors::<Lens>().any(|(lens, _)| lens.is_reached) {
            self.tune(world);
        }
    }

    fn update(&mut self, world: &mut World) {
        let Some(wind) = self.wind else { return };
        let gust = gust(world);
        world.steer(wind).volume(0.1 + 0.3 * gust).pitch(0.8 + 0.8 * gust).pan(0.5 - gust);
    }
}
