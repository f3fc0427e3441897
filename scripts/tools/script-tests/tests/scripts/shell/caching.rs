//! Compiled files are reused, never stale, and safe from other runs.

use script_tests::{names_in, Outcome, Workspace};
use std::process::Stdio;

const SOURCE: &str =
    "fn main() { print!(\"{}{}\", part::N, if cfg!(loud) { \"!\" } else { \"\" }) }";

fn with_library() -> Workspace {
    let workspace = Workspace::with_own_cache();
    workspace.manifest("part", "").write("crates/part/src/lib.rs", "pub const N: u8 = 1;");
    workspace.manifest("one", "[dependencies]\npart.path = \"../part\"");
    workspace.write("crates/one/src/main.rs", SOURCE).case("one", "one", "", "1");
    workspace
}

#[test]
fn only_a_change_of_content_flags_or_compiler_compiles_again() {
    let workspace = with_library();
    workspace.run("check.sh").verdict("AC").tells("compiling one");
    workspace
        .write("crates/one/src/main.rs", SOURCE)
        .run("check.sh")
        .verdict("AC")
        .never_says("compiling");
    workspace.edit("crates/part/src/lib.rs", "1", "2").run("check.sh").verdict("WA");
    workspace
        .edit("crates/part/src/lib.rs", "2", "1")
        .run("check.sh")
        .verdict("AC")
        .never_says("compiling");
    for flags in ["--debug", "--edition 2018"] {
        workspace.run(&format!("check.sh {flags}")).verdict("AC").tells("compiling one");
    }
    workspace.program("my rustc", "exec rustc \"$@\"");
    let with_own_compiler = || Outcome::of(workspace.command("check.sh --rustc").arg("./my rustc"));
    with_own_compiler().verdict("AC").tells("compiling one");
    workspace.program("my rustc", "exec rustc --cfg loud \"$@\"");
    with_own_compiler().verdict("WA");
}

#[test]
fn a_variable_that_is_read_while_compiling_counts_as_content() {
    let workspace = with_library();
    workspace.write(
        "crates/one/src/main.rs",
        "fn main() { print!(\"{}\", option_env!(\"N\").unwrap()) }",
    );
    for (value, verdict) in [("1", "AC"), ("2", "WA")] {
        Outcome::of(workspace.command("check.sh").env("N", value)).verdict(verdict);
    }
}

#[test]
fn a_slot_with_the_same_checksum_but_another_recipe_is_not_used() {
    let workspace = with_library();
    workspace.run("check.sh").verdict("AC");
    let slot =
        format!("target/judge/programs/{}", names_in(&workspace.path("target/judge/programs"))[0]);
    workspace
        .write(&format!("{slot}/recipe"), "another")
        .program(&format!("{slot}/program"), "echo 2");
    workspace.run("check.sh").verdict("AC").tells("compiling one");
}

#[test]
fn a_file_that_has_long_gone_unused_is_removed() {
    let workspace = with_library();
    workspace.write("target/judge/programs/1/used", "").write("target/judge/programs/2/used", "");
    Outcome::of(workspace.tool("touch").args([
        "-t",
        "200001010000",
        "target/judge/programs/1/used",
    ]))
    .exits(0);
    workspace.run("check.sh").verdict("AC");
    assert_eq!(
        ["1", "2"].map(|slot| workspace.path("target/judge/programs").join(slot).exists()),
        [false, true]
    );
}

#[test]
fn runs_at_the_same_time_do_not_disturb_each_other() {
    let workspace = with_library();
    workspace.manifest("two", "").write("crates/two/src/main.rs", "fn main() { print!(\"2\") }");
    for number in 0..30 {
        workspace.case("one", &number.to_string(), "", "1").case(
            "two",
            &number.to_string(),
            "",
            "2",
        );
    }
    let start = |line| {
        workspace.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for run in ["check.sh one two", "check.sh two one", "check.sh", "check.sh --debug"].map(start) {
        Outcome::from(run.wait_with_output().unwrap()).verdict("AC").prints("61 passed, 0 failed");
    }
    assert_eq!(names_in(&workspace.path("target/judge/programs")).len(), 4);
    assert_eq!(names_in(&workspace.path("target/submit")), ["one.rs", "two.rs"]);
}
