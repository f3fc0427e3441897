//! The scripts against bare shell commands, in wall-clock time, in a workspace of their own.

use crate::measuring::{build, run, Bench};
use judge::base::console::say;
use judge::base::error::{fail, Result};
use judge::base::files::{self, About};
use judge::base::signals;
use judge::base::staging::Contents;
use judge::base::workspace::{in_root, in_target};
use judge::runner::job::NOTHING;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// Each is run by a shell in the workspace, with `$ROOT` for the project. They lay out its problems.
const COPY: &str = r#"mkdir crates io-fixtures target target/judge && ln -s "$TOOLS" target/judge/tools &&
    cp -R "$ROOT/Cargo.toml" "$ROOT/scripts" . && cp -R "$ROOT/crates/fastio" crates/"#;
const CHECK_LOOP: &str = r#"for input in io-fixtures/sum/*.in; do
    ./solution <"$input" >loop && cmp -s loop "${input%.in}.out" || exit; done"#;
const STRESS_LOOP: &str = r#"i=0; while [ $((i += 1)) -le 500 ]; do ./gen 1 "$i" >loop.in &&
    ./solution <loop.in >loop.out && ./solution <loop.in >loop && cmp -s loop loop.out || exit; done"#;
const SUM: &str = "fn main() { fastio::run(|input, out| { let (a, b): (i64, i64) = \
    input.read(); out.line(a + b) }) }\n";
const PAIR: &str =
    "fn main() { draw::run(|draw| println!(\"{} {}\", draw.int(0..=99), draw.int(0..=99))) }";
const SLOW: &str = "fn main() { for turn in 0..1_000_000_000_u64 { std::hint::black_box(turn); } }";
const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
const TRIVIAL_CASES: usize = 200;
const SLOW_CASES: usize = 8;
const CROWD: usize = 500;

/// The settings, the workload that is expected, and how the output differs from it throughout.
/// Besides, the last token of each output is wrong.
type Respelling = fn(&str) -> String;
const COMPARISONS: [(&str, &str, Respelling); 6] = [
    ("compare = \"exact\"", "w2", str::to_string),
    ("compare = \"lines\"", "w2", |text| text.replace('\n', " \r\n")),
    ("compare = \"tokens\"", "one-digit", |text| text.replace(' ', "\n")),
    ("ignore-case = true", "words", str::to_uppercase),
    ("tolerance = 1e-6", "read-floats", |text| text.replace(' ', "1 ")),
    ("compare = \"lines\"", "one-digit", |text| text.replace(' ', "\t")),
];

impl Bench<'_> {
    /// The seconds that `script` takes in `workspace`. It must succeed.
    fn shell(&self, workspace: &str, script: &str) -> Result<f64> {
        let folder = self.work.join(workspace);
        files::make_folder(&folder)?;
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script])
            .current_dir(&folder)
            .env_remove("CARGO_TARGET_DIR")
            .env("TMPDIR", self.work);
        shell.env("ROOT", in_root("")).env("TOOLS", in_target("judge/tools")).env("LC_ALL", "C");
        let started = Instant::now();
        let output = signals::output(&mut shell).about(&folder)?;
        if !output.status.success() {
            fail!(
                "{script} failed:\n{}",
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
            );
        }
        Ok(started.elapsed().as_secs_f64())
    }

    fn problem(
        &self,
        workspace: &str,
        name: &str,
        source: &str,
        settings: &str,
        cases: &[(&str, &str)],
    ) -> Result<()> {
        let write = |path: String, text: &str| {
            Contents::Bytes(text.into()).write_to(&self.work.join(workspace).join(path))
        };
        let libraries = "[dependencies]\nfastio.workspace = true\ndraw.workspace = true";
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \
             \"2021\"\n{libraries}\n[package.metadata.judge]\n{settings}\n"
        );
        write(format!("crates/{name}/Cargo.toml"), &manifest)?;
        write(format!("crates/{name}/src/main.rs"), source)?;
        for (number, (input, output)) in cases.iter().enumerate() {
            write(format!("io-fixtures/{name}/{number}.in"), input)?;
            write(format!("io-fixtures/{name}/{number}.out"), output)?;
        }
        Ok(())
    }

    /// Prints the time of one script over that of another. Each is a workspace and a command.
    fn ratio(&self, label: &str, [first, second]: [(&str, &str); 2]) -> Result<()> {
        let mut round = || Ok(vec![self.shell(first.0, first.1)?, self.shell(second.0, second.1)?]);
        // This one fills the caches.
        round()?;
        let times = self.medians(label.split(',').next().unwrap_or(label), &mut round)?;
        say!("{label:<72} {:.2} ({:.0} ms)", times[0] / times[1], times[0] * 1000.0);
        Ok(())
    }
}

pub fn measure(bench: &Bench) -> Result<()> {
    for workspace in ["alone", "crowded"] {
        bench.shell(workspace, COPY)?;
        bench.problem(workspace, "sum", SUM, "", &[("1 2\n", "3\n"); TRIVIAL_CASES])?;
    }
    (1..CROWD).try_for_each(|number| {
        bench.problem("crowded", &format!("other-{number}"), SUM, "", &[("1 2\n", "3\n")])
    })?;
    bench.problem("alone", "slow", SLOW, "", &[("", ""); SLOW_CASES])?;
    bench.problem("alone", "gen", PAIR, "", &[])?;
    files::make_folder(&bench.work.join("alone/crates/sum/examples"))?;
    files::write(&bench.work.join("alone/crates/sum/examples/sum-gen.rs"), PAIR)?;
    files::write(&bench.work.join("alone/crates/sum/examples/sum-brute.rs"), SUM)?;
    let compile = |problem: &str, program: &str| {
        format!("scripts/bundle.sh {problem} >{program}.rs && rustc -O --edition 2021 {program}.rs")
    };
    bench
        .shell("alone", &compile("sum", "solution"))
        .and(bench.shell("alone", &compile("gen", "gen")))?;
    let check = ("alone", "scripts/check.sh sum");
    let stress = ("alone", "scripts/stress.sh --seed 1 --cases 500 sum");
    say!("\nWall-clock time");
    bench.ratio(
        "check.sh on 200 trivial cases, over a loop of the program and cmp",
        [check, ("alone", CHECK_LOOP)],
    )?;
    bench.ratio(
        "the same among 500 problems, over the problem alone",
        [("crowded", check.1), check],
    )?;
    let slow =
        [("alone", "scripts/check.sh slow --jobs 1"), ("alone", "scripts/check.sh slow --jobs 2")];
    bench.ratio("8 slow cases with --jobs 1, over --jobs 2", slow)?;
    bench.ratio(
        "stress.sh on 500 cases, over a loop of the three programs and cmp",
        [stress, ("alone", STRESS_LOOP)],
    )
}

pub fn measure_comparing(bench: &Bench) -> Result<()> {
    let workloads = build(None, std::convert::identity)?;
    bench.shell("alone", COPY)?;
    say!(
        "\nA whole check.sh that explains a WA at the end of a large output, over wc -w on \
         both files"
    );
    for (settings, workload, respelt) in COMPARISONS {
        let job = bench.job(&workloads, &[workload]);
        run(&job, Path::new(NOTHING))?;
        let expected = files::read_text(&job.stdout())?;
        bench.problem(
            "alone",
            "echo",
            ECHO,
            settings,
            &[(&(respelt(&expected) + "1\n"), &(expected + "2\n"))],
        )?;
        let check = ("alone", "scripts/check.sh echo | grep -q 'line [0-9]*, token'");
        bench.ratio(
            &format!("{settings}, on {workload}"),
            [check, ("alone", "wc -w io-fixtures/echo/*")],
        )?;
    }
    Ok(())
}

pub fn measure_editing(bench: &Bench) -> Result<()> {
    bench.shell("alone", COPY)?;
    bench.problem("alone", "sum", SUM, "", &[("1 2\n", "3\n"); 3])?;
    bench.problem(
        "alone",
        "plain",
        &files::read_text(&in_root("scripts/templates/plain/src/main.rs"))?,
        "",
        &[],
    )?;
    bench.shell("alone", "scripts/bundle.sh plain >plain.rs")?;
    let edit = ("alone", "echo // >>crates/sum/src/main.rs && scripts/check.sh sum");
    let rustc = ("alone", "rustc -O --edition 2021 target/submit/sum.rs");
    say!("\nWall-clock time of A + B");
    bench.ratio("from an edit to its verdict, over rustc -O on the pasted file", [edit, rustc])?;
    bench.ratio(
        "rustc -O on the pasted file, over the same on the plain template",
        [rustc, ("alone", "rustc -O --edition 2021 plain.rs")],
    )
}
