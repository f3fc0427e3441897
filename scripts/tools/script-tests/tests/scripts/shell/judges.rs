//! Checkers and interactors.

use script_tests::{Workspace, ECHO};

/// Accepts any multiple of the answer, and ends in whatever way the input names.
const CHECKER: &str = r#"fn main() {
    let files: Vec<String> = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let number = |at: usize| files[at].trim().parse::<u32>().unwrap();
    match files[0].trim() {
        "abort" => std::process::abort(),
        "two" => std::process::exit(2),
        "three" => { eprintln!("bad answer file"); std::process::exit(3) }
        _ if number(1) % number(2) != 0 => { eprintln!("no multiple"); std::process::exit(1) }
        _ => {}
    }
}"#;

fn with_checker() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .problem("any", ECHO, "checker = \"any-checker\"")
        .write("crates/any/examples/any-checker.rs", CHECKER);
    workspace
}

#[test]
fn a_checker_rules_by_testlibs_convention() {
    let workspace = with_checker();
    let check = |input: &str| workspace.case("any", "one", input, "3").run("check.sh");
    check("6").verdict("AC");
    check("\u{feff}6").verdict("AC");
    check("7").verdict("WA").prints("The checker says: no multiple");
    check("two").verdict("WA").prints("format");
    for (input, cause) in
        [("three", "bad answer file"), ("abort", "SIGABRT"), ("x", "any-checker.rs:3")]
    {
        check(input).exits(2).tells("the checker of any").tells(cause).never_says("WA");
    }
    workspace.write("crates/any/examples/any-checker.rs", "fn main() { x }");
    check("6").exits(2).tells("checker of any cannot be built").never_says("CE");
}

#[test]
fn stress_asks_the_checker_too() {
    let workspace = with_checker();
    workspace.write("crates/any/examples/any-brute.rs", "fn main() { print!(\"3\") }");
    let stress = |value: &str| {
        let generator = format!("fn main() {{ draw::run(|draw| println!(\"{{}}\", {value})) }}");
        workspace
            .write("crates/any/examples/any-gen.rs", generator)
            .run("stress.sh any --seed 1 --cases 30")
    };
    stress("3 * draw.int(0..=99)").verdict("AC");
    stress("draw.int(0..=99)").verdict("WA").prints("input:\n      1\n").prints("no multiple");
    stress("draw.choice(&[\"three\"])").exits(2).tells("the checker of any").never_says("WA");
}

const SOLUTION: &str = "crates/guess/src/main.rs";
const INTERACTOR: &str = "crates/guess/examples/guess-interactor.rs";

fn guess_with(file: &str, old: &str, new: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.stored().edit(
        "crates/guess/Cargo.toml",
        "time-limit-ms = 1000",
        "time-limit-ms = 300\noutput-limit-mb = 1",
    );
    workspace.edit(file, old, new);
    workspace
}

#[test]
fn an_interactive_failure_is_put_down_to_its_first_cause() {
    for (old, new, verdict, words) in [
        ("out.flush();", "", "TLE", "Deadlock"),
        ("out.line(guess);", "while !input.has_token() { out.line(guess) }", "TLE", "Deadlock"),
        ("(low + high) / 2", "low", "WA", "solution:   10\n      interactor: higher"),
        ("out.line(guess);", "out.line(\"?\");", "WA", "\"?\" is not in 1..=1000"),
        ("_ => return,", "_ => return out.line(1),", "WA", "went on after"),
        ("out.line(guess);", "assert!(guess == 500); out.line(guess);", "RE", "guess/src/main.rs:"),
        ("out.flush();", "loop { std::hint::black_box(0); }", "TLE", "CPU time"),
        ("out.flush();", "std::thread::sleep(std::time::Duration::MAX);", "TLE", "asleep"),
        ("out.flush();", "loop { out.print(\"       \"); }", "OLE", "1 MiB"),
    ] {
        let workspace = guess_with(SOLUTION, old, new);
        let outcome =
            workspace.run("check.sh guess --case forty-two").verdict(verdict).prints(words);
        assert!(!outcome.stdout.contains("the end of the input"));
        assert_eq!(outcome.stdout.contains("flush"), words == "Deadlock");
        workspace.assert_tidy();
    }
}

#[test]
fn a_broken_interactor_is_not_the_solutions_fault() {
    for (new, cause) in [
        ("panic!(\"oops\")", "oops"),
        ("std::process::exit(3)", "exit status 3"),
        ("std::thread::sleep(std::time::Duration::MAX)", "hung"),
    ] {
        let workspace = guess_with(INTERACTOR, "println!(\"lower\")", new);
        workspace
            .run("check.sh guess --case forty-two")
            .exits(2)
            .tells("the interactor of guess")
            .tells(cause)
            .prints("0 failed");
        workspace.assert_tidy();
    }
}

#[test]
fn stress_shrinks_an_interactive_failure_without_a_brute_force() {
    let workspace = guess_with(SOLUTION, "(low + high) / 2", "low");
    workspace.run("stress.sh guess --seed 1").verdict("WA").prints("the conversation ends with");
    assert_eq!(workspace.read("io-fixtures/guess/stress-1.in"), "11\n");
    workspace.run("check.sh guess --case stress-1").verdict("WA");
}

#[test]
#[cfg(target_os = "linux")]
fn an_interactors_own_work_does_not_count_towards_the_deadline() {
    // Longer than the deadline of 1.6 s.
    let work = "{ let start = std::time::Instant::now(); while start.elapsed().as_millis() < 1900 {} println!(\"correct\") }";
    guess_with(INTERACTOR, "println!(\"correct\")", work)
        .run("check.sh guess --case first-guess")
        .verdict("AC");
}

#[test]
fn a_rejection_and_a_crash_always_get_the_same_verdict_and_both_messages() {
    for (new, verdict, objection) in [
        ("println!(\"bad\"); panic!(\"oops\");", "WA", "is not in 1..=1000"),
        ("panic!(\"oops\");", "RE", "it ended before"),
    ] {
        let workspace = guess_with(SOLUTION, "out.line(guess);", new);
        for number in 0..if verdict == "WA" { 60 } else { 4 } {
            workspace.write(&format!("io-fixtures/guess/{number}.in"), "7");
        }
        workspace
            .run("check.sh guess")
            .verdict(verdict)
            .prints(objection)
            .prints("The solution panicked")
            .prints("oops");
    }
}

#[test]
fn what_an_interactor_passes_on_is_compared_with_the_answer() {
    let workspace = Workspace::new();
    let relay = "fn main() { std::fs::write(std::env::args().nth(2).unwrap(), std::io::read_to_string(std::io::stdin()).unwrap()).unwrap() }";
    workspace
        .problem("five", "fn main() { println!(\"5\") }", "interactor = 'relay'")
        .write("crates/five/examples/relay.rs", relay);
    workspace.case("five", "one", "", "5").run("check.sh").verdict("AC");
    workspace.case("five", "one", "", "6").run("check.sh").verdict("WA").prints("expected \"6\"");
    workspace
        .write("crates/five/src/main.rs", "fn main() {}")
        .run("check.sh")
        .verdict("WA")
        .prints("wrote to OUTPUT");
}
