//! One copy of the teacher's project, into which each student's code is put in turn. So the
//! libraries are built once, and a student's manifest and build script are never used.

use super::limited::{self, Finished};
use super::{Mark, Request, Test, Verdict};
use crate::cargo::{self, Program, Workspace};
use crate::{Result, cannot};
use std::path::{Path, PathBuf};
use std::{fs, io, process::Command, time::Duration};
use walkdir::WalkDir;

const TEACHERS: [&str; 5] = ["Cargo.toml", "Cargo.lock", "build.rs", ".cargo", "tests"];
/// What cargo would act on, besides those.
const LEFT_OUT: [&str; 6] =
    ["src/main.rs", "src/bin", "examples", "benches", "rust-toolchain", "rust-toolchain.toml"];
const MOST_BYTES: u64 = 1 << 30;
const BUILD_TIME: Duration = Duration::from_secs(300);
/// The status with which the limit on memory ends a test.
const OUT_OF_MEMORY: i32 = 86;

pub struct Workbench<'a> {
    workspace: &'a Workspace,
    request: &'a Request,
    project: PathBuf,
    /// Two graders in one copy would test each other's students.
    _lock: fs::File,
}

/// Whether a name, in lower case, is of what tools leave in a folder.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || ["target", "__macosx"].contains(&name)
}

impl<'a> Workbench<'a> {
    pub fn new(workspace: &'a Workspace, request: &'a Request) -> Result<Self> {
        let (root, home) = (&workspace.root, workspace.target.join("grading"));
        if !root.join("tests").is_dir() {
            return Err("this game has no `tests` folder; put the tests for grading there".into());
        }
        let lock = fs::create_dir_all(&home).and_then(|()| fs::File::create(home.join("lock")));
        let lock = lock.map_err(cannot("write in", &home))?;
        lock.try_lock().map_err(|_| "this game is grading already, in another terminal")?;
        let project = home.join("project");
        _ = fs::remove_dir_all(&project);
        copy(root, &project, &|path| TEACHERS.iter().any(|own| path.starts_with(own)))?;

        let limit = include_str!("../../templates/memory_limit.rs.txt")
            .replace("MEBIBYTES", &request.mebibytes.to_string())
            .replace("STATUS", &OUT_OF_MEMORY.to_string());
        for entry in fs::read_dir(project.join("tests"))? {
            let path = entry?.path();
            let file = if path.is_dir() { path.join("main.rs") } else { path };
            if file.is_file() && file.extension().is_some_and(|ending| ending == "rs") {
                fs::write(&file, [fs::read(&file)?, limit.clone().into()].concat())?;
            }
        }
        Ok(Self { workspace, request, project, _lock: lock })
    }

    /// Builds the teacher's own game, and asks its tests for their names.
    pub fn list_tests(&self) -> Result<Vec<Test>> {
        self.take_in(&self.workspace.root)?;
        let mut programs = cargo::programs_of(&mut self.build_command())?
            .ok_or("the tests must compile with your own game; cargo has said why not, above")?;
        programs.sort_by(|a, b| a.name.cmp(&b.name));
        let mut tests = Vec::new();
        for program in programs {
            let list = |more: &[&str]| {
                Command::new(&program.path).args(["--list", "--format=terse"]).args(more).output()
            };
            let [all, ignored] = [list(&[])?.stdout, list(&["--ignored"])?.stdout];
            let [all, ignored] = [&all, &ignored].map(|bytes| String::from_utf8_lossy(bytes));
            let wanted = all.lines().filter(|line| ignored.lines().all(|other| other != *line));
            let names = wanted.filter_map(|line| line.strip_suffix(": test"));
            tests.extend(names.map(|name| Test { file: program.name.clone(), name: name.into() }));
        }
        if tests.is_empty() { Err("the `tests` folder has no `#[test]`".into()) } else { Ok(tests) }
    }

    pub fn grade(&self, submission: &Path, tests: &[Test]) -> Vec<Mark> {
        let for_all =
            |verdict, why: &dyn ToString| vec![Mark::new(verdict, why.to_string()); tests.len()];
        if let Err(why) = find_project(submission).and_then(|project| self.take_in(&project)) {
            return for_all(Verdict::NoProject, &why);
        }
        let built = match limited::run_apart(self.build_command(), BUILD_TIME) {
            Ok((Finished { status: None, .. }, _)) => {
                return for_all(Verdict::OutOfTime, &"it took too long to compile");
            }
            Ok((finished, messages)) => (cargo::programs_in(&messages), finished.output),
            Err(why) => return for_all(Verdict::DoesNotCompile, &why),
        };
        let mark = |test: &Test| match built.0.iter().find(|program| program.name == test.file) {
            Some(program) => {
                self.run(program, test).unwrap_or_else(|why| Mark::new(Verdict::Crashed, why))
            }
            None => Mark::new(Verdict::DoesNotCompile, errors_in(&built.1)),
        };
        tests.iter().map(mark).collect()
    }

    fn build_command(&self) -> Command {
        let mut command = self.workspace.build_command();
        command.args(["--test=*", "--keep-going", "--color=never"]).current_dir(&self.project);
        // Another profile has other files, so a student's code is never taken for the teacher's.
        command
            .arg(format!("--config=profile.dev.package.{}.codegen-units=15", self.workspace.name));
        command.arg("--target-dir").arg(&self.workspace.target);
        command
    }

    fn take_in(&self, project: &Path) -> Result {
        for entry in fs::read_dir(&self.project)? {
            let entry = entry?;
            if TEACHERS.iter().all(|own| entry.file_name() != *own) {
                let path = entry.path();
                let removed =
                    if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
                removed.map_err(cannot("remove", &path))?;
            }
        }
        // The students' folder may be inside the teacher's.
        let students = self.request.folder.canonicalize()?;
        copy(project, &self.project, &|path| {
            let lower = path.to_string_lossy().to_lowercase();
            let is_it = |own: &&str| Path::new(&lower) == Path::new(&own.to_lowercase());
            !is_litter(&lower)
                && !TEACHERS.iter().chain(&LEFT_OUT).any(is_it)
                && project.join(path).canonicalize().is_ok_and(|path| path != students)
        })
    }

    fn run(&self, program: &Program, test: &Test) -> Result<Mark> {
        let folder = tempfile::tempdir()?;
        let (evidence, mut command) = (folder.path().join("failure"), Command::new(&program.path));
        command.args(["--exact", &test.name, "--nocapture", "--quiet"]).current_dir(&self.project);
        command.env("CARGO_MANIFEST_DIR", &self.project).env("RETAKE_EVIDENCE", &evidence);
        command.env("RUST_BACKTRACE", "0").env_remove("RETAKE_ACCEPT");
        let Finished { status, output } = limited::run(command, self.request.time)?;
        let verdict = match status.map(|status| status.code()) {
            None => Verdict::OutOfTime,
            // A game may end the whole program with 0, which is no pass.
            Some(Some(0)) if output.contains("test result: ok. 1 passed") => Verdict::Passed,
            Some(Some(101)) => Verdict::Failed,
            Some(Some(OUT_OF_MEMORY)) => Verdict::OutOfMemory,
            Some(_) => Verdict::Crashed,
        };
        if verdict == Verdict::Passed {
            return Ok(Mark::new(verdict, ""));
        }
        // Without what the test harness says around it.
        let said =
            output.rsplit_once("\nfailures:\n\nfailures:").map_or(&*output, |(said, _)| said);
        let is_harness = |line: &&str| {
            ["running 1 test", "RUST_BACKTRACE", " --- FAILED"].iter().any(|it| line.contains(it))
        };
        let message = Vec::from_iter(said.lines().filter(|line| !is_harness(line))).join("\n");
        Ok(Mark {
            picture: fs::read(evidence.with_extension("png")).ok(),
            script: fs::read_to_string(evidence.with_extension("txt")).ok(),
            ..Mark::new(verdict, message.trim())
        })
    }
}

/// Without the progress and the warnings that come before them.
fn errors_in(output: &str) -> &str {
    output.find("\nerror").map_or(output, |start| &output[start..]).trim()
}

/// The folder with `src/lib.rs`, which unpacking may have left some folders down.
fn find_project(submission: &Path) -> Result<PathBuf> {
    if !submission.is_dir() {
        return Err("it is an archive; unpack it".into());
    }
    let walk = WalkDir::new(submission).max_depth(4).sort_by_file_name().into_iter();
    let folders =
        walk.filter_entry(|it| !is_litter(&it.file_name().to_string_lossy().to_lowercase()));
    let mut found =
        Vec::from_iter(folders.flatten().filter(|it| it.path().join("src/lib.rs").is_file()));
    found.sort_by_key(walkdir::DirEntry::depth);
    match &found[..] {
        [] => Err("it has no `src/lib.rs`, as a project from `retake new` does".into()),
        [first, second, ..] if first.depth() == second.depth() => {
            let [first, second] = [first, second].map(|it| it.file_name().to_string_lossy());
            Err(format!("it has two projects, `{first}` and `{second}`; remove one").into())
        }
        [first, ..] => Ok(first.path().into()),
    }
}

/// Copies the files whose paths within `from` are `wanted`. Links are left out, as they could lead
/// anywhere. The copies are dated now, or cargo might not see that they have changed.
fn copy(from: &Path, to: &Path, wanted: &dyn Fn(&Path) -> bool) -> Result {
    let inside = |path: &Path| path.strip_prefix(from).unwrap_or(path).to_owned();
    let (walk, mut bytes) = (WalkDir::new(from).min_depth(1).into_iter(), 0);
    for entry in walk.filter_entry(|entry| wanted(&inside(entry.path()))) {
        let entry = entry?;
        if entry.file_type().is_file() {
            bytes += entry.metadata()?.len();
            if bytes > MOST_BYTES {
                return Err(
                    format!("it is larger than the limit of {} GiB", MOST_BYTES >> 30).into()
                );
            }
            let copy = to.join(inside(entry.path()));
            fs::create_dir_all(copy.parent().unwrap_or(to))
                .and_then(|()| {
                    io::copy(&mut fs::File::open(entry.path())?, &mut fs::File::create(&copy)?)
                })
                .map_err(cannot("copy", entry.path()))?;
        }
    }
    Ok(())
}
