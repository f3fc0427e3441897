//! new.sh.

use script_tests::{names_in, Outcome, Workspace, ECHO};

#[test]
fn a_new_problem_builds_and_passes_only_once_it_is_solved() {
    let workspace = Workspace::new();
    workspace.run("new.sh total --stress").exits(0).prints("run scripts/check.sh total");
    assert_eq!(names_in(&workspace.path("io-fixtures/total")), [""; 0]);
    workspace.run("check.sh total").exits(2).tells("no fixtures");
    workspace
        .case("total", "sample-1", "2\n3 4\n", "7\n")
        .run("check.sh total")
        .exits(1)
        .prints("total: not started");
    workspace
        .edit("crates/total/src/main.rs", "solve the", "do the")
        .run("check.sh total")
        .verdict("RE");
    workspace.edit("crates/total/src/main.rs", "todo!(", "return values.iter().sum(); todo!(");
    workspace.run("check.sh total").verdict("AC");
    workspace.run("stress.sh total").exits(2).tells("the brute force of total panicked");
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
        ("bundler", "bundler-2"),
        ("orphan", "orphan-2"),
        ("match", "match-2"),
        ("do", "do-2"),
        ("build", "build-2"),
        (&"x".repeat(300), &"x".repeat(50)),
    ] {
        let before = names_in(&workspace.path("crates"));
        Outcome::of(workspace.command("new.sh").arg(name))
            .exits(2)
            .tells(&format!("'{suggestion}' would work"));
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
    workspace.run("new.sh --stress old").exits(2).tells("pass --add");
    workspace
        .run("new.sh --add --stress old")
        .exits(0)
        .prints("draw.workspace = true")
        .prints("left as it is");
    assert_eq!(workspace.read("crates/old/examples/old-brute.rs"), "mine");
    assert!(workspace.read("crates/old/examples/old-gen.rs").contains("draw::run"));
    workspace
        .edit("crates/old/Cargo.toml", "[package]", "# mine\n[ package ]")
        .run("new.sh --add --checker old")
        .exits(0);
    let added = "[dev-dependencies]\ndraw.workspace = true\nfastio.workspace = true\n\n[package.metadata.judge]\nchecker = \"old-checker\"\n";
    let manifest = workspace.read("crates/old/Cargo.toml");
    assert!(manifest.starts_with("# mine\n[ package ]") && manifest.ends_with(added), "{manifest}");
}

#[test]
fn an_interrupted_run_leaves_nothing() {
    let workspace = Workspace::new();
    // A pipe in place of a file of the template holds new.sh up in the middle of its work.
    workspace.shell("mkfifo scripts/templates/default/notes").exits(0);
    let script = workspace.start("new.sh fresh");
    workspace
        .shell(&format!("{{ kill {}; }} >scripts/templates/default/notes", script.id()))
        .exits(0);
    Outcome::of_child(script).exits(143);
    assert!(!workspace.has("crates/fresh") && !workspace.has("io-fixtures/fresh"));
    workspace.assert_tidy();
}

#[test]
fn several_names_make_several_problems_unless_one_is_bad() {
    let workspace = Workspace::new();
    workspace.run("new.sh a b B").exits(2).tells("'B'");
    workspace.run("new.sh a b a").exits(2).tells("given twice");
    assert_eq!(names_in(&workspace.path("crates")), ["fastio"]);
    workspace.run("new.sh a b").exits(0);
    assert_eq!(names_in(&workspace.path("io-fixtures")), ["a", "b"]);
}

#[test]
fn the_plain_template_pastes_as_some_twenty_lines() {
    let workspace = Workspace::new();
    workspace.run("new.sh --template plain total").exits(0);
    workspace.edit("crates/total/src/main.rs", "todo!(", "return values.iter().sum(); todo!(");
    workspace.case("total", "one", "2\n3 4\n", "7\n").run("check.sh").verdict("AC");
    assert!(workspace.read("target/submit/total.rs").lines().count() < 25);
}

#[test]
fn a_users_template_brings_its_libraries_and_a_broken_one_creates_nothing() {
    let workspace = Workspace::new();
    let manifest = "[package]\nname = '{{name}}'\nedition = '2021'\n[dependencies]\npart.path = '../part'\n[package.metadata.judge]\ntime-limit-ms = 7000\n";
    let write = |manifest: &str| workspace.write("scripts/templates/mine/Cargo.toml", manifest);
    workspace.manifest("part", "").write("crates/part/src/lib.rs", "pub const N: u8 = 4;");
    workspace.run("new.sh --template mine a").exits(2).tells("no template 'mine'").tells("plain");
    for (old, new, cause) in [
        ("'2021'", "", "Cargo.toml:3: expected a value"),
        ("{{name}}", "fixed", "name must be"),
        ("../part", "../absent", "no library in crates/absent"),
        ("7000", "0", "time-limit-ms must be"),
    ] {
        write(&manifest.replace(old, new))
            .run("new.sh --template mine a")
            .exits(2)
            .tells("'mine' is broken")
            .tells(cause);
        assert!(!workspace.has("crates/a") && !workspace.has("io-fixtures/a"));
    }
    write(manifest).run("new.sh --template mine --interactor talk").exits(0);
    assert!(workspace.read("crates/talk/src/main.rs").contains("out.flush()"));
    workspace.write("scripts/templates/mine/src/main.rs", "fn main() { print!(\"{}\", part::N) }");
    workspace.run("new.sh --template mine --stress a").exits(0);
    assert!(workspace.read("crates/a/Cargo.toml").contains("time-limit-ms = 7000"));
    assert_eq!(workspace.run("run.sh a").exits(0).stdout, "4");
    workspace.run("stress.sh a").exits(2).tells("the brute force of a panicked");
    workspace.assert_tidy();
}
