//! stress.sh --full and `.gen` fixtures. Every solution here passes its sample.

use script_tests::{names_in, Workspace};

const GENERATOR: &str = "crates/total/examples/total-gen.rs";

/// A problem from the template, whose answer is `body`.
fn solved_with(body: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.run("new.sh --stress total").exits(0);
    workspace.edit("crates/total/src/main.rs", "todo!(", &format!("return {{ {body} }}; todo!("));
    workspace
        .edit(GENERATOR, "-100..=100", "1..=1_000_000_000")
        .case("total", "sample-1", "2\n3 4\n", "7\n");
    workspace
        .run("check.sh")
        .verdict("AC")
        .tells("only samples were tried")
        .tells("scripts/stress.sh --full total");
    workspace
}

#[test]
fn a_sound_solution_passes_every_shape_and_then_raises_no_alarm() {
    let workspace = solved_with("values.iter().sum()");
    let outcome =
        workspace.run("stress.sh --full total").verdict("AC").prints("6 passed, 0 failed");
    assert_eq!(outcome.never_says("warning").stdout.matches("  time [").count(), 6);
    assert_eq!(workspace.run("check.sh").verdict("AC").stderr, "");
    assert_eq!(names_in(&workspace.path("io-fixtures/total")).len(), 2);
}

#[test]
fn a_quadratic_solution_times_out_and_check_goes_on_testing_it() {
    let workspace = solved_with("(0..=values.len()).map(|end| std::hint::black_box(&values[..end]).iter().sum()).max().unwrap()");
    workspace.edit("crates/total/Cargo.toml", "= 2000", "= 150");
    workspace
        .run("stress.sh --full total")
        .verdict("TLE")
        .prints("time [##########]")
        .prints("is slowest")
        .prints("saved as io-fixtures/total/full-1.gen");
    assert!(!workspace.has("target/submit/total.rs"));
    workspace.run("check.sh").verdict("TLE").prints("total/full-1");
    workspace.edit(
        "crates/total/src/main.rs",
        "(0..=values.len())",
        "(values.len()..=values.len())",
    );
    workspace
        .run("check.sh total")
        .verdict("AC")
        .prints("limits only: it has no expected output")
        .never_says("only samples");
    workspace
        .edit(GENERATOR, "200_000", "100_000")
        .run("check.sh")
        .exits(2)
        .tells("the generator of total has changed")
        .prints("1 passed, 0 failed")
        .never_says("paste");
}

#[test]
fn an_overflow_is_caught_without_an_answer() {
    let workspace =
        solved_with("values.iter().fold(0_i32, |sum, &value| sum + value as i32).into()");
    workspace
        .run("stress.sh --full total")
        .exits(1)
        .prints("RE  total/random")
        .prints("AC  total/lowest")
        .prints("attempt to add with overflow");
    workspace.run("stress.sh --full total").prints("it is already io-fixtures/total/full-1.gen");
    workspace
        .run("check.sh")
        .verdict("RE")
        .prints("only with overflow checks on")
        .prints("crates/total/src/main.rs:");
}

#[test]
fn a_generated_case_takes_its_answer_from_a_file_or_the_brute_force() {
    let workspace = solved_with("values.iter().sum()");
    workspace.edit(GENERATOR, "200_000", "3").edit(
        "crates/total/examples/total-brute.rs",
        "todo!(",
        "return 4; todo!(",
    );
    // The checksum is FNV-1a of "3\n1 1 1\n".
    let recipe = "shape = 'lowest'\nchecksum = 'd96c745ada49770b'\n";
    let check = |recipe: &str| {
        workspace.write("io-fixtures/total/ones.gen", recipe).run("check.sh total --case ones")
    };
    check(&format!("{recipe}answer = 'brute'")).verdict("WA").prints("expected \"4\", found \"3\"");
    workspace.write("io-fixtures/total/ones.out", "3");
    check(recipe).verdict("AC").never_says("limits only");
    check("shape = 'round'").exits(2).tells("ones.gen: shape = \"round\" is not understood");
}

#[test]
fn a_generator_without_a_bound_is_told_what_to_add() {
    Workspace::new()
        .stored()
        .run("stress.sh --full meeting-rooms")
        .exits(2)
        .tells("draw.bound(10, 200_000)");
}
