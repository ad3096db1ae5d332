//! The manual's pages, so that their samples are compiled and run as doctests.

macro_rules! pages {
    ($($name:ident = $path:literal,)+) => {$(
        #[doc = include_str!(concat!("../", $path))]
        mod $name {}
    )+};
}

pages! {
    readme = "README.md",
    actors = "docs/actors.md",
    aseprite = "docs/aseprite.md",
    cheat_sheet = "docs/cheat-sheet.md",
    data = "docs/data.md",
    drawing = "docs/drawing.md",
    effects = "docs/effects.md",
    game_loop = "docs/loop.md",
    input = "docs/input.md",
    ldtk = "docs/ldtk.md",
    maps = "docs/maps.md",
    mistakes = "docs/mistakes.md",
    network = "docs/network.md",
    physics = "docs/physics.md",
    rigid_bodies = "docs/rigid-bodies.md",
    rooms = "docs/rooms.md",
    saves = "docs/saves.md",
    screens = "docs/screens.md",
    sound = "docs/sound.md",
    takes = "docs/takes.md",
    testing = "docs/testing.md",
    text = "docs/text.md",
    tutorial = "docs/tutorial.md",
    web = "docs/web.md",
}
