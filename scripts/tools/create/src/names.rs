//! Which names a new problem can have, and which one a title suggests.

use crate::link;
use judge::base::folders::names_in;
use judge::base::workspace::in_root;
use manifest::{Package, Sources};

const MAX_NAME: usize = 60;
/// This leaves room for a number, and for the name of a helper.
const MAX_SLUG: usize = 50;
/// Rust's keywords and own crates, and the folders that cargo keeps beside its programs.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core crate \
    deps do dyn else enum examples extern false final fn for gen if impl in incremental let loop macro \
    match mod move mut override priv proc-macro pub ref return self static std struct super test trait \
    true try type typeof unsafe unsized use virtual where while yield";
/// Latin letters with marks, and what each is written as without.
#[rustfmt::skip]
const PLAIN_LETTERS: [(&str, &str); 26] = [
    ("àáâãäåāăąạảấầẩẫậắằẳẵặ", "a"), ("çćĉċč", "c"), ("ďđð", "d"), ("èéêëēĕėęěẹẻẽếềểễệ", "e"),
    ("ĝğġģ", "g"), ("ĥħ", "h"), ("ìíîïĩīĭįıỉị", "i"), ("ĵ", "j"), ("ķ", "k"), ("ĺļľł", "l"),
    ("ñńņň", "n"), ("òóôõöøōŏőơọỏốồổỗộớờởỡợ", "o"), ("ŕŗř", "r"), ("śŝşšș", "s"), ("ţťŧț", "t"),
    ("ùúûüũūŭůűųưụủứừửữự", "u"), ("ŵ", "w"), ("ýÿŷỳỵỷỹ", "y"), ("źżž", "z"), ("ß", "ss"), ("æ", "ae"),
    ("œ", "oe"), ("þ", "th"), ("+", " plus "), ("'’", ""), ("\u{300}\u{301}\u{302}\u{303}\u{307}\u{308}\u{30a}\u{30c}\u{327}", ""),
];
/// Parts of a link that tell one problem from no other.
const EMPTY_WORDS: [&str; 9] =
    ["problem", "problems", "problemset", "contest", "contests", "task", "tasks", "p", ""];
/// Before a country, as in `.edu.cn`, these are not the site's name.
const KINDS_OF_SITE: [&str; 7] = ["ac", "co", "com", "edu", "gov", "net", "org"];

/// To rustc, `-` and `_` in a crate's name are the same.
pub fn are_alike(a: &str, b: &str) -> bool {
    a.replace('_', "-") == b.replace('_', "-")
}

/// Why `name` cannot be that of a new problem.
pub fn objection(name: &str) -> Option<String> {
    let is_allowed = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    if !name.starts_with(|letter: char| letter.is_ascii_lowercase())
        || !name.chars().all(is_allowed)
    {
        return Some("must begin with a letter, and have only a-z, 0-9, - and _".into());
    } else if name.len() > MAX_NAME {
        return Some(format!("is longer than {MAX_NAME} characters"));
    } else if RESERVED.split(' ').any(|word| are_alike(word, name)) {
        return Some("is reserved by Rust or cargo".into());
    }
    let within = |folder: &'static str| {
        names_in(&in_root(folder)).unwrap_or_default().into_iter().map(move |entry| (folder, entry))
    };
    if let Some((folder, holder)) =
        within("crates").chain(within("io-fixtures")).find(|(_, entry)| are_alike(entry, name))
    {
        return Some(format!("is taken by {folder}/{holder}"));
    }
    let mut folders = within("crates")
        .chain(within("scripts/tools"))
        .map(|(folder, entry)| format!("{folder}/{entry}"));
    let holder = folders.find(|folder| {
        Package::read(&in_root(folder), &Sources::default())
            .is_ok_and(|package| package.name == name)
    });
    holder.map(|folder| format!("is taken by the package in {folder}"))
}

/// A free name that resembles `slug`.
pub fn free(slug: &str) -> String {
    let whole: String =
        if slug.starts_with(char::is_alphabetic) { slug.into() } else { format!("problem-{slug}") };
    let stem = whole[..whole.len().min(MAX_SLUG)].trim_end_matches('-');
    let numbered = (2..).map(|number: u64| format!("{stem}-{number}"));
    [stem.to_string()]
        .into_iter()
        .chain(numbered)
        .find(|name| objection(name).is_none())
        .unwrap_or_default()
}

/// The words of `text` in lower-case ASCII, with `-` between.
pub fn slug(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.to_lowercase().chars() {
        match PLAIN_LETTERS.iter().find(|(marked, _)| marked.contains(letter)) {
            Some((_, spelling)) => plain += spelling,
            None => plain.push(letter),
        }
    }
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<&str>>().join("-")
}

/// A title in another script leaves little in ASCII. Then the name comes from `class`, in which the
/// extension may have transliterated it, or else from the link.
pub fn suggested(title: &str, class: &str, url: &str) -> String {
    let has_word = |slug: &str| {
        slug.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_lowercase))
    };
    let (of_title, of_class) = (slug(title), slug(&spaced(class)));
    if has_word(&of_title) || (title.is_ascii() && !of_title.is_empty()) {
        of_title
    } else if has_word(&of_class) && of_class != "task" && class.contains(char::is_lowercase) {
        of_class
    } else if url.is_empty() {
        of_title
    } else {
        of_link(url)
    }
}

/// `CamelCase` as words.
fn spaced(class: &str) -> String {
    let mut words = String::new();
    for letter in class.chars() {
        if letter.is_uppercase() {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

/// The site, and the last two parts that say something.
fn of_link(url: &str) -> String {
    let (host, rest) = link::split(url);
    let mut labels = host.rsplit('.').skip(usize::from(host.contains('.')));
    let site = labels.find(|label| !KINDS_OF_SITE.contains(label)).unwrap_or_default();
    let says_something = |part: &&str| match part.split_once('=') {
        Some((_, value)) => value.contains(|letter: char| letter.is_ascii_digit()),
        None => ![".php", ".aspx", ".jsp", ".html"].iter().any(|page| part.ends_with(page)),
    };
    let parts = rest.split(['/', '?', '&', '#']).filter(says_something);
    let parts = parts.map(|part| slug(&percent_decoded(part.rsplit('=').next().unwrap_or(part))));
    let parts: Vec<String> = parts.filter(|part| !EMPTY_WORDS.contains(&part.as_str())).collect();
    let last = match parts.as_slice() {
        [.., before, last] if !last.starts_with(&format!("{before}-")) => {
            format!("{before} {last}")
        }
        _ => parts.last().cloned().unwrap_or_default(),
    };
    slug(&format!("{site} {last}"))
}

fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes: Vec<u8> = pieces.next().unwrap_or_default().into();
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => {
                bytes.push(byte);
                bytes.extend(piece[2..].bytes());
            }
            None => bytes.extend(piece.bytes()),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_that_cargo_or_a_shell_would_mind_is_refused() {
        for (name, objection) in [
            ("Big Name!", "must begin"),
            ("1005", "must begin"),
            ("../up", "must begin"),
            ("a\n$(b)", "only a-z"),
            ("", "must begin"),
            ("do", "reserved"),
            ("proc_macro", "reserved"),
            ("build", "reserved"),
            (&"x".repeat(61), "longer than 60"),
        ] {
            assert!(super::objection(name).unwrap().contains(objection), "{name}");
        }
    }

    #[test]
    fn a_title_in_any_script_gives_a_readable_name() {
        for (title, class, url, name) in [
            ("A. Tom's A+B", "ATomsAB", "https://judge.example/1", "a-toms-a-plus-b"),
            ("1005", "Task", "https://judge.example/1005", "1005"),
            ("Café Ünï", "Cafn", "", "cafe-uni"),
            ("Cafe\u{301} Straße", "", "", "cafe-strasse"),
            ("D. Очень приятно!", "DOchenPriyatno", "https://judge.example/1", "d-ochen-priyatno"),
            (
                "B. 윷놀이",
                "B",
                "https://www.judge.example/contest/12/problem/B?locale=ko",
                "judge-12-b",
            ),
            (
                "统计",
                "Task",
                "http://acm.school.edu.cn:8088/show.php?pid=1003&cid=26",
                "school-1003-26",
            ),
            (
                "强迫症",
                "Task",
                "http://judge.example/contest/CH%20Round%20%2380/%E9%87%8D",
                "judge-ch-round-80",
            ),
            ("A - ファイ", "A", "https://judge.example/contests/abc1/tasks/abc1_a", "judge-abc1-a"),
        ] {
            assert_eq!(super::suggested(title, class, url), name);
        }
    }
}
