//! The GPU renderer, on whatever driver the machine has; a software one will do.

#[path = "../src/tests/effects/mod.rs"]
mod effects;
#[path = "../src/tests/picture.rs"]
mod picture;
#[path = "../src/tests/promises.rs"]
mod promises;
#[path = "../src/tests/scenes.rs"]
mod scenes;

use picture::{Picture, solid};
use retake_core::draw::{DrawList, Image, MAX_IMAGE_SIDE, TextStyle};
use retake_core::{Color, Rect, Vec2, Workers, vec2};
use retake_render::{CpuRenderer, Drivers, GpuError, GpuRenderer};
use scenes::{frame, jumble, passes, showcase};
use std::cell::RefCell;

/// How far a channel may be from the CPU renderer's, out of 255.
const TOLERANCE: u8 = 4;
/// One pixel in this many may be further off: at the border between two texels of turned pixel
/// art, either may show.
const PIXELS_PER_STRAY: usize = 5000;

fn open() -> GpuRenderer {
    GpuRenderer::offscreen(Drivers::Any).expect("these tests need an OpenGL driver")
}

fn render(list: &DrawList) -> Picture {
    thread_local!(static RENDERER: RefCell<GpuRenderer> = RefCell::new(open()));
    RENDERER.with_borrow_mut(|renderer| render_with(renderer, list))
}

fn render_with(renderer: &mut GpuRenderer, list: &DrawList) -> Picture {
    Picture::new(list.size, |pixels| renderer.render(list, pixels).unwrap())
}

fn plain(side: u32, color: Color) -> Image {
    Image::from_fn(side, side, |_, _| color)
}

#[test]
fn the_picture_agrees_with_the_cpu_renderers() {
    let mut cpu = CpuRenderer::new(Workers::new(1));
    let jumbles = (0..30).map(|seed| jumble(seed, [211, 157], [1.0, 0.3, 4.0][seed as usize % 3]));
    for (index, list) in [[640, 480], [1003, 711], [200, 150]]
        .map(showcase)
        .into_iter()
        .chain(jumbles)
        .chain([crowd()])
        .chain([[640, 480], [903, 611]].map(passes))
        .enumerate()
    {
        let expected = Picture::new(list.size, |pixels| cpu.render(&list, pixels));
        let strays = render(&list).differences(&expected).filter(|&by| by > TOLERANCE).count();
        assert!(strays <= expected.pixels.len() / PIXELS_PER_STRAY, "frame {index}: {strays}");
    }
}

/// Enough sprites at their own size to be drawn by the simpler program, and then some that are not.
fn crowd() -> DrawList {
    let images = [scenes::ball().crop(3, 5, 24, 27), scenes::ball()];
    frame([400, 300], |canvas| {
        for number in 0..600u16 {
            let at = vec2(f32::from(number * 37 % 421) - 9.0, f32::from(number * 53 % 317) - 9.0);
            let place =
                retake_core::Transform::at(at).scaled(if number == 599 { 2.0 } else { 1.0 });
            let tint = Color::rgba(255, number as u8, 200, 255 - number as u8 % 3 * 40);
            canvas.tinted(tint, |canvas| canvas.image(&images[usize::from(number / 300)], place));
        }
    })
}

#[test]
fn images_on_several_pages_keep_their_order() {
    let color = |index: u32| Color::rgb(index as u8 * 6, 99, 0);
    let images: Vec<_> =
        (0..40).map(|at| plain([500, 500, 500, 3, 600][at as usize % 5], color(at))).collect();
    let picture = render(&frame([40, 4], |canvas| {
        for (x, image) in images.iter().enumerate() {
            canvas.image_in(image, Rect::new(x as f32, 0.0, 40.0, 4.0));
        }
    }));
    assert!((0..40).all(|x| picture.at(x as usize, 2) == solid(color(x))));
}

#[test]
fn dropped_images_give_their_room_back() {
    let mut renderer = open();
    for index in 0..60 {
        let color = Color::rgb(index, 0, 200);
        let image = plain([512, 512, 700][usize::from(index) % 3], color);
        let list = frame([8, 8], |canvas| canvas.image(&image, Vec2::ZERO));
        assert!(render_with(&mut renderer, &list).is_all(color));
        assert!(renderer.resident_texels() <= 2048 * 2048 + 700 * 700);
    }
}

#[test]
fn text_is_the_same_after_thousands_of_other_glyphs() {
    let line = |size: f32| {
        frame([900, 60], |canvas| {
            canvas.text("ABCDEFGHIJKLMNO", vec2(0.0, -9.0), &TextStyle::new(size))
        })
    };
    let before = render(&line(20.0));
    (1..=200).for_each(|size| drop(render(&line(size as f32))));
    assert!(render(&line(20.0)) == before);
}

#[test]
fn the_widest_image_draws() {
    let color = |x, _| if x < MAX_IMAGE_SIDE - 8 { Color::RED } else { Color::GREEN };
    let image = Image::from_fn(MAX_IMAGE_SIDE, 16, color);
    let list = frame([8, 8], |canvas| canvas.image(&image, vec2(8.0 - image.size().x / 2.0, 0.0)));
    assert!(render(&list).is_all(Color::GREEN));
}

#[test]
fn a_surface_beyond_the_limit_is_an_error_that_names_it() {
    let mut renderer = open();
    let error = renderer.render(&frame([100_000, 1], |_| {}), &mut vec![0; 100_000]).unwrap_err();
    let GpuError::TooLarge { limit, .. } = error else { panic!("{error}") };
    assert!(
        error.to_string().contains("100000 x 1") && error.to_string().contains(&limit.to_string())
    );
    assert!(render_with(&mut renderer, &frame([2, 2], |_| {})).is_all(Color::BLACK));
}

#[test]
fn a_surface_with_no_area_is_no_error() {
    assert_eq!(open().render(&showcase([800, 0]), &mut []), Ok(()));
}

#[test]
fn presenting_with_no_window_is_an_error() {
    assert!(open().present(&showcase([8, 8])).unwrap_err().to_string().contains("no window"));
}

#[test]
fn an_error_of_the_driver_is_an_error_from_then_on() {
    let (mut renderer, list) = (open(), showcase([64, 48]));
    render_with(&mut renderer, &list);
    renderer.cause_driver_error().unwrap();
    for _ in 0..2 {
        let outcome = renderer.render(&list, &mut [0; 64 * 48]);
        assert!(matches!(outcome, Err(GpuError::Failed(_))), "{outcome:?}");
    }
}

#[test]
fn two_renderers_on_one_thread_keep_their_own_images() {
    let mut renderers = [Color::RED, Color::GREEN].map(|color| (open(), plain(8, color), color));
    for _ in 0..2 {
        for (renderer, image, color) in &mut renderers {
            let list = frame([4, 4], |canvas| canvas.image(image, Vec2::ZERO));
            assert!(render_with(renderer, &list).is_all(*color));
        }
    }
}

#[test]
fn asking_for_hardware_never_gives_a_software_driver() {
    match GpuRenderer::offscreen(Drivers::Hardware) {
        Ok(renderer) => assert!(!renderer.driver_name().contains("llvmpipe")),
        Err(error) => assert!(matches!(error, GpuError::NoHardware | GpuError::OnlySoftware(_))),
    }
}
