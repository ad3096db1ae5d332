//! The game's own types, to and from what is stored.

use super::shapes::{Item, Mismatch, Origin};
use crate::error::short_name;
use crate::input::Button;
use crate::{Color, Vec2, seldom};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A value as it is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved(pub(crate) Value, pub(crate) Origin);

/// What can be [saved](crate::World::save), or [loaded from a data file](crate::View::load_data):
/// numbers, text, `bool`, `Vec2`, `Color` and `Button`; options, lists, tuples and `BTreeMap`s of
/// them; and a type of your own with `#[derive(Saveable)]`.
#[diagnostic::on_unimplemented(note = "for a type of your own, add `#[derive(retake::Saveable)]`")]
pub trait Saveable: Sized {
    /// The value as it is stored.
    fn to_saved(&self) -> Saved;

    /// The value again, or `None` if what was stored is of another type.
    fn from_saved(saved: Saved) -> Option<Self>;

    /// The same, with the cause.
    #[doc(hidden)]
    fn read_saved(saved: Saved) -> Result<Self, Mismatch> {
        let mismatch = saved.is_not(&format!("a `{}`", short_name::<Self>()));
        Self::from_saved(saved).ok_or(mismatch)
    }
}

/// Implements [`Saveable`] from how a type is written and how it is read.
macro_rules! saveable {
    ([$($generics:tt)*] $type:ty, |$value:ident| $write:expr, |$saved:ident| $read:expr) => {
        impl<$($generics)*> Saveable for $type {
            fn to_saved(&self) -> Saved {
                let $value = self;
                $write
            }

            fn from_saved(saved: Saved) -> Option<Self> {
                Self::read_saved(saved).ok()
            }

            fn read_saved($saved: Saved) -> Result<Self, Mismatch> {
                $read
            }
        }
    };
}

saveable!([] String, |text| Saved::new(text.as_str().into()), |saved| match saved.0 {
    Value::String(text) => Ok(text),
    _ => Err(saved.is_not("text, in double quotes")),
});

saveable!([] bool, |fact| Saved::new((*fact).into()), |saved| {
    let fact = match saved.cell().map(str::to_lowercase).as_deref() {
        Some("true" | "yes" | "1") => Some(true),
        Some("false" | "no" | "0") => Some(false),
        _ => saved.0.as_bool(),
    };
    fact.ok_or_else(|| saved.is_not("`true` or `false`"))
});

macro_rules! integers {
    ($($type:ty),+) => {$(
        saveable!([] $type, |number| Saved::new((*number).into()), |saved| {
            let wide = saved.0.as_number().and_then(|number| number.as_i128());
            let wide = wide.or_else(|| saved.cell()?.parse().ok());
            wide.and_then(|wide| wide.try_into().ok()).ok_or_else(|| {
                let is_large = wide.is_some_and(|wide| i32::try_from(wide).is_err());
                match (Self::BITS < 32 || is_large, Self::MIN == 0) {
                    (true, _) => saved.is_not(&format!("a whole number from {} to {}", Self::MIN, Self::MAX)),
                    (_, true) => saved.is_not("a whole number, 0 or more"),
                    (_, false) => saved.is_not("a whole number"),
                }
            })
        });
    )+};
}

integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

/// JSON has no infinity or NaN, so those are stored as `{"float": "inf"}` and the like.
macro_rules! floats {
    ($($type:ty),+) => {$(
        saveable!([] $type, |number| Saved::new(match number.is_finite() {
            true => json!(number),
            false => json!({ "float": number.to_string() }),
        }), |saved| {
            let number = match saved.cell().or(saved.0["float"].as_str()) {
                Some(cell) if saved.1 == (Origin::Table { decimal_comma: true }) => {
                    cell.replace(',', ".").parse().ok()
                }
                Some(text) => text.parse().ok(),
                None => serde_json::from_value(saved.0.clone()).ok(),
            };
            number.ok_or_else(|| saved.is_not("a number, such as 1.5"))
        });
    )+};
}

floats!(f32, f64);

macro_rules! tuples {
    ($(($($part:ident: $type:ident),+))+) => {$(
        saveable!([$($type: Saveable),+] ($($type,)+), |tuple| {
            let ($($part,)+) = tuple;
            Saved::list([$($part.to_saved()),+])
        }, |saved| {
            let [$($part),+] = saved.into_items()?;
            Ok(($($part.read()?,)+))
        });
    )+};
}

tuples!((a: A, b: B) (a: A, b: B, c: C) (a: A, b: B, c: C, d: D) (a: A, b: B, c: C, d: D, e: E));

saveable!([T: Saveable] Vec<T>, |items| Saved::list(items.iter().map(T::to_saved)), |saved| {
    saved.into_list()?.map(Item::read).collect()
});

saveable!([T: Saveable, const N: usize] [T; N], |items| Saved::list(items.iter().map(T::to_saved)), |saved| {
    let items: Vec<T> = saved.into_items::<N>()?.into_iter().map(Item::read).collect::<Result<_, _>>()?;
    Ok(items.try_into().ok().expect("they have been counted"))
});

saveable!([T: Saveable] BTreeMap<String, T>, |map| {
    Saved::record(map.iter().map(|(key, value)| (key.as_str(), value.to_saved())))
}, |saved| {
    saved.into_record()?.into_all().collect::<Result<Vec<_>, _>>().map(seldom::collect)
});

// `None` is null. A value that could be taken for that is stored as `{"some": VALUE}`.
saveable!([T: Saveable] Option<T>, |option| match option.as_ref().map(T::to_saved) {
    Some(inner) if inner.0.is_null() || inner.0.get("some").is_some() => Saved::record([("some", inner)]),
    Some(inner) => inner,
    None => Saved::NOTHING,
}, |saved| {
    if saved.0.is_null() || saved.is_blank() {
        return Ok(None);
    }
    let Saved(mut value, origin) = saved;
    let wrapper = value.as_object_mut().filter(|fields| fields.len() == 1);
    let inner = wrapper.and_then(|fields| fields.remove("some"));
    T::read_saved(Saved(inner.unwrap_or(value), origin)).map(Some)
});

saveable!([] Vec2, |point| (point.x, point.y).to_saved(), |saved| {
    <(f32, f32)>::read_saved(saved).map(|(x, y)| Self { x, y })
});

saveable!([] Color, |color| {
    let Color { r, g, b, a } = color;
    format!("#{r:02x}{g:02x}{b:02x}{a:02x}").to_saved()
}, |saved| {
    let color = saved.0.as_str().and_then(Self::parse);
    color.ok_or_else(|| saved.is_not("a colour, such as `red` or `#ffd24a`"))
});

/// As its device and its number there, so that a player's own bindings can be kept.
impl Saveable for Button {
    fn to_saved(&self) -> Saved {
        <(u8, u8)>::from(self.code()).to_saved()
    }

    fn from_saved(saved: Saved) -> Option<Self> {
        Self::from_code(<(u8, u8)>::from_saved(saved)?.into())
    }
}
