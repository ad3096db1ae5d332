//! Objects, and the templates that they are made from.

use crate::node::{Node, parse_real};
use crate::reader::{Origin, Reader, beside};
use crate::{Error, FLIPS, Object, Result, Shape, Text, limits, properties};

impl Reader<'_> {
    /// The objects of a layer, or a tile's collision shapes.
    pub fn objects(&mut self, group: &Node, origin: Origin) -> Result<Vec<Object>> {
        let read = |node: &Node| {
            let label = node.given("name").or(node.get("id")).unwrap_or_default();
            self.object(node, origin).map_err(|error| error.inside("object", label))
        };
        group.all("object").map(read).collect()
    }

    fn object(&mut self, node: &Node, origin: Origin) -> Result<Object> {
        let mut base = match node.given("template").map(|path| beside(origin.file, path)) {
            Some(path) => {
                self.template(&path).map_err(|error| node.error(error.inside("template", &path)))?
            }
            None => Object::default(),
        };
        base.properties.append(&mut properties::read(node, origin.file)?);
        let object = Object {
            id: node.count("id")?,
            name: node.given("name").map_or(base.name, String::from),
            class: node.class().map_or(base.class, String::from),
            position: node.pair(["x", "y"], [0.0; 2])?,
            size: node.pair(["width", "height"], base.size)?,
            rotation: node.real("rotation", base.rotation)?,
            hidden: !node.flag("visible", !base.hidden)?,
            shape: shape(node, origin)?.unwrap_or(base.shape),
            properties: base.properties,
        };
        self.object_parts += 1 + object.properties.len();
        if let Shape::Polygon(points) | Shape::Polyline(points) = &object.shape {
            self.object_parts += points.len();
        }
        if self.object_parts > limits::OBJECT_PARTS {
            return Err(node.error(format!(
                "the objects, their properties and their points pass the limit of {}",
                limits::OBJECT_PARTS
            )));
        }
        Ok(object)
    }

    fn template(&mut self, path: &str) -> Result<Object> {
        if let Some(known) = self.templates.get(path) {
            return known.clone().ok_or_else(|| Error::new("it is made from itself, in a cycle"));
        }
        self.templates.insert(path.into(), None);
        let object = self.open(path, "template", |reader, root| {
            let tilesets = reader.list_tilesets(root, path, false)?;
            let object = root.child("object").ok_or_else(|| root.error("it has no object"))?;
            reader.object(object, Origin { file: path, tilesets: &tilesets })
        })?;
        self.templates.insert(path.into(), Some(object.clone()));
        Ok(object)
    }
}

/// The shape that an object gives itself, if any.
fn shape(object: &Node, origin: Origin) -> Result<Option<Shape>> {
    let gid = object.whole("gid", i32::MIN.into()..=i64::from(u32::MAX), Some(0))? as u32;
    let (number, flips) = (gid & !FLIPS, gid & FLIPS);
    if number != 0 {
        let Some(&(first, tileset)) = origin.tilesets.iter().rfind(|(first, _)| *first <= number)
        else {
            return Err(object.error(format!("its tile {number} is in no tileset")));
        };
        return Ok(Some(Shape::Tile { tileset, id: number - first, flips }));
    }
    for child in &object.children {
        return Ok(Some(match child.tag.as_str() {
            "ellipse" | "capsule" => Shape::Ellipse,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(points(child)?),
            "polyline" => Shape::Polyline(points(child)?),
            "text" => Shape::Text(text(child)?),
            _ => continue,
        }));
    }
    Ok(None)
}

fn points(outline: &Node) -> Result<Vec<[f32; 2]>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some([parse_real(x)?, parse_real(y)?])
    };
    let points = outline.get("points").unwrap_or_default().split_whitespace().map(point);
    points.collect::<Option<_>>().ok_or_else(|| outline.wrong("points", "pairs such as `0,0 8,4`"))
}

fn text(node: &Node) -> Result<Text> {
    let across = [("left", 0.0), ("center", 0.5), ("right", 1.0), ("justify", 0.0)];
    let down = [("top", 0.0), ("center", 0.5), ("bottom", 1.0)];
    Ok(Text {
        words: node.text.clone(),
        family: node.given("fontfamily").filter(|&it| it != "sans-serif").unwrap_or("").into(),
        size: node.real("pixelsize", 16.0)?,
        color: node.color("color").unwrap_or([0, 0, 0, 255]),
        bold: node.flag("bold", false)?,
        italic: node.flag("italic", false)?,
        wraps: node.flag("wrap", false)?,
        align: [node.choice("halign", &across)?, node.choice("valign", &down)?],
    })
}
