//! Polygon packages.

use crate::pairs::{require_generated, Pair};
use crate::program::{Program, NO_PYTHON_2};
use crate::terms::{at_line, Terms, NO_SCORES};
use crate::tree::{Tree, MAX_FILES};
use crate::xml::{self, Element};
use create::origin::one_line;
use judge::base::error::{fail, Result};
use judge::base::files::MIB;
use judge::build::helper::Helper;
use judge::problem::values::is_file_name;

pub const DESCRIPTION: &str = "problem.xml";
const MAIN_SET: &str = "tests";

fn read(tree: &Tree) -> Result<Element> {
    xml::parse(&tree.text(DESCRIPTION)?).map_err(at_line(DESCRIPTION))
}

/// Those that have tests. A solution has to pass them all, the pretests too.
fn testsets(problem: &Element) -> Result<Vec<&Element>> {
    let mut sets = problem.all("judging/testset");
    sets.retain(|set| set.first("test-count").is_none_or(|count| count.text != "0"));
    if sets.is_empty() {
        fail!("{DESCRIPTION} has no <testset> with tests in <judging>");
    }
    Ok(sets)
}

fn field<'a>(set: &'a Element, name: &str) -> Result<&'a str> {
    match set.all(name)[..] {
        [element] => Ok(&element.text),
        _ => fail!("{DESCRIPTION}: the testset needs one <{name}>"),
    }
}

pub fn cases(tree: &Tree) -> Result<Vec<Pair>> {
    let problem = read(tree)?;
    let (sets, mut pairs) = (testsets(&problem)?, Vec::new());
    for set in &sets {
        let name = set.attribute("name");
        pairs.extend(cases_of(set, if name == MAIN_SET || sets.len() == 1 { "" } else { name })?);
        if pairs.len() > MAX_FILES {
            fail!("{DESCRIPTION} has more than {MAX_FILES} tests, which is the limit");
        }
    }
    require_generated(tree, &pairs, "download the full package, or run its doall.sh first")?;
    Ok(pairs)
}

/// Their names begin with `prefix`, unless that is empty.
fn cases_of(set: &Element, prefix: &str) -> Result<Vec<Pair>> {
    let (tests, count) = (set.all("tests/test"), field(set, "test-count")?);
    let Ok(count @ ..=MAX_FILES) = count.parse::<usize>() else {
        fail!("{DESCRIPTION}: <test-count> must be a number up to {MAX_FILES}, not '{count}'");
    };
    if !tests.is_empty() && tests.len() != count {
        fail!("{DESCRIPTION}: <test-count> is {count}, but there are {} of <test>", tests.len());
    }
    let (inputs, answers) = (field(set, "input-path-pattern")?, field(set, "answer-path-pattern")?);
    let mut pairs = Vec::new();
    for number in 1..=count {
        let group = match tests.get(number - 1) {
            Some(test) if test.attribute("sample") == "true" => "sample",
            Some(test) => test.attribute("group"),
            None => "",
        };
        let folders: String = [prefix, group]
            .iter()
            .filter(|part| !part.is_empty())
            .map(|part| part.to_string() + "/")
            .collect();
        pairs.push(Pair {
            name: format!("{folders}{number:02}"),
            input: numbered(inputs, number)?,
            answer: Some(numbered(answers, number)?),
        });
    }
    Ok(pairs)
}

/// `tests/%02d.a` with a number in it.
fn numbered(pattern: &str, number: usize) -> Result<String> {
    const MAX_BYTES: usize = 200;
    let filled = || {
        let (before, rest) = pattern.split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width: usize = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
        Some(format!("{before}{number:0width$}{after}").replace('\\', "/"))
    };
    match filled() {
        Some(path) if pattern.len() <= MAX_BYTES => Ok(path),
        _ => fail!("{DESCRIPTION}: '{pattern}' is not a pattern such as tests/%02d"),
    }
}

pub fn terms(tree: &Tree, _: &[Pair]) -> Result<Terms> {
    let problem = read(tree)?;
    let names = problem.all("names/name");
    let english = names.iter().find(|name| name.attribute("language") == "english");
    let mut terms = Terms {
        title: english.or(names.first()).map_or("", |name| name.attribute("value")).into(),
        short_name: problem.attribute("short-name").into(),
        ..Terms::default()
    };
    for set in testsets(&problem)? {
        for (name, key, scale) in [
            ("time-limit", "time-limit-ms", 1.0),
            ("memory-limit", "memory-limit-mb", 1.0 / MIB as f64),
        ] {
            let origin =
                format!("{DESCRIPTION}: <{name}> of the testset '{}'", set.attribute("name"));
            terms.limit(key, field(set, name)?, scale, &origin)?;
        }
    }
    require_supported(&problem, &mut terms)?;
    for helper in [Helper::Checker, Helper::Interactor] {
        if let Some(asset) = problem.first(&format!("assets/{}", helper.role())) {
            terms.programs.push((helper, program(tree, asset)?));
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

fn require_supported(problem: &Element, terms: &mut Terms) -> Result<()> {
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
    Ok(())
}

fn program(tree: &Tree, asset: &Element) -> Result<Program> {
    let Some(source) = asset.first("source").filter(|source| !source.attribute("path").is_empty())
    else {
        fail!("{DESCRIPTION}: <{}> has no <source> with a path", asset.name);
    };
    let path = source.attribute("path").replace('\\', "/");
    if !["", "testlib"].contains(&asset.attribute("type")) {
        fail!(
            "{DESCRIPTION}: a {} of the type '{}' is not supported",
            asset.name,
            asset.attribute("type")
        );
    } else if ["python.2", "python.pypy2"].contains(&source.attribute("type")) {
        fail!("{path} {NO_PYTHON_2}, and change its type in {DESCRIPTION}");
    }
    Program::of_file(tree, &path)
}

/// `None` for the standard `stream`.
fn file_name(problem: &Element, key: &str, stream: &str) -> Result<Option<String>> {
    match problem.first("judging").map_or("", |judging| judging.attribute(key)) {
        name if name.is_empty() || name == stream => Ok(None),
        name if is_file_name(name) && one_line(name, name.len()) == name => Ok(Some(name.into())),
        name => fail!("{DESCRIPTION}: {key} must be a plain file name, not '{name}'"),
    }
}
