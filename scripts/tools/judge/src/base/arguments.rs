//! A command's arguments. Take the options with values first, then the flags, then the rest.

use super::error::Result;
use super::workspace::wrong_call;
use std::ops::RangeInclusive;

pub struct Arguments(pub Vec<String>);

impl Arguments {
    /// The last value of the option `name`.
    pub fn value(&mut self, name: &str) -> Result<Option<String>> {
        let mut value: Option<String> = None;
        while let Some(at) = self.0.iter().position(|word| word == name) {
            if self.0.get(at + 1).is_none_or(String::is_empty) {
                return Err(wrong_call(&format!("{name} needs a value")));
            }
            value = self.0.drain(at..at + 2).nth(1);
        }
        Ok(value)
    }

    pub fn number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        let parse = |text: String| {
            let (low, high) = (range.start(), range.end());
            let number: Option<u64> = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                wrong_call(&format!(
                    "{name} must be a whole number from {low} to {high}, not {text}"
                ))
            })
        };
        self.value(name)?.map(parse).transpose()
    }

    pub fn flag(&mut self, name: &str) -> bool {
        let before: usize = self.0.len();
        self.0.retain(|word| word != name);
        self.0.len() < before
    }

    /// What is left, of which nothing may be an option.
    pub fn rest(self) -> Result<Vec<String>> {
        match self.0.iter().find(|word| word.starts_with('-')) {
            Some(option) => Err(wrong_call(&format!("there is no option {option}"))),
            None => Ok(self.0),
        }
    }

    pub fn one_problem(self) -> Result<String> {
        match self.rest()?.as_slice() {
            [] => Err(wrong_call("name a problem")),
            [name] => Ok(name.clone()),
            _ => Err(wrong_call("name one problem only")),
        }
    }
}
