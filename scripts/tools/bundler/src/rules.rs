//! When a unit is needed although no path names it, as with an impl or a method.

use crate::impls::{Header, Path};
use crate::items::Sort;
use crate::tree::text;
use crate::units::{Id, Unit, Units};

/// The types and traits that need no import, so that an impl may mean them and not a namesake.
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator \
    Iterator Option Ord PartialEq PartialOrd Result Send Sized String Sync ToOwned ToString \
    TryFrom TryInto Unpin Vec bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 \
    usize";

/// Something that is true of the live code.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Fact {
    Live(Id),
    /// It has this name where a method or an associated item can stand.
    Member(String),
    /// It has this name where a macro may make it part of any path.
    Loose(String),
    /// It calls the macro that is this one among those of its name, in this module.
    Calls(String, usize, Id),
}

/// Holds if each list has a fact that is true.
pub type Condition = Vec<Vec<Fact>>;

/// Each unit with a condition that makes it live. It may have several, or none.
pub fn rules(units: &Units) -> Vec<(Id, Condition)> {
    let mut rules: Vec<(Id, Condition)> = Vec::new();
    let writer = Writer { units };
    for (id, unit) in units.all.iter().enumerate() {
        rules.extend(writer.conditions(unit).into_iter().map(|condition| (id, condition)));
        for (name, named) in &unit.names {
            let condition: Condition = vec![live(&[id]), vec![Fact::Loose(name.clone())]];
            rules.extend(named.iter().map(|&named| (named, condition.clone())));
        }
    }
    rules
}

fn live(any: &[Id]) -> Vec<Fact> {
    any.iter().copied().map(Fact::Live).collect()
}

struct Writer<'a> {
    units: &'a Units<'a>,
}

impl Writer<'_> {
    fn conditions(&self, unit: &Unit) -> Vec<Condition> {
        let Some(parent) = unit.parent else {
            return Vec::new();
        };
        let mut conditions: Vec<Condition> = Vec::new();
        let own = unit.header.iter().filter(|header| header.trait_path.is_some());
        conditions.extend(own.chain(&unit.outline.impls).map(|header| self.of_impl(unit, header)));
        let is_item: bool = parent == unit.module;
        let is_unknown: bool = unit.outline.is_unknown && unit.item.sort != Sort::Module;
        if unit.outline.is_active || (is_item && is_unknown) {
            conditions.push(vec![live(&[unit.root])]);
        }
        if unit.import.is_some() {
            conditions.extend(self.of_import(unit));
        } else if !is_item {
            conditions.push(self.of_member(unit, parent));
        } else if unit.item.sort == Sort::ExternCrate || unit.item.name == "_" {
            conditions.push(vec![live(&[unit.module])]);
        }
        conditions
    }

    /// An import of anything unknown stays: it may be a trait whose methods are in use.
    fn of_import(&self, unit: &Unit) -> Option<Condition> {
        let mut condition: Condition = vec![live(&[unit.module])];
        if unit.is_foreign {
            return Some(condition);
        }
        let opened: Vec<Id> = unit.is_glob().then(|| self.units.opened(&unit.targets))?;
        if !self.offers_foreign(&opened) {
            condition.push(live(&opened));
        }
        Some(condition)
    }

    /// Whether any of these modules passes on something that is not the libraries' own.
    fn offers_foreign(&self, modules: &[Id]) -> bool {
        let all: &[Unit] = &self.units.all;
        let items = modules.iter().flat_map(|&module| &all[module].children);
        let public = items.filter(|&&item| all[item].item.is_public && !self.units.is_module(item));
        public.flat_map(|&item| &all[item].children).any(|&import| all[import].is_foreign)
    }

    fn of_member(&self, unit: &Unit, parent: Id) -> Condition {
        let holder: &Unit = &self.units.all[parent];
        let is_function: bool = text(unit.nodes, unit.item.keyword) == "fn";
        let (mut condition, is_optional): (Condition, bool) = match &holder.header {
            Some(header @ Header { trait_path: None, .. }) => (self.of_impl(holder, header), true),
            // std may call any method of its own traits.
            Some(Header { trait_path: Some(path), .. }) => {
                (vec![live(&[parent])], is_function && self.surely_own(unit.module, path).is_some())
            }
            None => (vec![live(&[parent])], is_function),
        };
        if is_optional && !unit.outline.is_unknown {
            condition.push(unit.outline.names.iter().cloned().map(Fact::Member).collect());
        }
        condition
    }

    /// An impl has no effect unless each of the libraries' types and traits that it is for is live.
    fn of_impl(&self, unit: &Unit, header: &Header) -> Condition {
        let mut condition: Condition = vec![live(&[unit.root])];
        let subjects = header.subjects.iter();
        let subjects = subjects.take_while(|path| !self.is_generic_alias(unit.module, path));
        let own = subjects.filter_map(|path| self.surely_own(unit.module, path));
        condition.extend(own.map(|own| live(&own)));
        if condition.len() == 1 && !header.is_computed {
            condition.extend(self.possibly_own(unit, header).map(|own| live(&own)));
        }
        condition
    }

    /// Such an alias may stand for a type that has none of its arguments in it.
    fn is_generic_alias(&self, module: Id, path: &Path) -> bool {
        self.units.targets(&self.units.resolve(module, path)).iter().any(|&id| {
            let Unit { nodes, item, outline, .. } = &self.units.all[id];
            outline.has_alias && text(nodes, item.keyword + 2) != "="
        })
    }

    /// The types or traits that a path stands for, if it cannot stand for anything else.
    fn surely_own(&self, module: Id, path: &Path) -> Option<Vec<Id>> {
        let (all, name): (&[Unit], &String) = (&self.units.all, path.last()?);
        let named: Vec<Id> = self.units.resolve(module, path);
        let is_declared_here = |&id: &Id| all[id].module == module && all[id].parent.is_some();
        if !named.iter().any(is_declared_here) {
            // What a glob seems to bring may be private, and so leave the name to another.
            let mut globs = self.units.opened(&[module]).into_iter().flat_map(|m| &all[m].globs);
            if PRELUDE.split(' ').any(|word| word == name) || globs.any(|&id| all[id].is_foreign) {
                return None;
            }
        }
        let targets: Vec<Id> = self.units.targets(&named);
        let is_type = |&id: &Id| match all[id].item.sort {
            Sort::Opaque => all[id].outline.types.contains(name),
            sort => matches!(sort, Sort::Data | Sort::Trait),
        };
        let is_sure: bool =
            targets.iter().all(is_type) && named.iter().all(|&n| !all[n].is_foreign);
        (is_sure && !targets.is_empty()).then_some(targets)
    }

    /// Every impl is for a type or a trait of its own crate. This gives all that may be that one.
    fn possibly_own(&self, unit: &Unit, header: &Header) -> Option<Vec<Id>> {
        let paths = header.subjects.iter().chain(&unit.outline.arguments);
        let mut named: Vec<Id> = Vec::new();
        paths.for_each(|path| named.extend(self.units.resolve(unit.module, path)));
        let targets: Vec<Id> = self.units.targets(&named);
        let is_alias = |&id: &Id| {
            let outline = &self.units.all[id].outline;
            outline.has_alias || outline.is_unknown
        };
        (!targets.is_empty() && !targets.iter().any(is_alias)).then_some(targets)
    }
}
