//! Paths for bodies of some size, costs, and flow fields.

use super::paving::{ORIENTATIONS, paving};
use super::*;
use retake::{Dice, map::FlowField};

fn level(rows: &[&str]) -> Map {
    let tile = || Tile::colored(Color::GRAY);
    let legend =
        [('#', tile().solid()), ('~', tile().with_cost(5.0)), ('=', tile().with_cost(0.2))];
    Map::from_rows(rows, 16, &legend)
}

fn route(map: &Map, side: f32) -> Option<Vec<Vec2>> {
    map.path_for(vec2(side, side), map.marker("a"), map.marker("b"))
}

fn lowest(path: Option<Vec<Vec2>>) -> f32 {
    path.unwrap().iter().map(|at| at.y).fold(0.0, f32::max)
}

#[derive(Clone, Debug)]
struct Follower(FlowField);

impl Actor for Follower {
    fn update(&mut self, body: &mut Body, _: &mut World) {
        body.velocity = self.0.direction(body.position) * 120.0;
    }
}

#[test]
fn a_larger_body_takes_the_way_that_it_fits_through() {
    let map = level(&[
        "....#....",
        ".a.....b.",
        "....#....",
        "....#....",
        ".........",
        ".........",
        "....#....",
    ]);
    assert_eq!(route(&map, 16.0), map.path(map.marker("a"), map.marker("b")));
    assert_eq!([17.0, 32.0].map(|side| lowest(route(&map, side))), [80.0; 2]);
    assert_eq!(route(&map, 33.0), None);
    assert_eq!(map.path_for(Vec2::ONE, map.marker("a"), vec2(72.0, 8.0)), None);
    assert_eq!(map.path_for(Vec2::ONE, vec2(f32::NAN, 0.0), vec2(8.0, 8.0)), None);
}

#[test]
fn a_path_goes_round_what_is_dear_and_along_what_is_cheap() {
    assert_eq!(lowest(route(&level(&["a.~~.b", "..~~..", "......"]), 8.0)), 40.0);
    assert_eq!(lowest(route(&level(&["a~b", ".~.", ".~.", ".~.", "..."]), 8.0)), 8.0);
    assert_eq!(lowest(route(&level(&["a......b", "........", "========"]), 8.0)), 40.0);

    let mud =
        "<tile id='1'><properties><property name='Cost' type='int' value='9'/></properties></tile>";
    let file = tmx([3, 2], 16, "", &(tileset(16, mud) + &layer("", "1,2,1,1,1,1")));
    let map = Folder::new().try_load(file).unwrap();
    assert_eq!(lowest(map.path_for(Vec2::ONE, vec2(8.0, 8.0), vec2(40.0, 8.0))), 24.0);
}

#[test]
fn on_any_map_a_path_can_be_swept_and_a_flow_field_leads_there_just_when_there_is_one() {
    let mut found = 0;
    for seed in 0..24 {
        let (dice, mut map) = (Dice::new(seed), paving(ORIENTATIONS[seed as usize % 6]));
        map.cells().filter(|_| dice.chance(0.12)).for_each(|cell| map.set_wall(cell, Wall::Solid));
        let size = map.cell_size() * dice.random(0.1..if seed % 6 == 0 { 1.9 } else { 0.5 });
        let (body, mut game) =
            (Body::rect(size.x, size.y), Folder::new().show(game(), map.clone()));
        let places = std::iter::repeat_with(|| {
            map.center_of(Cell::new(dice.random(2..22), dice.random(2..22)))
        });
        let [from, to] =
            places.filter(|&at| game.is_free(&body, at)).take(2).collect::<Vec<_>>()[..]
        else {
            unreachable!()
        };
        let (path, field) = (map.path_for(size, from, to), map.flow_field(size, to));
        assert_eq!(path.is_some(), field.direction(from) != Vec2::ZERO, "seed {seed}");
        let Some(path) = path else { continue };
        for (&here, &next) in [from].iter().chain(&path).zip(&path) {
            assert_eq!(game.sweep(&body.clone().at(here), next), None, "seed {seed}");
        }
        let id = game.add(Follower(field), body.at(from).dynamic());
        game.run(10 * path.len() as u64 + 20);
        assert!(game.at(id).distance_to(to) < 3.0, "seed {seed}");
        found += 1;
    }
    assert!(found > 18);
}
