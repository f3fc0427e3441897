//! Putting headers and pairs together into a table, in which nothing may be defined twice.

use super::value::Value;
use std::collections::BTreeMap;

/// How a key came to be, which decides what may still be added to it.
#[derive(Clone, Copy, PartialEq)]
enum Made {
    /// As `a` by `[a.b]`. It may yet get a header of its own.
    OnTheWay,
    ByHeader,
    /// By `[[a]]`.
    AsList,
    /// As `a` by `a.b = 1`.
    ByDots,
    /// By `a = ...`, which leaves nothing to add, to a table or a list either.
    AsValue,
}

pub struct Builder {
    root: BTreeMap<String, Value>,
    /// Within a list of tables, a path stands for one in its last table.
    made: Vec<(Vec<String>, Made)>,
    /// The path of the last header.
    section: Vec<String>,
}

impl Builder {
    pub fn new() -> Builder {
        Builder { root: BTreeMap::new(), made: Vec::new(), section: Vec::new() }
    }

    /// `[path]`, or `[[path]]` if `is_list`.
    pub fn header(&mut self, path: Vec<String>, is_list: bool) -> Result<(), String> {
        for length in 1..path.len() {
            match self.made(&path[..length]) {
                None => self.made.push((path[..length].into(), Made::OnTheWay)),
                Some(Made::AsValue) => return Err(twice(&path[..length])),
                Some(_) => {}
            }
        }
        match (self.made(&path), is_list) {
            (None | Some(Made::OnTheWay), false) => {
                self.made.push((path.clone(), Made::ByHeader));
                table_at(&mut self.root, &path);
            }
            (None | Some(Made::AsList), true) => {
                self.made.retain(|(other, _)| !other.starts_with(&path));
                self.made.push((path.clone(), Made::AsList));
                let (name, parent) = path.split_last().expect("a key has a part");
                let slot = table_at(&mut self.root, parent).entry(name.clone());
                if let Value::List(tables) = slot.or_insert(Value::List(Vec::new())) {
                    tables.push(Value::Table(BTreeMap::new()));
                }
            }
            _ => return Err(twice(&path)),
        }
        self.section = path;
        Ok(())
    }

    /// `key = value`, under the last header.
    pub fn pair(&mut self, key: &[String], value: Value) -> Result<(), String> {
        let path = [&self.section, key].concat();
        for length in self.section.len() + 1..path.len() {
            match self.made(&path[..length]) {
                None => self.made.push((path[..length].into(), Made::ByDots)),
                Some(Made::ByDots) => {}
                Some(_) => return Err(twice(&path[..length])),
            }
        }
        let (name, parent) = path.split_last().expect("a key has a part");
        if table_at(&mut self.root, parent).insert(name.clone(), value).is_some() {
            return Err(twice(&path));
        }
        self.made.push((path, Made::AsValue));
        Ok(())
    }

    pub fn finish(self) -> Value {
        Value::Table(self.root)
    }

    fn made(&self, path: &[String]) -> Option<Made> {
        self.made.iter().rev().find(|(other, _)| other == path).map(|&(_, made)| made)
    }
}

fn twice(path: &[String]) -> String {
    format!("`{}` is given twice", path.join("."))
}

/// The table at `path`, made if it is missing. A list of tables stands for its last one.
fn table_at<'a>(
    mut table: &'a mut BTreeMap<String, Value>,
    path: &[String],
) -> &'a mut BTreeMap<String, Value> {
    for key in path {
        let inner = match table.entry(key.clone()).or_insert(Value::Table(BTreeMap::new())) {
            Value::List(tables) => tables.last_mut(),
            value => Some(value),
        };
        let Some(Value::Table(inner)) = inner else {
            unreachable!("a path through a value has been refused");
        };
        table = inner;
    }
    table
}
