//! The link to a problem's page.

use judge::base::error::Result;
use judge::problem::site::Site;
use manifest::Sources;

pub fn site_of(url: &str) -> Result<Option<Site>> {
    let host = format!(".{}", split(url).0);
    let serves_it = |site: &Site| site.hosts.iter().any(|own| host.ends_with(&format!(".{own}")));
    Ok(Site::all(&Sources::default())?.into_iter().find(serves_it))
}

/// Its host, and all that follows the first slash after it.
pub fn split(url: &str) -> (String, &str) {
    let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
    let (authority, rest) = after_scheme.split_once('/').unwrap_or((after_scheme, ""));
    (authority.split([':', '?', '#']).next().unwrap_or_default().to_lowercase(), rest)
}
