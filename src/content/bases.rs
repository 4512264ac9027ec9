//! Follows `from`: reads each file once, and refuses cycles, long chains and trees that multiply.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy_reflect::PartialReflect;

use super::error::LoadError;
use super::files::{Files, Origin};
use super::limits::{MAX_EXPANDED_BYTES, MAX_NESTING, MIB};
use super::read::{Reader, Start};
use super::reflected::{self, assign, field_mut};
use super::schema::{FROM, Slot};
use super::syntax::Document;

/// A file, and what it was read as.
type Key = ((Option<&'static str>, PathBuf), TypeId, &'static str);

/// A file that has been read, and what using it again costs.
struct Base {
    value: Box<dyn PartialReflect>,
    bytes: usize,
    depth: usize,
    links: usize,
}

/// The state of one load, across all the files that it reaches.
pub(super) struct Bases<'f> {
    files: &'f Files,
    known: BTreeMap<Key, Base>,
    /// The files that are being read as bases, outermost first.
    chain: Vec<(Key, String)>,
    longest_chain: usize,
    depth: usize,
    greatest_depth: usize,
    bytes: usize,
    /// Every file opened so far.
    pub paths: Vec<PathBuf>,
}

impl<'f> Bases<'f> {
    pub fn new(files: &'f Files) -> Self {
        let (known, chain, paths) = Default::default();
        Self { files, known, chain, longest_chain: 0, depth: 0, greatest_depth: 0, bytes: 0, paths }
    }

    pub fn open(&mut self, origin: Origin) -> Result<Document, LoadError> {
        if let Origin::File(path) = &origin {
            self.note(path);
        }
        Document::parse_file(self.files.open(origin)?)
    }

    /// Counts a file among those that were opened.
    pub fn note(&mut self, path: &Path) {
        if !self.paths.iter().any(|known| known == path) {
            self.paths.push(path.to_owned());
        }
    }

    /// Reads a whole file onto `target`, which is at its default.
    pub fn read(
        &mut self,
        document: &Document,
        target: &mut dyn PartialReflect,
        slot: Slot,
    ) -> Result<(), LoadError> {
        let source = &document.source;
        Reader { source, bases: self }.apply(&document.root, target, slot, Start::Default)?;
        if let Some(name) = field_mut(target, "name").and_then(|name| name.try_downcast_mut::<String>())
            && name.is_empty()
        {
            *name = source.stem().unwrap_or_default().to_owned();
        }
        Ok(())
    }

    /// Replaces `target` with the base that a file at `naming` calls `name`.
    pub fn inherit(
        &mut self,
        name: &str,
        shelf: &'static str,
        naming: &Origin,
        target: &mut dyn PartialReflect,
        slot: Slot,
    ) -> Result<(), LoadError> {
        let origin = self.files.find_base(name, shelf, naming)?;
        let key = (self.files.identity(&origin), slot.info.type_id(), shelf);
        if let Some(&Base { bytes, depth, links, .. }) = self.known.get(&key) {
            self.charge(bytes)?;
            self.lengthen(links)?;
            self.descend(depth)?;
            self.ascend(depth);
        } else {
            let base = self.load(origin, &key, slot)?;
            self.known.insert(key.clone(), base);
        }
        assign(target, &*self.known[&key].value);
        if let Some(from) = field_mut(target, FROM) {
            assign(from, &Some(name.to_owned()));
        }
        Ok(())
    }

    fn load(&mut self, origin: Origin, key: &Key, slot: Slot) -> Result<Base, LoadError> {
        if let Some(start) = self.chain.iter().position(|(open, _)| open == key) {
            let circle = self.chain[start..].iter().chain([&self.chain[start]]);
            let names: Vec<_> = circle.map(|(_, name)| name.as_str()).collect();
            return Err(LoadError::new(format!("`from` goes round in a cycle: {}", names.join(" -> "))));
        }
        self.lengthen(1)?;
        let document = self.open(origin)?;
        let outer = (self.bytes, self.greatest_depth, self.longest_chain);
        self.chain.push((key.clone(), document.source.name.clone()));
        (self.greatest_depth, self.longest_chain) = (self.depth, self.chain.len());

        // The base takes the place of the struct that names it, so it is no deeper than that.
        self.ascend(1);
        let mut value = reflected::default_for(slot);
        self.read(&document, &mut *value, slot)?;
        self.descend(1)?;

        self.chain.pop();
        let (depth, links) = (self.greatest_depth - self.depth, self.longest_chain - self.chain.len());
        self.greatest_depth = self.greatest_depth.max(outer.1);
        self.longest_chain = self.longest_chain.max(outer.2);
        Ok(Base { value, bytes: self.bytes - outer.0, depth, links })
    }

    /// Notes that the chain of `from` goes on for `links` more files.
    fn lengthen(&mut self, links: usize) -> Result<(), LoadError> {
        self.longest_chain = self.longest_chain.max(self.chain.len() + links);
        if self.longest_chain > MAX_NESTING {
            return Err(LoadError::new(format!("a chain of `from` may be at most {MAX_NESTING} files long")));
        }
        Ok(())
    }

    pub fn descend(&mut self, levels: usize) -> Result<(), LoadError> {
        self.depth += levels;
        self.greatest_depth = self.greatest_depth.max(self.depth);
        if self.depth > MAX_NESTING {
            return Err(LoadError::new(format!(
                "values may nest at most {MAX_NESTING} deep, counting through `from`"
            )));
        }
        Ok(())
    }

    pub fn ascend(&mut self, levels: usize) {
        self.depth = self.depth.saturating_sub(levels);
    }

    /// Notes that the content takes `bytes` more of memory.
    pub fn charge(&mut self, bytes: usize) -> Result<(), LoadError> {
        self.bytes += bytes;
        if self.bytes > MAX_EXPANDED_BYTES {
            let limit = MAX_EXPANDED_BYTES / MIB;
            let error = LoadError::new(format!(
                "with every `from` followed, this passes the limit of {limit} MiB in memory"
            ));
            return Err(error.with_help("list less, or use `count` for copies of a combatant"));
        }
        Ok(())
    }
}
