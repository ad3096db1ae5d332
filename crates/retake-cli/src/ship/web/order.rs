//! Putting a program's functions in the order in which it compresses best.

use crate::Result;
use std::convert::Infallible;
use wasm_encoder::reencode::{Error, Reencode, utils};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, CustomSectionReader, FunctionSectionReader};
use wasmparser::{KnownCustom, Name, Parser, Payload, TypeRef};

/// The same program with its functions in order of name, and without the names. Copies of one
/// generic function then lie within gzip's sight of each other, which saves a twentieth.
pub fn sorted_by_name(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut names) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => names.resize(functions.count() as usize, ""),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(parts) = section.as_known() else { continue };
                for part in parts {
                    let Name::Function(namings) = part? else { continue };
                    for naming in namings.into_iter().flatten().filter(|it| it.index >= imported) {
                        names[(naming.index - imported) as usize] = naming.name;
                    }
                }
            }
            _ => {}
        }
    }
    let mut order = Vec::from_iter(0..names.len());
    order.sort_by_key(|&old| names[old]);
    let mut places = vec![0; order.len()];
    (imported..).zip(&order).for_each(|(new, &old)| places[old] = new);

    let mut module = Module::new();
    Reordering { imported, order, places }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Functions are numbered with the `imported` ones first, and those stay as they are.
struct Reordering {
    imported: u32,
    /// The program's own functions as they are to lie, by their old places among themselves.
    order: Vec<usize>,
    /// The new number of each of those.
    places: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(old.checked_sub(self.imported).map_or(old, |own| self.places[own as usize]))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&old| _ = functions.function(types[old]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let order = std::mem::take(&mut self.order);
        order.iter().try_for_each(|&old| self.parse_function_body(code, bodies[old].clone()))
    }

    fn parse_custom_section(
        &mut self,
        module: &mut Module,
        section: CustomSectionReader,
    ) -> Result<(), Error> {
        if section.name() == "name" {
            return Ok(());
        }
        utils::parse_custom_section(self, module, section)
    }
}

#[test]
fn calls_and_exports_follow_their_functions() {
    let (mut module, mut callee) = (walrus::Module::default(), None);
    let kind = module.types.add(&[], &[]);
    let (outside, _) = module.add_import_func("page", "outside", kind);
    for name in ["b", "c", "a"] {
        let mut function = walrus::FunctionBuilder::new(&mut module.types, &[], &[]);
        function.name(name.into()).func_body().call(callee.unwrap_or(outside));
        let function = function.finish(Vec::new(), &mut module.funcs);
        module.exports.add(name, function);
        callee = Some(function);
    }
    let sorted =
        walrus::Module::from_buffer(&sorted_by_name(&module.emit_wasm()).unwrap()).unwrap();
    let number_and_callee = |name: &str| {
        let function = sorted.funcs.get(sorted.exports.get_func(name).unwrap());
        let body = function.kind.unwrap_local();
        assert_eq!(function.name, None);
        (function.id().index(), body.block(body.entry_block())[0].0.unwrap_call().func.index())
    };
    assert_eq!(["a", "b", "c"].map(number_and_callee), [(1, 3), (2, 0), (3, 2)]);
}
