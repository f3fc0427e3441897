//! Making problems of what the Competitive Companion browser extension sends.

use super::listen::listen;
use super::task::Task;
use crate::blueprint::Blueprint;
use crate::manifest::{quoted, Entry};
use crate::names;
use crate::template::Template;
use judge::base::console::say;
use judge::base::error::{Error, Result, Status, SUCCESS};
use judge::base::signals;
use judge::base::staging::{Contents, Scratch};
use judge::base::workspace::{command_line, in_root, shown};
use judge::build::helper::Helper;
use judge::problem::cases::{self, Draft};
use judge::problem::contest::{self, ORIGIN};
use judge::problem::places::{crate_of, fixtures_of};
use std::collections::HashMap;
use std::time::Duration;

/// Imports until it is stopped, or with `is_once` until one batch is complete.
pub fn receive(port: u16, is_once: bool, template: &Template) -> Result<Status> {
    // The extension never sends twice, so a broken template has to show before it sends at all.
    Blueprint::named("trial").draft(template, &Scratch::within(&in_root(""))?.join("crate"))?;
    let (port, tasks) = listen(port)?;
    say!("listening on localhost port {port}; click Competitive Companion's button (Ctrl-C stops)");
    let mut batches: HashMap<String, u64> = HashMap::new();
    let (mut status, mut is_done): (Status, bool) = (SUCCESS, false);
    loop {
        signals::check()?;
        // What has been answered already is still imported after the batch is complete.
        let task: Task =
            match tasks.recv_timeout(if is_done { Duration::ZERO } else { signals::POLL }) {
                Ok(task) => task,
                Err(_) if is_done => return Ok(status),
                Err(_) => continue,
            };
        let arrived: &mut u64 = batches.entry(task.batch_id.clone()).or_default();
        match import(&task, *arrived % task.batch_size, template) {
            Err(Error::Broken(reason)) => {
                status =
                    Error::Broken(format!("{} was not imported: {reason}", task.title)).report()
            }
            outcome => outcome?,
        }
        *arrived += 1;
        is_done |= is_once && *arrived >= task.batch_size;
    }
}

fn import(task: &Task, position: u64, template: &Template) -> Result<()> {
    match crate::origin::imported_before(&task.title, &task.url)? {
        Some(name) => add_examples(task, &name)?,
        None => create(task, position, template)?,
    }
    task.warnings.iter().for_each(|warning| say!("  warning: {warning}"));
    if !task.contest.is_empty() {
        remember(&task.contest)?;
    }
    Ok(())
}

/// The examples of an interactive problem are conversations, not cases, and are kept as text.
fn drafts(task: &Task) -> impl Iterator<Item = Draft> + '_ {
    let text = |text: &str| Contents::Bytes(text.into());
    task.examples.iter().map(move |(input, output)| match task.is_interactive {
        true => {
            vec![("txt", text(&format!("The judge says:\n{input}The solution says:\n{output}")))]
        }
        false => vec![("in", text(input)), ("out", text(output))],
    })
}

fn create(task: &Task, position: u64, template: &Template) -> Result<()> {
    let name: String = names::free(&names::suggested(&task.title, &task.class, &task.url));
    let mut blueprint = Blueprint {
        title: task.title.clone(),
        url: task.url.clone(),
        input_file: task.input_file.clone().filter(|_| !task.is_interactive),
        output_file: task.output_file.clone().filter(|_| !task.is_interactive),
        entries: vec![
            Entry::judge("time-limit-ms", task.time_ms),
            Entry::judge("memory-limit-mb", task.memory_mb),
        ],
        helpers: task.is_interactive.then_some(Helper::Interactor).into_iter().collect(),
        ..Blueprint::named(&name)
    };
    if let Some(site) = crate::link::site_of(&task.url)? {
        blueprint.entries.push(Entry::judge("site", quoted(&site.name)));
        // Where the site has several editions, the template's choice stands.
        if let [edition] = site.editions.as_slice() {
            blueprint.entries.push(Entry {
                table: &["package"],
                key: "edition",
                value: quoted(edition),
            });
        }
    }
    if !task.contest.is_empty() {
        let known = [("contest", Some(task.contest.clone())), ("letter", task.letter(position))];
        blueprint.entries.extend(
            known.into_iter().filter_map(|(key, text)| {
                Some(Entry { table: &ORIGIN, key, value: quoted(&text?) })
            }),
        );
    }
    for (number, draft) in (1..).zip(drafts(task)) {
        blueprint.fixtures.extend(
            draft.into_iter().map(|(kind, contents)| (format!("sample-{number}.{kind}"), contents)),
        );
    }
    blueprint.create(template)?;
    let (count, main) = (task.examples.len(), shown(&crate_of(&name).join("src/main.rs")));
    say!(
        "created {name}: {} (examples: {count}, {} ms, {} MB)",
        task.title,
        task.time_ms,
        task.memory_mb
    );
    say!("  solve it in {main}, then run {}", command_line("check.sh", &[&name]));
    if task.is_interactive {
        say!(
            "  it is interactive: fill in examples/{name}-interactor.rs, and give it cases as \
             .in files"
        );
    } else if count == 0 {
        say!(
            "  the page has no example: write one in {} and sample-1.out",
            shown(&fixtures_of(&name).join("sample-1.in"))
        );
    }
    for (verb, file) in [("reads", &blueprint.input_file), ("writes", &blueprint.output_file)] {
        file.iter().for_each(|file| say!("  the solution {verb} the file {file}"));
    }
    Ok(())
}

/// Examples are known by what they hold, since a page may put them in another order.
fn add_examples(task: &Task, name: &str) -> Result<()> {
    say!("{name} was imported before; its code is left as it is");
    let (folder, mut added) = (fixtures_of(name), 0);
    for draft in drafts(task) {
        if cases::find(&folder, &draft)?.is_some() {
            continue;
        }
        match cases::find(&folder, &draft[..1])? {
            Some(case) => say!(
                "  {} differs from the page's, and is left as it is",
                shown(&folder.join(case))
            ),
            None => added += cases::add(&folder, "sample", draft).map(|_| 1)?,
        }
    }
    if added > 0 {
        say!("  examples added: {added}");
    }
    Ok(())
}

fn remember(contest: &str) -> Result<()> {
    let file = judge::base::workspace::in_root(contest::LAST);
    judge::base::staging::replace(&file, format!("{contest}\n").as_bytes())
}
