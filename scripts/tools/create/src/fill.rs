//! Filling in a template's `{{placeholders}}`, so that a title or a link stays text wherever it lands.

use crate::entry::quoted;
use bundler::syntax::{tokens, Token, TokenKind};

/// The macros of std whose first string is a format.
const FORMATTING: &str =
    "print println eprint eprintln write writeln format format_args panic todo \
    unimplemented unreachable assert debug_assert";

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
    /// C and C++ have the same comments and strings.
    Rust,
    /// So has Python.
    Toml,
    Prose,
}

/// What a piece of a file is, and so how a text must be written in it.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    /// Prose, or a comment that ends with its line.
    Free,
    BlockComment,
    RustString,
    Format,
    TomlString,
    /// It knows no escapes.
    RawString,
}

/// `text` filled in, or the line and the reason why it cannot be.
pub fn fill(text: &str, language: Language, values: &Values) -> Result<String, (usize, String)> {
    let text = if values.url.is_empty() { without_link(text) } else { text.into() };
    let contexts = match language {
        Language::Rust => rust_contexts(&text),
        Language::Toml => toml_contexts(&text),
        Language::Prose => vec![Context::Free; text.len()],
    };
    let (mut filled, mut done) = (String::new(), 0);
    for (start, _) in text.match_indices('{') {
        let inner = text[start..].strip_prefix("{{").and_then(|inner| inner.split_once("}}"));
        let Some((key, after)) = inner else {
            continue;
        };
        let value = value_of(key, values, contexts[start])
            .map_err(|reason| (text[..start].matches('\n').count() + 1, reason))?;
        if let Some(value) = value {
            filled += &text[done..start];
            filled += &value;
            done = text.len() - after.len();
        }
    }
    Ok(filled + &text[done..])
}

/// Leaves out the comment lines that would hold the link, and a blank one that would then be doubled.
fn without_link(text: &str) -> String {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    while let Some(at) = lines
        .iter()
        .position(|line| line.contains("{{url}}") && line.trim_start().starts_with("//"))
    {
        let is_doubled = at > 0 && lines.get(at + 1) == lines.get(at - 1);
        lines.drain(at..=at + usize::from(is_doubled));
    }
    lines.concat()
}

/// `None` if `key` is no placeholder: Rust's own formats have double braces too.
fn value_of(key: &str, values: &Values, context: Context) -> Result<Option<String>, String> {
    let stream = |file: &Option<String>, call: &str, standard: &str| match file {
        Some(name) => format!("std::fs::File::{call}({name:?}).unwrap()"),
        None => format!("std::io::{standard}()"),
    };
    let text = |text: &str| {
        escaped(text, context)
            .ok_or(format!("{{{{{key}}}}} must stand in a comment or in a \"string\""))
    };
    Ok(Some(match key {
        "name" => values.name.clone(),
        "source" if context == Context::Code => stream(&values.input_file, "open", "stdin"),
        "sink" if context == Context::Code => stream(&values.output_file, "create", "stdout"),
        "title" => text(&values.title)?,
        "url" => text(&values.url)?,
        _ => return Ok(None),
    }))
}

/// `None` where no text is safe.
fn escaped(text: &str, context: Context) -> Option<String> {
    let inside = |string: String| string[1..string.len() - 1].to_string();
    Some(match context {
        Context::Free => text.into(),
        // With no star left, nothing can open or close a comment.
        Context::BlockComment => format!(" {} ", text.replace('*', "∗")),
        Context::RustString => inside(format!("{text:?}")),
        Context::Format => inside(format!("{:?}", text.replace('{', "{{").replace('}', "}}"))),
        Context::TomlString => inside(quoted(text)),
        Context::Code | Context::RawString => return None,
    })
}

/// The context of each byte.
fn rust_contexts(text: &str) -> Vec<Context> {
    let mut contexts = Vec::new();
    // C has marks that Rust has not, such as the backslash in a macro. Reading goes on after one.
    while contexts.len() < text.len() {
        let rest = &text[contexts.len()..];
        let tokens = tokens(rest);
        for (index, token) in tokens.iter().enumerate() {
            let context = match token.kind {
                TokenKind::LineComment => Context::Free,
                TokenKind::BlockComment => Context::BlockComment,
                TokenKind::String if is_format(rest, &tokens[..index]) => Context::Format,
                TokenKind::String => Context::RustString,
                TokenKind::RawString => Context::RawString,
                _ => Context::Code,
            };
            let is_invalid = matches!(token.kind, TokenKind::Invalid(_));
            let length = if is_invalid { 1 } else { token.range.len() };
            contexts.resize(contexts.len() + length, context);
        }
    }
    contexts
}

/// Whether a string after the tokens `before` is the first one in a call of a formatting macro.
fn is_format(source: &str, before: &[Token]) -> bool {
    let mut depth = 0;
    for token in before.iter().rev() {
        match token.kind {
            TokenKind::String if depth == 0 => return false,
            TokenKind::Open if depth == 0 => {
                let call = source[..token.range.start].strip_suffix('!').unwrap_or_default();
                let name =
                    call.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next();
                return FORMATTING.split(' ').any(|known| Some(known) == name);
            }
            TokenKind::Open => depth -= 1,
            TokenKind::Close => depth += 1,
            _ => {}
        }
    }
    false
}

/// The context of each byte.
fn toml_contexts(text: &str) -> Vec<Context> {
    let mut contexts = Vec::new();
    let (mut context, mut closer) = (Context::Code, "");
    while contexts.len() < text.len() {
        let rest = &text.as_bytes()[contexts.len()..];
        let length;
        (length, context, closer) = match (context, rest) {
            (Context::Code, [b'#', ..]) => (1, Context::Free, "\n"),
            (Context::Code, [b'"', ..]) => (1, Context::TomlString, "\""),
            (Context::Code, [b'\'', b'\'', b'\'', ..]) => (3, Context::RawString, "'''"),
            (Context::Code, [b'\'', ..]) => (1, Context::RawString, "'"),
            (Context::Code, _) => (1, context, closer),
            (Context::TomlString, [b'\\', ..]) => (2, context, closer),
            _ if rest.starts_with(closer.as_bytes()) => (closer.len(), Context::Code, ""),
            _ => (1, context, closer),
        };
        contexts.resize(contexts.len() + length, context);
    }
    contexts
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
            (
                Language::Rust,
                "write!(f(\"\"), \"{{title}}\")",
                Ok(r#"write!(f(""), "\"*/{{{{name}}}}\\")"#),
            ),
            (
                Language::Rust,
                "print!(\"{}\", \"{{title}}\")",
                Ok(r#"print!("{}", "\"*/{{name}}\\")"#),
            ),
            (Language::Rust, "#define A \\\n// {{title}}", Ok("#define A \\\n// \"*/{{name}}\\")),
            (Language::Rust, "{{{source}}}", Ok("{std::io::stdin()}")),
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
