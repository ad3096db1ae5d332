//! Making `println!` reach the console. Rust's library has no way to be told where to print in a
//! page, so its functions are made to call those of Retake's `browser/printing.rs`.

use walrus::{FunctionId, FunctionKind, Module};

const REDIRECTIONS: [(&str, &str); 3] = [
    ("io::stdio::_print", "browser::printing::print_to_log"),
    ("io::stdio::_eprint", "browser::printing::print_to_warning"),
    // For the error that `main` returns.
    ("io::stdio::attempt_print_to_stderr", "browser::printing::print_to_warning"),
];

/// False if the build has left no `println!` that can be found.
pub fn redirect(module: &mut Module) -> bool {
    let done = REDIRECTIONS.map(|(from, to)| forward(module, from, to).is_some());
    walrus::passes::gc::run(module);
    done[0]
}

fn forward(module: &mut Module, from: &str, to: &str) -> Option<()> {
    let (from, to) = (find(module, "std", from)?, find(module, "retake", to)?);
    let kind = module.funcs.get(to).ty();
    let FunctionKind::Local(function) = &mut module.funcs.get_mut(from).kind else { return None };
    (function.ty() == kind).then_some(())?;
    let arguments = function.args.clone();
    let mut body = function.builder_mut().func_body();
    body.instrs_mut().clear();
    arguments.into_iter().for_each(|argument| _ = body.local_get(argument));
    body.call(to);
    Some(())
}

/// A name has a hash in brackets after its crate, or else one as its last part.
fn find(module: &Module, in_crate: &str, path: &str) -> Option<FunctionId> {
    let is_it = |name: &str| {
        let (own_crate, rest) = name.split_once("::")?;
        let after = rest.strip_prefix(path)?;
        let is_whole = after.is_empty() || after.starts_with("::h") && !after[2..].contains("::");
        Some(is_whole && own_crate.split('[').next() == Some(in_crate))
    };
    let mut functions = module.funcs.iter();
    functions
        .find(|function| function.name.as_deref().and_then(is_it) == Some(true))
        .map(|it| it.id())
}
