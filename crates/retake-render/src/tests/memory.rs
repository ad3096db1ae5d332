//! Memory stays small, whatever is drawn.

use super::render_with;
use super::scenes::{frame, passes, showcase};
use crate::CpuRenderer;
use allocation_counter::measure;
use retake_core::draw::{Align, TextStyle};
use retake_core::{Color, Vec2, Workers, vec2};

const MIB: u64 = 1 << 20;

#[test]
fn a_steady_frame_allocates_nothing() {
    for list in [showcase([640, 480]), passes([640, 480])] {
        let (mut renderer, mut pixels) = (CpuRenderer::new(Workers::new(1)), vec![0; 640 * 480]);
        renderer.render(&list, &mut pixels);
        assert_eq!(measure(|| renderer.render(&list, &mut pixels)).count_total, 0);
    }
}

#[test]
fn the_glyph_cache_is_bounded_and_text_survives_its_emptying() {
    let first =
        frame([120, 30], |canvas| canvas.text("Score 42", Vec2::ZERO, &TextStyle::new(20.0)));
    let mut renderer = CpuRenderer::new(Workers::new(1));
    let before = render_with(&mut renderer, &first);
    let letters: Vec<char> = ('!'..='~').chain('À'..='ž').chain('А'..='я').collect();
    let used = measure(|| {
        for size in 1..=200 {
            let list = frame([64, 64], |canvas| {
                for letter in letters.iter().cycle().skip(size * 50).take(50) {
                    canvas.text(letter, Vec2::ZERO, &TextStyle::new(size as f32));
                }
            });
            render_with(&mut renderer, &list);
        }
    });
    assert!(used.bytes_max < 8 * MIB, "{used:?}");
    assert!(render_with(&mut renderer, &first) == before);
}

#[test]
fn a_huge_glyph_costs_only_what_shows_of_it() {
    let style = TextStyle::new(1e6).align(Align::Center);
    let list = frame([200, 200], |canvas| canvas.text("I", vec2(100.0, 100.0), &style));
    let used = measure(|| assert!(super::render(&list).is_all(Color::WHITE)));
    assert!(used.bytes_max < MIB, "{used:?}");
}

#[test]
fn many_large_polygons_do_not_pile_up_masks() {
    let teeth: Vec<_> =
        (0..=32).map(|at| vec2(at as f32 * 16.0, (at % 2) as f32 * 512.0)).collect();
    let list = frame([512, 512], |canvas| (0..80).for_each(|_| canvas.polygon(&teeth, Color::RED)));
    let used = measure(|| drop(super::render(&list)));
    assert!(used.bytes_max < 8 * MIB, "{used:?}");
}
