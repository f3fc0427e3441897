//! Telling a difference in words: where it is, what it looks like, and what may be behind it.

use crate::excerpt::Excerpt;
use crate::numbers::Number;
use crate::{Difference, Rules, Spacing};
use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::path::Path;

/// An integer that has overflowed is off by more than this.
const FAR_OFF: f64 = 1e6;

/// A few lines on the `difference` that `rules` found between two files.
pub fn explain(
    rules: &Rules,
    expected: &Path,
    found: &Path,
    difference: Difference,
) -> io::Result<String> {
    let (want, got) =
        (Excerpt::read(expected, difference.expected)?, Excerpt::read(found, difference.found)?);
    // By lines, both are at the same place, unless one has ended.
    let place: &Excerpt = if rules.is_by_tokens() || got.line >= want.line { &got } else { &want };
    let is_inside: bool = (want.is_at_token() || got.is_at_token())
        && !want.begun().is_empty()
        && !got.begun().is_empty();
    let (wanted_token, got_token) = (want.token(is_inside), got.token(is_inside));
    let mut lines: Vec<String> = vec![format!(
        "line {}, token {}: expected {}, found {}",
        place.line,
        place.tokens_before + u64::from(!is_inside),
        want.describe(&wanted_token),
        got.describe(&got_token)
    )];
    let row = |label: &str, text: String| format!("  {label:<9} {text}");
    if let Some(text) = place.line_before().filter(|_| !rules.is_by_tokens()) {
        lines.push(row(&format!("line {}:", place.line - 1), text));
    }
    lines.extend([row("expected:", want.own_line()), row("found:", got.own_line())]);
    if wanted_token.is_empty() && got_token.is_empty() {
        lines.push(format!(
            "The {} has a further newline.",
            if want.next_byte().is_some() { "expected output" } else { "output" }
        ));
    }
    lines.extend(advice_on_numbers(rules, &wanted_token, &got_token).map(String::from));
    // What has matched matches under looser rules too, so those start from the token in question.
    let back = |excerpt: &Excerpt| if is_inside { excerpt.begun().len() as u64 } else { 0 };
    let start = Difference {
        expected: difference.expected - back(&want),
        found: difference.found - back(&got),
    };
    lines.extend(near_miss(rules, expected, found, start)?);
    Ok(lines.join("\n"))
}

fn advice_on_numbers(rules: &Rules, expected: &[u8], found: &[u8]) -> Option<&'static str> {
    let (want, got) = (Number::parse(expected)?, Number::parse(found)?);
    if want.is_integer && got.is_integer {
        ((want.value - got.value).abs() > FAR_OFF)
            .then_some("If an integer overflowed, --debug will say where.")
    } else if rules.tolerance.is_set() {
        (got.has_exponent && !want.has_exponent).then_some("Print it without an exponent.")
    } else {
        let advice =
            "If the judge allows an error, set a tolerance; if not, round with fastio::Fixed.";
        (!want.is_integer).then_some(advice)
    }
}

/// Names the manifest lines that would accept the output, if only white space or case is at fault.
fn near_miss(
    rules: &Rules,
    expected: &Path,
    found: &Path,
    start: Difference,
) -> io::Result<Option<String>> {
    let open = |path: &Path, offset: u64| -> io::Result<File> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset)).map(|_| file)
    };
    let passes = |looser: Rules| -> io::Result<bool> {
        let (mut expected, mut found) =
            (open(expected, start.expected)?, open(found, start.found)?);
        Ok(looser != *rules && looser.first_difference(&mut expected, &mut found)?.is_none())
    };
    let (any_space, any_case) = ("compare = \"tokens\"", "ignore-case = true");
    let (fault, remedy): (&str, String) =
        if !passes(Rules { spacing: Spacing::Tokens, ignores_case: true, ..*rules })? {
            return Ok(None);
        } else if passes(Rules { ignores_case: true, ..*rules })? {
            ("letter case", any_case.into())
        } else if passes(Rules { spacing: Spacing::Tokens, ..*rules })? {
            ("white space", any_space.into())
        } else {
            ("white space and letter case", format!("{any_space} and {any_case}"))
        };
    Ok(Some(format!("The difference is only in {fault}. If the judge ignores that, set {remedy}.")))
}
