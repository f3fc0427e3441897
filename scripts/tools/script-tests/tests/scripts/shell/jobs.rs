//! Cases side by side.

use script_tests::Workspace;

/// Marks itself in a folder for a while, and prints whether it met another mark there. With `shy`,
/// meeting one makes it hang, as a crowded machine would.
const NEIGHBOUR: &str = r#"use std::{fs, thread::sleep, time::Duration};
fn main() {
    let order = std::io::read_to_string(std::io::stdin()).unwrap();
    let room = std::env::temp_dir().join("../room");
    let mark = room.join(std::process::id().to_string());
    fs::write(&mark, "").unwrap();
    let patience = if order == "meet" { 6000 } else { 30 };
    let has_met = (0..patience).any(|_| { sleep(Duration::from_millis(10)); fs::read_dir(&room).unwrap().count() > 1 });
    if order != "meet" { sleep(Duration::from_millis(50)); fs::remove_file(mark).unwrap() }
    while has_met && order == "shy" { std::hint::black_box(0); }
    print!("{has_met}");
}"#;

fn two_cases(order: &str, answer: &str, settings: &str) -> Workspace {
    let workspace = Workspace::new();
    std::fs::create_dir(workspace.path("room")).unwrap();
    workspace
        .problem("two", NEIGHBOUR, settings)
        .case("two", "a", order, answer)
        .case("two", "b", order, answer);
    workspace
}

#[test]
fn cases_run_at_once_unless_told_not_to_or_memory_is_short() {
    two_cases("meet", "true", "time-limit-ms = 60000").run("check.sh --jobs 2").verdict("AC");
    two_cases("look", "false", "").run("check.sh --jobs 1").verdict("AC");
    let outcome = two_cases("look", "false", "memory-limit-mb = 9999999").run("check.sh --jobs 2");
    outcome.verdict("AC").tells("room for 1 of 2 jobs");
}

#[test]
fn a_time_out_beside_a_neighbour_is_tried_again_alone() {
    two_cases("shy", "false", "time-limit-ms = 200").run("check.sh --jobs 2").verdict("AC");
}
