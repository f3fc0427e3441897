//! `run.sh`: the pasted file under its limits, on any input, with its output shown as it comes.

use crate::base::arguments::Arguments;
use crate::base::error::{fail, Error, Result, Status, AT_FAULT, SUCCESS};
use crate::base::files::{self, About, Scratch, MIB};
use crate::base::workspace::{as_typed, wrong_call};
use crate::base::{console, stop};
use crate::build::rustc::Rustc;
use crate::build::{solution, Program};
use crate::judging::run::Run;
use crate::judging::verdict::{mebibytes, milliseconds};
use crate::judging::{fault, submit, trial};
use crate::problem::{encoding, find, Problem};
use crate::runner::job::{create, Job, Report};
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread;

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let is_debug: bool = arguments.flag("--debug");
    let (name, file): (String, Option<PathBuf>) = match arguments.rest()?.as_slice() {
        [name] => (name.clone(), None),
        [name, file] => (name.clone(), Some(as_typed(file))),
        _ => return Err(wrong_call("name a problem, and at most one file")),
    };
    let problem = Problem::load(&find::by_argument(&name)?)?;
    let work = Scratch::new()?;
    let input: Option<PathBuf> = file.map(|file| readable(&file, &work)).transpose()?;

    let of_judge = Rustc::of_site(&problem, true);
    of_judge.tell_if_untried();
    let rustc: Rustc = if is_debug { of_judge.with_checks() } else { of_judge };
    let pasted = submit::latest(&problem, true, &rustc)?;
    let program: Program = solution::compile(&problem, &pasted, &rustc)
        .inspect_err(|error| {
            if matches!(error, Error::Compile(_)) {
                submit::withdraw(&problem.name)
            }
        })?
        .program;
    let job: Job = trial::job_of_solution(&problem, &program, &work);
    if input.is_none() && io::stdin().is_terminal() {
        let what: &str =
            if problem.settings.interactor.is_some() { "the judge's replies" } else { "the input" };
        console::note(&format!("type {what}; Ctrl-D ends it"));
    }
    let (report, missing) = execute(&problem, &job, input)?;
    let usage: String = format!(
        "{} ms, {:.1} MiB",
        milliseconds(report.ending.usage),
        mebibytes(report.ending.usage)
    );
    let fault: Option<String> = fault::of(&job, &report)
        .map(|fault| format!("{}: the solution {}.", fault.verdict.name(), fault.text));
    console::note(&usage);
    let Some(fault) = fault.or(missing) else {
        return Ok(SUCCESS);
    };
    console::note(&fault);
    if submit::path(&problem.name).exists() {
        submit::withdraw_failed(&problem.name, &pasted.stamp);
        console::note(
            "Its file to paste is withdrawn; if the input was at fault, check.sh brings it back.",
        );
    }
    Ok(AT_FAULT)
}

/// The file as `check.sh` would give it. A pipe can be read only once, so it stays as it is.
fn readable(file: &Path, work: &Path) -> Result<PathBuf> {
    match file.metadata().about(file)? {
        found if found.is_dir() => fail!("{} is a folder, not an input", file.display()),
        found if found.is_file() => encoding::cleaned(file, &work.join(".input")),
        _ => Ok(file.into()),
    }
}

/// Runs it on the file `input`, or else on stdin. It also tells if the output file is missing.
fn execute(
    problem: &Problem,
    job: &Job,
    mut input: Option<PathBuf>,
) -> Result<(Report, Option<String>)> {
    if input.is_none() && problem.settings.input_file.is_some() {
        input = Some(save_stdin(job.folder.join(".input"))?);
    }
    let run =
        Run { folder: job.folder.into(), input: input.clone().unwrap_or_default(), answer: None };
    let stdin: Stdio = match &input {
        Some(file) => File::open(run.offer_input(problem)?).about(file)?.into(),
        None => Stdio::piped(),
    };
    // Whoever types or pipes the input may take their time.
    let deadline = input.filter(|file| file.is_file()).map(|_| job.deadline());
    let mut supervisor = job.start([stdin, Stdio::piped(), Stdio::piped()], deadline)?;
    if let Some(mut pipe) = supervisor.0.stdin.take() {
        // The solution is in a process group that may not read the terminal itself.
        thread::spawn(move || {
            pass_on(&mut io::stdin(), &mut |bytes| pipe.write_all(bytes).is_ok())
        });
    }
    let (mut stdout, stderr) =
        supervisor.0.stdout.take().zip(supervisor.0.stderr.take()).expect("both are piped");
    let (limit, log): (u64, File) = (job.limits.output_mb * MIB + 1, create(&job.stderr())?);
    let mut stdout_bytes: u64 = thread::scope(|scope| {
        scope.spawn(|| show_stderr(stderr.take(limit), log, job.program));
        let shown: u64 = show(&mut (&mut stdout).take(limit));
        drop(stdout);
        shown
    });
    let ending = job.wait(supervisor)?;
    let missing: Option<String> = run.collect_output(problem)?;
    if let Ok(mut written) = File::open(run.stdout()) {
        show(&mut written);
        stdout_bytes = stdout_bytes.max(files::size(&run.stdout()));
    }
    Ok((Report { ending, stdout_bytes }, missing))
}

/// In a thread, so that Ctrl-C is heeded while it waits.
fn save_stdin(path: PathBuf) -> Result<PathBuf> {
    let mut file: File = create(&path)?;
    let saving = thread::spawn(move || io::copy(&mut io::stdin(), &mut file));
    while !saving.is_finished() {
        stop::check()?;
        thread::sleep(stop::POLL);
    }
    saving.join().expect("copying does not panic").about(&path).map(|_| path)
}

fn show(output: &mut dyn Read) -> u64 {
    pass_on(output, &mut |bytes| {
        console::print(bytes);
        true
    })
}

/// Hands each piece to `take` as it arrives, while that wants more, and counts the bytes.
fn pass_on(from: &mut dyn Read, take: &mut dyn FnMut(&[u8]) -> bool) -> u64 {
    let (mut buffer, mut total): (Vec<u8>, u64) = (vec![0; 1 << 16], 0);
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        total += count as u64;
        if !take(&buffer[..count]) {
            break;
        }
    }
    total
}

/// Line by line, with the user's own files in place of the pasted one.
fn show_stderr(stderr: impl Read, mut log: File, program: &Program) {
    for line in BufReader::new(stderr).split(b'\n').map_while(io::Result::ok) {
        let _only_names_the_fault = log.write_all(&[&line[..], b"\n"].concat());
        let text: String = program.map.rewrite(&String::from_utf8_lossy(&line));
        if !text.starts_with("note: run with `RUST_BACKTRACE") {
            console::note(&text);
        }
    }
}
