//! `finish`: what follows from a problem's verdicts. Its status is `AT_FAULT` only for a failure that
//! the script has not counted yet.

use super::record::{Built, Record};
use super::rule::{explanation, verdict_line};
use super::run::run_case;
use super::session::Session;
use crate::base::console::{self, indented, say};
use crate::base::error::{Error, Result, Status, AT_FAULT, BROKEN, SUCCESS};
use crate::base::files;
use crate::base::sys::Usage;
use crate::base::workspace::shown;
use crate::build::solution;
use crate::clipboard;
use crate::judging::advice::{self, Pass};
use crate::judging::trial::Trial;
use crate::judging::verdict::Verdict;
use crate::judging::{generated, submit};
use crate::problem::{crate_of, Problem};

pub fn finish(session: &Session, name: &str, passed: usize, failed: usize) -> Result<Status> {
    if let Ok(said) = files::read_text(&session.file("compile-error")) {
        return Ok(compile_error(session, name, &said));
    } else if session.file("not-started").exists() {
        say!("--  {name}: not started; write {}", shown(&crate_of(name).join("src/main.rs")));
        return Ok(AT_FAULT);
    }
    // Whatever kept a case from its verdict has been told already.
    let Ok(built) = Built::load(session) else {
        return Ok(BROKEN);
    };
    if passed < built.case_count {
        submit::withdraw_failed(name, &built.stamp);
        built.warnings.lines().filter(|_| failed > 0).for_each(console::warn);
        return Ok(if passed + failed < built.case_count { BROKEN } else { SUCCESS });
    } else if session.options.case.is_some() {
        return Ok(SUCCESS);
    }
    let problem = session.options.load(name)?;
    let mut records: Vec<Record> =
        (0..passed).map(|index| Record::load(&session.run_folder(index))).collect::<Result<_>>()?;
    if session.options.is_debug {
        match passes_without_debug(session, &problem, &built, &mut records) {
            Ok(true) => {}
            Ok(false) => return Ok(AT_FAULT),
            Err(Error::Compile(said)) => return Ok(compile_error(session, name, &said)),
            Err(other) => return Err(other),
        }
    }
    publish(session, &problem, &built, &records).map(|()| SUCCESS)
}

fn compile_error(session: &Session, name: &str, said: &str) -> Status {
    say!("{} {name}\n{}", Verdict::CompileError.padded(session.in_colour), indented(said, 4));
    AT_FAULT
}

/// A judge has no debug assertions, so only a pass without them earns a file to paste.
fn passes_without_debug(
    session: &Session,
    problem: &Problem,
    built: &Built,
    records: &mut [Record],
) -> Result<bool> {
    let rustc = session.options.compiler(problem);
    let pasted = submit::latest(problem, session.options.prunes, &rustc)?;
    let trial = Trial::new(problem, solution::compile(problem, &pasted, &rustc)?.program)?;
    for record in records {
        generated::prepare(&mut record.case)?;
        *record = run_case(&trial, &record.case, &record.run.folder)?;
        let verdict: Verdict = record.outcome.settle(problem, &record.run)?;
        if verdict != Verdict::Accepted {
            let line: String = verdict_line(session, problem, record, verdict).unwrap_or_default();
            say!("{line}\n    It passes only with --debug, which a judge does not use.");
            say!("{}", explanation(session, problem, built, record, false)?);
            return Ok(false);
        }
        files::remove(&record.run.stdout());
    }
    Ok(true)
}

fn publish(session: &Session, problem: &Problem, built: &Built, records: &[Record]) -> Result<()> {
    let name: &str = &problem.name;
    let own_site: Option<String> = Problem::load(name).ok().and_then(|own| Some(own.site?.name));
    if let Some(own) =
        own_site.filter(|own| problem.site.as_ref().is_some_and(|site| site.name != *own))
    {
        console::warn(&format!(
            "{name} is for {own}, so a pass as another site leaves no file to paste"
        ));
        return Ok(());
    } else if !submit::publish(problem, &built.text, &built.stamp, &built.conditions)? {
        console::warn(&format!(
            "{name} has changed while it was judged, so this run leaves no file to paste"
        ));
        return Ok(());
    }
    warn_before_paste(problem, built, records);
    let paste: String = format!("paste {}", shown(&submit::path(name)));
    if session.options.is_brief() {
        let usages = || records.iter().map(|record| record.outcome.usage);
        let most = Usage {
            cpu: usages().map(|usage| usage.cpu).max().unwrap_or_default(),
            memory_bytes: usages().map(|usage| usage.memory_bytes).max().unwrap_or_default(),
        };
        let label: String =
            match records.iter().filter(|record| record.run.is_unanswered(problem)).count() {
                0 => format!("{name} ({} cases)", records.len()),
                unanswered => {
                    format!("{name} ({} cases, {unanswered} on limits only)", records.len())
                }
            };
        say!("{}  {paste}", Verdict::Accepted.line(&label, most, session.in_colour));
    } else {
        say!("{paste} (edition {}, {} bytes)", built.edition, built.text.len());
    }
    if session.options.copies {
        clipboard::copy(name, &built.text)?;
    }
    Ok(())
}

fn warn_before_paste(problem: &Problem, built: &Built, records: &[Record]) {
    let passes = records.iter().map(|record| Pass {
        name: record.case.name(),
        outcome: &record.outcome,
        stderr_bytes: files::size(&record.run.stderr()),
    });
    let passes: Vec<Pass> = passes.collect();
    let mut lines: Vec<String> = advice::on_source(&built.text, &built.map).into_iter().collect();
    lines.extend(advice::on_runs(problem, &passes));
    lines.extend(advice::on_samples(problem, &passes, &built.stamp));
    lines.iter().for_each(|line| console::warn(line));
}
