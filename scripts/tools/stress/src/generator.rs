//! A problem's generator, as long as it makes a test.

use judge::base::error::{fail, Error, Result};
use judge::base::workspace::shown;
use judge::build::helper::Helper;
use judge::build::program::Program;
use judge::problem::Problem;

pub fn build(problem: &Problem) -> Result<Program> {
    if let Some(file) = Helper::Generator.untouched_source(problem) {
        fail!(
            "fill in the generator, {}: it is as the template made it, and knows nothing of this \
             problem's input",
            shown(&file)
        );
    }
    Helper::Generator.require(problem)
}

/// The arguments for one small case. A generator in another language gets a seed that fits its `int`.
pub fn arguments(generator: &Program, seed: u64, case: u64) -> Vec<String> {
    const STRIDE: u64 = 1_000_003;
    if generator.is_foreign {
        vec![(seed.wrapping_mul(STRIDE).wrapping_add(case) % i32::MAX as u64).to_string()]
    } else {
        vec![seed.to_string(), case.to_string()]
    }
}

pub fn always_the_same(problem: &Problem) -> Error {
    Error::Broken(format!(
        "the generator of {} printed the same input every time, and one input is no test; draw \
         what it prints",
        problem.name
    ))
}
