//! Just enough HTTP to take one POST of JSON from a browser extension, and to refuse all else.

use std::io::{self, BufRead, Read, Write};

const MAX_HEAD_BYTES: u64 = 16 << 10;
const MAX_BODY_MIB: u64 = 16;

#[derive(Debug, PartialEq)]
pub struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn new(status: &'static str, reason: impl Into<String>) -> Refusal {
        Refusal { status, reason: reason.into() }
    }

    pub fn malformed(reason: impl Into<String>) -> Refusal {
        Refusal::new("400 Bad Request", reason)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Refusal {
        match error.kind() {
            io::ErrorKind::TimedOut => Refusal::new("408 Request Timeout", error.to_string()),
            _ => Refusal::malformed(format!("the request cannot be read: {error}")),
        }
    }
}

/// The lines before the body.
struct Head(Vec<String>);

impl Head {
    fn read(input: &mut impl BufRead) -> Result<Head, Refusal> {
        let mut limited = input.take(MAX_HEAD_BYTES);
        let mut lines = Vec::new();
        loop {
            let mut line = Vec::new();
            limited.read_until(b'\n', &mut line)?;
            match line.as_slice() {
                b"\r\n" | b"\n" => return Ok(Head(lines)),
                [.., b'\n'] => lines.push(String::from_utf8_lossy(&line).to_ascii_lowercase()),
                _ if limited.limit() == 0 => {
                    let reason = format!("its headers exceed {MAX_HEAD_BYTES} bytes");
                    return Err(Refusal::new("431 Request Header Fields Too Large", reason));
                }
                _ => return Err(Refusal::malformed("it ends before its headers do")),
            }
        }
    }

    fn values(&self, name: &str) -> Vec<&str> {
        let fields = self.0.iter().skip(1).filter_map(|line| line.split_once(':'));
        fields.filter(|field| field.0.trim() == name).map(|field| field.1.trim()).collect()
    }

    /// The length of the body, if the request is one to take.
    fn admit(&self) -> Result<u64, Refusal> {
        let first: Vec<&str> =
            self.0.first().map_or("", String::as_str).split_whitespace().collect();
        match first.as_slice() {
            ["post", _, version] if version.starts_with("http/1.") => {}
            [_, _, version] if version.starts_with("http/1.") => {
                return Err(Refusal::new("405 Method Not Allowed", "only POST is taken"));
            }
            _ => return Err(Refusal::malformed("it is not HTTP")),
        }
        // Any web page can post to localhost. But it has to name its origin ("null" if it has none),
        // and it cannot send JSON without first asking, which is refused above.
        let is_extension = |origin: &&str| {
            origin.split(':').next().is_some_and(|scheme| scheme.ends_with("-extension"))
        };
        if !self.values("origin").iter().all(is_extension) {
            return Err(Refusal::new(
                "403 Forbidden",
                "its Origin is a web page, not an extension",
            ));
        }
        let is_json =
            |kind: &str| kind.split(';').next().map(str::trim) == Some("application/json");
        if !matches!(self.values("content-type").as_slice(), [kind] if is_json(kind)) {
            let reason = "its Content-Type is not application/json";
            return Err(Refusal::new("415 Unsupported Media Type", reason));
        }
        let length: Option<u64> = match self.values("content-length").as_slice() {
            [length] if self.values("transfer-encoding").is_empty() => length.parse().ok(),
            _ => None,
        };
        match length {
            Some(length) if length <= MAX_BODY_MIB << 20 => Ok(length),
            Some(_) => Err(Refusal::new(
                "413 Content Too Large",
                format!("its body exceeds {MAX_BODY_MIB} MiB"),
            )),
            None => Err(Refusal::new("411 Length Required", "it needs one valid Content-Length")),
        }
    }
}

/// The body of the request on `input`. A client that waits for a go-ahead gets it on `output`.
pub fn read_post(input: &mut impl BufRead, output: &mut impl Write) -> Result<String, Refusal> {
    let head = Head::read(input)?;
    let length = head.admit()?;
    if head.values("expect").contains(&"100-continue") {
        output.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = Vec::new();
    if input.take(length).read_to_end(&mut body)? as u64 != length {
        return Err(Refusal::malformed("its body is shorter than its Content-Length"));
    }
    String::from_utf8(body).map_err(|_| Refusal::malformed("its body is not UTF-8"))
}

pub fn respond(output: &mut impl Write, status: &str, text: &str) -> io::Result<()> {
    let head = "Content-Type: text/plain; charset=utf-8\r\nConnection: close";
    let length = text.len() + 1;
    let response =
        format!("HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {length}\r\n\r\n{text}\n");
    output.write_all(response.as_bytes())
}
