//! A steady tick and frame allocate nothing, from the input to the pixels.

use crate::actions::volume_to;
use crate::draw::{Backdrop, Font, Light, RichText, Shader};
use crate::input::Event;
use crate::options::Options;
use crate::shell::{Driver, Screen, Session};
use crate::sound::Bus;
use crate::ui::TextField;
use crate::{AnyKind, Result, prelude::*};
use retake_core::draw::DrawList;
use retake_loop::ManualTimer;
use retake_render::CpuRenderer;
use std::time::Duration;

/// Everything in the scene but its walker repeats within this many ticks.
const CYCLE: u64 = 120;

const MAP: &str = "<map width='40' height='30' tilewidth='8' tileheight='8'>
    <tileset firstgid='1' name='props'><tile id='0'><image source='prop.png'/></tile></tileset>
    <layer name='tiles'><data encoding='csv'>CELLS</data></layer>
    <objectgroup><object gid='1' x='90' y='200' width='8' height='8'/></objectgroup>
    <objectgroup name='walls'><object x='90' y='100' width='40' height='8'/></objectgroup>
</map>";

#[derive(Clone, Debug, Default)]
struct Busybody {
    neighbours: usize,
}

impl Actor for Busybody {
    const THINK_RATE: u32 = 30;

    fn think(&mut self, body: &Body, world: &Mind) {
        self.neighbours = world.near::<AnyKind>(body.position, 120.0).count();
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.neighbours += world.contacts(body.id()).count();
        self.neighbours += usize::from(world.nearest_to::<Self>(body).is_some());
        self.neighbours += usize::from(world.map().can_see(body.position, Vec2::ZERO));
    }

    fn touch(&mut self, _: &mut Body, contact: Contact, world: &mut World) {
        world.with(contact.other, |other: &mut Self, _, _| other.neighbours = 0);
    }

    fn touch_wall(&mut self, _: &mut Body, _: WallHit, _: &mut World) {}
}

#[derive(Clone, Debug)]
struct Fair {
    menu: Menu<()>,
    field: TextField,
    sign: (RichText, TextStyle),
}

impl Scene for Fair {
    fn create(&mut self, world: &mut World) {
        let image = Image::from_fn(16, 8, |x, y| Color::rgb(16 * x as u8, 30 * y as u8, 99));
        let (mut map, stone) = (world.load_map("fair.tmx"), Tile::new(image.clone()).solid());
        (0..40).for_each(|x| map.set_tile("tiles", Cell::new(x, 29), stone.clone()));
        world.set_map(map);
        world.set_gravity(vec2(0.0, 500.0));
        world.set_sort_by_y(true);
        world.set_ambient(Color::GRAY);
        world.set_shader(Shader::bloom(9.0));
        world.add_camera(Rect::new(0.0, 0.0, 40.0, 30.0)).zoom = 0.125;
        world.add_backdrop(Backdrop::new(image.clone()).moving(vec2(8.0, 0.0)));
        let sheet = Sheet::grid(&image, 8, 8).clip("walk", 0..2, 10.0);
        let cart = world.spawn(
            Busybody::default(),
            Body::rect(120.0, 8.0).at(vec2(99.0, 220.0)).dynamic().edge(Edge::Stop),
        );
        world.camera_mut().follow(cart);
        for place in (0..100u8).map(f32::from) {
            let body = Body::sprite(sheet.clone()).named("dancer").at(vec2(3.0 * place, 60.0));
            let dancer = world.spawn(Busybody::default(), body);
            let sway = |way: f32| move_by(vec2(0.0, way * (place % 7.0) * 60.0), 0.5);
            world.schedule(dancer, sway(1.0).and(turn_by(1.0, 0.5)).then(sway(-1.0)).forever());
            if place < 64.0 {
                let hum =
                    world.schedule(dancer, Sound::tone(99.0 + place, 0.3).looped().at_owner());
                world.schedule(
                    None,
                    volume_to(hum, 0.1, 0.5).then(volume_to(hum, 1.0, 0.5)).forever(),
                );
            }
            if place < 12.0 {
                let spot = vec2(250.0, 226.0 - 10.0 * place);
                world.spawn(
                    Busybody::default(),
                    Body::rect(10.0, 10.0).at(spot).dynamic().edge(Edge::Stop),
                );
                let lamp = Body::circle(2.0).light(Light::point(30.0, Color::RED));
                let flag = world.spawn(Busybody::default(), lamp.shader(Shader::wave(1.0)));
                world.attach(flag, cart, vec2(4.0 * place, -9.0));
            }
        }
        let hill = [
            vec2(20.0, 236.0),
            vec2(60.0, 200.0),
            vec2(70.0, 225.0),
            vec2(99.0, 205.0),
            vec2(99.0, 236.0),
        ];
        world.spawn(Busybody::default(), Body::polygon(&hill).solid());
        let pacer = Body::capsule(6.0, 9.0).at(vec2(50.0, 190.0)).moving(vec2(60.0, 0.0));
        world.spawn(Busybody::default(), pacer.walker().bounce(1.0).edge(Edge::Bounce));
        world.show(Overlay::Game, |canvas, _| canvas.circle(vec2(9.0, 9.0), 5.0, Color::RED));
    }

    fn update(&mut self, world: &mut World) {
        self.menu.update(world);
        self.field.update(world);
        world.emit(&Particles::new(5), world.input().pointer());
        world.play(Sound::BLIP);
        world.play_music(Sound::tone(220.0, 1.0)).then(Sound::tone(330.0, 1.0));
        world.bus(Bus::MUSIC).low_pass(500.0).duck_under(Bus::EFFECTS, 0.5);
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let style = TextStyle::new(12.0).wrap(70.0);
        let width = style.measure("Measured anew").x;
        canvas.text(
            format_args!("Tick {} of this cycle", world.tick() % CYCLE),
            vec2(width, 5.0),
            &style,
        );
        canvas.polygon(&[Vec2::ZERO, vec2(30.0, 9.0), vec2(9.0, 40.0)], Color::BLUE.outline(2.0));
        let ticker = format_args!("{:.<110}", world.tick() % CYCLE);
        canvas.text(ticker, vec2(0.0, 200.0), &TextStyle::new(9.0));
        let revealed = self.sign.1.clone().reveal((world.tick() % CYCLE) as usize);
        canvas.text_in(&self.sign.0, canvas.screen(), &revealed);
        canvas.figure("tick", world.tick());
        self.menu.draw(canvas);
        self.field.draw(canvas);
    }
}

pub struct Pixels(pub CpuRenderer, pub Vec<u32>);

impl Screen for Pixels {
    fn present(&mut self, list: &DrawList) -> Result {
        self.0.render(list, &mut self.1);
        Ok(())
    }
}

#[test]
fn a_steady_tick_and_frame_allocate_nothing() {
    // Allocations are counted on this thread, which with one thread does all the work.
    for threads in [1, 3] {
        let (folder, time) = (tempfile::tempdir().unwrap(), ManualTimer::new());
        let map = MAP.replace("CELLS", &"0,".repeat(40 * 30));
        std::fs::write(folder.path().join("fair.tmx"), map).unwrap();
        image::RgbaImage::new(8, 8).save(folder.path().join("prop.png")).unwrap();
        let assets = Some(folder.path().into());
        // A take that is kept in memory has to grow now and then.
        let record = Some(folder.path().join("steady.take"));
        let options = Options {
            headless: true,
            threads: Some(threads),
            record,
            assets,
            ..Options::default()
        };
        let menu = Menu::new(vec2(160.0, 20.0)).item("Again", ());
        let font = Font::REGULAR.or(Font::from_bytes(dejavu::sans::regular()).unwrap());
        let sign = RichText::new("[b]Welcome[/b], [red]{name}[/]").with("name", "שרה");
        let sign = (sign, TextStyle::new(12.0).font(font).outline(Color::BLACK, 1.0));
        let fair = Fair { menu, field: TextField::new(vec2(160.0, 90.0), 8), sign };
        let game = Game::new("Fair").size(320, 240).seed(1);
        let mut session = Session::start(&game, &options, fair.into()).unwrap();
        let mut screen = Pixels(CpuRenderer::new(session.workers.clone()), vec![0; 320 * 240]);
        let mut driver = Driver::new(&game, &mut session, Box::new(time.clone())).unwrap();
        driver.resize([320, 240]);
        let mut cycle = || {
            for tick in 0..CYCLE {
                driver.inbox.push(Event::Pointer(vec2(tick as f32, 150.0)));
                time.advance(Duration::from_nanos(16_666_667));
                driver.advance(Some(&mut screen)).unwrap();
            }
        };
        // Buffers grow until the walker has been everywhere, and has shoved all that it can.
        (0..11).for_each(|_| cycle());
        assert_eq!(allocation_counter::measure(cycle).count_total, 0, "on {threads} threads");
        assert_eq!((driver.stats().updates, driver.stats().frames), (12 * CYCLE, 12 * CYCLE));
    }
}

#[cfg(feature = "audio")]
#[test]
fn steering_a_sound_allocates_nothing_from_the_tick_to_the_samples() {
    #[derive(Clone, Debug, Default)]
    struct Choir(Vec<crate::Handle>);

    impl Scene for Choir {
        fn create(&mut self, world: &mut World) {
            let note = Sound::from_samples("note", 8000, [0.1, -0.1]).looped();
            self.0.extend((0..64).map(|_| world.schedule(None, note.clone())));
        }

        fn update(&mut self, world: &mut World) {
            for &note in &self.0 {
                let amount = world.random(0.5..1.5);
                world.steer(note).volume(amount).pitch(amount).at(Vec2::ONE * 200.0 * amount);
                world.bus(Bus::EFFECTS).low_pass(900.0 * amount).echo(0.1, 0.5).reverb(0.5);
            }
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let [record, sound] = ["steady.take", "steady.wav"].map(|name| Some(folder.path().join(name)));
    let options = Options { headless: true, threads: Some(1), record, sound, ..Options::default() };
    let mut session =
        Session::start(&Game::new("Choir"), &options, Choir::default().into()).unwrap();
    let mut run = || (0..CYCLE).for_each(|_| session.tick(&mut Vec::new()).unwrap());
    (0..3).for_each(|_| run());
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}
