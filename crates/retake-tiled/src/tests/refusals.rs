//! Damaged and oversized files: each is refused with its place and its cause.

use super::*;

#[track_caller]
fn assert_refused(result: Result<Map>, parts: &[&str]) {
    let message = result.map(drop).expect_err("it should be refused").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

#[test]
fn what_is_not_a_map_says_so() {
    assert_refused(read(&[("a", "")]), &["empty"]);
    assert_refused(read(&[("a", "GIF89a")]), &["not a Tiled map"]);
    assert_refused(read(&SAMPLES[2..]), &["line 2", "`tileset`, not a Tiled map"]);
    assert_refused(read(&SAMPLES[3..]), &["`tileset`, not a Tiled map"]);
    assert_refused(read(&[("a", "\n\n<map>\n<layer>")]), &["line 4", "cut off"]);
    assert_refused(read(&[("a", "{\n\"width\": ,")]), &["line 2", "JSON"]);
}

#[test]
fn a_wrong_value_names_its_line_and_what_would_do() {
    let oblique =
        "\n<map orientation='oblique' width='1' height='1' tilewidth='8' tileheight='8'/>";
    assert_refused(read(&[("a", oblique)]), &["line 2", "`oblique`", "isometric"]);
    assert_refused(read_tmx("<group name='far' offsetx='1,5'/>"), &["`far`", "line 2", "`1,5`"]);
    assert_refused(
        read_tmx("<properties><property name='hp' type='int' value='lots'/></properties>"),
        &["`hp`", "line 2", "`lots`"],
    );
}

#[test]
fn a_missing_file_is_named_with_what_wanted_it() {
    assert_refused(
        read_tmx("<tileset source='gone.tsx'/>"),
        &["line 2", "`maps/gone.tsx`", "no such file"],
    );
    assert_refused(
        read_tmx("<objectgroup name='things'>\n<object id='7' template='gone.tx'/></objectgroup>"),
        &["layer `things`", "object `7`", "line 3", "`maps/gone.tx`"],
    );
}

#[test]
fn bad_cells_name_their_layer_and_cell() {
    let csv = |cells| {
        read_tmx(&format!("<layer name='ground'><data encoding='csv'>{cells}</data></layer>"))
    };
    assert_refused(csv("1,1,1,1"), &["layer `ground`", "line 2", "cell (1, 1)"]);
    assert_refused(csv("1,1,x,1,1,1"), &["layer `ground`", "cell (2, 0)", "`x`"]);
    assert_refused(csv("1,1,1,1,1,1,1"), &["layer `ground`", "more than its 3 x 2"]);
    for compression in ["", "gzip", "zlib", "zstd"] {
        let short = read_tmx(&packed_layer(&[1; 5], compression));
        assert_refused(short, &["layer `ground`", "cell (2, 1)"]);
    }
    let mislabelled = packed_layer(&[1; 6], "zlib").replace("'zlib'", "'gzip'");
    assert_refused(read_tmx(&mislabelled), &["layer `ground`", "line 2", "damaged"]);
}

#[test]
fn an_object_whose_tile_has_no_tileset_is_refused() {
    let things = "<objectgroup name='things'><object name='tree' gid='3'/></objectgroup>";
    assert_refused(read_tmx(things), &["layer `things`", "object `tree`", "line 2", "no tileset"]);
}

#[test]
fn a_cycle_of_templates_is_named() {
    let from = |other: &str| format!("<template><object template='{other}'/></template>");
    let map = tmx("<objectgroup name='things'><object template='a.tx'/></objectgroup>");
    assert_refused(
        read(&[("m.tmx", map), ("a.tx", from("b.tx")), ("b.tx", from("a.tx"))]),
        &["layer `things`", "line 2", "`a.tx`", "`b.tx`", "cycle"],
    );
}

#[test]
fn too_many_cells_are_refused_before_any_is_read() {
    let huge = "<layer name='sea' width='65536' height='65536'><data>?</data></layer>";
    assert_refused(read_tmx(huge), &["layer `sea`", "limit of 67108864"]);
    assert_refused(read_tmx(&"<group/>".repeat(limits::LAYERS + 1)), &["limit of 4096"]);
}

#[test]
fn packed_data_is_not_inflated_past_its_layer() {
    for compression in ["gzip", "zlib", "zstd"] {
        let layer = packed_layer(&vec![0; 1 << 20], compression);
        // With its end cut off, it would be called damaged if it were inflated that far.
        let end = layer.rfind('\n').unwrap();
        let cut = format!("{}{}", &layer[..end - 8], &layer[end..]);
        assert_refused(read_tmx(&cut), &["more than its 3 x 2"]);
    }
}

#[test]
fn endless_nesting_is_refused() {
    let groups = |depth| read_tmx(&["<group>".repeat(depth), "</group>".repeat(depth)].concat());
    assert_eq!(groups(limits::NESTING).unwrap().layers.len(), 1);
    assert_refused(groups(100_000), &["line 2", "limit of 60"]);
    assert_refused(read(&[("a", r#"{"layers": ["#.repeat(100_000))]), &["too deep"]);
    let entities = format!("<!DOCTYPE map [\n<!ENTITY a 'aaaa'>]>{}", tmx("&a;"));
    assert_refused(read(&[("a", entities)]), &["line 2", "entities"]);

    let map = tmx("<objectgroup><object template='x'/></objectgroup>");
    let longer = |path: &str| format!("<template><object template='{path}x'/></template>");
    let files = |path: &str| Ok(if path == "m" { map.clone() } else { longer(path) }.into());
    assert_refused(read_map("m", &files, &Project::default()), &["limit of 60"]);
}

#[test]
fn no_mutation_of_a_file_makes_the_reader_panic() {
    const SPLICES: [&str; 12] =
        ["", "0", "-1", "4294967295", "99999999999", "1e39", "NaN", "é", "\"", "<", "[", "null"];
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let packed = ["gzip", "zlib", "zstd"].map(|way| tmx(&packed_layer(&[1, 2, 3, 1, 2, 3], way)));
    let mut originals = Vec::from(SAMPLES);
    originals.extend(packed.iter().map(|text| ("maps/all.tmx", text.as_str())));

    let mut accepted = 0;
    for round in 0..9000 {
        let (name, text) = originals[round % originals.len()];
        let mut bytes = Vec::from(text);
        for _ in 0..=below(2) {
            let at = below(bytes.len());
            let digits = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            match below(3) {
                0 => bytes[at] ^= 1 << below(8),
                1 => bytes[at] = bytes[below(bytes.len())],
                _ => drop(bytes.splice(at..at + digits, SPLICES[below(SPLICES.len())].bytes())),
            }
        }
        let (map, original) = SAMPLES[usize::from(name.ends_with('j'))];
        let mut files = vec![(name, bytes)];
        if name != map {
            files.insert(0, (map, original.into()));
        }
        accepted += usize::from(read(&files).is_ok());
    }
    assert!((900..8100).contains(&accepted), "{accepted} of 9000 is too one-sided to be a test");
}
