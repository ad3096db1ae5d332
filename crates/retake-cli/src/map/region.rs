//! What `--region` gives.

use std::str::FromStr;

pub const LONGEST_SIDE: u32 = 16_384;

/// A part of a map, in its pixels.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "map"), expect(dead_code))]
pub struct Region {
    pub corner: [i32; 2],
    pub size: [u32; 2],
}

impl Region {
    pub fn fits(self) -> bool {
        self.size.iter().all(|side| (1..=LONGEST_SIDE).contains(side))
    }
}

impl FromStr for Region {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Option<Vec<i32>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
        let region =
            numbers.and_then(|numbers| numbers.try_into().ok()).map(|[x, y, w, h]: [i32; 4]| {
                Self { corner: [x, y], size: [w, h].map(i32::cast_unsigned) }
            });
        region.filter(|region| region.fits()).ok_or_else(|| {
            format!("a region is X,Y,W,H in whole pixels, with W and H from 1 to {LONGEST_SIDE}")
        })
    }
}
