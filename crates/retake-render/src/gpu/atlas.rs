//! The GPU's copies of textures. Small ones share pages, so that they can share draw calls.

use super::GpuError;
use super::texture::{Format, GpuTexture};
use etagere::{AllocId, AtlasAllocator, size2};
use glow::Context;
use retake_core::draw::Texture;
use std::sync::{Arc, Weak};

/// Every GPU takes this much, WebGL2 included.
const PAGE_SIDE: u32 = 2048;
/// A texture with a longer side than this gets a page of its own.
const LARGEST_SHARED: u32 = 512;

/// Where a texture's copy is.
#[derive(Clone, Copy)]
pub struct Place {
    pub page: usize,
    /// Its top left corner in the page.
    pub corner: [u32; 2],
}

struct Entry {
    /// Also keeps the address, by which it is looked up, from being used again.
    original: Weak<Texture>,
    place: Place,
    /// `None` on a page of its own.
    allocation: Option<AllocId>,
}

struct Page {
    texture: GpuTexture,
    /// `None` for the page of one large texture.
    space: Option<AtlasAllocator>,
}

/// Copies of the textures that have been drawn and are still alive. They need no margins, as the
/// shader never reads outside a quad's region.
#[derive(Default)]
pub struct Atlas {
    pages: Vec<Option<Page>>,
    entries: foldhash::HashMap<usize, Entry>,
}

impl Atlas {
    /// Where a texture is, after uploading it if it is new.
    pub fn place(&mut self, gl: &Context, texture: &Arc<Texture>) -> Result<Place, GpuError> {
        let address = Arc::as_ptr(texture).addr();
        if let Some(entry) = self.entries.get(&address) {
            return Ok(entry.place);
        }
        let size = [texture.width, texture.height];
        let (place, allocation) = if texture.width.max(texture.height) > LARGEST_SHARED {
            (Place { page: self.add_page(gl, size, None)?, corner: [0, 0] }, None)
        } else if let Some(room) = self.share(size) {
            room
        } else {
            let space = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
            self.add_page(gl, [PAGE_SIDE; 2], Some(space))?;
            self.share(size).expect("an empty page has room")
        };
        let bytes = bytemuck::cast_slice(&texture.pixels);
        self.page(place.page).upload(gl, place.corner, size, bytes);
        let original = Arc::downgrade(texture);
        self.entries.insert(address, Entry { original, place, allocation });
        Ok(place)
    }

    pub fn page(&self, index: usize) -> &GpuTexture {
        &self.pages[index].as_ref().expect("a page stays as long as its entries").texture
    }

    /// Frees the room of textures that are no longer alive.
    pub fn evict(&mut self, gl: &Context) {
        let delete = |page: &mut Option<Page>| {
            page.take().into_iter().for_each(|page| page.texture.delete(gl));
        };
        for (_, dead) in self.entries.extract_if(|_, r| r.original.strong_count() == 0) {
            let page = &mut self.pages[dead.place.page];
            match page.as_mut().and_then(|page| page.space.as_mut()).zip(dead.allocation) {
                Some((space, allocation)) => space.deallocate(allocation),
                None => delete(page),
            }
        }
        // One empty page is kept, for a game that makes a new image in every frame.
        let is_empty = |page: &Page| page.space.as_ref().is_some_and(AtlasAllocator::is_empty);
        let empty = self.pages.iter_mut().filter(|page| page.as_ref().is_some_and(is_empty));
        empty.skip(1).for_each(delete);
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn pages(&self) -> impl Iterator<Item = &GpuTexture> {
        self.pages.iter().flatten().map(|page| &page.texture)
    }

    /// Finds room on a shared page.
    fn share(&mut self, [width, height]: [u32; 2]) -> Option<(Place, Option<AllocId>)> {
        self.pages.iter_mut().enumerate().find_map(|(index, page)| {
            let space = page.as_mut()?.space.as_mut()?;
            let room = space.allocate(size2(width as i32, height as i32))?;
            let corner = room.rectangle.min.to_u32().to_array();
            Some((Place { page: index, corner }, Some(room.id)))
        })
    }

    fn add_page(
        &mut self,
        gl: &Context,
        size: [u32; 2],
        space: Option<AtlasAllocator>,
    ) -> Result<usize, GpuError> {
        let texture = GpuTexture::new(gl, Format::Color, size, "an image")?;
        let index = self.pages.iter().position(Option::is_none).unwrap_or(self.pages.len());
        self.pages.resize_with(self.pages.len().max(index + 1), || None);
        self.pages[index] = Some(Page { texture, space });
        Ok(index)
    }
}
