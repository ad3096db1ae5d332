//! Shaders, lights, cameras and paintings in a game. Their arithmetic is tested with the renderers.

use crate::support::*;
use retake::actions::shade_to;
use retake::draw::shader::{Number, Rgba};
use retake::draw::{Blend, Light, Painting, Shader};
use retake::prelude::*;
use retake::testing::Playtest;

const CLAY: Color = Color::rgb(200, 100, 50);

fn on(background: Color) -> Playtest {
    game().size(200, 200).background(background).test(Empty)
}

#[track_caller]
fn assert_at(game: &mut Playtest, [x, y]: [u32; 2], wanted: [u8; 3]) {
    let Color { r, g, b, a } = game.picture().pixel(x, y);
    let is_near = [r, g, b].iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 4);
    assert!(is_near && a == 255, "({x}, {y}) is {:?}, not {wanted:?}", [r, g, b, a]);
}

/// Draws with a function, on the screen.
#[derive(Clone, Debug)]
struct Drawing(fn(&mut Canvas));

impl Scene for Drawing {
    const SHOWS_BENEATH: bool = true;

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        self.0(canvas);
    }
}

#[test]
fn a_screen_shader_covers_the_scenes_above_and_is_tweened_and_rewound() {
    let mut game = on(CLAY);
    game.keep_history().act(|world| {
        world.set_shader(Shader::grayscale());
        world.schedule(None, shade_to("amount", 0.0, 1.0));
    });
    assert_at(&mut game, [0, 0], [124; 3]);
    assert_at(game.run(30), [199, 199], [162, 112, 87]);
    let mut covered = game.clone();
    assert_at(game.run(30), [0, 0], [200, 100, 50]);
    assert_at(game.seek(30), [0, 0], [162, 112, 87]);
    covered.act(|world| _ = world.push(Drawing(|canvas| canvas.fill(Color::GREEN))));
    assert_at(&mut covered, [0, 0], [75, 202, 75]);
}

#[test]
fn a_bodys_shader_is_its_own_and_changes_no_checksum() {
    let (mut plain, mut game) = (on(CLAY), on(CLAY));
    let body = square(20.0, 50.0, 50.0).color(Color::BLUE);
    let flashing = body.clone().shader(Shader::flash(Color::RED)).light(Light::point(9.0, CLAY));
    let (_, id) = (plain.add(Thing, body), game.add(Thing, flashing));
    assert_eq!(game.run(2).checksum(), plain.run(2).checksum());
    assert_at(&mut game, [50, 50], [255, 0, 0]);
    assert_at(&mut game, [61, 50], [200, 100, 50]);
    game.act(|world| world.schedule(id, shade_to("color", Color::GREEN, 1.0)));
    assert_at(game.run(30), [50, 50], [128, 128, 0]);
    game.act(|world| world.body_mut(id).unwrap().set_shader(None));
    assert_at(game.run(1), [50, 50], [0, 0, 255]);
}

#[test]
fn a_change_of_scene_drives_a_shaders_first_parameter() {
    let blue = Drawing(|canvas| canvas.fill(Color::BLUE));
    let mut game = on(Color::RED);
    game.act(|world| world.go(blue.clone()).through(Shader::flash(Color::WHITE), 1.0));
    assert_at(game.run(15), [9, 9], [255, 128, 128]);
    assert_at(game.run(30), [9, 9], [128, 128, 255]);

    let fade = Shader::new(|pixel| pixel.color() * (1.0 - pixel.parameter("gone", 1.0)));
    let mut game = on(Color::RED);
    game.act(|world| world.go(blue).reveal(fade, 1.0));
    assert_at(game.run(15), [9, 9], [191, 0, 64]);
    assert_at(game.run(50), [9, 9], [0, 0, 255]);
}

#[test]
fn erasing_the_screen_leaves_solid_black() {
    let erase = Drawing(|canvas| canvas.group(Blend::Erase, |canvas| canvas.fill(Color::WHITE)));
    assert_at(&mut game().background(CLAY).test(erase), [9, 9], [0; 3]);
}

#[test]
fn mistakes_with_shaders_are_named() {
    assert_panics(|| Shader::crt().with("ammount", 1.0), &["`ammount`", "did you mean `amount`"]);
    assert_panics(|| Shader::crt().with("amount", CLAY), &["`amount` is an `f32`, not a `Color`"]);
    assert_panics(
        || (0..99).fold(Shader::crt(), |all, _| all.then(Shader::crt())),
        &["16 shaders"],
    );
    assert_panics(|| Shader::blur(300.0), &["up to 256, not 300"]);
    assert_panics(|| Shader::bloom(9.0).with("radius", 1e9), &["up to 256"]);
    let endless =
        || Shader::new(|pixel| (0..99_999).fold(pixel.color(), |color, step| color * step as f32));
    assert_panics(endless, &["too large", "4000 steps"]);
    let many = || {
        Shader::new(|pixel| {
            (0..101).map(|x| pixel.color_at(vec2(x as f32, 0.0))).reduce(|a, b| a + b).unwrap()
        })
    };
    assert_panics(many, &["too large", "100 may read"]);
    assert_panics(
        || Shader::new(|pixel| pixel.blurred(pixel.color(), pixel.time())),
        &["plain number or a parameter"],
    );
    assert_panics(|| Number::from(1.0), &["only in the closure"]);
    let mut stray = None;
    Shader::new(|pixel| *stray.insert(pixel.color()));
    assert_panics(|| Shader::new(|_| -> Rgba { stray.unwrap() }), &["only in the closure"]);
}

#[test]
fn groups_nest_sixteen_deep_and_no_more() {
    fn nest(canvas: &mut Canvas, depth: u32) {
        match depth {
            0 => canvas.fill(CLAY),
            _ => canvas.group(Blend::Alpha, |canvas| nest(canvas, depth - 1)),
        }
    }
    assert_at(&mut game().test(Drawing(|canvas| nest(canvas, 16))), [9, 9], [200, 100, 50]);
    assert_panics(
        || game().test(Drawing(|canvas| nest(canvas, u32::MAX))).picture(),
        &["more than 16 deep"],
    );
}

fn in_the_dark(light: Light) -> Playtest {
    let mut game = on(Color::WHITE);
    game.act(|world| world.set_ambient(Color::BLACK));
    game.add(Thing, square(2.0, 100.5, 100.5).solid().light(light));
    game
}

#[test]
fn a_light_falls_off_and_joins_the_ambient_colour() {
    let mut game = in_the_dark(Light::point(80.0, Color::rgb(255, 128, 0)));
    assert_at(&mut game, [100, 100], [255, 128, 0]);
    // Half way out, it is (1 - 1/4)² as strong.
    [[140, 100], [76, 68]].into_iter().for_each(|place| assert_at(&mut game, place, [143, 72, 0]));
    assert_at(&mut game, [100, 182], [0; 3]);
    game.act(|world| {
        world.set_ambient(Color::rgb(51, 51, 51));
        world.show(Overlay::Scene, |canvas, _| canvas.rect(Rect::new(0.0, 0.0, 9.0, 9.0), CLAY));
    });
    assert_at(&mut game, [140, 100], [165, 109, 51]);
    assert_at(&mut game, [100, 182], [51; 3]);
    assert_at(&mut game, [4, 4], [200, 100, 50]);
}

#[test]
fn a_cone_turns_and_mirrors_with_its_body() {
    let mut game = in_the_dark(Light::cone(80.0, 1.0, Color::WHITE));
    let id = game.first::<Thing>().unwrap().id();
    let places = [[140, 100], [100, 140], [60, 100]];
    for (lit, (angle, mirror)) in
        [(0.0, 1.0), (math::PI / 2.0, 1.0), (0.0, -1.0)].into_iter().enumerate()
    {
        game.act(|world| {
            world.body_mut(id).map(|body| (body.angle, body.scale.x) = (angle, mirror))
        });
        (0..3).for_each(|at| {
            assert_at(game.run(1), places[at], [if at == lit { 143 } else { 0 }; 3])
        });
    }
}

#[test]
fn walls_and_solid_bodies_cast_shadows_and_their_faces_are_lit() {
    let light = Light::point(1000.0, Color::WHITE).intensity(2.0);
    for (light, shade) in [(light, [0; 3]), (light.shadows(false), [255; 3])] {
        let mut game = in_the_dark(light);
        let mut map = Map::new(10, 10, 20);
        (3..7).for_each(|y| map.set_wall(Cell::new(7, y), Wall::Solid));
        map.set_wall(Cell::new(5, 2), Wall::OneWay);
        game.act(|world| world.set_map(map));
        game.add(Thing, Body::circle(8.0).at(vec2(60.0, 100.0)).solid());
        game.add(Thing, Body::rect(40.0, 2.0).at(vec2(100.0, 150.0)).solid());
        game.add(Thing, square(20.0, 70.0, 70.0));
        // Behind the wall, and where two of its pieces meet; behind the ball and the thin plank.
        for place in [[170, 100], [170, 130], [20, 100], [100, 154]] {
            assert_at(&mut game, place, shade);
        }
        // Before the wall and on its face; past its end, a platform and a sensor.
        for place in [[135, 100], [143, 100], [143, 120], [160, 20], [110, 20], [40, 40]] {
            assert_at(&mut game, place, [255; 3]);
        }
    }
}

#[test]
fn slopes_and_turned_shapes_cast_their_true_shadows() {
    let mut game = in_the_dark(Light::point(1000.0, Color::WHITE).intensity(2.0));
    let mut map = Map::new(5, 5, 40);
    map.set_tile("tiles", Cell::new(3, 2), Tile::colored(Color::WHITE).slope(0.0, 0.5));
    game.act(|world| world.set_map(map));
    let wedge =
        [vec2(40.0, 80.0), vec2(60.0, 120.0), vec2(40.0, 120.0)].map(|at| at + vec2(0.0, 20.0));
    game.add(Thing, Body::polygon(&wedge).solid());
    game.add(Thing, Body::rect(40.0, 2.0).turned(math::PI / 2.0).at(vec2(110.0, 50.0)).solid());
    for place in [[195, 118], [5, 118], [120, 5]] {
        assert_at(&mut game, place, [0; 3]);
    }
    // The boxes around them, or the plank before it was turned, would shade these.
    for place in [[195, 85], [5, 90], [95, 5], [150, 5]] {
        assert_at(&mut game, place, [255; 3]);
    }
}

#[test]
fn a_light_with_a_nan_is_dark_and_too_many_are_refused() {
    let (light, nan) = (Light::point(80.0, Color::WHITE), f32::NAN);
    for light in [
        light.intensity(nan),
        light.angle(nan),
        light.at(vec2(nan, 0.0)),
        Light::cone(80.0, nan, CLAY),
        Light::point(nan, CLAY),
    ] {
        assert_at(&mut in_the_dark(light), [104, 100], [0; 3]);
    }
    let mut game = in_the_dark(light);
    game.act(|world| world.lights_mut().resize(1000, light));
    assert_panics(|| game.picture(), &["1001 lights", "limit is 1000"]);
}

#[test]
fn each_camera_draws_in_its_own_area_and_has_the_pointer_there() {
    let mut game = on(Color::BLACK);
    let red = game.add(Thing, square(20.0, 500.0, 500.0).color(Color::RED));
    let blue = game.add(Thing, Body::rect(300.0, 20.0).at(vec2(-900.0, 0.0)).color(Color::BLUE));
    game.act(|world| {
        world.camera_mut().area = Rect::new(0.0, 0.0, 100.0, 200.0);
        world.camera_mut().follow(red);
        world.add_camera(Rect::new(100.0, 0.0, 100.0, 200.0)).follow(blue);
        world.other_cameras_mut()[0].zoom = 2.0;
    });
    game.run(1);
    for (place, wanted) in [
        ([50, 100], [255, 0, 0]),
        ([99, 100], [0; 3]),
        ([100, 119], [0, 0, 255]),
        ([150, 120], [0; 3]),
    ] {
        assert_at(&mut game, place, wanted);
    }
    assert_eq!(game.move_pointer(vec2(60.0, 100.0)).run(1).pointer_in_world(), vec2(510.0, 500.0));
    assert_eq!(game.move_pointer(vec2(160.0, 100.0)).run(1).pointer_in_world(), vec2(-895.0, 0.0));
}

#[test]
fn a_turned_camera_shows_no_seams_and_converts_both_ways() {
    let mut game = on(Color::BLACK);
    let row = "#".repeat(40);
    let map = Map::from_rows(
        &[row.as_str(); 40],
        16,
        &[('#', Tile::new(Image::from_fn(16, 16, |_, _| CLAY)))],
    );
    game.act(|world| world.set_map(map));
    for angle in [0.3, 2.0, math::PI / 2.0] {
        game.act(|world| {
            (world.camera_mut().position, world.camera_mut().angle) = (vec2(320.0, 320.0), angle)
        });
        assert!(game.run(1).picture() == Image::from_fn(200, 200, |_, _| CLAY), "{angle}");
    }
    // What is below the camera in the world is now on its right.
    game.add(Thing, square(10.0, 320.0, 370.0).color(Color::BLUE));
    assert_at(&mut game, [150, 100], [0, 0, 255]);
    assert!(game.camera().to_world(vec2(150.0, 100.0)).distance_to(vec2(320.0, 370.0)) < 0.01);
    assert!(game.camera().to_screen(vec2(320.0, 370.0)).distance_to(vec2(150.0, 100.0)) < 0.01);
}

/// Paints a dot further right in each tick.
#[derive(Clone, Debug)]
struct Trail(Painting);

impl Scene for Trail {
    fn update(&mut self, world: &mut World) {
        let x = 10.0 * world.tick() as f32;
        self.0.paint(|canvas| canvas.rect(Rect::new(x, 60.0, 10.0, 10.0), Color::RED.faded(0.5)));
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        self.0.draw(canvas, vec2(0.0, 10.0));
    }
}

#[test]
fn a_painting_keeps_its_marks_and_each_snapshot_its_own() {
    let mut game =
        game().size(200, 200).background(Color::BLUE).test(Trail(Painting::new(150, 70)));
    let mut early = game.keep_history().run(3).clone();
    game.run(17);
    for _ in 0..2 {
        assert_at(&mut game, [149, 79], [128, 0, 127]);
        assert_at(&mut game, [150, 79], [0, 0, 255]);
        assert_at(&mut early, [25, 70], [128, 0, 127]);
        assert_at(&mut early, [35, 70], [0, 0, 255]);
    }
    let last = game.picture();
    assert!(game.seek(3).picture() == early.picture() && game.run(17).picture() == last);

    let erase = |canvas: &mut Canvas| canvas.circle(vec2(5.0, 65.0), 4.0, Color::WHITE);
    game.act_scene(|trail: &mut Trail, _| {
        trail.0.paint(|canvas| canvas.blended(Blend::Erase, erase))
    });
    assert_at(&mut game, [5, 75], [0, 0, 255]);
    game.act_scene(|trail: &mut Trail, _| trail.0.fade(0.5));
    assert_at(&mut game, [15, 75], [64, 0, 191]);
    game.act_scene(|trail: &mut Trail, _| (0..64).for_each(|_| trail.0.fade(1e-9)));
    assert!(game.picture() == Image::from_fn(200, 200, |_, _| Color::BLUE));
    early.act_scene(|trail: &mut Trail, _| trail.0.clear());
    assert!(early.picture() == game.picture());
}

#[test]
fn a_snapshot_of_a_painting_costs_only_what_is_painted_afterwards() {
    let mut painting = Painting::new(1024, 1024);
    let dab = |painting: &mut Painting, color| {
        painting.paint(|canvas| canvas.circle(vec2(99.0, 99.0), 9.0, color))
    };
    painting.paint(|canvas| canvas.fill(CLAY));
    dab(&mut painting, Color::RED);
    assert_eq!(allocation_counter::measure(|| dab(&mut painting, Color::BLUE)).count_total, 0);
    let used = allocation_counter::measure(|| {
        let _snapshot = painting.clone();
        dab(&mut painting, Color::GREEN);
    });
    // One tile of 64 x 64, and the list of them.
    assert!(used.bytes_total < 20_000, "{used:?}");
}

#[test]
fn a_painting_that_the_last_frame_shows_is_not_copied_to_be_painted_on() {
    let mut game = game().test(Trail(Painting::new(1024, 1024)));
    (0..3).for_each(|_| _ = game.run(1).texts());
    let used = allocation_counter::measure(|| (0..3).for_each(|_| _ = game.run(1).texts()));
    // Some tiles, where the whole is 4 MiB.
    assert!(used.bytes_total < 200_000, "{used:?}");
}
