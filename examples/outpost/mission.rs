//! The story. Actors publish news and know nothing of it; this listener decides what comes next.

use crate::ending::{self, Outcome};
use crate::item::Item;
use crate::level::Level;
use crate::style::{BODY, GOLD, LABEL};
use retake::prelude::*;

/// What actors publish.
#[derive(Clone, Copy, Debug)]
pub enum News {
    Found(Item),
    HatchOpened,
    ClimbedDown(ActorId),
    /// With where the noise comes from.
    CoolerStarted(Vec2),
    ReactorCooled,
    ReactorRepaired,
    Meltdown,
    HeroFell,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Goal {
    #[default]
    FindKeycard,
    FetchWrench,
    OpenHatch,
    ClimbDown,
    StartCoolers,
    RepairReactor,
    Over,
}

#[derive(Clone, Debug, Default)]
pub struct Mission {
    pub goal: Goal,
    seconds: f32,
}

impl Mission {
    fn end(&mut self, outcome: Outcome, world: &mut World) {
        self.goal = Goal::Over;
        let seconds = self.seconds as u32;
        if outcome == Outcome::Saved {
            ending::save_if_best(seconds, world);
        }
        world.audio_mut().stop_music(0.5);
        world.play(if outcome == Outcome::Saved { Sound::WIN } else { Sound::LOSE });
        world.schedule(
            None,
            wait(2.0).then(run(move |world| ending::show(outcome, seconds, world))),
        );
    }
}

impl Scene for Mission {
    fn update(&mut self, world: &mut World) {
        self.seconds += world.dt();
    }

    fn hear(&mut self, message: &Message, world: &mut World) {
        let Some(&news) = message.get::<News>() else { return };
        match news {
            _ if self.goal == Goal::Over => {}
            News::Found(Item::BlueKeycard) => self.goal = Goal::FetchWrench,
            News::Found(Item::Wrench) => self.goal = Goal::OpenHatch,
            News::HatchOpened => self.goal = Goal::ClimbDown,
            News::ClimbedDown(hero) => {
                self.goal = Goal::StartCoolers;
                world.carry(hero);
                world.go(Level::station(self.clone())).fade(0.8);
            }
            News::ReactorCooled => self.goal = Goal::RepairReactor,
            News::ReactorRepaired => self.end(Outcome::Saved, world),
            News::Meltdown => self.end(Outcome::Meltdown, world),
            News::HeroFell => self.end(Outcome::Overrun, world),
            News::Found(Item::RedKeycard) | News::CoolerStarted(_) => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        let orders = match self.goal {
            Goal::FindKeycard => "Search the crater for a keycard",
            Goal::FetchWrench => "Fetch the wrench from the store",
            Goal::OpenHatch => "Open the hatch in the south yard",
            Goal::ClimbDown => "Climb down into the station",
            Goal::StartCoolers => "Get all three coolers running",
            Goal::RepairReactor => "Repair the reactor",
            Goal::Over => return,
        };
        let style = canvas.readable(&BODY).wrap(316.0);
        let more = style.measure(orders).y - BODY.measure(orders).y;
        canvas.panel(Rect::new(12.0, 12.0, 340.0, 58.0 + more));
        canvas.text("MISSION", vec2(26.0, 28.0), &LABEL.color(GOLD));
        canvas.text(orders, vec2(26.0, 50.0 + more / 2.0), &style.align(Align::Left));
    }
}
