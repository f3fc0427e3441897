//! What the two pictures share: the page with its heading, and text that stays text.

/// A letter of the fixed-width font, at 13 pixels, is at most this wide.
pub const LETTER: usize = 8;
pub const MARGIN: usize = 20;
/// Where a drawing begins, below the heading.
pub const TOP: usize = 96;

const STYLE: &str = "text{font:13px 'DejaVu Sans Mono',Menlo,Consolas,monospace;fill:#1f2933}\
    .title{font-size:16px;font-weight:bold}.note{font-size:12px;fill:#616e7c}\
    .mid{text-anchor:middle}.end{text-anchor:end}.small{font-size:9px}\
    .edge{fill:none;stroke:#9aa5b1;stroke-width:1.2}\
    .first{fill:#dcecfb;stroke:#2f74b5}.again{fill:#ffdfbf;stroke:#d9690b}";
const TITLE_LETTER: usize = 10;

/// A page for a drawing that reaches to `right` and `bottom`.
pub fn page(heading: [&str; 3], (right, bottom): (usize, usize), drawing: &str) -> String {
    let [title, headline, legend] = heading;
    let heading_width =
        (columns(title) * TITLE_LETTER).max(columns(headline).max(columns(legend)) * LETTER);
    let (width, height) = (right.max(MARGIN + heading_width) + MARGIN, bottom + MARGIN);
    [
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n<style>{STYLE}</style>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
        ),
        text("title", (MARGIN, 32), title),
        text("line", (MARGIN, 55), headline),
        text("note", (MARGIN, 75), legend),
        format!("{drawing}</svg>\n"),
    ]
    .concat()
}

pub fn text(class: &str, (x, y): (usize, usize), words: &str) -> String {
    format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{}</text>\n", escaped(words))
}

/// How many letters wide it is at most. Scripts from Hangul on may take two columns.
pub fn columns(words: &str) -> usize {
    words.chars().map(|letter| if letter < '\u{1100}' { 1 } else { 2 }).sum()
}

fn escaped(words: &str) -> String {
    let is_not_xml =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_not_xml, "?")
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_in_a_state_stays_text() {
        let wanted = "<text class=\"a\" x=\"1\" y=\"2\">&lt;/text&gt;&amp;lt;]]&gt;??</text>\n";
        assert_eq!(super::text("a", (1, 2), "</text>&lt;]]>\u{1}\u{ffff}"), wanted);
    }
}
