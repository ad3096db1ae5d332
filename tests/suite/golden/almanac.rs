//! Data files, translations, noise, hit-stop, playing backward, and text in several scripts.

use retake::draw::{Animation, Font, Playback, RichText};
use retake::{Checksum, Noise, Saveable, prelude::*, ui::TextField};

#[derive(Saveable)]
struct Crop {
    name: String,
    days: f32,
}

#[derive(Clone, Debug)]
pub struct Almanac {
    style: TextStyle,
    field: TextField,
    clips: [Animation; 2],
    numbers: Vec<f32>,
    words: String,
}

impl Almanac {
    pub fn new() -> Self {
        let picture = Image::from_fn(4, 2, |_, _| Color::WHITE);
        let fonts = Font::grid(&picture, 2, 2, "12").or(Font::REGULAR);
        let fonts = fonts.or(Font::from_bytes(dejavu::sans::regular()).unwrap());
        let sheet = Sheet::grid(&picture, 1, 1).clip("all", 0..8, 9.0);
        let clips = [sheet.clone(), sheet.playback("all", Playback::Once)].map(Animation::from);
        let (style, mut field) = (TextStyle::new(17.0).font(fonts), TextField::new(Vec2::ZERO, 6));
        field.set_text("אֵb\u{301}🇳🇴");
        Self { style, field, clips, numbers: Vec::new(), words: String::new() }
    }
}

impl Scene for Almanac {
    fn create(&mut self, world: &mut World) {
        world.spawn(crate::support::Thing, Body::circle(2.0).moving(Vec2::ONE));
        self.words = world.list_files("almanac").join(" ");
        self.words += &world.load_text("almanac/crops2.csv");
        self.words += &world.load_data::<Crop>("almanac/crops10.json").name;
    }

    fn update(&mut self, world: &mut World) {
        let (time, input) = (world.time(), world.input());
        let noise = Noise::new(world.seed()).scale(0.7).octaves(3);
        let at = vec2(time, -3.0 * time);
        self.numbers = vec![noise.along(time), noise.at(at), noise.at_depth(at, 9.0)];
        for clip in &mut self.clips {
            clip.speed = 4.0 * noise.along(time / 3.0);
            clip.advance(world.dt());
            self.numbers.extend([clip.frame() as f32, clip.is_finished().into()]);
        }
        if input.pressed("jump") {
            world.hit_stop(0.2);
        }
        self.numbers.extend([input.presses().len() as f32, input.held_for("jump")]);
        self.field.update(world);

        if world.tick().is_multiple_of(20) {
            let language = world.dice().pick(world.languages()).clone();
            world.set_language(&language);
            let crops = world.load_data::<Vec<Crop>>("almanac/crops2.csv");
            let crop = world.dice().pick(&crops);
            let line = RichText::new(world.translate("sow"))
                .with("crop", &crop.name)
                .with("days", crop.days);
            let size = self.style.clone().wrap(world.random(40.0..200.0)).measure(&line);
            self.numbers.extend([size.x, size.y, line.characters() as f32]);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.numbers).add(&self.words).add(self.field.text());
    }
}
