//! `new.sh`.

use crate::blueprint::Blueprint;
use crate::entry::needed_by;
use crate::names;
use crate::template::Template;
use judge::base::arguments::Arguments;
use judge::base::console::say;
use judge::base::error::{fail, Result, Status, SUCCESS};
use judge::base::workspace::{command_line, shown, wrong_call};
use judge::base::{files, staging};
use judge::build::helper::Helper;
use judge::judging::submit;
use judge::problem::places::{crate_of, fixtures_of, is_problem};
use judge::problem::settings::TABLE;
use judge::problem::{find, templates, Problem};
use manifest::Sources;

/// The options that ask for helpers.
#[derive(Clone, Copy)]
struct Wishes {
    stress: bool,
    checker: bool,
    interactor: bool,
}

impl Wishes {
    fn any(self) -> bool {
        self.stress || self.checker || self.interactor
    }

    /// An interactor judges by itself, so with one there is no use for a brute force.
    fn helpers(self, has_interactor: bool) -> Vec<Helper> {
        let all = [
            (self.stress, Helper::Generator),
            (self.stress && !self.interactor && !has_interactor, Helper::Brute),
            (self.checker, Helper::Checker),
            (self.interactor, Helper::Interactor),
        ];
        all.into_iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, helper)| helper).collect()
    }
}

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let template = arguments.value("--template")?;
    let (adds, practises) = (arguments.flag("--add"), arguments.flag("--practice"));
    let wishes = Wishes {
        stress: arguments.flag("--stress"),
        checker: arguments.flag("--checker"),
        interactor: arguments.flag("--interactor"),
    };
    let mut names = arguments.rest()?;
    if names.is_empty() {
        return Err(wrong_call("give the new problem a name, such as two-sum"));
    } else if adds && !wishes.any() {
        return Err(wrong_call("--add needs --stress, --checker or --interactor"));
    } else if practises && wishes.any() {
        return Err(wrong_call("--practice uses the original's helpers, so it takes no others"));
    }
    let names_template = template.is_some();
    let template = Template::chosen(template)?;
    let wants_starter = !names_template && !template.has_own_solution();
    if adds || practises {
        names = names.iter().map(|name| find::by_argument(name)).collect::<Result<_>>()?;
    } else {
        require_free(&names, wishes)?;
    }
    for name in names {
        let open = || submit::open(&name, None, &Sources::default());
        let changed = if practises {
            practise(&open()?, &template, wants_starter)?
        } else if adds {
            add(&open()?, &template, wishes)?;
            name
        } else {
            create(&name, &template, &wishes.helpers(false))?;
            name
        };
        submit::review(&changed)?;
    }
    Ok(SUCCESS)
}

/// Checks all names before anything is created.
fn require_free(names: &[String], wishes: Wishes) -> Result<()> {
    for (index, name) in names.iter().enumerate() {
        if let Some(objection) = names::objection(name) {
            let free = names::free(&names::slug(name));
            let may_mean_add = wishes.any() && is_problem(name);
            let hint = if may_mean_add { "\nTo add to that problem, pass --add." } else { "" };
            fail!("the name '{name}' {objection}; '{free}' would work{hint}");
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
    let sample = shown(&fixtures_of(name).join("sample-1.in"));
    if helpers.contains(&Helper::Interactor) {
        say!("  put a case for the interactor in {sample}");
    } else {
        say!("  put an example in {sample} and sample-1.out");
    }
    let problem = Problem::without_settings(name, &Sources::default())?;
    for file in helpers.iter().filter_map(|helper| helper.usual_source(&problem)) {
        say!("  fill in {}", shown(&file));
    }
    suggest_commands(name, helpers);
    Ok(())
}

/// Gives the name of the new problem.
fn practise(original: &Problem, template: &Template, wants_starter: bool) -> Result<String> {
    let (name, settings) = (format!("{}-practice", original.name), &original.settings);
    let main = shown(&crate_of(&name).join("src/main.rs"));
    if is_problem(&name) {
        fail!(
            "{name} exists already, and is left as it is; go on in {main}, or remove its two \
             folders to start again"
        );
    } else if let Some(objection) = names::objection(&name) {
        fail!("the name '{name}' {objection}");
    }
    let mut blueprint = Blueprint {
        original: Some((original.name.clone(), settings.interactor.is_some())),
        input_file: settings.input_file.clone(),
        output_file: settings.output_file.clone(),
        ..Blueprint::named(&name)
    };
    if let (Some(starter), true) = (templates::starter_of(original), wants_starter) {
        let contents = staging::Contents::Bytes(files::read(&starter)?);
        blueprint.files.push(("src/main.rs".into(), contents));
    }
    blueprint.create(template)?;
    say!("created {}. Next:", shown(&crate_of(&name)));
    let mut statements = original.lineage().map(|holder| holder.folder().join("README.md"));
    if let Some(statement) = statements.find(|file| file.is_file()) {
        say!("  read the statement in {}", shown(&statement));
    }
    say!("  write your solution in {main}");
    suggest_commands(&name, &[]);
    Ok(name)
}

fn suggest_commands(name: &str, helpers: &[Helper]) {
    say!("  run {}", command_line("check.sh", &[name]));
    if helpers.contains(&Helper::Generator) {
        say!("  run {}", command_line("check.sh", &["--stress", name]));
    }
}

fn add(problem: &Problem, template: &Template, wishes: Wishes) -> Result<()> {
    let Problem { name, settings, .. } = problem;
    if wishes.interactor && (settings.input_file.is_some() || settings.output_file.is_some()) {
        fail!("{name} has an input-file or output-file, which an interactor cannot use; remove it");
    }
    let helpers = wishes.helpers(settings.interactor.is_some());
    let mut added = Vec::new();
    for &helper in &helpers {
        match present(problem, helper) {
            Some(own) => say!("{name} has the {} {own}, which is left as it is", helper.role()),
            None => added.push(template.helper(helper, &Blueprint::named(name).values())?),
        }
    }
    staging::add_all(&problem.folder(), &added)?;
    let paths: Vec<_> = added.iter().map(|(file, _)| problem.folder().join(file)).collect();
    let left_to_do = complete_manifest(problem, &helpers).inspect_err(|_| {
        for path in &paths {
            files::remove(path);
        }
    })?;
    say!("Next:");
    for step in left_to_do {
        say!("  {step}");
    }
    for path in &paths {
        say!("  fill in {}", shown(path));
    }
    suggest_commands(name, &helpers);
    Ok(())
}

/// The file of such a helper of the problem's own, or the other name that its manifest gives.
fn present(problem: &Problem, helper: Helper) -> Option<String> {
    match problem.package.manifest.at(&TABLE).and_then(|table| table.text(&[helper.role()])) {
        Some(named) if named != helper.usual_name(&problem.name) => Some(named.into()),
        _ => helper.usual_source(problem).map(|file| shown(&file)),
    }
}

/// Gives the manifest the lines that `helpers` need, and returns the steps that are left to the user.
fn complete_manifest(problem: &Problem, helpers: &[Helper]) -> Result<Vec<String>> {
    let path = problem.folder().join("Cargo.toml");
    let mut text = files::read_text(&path)?;
    let (mut done, mut left_to_do) = (Vec::new(), Vec::new());
    let needed = |&helper: &Helper| needed_by(helper, &problem.name, &problem.package.manifest);
    for entry in helpers.iter().filter_map(needed) {
        let what = format!("`{}` to [{}] in {}", entry.line(), entry.table.join("."), shown(&path));
        match entry.set_in(&text) {
            Some(edited) => {
                text = edited;
                done.push(format!("added {what}"));
            }
            None => left_to_do.push(format!("add {what}")),
        }
    }
    if !done.is_empty() {
        staging::replace(&path, text.as_bytes())?;
        say!("{}", done.join("\n"));
    }
    Ok(left_to_do)
}
