//! The worst inputs that are too large to be fixtures, built so that their answers are known.

use draw::{joined, Draw, Random};
use std::fmt::Write;

/// The statement of acm-craft puts no bound on its number of cases.
const ACM_CRAFT_CASES: usize = 20;

#[derive(Default)]
pub struct Case {
    pub input: String,
    pub answer: String,
}

pub fn worst_case(problem: &str) -> Option<Case> {
    let mut case = Case::default();
    let random = &mut Random::new(1);
    let written = match problem {
        "acm-craft" => acm_craft(&mut case, random),
        "meeting-rooms" => meeting_rooms(&mut case, random),
        "many-a-plus-b" => sums(&mut case, random, 1_000_000, 0, 10_i128.pow(18)),
        "many-a-plus-b-128" => {
            sums(&mut case, random, 500_000, -(10_i128.pow(37)), 10_i128.pow(37))
        }
        _ => return None,
    };
    written.expect("a String takes any text");
    Some(case)
}

/// All rules point forwards along one chain through every building, so the last needs them all.
fn acm_craft(case: &mut Case, random: &mut Random) -> std::fmt::Result {
    let (buildings, rules): (usize, usize) = (1000, 100_000);
    writeln!(case.input, "{ACM_CRAFT_CASES}")?;
    for round in 0..ACM_CRAFT_CASES {
        let durations: Vec<usize> = (0..buildings).map(|_| random.below(100_001)).collect();
        let mut chain: Vec<usize> = (1..=buildings).collect();
        Draw::seeded(1, round as u64).shuffle(&mut chain);
        writeln!(case.input, "{buildings} {rules}\n{}", joined(&durations))?;
        for rule in 1..=rules {
            let after: usize =
                if rule < buildings { rule } else { 1 + random.below(buildings - 1) };
            let before: usize = if rule < buildings { rule - 1 } else { random.below(after) };
            writeln!(case.input, "{} {}", chain[before], chain[after])?;
        }
        writeln!(case.input, "{}", chain[buildings - 1])?;
        writeln!(case.answer, "{}", durations.iter().sum::<usize>())?;
    }
    Ok(())
}

/// Each meeting lies in one slot and spans its middle, so every slot in use holds exactly one.
fn meeting_rooms(case: &mut Case, random: &mut Random) -> std::fmt::Result {
    let (meetings, half_slot): (usize, usize) = (100_000, 10_000);
    let mut is_used: Vec<bool> = vec![false; meetings];
    writeln!(case.input, "{meetings}")?;
    for _ in 0..meetings {
        let slot: usize = random.below(meetings);
        let middle: usize = (2 * slot + 1) * half_slot;
        let (before, after) = (1 + random.below(half_slot), 1 + random.below(half_slot));
        writeln!(case.input, "{} {}", middle - before, middle + after)?;
        is_used[slot] = true;
    }
    writeln!(case.answer, "{}", is_used.iter().filter(|&&used| used).count())
}

fn sums(
    case: &mut Case,
    random: &mut Random,
    pairs: usize,
    low: i128,
    high: i128,
) -> std::fmt::Result {
    writeln!(case.input, "{pairs}")?;
    for _ in 0..pairs {
        let (a, b): (i128, i128) = (random.between(low, high), random.between(low, high));
        writeln!(case.input, "{a} {b}")?;
        writeln!(case.answer, "{}", a + b)?;
    }
    Ok(())
}
