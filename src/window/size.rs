//! How large a new window is.

use crate::{Game, Vec2, vec2};
use winit::dpi::{LogicalSize, PhysicalSize};

/// A small game's window is enlarged by whole steps until it is about this large.
const COMFORTABLE: Vec2 = vec2(1000.0, 750.0);
/// The most of the desktop that a new window takes, each way.
const MOST_OF_DESKTOP: f32 = 0.92;

#[derive(Clone, Copy)]
pub(super) struct Sizing {
    screen: Vec2,
    is_whole: bool,
}

impl Sizing {
    pub fn of(game: &Game) -> Self {
        Self { screen: game.setup.screen, is_whole: game.pixel_perfect }
    }

    /// The size on a desktop that has `density` of its own pixels to a logical one.
    pub fn on(self, desktop: Option<PhysicalSize<u32>>, density: f64) -> LogicalSize<f64> {
        let desktop = desktop.map(|size| Vec2::from(<[f32; 2]>::from(size)));
        let desktop = desktop.filter(|size| size.x * size.y > 0.0);
        let fits = |room: Vec2| (room.x / self.screen.x).min(room.y / self.screen.y);
        let wanted = fits(COMFORTABLE).floor().max(1.0) * density as f32;
        let scale = desktop.map_or(wanted, |desktop| match fits(desktop) >= wanted {
            true => wanted,
            false => fits(desktop * MOST_OF_DESKTOP),
        });
        let scale = if self.is_whole && scale >= 1.0 { scale.floor() } else { scale };
        // Wayland has only whole logical pixels, and one too few would cost a whole step of scale.
        let logical =
            |side: f32| (f64::from((side * scale).round()) / density - 0.01).ceil().max(1.0);
        LogicalSize::new(logical(self.screen.x), logical(self.screen.y))
    }
}

#[test]
fn a_window_looks_the_same_size_at_every_scale_and_keeps_its_whole_pixels() {
    let (screen, desktop) = (vec2(320.0, 180.0), Some([3840, 2160].into()));
    for density in [1.0, 1.1, 1.25, 1.5, 1.75, 2.0] {
        let smooth = Sizing { screen, is_whole: false }.on(desktop, density);
        assert_eq!(smooth, LogicalSize::new(960.0, 540.0), "{density}");
        let whole = Sizing { screen, is_whole: true }.on(desktop, density);
        let pixels = whole.to_physical::<u32>(density);
        assert!(pixels.width % 320 < 2 && pixels.height % 180 < 2, "{density}: {pixels:?}");
    }
    let large = Sizing { screen: vec2(1920.0, 1080.0), is_whole: false };
    assert_eq!(large.on(Some([2000, 2000].into()), 2.0).width, 920.0);
}
