//! Each site's own rules, and the warnings before a paste. Every solution here passes without a site.

use script_tests::{Outcome, Workspace};

fn solution(body: &str, settings: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .problem("one", &format!("fn main() {{\n{body}\n}}"), settings)
        .case("one", "a", "", "yes");
    workspace
}

#[test]
fn a_site_fails_what_its_judge_would() {
    for (body, site, verdict, words) in [
        ("let gen = \"yes\"; print!(\"{gen}\")", "atcoder", "CE", "reserved keyword"),
        ("if !cfg!(ONLINE_JUDGE) { print!(\"yes\") }", "codeforces", "WA", "--site codeforces"),
        (
            "print!(\"{}\", option_env!(\"ONLINE_JUDGE\").unwrap_or(\"yes\"))",
            "luogu",
            "WA",
            "found \"true\"",
        ),
        #[cfg(target_os = "linux")]
        (
            "std::thread::spawn(|| print!(\"yes\")).join().unwrap()",
            "dmoj",
            "RE",
            "allows no threads",
        ),
        #[cfg(target_os = "linux")]
        (
            "std::hint::black_box(vec![0_u8; 900 << 20]); print!(\"yes\")",
            "kattis",
            "MLE",
            "256 MiB of address space",
        ),
    ] {
        let workspace = solution(body, "");
        workspace.run("check.sh").verdict("AC");
        workspace.run(&format!("check.sh --site {site}")).verdict(verdict).prints(words);
    }
    solution("fastio::run_with_stack(1 << 30, |_, out| out.line(\"yes\"))", "site = 'dmoj'")
        .run("check.sh")
        .verdict("AC");
}

#[test]
fn a_problems_own_keys_win_over_its_sites() {
    let shout = "print!(\" YES\")";
    solution(shout, "site = 'aizu'")
        .run("check.sh --site kattis")
        .exits(0)
        .tells("leaves no file to paste");
    solution(shout, "site = 'kattis'").run("check.sh").verdict("AC");
    solution(shout, "site = 'kattis'\nignore-case = false").run("check.sh").verdict("WA");
    solution(shout, "site = 'kattis'").run("check.sh --site aizu").verdict("WA");
}

#[test]
fn an_unknown_site_lists_the_known_and_a_user_can_add_one() {
    let workspace =
        solution("print!(\"{}\", if cfg!(mine) { \"yes\" } else { \"no\" })", "site = 'mine'");
    workspace.run("check.sh").exits(2).tells("no site 'mine'").tells("atcoder, codeforces");
    workspace.run("check.sh --site other").exits(2).tells("no site 'other'");
    let sites = workspace.read("scripts/sites.toml");
    let check = |entry: &str| {
        workspace.write("scripts/sites.toml", format!("{sites}[mine]\n{entry}")).run("check.sh")
    };
    check("cfgs = ['mine']").verdict("AC");
    check("cfg = 'mine'").exits(2).tells("sites.toml: [mine] cfg must be left out");
    check("judge.source-limit-kb = 0").exits(2).tells("[mine] judge source-limit-kb must be");
}

#[test]
fn the_sites_compiler_is_used_if_rustup_has_it() {
    let workspace =
        solution("print!(\"{}\", if cfg!(theirs) { \"yes\" } else { \"no\" })", "site = 'cses'");
    workspace.program("theirs", "exec rustc --cfg theirs \"$@\"");
    let check = |list: &str| {
        workspace.program(
            "bin/rustup",
            &format!("case $1 in toolchain) echo '{list}' ;; which) echo \"$PWD/theirs\" ;; esac"),
        );
        workspace.shell("PATH=$PWD/bin:$PATH scripts/check.sh")
    };
    check("1.660.0-any")
        .verdict("WA")
        .tells("cses's rustc 1.66 was not tried; to get it: rustup toolchain install 1.66");
    check("1.66.1-any (active)").verdict("AC").never_says("not tried");
}

/// The warnings of a run that passes, once it has been compiled.
fn warnings(body: &str, settings: &str) -> String {
    let Outcome { stderr, .. } =
        solution(body, settings).run("check.sh").verdict("AC").prints("paste");
    stderr.lines().filter_map(|line| line.strip_prefix("warning: ")).collect()
}

#[test]
fn what_may_fail_at_the_judge_earns_a_warning_and_a_sound_solution_none() {
    let deep = "fn deep(n: u64) -> u64 { let pad = std::hint::black_box([n; 64]); if n == 0 { 0 } else { deep(n - 1) + std::hint::black_box(pad)[0] % 2 } }
        std::hint::black_box(deep(60_000)); print!(\"yes\")";
    for (body, settings, warning) in [
        ("if std::env::args().count() > 5 { dbg!(1); } print!(\"yes\")", "", "crates/one/src/main.rs:2: dbg! is left in"),
        ("eprint!(\"{}\", \"x\".repeat(200 << 10)); print!(\"yes\")", "", "one/a wrote 200 KiB to stderr"),
        (deep, "", "more than the 8 MiB of stack that many judges give; in main, write fastio::run_with_stack("),
        ("std::hint::black_box(vec![1_u8; 54 << 20]); print!(\"yes\")", "memory-limit-mb = 64", "% of the memory limit"),
    ] {
        let told = warnings(body, settings);
        assert!(told.contains(warning), "{told}");
    }
    assert_eq!(warnings(deep, "site = 'codeforces'"), "");
    assert_eq!(warnings("// dbg!(1);\neprint!(\"dbg!\"); print!(\"yes\")", ""), "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_case_near_its_time_limit_earns_a_warning() {
    // It watches its own CPU time, so the load of the machine plays no part.
    let spin = "while std::fs::read_to_string(\"/proc/self/stat\").unwrap().split(' ').skip(13).take(2).flat_map(str::parse::<u32>).sum::<u32>() < 80 {} print!(\"yes\")";
    assert!(warnings(spin, "time-limit-ms = 1000").contains("% of the time limit"));
}
