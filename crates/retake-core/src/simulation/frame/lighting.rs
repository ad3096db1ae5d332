//! Finding a scene's lights, and what casts shadows in them.

use super::actors::{place_of, shows};
use crate::collide::{Hull, Piece, Wall};
use crate::draw::{Canvas, Light, RAY_DIRECTIONS, RAYS, ray_toward};
use crate::error::abandon;
use crate::geometry::Affine;
use crate::scratch::spare_list;
use crate::world::{Stage, walls_of};
use crate::{ActorId, Color, Error, Solidity, Vec2};

/// In the view of one camera.
const MOST_LIGHTS: usize = 1000;
/// In pixels: how far light goes into what stops it, so that the faces of walls are lit.
const RIM: f32 = 14.0;

/// Lights what a camera has drawn. The canvas is in the world's coordinates.
pub(super) fn draw(stage: &Stage, canvas: &mut Canvas) {
    if stage.scenery.ambient == Color::WHITE {
        return;
    }
    let (mut lights, mut owners) = (spare_list!(Light), spare_list!(Option<ActorId>));
    let (mut solids, seen) = (spare_list!((Piece, ActorId)), canvas.visible());
    let mut add = |light: Light, owner| {
        if light.shines() && light.bounds().meets(seen) {
            lights.push(light);
            owners.push(owner);
        }
    };
    stage.scenery.lights.iter().for_each(|&light| add(light, None));
    for body in stage.entries().filter(shows).map(|actor| actor.body) {
        if let Some(mut light) = body.effects().and_then(|effects| effects.light) {
            let place = Affine::from(place_of(body, canvas));
            light.position = place.point(light.position);
            light.angle = place.vector(Vec2::from_angle(light.angle)).angle();
            add(light.intensity(light.intensity * body.opacity.min(1.0)), body.id);
        }
        if matches!(body.solidity, Solidity::Solid | Solidity::Rigid) && body.opacity > 0.0 {
            solids.extend(body.pieces_at(canvas.position_of(body)).map(|piece| (piece, body.id())));
        }
    }
    if lights.len() > MOST_LIGHTS {
        let count = lights.len();
        abandon(Error::new(format!("{count} lights are in view, and the limit is {MOST_LIGHTS}")));
    }

    canvas.light_up(stage.scenery.ambient, &lights, |place, rays| {
        let (light, mut blockers) = (&lights[place], spare_list!((f32, Piece)));
        let mut add = |piece: &Piece| {
            // What a light is inside does not stop it, so a lamp can be set in a wall.
            let distance = Hull::point(light.position).piece().gap_to(piece).distance;
            blockers
                .extend((distance > 0.0 && distance < light.radius).then_some((distance, *piece)));
        };
        solids
            .iter()
            .filter(|solid| Some(solid.1) != owners[place])
            .for_each(|solid| add(&solid.0));
        if let Some(walls) = walls_of(&stage.map) {
            // What is beyond both the light and the view can shade nothing that shows.
            let area =
                light.bounds().intersection(seen.union(Hull::point(light.position).bounds()));
            walls.each_drawn_wall(area, &mut |shape| {
                if shape.wall == Wall::Solid {
                    add(shape.piece);
                }
            });
        }
        blockers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        cast(light, &blockers, rays);
    });
}

/// Ends each ray a little way into the first thing that it meets, and never beyond its far side.
/// The blockers come with their distances, nearest first.
fn cast(light: &Light, blockers: &[(f32, Piece)], ends: &mut [f32; RAYS]) {
    let (mut entries, directions) = ([f32::INFINITY; RAYS], &*RAY_DIRECTIONS);
    for &(distance, ref piece) in blockers {
        let hull = piece.outer();
        let far = distance + 2.0 * hull.reach().length() + 1.0;
        for ray in rays_across(hull, light.position) {
            if distance > ends[ray] + 0.5 {
                continue;
            }
            let along = directions[ray] * far;
            let Some((share, _)) = piece.ray(light.position, along) else { continue };
            let entry = share * far;
            let exit = piece
                .ray(light.position + along, -along)
                .map_or(entry, |back| (1.0 - back.0) * far);
            // A wall is often many pieces, and light goes on through those that touch.
            if entry <= ends[ray] + 0.5 {
                let is_apart = exit + 0.5 < entries[ray];
                let end = if is_apart { exit } else { exit.max(ends[ray]) };
                entries[ray] = entries[ray].min(entry);
                ends[ray] = end.min(entries[ray] + RIM);
            }
        }
    }
}

/// The rays that can meet a shape.
fn rays_across(hull: Hull, from: Vec2) -> impl Iterator<Item = usize> {
    const ALL: f32 = RAYS as f32;
    let bounds = hull.bounds();
    let (mut first, mut last) = (0.0, ALL - 1.0);
    if !bounds.meets(Hull::point(from).bounds()) {
        let middle = ray_toward((bounds.min + bounds.max) / 2.0 - from);
        let places = bounds.corners().map(|corner| {
            let place = ray_toward(corner - from);
            place - ((place - middle) / ALL).round() * ALL
        });
        first = places.into_iter().fold(f32::INFINITY, f32::min) + ALL;
        last = places.into_iter().fold(f32::NEG_INFINITY, f32::max) + ALL;
    }
    (first as usize..last as usize + 2).map(|ray| ray % RAYS)
}
