//! Looking inside a game, for the tools that check it and rewind it. Nothing here changes it.

use super::Simulation;
use crate::actions::Action;
use crate::draw::Canvas;
use crate::physics::draw_xray;
use crate::world::{ActorRef, Slot, walls_of};
use crate::{ActorId, AnyKind, Body, Color, Vec2};
use std::any::{Any, TypeId};
use std::fmt::Debug;

impl Simulation {
    /// The game's own values in the running scene: who each is, and its `{:#?}` text.
    pub fn own_values(&self) -> Vec<(String, String)> {
        let actors = self
            .world
            .stage
            .entries()
            .flat_map(|slot| Some((slot.to_string(), format!("{:#?}", slot.actor.as_ref()?))));
        let named = |what: &str, value: &dyn Debug| {
            let text = format!("{value:#?}");
            (
                format!("the {what} `{}`", text.split([' ', '(', '\n']).next().unwrap_or_default()),
                text,
            )
        };
        let shared = self.world.globals.shared.values().map(|value| named("shared value", value));
        actors.chain(self.top.all().map(|scene| named("scene", scene))).chain(shared).collect()
    }

    /// The same for what the checksum covers.
    pub fn framework_values(&self) -> Vec<(String, String)> {
        let stage = &self.world.stage;
        let bodies = stage
            .entries()
            .map(|slot| (format!("the body of {slot}"), format!("{:#?}", slot.body)));
        let rest = [
            ("the generator", format!("state: {}", self.world.generator.state())),
            ("the camera", format!("{:#?}", stage.scenery.camera)),
            ("the schedule", format!("actions: {}", stage.actions.len())),
            ("the game", format!("checksum: {:016x}", self.checksum())),
        ];
        bodies.chain(rest.map(|(who, text)| (who.into(), text))).collect()
    }

    /// The smallest actor at a point of the screen, or within a few pixels of it.
    pub fn actor_at(&self, on_screen: Vec2) -> Option<ActorId> {
        let camera = self.world.stage.scenery.camera_at(on_screen);
        let area = |body: &Body| body.size().x * body.size().y;
        let near = self.world.near::<AnyKind>(camera.to_world(on_screen), 4.0 / camera.zoom);
        near.min_by(|a, b| area(a).total_cmp(&area(b))).map(Body::id)
    }

    /// Headings and text about an actor, or else about the scene.
    pub fn describe(&self, id: Option<ActorId>) -> Vec<(String, String)> {
        let stage = &self.world.stage;
        let actions = |owner| {
            (
                "actions".into(),
                stage.actions.of(owner).map(Action::describe).collect::<Vec<_>>().join("\n"),
            )
        };
        let Some(slot @ ActorRef { body, slot: Slot { actor: Some(actor), .. }, .. }) =
            id.and_then(|id| stage.find(id))
        else {
            let counts = format!(
                "{} actors, {} contacts",
                stage.actors.slots.len(),
                stage.space.contacts.pair_count()
            );
            return vec![
                ("click an actor".into(), counts),
                actions(None),
                ("scene".into(), format!("{:#?}", self.top.scene)),
            ];
        };
        let pair = |value: Vec2| format!("{:.1}, {:.1}", value.x, value.y);
        let (position, velocity, size) =
            (pair(body.position), pair(body.velocity), pair(body.size()));
        let ground = if body.on_ground() { ", on ground" } else { "" };
        let asleep = if body.is_asleep() { ", asleep" } else { "" };
        let Body { solidity, angle, layer, .. } = body;
        let facts = format!(
            "position {position}\nvelocity {velocity}\nsize {size}\nangle {angle:.2}, layer {layer}\n{solidity:?}{ground}{asleep}"
        );
        let touching = self
            .world
            .contacts(body.id())
            .filter_map(|contact| Some(stage.find(contact.other)?.to_string()));
        let touching = ("touching".into(), touching.take(8).collect::<Vec<_>>().join(", "));
        vec![
            (slot.to_string(), facts),
            actions(id),
            touching,
            ("fields".into(), format!("{actor:#?}")),
        ]
    }

    /// Draws the running scene's shapes, contacts and walls, with a mark round one actor.
    pub fn draw_xray(&self, canvas: &mut Canvas, marked: Option<ActorId>) {
        canvas.as_scene(&self.world.camera().at_frame(1.0), self.world.time(), 1.0, |canvas| {
            canvas.in_world(|canvas| {
                draw_xray(&self.world.stage.space, walls_of(&self.world.stage.map), canvas);
                if let Some(body) = marked.and_then(|id| self.world.body(id)) {
                    canvas.rounded_rect(
                        body.bounds().grown(4.0),
                        4.0,
                        Color::hex(0xff50ff).outline(2.0),
                    );
                }
            });
        });
    }

    /// The running scene's type, how many scenes it covers, and the path of its level.
    pub fn scene_kind(&self) -> (TypeId, usize, Option<&str>) {
        let level = self.world.stage.map.as_ref().map(|map| map.level().path());
        ((&*self.top.scene as &dyn Any).type_id(), self.beneath.len(), level)
    }

    /// The running scene's bodies, each with its actor's type, and whether it has been there since the
    /// scene began or is among the first so many of the game.
    pub fn census(&self, first: u64) -> impl Iterator<Item = (&Body, &'static str, bool)> {
        let last = self.world.stage.actors.spawned_at_start.max(first);
        let all = self.world.stage.active();
        all.map(move |it| (it.body, (it.kind.name)(), it.body.id().0.get() <= last))
    }

    /// How many actors the game has ever spawned.
    pub fn actors_spawned(&self) -> u64 {
        self.world.globals.actors_spawned
    }
}
