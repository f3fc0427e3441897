//! Rewriting what rustc or a panic says about the pasted file so that it names the user's own file
//! and line.

/// The name under which every pasted file is compiled, since a program holds that of its source.
pub const PASTED: &str = "pasted/main.rs";

/// The bundler's lines of `PASTED_LINE SOURCE_LINE FILE`.
#[derive(Clone, Default)]
pub struct SourceMap(pub String);

impl SourceMap {
    /// The file and the line that a line of the pasted file came from.
    pub fn origin(&self, pasted: usize) -> Option<(&str, usize)> {
        self.0.lines().rev().find_map(|entry| {
            let (first, rest) = entry.split_once(' ')?;
            let (source, file) = rest.split_once(' ')?;
            Some((file, source.parse::<usize>().ok()? + pasted.checked_sub(first.parse().ok()?)?))
        })
    }

    pub fn rewrite(&self, text: &str) -> String {
        let mut is_in_excerpt = false;
        let mut lines = Vec::new();
        for line in text.lines() {
            if ["--> ", "::: "].iter().any(|arrow| line.trim_start().starts_with(arrow)) {
                is_in_excerpt = line.contains(PASTED);
            }
            match self.with_margin(line) {
                Some(renumbered) if is_in_excerpt => lines.push(renumbered),
                _ => lines.push(self.with_places(line)),
            }
        }
        lines.join("\n")
    }

    fn with_places(&self, line: &str) -> String {
        let marker = format!("{PASTED}:");
        let mut parts = line.split(&marker);
        let mut rewritten = parts.next().unwrap_or_default().to_string();
        for part in parts {
            let (number, rest) = leading_number(part);
            rewritten += &match number.and_then(|number| self.origin(number)) {
                Some((file, line)) => format!("{file}:{line}{rest}"),
                None => format!("{marker}{part}"),
            };
        }
        rewritten
    }

    /// A line of one of rustc's excerpts, with the user's number in its margin.
    fn with_margin(&self, line: &str) -> Option<String> {
        let (number, rest) = leading_number(line.trim_start());
        let (_, source) = self.origin(number?)?;
        let width = line.len() - rest.len();
        if !rest.trim_start().starts_with(['|', '+', '~', '-']) {
            return None;
        }
        Some(format!("{source:width$}{rest}"))
    }
}

fn leading_number(text: &str) -> (Option<usize>, &str) {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().ok(), rest)
}

#[cfg(test)]
mod tests {
    #[test]
    fn places_and_margins_name_the_users_files() {
        let map = super::SourceMap("1 1 src/main.rs\n10 3 src/my part.rs\n".into());
        let said = "panicked at pasted/main.rs:2:5\n  --> pasted/main.rs:12:9\n12 |  x\n --> std.rs:1:1\n12 |  y";
        let wanted = "panicked at src/main.rs:2:5\n  --> src/my part.rs:5:9\n 5 |  x\n --> std.rs:1:1\n12 |  y";
        assert_eq!(map.rewrite(said), wanted);
    }
}
