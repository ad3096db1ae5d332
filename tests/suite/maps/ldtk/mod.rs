//! LDtk projects, which each test writes as the editor would.

mod entities;
mod layers;
mod projects;

use super::*;
use serde_json::{Value, json};

/// The uids of the tilesets of `small.png` and `large.png`, and of the built-in icons.
const SMALL: i32 = 1;
const LARGE: i32 = 2;
const ICONS: i32 = 3;
/// The uid of an IntGrid layer with the values `wall`, `water`, `one_way` and a slope.
const GROUND: i32 = 10;

/// An object with more members.
fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn project(levels: &[Value]) -> Value {
    let tileset = |uid, name: &str, side, columns| {
        json!({"uid": uid, "identifier": name, "relPath": format!("{name}.png"),
            "tileGridSize": side, "__cWid": columns, "__cHei": 1, "padding": 0, "spacing": 0})
    };
    let icons = with(tileset(ICONS, "icons", 16, 32), json!({"relPath": null}));
    json!({
        "jsonVersion": "1.5.3", "worldLayout": "Free", "defaultGridSize": 16, "worlds": [],
        "defs": {
            "tilesets": [tileset(SMALL, "small", 2, 4), tileset(LARGE, "large", 16, 8), icons],
            "layers": [{"uid": GROUND, "identifier": "Ground",
                "intGridValuesGroups": [{"uid": 1, "identifier": "solid"}],
                "intGridValues": [
                    {"value": 1, "identifier": "wall", "color": "#FFFFFF", "groupUid": 0},
                    {"value": 2, "identifier": "water", "color": "#0000FF", "groupUid": 0},
                    {"value": 3, "identifier": "one_way", "color": "#00FF00", "groupUid": 0},
                    {"value": 4, "identifier": "slope_0_100", "color": "#00FF00", "groupUid": 0},
                    {"value": 7, "identifier": "brick", "color": "#FF0000", "groupUid": 1}]}],
            "entities": []
        },
        "levels": levels
    })
}

/// `layers` are from front to back.
fn level(name: &str, [x, y, width, height]: [i32; 4], layers: &[Value]) -> Value {
    json!({"identifier": name, "iid": format!("iid-{name}"), "worldX": x, "worldY": y,
        "worldDepth": 0, "pxWid": width, "pxHei": height, "__bgColor": "#000000",
        "layerInstances": layers})
}

/// Each tile is an x, a y, an id and flips.
fn stamps(tiles: &[[i32; 4]]) -> Vec<Value> {
    tiles
        .iter()
        .map(|[x, y, id, flips]| json!({"px": [x, y], "t": id, "f": flips, "a": 1}))
        .collect()
}

fn tiles(name: &str, tiles: &[[i32; 4]]) -> Value {
    json!({"__identifier": name, "__type": "Tiles", "__gridSize": 2, "__tilesetDefUid": SMALL,
        "gridTiles": stamps(tiles)})
}

fn ground(side: i32, values: &[u32]) -> Value {
    json!({"__identifier": "Ground", "__type": "IntGrid", "__gridSize": side,
        "layerDefUid": GROUND, "intGridCsv": values})
}

fn entity_layer(entities: &[Value]) -> Value {
    json!({"__identifier": "Things", "__type": "Entities", "__gridSize": 16,
        "entityInstances": entities})
}

impl Folder {
    fn try_level(&self, project: &Value, level: &str) -> Result<Map> {
        self.write("world.ldtk", project.to_string());
        self.start(game()).try_load_map(&format!("world.ldtk{level}"))
    }

    /// A game whose screen is just the size of a project's first level.
    fn open(&self, project: &Value) -> Playtest {
        let map = self.try_level(project, "").unwrap();
        self.show(
            game().size(map.bounds().width as u32, map.bounds().height as u32).pixel_art(),
            map,
        )
    }
}
