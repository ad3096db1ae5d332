//! `retake new`: starts a project.

pub mod source;
pub mod templates;

use crate::{Call, Result, cannot, cargo, shared};
use lexopt::{Arg, ValueExt};
use source::Source;
use std::path::{Path, PathBuf};
use std::{fs, io};
use templates::{TEMPLATES, Template};

const HELP: &str = "\
Start a game in a new folder.

Usage: retake new NAME [OPTIONS]

Options:
  --template bounce|shooter|platformer|topdown   What to start from; bounce if not given
  --git URL                                      Take Retake from a git repository
  --path DIR                                     Take Retake from a checkout

Without --git or --path, Retake comes from wherever this tool did.
";

/// Rust's keywords and own crates, cargo's folders, and Windows' devices.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core \
    crate deps do dyn else enum examples extern false final fn for gen if impl in incremental let \
    loop macro match mod move mut override priv proc_macro pub ref return self static std struct \
    super test trait true try type typeof unsafe unsized use virtual where while yield aux con nul prn";

pub struct Request {
    folder: PathBuf,
    name: String,
    template: &'static Template,
    source: Option<Source>,
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Call, lexopt::Error> {
    let (mut folder, mut template, mut source) = (None::<PathBuf>, &TEMPLATES[0], None);
    while let Some(arg) = parser.next()? {
        match arg {
            Arg::Long("help") | Arg::Short('h') => return Ok(Call::Print(HELP)),
            Arg::Long("template") => template = Template::named(&parser.value()?.string()?)?,
            Arg::Long("git" | "path") if source.is_some() => {
                return Err("give only one of `--git` and `--path`".into());
            }
            Arg::Long("git") => source = Some(Source::git(&parser.value()?.string()?)),
            Arg::Long("path") => source = Some(Source::checkout(parser.value()?.as_ref())?),
            Arg::Value(value) if folder.is_none() => folder = Some(value.into()),
            other => return Err(other.unexpected()),
        }
    }
    let folder = folder.ok_or("the game needs a name: `retake new space-cats`")?;
    Ok(Call::New(Request { name: crate_name(&folder)?, folder, template, source }))
}

/// The last part of the path, in lower case.
fn crate_name(folder: &Path) -> Result<String, String> {
    let given = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
    let name = given.to_ascii_lowercase();
    let in_code = name.replace('-', "_");
    if !name.starts_with(|first: char| first.is_ascii_alphabetic())
        || !in_code.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    {
        Err(format!(
            "{given:?} cannot name a crate; start with a letter and use only a-z, 0-9 and `-`, as in `space-cats`"
        ))
    } else if RESERVED.split_whitespace().any(|word| word == in_code)
        || matches!(
            in_code.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
        || in_code.split('_').next() == Some("retake")
    {
        Err(format!("the name {given:?} is reserved; choose another, such as `my-{name}`"))
    } else {
        Ok(name)
    }
}

pub fn run(Request { folder, name, template, source }: Request) -> Result {
    let source = source.unwrap_or_else(Source::of_this_tool);
    let shown = folder.display();
    // Making the folder is the test of whether it is new, so nothing can be written over.
    fs::create_dir(&folder).map_err(|why| match why.kind() {
        io::ErrorKind::AlreadyExists => format!("`{shown}` exists already; choose another name"),
        _ => format!("cannot make `{shown}`: {why}; choose a place that you can write to"),
    })?;
    let shares = shared::folder().is_ok_and(|home| shared::is_usable(&home.join("build")));
    write_files(&folder, template.files(&name, &source, shares))
        .inspect_err(|_| _ = fs::remove_dir_all(&folder))?;
    if !cargo::update_lock(&folder).unwrap_or(false) {
        eprintln!(
            "Warning: cargo cannot fetch Retake now, so the first build will finish Cargo.lock"
        );
    }
    eprintln!("Made `{shown}`. Go into it, and play with `cargo run`.");
    Ok(())
}

/// Each file is its path within the folder, and its contents.
pub fn write_files(
    folder: &Path,
    files: impl IntoIterator<Item = (&'static str, impl AsRef<[u8]>)>,
) -> Result {
    let written = files.into_iter().try_for_each(|(path, contents)| {
        let path = folder.join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, contents))
    });
    written.map_err(cannot("write in", folder))
}
