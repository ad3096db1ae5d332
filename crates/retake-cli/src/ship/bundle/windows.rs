//! A game for Windows: an executable with its pack and its icon among its resources.

use crate::{Result, ship::card::Card};
use editpe::constants::{IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, RT_GROUP_ICON, RT_RCDATA};
use editpe::{Image, ResourceData, ResourceEntry, ResourceEntryName, ResourceTable};

/// Where a file says where its header is, and where that says where its symbols are.
const HEADER_OFFSET: usize = 0x3c;
const SYMBOLS_OFFSET: usize = 12;

/// Resources that the game has linked in itself are kept, and so is an icon among them.
pub fn with_resources(program: Vec<u8>, card: &Card, pack: Vec<u8>) -> Result<Vec<u8>> {
    let (old_length, mut image) = (program.len(), Image::parse(program)?);
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    if resources.root().get(number(RT_GROUP_ICON)).is_none() {
        resources.set_main_icon(ico(&card.icon))?;
    }
    let (mut data, mut languages) = (ResourceData::default(), ResourceTable::default());
    data.set_data(pack);
    languages.insert(number(LANGUAGE_ID_EN_US), ResourceEntry::Data(data));
    let others = resources.root().get(number(RT_RCDATA)).and_then(ResourceEntry::as_table);
    let mut files = others.cloned().unwrap_or_default();
    files.insert(number(retake_pack::RESOURCE), ResourceEntry::Table(languages));
    resources.root_mut().insert(number(RT_RCDATA), ResourceEntry::Table(files));
    image.set_resource_directory(resources)?;
    // No console opens beside it.
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let (mut program, symbols) =
        (image.data().to_vec(), image.coff_header().pointer_to_symbol_table);
    // MinGW's symbols follow the sections, and editpe moves them without saying where to.
    if symbols != 0 {
        let header = u32::from_le_bytes(program[HEADER_OFFSET..][..4].try_into()?) as usize;
        let moved = u32::try_from(symbols as usize + program.len() - old_length)?;
        program[header + SYMBOLS_OFFSET..][..4].copy_from_slice(&moved.to_le_bytes());
    }
    Ok(program)
}

fn number(id: u16) -> ResourceEntryName {
    ResourceEntryName::ID(id.into())
}

/// An icon file of one PNG of 256 x 256, a size that is written as 0.
fn ico(png: &[u8]) -> Vec<u8> {
    let header = [0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0];
    let (length, offset) = (png.len() as u32, header.len() as u32 + 8);
    [&header[..], &length.to_le_bytes(), &offset.to_le_bytes(), png].concat()
}
