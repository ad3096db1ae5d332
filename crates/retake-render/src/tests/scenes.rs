//! Frames for the tests of both renderers.

use retake_core::draw::{
    Align, Blend, Canvas, DrawList, Filter, Gradient, Image, Shader, TextStyle, Vertex, Viewport,
};
use retake_core::{Color, Dice, Rect, Transform, Vec2, vec2};
use retake_loop::Stats;

pub const NIGHT: Color = Color::hex(0x182033);

/// A frame on a black surface of the screen's own size.
pub fn frame(size: [u32; 2], draw: impl FnOnce(&mut Canvas)) -> DrawList {
    frame_in(vec2(size[0] as f32, size[1] as f32), size, Color::BLACK, draw)
}

/// A frame whose screen is fitted to its surface.
pub fn frame_in(
    screen: Vec2,
    surface: [u32; 2],
    clear: Color,
    draw: impl FnOnce(&mut Canvas),
) -> DrawList {
    let (mut list, viewport) = (DrawList::default(), Viewport::fit(screen, surface, false));
    draw(&mut list.begin(viewport, clear, Filter::Linear, &Stats::default()));
    list
}

/// A ball that fades out toward its edge.
pub fn ball() -> Image {
    Image::from_fn(32, 32, |x, y| {
        let distance = vec2(x as f32 - 15.5, y as f32 - 15.5).length();
        Color::rgb(8 * x as u8, 8 * y as u8, 255).faded(((16.0 - distance) / 4.0).clamp(0.0, 1.0))
    })
}

fn ship() -> Image {
    let rows = ["r..w....", "rr.ww...", ".bbbbbw.", "ybbccbbw", ".bbbbbw.", "rr.ww...", "r......."];
    let (red, blue, white) = (Color::RED, Color::hex(0x4060e0), Color::WHITE);
    let palette = [('r', red), ('b', blue), ('w', white), ('c', Color::CYAN), ('y', Color::YELLOW)];
    Image::from_rows(&rows, &palette)
}

fn checks() -> Image {
    let color = |x, y| Color::hsv(x as f32 * 15.0, 0.7, [1.0, 0.5][(x / 4 + y / 4) as usize % 2]);
    Image::from_fn(24, 16, color)
}

/// A little of everything, on a screen of 640 x 480.
pub fn showcase(surface: [u32; 2]) -> DrawList {
    frame_in(vec2(640.0, 480.0), surface, Color::BLACK, |canvas| {
        canvas.fill(NIGHT);
        show_shapes(canvas);
        canvas.transformed(vec2(0.0, 170.0), show_pictures);
        canvas.transformed(vec2(0.0, 310.0), show_text);
    })
}

fn show_shapes(canvas: &mut Canvas) {
    canvas.rect(Rect::new(10.0, 10.0, 60.0, 40.0), Color::ORANGE);
    canvas.rect(Rect::new(40.0, 30.0, 60.0, 40.0), Color::CYAN.faded(0.5));
    canvas.rect(Rect::new(110.0, 10.0, 50.0, 60.0), Color::WHITE.outline(1.0));
    canvas.rounded_rect(Rect::new(170.0, 10.0, 90.0, 60.0), 14.0, Color::PURPLE);
    canvas.rounded_rect(Rect::new(170.0, 10.0, 90.0, 60.0), 14.0, Color::PINK.outline(3.0));
    canvas.circle(vec2(300.0, 40.0), 30.0, Color::GREEN.outline(2.0));
    for step in 0..8 {
        let size = step as f32;
        canvas.circle(vec2(345.0 + size * (6.0 + size), 20.0), 0.4 + size, Color::YELLOW);
        let (hub, spoke) = (vec2(15.0, 85.0), Vec2::from_angle(size * 0.21) * 75.0);
        canvas.line(hub + spoke * 0.2, hub + spoke, 0.5 + size / 2.0, Color::WHITE);
    }
    canvas.transformed(Transform::at(vec2(385.0, 55.0)).stretched(vec2(3.0, 1.0)), |canvas| {
        canvas.circle(Vec2::ZERO, 14.0, Color::BROWN);
        canvas.circle(Vec2::ZERO, 14.0, Color::WHITE.outline(2.0));
    });
    canvas.transformed(Transform::at(vec2(490.0, 42.0)).turned(0.4), |canvas| {
        canvas.rect(Rect::centered(Vec2::ZERO, vec2(60.0, 36.0)), Color::RED);
    });
    canvas.blended(Blend::Add, |canvas| {
        for (third, color) in [(0.0, Color::RED), (2.1, Color::GREEN), (4.2, Color::BLUE)] {
            canvas.circle(vec2(585.0, 45.0) + Vec2::from_angle(third) * 14.0, 25.0, color);
        }
    });

    let star = |x: f32| {
        [0.0, 1.0, 2.0, 3.0, 4.0]
            .map(|point: f32| vec2(x, 125.0) + Vec2::from_angle(point * 2.513 - 1.571) * 40.0)
    };
    canvas.polygon(&star(150.0), Color::YELLOW);
    canvas.polygon(&star(240.0), Color::CYAN.faded(0.6).outline(5.0));
    canvas.polygon(&star(330.0), Color::WHITE.outline(1.0));
    let wave = |x: f32| vec2(385.0 + x, 115.0 + 22.0 * Vec2::from_angle(x / 18.0).y);
    let points: Vec<_> = (0..120).map(|step| wave(2.0 * step as f32)).collect();
    canvas.polyline(&points, 1.5, Color::GREEN);
    canvas.transformed(vec2(0.0, 20.0), |canvas| canvas.polyline(&points, 6.0, Color::PINK));
}

fn show_pictures(canvas: &mut Canvas) {
    let (ball, ship, checks) = (ball(), ship(), checks());
    let at = |x: f32, y: f32| Transform::at(vec2(x, y));
    canvas.image(&ball, at(26.0, 30.0));
    canvas.image(&ball, at(80.0, 30.0).scaled(1.9));
    canvas.image(&ball, at(125.0, 30.0).scaled(0.4).flipped_y());
    canvas.tinted(Color::ORANGE.faded(0.7), |canvas| canvas.image(&ball, at(160.0, 30.0)));
    canvas.image(&ship, at(210.0, 30.0).scaled(6.0));
    canvas.image(&ship, at(270.0, 30.0).scaled(5.5).flipped_x());
    canvas.image(&ship, at(335.0, 30.0).scaled(6.0).turned(-0.6));
    canvas.image(&checks, at(410.0, 30.0).scaled(2.5).turned(0.3));
    canvas.image(&checks.crop(4, 4, 12, 8), at(490.0, 30.0).scaled(5.0).flipped_x());
    canvas.blended(Blend::Add, |canvas| {
        (0..4).for_each(|step| canvas.image(&ball, at(555.0 + 17.0 * step as f32, 30.0)));
    });

    let rows = [".wwww.", "wbbbbw", "wbccbw", "wbccbw", "wbbbbw", ".wwww."];
    let palette = [('w', Color::WHITE), ('b', Color::BLUE), ('c', Color::hex(0x203060))];
    canvas.nine_slice(&Image::from_rows(&rows, &palette), Rect::new(10.0, 75.0, 150.0, 50.0), 2);
    canvas.tiled(&checks, Rect::new(175.0, 75.0, 150.0, 50.0), vec2(3.3, 1.7));
    canvas.clipped(Rect::new(340.0, 75.0, 120.0, 50.0), |canvas| {
        canvas.circle(vec2(400.0, 100.0), 55.0, Color::GRAY);
        canvas.text("clipped text", vec2(330.0, 100.0), &TextStyle::new(28.0));
    });
}

fn show_text(canvas: &mut Canvas) {
    let title = TextStyle::new(44.0).bold().color(Color::YELLOW);
    canvas.text("AVATAR Wave", vec2(10.0, 0.0), &title);
    let words = "The quick brown fox jumps over the lazy dog. Γειά σου, Привет, déjà vu, 猫!";
    canvas.text(words, vec2(10.0, 62.0), &TextStyle::new(14.0).wrap(190.0));
    canvas.text(words, vec2(300.0, 62.0), &TextStyle::new(14.0).wrap(170.0).align(Align::Top));
    canvas.text(words, vec2(10.0, 148.0), &TextStyle::new(9.0));
    let turned = Transform::at(vec2(440.0, 60.0)).turned(-0.5);
    canvas.text("Turned", turned, &TextStyle::new(30.0).align(Align::Center).color(Color::CYAN));
    let huge = TextStyle::new(200.0).color(Color::PINK.faded(0.8));
    canvas.text("g", vec2(505.0, -110.0), &huge);
}

/// The showcase's pictures and shapes again, through each kind of pass.
pub fn passes(surface: [u32; 2]) -> DrawList {
    let shaders = [
        Shader::crt(),
        Shader::bloom(14.0),
        Shader::wave(5.0).then(Shader::vignette()),
        Shader::shock_wave(vec2(300.0, 40.0)).with("radius", 90.0),
        Shader::dissolve(0.4),
        Shader::new(|pixel| pixel.color() * (pixel.position() / 99.0).length().pow(-0.7)),
    ];
    frame_in(vec2(640.0, 480.0), surface, NIGHT, |canvas| {
        for (row, shader) in (0..).zip(&shaders) {
            canvas.transformed(vec2(0.0, 70.0 * row as f32), |canvas| {
                canvas.shaded(shader, show_pictures)
            });
        }
        let glow = Gradient::radial(vec2(320.0, 240.0), 200.0, &[Color::WHITE, Color::BLUE]);
        canvas
            .stencil(show_shapes, |canvas| canvas.group(Blend::Screen, |canvas| canvas.fill(glow)));
        let corner = |x, y| Vertex::at(vec2(x, y)).uv(vec2(x, y) / 600.0);
        canvas.blended(Blend::Multiply, |canvas| {
            canvas.textured_triangles(
                &checks(),
                &[[corner(9.0, 300.0), corner(600.0, 200.0), corner(400.0, 470.0)]],
            );
            canvas.circle(vec2(99.0, 99.0), 70.0, Color::PINK);
        });
    })
}

/// Things of every kind, thrown over and beyond a surface, with their sizes times `scale`.
pub fn jumble(seed: u64, size: [u32; 2], scale: f32) -> DrawList {
    let (dice, images) = (Dice::new(seed), [ball(), ship(), checks(), ball().crop(9, 9, 1, 5)]);
    let point = || size.map(|side| dice.random(-20.0..side as f32 + 20.0)).into();
    let length = || dice.random(0.1..30.0) * scale;
    frame(size, |canvas| {
        for _ in 0..60 {
            let color = Color::hsv(dice.random(0.0..360.0), 0.6, 1.0);
            let color = color.faded(*dice.pick(&[1.0, 1.0, 0.5]));
            let paint = *dice.pick(&[color.into(), color.outline(length() / 4.0)]);
            let angle = *dice.pick(&[0.0, dice.random(0.0..6.3)]);
            let stretch = vec2(dice.random(-3.0..3.0), dice.random(-3.0..3.0));
            let stretch = *dice.pick(&[Vec2::ONE, Vec2::ONE * stretch.x, stretch]);
            let place = Transform::at(point()).turned(angle).stretched(stretch);
            let rect = Rect::centered(Vec2::ZERO, vec2(length(), length()));
            let corners = [0; 4].map(|_| vec2(length() - length(), length() - length()));
            let draw = |canvas: &mut Canvas| match dice.random(0..8) {
                0 => canvas.rect(rect, paint),
                1 => canvas.rounded_rect(rect, length(), paint),
                2 => canvas.line(corners[0], corners[1], length() / 5.0, color),
                3 => canvas.polygon(&corners, paint),
                4 => canvas.text("Rég猫", Vec2::ZERO, &TextStyle::new(length()).color(color)),
                _ => canvas.tinted(*dice.pick(&[Color::WHITE, color]), |canvas| {
                    canvas.image(dice.pick(&images), Transform::at(Vec2::ZERO).scaled(scale));
                }),
            };
            let blend = *dice.pick(&[Blend::Alpha, Blend::Alpha, Blend::Add]);
            let clip = *dice.pick(&[canvas.screen(), Rect::between(point(), point())]);
            canvas.clipped(clip, |canvas| {
                canvas.blended(blend, |canvas| canvas.transformed(place, draw));
            });
        }
    })
}
