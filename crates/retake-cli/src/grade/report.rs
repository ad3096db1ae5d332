//! The table and the page of grades. Whatever a student wrote stays text in both.

use super::{Mark, Student, Test, Verdict};
use crate::Result;
use crate::new::write_files;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::path::Path;

pub fn write(folder: &Path, tests: &[Test], students: &[Student]) -> Result {
    let is_one_file = tests.iter().all(|test| test.file == tests[0].file);
    let name = |test: &Test| match is_one_file {
        true => test.name.clone(),
        false => format!("{}: {}", test.file, test.name),
    };
    let names = Vec::from_iter(tests.iter().map(name));
    let files = [("grades.csv", table(&names, students)), ("grades.html", page(&names, students))];
    write_files(folder, files)
}

impl Verdict {
    fn words(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::OutOfTime => "out of time",
            Self::OutOfMemory => "out of memory",
            Self::Crashed => "crashed",
            Self::DoesNotCompile => "does not compile",
            Self::NoProject => "no project",
        }
    }
}

fn table(tests: &[String], students: &[Student]) -> String {
    let row = |cells: Vec<&str>| Vec::from_iter(cells.into_iter().map(cell)).join(",") + "\r\n";
    let headings = ["student", "passed", "of"].into_iter().chain(tests.iter().map(String::as_str));
    // By this mark, a spreadsheet knows UTF-8.
    let mut table = format!("\u{feff}{}", row(headings.chain(["first problem"]).collect()));
    for student in students {
        let counts = [student.passes(), tests.len()].map(|count| count.to_string());
        let verdicts = student.marks.iter().map(|mark| mark.verdict.words());
        let problem = student.marks.iter().find(|mark| mark.verdict != Verdict::Passed);
        let cells = [&*student.name, &counts[0], &counts[1]].into_iter().chain(verdicts);
        table += &row(cells.chain([problem.map_or("", |mark| gist(&mark.message))]).collect());
    }
    table
}

/// The line after a panic's heading, or else the first.
fn gist(message: &str) -> &str {
    let mut from_panic = message.lines().skip_while(|line| !line.contains(" panicked at "));
    from_panic.nth(1).or(message.lines().next()).unwrap_or_default()
}

fn cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    // In a country where cells end at a semicolon, what follows one would start a cell.
    let plain = text.replace(char::is_control, " ").replace(';', ",").replace('"', "\"\"");
    format!("\"{}{plain}\"", if is_formula { "'" } else { "" })
}

fn page(tests: &[String], students: &[Student]) -> String {
    let headings: String = tests.iter().map(|test| format!("<th>{}</th>", escape(test))).collect();
    let (mut rows, mut failures) = (String::new(), String::new());
    for (row, student) in students.iter().enumerate() {
        let name = escape(&student.name);
        rows += &format!("<tr><th>{name}</th><td>{} of {}</td>", student.passes(), tests.len());
        for (column, mark) in student.marks.iter().enumerate() {
            let words = mark.verdict.words();
            if mark.verdict == Verdict::Passed {
                rows += &format!("<td class=passed>{words}</td>");
                continue;
            }
            // What is wrong with the whole project is told once.
            let is_general = matches!(mark.verdict, Verdict::DoesNotCompile | Verdict::NoProject);
            let first = student.marks.iter().position(|other| other.verdict == mark.verdict);
            let place = first.filter(|_| is_general).unwrap_or(column);
            rows += &format!("<td class=failed><a href=\"#f{row}-{place}\">{words}</a></td>");
            if place == column {
                let test = if is_general { String::new() } else { escape(&tests[column]) + " " };
                failures +=
                    &format!("<h2 id=\"f{row}-{place}\">{name}: {test}<em>{words}</em></h2>");
                failures += &failure(mark);
            }
        }
        rows += "</tr>\n";
    }
    let head = include_str!("../../templates/grades.html.txt");
    format!(
        "{head}<table>\n<tr><th>Student</th><th>Passed</th>{headings}</tr>\n{rows}</table>\n{failures}"
    )
}

fn failure(mark: &Mark) -> String {
    let picture = mark.picture.as_ref().map(|png| {
        let data = BASE64_STANDARD.encode(png);
        format!("<img alt=\"The screen at the failure\" src=\"data:image/png;base64,{data}\">")
    });
    let script = mark.script.as_ref().map(|script| {
        format!(
            "<details open><summary>Its script, for --input</summary><pre>{}</pre></details>",
            escape(script)
        )
    });
    let [picture, script] = [picture, script].map(Option::unwrap_or_default);
    format!("<section>{picture}<div><pre>{}</pre>{script}</div></section>\n", escape(&mark.message))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
