//! JSON files.

use super::{line_at, on_line};
use crate::saves::{Origin, Step};
use crate::{Result, Saved};
use serde_core::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn parse(text: &str) -> Result<Saved> {
    let value = serde_json::from_str(text).and_then(|NoRepeats| serde_json::from_str(text));
    value.map(|value| Saved(value, Origin::Json)).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        on_line(error.line(), format_args!("{cause}, at column {}", error.column()))
    })
}

/// The line on which the value at `path` starts; if there is none, the line of what should hold it.
pub(super) fn line_of(text: &str, path: &[Step]) -> usize {
    let mut part = text.trim_start();
    for step in path {
        let inner = match step {
            Step::Item(index) => serde_json::from_str(part)
                .ok()
                .and_then(|items: Vec<&RawValue>| items.get(*index).copied()),
            Step::Field(name) => serde_json::from_str(part)
                .ok()
                .and_then(|mut fields: BTreeMap<String, &RawValue>| fields.remove(name)),
        };
        let Some(inner) = inner else { break };
        part = inner.get();
    }
    line_at(text, part.as_ptr().addr() - text.as_ptr().addr())
}

/// Any JSON in which no record has a name twice. Read plainly, the first of the two would be lost.
struct NoRepeats;

impl<'a> Deserialize<'a> for NoRepeats {
    fn deserialize<D: Deserializer<'a>>(json: D) -> std::result::Result<Self, D::Error> {
        json.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($type:ty)?)),+) => {$(
        fn $visit<E>(self $(, _: $type)?) -> std::result::Result<Self, E> {
            Ok(self)
        }
    )+};
}

impl<'a> Visitor<'a> for NoRepeats {
    type Value = Self;

    accept!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> std::result::Result<Self, A::Error> {
        while let Some(Self) = items.next_element()? {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> std::result::Result<Self, A::Error> {
        let mut names = BTreeSet::new();
        while let Some(name) = fields.next_key::<String>()? {
            if let Some(name) = names.replace(name) {
                return Err(A::Error::custom(format!("`{name:.60}` is given twice")));
            }
            fields.next_value::<Self>()?;
        }
        Ok(self)
    }
}
