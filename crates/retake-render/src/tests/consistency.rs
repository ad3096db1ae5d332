//! The pixels depend on the draw list and on nothing else.

use super::scenes::{frame, jumble, passes, showcase};
use super::{render, render_with};
use crate::CpuRenderer;
use fearless_simd::Level;
use retake_core::Workers;
use retake_core::draw::DrawList;

fn frames() -> impl Iterator<Item = DrawList> {
    let sizes = [[97, 75], [1, 1], [3, 70], [130, 2], [64, 64]];
    let scales = [1.0, 0.2, 6.0, 1e4];
    let jumbles = (0..60).map(move |seed| jumble(seed as u64, sizes[seed % 5], scales[seed % 4]));
    jumbles.chain([showcase([640, 480]), showcase([803, 555]), passes([403, 301]), passes([5, 3])])
}

/// Plain code, and each instruction set that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let levels = [
        Some(Level::fallback()),
        #[cfg(target_arch = "x86_64")]
        best.as_sse2().map(Level::Sse2),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        best.as_avx2().map(Level::Avx2),
        Some(best),
    ];
    levels.into_iter().flatten().collect()
}

#[test]
fn every_instruction_set_gives_the_same_pixels() {
    for (index, list) in frames().enumerate() {
        let expected = render(&list);
        for level in levels() {
            let mut renderer = CpuRenderer::new(Workers::new(1));
            renderer.level = level;
            assert!(render_with(&mut renderer, &list) == expected, "frame {index}, {level:?}");
        }
    }
}

#[test]
fn neither_threads_nor_earlier_frames_change_the_pixels() {
    let mut renderers = [1, 2, 7].map(|threads| CpuRenderer::new(Workers::new(threads)));
    for (index, list) in frames().enumerate() {
        let expected = render(&list);
        for renderer in &mut renderers {
            assert!(render_with(renderer, &list) == expected, "frame {index}");
        }
    }
}

#[test]
fn a_surface_with_no_area_is_left_alone() {
    for size in [[0, 0], [800, 0], [0, 600]] {
        let mut pixels = [7; 4];
        CpuRenderer::new(Workers::new(2)).render(&showcase(size), &mut pixels);
        assert_eq!(pixels, [7; 4]);
    }
}

#[test]
fn pixels_beyond_the_surface_are_left_alone() {
    let mut pixels = [7; 20];
    let list = frame([3, 1], |canvas| canvas.fill(retake_core::Color::BLUE));
    CpuRenderer::new(Workers::new(1)).render(&list, &mut pixels);
    assert_eq!(pixels[..3], [0xff00_00ff; 3]);
    assert_eq!(pixels[3..], [7; 17]);
}
