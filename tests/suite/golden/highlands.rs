//! Walkers on slopes, shapes that turn, sweeps, and routes: first from the side, then from above.

use retake::map::FlowField;
use retake::{Checksum, Jump, prelude::*};

#[derive(Clone, Debug)]
struct Hero {
    jump: Jump,
    seen: Vec<Vec2>,
}

impl Actor for Hero {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        let wander = math::sin(world.time() * 1.3 + body.size().x);
        body.velocity.x = 150.0 * wander + 60.0 * world.input().direction("move").x;
        self.jump.update(body, world, "jump");
        if body.on_wall() && body.air_time() == 0.0 {
            body.push(vec2(0.0, -260.0));
        }
        if world.tick().is_multiple_of(97) {
            body.drop_through();
        }
        let hit = world.sweep(body, body.position + vec2(80.0 * wander, 30.0));
        let is_free = world.is_free(body, body.position - vec2(0.0, 20.0));
        self.seen =
            Vec::from_iter(hit.into_iter().flat_map(|hit| [hit.position, hit.point, hit.normal]));
        self.seen.extend(body.ground_normal().into_iter().chain(is_free.then_some(Vec2::ONE)));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.jump).add(&self.seen);
    }
}

#[derive(Clone, Debug, Default)]
struct Prop {
    field: Option<FlowField>,
    touched: Option<Vec2>,
}

impl Actor for Prop {
    fn update(&mut self, body: &mut Body, _: &mut World) {
        if let Some(field) = &self.field {
            body.velocity = field.direction(body.position) * 70.0;
        }
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, _: &mut World) {
        self.touched = Some(contact.point + contact.normal + body.bounds().size());
    }

    fn touch_wall(&mut self, _: &mut Body, hit: WallHit, _: &mut World) {
        self.touched = Some(hit.point + hit.normal);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.touched);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Highlands {
    page: usize,
    path: Option<Vec<Vec2>>,
}

fn from_the_side(world: &mut World) {
    let (mut map, rock) = (world.load_map("quarry.tmx"), Tile::colored(Color::GRAY));
    map.add_layer("ramps");
    map.set_tile("ramps", Cell::new(15, 12), rock.clone().slope(0.0, 0.5));
    map.set_tile("ramps", Cell::new(16, 12), rock.clone().slope(1.0, 0.5).flipped_x());
    map.set_tile(
        "ramps",
        Cell::new(17, 12),
        rock.with_outline(&[Vec2::ZERO, Vec2::ONE, Vec2::DOWN]),
    );
    world.set_map(map);
    world.set_gravity(vec2(0.0, 600.0));
    let notched = [
        vec2(110.0, 208.0),
        vec2(125.0, 198.0),
        vec2(135.0, 204.0),
        vec2(150.0, 195.0),
        vec2(165.0, 208.0),
    ];
    let props = [
        Body::polygon(&notched).solid(),
        Body::rect(70.0, 4.0).turned(0.2).at(vec2(150.0, 165.0)).spin(-0.05).one_way(),
        Body::capsule(60.0, 6.0).at(vec2(90.0, 170.0)).spin(2.0),
        Body::circle(4.0).at(vec2(40.0, 100.0)).dynamic().bounce(0.6),
    ];
    props.into_iter().for_each(|body| _ = world.spawn(Prop::default(), body));
    let heroes = [
        Body::rect(8.0, 14.0).walker(),
        Body::capsule(9.0, 18.0).steepest(0.6).corner_slip(2.0),
        Body::circle(5.0).step_height(7.0),
    ];
    for (body, x) in heroes.into_iter().zip([60.0, 150.0, 270.0]) {
        let jump = Jump::new(50.0, 0.35).coyote_time(0.2).buffer_time(0.3).short_hop(0.5);
        world.spawn(
            Hero { jump: jump.player(PlayerId::One), seen: Vec::new() },
            body.at(vec2(x, 100.0)),
        );
    }
}

fn from_above(world: &mut World, file: &str) {
    let mut map = world.load_map(file);
    let mud = Tile::colored(Color::RED).with_cost(3.0);
    let layer = map.layers().next().unwrap().to_owned();
    (2..6).for_each(|y| map.set_tile(&layer, Cell::new(6, y), mud.clone()));
    map.smooth_slopes();
    let field = map.flow_field(vec2(5.0, 5.0), map.center_of(Cell::new(7, 6)));
    for cell in map.cells().filter(|&cell| cell.x < 3 && cell.y % 2 == 1 && !map.is_wall(cell)) {
        let body =
            if cell.x == 1 { Body::circle(2.5).walker() } else { Body::rect(5.0, 5.0).dynamic() };
        world.spawn(
            Prop { field: Some(field.clone()), touched: None },
            body.at(map.center_of(cell)),
        );
    }
    world.set_map(map);
}

impl Scene for Highlands {
    fn create(&mut self, world: &mut World) {
        match self.page {
            0 => from_the_side(world),
            page => from_above(world, ["isometric.tmx", "hexagonal.tmx", "dungeon.tmx"][page - 1]),
        }
    }

    fn update(&mut self, world: &mut World) {
        if world.tick().is_multiple_of(5) {
            let [a, b] = [(); 2].map(|()| {
                world.bounds().size() * vec2(world.random(0.0..1.0), world.random(0.0..1.0))
            });
            self.path = world.map().path_for(Vec2::ONE * world.random(2.0..20.0), a, b);
            self.path
                .iter_mut()
                .for_each(|path| path.extend(world.map().ray(a, b).map(|hit| hit.normal)));
        }
        if [540, 660, 780].contains(&world.tick()) {
            world.go(Self { page: self.page + 1, path: None });
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.path);
    }
}
