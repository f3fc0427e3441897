//! Opening a folder or a zip, and telling what kind of archive it is.

use super::pairs::{self, Pair};
use super::terms::Terms;
use super::tree::{split, Tree};
use super::{icpc, library_checker, polygon, zip};
use judge::base::console::listed;
use judge::base::error::{fail, Result};
use judge::base::files::{self};
use judge::base::staging::Scratch;
use judge::base::workspace::in_root;
use std::path::{Path, PathBuf};

const ZIP_MARK: &[u8] = b"PK";

pub struct Format {
    pub name: &'static str,
    /// The file by which it is known.
    description: &'static str,
    pub cases: fn(&Tree) -> Result<Vec<Pair>>,
    pub terms: fn(&Tree, &[Pair]) -> Result<Terms>,
}

const PACKAGES: [Format; 3] = [
    Format {
        name: "an ICPC package",
        description: icpc::DESCRIPTION,
        cases: icpc::cases,
        terms: icpc::terms,
    },
    Format {
        name: "a Polygon package",
        description: polygon::DESCRIPTION,
        cases: polygon::cases,
        terms: polygon::terms,
    },
    Format {
        name: "a Library Checker problem",
        description: library_checker::DESCRIPTION,
        cases: library_checker::cases,
        terms: library_checker::terms,
    },
];
const PLAIN: Format =
    Format { name: "plain tests", description: "", cases: pairs::find, terms: plain_terms };

pub struct Archive {
    pub tree: Tree,
    pub format: &'static Format,
    /// What its folder or zip is called.
    pub label: String,
    /// Holds the files of a zip. It is not in the temporary folder, which may be memory.
    _unpacked: Option<Scratch>,
}

impl Archive {
    pub fn open(typed: &Path) -> Result<Archive> {
        let path: PathBuf = match typed.canonicalize() {
            Ok(path) => path,
            Err(error) => fail!("{error}"),
        };
        let (tree, name, unpacked) = if path.is_dir() {
            (Tree::of_folder(&path)?, path.file_name(), None)
        } else if path.is_file() && files::head(&path, ZIP_MARK.len() as u64) == ZIP_MARK {
            let scratch = Scratch::within(&in_root(""))?;
            (zip::unpack(&path, &scratch)?, typed.file_stem(), Some(scratch))
        } else {
            fail!("it is neither a folder nor a zip that can be read");
        };
        if tree.below("").next().is_none() {
            fail!("it is empty");
        }
        let (top, format) = package_in(&tree)?.unwrap_or((String::new(), &PLAIN));
        let label: String = match split(top.trim_end_matches('/')).1 {
            "" => name.unwrap_or_default().to_string_lossy().into(),
            folder => folder.into(),
        };
        Ok(Archive { tree: tree.enter(&top), format, label, _unpacked: unpacked })
    }
}

/// The folder of the one package in `tree`, and its format.
fn package_in(tree: &Tree) -> Result<Option<(String, &'static Format)>> {
    let format_of = |path: &str| PACKAGES.iter().find(|format| split(path).1 == format.description);
    let mut found: Vec<(&str, &Format)> =
        tree.below("").filter_map(|path| Some((split(path).0, format_of(path)?))).collect();
    found.sort_by_key(|&(folder, _)| folder);
    // What lies inside a package is part of it.
    found.dedup_by(|(inner, _), (outer, _)| inner.starts_with(*outer));
    if found.len() > 1 {
        let folders: Vec<String> = found.iter().map(|&(folder, _)| folder.into()).collect();
        fail!("it holds several problems; import each from its own folder: {}", listed(&folders));
    }
    Ok(found.pop().map(|(folder, format)| (folder.into(), format)))
}

fn plain_terms(tree: &Tree, _: &[Pair]) -> Result<Terms> {
    let judges = |path: &String| {
        let lower: String = path.to_lowercase();
        ["check", "interactor", "output_validator"].iter().any(|word| lower.contains(word))
    };
    let warning = |path: String| {
        format!(
            "{path} is not used, since no package describes it; outputs are compared with \
             the answers"
        )
    };
    Ok(Terms {
        warnings: tree.left_out().into_iter().find(judges).map(warning).into_iter().collect(),
        ..Terms::default()
    })
}
