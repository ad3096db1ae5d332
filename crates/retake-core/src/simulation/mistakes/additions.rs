//! What lasts, and yet is added in every tick.

use crate::world::Addition;
use crate::{ActorId, World};

/// For so many ticks running, and with so many more at the end, they are piling up.
const LONG_STREAK: u32 = 30;
const PILE: usize = 3;

struct Streak {
    /// What is added, and the actor that adds it.
    note: (Addition, Option<ActorId>),
    ticks: u32,
    count_at_first: usize,
}

#[derive(Default)]
pub(super) struct Streaks(Vec<Streak>);

impl Streaks {
    pub fn check(&mut self, world: &mut World, listeners: usize) {
        self.0.retain(|streak| world.additions.contains(&streak.note));
        for note in world.additions.drain(..) {
            if self.0.iter().all(|streak| streak.note != note) {
                self.0.push(Streak { note, ticks: 0, count_at_first: 0 });
            }
        }
        for streak in &mut self.0 {
            let (addition, actor) = streak.note;
            let count = || count(world, addition).unwrap_or(listeners);
            streak.ticks = streak.ticks.saturating_add(1);
            // Counting is slow, and most streaks end after one tick.
            if streak.ticks == 2 {
                streak.count_at_first = count();
            } else if streak.ticks == LONG_STREAK && count() >= streak.count_at_first + PILE {
                let actor = actor.and_then(|id| world.stage.find(id));
                let who = actor.map_or("the scene".into(), |it| format!("`{}`", (it.kind.name)()));
                let (what, cure) = (addition.limit().1, cure(addition));
                world.globals.assets.warn(format!(
                    "{who} adds {what} in every tick, and they pile up. Add one in `create`, or when \
                     a key is `pressed` and not while it is `held`{cure}"
                ));
            }
        }
    }
}

/// `None` for listeners, which the world does not hold.
fn count(world: &World, addition: Addition) -> Option<usize> {
    let (stage, scenery) = (&world.stage, &world.stage.scenery);
    Some(match addition {
        Addition::Action(owner) => stage.actions.of(owner).count(),
        Addition::Drawing => scenery.overlays.len() + world.globals.overlays.len(),
        Addition::Light => scenery.lights.len(),
        Addition::Backdrop => scenery.backdrops.len(),
        Addition::Camera => scenery.other_cameras.len(),
        Addition::Joint => stage.space.joints.len(),
        _ => return None,
    })
}

fn cure(addition: Addition) -> &'static str {
    match addition {
        Addition::Action(_) => "; or keep its handle, and wait until `world.is_running` is false",
        Addition::Drawing => "; or draw it in the scene's `draw`",
        Addition::Light => "; a light that moves goes on a body",
        _ => "",
    }
}
