//! What the tool is built with, and `retake map`.

use crate::{ROOT, assert_refused, cargo, retake, succeeds};

#[test]
fn an_installed_tool_has_neither_the_engine_nor_wasm_bindgen() {
    let [tree, _] = succeeds(&mut cargo(ROOT, "tree -p retake-cli -e normal,build --prefix none"));
    assert!(tree.contains("retake-pack"), "{tree}");
    for heavy in ["retake-core", "wasm-bindgen", "proc-macro"] {
        assert!(!tree.contains(heavy), "{tree}");
    }
}

#[test]
fn a_build_of_the_workspace_has_every_feature() {
    let [tree, _] = succeeds(&mut cargo(ROOT, "tree --workspace -e normal --depth 0 -f {lib}:{f}"));
    assert!(tree.contains("retake_cli:bundle,map,web"), "{tree}");
}

#[cfg(feature = "map")]
#[test]
fn a_map_is_saved_as_a_picture_with_no_help_from_cargo() {
    let folder = tempfile::tempdir().unwrap();
    let mut map = retake(&folder, "map --screenshot part.png --region=0,0,40,30");
    succeeds(map.arg(format!("{ROOT}/assets/outpost/station.tmx")).env("CARGO", "none"));
    // A PNG's width and height follow its signature and the header of its first chunk.
    let picture = std::fs::read(folder.path().join("part.png")).unwrap();
    assert_eq!(picture[16..24], [0, 0, 0, 40, 0, 0, 0, 30]);
}

#[cfg(all(feature = "map", target_os = "linux"))]
#[test]
fn with_no_display_a_map_s_picture_is_advised() {
    let mut map = retake(ROOT, "map assets/outpost/station.tmx");
    map.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    assert_refused(&mut map, 1, "With no display, add `--screenshot OUT.png`");
}

#[cfg(feature = "map")]
#[test]
fn a_level_is_named_after_its_project_even_with_a_slash() {
    let folder = tempfile::tempdir().unwrap();
    let levels = r#"[{"identifier": "Cave", "pxWid": 9, "pxHei": 7, "layerInstances": []}]"#;
    let world = format!(r#"{{"identifier": "Under", "levels": {levels}}}"#);
    let project = format!(r#"{{"jsonVersion": "1.5.3", "defs": {{}}, "worlds": [{world}]}}"#);
    std::fs::write(folder.path().join("a.ldtk"), project).unwrap();
    succeeds(&mut retake(&folder, "map a.ldtk#Under/Cave --screenshot cave.png"));
    let picture = std::fs::read(folder.path().join("cave.png")).unwrap();
    assert_eq!(picture[16..24], [0, 0, 0, 9, 0, 0, 0, 7]);
    assert_refused(&mut retake(&folder, "map a.ldtk#Cove --screenshot a.png"), 1, "`Cave`");
}

#[test]
fn a_wrong_call_is_refused_before_anything_is_built() {
    assert_refused(&mut retake(ROOT, "mpa"), 2, "`map`");
    assert_refused(&mut retake(ROOT, "map"), 2, "needs a file");
    assert_refused(&mut retake(ROOT, "map a.tmx --screenshot a.png --region=1,2"), 2, "X,Y,W,H");
}
