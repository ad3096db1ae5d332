//! Reading a binary file's fields in order.

use super::damaged;
use crate::Result;

/// What is left of a file. Numbers are little-endian, and reading past the end is an error.
#[derive(Clone, Copy)]
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| damaged("it ends too soon"))
    }

    pub fn skip(&mut self, count: usize) -> Result {
        self.take(count).map(drop)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.as_chunks().0[0])
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }
}

/// A number of up to four bytes.
pub fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |sum, &byte| sum << 8 | u32::from(byte))
}
