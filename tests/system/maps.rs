//! Maps on the GPU renderer.

#[path = "../suite/maps/paving.rs"]
mod paving;

use paving::{ORIENTATIONS, paving};
use retake::prelude::*;
use tempfile::TempDir;

#[test]
fn no_seam_shows_on_the_gpu() {
    #[derive(Clone, Debug)]
    struct Paved(Map, f32);

    impl Scene for Paved {
        fn create(&mut self, world: &mut World) {
            world.set_map(self.0.clone());
            world.camera_mut().zoom = self.1;
            world.camera_mut().position = self.0.bounds().center() + vec2(0.3, 0.7) * self.1;
        }
    }

    let folder = TempDir::new().unwrap();
    let path = folder.path().join("frame.png");
    let args =
        ["--headless", "--renderer", "gpu", "--ticks", "1", "--screenshot", path.to_str().unwrap()];
    for orientation in ORIENTATIONS {
        let map = paving(orientation);
        for zoom in [0.37, 1.0, 1.3, 3.7] {
            Game::new("Paved").size(32, 20).args(&args).run(Paved(map.clone(), zoom)).unwrap();
            let picture = image::open(&path).unwrap().into_rgb8();
            assert!(picture.pixels().all(|it| it.0 == [0, 255, 0]), "{orientation:?}, zoom {zoom}");
        }
    }
}
