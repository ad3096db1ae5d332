//! Working widgets by their labels, with the pointer, as a player would.

use super::{Playtest, expect};
use crate::input::Event;
use crate::vec2;
use retake_core::{did_you_mean, draw::Reach};

/// How many ticks of waiting, and lines of dialogue, may come before a widget.
const MOST_STEPS: u32 = 10_000;

impl Playtest {
    /// Clicks the button, toggle, choice, answer or inventory's item with this label in the running
    /// scene. On the way it scrolls to it, clicks through a dialogue, and waits out a card's delay.
    ///
    /// # Panics
    /// If there is none, or it is disabled.
    #[track_caller]
    #[doc(alias("click_label", "press_button"))]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        let Reach::Click(at) = self.approach(label) else {
            panic!("`{label}` is a slider, so `slide` it");
        };
        self.click(at)
    }

    /// Moves the slider with this label to the step that is nearest to a level.
    ///
    /// # Panics
    /// If there is none, it is disabled, or the level is outside its range.
    #[track_caller]
    pub fn slide(&mut self, label: &str, level: f32) -> &mut Self {
        let Reach::Slide([from, to], [least, most]) = self.approach(label) else {
            panic!("`{label}` is not a slider, so `choose` it");
        };
        assert!(
            (least..=most).contains(&level),
            "`{label}` goes from {least} to {most}, not to {level}"
        );
        self.click(from.lerp(to, (level - least) / (most - least)))
    }

    /// Plays until a widget can be clicked.
    #[track_caller]
    fn approach(&mut self, label: &str) -> Reach {
        for _ in 0..MOST_STEPS {
            // A widget may be first laid out, or taken up, by the tick that is to come.
            let mut targets = self.targets();
            if !targets.iter().any(|target| target.0 == label) {
                targets = self.run(1).targets();
            }
            let Some(&(_, reach)) = targets.iter().find(|target| target.0 == label) else {
                let labels = Vec::from_iter(targets.iter().map(|target| &target.0));
                let hint = did_you_mean(label, labels.iter().copied());
                panic!("no widget is labelled `{label}` among {labels:?}{hint}");
            };
            match reach {
                Reach::Click(_) | Reach::Slide(..) => return reach,
                Reach::Scroll(at, notches) => {
                    self.move_pointer(at).send(Event::Wheel(vec2(0.0, notches))).run(1)
                }
                Reach::After(at) => self.click(at),
                Reach::Wait => self.run(1),
                Reach::Disabled => panic!("`{label}` is disabled"),
            };
        }
        panic!("`{label}` never comes within reach. Is its widget's `update` called?");
    }

    #[track_caller]
    fn targets(&mut self) -> Vec<(String, Reach)> {
        self.painter.list.widgets.targets = Some(Vec::new());
        expect(self.painter.paint_plain(&mut self.simulation.without_transition(), 1.0));
        self.painter.list.widgets.targets.take().unwrap_or_default()
    }
}
