//! `retake new`: starts a project.

mod source;
mod templates;

use crate::{Call, Result, cannot};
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
        || in_code.split('_').next() == Some("retake")
    {
        Err(format!("the name {given:?} is reserved; choose another, such as `my-{name}`"))
    } else {
        Ok(name)
    }
}

pub fn run(Request { folder, name, template, source }: Request) -> Result {
    let files = template.files(&name, &source.unwrap_or_else(Source::of_this_tool));
    let shown = folder.display();
    // Making the folder is the test of whether it is new, so nothing can be written over.
    fs::create_dir(&folder).map_err(|why| match why.kind() {
        io::ErrorKind::AlreadyExists => format!("`{shown}` exists already; choose another name"),
        _ => format!("cannot make `{shown}`: {why}; choose a place that you can write to"),
    })?;
    let written = files.iter().try_for_each(|(path, contents)| {
        let path = folder.join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, contents))
    });
    if let Err(why) = written {
        _ = fs::remove_dir_all(&folder);
        return Err(cannot("write in", &folder)(why));
    }
    eprintln!("Made `{shown}`. Go into it, and play with `cargo run`.");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new(args: &[&str]) -> Result<(), String> {
        match parse(lexopt::Parser::from_args(args)).map_err(|why| why.to_string())? {
            Call::New(request) => run(request).map_err(|why| why.to_string()),
            _ => panic!("it should ask for a project"),
        }
    }

    #[test]
    fn a_project_is_named_after_its_folder_and_never_written_over() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("Space-Cats");
        let read = |file: &str| fs::read_to_string(folder.join(file)).unwrap();
        new(&[folder.to_str().unwrap(), "--template", "Shooter", "--git", "a\"b\\c"]).unwrap();
        assert!(read("Cargo.toml").contains("name = \"space-cats\""));
        assert!(read("Cargo.toml").contains(r#"retake = { git = "a\"b\\c" }"#));
        assert!(read("Cargo.toml").contains("\nspace-cats.opt-level = 0"));
        assert!(read("src/main.rs").contains("space_cats::game()"));
        assert!(read("src/lib.rs").contains("Game::new(\"Space Cats\")"));

        assert!(new(&[folder.to_str().unwrap()]).unwrap_err().contains("exists already"));
        assert!(read("src/lib.rs").contains("Drone"));
    }

    #[test]
    fn two_projects_of_one_name_have_different_ids() {
        let [one, other] = [(); 2].map(|()| {
            let home = tempfile::tempdir().unwrap();
            new(&[home.path().join("pong").to_str().unwrap()]).unwrap();
            let main = fs::read_to_string(home.path().join("pong/src/main.rs")).unwrap();
            let (_, rest) = main.split_once(".id(\"pong-").unwrap();
            u32::from_str_radix(rest.split_once('"').unwrap().0, 16).unwrap()
        });
        assert_ne!(one, other);
    }

    #[test]
    fn a_wrong_call_gets_one_line_and_writes_nothing() {
        let home = tempfile::tempdir().unwrap();
        let cases: [(&str, &[&str], &str); 7] = [
            ("2048", &[], "start with a letter"),
            ("my game", &[], "start with a letter"),
            ("a\nb", &[], "start with a letter"),
            ("loop", &[], "`my-loop`"),
            ("retake-core", &[], "reserved"),
            ("fine", &["--template", "platform"], "`platformer`"),
            ("fine", &["--path", "src"], "no checkout of Retake"),
        ];
        for (name, flags, advice) in cases {
            let folder = home.path().join(name);
            let error = new(&[&[folder.to_str().unwrap()], flags].concat()).unwrap_err();
            assert!(error.contains(advice) && !error.contains('\n'), "{error}");
        }
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    }
}
