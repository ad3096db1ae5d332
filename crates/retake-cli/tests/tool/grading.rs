//! `retake grade`, on a class whose projects go wrong in every way.

use crate::projects::{Machine, read, write};
use crate::{assert_refused, cargo, retake};

const TESTS: &str = "
#[test] fn adds() { assert_eq!(pong::add(2, 2), 4); }
#[test] fn starts() { pong::start(); }
#[test] #[ignore] fn unfinished() { panic!() }
";
const FAILS_AS_A_GAME_WOULD: &str = r#"
    let path = std::path::PathBuf::from(std::env::var_os("RETAKE_EVIDENCE").unwrap());
    std::fs::write(path.with_extension("png"), "picture").unwrap();
    std::fs::write(path.with_extension("txt"), "7 tap Space # </pre>").unwrap();
    panic!("=1+1;@x <script>alert(\"&\")</script>")"#;

fn library(start: &str) -> String {
    format!("pub fn add(a: u32, b: u32) -> u32 {{ a + b }} pub fn start() {{ {start} }}")
}

#[test]
fn each_student_is_a_row_whatever_their_code_does() {
    let machine = Machine::new();
    let (teacher, _) = machine.new_game("teacher");
    assert_refused(&mut retake(&teacher, "grade ../absent"), 1, "cannot read `../absent`");
    write(teacher.join("src/main.rs"), "fn main() {}");
    write(teacher.join("src/lib.rs"), &library(""));
    write(teacher.join("tests/marks.rs"), TESTS);
    machine.run(cargo(&teacher, "test"));

    let class = [
        ("=Ada & Zoë/unpacked/game", ""),
        ("broken", "let"),
        ("exits", "std::process::exit(0)"),
        ("greedy", "let mut all = Vec::new(); loop { all.push(vec![1u8; 1 << 20]) }"),
        ("hangs", "loop { println!(\"again\") }"),
        ("level", "assert_eq!(std::fs::read(\"assets/1.txt\").unwrap(), b\"own\")"),
        ("recurs", "start(); start()"),
        ("wrong", FAILS_AS_A_GAME_WOULD),
    ];
    for (folder, start) in class {
        write(machine.at(&format!("class/{folder}/src/lib.rs")), &library(start));
    }
    for (file, text) in [
        ("level/assets/1.txt", "own"),
        ("level/src/main.rs", "fn main() { its_own_name::start() }"),
        ("level/Cargo.toml", "[dependencies]\nretake = { path = 'C:/elsewhere' }"),
        ("wrong/build.rs", "compile_error!(\"\");"),
        ("wrong/tests/marks.rs", "#[test] fn starts() {}"),
        ("empty/notes.txt", ""),
        ("late.zip", ""),
        ("__MACOSX/src/lib.rs", ""),
    ] {
        write(machine.at(&format!("class/{file}")), text);
    }

    let [_, said] = machine.run(retake(&teacher, "grade ../../class --seconds 3 --memory 64"));
    assert!(
        said.contains("[10/10] \"wrong\": 1 of 2") && !said.contains("Compiling retake"),
        "{said}"
    );
    let table = read(teacher.join("target/grades/grades.csv"));
    let rows = [
        "\u{feff}student,passed,of,adds,starts,first problem",
        "'=Ada & Zoë,2,2,passed,passed,",
        "broken,0,2,does not compile,does not compile,error: expected pattern",
        "empty,0,2,no project,no project,it has no `src/lib.rs`",
        "exits,1,2,passed,crashed,",
        "greedy,1,2,passed,out of memory,",
        "hangs,1,2,passed,out of time,again",
        "late.zip,0,2,no project,no project,it is an archive",
        "level,2,2,passed,passed,",
        "recurs,1,2,passed,crashed,thread 'starts'",
        "wrong,1,2,passed,failed,'=1+1,@x <script>",
    ];
    assert_eq!(table.lines().count(), rows.len(), "{table}");
    for (row, wanted) in table.replace('"', "").lines().zip(rows) {
        assert!(row.starts_with(wanted), "{row}");
    }

    let page = read(teacher.join("target/grades/grades.html"));
    assert!(!page.contains("<script") && page.len() < 40_000, "{page}");
    for part in
        ["=Ada &amp; Zoë", "&lt;script&gt;", "base64,cGljdHVyZQ==", "tap Space # &lt;/pre&gt;"]
    {
        assert!(page.contains(part), "{part}");
    }
    // The last student fails, and must not be taken for the teacher.
    machine.run(cargo(&teacher, "test"));
}
