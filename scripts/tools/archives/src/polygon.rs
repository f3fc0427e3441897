//! Polygon packages.

use super::pairs::{require_generated, Pair};
use super::program::Program;
use super::terms::{at_line, Terms, NO_SCORES};
use super::tree::{Tree, MAX_FILES};
use super::xml::{self, Element};
use judge::base::error::{fail, Result};
use judge::base::files::MIB;
use judge::build::helper::Helper;
use judge::problem::values::is_file_name;

pub const DESCRIPTION: &str = "problem.xml";
const MAIN_SET: &str = "tests";

fn read(tree: &Tree) -> Result<Element> {
    xml::parse(&tree.text(DESCRIPTION)?).map_err(at_line(DESCRIPTION))
}

/// Others, such as the pretests, are as a rule part of it.
fn main_set(problem: &Element) -> Result<&Element> {
    let sets: Vec<&Element> = problem.all("judging/testset");
    match (sets.iter().find(|set| set.attribute("name") == MAIN_SET), &sets[..]) {
        (Some(set), _) | (None, [set]) => Ok(set),
        _ => fail!("{DESCRIPTION} has no <testset name=\"{MAIN_SET}\"> in <judging>"),
    }
}

fn field<'a>(set: &'a Element, name: &str) -> Result<&'a str> {
    match set.all(name)[..] {
        [element] => Ok(&element.text),
        _ => fail!("{DESCRIPTION}: the testset needs one <{name}>"),
    }
}

pub fn cases(tree: &Tree) -> Result<Vec<Pair>> {
    let problem: Element = read(tree)?;
    let set: &Element = main_set(&problem)?;
    let (tests, count) = (set.all("tests/test"), field(set, "test-count")?);
    let Ok(count @ ..=MAX_FILES) = count.parse::<usize>() else {
        fail!("{DESCRIPTION}: <test-count> must be a number up to {MAX_FILES}, not '{count}'");
    };
    if !tests.is_empty() && tests.len() != count {
        fail!("{DESCRIPTION}: <test-count> is {count}, but there are {} of <test>", tests.len());
    }
    let (inputs, answers) = (field(set, "input-path-pattern")?, field(set, "answer-path-pattern")?);
    let mut pairs: Vec<Pair> = Vec::new();
    for number in 1..=count {
        let group: &str = match tests.get(number - 1) {
            Some(test) if test.attribute("sample") == "true" => "sample",
            Some(test) => test.attribute("group"),
            None => "",
        };
        pairs.push(Pair {
            name: format!("{group}/{number:02}").trim_start_matches('/').into(),
            input: numbered(inputs, number)?,
            answer: Some(numbered(answers, number)?),
        });
    }
    require_generated(tree, &pairs, "download the full package, or run its doall.sh first")?;
    Ok(pairs)
}

/// `tests/%02d.a` with a number in it.
fn numbered(pattern: &str, number: usize) -> Result<String> {
    const MAX_BYTES: usize = 200;
    let filled = || {
        let (before, rest) = pattern.split_once('%').filter(|_| pattern.len() <= MAX_BYTES)?;
        let (width, after) = rest.split_once('d')?;
        let width: usize = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
        Some(format!("{before}{number:0width$}{after}").replace('\\', "/"))
    };
    match filled() {
        Some(path) => Ok(path),
        None => fail!("{DESCRIPTION}: '{pattern}' is not a pattern such as tests/%02d"),
    }
}

pub fn terms(tree: &Tree, _: &[Pair]) -> Result<Terms> {
    let problem: Element = read(tree)?;
    let (set, names) = (main_set(&problem)?, problem.all("names/name"));
    let english = names.iter().find(|name| name.attribute("language") == "english");
    let mut terms = Terms {
        title: english.or(names.first()).map_or("", |name| name.attribute("value")).into(),
        short_name: problem.attribute("short-name").into(),
        ..Terms::default()
    };
    for (name, key, scale) in [
        ("time-limit", "time-limit-ms", 1.0),
        ("memory-limit", "memory-limit-mb", 1.0 / MIB as f64),
    ] {
        terms.limit(key, field(set, name)?, scale, &format!("{DESCRIPTION}: <{name}>"))?;
    }
    require_supported(&problem, set, &mut terms)?;
    for helper in [Helper::Checker, Helper::Interactor] {
        if let Some(asset) = problem.first(&format!("assets/{}", helper.role())) {
            let program: Program = program(tree, asset, &mut terms)?;
            terms.programs.push((helper, program));
        }
    }
    if terms.programs.is_empty() {
        terms.warnings.push("it names no checker, so outputs are compared with the answers".into());
    }
    if problem.first("assets/interactor").is_none() {
        terms.input_file = file_name(&problem, "input-file", "stdin")?;
        terms.output_file = file_name(&problem, "output-file", "stdout")?;
    }
    Ok(terms)
}

fn require_supported(problem: &Element, set: &Element, terms: &mut Terms) -> Result<()> {
    let any = |path: &str, key: &str, holds: fn(&str) -> bool| {
        problem.all(path).iter().any(|element| holds(element.attribute(key)))
    };
    if any("judging", "run-count", |count| !["", "1"].contains(&count)) {
        fail!("it runs the solution in several passes, which is not supported");
    } else if any("files/resources/file/assets/asset", "name", |name| name == "solution") {
        fail!("it compiles the solution with a grader, which is not supported");
    } else if any("judging/testset/tests/test", "points", |points| !points.is_empty()) {
        terms.warnings.push(NO_SCORES.into());
    }
    for other in
        problem.all("judging/testset").into_iter().filter(|other| !std::ptr::eq(*other, set))
    {
        terms.warnings.push(format!("the testset '{}' is left out", other.attribute("name")));
    }
    Ok(())
}

fn program(tree: &Tree, asset: &Element, terms: &mut Terms) -> Result<Program> {
    let Some(source) = asset.first("source").filter(|source| !source.attribute("path").is_empty())
    else {
        fail!("{DESCRIPTION}: <{}> has no <source> with a path", asset.name);
    };
    let path: String = source.attribute("path").replace('\\', "/");
    if !["", "testlib"].contains(&asset.attribute("type")) {
        fail!(
            "{DESCRIPTION}: a {} of the type '{}' is not supported",
            asset.name,
            asset.attribute("type")
        );
    } else if ["python.2", "python.pypy2"].contains(&source.attribute("type")) {
        terms.warnings.push(format!("{path} is Python 2; name such a program in PYTHON"));
    }
    Program::of_file(tree, &path)
}

/// `None` for the standard `stream`.
fn file_name(problem: &Element, key: &str, stream: &str) -> Result<Option<String>> {
    match problem.first("judging").map_or("", |judging| judging.attribute(key)) {
        name if name.is_empty() || name == stream => Ok(None),
        name if is_file_name(name) && create::origin::one_line(name, name.len()) == name => {
            Ok(Some(name.into()))
        }
        name => fail!("{DESCRIPTION}: {key} must be a plain file name, not '{name}'"),
    }
}
