//! Full-size inputs, made by a problem's generator and kept in the cache, and the `.gen` fixtures
//! that stand for them.

use super::trial::{placed, run_helper};
use crate::base::console;
use crate::base::error::{fail, Result};
use crate::base::files::{self, About};
use crate::base::workspace::shown;
use crate::build::helper::Helper;
use crate::build::{cache, Program};
use crate::problem::cases::{Case, Generated};
use crate::problem::settings::described;
use crate::problem::{find, Problem};
use crate::runner::job::{Job, NOTHING};
use manifest::toml::Value;
use std::fs;
use std::path::{Path, PathBuf};

pub const SHAPES: [&str; 6] = ["random", "highest", "lowest", "equal", "rising", "falling"];
const KEYS: &str = "shape, seed, checksum, answer = \"brute\" and overflow-checks";

/// An input in the cache.
pub struct Input {
    pub path: PathBuf,
    pub checksum: String,
}

/// What a `.gen` file says.
#[derive(Default)]
pub struct Recipe {
    pub shape: String,
    pub seed: u64,
    pub checksum: String,
    pub asks_brute: bool,
    pub checks_overflow: bool,
}

/// The input of that shape, with every bound `divisor` times smaller.
pub fn input(
    problem: &Problem,
    generator: &Program,
    shape: &str,
    seed: u64,
    divisor: u64,
) -> Result<Input> {
    if generator.is_foreign {
        fail!("full size needs a generator in Rust, since its shapes come from draw");
    }
    let order: String = format!("{shape},{seed},{divisor}");
    let slot: PathBuf = cache::slot(
        "inputs",
        format!("{:?} {order}", generator.command).as_bytes(),
        "output",
        &|slot| {
            let output: PathBuf = keep_output(
                problem,
                generator,
                &["--full", &order, "record"],
                Path::new(NOTHING),
                slot,
            )?;
            if !files::read_text(&slot.join("record")).is_ok_and(|has_bound| has_bound == "true") {
                fail!(
                    "the generator of {} does not know the statement's bounds. Write each with \
                 draw.bound(SMALL, FULL), as in:\n    \
                 let count = draw.size(1..=draw.bound(10, 200_000));\n\
                 If all its inputs are of one size, plain stress.sh tries that.",
                    problem.name
                );
            }
            files::write(&slot.join("checksum"), compare::checksum_of_file(&output).about(&output)?)
        },
    )?;
    Ok(Input { path: slot.join("output"), checksum: files::read_text(&slot.join("checksum"))? })
}

fn keep_output(
    problem: &Problem,
    helper: &Program,
    arguments: &[&str],
    input: &Path,
    slot: &Path,
) -> Result<PathBuf> {
    let job: Job = Job::new(helper, problem.settings.limits.for_helpers(), slot).with(arguments);
    let kept: PathBuf = slot.join("output");
    fs::rename(run_helper(problem, &job, input)?, &kept).about(&kept).map(|()| kept)
}

/// Makes the input of a `.gen` case, by the helpers of the problem that stores it.
pub fn prepare(case: &mut Case) -> Result<()> {
    if !case.is_generated() {
        return Ok(());
    }
    let (recipe, file) = (Recipe::read(&case.source)?, shown(&case.source));
    let problem = Problem::load(&find::holder_of(&case.source).unwrap_or_default())?;
    let place = |error| placed(error, &format!("for {file}"), &[]);
    let made: Input =
        input(&problem, &Helper::Generator.require(&problem)?, &recipe.shape, recipe.seed, 1)
            .map_err(place)?;
    if made.checksum != recipe.checksum {
        fail!(
            "the generator of {} has changed, and no longer makes the input of {file}. Undo the \
             change, or remove that case, \
             or give it checksum = \"{}\" and any new answer that it needs",
            problem.name,
            made.checksum
        );
    }
    let answer: Option<PathBuf> =
        recipe.asks_brute.then(|| answer_of_brute(&problem, &made)).transpose().map_err(place)?;
    case.generated =
        Some(Generated { input: made.path, answer, checks_overflow: recipe.checks_overflow });
    Ok(())
}

fn answer_of_brute(problem: &Problem, input: &Input) -> Result<PathBuf> {
    let brute: Program = Helper::Brute.require(problem)?;
    let slot = cache::slot(
        "inputs",
        format!("{:?} {}", brute.command, input.checksum).as_bytes(),
        "output",
        &|slot| {
            console::progress(&format!("asking the brute force of {}", problem.name));
            keep_output(problem, &brute, &[], &input.path, slot).map(|_| console::end_progress())
        },
    );
    Ok(slot?.join("output"))
}

impl Recipe {
    fn read(path: &Path) -> Result<Recipe> {
        let mut recipe = Recipe::default();
        for (key, value) in manifest::Sources::default().read_toml(path)?.entries() {
            match (key.as_str(), value, value.integer(), value.flag(&[])) {
                ("shape", Value::Text(shape), ..) if SHAPES.contains(&shape.as_str()) => {
                    recipe.shape = shape.clone()
                }
                ("seed", _, Some(seed), _) => recipe.seed = seed,
                ("checksum", Value::Text(checksum), ..) => recipe.checksum = checksum.clone(),
                ("answer", Value::Text(source), ..) if source == "brute" => {
                    recipe.asks_brute = true
                }
                ("overflow-checks", .., Some(is_on)) => recipe.checks_overflow = is_on,
                _ => fail!(
                    "{}: {key} = {} is not understood; the keys are {KEYS}",
                    shown(path),
                    described(value)
                ),
            }
        }
        if recipe.shape.is_empty() {
            fail!("{} needs a shape: {}", shown(path), SHAPES.join(", "));
        }
        Ok(recipe)
    }

    pub fn to_text(&self) -> String {
        let checks: &str = if self.checks_overflow { "overflow-checks = true\n" } else { "" };
        format!(
            "shape = \"{}\"\nseed = {}\nchecksum = \"{}\"\n{checks}",
            self.shape, self.seed, self.checksum
        )
    }
}
