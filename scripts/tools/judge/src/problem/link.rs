//! The link to a problem's page.

/// Its host, and all that follows the first slash after it.
pub fn split(url: &str) -> (String, &str) {
    let after_scheme: &str = url.split_once("://").map_or(url, |(_, rest)| rest);
    let (authority, rest) = after_scheme.split_once('/').unwrap_or((after_scheme, ""));
    (authority.split([':', '?', '#']).next().unwrap_or_default().to_lowercase(), rest)
}
