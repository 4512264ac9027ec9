//! Everything that we ship as RON loads: the bundled files, and the examples in the manual.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::content::io::SourceText;
use crate::content::io::bundle::{self, Bundled};
use crate::content::model::{Area, Perk};
use crate::content::ron::SyntaxTree;
use crate::content::schema::FieldSlot;

fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn load(file: Bundled) -> Result<(), LoadError> {
    match file.shelf {
        bundle::CREATURES => file.load::<Combatant>().map(drop),
        bundle::SCENARIOS => file.load::<Scenario>().map(drop),
        bundle::STARTERS => crate::content::load::load_text(file.name, file.text).map(drop),
        "areas" => file.load::<Area>().map(drop),
        _ => file.load::<Perk>().map(drop),
    }
}

#[test]
fn every_asset_is_bundled_and_loads() {
    let shelves = listing(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"));
    let shelves: Vec<_> = shelves.into_iter().filter(|path| path.is_dir()).collect();
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    assert_eq!(shelves.iter().map(|shelf| name(shelf)).collect::<Vec<_>>(), bundle::shelves());
    for shelf in shelves {
        for path in listing(&shelf) {
            let file = bundle::find(&name(&shelf), &name(&path))
                .unwrap_or_else(|| panic!("{path:?} is not bundled"));
            assert_eq!(file.text, fs::read_to_string(&path).unwrap());
            load(file).unwrap();
        }
    }
}

/// A block that starts with a bracket is a whole file. Later blocks can name it if it opens with `// name.ron`.
#[test]
fn every_whole_file_in_the_manual_loads() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = listing(&root.join("docs")).into_iter().chain([root.join("README.md")]);
    let mut loaded = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let mut files = Files::none();
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap().trim()) {
            if !block.lines().find(|line| !line.starts_with("//")).is_some_and(|line| line.starts_with('(')) {
                continue;
            }
            let named = block.strip_prefix("// ").and_then(|rest| rest.split([' ', ':', '\r', '\n']).next());
            let name = named.filter(|name| name.ends_with(".ron")).unwrap_or("example.ron");
            files.insert(name, block);
            load_example(&files, name, block).unwrap_or_else(|error| panic!("in {page:?}:\n{error}"));
            loaded += 1;
        }
    }
    assert!(loaded > 0);
}

fn load_example(files: &Files, name: &str, text: &str) -> Result<(), LoadError> {
    let root = SyntaxTree::parse(SourceText::typed(name, text))?.root;
    let fits = |slot: FieldSlot| root.entries().iter().all(|entry| slot.field(&entry.key).is_some());
    files.load(name).map(drop).or_else(|error| match root.entry("from") {
        None if fits(FieldSlot::of::<Perk>()) => files.load_as::<Perk>(name, "").map(drop),
        None if fits(FieldSlot::of::<Area>()) => files.load_as::<Area>(name, "").map(drop),
        _ => Err(error),
    })
}
