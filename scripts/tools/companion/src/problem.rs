//! A problem as Competitive Companion describes it, and as `import.sh` picks it up.

use crate::json::Json;
use std::path::Path;
use std::{fs, io};

const DEFAULT_TIME_MS: u32 = 2000;
const DEFAULT_MEMORY_MB: u32 = 256;
/// The largest limit that a manifest may hold.
const MAX_LIMIT: f64 = 9_999_999.0;
const MAX_TITLE_CHARS: usize = 200;
const MAX_URL_CHARS: usize = 2000;

#[derive(Debug)]
pub struct Problem {
    pub title: String,
    pub url: String,
    pub time_ms: u32,
    pub memory_mb: u32,
    pub is_interactive: bool,
    pub wants_files: bool,
    /// Inputs and their outputs.
    pub examples: Vec<(String, String)>,
    pub batch_id: String,
    pub batch_size: u32,
}

impl Problem {
    pub fn from_json(json: &Json) -> Result<Problem, String> {
        let title: &str = json.get("name").text().ok_or("it has no `name`, so it is no problem")?;
        let Json::List(tests) = json.get("tests") else {
            return Err("it has no list of `tests`".into());
        };
        let example = |test: &Json| {
            Some((test.get("input").text()?.into(), test.get("output").text()?.into()))
        };
        let examples: Option<Vec<(String, String)>> = tests.iter().map(example).collect();
        let is_file =
            |side: &str| matches!(json.get(side).get("type").text(), Some("file" | "regex"));
        Ok(Problem {
            title: one_line(title, MAX_TITLE_CHARS),
            url: one_line(json.get("url").text().unwrap_or(""), MAX_URL_CHARS),
            time_ms: positive(json.get("timeLimit")).unwrap_or(DEFAULT_TIME_MS),
            memory_mb: positive(json.get("memoryLimit")).unwrap_or(DEFAULT_MEMORY_MB),
            is_interactive: *json.get("interactive") == Json::Flag(true),
            wants_files: is_file("input") || is_file("output"),
            examples: examples.ok_or("each test needs the texts `input` and `output`")?,
            batch_id: json.get("batch").get("id").text().unwrap_or("").into(),
            batch_size: positive(json.get("batch").get("size")).unwrap_or(1),
        })
    }

    /// Writes the file `about`, one field a line, and `sample-N.in` and `.out` for each example.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let Problem { title, url, time_ms, memory_mb, is_interactive, wants_files, .. } = self;
        let about =
            format!("{title}\n{url}\n{time_ms} {memory_mb} {is_interactive} {wants_files}\n");
        fs::write(folder.join("about"), about)?;
        for (number, (input, output)) in (1..).zip(&self.examples) {
            fs::write(folder.join(format!("sample-{number}.in")), input)?;
            fs::write(folder.join(format!("sample-{number}.out")), output)?;
        }
        Ok(())
    }
}

fn positive(json: &Json) -> Option<u32> {
    match *json {
        Json::Number(number) if number > 0.0 => Some(number.ceil().min(MAX_LIMIT) as u32),
        _ => None,
    }
}

/// Text that is harmless in a line comment and on a terminal. rustc refuses a comment that holds
/// the marks which change the direction of text.
fn one_line(text: &str, most: usize) -> String {
    let is_gap = |letter: char| {
        letter.is_whitespace()
            || letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(most).collect::<String>().trim_end().into()
}
