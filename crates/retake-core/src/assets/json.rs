//! An editor's JSON, read one level at a time, so that what is not needed is only skipped.

use crate::{Color, Error, Result, Vec2, vec2};
use retake_tiled::limits::{FARTHEST_PIXEL, FILE_BYTES};
use serde_core::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::{fmt, ops::RangeInclusive};

/// The text of one value, which is known to be well formed.
#[derive(Clone, Copy)]
pub(super) struct Json<'a>(pub &'a str);

/// An object's members, in order. Each name is as it is written, with its quotes.
pub(super) struct Members<'a>(pub Vec<(Json<'a>, Json<'a>)>);

/// A file's text, with no byte-order mark.
pub(super) fn text_of(bytes: &[u8]) -> Result<String> {
    if bytes.len() > FILE_BYTES {
        return Err(Error::new(format!("it is larger than the limit of {} MiB", FILE_BYTES >> 20)));
    }
    Ok(encoding_rs::UTF_8.decode(bytes).0.into_owned())
}

impl<'a> Json<'a> {
    pub fn text(self) -> Option<String> {
        self.0.starts_with('"').then(|| serde_json::from_str(self.0).ok()).flatten()
    }

    pub fn number(self) -> Option<f64> {
        self.0.parse().ok()
    }

    pub fn flag(self) -> Option<bool> {
        self.0.parse().ok()
    }

    pub fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.0).ok()?;
        Some(items.into_iter().map(|item| Self(item.get())).collect())
    }

    pub fn members(self) -> Option<Members<'a>> {
        self.0.starts_with('{').then(|| Members::parse(self.0).ok()).flatten()
    }

    pub fn object(self) -> Result<Members<'a>> {
        self.members().ok_or_else(|| Error::new(format!("`{:.40}` must be an object", self.0)))
    }
}

impl<'a> Members<'a> {
    /// Of a whole file, which `what` names if it is some other kind.
    pub fn of_file(text: &'a str, what: &str) -> Result<Self> {
        match text.trim_start().chars().next() {
            Some('{') => Self::parse(text).map_err(|error| {
                let cause = if error.is_eof() { "cut off" } else { "damaged" };
                Error::new(format!("line {}: the JSON is {cause} ({error})", error.line()))
            }),
            Some(_) => Err(Error::new(format!("it is not {what}"))),
            None => Err(Error::new("it is empty")),
        }
    }

    fn parse(text: &'a str) -> serde_json::Result<Self> {
        let mut reader = serde_json::Deserializer::from_str(text);
        let members = reader.deserialize_map(Self(Vec::with_capacity(8)))?;
        reader.end().map(|()| members)
    }

    /// A member that is there and not null.
    pub fn get(&self, name: &str) -> Option<Json<'a>> {
        let (_, value) = self.0.iter().find(|(known, _)| &known.0[1..known.0.len() - 1] == name)?;
        Some(*value).filter(|value| value.0 != "null")
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name)?.text()
    }

    /// The same, or else empty.
    pub fn string(&self, name: &str) -> String {
        self.text(name).unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name)?.flag()
    }

    pub fn color(&self, name: &str) -> Option<Color> {
        let rgba = retake_tiled::parse_color(self.text(name)?.strip_prefix('#')?)?;
        Some(crate::map::properties::color(rgba))
    }

    pub fn real(&self, name: &str, default: f32) -> Result<f32> {
        let Some(value) = self.get(name) else { return Ok(default) };
        real(value).ok_or_else(|| self.wrong(name, format!("a number within ±{FARTHEST_PIXEL}")))
    }

    /// Two members, each 0 if it is left out.
    pub fn pair(&self, x: &str, y: &str) -> Result<Vec2> {
        Ok(vec2(self.real(x, 0.0)?, self.real(y, 0.0)?))
    }

    /// A list of so many numbers, which are 0 if it is left out.
    pub fn reals<const N: usize>(&self, name: &str) -> Result<[f32; N]> {
        let (Some(list), mut all) = (self.get(name), [0.0; N]) else { return Ok([0.0; N]) };
        let mut items = list.0.trim_matches(['[', ']']).split(',');
        for number in &mut all {
            let item = items.next().and_then(|item| real(Json(item.trim_ascii())));
            *number = item.ok_or_else(|| {
                self.wrong(name, format!("a list of {N} numbers within ±{FARTHEST_PIXEL}"))
            })?;
        }
        Ok(all)
    }

    /// A whole number, which must be given unless there is a default.
    pub fn whole(
        &self,
        name: &str,
        range: RangeInclusive<i32>,
        default: Option<i32>,
    ) -> Result<i32> {
        let Some(value) = self.get(name) else {
            return default.ok_or_else(|| Error::new(format!("`{name}` is missing")));
        };
        let number = value.number().filter(|&number| f64::from(number as i32) == number);
        number.map(|number| number as i32).filter(|number| range.contains(number)).ok_or_else(
            || {
                self.wrong(
                    name,
                    format!("a whole number from {} to {}", range.start(), range.end()),
                )
            },
        )
    }

    /// The number that something is known by, if it is given.
    pub fn id(&self, name: &str) -> Option<i32> {
        self.get(name)?.0.parse().ok()
    }

    /// The items of a list, which is empty if it is left out.
    pub fn list(&self, name: &str) -> Result<Vec<Json<'a>>> {
        let Some(value) = self.get(name) else { return Ok(Vec::new()) };
        value.items().ok_or_else(|| self.wrong(name, "a list"))
    }

    pub fn objects(&self, name: &str) -> Result<Vec<Self>> {
        self.list(name)?.into_iter().map(Json::object).collect()
    }

    pub fn object(&self, name: &str) -> Option<Self> {
        self.get(name)?.members()
    }

    fn wrong(&self, name: &str, wanted: impl fmt::Display) -> Error {
        let value = self.get(name).map_or("", |value| value.0);
        Error::new(format!("`{name}` is `{value:.40}`, and must be {wanted}"))
    }
}

fn real(value: Json) -> Option<f32> {
    value.0.parse().ok().filter(|number: &f32| number.abs() <= FARTHEST_PIXEL)
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((Json(name.get()), Json(value.get())));
        }
        Ok(self)
    }
}
