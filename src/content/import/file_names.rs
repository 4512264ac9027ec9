//! File names for imported things: safe on every system, and no two alike.

use std::collections::{HashMap, HashSet};

use crate::content::io::bundle::file_stem;

/// The file names, without their extension, that are taken in one folder.
#[derive(Default)]
pub(super) struct FileNames {
    taken: HashSet<String>,
    /// The last number tried after each stem, so that many equal names take linear time.
    numbered: HashMap<String, usize>,
}

impl FileNames {
    pub fn is_taken(&self, name: &str) -> bool {
        self.taken.contains(&file_stem(name))
    }

    /// The stem under which `name` is looked up, unless something has it already.
    pub fn claim_exact(&mut self, name: &str) -> Option<String> {
        let stem = file_stem(name);
        self.taken.insert(stem.clone()).then_some(stem)
    }

    /// A free stem for `name`: its own, or else that with a number.
    pub fn claim(&mut self, name: &str) -> String {
        self.claim_exact(name).unwrap_or_else(|| {
            let stem = file_stem(name);
            let number = self.numbered.entry(stem.clone()).or_insert(1);
            loop {
                *number += 1;
                let numbered = format!("{stem}_{number}");
                if self.taken.insert(numbered.clone()) {
                    return numbered;
                }
            }
        })
    }
}
