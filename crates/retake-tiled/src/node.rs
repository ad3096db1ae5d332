//! An element of a file, as TMX has it, whichever format it came in.

use crate::error::excerpt;
use crate::{Error, Result, Rgba, limits};
use std::fmt::Display;
use std::ops::RangeInclusive;

#[derive(Debug, Default)]
pub(crate) struct Node {
    pub tag: String,
    /// JSON has none.
    pub line: Option<usize>,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub text: String,
}

impl Node {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.attributes.push((name.into(), value.to_string()));
        self
    }

    pub fn error(&self, cause: impl Display) -> Error {
        match self.line {
            Some(line) => Error::new(format!("line {line}: {cause}")),
            None => Error::new(cause),
        }
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Node> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// An attribute that is there and not empty.
    pub fn given(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.trim().is_empty())
    }

    pub fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().into()
    }

    /// Tiled 1.9 calls it `class`, and the versions before and after call it `type`.
    pub fn class(&self) -> Option<&str> {
        self.given("class").or(self.given("type"))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        match self.given(name) {
            None => Ok(default),
            Some(value) => parse_flag(value).ok_or_else(|| self.wrong(name, "0 or 1")),
        }
    }

    pub fn real(&self, name: &str, default: f32) -> Result<f32> {
        match self.given(name) {
            None => Ok(default),
            Some(value) => parse_real(value).ok_or_else(|| {
                self.wrong(name, format!("a number within ±{}", limits::FARTHEST_PIXEL))
            }),
        }
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: [f32; 2]) -> Result<[f32; 2]> {
        Ok([self.real(x, default[0])?, self.real(y, default[1])?])
    }

    /// A whole number, which must be given unless there is a default.
    pub fn whole<T>(&self, name: &str, range: RangeInclusive<T>, default: Option<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let Some(value) = self.given(name) else {
            return default.ok_or_else(|| self.error(format!("the {} has no `{name}`", self.tag)));
        };
        let number = value.trim().parse::<f64>().ok().filter(|number| number.fract() == 0.0);
        let number = number.and_then(|number| T::try_from(number as i64).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.wrong(name, format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// A whole number that is 0 if it is left out.
    pub fn count(&self, name: &str) -> Result<u32> {
        self.whole(name, 0..=u32::MAX, Some(0))
    }

    /// What an attribute's word stands for. The first choice is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.given(name).unwrap_or(choices[0].0).trim();
        let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
            self.wrong(name, format!("one of {}", words.join(", ")))
        })
    }

    /// As in Tiled, what is not a colour counts as none.
    pub fn color(&self, name: &str) -> Option<Rgba> {
        parse_color(self.get(name)?.strip_prefix('#')?)
    }

    pub fn wrong(&self, name: &str, wanted: impl Display) -> Error {
        let value = excerpt(self.get(name).unwrap_or_default(), 40);
        self.error(format!("the {}'s `{name}` is `{value}`, and must be {wanted}", self.tag))
    }
}

pub(crate) fn parse_flag(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

pub(crate) fn parse_real(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.abs() <= limits::FARTHEST_PIXEL)
}

/// From `RRGGBB` or `AARRGGBB`.
pub fn parse_color(digits: &str) -> Option<Rgba> {
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
