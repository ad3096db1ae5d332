//! An event device as Linux describes it, and how SDL names it.

use crate::Mapping;

/// The Linux lines of SDL's controller database.
static DATABASE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/database"));

/// What the kernel says of a device. Codes are those of `input-event-codes.h`.
#[derive(Clone, Debug)]
pub struct Device {
    /// As the kernel has it.
    pub name: String,
    /// Its bus, vendor, product and version.
    pub id: [u16; 4],
    /// The code of each key or button, and whether it is down.
    pub keys: Vec<(u16, bool)>,
    /// Its axes, hats included, in the order of their codes.
    pub axes: Vec<Axis>,
}

/// An absolute axis.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// Which axis it is.
    pub code: u16,
    /// Its least and its greatest value.
    pub range: [i32; 2],
    /// Where it is now.
    pub value: i32,
}

impl Axis {
    /// From -1 to 1.
    pub(crate) fn lean(&self) -> f32 {
        let [least, most] = self.range.map(f64::from);
        let share =
            if least < most { (f64::from(self.value) - least) / (most - least) } else { 0.5 };
        (2.0 * share - 1.0).clamp(-1.0, 1.0) as f32
    }
}

impl Device {
    /// The mapping that fits best. The user's `own` come before the database's, and the last first.
    pub(crate) fn mapping(&self, own: &[Mapping]) -> Option<Mapping> {
        let best = |all: &mut dyn Iterator<Item = Mapping>| {
            let fitting = all.filter_map(|mapping| Some((self.fit(mapping.guid())?, mapping)));
            fitting.max_by_key(|(fit, _)| *fit).map(|(_, mapping)| mapping)
        };
        let known = DATABASE.as_chunks().0.iter().rev();
        best(&mut own.iter().copied()).or_else(|| best(&mut known.map(|&bytes| Mapping(bytes))))
    }

    /// `None` if a GUID is another model's. Otherwise, whether it names this very version, and
    /// whether it names this very name.
    fn fit(&self, guid: [u8; 16]) -> Option<(bool, bool)> {
        let [bus, crc, vendor, _, product, _, version, _] =
            std::array::from_fn(|at| u16::from_le_bytes([guid[2 * at], guid[2 * at + 1]]));
        let is_same = if self.id[1] == 0 {
            // With no vendor, a GUID holds the start of the name.
            let name = self.name.bytes().take(11).chain(std::iter::repeat(0));
            name.take(12).eq(guid[4..].iter().copied())
        } else {
            // A driver that rearranges a pad's buttons sets the version's top bit.
            [vendor, product, version >> 15] == [self.id[1], self.id[2], self.id[3] >> 15]
        };
        (is_same && bus == self.id[0] && (crc == 0 || crc == crc16(&self.name)))
            .then_some((version == self.id[3], crc != 0))
    }
}

/// CRC-16/ARC, by which SDL tells apart models that share their numbers.
fn crc16(name: &str) -> u16 {
    let shift = |crc: u16, _| (crc >> 1) ^ ((crc & 1) * 0xa001);
    name.bytes().fold(0, |crc, byte| (0..8).fold(crc ^ u16::from(byte), shift))
}
