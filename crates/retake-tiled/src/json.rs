//! From JSON to the nodes that TMX would have given.

use crate::node::Node;
use crate::{Error, Result};
use serde_json::Value;
use std::fmt::Write;

/// `tag` is what the file is taken for if it does not say.
pub(crate) fn parse(text: &str, tag: &str) -> Result<Node> {
    let root = value(text)?;
    Ok(convert(root["type"].as_str().unwrap_or(tag), &root))
}

pub(crate) fn value(text: &str) -> Result<Value> {
    // The parser has a limit on nesting, which bounds the recursion here too.
    serde_json::from_str(text).map_err(|error| {
        let line = error.line();
        Error::new(format!("line {line}: the JSON is damaged, cut off or too deep ({error})"))
    })
}

pub(crate) fn convert(tag: &str, object: &Value) -> Node {
    let mut node = Node::new(tag);
    for (key, value) in members(object) {
        let children = &mut node.children;
        match (key.as_str(), value) {
            ("layers", _) => children.extend(items(value).map(layer)),
            ("tilesets", _) => children.extend(items(value).map(|item| convert("tileset", item))),
            ("objects", _) => children.extend(items(value).map(|item| convert("object", item))),
            ("tiles", Value::Array(tiles)) => {
                children.extend(tiles.iter().map(|tile| convert("tile", tile)));
            }
            // Before Tiled 1.2, tiles and their properties were listed apart, each by id.
            ("tiles", _) => {
                children.extend(members(value).map(|(id, it)| convert("tile", it).with("id", id)));
            }
            ("tileproperties", _) => children.extend(members(value).map(|(id, own)| {
                let own = properties(own, &object["tilepropertytypes"][id]);
                parent("tile", [own]).with("id", id)
            })),
            ("properties", _) => children.push(properties(value, &object["propertytypes"])),
            ("animation", _) => {
                children.push(parent(key, items(value).map(|frame| convert("frame", frame))));
            }
            ("image", Value::String(path)) => {
                let color_key = plain(&object["transparentcolor"]);
                children.push(Node::new(key).with("source", path).with("trans", color_key));
            }
            ("data", _) if tag == "chunk" => node.text = cells(value),
            ("data", _) => children.push(Node { text: cells(value), ..data(object) }),
            ("chunks", _) => {
                let chunks = items(value).map(|chunk| convert("chunk", chunk)).collect();
                children.push(Node { children: chunks, ..data(object) });
            }
            ("polygon" | "polyline", Value::Array(points)) => {
                let points = points.iter().map(|point| format!("{},{} ", point["x"], point["y"]));
                children.push(Node::new(key).with("points", points.collect::<String>()));
            }
            ("ellipse" | "capsule" | "point", Value::Bool(true)) => children.push(Node::new(key)),
            ("text", Value::String(words)) => node.text.clone_from(words),
            (_, Value::Object(_)) => children.push(convert(key, value)),
            (_, Value::Null) => {}
            _ => node.attributes.push((key.clone(), plain(value))),
        }
    }
    node
}

fn layer(layer: &Value) -> Node {
    let kind = layer["type"].as_str().unwrap_or("tilelayer");
    convert(if kind == "tilelayer" { "layer" } else { kind }, layer)
}

fn data(layer: &Value) -> Node {
    let (encoding, compression) = (plain(&layer["encoding"]), plain(&layer["compression"]));
    Node::new("data").with("encoding", encoding).with("compression", compression)
}

fn cells(data: &Value) -> String {
    let Value::Array(cells) = data else { return plain(data) };
    let mut csv = String::with_capacity(3 * cells.len());
    for cell in cells {
        // Some exporters write `1.0`, which as a float is shown with no point.
        _ = match cell.as_f64().filter(|_| cell.is_f64()) {
            Some(number) => write!(csv, "{number},"),
            None => write!(csv, "{cell},"),
        };
    }
    csv
}

/// From a list; or, before Tiled 1.2, from values by name with their `types` beside them.
pub(crate) fn properties(all: &Value, types: &Value) -> Node {
    let listed = items(all).map(|it| {
        // Maps and projects spell it differently.
        let custom = plain(it.get("propertytype").unwrap_or(&it["propertyType"]));
        property(&plain(&it["name"]), &it["type"], &it["value"]).with("propertytype", custom)
    });
    let named = members(all).map(|(name, value)| property(name, &types[name], value));
    parent("properties", listed.chain(named))
}

fn property(name: &str, kind: &Value, value: &Value) -> Node {
    let item = |item: &Value| Node {
        tag: "item".into(),
        ..property("", &item["type"], item.get("value").unwrap_or(item))
            .with("propertytype", plain(&item["propertytype"]))
    };
    let simple = |guess: &str| {
        Node::new("property")
            .with("type", kind.as_str().unwrap_or(guess))
            .with("value", plain(value))
    };
    let node = match value {
        Value::Object(_) => {
            parent("property", [properties(value, &Value::Null)]).with("type", "class")
        }
        Value::Array(list) => parent("property", list.iter().map(item)).with("type", "list"),
        Value::Bool(_) => simple("bool"),
        Value::Number(_) => simple("float"),
        _ => simple("string"),
    };
    node.with("name", name)
}

pub(crate) fn parent(tag: &str, children: impl IntoIterator<Item = Node>) -> Node {
    Node { children: children.into_iter().collect(), ..Node::new(tag) }
}

pub(crate) fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

pub(crate) fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
