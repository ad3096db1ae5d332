//! A pack as a section of a Linux executable, where `strip` leaves it.

use crate::Pack;
use std::io::{self, Read, Seek, SeekFrom};

const SECTION_NAME: &[u8] = b".retake.pack\0";
/// The type of a section that holds plain data.
const PROGBITS: u64 = 1;

/// A number's offset and length in a header.
type Field = (usize, usize);

const NAME: Field = (0, 4);
const TYPE: Field = (4, 4);

/// Where the numbers are that differ between 32 and 64 bits.
struct Class {
    /// In the file's header: where the section headers are, how many, and which has their names.
    table: Field,
    count: Field,
    names: Field,
    section_header: usize,
    /// In a section's header.
    offset: Field,
    size: Field,
}

impl Class {
    /// `None` unless it is a little-endian ELF file.
    fn of(header: &[u8]) -> Option<Self> {
        let word = match header.strip_prefix(b"\x7fELF")? {
            [bits @ (1 | 2), 1, ..] => 4 * usize::from(*bits),
            _ => return None,
        };
        Some(Self {
            table: (24 + 2 * word, word),
            count: (36 + 3 * word, 2),
            names: (38 + 3 * word, 2),
            section_header: 16 + 6 * word,
            offset: (8 + 2 * word, word),
            size: (8 + 3 * word, word),
        })
    }
}

fn get(header: &[u8], (at, length): Field) -> Option<u64> {
    let bytes = header.get(at..at + length)?.iter().rev();
    Some(bytes.fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

fn set(header: &mut [u8], (at, length): Field, number: u64) {
    header[at..at + length].copy_from_slice(&number.to_le_bytes()[..length]);
}

fn read_at(file: &mut (impl Read + Seek), offset: u64, length: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))
        .and_then(|_| file.take(length).read_to_end(&mut bytes))
        .ok()?;
    Some(bytes)
}

fn section_headers(program: &mut (impl Read + Seek)) -> Option<(Class, Vec<u8>)> {
    let header = read_at(program, 0, 64)?;
    let class = Class::of(&header)?;
    let length = get(&header, class.count)? * class.section_header as u64;
    let table = read_at(program, get(&header, class.table)?, length)?;
    Some((class, table))
}

/// The executable with a pack in it, unless it is not ELF. Nothing in it moves: the pack, the
/// sections' names and their headers are put at its end.
pub fn with_pack(mut program: Vec<u8>, pack: &[u8]) -> Option<Vec<u8>> {
    let (class, mut table) = section_headers(&mut io::Cursor::new(&program))?;
    let index = get(&program, class.names)? as usize;
    let of_names = table.chunks_exact_mut(class.section_header).nth(index)?;
    let (offset, size) = (get(of_names, class.offset)?, get(of_names, class.size)?);
    let names = [&read_at(&mut io::Cursor::new(&program), offset, size)?, SECTION_NAME].concat();

    let mut of_pack = vec![0; class.section_header];
    set(&mut of_pack, NAME, size);
    set(&mut of_pack, TYPE, PROGBITS);
    for (header, contents) in [(&mut of_pack[..], pack), (of_names, &names)] {
        set(header, class.offset, program.len() as u64);
        set(header, class.size, contents.len() as u64);
        program.extend(contents);
    }
    let (start, count) =
        (program.len().next_multiple_of(8), table.len() / class.section_header + 1);
    program.resize(start, 0);
    set(&mut program, class.table, start as u64);
    set(&mut program, class.count, count as u64);
    program.extend([table, of_pack].concat());
    Some(program)
}

/// The pack in an executable, if it has one.
pub fn pack_in(program: &mut (impl Read + Seek)) -> Option<Vec<u8>> {
    let (class, table) = section_headers(program)?;
    table.chunks_exact(class.section_header).rev().find_map(|header| {
        let (offset, size) = (get(header, class.offset)?, get(header, class.size)?);
        let last = offset.checked_add(size.checked_sub(Pack::TRAILER as u64)?)?;
        let trailer = read_at(program, last, Pack::TRAILER as u64)?;
        Pack::length(&trailer.try_into().ok()?).filter(|&length| length == size)?;
        read_at(program, offset, size)
    })
}

#[test]
fn a_pack_is_found_in_either_class_of_executable_and_in_nothing_else() {
    let pack = Pack::write(&[("a".into(), "tea".into())]);
    for bits in [1, 2] {
        let mut program = [&b"\x7fELF"[..], &[bits, 1], &[0; 122]].concat();
        let class = Class::of(&program).unwrap();
        set(&mut program, class.table, 64);
        set(&mut program, class.count, 1);
        assert_eq!(pack_in(&mut io::Cursor::new(&program)), None);
        let packed = with_pack(program, &pack).unwrap();
        assert_eq!(pack_in(&mut io::Cursor::new(packed)).unwrap(), pack);
    }
    assert_eq!(with_pack(b"#!/bin/sh".into(), &pack), None);
}
