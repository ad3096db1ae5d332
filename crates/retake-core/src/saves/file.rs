//! The text of a save file. docs/formats.md gives the layout.

use crate::seldom;
use serde_json::{Map, Value, json};
use std::{collections::BTreeMap, fmt, sync::Arc};

/// The version of the layout.
pub const VERSION: u64 = 1;

/// Saved values by key. A clone shares each value.
pub type Values = BTreeMap<String, Arc<Value>>;

/// Why a save file cannot be used. It shows as the end of a sentence that starts with its name.
#[derive(Debug)]
pub enum Unusable {
    /// With the cause.
    Damaged(String),
    /// Only a later version of Retake can read it.
    Newer,
}

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Damaged(why) => write!(f, "is damaged ({why})"),
            Self::Newer => f.write_str("is from a newer version of Retake"),
        }
    }
}

/// The values in the text of a save file.
pub fn parse(text: &str) -> Result<Values, Unusable> {
    let mut file: Map<String, Value> =
        serde_json::from_str(text).map_err(|why| Unusable::Damaged(why.to_string()))?;
    match (file.get("version").and_then(Value::as_u64), file.remove("values")) {
        (Some(VERSION), Some(Value::Object(values))) => {
            Ok(seldom::collect(values.into_iter().map(|(key, value)| (key, Arc::new(value)))))
        }
        (Some(newer), _) if newer > VERSION => Err(Unusable::Newer),
        _ => Err(Unusable::Damaged("it lacks its version or its values".into())),
    }
}

/// The text of a save file.
pub fn to_text(values: &Values) -> String {
    let mut file = json!({ "version": VERSION });
    let values = values.iter().map(|(key, value)| (key.clone(), Value::clone(value)));
    file["values"] = Value::Object(seldom::collect(values));
    format!("{file:#}\n")
}
