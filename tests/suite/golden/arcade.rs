//! What a tick can read of looks, sheets, the camera, controls, widgets, sound, saves and geometry.

use retake::draw::{Animation, Backdrop, Playback};
use retake::input::{Button, Event};
use retake::ui::{PushButton, TextField};
use retake::{Checksum, prelude::*};

#[derive(Clone, Debug)]
struct Prop;

impl Actor for Prop {}

#[derive(Clone, Debug)]
pub struct Arcade {
    props: Vec<ActorId>,
    button: PushButton,
    menu: Menu<u8>,
    field: TextField,
    numbers: Vec<f32>,
    points: Vec<Vec2>,
    words: String,
}

impl Arcade {
    pub fn new() -> Self {
        let style = TextStyle::new(14.0);
        let menu = Menu::new(vec2(160.0, 72.0)).item("A", 1).item("B", 2).item("C", 3);
        let mut field = TextField::new(vec2(100.0, 10.0), 9).style(style.clone());
        field.set_text("a long name");
        Self {
            props: Vec::new(),
            button: PushButton::new("Go", Rect::new(120.0, 80.0, 80.0, 40.0)),
            menu: menu.style(style).width(60.0),
            field,
            numbers: Vec::new(),
            points: Vec::new(),
            words: String::new(),
        }
    }

    fn note(&mut self, facts: &[bool]) {
        self.numbers.extend(facts.iter().copied().map(f32::from));
    }

    fn read_looks(&mut self, world: &mut World) {
        let (tick, tiles) = (world.tick(), world.image("tiles.png"));
        let dancer = world.body_mut(self.props[0]).unwrap();
        let animation = dancer.animation_mut().unwrap();
        match tick % 200 {
            30 => animation.play_reversed("walk"),
            80 => animation.speed = 2.5,
            100 => animation.paused = true,
            120 => (animation.paused, animation.speed) = (false, 1.0),
            140 => dancer.play("nod"),
            190 => animation.restart(),
            _ => {}
        }
        let block = world.body_mut(self.props[1]).unwrap();
        match tick % 150 {
            50 => block.set_look(tiles.crop(16, 0, 16, 16)),
            70 => block.reshape(Body::circle(9.0)),
            110 => block.reshape(Body::rect(20.0, 6.0)),
            140 => block.teleport(vec2(90.0, 100.0)),
            _ => {}
        }

        let [dancer, block] = [0, 1].map(|at| world.body(self.props[at]).unwrap());
        let animation = dancer.animation().unwrap();
        let pixel = animation.image().pixel(tick as u32 % 16, 5);
        self.numbers.extend([animation.frame() as f32, pixel.r.into(), pixel.a.into()]);
        self.words += animation.clip();
        self.note(&[animation.is_finished(), dancer.pixels_overlap(block), block.is_round()]);
        self.note(&[block.contains(dancer.position), block.image().is_some()]);
        self.points.extend([block.size(), block.bounds().top_left()]);
        let place = Transform::at(vec2(110.0, 96.0)).scaled(0.7).flipped_x().flipped_y();
        self.note(&[tiles.overlaps(place, animation.image(), dancer.transform())]);
    }

    fn read_camera(&mut self, world: &mut World) {
        let (tick, camera) = (world.tick(), world.camera_mut());
        match tick % 300 {
            20 => camera.teleport(vec2(40.0, 300.0)),
            60 => (camera.zoom, camera.bounds) = (2.0, Some(Rect::new(0.0, 0.0, 200.0, 100.0))),
            90 => camera.follow(self.props[1]),
            120 => camera.shake(5.0, 0.5),
            200 => (camera.zoom, camera.bounds) = (0.75, None),
            250 => camera.follow(None),
            _ => {}
        }
        let (camera, backdrop) = (world.camera(), &world.backdrops()[0]);
        self.points.extend([camera.to_screen(vec2(5.0, 7.0)), camera.visible_area().size()]);
        self.points.extend([world.pointer_in_world(), backdrop.on_screen(camera)]);
        self.points.extend([world.screen().center(), world.gravity()]);
    }

    fn read_input(&mut self, world: &mut World) {
        let input = world.input();
        if let Some(&button) = input.presses().first().filter(|_| world.tick() > 335) {
            world.controls_mut(PlayerId::One).rebind("jump", button);
            world.save("jump", button);
        }
        self.numbers.extend([input.held_for("move.right"), input.axis(Key::Left, Key::Right)]);
        self.note(&[input.repeated_every(Key::Right, 0.2, 0.1), input.held("jump")]);
        self.note(&[input.pointer_moved(), input.has_left(), world.is_networked()]);
        self.points.push(input.direction(Directions::keys(Key::Up, Key::Down, Key::A, Key::Left)));
        self.words.extend(input.controls().buttons("jump").iter().map(Button::to_string));
        self.words.extend(input.controls().names());
        self.note(&[input.events().iter().any(|event| matches!(event, Event::Text(_)))]);

        self.button.enabled = world.tick() < 240;
        let clicked = self.button.update(world);
        self.note(&[clicked]);
        self.numbers.extend(self.menu.update(world).map(f32::from));
        self.numbers.extend(self.menu.selected().copied().map(f32::from));
        self.field.update(world);
        self.words += self.field.text();
    }

    fn read_sound_and_saves(&mut self, world: &mut World) {
        let share = world.random(-0.2..1.2);
        match world.tick() % 90 {
            5 => _ = world.play_music(Sound::tone(220.0, 1.0)).fade(0.5).once().restart(),
            15 => world.audio_mut().pause_music(),
            25 => world.audio_mut().resume_music(),
            35 => world.audio_mut().stop_music(1.0),
            45 => world.audio_mut().set_volume(share),
            50 => world.audio_mut().set_music_volume(share),
            55 => world.audio_mut().set_effects_volume(share),
            60 => world.save("volume", share),
            65 => world.unsave("place"),
            70 => world.save("table", vec![(String::from("Ada"), world.tick())]),
            _ => {}
        }
        let audio = world.audio();
        self.numbers.extend([audio.volume(), audio.music_volume(), audio.effects_volume()]);
        self.note(&[audio.is_music_paused(), audio.music().is_some()]);
        self.numbers.extend(world.saved::<f32>("volume"));
        self.points.extend(world.saved::<Vec2>("place"));
        self.words.extend(world.saved::<Button>("jump").map(|button| button.to_string()));
        let table: Vec<(String, u64)> = world.saved("table").unwrap_or_default();
        self.words.extend(table.iter().map(|(name, score)| format!("{name}{score}")));
        self.note(&[world.saved::<String>("debt").is_some(), world.try_image("no.png").is_ok()]);
    }

    fn do_geometry(&mut self, world: &World) {
        let [a, b, c] = [(); 3].map(|()| vec2(world.random(-9.0..9.0), world.random(-9.0..9.0)));
        let (one, two) = (Rect::between(a, b), Rect::centered(c, a.abs()).grown(1.0).moved(b));
        self.points.extend([a.approach(b, 4.0), a.lerp(b, 0.3), a.limited(5.0), a.turned(c.x)]);
        self.points.extend([a.min(b), a.max(b), a.round(), a.perpendicular(), a.normalized()]);
        self.points.extend([one.clamp(c), one.bottom_right(), vec2(two.right(), two.bottom())]);
        self.points.extend(one.intersection(two).map(Rect::size));
        self.note(&[one.overlaps(two), one.contains(c), a.is_finite()]);
        self.numbers.extend([a.angle(), a.dot(b), a.distance_to(c), Ease::OutBack.at(a.x / 9.0)]);
        self.numbers.extend([math::approach(a.x, b.x, 2.0), math::turn_between(a.y, b.y)]);
        self.numbers.push(math::lerp(a.x, b.x, c.x));
        let color = Color::hex(0x3080f0).lerp(Color::rgba(250, 9, 77, 128), a.x / 9.0).faded(0.8);
        self.numbers.extend([color.r, color.g, color.b, color.a].map(f32::from));
        let style = TextStyle::new(11.0).bold().line_spacing(1.5).wrap(60.0 + a.x);
        self.points.push(style.measure("Wavy AVATAR fits\nin Ωμέγα or Яблоко"));
    }
}

impl Scene for Arcade {
    fn create(&mut self, world: &mut World) {
        let dot = Image::from_rows(&[".#.", "###", ".#."], &[('#', Color::RED)]);
        let glass = Image::from_rgba(2, 1, &[9, 9, 9, 0, 200, 100, 0, 128]);
        let frames = Sheet::grid(&world.image("tiles.png"), 16, 16).frames().to_vec();
        let sheet = Sheet::new(frames).timed_clip("walk", [(0, 0.1), (2, 0.25), (1, 0.05)]);
        let sheet = sheet.clip("nod", [3, 0], 4.0).playback("nod", Playback::Once);
        let mut loose = Animation::from(sheet.clone());
        loose.advance(0.2);

        let dancer = Body::sprite(loose).at(vec2(110.0, 100.0)).spin(0.7).scaled(1.5);
        let block = Body::rect(8.0, 8.0).at(vec2(95.0, 100.0)).moving(vec2(14.0, 1.0));
        let rest = Body::circle(3.0).look(glass).angle(1.0).opacity(0.5).layer(2).visible(false);
        let bodies = [dancer, block.color(Color::YELLOW), rest];
        self.props.extend(bodies.map(|body| world.spawn(Prop, body)));
        let backdrop = Backdrop::new(dot).at(vec2(3.0, 4.0)).moving(vec2(10.0, 0.0));
        world.add_backdrop(backdrop.parallax(0.4));
    }

    fn update(&mut self, world: &mut World) {
        (self.numbers, self.points, self.words) = Default::default();
        self.read_looks(world);
        self.read_camera(world);
        self.read_input(world);
        self.read_sound_and_saves(world);
        self.do_geometry(world);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.numbers).add(&self.points).add(&self.words);
    }
}
