//! The GPU's copies of textures. Small ones share pages, so that they can share draw calls.

use super::GpuError;
use etagere::{AllocId, AtlasAllocator, size2};
use retake_core::draw::Texture;
use std::sync::{Arc, Weak};

/// Every adapter takes this much, WebGL2 included.
const PAGE_SIDE: u32 = 2048;
/// A texture with a longer side than this gets a page of its own.
const LARGEST_SHARED: u32 = 512;

/// What an atlas needs of a GPU.
pub trait Pages {
    /// A texture of four bytes a texel, which is freed when it is dropped.
    type Page;

    /// A new page, unless it cannot be so large.
    fn create(&self, size: [u32; 2]) -> Result<Self::Page, GpuError>;

    /// Copies rows with no gaps between them into a part of a page.
    fn upload(&self, page: &Self::Page, corner: [u32; 2], size: [u32; 2], bytes: &[u8]);
}

/// Where a texture's copy is.
#[derive(Clone, Copy)]
pub struct Place {
    pub page: usize,
    /// Its top left corner in the page.
    pub corner: [u32; 2],
}

struct Resident {
    /// Also keeps the address, by which it is looked up, from being used again.
    original: Weak<Texture>,
    place: Place,
    /// `None` on a page of its own.
    allocation: Option<AllocId>,
}

struct Page<T> {
    texture: T,
    /// `None` for the page of one large texture.
    space: Option<AtlasAllocator>,
}

/// Copies of the textures that have been drawn and are still alive. They need no margins, as the
/// shader never reads outside a quad's region.
pub struct Atlas<T> {
    pages: Vec<Option<Page<T>>>,
    residents: foldhash::HashMap<usize, Resident>,
}

impl<T> Atlas<T> {
    pub fn new() -> Self {
        Self { pages: Vec::new(), residents: Default::default() }
    }

    /// Where a texture is, after uploading it if it is new.
    pub fn place(
        &mut self,
        texture: &Arc<Texture>,
        gpu: &impl Pages<Page = T>,
    ) -> Result<Place, GpuError> {
        let address = Arc::as_ptr(texture).addr();
        if let Some(resident) = self.residents.get(&address) {
            return Ok(resident.place);
        }
        let size = [texture.width, texture.height];
        let (place, allocation) = if texture.width.max(texture.height) > LARGEST_SHARED {
            (Place { page: self.add_page(gpu.create(size)?, None), corner: [0, 0] }, None)
        } else if let Some(room) = self.share(size) {
            room
        } else {
            let space = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
            self.add_page(gpu.create([PAGE_SIDE; 2])?, Some(space));
            self.share(size).expect("an empty page has room")
        };
        let bytes = bytemuck::cast_slice(&texture.pixels);
        gpu.upload(self.page(place.page), place.corner, size, bytes);
        let original = Arc::downgrade(texture);
        self.residents.insert(address, Resident { original, place, allocation });
        Ok(place)
    }

    pub fn page(&self, index: usize) -> &T {
        &self.pages[index].as_ref().expect("a page stays as long as its residents").texture
    }

    /// Frees the room of textures that are no longer alive.
    pub fn evict(&mut self) {
        for (_, dead) in self.residents.extract_if(|_, r| r.original.strong_count() == 0) {
            let page = &mut self.pages[dead.place.page];
            match page.as_mut().and_then(|page| page.space.as_mut()).zip(dead.allocation) {
                Some((space, allocation)) => space.deallocate(allocation),
                None => *page = None,
            }
        }
        // One empty page is kept, for a game that makes a new image in every frame.
        let is_empty = |page: &Page<T>| page.space.as_ref().is_some_and(AtlasAllocator::is_empty);
        let empty = self.pages.iter_mut().filter(|page| page.as_ref().is_some_and(is_empty));
        empty.skip(1).for_each(|page| *page = None);
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn pages(&self) -> impl Iterator<Item = &T> {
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

    fn add_page(&mut self, texture: T, space: Option<AtlasAllocator>) -> usize {
        let index = self.pages.iter().position(Option::is_none).unwrap_or(self.pages.len());
        self.pages.resize_with(self.pages.len().max(index + 1), || None);
        self.pages[index] = Some(Page { texture, space });
        index
    }
}
