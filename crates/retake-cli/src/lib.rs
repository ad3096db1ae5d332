//! Internal to the `retake` tool. It is a library so that the tool can be built again with more features.

mod cargo;
#[cfg(any(test, not(feature = "bundle"), not(feature = "map"), not(feature = "web")))]
#[cfg_attr(test, allow(dead_code))]
mod first_use;
mod grade;
mod map;
mod new;
mod shared;
mod ship;
mod watch;

use lexopt::{Arg, Parser};
use ship::{bundle, web};
use std::{fmt::Display, io::Write, path::Path, process::ExitCode};

const HELP: &str = "\
Tools for making games with Retake.

Usage: retake COMMAND [OPTIONS]

Commands:
  new NAME    Start a game in a new folder
  map FILE    Look at a Tiled or LDtk map, or save a picture of it
  watch       Rebuild a game as you edit it, and go on from the same moment
  bundle      Make one executable with the game's assets inside
  web         Make a web page of the game, and a zip of it for itch.io
  grade DIR   Run this game's tests on a folder of students' projects

`retake COMMAND --help` tells more, and `retake --version` gives the version.
";

type Error = Box<dyn std::error::Error>;
type Result<T = (), E = Error> = std::result::Result<T, E>;

fn cannot<E: Display>(verb: &str, path: &Path) -> impl FnOnce(E) -> Error {
    move |cause| format!("cannot {verb} `{}`: {cause}", path.display()).into()
}

/// What the command line asks for.
enum Call {
    Print(&'static str),
    New(new::Request),
    Map(map::Request),
    Watch(watch::Request),
    Bundle(bundle::Request),
    Web(web::Request),
    Grade(grade::Request),
}

fn parse(mut parser: Parser) -> Result<Call, lexopt::Error> {
    match parser.next()? {
        Some(Arg::Short('h') | Arg::Long("help")) => Ok(Call::Print(HELP)),
        Some(Arg::Short('V') | Arg::Long("version")) => {
            Ok(Call::Print(concat!("retake ", env!("CARGO_PKG_VERSION"), "\n")))
        }
        Some(Arg::Value(command)) if command == "new" => new::parse(parser),
        Some(Arg::Value(command)) if command == "map" => map::parse(parser),
        Some(Arg::Value(command)) if command == "watch" => watch::parse(parser),
        Some(Arg::Value(command)) if command == "bundle" => bundle::parse(parser),
        Some(Arg::Value(command)) if command == "web" => web::parse(parser),
        Some(Arg::Value(command)) if command == "grade" => grade::parse(parser),
        Some(Arg::Value(command)) => {
            let command = command.to_string_lossy();
            let known = "choose one of `new`, `map`, `watch`, `bundle`, `web` and `grade`";
            Err(format!("there is no command `{command}`; {known}").into())
        }
        Some(other) => Err(other.unexpected()),
        None => Err("a command is needed; `retake --help` lists them".into()),
    }
}

/// Does what the command line asks.
pub fn main() -> ExitCode {
    let outcome = match parse(Parser::from_env()) {
        Ok(Call::Print(text)) => std::io::stdout().write_all(text.as_bytes()).map_err(Into::into),
        Ok(Call::New(request)) => new::run(request),
        Ok(Call::Map(request)) => map::run(request),
        Ok(Call::Watch(request)) => watch::run(request),
        Ok(Call::Bundle(request)) => bundle::run(request),
        Ok(Call::Web(request)) => web::run(request),
        Ok(Call::Grade(request)) => grade::run(request),
        Err(error) => {
            eprintln!("Error: {error}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Error: {error}");
            ExitCode::FAILURE
        }
    }
}
