//! A project's classes and enums, which give properties their defaults and their names.

use crate::{Content, Error, Layer, Map, Object, Properties, Result, Shape, Tileset, Value};
use crate::{json, limits, properties, reader};
use serde_json::Value::Null;
use std::collections::BTreeMap;

/// Until a project has seen them, a property's name with this after it gives its class or enum, or
/// is true for a list. It sorts before the property's members.
pub(crate) const TYPE_MARK: char = '\0';

/// The custom types of a `.tiled-project` file. The default has none.
#[derive(Debug, Default)]
pub struct Project {
    classes: BTreeMap<String, Properties>,
    enums: BTreeMap<String, Enum>,
}

#[derive(Debug)]
struct Enum {
    values: Vec<String>,
    /// Whether several can be chosen at once, with a bit for each.
    is_flags: bool,
}

impl Project {
    /// From the contents of the file at `path`.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self> {
        let (root, mut project) = (json::value(&reader::text_of(bytes)?)?, Self::default());
        for kind in json::items(&root["propertyTypes"]) {
            let name = json::plain(&kind["name"]);
            if kind["type"] == "class" {
                let members = json::parent("class", [json::properties(&kind["members"], &Null)]);
                let members = properties::read(&members, path);
                let members = members.map_err(|error| error.inside("class", &name))?;
                project.classes.insert(name, members);
            } else {
                let values = json::items(&kind["values"]).map(json::plain).collect();
                project
                    .enums
                    .insert(name, Enum { values, is_flags: kind["valuesAsFlags"] == true });
            }
        }
        Ok(project)
    }

    /// Gives everything in a map what its class and the types of its properties add.
    pub(crate) fn apply(&self, map: &mut Map, room: usize) -> Result<()> {
        let mut filler = Filler { project: self, room };
        filler.complete(&map.class, &mut map.properties)?;
        // First, while the tiles have only the properties that were set on them.
        filler.layers(&mut map.layers, &map.tilesets)?;
        for tileset in &mut map.tilesets {
            filler.complete(&tileset.class, &mut tileset.properties)?;
            for tile in tileset.tiles.values_mut() {
                filler.complete(&tile.class, &mut tile.properties)?;
                filler.objects(&mut tile.shapes, &[])?;
            }
        }
        Ok(())
    }
}

struct Filler<'a> {
    project: &'a Project,
    /// How many more properties there can be.
    room: usize,
}

impl Filler<'_> {
    fn layers(&mut self, layers: &mut [Layer], tilesets: &[Tileset]) -> Result<()> {
        for layer in layers {
            self.complete(&layer.class, &mut layer.properties)?;
            match &mut layer.content {
                Content::Group(inner) => self.layers(inner, tilesets)?,
                Content::Objects(objects, _) => self.objects(objects, tilesets)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn objects(&mut self, objects: &mut [Object], tilesets: &[Tileset]) -> Result<()> {
        for Object { class, shape, properties, .. } in objects {
            // What is set on its tile counts for more than its class's defaults.
            if let Shape::Tile { tileset, id, .. } = shape
                && self.project.classes.contains_key(class)
                && let Some(tile) = tilesets.get(*tileset).and_then(|set| set.tiles.get(id))
            {
                self.add_missing("", &tile.properties, properties)?;
            }
            self.complete(class, properties)?;
        }
        Ok(())
    }

    fn complete(&mut self, class: &str, own: &mut Properties) -> Result<()> {
        let Project { classes, enums } = self.project;
        classes.get(class).map_or(Ok(()), |members| self.add_missing("", members, own))?;
        // Outer classes come first, since what they say of a member beats its own class's default.
        let mut from = String::new();
        while let Some((mark, _)) = own.range(from..).find(|(name, _)| name.ends_with(TYPE_MARK)) {
            from = mark.clone();
            let name = from.trim_end_matches(TYPE_MARK);
            let Some(Value::Text(kind)) = own.remove(&from) else { continue };
            if name.matches('.').count() > limits::NESTING {
                return Err(Error::new("it is a member of itself").inside("class", &kind));
            } else if let Some(members) = classes.get(&kind) {
                self.add_missing(&format!("{name}."), members, own)?;
            } else if let Some(choices) = enums.get(&kind) {
                choices.name_value(name, own);
            }
        }
        Ok(())
    }

    fn add_missing(&mut self, prefix: &str, from: &Properties, own: &mut Properties) -> Result<()> {
        // A list is replaced whole, and not item by item.
        let is_in_own_list = |name: &str| {
            let mut outer = name.match_indices('.').map(|(at, _)| &name[..at]);
            outer.any(|list| own.get(&format!("{list}{TYPE_MARK}")) == Some(&Value::Flag(true)))
        };
        let named = from.iter().map(|(name, value)| (format!("{prefix}{name}"), value.clone()));
        let missing = Vec::from_iter(
            named.filter(|(name, _)| !own.contains_key(name) && !is_in_own_list(name)),
        );
        self.room = self.room.checked_sub(missing.len()).ok_or_else(|| {
            let limit = limits::OBJECT_PARTS;
            Error::new(format!(
                "with their classes' defaults, the properties pass the limit of {limit}"
            ))
        })?;
        own.extend(missing);
        Ok(())
    }
}

impl Enum {
    /// Gives a number its name, and each flag a bool of its own.
    fn name_value(&self, name: &str, all: &mut Properties) {
        let Some(value) = all.get_mut(name) else { return };
        let is_chosen = |place: usize, choice: &str| match &*value {
            Value::Number(number) if self.is_flags => {
                place < 64 && (*number as u64 >> place) & 1 == 1
            }
            Value::Number(number) => *number == place as f64,
            Value::Text(text) => text.split(',').any(|own| own == choice),
            _ => false,
        };
        let chosen =
            Vec::from_iter(self.values.iter().zip(0..).map(|(it, at)| (it, is_chosen(at, it))));
        if let Value::Number(number) = *value {
            let names = chosen.iter().filter(|(_, is)| *is).map(|(choice, _)| choice.as_str());
            *value = Value::Choice(number, Vec::from_iter(names).join(","));
        }
        for (choice, is) in chosen.into_iter().filter(|_| self.is_flags) {
            all.insert(format!("{name}.{choice}"), Value::Flag(is));
        }
    }
}
