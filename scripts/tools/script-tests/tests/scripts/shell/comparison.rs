//! Each trap of comparing outputs. The solution echoes, so a case's input is its output.

use draw::Random;
use script_tests::{Outcome, Workspace, ECHO};

/// Checks the verdict of each (found, expected, is accepted).
fn judge(settings: &str, cases: &[(impl AsRef<str>, impl AsRef<str>, bool)]) {
    let workspace = Workspace::new();
    workspace.problem("echo", ECHO, settings);
    for (number, (found, expected, _)) in cases.iter().enumerate() {
        workspace.case("echo", &format!("{number:03}"), found.as_ref(), expected.as_ref());
    }
    let outcome = workspace.run("check.sh echo").exits(1);
    for (number, (found, expected, is_accepted)) in cases.iter().enumerate() {
        let line = format!("{}  echo/{number:03}", if *is_accepted { "AC" } else { "WA" });
        assert!(
            outcome.stdout.contains(&line),
            "{:.99?} for {:.99?}",
            found.as_ref(),
            expected.as_ref()
        );
    }
}

const NEVER_EQUAL: [(&str, &str, bool); 11] = [
    ("9007199254740993", "9007199254740992", false),
    ("007", "7", false),
    ("-0", "0", false),
    ("0x10", "16", false),
    ("1", "", false),
    ("", "1", false),
    ("1\n2", "1", false),
    ("1\0junk", "1", false),
    ("1\x012", "1\n2", false),
    ("1\x03", "1", false),
    ("yes", "YES", false),
];

const ALWAYS_EQUAL: [(&str, &str, bool); 6] = [
    ("1\n2\n", "\u{feff}1\r\n2\r\n", true),
    ("1  \n2 \r\n\n \n", "1\n2", true),
    ("", "\n\n", true),
    ("\u{feff}é\\n ", "é\\n", true),
    ("a\0", "a\0", true),
    ("NaN ", "NaN", true),
];

#[test]
fn lines_are_exact_but_for_what_no_judge_minds() {
    let own = [
        ("1.0", "1", false),
        (" 1", "1", false),
        ("1  2", "1 2", false),
        ("1\t", "1", false),
        ("1\n\n2", "1\n2", false),
        ("\n1", "1", false),
        ("1\r2", "12", false),
    ];
    judge("", &[&NEVER_EQUAL[..], &ALWAYS_EQUAL, &own].concat());
}

#[test]
fn tokens_ignore_all_white_space() {
    let own = [("\n 1\t\x0b2\r3", "1\n2 3", true), ("12", "1 2", false), ("1.0", "1", false)];
    judge("compare = \"tokens\"", &[&NEVER_EQUAL[..], &ALWAYS_EQUAL, &own].concat());
}

#[test]
fn a_tolerance_is_for_decimal_numbers_only() {
    let (huge, huger) = ("9".repeat(400) + ".0", "9".repeat(500) + ".0");
    let own = [
        ("1000000008", "1000000007", false),
        ("0.500001\n1", "0.5 1.0", true),
        ("0.500002", "0.5", false),
        ("-1000000500.0", "-1000000000", true),
        ("1000002000.0", "1000000000", false),
        ("-0.0000001", "0", true),
        ("NaN", "0.0", false),
        ("nan", "NaN", false),
        ("inf", "1.0", false),
        ("1.0x", "1.0", false),
        (".", "0.0", false),
        ("0.00001", "1e-5", true),
        ("1e-5", "0.00001", false),
        (&huger, &huge, false),
        ("1.0", &huge, false),
        (&huge, "0.0", false),
        ("1e999", "0e0", false),
        ("1.0000001e200", "1e+200", true),
        ("010", "8.0", false),
        ("010", "10.0", true),
    ];
    judge("tolerance = 1e-6", &[&NEVER_EQUAL[..], &ALWAYS_EQUAL, &own].concat());
}

/// Texts with runs long enough to cross the chunks in which awk reads, each beside a near copy.
fn near_copies() -> Vec<(String, String)> {
    let mut random = Random::new(1);
    let piece = |random: &mut Random| {
        let length = *random.pick(&[1, 1, 1, 2, 4094, 4095, 4096, 4097, 9000]);
        random.pick(&["a", "7", " ", " ", "\n", "\r\n", "\r", "\t", "b "]).repeat(length)
    };
    let pair = |_| {
        let pieces: Vec<String> = (0..7).map(|_| piece(&mut random)).collect();
        let mut copy = pieces.clone();
        copy.insert(random.below(8), piece(&mut random));
        (pieces.concat().replace('\n', random.pick::<&str>(&["\n", " \n"])), copy.concat())
    };
    (0..120).map(pair).collect()
}

#[test]
fn both_comparisons_agree_with_their_definitions_across_chunks() {
    let by_lines = |text: &str| {
        let lines = text
            .split('\n')
            .map(|line| line.strip_suffix('\r').unwrap_or(line).trim_end_matches(' '));
        lines.collect::<Vec<_>>().join("\n").trim_end_matches('\n').to_string()
    };
    let by_tokens = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (settings, clean) in
        [("", &by_lines as &dyn Fn(&str) -> String), ("compare = \"tokens\"", &by_tokens)]
    {
        let cases =
            near_copies().into_iter().map(|(a, b)| (a.clone(), b.clone(), clean(&a) == clean(&b)));
        let cases: Vec<_> = cases.collect();
        assert!((10..110).contains(&cases.iter().filter(|case| case.2).count()));
        judge(settings, &cases);
    }
}

#[test]
fn a_difference_is_located_and_named() {
    let workspace = Workspace::new();
    let long = "10 ".repeat(5000);
    for (settings, found, expected, message) in [
        ("", "a\n1 23 4\n", "a\n1 25 4\n", "line 2, token 2: expected \"25\", found \"23\""),
        ("", "1 2", "1 2 3", "line 1, token 3: expected \" 3\", found the end of the output"),
        ("", "1\n", "1\n2\n", "line 2, token 1: expected \"2\", found the end of the output"),
        ("", &format!("{long}1"), &format!("{long}2"), "line 1, token 5001: expected \"2\""),
        ("", "1\t2", "1 2", "only in white space."),
        ("", "0.33", "0.3", "set a tolerance"),
        ("", "-1294967296", "3000000000", "--debug will say"),
        ("", "Yes", "YES", "only in letter case"),
        ("", "a  B", "A b", "only in white space and letter case"),
        ("", "\x1b[2J", "1", "found \"<?>[2J\""),
        (
            "compare = 'tokens'",
            "1\n\n2 3 9",
            "1 2 4 9",
            "line 3, token 2: expected \"4\", found \"3\"",
        ),
        ("compare = 'tokens'", "no\n", " NO", "only in letter case"),
        ("tolerance = 1e-3", "1e0", "1.0", "without an exponent"),
    ] {
        workspace.problem("echo", ECHO, settings).case("echo", "one", found, expected);
        workspace.run("check.sh").verdict("WA").says(message).never_says("\x1b");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn forty_megabytes_on_one_line_are_compared_in_bounded_memory() {
    let workspace = Workspace::new();
    let line = format!("{} ", "7".repeat(999)).repeat(40_000);
    // awk is held to half of what the line would take.
    let awk = Outcome::of(workspace.tool("/bin/sh").args(["-c", "command -v awk"])).stdout;
    workspace.program("bin/awk", &format!("ulimit -d 20000 && exec '{}' \"$@\"", awk.trim()));
    let path = format!("{}:{}", workspace.path("bin").display(), std::env::var("PATH").unwrap());
    workspace.case("echo", "one", &line, line.trim_end());
    for settings in ["", "compare = 'tokens'"] {
        workspace.problem("echo", ECHO, settings);
        Outcome::of(workspace.command("check.sh").env("PATH", &path)).verdict("AC");
    }
}
