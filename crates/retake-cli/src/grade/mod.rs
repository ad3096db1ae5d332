//! `retake grade`: a teacher's tests, run on each of a folder of students' projects.

mod limited;
mod report;
mod workbench;

use crate::cargo::Workspace;
use crate::{Call, Result, cannot};
use lexopt::{Arg, ValueExt};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, num::NonZero, time::Duration};
use workbench::Workbench;

const HELP: &str = "\
Run the files in this game's `tests` folder on each student's project.

Usage: retake grade FOLDER [OPTIONS]

FOLDER holds a folder for each student. The table and the page are written in target/grades.
A student's code runs with your rights, like any other, so grade in a container.

Options:
  --seconds N   The time that each test may take; 20 if not given
  --memory N    The memory that each test may take, in MiB; 1024 if not given
";

pub struct Request {
    folder: PathBuf,
    time: Duration,
    mebibytes: u32,
}

/// One of the teacher's tests: its file, without `.rs`, and its function.
#[derive(Clone, PartialEq)]
struct Test {
    file: String,
    name: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Passed,
    Failed,
    OutOfTime,
    OutOfMemory,
    Crashed,
    DoesNotCompile,
    NoProject,
}

/// How one test went for one student.
#[derive(Clone)]
struct Mark {
    verdict: Verdict,
    message: String,
    /// A PNG file and an input script, of a game that failed.
    picture: Option<Vec<u8>>,
    script: Option<String>,
}

impl Mark {
    fn new(verdict: Verdict, message: impl ToString) -> Self {
        Self { verdict, message: message.to_string(), picture: None, script: None }
    }
}

/// With a mark for each test.
struct Student {
    name: String,
    marks: Vec<Mark>,
}

impl Student {
    fn passes(&self) -> usize {
        self.marks.iter().filter(|mark| mark.verdict == Verdict::Passed).count()
    }
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Call, lexopt::Error> {
    let (mut folder, mut seconds, mut mebibytes) = (None, 20, 1024);
    while let Some(arg) = parser.next()? {
        match arg {
            Arg::Long("help") | Arg::Short('h') => return Ok(Call::Print(HELP)),
            Arg::Long("seconds") => seconds = parser.value()?.parse::<NonZero<u32>>()?.get(),
            Arg::Long("memory") => mebibytes = parser.value()?.parse::<NonZero<u32>>()?.get(),
            Arg::Value(value) if folder.is_none() => folder = Some(value.into()),
            other => return Err(other.unexpected()),
        }
    }
    let folder = folder.ok_or("name the folder of students' projects: `retake grade ../class`")?;
    Ok(Call::Grade(Request { folder, time: Duration::from_secs(seconds.into()), mebibytes }))
}

pub fn run(request: Request) -> Result {
    let workspace = Workspace::here()?;
    let (entries, out) = (submissions(&request.folder)?, workspace.target.join("grades"));
    let workbench = Workbench::new(&workspace, &request)?;
    let (tests, mut students) = (workbench.list_tests()?, Vec::new());
    for (entry, number) in entries.iter().zip(1..) {
        let name = entry.file_name().unwrap_or_default().to_string_lossy().into_owned();
        eprint!("[{number}/{}] {name:?}: ", entries.len());
        let student = students.push_mut(Student { name, marks: workbench.grade(entry, &tests) });
        eprintln!("{} of {}", student.passes(), tests.len());
        // After each, so that an interruption loses nothing.
        report::write(&out, &tests, &students)?;
    }
    Ok(writeln!(std::io::stdout(), "Made grades.csv and grades.html in {}", out.display())?)
}

/// In order of name. An archive is listed too, so that its student is not overlooked.
fn submissions(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|all| all.map(|it| Ok(it?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.map_err(cannot("read", folder))?;
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    entries.retain(|path| {
        let is_archive = [".zip", ".7z", ".rar", ".gz"].iter().any(|end| name(path).ends_with(end));
        (path.is_dir() || is_archive) && !workbench::is_litter(&name(path))
    });
    entries.sort_by_cached_key(|path| (name(path), path.clone()));
    match entries.is_empty() {
        true => Err(format!("`{}` has no folders; give each student one", folder.display()).into()),
        false => Ok(entries),
    }
}
