//! Putting stored values together and taking them apart, with the cause where one does not fit.
//! `#[derive(Saveable)]` is written in these terms.

use super::{Saveable, Saved};
use crate::error::did_you_mean;
use crate::seldom;
use serde_json::{Map, Value};

/// Where a value is from, which says how it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// A game wrote it, perhaps with fields that this version does not know.
    Saves,
    /// A person wrote it: names are in any letter case, and one that is not known is a slip.
    Json,
    /// The same, and every cell is text.
    Table { decimal_comma: bool },
}

/// One level down into a value.
#[derive(Debug)]
pub(crate) enum Step {
    Field(String),
    Item(usize),
}

/// Why a value is not of the type that was wanted.
#[doc(hidden)]
#[derive(Debug)]
pub struct Mismatch {
    /// The way to the part that is wrong, from the outside in.
    pub(crate) path: Vec<Step>,
    /// The rest of a sentence that starts with that part's name.
    pub(crate) problem: String,
    /// Whether it is the part's name that is wrong, and not its value.
    pub(crate) in_name: bool,
}

impl Mismatch {
    fn new(problem: String) -> Self {
        Self { path: Vec::new(), problem, in_name: false }
    }

    fn of_name(name: &str, problem: String) -> Self {
        Self { in_name: true, ..Self::new(problem).in_field(name) }
    }

    pub fn in_field(mut self, name: &str) -> Self {
        self.path.insert(0, Step::Field(name.into()));
        self
    }
}

/// Whether a person who wrote `written` meant this name.
pub(crate) fn means(written: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|it| !matches!(it, ' ' | '_' | '-')).flat_map(char::to_lowercase)
    }
    written == name || !is_note(written) && letters(written).eq(letters(name))
}

/// Whether a field of a data file is only for people, or for their editor.
pub(crate) fn is_note(name: &str) -> bool {
    name.starts_with(['_', '$'])
}

#[doc(hidden)]
impl Saved {
    pub const NOTHING: Self = Self::new(Value::Null);

    pub(crate) const fn new(value: Value) -> Self {
        Self(value, Origin::Saves)
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::new(items.into_iter().map(|item| item.0).collect())
    }

    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let fields = fields.into_iter().map(|(name, field)| (name.into(), field.0));
        Self::new(Value::Object(seldom::collect(fields)))
    }

    /// `"Name"`, or `{"Name": CONTENTS}`.
    pub fn variant(name: &str, contents: Self) -> Self {
        if contents.0.is_null() { Self::new(name.into()) } else { Self::record([(name, contents)]) }
    }

    pub fn into_nothing(self) -> Result<(), Mismatch> {
        if self.0.is_null() { Ok(()) } else { Err(self.is_not("null")) }
    }

    pub fn into_items<const N: usize>(self) -> Result<[Item; N], Mismatch> {
        if self.0.as_array().is_none_or(|items| items.len() != N) {
            return Err(self.is_not(&format!("a list of {N}")));
        }
        let mut items = self.into_list()?;
        Ok(std::array::from_fn(|_| items.next().expect("they have been counted")))
    }

    pub(super) fn into_list(self) -> Result<impl Iterator<Item = Item>, Mismatch> {
        let Self(Value::Array(items), origin) = self else { return Err(self.is_not("a list")) };
        Ok(items.into_iter().enumerate().map(move |(index, item)| Item(index, Self(item, origin))))
    }

    pub(super) fn into_record(self) -> Result<Fields, Mismatch> {
        let Self(Value::Object(values), origin) = self else {
            return Err(self.is_not("a record, such as `{\"name\": 1}`"));
        };
        Ok(Fields { values, origin })
    }

    pub fn into_fields(self, names: &[&str]) -> Result<Fields, Mismatch> {
        let fields = self.into_record()?;
        let is_known =
            |written: &str| is_note(written) || names.iter().any(|it| means(written, it));
        match fields.values.keys().find(|key| fields.origin != Origin::Saves && !is_known(key)) {
            Some(stray) => {
                let nearest = did_you_mean(stray, names);
                let problem = format!("is not a field{nearest} If it is a note, start it with `_`");
                Err(Mismatch::of_name(stray, problem))
            }
            None => Ok(fields),
        }
    }

    pub fn into_variant(
        mut self,
        names: &[&'static str],
    ) -> Result<(&'static str, Self), Mismatch> {
        let (written, contents) = match &mut self.0 {
            Value::String(name) => (&*name, None),
            Value::Object(fields) if fields.len() == 1 => {
                fields.iter_mut().next().map(|(name, it)| (name, Some(it))).expect("there is one")
            }
            _ => (&String::new(), None),
        };
        let exact = names.iter().find(|&name| name == written);
        match exact.or_else(|| names.iter().find(|name| means(written, name))) {
            Some(name) => Ok((name, Self(contents.map(Value::take).unwrap_or_default(), self.1))),
            None => Err(self.is_not(&format!("one of `{}`", names.join("`, `")))),
        }
    }

    /// Its text, if it is a cell of a table.
    pub(super) fn cell(&self) -> Option<&str> {
        self.0.as_str().filter(|_| matches!(self.1, Origin::Table { .. }))
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cell().is_some_and(str::is_empty)
    }

    pub(super) fn is_not(&self, wanted: &str) -> Mismatch {
        let found = match &self.0 {
            _ if self.is_blank() => "empty".into(),
            Value::Array(items) => format!("a list of {}", items.len()),
            Value::Object(_) => "a record".into(),
            other => {
                format!("`{:.60}`", self.cell().map_or_else(|| other.to_string(), String::from))
            }
        };
        Mismatch::new(format!("is {found}, but should be {wanted}"))
    }
}

/// A part of a list, with its place.
#[doc(hidden)]
pub struct Item(usize, Saved);

impl Item {
    pub fn read<T: Saveable>(self) -> Result<T, Mismatch> {
        T::read_saved(self.1).map_err(|mut mismatch| {
            mismatch.path.insert(0, Step::Item(self.0));
            mismatch
        })
    }
}

/// The fields of a record that have not been read yet.
#[doc(hidden)]
pub struct Fields {
    values: Map<String, Value>,
    origin: Origin,
}

impl Fields {
    /// `default` gives the field's value, if it has one, for when it is left out or its cell is empty.
    pub fn take<T: Saveable>(
        &mut self,
        name: &str,
        default: fn() -> Option<T>,
    ) -> Result<T, Mismatch> {
        let Some((written, value)) = self.remove(name)? else {
            let nothing = || T::read_saved(Saved(Value::Null, self.origin)).ok();
            let missing = || Mismatch::of_name(name, "is missing".into());
            return default().or_else(nothing).ok_or_else(missing);
        };
        match value.is_blank().then(default).flatten() {
            Some(default) => Ok(default),
            None => T::read_saved(value).map_err(|mismatch| mismatch.in_field(&written)),
        }
    }

    pub(super) fn into_all<T: Saveable>(
        self,
    ) -> impl Iterator<Item = Result<(String, T), Mismatch>> {
        self.values.into_iter().map(move |(key, value)| {
            let value = T::read_saved(Saved(value, self.origin)).map_err(|it| it.in_field(&key))?;
            Ok((key, value))
        })
    }

    /// A field, with its name as the file has it.
    fn remove(&mut self, name: &str) -> Result<Option<(String, Saved)>, Mismatch> {
        let mut key = name.to_owned();
        if self.origin != Origin::Saves {
            let mut alike = self.values.keys().filter(|written| means(written, name));
            key = alike.next().cloned().unwrap_or(key);
            if let Some(again) = alike.next() {
                return Err(Mismatch::of_name(again, format!("is also given as `{key}`")));
            }
        }
        Ok(self.values.remove_entry(&key).map(|(key, value)| (key, Saved(value, self.origin))))
    }
}
