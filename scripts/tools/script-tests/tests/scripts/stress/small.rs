//! What stress.sh catches, whom it blames, and what it saves.

use script_tests::{names_in, Workspace, ECHO};

const GENERATOR: &str = "crates/echo/examples/echo-gen.rs";
const BRUTE: &str = "crates/echo/examples/echo-brute.rs";

/// A solution that should echo a number, and from 37 on does `instead`.
fn failing_with(instead: &str) -> Workspace {
    let workspace = Workspace::new();
    let solve = format!("let n: u8 = input.read(); if n >= 37 {{ {instead} }} out.line(n)");
    workspace.problem(
        "echo",
        &format!("fn main() {{ fastio::run(|input, out| {{ {solve} }}) }}"),
        "time-limit-ms = 100",
    );
    workspace
        .write(GENERATOR, "fn main() { draw::run(|draw| println!(\"{}\", draw.int(0..=200))) }");
    workspace.write(BRUTE, ECHO);
    workspace
}

#[test]
fn wrong_answers_overflows_and_time_outs_are_caught_shrunk_and_saved() {
    for (instead, verdict) in [
        ("out.print(1)", "WA"),
        ("std::hint::black_box(n + 219);", "RE"),
        ("loop { std::hint::black_box(0); }", "TLE"),
    ] {
        let workspace = failing_with(instead);
        let outcome = workspace.run("stress.sh echo --seed 5").verdict(verdict).prints("of seed 5");
        outcome
            .prints("input:\n      37\n    brute force:\n      37\n    solution:")
            .prints(" passed, 1 failed");
        assert_eq!(
            ["in", "out"].map(|end| workspace.read(&format!("io-fixtures/echo/stress-1.{end}"))),
            ["37\n"; 2]
        );
        workspace.run("check.sh --debug").verdict(verdict);
        workspace.assert_tidy();
    }
}

#[test]
fn a_fixture_is_never_replaced_or_saved_twice() {
    let workspace = failing_with("out.print(1)");
    workspace.case("echo", "stress-1", "1", "mine").write("io-fixtures/echo/stress-2.out", "mine");
    let first =
        workspace.run("stress.sh echo --seed 9").prints("saved as io-fixtures/echo/stress-3.in");
    let second =
        workspace.run("stress.sh echo --seed 9").prints("already io-fixtures/echo/stress-3.in");
    assert_eq!(first.stdout.lines().next(), second.stdout.lines().next());
    assert_eq!(names_in(&workspace.path("io-fixtures/echo")).len(), 5);
    assert_eq!(
        ["1", "2"].map(|n| workspace.read(&format!("io-fixtures/echo/stress-{n}.out"))),
        ["mine"; 2]
    );
}

#[test]
fn a_helper_that_fails_is_blamed_and_not_the_solution() {
    for (file, role) in [(GENERATOR, "generator"), (BRUTE, "brute force")] {
        for (body, cause) in [("panic!(\"oops\")", "oops"), ("undefined", "cannot be built")] {
            let workspace = failing_with("");
            let outcome =
                workspace.write(file, format!("fn main() {{ {body} }}")).run("stress.sh echo");
            assert_eq!(
                outcome
                    .exits(2)
                    .tells(&format!("the {role} of echo"))
                    .tells(cause)
                    .tells(file)
                    .stdout,
                ""
            );
            std::fs::remove_file(workspace.path(file)).unwrap();
            workspace
                .run("stress.sh echo")
                .exits(2)
                .tells(&format!("no {role}"))
                .tells("new.sh --add --stress echo");
            assert!(!workspace.path("io-fixtures").exists());
        }
    }
}

#[test]
fn a_brute_force_that_hangs_is_blamed() {
    let workspace = failing_with("");
    workspace.write(BRUTE, "fn main() { loop { std::hint::black_box(0); } }");
    workspace
        .run("stress.sh echo")
        .exits(2)
        .tells("the brute force of echo ")
        .tells("ms of CPU time")
        .never_says("TLE");
    workspace.assert_tidy();
}

#[test]
fn a_generator_with_randomness_of_its_own_is_told_so() {
    let workspace = failing_with("out.print(1)");
    workspace
        .write(GENERATOR, "fn main() { draw::run(|_| println!(\"99 {}\", std::process::id())) }");
    workspace.run("stress.sh echo").verdict("WA").prints("not shrunk").prints("saved as");
}

#[test]
fn a_solution_that_does_not_compile_is_at_fault() {
    failing_with("undefined").run("stress.sh echo").verdict("CE").prints("0 passed, 1 failed");
}
