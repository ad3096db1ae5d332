//! The merchant's stall: talking, buying, selling and setting off.

use crate::goods::{self, Good, Traveller, traveller};
use crate::{GOLD, SCORES, Title};
use retake::draw::RichText;
use retake::prelude::*;
use retake::ui::{Card, Dialogue, FILL, HighScores, Inventory, Layout, Pause, PushButton};

pub const FIRST_COINS: u32 = 10;

/// Where everything goes.
struct Places {
    purse: Layout,
    gauge: Layout,
    bag: Layout,
    done: Layout,
    shelf: Layout,
    speech: Layout,
}

impl Places {
    fn new(world: &View) -> Self {
        let page = world.layout().padding(14.0).gap(10.0);
        let [top, middle, speech] = page.column([46.0, FILL, 122.0]);
        let [purse, _, gauge] = top.row([110.0, FILL, 290.0]);
        let [side, _, shelf] = middle.row([190.0, FILL, 290.0]);
        let [_, done, bag] = side.column([FILL, 36.0, 190.0]);
        Self { purse, gauge, bag, done, shelf, speech }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Talk,
    Buy,
    Sell,
    SetOff,
    End,
}

/// What has the player's attention, beside the merchant's words.
#[derive(Clone, Debug, Default)]
enum Counter {
    #[default]
    Empty,
    /// `None` is the way back.
    Shelf(Menu<Option<Good>>),
    Scales(PushButton),
}

#[derive(Clone, Debug)]
pub struct Stall {
    pub coins: u32,
    speech: Dialogue<Step>,
    counter: Counter,
    bag: Inventory,
    /// What the merchant is talking about.
    subject: Option<Good>,
    /// That of the words on the screen.
    language: String,
}

impl Default for Stall {
    /// Its widgets get their places once there is a screen.
    fn default() -> Self {
        let (counter, subject, language) = Default::default();
        let (speech, bag) =
            (Dialogue::new(Layout::default()), Inventory::new(Layout::default(), 3));
        Self { coins: FIRST_COINS, speech, counter, bag, subject, language }
    }
}

fn phrase(key: &str, world: &View) -> RichText {
    RichText::new(world.translate(key)).icon("coin", world.image("bazaar/coin.png"))
}

fn merchant(world: &View) -> Dialogue<Step> {
    let portrait = world.image("bazaar/merchant.png");
    Dialogue::new(Places::new(world).speech).speaker(world.translate("Zahra"), portrait)
}

fn dim_what_is_out_of_reach(shelf: &mut Menu<Option<Good>>, coins: u32, world: &View) {
    for good in Good::all(world).iter() {
        let is_new = goods::carried(world).all(|own| own != good);
        shelf.set_enabled(&Some(good.clone()), is_new && good.price <= coins);
    }
}

impl Stall {
    fn talk(&mut self, lines: &[&str], world: &View) {
        let speech =
            lines.iter().fold(merchant(world), |speech, key| speech.line(phrase(key, world)));
        self.speech = speech
            .item(world.translate("Buy"), Step::Buy)
            .item(world.translate("Sell"), Step::Sell)
            .item(world.translate("Set off"), Step::SetOff);
        self.bag = Inventory::new(Places::new(world).bag.padding(10.0), 3);
        self.language = world.language().into();
    }

    fn take(&mut self, step: Step, world: &mut World) {
        let (places, arrives) = (Places::new(world), goods::readiness(world) >= 1.0);
        world.play(Sound::SELECT);
        (self.counter, self.subject) = Default::default();
        self.speech = merchant(world).line(phrase("take your time", world));
        match step {
            Step::Talk => self.talk(&["what else"], world),
            Step::Buy => {
                let mut shelf = Menu::within(places.shelf.padding(10.0));
                for good in Good::all(world).iter().filter(|good| !good.owned) {
                    let name = world.translate(&good.name);
                    shelf = shelf
                        .item(name, Some(good.clone()))
                        .icon(good.picture(world))
                        .detail(good.price);
                }
                dim_what_is_out_of_reach(&mut shelf, self.coins, world);
                self.counter =
                    Counter::Shelf(shelf.item(world.translate("Done"), None).on_escape());
            }
            Step::Sell => {
                let done = PushButton::new(world.translate("Done"), places.done);
                self.counter = Counter::Scales(done.shortcut(Key::Escape).shortcut(Pad::East));
            }
            Step::SetOff => {
                let story = phrase(if arrives { "you arrive" } else { "you turn back" }, world);
                let farewell = merchant(world).line(phrase("farewell", world));
                self.speech = farewell.speaker("", None).line(story).then(Step::End);
            }
            Step::End => {
                let card = Card::new(if arrives { "The oasis!" } else { "Lost in the dunes" });
                let card =
                    card.go("Play again", Self::default()).go("Back to title", Title).on_escape();
                self.speech = Dialogue::new(places.speech);
                world.push(
                    HighScores::new(SCORES)
                        .with_score(if arrives { self.coins } else { 0 })
                        .card(card),
                );
            }
        }
    }

    /// Works the shelf or the scales. True when the player is done with them.
    fn trade(&mut self, world: &mut World) -> bool {
        let (subject, key, is_done) = match &mut self.counter {
            Counter::Empty => return false,
            Counter::Shelf(shelf) => {
                let choice = shelf.update(world);
                if let Some(Some(good)) = &choice {
                    self.coins -= good.price;
                    good.give(traveller(world), world);
                    world.play(Sound::POP);
                    dim_what_is_out_of_reach(shelf, self.coins, world);
                }
                (shelf.selected().cloned().flatten(), "it costs", choice == Some(None))
            }
            Counter::Scales(done) => {
                if let Some(item) = self.bag.update(world, traveller(world)) {
                    self.coins += world.get(item).map_or(0, Good::offer);
                    world.remove(item);
                    world.play(Sound::COIN);
                }
                let item = self.bag.selected(world, traveller(world));
                (item.and_then(|item| world.get(item).cloned()), "I would pay", done.update(world))
            }
        };
        if subject != self.subject {
            let line = subject.as_ref().map_or(phrase("take your time", world), |good| {
                let line = phrase(key, world).with("name", world.translate(&good.name));
                line.with("price", good.price)
                    .with("offer", good.offer())
                    .with("supplies", good.supplies)
            });
            (self.speech, self.subject) = (merchant(world).line(line).speed(150.0), subject);
        }
        is_done
    }
}

impl Scene for Stall {
    fn create(&mut self, world: &mut World) {
        world.spawn(Traveller, Body::circle(1.0).ghost());
        self.talk(&["welcome", "the desert", "what first"], world);
    }

    fn uncovered(&mut self, world: &mut World) {
        if self.language != world.language() {
            self.talk(&["what else"], world);
        }
    }

    fn update(&mut self, world: &mut World) {
        if matches!(self.counter, Counter::Empty) && world.input().pressed("pause") {
            world.push(Pause::new().go("Back to title", Title));
        } else if let Some(step) =
            self.trade(world).then_some(Step::Talk).or_else(|| self.speech.update(world))
        {
            self.take(step, world);
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let Places { purse, gauge, bag, shelf, .. } = Places::new(world);
        crate::draw_street(canvas, world);
        [purse, gauge, bag].into_iter().for_each(|area| canvas.panel(area));

        let [coin, amount] = purse.padding(10.0).row([26.0, FILL]);
        canvas.icon(&world.image("bazaar/coin.png"), coin);
        canvas.label(
            self.coins,
            amount,
            &TextStyle::new(24.0).bold().color(GOLD).align(Align::Left),
        );

        let [caption, bar] = gauge.padding(16.0).row([80.0, FILL]);
        let is_ready = goods::readiness(world) >= 1.0;
        let style = world.theme().text().clone().align(Align::Left);
        canvas.label(world.translate("Supplies"), caption, &style);
        canvas.bar(bar, goods::readiness(world), is_ready.then_some(Color::hex(0x7fd99a)));

        self.bag.draw(canvas, world, traveller(world));
        self.speech.draw(canvas);
        match &self.counter {
            Counter::Empty => {}
            Counter::Scales(done) => {
                canvas.panel(done.bounds);
                done.draw(canvas);
            }
            Counter::Shelf(menu) => {
                canvas.panel(shelf);
                menu.draw(canvas);
            }
        }
    }
}
