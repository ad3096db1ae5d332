//! The real-time shell, on a manual timer and a pretend screen.

mod steady;
mod steady_widgets;
mod travel;

use super::{Driver, Screen, Session, Shortcut};
use crate::input::{Button, Event};
use crate::options::Options;
use crate::prelude::*;
use crate::{Result, View};
use retake_core::Workers;
use retake_core::draw::DrawList;
use retake_loop::{DisplayTimer, IdleTimer, IntervalTimer, ManualTimer, SleepTimer, Timer, Wake};
use retake_render::CpuRenderer;
use std::time::Duration;

/// Notes every press and all typed text. A red square drifts right, and T teleports it.
#[derive(Clone, Debug, Default)]
struct Probe {
    presses: Vec<Button>,
    releases: usize,
    typed: String,
    speed: f32,
    followed: bool,
}

#[derive(Clone, Debug)]
struct Square;

impl Actor for Square {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        if world.input().pressed(Key::T) {
            body.teleport(body.position + vec2(60.0, 0.0));
        }
    }
}

impl Scene for Probe {
    fn create(&mut self, world: &mut World) {
        let body = Body::rect(4.0, 4.0).at(vec2(20.0, 30.0)).moving(vec2(self.speed, 0.0));
        let square = world.spawn(Square, body.color(Color::RED));
        world.spawn(
            Square,
            Body::rect(4.0, 4.0).at(vec2(90.0, 40.0)).color(Color::BLUE).visible(self.followed),
        );
        world.camera_mut().follow(self.followed.then_some(square));
    }

    fn input(&mut self, world: &mut World) {
        let input = world.input();
        self.presses.extend(input.presses());
        self.releases +=
            input.events().iter().filter(|event| matches!(event, Event::Release(_))).count();
        self.typed += input.typed();
    }
}

#[derive(Default)]
struct Glass {
    frames: usize,
    width: usize,
    pixels: Vec<u32>,
    texts: Vec<String>,
}

impl Screen for Glass {
    fn present(&mut self, list: &DrawList) -> Result {
        (self.frames, self.width) = (self.frames + 1, list.size[0] as usize);
        self.pixels.resize(self.width * list.size[1] as usize, 0);
        self.texts = list.texts().map(String::from).collect();
        CpuRenderer::new(Workers::default()).render(list, &mut self.pixels);
        Ok(())
    }
}

struct Rig {
    driver: Driver<'static>,
    time: ManualTimer,
    glass: Glass,
}

impl Rig {
    fn with_timer(
        game: Game,
        probe: Probe,
        fps: u32,
        timer: impl FnOnce(ManualTimer) -> Box<dyn Timer>,
    ) -> Self {
        Self::with_options(
            game,
            probe,
            Options { headless: true, ..Options::default() },
            fps,
            timer,
        )
    }

    fn with_options(
        game: Game,
        scene: impl Scene,
        options: Options,
        fps: u32,
        timer: impl FnOnce(ManualTimer) -> Box<dyn Timer>,
    ) -> Self {
        let (game, time) = (game.size(160, 60).seed(1), ManualTimer::new());
        let session = Session::start(&game, &options, scene.into()).unwrap();
        let mut driver =
            Driver::new(&game, Box::leak(Box::new(session)), timer(time.clone())).unwrap();
        driver.set_frame_period(Duration::from_secs(1) / fps);
        driver.resize([160, 60]);
        Self { driver, time, glass: Glass::default() }
    }

    fn new(tick_rate: u32, fps: u32, probe: Probe) -> Self {
        Self::with_timer(Game::new("").tick_rate(tick_rate), probe, fps, |time| Box::new(time))
    }

    /// One turn of an event loop. Unless it is told to wait, a turn takes a tenth of a millisecond.
    fn wake(&mut self) {
        match self.driver.wait() {
            Wake::After(time) => self.time.advance(time),
            Wake::Never => self.time.advance(Duration::from_millis(500)),
            _ => self.time.advance(Duration::from_micros(100)),
        }
        self.driver.advance(Some(&mut self.glass)).unwrap();
    }

    /// Gives the number of wake-ups.
    fn run_for(&mut self, seconds: u64) -> usize {
        let end = self.time.now() + Duration::from_secs(seconds);
        std::iter::from_fn(|| (self.time.now() < end).then(|| self.wake())).count()
    }

    fn view(&self) -> &View {
        self.driver.session.simulation.view()
    }

    fn probe(&self) -> &Probe {
        self.driver.session.simulation.scene().unwrap()
    }

    fn key(&mut self, key: Key, text: &str) -> Option<Shortcut> {
        self.driver.inbox.key_down(Some(key), text, false)
    }

    /// The top left pixel of a colour.
    fn find(&self, color: u32) -> Option<(usize, usize)> {
        let at = self.glass.pixels.iter().position(|&pixel| pixel == color)?;
        Some((at % self.glass.width, at / self.glass.width))
    }
}

const RED: u32 = 0xffff_0000;
const BLUE: u32 = 0xff00_00ff;

fn timers() -> [fn(ManualTimer) -> Box<dyn Timer>; 4] {
    [
        |time| Box::new(DisplayTimer::with_source(time)),
        |time| Box::new(SleepTimer::with_source(time)),
        |time| Box::new(IntervalTimer::with_source(time)),
        |time| Box::new(IdleTimer::with_source(time)),
    ]
}

#[test]
fn each_press_reaches_exactly_one_tick_however_many_a_frame_runs() {
    for fps in [240, 60, 12] {
        let mut rig = Rig::new(60, fps, Probe::default());
        for _ in 0..50 {
            rig.key(Key::A, "a");
            rig.driver.inbox.key_up(Key::A);
            rig.wake();
        }
        rig.run_for(1);
        assert_eq!(
            (rig.probe().presses.len(), rig.probe().releases, rig.probe().typed.len()),
            (50, 50, 50)
        );
    }
}

#[test]
fn every_timer_and_frame_rate_gives_the_same_ticks() {
    let probe = Probe { speed: 7.0, ..Probe::default() };
    let mut straight = Game::new("").size(160, 60).seed(1).test(probe.clone());
    let checksums: Vec<_> = (0..130).map(|_| (straight.checksum(), straight.run(1)).0).collect();
    for (timer, fps) in
        timers().into_iter().flat_map(|timer| [30, 60, 120, 144, 240].map(|fps| (timer, fps)))
    {
        let mut rig = Rig::with_timer(Game::new(""), probe.clone(), fps, timer);
        while rig.time.now() < Duration::from_secs(2) {
            rig.wake();
            assert_eq!(
                rig.driver.session.simulation.checksum(),
                checksums[rig.view().tick() as usize]
            );
        }
        let due = |rate: u32| (rig.time.now() * rate).as_secs_f32().round() as u64;
        assert!(rig.view().tick().abs_diff(due(60)) <= 1, "{} ticks at {fps}", rig.view().tick());
        assert!(
            due(fps).abs_diff(rig.glass.frames as u64) <= 1,
            "{} frames at {fps}",
            rig.glass.frames
        );
    }
}

#[test]
fn a_slow_tick_rate_glides_evenly_and_a_teleport_does_not_smear() {
    for tick_rate in [20, 60] {
        let mut rig = Rig::new(tick_rate, 144, Probe { speed: 144.0, ..Probe::default() });
        let mut places = Vec::new();
        for frame in 0..60 {
            if frame == 40 {
                rig.key(Key::T, "");
            }
            rig.wake();
            places.push(rig.find(RED).unwrap().0);
        }
        let mut steps: Vec<_> = places[10..].windows(2).map(|pair| pair[1] - pair[0]).collect();
        steps.retain(|&step| step != 1);
        assert_eq!(steps, [61], "{places:?}");
    }
}

#[test]
fn a_followed_actor_keeps_its_pixel_and_the_world_never_scrolls_back() {
    for (speed, surface) in
        [(18.0, [160, 60]), (102.0, [160, 60]), (18.0, [413, 200]), (102.0, [480, 180])]
    {
        let mut rig = Rig::new(60, 144, Probe { speed, followed: true, ..Probe::default() });
        rig.driver.resize(surface);
        let seen: Vec<_> = (0..170)
            .map(|_| (rig.wake(), rig.find(RED).unwrap(), rig.find(BLUE).unwrap().0))
            .collect();
        assert!(
            seen.windows(2).all(|pair| pair[1].1 == pair[0].1 && pair[1].2 <= pair[0].2),
            "{seen:?}"
        );
        assert!(seen[169].2 < seen[0].2);
    }
}

#[test]
fn a_hidden_window_is_never_drawn_and_neither_spins_nor_stalls() {
    for timer in timers() {
        for (game, ticks) in [(Game::new(""), 180), (Game::new("").pause_when_hidden(), 0)] {
            let mut rig = Rig::with_timer(game, Probe::default(), 10_000, timer);
            rig.driver.set_covered(true);
            assert!(rig.run_for(3) <= 200 && rig.glass.frames == 0);
            assert!(rig.view().tick().abs_diff(ticks) <= 2, "{}", rig.view().tick());

            rig.driver.set_frame_period(Duration::from_secs(1) / 60);
            rig.driver.set_covered(false);
            rig.run_for(1);
            assert!(rig.view().tick().abs_diff(ticks + 60) <= 2 && rig.glass.frames >= 59);
        }
    }
}

#[test]
fn the_game_can_slow_its_own_time() {
    let mut rig = Rig::new(60, 60, Probe::default());
    rig.driver.session.simulation.act(|world| world.set_speed(0.25)).unwrap();
    rig.run_for(4);
    assert!(rig.view().tick().abs_diff(60) <= 1 && rig.glass.frames >= 239);
}

#[test]
fn a_quick_drag_is_pressed_where_it_began_and_released_where_it_ended() {
    let [from, to, away] = [5.0, 50.0, 90.0].map(|x| vec2(x, 8.0));
    for by_finger in [false, true] {
        let mut rig = Rig::new(60, 60, Probe::default());
        rig.wake();
        let inbox = &mut rig.driver.inbox;
        if by_finger {
            [from, to].into_iter().for_each(|at| inbox.touch(1, at));
            inbox.lift(1);
        } else {
            inbox.push(Event::Pointer(from));
            inbox.press(Mouse::Left.into());
            inbox.push(Event::Pointer(to));
            inbox.release(Mouse::Left.into());
            inbox.push(Event::Pointer(away));
        }
        rig.key(Key::Left, "");
        let [first, second, third] = [(); 3].map(|()| (rig.wake(), rig.view().input()).1);
        assert!(first.pressed(Mouse::Left) && first.pressed(Key::Left) && first.pointer() == from);
        assert!(second.released(Mouse::Left) && second.pointer() == to);
        assert_eq!(third.pointer(), if by_finger { to } else { away });
    }
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let mut rig = Rig::new(60, 60, Probe::default());
    rig.key(Key::Left, "");
    rig.driver.inbox.press(Mouse::Right.into());
    rig.driver.inbox.touch(9876, vec2(5.0, 5.0));
    rig.wake();
    rig.driver.inbox.lose_focus();
    rig.driver.inbox.key_up(Key::Left);
    rig.wake();
    let input = rig.view().input();
    assert!(input.released(Key::Left) && input.touches().is_empty() && rig.probe().releases == 3);
    assert!(!input.held(Key::Left) && !input.held(Mouse::Right) && !input.held(Mouse::Left));
    assert!(input.lost_focus());
    rig.wake();
    assert!(!rig.view().input().lost_focus());
}

#[test]
fn keys_held_from_elsewhere_repeats_and_shortcuts_are_no_presses() {
    let mut rig = Rig::new(60, 60, Probe::default());
    rig.driver.inbox.key_down(Some(Key::Tab), "\t", true);
    rig.key(Key::Tab, "\t");
    assert_eq!([(); 2].map(|()| rig.key(Key::F11, "")), [Some(Shortcut::Fullscreen), None]);
    (0..3).for_each(|_| _ = rig.key(Key::X, "x"));
    rig.key(Key::LeftAlt, "");
    assert_eq!(rig.key(Key::Enter, "\r"), Some(Shortcut::Fullscreen));
    rig.driver.inbox.key_up(Key::Tab);
    rig.key(Key::Tab, "\t");
    rig.wake();
    assert_eq!(rig.probe().presses, [Key::X, Key::LeftAlt, Key::Tab].map(Button::from));
    assert_eq!((rig.probe().typed.as_str(), rig.probe().releases), ("xxx", 0));
}

#[test]
fn keys_follow_their_place_and_text_follows_the_layout() {
    let mut rig = Rig::new(60, 60, Probe::default());
    // As Czech and French keyboards report them.
    let keys = [(Key::Y, "z"), (Key::Digit2, "ě"), (Key::Q, "a"), (Key::W, "z")];
    keys.iter().for_each(|&(key, text)| _ = rig.key(key, text));
    rig.wake();
    assert_eq!(rig.probe().presses, keys.map(|(key, _)| Button::from(key)));
    assert_eq!(rig.probe().typed, "zěaz");
}

#[test]
fn a_click_lands_on_what_is_drawn_there_at_any_scale() {
    for (scale, whole) in
        [1.0f32, 1.25, 1.5, 2.0, 2.6].into_iter().flat_map(|scale| [(scale, false), (scale, true)])
    {
        let game = if whole { Game::new("").pixel_perfect() } else { Game::new("") };
        let mut rig = Rig::with_timer(game, Probe::default(), 60, |time| Box::new(time));
        rig.driver.resize([(160.0 * scale) as u32, 333]);
        rig.wake();
        let (x, y) = rig.find(RED).unwrap();
        let at = rig.driver.to_screen(vec2(x as f32 + 0.5, y as f32 + 0.5));
        assert!(Rect::new(17.99, 27.99, 1.0, 1.0).contains(at), "{at:?} at {scale}");
        let area = rig.glass.pixels.iter().filter(|&&pixel| pixel == RED).count() as f32;
        assert_near_side(area.sqrt(), 4.0 * if whole { scale.floor() } else { scale });
    }
}

fn assert_near_side(found: f32, wanted: f32) {
    assert!((found - wanted).abs() < 1.0, "a side of {found}, not {wanted}");
}

#[test]
fn a_window_shrunk_to_nothing_comes_back_the_same() {
    let mut rig = Rig::new(60, 60, Probe::default());
    rig.wake();
    let before = rig.glass.pixels.clone();
    for surface in [[0, 0], [800, 0], [1, 1], [160, 60]] {
        rig.driver.resize(surface);
        assert!(rig.driver.to_screen(vec2(3.0, 3.0)).is_finite());
        rig.run_for(1);
    }
    assert_eq!(rig.glass.pixels, before);
}
