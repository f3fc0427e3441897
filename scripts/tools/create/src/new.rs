//! `new.sh`.

use crate::blueprint::Blueprint;
use crate::template::Template;
use crate::{manifest, names};
use judge::base::arguments::Arguments;
use judge::base::console::say;
use judge::base::error::{fail, Error, Result, Status, SUCCESS};
use judge::base::files;
use judge::base::workspace::{command_line, shown, wrong_call};
use judge::build::helper::Helper;
use judge::problem::places::{crate_of, fixtures_of};
use judge::problem::{find, Problem};

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let template: Option<String> = arguments.value("--template")?;
    let (adds, practises) = (arguments.flag("--add"), arguments.flag("--practice"));
    let helpers: Vec<Helper> = wanted_helpers(&mut arguments);
    let names: Vec<String> = arguments.rest()?;
    if names.is_empty() {
        return Err(wrong_call("give the new problem a name, such as two-sum"));
    } else if adds && helpers.is_empty() {
        return Err(wrong_call("--add needs --stress, --checker or --interactor"));
    } else if practises && !helpers.is_empty() {
        return Err(wrong_call("--practice uses the original's helpers, so it takes no others"));
    }
    let template = Template::chosen(template)?;
    if practises {
        let originals: Vec<String> =
            names.iter().map(|name| find::by_argument(name)).collect::<Result<_>>()?;
        originals.iter().try_for_each(|original| {
            practise(&Problem::load(original, None, &::manifest::Sources::default())?, &template)
        })?;
    } else if adds {
        let problems: Vec<String> =
            names.iter().map(|name| find::by_argument(name)).collect::<Result<_>>()?;
        problems.iter().try_for_each(|name| add(name, &template, &helpers))?;
    } else {
        require_free(&names, !helpers.is_empty())?;
        names.iter().try_for_each(|name| create(name, &template, &helpers))?;
    }
    Ok(SUCCESS)
}

fn wanted_helpers(arguments: &mut Arguments) -> Vec<Helper> {
    let [stress, checker, interactor] =
        ["--stress", "--checker", "--interactor"].map(|flag| arguments.flag(flag));
    // An interactor judges by itself.
    let wishes = [
        (stress, Helper::Generator),
        (stress && !interactor, Helper::Brute),
        (checker, Helper::Checker),
        (interactor, Helper::Interactor),
    ];
    wishes.into_iter().filter_map(|(is_wanted, helper)| is_wanted.then_some(helper)).collect()
}

/// Checks all names before anything is created.
fn require_free(names: &[String], has_helpers: bool) -> Result<()> {
    for (index, name) in names.iter().enumerate() {
        if let Some(objection) = names::objection(name) {
            let hint: &str = if has_helpers && judge::problem::places::is_problem(name) {
                "\nTo add to that problem, pass --add."
            } else {
                ""
            };
            fail!(
                "the name '{name}' {objection}; '{}' would work{hint}",
                names::free(&names::slug(name))
            );
        } else if names[..index].iter().any(|earlier| names::are_alike(earlier, name)) {
            fail!("the name '{name}' is given twice");
        }
    }
    Ok(())
}

fn create(name: &str, template: &Template, helpers: &[Helper]) -> Result<()> {
    Blueprint { helpers: helpers.into(), ..Blueprint::named(name) }.create(template)?;
    say!("created {}. Next:", shown(&crate_of(name)));
    say!("  write the solution in {}", shown(&crate_of(name).join("src/main.rs")));
    let sample: String = shown(&fixtures_of(name).join("sample-1.in"));
    if helpers.contains(&Helper::Interactor) {
        say!("  put a case for the interactor in {sample}");
    } else {
        say!("  put an example in {sample} and sample-1.out");
    }
    for file in helpers.iter().filter_map(|helper| {
        helper.usual_source(&Problem::without_settings(name, &::manifest::Sources::default()).ok()?)
    }) {
        say!("  fill in {}", shown(&file));
    }
    say!("  run {}", command_line("check.sh", &[name]));
    suggest_stress(name, helpers);
    Ok(())
}

fn practise(original: &Problem, template: &Template) -> Result<()> {
    let (name, settings) = (format!("{}-practice", original.name), &original.settings);
    let main: String = shown(&crate_of(&name).join("src/main.rs"));
    if judge::problem::places::is_problem(&name) {
        fail!(
            "{name} exists already, and is left as it is; go on in {main}, or remove its two \
             folders to start again"
        );
    } else if let Some(objection) = names::objection(&name) {
        fail!("the name '{name}' {objection}");
    }
    let blueprint = Blueprint {
        original: Some((original.name.clone(), settings.interactor.is_some())),
        input_file: settings.input_file.clone(),
        output_file: settings.output_file.clone(),
        ..Blueprint::named(&name)
    };
    blueprint.create(template)?;
    say!("created {}. Next:", shown(&crate_of(&name)));
    let statement = original
        .lineage()
        .map(|holder| holder.folder().join("README.md"))
        .find(|file| file.is_file());
    statement.iter().for_each(|file| say!("  read the statement in {}", shown(file)));
    say!("  write your solution in {main}\n  run {}", command_line("check.sh", &[&name]));
    Ok(())
}

fn suggest_stress(name: &str, helpers: &[Helper]) {
    if helpers.contains(&Helper::Generator) {
        say!("  run {}", command_line("stress.sh", &[name]));
    }
}

fn add(name: &str, template: &Template, helpers: &[Helper]) -> Result<()> {
    let problem = Problem::without_settings(name, &::manifest::Sources::default())?;
    let (present, missing): (Vec<Helper>, Vec<Helper>) =
        helpers.iter().partition(|helper| helper.usual_source(&problem).is_some());
    let blueprint = Blueprint::named(name);
    let added = missing.iter().map(|&helper| template.helper(helper, &blueprint.values()));
    let added: Vec<(String, judge::base::staging::Contents)> = added.collect::<Result<_>>()?;
    judge::base::staging::add_all(&problem.folder(), &added)?;
    let undo =
        |_: &Error| added.iter().for_each(|(file, _)| files::remove(&problem.folder().join(file)));
    let notes: Vec<String> = complete_manifest(&problem, helpers).inspect_err(undo)?;
    say!("Next:");
    for file in present.iter().filter_map(|helper| helper.usual_source(&problem)) {
        say!("  nothing for {}, which exists and is left as it is", shown(&file));
    }
    added.iter().for_each(|(file, _)| say!("  fill in {}", shown(&problem.folder().join(file))));
    notes.iter().for_each(|note| say!("  {note}"));
    suggest_stress(name, helpers);
    Ok(())
}

/// Gives the manifest the lines that `helpers` need, and says what became of each.
fn complete_manifest(problem: &Problem, helpers: &[Helper]) -> Result<Vec<String>> {
    let path = problem.folder().join("Cargo.toml");
    let old: String = files::read_text(&path)?;
    let (mut text, mut notes) = (old.clone(), Vec::new());
    for &helper in helpers {
        let Some(entry) = manifest::needed_by(helper, &problem.name, &problem.package.manifest)
        else {
            continue;
        };
        let (table, line) = (entry.table.join("."), entry.line());
        match entry.set_in(&text) {
            Some(edited) => {
                text = edited;
                notes.push(format!(
                    "nothing for the manifest, whose [{table}] has been given {line}"
                ));
            }
            None => notes.push(format!("add to [{table}] in {}: {line}", shown(&path))),
        }
    }
    if text != old {
        judge::base::staging::replace(&path, text.as_bytes())?;
    }
    Ok(notes)
}
