//! Custom properties.

use super::same_name;
use crate::{Color, Vec2, seldom, vec2};
use retake_tiled::{Rgba, Value, parse_color};
use std::{collections::BTreeSet, sync::Arc};

/// The custom properties of a map, layer, tile or object, by name in any letter case.
///
/// Members of a class are named with a dot, as in `stats.health`. Each method gives `None` if the
/// property is missing or of another type; text counts as any type that it reads as.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Option<Arc<retake_tiled::Properties>>);

impl Properties {
    /// Their names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|all| all.keys()).map(String::as_str)
    }

    /// A string or an enum's value; or a file's path, ready to load.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Value::Text(text) | Value::Choice(_, text) => Some(text),
            _ => None,
        }
    }

    /// A float or an int.
    pub fn number(&self, name: &str) -> Option<f32> {
        self.exact_number(name).map(|number| number as f32)
    }

    /// An int, or the [id](super::Object::id) of the object that a property refers to.
    pub fn integer(&self, name: &str) -> Option<i32> {
        let number = self.exact_number(name)?;
        Some(number as i32).filter(|&whole| f64::from(whole) == number)
    }

    /// A bool.
    pub fn boolean(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            Value::Flag(flag) => Some(*flag),
            Value::Text(text) if same_name(text, "true") => Some(true),
            Value::Text(text) if same_name(text, "false") => Some(false),
            _ => self.integer(name).filter(|number| matches!(number, 0 | 1)).map(|one| one == 1),
        }
    }

    /// A colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            Value::Color(rgba) => Some(color(*rgba)),
            // JSON does not give the types of a class's members.
            Value::Text(text) => parse_color(text.strip_prefix('#')?).map(color),
            _ => None,
        }
    }

    /// A point of LDtk, as the middle of its cell in the world; or a class with an `x` and a `y`.
    pub fn point(&self, name: &str) -> Option<Vec2> {
        Some(vec2(self.number(&format!("{name}.x"))?, self.number(&format!("{name}.y"))?))
    }

    /// The [points](Self::point) of an array, in order.
    pub fn points(&self, name: &str) -> Vec<Vec2> {
        self.items(name).filter_map(|item| self.point(&item)).collect()
    }

    /// The names of an array's or a list's items, in order: `loot.0`, `loot.1` and so on.
    pub fn items(&self, name: &str) -> impl Iterator<Item = String> + use<> {
        let index = |known: &str| {
            let (dot, _) =
                known.match_indices('.').find(|(at, _)| same_name(&known[..*at], name))?;
            known[dot + 1..].split('.').next()?.parse::<u32>().ok()
        };
        let indices: BTreeSet<u32> = seldom::collect(self.names().filter_map(index));
        let name = name.to_owned();
        indices.into_iter().map(move |index| format!("{name}.{index}"))
    }

    /// `own`, and whatever of these it does not replace.
    pub(crate) fn under(&self, mut own: retake_tiled::Properties) -> Self {
        if own.is_empty() {
            return self.clone();
        }
        for (name, value) in self.0.iter().flat_map(|all| all.iter()) {
            own.entry(name.clone()).or_insert_with(|| value.clone());
        }
        Self(Some(Arc::new(own)))
    }

    pub(crate) fn new(own: retake_tiled::Properties) -> Self {
        Self::default().under(own)
    }

    fn get(&self, name: &str) -> Option<&Value> {
        let all = self.0.as_ref()?;
        all.get(name).or_else(|| Some(all.iter().find(|(known, _)| same_name(known, name))?.1))
    }

    fn exact_number(&self, name: &str) -> Option<f64> {
        match self.get(name)? {
            Value::Number(number) | Value::Choice(number, _) => Some(*number),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }
}

pub(crate) fn color([r, g, b, a]: Rgba) -> Color {
    Color::rgba(r, g, b, a)
}
