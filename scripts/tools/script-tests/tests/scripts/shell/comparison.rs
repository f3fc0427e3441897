//! The manifest's comparison keys, and fixtures as people save them. The rules themselves are tested
//! in `compare`. The solution echoes, so a case's input is its output.

use script_tests::{Workspace, ECHO};

const SUM: &str = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{}\", text.split(['\\n', ' ']).flat_map(|word| (word != \"\").then(|| word.parse::<i32>().unwrap())).sum::<i32>()) }";

#[test]
fn each_key_sets_its_rule() {
    let workspace = Workspace::new();
    for (settings, found, expected, verdict) in [
        ("", "1 \r\n", "1", "AC"),
        ("", "1  2", "1 2", "WA"),
        ("compare = 'tokens'", "1  2", "1 2", "AC"),
        ("compare = 'exact'", "1\n", "1", "WA"),
        ("ignore-case = true", "YES", "Yes", "AC"),
        ("tolerance = 1e-6", "-0 1000.0005", "0 1000.0", "AC"),
        ("tolerance = 1e-6", "1.0000010000005", "1.0", "WA"),
        ("absolute-tolerance = 1e-6", "1000.0005", "1000.0", "WA"),
        ("relative-tolerance = 1e-6", "0.0000005", "0.0", "WA"),
        ("tolerance = 1e-9\nabsolute-tolerance = 1e-3", "0.0005", "0.0", "AC"),
    ] {
        workspace.problem("echo", ECHO, settings).case("echo", "one", found, expected);
        workspace.run("check.sh").verdict(verdict);
    }
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn what_an_editor_adds_to_a_fixture_changes_no_verdict() {
    let workspace = Workspace::new();
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("{text}\x1a").into(),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        |text| utf16(&format!("\u{feff}{text}\x1a"), u16::to_be_bytes),
    ];
    for (answer, verdict) in [("3\n", "AC"), ("4\n", "WA")] {
        for (number, saved) in ways.iter().enumerate() {
            workspace.case("sum", &format!("in-{number}"), saved("1 2\n"), answer);
            workspace.case("sum", &format!("out-{number}"), "1 2\n", saved(answer));
        }
        workspace.problem("sum", SUM, "compare = 'exact'").run("check.sh sum").verdict(verdict);
    }
}

#[test]
fn other_oddities_of_a_fixture_are_named_when_its_case_fails() {
    let workspace = Workspace::new();
    workspace.problem("sum", SUM, "");
    for (input, output, note) in [
        (&b"1 2\r\n"[..], &b"3"[..], "one.in ends its lines with CRLF"),
        (b"1\r2\r", b"3", "one.in ends its lines with CR alone"),
        ("1 \u{2212}2".as_bytes(), b"-1", "one.in holds a typeset minus"),
        (b"1 2", "3\u{a0}".as_bytes(), "one.out holds a no-break space"),
        (b"1 2", b"3\0\n\0", "one.out holds NUL bytes, so it may be UTF-16"),
        (b"1 2", b"3\xa0\n", "one.out is not UTF-8"),
    ] {
        let outcome = workspace.case("sum", "one", input, output).run("check.sh").exits(1);
        outcome.prints(&format!("note: io-fixtures/sum/{note}")).never_says("\0");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn forty_megabytes_on_one_line_are_compared_in_bounded_memory() {
    let workspace = Workspace::new();
    let line = format!("{} ", "7".repeat(999)).repeat(40_000);
    for settings in ["", "compare = 'tokens'"] {
        workspace
            .problem("echo", ECHO, settings)
            .case("echo", "one", "", "")
            .run("check.sh")
            .verdict("AC");
        workspace.case("echo", "one", format!("{line}1"), format!("{line}2"));
        // rustc needs more than that, so its version is looked up for it.
        workspace.shell("rustc -vV >version").exits(0);
        workspace.program("bin/rustc", "cat version");
        let limited =
            workspace.shell("ulimit -d 30000 && PATH=$PWD/bin:$PATH scripts/check.sh --jobs 1");
        limited.verdict("WA").prints("token 40001");
    }
}
