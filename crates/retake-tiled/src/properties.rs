//! Custom properties.

use crate::error::excerpt;
use crate::node::{Node, parse_color, parse_flag};
use crate::project::TYPE_MARK;
use crate::reader::beside;
use crate::{Properties, Result, Value};

/// The properties of `owner`, which is in `file`.
pub(crate) fn read(owner: &Node, file: &str) -> Result<Properties> {
    let mut all = Properties::new();
    add_members(owner, "", file, &mut all)?;
    Ok(all)
}

fn add_members(owner: &Node, prefix: &str, file: &str, all: &mut Properties) -> Result<()> {
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = excerpt(property.get("name").unwrap_or_default(), 256);
        add(property, format!("{prefix}{name}"), file, all)?;
    }
    Ok(())
}

fn add(property: &Node, name: String, file: &str, all: &mut Properties) -> Result<()> {
    // Text of several lines is inside the element.
    let text = property.get("value").unwrap_or(&property.text);
    let kind = property.get("type").unwrap_or("string");
    if let Some(custom) = property.given("propertytype") {
        all.insert(format!("{name}{TYPE_MARK}"), Value::Text(custom.into()));
    }
    let value = match kind {
        "class" => return add_members(property, &format!("{name}."), file, all),
        "list" => {
            all.insert(format!("{name}{TYPE_MARK}"), Value::Flag(true));
            let mut items = property.all("item").enumerate();
            return items.try_for_each(|(at, item)| add(item, format!("{name}.{at}"), file, all));
        }
        "bool" | "int" | "float" | "object" | "color" | "file" if text.is_empty() => return Ok(()),
        "bool" => parse_flag(text).map(Value::Flag),
        "int" | "float" | "object" => text.trim().parse().ok().map(Value::Number),
        "color" => parse_color(text.trim_start_matches('#')).map(Value::Color),
        "file" => Some(Value::Text(beside(file, text))),
        _ => Some(Value::Text(text.into())),
    };
    let wrong = || property.wrong("value", format!("of type {kind}")).inside("property", &name);
    let value = value.ok_or_else(wrong)?;
    all.insert(name, value);
    Ok(())
}
