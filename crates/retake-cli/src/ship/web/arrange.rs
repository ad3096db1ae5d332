//! Putting a module's functions in the order of their names, and then dropping the names.
//!
//! Gzip looks back only 32 KiB, and functions with like names have like code. Side by side they
//! make the download about a twentieth smaller.

use std::{collections::HashMap, convert::Infallible};
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

type Result<T = ()> = std::result::Result<T, reencode::Error>;

struct Arranger {
    /// Imported functions come first, and stay where they are.
    imported: u32,
    /// Among the module's own functions: the old place of each new one, and the other way round.
    old_places: Vec<usize>,
    new_places: Vec<u32>,
}

pub fn arrange(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut own, mut names) = (0, 0, HashMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => own = functions.count() as usize,
            Payload::CustomSection(section) => names.extend(function_names(&section)),
            _ => {}
        }
    }
    let mut old_places = Vec::from_iter(0..own);
    old_places.sort_by_key(|&place| names.get(&(imported + place as u32)));
    let mut new_places = vec![0; own];
    (0..).zip(&old_places).for_each(|(new, &old)| new_places[old] = new);

    let (mut arranger, mut module) = (Arranger { imported, old_places, new_places }, Module::new());
    arranger.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Vec<(u32, &'a str)> {
    let KnownCustom::Name(kinds) = section.as_known() else { return Vec::new() };
    let maps = kinds.into_iter().map_while(std::result::Result::ok).filter_map(|kind| match kind {
        Name::Function(map) => Some(map),
        _ => None,
    });
    maps.flatten().flatten().map(|naming| (naming.index, naming.name)).collect()
}

impl Reencode for Arranger {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32> {
        let own = old.checked_sub(self.imported);
        Ok(own.map_or(old, |place| self.imported + self.new_places[place as usize]))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result {
        let types = section.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        self.old_places.iter().for_each(|&place| _ = functions.function(types[place]));
        Ok(())
    }

    fn parse_code_section(&mut self, code: &mut CodeSection, section: CodeSectionReader) -> Result {
        let bodies = section.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        let mut places = self.old_places.clone().into_iter();
        places.try_for_each(|place| self.parse_function_body(code, bodies[place].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result {
        Ok(())
    }
}
