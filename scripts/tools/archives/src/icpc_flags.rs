//! The flags of ICPC's default validator, as settings.

use crate::terms::Terms;
use create::entry::quoted;
use judge::base::error::{fail, Result};

/// Says in our keys what the default validator does under `flags`.
pub fn default_validator(flags: &[String], terms: &mut Terms) -> Result<()> {
    terms.set("compare", quoted("tokens"));
    terms.set("ignore-case", true);
    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        match flag {
            "case_sensitive" => terms.set("ignore-case", false),
            "space_change_sensitive" => terms.set("compare", quoted("exact")),
            "float_absolute_tolerance" => {
                terms.set("absolute-tolerance", tolerance(flag, flags.next())?)
            }
            "float_relative_tolerance" => {
                terms.set("relative-tolerance", tolerance(flag, flags.next())?)
            }
            "float_tolerance" => {
                let both = tolerance(flag, flags.next())?;
                terms.set("absolute-tolerance", &both);
                terms.set("relative-tolerance", &both);
            }
            _ => fail!("the default validator has no flag '{flag}'"),
        }
    }
    Ok(())
}

fn tolerance(flag: &str, text: Option<&str>) -> Result<String> {
    let text = text.unwrap_or_default();
    match text.parse::<f64>() {
        Ok(number) if (0.0..1.0).contains(&number) => Ok(format!("{number:e}")),
        _ => fail!("the flag {flag} needs a number from 0 to below 1, not '{text}'"),
    }
}
