//! What fastio does to the process: its status, its stderr, and its ends of the pipes.

use script_tests::{Outcome, Workspace};
use std::io::Write;
use std::process::Stdio;

const SUBJECT: &str = r#"
fn deep(n: u64) -> u64 { let pad = std::hint::black_box([n; 16]); if n == 0 { 0 } else { 1 + deep(n - 1) + std::hint::black_box(pad)[0] - n } }
fn solve(input: &mut fastio::Reader, out: &mut fastio::Writer) {
    out.line("before");
    match input.read::<String>().as_str() {
        "number" => out.line(input.read::<u8>()),
        "panic" => panic!("on purpose"),
        "many" => (0..1_000_000).for_each(|n| out.line(n)),
        "deep" => out.line(deep(80_000)),
        _ => out.line(std::thread::current().name() == Some("main")),
    }
}
fn main() {
    match std::env::args().nth(1) {
        Some(bytes) => fastio::run_with_stack(bytes.parse().unwrap(), solve),
        None => fastio::run(solve),
    }
}"#;

#[test]
fn the_process_behaves_alike_in_debug_and_release() {
    let workspace = Workspace::new();
    workspace.write(
        "pasted.rs",
        workspace.problem("subject", SUBJECT, "").run("bundle.sh subject").stdout,
    );
    let shell = |line: &str| Outcome::of(workspace.tool("/bin/sh").args(["-c", line]));
    let all = |line: &str| {
        let Outcome { status, stdout, stderr } = shell(line);
        format!("{} {stdout}{stderr}", status.unwrap())
    };
    for level in ["0", "3"] {
        shell(&format!("rustc --edition 2021 -C opt-level={level} pasted.rs")).exits(0);
        for stack in ["", "100000000"] {
            let error = "input line 1: expected an integer, found \"x\"";
            assert_eq!(
                all(&format!("echo number x | ./pasted {stack}")),
                format!("1 before\n{error}\n")
            );
            shell(&format!("echo panic | ./pasted {stack}"))
                .exits(101)
                .prints("before\n")
                .tells("on purpose");
        }
        let warning = "warning: input line 2: \"8\" was not read";
        assert_eq!(
            all("printf 'number 7\\n8 9\\0' | ./pasted"),
            format!("0 before\n7\n{warning}\n")
        );
        assert_eq!(all("printf 'number 7 \\r\\n\\n\\32' | ./pasted"), "0 before\n7\n");
        assert_eq!(all("echo deep | ./pasted 100000000"), "0 before\n80000\n");
        assert_eq!(all("echo where | ./pasted"), "0 before\ntrue\n");
        assert_eq!(all("echo where | ./pasted 100000"), "0 before\nfalse\n");
        assert_eq!(all("echo where | ./pasted 1000000000000000000"), "0 before\ntrue\n");
        shell("{ echo many | ./pasted; echo status $? >&2; } | true")
            .tells("cannot write the output")
            .tells("status 1\n");
        if cfg!(target_os = "linux") {
            shell("echo where | ./pasted >/dev/full")
                .exits(1)
                .tells("cannot write the output: No space");
        }

        // Its input stays open, as an interactive judge's may.
        let mut child =
            workspace.tool("./pasted").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(b"number 7\n").unwrap();
        script_tests::wait_until("it ends", || child.try_wait().unwrap().is_some());
        assert!(child.wait().unwrap().success());
    }
}
