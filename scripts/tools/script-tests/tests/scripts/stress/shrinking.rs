//! Classic mistakes, planted in shipped solutions, must shrink to tiny inputs.

use script_tests::Workspace;

/// The shrunk input for each of a few seeds.
fn shrunk(problem: &str, old: &str, new: &str) -> Vec<String> {
    let workspace = Workspace::new();
    workspace.shipped(problem).edit(&format!("crates/{problem}/src/main.rs"), old, new);
    let shrink = |seed: u32| {
        std::fs::remove_dir_all(workspace.path("io-fixtures")).unwrap();
        workspace
            .run(&format!("stress.sh {problem} --seed {seed}"))
            .verdict("WA")
            .never_says("time ran out");
        workspace.read(&format!("io-fixtures/{problem}/stress-1.in"))
    };
    (1..=4).map(shrink).collect()
}

#[test]
#[ignore = "slow"]
fn a_missing_tie_break_shrinks_to_two_meetings() {
    assert_eq!(
        shrunk("meeting-rooms", "(meeting.end, meeting.start)", "meeting.end"),
        ["2\n1 1\n0 1\n"; 4]
    );
}

#[test]
#[ignore = "slow"]
fn counting_the_empty_set_shrinks_to_one_number() {
    assert_eq!(shrunk("subset-sum", "1..1_u32", "0..1_u32"), ["1 0\n0\n"; 4]);
}

#[test]
#[ignore = "slow"]
fn taking_a_revisit_for_a_cycle_shrinks_to_a_dozen_cells() {
    for board in shrunk(
        "coin-game",
        "State::Solved(moves) => return Some(moves)",
        "State::Solved(_) => return None",
    ) {
        assert!(board.lines().skip(1).map(str::len).sum::<usize>() <= 12, "{board}");
    }
}
