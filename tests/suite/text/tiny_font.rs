//! Makes fonts for scripts that no font at hand has.

use retake::draw::Font;

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_be_bytes()).collect()
}

/// A TTF with no shaping rules, in which every character is an em wide. Each is a triangle, taller
/// than that of the one before it in `characters`.
pub fn with(characters: &str) -> Font {
    let mut glyphs = Vec::from_iter(characters.chars().zip(1..));
    let count = glyphs.len() as i32 + 1;
    let triangle = |&(_, id): &(char, i32)| {
        let height = 800 * id / count;
        let (head, on_curve) = (words(&[1, 0, 0, 900, height, 2, 0]), [1, 1, 1]);
        [&head, &on_curve[..], &words(&[0, 450, 450, 0, height, -height]), &[0, 0, 0]].concat()
    };
    let outlines = Vec::from_iter(glyphs.iter().flat_map(triangle));
    let offsets = Vec::from_iter([0].into_iter().chain((0..count).map(|glyph| 16 * glyph)));
    glyphs.sort();
    let mut map = words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 4 + 12 * count, 0, 0, 0, count - 1]);
    for (character, id) in glyphs {
        map.extend([character.into(), character.into(), id as u32].map(u32::to_be_bytes).concat());
    }
    let tables = [
        (b"cmap", map),
        (b"glyf", outlines),
        (b"head", words(&[&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000][..], &[0; 17]].concat())),
        (b"hhea", words(&[&[1, 0, 800, -200][..], &[0; 13], &[count]].concat())),
        (b"hmtx", words(&[1000, 0].repeat(count as usize))),
        (b"loca", words(&offsets)),
        (b"maxp", words(&[&[1, 0, count, 3, 1][..], &[0; 11]].concat())),
    ];
    let (mut file, mut at) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), 12 + 16 * tables.len());
    for (tag, table) in &tables {
        file.extend([&tag[..], &words(&[0, 0, 0, at as i32, 0, table.len() as i32])].concat());
        at += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    Font::from_bytes(&file).unwrap()
}
