//! What a frame shows, in what order, by its pixels.

use crate::support::*;
use retake::draw::{Animation, Backdrop, Playback};
use retake::prelude::*;

/// A bar from the left of the screen. Each layer draws a shorter one, so the row reads as the order.
fn bar(canvas: &mut Canvas, layer: u8) {
    canvas.rect(Rect::new(0.0, 0.0, f32::from(12 - layer), 1.0), Color::rgb(layer, 0, 0));
}

#[derive(Clone, Debug)]
struct Bar(u8);

impl Actor for Bar {
    fn draw(&self, _: &Body, canvas: &mut Canvas, _: &View) {
        canvas.on_screen(|canvas| bar(canvas, self.0));
    }
}

impl Scene for Bar {
    const SHOWS_BENEATH: bool = true;

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        bar(canvas, self.0);
    }
}

fn reds(image: &Image) -> Vec<u8> {
    (0..image.width()).rev().map(|x| image.pixel(x, 0).r).collect()
}

#[test]
fn a_frame_is_drawn_layer_by_layer() {
    let mut game = game().size(12, 1).test(Bar(8));
    game.act(|world| {
        for (overlay, layer) in [(Overlay::Game, 11), (Overlay::Scene, 7), (Overlay::Map, 2)] {
            world.show(overlay, move |canvas, _| bar(canvas, layer));
        }
        world.add_listener(Bar(9));
        for (number, layer) in [(6, 5), (4, 0), (3, -1), (5, 0)] {
            world.spawn(Bar(number), square(1.0, 0.0, 0.0).layer(layer));
        }
        let strip = Image::from_fn(11, 1, |_, _| Color::rgb(1, 0, 0));
        world.add_backdrop(Backdrop::new(strip).repeating(false, false));
        world.push(Bar(10));
    });
    assert_eq!(reds(&game.picture()), Vec::from_iter(0..12));
    game.act(|world| _ = world.push(Empty));
    assert_eq!(reds(&game.picture()), [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 11]);
}

#[test]
fn equal_layers_keep_spawn_order_through_removals() {
    for seed in 0..100 {
        let mut game = game().size(12, 1).seed(seed).test(Empty);
        game.act(|world| {
            for number in 0..12 {
                for _ in 0..world.random(0..9) {
                    let lifetime = world.random(0.0..0.1);
                    world.spawn(
                        Thing,
                        square(99.0, 0.0, 0.0)
                            .ghost()
                            .layer(world.random(-1..2))
                            .lifetime(lifetime),
                    );
                }
                world.spawn(Bar(number), square(1.0, 0.0, 0.0));
            }
        });
        assert_eq!(reds(&game.run(7).picture()), Vec::from_iter(0..12));
    }
}

#[test]
fn sorting_by_y_puts_lower_feet_in_front() {
    let mut game = empty();
    game.add(Thing, square(20.0, 50.0, 55.0).color(Color::RED));
    game.add(Thing, square(20.0, 50.0, 50.0).color(Color::BLUE));
    assert_eq!(game.picture().pixel(50, 50), Color::BLUE);
    game.act(|world| world.set_sort_by_y(true));
    assert_eq!(game.picture().pixel(50, 50), Color::RED);
}

#[test]
fn an_overlay_shows_for_its_seconds() {
    let mut game = empty();
    game.act(|world| {
        let say = run(|world| {
            _ = world.show_for(Overlay::Scene, 2.0, |canvas, _| {
                canvas.text("Go!", Vec2::ZERO, &TextStyle::new(9.0))
            })
        });
        world.schedule(None, say)
    });
    assert_eq!((0..200).filter(|_| game.run(1).shows("Go!")).count(), 120);
}

#[test]
fn scenes_fade_and_slide_into_each_other() {
    let change = |effect: fn(retake::Transition)| {
        let mut game = game().size(100, 10).background(Color::BLUE).test(Empty);
        game.act(|world| {
            world.set_background(Color::RED);
            effect(world.go(Empty));
        });
        [15, 15, 15, 16]
            .map(|ticks| game.run(ticks).picture())
            .map(|picture| [25, 75].map(|x| picture.pixel(x, 5)))
    };
    let [dim_red, dim_blue] = [Color::rgb(127, 0, 0), Color::rgb(0, 0, 127)];
    assert_eq!(
        change(|change| change.fade(1.0)),
        [dim_red, Color::BLACK, dim_blue, Color::BLUE].map(|color| [color; 2])
    );
    let slid = [[Color::RED; 2], [Color::RED, Color::BLUE], [Color::BLUE; 2], [Color::BLUE; 2]];
    assert_eq!(change(|change| change.slide(Vec2::LEFT, 1.0)), slid);
}

#[test]
fn the_camera_follows_with_a_dead_zone_within_bounds() {
    let mut game = empty();
    let hero = game.add(Thing, square(10.0, 320.0, 240.0).moving(vec2(120.0, 0.0)));
    game.run(1).act(|world| {
        let camera = world.camera_mut();
        (camera.dead_zone, camera.zoom, camera.bounds) =
            (vec2(100.0, 0.0), 2.0, Some(Rect::new(0.0, 0.0, 800.0, 480.0)));
        camera.follow(hero);
    });
    assert_eq!(
        [19, 40, 300].map(|ticks| game.run(ticks).camera().position.x.round()),
        [320.0, 390.0, 640.0]
    );
    assert_eq!(game.camera().to_world(vec2(640.0, 0.0)), vec2(800.0, 120.0));

    let mut shaken = game.clone();
    shaken.act(|world| world.camera_mut().shake(9.0, 1.0));
    assert_eq!(shaken.run(5).checksum(), game.run(5).checksum(), "a shake is only in the picture");
}

#[test]
fn the_camera_aims_at_an_offset_from_its_actor_but_keeps_within_bounds() {
    let mut game = empty();
    let hero = game.add(Thing, square(10.0, 400.0, 300.0));
    game.act(|world| {
        world.camera_mut().follow(hero);
        world.camera_mut().offset = vec2(50.0, -20.0);
    });
    assert_eq!(game.run(1).camera().position, vec2(450.0, 280.0));
    game.act(|world| world.camera_mut().bounds = Some(Rect::new(0.0, 0.0, 750.0, 900.0)));
    assert_eq!(game.run(1).camera().position, vec2(430.0, 280.0));
}

#[test]
fn a_backdrop_scrolls_and_lags_behind_the_camera() {
    let mut game = game().size(8, 1).test(Empty);
    let stripes = Image::from_fn(4, 1, |x, _| Color::rgb(x as u8, 0, 0));
    game.act(|world| {
        world.add_backdrop(Backdrop::new(stripes).moving(vec2(60.0, 0.0)).parallax(0.5))
    });
    assert_eq!(
        (reds(&game.run(1).picture()), game.backdrops()[0].position),
        (vec![2, 1, 0, 3, 2, 1, 0, 3], Vec2::RIGHT)
    );
    game.act(|world| {
        world.camera_mut().position.x += 4.0;
        assert_eq!(world.backdrops()[0].on_screen(world.camera()), Vec2::LEFT);
    });
}

#[test]
fn particles_show_and_go_and_take_nothing_from_the_game() {
    let (mut plain, mut sparkling) = (empty(), empty());
    sparkling.act(|world| world.emit(&Particles::new(50), vec2(320.0, 240.0)));
    assert!(sparkling.run(10).picture() != plain.run(10).picture());
    assert!(sparkling.run(60).picture() == plain.run(60).picture());
    assert_eq!(sparkling.checksum(), plain.checksum());
}

fn sheet() -> Sheet {
    let sheet = Sheet::grid(&Image::from_fn(4, 1, |_, _| Color::WHITE), 1, 1);
    let sheet =
        ["loop", "once", "both"].iter().fold(sheet, |sheet, name| sheet.clip(name, 1..4, 10.0));
    sheet.playback("once", Playback::Once).playback("both", Playback::PingPong)
}

#[test]
fn clips_loop_stop_turn_back_and_reverse() {
    let frames = |start: fn(&mut Animation)| {
        let mut animation = Animation::from(sheet());
        let mut step = || {
            start(&mut animation);
            let frame = animation.frame();
            (0..6).for_each(|_| animation.advance(1.0 / 60.0));
            frame.to_string()
        };
        (0..7).map(|_| step()).collect::<String>()
    };
    assert_eq!(frames(|animation| animation.play("loop")), "1231231");
    assert_eq!(frames(|animation| animation.play("once")), "1233333");
    assert_eq!(frames(|animation| animation.play("both")), "1232123");
    assert_eq!(frames(|animation| animation.play_reversed("loop")), "3213213");
    assert_eq!(frames(|animation| animation.speed = 0.5), "1122331");
    assert_eq!(frames(|animation| animation.paused = true), "1111111");
    assert_panics(|| frames(|animation| animation.play("lopo")), &["`lopo`", "`loop`"]);
}

#[test]
fn an_action_waits_for_a_clip_to_end() {
    let mut game = empty();
    let actor = game.add(Thing, Body::sprite(sheet()));
    game.act(|world| world.schedule(actor, retake::actions::play_clip("once").then(mark())));
    assert_eq!(game.run(60).take_log(), "18");
}

#[test]
fn images_overlap_only_where_their_pixels_do() {
    let ring =
        Image::from_rows(&["#####", "#...#", "#...#", "#...#", "#####"], &[('#', Color::RED)]);
    let dot = Image::from_rows(&["#"], &[('#', Color::RED)]);
    let overlaps = [0.0, 1.0, 2.0, 3.0].map(|x| {
        Body::sprite(ring.clone()).pixels_overlap(&Body::sprite(dot.clone()).at(vec2(x, 0.0)))
    });
    assert_eq!(overlaps, [false, false, true, false]);
}

#[test]
fn an_upright_part_follows_its_actor_and_the_zoom_but_not_its_turning() {
    #[derive(Clone, Debug)]
    struct Tower;

    impl Actor for Tower {
        fn draw(&self, _: &Body, canvas: &mut Canvas, _: &View) {
            canvas.upright(|canvas| canvas.rect(Rect::new(0.0, -10.0, 20.0, 2.0), Color::RED));
        }
    }

    let mut game = empty();
    game.add(Tower, square(10.0, 330.0, 240.0).angle(2.0).scaled(-3.0));
    game.act(|world| world.camera_mut().zoom = 2.0);
    let picture = game.run(2).picture();
    let is_red = |(x, y)| picture.pixel(x, y) == Color::RED;
    assert_eq!(
        [(340, 220), (379, 223), (380, 223), (340, 224)].map(is_red),
        [true, true, false, false]
    );
}
