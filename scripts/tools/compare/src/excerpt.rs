//! The surroundings of one place in a file, fit to be shown.

use crate::is_blank;
use crate::stream::Stream;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// Bytes shown on each side of the place.
const CONTEXT: usize = 40;
/// Bytes looked at on each side of it.
const REACH: u64 = 400;

pub struct Excerpt {
    /// Counted from 1.
    pub line: u64,
    /// How many tokens begin on that line before the place.
    pub tokens_before: u64,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Excerpt {
    pub fn read(path: &Path, offset: u64) -> io::Result<Excerpt> {
        let mut file = File::open(path)?;
        let (line, tokens_before) = count_up_to(&mut (&file).take(offset))?;
        let start: u64 = file.seek(SeekFrom::Start(offset.saturating_sub(REACH)))?;
        let (mut before, mut after) = (Vec::new(), Vec::new());
        (&file).take(offset - start).read_to_end(&mut before)?;
        file.take(REACH).read_to_end(&mut after)?;
        Ok(Excerpt { line, tokens_before, before, after })
    }

    pub fn is_at_token(&self) -> bool {
        self.after.first().is_some_and(|&byte| !is_blank(byte))
    }

    /// The part of a token that lies before the place.
    pub fn begun(&self) -> &[u8] {
        self.before.rsplit(|&byte| is_blank(byte)).next().unwrap_or_default()
    }

    /// The token that the place `is_inside`, or else the next with the blanks before it. It is empty
    /// at the end of a line.
    pub fn token(&self, is_inside: bool) -> Vec<u8> {
        let rest: &[u8] = self.rest_of_line();
        let blanks: usize = rest.iter().take_while(|&&byte| !is_inside && is_blank(byte)).count();
        let length: usize = rest[blanks..].iter().take_while(|&&byte| !is_blank(byte)).count();
        [if is_inside { self.begun() } else { &[] }, &rest[..blanks + length]].concat()
    }

    /// How a report names `token`, which is from this place.
    pub fn describe(&self, token: &[u8]) -> String {
        let is_last: bool =
            self.after.len() < REACH as usize && self.after.iter().all(|&b| is_blank(b));
        match token {
            [] if is_last => "the end of the output".into(),
            [] => "the end of the line".into(),
            _ => format!("\"{}\"", head(token, 2 * CONTEXT)),
        }
    }

    /// The place's line, as far as it is near.
    pub fn own_line(&self) -> String {
        tail(self.line_back(0), CONTEXT) + &head(self.rest_of_line(), CONTEXT)
    }

    /// The end of the line before, if that is near.
    pub fn line_before(&self) -> Option<String> {
        let line: &[u8] = self.line_back(1);
        self.before
            .contains(&b'\n')
            .then(|| tail(line.strip_suffix(b"\r").unwrap_or(line), 2 * CONTEXT))
    }

    pub fn next_byte(&self) -> Option<u8> {
        self.after.first().copied()
    }

    fn line_back(&self, count: usize) -> &[u8] {
        self.before.rsplit(|&byte| byte == b'\n').nth(count).unwrap_or_default()
    }

    fn rest_of_line(&self) -> &[u8] {
        let rest: &[u8] = self.after.split(|&byte| byte == b'\n').next().unwrap_or_default();
        // A CR that is itself the difference has to show.
        rest.strip_suffix(b"\r").filter(|rest| !rest.is_empty()).unwrap_or(rest)
    }
}

/// The number of the last line of `text`, and of the tokens that begin on it.
fn count_up_to(text: &mut dyn Read) -> io::Result<(u64, u64)> {
    let mut stream = Stream::new(text);
    let (mut line, mut tokens, mut last): (u64, u64, u8) = (1, 0, b'\n');
    while let bytes @ [_, ..] = stream.ahead(1) {
        line += bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let line_end: Option<usize> = bytes.iter().rposition(|&byte| byte == b'\n');
        tokens = line_end.map_or(tokens, |_| 0);
        for &byte in &bytes[line_end.unwrap_or(0)..] {
            tokens += u64::from(is_blank(last) & !is_blank(byte));
            last = byte;
        }
        let length: usize = bytes.len();
        stream.advance(length);
    }
    stream.finish().map(|()| (line, tokens))
}

fn is_within_character(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

fn head(text: &[u8], most: usize) -> String {
    match (most..text.len()).find(|&at| !is_within_character(text[at])) {
        Some(cut) => visible(&text[..cut]) + "...",
        None => visible(text),
    }
}

fn tail(text: &[u8], most: usize) -> String {
    match (1..=text.len().saturating_sub(most)).rfind(|&at| !is_within_character(text[at])) {
        Some(cut) => format!("...{}", visible(&text[cut..])),
        None => visible(text),
    }
}

/// One line of text with names for what cannot be seen, or could steer a terminal.
pub fn visible(text: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in text.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '\t' => shown += "<tab>",
                '\r' => shown += "<CR>",
                '\u{a0}' | '\u{2007}' | '\u{202f}' => shown += "<no-break space>",
                '\u{2000}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}'
                | '\u{feff}' => {
                    shown += &format!("<U+{:04X}>", u32::from(letter));
                }
                _ if letter.is_control() => shown += "<?>",
                _ => shown.push(letter),
            }
        }
        shown.extend(chunk.invalid().iter().map(|byte| format!("<0x{byte:02X}>")));
    }
    shown
}
