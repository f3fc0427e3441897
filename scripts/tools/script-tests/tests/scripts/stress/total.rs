//! A problem for the tests of larger inputs: add up the values of each of several tests.

use script_tests::Workspace;

pub const GENERATOR: &str = "crates/total/examples/total-gen.rs";
pub const SOUND: &str = "values.iter().sum::<i64>()";

/// Its sizes share one bound, so that no test is large while there are many.
const GENERATES: &str = "fn main() { draw::run(|draw| {
    let tests = draw.size(1..=draw.bound(2, 100));
    let top = draw.bound(9, 10_000_000);
    for _ in 0..tests {
        let count = draw.size(1..=draw.bound(5, 2000 / tests));
        println!(\"{}\", draw::joined(draw.list(count, |draw| draw.int(1..=top))));
    }
}) }";

/// A program that prints `answer` for the `values` of each line. That is its third line.
pub fn program(answer: &str) -> String {
    format!(
        "fn main() {{ for line in std::io::stdin().lines().map(Result::unwrap) {{
            let values: Vec<i64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
            println!(\"{{}}\", {answer});
        }} }}"
    )
}

pub fn solved_with(answer: &str, judge: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.problem("total", &program(answer), judge).write(GENERATOR, GENERATES);
    workspace.case("total", "sample-1", "3 4\n", "7\n");
    workspace
}

pub fn add_brute(workspace: &Workspace, answer: &str) {
    workspace.write("crates/total/examples/total-brute.rs", program(answer));
}
