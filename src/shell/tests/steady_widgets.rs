//! A steady screen of widgets allocates nothing, from the input to the pixels.

use super::steady::Pixels;
use crate::draw::{Font, RichText};
use crate::input::Event;
use crate::options::Options as Flags;
use crate::prelude::*;
use crate::shell::{Driver, Session};
use crate::ui::{Card, Dialogue, FILL, HighScores, Inventory, Options, Pause, PushButton, Theme};
use retake_core::FirstScene;
use retake_loop::ManualTimer;
use retake_render::CpuRenderer;
use std::time::Duration;

/// The input repeats after this many ticks.
const CYCLE: u64 = 60;

#[derive(Clone, Debug)]
struct Thing;

impl Actor for Thing {}

/// With the actor whose items the inventory shows.
type Widgets = (Menu<f32>, Dialogue<()>, Inventory, PushButton, ActorId);

#[derive(Clone, Debug, Default)]
struct Counter(Option<Widgets>);

impl Scene for Counter {
    fn create(&mut self, world: &mut World) {
        let [top, bottom] = world.layout().gap(4.0).column([FILL, 70.0]);
        let [list, bag, button] = top.row([FILL, 60.0, 50.0]);
        let menu = Menu::within(list).slider("Level", 0.5, 0.0..=1.0, |level| level);
        let menu =
            menu.toggle("Lit", true, f32::from).choice("שפה", 0, &["א", "B"], |at| at as f32);
        let menu = (0..30).fold(menu, |menu, row| {
            menu.item("A label that has to shrink to fit", 0.0).detail(row)
        });
        let line = RichText::new("שלום [b]{name}[/b]").with("name", "Sam");
        let speech = Dialogue::new(bottom).speaker("שרה", None).line(line).item("Yes", ());
        let holder = world.spawn(Thing, Body::circle(1.0));
        for _ in 0..20 {
            let item = world.spawn(Thing, Body::circle(1.0).named("pebble"));
            world.stow(item, holder);
        }
        self.0 =
            Some((menu, speech, Inventory::new(bag, 2), PushButton::new("Go", button), holder));
    }

    fn update(&mut self, world: &mut World) {
        let Some((menu, speech, bag, button, holder)) = &mut self.0 else { return };
        _ = (
            menu.update(world),
            speech.update(world),
            bag.update(world, *holder),
            button.update(world),
        );
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let Some((menu, speech, bag, button, holder)) = &self.0 else { return };
        menu.draw(canvas);
        speech.draw(canvas);
        bag.draw(canvas, world, *holder);
        button.draw(canvas);
        canvas.bar(Rect::new(0.0, 0.0, 90.0, 6.0), world.time().fract(), None);
    }
}

#[test]
fn a_steady_screen_of_widgets_allocates_nothing() {
    let screens: [(&str, FirstScene); 6] = [
        ("widgets", Counter::default().into()),
        ("card", Card::new("Title").note("A note").back("Back").footer("{jump}: jump").into()),
        ("pause", Pause::new().into()),
        ("options", Options::new().into()),
        ("table", HighScores::new("scores").into()),
        ("name", HighScores::new("scores").with_score(90).into()),
    ];
    let font = Font::REGULAR.or(Font::from_bytes(dejavu::sans::regular()).unwrap());
    for (name, scene) in screens {
        let (folder, time) = (tempfile::tempdir().unwrap(), ManualTimer::new());
        // A take that is kept in memory has to grow now and then.
        let record = Some(folder.path().join("steady.take"));
        let flags = Flags { headless: true, threads: Some(1), record, ..Flags::default() };
        let game = Game::new("Kiosk")
            .size(320, 240)
            .theme(Theme::new(TextStyle::new(11.0).font(font.clone())));
        let game = game.controls(PlayerId::One, Controls::new().bind("jump", Key::LeftShift));
        let game = game.with_saved("scores", vec![("Ann".to_string(), 70)]);
        let mut session = Session::start(&game, &flags, scene).unwrap();
        let mut screen = Pixels(CpuRenderer::new(session.workers.clone()), vec![0; 320 * 240]);
        let mut driver = Driver::new(&game, &mut session, Box::new(time.clone())).unwrap();
        driver.resize([320, 240]);
        let mut cycle = || {
            for tick in 0..CYCLE {
                driver.inbox.push(Event::Pointer(vec2(160.0, 4.0 * tick as f32)));
                driver.inbox.push(Event::Wheel(vec2(0.0, if tick % 2 == 0 { 1.0 } else { -1.0 })));
                time.advance(Duration::from_nanos(16_666_667));
                driver.advance(Some(&mut screen)).unwrap();
            }
        };
        (0..3).for_each(|_| cycle());
        assert_eq!(allocation_counter::measure(cycle).count_total, 0, "{name}");
        assert_eq!((driver.stats().updates, driver.stats().frames), (4 * CYCLE, 4 * CYCLE));
    }
}
