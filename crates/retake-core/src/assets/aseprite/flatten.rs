//! From a frame's layers to one picture.

use super::blend::{Mode, blend, multiply};
use super::file::{Cel, File, Frame, Grid, Layer, LayerKind, Rgba, TileBits};
use crate::assets::pictures::{Bytes, MOST_PIXELS, damaged, little_endian};
use crate::{Error, Result, draw::Image, seldom};
use std::{borrow::Cow, collections::BTreeMap, io::Read};

/// The most pixels in all the layers of all the frames, which bounds the time that a file takes.
const MOST_LAYERED_PIXELS: u64 = 16 * MOST_PIXELS;
/// Looking at a layer in a frame counts as this many pixels, even if it is empty.
const PIXELS_PER_LAYER: u64 = 64;

/// A picture for each of `frames`.
pub fn flatten(file: &File, frames: &[Frame]) -> Result<Vec<Image>> {
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for (index, layer) in file.layers.iter().enumerate().filter(|(_, layer)| layer.shows) {
        if file.blends_groups || layer.kind != LayerKind::Group {
            members.entry(layer.group.filter(|_| file.blends_groups)).or_default().push(index);
        }
    }
    check_work(file, frames)?;
    let mut tiles = BTreeMap::new();
    for (&id, tileset) in &file.tilesets {
        if let Some(grid) = tileset.tiles {
            tiles.insert(id, grid.unpack(file.bytes_per_pixel)?);
        }
    }
    let (flattener, [width, height]) = (Flattener { file, members, tiles }, file.size);
    let image = |pixels: Vec<Rgba>| Image::from_rgba(width, height, pixels.as_flattened());
    frames.iter().map(|frame| flattener.group(frame, None).map(image)).collect()
}

/// Refuses, from the sizes alone, a file that would take too long.
fn check_work(file: &File, frames: &[Frame]) -> Result {
    let canvas = area(file.size);
    let is_blended = |layer: &&Layer| file.blends_groups && layer.kind == LayerKind::Group;
    let groups = file.layers.iter().filter(is_blended).count() as u64;
    let each_frame = groups * canvas + file.layers.len() as u64 * PIXELS_PER_LAYER;
    let cels = frames.iter().flat_map(|frame| frame.cels.values());
    let cels = cels.map(|cel| area(cel.grid.size) + cel.tile_bits.map_or(0, |_| canvas));
    let tiles = file.tilesets.values().flat_map(|set| set.tiles).map(|grid| area(grid.size));
    let layers = each_frame.saturating_mul(frames.len() as u64);
    if cels.chain(tiles).fold(layers, u64::saturating_add) > MOST_LAYERED_PIXELS {
        return Err(Error::new(format!(
            "its layers come to more than the limit of {MOST_LAYERED_PIXELS} pixels"
        )));
    }
    Ok(())
}

struct Flattener<'a> {
    file: &'a File<'a>,
    /// The layers that are drawn into each group, or with `None` into the frame.
    members: BTreeMap<Option<usize>, Vec<usize>>,
    /// The pixels of each tileset.
    tiles: BTreeMap<u32, Cow<'a, [u8]>>,
}

impl Flattener<'_> {
    fn group(&self, frame: &Frame, group: Option<usize>) -> Result<Vec<Rgba>> {
        let mut order = self.members.get(&group).cloned().unwrap_or_default();
        seldom::sort_by_key(&mut order, |index| {
            let z_index = frame.cels.get(index).map_or(0, |cel| i64::from(cel.z_index));
            (*index as i64 + z_index, z_index)
        });
        let mut canvas = vec![[0; 4]; area(self.file.size) as usize];
        for index in order {
            let layer = &self.file.layers[index];
            let unknown = || damaged(format!("a layer has blend mode {}", layer.blend_mode));
            let mode = Mode::numbered(layer.blend_mode).ok_or_else(unknown)?;
            if layer.kind == LayerKind::Group {
                for (back, front) in canvas.iter_mut().zip(self.group(frame, Some(index))?) {
                    *back = blend(mode, *back, front, layer.opacity);
                }
            } else if let Some(cel) = frame.cels.get(&index) {
                self.cel(&mut canvas, frame, layer, mode, cel)?;
            }
        }
        Ok(canvas)
    }

    fn cel(
        &self,
        canvas: &mut [Rgba],
        frame: &Frame,
        layer: &Layer,
        mode: Mode,
        cel: &Cel,
    ) -> Result {
        let File { size: [width, height], bytes_per_pixel, clear_index, .. } = *self.file;
        let data = cel.grid.unpack(cel.tile_bits.map_or(bytes_per_pixel, |bits| bits.bytes))?;
        let tilemap = cel.tile_bits.map(|bits| self.tilemap(layer, bits)).transpose()?;
        let (pixels, cell) = tilemap.map_or((&*data, [1, 1]), |map| (map.pixels, map.tile_size));

        // The canvas's own columns or rows that the cel covers, each with the cel's.
        let covered = |axis: usize, side: u32| {
            let start = i64::from(cel.corner[axis]);
            let end = start + i64::from(cel.grid.size[axis] * cell[axis]);
            (start.max(0)..end.min(side.into())).map(move |at| (at as u32, (at - start) as u32))
        };
        let opacity = multiply(layer.opacity.into(), cel.opacity.into()) as u8;
        for (canvas_y, y) in covered(1, height) {
            for (canvas_x, x) in covered(0, width) {
                let entry = (y / cell[1] * cel.grid.size[0] + x / cell[0]) as usize;
                let at = match tilemap {
                    Some(map) => map.pixel_of(&data, entry, [x % cell[0], y % cell[1]]),
                    None => Some(entry),
                };
                let front = match at.and_then(|at| pixels.chunks_exact(bytes_per_pixel).nth(at)) {
                    Some(&[index]) if index != clear_index || layer.is_background => {
                        frame.palette[usize::from(index)]
                    }
                    Some(&[grey, alpha]) => [grey, grey, grey, alpha],
                    Some(&[red, green, blue, alpha]) => [red, green, blue, alpha],
                    _ => continue,
                };
                let back = &mut canvas[(canvas_y * width + canvas_x) as usize];
                *back = blend(mode, *back, front, opacity);
            }
        }
        Ok(())
    }

    fn tilemap(&self, layer: &Layer, bits: TileBits) -> Result<Tilemap<'_>> {
        let missing = || damaged("a tilemap has no tileset");
        let LayerKind::Tilemap { tileset: id } = layer.kind else { return Err(missing()) };
        let tile_size = self.file.tilesets.get(&id).ok_or_else(missing)?.tile_size;
        let elsewhere = || Error::new("its tiles are in another file; embed them");
        Ok(Tilemap { bits, tile_size, pixels: self.tiles.get(&id).ok_or_else(elsewhere)? })
    }
}

/// How to read a cel that is made of tiles.
#[derive(Clone, Copy)]
struct Tilemap<'a> {
    bits: TileBits,
    tile_size: [u32; 2],
    pixels: &'a [u8],
}

impl Tilemap<'_> {
    /// Which of the tileset's pixels shows at a place within one of the cel's `entries`.
    fn pixel_of(&self, entries: &[u8], entry: usize, [x, y]: [u32; 2]) -> Option<usize> {
        let (bits, [width, height]) = (self.bits, self.tile_size);
        let tile = little_endian(&entries[entry * bits.bytes..][..bits.bytes]);
        let x = if tile & bits.flip_x != 0 { width - 1 - x } else { x };
        let y = if tile & bits.flip_y != 0 { height - 1 - y } else { y };
        let [x, y] = if tile & bits.flip_diagonal != 0 { [y, x] } else { [x, y] };
        let within = (x < width && y < height).then(|| u64::from(y * width + x))?;
        (u64::from(tile & bits.number) * area(self.tile_size) + within).try_into().ok()
    }
}

impl<'a> Grid<'a> {
    /// Its bytes, at so many an entry.
    fn unpack(&self, bytes_each: usize) -> Result<Cow<'a, [u8]>> {
        if area(self.size) > MOST_PIXELS {
            let limit = format!("more than the limit of {MOST_PIXELS} pixels");
            return Err(Error::new(format!("a layer or a tileset has {limit}")));
        }
        let length = area(self.size) as usize * bytes_each;
        // The editor writes no stream for a cel with no pixels.
        if !self.is_compressed || length == 0 {
            return Bytes(self.data).take(length).map(Cow::Borrowed);
        }
        // One byte more is asked for, so that the stream's end and its checksum are reached.
        let mut stream = flate2::bufread::ZlibDecoder::new(self.data).take(length as u64 + 1);
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).map_err(damaged)?;
        Bytes(&bytes).skip(length)?;
        Ok(Cow::Owned(bytes))
    }
}

fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}
