//! The ways in which people name an input and its answer.

/// How an input's name ends, and how that of its answer may.
const ENDINGS: [(&str, &[&str]); 3] =
    [(".in", &[".ans", ".out"]), (".in.txt", &[".ans.txt", ".out.txt"]), ("", &[".a"])];
/// How the name of an input, or of a folder of inputs, begins, and how that of the answers may.
const BEGINNINGS: [(&str, &[&str]); 2] =
    [("input", &["output", "answer"]), ("in", &["out", "ans"])];

/// Whether this name, in lower case, is an input's even with no answer beside it.
pub fn is_named_as_input(name: &str) -> bool {
    ENDINGS.iter().any(|(ending, _)| !ending.is_empty() && name.ends_with(ending))
}

/// The names that the answer to an input called `name` may have. All are in lower case.
pub fn answer_names(name: &str) -> Vec<String> {
    let mut names: Vec<String> = counterparts(name);
    for (ending, others) in ENDINGS {
        if let Some(stem) = name.strip_suffix(ending) {
            names.extend(others.iter().map(|other| format!("{stem}{other}")));
        }
    }
    names
}

/// `input7.txt` gives `output7.txt`, and `in` gives `out`; but `index` gives nothing.
fn counterparts(name: &str) -> Vec<String> {
    let found = BEGINNINGS.iter().find_map(|(beginning, others)| {
        let rest: &str = name.strip_prefix(beginning)?;
        let is_whole_word: bool = !rest.starts_with(char::is_alphabetic) || rest == "s";
        is_whole_word.then(|| others.iter().map(|other| format!("{other}{rest}")).collect())
    });
    found.unwrap_or_default()
}

/// The paths that the answer to the input at `path` may have: beside it, or in a folder that
/// mirrors one of its own, as `out/` does `in/`. All are in lower case.
pub fn answer_paths(path: &str) -> Vec<String> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let mut names: Vec<String> = answer_names(name);
    if let Some((stem, number)) = numbered_input(name) {
        names.extend(["ans", "out"].map(|word| format!("{stem}.{word}.{number}")));
    }
    let mut paths: Vec<String> = names.iter().map(|name| format!("{folder}{name}")).collect();
    names.push(name.into());
    let mut start: usize = 0;
    for part in folder.split_terminator('/') {
        let (before, after) = (&folder[..start], &folder[start + part.len()..]);
        for mirror in counterparts(part) {
            paths.extend(names.iter().map(|name| format!("{before}{mirror}{after}{name}")));
        }
        start += part.len() + 1;
    }
    paths.sort();
    paths.dedup();
    paths
}

/// Whether the file at this path, in lower case, is an input even with no answer anywhere.
pub fn is_input_path(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let stem: &str = name.strip_suffix(".txt").unwrap_or(name);
    let number: &str = without_input_word(stem);
    let is_number: bool = number.bytes().all(|byte| byte.is_ascii_digit());
    is_named_as_input(name)
        || numbered_input(name).is_some()
        // `7` and `input7.txt` are inputs, but `7.txt` could be anything.
        || (is_number && (stem == name || number != stem))
        || folders.split('/').any(|folder| ["in", "input", "inputs"].contains(&folder))
}

/// `Input_07` gives `07`, and `in` gives nothing; but `index` stays.
pub fn without_input_word(name: &str) -> &str {
    if counterparts(&name.to_ascii_lowercase()).is_empty() {
        return name;
    }
    name.trim_start_matches(char::is_alphabetic).trim_start_matches(['-', '_', '.', ' '])
}

/// The two ends of a name such as `gates.in.3a`.
fn numbered_input(name: &str) -> Option<(&str, &str)> {
    name.rsplit_once(".in.").filter(|(_, number)| number.starts_with(char::is_numeric))
}
