//! The pixels depend on the draw list and on nothing else.

use super::scenes::{ball, frame, jumble, passes, showcase};
use super::{Picture, render, render_with};
use crate::CpuRenderer;
use fearless_simd::Level;
use retake_core::draw::{Blend, DrawList, Image, Item, Quad, Run};
use retake_core::{Color, Dice, Rect, Transform, Workers, vec2};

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

/// Paints each quad in a call of its own, so that none is hidden, and a dot as any other shape.
fn one_by_one(list: &DrawList) -> Picture {
    let (mut renderer, mut single) = (CpuRenderer::new(Workers::new(1)), DrawList::default());
    Picture::new(list.size, |pixels| {
        pixels.fill(list.clear);
        for Run { item, clip } in &list.runs {
            let Item::Quads(quads, texture) = item else { panic!("only quads") };
            for &quad in &list.quads[quads.clone()] {
                single.reset(list.size, 0);
                single.quads.push(Quad { style: quad.style & !Quad::DOT, ..quad });
                single.runs.push(Run { item: Item::Quads(0..1, texture.clone()), clip: *clip });
                renderer.render_over(&single, pixels);
            }
        }
    })
}

pub(super) fn assert_at_every_level(list: &DrawList, expected: &Picture) {
    for level in levels() {
        let mut renderer = CpuRenderer::new(Workers::new(1));
        renderer.level = level;
        assert!(render_with(&mut renderer, list) == *expected, "{level:?}");
    }
}

#[test]
fn leaving_out_what_a_crowd_hides_changes_no_pixel() {
    let sheet = Image::from_fn(70, 101, |x, y| {
        Color::rgba(
            3 * x as u8,
            2 * y as u8,
            90,
            [255, 255, 255, 254, 0][(x / 5 + y / 7) as usize % 5],
        )
    });
    let images = [ball(), sheet.crop(3, 37, 41, 64), sheet.crop(49, 0, 21, 33), sheet];
    for seed in 0..4 {
        let dice = Dice::new(seed);
        let list = frame([131, 75], |canvas| {
            for _ in 0..500 {
                let (image, at) =
                    (dice.pick(&images), vec2(dice.random(-20.0..150.0), dice.random(-20.0..95.0)));
                let place = Transform::at(at);
                match dice.random(0..14) {
                    0 => canvas.image(image, place.turned(at.x)),
                    1 => canvas.image(image, place.scaled(0.7)),
                    2 => canvas.image(image, place.flipped_x()),
                    3 => canvas.circle(at, 25.0, Color::RED.faded(0.5)),
                    4 => canvas.tinted(Color::CYAN, |canvas| canvas.image(image, at)),
                    5 => canvas.tinted(Color::WHITE.faded(0.9), |canvas| canvas.image(image, at)),
                    6 => canvas.blended(Blend::Add, |canvas| canvas.image(image, at)),
                    7 => canvas.clipped(Rect::centered(at, vec2(19.0, 13.0)), |canvas| {
                        canvas.image(image, at)
                    }),
                    _ => canvas.image(image, at),
                }
            }
        });
        assert_at_every_level(&list, &one_by_one(&list));
    }
}

#[test]
fn a_run_of_dots_has_the_pixels_of_as_many_rounded_boxes() {
    for (seed, largest, blend) in
        [(1, 1.4, Blend::Add), (2, 3.5, Blend::Alpha), (3, 7.5, Blend::Add), (4, 5.0, Blend::Alpha)]
    {
        let dice = Dice::new(seed);
        let mut list = frame([67, 70], |canvas| {
            canvas.clipped(Rect::new(3.0, 2.0, 64.0, 65.0), |canvas| {
                canvas.blended(blend, |canvas| {
                    for _ in 0..300 {
                        let at = vec2(dice.random(-5.0..72.0), dice.random(-5.0..75.0));
                        canvas.circle(
                            at,
                            dice.random(0.5..largest),
                            Color::hsv(at.x, 1.0, 1.0).faded(0.2),
                        );
                    }
                })
            });
        });
        list.quads.iter_mut().for_each(|quad| quad.style |= Quad::DOT);
        assert_at_every_level(&list, &one_by_one(&list));
    }
}
