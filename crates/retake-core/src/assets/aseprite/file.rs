//! The parts of an Aseprite file. Pixels stay as they are stored until they are drawn.

use crate::assets::pictures::{Bytes, check_size, damaged};
use crate::draw::SliceKey;
use crate::{Error, Rect, Result, Vec2, vec2};
use std::collections::BTreeMap;

/// Red, green, blue and alpha, not premultiplied.
pub type Rgba = [u8; 4];

/// The most groups that a layer can be inside.
const DEEPEST_GROUP: usize = 32;

#[derive(Default)]
pub struct File<'a> {
    pub size: [u32; 2],
    /// 4 for RGBA, 2 for grey and alpha, and 1 for an index into the palette.
    pub bytes_per_pixel: usize,
    /// The index that stands for no colour, except on the background.
    pub clear_index: u8,
    /// Whether a group is drawn apart and then blended as one, or only holds its layers.
    pub blends_groups: bool,
    /// Bottom first. A group comes before its layers.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<(String, Vec<SliceKey>)>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    has_layer_opacity: bool,
    has_new_palette: bool,
    /// The groups that the last layer is in, outermost first, and itself if it is one.
    open_groups: Vec<usize>,
}

pub struct Layer {
    pub name: String,
    pub kind: LayerKind,
    pub group: Option<usize>,
    /// False if it is hidden, or is there only to be traced over.
    pub is_visible: bool,
    /// Whether it is drawn, which also depends on the groups round it.
    pub shows: bool,
    pub is_background: bool,
    pub blend_mode: u16,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

pub struct Frame<'a> {
    pub milliseconds: u16,
    pub palette: [Rgba; 256],
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

/// What one layer has in one frame.
#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub corner: [i16; 2],
    pub opacity: u8,
    /// How many layers later than its own it is drawn.
    pub z_index: i16,
    pub grid: Grid<'a>,
    /// For a grid of tiles and not pixels.
    pub tile_bits: Option<TileBits>,
}

/// Rows of pixels or tiles.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub size: [u32; 2],
    pub data: &'a [u8],
    pub is_compressed: bool,
}

/// The length of an entry in a tilemap, and which of its bits say what.
#[derive(Clone, Copy)]
pub struct TileBits {
    pub bytes: usize,
    pub number: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub struct Tileset<'a> {
    pub tile_size: [u32; 2],
    /// One tile below another, or `None` if they are in another file.
    pub tiles: Option<Grid<'a>>,
}

pub struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// 0 to play for ever.
    pub times: u16,
}

impl<'a> File<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut rest = Bytes(bytes);
        let mut header = Bytes(rest.take(128)?);
        header.skip(6)?;
        let (frames, size) = (header.u16()?, read_size(&mut header)?);
        check_size(size, frames.into())?;
        let (bits, flags, usual_time) = (header.u16()?, header.u32()?, header.u16()?);
        if ![8, 16, 32].contains(&bits) {
            return Err(damaged(format!("{bits} bits a pixel")));
        }
        header.skip(8)?;
        let mut file = Self {
            size,
            bytes_per_pixel: usize::from(bits / 8),
            clear_index: header.u8()?,
            has_layer_opacity: flags & 1 != 0,
            blends_groups: flags & 2 != 0,
            ..Self::default()
        };
        for _ in 0..frames {
            file.read_frame(section(&mut rest)?, usual_time)?;
        }
        if frames == 0 { Err(Error::new("it has no frames")) } else { Ok(file) }
    }

    fn read_frame(&mut self, mut bytes: Bytes<'a>, usual_time: u16) -> Result {
        if bytes.u16()? != 0xf1fa {
            return Err(damaged("a frame does not start where it should"));
        }
        let (few_chunks, time, _, chunks) =
            (bytes.u16()?, bytes.u16()?, bytes.u16()?, bytes.u32()?);
        let mut frame = Frame {
            milliseconds: if time == 0 { usual_time } else { time },
            palette: self.frames.last().map_or([[0; 4]; 256], |before| before.palette),
            cels: BTreeMap::new(),
        };
        for _ in 0..if chunks == 0 { few_chunks.into() } else { chunks } {
            let mut chunk = section(&mut bytes)?;
            match chunk.u16()? {
                0x0004 if !self.has_new_palette => read_old_palette(chunk, 8, &mut frame.palette)?,
                0x0011 if !self.has_new_palette => read_old_palette(chunk, 6, &mut frame.palette)?,
                0x2004 => self.read_layer(chunk)?,
                0x2005 => frame.cels.extend([self.read_cel(chunk)?]),
                0x2018 => self.read_tags(chunk)?,
                0x2019 => {
                    self.has_new_palette = true;
                    read_palette(chunk, &mut frame.palette)?;
                }
                0x2022 => self.read_slice(chunk)?,
                0x2023 => self.read_tileset(chunk)?,
                _ => {}
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Bytes) -> Result {
        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        chunk.skip(4)?;
        let (blend_mode, opacity) = (chunk.u16()?, chunk.u8()?);
        chunk.skip(3)?;
        let name = read_text(&mut chunk)?;
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: chunk.u32()? },
            _ => return Err(damaged(format!("a layer of kind {kind}"))),
        };
        if depth > DEEPEST_GROUP {
            return Err(Error::new(format!("its groups are more than {DEEPEST_GROUP} deep")));
        }
        self.open_groups.truncate(depth);
        let group = self.open_groups.last().copied();
        self.open_groups.extend((kind == LayerKind::Group).then_some(self.layers.len()));

        let [is_visible, is_background, is_reference] = [1, 8, 64].map(|bit| flags & bit != 0);
        let is_visible = is_visible && !is_reference;
        self.layers.push(Layer {
            name,
            kind,
            group,
            is_visible,
            shows: is_visible && group.is_none_or(|at| self.layers[at].shows),
            is_background,
            blend_mode: if is_background { 0 } else { blend_mode },
            opacity: if self.has_layer_opacity && !is_background { opacity } else { 255 },
        });
        Ok(())
    }

    /// A cel, and the layer that it is on.
    fn read_cel(&self, mut chunk: Bytes<'a>) -> Result<(usize, Cel<'a>)> {
        let (layer, corner) = (usize::from(chunk.u16()?), [chunk.i16()?, chunk.i16()?]);
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.skip(5)?;
        if layer >= self.layers.len() {
            return Err(damaged("a cel is on a layer that is not there"));
        }
        let (grid, tile_bits) = match kind {
            0 | 2 | 3 => {
                let size = read_size(&mut chunk)?;
                let tile_bits = (kind == 3).then(|| read_tile_bits(&mut chunk)).transpose()?;
                (Grid { size, data: chunk.0, is_compressed: kind != 0 }, tile_bits)
            }
            1 => {
                let frame = self.frames.get(usize::from(chunk.u16()?));
                let linked = frame.and_then(|frame| frame.cels.get(&layer));
                let linked = linked.ok_or_else(|| damaged("a cel is linked to none"))?;
                (linked.grid, linked.tile_bits)
            }
            _ => return Err(damaged(format!("a cel of kind {kind}"))),
        };
        Ok((layer, Cel { corner, opacity, z_index, grid, tile_bits }))
    }

    fn read_tags(&mut self, mut chunk: Bytes) -> Result {
        let count = chunk.u16()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (first, last) = (chunk.u16()?.into(), chunk.u16()?.into());
            let (direction, times) = (chunk.u8()?, chunk.u16()?);
            chunk.skip(10)?;
            let (is_reversed, is_ping_pong) = (direction & 1 != 0, direction & 2 != 0);
            let name = read_text(&mut chunk)?;
            self.tags.push(Tag { name, first, last, is_reversed, is_ping_pong, times });
        }
        Ok(())
    }

    fn read_slice(&mut self, mut chunk: Bytes) -> Result {
        let (count, flags, _) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let (name, mut keys) = (read_text(&mut chunk)?, Vec::new());
        for _ in 0..count {
            let (frame, bounds) = (chunk.u32()? as usize, read_rect(&mut chunk)?);
            let middle = (flags & 1 != 0).then(|| read_rect(&mut chunk)).transpose()?;
            let pivot = (flags & 2 != 0).then(|| read_point(&mut chunk)).transpose()?;
            keys.push(SliceKey { frame, bounds, middle, pivot });
        }
        self.slices.push((name, keys));
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Bytes<'a>) -> Result {
        let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let tile_size @ [width, height] = read_size(&mut chunk)?;
        if tile_size.contains(&0) {
            return Err(damaged("a tileset's tiles have no size"));
        }
        chunk.skip(16)?;
        read_text(&mut chunk)?;
        let [names_a_file, holds_tiles] = [1, 2].map(|bit| flags & bit != 0);
        chunk.skip(if names_a_file { 8 } else { 0 })?;
        let mut tiles = None;
        if holds_tiles {
            let (length, size) = (chunk.u32()?, [width, height.saturating_mul(count)]);
            tiles = Some(Grid { size, data: chunk.take(length as usize)?, is_compressed: true });
        }
        self.tilesets.insert(id, Tileset { tile_size, tiles });
        Ok(())
    }
}

/// A frame or a chunk, after the length that it starts with.
fn section<'a>(bytes: &mut Bytes<'a>) -> Result<Bytes<'a>> {
    let length = bytes.u32()? as usize;
    bytes.take(length.saturating_sub(4)).map(Bytes)
}

fn read_size(bytes: &mut Bytes) -> Result<[u32; 2]> {
    Ok([bytes.u16()?.into(), bytes.u16()?.into()])
}

fn read_point(bytes: &mut Bytes) -> Result<Vec2> {
    Ok(vec2(bytes.u32()?.cast_signed() as f32, bytes.u32()?.cast_signed() as f32))
}

fn read_rect(bytes: &mut Bytes) -> Result<Rect> {
    let (corner, size) = (read_point(bytes)?, read_point(bytes)?);
    Ok(Rect::new(corner.x, corner.y, size.x, size.y))
}

fn read_text(bytes: &mut Bytes) -> Result<String> {
    let length = bytes.u16()?;
    Ok(String::from_utf8_lossy(bytes.take(length.into())?).into())
}

fn read_tile_bits(chunk: &mut Bytes) -> Result<TileBits> {
    let bits = chunk.u16()?;
    if ![8, 16, 32].contains(&bits) {
        return Err(damaged(format!("{bits} bits a tile")));
    }
    let [number, flip_x, flip_y, flip_diagonal] =
        [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
    chunk.skip(10)?;
    Ok(TileBits { bytes: usize::from(bits / 8), number, flip_x, flip_y, flip_diagonal })
}

/// Changes a range of entries. No pixel can use those past the 256th.
fn read_palette(mut chunk: Bytes, palette: &mut [Rgba; 256]) -> Result {
    let (_, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    chunk.skip(8)?;
    for index in first..=last.min(255) {
        let has_name = chunk.u16()? & 1 != 0;
        palette[index as usize] = chunk.array()?;
        if has_name {
            read_text(&mut chunk)?;
        }
    }
    Ok(())
}

/// Changes runs of entries, whose channels have so many bits.
fn read_old_palette(mut chunk: Bytes, bits: u32, palette: &mut [Rgba; 256]) -> Result {
    let widened = |value: u8| if bits == 6 { value << 2 | value >> 4 } else { value };
    let mut entries = palette.iter_mut();
    for _ in 0..chunk.u16()? {
        let [skipped, count] = chunk.array()?.map(usize::from);
        for entry in entries.by_ref().skip(skipped).take(if count == 0 { 256 } else { count }) {
            let [red, green, blue] = chunk.array()?.map(widened);
            *entry = [red, green, blue, 255];
        }
    }
    Ok(())
}
