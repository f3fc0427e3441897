//! Filling in a template's `{{placeholders}}`, so that a title or a link stays text wherever it lands.

use super::manifest::quoted;

/// What there is to fill in.
#[derive(Default)]
pub struct Values {
    pub name: String,
    pub title: String,
    pub url: String,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Toml,
    Prose,
}

/// What a place in a file is part of.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    LineComment,
    BlockComment(usize),
    /// A string in which a backslash escapes. In Rust it may be the format of a macro.
    Text {
        is_format: bool,
    },
    /// A string that knows no escapes and ends in this, with so many `#` after it.
    Raw(&'static str, usize),
}

/// `text` filled in, or the line and the reason why it cannot be.
pub fn fill(text: &str, language: Language, values: &Values) -> Result<String, (usize, String)> {
    let text: String = if values.url.is_empty() { without_link(text) } else { text.into() };
    let (mut filled, mut rest, mut context) = (String::new(), text.as_str(), Context::Code);
    while !rest.is_empty() {
        let placeholder = rest.strip_prefix("{{").and_then(|inner| inner.split_once("}}"));
        if let Some((value, after)) = placeholder
            .and_then(|(key, after)| Some((value_of(key, values, language, context)?, after)))
        {
            filled += &value.map_err(|reason| (filled.matches('\n').count() + 1, reason))?;
            rest = after;
        } else {
            let length: usize;
            (length, context) = step(&filled, rest, language, context);
            filled += &rest[..length];
            rest = &rest[length..];
        }
    }
    Ok(filled)
}

/// Leaves out the comment lines that would hold the link, and a blank one that would then be doubled.
fn without_link(text: &str) -> String {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    while let Some(at) = lines
        .iter()
        .position(|line| line.contains("{{url}}") && line.trim_start().starts_with("//"))
    {
        let is_doubled: bool = at > 0 && lines.get(at + 1) == lines.get(at - 1);
        lines.drain(at..=at + usize::from(is_doubled));
    }
    lines.concat()
}

/// `None` if `key` is no placeholder: Rust's own formats have double braces too.
fn value_of(
    key: &str,
    values: &Values,
    language: Language,
    context: Context,
) -> Option<Result<String, String>> {
    let stream = |file: &Option<String>, call: &str, standard: &str| match file {
        Some(name) => format!("std::fs::File::{call}({name:?}).unwrap()"),
        None => format!("std::io::{standard}()"),
    };
    let text: &str = match key {
        "name" => return Some(Ok(values.name.clone())),
        "source" if context == Context::Code => {
            return Some(Ok(stream(&values.input_file, "open", "stdin")))
        }
        "sink" if context == Context::Code => {
            return Some(Ok(stream(&values.output_file, "create", "stdout")))
        }
        "title" => &values.title,
        "url" => &values.url,
        _ => return None,
    };
    let inside = |string: String| string[1..string.len() - 1].to_string();
    Some(Ok(match context {
        _ if language == Language::Prose => text.into(),
        Context::LineComment => text.into(),
        // With no star left, nothing can open or close a comment.
        Context::BlockComment(_) => format!(" {} ", text.replace('*', "∗")),
        Context::Text { .. } if language == Language::Toml => inside(quoted(text)),
        Context::Text { is_format: false } => inside(format!("{text:?}")),
        Context::Text { is_format: true } => {
            inside(format!("{:?}", text.replace('{', "{{").replace('}', "}}")))
        }
        Context::Code | Context::Raw(..) => {
            return Some(Err(format!("{{{{{key}}}}} must stand in a comment or in a \"string\"")))
        }
    }))
}

/// The length of the next piece of `rest`, and the context after it.
fn step(before: &str, rest: &str, language: Language, context: Context) -> (usize, Context) {
    let one: usize = rest.chars().next().map_or(0, char::len_utf8);
    let two: usize = one + rest[one..].chars().next().map_or(0, char::len_utf8);
    match context {
        Context::Code if language == Language::Rust => {
            rust_step(before, rest).unwrap_or((one, context))
        }
        Context::Code if language == Language::Toml => {
            match ["#", "\"", "'''", "'"].into_iter().find(|mark| rest.starts_with(mark)) {
                Some("#") => (1, Context::LineComment),
                Some("\"") => (1, Context::Text { is_format: false }),
                Some(quote) => (quote.len(), Context::Raw(quote, 0)),
                None => (one, context),
            }
        }
        Context::LineComment if rest.starts_with('\n') => (1, Context::Code),
        Context::BlockComment(1) if rest.starts_with("*/") => (2, Context::Code),
        Context::BlockComment(depth) if rest.starts_with("*/") => {
            (2, Context::BlockComment(depth - 1))
        }
        Context::BlockComment(depth) if rest.starts_with("/*") => {
            (2, Context::BlockComment(depth + 1))
        }
        Context::Text { .. } if rest.starts_with('\\') => (two, context),
        Context::Text { .. } if rest.starts_with('"') => (1, Context::Code),
        Context::Raw(quote, hashes)
            if rest.starts_with(&format!("{quote}{}", "#".repeat(hashes))) =>
        {
            (quote.len() + hashes, Context::Code)
        }
        _ => (one, context),
    }
}

fn rust_step(before: &str, rest: &str) -> Option<(usize, Context)> {
    let quote_as_letter: Option<&str> =
        ["'\"'", "'\\\"'"].into_iter().find(|letter| rest.starts_with(letter));
    let unhashed: &str = before.trim_end_matches('#');
    Some(match rest.as_bytes() {
        [b'/', b'/', ..] => (2, Context::LineComment),
        [b'/', b'*', ..] => (2, Context::BlockComment(1)),
        [b'"', ..] if unhashed.ends_with('r') => {
            (1, Context::Raw("\"", before.len() - unhashed.len()))
        }
        [b'"', ..] => (1, Context::Text { is_format: is_format(before) }),
        _ => (quote_as_letter?.len(), Context::Code),
    })
}

/// Whether a string after this is the first one in a call of one of std's formatting macros.
fn is_format(before: &str) -> bool {
    const FORMATTING: [&str; 10] = [
        "print",
        "println",
        "write",
        "writeln",
        "format",
        "format_args",
        "panic",
        "todo",
        "assert",
        "unreachable",
    ];
    before.rsplit_once("!(").is_some_and(|(call, arguments)| {
        FORMATTING.iter().any(|name| call.ends_with(name)) && !arguments.contains(['"', ';'])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text_wherever_it_lands() {
        let values =
            Values { name: "a".into(), title: "\"*/{{name}}\\".into(), ..Values::default() };
        for (language, template, filled) in [
            (
                Language::Rust,
                "//! {{title}}\n//!\n//! {{url}}\n//!\n{{x}}",
                Ok("//! \"*/{{name}}\\\n//!\n{{x}}"),
            ),
            (Language::Rust, "/*{{title}}*/", Ok("/* \"∗/{{name}}\\ */")),
            (Language::Rust, "f('\"', \"{{title}}\")", Ok(r#"f('"', "\"*/{{name}}\\")"#)),
            (Language::Rust, "eprintln!(\"{{title}}\")", Ok(r#"eprintln!("\"*/{{{{name}}}}\\")"#)),
            (Language::Rust, "\nr#\"\" {{title}}\"#", Err(2)),
            (Language::Rust, "{{title}}", Err(1)),
            (Language::Toml, "{{name}} = \"{{title}}\" # '", Ok(r#"a = "\"*/{{name}}\\" # '"#)),
            (Language::Toml, "a = '{{title}}'", Err(1)),
        ] {
            assert_eq!(
                fill(template, language, &values).as_deref().map_err(|error| error.0),
                filled
            );
        }
    }
}
