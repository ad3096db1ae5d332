//! The levels. Each is up to 13 characters wide, one for each brick:
//!
//! - `r`, `o`, `y`, `g`, `b`, `v`: red, orange, yellow, green, blue, violet
//! - `2`, `3`: tough, and takes that many hits
//! - `*`: a bomb, which breaks its neighbours
//! - `#`: steel, which never breaks
//! - `.`: no brick

pub struct Level {
    pub name: &'static str,
    pub rows: &'static [&'static str],
}

#[rustfmt::skip]
pub const LEVELS: &[Level] = &[
    Level { name: "Sunrise", rows: &[
        "....rrrrr....",
        "..oooo*oooo..",
        ".yyyyyyyyyyy.",
        ".gg*ggggg*gg.",
        ".bbbbbbbbbbb.",
    ] },
    Level { name: "Sweetheart", rows: &[
        "...22...22...",
        "..2rr2.2rr2..",
        "..rr*rrr*rr..",
        "..ooooooooo..",
        "...ooo*ooo...",
        "....yyyyy....",
        ".....yyy.....",
        "......2......",
    ] },
    Level { name: "Jellyfish", rows: &[
        "....vvvvv....",
        "..vvvv*vvvv..",
        ".vvv3vvv3vvv.",
        ".b*bbbbbbb*b.",
        "..g.g.g.g.g..",
        "..g.g.g.g.g..",
        ".g..2.g.2..g.",
        "......2......",
    ] },
    Level { name: "Chain Reaction", rows: &[
        "rrrrrr*rrrrrr",
        "ooooo*3*ooooo",
        "yyyy*2.2*yyyy",
        "ggg*2...2*ggg",
        "bb*2.....2*bb",
        ".##.......##.",
    ] },
    Level { name: "Twin Gems", rows: &[
        "...b.....r...",
        "..bbb...rrr..",
        ".bg2gb.ro2or.",
        "bg2*2g#o2*2or",
        ".bg2gb.ro2or.",
        "..bbb...rrr..",
        "...3.....3...",
        ".............",
        "##...###...##",
    ] },
    Level { name: "The Castle", rows: &[
        ".r....y....r.",
        "2.2..yyy..2.2",
        "222.v*3*v.222",
        "b*bvvvvvvvb*b",
        "bbb2g2*2g2bbb",
        "b2bgg333ggb2b",
        "#2#22...22#2#",
    ] },
];
