//! One row of a menu: a button, or a label beside a toggle, a slider or a choice.

use crate::draw::{Align, Image, Reach};
use crate::ui::parts::{dimmed_unless, draw_arrow};
use crate::ui::{FILL, Layout, Theme, stepped};
use crate::{Canvas, Color, Rect, Vec2, vec2};
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub label: String,
    pub detail: String,
    pub icon: Option<Image>,
    pub control: Control,
    pub enabled: bool,
    pub takes_escape: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Control {
    Button,
    Toggle(bool),
    Slider(Slider),
    Choice(usize, Vec<String>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slider {
    pub level: f32,
    pub steps: u32,
    range: [f32; 2],
}

impl Slider {
    #[track_caller]
    pub fn new(level: f32, range: RangeInclusive<f32>) -> Self {
        let (least, most) = range.into_inner();
        assert!(
            least < most && (most - least).is_finite(),
            "a slider's range must be finite and end above its start, unlike {least}..={most}"
        );
        Self { level: level.max(least).min(most), steps: 20, range: [least, most] }
    }

    fn share(self) -> f32 {
        (self.level - self.range[0]) / (self.range[1] - self.range[0])
    }

    /// Goes to the step that is nearest to a share of the way. True if that is a change.
    fn set_share(&mut self, share: f32) -> bool {
        // In 64 bits, so that six steps of ten give just 0.6.
        let ([least, most], steps) = (self.range.map(f64::from), f64::from(self.steps));
        let step = (f64::from(share) * steps).round().max(0.0).min(steps);
        let level = (least + (most - least) * step / steps) as f32;
        std::mem::replace(&mut self.level, level) != level
    }
}

/// The half of a row for its label, and the half for its control.
fn halves(area: Layout, em: f32) -> [Layout; 2] {
    let inside = area.anchor(Align::Center, area.rect.size() - vec2(1.2 * em, 0.0));
    inside.gap(0.3 * em).row([FILL, 0.56 * inside.rect.width])
}

/// The ends of a slider's track, from the least to the most, and the room for its number.
fn track(area: Layout, em: f32) -> ([Vec2; 2], Layout) {
    let [_, track, number] = halves(area, em)[1].gap(0.4 * em).row([0.0, FILL, 2.2 * em]);
    let end = |align| track.anchor(align, Vec2::ZERO).rect.center();
    ([end(Align::Left), end(Align::Right)], number)
}

/// The rooms for a choice's arrow back, its option, and its arrow on.
fn arrows(area: Layout, em: f32) -> [Layout; 3] {
    halves(area, em)[1].gap(0.0).row([1.2 * em, FILL, 1.2 * em])
}

impl Row {
    pub fn new(label: &str, control: Control) -> Self {
        let (label, detail) = (label.into(), String::new());
        Self { label, detail, icon: None, control, enabled: true, takes_escape: false }
    }

    pub fn can_be_adjusted(&self) -> bool {
        !matches!(self.control, Control::Button)
    }

    /// This and the other ways to work it give true if the menu should report the row.
    pub fn choose(&mut self) -> bool {
        match self.control {
            Control::Button => self.enabled,
            Control::Toggle(is_on) => self.adjust(!is_on),
            Control::Slider(_) => false,
            Control::Choice(..) => self.adjust(true),
        }
    }

    pub fn adjust(&mut self, forward: bool) -> bool {
        match &mut self.control {
            _ if !self.enabled => false,
            Control::Button => false,
            Control::Toggle(is_on) => std::mem::replace(is_on, forward) != forward,
            Control::Slider(slider) => {
                let step = if forward { 1.0 } else { -1.0 } / slider.steps as f32;
                slider.set_share(slider.share() + step)
            }
            Control::Choice(index, options) => {
                *index = stepped(*index, options.len(), !forward, forward);
                options.len() > 1
            }
        }
    }

    pub fn click(&mut self, area: Layout, em: f32, at: Vec2) -> bool {
        match self.control {
            Control::Choice(..) => self.adjust(!arrows(area, em)[0].rect.contains(at)),
            _ => self.choose(),
        }
    }

    /// Whether a press here takes hold of a slider.
    pub fn grips(&self, area: Layout, em: f32, at: Vec2) -> bool {
        let is_slider = self.enabled && matches!(self.control, Control::Slider(_));
        let ([from, to], _) = track(area, em);
        is_slider && (from.x.min(to.x) - em / 2.0..=from.x.max(to.x) + em / 2.0).contains(&at.x)
    }

    pub fn slide(&mut self, area: Layout, em: f32, to: Vec2) -> bool {
        let Control::Slider(slider) = &mut self.control else { return false };
        let ([least, most], _) = track(area, em);
        self.enabled && slider.set_share((to.x - least.x) / (most.x - least.x))
    }

    pub fn reach(&self, area: Layout, em: f32) -> Reach {
        match self.control {
            Control::Slider(slider) => Reach::Slide(track(area, em).0, slider.range),
            Control::Choice(..) => Reach::Click(arrows(area, em)[2].rect.center()),
            _ => Reach::Click(area.rect.center()),
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Layout,
        label: &str,
        theme: &Theme,
        selected: bool,
    ) {
        // Dark words on a dimmed accent could not be read.
        if selected && !self.enabled {
            let (radius, width) = (theme.rounding * area.rect.height / 4.0, theme.em() / 11.0);
            canvas.rounded_rect(area.rect, radius, theme.accent.outline(width));
        }
        let selected = selected && self.enabled;
        dimmed_unless(self.enabled, canvas, |canvas| {
            if !self.can_be_adjusted() && self.detail.is_empty() && self.icon.is_none() {
                return theme.draw_button(canvas, area.rect, label, 1.0, selected);
            }
            let (ink, em) = (theme.draw_plate(canvas, area.rect, selected), theme.em());
            let inside = area.anchor(Align::Center, area.rect.size() - vec2(1.2 * em, 0.3 * em));
            let detail = theme.lettering(0.8, ink, Align::Right);
            let far_end = match self.control {
                Control::Button => {
                    canvas.measure(&self.detail, &detail).x.min(0.6 * inside.rect.width)
                }
                Control::Toggle(_) => 2.0 * em,
                _ => halves(area, em)[1].rect.width,
            };
            let [mut words, far_end] = inside.gap(0.3 * em).row([FILL, far_end]);
            if let Some(icon) = &self.icon {
                let picture;
                [picture, words] = words.row([words.rect.height, FILL]);
                canvas.icon(icon, picture);
            }
            canvas.label(label, words, &theme.lettering(1.0, ink, Align::Left));
            let lit = if selected { ink } else { theme.accent };
            match &self.control {
                Control::Button => canvas.label(&self.detail, far_end, &detail),
                Control::Toggle(is_on) => {
                    draw_switch(canvas, far_end, *is_on, theme, [ink, lit], selected)
                }
                Control::Slider(slider) => draw_slider(canvas, area, *slider, theme, [ink, lit]),
                Control::Choice(index, options) => {
                    let [back, option, on] = arrows(area, em);
                    let way = (on.rect.center() - back.rect.center()).normalized() * 0.4 * em;
                    draw_arrow(canvas, back.rect.center(), -way, lit);
                    draw_arrow(canvas, on.rect.center(), way, lit);
                    canvas.label(
                        &options[*index],
                        option,
                        &theme.lettering(0.9, ink, Align::Center),
                    );
                }
            }
        });
    }
}

fn draw_switch(
    canvas: &mut Canvas,
    area: Layout,
    is_on: bool,
    theme: &Theme,
    [ink, lit]: [Color; 2],
    selected: bool,
) {
    let (em, round) = (theme.em(), theme.rounding.min(1.0));
    let slot = area.anchor(Align::Right, vec2(1.9, 1.0) * em);
    let side = if is_on { Align::Right } else { Align::Left };
    let knob = slot.padding(0.14 * em).anchor(side, Vec2::ONE * 0.72 * em);
    let behind = if selected { theme.accent } else { Color { a: 255, ..theme.panel } };
    canvas.rounded_rect(slot.rect, round * em / 2.0, if is_on { lit } else { ink.faded(0.25) });
    canvas.rounded_rect(knob.rect, round * 0.36 * em, if is_on { behind } else { ink });
}

fn draw_slider(
    canvas: &mut Canvas,
    area: Layout,
    slider: Slider,
    theme: &Theme,
    [ink, lit]: [Color; 2],
) {
    let em = theme.em();
    let ([from, to], number) = track(area, em);
    let (mut bar, half) = (area, vec2(0.0, 0.13 * em));
    bar.rect = Rect::between(from - half, to + half);
    theme.draw_bar(canvas, bar, slider.share(), [ink.faded(0.25), lit]);
    let knob = Rect::centered(from.lerp(to, slider.share()), Vec2::ONE * 0.76 * em);
    canvas.rounded_rect(knob, theme.rounding.min(1.0) * 0.38 * em, lit);
    let (style, hundredths) =
        (theme.lettering(0.75, ink, Align::Right), (100.0 * slider.level).round());
    match slider.range {
        [0.0, 1.0] => canvas.label(format_args!("{hundredths}%"), number, &style),
        _ => canvas.label(hundredths / 100.0, number, &style),
    }
}
