//! new.sh.

use script_tests::{names_in, Outcome, Workspace, ECHO};

#[test]
fn a_new_problem_builds_and_passes_only_once_it_is_solved() {
    let workspace = Workspace::new();
    workspace.run("new.sh total --stress").exits(0).says("run scripts/check.sh total");
    assert_eq!(names_in(&workspace.path("io-fixtures/total")), [""; 0]);
    workspace.run("check.sh total").exits(2).says("no fixtures");
    workspace
        .case("total", "sample-1", "2\n3 4\n", "7\n")
        .run("check.sh total")
        .verdict("RE")
        .says("solve the problem");
    workspace.edit("crates/total/src/main.rs", "todo!(", "return values.iter().sum(); todo!(");
    workspace.run("check.sh total").verdict("AC");
    workspace.run("stress.sh total").exits(2).says("the brute force of total panicked");
    workspace.edit(
        "crates/total/examples/total-brute.rs",
        "todo!(",
        "return values.iter().sum(); todo!(",
    );
    workspace.run("stress.sh total --cases 20").verdict("AC");
}

#[test]
fn cargo_builds_every_template_without_a_warning() {
    let workspace = Workspace::new();
    workspace.run("new.sh --stress --checker many").exits(0);
    workspace.run("new.sh --stress --interactor talk").exits(0).never_says("sample-1.out");
    assert!(workspace.read("crates/talk/src/main.rs").contains("out.flush()"));
    assert_eq!(
        names_in(&workspace.path("crates/talk/examples")),
        ["talk-gen.rs", "talk-interactor.rs"]
    );
    assert!(workspace.read("crates/many/Cargo.toml").contains("checker = \"many-checker\""));
    let mut cargo = workspace.tool("cargo");
    Outcome::of(cargo.args("check --offline --all-targets -p many -p talk".split(' ')))
        .exits(0)
        .never_says("warning");
}

#[test]
fn a_bad_or_taken_name_gets_one_that_works() {
    let workspace = Workspace::new();
    workspace.problem("two-sum", ECHO, "").write("io-fixtures/orphan/a.in", "mine");
    for (name, suggestion) in [
        ("two-sum", "two-sum-2"),
        ("two_sum", "two-sum-3"),
        ("Big Name!", "big-name"),
        ("1005", "problem-1005"),
        ("../up", "up"),
        ("a\n$(b)", "a-b"),
        ("합", "problem"),
        ("", "problem-2"),
        ("fastio", "fastio-2"),
        ("runner", "runner-2"),
        ("orphan", "orphan-2"),
        ("match", "match-2"),
        ("do", "do-2"),
        ("build", "build-2"),
        (&"x".repeat(300), &"x".repeat(50)),
    ] {
        let before = names_in(&workspace.path("crates"));
        Outcome::of(workspace.command("new.sh").arg(name))
            .exits(2)
            .says(&format!("'{suggestion}' would work"));
        assert_eq!(names_in(&workspace.path("crates")), before);
        workspace.run(&format!("new.sh {suggestion}")).exits(0);
    }
    assert_eq!(workspace.read("crates/two-sum/src/main.rs"), ECHO);
    Outcome::of(workspace.tool("cargo").args(["metadata", "--offline", "--format-version=1"]))
        .exits(0);
}

#[test]
fn add_supplies_only_what_is_missing() {
    let workspace = Workspace::new();
    workspace
        .manifest("old", "")
        .write("crates/old/src/main.rs", ECHO)
        .write("crates/old/examples/old-brute.rs", "mine");
    workspace.run("new.sh --stress old").exits(2).says("pass --add");
    workspace
        .run("new.sh --add --stress old")
        .exits(0)
        .says("draw.workspace = true")
        .says("left as it is");
    assert_eq!(workspace.read("crates/old/examples/old-brute.rs"), "mine");
    assert!(workspace.read("crates/old/examples/old-gen.rs").contains("draw::run"));
}

#[test]
fn an_interrupted_run_leaves_all_or_nothing() {
    // A stand-in for a command that new.sh uses interrupts it at that point.
    for (command, is_created) in [("cat", false), ("mv", true)] {
        let workspace = Workspace::new();
        let real = std::env::var("PATH").unwrap();
        workspace.program(
            &format!("bin/{command}"),
            &format!("kill -TERM $PPID; PATH='{real}' exec {command} \"$@\""),
        );
        let path = format!("{}:{real}", workspace.path("bin").display());
        Outcome::of(workspace.command("new.sh fresh").env("PATH", path)).exits(if is_created {
            0
        } else {
            143
        });
        let parts = ["crates/fresh", "crates/fresh/src/main.rs", "io-fixtures/fresh"];
        assert_eq!(parts.map(|part| workspace.path(part).exists()), [is_created; 3]);
        assert!(names_in(&workspace.root).iter().all(|name| !name.starts_with(".staging")));
    }
}
