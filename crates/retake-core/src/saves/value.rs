//! The game's own types, to and from what is stored.

use crate::Vec2;
use crate::input::Button;
use serde_json::{Value, json};

/// A value as it is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved(pub(super) Value);

/// What can be [saved](crate::World::save): numbers, text, `bool`, `Vec2` and `Button`, and options, lists and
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

plain!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, String);

/// JSON has no infinity or NaN, so those are stored as `{"float": "inf"}` and the like.
macro_rules! floats {
    ($($type:ty),+) => {$(
        impl Saveable for $type {
            fn to_saved(&self) -> Saved {
                Saved(if self.is_finite() { json!(self) } else { json!({ "float": self.to_string() }) })
            }

            fn from_saved(saved: Saved) -> Option<Self> {
                match saved.0["float"].as_str() {
                    Some(name) => name.parse().ok(),
                    None => serde_json::from_value(saved.0).ok(),
                }
            }
        }
    )+};
}

floats!(f32, f64);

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

/// `None` is null. A value that could be taken for that is stored as `{"some": VALUE}`.
impl<T: Saveable> Saveable for Option<T> {
    fn to_saved(&self) -> Saved {
        Saved(match self.as_ref().map(T::to_saved) {
            Some(Saved(inner)) if inner.is_null() || inner.get("some").is_some() => {
                json!({ "some": inner })
            }
            Some(Saved(inner)) => inner,
            None => Value::Null,
        })
    }

    fn from_saved(Saved(mut value): Saved) -> Option<Self> {
        if value.is_null() {
            return Some(None);
        }
        let inner = value.get_mut("some").map(Value::take);
        T::from_saved(Saved(inner.unwrap_or(value))).map(Some)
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
