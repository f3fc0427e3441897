//! What is odd about the way in which a fixture was saved.

/// What is left of a web page when an example is taken from it carelessly.
const HTML: [&str; 10] =
    ["&nbsp;", "&lt;", "&gt;", "&amp;", "&quot;", "&#", "<div", "<br", "<span", "</"];

/// A sentence without its subject, on the first `bytes` of a file. CRLF is odd if it `minds_crlf`.
pub fn oddity(bytes: &[u8], minds_crlf: bool) -> Option<&'static str> {
    // This is asked of every case, and nearly all are plain.
    let is_plain = |&byte: &u8| byte.is_ascii() && !matches!(byte, b'\0' | b'\r' | b'&' | b'<');
    if bytes.iter().all(is_plain) {
        return None;
    }
    let text = String::from_utf8_lossy(bytes);
    let holds = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    Some(if holds(&["\0"]) {
        "holds NUL bytes, so it may be UTF-16; save it as UTF-8"
    } else if std::str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some()) {
        "is not UTF-8; save it as that"
    } else if holds(&HTML) {
        "holds HTML, such as &nbsp; or <div>, which is the likely cause; correct it by the statement"
    } else if holds(&["\u{a0}", "\u{2007}", "\u{202f}"]) {
        "holds a no-break space, as text from a web page may; replace it with a space"
    } else if holds(&["\u{200b}", "\u{feff}"]) {
        "holds a character of no width; type it afresh"
    } else if holds(&["\u{2212}", "\u{2013}"]) {
        "holds a typeset minus or dash; replace it with -"
    } else if holds(&["\r"]) && !holds(&["\n"]) {
        "ends its lines with CR alone; save it with LF"
    } else if minds_crlf && holds(&["\r\n"]) {
        "ends its lines with CRLF; unless the judge's files do too, save it with LF"
    } else {
        return None;
    })
}
