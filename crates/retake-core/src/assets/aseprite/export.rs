//! The JSON that Aseprite exports beside a sheet's picture, as a hash or as an array.

use super::{assemble, file::Tag};
use crate::assets::json::{Members, text_of};
use crate::assets::pictures::{MOST_PIXELS, check_size};
use crate::assets::{Assets, inside};
use crate::draw::{Image, Sheet, SliceKey};
use crate::map::Level;
use crate::{Color, Error, Rect, Result};
use retake_tiled::beside;

/// How far a slice can be from a frame's corner, in pixels.
const FARTHEST: i32 = 1 << 20;

pub(in crate::assets) fn is_one(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // An Aseprite file starts with its length, which can look like a brace.
    text.trim_ascii_start().starts_with(b"{") && bytes.get(4..6) != Some(&[0xe0, 0xa5])
}

pub(in crate::assets) fn sheet(path: &str, bytes: &[u8], assets: &Assets) -> Result<Sheet> {
    let text = text_of(bytes)?;
    let root = Members::of_file(&text, "JSON")?;
    let listed = match root.object("frames") {
        Some(by_name) => by_name.0.into_iter().map(|(_, frame)| frame).collect(),
        None => root.list("frames")?,
    };
    if listed.is_empty() {
        return Err(Error::new("it is not a sheet that Aseprite exported: it has no `frames`"));
    }
    let meta = root.object("meta").unwrap_or(Members(Vec::new()));
    let picture = assets.image(&picture_of(path, &meta))?;
    let (mut frames, mut times, mut room) = (Vec::new(), Vec::new(), MOST_PIXELS);
    for (number, json) in listed.into_iter().enumerate() {
        let mut read = || {
            let file = json.object()?;
            times.push(file.whole("duration", 0..=u16::MAX.into(), Some(100))? as u16);
            frame(&file, &picture, &mut room)
        };
        frames.push(read().map_err(inside("frame", &number.to_string()))?);
    }
    let tag = |file: &Members| tag(file).map_err(inside("tag", &file.string("name")));
    let tags = meta.objects("frameTags")?.iter().map(tag).collect::<Result<Vec<_>>>()?;
    let slice = |file: &Members| {
        let (name, keys) = (file.string("name"), file.objects("keys")?);
        let keys = keys.iter().map(slice_key).collect::<Result<_>>();
        let keys = keys.map_err(inside("slice", &name))?;
        Ok((name, keys))
    };
    let slices = meta.objects("slices")?.iter().map(slice).collect::<Result<_>>()?;
    Ok(assemble(frames, &times, &tags).with_slices(slices))
}

/// Old versions wrote the whole path that the picture had on the artist's machine.
fn picture_of(path: &str, meta: &Members) -> String {
    let named = meta.text("image").unwrap_or_else(|| format!("{}.png", Level::name_of_file(path)));
    let is_absolute = named.starts_with(['/', '\\']) || named.get(1..2) == Some(":");
    beside(path, named.rsplit(['/', '\\']).next().filter(|_| is_absolute).unwrap_or(&named))
}

/// The x, y, width and height in a member, if it is there.
fn area(owner: &Members, name: &str) -> Result<Option<[i32; 4]>> {
    let Some(area) = owner.object(name) else { return Ok(None) };
    let part = |name, least| area.whole(name, least..=FARTHEST, Some(0));
    Ok(Some([part("x", -FARTHEST)?, part("y", -FARTHEST)?, part("w", 0)?, part("h", 0)?]))
}

/// A frame as it was before it was trimmed, padded or turned. `room` is for the pixels of those.
fn frame(file: &Members, picture: &Image, room: &mut u64) -> Result<Image> {
    let [x, y, width, height] = area(file, "frame")?.ok_or(Error::new("`frame` is missing"))?;
    let is_turned = file.flag("rotated") == Some(true);
    let (across, down) = if is_turned { (height, width) } else { (width, height) };
    if x.min(y) < 0 || x + across > picture.width() as i32 || y + down > picture.height() as i32 {
        return Err(Error::new(format!(
            "its {across} x {down} pixels at ({x}, {y}) are outside the sheet's {picture:?}; export both again"
        )));
    }
    let whole = [0, 0, width, height];
    let [left, top, kept_width, kept_height] = area(file, "spriteSourceSize")?.unwrap_or(whole);
    let [.., columns, rows] = area(file, "sourceSize")?.unwrap_or(whole).map(|side| side as u32);
    check_size([columns, rows], 1)?;
    if !is_turned && [left, top, columns as i32, rows as i32] == whole {
        return Ok(picture.crop(x as u32, y as u32, columns, rows));
    }
    *room = room.checked_sub(u64::from(columns * rows)).ok_or_else(|| {
        Error::new(format!("the frames come to more than the limit of {MOST_PIXELS} pixels"))
    })?;
    let padding = [width - kept_width, height - kept_height].map(|both| both.max(0) / 2);
    Ok(Image::from_fn(columns, rows, |column, row| {
        let (u, v) = (column as i32 - left + padding[0], row as i32 - top + padding[1]);
        if !(0..width).contains(&u) || !(0..height).contains(&v) {
            return Color::TRANSPARENT;
        }
        let (u, v) = if is_turned { (height - 1 - v, u) } else { (u, v) };
        picture.pixel((x + u) as u32, (y + v) as u32)
    }))
}

fn tag(file: &Members) -> Result<Tag> {
    let frame = |name| file.whole(name, 0..=i32::MAX, None).map(|frame| frame as usize);
    let direction = file.string("direction");
    Ok(Tag {
        name: file.string("name"),
        first: frame("from")?,
        last: frame("to")?,
        is_reversed: direction.ends_with("reverse"),
        is_ping_pong: direction.starts_with("pingpong"),
        // It is written as text.
        times: file.get("repeat").and_then(|it| it.0.trim_matches('"').parse().ok()).unwrap_or(0),
    })
}

fn slice_key(file: &Members) -> Result<SliceKey> {
    let rect = |name| {
        let numbers = area(file, name)?.map(|all| all.map(|number| number as f32));
        Ok::<_, Error>(numbers.map(|[x, y, width, height]| Rect::new(x, y, width, height)))
    };
    Ok(SliceKey {
        frame: file.whole("frame", 0..=i32::MAX, Some(0))? as usize,
        bounds: rect("bounds")?.unwrap_or_default(),
        middle: rect("center")?,
        pivot: rect("pivot")?.map(Rect::top_left),
    })
}
