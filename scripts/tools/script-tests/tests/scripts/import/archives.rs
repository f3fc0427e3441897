//! import.sh PATH, with folders, zips and packages.

use script_tests::{names_in, skip, wait_until, Outcome, Workspace, ECHO};
use std::fs::{self, File};
use std::os::unix::fs::symlink;

const ICPC: &str =
    "--- p/problem.yaml\nname: Echo\n--- p/data/secret/1.in\n1\n--- p/data/secret/1.ans\n1";
const POLYGON: &str = r#"--- p/problem.xml
<problem short-name="gates">
<names><name language="russian" value="Ворота"/><name language="english" value="In &amp; Out"/></names>
<judging input-file="gates.in" output-file=""><testset name="tests">
<time-limit>1500</time-limit><memory-limit>67108864</memory-limit><test-count>2</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true"/><test group="big" points="5"/></tests>
</testset></judging>
<assets><checker type="testlib"><source path="files/check.cpp"/></checker></assets>
</problem>
--- p/files/check.cpp
#include "testlib.h"
int main(int, char **words) { return number(words[2]) % 2 != number(words[3]) % 2; }
--- p/files/testlib.h
#include <stdio.h>
#include "parts/number.h"
--- p/files/parts/number.h
int number(char *path) { int value = 0; fscanf(fopen(path, "r"), "%d", &value); return value; }
--- p/files/generator.cpp
--- p/tests/01
1
--- p/tests/01.a
3
--- p/tests/02
2
--- p/tests/02.a
4"#;

fn runs(workspace: &Workspace, tool: &str, option: &str) -> bool {
    workspace.tool(tool).arg(option).output().is_ok_and(|output| output.status.success())
        || skip(&format!("{tool} is not installed"))
}

/// Each file holds its own path.
fn write_all(workspace: &Workspace, folder: &str, paths: &str) {
    for path in paths.split(' ') {
        workspace.write(&format!("{folder}/{path}"), path);
    }
}

fn fixtures(workspace: &Workspace, problem: &str) -> String {
    names_in(&workspace.path(&format!("io-fixtures/{problem}"))).join(" ")
}

#[track_caller]
fn assert_refused(workspace: &Workspace, path: &str, reason: &str) {
    workspace.run(&format!("import.sh {path}")).exits(2).tells(reason);
    assert_eq!(names_in(&workspace.path("crates")), ["fastio"]);
    assert!(!workspace.has("io-fixtures"));
    assert!(names_in(&workspace.root).iter().all(|name| !name.starts_with(".staging")));
}

#[track_caller]
fn assert_manifest(workspace: &Workspace, problem: &str, lines: &str) {
    let manifest: String = workspace.read(&format!("crates/{problem}/Cargo.toml"));
    for line in lines.split("; ") {
        assert!(manifest.lines().any(|own| own == line), "{line} is not in:\n{manifest}");
    }
}

/// A zip without compression. A text that begins with `->` makes a link.
fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let little = |numbers: &[u32]| -> Vec<u8> {
        numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
    };
    let (mut body, mut directory): (Vec<u8>, Vec<u8>) = (Vec::new(), Vec::new());
    for (name, text) in members {
        let (mode, text) =
            text.strip_prefix("->").map_or((0o100644, *text), |target| (0o120777, target));
        let step = |sum: u32, _| (sum >> 1) ^ (0xedb8_8320 * (sum & 1));
        let sum: u32 = !text.bytes().fold(!0, |sum, byte| (0..8).fold(sum ^ u32::from(byte), step));
        let size = text.len() as u32;
        let shared: Vec<u8> =
            [vec![10, 0], little(&[0, 0, sum, size, size, name.len() as u32])].concat();
        let place: Vec<u8> = little(&[mode << 16, body.len() as u32]);
        directory.extend(
            [b"PK\x01\x02\x1e\x03", &shared[..], &[0; 6], &place, name.as_bytes()].concat(),
        );
        body.extend([b"PK\x03\x04", &shared[..], name.as_bytes(), text.as_bytes()].concat());
    }
    let count = members.len() as u32;
    let end: Vec<u8> = little(&[0, count << 16 | count, directory.len() as u32, body.len() as u32]);
    [&body, &directory, &b"PK\x05\x06"[..], &end, &[0; 2]].concat()
}

#[test]
fn every_layout_is_paired() {
    let workspace = Workspace::new();
    for (number, (input, answer, name)) in [
        ("1.in", "1.out", "1"),
        ("top/deep/Big.IN", "top/deep/Big.ANS", "Big"),
        ("in/a_1.txt", "out/a_1.txt", "a_1"),
        ("in/in-order.in", "out/in-order.out", "in-order"),
        ("input/input00.txt", "output/output00.txt", "00"),
        ("input1.txt", "output1.txt", "1"),
        ("tests/01", "tests/01.a", "01"),
        ("7/input.txt", "7/output.txt", "7"),
        ("gates.in.2a", "gates.out.2a", "gates.in.2a"),
    ]
    .into_iter()
    .enumerate()
    {
        let problem: String = format!("p{number}");
        write_all(
            &workspace,
            &problem,
            &format!("{input} {answer} notes.txt .DS_Store __MACOSX/1.in"),
        );
        workspace.run(&format!("import.sh {problem}")).exits(0).prints("left out: notes.txt\n");
        assert_eq!(fixtures(&workspace, &problem), format!("{name}.in {name}.out"));
        assert_eq!(workspace.read(&format!("io-fixtures/{problem}/{name}.in")), input);
        assert_eq!(workspace.read(&format!("io-fixtures/{problem}/{name}.out")), answer);
    }
}

#[test]
fn groups_keep_cases_apart_and_nothing_is_added_twice() {
    let workspace = Workspace::new();
    write_all(&workspace, "p/data", "a/1.in a/1.ans b/1.in b/1.ans b-1.in b-1.ans 9.ans check.cpp");
    workspace
        .run("import.sh p")
        .exits(0)
        .prints("groups: a, b")
        .tells("no case: data/9.ans")
        .tells("check.cpp is not used");
    let all: &str = "a-1.in a-1.out b-1-2.in b-1-2.out b-1.in b-1.out";
    assert_eq!(fixtures(&workspace, "p"), all);

    workspace.write("io-fixtures/p/a-1.out", "mine").write("crates/p/src/main.rs", ECHO);
    fs::rename(workspace.path("p"), workspace.path("moved")).unwrap();
    workspace.run("import.sh moved").exits(0).prints("added to p: 0").tells("as they are: a-1");
    assert_eq!(fixtures(&workspace, "p"), all);

    write_all(&workspace, "p", "a-1.in a-1.out");
    workspace.run("import.sh p").exits(2).tells("pass --into p");
    workspace.run("import.sh p --into p").exits(0).prints("added to p: 1");
    workspace.run("import.sh p --into p").exits(0).prints("added to p: 0");
    assert_eq!(workspace.read("io-fixtures/p/a-1-2.out"), "a-1.out");
    assert_eq!(workspace.read("io-fixtures/p/a-1.out"), "mine");
    assert_eq!(workspace.read("crates/p/src/main.rs"), ECHO);

    workspace
        .manifest("again", "[package.metadata.judge]\ncases-of = 'p'")
        .write("crates/again/src/main.rs", ECHO);
    workspace.run("import.sh p --into again").exits(0).prints("added to again: 0");
}

#[test]
fn a_doubtful_folder_or_call_creates_nothing() {
    let workspace = Workspace::new();
    for (number, (paths, reason)) in [
        ("1.in 1.out 2.in input3.txt in/x.txt 04", "for 2.in, 04, in/x.txt, input3.txt"),
        ("1.in 1.out 1.ans", "could be 1.ans or 1.out"),
        ("in/1.in out/1.in out/1.out", "could be out/1.in or out/1.out"),
        ("in/out/1 out/in/1 out/out/1", "out/out/1 could be the answer to"),
        (".DS_Store", "it is empty"),
        ("notes.md", "it has no case"),
        ("a/problem.yaml b/problem.xml", "several problems"),
    ]
    .into_iter()
    .enumerate()
    {
        write_all(&workspace, &number.to_string(), paths);
        assert_refused(&workspace, &number.to_string(), reason);
    }
    write_all(&workspace, "p", "1.in 1.out");
    for (call, reason) in [
        ("absent", "absent was not imported"),
        ("p/1.in", "neither a folder nor a zip"),
        ("p --name Big", "'big' would work"),
        ("p --name a --into b", "neither --name"),
        ("p --once", "do not go with a path"),
        ("--name a", "need the path"),
    ] {
        assert_refused(&workspace, call, reason);
    }
    File::create(workspace.path("p/1.in")).unwrap().set_len(17 << 30).unwrap();
    assert_refused(&workspace, "p", "more than 16 GiB");
}

#[test]
fn links_are_followed_only_inside_the_package() {
    let workspace = Workspace::new();
    workspace.unpack(ICPC).write("private", "mine");
    let link: &str = "p/data/secret/2.in";
    for target in ["../../../private".into(), workspace.path("private"), "2.in".into(), "..".into()]
    {
        symlink::<std::path::PathBuf, _>(target, workspace.path(link)).unwrap();
        assert_refused(&workspace, "p", "data/secret/2.in is a link to");
        fs::remove_file(workspace.path(link)).unwrap();
    }
    symlink("secret", workspace.path("p/data/sample")).unwrap();
    symlink("../private", workspace.path("p/statement")).unwrap();
    workspace.run("import.sh p").exits(0).prints("left out: statement");
    assert_eq!(fixtures(&workspace, "p"), "sample-1.in sample-1.out secret-1.in secret-1.out");
}

#[test]
fn a_zip_is_read_without_acting_on_its_paths() {
    let workspace = Workspace::new();
    if !runs(&workspace, "unzip", "-v") {
        return;
    }
    let sound: Vec<u8> = zip(&[
        ("t/", ""),
        ("t/a b.in", "first"),
        ("__MACOSX/t/._1.in", "x"),
        ("t\\a b.out", ""),
        ("t/2.in", "->a b.in"),
        ("t/2.out", "second"),
    ]);
    let at: usize = sound.windows(5).position(|window| window == b"first").unwrap();
    for (bytes, reason) in [
        (zip(&[]), "it is empty"),
        (zip(&[("../1.in", ""), ("../1.out", "")]), "../1.in leads out"),
        (zip(&[("1.in", "->../Cargo.toml"), ("1.out", "")]), "1.in is a link"),
        (zip(&[("up", "->.."), ("up/1.in", ""), ("up/1.out", "")]), "is a link"),
        (zip(&[("1.in", "a"), ("1.in", "b"), ("1.out", "")]), "two files called 1.in"),
        (sound[..sound.len() / 2].into(), "unzip cannot read it"),
        ([&sound[..at], b"F", &sound[at + 1..]].concat(), "bad CRC"),
    ] {
        workspace.write("bad.zip", bytes);
        assert_refused(&workspace, "bad.zip", reason);
    }
    assert!(!workspace.has("1.in"));
    workspace.write("Tests[1].zip", sound).run("import.sh Tests[1].zip").exits(0);
    let held = ["a_b.in", "a_b.out", "2.in", "2.out"]
        .map(|name| workspace.read(&format!("io-fixtures/tests-1/{name}")));
    assert_eq!(held, ["first", "", "first", "second"]);
    workspace.assert_tidy();
}

#[test]
fn an_interrupted_import_leaves_nothing() {
    let workspace = Workspace::new();
    workspace.write("p.zip", "PK").program("bin/unzip", "touch ../started; exec sleep 60");
    let path: String =
        format!("{}:{}", workspace.path("bin").display(), std::env::var("PATH").unwrap());
    let mut script = workspace.command("import.sh p.zip").env("PATH", path).spawn().unwrap();
    wait_until("unzip has started", || workspace.has("started"));
    workspace.shell(&format!("kill {}", script.id())).exits(0);
    assert_eq!(script.wait().unwrap().code(), Some(143));
    assert!(!workspace.has("crates/p"));
    workspace.assert_tidy();
}

#[test]
fn the_default_validator_becomes_the_comparison() {
    let workspace = Workspace::new();
    let about: &str = "name: \"A \\\"B\\\"\\n[x]\"\nvalidator_flags: float_absolute_tolerance 0.01\nlimits: {memory: 300}\ntimelimit: 9";
    workspace.unpack(ICPC).write("p/problem.yaml", about).write("p/.timelimit", "2.5\n");
    workspace.write("p/data/secret/1.in", "YES\n1.001e0").write("p/data/secret/1.ans", "yes 1");
    workspace.write("p/data/secret/1.out", "for display");
    workspace.run("import.sh p").exits(0).tells("'timelimit' is not known");
    assert_manifest(&workspace, "p", r#"title = "A \"B\" [x]""#);
    assert_manifest(&workspace, "p", "time-limit-ms = 2500; memory-limit-mb = 300");
    workspace.write("crates/p/src/main.rs", ECHO).run("check.sh p").verdict("AC");

    workspace.write("p/data/testdata.yaml", "output_validator_flags: space_change_sensitive");
    workspace.write("p/data/secret/testdata.yaml", "output_validator_flags: case_sensitive");
    workspace.run("import.sh p --name strict").exits(0);
    assert_manifest(&workspace, "strict", r#"ignore-case = false; compare = "tokens""#);
}

#[test]
fn what_an_icpc_package_cannot_have_is_named() {
    let workspace = Workspace::new();
    let new: &str = "problem_format_version: 2025-09";
    for (about, more, reason) in [
        ("type: [pass-fail, multi-pass]", "", "several passes"),
        ("type: submit-answer", "", "'submit-answer' is not supported"),
        ("problem_format_version: 2031-01", "", "2031-01 is not known"),
        ("name: a\nlimits: *usual", "", "problem.yaml:2:"),
        ("limits:\n  memory: 1 GB", "", "limits.memory must be"),
        ("validator_flags: float_tolerance 1", "", "below 1"),
        ("validator_flags: sorted", "", "no flag 'sorted'"),
        ("validation: custom", "", "has none"),
        ("", "--- p/output_validators/a.py", "lacks `validation: custom`"),
        (
            "validation: custom",
            "--- p/output_validators/a.py\n--- p/output_validators/b.py",
            "several output",
        ),
        (new, "--- p/output_validator/A.java\n--- p/output_validator/run", "scripts are never run"),
        (new, "--- p/output_validator/a.c\n#include \"../../a.h\"", "outside its folder"),
        (new, "--- p/data/secret/1.files/a", "files that a case gives"),
        (new, "--- p/data/secret/1.yaml\nargs: [fast]", "arguments for the solution"),
        (
            new,
            "--- p/data/secret/2.in\n--- p/data/secret/2.out",
            "no answer was found for data/secret/2.in",
        ),
        (
            new,
            "--- p/data/secret/2.in\n--- p/data/secret/2.yaml\noutput_validator_args: [a]",
            "differ between cases",
        ),
    ] {
        workspace.unpack(ICPC).write("p/problem.yaml", about).unpack(more);
        assert_refused(&workspace, "p", reason);
        fs::remove_dir_all(workspace.path("p")).unwrap();
    }
}

#[test]
fn an_icpc_validator_judges_with_its_flags_and_constants() {
    let workspace = Workspace::new();
    workspace.unpack(ICPC).unpack(
        "--- p/problem.yaml
problem_format_version: 2025-09
type: scoring
constants: {accepted: 42}
--- p/data/secret/1.ans
3
--- p/data/secret/test_group.yaml
output_validator_args: ['2', 'a\"b']
--- p/output_validator/inner/judge.py
import sys
is_right = int(input()) + int(sys.argv[4]) == int(open(sys.argv[2]).read())
sys.exit({{accepted}} if is_right and sys.argv[5] == 'a\"b' else 43)",
    );
    workspace.program("p/output_validator/inner/build", "exit 1");
    workspace
        .run("import.sh p")
        .exits(0)
        .prints("checking will run it")
        .tells("scoring is not supported")
        .tells("scripts of output_validator/inner/ are not used");
    if runs(&workspace, "python3", "--version") {
        workspace.write("crates/p/src/main.rs", ECHO).run("check.sh p").verdict("AC");
        workspace.write("io-fixtures/p/secret-1.out", "1").run("check.sh p").verdict("WA");
    }
    workspace.edit("p/problem.yaml", "scoring", "interactive");
    workspace.run("import.sh p --name talk").exits(0);
    assert_manifest(&workspace, "talk", r#"interactor = "talk-interactor"; protocol = "icpc""#);
}

#[test]
fn a_polygon_package_gives_its_limits_files_and_checker() {
    let workspace = Workspace::new();
    for (old, new, reason) in [
        ("tests/%02d.a", "answers/%d", "lacks answers/1, answers/2"),
        ("files/check.cpp", "../Cargo.toml", "not C, C++ or Python"),
        ("files/check.cpp", "../p/files/check.cpp", "is not in the package"),
        ("<judging ", "<judging run-count='2' ", "several passes"),
        ("gates.in", "../gates.in", "plain file name"),
        ("</names>", "</name>", "problem.xml:2:"),
    ] {
        workspace.unpack(POLYGON).edit("p/problem.xml", old, new);
        assert_refused(&workspace, "p", reason);
    }
    let outcome: Outcome = workspace.unpack(POLYGON).run("import.sh p").exits(0);
    outcome.prints("left out: files/generator.cpp\n").tells("scoring is not supported");
    assert_eq!(fixtures(&workspace, "gates"), "big-02.in big-02.out sample-01.in sample-01.out");
    assert_manifest(&workspace, "gates", r#"title = "In & Out"; input-file = "gates.in""#);
    assert_manifest(&workspace, "gates", "time-limit-ms = 1500; memory-limit-mb = 64");
    if runs(&workspace, "c++", "--version") {
        let solution: &str =
            r#"fn main() { print!("{}", std::fs::read_to_string("gates.in").unwrap()) }"#;
        workspace.write("crates/gates/src/main.rs", solution).run("check.sh gates").verdict("AC");
    }
}

#[test]
fn a_library_checker_problem_must_be_generated() {
    let workspace = Workspace::new();
    workspace.write("p/info.toml", "title = 'Sum'\ntimelimit = 0.5\n[[tests]]\nname = 'example.in'\nnumber = 1\n[[tests]]\nname = 'max.cpp'\nnumber = 1");
    workspace.write("p/checker.cpp", "#include \"testlib.h\"");
    write_all(&workspace, "p", "in/example_00.in out/example_00.out in/max_00.in");
    assert_refused(&workspace, "p", "lacks out/max_00.out");
    write_all(&workspace, "p", "out/max_00.out");
    assert_refused(&workspace, "p", "includes testlib.h");
    write_all(&workspace, "p", "testlib.h");
    workspace.run("import.sh p").exits(0).prints("created p: Sum");
    assert_eq!(fixtures(&workspace, "p"), "max_00.in max_00.out sample-00.in sample-00.out");
    assert_manifest(&workspace, "p", r#"time-limit-ms = 500; checker = "p-checker""#);
    assert!(workspace.has("crates/p/examples/p-checker/testlib.h"));
}
