//! Small values that last from one run to the next. In here they are only part of the game's state:
//! whoever runs the game reads and writes the file.

use crate::input::Button;
use crate::{Error, Result, Vec2, View, World};
use serde_json::{Map, Value};
use std::sync::Arc;

const VERSION: u64 = 1;

/// A value as it is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved(Value);

/// What can be [saved](World::save): numbers, text, `bool`, `Vec2` and `Button`, and options, lists and
/// tuples of them. For a type of your own, go through a tuple of its fields.
pub trait Saveable: Sized {
    /// The value as it is stored.
    fn to_saved(&self) -> Saved;

    /// The value again, or `None` if what was stored is of another type.
    fn from_saved(saved: Saved) -> Option<Self>;
}

macro_rules! plain {
    ($($type:ty),+) => {$(
        impl Saveable for $type {
            fn to_saved(&self) -> Saved {
                Saved(self.to_owned().into())
            }

            fn from_saved(saved: Saved) -> Option<Self> {
                serde_json::from_value(saved.0).ok()
            }
        }
    )+};
}

plain!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64, String);

macro_rules! tuples {
    ($(($($part:ident: $type:ident),+))+) => {$(
        impl<$($type: Saveable),+> Saveable for ($($type,)+) {
            fn to_saved(&self) -> Saved {
                let ($($part,)+) = self;
                Saved(Value::Array(vec![$($part.to_saved().0),+]))
            }

            fn from_saved(saved: Saved) -> Option<Self> {
                let Value::Array(parts) = saved.0 else { return None };
                let [$($part),+] = parts.try_into().ok()?;
                Some(($($type::from_saved(Saved($part))?,)+))
            }
        }
    )+};
}

tuples!((a: A, b: B) (a: A, b: B, c: C) (a: A, b: B, c: C, d: D) (a: A, b: B, c: C, d: D, e: E));

impl<T: Saveable> Saveable for Vec<T> {
    fn to_saved(&self) -> Saved {
        Saved(self.iter().map(|item| item.to_saved().0).collect())
    }

    fn from_saved(saved: Saved) -> Option<Self> {
        let Value::Array(items) = saved.0 else { return None };
        items.into_iter().map(|item| T::from_saved(Saved(item))).collect()
    }
}

impl<T: Saveable> Saveable for Option<T> {
    fn to_saved(&self) -> Saved {
        self.as_ref().map_or(Saved(Value::Null), T::to_saved)
    }

    fn from_saved(saved: Saved) -> Option<Self> {
        if saved.0.is_null() { Some(None) } else { T::from_saved(saved).map(Some) }
    }
}

impl Saveable for Vec2 {
    fn to_saved(&self) -> Saved {
        (self.x, self.y).to_saved()
    }

    fn from_saved(saved: Saved) -> Option<Self> {
        <(f32, f32)>::from_saved(saved).map(|(x, y)| Self { x, y })
    }
}

/// As its device and its number there, so that a player's own bindings can be kept.
impl Saveable for Button {
    fn to_saved(&self) -> Saved {
        <(u8, u8)>::from(self.code()).to_saved()
    }

    fn from_saved(saved: Saved) -> Option<Self> {
        Self::from_code(<(u8, u8)>::from_saved(saved)?.into())
    }
}

/// All of a game's saved values. Clones share them until one changes.
#[derive(Clone, Debug, Default)]
pub struct Saves(Arc<Map<String, Value>>);

impl PartialEq for Saves {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Saves {
    /// Reads the text of a save file. The error completes a sentence that starts with its name.
    pub fn parse(text: &str) -> Result<Self> {
        let damaged = |why: &dyn std::fmt::Display| Error::new(format!("is damaged ({why})"));
        let mut file: Map<String, Value> =
            serde_json::from_str(text).map_err(|why| damaged(&why))?;
        match (file.get("version").and_then(Value::as_u64), file.remove("values")) {
            (Some(VERSION), Some(Value::Object(values))) => Ok(Self(Arc::new(values))),
            (Some(newer), _) if newer > VERSION => {
                Err(Error::new("is from a newer version of Retake"))
            }
            _ => Err(damaged(&"it lacks its version or its values")),
        }
    }

    /// The text of a save file.
    pub fn to_text(&self) -> String {
        format!("{:#}\n", serde_json::json!({ "version": VERSION, "values": *self.0 }))
    }

    /// Whether nothing is saved.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Sets a value.
    pub fn set(&mut self, key: &str, value: &impl Saveable) {
        let Saved(value) = value.to_saved();
        if self.0.get(key) != Some(&value) {
            Arc::make_mut(&mut self.0).insert(key.into(), value);
        }
    }
}

impl View {
    /// The value saved under a key, in this run or an earlier one. It is `None` if there is none,
    /// or if it is not a `T`.
    pub fn saved<T: Saveable>(&self, key: &str) -> Option<T> {
        T::from_saved(Saved(self.common.saves.0.get(key)?.clone()))
    }
}

impl World {
    /// Keeps a small value, such as a best score, for later runs.
    pub fn save(&mut self, key: &str, value: impl Saveable) {
        self.view.common.saves.set(key, &value);
    }

    /// Forgets a saved value.
    pub fn unsave(&mut self, key: &str) {
        Arc::make_mut(&mut self.view.common.saves.0).remove(key);
    }
}
