//! The fields of entities and levels, as properties.

use super::Loader;
use crate::assets::inside;
use crate::assets::json::{Json, Members};
use crate::{Error, Result, Vec2};
use retake_tiled::{Properties, Value, beside, limits, parse_color};

/// The side of the cells that points are counted in, and where the first of those is.
pub(super) type PointGrid = (i32, Vec2);

impl Loader<'_> {
    pub fn fields(&mut self, owner: &Members, grid: PointGrid) -> Result<Properties> {
        let mut all = Properties::new();
        for field in owner.objects("fieldInstances")? {
            let (name, kind) = (field.string("__identifier"), field.string("__type"));
            let Some(value) = field.get("__value") else { continue };
            let mut add = |name, kind, value| self.add_field(name, kind, value, grid, &mut all);
            let added = match kind.strip_prefix("Array<").zip(value.items()) {
                Some((kind, items)) => (0..).zip(items).try_for_each(|(at, item)| {
                    add(format!("{name}.{at}"), kind.trim_end_matches('>'), item)
                }),
                None => add(name.clone(), &kind, value),
            };
            added.map_err(inside("field", &name))?;
        }
        self.object_parts += 1 + all.len();
        if self.object_parts > limits::OBJECT_PARTS {
            let limit = limits::OBJECT_PARTS;
            return Err(Error::new(format!(
                "the entities and their fields pass the limit of {limit}"
            )));
        }
        Ok(all)
    }

    fn add_field(
        &self,
        name: String,
        kind: &str,
        value: Json,
        (side, corner): PointGrid,
        all: &mut Properties,
    ) -> Result {
        let mut set = |part: &str, value| _ = all.insert(format!("{name}{part}"), value);
        let number = |number: f32| Value::Number(number.into());
        match (kind, value.text(), value.members()) {
            ("Color", Some(text), _) if let Some(rgba) = parse_color(text.trim_matches('#')) => {
                set("", Value::Color(rgba));
            }
            ("FilePath", Some(path), _) => set("", Value::Text(beside(&self.project.path, &path))),
            ("Point", _, Some(cell)) => {
                let middle = corner + (cell.pair("cx", "cy")? + Vec2::ONE / 2.0) * side as f32;
                set(".x", number(middle.x));
                set(".y", number(middle.y));
            }
            ("EntityRef", _, Some(target)) => {
                set("", Value::Text(target.string("entityIid")));
                if let Some(entry) = self.project.with_iid(&target.string("levelIid")) {
                    set(".level", Value::Text(entry.level().path().into()));
                }
            }
            ("Tile", _, Some(part)) => {
                let tilesets = &self.project.definitions.tilesets;
                let tileset = part.id("tilesetUid").and_then(|uid| tilesets.get(&uid));
                if let Some(picture) = tileset.and_then(|tileset| tileset.picture.clone()) {
                    set("", Value::Text(picture));
                }
                for (ours, theirs) in [(".x", "x"), (".y", "y"), (".width", "w"), (".height", "h")]
                {
                    set(ours, number(part.real(theirs, 0.0)?));
                }
            }
            _ => add_json(name, value, 0, all),
        }
        Ok(())
    }
}

/// Adds a plain value; or the members or items of one, with dots in their names.
pub(super) fn add_json(name: String, json: Json, depth: usize, all: &mut Properties) {
    let plain = json.text().map(Value::Text).or(json.flag().map(Value::Flag));
    if let Some(value) = plain.or(json.number().map(Value::Number)) {
        all.insert(name, value);
    } else if depth < limits::NESTING {
        for (own, value) in json.members().into_iter().flat_map(|members| members.0) {
            add_json(format!("{name}.{}", own.text().unwrap_or_default()), value, depth + 1, all);
        }
        for (at, item) in json.items().into_iter().flatten().enumerate() {
            add_json(format!("{name}.{at}"), item, depth + 1, all);
        }
    }
}
